#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Kernel images and build trees, good and bad.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/images.sh
. "$BRBE_SOURCE/tests/launcher/images.sh"

gzip -1 -c "$KERNEL" >Image.gz
zstd -q -1 "$KERNEL" -o Image.zst
zboot zstd Image.zst >vmlinuz.efi
uki vmlinuz.efi >stubbed.efi
for name in "$KERNEL" Image.gz vmlinuz.efi stubbed.efi; do
    head -c 3000000 "$name" >short
    refuses "a truncated ${name##*/}" "is truncated" --kernel short
done
head -c 3000000 "$KERNEL" >short
printf '\x1f\x20\x03\xd5' | dd of=short conv=notrunc status=none
refuses "a truncated Image with no EFI header" "is truncated" --kernel short
{ printf MZ; head -c 512 /dev/zero; printf HdrS; } >bzImage
: >empty
mkdir unbuilt
refuses "a missing kernel" "cannot read 'absent'" --kernel absent
refuses "an x86 kernel" "is an x86 kernel" --kernel bzImage
refuses "an ELF file" "arch/arm64/boot/Image" --kernel "$VM"
refuses "an empty file" "not an arm64 kernel" --kernel empty
refuses "a tree that is not built" "no arch/arm64/boot/Image" --kernel unbuilt

uki bzImage >x86.efi
refuses "an x86 kernel in a UKI" "is an x86 kernel" --kernel x86.efi
refuses "an EFI program with no kernel" "not an arm64 kernel" --kernel stub.efi
{ printf 'MZ\0\0zimg'; le32 0; le32 16; } >endless
refuses "a wrapper that holds itself" "not an arm64 kernel" --kernel endless

# Only a launcher that has unpacked this kernel can tell what it lacks.
grep -v CONFIG_DEVTMPFS= "$BRBE_SOURCE/tools/brbe-vm/small-kernel.config" >lacking
tiny_image 7.0.0 lacking >tiny
# Each compressor as Linux's scripts/Makefile.lib runs it, under each name that
# zboot has had for it.
while read -r type command; do
    $command <tiny >packed
    { zboot "$type" packed; le32 "$(stat -c %s tiny)"; } >packed.efi
    uki packed >packed.uki
    uki packed.efi >packed.efi.uki
    for name in packed{,.efi,.uki,.efi.uki}; do
        refuses "$type: $name is unpacked" '^  CONFIG_DEVTMPFS$' --kernel "$name"
    done
done <<'FORMATS'
gzip gzip -n -f -9
bzip2 bzip2 -9
lzma lzma -9
lz4 lz4 -l -9 - -
lzo lzop -9
xzkern xz --check=crc32 --arm64 --lzma2=dict=32MiB
zstd22 zstd -19
FORMATS
run env PATH=/nowhere "$VM" --kernel packed -- true
failed_with "a decompressor that is missing is named" 125 'needs the program zstd'

{ tiny_image 7.0.0; printf 'virtiofs\0'; } >spinning
refuses "a kernel that never speaks" "has printed nothing" --kernel spinning
tiny_image 7.0.0 >bare
refuses "a kernel of unknown configuration needs virtiofs too" \
    '^  CONFIG_VIRTIO_FS$' --kernel bare
like "and is told where its modules belong" "$err" 'lib/modules/7\.0\.0,'
like "and how to mend its tree" "$err" 'brbe-guest.? enable \. FUSE_FS VIRTIO_FS$'

mkdir -p installed/{boot,lib/modules} work
ln -s "$MODULES" installed/lib/modules
mv stubbed.efi "installed/boot/vmlinuz-${MODULES##*/}"
# Saving states that are used once would only push out useful ones.
run vm --cold-boot --kernel installed/boot/vmlinuz-* -- uname -r
is "a zboot image in an EFI stub boots with its modules" "$out" "${MODULES##*/}"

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
like "and so is a module that is not built" "$err" 'OVERLAY_FS .*is a module'
like "with one command for both" "$err" " enable '$tree' VIRTIO_CONSOLE OVERLAY_FS\$"

# builds_with OBJCOPY CC LD EXPECTED: the command gives make the tree's own tools.
builds_with() {
    echo "savedcmd_Image := $1  -O binary vmlinux" >"$tree/arch/arm64/boot/.Image.cmd"
    echo "savedcmd_init/main.o := $2 -Wp,-MMD,x.d -c" >"$tree/init/.main.o.cmd"
    echo "savedcmd_vmlinux.o := $3 -EL  -r" >"$tree/.vmlinux.o.cmd"
    PATH=$tree/scripts:$PATH run "$BRBE_SOURCE/tools/brbe-guest" enable "$tree" SYSFS
    like "a tree that $2 built" "$status $err" "^0 .*,ARCH=arm64,$4,CC=$2,LD=$3,"
}
mkdir "$tree"/{init,scripts}
printf '#!/bin/sh\nIFS=,; echo "$*"\n' | install /dev/stdin "$tree/scripts/make"
ln -s /bin/true "$tree/scripts/config"
builds_with llvm-objcopy clang ld.lld LLVM=1
builds_with llvm-objcopy-22 clang-22 ld.lld-22 LLVM=-22
builds_with /opt/llvm-objcopy /opt/clang /opt/ld.lld LLVM=/opt/
builds_with a-b-objcopy "ccache a-b-gcc" a-b-ld LLVM=,CROSS_COMPILE=a-b-

cp "$BRBE_SOURCE/tests/launcher/small-kernel-0.1.0.config" "$tree/.config"
run vm --dry-run --kernel "$tree"
is "the fragment of release 0.1.0 is still enough" "$status $err" "0 "
cp "$BRBE_SOURCE/tools/brbe-vm/small-kernel.config" "$tree/.config"
truncate -s 1M blank
run vm --dry-run --kernel "$tree" --net --root blank --firmware blank
is "the fragment has all that any option needs" "$status $err" "0 "
sed -i 's/$/ \r/' "$tree/.config"
run vm --dry-run --kernel "$tree"
is "also with spaces and CRs at the ends of its lines" "$status $err" "0 "
sed -i '/ARM64_BRBE/d' "$tree/.config"
run vm --dry-run --kernel "$tree"
failed_with "a kernel without the driver gets a warning" 0 CONFIG_ARM64_BRBE

tap_done
