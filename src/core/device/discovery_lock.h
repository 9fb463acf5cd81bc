/* While one thread starts PoCL up, it shows the others no device, or one that is half made. So threads take
   turns to list devices. The lock is on the process's own entry in /proc: it needs no global, and it also
   holds between several copies of this library. Where it cannot be had, listing goes ahead without. */

#ifndef CLMI_CORE_DEVICE_DISCOVERY_LOCK_H
#define CLMI_CORE_DEVICE_DISCOVERY_LOCK_H

#ifdef __linux__

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

static int clmi_lock_discovery(void) {
    const int lock = open("/proc/self", O_RDONLY);
    for (int is_interrupted = lock >= 0; is_interrupted;)
        is_interrupted = flock(lock, LOCK_EX) != 0 && errno == EINTR;
    return lock;
}

/* Closing alone would not do if the process has forked meanwhile. */
static void clmi_unlock_discovery(int lock) {
    if (lock >= 0) {
        flock(lock, LOCK_UN);
        close(lock);
    }
}

#else

static int clmi_lock_discovery(void) {
    return -1;
}

static void clmi_unlock_discovery(int lock) {
    (void)lock;
}

#endif

#endif
