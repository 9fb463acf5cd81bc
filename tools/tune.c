/* Tunes gemm for the device that $CLM_DEVICE chooses, and prints the result. $CLM_CACHE_DIR keeps it. */

#include <stdio.h>
#include <stdlib.h>

#include "clmagma_lite.h"

static int show_progress(void *user, double done, const char *kernel) {
    (void)user;
    fprintf(stderr, "%3.0f%%  %s\n", 100 * done, kernel);
    return 0;
}

static void show_trouble(void *user, const char *message) {
    (void)user;
    fprintf(stderr, "%s\n", message);
}

int main(void) {
    const clm_desc desc = {.log = show_trouble};
    const char *folder = getenv("CLM_CACHE_DIR");
    clm_handle h = NULL;
    const int has_failed = clm_create(&desc, &h) || clm_tune(h, show_progress, NULL);
    fputs(clm_tuning(h), stdout);
    if (has_failed)
        show_trouble(NULL, clm_last_message(h));
    else if (!*clm_tuning(h))
        fprintf(stderr, "The %s kernels have nothing to tune on %s.\n", clm_kernel_family(h),
                clm_device_name(h));
    else if (folder && *folder)
        fprintf(stderr, "Programs that have %s as their cache folder now use this.\n", folder);
    else
        show_trouble(NULL, "This was not kept. Set $CLM_CACHE_DIR to a folder, here and for your programs.");
    clm_destroy(h);
    return has_failed;
}
