/* Short ways to make, pass and check the operands of levels 1 and 2. */

#ifndef VECTORS_H
#define VECTORS_H

#include "operand.h"

/* An operand as a routine's arguments. */
#define ARRAY(x) (x).buffer, (x).offset
#define VECTOR(x) (x).buffer, (x).offset, (x).ld

/* These three upload. */
operand random_vector(clm_handle h, clm_type type, clm_int n, clm_int increment);
operand vector_of(clm_handle h, clm_type type, clm_int n, const wide *values);
void fill_vector(operand *x, wide value);

void verify_and_free(operand *x, const char *name);

/* Runs check_type for each type, and then check_once, with the device's own kernels. A CPU shapes those
   differently from a GPU, so there the narrowest and widest types also run in the portable shape. */
void for_each_shape_and_type(void (*check_type)(clm_handle h, clm_type type),
                             void (*check_once)(clm_handle h));

#endif
