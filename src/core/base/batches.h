/* What level 3 and the factorisations share. They work on batches, of which one matrix is the smallest. */

/* `count` matrices of one type and shape, `step` elements apart. */
typedef struct clmi_batch {
    clm_type type;
    clmi_matrix first;
    clm_int step, count;
} clmi_batch;

/* Fills a kernel's BATCH parameters. */
#define CLMI_BATCH_ARGS(b) CLMI_MATRIX_ARGS((b).first), clmi_arg_long((b).step)

CLMI_INLINE clmi_batch clmi_batch_of(clm_type type, clmi_matrix first, clm_int step, clm_int count) {
    const clmi_batch batch = {type, first, count > 1 ? step : 0, count};
    return batch;
}

CLMI_INLINE clmi_batch clmi_single(clm_type type, clmi_matrix matrix) {
    return clmi_batch_of(type, matrix, 0, 1);
}

CLMI_INLINE clmi_batch clmi_blocks(clmi_batch batch, clm_int row, clm_int col) {
    batch.first = clmi_block(batch.first, row, col);
    return batch;
}

CLMI_INLINE clmi_batch clmi_apply_to_all(clm_transpose trans, clmi_batch batch) {
    batch.first = clmi_apply(trans, batch.first);
    return batch;
}

CLMI_INLINE clmi_part clmi_part_of(clm_uplo uplo) {
    return uplo == CLM_LOWER ? CLMI_LOWER_PART : uplo == CLM_UPPER ? CLMI_UPPER_PART : CLMI_WHOLE;
}

/* Where a recursion cuts a size greater than `leaf`: near the middle, after whole leaves. */
CLMI_INLINE clm_int clmi_split_point(clm_int size, clm_int leaf) {
    return clmi_round_up(size / 2, leaf);
}

/* Halves the side of a padded square tile until it fits local memory. */
CLMI_SHARED int clmi_fitting_tile(clm_handle h, int side, int bytes_per_element) {
    while (side > 4 && (clm_int)side * (side + 2) * bytes_per_element > h->device.local_bytes)
        side /= 2;
    return side;
}

/* The cpu family runs the portable kernels too, but as plain loops: in groups of one, and with sizes of its
 * own. */
CLMI_INLINE int clmi_runs_as_loops(clm_handle h) {
    return h->settings.family == CLMI_CPU;
}

CLMI_INLINE int clmi_cooperative_group(clm_handle h, int wanted) {
    return clmi_runs_as_loops(h) ? 1 : wanted;
}

/* The helpers are mostly steps of other routines, and count as the main kernel only when called for
 * themselves. */
CLMI_INLINE clm_status clmi_finish_with(clm_handle h, const clmi_kernel *kernel) {
    if (kernel && !h->status)
        h->last_kernel = kernel->name;
    return h->status;
}

/* Columns in scratch memory are padded, so that gemm finds each one aligned. */
CLMI_INLINE clm_int clmi_scratch_ld(clm_int rows) {
    return clmi_round_up(rows, 4);
}

/* How many of the wanted columns to hold in scratch memory at once. Half of the room is left for gemm. */
CLMI_SHARED clm_int clmi_scratch_columns(clm_handle h, clm_type type, clm_int rows, clm_int wanted) {
    const clm_int fitting = clmi_scratch_room(h) / 2 / clmi_size_of(type) / clmi_scratch_ld(rows);
    return fitting >= wanted ? wanted : fitting >= 16 ? fitting - fitting % 16 : clmi_max(fitting, 1);
}

CLMI_SHARED clmi_batch clmi_scratch_batch(clm_handle h, clm_type type, clm_int rows, clm_int cols,
                                          clm_int count) {
    const clm_int ld = clmi_scratch_ld(rows);
    const clmi_vector space = clmi_scratch_take(h, type, ld * cols * count);
    return clmi_batch_of(type, clmi_column_major(space.buffer, space.offset, ld), ld * cols, count);
}

CLMI_SHARED clmi_batch clmi_check_single(clm_handle h, const char *name, clmi_access access, clm_type type,
                                         clm_layout layout, clm_int rows, clm_int cols,
                                         const clmi_matrix_argument *given) {
    return clmi_single(type, clmi_check_matrix(h, name, access, type, layout, rows, cols, given->buffer,
                                               given->offset, given->ld));
}

/* For the definitions of public functions: the parameters of a matrix, and their clmi_matrix_argument. */
#define CLMI_MATRIX_PARAMETERS(a) cl_mem a, size_t a##_offset, clm_int ld##a
#define CLMI_GIVEN(a)                                                                                        \
    { a, a##_offset, ld##a, 0 }
