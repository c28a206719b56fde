/*
 * The exact PMU's ID fields and ID registers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu-features.h"
#include "access.h"
#include "events.h"
#include "fields.h"
#include "identity.h"
#include "../core/fgt2.h"
#include "../model/state.h"

FIELD(PMMIR, SLOTS, 0, 8)
FIELD(PMMIR, THWIDTH, 20, 4)

void pmu_advertise(ARMCPU *cpu)
{
    PMUVersion choice = profile_prop(&cpu->env, PROP_PMU_VERSION);
    unsigned version = ID_PMU_V3P7 + choice - PMU_V3P7;

    if (choice == PMU_V3P5) {
        return;
    }
    /* From PMUv3p7 only MIDR_EL1 names the implementation (D24.5.8). */
    cpu->isar.reset_pmcr_el0 &= ~PMCR_IMP_AND_IDCODE;
    FIELD_DP64_IDREG(&cpu->isar, ID_AA64DFR0, PMUVER, version);
    FIELD_DP32_IDREG(&cpu->isar, ID_DFR0, PERFMON, version);
    FIELD_DP64_IDREG(&cpu->isar, ID_AA64DFR1, DPFZS, id_spe(cpu) != 0);
    if (version >= ID_PMU_V3P9) {
        FIELD_DP64_IDREG(&cpu->isar, ID_AA64DFR1, PMICNTR, 1);
        fgt2_add_traps(cpu, FGT2_PMU_READS, FGT2_PMU_READS | FGT2_PMZR);
    }
}

void pmu_correct_pmcr(CPUARMState *env)
{
    uint64_t *pmcr = &pmu_state(env)->live->pmcr;
    uint64_t writable = pmcr_bits(env, 0);

    *pmcr = (*pmcr & writable) |
            (env_archcpu(env)->isar.reset_pmcr_el0 & ~writable);
}

/* A bit for each of the 32 events from @first up */
static uint64_t implemented_events(const ARMCPU *cpu, unsigned first)
{
    uint64_t bits = 0;

    for (unsigned i = 0; i < 32; i++) {
        if (pmu_event(cpu, first + i) != EVENT_NOT_IMPLEMENTED) {
            bits |= BIT_ULL(i);
        }
    }
    return bits;
}

static void define_constant(ARMCPU *cpu, ARMCPRegInfo info)
{
    info.crn = 9;
    info.type |= ARM_CP_CONST;
    info.accessfn = pmu_id_access;
    define_one_arm_cp_reg(cpu, &info);
}

/*
 * The PMCEID registers are not migrated, so that a stream from before an event
 * was added still loads.
 */
static void define_pmceid(ARMCPU *cpu, ARMCPRegInfo info)
{
    uint32_t key = info.state == ARM_CP_STATE_AA64 ?
        ENCODE_AA64_CP_REG(3, 3, 9, info.crm, info.opc2) :
        ENCODE_CP_REG(15, 0, 1, 9, info.crm, 0, info.opc2);

    info.type = ARM_CP_ALIAS;
    info.access = PL0_R;
    info.fgt = FGT_PMCEIDN_EL0;
    define_constant(cpu, info);
    arm_register_cpreg_mig_tolerance(cpu, cpreg_to_kvm_id(key), 0, 0,
                                     ToleranceNotOnBothEnds);
}

void pmu_define_id_registers(ARMCPU *cpu)
{
    static const char *const names[][3] = {
        { "PMCEID0_EL0", "PMCEID0", "PMCEID2" },
        { "PMCEID1_EL0", "PMCEID1", "PMCEID3" },
    };

    for (unsigned n = 0; n < ARRAY_SIZE(names); n++) {
        uint64_t low = implemented_events(cpu, 32 * n);
        uint64_t high = implemented_events(cpu, 0x4000 + 32 * n);

        define_pmceid(cpu, (ARMCPRegInfo) {
            .name = names[n][0], .state = ARM_CP_STATE_AA64, .opc0 = 3,
            .opc1 = 3, .crm = 12, .opc2 = 6 + n, .resetvalue = low | high << 32,
        });
        define_pmceid(cpu, (ARMCPRegInfo) {
            .name = names[n][1], .cp = 15, .crm = 12, .opc2 = 6 + n,
            .resetvalue = low,
        });
        if (cpu_isar_feature(aa32_pmuv3p1, cpu)) {
            define_pmceid(cpu, (ARMCPRegInfo) {
                .name = names[n][2], .cp = 15, .crm = 14, .opc2 = 4 + n,
                .resetvalue = high,
            });
        }
    }
    if (cpu_isar_feature(any_pmuv3p4, cpu)) {
        define_constant(cpu, (ARMCPRegInfo) {
            .name = "PMMIR_EL1", .state = ARM_CP_STATE_BOTH, .opc0 = 3,
            .crm = 14, .opc2 = 6, .access = PL1_R, .fgt = FGT_PMMIR_EL1,
            .resetvalue = profile_models_memory(cpu) << R_PMMIR_SLOTS_SHIFT |
                (pmu_has_thresholds(&cpu->env) ?
                 R_PMEVTYPER_TH_LENGTH << R_PMMIR_THWIDTH_SHIFT : 0),
        });
    }
}
