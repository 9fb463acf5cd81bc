/* Writes the two generated headers to standard output.

     amalgamate kernels ROOT FILE.cl...   the kernels as C string tables; the files are named from ROOT
     amalgamate header FILE.h             FILE.h with each file in place of its first #include "..." */

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* C99 promises string literals of 4095 characters. */
enum { PIECE_BYTES = 4095, LINE_BYTES = 1000, PATH_BYTES = 512, MAX_FILES = 512 };

typedef struct file_list {
    char paths[MAX_FILES][PATH_BYTES];
    int count;
} file_list;

static void fail(const char *path, const char *reason) {
    fprintf(stderr, "amalgamate: %s: %s\n", path, reason);
    exit(1);
}

static FILE *open_file(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file)
        fail(path, "cannot be read");
    return file;
}

/* Reads a line without its ending. */
static int read_line(FILE *file, const char *path, char *line) {
    if (!fgets(line, LINE_BYTES, file))
        return 0;
    if (!strchr(line, '\n') && !feof(file))
        fail(path, "has a line that is too long");
    line[strcspn(line, "\r\n")] = '\0';
    return 1;
}

/* Returns 0 if the path is there already. */
static int add_path(file_list *list, const char *path) {
    for (int i = 0; i < list->count; i++)
        if (strcmp(list->paths[i], path) == 0)
            return 0;
    if (list->count == MAX_FILES)
        fail(path, "is one file too many");
    snprintf(list->paths[list->count++], PATH_BYTES, "%s", path);
    return 1;
}

static size_t folder_length(const char *path, size_t length) {
    while (length > 0 && path[length - 1] != '/')
        length--;
    return length;
}

/* If the line of the file at `path` is an #include "...", gives the path that it names. */
static int included_path(const char *path, const char *line, char *result) {
    static const char directive[] = "#include \"";
    if (strncmp(line, directive, strlen(directive)) != 0)
        return 0;
    const char *name = line + strlen(directive);
    size_t folder = folder_length(path, strlen(path));
    for (; strncmp(name, "../", 3) == 0 && folder > 0; name += 3)
        folder = folder_length(path, folder - 1);
    if (snprintf(result, PATH_BYTES, "%.*s%.*s", (int)folder, path, (int)strcspn(name, "\""), name) >=
        PATH_BYTES)
        fail(path, "includes a path that is too long");
    return 1;
}

static void print_banner(const char *path) {
    printf("/* ==== %s ==== */\n", path);
}

/* A file is printed once, so an include under a condition could hide it from its other users. Only the top
   file and the generated ones may have those; the others have their guard. */
static void print_expanded(const char *path, file_list *printed) {
    char line[LINE_BYTES], included[PATH_BYTES];
    const int is_top = printed->count == 0 || strstr(path, "/generated/");
    FILE *file = open_file(path);
    for (int conditions = 0; read_line(file, path, line);) {
        conditions += (strncmp(line, "#if", 3) == 0) - (strncmp(line, "#endif", 6) == 0);
        if (!included_path(path, line, included)) {
            puts(line);
        } else if (conditions > 1 && !is_top) {
            fail(path, "includes a file under a condition");
        } else if (add_path(printed, included)) {
            putchar('\n');
            print_banner(included);
            print_expanded(included, printed);
        }
    }
    fclose(file);
}

static void print_identifier(const char *name) {
    printf("clmi_");
    for (; *name; name++)
        putchar(strchr("/.-", *name) ? '_' : *name);
}

static int is_word(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '.' || c == '"' || c == '\'';
}

/* Whether two tokens could become one without a blank between them. 1e + 2 could. */
static int would_join(char last, char next) {
    return is_word(last) ? is_word(next) || (strchr("eEpP", last) && strchr("+-", next))
                         : !is_word(next) && !strchr("()[]{},;", last) && !strchr("()[]{},;", next);
}

/* Copies a line's code without the blanks that mean nothing, and returns the comment that ends it, if any.
   A directive keeps its first two blanks, since one after a macro's name does mean something. */
static const char *squeeze(const char *line, char *code) {
    const char *c = line + strspn(line, " ");
    int kept_blanks = *c == '#' ? 2 : 0;
    size_t length = 0;
    for (int is_quoted = 0; *c && (is_quoted || strncmp(c, "//", 2) != 0); c++) {
        is_quoted ^= *c == '"' && (c == line || c[-1] != '\\');
        if (*c != ' ' || is_quoted ||
            (length > 0 && c[1] != ' ' &&
             (kept_blanks-- > 0 || c[1] == '\\' || would_join(code[length - 1], c[1]))))
            code[length++] = *c;
    }
    code[length] = '\0';
    return *c ? c + 2 : NULL;
}

/* Indentation and comments go outside the quotes, where they can be read but take no room in the user's
   program. A question mark is escaped after another, so that no trigraph forms. */
static void print_literal(int indent, const char *code, const char *comment) {
    printf("\n    %*s\"", indent, "");
    for (const char *c = code; *c; c++) {
        if (*c == '"' || *c == '\\' || (*c == '?' && c > code && c[-1] == '?'))
            putchar('\\');
        putchar(*c);
    }
    printf("\\n\"");
    if (comment && !strstr(comment, "??") && !strstr(comment, "/*") && !strstr(comment, "*/"))
        printf(" /*%s */", comment);
}

