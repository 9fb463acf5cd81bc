#define _XOPEN_SOURCE 700

#include "folder.h"
#include "harness.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

static char path[] = "/tmp/clm-test-XXXXXX";

static int remove_entry(const char *entry, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(entry);
}

static void remove_folder(void) {
    nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *test_folder(void) {
    static int exists;
    if (!exists++)
        test_require(mkdtemp(path) && atexit(remove_folder) == 0, "making a temporary folder");
    return path;
}
