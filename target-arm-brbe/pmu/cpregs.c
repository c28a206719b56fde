/*
 * The exact PMU's system registers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * Each register is a row of registers[], and all rows share one accessfn, one
 * readfn and one writefn. view_of() finds the word of PMURegisters that an
 * access reaches. The guest's write becomes a ProfileWrite, and the core
 * decides when it takes effect. The raw accessors go straight to the word in
 * effect.
 */

#include "qemu/osdep.h"
#include "access.h"
#include "check.h"
#include "counters.h"
#include "cpregs.h"
#include "fields.h"
#include "identity.h"
#include "../core/unknown.h"
#include "../core/update.h"

#define STORED_IN(field) .offset = offsetof(PMURegisters, field)

/* Where two rows share their storage, only one of them is migrated. */
static const PMURegister registers[] = {
    { .name = "PMCR_EL0", .name32 = "PMCR", .crn = 9, .crm = 12, .opc2 = 0,
      .access = PL0_RW, .fgt = FGT_PMCR_EL0, .el2_traps = MDCR_TPMCR,
      .el0_traps = R_PMUSERENR_UEN_MASK,
      STORED_IN(pmcr), .defined = pmcr_bits, .migrate = MIGRATE_AA64 },
    { .name = "PMCNTENSET_EL0", .name32 = "PMCNTENSET",
      .crn = 9, .crm = 12, .opc2 = 1, .access = PL0_RW, .fgt = FGT_PMCNTEN,
      STORED_IN(enabled), .defined = pmu_mask_bits,
      .writing = WRITE_SETS, .migrate = MIGRATE_AA64 },
    { .name = "PMCNTENCLR_EL0", .name32 = "PMCNTENCLR",
      .crn = 9, .crm = 12, .opc2 = 2, .access = PL0_RW, .fgt = FGT_PMCNTEN,
      STORED_IN(enabled), .defined = pmu_mask_bits,
      .writing = WRITE_CLEARS },
    { .name = "PMOVSSET_EL0", .name32 = "PMOVSSET",
      .crn = 9, .crm = 14, .opc2 = 3, .access = PL0_RW, .fgt = FGT_PMOVS,
      STORED_IN(overflowed), .defined = pmu_mask_bits, .writing = WRITE_SETS },
    { .name = "PMOVSCLR_EL0", .name32 = "PMOVSR",
      .crn = 9, .crm = 12, .opc2 = 3, .access = PL0_RW, .fgt = FGT_PMOVS,
      STORED_IN(overflowed), .defined = pmu_mask_bits,
      .writing = WRITE_CLEARS, .migrate = MIGRATE_AA32 },
    { .name = "PMINTENSET_EL1", .name32 = "PMINTENSET",
      .crn = 9, .crm = 14, .opc2 = 1, .access = PL1_RW, .fgt = FGT_PMINTEN,
      STORED_IN(interrupts), .defined = pmu_mask_bits,
      .writing = WRITE_SETS, .migrate = MIGRATE_AA64 },
    { .name = "PMINTENCLR_EL1", .name32 = "PMINTENCLR",
      .crn = 9, .crm = 14, .opc2 = 2, .access = PL1_RW, .fgt = FGT_PMINTEN,
      STORED_IN(interrupts), .defined = pmu_mask_bits,
      .writing = WRITE_CLEARS },
    { .name = "PMSWINC_EL0", .name32 = "PMSWINC",
      .crn = 9, .crm = 12, .opc2 = 4, .access = PL0_W, .fgt = FGT_PMSWINC_EL0,
      .el0_writes = R_PMUSERENR_SW_MASK,
      .defined = pmu_mask_bits, .writing = WRITE_INCREMENTS },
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
      STORED_IN(count), .defined = pmu_fixed_count_bits,
      .migrate = MIGRATE_AA64 },
    { .name = "PMCCFILTR_EL0", .name32 = "PMCCFILTR",
      .crn = 14, .crm = 15, .opc2 = 7, .access = PL0_RW,
      .fgt = FGT_PMCCFILTR_EL0, .counter = COUNTER_CYCLES,
      STORED_IN(type), .defined = pmu_type_bits, .migrate = MIGRATE_AA64 },
    { .name = "PMXEVTYPER_EL0", .name32 = "PMXEVTYPER",
      .crn = 9, .crm = 13, .opc2 = 1, .access = PL0_RW,
      .fgt = FGT_PMEVTYPERN_EL0, .counter = COUNTER_SELECTED,
      STORED_IN(type), .defined = pmu_type_bits },
    { .name = "PMXEVCNTR_EL0", .name32 = "PMXEVCNTR",
      .crn = 9, .crm = 13, .opc2 = 2, .access = PL0_RW,
      .fgt = FGT_PMEVCNTRN_EL0, .el0_reads = R_PMUSERENR_ER_MASK,
      .counter = COUNTER_SELECTED,
      STORED_IN(count), .defined = pmu_event_count_bits },
    { .name = "PMICNTR_EL0", .crn = 9, .crm = 4, .opc2 = 0, .access = PL0_RW,
      .fgt2 = FGT2_PMICNTR, .needs_enpm2 = true, .counter = COUNTER_INSNS,
      STORED_IN(count), .defined = pmu_fixed_count_bits,
      .migrate = MIGRATE_AA64 },
    { .name = "PMICFILTR_EL0", .crn = 9, .crm = 6, .opc2 = 0, .access = PL0_RW,
      .fgt2 = FGT2_PMICFILTR, .needs_enpm2 = true, .counter = COUNTER_INSNS,
      STORED_IN(type), .defined = pmu_type_bits, .migrate = MIGRATE_AA64 },
    { .name = "PMUACR_EL1", .crn = 9, .crm = 14, .opc2 = 4, .access = PL1_RW,
      .fgt2 = FGT2_PMUACR, .needs_enpm2 = true,
      STORED_IN(pmuacr), .defined = pmu_mask_bits, .migrate = MIGRATE_AA64 },
    { .name = "PMZR_EL0", .crn = 9, .crm = 13, .opc2 = 4, .access = PL0_W,
      .fgt2 = FGT2_PMZR, .defined = pmu_mask_bits, .writing = WRITE_ZEROES },
    /* Each row from here on is a register per counter, encoded upwards. */
    { .name = "PMEVCNTR", .crn = 14, .crm = 8, .access = PL0_RW,
      .fgt = FGT_PMEVCNTRN_EL0, .el0_reads = R_PMUSERENR_ER_MASK,
      .counter = COUNTER_NUMBERED,
      STORED_IN(count), .defined = pmu_event_count_bits,
      .migrate = MIGRATE_AA64 },
    { .name = "PMEVTYPER", .crn = 14, .crm = 12, .access = PL0_RW,
      .fgt = FGT_PMEVTYPERN_EL0, .counter = COUNTER_NUMBERED,
      STORED_IN(type), .defined = pmu_type_bits, .migrate = MIGRATE_AA64 },
};

