/* Everything that the library remembers. Only device/loader.h has state outside the handle. */

#ifndef CLMI_CORE_BASE_STATE_H
#define CLMI_CORE_BASE_STATE_H

#include "../../../kernels.cl.h"
#include "digest.h"
#include "footprints.h"

typedef struct clmi_family clmi_family;

/* What a cost model takes to be the same for all of a device's kernels. */
typedef struct clmi_costs {
    int bytes_per_unit_ns; /* a compute unit's share of the memory bandwidth */
    int second_kernel_ns;  /* what a kernel that follows another adds on the device */
    int two_launches_ns;   /* below this, the host cannot launch two kernels as fast as they run */
} clmi_costs;

typedef struct clmi_device {
    clm_device_info info;
    clmi_costs costs;
    cl_uint vendor;
    int compute_units; /* each of which runs whole work-groups */
    int lanes;         /* in a subgroup; the least, if the compiler may choose */
    int item_bytes;    /* of its registers that a work-item can fill with a matrix */
    const char
        *standard_option; /* builds with subgroups and atomics at device scope; NULL if it lacks them */
    const char *registers_option; /* doubles a work-item's registers; may be NULL */
    int has_matrix_extension;     /* Intel's */
    int has_few_registers;        /* so that a work-item should hold at most 32 sums of floats */
    int group_limit;              /* work-items in a one-dimensional group */
    int float_lanes;              /* native vector width */
    int compute_capability;       /* NVIDIA's, as 10 major + minor; 0 elsewhere */
    int architecture;             /* that, or the hexadecimal number in a name such as gfx90a */
    int driver_major;             /* the number that its version begins with, on PoCL and NVIDIA */
    int is_cpu;                   /* a CPU and nothing else: simulators claim every type */
    int can_round_division;       /* and roots, of floats, correctly; doubles always are */
    int compiles_at_launch;       /* PoCL: a binary is complete only once its kernels have run */
    int needs_flat_grid;          /* PoCL before 6.0: see flat_grid.cl */
    int aborts_when_short;        /* PoCL on a CPU: at the first use of a buffer that memory cannot hold */
    int fails_in_sub_buffers;     /* PoCL before 6.0: a rectangle copy in one crashes */
    int fills_without_event;      /* NVIDIA's is known to; Apple's fill goes wrong unless it gives one */
    int forgets_flushed_work;     /* rusticl 22: clFinish waits only if a command is still unflushed */
    int garbles_far_rectangles;   /* NVIDIA: a rectangle gigabytes into its buffer gets the wrong bytes */
    int kernel_group_limit;       /* NVIDIA: its driver gives every kernel a limit of 256 */
    clm_int longest_launch_ns;    /* what a display's watchdog safely allows, or 0 if there is none */
    clm_int most_items;           /* in one launch */
    clm_int local_bytes;
    clm_int largest_buffer_bytes;
} clmi_device;

typedef struct clmi_program {
    struct clmi_program *next;
    clmi_digest key; /* of the source's text and the options */
    cl_program program;
    int is_unsaved; /* still to be written to the disk cache */
} clmi_program;

enum { CLMI_MAX_DEFINES = 20, CLMI_KERNEL_BUCKETS = 64, CLMI_MAX_OUTGROWN = 22 };

/* How to build one kernel, and its key in the cache. Sizes and strides never belong here. */
typedef struct clmi_recipe {
    const clmi_family *family; /* NULL for a portable kernel */
    const clmi_source *source;
    const clmi_source *layers[2]; /* go before the source, unless NULL; the family and the type decide them */
    const char *option;           /* a further one for the build, or NULL */
    const char *entry;
    clm_type type;
    int group;                /* work-items wanted in a group; the kernel sees what it got as GROUP */
    int local_bytes_per_item; /* lets the group shrink to fit local memory */
    int group_is_fixed;       /* do not shrink: the caller looks at the kernel's group_limit */
    int wants_registers;      /* more than it wants many groups on a compute unit */
    int is_rewritten;         /* by its family's rewrite_binary */
    int work_per_item;        /* for the caller to plan with, once it knows the group */
    int define_count;         /* past CLMI_MAX_DEFINES, the recipe is refused */
    const char *define_names[CLMI_MAX_DEFINES];
    int define_values[CLMI_MAX_DEFINES];
} clmi_recipe;

