/* Pivots that no factorisation could have made, such as those counted from 0, must not give a plausible
   result. */

#include "support/dense.h"
#include "support/vectors.h"

#include <math.h>

enum { GETRS, GETRI, GEDET, SYTRS, ROUTINES };

/* The last matrix has a stray pivot in its second row. All the factors are the identity. */
static void check_stray_pivot(clm_handle h, int routine, clm_int n, clm_int count, clm_int stray) {
    test_case("routine %d, %d of order %d, pivot %lld", routine, (int)count, (int)n, (long long)stray);
    const clm_int last = count - 1, step = n + (routine == GETRI);
    operand a = matrix_new(h, CLM_FLOAT, CLM_COL_MAJOR, n, n * count),
            b = vector_new(h, CLM_FLOAT, n * count, 1), pivots = vector_new(h, CLM_INT32, step * count, 1),
            infos = vector_new(h, CLM_INT32, count, 1), logarithms = vector_new(h, CLM_FLOAT, count, 1);
    for (clm_int col = 0; col < n * count; col++) {
        for (clm_int row = 0; row < n; row++)
            operand_set(&a, row, col, row == col % n);
        operand_set(&b, col, 0, 1);
        operand_set(&pivots, col / n * step + col % n, 0, col == last * n + 1 ? stray : col % n + 1);
    }
    operand *const all[] = {&a, &b, &pivots, &infos, &logarithms};
    for (int i = 0; i < COUNT(all); i++)
        operand_upload(all[i]);
    if (routine == GETRS)
        CHECK_OK(h, clm_sgetrs_strided_batched(h, CLM_COL_MAJOR, random_transpose(), n, 1, MATRIX_OF(a),
                                               a.ld * n, ARRAY(pivots), step, ARRAY(b), n, n, count));
    if (routine == GETRI)
        CHECK_OK(h, clm_sgetri_strided_batched(h, CLM_COL_MAJOR, n, MATRIX_OF(a), a.ld * n, ARRAY(pivots),
                                               step, ARRAY(infos), count));
    if (routine == GEDET)
        CHECK_OK(h, clm_sgedet_strided_batched(h, CLM_COL_MAJOR, n, MATRIX_OF(a), a.ld * n, ARRAY(pivots),
                                               step, ARRAY(b), ARRAY(logarithms), count));
    if (routine == SYTRS)
        CHECK_OK(h, clm_ssytrs(h, CLM_COL_MAJOR, CLM_LOWER, n, 1, MATRIX_OF(a), ARRAY(pivots), ARRAY(b), n));
    for (clm_int col = 0; col < n * count && routine == GETRI; col++)
        for (clm_int row = 0; row < n; row++)
            operand_expect(&a, row, col, row == 1 && col / n == last ? NAN : (float)(row == col % n), 0);
    for (clm_int i = 0; i < count && routine == GETRI; i++)
        operand_expect(&infos, i, 0, 0, 0);
    for (clm_int i = 0; i < count && routine == GEDET; i++)
        operand_expect(&logarithms, i, 0, i == last ? NAN : 0, 1e-6);
    for (clm_int row = 0; row < n && (routine == GETRS || (routine == SYTRS && stray == -1)); row++)
        operand_allow(&b, last * n + row, 0);
    if (routine != GETRI)
        operand_expect(&b, routine == GEDET ? last : last * n + 1, 0, NAN, 0);
    for (int i = 0; i < COUNT(all); i++) {
        operand_verify(all[i], "an operand");
        operand_free(all[i]);
    }
}

static void check_routines(const char *family) {
    static const clm_int shapes[][2] = {{3, 1}, {3, 300}, {40, 1}, {12, 300}, {90, 33}};
    clm_handle h = test_open(family);
    for (int routine = 0; routine < ROUTINES; routine++)
        for (int i = 0; i < COUNT(shapes); i++) {
            const clm_int n = shapes[i][0], strays[] = {0, n + 1, -n - 1, -1, INT32_MIN, INT32_MAX};
            for (int j = 0; j < (test_is_small() ? 2 : COUNT(strays)); j++)
                check_stray_pivot(h, routine, n, routine == SYTRS ? 1 : shapes[i][1], strays[j]);
        }
    clm_destroy(h);
}

int main(void) {
    check_routines(NULL);
    if (!test_is_small())
        check_routines("portable");
    return test_finish();
}
