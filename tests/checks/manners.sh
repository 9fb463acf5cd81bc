#!/bin/sh
# tools/check-manners.sh must object to each way of printing, of ending the process and of keeping state.
. tests/support/harness.sh

check_source() {
    cc -D_GNU_SOURCE -DCLMAGMA_LITE_IMPLEMENTATION "$2" -w -x c -c "$1" -o "$work/planted.o" &&
        sh tools/check-manners.sh "$1" "$work/planted.o"
}

check_statement() {
    printf '#include <%s.h>\n' assert err signal stdio stdlib string syslog unistd >"$work/planted.c"
    printf 'void planted(char *text) { %s; }\n' "$1" >>"$work/planted.c"
    check_source "$work/planted.c" -O2
}

sed '/^CLM_API void clm_destroy(.*{$/a fprintf(stderr, "text");' clmagma_lite.h >"$work/noisy.h"
check 'fprintf in clm_destroy' fails_with stderr check_source "$work/noisy.h" -O0
check 'a harmless statement' check_statement 'snprintf(text, strlen(text), "%d", *text)'

while read -r objection statement; do
    check "$statement" fails_with "$objection" check_statement "$statement"
done <<'END'
stderr       fprintf(stderr, "text")
puts         printf("text\n")
stdout       putchar(*text)
dprintf      dprintf(2, "%s", text)
perror       perror(text)
warnx        warnx("text")
syslog       syslog(0, "text")
write(2      write(2, text, 1)
/dev/stderr  fopen("/dev/stderr", "w")
printf(      strcpy(text, "kernel void k() { printf(\"text\"); }")
abort        abort()
exit         exit(1)
Exit         _Exit(1)
assert_fail  assert(text)
raise        raise(SIGTERM)
trap         __builtin_trap()
mutable      static int calls; *text = calls++
END
finish
