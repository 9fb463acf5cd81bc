// What the host shares with the eigensolver's kernels.

#ifndef CLMI_SPARSE_LOBPCG_ENUMS_H
#define CLMI_SPARSE_LOBPCG_ENUMS_H

// What form_columns makes of a column p, and of a column q beside it.
typedef enum clmi_column_form {
    CLMI_AS_IT_IS,
    CLMI_AS_UNIT,      // p over its norm
    CLMI_AS_RESIDUAL,  // p - value q; random numbers where the block has no vector yet
    CLMI_AS_SCRAMBLED, // p with random signs
    CLMI_AS_BULK,      // the same, without the elements that are far below the mean
    CLMI_AS_SORTED     // p, in the place that its eigenvalue has among the others
} clmi_column_form;

// The state is an array of reals. These come first.
enum {
    CLMI_RITZ_INFO,       // a cl_int, for the dense eigensolver
    CLMI_BASIS_RANK,      // how many of the basis's columns are not zero
    CLMI_B_IS_INDEFINITE, // 0 or 1
    CLMI_RITZ_SIZE,       // the 1-norm of the projected matrix
    CLMI_RITZ_ASYMMETRY,  // and that of its difference from its adjoint
    CLMI_STATE_HEAD = 8
};

// Then come these rows, with an element for each vector of the block. With shift_invert the operator is not
// A.
enum {
    CLMI_DIRECTION_NORMS, // of the operator's residuals, and later of the new directions
    CLMI_B_X_NORMS,
    CLMI_X_NORMS,
    CLMI_RESIDUAL_NORMS, // only with shift_invert
    CLMI_NOISE_NORMS,    // of A times a scrambled x, in which nothing cancels
    CLMI_BULK_NORMS,     // of A times its bulk, which tells A's size where x lies
    CLMI_EIGENVALUES,
    CLMI_RITZ_VALUES, // of the operator
    CLMI_OUTWARDS,    // the same, negated if they are taken from the left end, so that they only grow
    CLMI_STATE_ROWS
};

#endif
