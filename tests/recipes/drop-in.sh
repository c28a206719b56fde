#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Users' own QEMU command lines work, and data passes through each device.

# shellcheck source=tests/recipes/recipe.sh
. "$BRBE_SOURCE/tests/recipes/recipe.sh"
# shellcheck source=tests/recipes/own-guest.sh
. "$BRBE_SOURCE/tests/recipes/own-guest.sh"

make_guest virtio_mmio virtio_blk virtio_scsi sd_mod virtio_net virtio_console \
    virtio-rng 9pnet_virtio 9p nvme || bail_out "cannot make the guest"
mkdir share
echo "from the share" >share/in
echo "from the disk" >disk.img
echo "from the SCSI disk" >scsi.img
echo "from the NVMe disk" >nvme.img
truncate -s 1M disk.img scsi.img nvme.img

step plain
like "the driver finds BRBE" "$out" '^branches: 64'
like "the default NIC gets an address" "$out" 'lease of 10\.0\.2\.15'

step devices
like "virtio-blk" "$out" '^vda: from the disk'
like "virtio-scsi" "$out" '^sda: from the SCSI disk'
like "virtio-net" "$out" 'lease of 10\.0\.2\.15'
like "virtio-rng" "$out" '^virtio_rng.0: 16'
is "virtio-9p, both ways" "$(cat share/out)" "from the share"
like "virtio-console" "$(cat console.log)" '^to the console'

step managed
like "virtio-blk through io_uring, in the sandbox" "$out" '^vda: from the disk'
like "nvme through Linux's AIO" "$out" '^nvme0n1: from the NVMe disk'
# The IDs are from docs/specs/pci-ids.rst in QEMU, and the virtio specification.
like "qemu-xhci" "$out" '^PCI_ID=1B36:000D'
like "virtio-gpu" "$out" '^PCI_ID=1AF4:1050'

# Debian's kernel has no pvpanic driver, so map the device's register by qtest
# and write "panicked".
run timeout 60 qemu-system-aarch64 -M virt,highmem=off -accel qtest -qtest stdio \
    -nodefaults -display none -device pvpanic-pci,addr=1 -action panic=exit-failure \
    < <(printf '%s\n' 'writel 0x3f008010 0x10000000' 'writew 0x3f008004 2' \
        'writeb 0x10000000 1')
is "pvpanic makes a panic a failure" "$status $(grep -c ^OK <<<"$out")" "1 3"

for device in vhost-{user-fs,vsock,user-vsock}-{pci,device}; do
    run qemu-system-aarch64 -device "$device,help"
    like "$device is there" "$out" "^$device options"
done
if [ -w /dev/vhost-vsock ]; then
    run qemu-system-aarch64 -M virt -S -display none -monitor stdio \
        -device "vhost-vsock-pci,guest-cid=$((RANDOM + 1000))" <<<quit
    is "vhost-vsock starts" "$status $err" "0 "
else
    skip "vhost-vsock starts" "this host has no /dev/vhost-vsock"
fi

recipe_done
