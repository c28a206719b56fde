# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Debian's packages and sources, on any host: neither apt nor dpkg is used, so
# their settings do not matter. Needs common.sh.

LIB=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
# shellcheck source=tools/lib/deb.sh
. "$LIB/deb.sh"
# shellcheck source=tools/lib/download.sh
. "$LIB/download.sh"
# shellcheck source=tools/lib/mirror.sh
. "$LIB/mirror.sh"
# shellcheck source=tools/lib/debian-lists.sh
. "$LIB/debian-lists.sh"

# host_arch: print Debian's name for the host's architecture.
host_arch() {
    uname -m | sed 's/^x86_64$/amd64/; s/^aarch64$/arm64/; s/^ppc64le$/ppc64el/'
}

debian_awk() {
    LC_ALL=C awk -F '\t' -f "$LIB/version.awk" -f "$LIB/$1.awk" "${@:2}"
}

# select_packages alone|needs ARCH PACKAGE[/SUITE|=VERSION]...: print a
# SELECTION, or die. It has a line "NAME:ARCH=VERSION PATH SHA256" for each
# PACKAGE, and with "needs" for each dependency too. Packages come from Debian
# 13, and from its backports where nothing else will do.
select_packages() {
    local mode=$1 arch=$2 suite package tables=() chosen absent=
    shift 2

    debian_list trixie "$arch" || die_of_absent_suite trixie "${1%[/=]*}"
    tables+=(suite=trixie "$LISTS/trixie_$arch")
    for package; do
        suite=${package#*/}
        [[ $package == */* && " ${tables[*]} " != *" suite=$suite "* ]] || continue
        debian_list "$suite" "$arch" || die_of_absent_suite "$suite" "${package%/*}"
        tables+=("suite=$suite" "$LISTS/${suite}_$arch")
    done
    until chosen=$(MODE=$mode WANTED=$* debian_awk resolve "${tables[@]}"); do
        suite=trixie-backports
        [[ -z $absent && " ${tables[*]} " != *" suite=$suite "* ]] ||
            die "Debian 13 cannot supply the $arch package $chosen$absent"
        if debian_list $suite "$arch"; then
            tables+=("suite=$suite" "$LISTS/${suite}_$arch")
        else
            absent=", and the mirror has no $suite"
        fi
    done
    sort <<<"$chosen"
}

# download_packages DIR <SELECTION: download the .deb files into DIR, or die.
download_packages() {
    local path hash

    while read -r _ path hash; do
        download_listed "$path" "$1/${path##*/}" "$hash"
    done
}

# unpack_packages DIR [TAR-OPTION...] <SELECTION: download the packages and
# unpack them into DIR, or die.
unpack_packages() {
    local debs=$1/.debs deb

    mkdir -p "$debs"
    download_packages "$debs"
    for deb in "$debs"/*.deb; do
        [ ! -f "$deb" ] || unpack_deb "$deb" "$@"
    done
    rm -r "$debs"
}

# unpack_alone DIR ARCH PACKAGE...: unpack the packages, without dependencies.
unpack_alone() {
    local selection

    selection=$(select_packages alone "${@:2}") || exit
    unpack_packages "$1" <<<"$selection"
}

# debian_unpack DIR ARCH PACKAGE...: as unpack_alone, unless DIR exists.
debian_unpack() {
    cached "$1" unpack_alone "${@:2}"
}

# current_source PACKAGE/SUITE [VERSION]: download an upstream tarball that the
# suite has now, and print its path, or die. Takes VERSION if the suite has that
# version, or else the newest.
current_source() {
    local package=${1%/*} suite=${1#*/} found path hash file

    debian_list "$suite" source ||
        die_of_absent_suite "$suite" "the source of $package"
    found=$(PACKAGE=$package VERSION=${2:-} debian_awk tarball \
        "$LISTS/${suite}_source") ||
        die "Debian's $suite has no source package named $package"
    read -r path hash <<<"$found"
    file=$CACHE/source/${package}_$suite/${path##*/}
    [[ -z ${2:-} || $file == *_"$2".orig.* ]] ||
        warn "$suite no longer has the source of $package $2; taking ${path##*/}"
    if [ ! -f "$file" ] || ! has_hash "$file" "$hash"; then
        say "Downloading ${path##*/}"
        download_listed "$path" "$file" "$hash"
    fi
    printf '%s\n' "$file"
}

# debian_source PACKAGE/SUITE [VERSION]: as current_source, but prefer a tarball
# that is already in the cache.
debian_source() {
    local file

    file=$(find "$CACHE/source/${1/\//_}/" -name "*_${2:+$2.orig}*" \
        -name '*.tar.*z*' ! -name '*.debian.tar.*' ! -name '*.orig-*' \
        ! -name '*.asc' 2>/dev/null | sort -V | tail -n 1) || true
    if [ -n "$file" ]; then
        printf '%s\n' "$file"
    else
        current_source "$@"
    fi
}
