// A 64-bit hash of a sequence of numbers, which is the same on every platform. It finds accidents,
// and is no defence against someone who looks for a collision.
#ifndef TACTUS_BASE_DIGEST_H
#define TACTUS_BASE_DIGEST_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef uint64_t Digest;

#define NEW_DIGEST ((Digest)0x243F6A8885A308D3u)

// Each step can be undone, so a change to any one word always changes the result.
static inline void mix_word(Digest *digest, uint64_t word) {
    uint64_t product = (*digest ^ word) * 0x9E3779B97F4A7C15u;
    *digest = product ^ product >> 29;
}

static inline void mix_pair(Digest *digest, uint32_t high, uint32_t low) {
    mix_word(digest, (uint64_t)high << 32 | low);
}

// `size` bytes of floats or of 32-bit integers, with no padding.
static inline void mix_numbers(Digest *digest, const void *numbers, size_t size) {
    const char *next = numbers;
    for (; size >= 2 * sizeof(uint32_t); size -= 2 * sizeof(uint32_t)) {
        uint32_t two[2];
        memcpy(two, next, sizeof two);
        mix_pair(digest, two[0], two[1]);
        next += sizeof two;
    }
    if (size > 0) {
        uint32_t last;
        memcpy(&last, next, sizeof last);
        mix_word(digest, last);
    }
}

#define MIX(digest, value) mix_numbers(digest, &(value), sizeof(value))

static inline void mix_doubles(Digest *digest, const void *doubles, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, (const char *)doubles + at, sizeof word);
        mix_word(digest, word);
    }
}

#define MIX_DOUBLES(digest, value) mix_doubles(digest, &(value), sizeof(value))

// Null counts as "".
static inline void mix_text(Digest *digest, const char *text) {
    for (; text && *text; text++)
        mix_word(digest, (unsigned char)*text);
    mix_word(digest, 0);
}

// What to add to a sum, for the members of a set whose order means nothing.
static inline uint64_t as_member(Digest digest) {
    mix_word(&digest, 0);
    mix_word(&digest, 0);
    return digest;
}

#endif