/* The driver refuses a kernel that it cannot build or launch. One that gives a wrong result is rejected. */
typedef enum clmi_trust { CLMI_UNCHECKED, CLMI_TRUSTED, CLMI_REFUSED, CLMI_REJECTED } clmi_trust;

typedef struct clmi_kernel {
    struct clmi_kernel *next;
    clmi_recipe recipe;
    cl_kernel kernel; /* never shared between handles: setting arguments is not thread-safe */
    int group;
    int group_limit;
    int spilled_bytes; /* as far as the driver tells */
    clmi_trust trust;
    char name[64];
} clmi_kernel;

typedef struct clmi_scratch {
    cl_mem buffer;
    clm_int capacity, used;
    cl_mem outgrown[CLMI_MAX_OUTGROWN]; /* earlier buffers, parts of which the running call still holds */
    int outgrown_count;
} clmi_scratch;

enum { CLMI_FOLDER_BYTES = 1024, CLMI_PATH_BYTES = CLMI_FOLDER_BYTES + 64 };

/* What a clone inherits. */
typedef struct clmi_settings {
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *memory);
    void (*log)(void *user, const char *message);
    void *user;
    clm_profiler profiler;
    void *profiler_user;
    const clmi_family *family;
    int family_is_forced;
    clm_int scratch_limit;
    clm_math_mode math_mode;
    int keeps_only_csr;
    char cache_dir[CLMI_FOLDER_BYTES]; /* empty without a disk cache */
    int cache_is_default;              /* nobody named it */
    size_t cache_limit;
} clmi_settings;

/* A copy of one of a module's tables, with tuned numbers. Its rows follow it in memory. */
typedef struct clmi_tuned_table {
    struct clmi_tuned_table *next;
    const void *original;
    int type, count;
} clmi_tuned_table;

enum { CLMI_KNOWN_PLAN_BYTES = 10 << 10 };

/* How a routine uses an operand. A plain read must not overlap what is written. */
typedef enum clmi_access {
    CLMI_UNUSED = 0,
    CLMI_READ = 1,
    CLMI_WRITE = 2,
    CLMI_READ_WRITE = CLMI_READ | CLMI_WRITE,
    CLMI_EARLY = 4,    /* the routine reads all of it, or sets it aside, before it writes anything */
    CLMI_IN_PLACE = 8, /* each element goes only into the same element of the output, which it may be */
    CLMI_READ_EARLY = CLMI_READ | CLMI_EARLY,
    CLMI_READ_IN_PLACE = CLMI_READ_EARLY | CLMI_IN_PLACE,
    CLMI_UPDATE_IN_PLACE = CLMI_READ_WRITE | CLMI_IN_PLACE
} clmi_access;

/* An operand of the running call that has passed its checks. */
typedef struct clmi_use {
    const char *name, *overwritten_by; /* the second is NULL if no output overlaps it */
    clmi_access access;
    int is_reversed;
    clmi_footprint footprint;
} clmi_use;

enum { CLMI_MAX_USES = 9 };

struct clm_handle_s {
    cl_context context;
    cl_command_queue queue; /* NULL in a handle whose creation failed */
    int out_of_order, has_own_queue;
    long process; /* the one that made the handle */
    clmi_device device;
    clmi_settings settings;
    clmi_program *programs;
    cl_event first_run; /* when it is complete, the unsaved programs have run */
    clmi_kernel *kernels[CLMI_KERNEL_BUCKETS];
    clmi_scratch scratch;
    cl_mem counters; /* see clmi_counters */
    const char *last_kernel;
    int auxiliary_depth; /* while this is not 0, last_kernel stays as it is */
    char *tuning;        /* the tuner's text, or NULL */
    clmi_tuned_table *tuned_tables;
    unsigned char known_plans[CLMI_KNOWN_PLAN_BYTES]; /* a planner's own notes, which new costs wipe out */
    int makes_progress;                               /* see clmi_may_wait */
    int wait_limit;                                   /* in looks, or 0 for the usual one */
    int builds_all;                                   /* a warm-up asks for the kernels of other shapes too */

    /* The running call, or the last one. */
    const char *routine;
    clm_status status;
    int is_ordered;    /* a barrier already separates it from earlier commands */
    int spares_builds; /* it has steps of many shapes, and would rather reuse a kernel than build the best */
    int has_built;     /* it added an unsaved program */
    clmi_use uses[CLMI_MAX_USES];
    int use_count;
    char argument[32];
    char message[512];
    char *long_message; /* takes the place of a message that does not fit, such as a build log */
};

#endif
