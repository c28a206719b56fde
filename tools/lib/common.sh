# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Messages, the download cache and locking, shared by the set-up scripts. All
# messages go to stderr.

# shellcheck disable=SC2034 # for the scripts that source this one
CACHE=${BRBE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/qemu-brbe}

# The prefix of the guest's compiler. It is empty on an arm64 host, since only
# some distributions give the native compiler the prefix.
# shellcheck disable=SC2034
GUEST_PREFIX=$([ "$(uname -m)" = aarch64 ] || echo aarch64-linux-gnu-)

# say TEXT...: announce a step.
say() {
    printf '==> %s\n' "$*" >&2
}

# warn TEXT...: print a warning under the script's name.
warn() {
    printf '%s: warning: %s\n' "${0##*/}" "$*" >&2
}

# die TEXT...: print an error and exit with 1. Within $(...) or with_lock, only
# the subshell exits, so the caller must check the status.
die() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
    exit 1
}

# progress [TEXT]: replace the terminal's last line, or clear it.
progress() {
    [ ! -t 2 ] || printf '\r\033[K%.79s' "${1:-}" >&2
}

# require PROGRAM...: die unless each PROGRAM is installed.
require() {
    local program

    for program; do
        command -v "$program" >/dev/null ||
            die "the program $program is not installed; install it and run again"
    done
}

# take_lock WHAT: lock descriptor 9, which the caller has opened. While waiting,
# say that another run is busy with WHAT.
take_lock() {
    flock --nonblock 9 && return
    progress "Waiting for another run, which is busy with $1"
    flock 9
    progress
}

# with_lock FILE COMMAND...: run COMMAND in a subshell that holds FILE's lock.
with_lock() {
    local file=$1 name=${1##*/}
    shift
    mkdir -p "$(dirname "$file")"
    (
        take_lock "${name%.lock}"
        "$@"
    ) 9>"$file"
}

# short_hash <DATA: print 16 hex digits of DATA's SHA-256.
short_hash() {
    sha256sum | cut -c 1-16
}

# fill_if_missing DIR BUILDER ARG...: as cached, but the caller holds a lock.
fill_if_missing() {
    local dir=$1 builder=$2

    [ ! -d "$dir" ] || return 0
    rm -rf "$dir.partial"
    mkdir -p "$dir.partial"
    "$builder" "$dir.partial" "${@:3}"
    mv "$dir.partial" "$dir"
}

# cached DIR BUILDER ARG...: unless DIR exists, run "BUILDER DIR.partial ARG..."
# under a lock, and rename the result to DIR. BUILDER must exit if it fails.
cached() {
    [ -d "$1" ] || with_lock "$1.lock" fill_if_missing "$@"
}

# logged LOG WHAT COMMAND...: run COMMAND with its output in LOG. If COMMAND
# fails, print the end of LOG and die, saying that WHAT failed.
logged() {
    local log=$1 what=$2
    shift 2
    if ! "$@" >"$log" 2>&1; then
        tail -n 25 "$log" >&2
        die "$what failed; the whole output is in $log"
    fi
}
