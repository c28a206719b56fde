# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Messages, the download cache and locking, shared by the set-up scripts.

# shellcheck disable=SC2034 # for the scripts that source this one
CACHE=${BRBE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/qemu-brbe}

# An arm64 host's own compiler has this prefix on some distributions only.
# shellcheck disable=SC2034
GUEST_PREFIX=$([ "$(uname -m)" = aarch64 ] || echo aarch64-linux-gnu-)

say() {
    printf '==> %s\n' "$*" >&2
}

warn() {
    printf '%s: warning: %s\n' "${0##*/}" "$*" >&2
}

die() {
    printf '%s: %s\n' "${0##*/}" "$*" >&2
    exit 1
}

# progress [TEXT]: replace the terminal's last line, or clear it.
progress() {
    [ ! -t 2 ] || printf '\r\033[K%.79s' "${1:-}" >&2
}

# require PROGRAM...
require() {
    local program

    for program; do
        command -v "$program" >/dev/null ||
            die "the program $program is not installed; install it and run again"
    done
}

# take_lock WHAT: that of descriptor 9.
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

short_hash() {
    sha256sum | cut -c 1-16
}

fill_if_missing() {
    local dir=$1 builder=$2

    [ ! -d "$dir" ] || return 0
    rm -rf "$dir.partial"
    mkdir -p "$dir.partial"
    "$builder" "$dir.partial" "${@:3}"
    mv "$dir.partial" "$dir"
}

# cached DIR BUILDER ARG...: DIR appears once "BUILDER DIR ARG..." has filled it.
cached() {
    [ -d "$1" ] || with_lock "$1.lock" fill_if_missing "$@"
}

# logged LOG WHAT COMMAND...: keep COMMAND quiet unless it fails.
logged() {
    local log=$1 what=$2
    shift 2
    if ! "$@" >"$log" 2>&1; then
        tail -n 25 "$log" >&2
        die "$what failed; the whole output is in $log"
    fi
}
