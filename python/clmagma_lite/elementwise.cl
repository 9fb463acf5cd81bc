// NumPy's universal functions, and reductions by them. TO is as in arrays.cl, and is a float, a double or an
// integer of 64 bits. The function is an argument, so that a type needs one build.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

// The host reads this list. All but the last two are NumPy's names.
enum {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    POWER,
    NEGATIVE,
    POSITIVE,
    CONJUGATE,
    ABSOLUTE,
    SQRT,
    EXP,
    LOG,
    EQUAL,
    NOT_EQUAL,
    ISFINITE,
    ISNAN,
    LESS,
    LESS_EQUAL,
    GREATER,
    GREATER_EQUAL,
    MAXIMUM,
    MINIMUM,
    BITWISE_AND,
    BITWISE_OR,
    BITWISE_XOR,
    INVERT,
    KEEP_IF,
    NORM
};

#define JOINED(a, b) a##b
#define PAIR_OF(type) JOINED(type, 2)

// clang-format off
#if TO_KIND == 1
typedef PAIR_OF(TO) number;

number times(number x, number y) {
    return (number)(x.x * y.x - x.y * y.y, x.x * y.y + x.y * y.x);
}

// Smith's quotient, which overflows only if the result nearly does.
number over(number x, number y) {
    if (y.y == 0)
        return x / y.x;
    const number ratio = fabs(y.x) >= fabs(y.y) ? (number)(1, -y.y / y.x) : (number)(y.x / y.y, -1);
    return times(x, ratio) / times(y, ratio).x;
}

number root(number x) {
    const TO large = sqrt(fabs(x.x) / 2 + hypot(x.x, x.y) / 2), small = large != 0 ? fabs(x.y) / large / 2 : 0;
    return x.x >= 0 ? (number)(large, copysign(small, x.y)) : (number)(small, copysign(large, x.y));
}

number exponential(number x) {
    return x.y == 0 ? (number)(exp(x.x), x.y) : exp(x.x) * (number)(cos(x.y), sin(x.y));
}

number logarithm(number x) {
    return (number)(log(hypot(x.x, x.y)), atan2(x.y, x.x));
}

number apply_own(int function, number x, number y) {
    switch (function) {
    case MULTIPLY: return times(x, y);
    case DIVIDE: return over(x, y);
    case POWER: return all(y == 0) ? (number)(1, 0) : all(x == 0) && y.x > 0 ? x : exponential(times(y, logarithm(x)));
    case CONJUGATE: return (number)(x.x, -x.y);
    case ABSOLUTE: return (number)(hypot(x.x, x.y), 0);
    case SQRT: return root(x);
    case EXP: return exponential(x);
    case LOG: return logarithm(x);
    case ISFINITE: return (number)(all(isfinite(x)), 0);
    case ISNAN: return (number)(any(isnan(x)), 0);
    case KEEP_IF: return y.x != 0 ? x : 0;
    default: return (number)(all(x == y) == (function == EQUAL), 0);
    }
}
#else
typedef TO number;

number apply_own(int function, number x, number y) {
    switch (function) {
    case MULTIPLY: return x * y;
    case EQUAL: return x == y;
    case NOT_EQUAL: return x != y;
    case LESS: return x < y;
    case LESS_EQUAL: return x <= y;
    case GREATER: return x > y;
    case GREATER_EQUAL: return x >= y;
    case MAXIMUM: return x > y || x != x ? x : y;
    case MINIMUM: return x < y || x != x ? x : y;
    case ISNAN: return x != x;
    case KEEP_IF: return y != 0 ? x : 0;
#if TO_KIND == 4
    case ABSOLUTE: return abs(x);
    case ISFINITE: return 1;
    case BITWISE_AND: return x & y;
    case BITWISE_OR: return x | y;
    case BITWISE_XOR: return x ^ y;
    case INVERT: return ~x;
    case POWER: {
        ulong power = 1;
        for (ulong square = x, bits = y; bits; square *= square, bits /= 2)
            power *= bits & 1 ? square : 1;
        return power;
    }
#else
    case DIVIDE: return x / y;
    case POWER: return pow(x, y);
    case ABSOLUTE: return fabs(x);
    case ISFINITE: return isfinite(x);
    case SQRT: return sqrt(x);
    case EXP: return exp(x);
    case LOG: return log(x);
#endif
    default: return x;
    }
}
#endif

number apply(int function, number x, number y) {
    switch (function) {
    case ADD: return x + y;
    case SUBTRACT: return x - y;
    case NEGATIVE: return -x;
    case POSITIVE: return x;
    default: return apply_own(function, x, y);
    }
}
// clang-format on

// Each axis has a length and the strides of x and y, from the last axis on. The result is contiguous.
// The operand at `place`, if any, is the `given` number.
kernel void combine(long count, long function, long place, number given, long axis_count, long16 lengths,
                    long16 x_strides, long16 y_strides, global const number *x, long in_x,
                    global const number *y, long in_y, global number *result) {
    long rest = get_global_id(0);
    if (rest >= count)
        return;
    for (int axis = 1; axis < axis_count; axis++) {
        in_x += rest % lengths.s0 * x_strides.s0;
        in_y += rest % lengths.s0 * y_strides.s0;
        rest /= lengths.s0;
        lengths = lengths.s123456789abcdef0;
        x_strides = x_strides.s123456789abcdef0;
        y_strides = y_strides.s123456789abcdef0;
    }
    result[get_global_id(0)] = apply(function, place == 0 ? given : x[in_x + rest * x_strides.s0],
                                     place == 1 ? given : y[in_y + rest * y_strides.s0]);
}

// Shortens each contiguous run of `length` terms to `parts`. A work-item takes every `parts`th term.
kernel void reduce(long count, long function, long length, long parts, global const number *terms,
                   long offset, global number *result) {
    const long place = get_global_id(0), first = place % parts;
    if (place >= count)
        return;
    terms += offset + place / parts * length;
    number total = terms[first];
    for (long i = first + parts; i < length; i += parts)
        total = apply(function == NORM ? MAXIMUM : function, total, terms[i]);
#if TO_KIND == 0
    // The terms are sizes. Scaled by a power of two, their squares neither overflow nor vanish.
    if (function == NORM && total > 0 && isfinite(total)) {
        const int exponent = ilogb(total);
        number sum = 0;
        for (long i = first; i < length; i += parts)
            sum += ldexp(terms[i], -exponent) * ldexp(terms[i], -exponent);
        total = ldexp(sqrt(sum), exponent);
    }
#endif
    result[place] = total;
}
