/*
 * The exact PMU's system registers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu-features.h"
#include "access.h"
#include "check.h"
#include "counters.h"
#include "cpregs.h"
#include "identity.h"
#include "../core/random.h"
#include "../core/update.h"

static uint64_t pmcr_bits(CPUARMState *env, unsigned counter)
{
    return PMCR_WRITABLE_MASK |
           (id_spe(env_archcpu(env)) >= ID_SPE_V1P2 ? PMCR_FZS : 0);
}

static uint64_t counter_bits(CPUARMState *env, unsigned counter)
{
    return pmu_counter_mask(env);
}

static uint64_t pmselr_bits(CPUARMState *env, unsigned counter)
{
    return PMU_COUNTERS - 1;
}

static uint64_t pmuserenr_bits(CPUARMState *env, unsigned counter)
{
    return R_PMUSERENR_EN_MASK | R_PMUSERENR_SW_MASK | R_PMUSERENR_CR_MASK |
           R_PMUSERENR_ER_MASK;
}

static uint64_t pmccntr_bits(CPUARMState *env, unsigned counter)
{
    return UINT64_MAX;
}

/* Selecting a counter that is not there is CONSTRAINED UNPREDICTABLE. */
static uint64_t event_count_bits(CPUARMState *env, unsigned counter)
{
    if (counter >= pmu_num_counters(env)) {
        return 0;
    }
    return cpu_isar_feature(any_pmuv3p5, env_archcpu(env)) ? UINT64_MAX :
                                                             UINT32_MAX;
}

static uint64_t type_bits(CPUARMState *env, unsigned counter)
{
    ARMCPU *cpu = env_archcpu(env);
    uint64_t bits = counter == CYCLE_COUNTER ? PMCCFILTR_EL0 : PMXEVTYPER_MASK;

    if (arm_feature(env, ARM_FEATURE_EL3) &&
        arm_feature(env, ARM_FEATURE_EL2) && cpu_isar_feature(aa64_sel2, cpu)) {
        bits |= PMXEVTYPER_SH;
    }
    if (cpu_isar_feature(aa64_rme, cpu)) {
        bits |= PMXEVTYPER_RLK | PMXEVTYPER_RLU | PMXEVTYPER_RLH;
    }
    return pmu_counter_mask(env) & BIT_ULL(counter) ? bits : 0;
}

#define STORED_IN(field) .offset = offsetof(PMURegisters, field)

