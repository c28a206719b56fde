# SPDX-License-Identifier: GPL-2.0-or-later
# The order of Debian's versions, by section 5.6.12 of its Policy Manual.

# A tilde comes before the end of the text, and letters before all else.
function rank(character) {
    return character == "~" ? -1 : character == "" ? 0 : \
        index("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz+-.:",
              character)
}

function leading(text, pattern) {
    return match(text, pattern) ? substr(text, 1, RLENGTH) : ""
}

function compare_parts(a, b,    x, y, i, difference) {
    while (a != "" || b != "") {
        x = leading(a, "^[^0-9]+"); a = substr(a, length(x) + 1)
        y = leading(b, "^[^0-9]+"); b = substr(b, length(y) + 1)
        for (i = 1; i <= length(x) || i <= length(y); i++) {
            difference = rank(substr(x, i, 1)) - rank(substr(y, i, 1))
            if (difference) return difference
        }
        x = leading(a, "^[0-9]+"); a = substr(a, length(x) + 1)
        y = leading(b, "^[0-9]+"); b = substr(b, length(y) + 1)
        if (x + 0 != y + 0) return x - y
    }
    return 0
}

function split_version(version, part) {
    part[1] = leading(version, "^[0-9]+:")
    version = substr(version, length(part[1]) + 1)
    sub(/:/, "", part[1])
    part[3] = match(version, /-[^-]*$/) ? substr(version, RSTART + 1) : ""
    part[2] = RSTART ? substr(version, 1, RSTART - 1) : version
}

# Returns a number below, at or above zero, as version a is older than, the same
# as or newer than version b.
function compare_versions(a, b,    x, y, i, difference) {
    split_version(a, x)
    split_version(b, y)
    for (i = 1; i <= 3 && !difference; i++) {
        difference = compare_parts(x[i], y[i])
    }
    return difference + 0
}
