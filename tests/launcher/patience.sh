#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# The launcher waits for a QEMU that is busy, and gives up one that is idle.
# shellcheck disable=SC2016 # awk reads what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

touch busy
BRBE_QEMU=$BRBE_SOURCE/tests/launcher/slow-qemu vm --history-out trace -- true &
eventually test -e asked || bail_out "no history was asked for"
sleep 35
rm busy
ok "a history may take longer than an idle QEMU is given" wait $!
ok "and is in the trace" grep -q '"ph":"B"' trace

echo good >trace
"$VM" --history-out trace -- sh -c 'touch started; sleep 600' 2>errors &
eventually test -e started || bail_out "the guest did not start"
kill -STOP "$(pgrep -P $! qemu)"
kill -TERM $!
wait $!
is "a QEMU that does nothing is given up" "$? $(<trace)" "143 good"

# A QEMU that is slow to start, as when it builds hundreds of CPUs
cat >qemu <<'QEMU'
#!/bin/bash
exec python3 -c 'import os, sys, time
while time.process_time() < 12: pass
os.execv(sys.argv[1], sys.argv[1:])' "$BRBE_BUILD/qemu-system-aarch64" "$@"
QEMU
chmod +x qemu
BRBE_QEMU=$PWD/qemu run vm --cold-boot -- true
is "a slow start is not taken for a silent kernel" "$status" 0

# An Image's header that branches to itself, for a boot that takes long
{ printf '\0\0\0\x14'; head -c 52 /dev/zero; printf 'ARM\x64\0\0\0\0'; } >spinning
printf 'virtiofs\0' >>spinning
run taskset -c "$(grep -Po '^Cpus_allowed_list:\s*\K\d+' /proc/self/status)" \
    "$VM" --host-time --kernel spinning --cpus 32 --timeout 40 -- true
failed_with "many CPUs get longer, and a crowded host is named" 124 \
    "32 CPUs share 1 of the host's"

use_private_cache "$SCRATCH/cache"
run vm --memory 64G -- awk '/^MemTotal/ { print int($2 / 1e7) }' /proc/meminfo
is "a large memory boots" "$status $out" "0 6"
ok "also with no saved state" vm --cold-boot --memory 64G -- true
refuses "too small a one is named" "more with --memory" --memory 64M

tap_done
