# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Makes this host look like another.

# path_without PATTERN...: print a PATH with all of the host's other programs.
path_without() {
    local dir pattern

    dir=$(mktemp -d "$SCRATCH/bin.XXXX")
    cp -sn /usr/bin/* /usr/sbin/* "$dir" 2>/dev/null
    for pattern; do
        find "$dir" -name "$pattern" -delete
    done
    printf '%s\n' "$dir"
}
