#include "words.h"

#include <string.h>

enum { LONGEST_COMPARED = 40 };

static int folded(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

static size_t least_of(size_t a, size_t b) { return a < b ? a : b; }

// No more of a word is looked at, since one long word may be held against very many.
static size_t compared_length(const char *word) {
    size_t length = 0;
    while (length < LONGEST_COMPARED && word[length])
        length++;
    return length;
}

bool tac_same_word(const char *a, const char *b) {
    for (; *a && folded(*a) == folded(*b); a++)
        b++;
    return *a == *b;
}

// Damerau's count of the insertions, deletions, changes and swaps that turn one word into the
// other, whatever their case.
static size_t edit_distance(const char *a, const char *b) {
    size_t rows = compared_length(a), columns = compared_length(b);
    size_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best = cost[i - 1][j - 1] + (folded(a[i - 1]) != folded(b[j - 1]));
            best = least_of(best, least_of(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && folded(a[i - 1]) == folded(b[j - 2]) &&
                folded(a[i - 2]) == folded(b[j - 1]))
                best = least_of(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

void tac_suggest(Suggestion *suggestion, const char *known) {
    const char *wanted = suggestion->wanted;
    size_t distance = 2 * edit_distance(wanted, known), length = compared_length(wanted);
    // People abbreviate: "pos" is many edits from "position", yet nearer than it is to "type".
    if (length >= 3 && strncmp(wanted, known, length) == 0)
        distance = least_of(distance, 3);
    if (!suggestion->nearest || distance < suggestion->distance)
        *suggestion = (Suggestion){wanted, known, distance};
}

bool tac_field_unknown(Field field, const char *what, Suggestion suggestion) {
    if (!suggestion.nearest)
        return tac_field_fail(field, "unknown %s " QUOTE, what, suggestion.wanted);
    // With more than half of its letters changed, a word is hardly a slip for another.
    if (suggestion.distance > strlen(suggestion.wanted))
        return tac_field_fail(field, "unknown %s " QUOTE "; the nearest known is " QUOTE, what,
                              suggestion.wanted, suggestion.nearest);
    return tac_field_fail(field, "unknown %s " QUOTE "; did you mean " QUOTE "?", what,
                          suggestion.wanted, suggestion.nearest);
}

static void suggest_each(Suggestion *suggestion, Words words) {
    for (; words && *words; words++)
        tac_suggest(suggestion, *words);
}

bool tac_read_choice(Field field, const char *what, Words words, size_t *choice) {
    Suggestion suggestion = {0};
    if (!tac_read_string(field, &suggestion.wanted))
        return false;
    if (!suggestion.wanted)
        return true;
    for (size_t i = 0; words[i]; i++) {
        if (tac_same_word(suggestion.wanted, words[i])) {
            *choice = i;
            return true;
        }
    }
    suggest_each(&suggestion, words);
    return tac_field_unknown(field, what, suggestion);
}

static bool is_listed(const char *key, const Words *lists, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (Words word = lists[i]; word && *word; word++)
            if (strcmp(key, *word) == 0)
                return true;
    return false;
}

bool tac_check_keys(const Field *object, const Words *lists, size_t count) {
    if (!tac_read_object(*object))
        return false;
    json_t *json = object->json;
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        Suggestion suggestion = {.wanted = json_object_iter_key(at)};
        if (is_listed(suggestion.wanted, lists, count))
            continue;
        for (size_t i = 0; i < count; i++)
            suggest_each(&suggestion, lists[i]);
        return tac_field_unknown(*object, "key", suggestion);
    }
    return true;
}

bool tac_require_keys(const Field *object, Words keys) {
    for (; keys && *keys; keys++)
        if (!member(object, *keys).json)
            return tac_field_fail(*object, "needs \"%s\"", *keys);
    return true;
}

// With no form to go by, only a key that is very like `key` can be called a misspelling.
static bool fail_without(const Field *object, const char *key) {
    json_t *json = object->json;
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        const char *found = json_object_iter_key(at);
        if (edit_distance(found, key) <= (strlen(key) + 1) / 3)
            return tac_field_unknown(*object, "key", (Suggestion){found, key, 0});
    }
    return tac_require_keys(object, WORDS(key));
}

bool tac_read_form(const Field *object, const char *key, const Form *const *forms, size_t count,
                   const Words shared[2], size_t *choice) {
    Field named = member(object, key);
    Suggestion suggestion = {0};
    if (!tac_read_object(*object) || !tac_read_string(named, &suggestion.wanted))
        return false;
    if (!suggestion.wanted)
        return fail_without(object, key);
    for (size_t i = 0; i < count; i++) {
        if (tac_same_word(suggestion.wanted, forms[i]->name)) {
            const Words lists[] = {forms[i]->required, forms[i]->optional, shared[0], shared[1]};
            *choice = i;
            return tac_check_keys(object, lists, 4) && tac_require_keys(object, lists[0]);
        }
    }
    for (size_t i = 0; i < count; i++)
        tac_suggest(&suggestion, forms[i]->name);
    return tac_field_unknown(named, key, suggestion);
}
