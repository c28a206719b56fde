# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Downloads one file, whole or not at all. Needs common.sh.

# The status of a download that the server does not have.
ABSENT=2

# has_hash FILE SHA256: whether FILE has that hash.
has_hash() {
    [ "$(sha256sum <"$1")" = "$2  -" ]
}

# use_apt_proxy URL: export apt's proxy for URL, since many hosts tell only apt
# of their proxy. apt's setting overrides the environment, as it does in apt.
use_apt_proxy() {
    local scheme=${1%%:*} host=${1#*://} proxy=

    command -v apt-config >/dev/null || return 0
    host=${host%%/*} host=${host##*@} host=${host%%:*}
    eval "$(apt-config shell proxy Acquire::http::Proxy \
        proxy "Acquire::$scheme::Proxy" proxy "Acquire::$scheme::Proxy::$host")"
    case $proxy in
    '') ;;
    DIRECT | [Ff]alse) export no_proxy='*' ;;
    *) export http_proxy=$proxy https_proxy=$proxy ;;
    esac
}

# show_percentage NAME <CURL'S-PROGRESS-BAR
show_percentage() {
    local bar

    while read -r -d % bar; do
        progress "${bar##* }% of $1"
    done
    progress
}

# continue_transfer URL FILE: add what FILE lacks, and print "CURL'S-STATUS
# HTTP-STATUS MESSAGE". A plus is escaped, since some mirrors read it as a
# space.
continue_transfer() {
    use_apt_proxy "$1"
    {
        curl --progress-bar --fail --location --globoff --retry 2 \
            --connect-timeout 20 --speed-limit 1 --speed-time 60 \
            --write-out '%{exitcode} %{http_code} %{errormsg}' \
            --continue-at - --output "$2" --url "${1//+/%2B}" 2>&1 >&3 |
            show_percentage "${1##*/}"
    } 3>&1
}

# transfer URL FILE [SHA256]: retry for as long as FILE keeps growing. Sets
# $outcome to 0, "hash", "short" or what continue_transfer printed.
transfer() {
    local url=$1 file=$2 hash=${3:-} tries=3 furthest=0 had size

    while ((tries--)); do
        # Without a hash, we could not tell pieces of two versions apart.
        [ -n "$hash" ] || : >"$file"
        had=$(stat -c %s "$file" 2>/dev/null) || had=0
        outcome=$(continue_transfer "$url" "$file") || true
        case $outcome in
        '0 '* | '22 416 '*)
            { [ -z "$hash" ] || has_hash "$file" "$hash"; } && outcome=0 && return
            outcome='hash'
            rm -f "$file"
            ((had)) || return 0 ;;
        # The server cannot resume.
        '33 '* | '36 '*) rm -f "$file" && ((++tries)) ;;
        # The transfer stopped or stalled in the middle.
        '18 '* | '28 20'* | '56 20'* | '92 '*)
            outcome=short
            size=$(stat -c %s "$file" 2>/dev/null) || size=0
            ((size <= furthest)) || furthest=$size tries=3 ;;
        *) return 0 ;;
        esac
    done
}

# download URL FILE [SHA256]: on failure, FILE is not written, $cause says why,
# and the status is $ABSENT if the server lacks the file. A partial download
# with a hash is kept for the next run.
# shellcheck disable=SC2034 # the callers read it
download() {
    local url=${1/\/\/*@/\/\/} file=$2 partials=$CACHE/partial outcome
    local partial=$partials/${3:-unhashed}

    cause="cannot write $file; is the disk full or read-only?"
    mkdir -p "$partials" "$(dirname "$file")" || return 1
    {
        take_lock "a download"
        transfer "$1" "$partial" "${3:-}"
        [ "$outcome" != 0 ] || { mv "$partial" "$file" && return; }
    } 9<"$partials"
    case $outcome in
    0 | '23 '*) ;;
    '22 404 '* | '22 410 '* | '37 '*)
        cause="$url is not there"
        return $ABSENT ;;
    hash) cause="$url has the wrong hash" ;;
    short) cause="$url was cut short" ;;
    *) cause="$url: ${outcome#* * }" ;;
    esac
    return 1
}