/* Where two rows share their storage, only one of them is migrated. */
static const PMURegister registers[] = {
    { .name = "PMCR_EL0", .name32 = "PMCR", .crn = 9, .crm = 12, .opc2 = 0,
      .access = PL0_RW, .fgt = FGT_PMCR_EL0, .el2_traps = MDCR_TPMCR,
      STORED_IN(pmcr), .defined = pmcr_bits, .migrate = MIGRATE_AA64 },
    { .name = "PMCNTENSET_EL0", .name32 = "PMCNTENSET",
      .crn = 9, .crm = 12, .opc2 = 1, .access = PL0_RW, .fgt = FGT_PMCNTEN,
      STORED_IN(enabled), .defined = counter_bits,
      .writing = WRITE_SETS, .migrate = MIGRATE_AA64 },
    { .name = "PMCNTENCLR_EL0", .name32 = "PMCNTENCLR",
      .crn = 9, .crm = 12, .opc2 = 2, .access = PL0_RW, .fgt = FGT_PMCNTEN,
      STORED_IN(enabled), .defined = counter_bits,
      .writing = WRITE_CLEARS },
    { .name = "PMOVSSET_EL0", .name32 = "PMOVSSET",
      .crn = 9, .crm = 14, .opc2 = 3, .access = PL0_RW, .fgt = FGT_PMOVS,
      STORED_IN(overflowed), .defined = counter_bits, .writing = WRITE_SETS },
    { .name = "PMOVSCLR_EL0", .name32 = "PMOVSR",
      .crn = 9, .crm = 12, .opc2 = 3, .access = PL0_RW, .fgt = FGT_PMOVS,
      STORED_IN(overflowed), .defined = counter_bits,
      .writing = WRITE_CLEARS, .migrate = MIGRATE_AA32 },
    { .name = "PMINTENSET_EL1", .name32 = "PMINTENSET",
      .crn = 9, .crm = 14, .opc2 = 1, .access = PL1_RW, .fgt = FGT_PMINTEN,
      STORED_IN(interrupts), .defined = counter_bits,
      .writing = WRITE_SETS, .migrate = MIGRATE_AA64 },
    { .name = "PMINTENCLR_EL1", .name32 = "PMINTENCLR",
      .crn = 9, .crm = 14, .opc2 = 2, .access = PL1_RW, .fgt = FGT_PMINTEN,
      STORED_IN(interrupts), .defined = counter_bits,
      .writing = WRITE_CLEARS },
    { .name = "PMSWINC_EL0", .name32 = "PMSWINC",
      .crn = 9, .crm = 12, .opc2 = 4, .access = PL0_W, .fgt = FGT_PMSWINC_EL0,
      .el0_writes = R_PMUSERENR_SW_MASK,
      .defined = counter_bits, .writing = WRITE_INCREMENTS },
    { .name = "PMSELR_EL0", .name32 = "PMSELR",
      .crn = 9, .crm = 12, .opc2 = 5, .access = PL0_RW, .fgt = FGT_PMSELR_EL0,
      .el0_reads = R_PMUSERENR_ER_MASK, .el0_writes = R_PMUSERENR_ER_MASK,
      STORED_IN(pmselr), .defined = pmselr_bits,
      .migrate = MIGRATE_AA64 },
    { .name = "PMUSERENR_EL0", .name32 = "PMUSERENR",
      .crn = 9, .crm = 14, .opc2 = 0, .access = PL0_R | PL1_RW,
      .fgt = FGT_PMUSERENR_EL0, .el0_always = true,
      STORED_IN(pmuserenr), .defined = pmuserenr_bits,
      .migrate = MIGRATE_AA32 },
    { .name = "PMCCNTR_EL0", .name32 = "PMCCNTR",
      .crn = 9, .crm = 13, .opc2 = 0, .access = PL0_RW, .fgt = FGT_PMCCNTR_EL0,
      .el0_reads = R_PMUSERENR_CR_MASK, .counter = COUNTER_CYCLES,
      STORED_IN(count), .defined = pmccntr_bits, .migrate = MIGRATE_AA64 },
    { .name = "PMCCFILTR_EL0", .name32 = "PMCCFILTR",
      .crn = 14, .crm = 15, .opc2 = 7, .access = PL0_RW,
      .fgt = FGT_PMCCFILTR_EL0, .counter = COUNTER_CYCLES,
      STORED_IN(type), .defined = type_bits, .migrate = MIGRATE_AA64 },
    { .name = "PMXEVTYPER_EL0", .name32 = "PMXEVTYPER",
      .crn = 9, .crm = 13, .opc2 = 1, .access = PL0_RW,
      .fgt = FGT_PMEVTYPERN_EL0, .counter = COUNTER_SELECTED,
      STORED_IN(type), .defined = type_bits },
    { .name = "PMXEVCNTR_EL0", .name32 = "PMXEVCNTR",
      .crn = 9, .crm = 13, .opc2 = 2, .access = PL0_RW,
      .fgt = FGT_PMEVCNTRN_EL0, .el0_reads = R_PMUSERENR_ER_MASK,
      .counter = COUNTER_SELECTED,
      STORED_IN(count), .defined = event_count_bits },
    /* One of these for each counter, from this encoding up */
    { .name = "PMEVCNTR", .crn = 14, .crm = 8, .access = PL0_RW,
      .fgt = FGT_PMEVCNTRN_EL0, .el0_reads = R_PMUSERENR_ER_MASK,
      .counter = COUNTER_NUMBERED,
      STORED_IN(count), .defined = event_count_bits, .migrate = MIGRATE_AA64 },
    { .name = "PMEVTYPER", .crn = 14, .crm = 12, .access = PL0_RW,
      .fgt = FGT_PMEVTYPERN_EL0, .counter = COUNTER_NUMBERED,
      STORED_IN(type), .defined = type_bits, .migrate = MIGRATE_AA64 },
};

/* The part of the PMU's state that one access reaches */
typedef struct PMUView {
    uint64_t *storage;
    uint64_t readable, writable;
} PMUView;

static bool is_stored_in(const ARMCPRegInfo *ri, size_t offset)
{
    return ((const PMURegister *)register_row(ri))->offset == offset;
}

#define IS_STORED_IN(ri, field) is_stored_in(ri, offsetof(PMURegisters, field))

