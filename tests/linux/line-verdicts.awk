# SPDX-License-Identifier: GPL-2.0-or-later
# awk -v file=NAME -f line-verdicts.awk UNREACHABLE-LINES TRACEFILE SOURCE
# Prints "ran", "missed" or "unreachable" for each line of SOURCE that has code.
# Complains on stderr of an entry that names no code, or names a line that ran.

function complain(entry, fault) {
    print file ": \"" entries[entry] "\" " fault >"/dev/stderr"
}

function has(text) {
    return text == "" || index($0, text)
}

FILENAME == ARGV[1] && $1 == file {
    entries[++count] = $0
    functions[count] = $2
    $1 = $2 = ""
    sub(/^ +/, "")
    split($0, ends, / \.\.\. /)
    first[count] = ends[1]
    last[count] = ends[2]
}

FILENAME == ARGV[2] {
    split($0, fields, /[:,]/)
    if (fields[1] == "SF")
        is_ours = $0 ~ "/" file "$"
    else if (fields[1] == "DA" && is_ours)
        runs[fields[2]] += fields[3]
}

FILENAME == ARGV[3] {
    # In Linux's style, only a definition has "NAME(" on a line with no indent.
    if (/^[A-Za-z_]/ && match($0, /[A-Za-z0-9_]+\(/))
        current = substr($0, RSTART, RLENGTH - 1)

    excuse = 0
    for (i = 1; i <= count; i++) {
        is_open[i] = current == functions[i] && (is_open[i] || has(first[i]))
        if (is_open[i])
            excuse = i
        if (has(last[i]))
            is_open[i] = 0
    }
    if (!(FNR in runs))
        next

    used[excuse] = 1
    if (excuse && runs[FNR])
        complain(excuse, "names line " FNR ", which ran")
    $1 = $1
    print (runs[FNR] ? "ran" : excuse ? "unreachable" : "missed"), FNR,
        current ":", $0
}

END {
    for (i = 1; i <= count; i++)
        if (!(i in used))
            complain(i, "names no code")
}
