#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Bugs of logic, all planted in one copy of the kernel. A parameter picks one.
# shellcheck source=tests/mutation/common.sh
. "$BRBE_SOURCE/tests/mutation/common.sh"

BRBE=drivers/perf/arm_brbe.c
PMU=drivers/perf/arm_pmuv3.c
CORE=drivers/perf/arm_pmu.c
SPE=drivers/perf/arm_spe_pmu.c
TRBE=drivers/hwtracing/coresight/coresight-trbe.c
ETE=drivers/hwtracing/coresight/coresight-etm4x-core.c
KVM=arch/arm64/kvm
names=(none)
machines=()
cases=()

# plant FILE SED-SCRIPT: BUG in the script is true for the next bug.
plant() {
    local file=linux/$1 before

    before=$(cksum <"$file")
    sed -i -E "${2//BUG/(planted_bug == ${#names[@]})}" "$file"
    [ "$(cksum <"$file")" != "$before" ] || bail_out "cannot plant: $2"
    sed -i '1i extern int planted_bug;' "$file"
}

# bug NAME OPTIONS CASES FILE SED-SCRIPT: each of the self-test's CASES, which
# are joined by ";", has to catch the bug.
bug() {
    plant "$4" "$5"
    machines[${#names[@]}]=$2
    cases[${#names[@]}]=$3
    names+=("$1")
}

cp -a "$ORIGINAL" linux
printf '%s\n' 'int planted_bug;' 'core_param(planted_bug, planted_bug, int, 0);' \
    >>linux/kernel/panic.c

whole_buffer='records: every record of every bank'
at_start='/^void brbe_enable/,/^}/s/brbe_invalidate/if (!BUG) &/'
bug "no BRB IALL when recording starts" "" 'records: none is left' \
    $BRBE "$at_start"
# Recording starts anew at each switch, so that one has to go as well.
plant $BRBE "$at_start"
bug "nor at a task switch" "" tasks: \
    $PMU 's/if \(sched_in\)/if (sched_in \&\& !BUG)/'
bug "FZP missing from BRBCR_EL12" "--el2 vhe" freeze: \
    $BRBE 's/(brbcr & ~\()(.*SYS_BRBCR_EL12)/\1(BUG ? BRBCR_ELx_FZP : 0) | \2/'
bug "no freeze" "" freeze: \
    $BRBE 's/(u64 brbcr = )(BRBCR_ELx_FZP)/\1(BUG ? 0 : \2)/'
bug "branches sampled on the cycle counter" "" 'freeze: .* of cycles' $PMU \
    '/^static bool armv8pmu_can_use_pmccntr/,/^}/s/if \(has_branch/if (!BUG \&\& has_branch/'
bug "the first bank read twice" "" "$whole_buffer" \
    $BRBE 's/(select_brbe_bank\()bank\)/\1BUG ? 0 : bank)/'
bug "the last record left out" "" "$whole_buffer" \
    $BRBE 's/i < nr_this_bank/& - (BUG \&\& bank)/'
bug "indirect jumps recorded for ind_call" "" 'filters: ind_call' $BRBE \
    '/if \(branch_type & PERF_SAMPLE_BRANCH_IND_CALL\)/{n;s/\|= /&BUG ? BRBFCR_EL1_INDIRECT : /}'
bug "no filter by type in software" "" 'filters: two events' $BRBE \
    's/return filter_branch_type\(.*\) &&/return (BUG || filter_branch_type(entry, event_type_mask)) \&\&/'
bug "no filter by privilege in software" "" 'privilege: a user event beside' \
    $BRBE 's/if \(!entry->from \|\| /&BUG || /'
bug "cycles read one too high" "" "$whole_buffer" \
    $BRBE 's/return mant;/return mant + BUG;/'
bug "mispredictions not enabled" "" "$whole_buffer" \
    $BRBE 's/brbcr \|= BRBCR_ELx_MPRED/if (!BUG) &/'
bug "KVM leaves BRBE on in a guest" "--el2 nvhe" 'kvm: (user branches|so do)' \
    $KVM/debug.c 's/host_data_set_flag\(HAS_BRBE\)/if (!BUG) &/'
only_kvm="--el2 vhe --selftest-only kvm"
offer_brbe='s/val &= ~ID_AA64DFR0_EL1_BRBE_MASK;/& if (BUG) val |= BIT(ID_AA64DFR0_EL1_BRBE_SHIFT);/'
no_fine_traps='s/kvm->arch.fgu\[fgt\] = /&BUG \&\& fgt == HDFGRTR_GROUP ? 0 : /'
for mode in vhe nvhe; do
    bug "KVM offers BRBE under $mode, with no save or restore" "${only_kvm/vhe/$mode}" \
        "kvm: .*read the host's BRBE;kvm: .*change the host's BRBE;kvm: .*BRBE outlives" \
        $KVM/sys_regs.c "$offer_brbe"
done
bug "KVM hides BRBE's ID, but does not trap its registers" "$only_kvm" \
    'kvm: .* not offered BRBE' $KVM/config.c "$no_fine_traps"
plant $KVM/config.c "$no_fine_traps"
bug "KVM does not trap SPE's controls" "$only_kvm" \
    "kvm: nor SPE;kvm: nor its SPE;kvm: nor the host's SPE" \
    $KVM/debug.c 's/\bMDCR_EL2_TPMS \|/(BUG ? 0 : ~0UL) \& &/'
bug "KVM does not trap the PMU" "$only_kvm" \
    "kvm: nor its counters;kvm: nor the host's counters;kvm: so do its counters" \
    $KVM/debug.c 's/\bMDCR_EL2_TPM(CR)? \|/(BUG ? 0 : ~0UL) \& &/'
bug "the kernel counted in spite of exclude_kernel" "" 'counts: user and kernel' \
    $PMU 's/if \(attr->exclude_kernel\)/if (attr->exclude_kernel \&\& !BUG)/'
bug "an overflow's skid dropped from the period" "" 'counts: .* at \w+ period' \
    $CORE 's/left \+= period;/left = BUG ? period : left + period;/'
bug "the PMU not restored after a power-down" \
    "--cpu-opts profile-power-down=on --selftest-only cpus" 'cpus: .* powers down' \
    $CORE 's/if \(!enabled\)/if (!enabled || BUG)/'
bug "SPE's load filter keeps stores too" "" 'spe: the load filter' $SPE \
    's/(PMSFCR_EL1_ST, )(ATTR_CFG_GET_FLD\(attr, store_filter\))/\1\2 | (BUG \&\& reg)/'
bug "SPE's interval not saved at a task switch" "" 'spe: across task switches' \
    $SPE 's/local64_set\(&hwc->period_left, read_sysreg_s/if (!BUG) &/'
bug "SPE samples user space in spite of exclude_user" "" 'spe: kernel alone' \
    $SPE 's/if \(!attr->exclude_user\)/if (!attr->exclude_user || BUG)/'
bug "hv ignored under VHE" "--el2 vhe" 'privilege: hv' \
    $BRBE 's/if \(branch_type & PERF_SAMPLE_BRANCH_HV/& \&\& !BUG/'
bug "every fault taken for an alignment fault" "--selftest-only faults" \
    'faults: a data' $BRBE 's/(new_type = )(br_type)/\1BUG ? 0 : \2/'
bug "a kernel target left in a user's record" "--selftest-only faults" \
    "faults: a user's jump" $BRBE 's/if \(!to_user/& \&\& !BUG/'
bug "taken branches counted for perf's branches" "--selftest-only counters" \
    "counters: perf's generic" \
    $PMU 's/if \((test_bit\(ARMV8_PMUV3_PERFCTR_BR_RETIRED)/if (!BUG \&\& \1/'
bug "a counter of 64 bits loaded with only 32" "--selftest-only counters" \
    'counters: one of 64' $PMU 's/event->hw.flags \|= ARMPMU_EVT_64BIT/if (!BUG) &/'
bug "user access outlasts its sysctl" "--selftest-only user" 'user: the sysctl' \
    $PMU 's/on_each_cpu\(armv8pmu_disable_user/if (!BUG) &/'
bug "events' numbers cut to a byte in sysfs" "--selftest-only sysfs" \
    "sysfs: the PMU's events" $PMU 's/(%04llx.*pmu_attr->id)/\1 \& (BUG ? 0xff : ~0)/'
bug "CHAIN accepted" "--selftest-only refusals" 'refusals: CHAIN' \
    $PMU 's/hw_event_id == ARMV8_PMUV3_PERFCTR_CHAIN/& \&\& !BUG/'
bug "physical time for any user" "--selftest-only refusals" 'refusals: physical' \
    $SPE 's/(PMSCR_EL1_PA \| )(PMSCR_EL1_PCT)/\1(BUG ? 0 : \2)/'
bug "SPE's snapshot padded with the wrong byte" "--selftest-only spe" 'spe: a snapshot' \
    $SPE 's/if \(limit - head < spe_pmu->max_record_sz\) \{/& if (BUG) memset(buf->base + head, 0xff, limit - head); else/'
bug "SPE writes in discard mode" "--selftest-only spe" 'spe: discard' \
    $SPE 's/if \(ATTR_CFG_GET_FLD\(&event->attr, discard\)\)/if (!BUG \&\& ATTR_CFG_GET_FLD(\&event->attr, discard))/'
only_trace="--selftest-only trace"
bug "trace stays prohibited after TRBE's interrupt" "$only_trace" \
    'trace: also while its own' $TRBE 's/^\t\twrite_trfcr\(trfcr\)/\t\tif (!BUG) &/'
bug "a snapshot's head stays behind at a wrap" "$only_trace" 'trace: a snapshot' \
    $TRBE '/^static int trbe_handle_overflow/,/^}/s/if \(buf->snapshot/& \&\& !BUG/'
bug "a full trace buffer is not marked as truncated" "$only_trace" \
    'trace: a full buffer' $TRBE 's/PERF_AUX_FLAG_TRUNCATED\);/BUG ? 0 : &/'
bug "the threshold of cycle counts ignored" "$only_trace" 'trace: cycle counts' \
    $ETE 's/if \(!cc_threshold/& || BUG/'
bug "an address to stop tracing starts it" "$only_trace" 'trace: an address to start' \
    $ETE 's/shift = \(/&BUG || /'
bug "the kernel traced in spite of exclude_kernel" "$only_trace" 'trace: user alone' \
    $ETE 's/if \(attr->exclude_kernel/& \&\& !BUG/'
bug "a guest traced in spite of exclude_guest" "$only_kvm" 'kvm: also while it traces' \
    $ETE 's/if \(attr->exclude_guest/& \&\& !BUG/'
bug "KVM does not trap TRFCR_EL1" "$only_kvm" 'kvm: nor trace' \
    $KVM/debug.c 's/\bMDCR_EL2_TTRF \|/(BUG ? 0 : ~0UL) \& &/'

PATH=/usr/lib/ccache:$PATH make -C linux -j "$(nproc)" ARCH=arm64 \
    CROSS_COMPILE=aarch64-linux-gnu- Image >make.log 2>&1 ||
    bail_out "cannot build the kernel: $(grep -m 1 error make.log)"

while read -r machine; do
    # shellcheck disable=SC2086 # a list
    selftest linux --append planted_bug=0 $machine
    is "with no bug chosen, the kernel passes${machine:+ under $machine}" "$status" 0
done < <(printf '%s\n' "${machines[@]}" | sort -u)
for number in "${!machines[@]}"; do
    # shellcheck disable=SC2086 # a list
    selftest linux --append "planted_bug=$number" ${machines[number]}
    IFS=';' read -ra wanted <<<"${cases[number]}"
    for case in "${wanted[@]}"; do
        is_caught "${names[number]}" "$case"
    done
done

tap_done
