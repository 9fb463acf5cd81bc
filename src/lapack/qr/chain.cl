// Unblocked QR in one launch, by a chain of work-groups that hold COLS whole columns each in registers.
//
//   group 0   makes H0 H1
//   group 1     applies H0 H1, makes H2 H3
//   group 2     applies H0 H1,   applies H2 H3, makes H4 H5
//
// Groups take their columns by ticket, so each waits only for those that have started. Reflectors travel
// through scratch memory that the host has zeroed, and any other word has arrived.

#include "../../core/lanes/waiting.cl"
#include "reflector.cl"

#define SUBGROUPS (GROUP / LANES)
#define FOR_OWN_COLUMNS                                                                                      \
    UNROLL                                                                                                   \
    for (int c = 0; c < COLS; c++)
#define FOR_OWN_ROWS                                                                                         \
    UNROLL                                                                                                   \
    for (int k = 0, row = get_local_id(0); k < DEPTH; k++, row += GROUP)

#if ELEMENT_BYTES == 4
typedef uint word;
#define STORE store_half_word
#define LOAD load_half_word
#else
typedef ulong word;
#define STORE store_word
#define LOAD load_word
#endif

#define WORDS (ELEMENT_BYTES / (int)sizeof(word))
#define TOP_OF_WORD(i) bits[(i + 1) * sizeof(word) / 4 - 1]

typedef union {
    scalar whole;
    word words[WORDS];
    uint bits[ELEMENT_BYTES / 4];
} parcel;

// A reflector's vector with its zeros and its one, and then a copy of tau for each work-item.
typedef word mailbox[DEPTH + 1][GROUP][WORDS];

// A word of zeros gets a sign, which changes no value.
INLINE void send(global mailbox *box, const scalar v[DEPTH + 1]) {
    UNROLL
    for (int k = 0; k <= DEPTH; k++) {
        parcel p = {v[k]};
        EACH (i, WORDS) {
            p.TOP_OF_WORD(i) |= (uint)(p.words[i] == 0) << 31;
            STORE((*box)[k][get_local_id(0)] + i, p.words[i]);
        }
    }
}

// Returns whether all of this work-item's part has arrived.
INLINE bool receive(global mailbox *box, scalar v[DEPTH + 1]) {
    bool has_arrived = true;
    UNROLL
    for (int k = 0; k <= DEPTH; k++) {
        parcel p;
        EACH (i, WORDS) {
            LOAD((*box)[k][get_local_id(0)] + i, p.words + i);
            has_arrived &= p.words[i] != 0;
        }
        v[k] = p.whole;
    }
    return has_arrived;
}