/* Each piece is an array of its own, which a compiler or linker can drop, and a macro lists them. The arrays
   are only numbered, since their names take room in an object file. Includes are left as empty lines and
   #line names the file, so that build logs point into the source. */
static void print_pieces(const char *path, const char *name) {
    char line[LINE_BYTES], code[LINE_BYTES], included[PATH_BYTES];
    FILE *file = open_file(path);
    static int pieces;
    const int first = pieces;
    size_t bytes = PIECE_BYTES;
    print_banner(path);
    snprintf(line, sizeof line, "#line 1 \"%s\"", name);
    do {
        if (included_path(path, line, included))
            line[0] = '\0';
        const char *comment = squeeze(line, code);
        if (bytes + strlen(code) + 1 > PIECE_BYTES) {
            printf("%sCLMI_KERNEL_DATA char clmi_k%d[] =", pieces > first ? ";\n" : "", pieces);
            pieces++;
            bytes = 0;
        }
        bytes += strlen(code) + 1;
        print_literal((int)strspn(line, " "), code, comment);
    } while (read_line(file, path, line));
    printf(";\n#define ");
    print_identifier(name);
    printf("_text");
    for (int i = first; i < pieces; i++)
        printf("%s clmi_k%d", i > first ? "," : "", i);
    printf("\n\n");
    fclose(file);
}

/* Adds a file after those that it includes, each once. Returns whether it defines a kernel. */
static int collect_files(const char *path, file_list *list, int depth) {
    char line[LINE_BYTES], included[PATH_BYTES];
    int has_kernel = 0;
    for (int i = 0; i < list->count; i++)
        if (strcmp(list->paths[i], path) == 0)
            return 0;
    if (depth > MAX_FILES)
        fail(path, "includes itself");
    FILE *file = open_file(path);
    while (read_line(file, path, line)) {
        if (included_path(path, line, included))
            has_kernel |= collect_files(included, list, depth + 1);
        has_kernel |= strncmp(line, "KERNEL ", 7) == 0;
    }
    fclose(file);
    add_path(list, path);
    return has_kernel;
}

/* A program has a kernel. A layer has none, and the host puts it before one that does. It puts the prelude
   before them all, so their lists leave out its files, which saves room. */
static void print_source(const char *path, size_t root_length) {
    static file_list list;
    const char *name = path + root_length;
    char prelude[PATH_BYTES];
    snprintf(prelude, sizeof prelude, "%.*score/program/prelude.cl", (int)root_length, path);
    const int is_prelude = strcmp(path, prelude) == 0;
    list.count = 0;
    if (!is_prelude)
        collect_files(prelude, &list, 0);
    const int first = list.count;
    if (!collect_files(path, &list, 0) && !strstr(name, "_layer.cl") && !is_prelude)
        return;
    printf("CLMI_KERNEL_DATA char *const ");
    print_identifier(name);
    printf("_pieces[] = {\n");
    for (int i = first; i < list.count; i++) {
        printf("    ");
        print_identifier(list.paths[i] + root_length);
        printf("_text,\n");
    }
    printf("};\nCLMI_KERNEL_DATA clmi_source ");
    print_identifier(name);
    printf(" = CLMI_SOURCE(\"%s\", ", name);
    print_identifier(name);
    printf("_pieces);\n\n");
}

static void print_kernels(const char *root, char **paths, int count) {
    const size_t root_length = strlen(root) + 1;
    printf("#ifndef CLMI_KERNELS_CL_H\n#define CLMI_KERNELS_CL_H\n\n"
           "#ifdef __GNUC__\n#define CLMI_KERNEL_DATA static __attribute__((unused, aligned(8))) const\n"
           "#else\n#define CLMI_KERNEL_DATA static const\n#endif\n\n"
           "/* A program: the text of the files that it includes, and then its own. */\n"
           "typedef struct clmi_source {\n    const char *name;\n    const char *const *pieces;\n"
           "    unsigned count;\n} clmi_source;\n\n"
           "#define CLMI_SOURCE(name, pieces) {name, pieces, sizeof(pieces) / sizeof((pieces)[0])}\n\n");
    for (int i = 0; i < count; i++) {
        if (strncmp(paths[i], root, root_length - 1) != 0 || paths[i][root_length - 1] != '/')
            fail(paths[i], "is not under the root");
        print_pieces(paths[i], paths[i] + root_length);
    }
    for (int i = 0; i < count; i++)
        print_source(paths[i], root_length);
    printf("#endif\n");
}

int main(int argc, char **argv) {
    static file_list printed;
    const int is_kernels = argc >= 4 && strcmp(argv[1], "kernels") == 0;
    if (!is_kernels && (argc != 3 || strcmp(argv[1], "header") != 0))
        fail("usage", "amalgamate kernels ROOT FILE.cl... | amalgamate header FILE.h");
    printf("/* Generated by `make generate` from %s. Edit the sources, not this file. */\n\n", argv[2]);
    if (is_kernels)
        print_kernels(argv[2], argv + 3, argc - 3);
    else
        print_expanded(argv[2], &printed);
    if (fflush(stdout) != 0 || ferror(stdout))
        fail("standard output", "cannot be written");
    return 0;
}
