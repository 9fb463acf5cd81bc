/* The entries of a file as they are read, and their way to sorted COO. Nothing here grows with the number of
   rows or columns, which is only what the file claims. */

/* An entry is a key and then one or two parts. The key is the row, the column, and a last bit that marks
   the mirror image of what the file said. */
typedef union clmi_entry_word {
    uint64_t key;
    double part;
} clmi_entry_word;

typedef struct clmi_entries {
    clmi_entry_word *words;
    size_t width; /* words in an entry */
    size_t count, capacity;
} clmi_entries;

CLMI_INLINE uint64_t clmi_entry_key(clm_int row, clm_int col, int is_mirrored) {
    return (uint64_t)row << 32 | (uint64_t)col << 1 | (uint64_t)is_mirrored;
}

CLMI_SHARED clmi_entry_word *clmi_allocate_entries(clm_handle h, uint64_t count, size_t width) {
    const uint64_t bytes = count * width * sizeof(clmi_entry_word);
    return (clmi_entry_word *)clmi_allocate(h, bytes < SIZE_MAX ? (size_t)bytes : SIZE_MAX);
}

CLMI_SHARED void clmi_reserve_entries(clm_handle h, clmi_entries *entries, uint64_t capacity) {
    clmi_entry_word *words = clmi_allocate_entries(h, capacity, entries->width);
    if (!words)
        return;
    if (entries->count > 0)
        memcpy(words, entries->words, entries->count * entries->width * sizeof *words);
    clmi_release(h, entries->words);
    entries->words = words;
    entries->capacity = (size_t)capacity;
}

CLMI_INLINE void clmi_copy_entry(clmi_entry_word *to, const clmi_entry_word *from, size_t width) {
    to[0] = from[0];
    to[1] = from[1];
    to[width - 1] = from[width - 1];
}

static void clmi_insertion_sort(clmi_entry_word *first, const clmi_entry_word *end, size_t width) {
    for (clmi_entry_word *next = first; next < end; next += width) {
        clmi_entry_word moving[3], *place = next;
        clmi_copy_entry(moving, next, width);
        for (; place > first && (place - width)->key > moving->key; place -= width)
            clmi_copy_entry(place, place - width, width);
        clmi_copy_entry(place, moving, width);
    }
}

enum { CLMI_MOST_DIGIT_BITS = 11 };

/* Orders the entries by the `bits` of their keys from `shift` up, by way of `spare`. */
CLMI_SHARED void clmi_distribute(clmi_entry_word *first, const clmi_entry_word *end, size_t width, int shift,
                                 int bits, clmi_entry_word *spare) {
    size_t places[1 << CLMI_MOST_DIGIT_BITS], total = 0;
    const uint64_t mask = ((uint64_t)1 << bits) - 1;
    memset(places, 0, (size_t)(mask + 1) * sizeof *places);
    for (const clmi_entry_word *entry = first; entry < end; entry += width)
        places[entry->key >> shift & mask] += width;
    for (uint64_t digit = 0; digit <= mask; digit++) {
        total += places[digit];
        places[digit] = total - places[digit];
    }
    for (const clmi_entry_word *entry = first; entry < end; entry += width) {
        size_t *place = &places[entry->key >> shift & mask];
        clmi_copy_entry(spare + *place, entry, width);
        *place += width;
    }
    memcpy(first, spare, total * sizeof *first);
}

/* A stable radix sort from the highest bit in which keys differ, so that parts soon fit the cache. */
CLMI_SHARED void clmi_sort_entries(clmi_entry_word *first, const clmi_entry_word *end, size_t width,
                                   clmi_entry_word *spare) {
    const size_t words = (size_t)(end - first);
    if (words <= 24 * width) {
        clmi_insertion_sort(first, end, width);
        return;
    }
    uint64_t differences = 0;
    int is_sorted = 1;
    for (const clmi_entry_word *entry = first + width; entry < end; entry += width) {
        differences |= entry->key ^ first->key;
        is_sorted &= (entry - width)->key <= entry->key;
    }
    if (is_sorted)
        return;
    const int bits = (int)clmi_min(62 - clmi_leading_zeros(words), CLMI_MOST_DIGIT_BITS);
    const int shift = (int)clmi_max(64 - clmi_leading_zeros(differences) - bits, 0);
    clmi_distribute(first, end, width, shift, bits, spare);
    for (clmi_entry_word *part = first, *part_end = first; part < end; part = part_end) {
        while (part_end < end && part_end->key >> shift == part->key >> shift)
            part_end += width;
        clmi_sort_entries(part, part_end, width, spare);
    }
}

/* Sorts the entries and sums duplicates into `out`, whose type is set. Returns the key of an entry that came
   both as itself and as a mirror image, or 0. */
static uint64_t clmi_merge_entries(clm_handle h, const clmi_entries *entries, clm_mtx *out) {
    const size_t width = entries->width, parts = width - 1;
    clmi_entry_word *block = clmi_allocate_entries(h, entries->count, width);
    if (!block)
        return 0;
    const clmi_entry_word *entry = entries->words, *end = entry + entries->count * width;
    clmi_sort_entries(entries->words, end, width, block);
    out->values = block;
    out->row_idx = (cl_int *)(void *)(block + entries->count * parts);
    out->col_idx = out->row_idx + entries->count;
    size_t nnz = 0;
    for (; entry < end; nnz++) {
        clmi_entry_word sum[3];
        clmi_copy_entry(sum, entry, width);
        for (entry += width; entry < end && entry->key >> 1 == sum->key >> 1; entry += width) {
            if (entry->key != sum->key)
                return entry->key;
            for (size_t i = 1; i < width; i++)
                sum[i].part += entry[i].part;
        }
        out->row_idx[nnz] = (cl_int)(sum->key >> 32);
        out->col_idx[nnz] = (cl_int)((uint32_t)sum->key >> 1);
        for (size_t i = 0; i < parts; i++) {
            const float single = (float)sum[i + 1].part;
            if (clmi_is_double(out->desc.type))
                block[nnz * parts + i] = sum[i + 1];
            else
                memcpy((char *)block + (nnz * parts + i) * sizeof single, &single, sizeof single);
        }
    }
    out->desc.nnz = (clm_int)nnz;
    return 0;
}
