#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Panics, time-outs and signals end cleanly and say why.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

# start_waiting: a guest that waits for a signal. Sets $brbe_vm and $qemu.
start_waiting() {
    rm -f started log
    TMPDIR=$PWD/tmp "$VM" -- sh -c 'exec 3>log; trap "echo ended >&3; exit" TERM
        touch started; sleep 600 & wait' 2>errors &
    brbe_vm=$!
    eventually test -e started || bail_out "the guest did not start"
    qemu=$(pgrep -P "$brbe_vm" qemu)
}

mkdir tmp
start_waiting
kill -TERM "$brbe_vm"
wait "$brbe_vm"
is "SIGTERM ends the launcher" $? 143
is "after the command has had it and written its files" "$(<log)" ended
ok "and QEMU is gone" is_gone "$qemu"

start_waiting
kill -KILL "$brbe_vm"
wait "$brbe_vm" 2>/dev/null
ok "SIGKILL leaves no QEMU" eventually is_gone "$qemu"
is "and no temporary file" "$(ls -A tmp)" ""

start_waiting
kill -KILL "$qemu"
wait "$brbe_vm"
status=$? err=$(<errors)
failed_with "the death of QEMU is reported" 125 "QEMU was killed"

run prlimit --fsize=100000 "$VM" -- true
failed_with "a limit on the size of files is named" 125 "ulimit -f"

run vm --timeout 2.5 -- sh -c 'trap "" TERM; yes >/dev/console'
failed_with "a time-out ends a command that ignores signals" 124 \
    "timed out after 2.5 seconds"
ok "and a flooded console is cut short" test "$(wc -l <<<"$err")" -lt 300

run vm --timeout 1 --cpus 2 --cold-boot -- true
failed_with "a time-out covers the boot" 124 "timed out"
like "and shows every CPU's branch buffer" "$err" '^brbe-vm: CPU 1: '

# Linux describes each 4 KiB page in 64 bytes.
refuses "a memory that the host cannot back is named" "too large for this host" \
    --timeout 10 --memory "$(free -t | awk '/^Total:/ { print $2 * 65 }')k"

run vm -- sh -c 'echo o >/proc/sysrq-trigger; sleep 600'
failed_with "powering off is not success" 125 "powered off"

run vm -- sh -c 'cat /proc/sys/kernel/panic_on_oops; echo c >/proc/sysrq-trigger'
failed_with "a panic is reported" 125 "panicked: sysrq triggered crash"
like "with the end of the console" "$err" 'sysrq_handle_crash\+0x'
is "earlier output is kept, and an oops would panic too" "$out" 1

# A period that never ends, since an overflow would freeze the buffer early.
run vm -- perf record -q -N -j any,k -c 2000000000 \
    -o /tmp/data -- sh -c 'echo c >/proc/sysrq-trigger'
failed_with "a panic shows the last branches" 125 "CPU 0: .*newest first"
like "by symbol, up to the call that resets the machine" "$err" \
    '^ +[0-9]+ .* -> psci_sys_reset\+0x0$'

tap_done
