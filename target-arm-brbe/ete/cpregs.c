/*
 * The writable registers of the trace unit, FEAT_TRF and the trace buffer
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "check.h"
#include "cpregs.h"
#include "identity.h"
#include "traps.h"
#include "../core/drain.h"
#include "../core/registers.h"
#include "../core/unknown.h"
#include "../core/update.h"
#include "../trace.h"

#define CLAIM_TAGS 0xf
/* The byte that chooses a resource event */
#define EVENT (R_ETE_EVENT_SEL_MASK | R_ETE_EVENT_TYPE_MASK)
#define TWO_EVENTS (EVENT * 0x0101)
#define RANGES MAKE_64BIT_MASK(0, ETE_ADDRESS_RANGES)
#define ADDRESSES MAKE_64BIT_MASK(0, ETE_ADDRESS_COMPARATORS)
#define BOTH_HALVES(bits) ((bits) | (bits) << 16)

#define TRCCONFIGR_RES1 1
#define TRCCONFIGR_VMIDOPT (1 << 15)
#define TRCCONFIGR_DEFINED                                                  \
    (R_TRCCONFIGR_BB_MASK | R_TRCCONFIGR_CCI_MASK | R_TRCCONFIGR_CID_MASK | \
     R_TRCCONFIGR_VMID_MASK | R_TRCCONFIGR_TS_MASK)
#define TRCVICTLR_DEFINED                                                   \
    (EVENT | R_TRCVICTLR_SSSTATUS_MASK | R_TRCVICTLR_TRCRESET_MASK |        \
     R_TRCVICTLR_TRCERR_MASK)
#define TRCACATR_MATCHES_VMID (1 << 3)
#define TRFCR_ENABLES (R_TRFCR_E0TRE_MASK | R_TRFCR_EXTRE_MASK)
#define TRBLIMITR_DEFINED                                                   \
    (R_TRBLIMITR_E_MASK | R_TRBLIMITR_FM_MASK | R_TRBLIMITR_TM_MASK |       \
     R_TRBLIMITR_NVM_MASK | R_TRBLIMITR_LIMIT_MASK)
#define TRBSR_DEFINED                                                       \
    (R_TRBSR_MSS_MASK | R_TRBSR_S_MASK | R_TRBSR_WRAP_MASK |                \
     R_TRBSR_TRG_MASK | R_TRBSR_IRQ_MASK | R_TRBSR_EC_MASK |                \
     R_TRBSR_DIRTYBIT_MASK)

#define OFFSET(field) offsetof(ETERegisters, field)

#define TRACE_UNIT_REGISTER(NAME, CRN, CRM, OP2, FGT, field, bits)          \
    .info = { .name = (NAME), .opc0 = 2, .opc1 = 1, .crn = (CRN),           \
              .crm = (CRM), .opc2 = (OP2), .accessfn = ete_access,          \
              .fgt = (FGT) },                                               \
    .offset = OFFSET(field), .defined = (bits)
/* A register that may be written only while the trace unit is idle */
#define SETTING_WITH_FGT(...) \
    { TRACE_UNIT_REGISTER(__VA_ARGS__), .concerns = ACTIVE_TRACE_UNIT }
#define SETTING(NAME, CRN, CRM, OP2, field, bits) \
    SETTING_WITH_FGT(NAME, CRN, CRM, OP2, FGT_TRC, field, bits)

