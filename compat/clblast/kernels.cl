// What CLBlast has and the library lacks. The first parameter of each kernel is the number of work-items.

#if TYPE == 2 || TYPE == 4
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
typedef double2 real2;
#else
typedef float real;
typedef float2 real2;
#endif

#if TYPE >= 3
typedef real2 scalar;
#define MULTIPLY(a, b) (scalar)((a).x * (b).x - (a).y * (b).y, (a).x * (b).y + (a).y * (b).x)
#define IS_ZERO(a) all((a) == 0)
#define SUM_OF_PARTS(a) ((a).x + (a).y)
#define VALUE_OF(a) SUM_OF_PARTS(fabs(a))
#else
typedef real scalar;
#define MULTIPLY(a, b) ((a) * (b))
#define IS_ZERO(a) ((a) == 0)
#define SUM_OF_PARTS(a) (a)
#define VALUE_OF(a) (a)
#endif

#define ARRAY(x) global scalar *x, long x##_offset
#define VECTOR(x) ARRAY(x), long x##_inc
#define AT(x, i) x[x##_offset + (i)*x##_inc]
#define OWN_ITEM(i)                                                                                          \
    const long i = get_global_id(0);                                                                         \
    if (i >= items)                                                                                          \
    return

void update(global scalar *target, scalar alpha, scalar x, scalar beta) {
    *target = IS_ZERO(beta) ? MULTIPLY(alpha, x) : MULTIPLY(alpha, x) + MULTIPLY(beta, *target);
}

kernel void hadamard(long items, scalar alpha, VECTOR(x), VECTOR(y), scalar beta, VECTOR(z)) {
    OWN_ITEM(i);
    update(&AT(z, i), alpha, MULTIPLY(AT(x, i), AT(y, i)), beta);
}

// Y = alpha X + beta Y for each of a batch. `offsets` has those of X and Y in turn, and `factors` alpha and
// beta. With `copies`, Y = X.
kernel void update_batch(long items, long length, long lines, global const long *offsets,
                         global const scalar *factors, long copies, VECTOR(x), VECTOR(y)) {
    OWN_ITEM(item);
    const long i = item % length, line = item / length % lines, which = 2 * (item / length / lines);
    const scalar value = (&AT(x, line))[offsets[which] + i];
    global scalar *target = &AT(y, line) + offsets[which + 1] + i;
    if (copies)
        *target = value;
    else
        update(target, factors[which], value, factors[which + 1]);
}

// The host's Fold. A least value is found as the greatest of its negative.
enum { SUM, LARGEST, LEAST, LEAST_SIZE };

typedef struct {
    real value;
    uint index;
} partial;

partial joined(long fold, partial a, partial b) {
    if (fold == SUM)
        a.value += b.value;
    else if (b.value > a.value || (b.value == a.value && b.index < a.index))
        a = b;
    return a;
}

kernel void fold_elements(long items, long fold, long n, VECTOR(x), global partial *partials) {
    OWN_ITEM(item);
    partial all;
    for (long i = item; i < n; i += items) {
        const real value = fold == SUM ? SUM_OF_PARTS(AT(x, i)) : VALUE_OF(AT(x, i));
        const partial next = {fold == LEAST ? -value : fold == LEAST_SIZE ? -fabs(value) : value, i};
        all = i == item ? next : joined(fold, all, next);
    }
    partials[item] = all;
}

// The last round, which has one work-item, writes the result. A sum goes to the real part.
kernel void fold_partials(long items, long fold, long n, global partial *partials, ARRAY(result)) {
    OWN_ITEM(item);
    partial all = partials[item];
    for (long i = item + items; i < n; i += items)
        all = joined(fold, all, partials[i]);
    partials[item] = all;
    if (items == 1 && fold == SUM)
        *(global real *)(result + result_offset) = all.value;
    else if (items == 1)
        ((global uint *)result)[result_offset] = all.index;
}

kernel void narrow_index(long items, global const long *index, global uint *result, long result_offset) {
    OWN_ITEM(item);
    result[result_offset] = *index;
}

// The host's Window: each pair is for the height and then the width. The columns have a row of `patches`
// elements for each channel and each place in the window. A convolution reverses the places.
typedef struct {
    long reverses, size[2], window[2], pad[2], stride[2], dilation[2], patches[2];
} geometry;

kernel void image_to_columns(long items, geometry g, ARRAY(image), ARRAY(columns)) {
    OWN_ITEM(item);
    const long places = g.window[0] * g.window[1], patches = g.patches[0] * g.patches[1];
    const long patch = item % patches, row = item / patches;
    const long place = g.reverses ? places - 1 - row % places : row % places;
    const long y = patch / g.patches[1] * g.stride[0] + place / g.window[1] * g.dilation[0] - g.pad[0];
    const long x = patch % g.patches[1] * g.stride[1] + place % g.window[1] * g.dilation[1] - g.pad[1];
    const bool is_inside = y >= 0 && y < g.size[0] && x >= 0 && x < g.size[1];
    columns[columns_offset + item] =
        is_inside ? image[image_offset + (row / places * g.size[0] + y) * g.size[1] + x] : (scalar)(0);
}

// Along one direction, the patch that has the pixel at that place; or -1.
long patch_with(const geometry *g, int direction, long pixel, long place) {
    const long start = pixel + g->pad[direction] - place * g->dilation[direction];
    const long patch = start / g->stride[direction];
    return start >= 0 && start % g->stride[direction] == 0 && patch < g->patches[direction] ? patch : -1;
}

kernel void columns_to_image(long items, geometry g, ARRAY(image), ARRAY(columns)) {
    OWN_ITEM(item);
    const long places = g.window[0] * g.window[1], channel = item / g.size[1] / g.size[0];
    scalar sum = 0;
    for (long place = 0; place < places; place++) {
        const long y = patch_with(&g, 0, item / g.size[1] % g.size[0], place / g.window[1]);
        const long x = patch_with(&g, 1, item % g.size[1], place % g.window[1]);
        const long row = channel * places + (g.reverses ? places - 1 - place : place);
        if (y >= 0 && x >= 0)
            sum += columns[columns_offset + (row * g.patches[0] + y) * g.patches[1] + x];
    }
    image[image_offset + item] += sum;
}
