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
    uint64_t regime;            /* see ProfileBuffer */
    SPEFilters filters;
} SPERegisters;

/* What profile-check remembers; see check.c. */
typedef struct SPECheckState {
    uint32_t unwritten;         /* a bit for each word of SPERegisters */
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

/* Whether @el is sampled, in AArch64 and the current Security state (D17.4) */
static inline bool spe_samples_at(CPUARMState *env, int el)
{
    const SPERegisters *c = spe_state(env)->live;
    bool tge;

    if (!FIELD_EX64(c->pmblimitr, PMBLIMITR, E) ||
        FIELD_EX64(c->pmbsr, PMBSR, S) ||
        !buffer_sees(env, spe_state(env)->buffer.kind, el)) {
        return false;
    }
    tge = arm_hcr_el2_eff(env) & HCR_TGE;
    return (el == 2 || tge ? c->pmscr_el2 : c->pmscr_el1) &
           (el ? R_PMSCR_EXSPE_MASK : R_PMSCR_E0SPE_MASK);
}

static inline bool spe_samples_here(CPUARMState *env)
{
    return is_a64(env) && spe_samples_at(env, arm_current_el(env));
}

#endif
