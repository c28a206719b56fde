#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# systemd boots from a disk, and a service of its records branches.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"
# shellcheck source=tests/recipes/own-guest.sh
. "$BRBE_SOURCE/tests/recipes/own-guest.sh"

make_guest virtio_blk ext4 || bail_out "cannot make the guest"
step image
step boot
like "systemd is the init" "$out" 'Welcome to .*Debian'
like "its service records branches" "$out" "$USER_RECORD"
like "it shuts the machine down" "$out" 'Reached target .*(poweroff|Power Off)'
like "the profile is on the disk" \
    "$(/sbin/debugfs -R 'ls /root' disk.img 2>&1)" 'perf\.data'

recipe_done
