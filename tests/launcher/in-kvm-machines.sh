#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-or-later
# --in-kvm in each of KVM's modes, and with the launcher's other options.
# shellcheck disable=SC2016 # the guest expands what is in single quotes
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

small=$("$BRBE_SOURCE/tools/small-kernel") || bail_out "no small kernel"
risky=$("$BRBE_SOURCE/tools/small-kernel" --risky-paths) || bail_out "no KVM kernel"
quick=(--kernel "$risky" --kvm-kernel "$small")
host_log="sh -c 'dmesg | grep \"mode initialized\"; \"\$0\"'"

while read -r mode words; do
    run vm --el2 "$mode" --cpus 2 --memory 512 --kvm-host "$host_log" -- \
        sh -c 'nproc; echo "$1" >"$1"; grep MemTotal /proc/meminfo' - "$mode" </dev/null
    like "$mode: the guest has its CPUs and memory" "$status $(xargs <<<"$out")" \
        '^0 2 MemTotal: 4[0-9]{5} kB$'
    is "$mode: and the directory" "$(cat "$mode")" "$mode"
    like "$mode: the host is in that mode" "$err" "$words mode initialized"
done <<'MODES'
vhe : VHE
nvhe : Hyp nVHE
protected : Protected [hn]VHE
nested : VHE\+NV2
MODES

run vm --kvm-kernel "$small" --kvm-append word=1 --kvm-host "sh -c 'uname -r; \"\$0\"'" \
    -- sh -c 'uname -r; grep -o word=1 /proc/cmdline'
is "the guest has a kernel of its own" "$(xargs <<<"$out $err")" \
    "$(<"$small/include/config/kernel.release") word=1 ${MODULES##*/}"
run vm --kernel "$risky" --kvm-kernel "$KERNEL" -- sh -c 'modprobe dummy && uname -r'
is "and that kernel's modules" "$out" "${MODULES##*/}"
refuses "a host without KVM" '^  CONFIG_KVM$' --kernel "$small" --in-kvm

monitor=$("$BRBE_SOURCE/tools/brbe-guest" kvm-monitor)/qemu-system-aarch64
LC_ALL=C sed 's/dummy-virt/ummmy-virt/' <"$monitor" >own-qemu
run vm "${quick[@]}" --kvm-monitor own-qemu --kvm-opts '-cpu host,pmu=off' -- \
    sh -c 'dmesg | grep -o "model: .*"; ls /sys/bus/event_source/devices'
like "the user's monitor runs" "$out" 'linux,ummmy-virt'
unlike "with the user's options" "$out" armv8_pmu

run vm "${quick[@]}" --host-time --cpus 2 -- sh -c 'seq 500000 >lines; sync lines; cksum <lines'
is "on the host's clock" "$status $out" "0 $(seq 500000 | cksum)"

run vm "${quick[@]}" --selftest-only counts
like "the self-test runs on KVM's PMU" "$out" '^ok 1 - counts: [^#]*$'

mke2fs -q -t ext4 -d "$ROOT" root.img 512M >/dev/null
run vm "${quick[@]}" --root root.img --kvm-host "sh -c '\"\$0\"'" -- ls /lost+found /bin/sh
is "a root image" "$status $err" "0 "

port=$(python3 -c 'import socket
print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
vm "${quick[@]}" --ssh "$port" -- sh -c 'until [ -e stop ]; do sleep 0.2; done' 2>offer &
eventually grep -q '^ssh ' offer || bail_out "no line for ssh"
login="$(grep '^ssh ' offer) -o BatchMode=yes"
is "ssh reaches the KVM guest, with long frames too" \
    "$(eval "$login 'ls /dev/kvm 2>/dev/null; cksum'" <lines)" "$(cksum <lines)"
touch stop
wait $!

touch lock
job=(--cpus 2 --repeatable --kvm-host 'perf stat -a -x, -e instructions' --
    sh -c 'flock lock sleep 0.1 & flock lock ls -lR /usr/bin | cksum; wait; date +%N')
run vm "${quick[@]}" "${job[@]}"
first="$status $out $(grep instructions <<<"$err")"
like "a repeatable run" "$(xargs <<<"$first")" '^0 .* [0-9]+,,instructions'
run vm "${quick[@]}" --record "${job[@]}"
is "repeats" "$status $out $(grep instructions <<<"$err")" "$first"
run vm "$(grep -o -- '--replay=.*' <<<"$err")"
is "and replays" "$status $out $(grep instructions <<<"$err")" "$first"

run vm --packages kexec-tools --in-kvm -- \
    sh -c 'kexec -l /lib/modules/*/vmlinuz --reuse-cmdline && kexec -e'
failed_with "kexec in the guest ends the run" 125 'cannot carry on after kexec'

mkdir model
cd model || exit
check_share_model 3 "$VM" --timeout 900 "${quick[@]}"

tap_done
