/* A gemm as data: C = alpha A B + beta C, with A of m x k, B of k x n and C of m x n. */

typedef struct clmi_gemm {
    clm_type type, output_type;
    clm_int m, n, k;
    clmi_scalar alpha, beta;
    clmi_matrix a, b, c; /* each has a stride of 1; only A and B may be conjugated */
    clmi_part part;      /* the rest of C is neither read nor written */
    clm_int batch_count, a_step, b_step, c_step;
    int allows_tf32;
} clmi_gemm;

/* One product that updates the whole of C. */
CLMI_SHARED clmi_gemm clmi_gemm_of(clm_type type, clm_int m, clm_int n, clm_int k, clmi_scalar alpha,
                                   clmi_matrix a, clmi_matrix b, clmi_scalar beta, clmi_matrix c) {
    const clmi_gemm gemm = {type, type, m, n, k, alpha, beta, a, b, c, CLMI_WHOLE, 1, 0, 0, 0, 0};
    return gemm;
}

/* The same work written as C^T = B^T A^T. */
static clmi_gemm clmi_gemm_transposed(const clmi_gemm *gemm) {
    clmi_gemm result = *gemm;
    result.m = gemm->n;
    result.n = gemm->m;
    result.a = clmi_transposed(gemm->b);
    result.b = clmi_transposed(gemm->a);
    result.c = clmi_transposed(gemm->c);
    result.a_step = gemm->b_step;
    result.b_step = gemm->a_step;
    result.part = clmi_transposed_part(gemm->part);
    return result;
}

static clmi_recipe clmi_gemm_recipe(const clmi_source *source, const char *entry, const clmi_gemm *gemm,
                                    int group) {
    clmi_recipe recipe = clmi_recipe_for(source, entry, gemm->type, group);
    clmi_define(&recipe, "OUTPUT_TYPE", gemm->output_type);
    return recipe;
}
