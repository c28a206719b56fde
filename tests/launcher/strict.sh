#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# --strict, --known-findings, --seed and --selftest, on Debian's kernel.
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

run vm --strict --cpu-opts pmu-skid=3 --seed 0x10002 --dry-run
like "the user's properties come last" "$out" 'profile-sync=late.*,pmu-skid=3 '
like "a seed may be in hexadecimal, and its thousands boot" "$out" ' -seed 65 '
run vm --host-time --dry-run
like "a plain run has a command line" "$out" ' -cpu '
unlike "without the options, nothing is seeded" "$out" ' -seed '

refuses "a seed is a number" "--seed takes a whole number" --seed -1
refuses "there is one seed" "cannot go with" --seed 1 --qemu-opts '-seed 2'
refuses "--selftest takes no command" "takes the place of a command" --selftest
touch empty
refuses "known findings need --strict" "needs --strict" --known-findings empty
printf '# fine\nmissing-isb\n' >short
refuses "a line that is cut short is named" "short:2: a known finding is" \
    --strict --known-findings short
iconv -t UTF-16 <<<'missing-isb f' >wide
refuses "so is UTF-16" "UTF-16" --strict --known-findings wide
refuses "and a list that never ends" "larger than 16 MiB" \
    --strict --known-findings /dev/zero
for rule in mising-isb 'isb-*'; do
    refuses "the rule $rule is refused, from a pipe" ":2: there is no rule" \
        --strict --known-findings <(printf '\n%s f\n' "$rule")
done
is "the rules that it offers are the emulator's" \
    "$(tr -d , <<<"${err##*The rules are: }")" \
    "$(grep -rhPzo 'ProfileRule \w+ = \{\s*"\K[^"]+(?="(?![^}]*is_advice))' \
        "$BRBE_SOURCE/target-arm-brbe" | sort -zu | xargs -0)"
refuses "a file's control characters are escaped" \
    "not 'é.x1b\[2J.xc2.x9b.x9b.x7f'" \
    --strict --known-findings <(printf 'é\e[2J\xc2\x9b\x9b\x7f')

strict=(--strict --seed 7)
run vm "${strict[@]}" -- true
is "a quiet run exits 0 and says nothing" "$status $err" "0 "
run vm "${strict[@]}" -- sh -c 'echo "<3>planted" >/dev/kmsg'
failed_with "a kernel's warning gives 123" 123 "counts the kernel's warning"
run vm "${strict[@]}" -- sh -c 'echo "<3>planted" >/dev/kmsg; exit 3'
failed_with "a command's own failure stands, with the seed" 3 'add --seed 7$'