/* The part of the PMU's state that one access reaches */
typedef struct PMUView {
    uint64_t *storage;
    uint64_t readable, writable;
} PMUView;

/* False for PMSWINC and PMZR, which only act on the counts */
static bool has_own_value(const PMURegister *row)
{
    return row->writing != WRITE_INCREMENTS && row->writing != WRITE_ZEROES;
}

static bool is_stored_in(const ARMCPRegInfo *ri, size_t offset)
{
    const PMURegister *row = register_row(ri);

    return has_own_value(row) && row->offset == offset;
}

#define IS_STORED_IN(ri, field) is_stored_in(ri, offsetof(PMURegisters, field))

/* The bits of the AArch64 register that its 32-bit AArch32 view has */
static uint64_t bits_in_aarch32(const ARMCPRegInfo *ri)
{
    if (IS_STORED_IN(ri, pmuserenr)) {
        return UINT32_MAX & ~(R_PMUSERENR_UEN_MASK | R_PMUSERENR_IR_MASK);
    }
    return UINT32_MAX & ~(IS_STORED_IN(ri, type) ? PMXEVTYPER_M : 0);
}

static PMUView view_of(CPUARMState *env, const ARMCPRegInfo *ri)
{
    const PMURegister *row = register_row(ri);
    unsigned counter = pmu_register_counter(env, ri);
    uint64_t defined = row->defined(env, counter);
    uint64_t reach = UINT64_MAX;
    /* Only PMCR and PMICFILTR have read-only bits. */
    bool reads_all = !row->counter || row->counter == COUNTER_INSNS;

    if (ri->state == ARM_CP_STATE_AA32 && !(ri->type & ARM_CP_64BIT)) {
        reach = bits_in_aarch32(ri);
    }
    return (PMUView) {
        .storage = (uint64_t *)((char *)pmu_state(env)->live + row->offset) +
                   counter,
        .readable = reach & (reads_all ? UINT64_MAX : defined),
        .writable = reach & defined,
    };
}

