/* The status table against the installed OpenCL headers, and against the registry's ranges of codes. */

#include <stdio.h>
#include <stdlib.h>
#include <stdio.h>
#include <string.h>

#include "support/harness.h"

/* Compares the error codes that one header defines, and counts them. */
static int check_header(const char *name) {
    char line[512], constant[128], value[32];
    int count = 0, is_in_codes = strcmp(name, "cl.h") != 0;
    snprintf(line, sizeof line, "/usr/include/CL/%s", name);
    FILE *file = fopen(line, "r");
    while (file && fgets(line, sizeof line, file)) {
        is_in_codes = strstr(line, "Error Codes") || (is_in_codes && !strstr(line, "/* cl_bool"));
        if (!is_in_codes || sscanf(line, " #define %127s -%31[0-9]", constant, value) != 2)
            continue;
        const int code = -(int)strtol(value, NULL, 10);
        if (code > -1000 && strcmp(name, "cl.h") != 0)
            continue;
        CHECK_THAT(!strcmp(clm_status_name(code), constant), "%s is named %s", constant,
                   clm_status_name(code));
        count++;
    }
    if (file)
        fclose(file);
    return count;
}

static void check_headers(void) {
    static const char *const extensions[] = {"cl_ext.h",   "cl_gl.h",    "cl_egl.h",
                                             "cl_d3d10.h", "cl_d3d11.h", "cl_va_api_media_sharing_intel.h"};
    FILE *file = fopen("/usr/include/CL/cl.h", "r");
    if (!file) {
        test_skip("the OpenCL headers are not in /usr/include/CL");
        return;
    }
    fclose(file);
    test_case("every code in the headers has its name");
    CHECK(check_header("cl.h") >= 58);
    int count = 0;
    for (int i = 0; i < COUNT(extensions); i++)
        count += check_header(extensions[i]);
    CHECK(count >= 20);
}

static int is_registered(int code) {
    static const int ranges[][2] = {{1, 19},      {30, 72},     {1000, 1013}, {1057, 1059},
                                    {1092, 1101}, {1106, 1108}, {1121, 1126}, {1138, 1142}};
    for (int i = 0; i < COUNT(ranges); i++)
        if (-code >= ranges[i][0] && -code <= ranges[i][1])
            return 1;
    return 0;
}

int main(void) {
    check_headers();

    test_case("the registry's codes are known, and no others");
    for (int code = -2000; code < 0; code++) {
        const int has_name = strncmp(clm_status_name(code), "CL_", 3) == 0;
        const int has_text = strcmp(clm_status_description(code), clm_status_description(-9999)) != 0;
        CHECK_THAT(has_name == is_registered(code) && has_text == has_name, "code %d", code);
    }
    CHECK(!strcmp(clm_status_name(INT32_MIN), "CLM_UNKNOWN_STATUS"));

    test_case("our own codes");
#define CHECK_OURS(name, value, text)                                                                        \
    CHECK(!strcmp(clm_status_name(name), #name) && !strcmp(clm_status_description(name), text));
    CLMI_STATUS_LIST(CHECK_OURS)

    test_case("clm_version agrees with the header's numbers");
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", CLM_VERSION_MAJOR, CLM_VERSION_MINOR, CLM_VERSION_PATCH);
    CHECK_THAT(!strcmp(clm_version(), version), "it is %s", clm_version());
    return test_finish();
}
