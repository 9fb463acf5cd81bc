/* No build option selects NVIDIA's target sm_90a, which wgmma needs. But the binary is PTX text: the source
   hides those instructions in marked comments, and here the marks are removed and the target is changed. */

#ifndef CLMI_CORE_DEVICE_NVIDIA_RETARGET_H
#define CLMI_CORE_DEVICE_NVIDIA_RETARGET_H

#include "../../base/base.h"

CLMI_SHARED int clmi_retarget_to_sm90a(char *ptx, size_t *bytes) {
    static const char target[] = ".target sm_90", *const marks[] = {"/*@", "@*/"};
    char *directive = strstr(ptx, target);
    if (!directive)
        return 0;
    for (int i = 0; i < CLMI_COUNT(marks); i++)
        for (char *mark = ptx; (mark = strstr(mark, marks[i])) != NULL;)
            memset(mark, ' ', strlen(marks[i]));
    char *end = directive + strlen(target);
    memmove(end + 1, end, *bytes - (size_t)(end - ptx));
    *end = 'a';
    ++*bytes;
    return 1;
}

#endif
