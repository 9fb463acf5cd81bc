// Running sums of an array. Each group owns one part of it. The first launch adds up the parts, and the
// second gives each element the sum of those before it, with the total after the last.

#include "group_scan.cl"

#define RUN 8

// With `starts`, each number names a row of that matrix and stands for its length.
#define TERM(i)                                                                                              \
    (starts ? starts[starts_offset + numbers[i] + 1] - starts[starts_offset + numbers[i]] : numbers[i])

// The sums go to `wide`, or without it over the numbers.
KERNEL void accumulate(int count, global int *numbers, long numbers_offset, global const int *starts,
                       long starts_offset, global long *parts, long parts_offset, global long *wide,
                       long wide_offset, int is_second) {
    local long space[SCAN_SPACE];
    const int item = get_local_id(0), group = get_group_id(0), groups = get_num_groups(0);
    const long first = (long)count * group / groups, end = (long)count * (group + 1) / groups;
    long own = 0, carry;
    numbers += numbers_offset;
    for (long i = first + item; !is_second && i < end; i += GROUP)
        own += TERM(i);
    for (int i = item; is_second && i < group; i += GROUP)
        own += parts[parts_offset + i];
    sum_before(space, own, &carry);
    if (!is_second && item == 0)
        parts[parts_offset + group] = carry;
    const long writes_to = is_second ? end + (group == groups - 1) : first;
    for (long tile = first; tile < writes_to; tile += GROUP * RUN) {
        const long start = tile + item * RUN;
        int terms[RUN];
        long total;
        own = 0;
        EACH (k, RUN) {
            terms[k] = start + k < end ? TERM(start + k) : 0;
            own += terms[k];
        }
        long sum = carry + sum_before(space, own, &total);
        EACH (k, RUN) {
            if (start + k < writes_to && wide)
                wide[wide_offset + start + k] = sum;
            else if (start + k < writes_to)
                numbers[start + k] = sum;
            sum += terms[k];
        }
        carry += total;
    }
}
