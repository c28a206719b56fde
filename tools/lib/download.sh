# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# One file over the network, whole or not at all. Needs common.sh.

# The status of a download that the server does not have.
ABSENT=2

has_hash() {
    [ "$(sha256sum <"$1")" = "$2  -" ]
}

# Many hosts tell only apt of their proxy. It beats the environment, as in apt.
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

# download URL FILE [SHA256]: on failure there is no FILE, and $cause says why.
# shellcheck disable=SC2034 # the callers read it
download() {
    local url=$1 file=$2 partial=$2.partial-$BASHPID outcome

    # Some mirrors take a plus for a space.
    outcome=$(use_apt_proxy "$url" &&
        curl --silent --fail --location --globoff --retry 2 \
            --connect-timeout 20 --speed-limit 1 --speed-time 60 \
            --write-out '%{exitcode} %{http_code} %{errormsg}' \
            --create-dirs --output "$partial" --url "${url//+/%2B}") || true
    url=${url/\/\/*@/\/\/}
    if [[ $outcome == '0 '* ]]; then
        if [ -z "${3:-}" ] || has_hash "$partial" "$3"; then
            cause="cannot write $file"
            mv "$partial" "$file"
            return
        fi
        cause="$url has the wrong hash"
    fi
    rm -f "$partial"
    case $outcome in
    '0 '*) ;;
    '22 404 '* | '22 410 '* | '37 '*)
        cause="$url is not there"
        return $ABSENT ;;
    '18 '*) cause="$url was cut short" ;;
    '23 '*) cause="cannot write $file; is the disk full or read-only?" ;;
    *) cause="$url: ${outcome#* * }" ;;
    esac
    return 1
}
