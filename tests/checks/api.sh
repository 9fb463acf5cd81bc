#!/bin/sh
# `make check-api` must refuse each change that breaks users' programs, even after `make api`.
. tests/support/harness.sh
make -s build/clmagma_lite.o || exit 1
mkdir "$work/tests" "$work/build"
cp -R Makefile tools "$work"
cp build/clmagma_lite.o "$work/build"

# Usage: after_edit SED_SCRIPT GOAL...
after_edit() {
    sed "$1" clmagma_lite.h >"$work/clmagma_lite.h"
    cp tests/public_api.txt "$work/tests"
    rm -f "$work"/build/*.txt
    shift
    make -s -C "$work" --old-file=build/clmagma_lite.o KERNEL_SOURCES= "$@"
}

# Usage: is_refused WHAT LOST_ENTRY SED_SCRIPT
is_refused() {
    check "$1" fails_with "$2" after_edit "$3" api check-api
}

check 'no change' after_edit '' check-api
check 'a new version' after_edit 's/^\(#define CLM_VERSION_MINOR\) .*/\1 99/' check-api
new_macro='/^#define CLM_VERSION_MAJOR/a #define CLM_NEW 1'
check 'a new macro that is not listed' fails_with 'macro CLM_NEW = 1' after_edit "$new_macro" check-api
check 'a new macro that is listed' after_edit "$new_macro" api check-api

is_refused "a macro's value" 'macro CLM_MTX_OWN_TYPE = ((clm_type)0)' '/^#define CLM_MTX_OWN_TYPE/s/0/9/'
is_refused 'an appended field' 'struct clm_desc ends after 10' 's/^} clm_desc;/int more; &/'
is_refused 'a longer array' 'char platform_name[256]' 's/char platform_name\[256\];/char platform_name[512];/'
is_refused "an enumerator's value" 'CLM_LEFT = 141' 's/CLM_LEFT = 141/CLM_LEFT = 140/'
is_refused "a parameter's type" 'clm_set_scratch_limit' '/clm_set_scratch_limit(clm_handle/s/size_t/int/'
check 'a function with no definition' fails_with 'Declared but not defined' \
    after_edit '/^CLM_API void clm_free(.*;$/a CLM_API void clm_new(void);' api check-api
finish
