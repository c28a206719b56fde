# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Remembers which files have passed a lint. With $BRBE_LINT_CHANGED set, the
# lint looks only at the others.
lint_script=$(realpath "$0")
# shellcheck source=tests/lib/tap.sh
. "$BRBE_SOURCE/tests/lib/tap.sh"

# A line "TIME FILE" for each. A missing file has a time that never recurs.
lint_stamps() {
    stat -L -c '%.9Y %n' -- "$@" 2>/dev/null ||
        printf "$EPOCHREALTIME %s\n" "$@"
}

# lint_rules FILE...: a change to one of these, or to the lint, undoes every pass.
lint_rules() {
    lint_record=$BRBE_BUILD/linted/$(cat "$lint_script" "$@" | sha256sum | cut -c 1-16)
    lint_due_now=$tap_dir/due
    mkdir -p "$BRBE_BUILD/linted"
    touch "$lint_record"
}

# lint_due FILE...: print those that have to be checked.
lint_due() {
    local passed=/dev/null

    [ -z "${BRBE_LINT_CHANGED:-}" ] || passed=$lint_record
    lint_stamps "$@" | grep -vxFf "$passed" | tee "$lint_due_now" | cut -d ' ' -f 2-
}

# What lint_due last printed has passed, as it was then.
lint_passed() {
    sort -u -o "$lint_record" "$lint_record" "$lint_due_now"
}
