# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Unpacks a .deb without dpkg. Needs common.sh.

# unpack_deb DEB DIR [TAR-OPTION...]: unpack DEB's files into DIR, or die.
# Maintainer scripts are not run, so neither root nor an emulator is needed.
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