static PMUView view_of(CPUARMState *env, const ARMCPRegInfo *ri)
{
    const PMURegister *row = register_row(ri);
    unsigned counter = pmu_register_counter(env, ri);
    uint64_t defined = row->defined(env, counter);
    uint64_t reach = UINT64_MAX;

    if (ri->state == ARM_CP_STATE_AA32 && !(ri->type & ARM_CP_64BIT)) {
        /* AArch32 has no filter bit for EL3. */
        reach = UINT32_MAX &
                ~(IS_STORED_IN(ri, type) ? PMXEVTYPER_M : 0);
    }
    return (PMUView) {
        .storage = (uint64_t *)((char *)pmu_state(env)->live + row->offset) +
                   counter,
        /* Only PMCR has read-only bits. */
        .readable = reach & (row->counter ? defined : UINT64_MAX),
        .writable = reach & defined,
    };
}

static uint64_t pmu_raw_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    PMUView view = view_of(env, ri);

    return *view.storage & view.readable;
}

static void pmu_raw_write(CPUARMState *env, const ARMCPRegInfo *ri,
                          uint64_t value)
{
    PMUView view = view_of(env, ri);

    *view.storage = (*view.storage & ~view.writable) | (value & view.writable);
}

/* BRBE's freeze may skid no further than this. */
static void note_flags_read(CPUARMState *env, uint64_t flags)
{
    PMUState *pmu = pmu_state(env);

    if (pmu->unread_overflows & flags) {
        pmu->unread_overflows &= ~flags;
        clock_make_due(env);
    }
}

static uint64_t read_word(CPUARMState *env, const ARMCPRegInfo *ri,
                          const uint64_t *word)
{
    uint64_t flags;

    if (IS_STORED_IN(ri, count)) {
        return profile_read_moving(env, ri, word,
                                   BIT_ULL(pmu_register_counter(env, ri)));
    }
    if (!IS_STORED_IN(ri, overflowed)) {
        return profile_read(env, ri, word);
    }
    flags = profile_read_moving(env, ri, word, ACTIVE_COUNTERS);
    note_flags_read(env, flags);
    return flags;
}

static uint64_t pmu_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    const PMURegister *row = register_row(ri);
    PMUView view = view_of(env, ri);
    uint64_t value;

    profile_before_read(env);
    pmu_account(env);
    if (profile_checking(env)) {
        pmu_check_selection(env, ri, "is read");
    }
    value = read_word(env, ri, view.storage) & view.readable;
    if (row->writing != WRITE_PLAIN) {
        return value & pmu_visible_counters(env);
    }
    if (IS_STORED_IN(ri, pmcr) && profile_under_el2(env)) {
        return (value & ~PMCRN_MASK) |
               (profile_mdcr_el2(env) & MDCR_HPMN) << PMCRN_SHIFT;
    }
    return value;
}

static void zero_counters(CPUARMState *env, uint64_t pmcr)
{
    uint64_t counters = pmu_visible_counters(env) &
                        ((pmcr & PMCRP ? EVENT_COUNTER_BITS : 0) |
                         (pmcr & PMCRC ? CYCLE_COUNTER_BIT : 0));

    FOR_EACH_COUNTER(counter, counters) {
        profile_write(env, &(ProfileWrite) {
            .name = counter == CYCLE_COUNTER ? "PMCR_EL0.C" : "PMCR_EL0.P",
            .word = &pmu_state(env)->live->count[counter], .clear = UINT64_MAX,
            .indirect = true,
            .concerns = BIT_ULL(counter), .setup_bits = UINT64_MAX,
        });
    }
}

static ProfileWrite describe_write(CPUARMState *env, const ARMCPRegInfo *ri,
                                   uint64_t value)
{
    const PMURegister *row = register_row(ri);
    PMUView view = view_of(env, ri);
    uint64_t counters = value & pmu_visible_counters(env);
    ProfileWrite write = {
        .ri = ri, .word = view.storage, .setup_bits = UINT64_MAX,
        .indirect = row->writing != WRITE_PLAIN,
    };

    if (row->writing == WRITE_SETS) {
        write.set = counters;
    } else if (row->writing == WRITE_CLEARS) {
        write.clear = counters;
    } else {
        write.clear = view.writable;
        write.set = value & view.writable;
    }
    if (row->counter) {
        write.concerns = BIT_ULL(pmu_register_counter(env, ri));
    } else if (IS_STORED_IN(ri, overflowed)) {
        write.concerns = write.clear & profile_as_written(env, write.word);
    }
    return write;
}

