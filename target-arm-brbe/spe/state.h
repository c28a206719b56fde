/*
 * SPE's state, who owns its buffer, and where it samples
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_STATE_H
#define TARGET_ARM_BRBE_SPE_STATE_H

#include "../config/identity.h"
#include "../core/buffer.h"
#include "../isa/classify.h"
#include "../model/state.h"
#include "events.h"
#include "filter.h"
#include "packet.h"

FIELD(PMSCR, E0SPE, 0, 1)       /* E0HSPE in PMSCR_EL2 */
FIELD(PMSCR, EXSPE, 1, 1)       /* E1SPE or E2SPE */
FIELD(PMSCR, CX, 3, 1)
FIELD(PMSCR, PA, 4, 1)
FIELD(PMSCR, TS, 5, 1)
FIELD(PMSCR, PCT, 6, 2)
FIELD(PMSIRR, RND, 0, 1)
FIELD(PMSIRR, INTERVAL, 8, 24)
FIELD(PMBLIMITR, E, 0, 1)
FIELD(PMBLIMITR, FM, 1, 2)
FIELD(PMBLIMITR, PMFZ, 5, 1)
FIELD(PMBLIMITR, LIMIT, 12, 52)
FIELD(PMBSR, MSS, 0, 16)
FIELD(PMBSR, COLL, 16, 1)
FIELD(PMBSR, S, 17, 1)
FIELD(PMBSR, EA, 18, 1)
FIELD(PMBSR, DL, 19, 1)
FIELD(PMBSR, EC, 26, 6)
FIELD(SPE_MDCR_EL2, E2PB, 12, 2)
FIELD(SPE_MDCR_EL2, TPMS, 14, 1)
FIELD(SPE_MDCR_EL3, NSPBE, 11, 1)
FIELD(SPE_MDCR_EL3, NSPB, 12, 2)
FIELD(SPE_MDCR_EL3, ENPMSN, 36, 1)
FIELD(SPE_MDCR_EL3, ENPMS3, 42, 1)

enum {
    PCT_VIRTUAL = 0,
    PCT_PHYSICAL = 1,
    PCT_OFFSET_PHYSICAL = 3,
};

#define FILL_MODE_DISCARD 2
#define FGT2_PMSDSFR BIT(19)    /* in HDFGRTR2_EL2 and HDFGWTR2_EL2 */

/* SPE's bits of ProfilePlan.active */
#define ACTIVE_SAMPLING BIT_ULL(43)
#define ACTIVE_BUFFER BIT_ULL(44)

/* Streams find a word by its position, so add only at the end. */
typedef struct SPERegisters {
    uint64_t pmscr_el1;
    uint64_t pmscr_el2;
    uint64_t pmsirr;
    uint64_t pmblimitr;
    uint64_t pmsicr;
    uint64_t pmbptr;
    uint64_t pmbsr;
    /* No value: a change to the buffer's regime is listed as a write here. */
    uint64_t regime;
    SPEFilters filters;
} SPERegisters;

/* All that decides where a record goes */
typedef struct SPERegime {
    bool is_owned;
    uint8_t el;
    uint8_t unknown_owners;     /* how many of E2PB and NSPB are UNKNOWN */
    uint64_t stage2;            /* VTTBR_EL2 with bit 0 set, or 0 if unused */
    uint64_t address;
    uint64_t physical;          /* of @address, or UINT64_MAX */
} SPERegime;

/* What profile-check remembers; see check.c. */
typedef struct SPECheckState {
    uint8_t awaited;            /* the SPEBarriers that earlier samples need */
    uint64_t psb_pc;            /* of a PSB since the last sample, or 0 */
    uint32_t unwritten;         /* a bit for each word of SPERegisters */
    SPERegime regime;           /* before the MSR that is running */
    bool fault_is_explained;    /* by a report since PMBPTR_EL1 was written */
    bool stop_is_known;         /* PMBSR_EL1.S was read or written as 1 */
} SPECheckState;

/* The instruction being sampled */
typedef struct SPEFlight {
    bool active;
    bool wants_pa;
    uint8_t el, data_el, space; /* data_el's regime translates data_va */
    uint64_t retires_at;        /* the clock once the instruction has retired */
    A64Address address;
    A64Predicate predicate;
    uint64_t size_before;       /* the size register of a copy or set */
    SPESample sample;
} SPEFlight;

