# SPDX-License-Identifier: GPL-2.0-or-later
# usage: awk -v least=N -f stacks-in-trace.awk DECODED STACKS
# Fails unless the trace has each of BRBE's stacks, whole and in order, and they
# come to N records. DECODED is from "perf script --itrace=b -F ip,addr", and
# STACKS from "perf script -F brstack". An exception or its return has 0 at one
# end, and is left out.

function number(hex,    value, i) {
    for (i = 1; i <= length(hex); i++) {
        value = 16 * value + index("123456789abcdef", substr(hex, i, 1))
    }
    return value
}

function is_branch(from, to) {
    return from != "0" && to != "0" && number(to) != number(from) + 4
}

function matches_at(start,    i) {
    for (i = 0; i < count && traced[start + i] == stack[i]; i++) {
    }
    return i == count
}

# If an exception comes just after a branch, perf shows that branch as the two
# halves of a gap in the trace.
FNR == NR {
    from = $1 != "0" ? $1 : from
    if (from != "" && is_branch(from, $3)) {
        traced[total++] = from " " $3
    }
    next
}

{
    gsub(/0x/, "")
    count = 0
    for (field = NF; field > 0; field--) {
        split($field, part, "/")
        if (is_branch(part[1], part[2])) {
            stack[count++] = part[1] " " part[2]
        }
    }
    while (at < total && !matches_at(at + 0)) {
        at++
    }
    if (at == total) {
        print "the trace lacks stack", FNR ":", $0
        exit
    }
    at += count
    found += count
}

END {
    print found + 0, "records agree with", total + 0, "traced branches"
    exit at == total || found < least
}
