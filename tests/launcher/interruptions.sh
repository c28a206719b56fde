#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# A save or a restore can be interrupted, and spoils no saved state.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck disable=SC2317 # checks call these functions
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

# Stands in for QEMU, to go wrong as $TROUBLE says.
cat >qemu <<'QEMU'
#!/bin/bash
echo $$ >qemu.pid
case $TROUBLE:$* in
stall-restore:*-incoming*)
    touch stalled
    exec sleep 600 ;;
stall-save:*)
    # QEMU opens descriptor 8 to save, and then waits for a reader.
    mkfifo unread
    exec 100<>unread 8>unread 100>&-
    rm unread ;;
refuse:*)
    exit 1 ;;
rebuild:*)
    touch tree/arch/arm64/boot/Image ;;
esac
exec "$BRBE_BUILD/qemu-system-aarch64" "$@"
QEMU
chmod +x qemu
export BRBE_QEMU=$PWD/qemu
use_private_cache "$SCRATCH/cache"

states() {
    find cache/states -type f -printf '%i %s\n' 2>/dev/null
}

is_saving() {
    grep -qsE 'wait_for_partner|fifo_open' "/proc/$(cat qemu.pid)"/task/*/wchan
}

# interrupt WHAT CONDITION...: send SIGTERM once CONDITION says that the save or
# restore has stalled. The launcher must end before its own 30-second limit.
interrupt() {
    TROUBLE=stall-$1 "$VM" -- touch ran &
    eventually "${@:2}" || bail_out "the $1 did not stall"
    kill -TERM $!
    timeout 20 tail --pid $! -f /dev/null || kill -KILL $!
    wait $!
    is "SIGTERM ends a $1 that is stuck" $? 143
    ok "QEMU is gone" is_gone "$(<qemu.pid)"
    not_ok "and the command has not run" test -e ran
}

interrupt save is_saving
is "half a state is not kept" "$(states)" ""

vm -- true
good=$(states)
[ -n "$good" ] || bail_out "no state was saved"
interrupt restore test -e stalled
TROUBLE=stall-restore run timeout -s KILL 20 "$VM" --timeout 2 -- true
failed_with "so does a time-out" 124 "timed out after 2 seconds"
TROUBLE=refuse refuses "QEMU fails to start, as for a busy port" "status 1"
is "the state survives all three" "$(states)" "$good"

make_tree tree
TROUBLE=rebuild run vm --kernel tree -- true
is "a kernel that is rebuilt as it boots runs, but is not saved" \
    "$status $(states)" "0 $good"

tap_done
