/* A 128-bit digest, for the keys of programs and the checksums of their files. It tells accidents apart, and
   is no defence against forgery: file ownership is. */

#ifndef CLMI_CORE_BASE_DIGEST_H
#define CLMI_CORE_BASE_DIGEST_H

#include "base.h"

typedef struct clmi_digest {
    uint64_t low, high;
} clmi_digest;

/* Each step can be undone, so a change of one byte always changes the result. */
CLMI_SHARED void clmi_digest_bytes(clmi_digest *digest, const void *data, size_t bytes) {
    uint64_t low = digest->low, high = digest->high;
    for (size_t i = 0; i < bytes; i++) {
        low = (low + ((const unsigned char *)data)[i] + 1) * UINT64_C(0x9e3779b97f4a7c15);
        low ^= low >> 29;
        high = (high ^ low) * UINT64_C(0xbf58476d1ce4e5b9);
        high ^= high >> 32;
    }
    digest->low = low;
    digest->high = high;
}

/* The terminator goes in too, so that "ab", "c" differs from "a", "bc". */
CLMI_INLINE void clmi_digest_text(clmi_digest *digest, const char *text) {
    clmi_digest_bytes(digest, text, strlen(text) + 1);
}

CLMI_INLINE int clmi_same_digest(clmi_digest a, clmi_digest b) {
    return a.low == b.low && a.high == b.high;
}

#endif
