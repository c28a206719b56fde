# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# TAP output for shell tests. Source this, make checks, and end with tap_done.
# The test runs in $SCRATCH, an empty directory that is removed on exit.

tap_count=0
tap_failures=0
tap_dir=$(mktemp -d)
SCRATCH=$tap_dir/scratch
trap 'rm -rf "$tap_dir"' EXIT
mkdir "$SCRATCH"
cd "$SCRATCH" || exit

# diag TEXT...: a comment for the log.
diag() {
    printf '%s\n' "$@" | cut -c 1-300 | sed 's/^/# /'
}

pass() {
    echo "ok $((++tap_count)) - $1"
}

# fail NAME [DETAIL...]: also shows the stderr of the last "run".
fail() {
    echo "not ok $((++tap_count)) - $1"
    tap_failures=$((tap_failures + 1))
    [ $# -eq 1 ] || diag "${@:2}"
    [ -z "${err:-}" ] || diag "last stderr:" "$(tail -n 40 <<<"$err")"
}

# skip NAME REASON
skip() {
    echo "ok $((++tap_count)) - $1 # SKIP $2"
}

# skip_all REASON
skip_all() {
    echo "1..0 # SKIP $1"
    exit 0
}

# bail_out REASON: the remaining checks cannot run, which is a failure.
bail_out() {
    echo "Bail out! $1"
    exit 1
}

# run COMMAND...: set $out, $err and $status. Never fails.
# shellcheck disable=SC2034 # the tests read them
run() {
    status=0
    "$@" >"$tap_dir/out" 2>"$tap_dir/err" || status=$?
    out=$(tr -d '\0' <"$tap_dir/out")
    err=$(tr -d '\0' <"$tap_dir/err")
}

# ok NAME COMMAND...: passes if COMMAND succeeds.
ok() {
    if "${@:2}" >&2; then pass "$1"; else fail "$1" "failed: ${*:2}"; fi
}

# not_ok NAME COMMAND...: passes if COMMAND fails.
not_ok() {
    if "${@:2}" >&2; then fail "$1" "succeeded: ${*:2}"; else pass "$1"; fi
}

# is NAME GOT EXPECTED
is() {
    if [ "$2" = "$3" ]; then
        pass "$1"
    else
        fail "$1" "got: $2" "expected: $3"
    fi
}

# like NAME TEXT REGEX: some line of TEXT matches the extended REGEX.
like() {
    if grep -Eq -- "$3" <<<"$2"; then
        pass "$1"
    else
        fail "$1" "no line matches: $3" "$(tail -n 40 <<<"$2")"
    fi
}

# unlike NAME TEXT REGEX: no line does.
unlike() {
    if grep -Eq -- "$3" <<<"$2"; then
        fail "$1" "lines match: $3" "$(grep -E -m 10 -- "$3" <<<"$2")"
    else
        pass "$1"
    fi
}

# The plan comes last, so a test that dies early fails for want of one.
tap_done() {
    echo "1..$tap_count"
    exit $((tap_failures > 0))
}