# Debian's SPE driver without its PSB CSYNC, nor the signature that that breaks
xz -dc "$MODULES/kernel/arm_spe_pmu.ko.xz" >signed.ko
aarch64-linux-gnu-objcopy signed.ko arm_spe_pmu.ko
perl -0777 -pi -e 's/\x3f\x22\x03\xd5/\x1f\x20\x03\xd5/g' arm_spe_pmu.ko
faulty=(sh -c 'rmmod arm_spe_pmu && insmod arm_spe_pmu.ko &&
    perf record -q --no-buildid --no-bpf-event -e arm_spe// -c 4096 true')

run vm "${strict[@]}" -- "${faulty[@]}"
failed_with "a finding gives 123" 123 '^profile-check: missing-drain: CPU 0, PC '
like "and names its function and module" "$err" \
    '^  0x[0-9a-f]+ is in arm_spe_pmu_\w+\+0x[0-9a-f]+ \[arm_spe_pmu\]$'
is "once, and with no known one" "$(grep -c ^profile-check <<<"$err")" 1

printf '\xef\xbb\xbfMissing-Drain:\tarm_spe_pmu_stop+0x30  # mine\r\n' >mine
echo '*-drain arm_spe_* while records may be pending' >>mine
run vm "${strict[@]}" --known-findings <(cat mine) -- "${faulty[@]}"
is "the user's list lets it pass" "$status $err" "0 "
echo 'missing-drain arm_spe_* some other text' >other
run vm "${strict[@]}" --known-findings other -- "${faulty[@]}"
is "but only if it matches" "$status" 123

run vm "${strict[@]}" --history -- "${faulty[@]}"
like "with --history, a finding shows its callers" "$err" \
    '^  called from arm_spe_pmu_\w+\+0x[0-9a-f]+ \[arm_spe_pmu\]$'

run vm --cpu-opts profile-check=on -- "${faulty[@]}"
failed_with "profile-check alone names functions, and leaves the status" 0 \
    'is in arm_spe_perf_aux_output_begin'

aarch64-linux-gnu-objcopy --redefine-sym $'arm_spe_pmu_stop=odd\e[2J\nname' \
    arm_spe_pmu.ko
run vm "${strict[@]}" --history -- "${faulty[@]}"
like "a symbol's control characters are escaped" "$err" \
    ' odd\\x1b\[2J\\x0aname\+0x'
unlike "wherever it is named" "$err" $'\e|^name'

# assemble FILE INSTRUCTIONS: overwrite the start of FILE.
assemble() {
    aarch64-linux-gnu-as -o start.o <<<"$2"
    aarch64-linux-gnu-objcopy -O binary start.o start
    dd if=start of="$1" conv=notrunc status=none
}

# findings: the rule and the PC of each finding that the last run printed.
findings() {
    sed -En 's/.*profile-check: ([a-z-]+): CPU 0, PC (\w+):.*/\1 \2/p' <<<"$err"
}

# BRB INJ, before anything has written the registers that it reads
inject='sys #1, c7, c2, #5'
make_tree tree
assemble tree/arch/arm64/boot/Image "$inject"
for attempt in first second; do
    run vm "${strict[@]}" --kernel tree -- true
    is "a kernel's first instruction draws one finding, in the $attempt run" \
        "$status $(findings)" "123 unknown-state 0x40200000"
done

# An Image that powers off at once. The launcher wants "virtiofs" in a kernel.
assemble brief "$inject; movz w0, #0x8400, lsl #16; movk w0, #8; hvc #0
    .org 0x38; .ascii \"ARMd\"; .org 0x40; .asciz \"virtiofs\""
run vm --kernel brief --host-time \
    --qemu-opts '-global max-arm-cpu.profile-check=on -cpu max,brbe=on' -- true
is "so it does just before a power-off, when only QEMU knows of the check" \
    "$status $(findings)" "125 unknown-state 0x40080000"
run "$VM" "${strict[@]}" --kernel brief --qemu-opts -S --timeout 3 -- true
failed_with "the user's own -S still holds the guest" 124 '^  PC  0x0+40000000$'

# Stands in for QEMU: prints $LOOKALIKE, discards QEMU's own stderr, and holds
# QMP up for a second, in which a guest that did not wait would run.
export LOOKALIKE='profile-check: missing-isb: CPU 0, PC 0x1234: only text.'
cat >qemu <<'QEMU'
#!/usr/bin/env python3
import os, select, socket, sys, time

QMP_FD = 5
print(os.environ["LOOKALIKE"], file=sys.stderr, flush=True)
os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
launcher = socket.socket(fileno=os.dup(QMP_FD))
emulator, their_end = socket.socketpair()
if os.fork():
    os.dup2(their_end.fileno(), QMP_FD)
    os.execv(os.environ["BRBE_BUILD"] + "/qemu-system-aarch64", sys.argv)
their_end.close()
time.sleep(1)
peer = {launcher: emulator, emulator: launcher}
while data := (ready := select.select(peer, [], [])[0][0]).recv(1 << 16):
    peer[ready].sendall(data)
QEMU
chmod +x qemu
BRBE_QEMU=$PWD/qemu run vm "${strict[@]}" -- true
is "text on QEMU's stderr is passed on, and is never a finding" \
    "$status $err" "0 $LOOKALIKE"
BRBE_QEMU=$PWD/qemu run vm "${strict[@]}" --kernel brief -- true
like "a finding needs neither QEMU's stderr nor a prompt QMP" "$(findings)" \
    '^unknown-state '

run vm --selftest-only spe,KVM --cpu-opts spe=off --cpus 1
is "the self-test skips what is not there, and says why" \
    "$status $(grep '^ok' <<<"$out" | grep -vc '# SKIP .*it needs')" "0 0"
is "and runs the chosen groups" \
    "$(awk '/^ok/ { print $4 }' <<<"$out" | uniq | xargs)" "spe: kvm:"
run vm --selftest-only freeze --cpus 1 --cpu-opts pmu-skid=3000
failed_with "a case that fails gives 1" 1 'add --seed [0-9]+$'
like "and says what was wrong" "$out" "^# a sample starts with [0-9]+ records"

tap_done
