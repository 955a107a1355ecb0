// Keys and kinds: checking them, and suggesting the right one for a misspelling.
#ifndef TACTUS_IO_READ_WORDS_H
#define TACTUS_IO_READ_WORDS_H

#include "field.h"

// A list that ends with null. Null itself is an empty list.
typedef const char *const *Words;
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

// The search for the known word that is most like `wanted`. Set that, and zero the rest.
typedef struct {
    const char *wanted, *nearest;
    size_t distance; // two for each edit
} Suggestion;

void tac_suggest(Suggestion *suggestion, const char *known);

// Reports that the wanted word is an unknown `what`, such as "layer". Returns false.
bool tac_field_unknown(Field field, const char *what, Suggestion suggestion);

// Whether two words are the same but for the case of ASCII letters, in any locale.
bool tac_same_word(const char *a, const char *b);

// One of `words`, in any letter case.
bool tac_read_choice(Field field, const char *what, Words words, size_t *choice);

// Checks that `object` is one, and that each of its keys is in one of `count` lists.
bool tac_check_keys(const Field *object, const Words *lists, size_t count);

bool tac_require_keys(const Field *object, Words keys);

// A sort of object, such as a kind of shape, whose other keys depend on the one that names it.
typedef struct {
    const char *name;
    Words required, optional;
} Form;

// Finds which of `count` forms `object` has by its member `key`, and checks its keys. Any form may
// also have the keys in the two `shared` lists, one of which must hold `key`.
bool tac_read_form(const Field *object, const char *key, const Form *const *forms, size_t count,
                   const Words shared[2], size_t *choice);

#endif
