// Calls a function once for each way in which each of its arguments can be bad.
//
// A test keeps good arguments in a struct named `in`, and lists as Places the numbers, pointers and
// handles there. A row of the test is a call on those:
//
//     TRY(tac2_body_set_position, FAILS, in.world, in.body, in.position);
//
// A member is named as the argument is in the header. What follows "_of_" only tells it from
// others.
#ifndef TACTUS_TESTS_MISUSE_TRIALS_H
#define TACTUS_TESTS_MISUSE_TRIALS_H

#include "support/test.h"

typedef enum {
    NUMBERS, // floats
    SIZES,   // floats that must not be negative
    REACH,   // a float that may be endless
    AMOUNTS, // ints that must not be negative, or an enum
    COUNT,   // a size_t
    POINTER,
    BODY,
    COLLIDER,
    ARRAY_SIZE
} Kind;

typedef struct {
    const char *path; // in `in`
    void *at;
    size_t size;
    Kind kind;
    const char *name; // what follows the argument's name in a message, if not the rest of `path`
} Place;

// For what the member `owner` only points to.
#define WITHIN(owner, path, ...)                                                                   \
    { #owner, &in.path, sizeof(__typeof__(in.path)), __VA_ARGS__ }

#define PLACE(path, ...) WITHIN(path, path, __VA_ARGS__)

// NOLINTNEXTLINE(bugprone-macro-parentheses): it takes a path
#define ALLOCATOR(path) PLACE(path.allocate, POINTER), PLACE(path.release, POINTER)

// What a test of misuse brings.
typedef struct {
    void (*set_up)(void), (*tear_down)(void); // `in`, and what it refers to
    uint64_t (*digest)(void);                 // of all that a failed call must leave alone
    void (*go_on)(void);                      // brings out any change that is hidden so far
    const Place *places;                      // ended by a zeroed one
    uint64_t stale[2], foreign[2];            // handles of a body, and of a collider
} Subject;

static Subject subject;

// What the last call said, through its `error` or through `on_error`.
static tac_error heard;
static int times_told;

static inline void hear_error(const tac_error *error, void *context) {
    EXPECT(context == &heard);
    heard = *error;
    times_told++;
}

typedef struct {
    Place place; // for a NEEDED or a LIST, its size is 0, and `at` is null
    size_t offset, size;
    unsigned char bytes[8];
    const char *cause, *other_cause; // the message has one of these
} Fault;

enum { MOST_FAULTS = 400, MOST_NAME = 80 };

static struct {
    const char *function, *arguments;
    Fault faults[MOST_FAULTS];
    char pointers[8][MOST_NAME];
    int count, pointer_count, next;
    unsigned char good_bytes[8];
    uint64_t digest;
    long bad_calls, mistakes;
} trial;

static inline void add_fault(Place place, size_t offset, const void *bytes, size_t size,
                             const char *cause, const char *other_cause) {
    EXPECT(trial.count < MOST_FAULTS);
    Fault *fault = &trial.faults[trial.count++];
    *fault = (Fault){place, offset, size, {0}, cause, other_cause ? other_cause : cause};
    memcpy(fault->bytes, bytes, size);
}

static inline void add_float_faults(Place place, size_t at) {
    add_fault(place, at, &(float){NAN}, 4, "NaN", NULL);
    add_fault(place, at, &(float){-INFINITY}, 4, "infinity", "negative");
    if (place.kind != REACH) {
        add_fault(place, at, &(float){INFINITY}, 4, "infinity", NULL);
        add_fault(place, at, &(float){2e15f}, 4, "past the limit", NULL);
    }
    if (place.kind != NUMBERS)
        add_fault(place, at, &(float){-1}, 4, "negative", "positive");
}

static inline void add_faults(Place place) {
    for (size_t at = 0; at < place.size && place.kind <= REACH; at += sizeof(float))
        add_float_faults(place, at);
    for (size_t at = 0; at < place.size && place.kind == AMOUNTS; at += sizeof(int)) {
        add_fault(place, at, &(int){-1}, sizeof(int), "-1", NULL);
        add_fault(place, at, &(int){INT32_MIN}, sizeof(int), "-2147483648", NULL);
    }
    if (place.kind == COUNT)
        add_fault(place, 0, &(size_t){(size_t)-1}, sizeof(size_t), "negative", "limit");
    if (place.kind == POINTER)
        add_fault(place, 0, &(void *){NULL}, sizeof(void *), "null", NULL);
    if (place.kind == BODY || place.kind == COLLIDER) {
        add_fault(place, 0, &(uint64_t){0}, 8, "zeroed", NULL);
        add_fault(place, 0, &subject.stale[place.kind - BODY], 8, "stale", NULL);
        add_fault(place, 0, &subject.foreign[place.kind - BODY], 8, "another world", NULL);
    }
}

static inline size_t word_length(const char *text) {
    return strspn(text, "abcdefghijklmnopqrstuvwxyz_0123456789");
}

// Returns how many places the member has whose name starts `text`.
static inline int add_faults_of_member(const char *text) {
    size_t length = word_length(text);
    int found = 0;
    for (const Place *place = subject.places; place->path; place++) {
        if (word_length(place->path) == length && strncmp(place->path, text, length) == 0) {
            add_faults(*place);
            found++;
        }
    }
    return found;
}

static inline void add_faults_of_pointer(const char *text, bool has_size) {
    char *name = trial.pointers[trial.pointer_count++];
    snprintf(name, MOST_NAME, "%.*s", (int)word_length(text), text);
    add_fault((Place){name, .kind = POINTER}, 0, "", 0, "null", NULL);
    if (has_size)
        add_fault((Place){name, .kind = ARRAY_SIZE}, 0, "", 0, "negative", "limit");
    add_faults_of_member(text);
}

static inline void start_trial(const char *function, const char *arguments) {
    subject.set_up();
    trial.function = function;
    trial.arguments = arguments;
    trial.count = trial.pointer_count = trial.next = 0;
    trial.digest = subject.digest();
    for (const char *at = arguments; *at; at++) {
        if (strncmp(at, "NEEDED(", 7) == 0 || strncmp(at, "LIST(", 5) == 0)
            add_faults_of_pointer(strchr(at, '(') + 1, *at == 'L');
        else if (strncmp(at, "in.", 3) == 0 && add_faults_of_member(at + 3) == 0)
            fail_case(__FILE__, __LINE__, "%s has no Place", at);
    }
    EXPECT(trial.count > 0);
}

static inline bool is_spoilt(const char *text, Kind kind) {
    const Place *place = &trial.faults[trial.next].place;
    return trial.next < trial.count && !place->at && place->kind == kind &&
           strlen(place->path) == word_length(text) &&
           strncmp(place->path, text, word_length(text)) == 0;
}

// The address of a member, where null will not do.
#define NEEDED(member) (is_spoilt(#member, POINTER) ? NULL : &in.member)

// An array, and its size.
#define LIST(member)                                                                               \
    (is_spoilt(#member, POINTER) ? NULL : in.member),                                              \
        (is_spoilt(#member, ARRAY_SIZE) ? (size_t)-1 : sizeof in.member / sizeof *in.member)

// The failed calls must have left no trace, even in what comes of the state later on.
static inline void expect_same_future(void) {
    subject.go_on();
    uint64_t after_faults = subject.digest();
    subject.tear_down();
    subject.set_up();
    subject.go_on();
    if (subject.digest() != after_faults)
        fail_case(__FILE__, __LINE__, "%s failed, yet changed what came after", trial.function);
}

// Spoils the next argument. After the last fault comes one good call, which proves the row.
static inline bool next_call(void) {
    const Fault *fault = &trial.faults[trial.next];
    if (trial.next > trial.count) {
        subject.tear_down();
        return false;
    }
    if (trial.next == trial.count) {
        expect_same_future();
    } else if (fault->place.at) {
        memcpy(trial.good_bytes, (char *)fault->place.at + fault->offset, fault->size);
        memcpy((char *)fault->place.at + fault->offset, fault->bytes, fault->size);
    }
    heard = (tac_error){0};
    times_told = 0;
    return true;
}

static inline bool names(const char *message, const Place *place) {
    const char *path = place->path, *suffix = strstr(path, "_of_");
    char name[MOST_NAME];
    int length = (int)(suffix ? (size_t)(suffix - path) : word_length(path));
    snprintf(name, sizeof name, "%.*s%s", length, path,
             place->name ? place->name : path + word_length(path));
    const char *found = strstr(message, name);
    return found && (found == message || found[-1] == ' ') &&
           word_length(found + strlen(name)) == 0;
}

// What is wrong with how a bad call ended, or null.
static inline const char *mistake_in(const Fault *fault, bool failed) {
    Kind kind = fault->place.kind;
    bool has_error = strstr(trial.arguments, "&heard");
    size_t length = has_error ? 0 : strlen(trial.function);
    if (!failed)
        return "its result is not that of a failure";
    if (subject.digest() != trial.digest)
        return "it changed something";
    // A null world or index has nowhere to leave a message, and nobody to tell.
    if (!has_error && kind == POINTER && fault == trial.faults && times_told == 0)
        return NULL;
    if (!has_error && (times_told != 1 || strncmp(heard.message, trial.function, length) != 0))
        return "on_error did not hear of it once, under the function's name";
    if (kind == BODY || kind == COLLIDER
            ? heard.status != TAC_ERROR_HANDLE
            : heard.status != TAC_ERROR_ARGUMENT && heard.status != TAC_ERROR_LIMIT)
        return "its status is wrong";
    if (!names(heard.message + length + (has_error ? 0 : 2), &fault->place))
        return "its message does not name the argument";
    return strstr(heard.message, fault->cause) || strstr(heard.message, fault->other_cause)
               ? NULL
               : "its message does not give the cause";
}

static inline void judge(bool failed) {
    const Fault *fault = &trial.faults[trial.next];
    if (trial.next++ == trial.count) {
        if (failed || heard.status != TAC_OK)
            fail_case(__FILE__, __LINE__, "%s fails with good arguments: %s", trial.function,
                      heard.message);
        return;
    }
    if (fault->place.at)
        memcpy((char *)fault->place.at + fault->offset, trial.good_bytes, fault->size);
    const char *mistake = mistake_in(fault, failed);
    trial.bad_calls++;
    trial.mistakes += mistake != NULL;
    if (mistake)
        print_error("%s with %s %s: %s: \"%s\"\n", trial.function, fault->place.path, fault->cause,
                    mistake, heard.message);
}

#define NAME_OF(function) #function

// `has_failed` takes the result, and says whether it is that of a failure.
#define TRY(function, has_failed, ...)                                                             \
    for (start_trial(NAME_OF(function), #__VA_ARGS__); next_call();)                               \
    judge(has_failed(function(__VA_ARGS__)))

// For a function that has no errors: what it makes of arguments that are bad anywhere else.
#define TAKES(function, is_right, ...) EXPECT(is_right(function(__VA_ARGS__)))

// The same, if it has no result either.
#define IGNORES(function, ...) function(__VA_ARGS__)

static inline bool is_failure(tac_status status) {
    return status != TAC_OK && (heard.status == TAC_OK || heard.status == status);
}

#define FAILS(status) is_failure(status)
#define ZERO(result) (!(result))
#define NO_STATUS(result) is_failure((result).status)
#define NO_HANDLE(result) (!(result).id)
#define NO_HIT(result) (!(result).hit)

// The last test of a program.
TEST(every_bad_call_was_refused) {
    print_message("%ld bad calls were made\n", trial.bad_calls);
    EXPECT(trial.bad_calls > 0 && trial.mistakes == 0);
}

#endif
