# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# TAP output for shell tests. Source this, make checks, and end with tap_done.
# The test runs in $SCRATCH, an empty directory that is removed on exit.

# Fail a test that noted a failure or printed no plan, which meson would pass.
# Failures are noted in a file, so that one in a subshell counts too.
tap_exit() {
    local status=$?

    if [ -e "$tap_dir/failed" ] || [ ! -e "$tap_dir/planned" ]; then
        [ "$status" != 0 ] || status=1
    fi
    rm -rf "$tap_dir"
    exit "$status"
}

# Bash calls this for a missing command. Its empty output would pass many
# checks, so fail the test, unless "run" is there to report the status.
command_not_found_handle() {
    echo "$1: command not found" >&2
    [ "${FUNCNAME[1]:-}" = run ] || : >"$tap_dir/failed"
    return 127
}

# tap_result VERDICT NAME [DIRECTIVE]: a "#" in NAME would start a directive.
tap_result() {
    echo "$1 $((++tap_count)) - ${2//[#$'\n']/ }${3:+ # $3}"
}

tap_count=0
tap_dir=$(mktemp -d)
SCRATCH=$tap_dir/scratch
trap tap_exit EXIT
mkdir "$SCRATCH"
cd "$SCRATCH" || exit

# diag TEXT...: a comment for the log.
diag() {
    printf '%s\n' "$@" | cut -c 1-300 | sed 's/^/# /'
}

pass() {
    tap_result ok "$1"
}

# fail NAME [DETAIL...]: report a failure, with the stderr of the last "run".
fail() {
    tap_result "not ok" "$1"
    : >"$tap_dir/failed"
    [ $# -eq 1 ] || diag "${@:2}"
    [ -z "${err:-}" ] || diag "last stderr:" "$(tail -n 40 <<<"$err")"
}

# skip NAME REASON
skip() {
    tap_result ok "$1" "SKIP $2"
}

# skip_all REASON
skip_all() {
    echo "1..0 # SKIP $1"
    : >"$tap_dir/planned"
    exit 0
}

# bail_out REASON: the remaining checks cannot run, which is a failure.
bail_out() {
    echo "Bail out! $1"
    : >"$tap_dir/failed"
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
    if [ -n "${2:-}" ] && "${@:2}" >&2; then
        pass "$1"
    else
        fail "$1" "failed: ${*:2}"
    fi
}

# not_ok NAME COMMAND...: passes if COMMAND exits 1, which is how test, grep
# and cmp say no. Any other status means that COMMAND could not tell.
not_ok() {
    local tap_status=0

    "${@:2}" >&2 || tap_status=$?
    if [ "$tap_status" = 1 ]; then
        pass "$1"
    else
        fail "$1" "status $tap_status: ${*:2}"
    fi
}

# is NAME GOT EXPECTED: passes if the two strings are equal.
is() {
    if [ $# -ne 3 ]; then
        fail "$1" "\"is\" takes 3 arguments, not $#"
    elif [ "$2" = "$3" ]; then
        pass "$1"
    else
        fail "$1" "got: $2" "expected: $3"
    fi
}

# tap_match TEXT REGEX: print grep's status, or 2 for an empty REGEX.
tap_match() {
    if [ $# -eq 2 ] && [ -n "$2" ]; then
        grep -Eq -- "$2" <<<"$1" && echo 0 || echo $?
    else
        echo 2
    fi
}

# like NAME TEXT REGEX: some line of TEXT matches the extended REGEX.
like() {
    case $(tap_match "${@:2}") in
    0) pass "$1" ;;
    1) fail "$1" "no line matches: $3" "$(tail -n 40 <<<"$2")" ;;
    *) fail "$1" "not one valid expression: ${*:3}" ;;
    esac
}

# unlike NAME TEXT REGEX: no line of TEXT matches the extended REGEX.
unlike() {
    case $(tap_match "${@:2}") in
    0) fail "$1" "lines match: $3" "$(grep -E -m 10 -- "$3" <<<"$2")" ;;
    1) pass "$1" ;;
    *) fail "$1" "not one valid expression: ${*:3}" ;;
    esac
}

# tap_done: print the plan and exit. A test that just stops fails.
tap_done() {
    [ "$tap_count" -gt 0 ] || bail_out "nothing was checked"
    echo "1..$tap_count"
    : >"$tap_dir/planned"
    exit 0
}
