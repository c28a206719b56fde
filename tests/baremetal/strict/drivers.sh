#!/usr/bin/env bash
# SPDX-License-Identifier: GPL-2.0-or-later
# Each faulty driver goes wrong or is reported, and each mended one works.
# usage: drivers.sh FAULTY.ELF MENDED.ELF SEEDS
seeds=$3
# shellcheck source=tests/baremetal/strict/common.sh
. "$BRBE_SOURCE/tests/baremetal/strict/common.sh"

# mended_works DRIVER [ADVICE]: every legal machine must run a right driver.
mended_works() {
    local properties all=

    for properties in profile-sync=early profile-sync=late,profile-unknown=ones \
        profile-sync=random,profile-unknown=random,pmu-skid=30; do
        drive mended "$1" "profile-check=on,$properties" -seed 1
        all+=$results$(sed "/profile-advice: ${2:-none}: /d" <<<"$err")
    done
    like "mended $1 is always right, and trips nothing" "${all//$'\n'/ }" '^r+$'
}

# goes_wrong DRIVER PROPERTIES: the faulty driver gets a wrong result with
# PROPERTIES, but not on the default machine.
goes_wrong() {
    drive faulty "$1" ""
    like "faulty $1 gets away with it by default" "$results$err" '^r+$'
    drive faulty "$1" "$2" -seed 1
    like "and goes wrong with $2" "$results" W
}

# findings PATTERN: print the last run's findings, without their PC unless
# PATTERN has USE. Some rules give the PC at which a write took effect or a
# record fell due, which varies.
findings() {
    if [[ $1 == *' USE:'* ]]; then
        grep profile-check <<<"$err"
    else
        sed -En 's/ \(EL2, physical .*//; /profile-check/s/, PC 0x[0-9a-f]+:/:/p' <<<"$err"
    fi
}

# trips DRIVER PATTERN: the faulty driver is reported once, in the same words on
# every machine. USE and CAUSE stand for the PCs that the driver gives.
trips() {
    local first pattern seed

    drive faulty "$1" profile-check=on
    pattern=${2/ USE:/ CPU 0, PC $use:}
    like "faulty $1 is reported" "$err" "profile-check: ${pattern/CAUSE/at PC $cause}"
    is "once" "$(wc -l <<<"$err")" 1
    first=$(findings "$2")
    drive faulty "$1" "profile-check=on,$late,$ones"
    is "in the same words with late effects and ones" "$(findings "$2")" "$first"
    for seed in $(seq "$seeds"); do
        drive faulty "$1" "profile-check=on,$random,profile-unknown=random" -seed "$seed"
        is "and with seed $seed" "$(findings "$2")" "$first"
    done
}

# driver NAME PROPERTIES PATTERN: all three checks above. Either of the last two
# arguments may be empty, which leaves its check out.
driver() {
    [ -z "$2" ] || goes_wrong "$1" "$2"
    [ -z "${3:-}" ] || trips "$1" "$3"
    mended_works "$1"
}

late=profile-sync=late
random=profile-sync=random
ones=profile-unknown=ones
isb='missing-isb: USE:'

driver pause_then_read $late "$isb a record is read .*BRBFCR_EL1.PAUSED CAUSE"
driver change_bank $late "$isb a record is read .*BRBFCR_EL1.BANK CAUSE"
driver resume_then_branch $late
driver configure_then_resume $random "$isb BRBFCR_EL1.* BRBCR_EL1 CAUSE"
driver pause_then_invalidate $late "$isb BRB IALL runs .*PAUSED CAUSE"
driver invalidate_then_read $late "$isb a record is read before BRB IALL CAUSE"
driver inject_then_read $late "$isb a record is read before BRB INJ CAUSE"
levels=el2 driver read_by_other_name $late "$isb BRBCR_EL2 is read .* CAUSE"
driver replace_program "" "outlived-record: USE: record 0 .* has since left"
driver switch_task "" "foreign-record: USE: record 0 .*another task's"
levels=el2 driver freeze_in_host "" "wrong-freeze: .* CAUSE: .*BRBCR_EL12"
driver freeze_on_cycles "" "wrong-freeze: .* CAUSE: the cycle counter never"
driver first_filter_then_record "" "$isb BRBCR_EL1 is written .*BRBFCR_EL1 CAUSE"
driver first_bank_then_read "" "$isb a record is read .*BRBFCR_EL1 CAUSE"
driver pause_branch_invalidate $late "$isb BRB IALL runs .*PAUSED CAUSE"
driver trust_brbfcr "" "unknown-state: USE: .*First write BRBFCR_EL1\."
driver trust_records $ones "unknown-state: USE: .*First run BRB IALL\."
driver trust_flags $ones "unknown-state: USE: .* CAUSE .* flags 0x3f are UNKNOWN"
driver trust_count $ones "unknown-state: USE: .* CAUSE .* flags 0x1 are UNKNOWN"
driver inject_twice "" "unknown-state: USE: BRB INJ .*First write BRBINFINJ_EL1\."
CPU+=,pmu-skid=30 driver trust_freeze "" "read-while-recording: USE:"
mended_works change_filter_while_recording live-change

