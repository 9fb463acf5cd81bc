// PoCL before 6.0 loads a kernel anew for each wider grid, and for its binary if it has a required group
// size. If that happens while the kernel runs on any queue, it miscounts the copies' users and aborts. It
// takes no notice of a grid's depth, so there the host sets FLAT_GRID and lines all groups up in the third
// dimension. The number of groups across comes as two base-32768 digits in the global offset, which PoCL
// takes to be small.

#ifdef FLAT_GRID
#define KERNEL kernel

static inline size_t groups_across(void) {
    return get_global_offset(0) + get_global_offset(1) * 32768;
}

// Any dimension but 0 fails to compile, except a group's id in a recipe that defines TWO_DIMENSIONS. Others
// are spared its division, which slows some kernels by 15%.
#define FLAT_ONLY_0
#ifdef TWO_DIMENSIONS
#define get_group_id(dimension)                                                                              \
    (size_t)((dimension) ? (uint)get_group_id(2) / (uint)groups_across()                                     \
                         : (uint)get_group_id(2) % (uint)groups_across())
#else
#define get_group_id(dimension) (FLAT_ONLY_##dimension get_group_id(2))
#endif
#define get_num_groups(dimension) (FLAT_ONLY_##dimension groups_across())
#define get_global_size(dimension) (get_num_groups(dimension) * GROUP)
#define get_global_id(dimension) (FLAT_ONLY_##dimension get_group_id(0) * GROUP + get_local_id(0))
#else
#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
#endif
