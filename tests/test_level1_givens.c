/* rotg and rotmg, judged by what their rotations do. */

#include "support/vectors.h"

static void download(operand *x) {
    for (clm_int i = 0; i < x->rows; i++)
        operand_allow(x, i, 0);
    operand_verify(x, "the rotation's scalars");
}

static void check_rotg(clm_handle h, clm_type type, wide a, wide b) {
    a = round_to(type, a);
    b = round_to(type, b);
    test_case("%crotg of (%Lg, %Lg)", type_letter(type), creall(a), creall(b));
    operand abs = vector_of(h, type, 3, (const wide[]){a, b, NAN});
    operand cosine = vector_of(h, type_real(type), 1, (const wide[]){NAN});
    CHECK_OK(h, CALL(type, rotg, h, ARRAY(abs), ARRAY(abs) + 1, ARRAY(cosine), ARRAY(abs) + 2));
    download(&abs);
    download(&cosine);
    const wide r = operand_result(&abs, 0, 0), code = operand_result(&abs, 1, 0);
    const wide c = operand_result(&cosine, 0, 0), s = operand_result(&abs, 2, 0);
    const long double tolerance = 16 * type_epsilon(type);
    CHECK(cabsl(c * c + s * conjl(s) - 1) <= tolerance);
    CHECK(cabsl(c * a + s * b - r) <= tolerance * cabsl(r));
    CHECK(cabsl(c * b - conjl(s) * a) <= tolerance * cabsl(r));
    if (type_is_complex(type))
        CHECK(code == b && creall(c) >= 0);
    else if (b == 0 || cabsl(a) > cabsl(b))
        CHECK(code == s && creall(c) > 0);
    else
        CHECK(creall(s) > 0 && (c == 0 ? code == 1 : cabsl(code * c - 1) <= tolerance));
    operand_free(&abs);
    operand_free(&cosine);
}

static void check_infinite_rotg(clm_handle h, clm_type type) {
    test_case("%crotg of two infinities", type_letter(type));
    operand all = vector_of(h, type, 4, (const wide[]){INFINITY, -INFINITY, 0, 0});
    CHECK_OK(h, CALL(type, rotg, h, ARRAY(all), ARRAY(all) + 1, ARRAY(all) + 2, ARRAY(all) + 3));
    download(&all);
    CHECK(creall(operand_result(&all, 0, 0)) == -INFINITY);
    operand_free(&all);
}

static void check_rotmg(clm_handle h, clm_type type, double d1, double d2, double b1, double b2, int flag) {
    test_case("%crotmg of (%g, %g, %g, %g)", type_letter(type), d1, d2, b1, b2);
    operand all = vector_of(h, type, 8, (const wide[]){d1, d2, b1, NAN, 1, -1, 1, 1});
    CHECK_OK(h,
             CALL_REAL(type, rotmg, h, ARRAY(all), ARRAY(all) + 1, ARRAY(all) + 2, REAL(b2), ARRAY(all) + 3));
    download(&all);
    long double got[8];
    for (int i = 0; i < 8; i++)
        got[i] = creall(operand_result(&all, i, 0));
    const long double h11 = got[4], h21 = got[5], h12 = got[6], h22 = got[7],
                      tolerance = 32 * type_epsilon(type);
    CHECK(got[3] == flag);
    if (flag == -2) {
        CHECK(got[0] == d1 && got[1] == d2 && got[2] == b1);
    } else if (d1 < 0) {
        CHECK(got[0] == 0 && got[1] == 0 && got[2] == 0 && h11 == 0 && h21 == 0 && h12 == 0 && h22 == 0);
    } else {
        /* H zeroes b2, and keeps the weighted norm of every vector. The entries it implies were preset. */
        CHECK(fabsl(h11 * b1 + h12 * b2 - got[2]) <= tolerance * fabsl(got[2]));
        CHECK(fabsl(h21 * b1 + h22 * b2) <= tolerance * fabsl(h22 * b2));
        CHECK(fabsl(got[0] * h11 * h11 + got[1] * h21 * h21 - d1) <= tolerance * d1);
        CHECK(fabsl(got[0] * h12 * h12 + got[1] * h22 * h22 - d2) <= tolerance * d2);
        CHECK(got[0] > 0x1p-24 && got[0] < 0x1p24 && got[1] > 0x1p-24 && got[1] < 0x1p24);
    }
    operand_free(&all);
}

int main(void) {
    clm_handle h = test_open(NULL);
    clm_type types[4];
    for (int t = 0, count = test_types(h, types); t < count; t++) {
        const clm_type type = types[t];
        const long double huge = type_real(type) == CLM_FLOAT ? 1e30L : 1e300L,
                          scales[] = {1, huge, 1 / huge};
        for (int i = 0; i < 24; i++)
            check_rotg(h, type, random_number(type) * scales[i % 3], random_number(type) * scales[i % 3]);
        check_rotg(h, type, 0, 0);
        check_rotg(h, type, 0, random_number(type));
        check_rotg(h, type, random_number(type), 0);
        if (type_is_complex(type))
            continue;
        check_infinite_rotg(h, type);
        check_rotmg(h, type, 2, 3, 5, 1, 0);
        check_rotmg(h, type, 2, 3, -1, 5, 1);
        check_rotmg(h, type, 2, 3, 5, 0, -2);
        check_rotmg(h, type, -2, 3, 5, 1, -1);
        check_rotmg(h, type, 0x1p60, 0x1p-30, 3, 5, -1);
        check_rotmg(h, type, 0x1p-60, 0x1p30, 3, 5, -1);
    }
    test_case("a refused rotg");
    CHECK_REFUSED(h, clm_srotg(h, NULL, 0, NULL, 0, NULL, 0, NULL, 0), CLM_ERROR_INVALID_ARGUMENT,
                  "a is NULL");
    clm_destroy(h);
    return test_finish();
}