// Every work-item gets the group's totals. While a lane has several sums, it trades half of them away at each
// step. Successive calls must not share `parts`.
INLINE void add_up(scalar sums[COLS], int count, local scalar (*parts)[COLS]) {
    const int lane = get_local_id(0) % LANES;
    UNROLL
    for (int step = 1; LANES >> step > 0; step++) {
        const int distance = LANES >> step, kept = count >> step;
        EACH (c, COLS / 2)
            if (c < kept) {
                const scalar low = sums[c], high = sums[c + kept];
                sums[c] = (lane & distance ? high : low) +
                          from_lane(lane & distance ? low : high, lane ^ distance, LANES);
            }
        if (kept == 0)
            sums[0] += from_lane(sums[0], lane ^ distance, LANES);
    }
    if (lane % (LANES / count) == 0)
        parts[get_local_id(0) / LANES][lane / (LANES / count)] = sums[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    scalar total = ZERO;
    UNROLL
    for (int i = 0; i < SUBGROUPS; i += 2)
        total += parts[i][lane % count] + parts[i + 1][lane % count];
    FOR_OWN_COLUMNS if (c < count) sums[c] = from_lane(total, c, LANES);
}

// Applies a reflector to the first `count` columns.
INLINE void reflect(scalar own[COLS][DEPTH], int count, const scalar v[DEPTH + 1],
                    local scalar (*parts)[COLS]) {
    scalar sums[COLS];
    FOR_OWN_COLUMNS {
        scalar halves[2] = {ZERO, ZERO};
        FOR_OWN_ROWS halves[k % 2] = multiply_add(conjugate(v[k]), own[c][k], halves[k % 2]);
        sums[c] = halves[0] + halves[1];
    }
    add_up(sums, COLS, parts);
    FOR_OWN_COLUMNS if (c < count) {
        const scalar factor = -multiply(conjugate(v[DEPTH]), sums[c]);
        FOR_OWN_ROWS own[c][k] = multiply_add(factor, v[k], own[c][k]);
    }
}

// Makes the reflector of the first column, whose diagonal is in row j. That column then goes to the back, as
// LAPACK stores it.
INLINE void eliminate(scalar own[COLS][DEPTH], int j, scalar v[DEPTH + 1], local scalar (*parts)[COLS]) {
    const int item = get_local_id(0);
    const scalar top = own[0][0];
    scalar squares[2] = {ZERO, ZERO};
    FOR_OWN_ROWS {
        v[k] = k > 0 || item > j ? own[0][k] : ZERO;
        squares[k % 2] = multiply_add(conjugate(v[k]), v[k], squares[k % 2]);
    }
    scalar sums[COLS] = {squares[0] + squares[1], item == j ? top : ZERO};
    add_up(sums, 2, parts);
    const reflector h = reflector_of(sums[1], real_part(sums[0]));
    FOR_OWN_ROWS v[k] = multiply(h.scale, v[k]);
    FOR_OWN_COLUMNS FOR_OWN_ROWS own[c][k] = c + 1 < COLS ? own[c + 1][k] : v[k];
    own[COLS - 1][0] = item > j ? v[0] : item == j ? from_real(h.beta) : top;
    v[0] = item == j ? ONE : v[0];
    v[DEPTH] = h.tau;
}

// The task of the group that has the columns from `first` on.
INLINE void factor_columns(waiter w, int first, int rows, int width, int cols, MATRIX(a), MATRIX(tau),
                           local scalar (*parts)[SUBGROUPS][COLS], local int *shifts) {
    const int item = get_local_id(0);
    global mailbox *boxes = (global mailbox *)(w.signals + CLMI_OWN_SIGNALS);
    if (item < COLS)
        shifts[item] = INT_MAX;
    barrier(CLK_LOCAL_MEM_FENCE);
    a_offset += item * a_row_stride;

    scalar own[COLS][DEPTH], v[DEPTH + 1];
    FOR_OWN_COLUMNS FOR_OWN_ROWS own[c][k] =
        row < rows && first + c < cols ? MATRIX_AT(a, k * GROUP, first + c) : ZERO;
    FOR_OWN_COLUMNS {
        size_bits largest = 0;
        FOR_OWN_ROWS largest = larger_size(largest, own[c][k]);
        atomic_min(shifts + c, half_shift(largest));
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_OWN_COLUMNS FOR_OWN_ROWS own[c][k] = shifted(own[c][k], shifts[c]);

    NO_UNROLL
    for (int j = 0; j < min(first, width); j++) {
        // Groups whose turn is far off leave the cache to the next one.
        for (uint looks = 0; !receive(boxes + j, v) && may_look_again(w, &looks);)
            if (j + 2 * COLS < first)
                sleep_for(300);
        reflect(own, COLS, v, parts[j % 2]);
    }
    if (has_given_up(w))
        return;
    const int made = clamp(width - first, 0, COLS);
    NO_UNROLL
    for (int i = 0; i < made; i++) {
        eliminate(own, first + i, v, parts[0]);
        send(boxes + first + i, v);
        if (item == 0)
            MATRIX_AT(tau, first + i, 0) = v[DEPTH];
        if (i + 1 < COLS)
            reflect(own, COLS - 1 - i, v, parts[1]);
    }
    FOR_OWN_COLUMNS {
        const int i = (c + made) % COLS, col = first + i, shift = -shifts[i];
        FOR_OWN_ROWS own[c][k] = i >= made || (k == 0 && row <= col) ? shifted(own[c][k], shift) : own[c][k];
        FOR_OWN_ROWS if (row < rows && col < cols) MATRIX_AT(a, k * GROUP, col) = own[c][k];
    }
}

// Makes `width` reflectors, which are at most GROUP, and applies them to all of the columns.
KERNEL void qr_chain(int rows, int width, int cols, MATRIX(a), MATRIX(tau), global uint *signals,
                     long signals_offset) {
    local scalar parts[2][SUBGROUPS][COLS];
    local int shifts[COLS];
    local waiting_memory memory;
    const waiter w = begin_waiting(signals + signals_offset, &memory);
    FOR_OWN_TASKS (ticket, w)
        factor_columns(w, ticket * COLS, rows, width, cols, a, a_offset, a_row_stride, a_col_stride, tau,
                       tau_offset, tau_row_stride, tau_col_stride, parts, shifts);
}