static void pmu_write(CPUARMState *env, const ARMCPRegInfo *ri, uint64_t value)
{
    const PMURegister *row = register_row(ri);
    ProfileWrite write;

    profile_before_write(env);
    write = describe_write(env, ri, value);
    if (row->writing == WRITE_INCREMENTS) {
        value &= pmu_visible_counters(env);
        if (profile_checking(env)) {
            pmu_check_increment(env, value);
        }
        pmu_increment(env, value);
    } else {
        if (profile_checking(env)) {
            pmu_check_write(env, &write);
        }
        profile_write(env, &write);
        if (IS_STORED_IN(ri, pmcr)) {
            zero_counters(env, value);
        }
    }
    profile_after_write(env);
}

/* PMCR.E, and FZS on a CPU with AArch32, are all that a reset clears. */
void pmu_forget_registers(CPUARMState *env)
{
    PMURegisters *live = pmu_state(env)->live;
    uint64_t counters = pmu_counter_mask(env);

    live->pmcr |= profile_unknown(env, PMCR_WRITABLE_MASK & ~PMCRE);
    live->pmselr = profile_unknown(env, pmselr_bits(env, 0));
    live->pmuserenr = profile_unknown(env, pmuserenr_bits(env, 0));
    live->enabled = profile_unknown(env, counters);
    live->interrupts = profile_unknown(env, counters);
    live->overflowed = profile_unknown(env, counters);
    FOR_EACH_COUNTER(counter, counters) {
        live->type[counter] = profile_unknown(env, type_bits(env, counter));
        live->count[counter] = profile_unknown(env,
            counter == CYCLE_COUNTER ? UINT64_MAX :
                                       event_count_bits(env, counter));
    }
}

static ARMCPRegInfo common_info(const PMURegister *row, unsigned number)
{
    bool has_own_value = row->counter != COUNTER_SELECTED &&
                         row->writing != WRITE_INCREMENTS;

    return (ARMCPRegInfo) {
        .crn = row->crn, .crm = row->crm + number / 8,
        .opc2 = row->opc2 + number % 8,
        .type = ARM_CP_IO | (has_own_value ? 0 : ARM_CP_NO_RAW),
        .access = row->access, .accessfn = pmu_register_access, .fgt = row->fgt,
        .readfn = pmu_read, .raw_readfn = pmu_raw_read,
        .writefn = pmu_write, .raw_writefn = pmu_raw_write,
    };
}

static void define_views(ARMCPU *cpu, const PMURegister *row, unsigned number,
                         const char *name, const char *name32)
{
    ARMCPRegInfo wide = common_info(row, number), narrow = wide;

    wide.name = name;
    wide.state = ARM_CP_STATE_AA64;
    wide.opc0 = 3;
    wide.opc1 = row->access == PL1_RW ? 0 : 3;
    wide.type |= row->migrate == MIGRATE_AA64 ? 0 : ARM_CP_ALIAS;
    define_register_from_row(cpu, wide, row);

    narrow.name = name32;
    narrow.cp = 15;
    narrow.type |= row->migrate == MIGRATE_AA32 ? 0 : ARM_CP_ALIAS;
    if (row->defined == pmccntr_bits) {
        /* MRRC reaches all 64 bits, and that view is the one for gdb. */
        ARMCPRegInfo pair = narrow;

        pair.type |= ARM_CP_64BIT;
        pair.crn = 0;
        pair.crm = 9;
        define_register_from_row(cpu, pair, row);
        narrow.type |= ARM_CP_NO_GDB;
    }
    define_register_from_row(cpu, narrow, row);
}

static void define_numbered(ARMCPU *cpu, const PMURegister *row)
{
    for (unsigned n = 0; n < pmu_num_counters(&cpu->env); n++) {
        g_autofree char *name32 = g_strdup_printf("%s%u", row->name, n);
        g_autofree char *name = g_strconcat(name32, "_EL0", NULL);

        define_views(cpu, row, n, name, name32);
    }
}

void pmu_define_registers(ARMCPU *cpu)
{
    for (size_t i = 0; i < ARRAY_SIZE(registers); i++) {
        const PMURegister *row = &registers[i];

        if (row->counter == COUNTER_NUMBERED) {
            define_numbered(cpu, row);
        } else {
            define_views(cpu, row, 0, row->name, row->name32);
        }
    }
    pmu_define_id_registers(cpu);
}
