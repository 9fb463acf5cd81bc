# Reads `gcov --stdout` for objects that hold the implementation, and gives the line coverage of each source
# that has lines never run, and of all. A line counts if any object ran it. Fails under `least` percent.

BEGIN { FS = ":" }

$2 + 0 == 0 && $3 == "Source" { is_library = $4 ~ /(^|\/)clmagma_lite\.h$/ }

!is_library || $2 + 0 == 0 { next }

$3 ~ /^\/\* ==== / { split($3, banner, " "); source = banner[3] }

$1 ~ /[0-9#]/ {
    source_of[$2 + 0] = source
    has_run[$2 + 0] += $1 + 0 > 0
}

END {
    for (line in source_of) {
        total++
        lines[source_of[line]]++
        missed[source_of[line]] += !has_run[line]
        covered += has_run[line] > 0
    }
    for (source in lines)
        if (missed[source])
            printf "%4d of %4d lines never ran in %s\n", missed[source], lines[source], source | "sort -rn"
    close("sort -rn")
    percent = total ? 100 * covered / total : 0
    printf "line coverage of the host code: %.1f%% of %d lines (at least %d%%)\n", percent, total, least
    exit percent < least
}