/* The bits of @ri that the guest's access reaches. The rest are RAZ/WI. */
static uint64_t permitted_bits(CPUARMState *env, const ARMCPRegInfo *ri,
                               bool isread)
{
    const PMURegister *row = register_row(ri);

    if (row->defined == pmu_mask_bits) {
        return pmu_reachable_counters(env, row, isread);
    }
    return !row->counter || !pmu_is_under_pmuacr(env) ||
           (pmu_reachable_counters(env, row, isread) &
            BIT_ULL(pmu_register_counter(env, ri))) ? UINT64_MAX : 0;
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

    if (IS_STORED_IN(ri, pmcr)) {
        view.writable |= PMCR_CORRECTED_ON_LOAD;
    }
    *view.storage = (*view.storage & ~view.writable) | (value & view.writable);
}

/*
 * Once the guest has read an overflow flag, BRBE's freeze may skid no further,
 * so end the plan.
 */
static void note_flags_read(CPUARMState *env, uint64_t flags)
{
    PMUState *pmu = pmu_state(env);

    if (pmu->unread_overflows & flags) {
        pmu->unread_overflows &= ~flags;
        clock_make_due(env);
    }
}

/* The visible value of @word. Counts and flags move while counters run. */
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
    PMUView view = view_of(env, ri);
    uint64_t value;

    profile_before_read(env);
    pmu_account(env);
    value = read_word(env, ri, view.storage) & view.readable &
            permitted_bits(env, ri, true);
    if (IS_STORED_IN(ri, pmcr) && profile_under_el2(env)) {
        /* N is the effective HPMN, which is never above the real N. */
        return (value & ~PMCRN_MASK) |
               ctpop64(pmu_exposed_counters(env) & EVENT_COUNTER_BITS) <<
               PMCRN_SHIFT;
    }
    return value;
}

/* Zero the counts of @counters. Findings call the write @name. */
static void zero_counters(CPUARMState *env, const char *name, uint64_t counters)
{
    FOR_EACH_COUNTER(counter, counters) {
        profile_write(env, &(ProfileWrite) {
            .name = name,
            .word = &pmu_state(env)->live->count[counter], .clear = UINT64_MAX,
            .indirect = true, .moves = true,
            .concerns = BIT_ULL(counter), .setup_bits = UINT64_MAX,
        });
    }
}

/*
 * Turn the guest's write into the bits to clear and set, and the activities
 * that profile-check takes the write to set up anew.
 */
static ProfileWrite describe_write(CPUARMState *env, const ARMCPRegInfo *ri,
                                   uint64_t value)
{
    const PMURegister *row = register_row(ri);
    PMUView view = view_of(env, ri);
    uint64_t writable = view.writable & permitted_bits(env, ri, false);
    ProfileWrite write = {
        .ri = ri, .word = view.storage, .setup_bits = UINT64_MAX,
        .indirect = row->writing != WRITE_PLAIN,
        .moves = IS_STORED_IN(ri, count),
    };

    if (row->writing == WRITE_SETS) {
        write.set = value & writable;
    } else if (row->writing == WRITE_CLEARS) {
        write.clear = value & writable;
    } else {
        write.clear = writable;
        write.set = value & writable;
    }
    if (row->counter) {
        write.concerns = BIT_ULL(pmu_register_counter(env, ri));
    } else if (IS_STORED_IN(ri, overflowed)) {
        write.concerns = write.clear & (profile_as_written(env, write.word) |
                                        profile_unknown_bits(env, write.word));
    }
    return write;
}

