# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck disable=SC2034 # the tests read them
# shellcheck source=tests/lib/tap.sh
. "$BRBE_SOURCE/tests/lib/tap.sh"

HERE=$BRBE_SOURCE/tests/mutation
ORIGINAL=$("$BRBE_SOURCE/tools/small-kernel" --risky-paths) ||
    bail_out "cannot build the kernel"

# selftest TREE OPTION...
selftest() {
    run "$BRBE_BUILD/brbe-vm" --kernel "$1" --selftest --seed 1 --timeout 1000 \
        "${@:2}" </dev/null
}

# is_caught NAME CASE: the last run failed a case that the expression matches.
is_caught() {
    if [[ $status =~ ^(1|123)$ ]] && grep -Eq "^not ok [0-9]+ - ($2)" <<<"$out"; then
        pass "$1: $(catch)"
    else
        fail "$1" "expected to fail: $2" "got status $status, and:" \
            "$(grep -A 1 '^not ok' <<<"$out")"
    fi
}

# What the last run caught, on a line
catch() {
    { grep -o '^profile-check: [a-z-]*' <<<"$err" | cut -d ' ' -f 2
        sed -n 's/^not ok [0-9]* - \([a-z]*\):.*/\1/p' <<<"$out"
    } | awk '!seen[$0]++' | xargs
}
