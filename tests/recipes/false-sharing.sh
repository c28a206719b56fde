#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# perf c2c finds the falsely shared line, and none in the padded twin.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"

counted() {
    awk -v event="$1:u" '$2 == event { print $1 }' <<<"$err"
}

# report_lists PROGRAM: the offsets in its counters' line that c2c shows shared
report_lists() {
    local line

    line=$(aarch64-linux-gnu-nm "$1" | awk '$3 == "counters" { print $1 }')
    [ -n "$line" ] || bail_out "$1 has no counters"
    awk -v line="$(printf %#x "0x$line")" '
        /Pareto/ { pareto = 1 }
        pareto && NF == 7 && $7 ~ /^0x/ { inside = $7 == line }
        inside && $1 ~ /%$/ { print $6 }' <<<"$out" | sort -u | xargs
}

step count
shared=$(counted cache-misses)
diag "$err"

step find
is "both counters are found in one line" "$(report_lists counters)" "0x0 0x8"
diag "$out"

step fix
like "the padded twin has a report" "$out" 'Total records *: *[1-9]'
is "and its counters are not in it" "$(report_lists padded)" ""
ok "it has less than a tenth of the $shared misses" \
    test "$(($(counted cache-misses) * 10))" -lt "$shared"
diag "$err$out"

recipe_done
