/* A private part of magma.c: what differs between Windows and POSIX. */

#ifdef _WIN32
#include <windows.h>
typedef SRWLOCK mutex;
#define MUTEX_INITIALIZER SRWLOCK_INIT
#define create_mutex InitializeSRWLock
#define destroy_mutex(m) ((void)(m))
#define lock AcquireSRWLockExclusive
#define try_lock TryAcquireSRWLockExclusive
#define unlock ReleaseSRWLockExclusive
#define REPLACEABLE
#define allocate_aligned malloc /* What is more strictly aligned there cannot be given to free. */
#else
#include <pthread.h>
#include <time.h>
typedef pthread_mutex_t mutex;
#define MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER
#define create_mutex(m) pthread_mutex_init(m, NULL)
#define destroy_mutex pthread_mutex_destroy
#define lock pthread_mutex_lock
#define try_lock(m) (pthread_mutex_trylock(m) == 0)
#define unlock pthread_mutex_unlock
#define REPLACEABLE __attribute__((weak))

static void *allocate_aligned(size_t bytes) {
    void *memory = NULL;
    return posix_memalign(&memory, 64, bytes) == 0 ? memory : NULL;
}
#endif

#ifdef _MSC_VER
#define PER_THREAD __declspec(thread)
#pragma warning(disable : 4996) /* getenv and clCreateCommandQueue */
#else
#define PER_THREAD __thread
#endif