/* What outlives a reset */
typedef struct SPEKept {
    /* SPE peeks at its next random number, so it has its own generator. */
    uint64_t random;
    struct IRQState *interrupt;
    bool loaded_plain_size;     /* a stream's PMSIDR_EL1 promised 64 bytes */
} SPEKept;

typedef struct SPEState {
    SPEKept kept;
    SPERegisters *live;         /* the registers in effect */
    bool interrupting;          /* the line's level, as last driven */
    uint64_t accounted;         /* the SAMPLE_POPULATION that pmsicr includes */
    uint64_t reload;            /* the value that pmsicr takes after 0 */
    SPEFlight flight;
    ProfileBuffer buffer;
    SPECheckState check;
} SPEState;

/* NULL without spe=on */
static inline SPEState *spe_state(CPUARMState *env)
{
    return profile_core(env)->unit_state[PROP_SPE];
}

/* FEAT_SPE_FDS */
static inline bool has_source_filter(const ARMCPU *cpu)
{
    return id_spe(cpu) >= ID_SPE_V1P4 && profile_models_memory(cpu);
}

/* Our FEAT_SPEv1p4 comes with FEAT_SPE_CRR, FEAT_SPE_EFT and FEAT_SPE_FPF. */
static inline bool spe_is_v1p4(CPUARMState *env)
{
    return id_spe(env_archcpu(env)) >= ID_SPE_V1P4;
}

/*
 * PMSIDR_EL1.MaxSize, in bytes. The memory model's packets need the larger
 * size. So does a call that uses the GCS: with EL2's Context packet, what
 * D17.6.3 asks for takes 69 bytes. For such calls, a migrated guest keeps the
 * size that its driver has read.
 */
static inline unsigned spe_largest_record(CPUARMState *env)
{
    ARMCPU *cpu = env_archcpu(env);
    bool has_long_calls = cpu_isar_feature(aa64_gcs, cpu) &&
                          arm_feature(env, ARM_FEATURE_EL2) &&
                          !spe_state(env)->kept.loaded_plain_size;

    return profile_models_memory(cpu) || has_long_calls ?
           SPE_MAX_RECORD_SIZE : SPE_MAX_PLAIN_RECORD_SIZE;
}

static inline bool spe_discards(const SPEState *spe)
{
    return FIELD_EX64(spe->live->pmblimitr, PMBLIMITR, FM) == FILL_MODE_DISCARD;
}

/* Whether the Security state below EL3 owns the buffer */
static inline bool spe_security_state_owns(CPUARMState *env)
{
    uint64_t mdcr = profile_mdcr_el3(env);
    uint64_t scr = env->cp15.scr_el3;
    bool nse = cpu_isar_feature(aa64_rme, env_archcpu(env)) &&
               FIELD_EX64(mdcr, SPE_MDCR_EL3, NSPBE);

    return !arm_feature(env, ARM_FEATURE_EL3) ||
           (FIELD_EX64(mdcr, SPE_MDCR_EL3, NSPB) >> 1 == !!(scr & SCR_NS) &&
            nse == !!(scr & SCR_NSE));
}

/* The EL whose translation regime maps the buffer (D17.7.5, R_KFMHR) */
static inline int spe_owning_el(CPUARMState *env)
{
    return arm_is_el2_enabled(env) &&
           !FIELD_EX64(profile_mdcr_el2(env), SPE_MDCR_EL2, E2PB) ? 2 : 1;
}

/* Whether @el is sampled, in AArch64 and the current Security state (D17.4) */
static inline bool spe_samples_at(CPUARMState *env, int el)
{
    const SPERegisters *c = spe_state(env)->live;
    int owner;
    bool tge;

    if (!FIELD_EX64(c->pmblimitr, PMBLIMITR, E) ||
        FIELD_EX64(c->pmbsr, PMBSR, S) || !spe_security_state_owns(env)) {
        return false;
    }
    owner = spe_owning_el(env);
    tge = arm_hcr_el2_eff(env) & HCR_TGE;
    if (el > owner || (tge && owner == 1)) {
        return false;
    }
    return (el == 2 || tge ? c->pmscr_el2 : c->pmscr_el1) &
           (el ? R_PMSCR_EXSPE_MASK : R_PMSCR_E0SPE_MASK);
}

static inline bool spe_samples_here(CPUARMState *env)
{
    return is_a64(env) && spe_samples_at(env, arm_current_el(env));
}

#endif
