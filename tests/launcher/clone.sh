#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The README's first command works in a clone, at a path with a space.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

[ -e "$BRBE_SOURCE/.git" ] || skip_all "the source is not a git repository"

git clone -q "file://$BRBE_SOURCE" "a clone" || bail_out "cannot clone"
cd "a clone" || exit
run tools/quickstart
is "tools/quickstart succeeds" "$status" 0
like "and prints a branch profile by symbol" "$out" '[0-9]%.* [a-zA-Z_]{3,}'
is "it changes no file of the clone" "$(git status --porcelain)" ""

run meson install -C build --destdir "$SCRATCH/installed"
is "meson install succeeds" "$status" 0
# In a path with a space, QEMU is built in the cache.
objects=$(realpath build/qemu)
cd "$SCRATCH" || exit
rm -rf "a clone" "$objects"
run installed/usr/local/bin/brbe-vm --cold-boot --timeout 600 -- \
    sh -c 'cat /sys/bus/event_source/devices/armv8*/caps/branches'
is "and what it installs runs with the clone gone" "$out" 64

tap_done
