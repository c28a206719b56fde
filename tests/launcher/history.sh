#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Crashes planted in copies of Debian's kernel and modules, and their reports.
# shellcheck source=tests/launcher/common.sh
. "$BRBE_SOURCE/tests/launcher/common.sh"

OFFSET='\+0x[0-9a-f]+'

# plant FILE OFFSET INSTRUCTIONS
plant() {
    aarch64-linux-gnu-as -o planted.o <<<"$3"
    aarch64-linux-gnu-objcopy -O binary planted.o planted
    dd if=planted of="$1" bs=1 seek="$2" conv=notrunc status=none
}

# calls_are NAME REGEX...: the report's call stack starts with these frames.
calls_are() {
    local want

    want=$(printf '#[0-9]+ +%s ' "${@:2}")
    like "$1" "$(grep '^  #' <<<"$err" | xargs -d '\n' | tr -s ' ') " "^ $want"
}

refuses "too long a history is refused" "from 1 to 16M, not '17M'" --history=17M
refuses "a trace that cannot be written is refused at once" \
    "history-out: cannot write" --history-out missing/trace.json

run vm -- sh -c 'echo c >/proc/sysrq-trigger'
like "a crash gives the registers by symbol" "$err" "^  LR  0x[0-9a-f]{16} \w+$OFFSET"
like "and suggests --history" "$err" 'add --history'

run vm --history-out 'a "trace".json' --cpus 2 -- sh -c 'echo c >/proc/sysrq-trigger'
failed_with "a sysrq panic is found" 125 '^brbe-vm: CPU [01] called panic in:'
calls_are "with its callers" "sysrq_handle_crash$OFFSET" "__handle_sysrq$OFFSET"
like "the branches end at the call" \
    "$(grep -m 1 -A 30 'its last branches' <<<"$err" | grep -m 1 -B 1 ' was last in')" \
    'direct-call +sysrq_handle_crash.* -> panic\+0x0$'
is "the trace has a track for each CPU, and closes what it opens" "$(jq -c '
    [.traceEvents[] | select(.ts)] | group_by(.tid) | map(
        (map(.ts) | . == sort) and
        reduce .[] as $e ([]; if $e.ph == "B" then [$e.name] + .
            elif .[0] == $e.name then .[1:] else error end) == [])' \
    'a "trace".json')" '[true,true]'
ok "and holds the call" grep -q '"name":"sysrq_handle_crash"' 'a "trace".json'

cp "$BRBE_BUILD/tests/linux/kvm-monitor" .
run vm --el2 nvhe --history-out kvm.json -- ./kvm-monitor brbe
is "a run that ends well writes its trace" "$status" 0
ok "which names KVM's code at EL2" grep -q '"__kvm_nvhe___kvm_vcpu_run"' kvm.json

# crash_module FUNCTION INSTRUCTIONS NEW-NAME: load a module with INSTRUCTIONS
# planted in FUNCTION, after ftrace's two NOPs, and FUNCTION renamed.
crash_module() {
    local start section

    xz -dc "$MODULES/kernel/dummy.ko.xz" >signed.ko
    aarch64-linux-gnu-objcopy --redefine-sym "$1=$3" signed.ko dummy.ko
    read -r start section < <(aarch64-linux-gnu-objdump -t signed.ko |
        awk -v name="$1" '$NF == name { print $1, $4 }')
    section=$(aarch64-linux-gnu-objdump -h dummy.ko |
        awk -v name="$section" '$2 == name { print $6 }')
    plant dummy.ko $((0x$section + 0x$start + 8)) "$2"
    run vm --history-out trace.json -- insmod dummy.ko
}

crash_module dummy_setup 'mov x0, #0x1234; blr x0' dummy_setup
failed_with "a module's wild call is found" 125 \
    'took an exception to EL1: instruction abort, translation fault.*FAR 0x1234'
calls_are "in its function" 0x1234 "dummy_setup$OFFSET \[dummy\]" "alloc_netdev_mqs$OFFSET"

crash_module dummy_setup 'mov x30, #0x1234; ret' $'odd"\\\xff\x01name'
calls_are "so is a smashed return address" 0x1234 "odd.*name$OFFSET \[dummy\]" \
    "alloc_netdev_mqs$OFFSET"
is "with no byte that a terminal would obey" \
    "$(LC_ALL=C tr -d ' -~\n\t' <<<"$err")" ""
is "whatever a symbol holds, the trace is JSON" \
    "$(jq '[.traceEvents[].name | select(test("^odd.*name"))] | length > 0' trace.json)" true

# crash_boot FUNCTION INSTRUCTIONS
crash_boot() {
    local text function

    read -r text function < <(awk -v name="$1" '$3 == "_stext" { text = $1 }
        $3 == name { found = $1 } END { print text, found }' tree/System.map)
    cp "$KERNEL" tree/arch/arm64/boot/Image
    plant tree/arch/arm64/boot/Image $((0x$function - (0x$text & -0x200000))) "$2"
    run "$VM" --kernel tree --history --timeout 6 -- true
}

make_tree tree
vm -- cat /proc/kallsyms >tree/System.map

crash_boot setup_arch 'nop; nop; br xzr'
calls_are "a jump to 0 before there is a console" 0x0 "setup_arch$OFFSET" \
    "start_kernel$OFFSET"
crash_boot smp_setup_processor_id 'nop; nop; 1: yield; b 1b'
calls_are "a spin with interrupts masked" "smp_setup_processor_id$OFFSET" \
    "start_kernel$OFFSET"
like "is folded, after the call that led to it" \
    "$(grep -B 1 -m 1 '^  loop .* [0-9]\{5,\} times:' <<<"$err")" \
    "start_kernel$OFFSET -> smp_setup_processor_id"
crash_boot record_mmu_state 'udf #0'
calls_are "a loop of exceptions with no vectors, before the MMU is on" \
    "record_mmu_state$OFFSET" "primary_entry$OFFSET"

tap_done
