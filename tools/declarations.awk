# Reads preprocessed C and prints each top-level declaration on one line, evenly spaced and without
# attributes, `extern` or the semicolon.

/^#/ { next }

{
    count = split($0, parts, ";")
    for (i = 1; i <= count; i++) {
        text = text " " parts[i]
        depth += gsub(/[{]/, "{", parts[i]) - gsub(/[}]/, "}", parts[i])
        if (i == count)
            break
        if (depth > 0) {
            text = text ";"
            continue
        }
        gsub(/__attribute__ *\(\(([^()]|\([^()]*\))*\)\)/, "", text)
        gsub(/[*]/, " *", text)
        gsub(/[ \t]+/, " ", text)
        gsub(/[*] /, "*", text)
        gsub(/[(] /, "(", text)
        gsub(/ [)]/, ")", text)
        gsub(/^ (extern )?| $/, "", text)
        print text
        text = ""
    }
}
