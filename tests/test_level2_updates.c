/* ger, syr, syr2, and their complex and packed forms. */

#include "support/stored.h"

typedef enum update { GERU, GERC, RANK_ONE, RANK_TWO } update;

static clm_status run(const stored *a, update kind, wide alpha, const operand *x, const operand *y) {
    const clm_type type = x->type;
#define GENERAL x->h, a->layout, a->m, a->n, SCALAR(alpha), VECTOR(*x), VECTOR(*y), VECTOR(a->data)
#define ONE x->h, a->layout, a->uplo, a->n, REAL(alpha), VECTOR(*x)
#define TWO x->h, a->layout, a->uplo, a->n, SCALAR(alpha), VECTOR(*x), VECTOR(*y)
    if (kind == GERU)
        return CALL_NAMED(type, clm_sger, clm_dger, clm_cgeru, clm_zgeru, GENERAL);
    if (kind == GERC)
        return CALL_NAMED(type, clm_sger, clm_dger, clm_cgerc, clm_zgerc, GENERAL);
    if (kind == RANK_ONE)
        return a->kind == FULL
                   ? CALL_NAMED(type, clm_ssyr, clm_dsyr, clm_cher, clm_zher, ONE, VECTOR(a->data))
                   : CALL_NAMED(type, clm_sspr, clm_dspr, clm_chpr, clm_zhpr, ONE, ARRAY(a->data));
    return a->kind == FULL
               ? CALL_NAMED(type, clm_ssyr2, clm_dsyr2, clm_cher2, clm_zher2, TWO, VECTOR(a->data))
               : CALL_NAMED(type, clm_sspr2, clm_dspr2, clm_chpr2, clm_zhpr2, TWO, ARRAY(a->data));
}

/* Frees the matrix. */
static void check_update(stored a, update kind) {
    clm_handle h = a.data.h;
    const clm_type type = a.data.type;
    const wide alpha = random_number(kind == RANK_ONE ? type_real(type) : type);
    operand x = random_vector(h, type, a.m, random_increment()),
            y = random_vector(h, type, a.n, random_increment());
    test_case("update %d of %s", (int)kind, stored_description(&a));
    for (clm_int i = 0; a.uplo && i < a.n; i++)
        stored_set(&a, i, i, wide_of(creall(stored_get(&a, i, i)), NAN));
    operand_upload(&a.data);
    CHECK_OK(h, run(&a, kind, alpha, &x, &y));
    FOR_EACH_ENTRY(&a, i, j) {
        const wide right = operand_get(kind == RANK_ONE ? &x : &y, j, 0);
        wide entry = stored_get(&a, i, j) +
                     wide_mul(wide_mul(alpha, operand_get(&x, i, 0)), kind == GERU ? right : conjl(right));
        if (kind == RANK_TWO)
            entry += wide_mul(conjl(wide_mul(alpha, operand_get(&x, j, 0))), operand_get(&y, i, 0));
        stored_expect(&a, i, j, a.uplo && i == j ? creall(entry) : entry, 32 * type_epsilon(type));
    }
    verify_and_free(&a.data, "a");
    verify_and_free(&x, "x");
    verify_and_free(&y, "y");
}

static void check_type(clm_handle h, clm_type type) {
    for (int i = 0; i < (test_is_small() ? 4 : 60); i++) {
        const clm_int most = test_is_small() ? 40 : i < 52 ? 80 : 560, n = random_between(1, most);
        check_update(general_new(h, type, FULL, random_between(1, most), n, 0, 0), i % 2 ? GERU : GERC);
        check_update(triangle_new(h, type, i % 4 < 2 ? FULL : PACKED, n, 0), i % 2 ? RANK_ONE : RANK_TWO);
    }
    for (int i = 0; i < (test_is_small() ? 0 : 4); i++)
        check_update(general_new(h, type, FULL, 4500, 9, 0, 0), GERC);
}

static void check_edges(clm_handle h) {
    if (!test_is_small())
        check_update(triangle_new(h, CLM_COMPLEX_FLOAT, PACKED, 1100, 0), RANK_TWO);
    test_case("alpha = 0 and refused updates write nothing");
    operand a = random_vector(h, CLM_FLOAT, 4, 1);
    CHECK_OK(h, clm_sger(h, CLM_COL_MAJOR, 2, 2, 0, NULL, 0, 1, NULL, 0, 1, ARRAY(a), 2));
    CHECK_REFUSED(h, clm_sger(h, CLM_ROW_MAJOR, 1, 2, 1, VECTOR(a), VECTOR(a), ARRAY(a), 1),
                  CLM_ERROR_INVALID_ARGUMENT, "lda is 1");
    CHECK_REFUSED(h, clm_sspr(h, CLM_COL_MAJOR, CLM_UPPER, 2, 1, VECTOR(a), a.buffer, a.count - 2),
                  CLM_ERROR_BUFFER_TOO_SMALL, "a packed triangle of order 2");
    verify_and_free(&a, "a");
}

int main(void) {
    for_each_shape_and_type(check_type, check_edges);
    return test_finish();
}