#define SEQUENCER_STEP(n) \
    SETTING("TRCSEQEVR" #n, 0, n, 4, trcseqevr[n], TWO_EVENTS)
#define RELOAD_VALUE(n) \
    SETTING("TRCCNTRLDVR" #n, 0, n, 5, trccntrldvr[n], UINT16_MAX)
#define COUNTER_CONTROL(n)                                                  \
    SETTING("TRCCNTCTLR" #n, 0, 4 + (n), 5, trccntctlr[n],                  \
            TWO_EVENTS | R_TRCCNTCTLR_RLDSELF_MASK |                        \
            ((n) % 2 ? R_TRCCNTCTLR_CNTCHAIN_MASK : 0))
#define COUNTER(n)                                                          \
    SETTING_WITH_FGT("TRCCNTVR" #n, 0, 8 + (n), 5, FGT_TRCCNTVRn,           \
                     trccntvr[n], UINT16_MAX)
#define SELECTOR(n)                                                         \
    SETTING("TRCRSCTLR" #n, 1, n, 0, trcrsctlr[n],                          \
            ADDRESSES | R_TRCRSCTLR_GROUP_MASK | R_TRCRSCTLR_INV_MASK |     \
            ((n) % 2 ? 0 : R_TRCRSCTLR_PAIRINV_MASK))
#define ADDRESS(n) \
    SETTING("TRCACVR" #n, 2, 2 * (n), 0, trcacvr[n], UINT64_MAX)
#define ADDRESS_TYPE(n)                                                     \
    SETTING("TRCACATR" #n, 2, 2 * (n), 2, trcacatr[n],                      \
            R_TRCACATR_CONTEXTTYPE_MASK)

#define FILTER_CONTROL(field, bits)                                         \
    .offset = OFFSET(field), .defined = TRFCR_ENABLES | R_TRFCR_TS_MASK |   \
    (bits), .concerns = ACTIVE_TRACING, .switches = TRFCR_ENABLES
#define BUFFER_REGISTER(NAME, OP2, field, bits)                             \
    .info = { .name = #NAME, .opc0 = 3, .crn = 9, .crm = 11, .opc2 = (OP2), \
              .accessfn = trbe_access, .fgt = FGT_##NAME },                 \
    .offset = OFFSET(field), .defined = (bits), .concerns = ACTIVE_TRACE_BUFFER

static const ProfileRegister stored_registers[] = {
    { TRACE_UNIT_REGISTER("TRCPRGCTLR", 0, 1, 0, FGT_TRCPRGCTLR, trcprgctlr,
                          R_TRCPRGCTLR_EN_MASK) },
    { TRACE_UNIT_REGISTER("TRCCLAIMCLR", 7, 9, 6, FGT_TRCCLAIM, trcclaim,
                          CLAIM_TAGS) },
    SETTING("TRCCONFIGR", 0, 4, 0, trcconfigr, TRCCONFIGR_DEFINED),
    SETTING("TRCEVENTCTL0R", 0, 8, 0, trceventctl0r,
            BOTH_HALVES((uint64_t)TWO_EVENTS)),
    SETTING("TRCEVENTCTL1R", 0, 9, 0, trceventctl1r, BIT(ETE_OUTPUTS) - 1),
    SETTING("TRCRSR", 0, 10, 0, trcrsr, R_TRCRSR_EVENT_MASK | R_TRCRSR_TA_MASK),
    SETTING("TRCTSCTLR", 0, 12, 0, trctsctlr, EVENT),
    SETTING("TRCSYNCPR", 0, 13, 0, trcsyncpr, 0x1f),
    SETTING("TRCCCCTLR", 0, 14, 0, trcccctlr, 0xfff),
    SETTING("TRCBBCTLR", 0, 15, 0, trcbbctlr, RANGES | R_TRCBBCTLR_MODE_MASK),
    SETTING_WITH_FGT("TRCVICTLR", 0, 0, 2, FGT_TRCVICTLR, trcvictlr,
                     TRCVICTLR_DEFINED),
    SETTING("TRCVIIECTLR", 0, 1, 2, trcviiectlr, BOTH_HALVES(RANGES)),
    SETTING("TRCVISSCTLR", 0, 2, 2, trcvissctlr, BOTH_HALVES(ADDRESSES)),
    SEQUENCER_STEP(0), SEQUENCER_STEP(1), SEQUENCER_STEP(2),
    SETTING("TRCSEQRSTEVR", 0, 6, 4, trcseqrstevr, EVENT),
    SETTING_WITH_FGT("TRCSEQSTR", 0, 7, 4, FGT_TRCSEQSTR, trcseqstr,
                     ETE_SEQUENCER_STATES - 1),
    RELOAD_VALUE(0), COUNTER_CONTROL(0), COUNTER(0),
    RELOAD_VALUE(1), COUNTER_CONTROL(1), COUNTER(1),
    SELECTOR(2), SELECTOR(3), SELECTOR(4), SELECTOR(5), SELECTOR(6),
    SELECTOR(7), SELECTOR(8), SELECTOR(9), SELECTOR(10), SELECTOR(11),
    SELECTOR(12), SELECTOR(13), SELECTOR(14), SELECTOR(15),
    ADDRESS(0), ADDRESS_TYPE(0), ADDRESS(1), ADDRESS_TYPE(1),
    ADDRESS(2), ADDRESS_TYPE(2), ADDRESS(3), ADDRESS_TYPE(3),
    ADDRESS(4), ADDRESS_TYPE(4), ADDRESS(5), ADDRESS_TYPE(5),
    ADDRESS(6), ADDRESS_TYPE(6), ADDRESS(7), ADDRESS_TYPE(7),
    SETTING("TRCCIDCVR0", 3, 0, 0, trccidcvr, UINT32_MAX),
    SETTING("TRCCIDCCTLR0", 3, 0, 2, trccidcctlr, 0xf),
    SETTING("TRCVMIDCVR0", 3, 0, 1, trcvmidcvr, UINT32_MAX),
    SETTING("TRCVMIDCCTLR0", 3, 2, 2, trcvmidcctlr, 0xf),

    { { .name = "TRFCR_EL1", .opc0 = 3, .crn = 1, .crm = 2, .opc2 = 1,
        .accessfn = trfcr_access, .fgt = FGT_TRFCR_EL1,
        .nv2_redirect_offset = 0x880 | NV2_REDIR_NV1,
        .vhe_redir_to_el2 = ENCODE_AA64_CP_REG(3, 4, 1, 2, 1),
        .vhe_redir_to_el01 = ENCODE_AA64_CP_REG(3, 5, 1, 2, 1) },
      FILTER_CONTROL(trfcr_el1, 0) },
    { { .name = "TRFCR_EL2", .opc0 = 3, .opc1 = 4, .crn = 1, .crm = 2,
        .opc2 = 1, .accessfn = trfcr_access },
      FILTER_CONTROL(trfcr_el2, R_TRFCR_CX_MASK) },

    { BUFFER_REGISTER(TRBLIMITR_EL1, 0, trblimitr, TRBLIMITR_DEFINED),
      .switches = R_TRBLIMITR_E_MASK },
    { BUFFER_REGISTER(TRBPTR_EL1, 1, trbptr, UINT64_MAX) },
    { BUFFER_REGISTER(TRBBASER_EL1, 2, trbbaser, R_TRBLIMITR_LIMIT_MASK) },
    { BUFFER_REGISTER(TRBSR_EL1, 3, trbsr, TRBSR_DEFINED) },
    { BUFFER_REGISTER(TRBMAR_EL1, 4, trbmar, 0x3ff) },
    { BUFFER_REGISTER(TRBTRG_EL1, 6, trbtrg, UINT32_MAX) },
};

static const ProfileRegister claim_set = {
    TRACE_UNIT_REGISTER("TRCCLAIMSET", 7, 8, 6, FGT_TRCCLAIM, trcclaim,
                        CLAIM_TAGS),
};

/* @row's writable bits, some of which depend on the ELs that there are */
static uint64_t defined_bits(CPUARMState *env, const ProfileRegister *row)
{
    bool has_el2 = arm_feature(env, ARM_FEATURE_EL2);

    switch (row->offset) {
    case OFFSET(trcconfigr):
        return row->defined & ~(has_el2 ? 0 : R_TRCCONFIGR_VMID_MASK);
    case OFFSET(trcvictlr):
        return row->defined | ete_levels(env) << R_TRCVICTLR_EXLEVEL_SHIFT;
    case OFFSET(trcacatr) ... OFFSET(trcacatr[ETE_ADDRESS_COMPARATORS - 1]):
        return (row->defined & ~(has_el2 ? 0 : TRCACATR_MATCHES_VMID)) |
               ete_levels(env) << R_TRCACATR_EXLEVEL_SHIFT;
    case OFFSET(trcvmidcvr):
    case OFFSET(trcvmidcctlr):
        return has_el2 ? row->defined : 0;
    default:
        return row->defined;
    }
}

static uint64_t ete_raw_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    return *register_storage(ete_state(env)->live, ri);
}

static void ete_raw_write(CPUARMState *env, const ARMCPRegInfo *ri,
                          uint64_t value)
{
    *register_storage(ete_state(env)->live, ri) =
        value & defined_bits(env, register_row(ri));
}

static uint64_t ete_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    ETEState *ete = ete_state(env);
    const uint64_t *word = register_storage(ete->live, ri);
    uint64_t value;

    if (profile_is_late(env) && word == ete->buffer.pointer) {
        drain_at_poll(env, &ete->buffer);
    }
    value = profile_read(env, ri, word);
    if (profile_checking(env)) {
        ete_check_read(env, ri->name, word);
    }
    if (word == &ete->live->trcconfigr) {
        value |= TRCCONFIGR_RES1 |
                 (arm_feature(env, ARM_FEATURE_EL2) ? TRCCONFIGR_VMIDOPT : 0);
    }
    return value;
}

static void ete_write(CPUARMState *env, const ARMCPRegInfo *ri, uint64_t value)
{
    ETERegisters *live = ete_state(env)->live;
    ProfileWrite write = register_write(live, ri, value);

    trace_ete_write(env_cpu(env)->cpu_index, ri->name, value);
    write.clear = defined_bits(env, register_row(ri));
    write.set = value & write.clear;
    write.moves = write.word == &live->trbptr;
    if (write.word == &live->trcclaim) {
        write.clear = write.set;
        write.set = register_row(ri) == &claim_set ? write.set : 0;
    }
    profile_before_write(env);
    if (profile_checking(env)) {
        ete_check_write(env, &write);
    }
    profile_write(env, &write);
    profile_after_write(env);
}

/* The bits that a reset clears, of a register that has others too */
static uint64_t cleared_by_reset(const ProfileRegister *row)
{
    switch (row->offset) {
    case OFFSET(trcprgctlr):
    case OFFSET(trcclaim):
    case OFFSET(trfcr_el2):
        return UINT64_MAX;
    default:
        return row->switches;
    }
}

void ete_reset_registers(CPUARMState *env)
{
    for (size_t i = 0; i < ARRAY_SIZE(stored_registers); i++) {
        const ProfileRegister *row = &stored_registers[i];

        profile_reset_bits(env, (uint64_t *)((char *)ete_state(env)->live +
                                             row->offset),
                           defined_bits(env, row) & ~cleared_by_reset(row), 0);
    }
}

static uint64_t claim_tags_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    return CLAIM_TAGS;
}

static void define_claim_set(ARMCPU *cpu)
{
    ARMCPRegInfo info = claim_set.info;

    info.state = ARM_CP_STATE_AA64;
    info.type = ARM_CP_IO | ARM_CP_NO_RAW;
    info.access = PL1_RW;
    info.readfn = claim_tags_read;
    info.writefn = ete_write;
    define_register_from_row(cpu, info, &claim_set);
}

void ete_define_registers(ARMCPU *cpu)
{
    for (size_t i = 0; i < ARRAY_SIZE(stored_registers); i++) {
        const ProfileRegister *row = &stored_registers[i];
        ARMCPRegInfo info = row->info;

        /*
         * Without EL2, TRCVMIDCCTLR0 should be absent too. But Linux writes it
         * regardless, as every real trace unit comes with EL2.
         */
        if (row->offset == OFFSET(trcvmidcvr) &&
            !arm_feature(&cpu->env, ARM_FEATURE_EL2)) {
            continue;
        }
        info.readfn = ete_read;
        info.writefn = ete_write;
        info.raw_readfn = ete_raw_read;
        info.raw_writefn = ete_raw_write;
        define_stored_register(cpu, info, row);
    }
    define_claim_set(cpu);
    ete_define_id_registers(cpu);
}