driver retype_then_enable $random "$isb PMCNTENSET_EL0 .*PMEVTYPER0_EL0 CAUSE"
driver disable_then_read $late "$isb PMEVCNTR0_EL0 is read .*PMCNTENCLR_EL0 CAUSE"
driver mask_then_load_flags $random "$isb PMOVSSET_EL0 .*PMINTENCLR_EL1 CAUSE"
levels=el2 driver partition_then_read $late "$isb PMEVCNTR5_EL0 .*MDCR_EL2 CAUSE"
driver disable_then_load $random "$isb PMEVCNTR0_EL0 is written .* CAUSE"
driver select_then_read $late "$isb PMXEVTYPER_EL0 is read .*PMSELR_EL0 CAUSE"
driver set_then_read_back $late "$isb PMINTENSET_EL1 is read .* CAUSE"
driver zero_then_read $late "$isb PMEVCNTR0_EL0 is read .*PMCR_EL0.P CAUSE"
driver enable_then_increment $late "$isb PMSWINC_EL0 .*PMCNTENSET_EL0 CAUSE"
driver time_a_region $late
driver look_for_overflow $late
driver poll_a_count ""
driver trust_enables $ones "unknown-state: USE: .*0x8000003f to PMCNTENCLR_EL0"
driver trust_cycle_filter $ones "unknown-state: USE: .*PMCCFILTR_EL0"
driver first_filter_then_enable "" "$isb PMCNTENSET_EL0 .*PMCCFILTR_EL0 CAUSE"
driver first_clear_then_start "" "$isb PMCR_EL0 .*PMCNTENCLR_EL0 CAUSE"
driver first_select_then_read "" "$isb PMXEVTYPER_EL0 is read .*PMSELR_EL0 CAUSE"
driver reload_then_enable "" "$isb PMCNTENSET_EL0 .*PMEVCNTR0_EL0 CAUSE"
driver trust_pmselr "" "unknown-state: USE: .*PMSELR_EL0 is UNKNOWN"
levels=el2 driver trust_partition $ones "unknown-state: USE: .*0x30 to PMCNTENCLR"
levels=el2 CPU+=,profile-power-down=on driver "trust_pmuserenr times=1" "" \
    "unknown-state: .*PMUSERENR_EL0 is UNKNOWN"
driver stop_and_zero ""
driver zero_and_start ""
driver stop_then_handle $late
driver stop_then_zero $random "$isb PMCR_EL0.P is written .*PMCNTENCLR_EL0 CAUSE"

drain='incomplete-drain: USE: PMB(PTR|SR)_EL1 is read .*PSB CSYNC CAUSE:'
driver "no_drain times=1" $late "missing-drain: USE: PMBPTR_EL1 is read"
driver no_isb_before_psb $late "$drain no ISB lies between"
driver no_dsb $late "$drain no DSB"
driver dsb_of_stores_alone $late "$drain no DSB for loads and stores"
driver no_isb_after_dsb $late "$drain no ISB follows its DSB"
driver no_isb_after_psb $late "$drain no ISB follows it\."
driver sample_between_isbs "" "missing-drain: USE: PMBPTR_EL1 is read"
driver "poll_for_full_buffer times=4" ""
driver "disable_then_drain times=1" $late "missing-drain: USE: PMBLIMITR_EL1"
driver point_then_enable "" "$isb PMBLIMITR_EL1 .*PMBPTR_EL1 CAUSE"
driver filter_then_start $random "$isb PMSCR_EL1 .*PMSFCR_EL1 CAUSE"
levels=el2 driver take_buffer_then_drain $late \
    "regime-change: USE: .*MDCR_EL2 changes the EL .* records may be pending"
levels=el2 driver take_enabled_buffer "" \
    "regime-change: USE: .*MDCR_EL2 changes the EL .* while it is enabled"
