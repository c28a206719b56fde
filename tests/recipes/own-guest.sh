# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Stands for a user's own Image and initrd: Debian's kernel, and BusyBox.

# make_guest DRIVER...
make_guest() {
    local kernel modules root module order=100

    kernel=$(brbe-guest kernel) && root=$(brbe-guest root busybox-static) ||
        return
    modules=${kernel%/*}
    ln -s "$kernel" Image
    mkdir -p root/{bin,dev,modules,share,sys}
    cp "$root/usr/bin/busybox" root/bin
    cp "$BRBE_SOURCE/tests/recipes/own-guest-init" root/init
    PATH=$PATH:/usr/sbin modprobe -d "${modules%/lib/modules/*}" \
        -S "${modules##*/}" --show-depends -a "$@" |
        sed -n 's/^insmod \(.*\.xz\).*/\1/p' | awk '!seen[$0]++' >module-list
    while read -r module; do
        xz -dc "$module" >"root/modules/$order.ko" || return
        order=$((order + 1))
    done <module-list
    (cd root && find . | cpio --quiet -o -H newc) >initrd
}
