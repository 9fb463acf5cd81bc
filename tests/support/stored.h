/* A level-2 matrix in full, band or packed storage. Entries that do not exist are NaN in the buffer. */

#ifndef STORED_H
#define STORED_H

#include "vectors.h"

typedef enum storage { FULL, BAND, PACKED } storage;

typedef struct stored {
    storage kind;
    clm_layout layout;
    clm_uplo uplo; /* of a triangle */
    clm_int m, n;
    clm_int kl, ku; /* the diagonals that exist, in any storage; a triangle's k is their sum */
    operand data;
} stored;

/* Both have a random layout and random entries, and are not yet uploaded. Only a band heeds kl, ku or k. */
stored general_new(clm_handle h, clm_type type, storage kind, clm_int m, clm_int n, clm_int kl, clm_int ku);
stored triangle_new(clm_handle h, clm_type type, storage kind, clm_int n, clm_int k);

wide stored_get(const stored *a, clm_int i, clm_int j);
void stored_set(stored *a, clm_int i, clm_int j, wide value);
void stored_expect(stored *a, clm_int i, clm_int j, wide value, long double tolerance);

/* For test_case. Lasts until the next call. */
const char *stored_description(const stored *a);

#define FOR_EACH_ENTRY(a, i, j)                                                                              \
    for (clm_int i = 0; i < (a)->m; i++)                                                                     \
        for (clm_int j = i > (a)->kl ? i - (a)->kl : 0; j < (a)->n && j <= i + (a)->ku; j++)

#endif