driver remap_then_drain $late "regime-change: USE: .*TTBR1_EL1 changes where"
fault="buffer-fault: .*write to 0x80000000"
driver map_on_demand "" "$fault meets a stage 1 translation fault at level 3\."
driver map_read_only "" "$fault meets a stage 1 permission fault at level 3\."
driver map_a_device "" "$fault goes to physical 0x9000000, which is not RAM"
CPU+=,spe-version=v1p4 trips map_a_device "$fault .* not RAM"
levels=el2 driver map_stage2_on_demand "" \
    "$fault meets a stage 2 translation fault at level 1, for IPA 0xc0.*000 under"
driver unmap_then_drain $late
drive faulty unmap_then_drain profile-check=on,$late
like "a record that is written late explains its fault" "$err" "$fault meets"
driver write_controls_while_sampling ""
levels=el3 driver switch_world_then_drain $late \
    "regime-change: USE: .*SCR_EL3 changes whether this Security state"
driver "trust_pmscr times=1" $ones "unknown-state: .*PMSCR_EL1 is UNKNOWN"
driver first_filter_then_sample "" "$isb PMSCR_EL1 .*PMSFCR_EL1 CAUSE"
driver trust_event_filter $ones "unknown-state: USE: .*PMSEVFR_EL1 is UNKNOWN"
driver trust_pointer "" "unknown-state: USE: .*PMBPTR_EL1 is UNKNOWN"
levels=el2 CPU+=,profile-power-down=on driver "trust_owner times=1" $ones \
    "unknown-state: USE: .*MDCR_EL2.E2PB is UNKNOWN"

# warns DRIVER CONTROL: QEMU warns of EL3's CONTROL, though no property asks.
warns() {
    levels=el3 drive faulty "$1" ""
    like "firmware that leaves $2 wrong is warned" "$err" "_EL3.$2 is "
    is "once, for 40 traps" "$(wc -l <<<"$err") ${#results} ${results//W/}" "1 40 "
    levels=el3 mended_works "$1"
}

warns firmware_traps_pmu TPM
warns firmware_keeps_buffer NSPB
warns firmware_keeps_filter EnPMSN

CPU+=,pmu-version=v3p9
warns firmware_keeps_pmuacr EnPM2
warns firmware_keeps_fgt2 FGTEn2
driver zero_insns_then_read $late "$isb PMICNTR_EL0 is read .*PMZR_EL0 CAUSE"
driver filter_insns_then_enable $random \
    "$isb PMCNTENSET_EL0 .*PMICFILTR_EL0 CAUSE.*the instruction counter"
driver trust_insn_filter $ones "unknown-state: USE: .*PMICFILTR_EL0"
driver trust_pmuacr $ones "unknown-state: USE: .*PMUACR_EL1 is UNKNOWN"
driver clear_32_bits ""

CPU=max,brbe=on,ete=on
drain='USE: TRB.* while trace may be pending'
driver read_without_tsb $late "missing-drain: $drain. First prohibit trace"
driver disable_without_tsb $late "missing-drain: $drain"
driver tsb_too_soon "" "incomplete-drain: $drain.*CAUSE: .* end of tracing"
driver tsb_then_read $late "incomplete-drain: $drain.*CAUSE: no ISB follows it"
driver tsb_then_load $late
driver enable_then_allow "" "$isb TRFCR_EL1 .*TRBLIMITR_EL1 CAUSE.*discarded"
driver disable_then_poll $late "$isb TRCSTATR is read .*TRCPRGCTLR CAUSE"
driver disable_then_program "" "$isb TRCSYNCPR .*TRCPRGCTLR CAUSE"
driver program_while_enabled "" "write-while-enabled: USE: TRCSYNCPR"
driver move_enabled_buffer "" "write-while-enabled: USE: TRBPTR_EL1"
driver trust_view "" "unknown-state: USE: .*TRCVICTLR is UNKNOWN"
driver trust_trace_status $ones "unknown-state: USE: .*TRBSR_EL1 is UNKNOWN"
driver trace_past_limit "" "buffer-range: .*outside TRBE's buffer"
driver trace_to_unmapped "" "buffer-fault: .*TRBE's write .*translation fault"
levels=el2 driver take_traced_buffer "" \
    "regime-change: USE: .*MDCR_EL2 changes the EL that owns TRBE's buffer"

drive faulty change_bank profile-check=on -D log
like "with -D a finding is in the log" "$(<log)" "^profile-check: missing-isb"
like "and still on stderr" "$err" "profile-check: missing-isb"

tap_done
