#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# A guest with EL2 that was saved when SPE's records had at most 64 bytes keeps
# that limit once it is loaded.
set -eo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

options=(-M "virt,gic-version=3,virtualization=on" -cpu "max,spe=on" -nodefaults
    -display none -semihosting -kernel "$1" -append migrated)
printf '%s\n' "migrate file:$work/state" quit |
    "$QEMU" "${options[@]}" -global migration.store-global-state=off -S \
        -serial null -monitor stdio >/dev/null

# PMSIDR_EL1 in the list of registers, with MaxSize lowered from 7 to 6
perl -0777 -pi -e 's/\0{4}\x01\x02\K\x70(?=\x4f)/\x60/' "$work/state"
"$QEMU" "${options[@]}" -serial stdio -incoming "file:$work/state" </dev/null
