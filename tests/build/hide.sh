# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Makes this host look like one that lacks some programs.

# path_without PATTERN...: print a PATH that has all of the host's programs but
# those that match.
path_without() {
    local dir pattern

    dir=$(mktemp -d "$SCRATCH/bin.XXXX")
    cp -sn /usr/bin/* /usr/sbin/* "$dir" 2>/dev/null
    for pattern; do
        find "$dir" -name "$pattern" -delete
    done
    printf '%s\n' "$dir"
}
