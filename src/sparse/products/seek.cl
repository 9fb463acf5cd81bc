// Searching a list of indices.

#include "../../core/program/prelude.cl"

// The first place from `first` to `end` of a rising list that does not hold less than `value`.
INLINE int seek(global const int *list, int first, int end, int value) {
    while (first < end) {
        const int middle = first + (end - first) / 2;
        if (list[middle] < value)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}
