# shellcheck shell=bash
# SPDX-License-Identifier: GPL-2.0-or-later
# A KVM guest can neither see BRBE nor be seen by it, and reads only the
# counters that KVM gives it.

in_guest() {
    dmesg | grep 'mode initialized' >mode
    kvm-monitor brbe >brbe.txt
    kvm-monitor counters >counters.txt
    record perf.data -a --synth no -b -e cycles:GH -c 100003 -- kvm-monitor spin
    perf stat -x , -o cycles -e cycles:GH -- kvm-monitor spin
}

check_mode() {
    local banner

    case $VM_OPTIONS in
    *'--el2 vhe'*) banner=': VHE mode' ;;
    *'--el2 nvhe'*) banner='Hyp nVHE mode' ;;
    *'--el2 protected'*) banner='Protected [hn]VHE mode' ;;
    esac
    like "KVM is in the mode that was asked for" "$(<mode)" "$banner"
}

check_isolation() {
    local guest='0{0,8}5a5a[0-9a-f]{4}\b' records

    # perf script leaves out the samples that were taken in a guest.
    host_perf report -D -i perf.data >dump
    records=$(grep -E '^\.\.\.\.\. +[0-9]+: [0-9a-f]{16} -> ' dump)
    # The guest runs 33.5 million instructions.
    between "the cycle counter runs in the guest" \
        "$(awk -F , '/cycles/ { print $1 }' cycles)" 33500000 100000000
    if [[ $VM_OPTIONS == *protected* ]]; then
        skip "samples are taken while the guest runs" \
            "pKVM enters guests with MDCR_EL2.HPMN = 0, which stops event counters"
    else
        between "samples are taken while the guest runs" \
            "$(grep -cE "PERF_RECORD_SAMPLE.*: 0x$guest" dump)" 300 1000
    fi
    like "the host's branches are recorded" "$records" ': ffff.* -> ffff'
    unlike "no record holds a guest address" "$records" " $guest"
}

on_host() {
    local name

    check_mode
    check_isolation
    like "the guest's ID register shows no BRBE" "$(<brbe.txt)" 'BRBE: 0x0$'
    for name in BRBIDR0_EL1 BRBCR_EL1 BRBSRC0_EL1 BRB_IALL; do
        like "$name is UNDEFINED in the guest" "$(<brbe.txt)" "^$name: UNDEFINED"
    done
    is "the guest's EL0 counter reads trap to KVM" "$(<counters.txt)" "$(
        printf '%s\n' forbidden-{PMCCNTR,PMEVCNTR0}'_EL0: UNDEFINED' \
            'allowed-PMCCNTR_EL0: 0x1234' 'allowed-PMEVCNTR0_EL0: 0x5678'
    )"
}