static void write_word(CPUARMState *env, const ARMCPRegInfo *ri, uint64_t value)
{
    ProfileWrite write = describe_write(env, ri, value);

    profile_write(env, &write);
    if (IS_STORED_IN(ri, pmcr) && (value & PMCRP)) {
        zero_counters(env, "PMCR_EL0.P",
                      pmu_exposed_counters(env) & EVENT_COUNTER_BITS);
    }
    if (IS_STORED_IN(ri, pmcr) && (value & PMCRC)) {
        zero_counters(env, "PMCR_EL0.C", CYCLE_COUNTER_BIT);
    }
}

static void pmu_write(CPUARMState *env, const ARMCPRegInfo *ri, uint64_t value)
{
    const PMURegister *row = register_row(ri);

    profile_before_write(env);
    if (row->writing == WRITE_ZEROES) {
        zero_counters(env, ri->name, value & permitted_bits(env, ri, false));
    } else if (row->writing == WRITE_INCREMENTS) {
        value &= permitted_bits(env, ri, false) & EVENT_COUNTER_BITS;
        if (profile_checking(env)) {
            pmu_check_increment(env, value);
        }
        pmu_increment(env, value);
    } else {
        write_word(env, ri, value);
    }
    profile_after_write(env);
}

/* Run profile-check first, since its finding may be why the access traps. */
static CPAccessResult pmu_access(CPUARMState *env, const ARMCPRegInfo *ri,
                                 bool isread)
{
    if (profile_checking(env)) {
        pmu_check_access(env, ri, isread);
    }
    return pmu_register_access(env, ri, isread);
}

/* What all views of @row share. @number is 0 but for the numbered registers. */
static ARMCPRegInfo common_info(const PMURegister *row, unsigned number)
{
    bool is_raw = row->counter != COUNTER_SELECTED && has_own_value(row);

    return (ARMCPRegInfo) {
        .crn = row->crn, .crm = row->crm + number / 8,
        .opc2 = row->opc2 + number % 8,
        .type = ARM_CP_IO | (is_raw ? 0 : ARM_CP_NO_RAW),
        .access = row->access, .accessfn = pmu_access, .fgt = row->fgt,
        .readfn = pmu_read, .raw_readfn = pmu_raw_read,
        .writefn = pmu_write, .raw_writefn = pmu_raw_write,
    };
}

/* Define the AArch64 register and, given @name32, its AArch32 views. */
static void define_views(ARMCPU *cpu, const PMURegister *row, unsigned number,
                         const char *name, const char *name32)
{
    ARMCPRegInfo wide = common_info(row, number), narrow = wide;
    /* PMUv3p9 has bits that AArch32 cannot see, so migrate the wide view. */
    bool migrates_narrow = row->migrate == MIGRATE_AA32 &&
                           id_pmu(cpu) < ID_PMU_V3P9;

    wide.name = name;
    wide.state = ARM_CP_STATE_AA64;
    wide.opc0 = 3;
    wide.opc1 = row->access == PL1_RW ? 0 : 3;
    wide.type |= row->migrate && !migrates_narrow ? 0 : ARM_CP_ALIAS;
    define_register_from_row(cpu, wide, row);
    if (!name32) {
        return;
    }

    narrow.name = name32;
    narrow.cp = 15;
    narrow.type |= migrates_narrow ? 0 : ARM_CP_ALIAS;
    if (row->defined == pmu_fixed_count_bits) {
        /* MRRC reaches all 64 bits of PMCCNTR, so gdb gets only that view. */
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
        } else if (!row->fgt2 || id_pmu(cpu) >= ID_PMU_V3P9) {
            define_views(cpu, row, 0, row->name, row->name32);
        }
    }
    pmu_define_id_registers(cpu);
}
