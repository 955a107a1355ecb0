#include "lines.h"

#include <stdarg.h>

bool tac_next_line(Lines *lines) {
    if (lines->failed || lines->in.ended)
        return false;
    lines->at = 0;
    lines->failed = !tac_text_read_line(&lines->in, lines->source->error);
    return !lines->failed;
}

static bool is_space(char c) { return (unsigned char)c <= ' '; }

static bool stands_alone(char c) { return c == '#' || c == '\\'; }

Word tac_next_word(Lines *lines) {
    const char *text = lines->in.text;
    size_t start = lines->at, length = lines->in.length;
    while (start < length && is_space(text[start]))
        start++;
    if (start == length)
        return (Word){"", 0};
    size_t end = start + 1;
    while (!stands_alone(text[start]) && end < length && !is_space(text[end]) &&
           (!stands_alone(text[end]) || text[end - 1] == '.'))
        end++;
    lines->at = end;
    return (Word){text + start, end - start};
}

bool tac_word_is(Word word, const char *keyword) {
    for (size_t i = 0; i < word.length; i++) {
        char c = word.text[i];
        if ((c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) != keyword[i])
            return false;
    }
    return keyword[word.length] == '\0';
}

bool tac_line_fail(Lines *lines, const char *format, ...) {
    if (lines->failed)
        return false;
    lines->failed = true;
    char cause[sizeof lines->source->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return tac_file_fail(lines->source->error, TAC_ERROR_FILE, lines->in.name, "line %lld: %s%s",
                         lines->in.first_line, cause,
                         lines->in.ended ? " (is the file cut off?)" : "");
}

bool tac_line_spend(Lines *lines, Cost cost, uint64_t amount) {
    lines->failed = lines->failed || !tac_source_spend(lines->source, cost, amount);
    return !lines->failed;
}

bool tac_line_expected(Lines *lines, const char *wanted, Word found) {
    enum { LONGEST_SHOWN = 40 };
    if (found.length == 0)
        return tac_line_fail(lines, "%s is missing", wanted);
    return tac_line_fail(lines, "expected %s, not \"%.*s\"", wanted,
                         found.length < LONGEST_SHOWN ? (int)found.length : LONGEST_SHOWN,
                         found.text);
}

// A number that is 0.`digits` times ten to the power of `point`. Later digits are too fine to
// matter.
typedef struct {
    char digits[24];
    int count;
    long long point;
} Decimal;

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Returns whether it is a minus.
static bool take_sign(const char **at, const char *end) {
    return *at < end && (**at == '+' || **at == '-') && *(*at)++ == '-';
}

// Exporters that heed the locale write a decimal comma, which can mean nothing else here.
static bool take_digits(const char **at, const char *end, Decimal *number) {
    bool any = false, in_fraction = false;
    for (; *at < end; ++*at) {
        char c = **at;
        if (!in_fraction && (c == '.' || c == ',')) {
            in_fraction = true;
            continue;
        }
        if (!is_digit(c))
            break;
        any = true;
        bool significant = c != '0' || number->count > 0;
        number->point += significant ? !in_fraction : -in_fraction;
        if (significant && number->count < (int)sizeof number->digits)
            number->digits[number->count++] = c;
    }
    return any;
}

static bool take_exponent(const char **at, const char *end, Decimal *number) {
    if (*at == end || (**at != 'e' && **at != 'E'))
        return true;
    ++*at;
    bool negative = take_sign(at, end);
    const char *start = *at;
    long long exponent = 0;
    for (; *at < end && is_digit(**at); ++*at)
        exponent = exponent > TAC_MAX_TEXT_BYTES ? exponent : 10 * exponent + (**at - '0');
    number->point += negative ? -exponent : exponent;
    return *at > start;
}

// assimp drops a vertex that has ".5", takes a long number for 0, and rounds "1.3e1" twice. So the
// point is moved instead, and a digit always leads.
bool tac_copy_coordinate(Lines *lines, Word word, Bytes *out) {
    enum { MOST_WHOLE_DIGITS = 16, MOST_DECIMALS = 15 }; // the limit has, and assimp reads
    const char *at = word.text, *end = at + word.length;
    bool negative = take_sign(&at, end);
    Decimal number = {0};
    if (!take_digits(&at, end, &number) || !take_exponent(&at, end, &number) || at < end)
        return tac_line_expected(lines, "a finite number", word);
    if (number.count == 0 || number.point < -MOST_DECIMALS)
        number = (Decimal){0};
    if (number.point > MOST_WHOLE_DIGITS)
        return tac_line_expected(lines, "a number within the limit of 1e15", word);
    char text[64] = " -0";
    size_t length = 3;
    text[1] = negative ? '-' : '0';
    int point = (int)number.point;
    for (int i = point < 0 ? point : 0;
         i < point || (i < number.count && i < point + MOST_DECIMALS); i++) {
        if (i == point)
            text[length++] = '.';
        text[length++] = (char)(i >= 0 && i < number.count ? number.digits[i] : '0');
    }
    tac_bytes_add(out, text, length);
    return true;
}
