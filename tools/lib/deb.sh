# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The files in a .deb, without dpkg. Needs common.sh.

# unpack_deb DEB DIR [TAR-OPTION...]. Maintainer scripts are not run, so this
# needs neither root nor an emulator.
unpack_deb() {
    local member packing=

    require ar xz
    member=$(ar t "$1" | grep '^data\.tar')
    case $member in
    *.xz) packing=--xz ;;
    *.gz) packing=--gzip ;;
    *.zst) packing=--zstd ;;
    esac
    mkdir -p "$2"
    progress "Unpacking ${1##*/}"
    ar p "$1" "$member" | tar -C "$2" -x $packing --no-same-owner \
        --no-same-permissions --keep-directory-symlink "${@:3}" ||
        die "cannot unpack ${1##*/} in $2"
    progress
}
