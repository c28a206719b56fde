# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Cached builds of guest programs from Debian's source. Needs common.sh and
# debian.sh.

export CROSS_COMPILE=$GUEST_PREFIX

# linux_tarball: print the path of Linux's source, downloaded if need be. Prefer
# the version of the default guest's kernel, which stays when Debian moves on.
linux_tarball() {
    local release

    release=$(readlink "$CACHE/guest/kernel-default/current") || true
    release=${release##*/}
    debian_source linux/trixie-backports "${release%%+*}"
}

# refuse_unbuildable_path DIR: die if Linux's makefiles cannot work in DIR.
refuse_unbuildable_path() {
    [[ $(realpath -m "$1") != *[[:space:]:]* ]] ||
        die "Linux cannot be built in a path with spaces or colons: '$1'"
}

# unpack_source TARBALL DIR [PATH...]: unpack TARBALL into DIR, without its top
# directory, or die. PATHs are patterns below that directory, and limit what is
# unpacked.
unpack_source() {
    local tarball=$1 dir=$2
    shift 2
    mkdir -p "$dir"
    tar -C "$dir" -xf "$tarball" --strip-components=1 --no-same-owner \
        --wildcards --no-wildcards-match-slash "${@/#/*/}" ||
        die "cannot unpack '$tarball'; delete its directory and run again"
}

build_in_scratch() {
    local dir=$1 builder=$2 tarball=$3

    # Linux's makefiles cannot work in a path with spaces, as $CACHE may be.
    scratch=$(mktemp -d /var/tmp/qemu-brbe-build.XXXXXX) || exit
    trap 'rm -rf "$scratch"' EXIT
    cd "$scratch" || exit
    "$builder" "$tarball" "$dir" >&2
}

# cached_build NAME TARBALL FUNCTION [INPUT...]: print the directory that
# "FUNCTION TARBALL DIRECTORY" fills, working in an empty directory. FUNCTION
# runs again when the tarball's name changes, or any byte of the calling script
# or of an INPUT file.
cached_build() {
    local dir

    dir=$CACHE/programs/$1-$({ echo "${2##*/}" && cat "$0" "${@:4}"; } | short_hash)
    cached "$dir" build_in_scratch "$3" "$2"
    printf '%s\n' "$dir"
}
