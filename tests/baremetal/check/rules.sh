#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Each faulty driver of drivers.c trips its rule, and no mended one trips any.
program=$(realpath "$1")
# shellcheck source=tests/lib/tap.sh
. "$BRBE_SOURCE/tests/lib/tap.sh"

levels=el1
cpu=max,brbe=on,profile-check=on

# drive WORDS [OPTION...]
drive() {
    run timeout 60 "$BRBE_SOURCE/tests/baremetal/run-guest" "$program" \
        "$levels" "$cpu" -append "$@"
    [ "$status" = 0 ] || fail "the guest of '$1' ends well" "$out"
    suspect=$(sed -n 's/^# suspect //p' <<<"$out")
}

rules_in() {
    sed -E 's/.*profile-(check|advice): ([a-z-]+): .*/\2/' <<<"$1" | uniq -c | xargs
}

silent() {
    drive "$1"
    is "$1 trips nothing" "$err" ""
}

# trips DRIVER RULE CURE
trips() {
    local label=profile-check

    # A right driver may change a control while it records.
    [ "$2" != live-change ] || label=profile-advice
    drive "$1 faulty"
    is "faulty $1 trips $2, once" "$(rules_in "$err")" "1 $2"
    like "as $label, with its CPU, its PC and the cure" "$err" \
        "$label: $2: CPU 0, PC $suspect: .*$3"
}

pair() {
    trips "$@"
    silent "$1"
}

pair read_running read-while-recording "Set BRBFCR_EL1.PAUSED"
pair switch_bank missing-isb "BANK.*Put an ISB"
pair pause_and_read missing-isb "PAUSED.*Put an ISB"
pair change_filter live-change "BRBFCR_EL1 changes from 0x7e0000 to 0x80000"
pair change_control live-change "BRBCR_EL1 changes from 0x2 to 0x800002"
levels=el2 pair change_host_control live-change "changes from 0x2 to 0x3"
pair start_without_iall unknown-state "First run BRB IALL\."
pair start_without_filter unknown-state "First write BRBFCR_EL1\."
levels=el2 pair start_without_el1_control unknown-state "First write BRBCR_EL1\."
levels=el2 pair "start_without_el2_control times=1" unknown-state \
    "First write BRBCR_EL2\."
pair write_res0 reserved-value "RES0 bits 0x4 of BRBCR_EL1"
pair write_bank reserved-value "BANK.*Use 0 or 1"
pair write_time_source reserved-value "TS value 0"
pair inject_paused inject-while-allowed "PAUSED is not enough"
pair "inject_info info=0" malformed-inject "VALID is 0"
trips "inject_info info=0x0443" malformed-inject "TYPE is reserved"
trips "inject_info info=0x0542" malformed-inject "RES0"         # EL, no target
trips "inject_info info=0x2e63" malformed-inject "RES0"         # MPRED of an IRQ
trips "inject_info info=0x400100000543" malformed-inject "RES0" # CC with CCU
pair narrow_to_user stale-record "EL1 address.*Run BRB IALL"

drive "leak faulty times=1"
is "a driver that leaks kernel branches is told of each step" \
    "$(rules_in "$err")" "1 unknown-state 1 live-change 1 stale-record"
silent leak
silent sample_like_linux
silent work_in_prohibited_region

drive "flood faulty"
is "a thousand PCs give 32 reports, and hide no other rule" \
    "$(rules_in "$err")" "32 read-while-recording 1 reserved-value"
like "the last says that it is" "$(sed -n 32p <<<"$err")" 'not be reported again'

drive "read_running faulty" -D log
is "with -D, a report goes to the log and to stderr" \
    "$(rules_in "$(<log)"), $(rules_in "$err")" \
    "1 read-while-recording, 1 read-while-recording"
drive "read_running faulty" -D log -d guest_errors
is "with -d as well" \
    "$(rules_in "$(grep ^profile-check log)"), $(rules_in "$err")" \
    "1 read-while-recording, 1 read-while-recording"

