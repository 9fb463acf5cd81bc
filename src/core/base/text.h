/* Comparing ASCII text without regard to case. */

#ifndef CLMI_CORE_BASE_TEXT_H
#define CLMI_CORE_BASE_TEXT_H

#include "base.h"

/* Not tolower, which follows the locale. */
CLMI_INLINE int clmi_lower(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

CLMI_SHARED int clmi_starts_with_folded(const char *text, const char *part) {
    while (*part && clmi_lower(*text) == clmi_lower(*part))
        text++, part++;
    return !*part;
}

CLMI_SHARED int clmi_equals_folded(const char *a, const char *b) {
    return strlen(a) == strlen(b) && clmi_starts_with_folded(a, b);
}

static int clmi_contains_folded(const char *text, const char *part) {
    for (; *text; text++)
        if (clmi_starts_with_folded(text, part))
            return 1;
    return 0;
}

#endif
