#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The kernel that tools/small-kernel builds from our configuration fragment.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

export ARCH=arm64 CROSS_COMPILE=aarch64-linux-gnu- PATH=/usr/lib/ccache:$PATH
"$BRBE_SOURCE/tools/small-kernel" linux >/dev/null || bail_out "no kernel"
record=(sh -c 'perf record -q -j any_call,k -c 10007 true &&
    awk "/^share0/ { print \$3 }" /proc/mounts')

run vm --kernel linux -- "${record[@]}"
is "the fragment's kernel has virtiofs, and draws no warning" "$out$err" virtiofs
run "$BRBE_SOURCE/tools/brbe-perf" script -F brstacksym
like "brbe-perf finds its vmlinux" "$out" '/do_el0_svc\+0x0/'

# Each program is read into the pages in which the last one ran.
for code in 1 2 3; do
    "${CROSS_COMPILE}gcc" -static -o "exit$code" -x c - <<<"int main() { return $code; }"
done
run vm --kernel linux -- sh -c 'for i in $(seq 100); do
    for code in 1 2 3; do
        ./exit$code; [ $? = $code ] || echo wrong
        echo 1 >/proc/sys/vm/drop_caches
    done; done'
is "no stale code runs from a share" "$status $out$err" "0 "

mkdir warner
echo 'obj-m := warner.o' >warner/Kbuild
cat >warner/warner.c <<'MODULE'
#include <linux/module.h>
static int __init warner_init(void) { WARN(1, "planted\n"); return 0; }
module_init(warner_init);
MODULE_DESCRIPTION("Warns");
MODULE_LICENSE("GPL");
MODULE
make -s -C linux M="$PWD/warner" modules >&2
run vm --kernel linux -- insmod warner/warner.ko
failed_with "a module's WARN is shown" 0 'WARNING: .*warner_init'

echo served >page
read -r url < <(exec setpriv --pdeathsig TERM python3 \
    "$BRBE_SOURCE/tests/build/stand-in.py" 2>/dev/null)
run vm --kernel linux --net -- bash -c 'exec 3<>"/dev/tcp/10.0.2.2/$0"
    printf "GET /page HTTP/1.0\r\n\r\n" >&3; tail -n 1 <&3' "${url##*:}"
is "--net reaches a server on the host" "$status $out" "0 served"
mke2fs -q -t ext4 -d "$ROOT" root.img 512M >/dev/null
run vm --kernel linux --root root.img -- true
is "--root takes an ext4 image" "$status $err" "0 "
run vm --kernel linux --firmware /usr/share/AAVMF/AAVMF_CODE.fd -- \
    test -d /sys/firmware/efi
is "--firmware boots it" "$status" 0

tap_done