# events_of WORDS [COMMAND]: set $out to the findings that QMP delivers.
events_of() {
    printf '{"execute": "%s"}\n' qmp_capabilities "${@:2}" cont >commands
    mkfifo qmp.in
    # The guest ends QEMU, so QMP's input has to stay open until then.
    exec {input}<>qmp.in
    cat commands >&"$input"
    : >qmp.out
    drive "$1" -S -qmp pipe:qmp
    exec {input}>&-
    rm qmp.in
    out=$(jq -c 'select(.event == "PROFILE_FINDING") | .data' qmp.out)
}

cpu=$cpu,branch-history=4k events_of "switch_bank faulty"
mapfile -t fields < <(jq -r '."cpu-index", .pc, .message, .callers[0]' <<<"$out")
is "the event has all that the line says" \
    "$(printf 'missing-isb: CPU %d, PC 0x%x: %s Called from 0x%x' "${fields[@]}")" \
    "$(sed -E 's/.*profile-check: //; s/(Called from [^,]*).*/\1/' <<<"$err")"
is "with the rule, the suspect's PC and the write's as fields" \
    "$(jq -r '"\(.rule) \(.advice) \(.last) \(.pc) \(."other-pc")"' <<<"$out")" \
    "missing-isb false false $((suspect)) $(($(grep -Po 'at PC \K\w+' <<<"$err")))"
events_of "change_filter faulty"
is "advice is marked" "$(jq -r '"\(.rule) \(.advice)"' <<<"$out")" "live-change true"
events_of "flood faulty" x-mute-findings
is "x-mute-findings leaves stderr empty" "$err" ""
is "but every event comes, and the last of a rule is marked" \
    "$(jq -r '"\(.rule) \(.last)"' <<<"$out" | uniq -c | xargs)" \
    "31 read-while-recording false 1 read-while-recording true 1 reserved-value false"

for option in "-accel tcg,one-insn-per-tb=on" "-icount shift=0"; do
    # shellcheck disable=SC2086 # an option and its value
    drive "switch_bank faulty" $option
    like "the PC is the same with $option" "$err" "missing-isb: CPU 0, PC $suspect: "
done

# Stops the driver at its suspect instruction, and lets another QEMU go on.
trips_after_migration() {
    local options=(-M "virt,gic-version=3" -cpu "$cpu" -nodefaults -display none
        -semihosting -kernel drivers.elf -append "$1 faulty times=1")

    drive "$1 faulty"
    rm -f state
    timeout 60 gdb-multiarch -nx -batch -ex "target remote | \"\$QEMU\" \
        ${options[*]@Q} -global migration.store-global-state=off -S -gdb stdio" \
        -ex "hbreak *$suspect" -ex continue \
        -ex 'monitor migrate -d "exec:cat >partial && mv partial state"' \
        -ex 'shell until [ -e state ]; do sleep 0.1; done' -ex kill >gdb.log 2>&1
    run timeout 60 "$QEMU" "${options[@]}" -incoming file:state
    is "$2 is found across a migration" "$status $(rules_in "$err")" "0 1 $2"
}

ln -s "$program" drivers.elf
trips_after_migration switch_bank missing-isb
trips_after_migration narrow_to_user stale-record

# Version 2 of cpu/profile/sync numbers the registers in another way. This
# stream was saved as above, between the write to BRBFCR_EL1 and the read.
xz -dc "$BRBE_SOURCE/tests/qtest/streams/format-2-unsynchronised.xz" >state
run timeout 60 "$QEMU" -M virt-11.1,gic-version=3 -cpu "$cpu" -nodefaults \
    -display none -semihosting -incoming file:state
is "a write that an older stream holds is still found to lack its ISB" \
    "$status $(rules_in "$err")" "0 1 missing-isb"
like "and is taken for the right register" "$err" 'write to BRBFCR_EL1.BANK'

cpu=max,brbe=on silent "leak faulty"
cpu=max,brbe=on,profile-check=off silent "flood faulty"

tap_done
