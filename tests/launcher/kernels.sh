#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Kernel images and build trees, good and bad.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

le32() {
    printf '%b' "$(printf '\\x%02x' $(($1 & 255)) $(($1 >> 8 & 255)) \
        $(($1 >> 16 & 255)) $(($1 >> 24)))"
}

# The start of the header that Linux's zboot-header.S lays out.
zboot() {
    { printf 'MZ\0\0zimg'; le32 64; le32 "$(stat -c %s "$2")"; le32 0; le32 0
      printf %s "$1"; head -c 64 /dev/zero; } | head -c 64
    cat "$2"
}

gzip -1 -c "$KERNEL" >Image.gz
zstd -q -1 "$KERNEL" -o Image.zst
zboot zstd Image.zst >vmlinuz.efi
for name in "$KERNEL" Image.gz vmlinuz.efi; do
    head -c 3000000 "$name" >short
    refuses "a truncated ${name##*/}" "is truncated" --kernel short
done
head -c 3000000 "$KERNEL" >short
printf '\x1f\x20\x03\xd5' | dd of=short conv=notrunc status=none
refuses "a truncated Image with no EFI header" "is truncated" --kernel short
{ printf MZ; head -c 512 /dev/zero; printf HdrS; } >bzImage
: >empty
mkdir unbuilt
mkfifo fifo
refuses "a missing kernel" "cannot read 'absent'" --kernel absent
refuses "an x86 kernel" "is an x86 kernel" --kernel bzImage
refuses "an ELF file" "arch/arm64/boot/Image" --kernel "$VM"
refuses "an empty file" "not an arm64 kernel" --kernel empty
refuses "a FIFO" "not a regular file" --kernel fifo
refuses "a tree that is not built" "no arch/arm64/boot/Image" --kernel unbuilt

# A header that branches to itself.
{ le32 0x14000000; head -c 52 /dev/zero; printf 'ARM\x64'; le32 0; } >spinning
refuses "a kernel that never speaks" "has printed nothing" --kernel spinning

# Saving states that are used once would only push out useful ones.
refuses "an image without its modules names the options" \
    "needs CONFIG_VIRTIO_MMIO" --cold-boot --kernel Image.gz

mkdir -p installed/{boot,lib/modules} work
ln -s "$MODULES" installed/lib/modules
mv vmlinuz.efi "installed/boot/vmlinuz-${MODULES##*/}"
run vm --cold-boot --kernel installed/boot/vmlinuz-* -- uname -r
is "an installed zboot image boots with its modules" "$out" "${MODULES##*/}"

tree="$SCRATCH/my linux,1"
make_tree "$tree"
install -D "$ROOT/usr/bin/true" "$tree/tools/perf/perf"
cd work || exit
run vm --cold-boot --kernel "$tree" -- sh -c '
    modprobe dummy && realpath "$(modinfo -n dummy)" && ls /sys/module &&
    command -v perf'
like "modprobe loads a tree's module" "$out" '^dummy$'
is "from the tree itself" "${out%%$'\n'*}" "$tree/drivers/dummy/dummy.ko"
is "a perf built in the tree comes first" "${out##*$'\n'}" "$tree/tools/perf/perf"

rm "$tree/drivers/overlay/overlay.ko"
sed -i '/^CONFIG_VIRTIO_CONSOLE=/d' "$tree/.config"
refuses "an option that is off is named" '^  CONFIG_VIRTIO_CONSOLE$' \
    --kernel "$tree"
like "and so is a module that is not built" "$err" 'OVERLAY_FS.*make modules'

cp "$BRBE_SOURCE/tools/brbe-vm/small-kernel.config" "$tree/.config"
run vm --dry-run --kernel "$tree"
is "the fragment has all that is needed" "$status $err" "0 "
sed -i 's/$/ \r/' "$tree/.config"
run vm --dry-run --kernel "$tree"
is "also with spaces and CRs at the ends of its lines" "$status $err" "0 "
sed -i '/ARM64_BRBE/d' "$tree/.config"
run vm --dry-run --kernel "$tree"
failed_with "a kernel without the driver gets a warning" 0 CONFIG_ARM64_BRBE

tap_done
