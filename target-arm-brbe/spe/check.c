/*
 * profile-check's findings on SPE: draining, ownership, faults, UNKNOWN state
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * A record counts as pending from the moment that an instruction could have
 * been sampled, so that a finding does not depend on where the samples fell.
 * SPECheckState.awaited has a bit for the next barrier that each such record
 * needs, and each barrier moves its own bit on to the next.
 */

#include "qemu/osdep.h"
#include "check.h"
#include "../core/context.h"
#include "../core/unknown.h"

/* The awaited barriers that rule out a write to the buffer's registers */
#define BEFORE_PSB (BARRIER_CSE | BARRIER_PSB)
/*
 * The awaited barriers that rule out a read of PMBSR_EL1 or of PMBPTR_EL1. Only
 * a complete write is sure to have reported its fault (D17.9, I_MLGHW).
 */
#define FOR_STATUS (BEFORE_PSB | BARRIER_DSB | BARRIER_LAST_CSE)
#define FOR_POINTER (BEFORE_PSB | BARRIER_CSE_AFTER_PSB)
#define NO_PAGE UINT64_MAX
/* A word of SPERegisters, as a bit of SPECheckState.unwritten */
#define WORD(field) BIT(offsetof(SPERegisters, field) / sizeof(uint64_t))

static ProfileRule missing_drain = { "missing-drain" };
static ProfileRule incomplete_drain = { "incomplete-drain" };
static ProfileRule regime_change = { "regime-change" };
static ProfileRule buffer_fault = { "buffer-fault" };
static ProfileRule unknown_state = { "unknown-state" };

void spe_check_reset(CPUARMState *env)
{
    spe_state(env)->check.unwritten = UINT32_MAX;
}

/* Instructions from here on could be sampled, so they await the barriers. */
static void note_sampling(CPUARMState *env)
{
    SPEState *spe = spe_state(env);

    if (spe_discards(spe)) {
        return;
    }
    /*
     * Keep the PC of a PSB that had no ISB or exception before it: that PSB
     * came too soon, and is the one to blame.
     */
    if (!(spe->check.awaited & BARRIER_CSE)) {
        spe->check.psb_pc = 0;
    }
    spe->check.awaited |= BARRIER_CSE;
}

void spe_check_barrier(CPUARMState *env, SPEBarrier barrier)
{
    SPECheckState *check = &spe_state(env)->check;

    if (barrier == BARRIER_CSE) {
        check->awaited &= ~(BARRIER_LAST_CSE | BARRIER_CSE_AFTER_PSB);
    }
    if (check->awaited & barrier & BARRIER_PSB) {
        check->awaited |= BARRIER_CSE_AFTER_PSB;
    }
    if (check->awaited & barrier) {
        check->awaited = (check->awaited & ~barrier) | barrier << 1;
    }
    if (barrier == BARRIER_PSB) {
        check->psb_pc = env->pc;
    }
}

/* The UNKNOWN bits of MDCR_EL2 or MDCR_EL3, by @el, that choose the owner */
static uint64_t unknown_owner(CPUARMState *env, int el)
{
    const ProfileControls *live = profile_core(env)->controls;

    if (el == 3) {
        return profile_unknown_bits(env, &live->mdcr_el3) &
               R_SPE_MDCR_EL3_NSPB_MASK;
    }
    return !arm_is_el2_enabled(env) ? 0 :
           profile_unknown_bits(env, &live->mdcr_el2) &
           R_SPE_MDCR_EL2_E2PB_MASK;
}

/* The WORD() of each register that the enabled buffer depends on here */
static uint32_t words_in_use(CPUARMState *env, const ProfilePlan *plan)
{
    SPEState *spe = spe_state(env);
    uint64_t pmsfcr = spe->live->filters.pmsfcr;
    int el = arm_current_el(env);
    uint32_t used = 0;

    if (plan->active & ACTIVE_SAMPLING) {
        used = WORD(pmsirr) | WORD(pmsicr) | WORD(filters.pmsfcr) |
               WORD(pmbsr) | (spe_discards(spe) ? 0 : WORD(pmbptr)) |
               (pmsfcr & PMSFCR_FE ? WORD(filters.pmsevfr) : 0) |
               (pmsfcr & PMSFCR_FNE ? WORD(filters.pmsnevfr) : 0) |
               (pmsfcr & PMSFCR_FL ? WORD(filters.pmslatfr) : 0) |
               (pmsfcr & PMSFCR_FDS ? WORD(filters.pmsdsfr) : 0);
    }
    /* Only PMSCR's enable keeps this EL unsampled, so PMSCR is in use. */
    if (spe_security_state_owns(env) && el <= spe_owning_el(env)) {
        used |= el == 2 || (arm_hcr_el2_eff(env) & HCR_TGE) ? WORD(pmscr_el2) :
                                                              WORD(pmscr_el1);
    }
    return used;
}

static void report_unknown(CPUARMState *env, const char *name)
{
    SPEState *spe = spe_state(env);

    profile_report_by(env, &unknown_state, g_str_hash(name),
                      "SPE's buffer is enabled at EL%d while %s is UNKNOWN "
                      "after reset. First write it.", arm_current_el(env),
                      name);
    /* Whether the buffer now fills or faults depends on the UNKNOWN value. */
    profile_mark_unknown(env, &spe->live->pmbsr, R_PMBSR_S_MASK,
                         spe->live->pmbsr);
    spe->check.fault_is_explained = true;
}

void spe_check_plan(CPUARMState *env, ProfilePlan *plan)
{
    static const struct {
        uint32_t word;
        const char *name;
    } needed[] = {
        { WORD(pmscr_el1), "PMSCR_EL1" }, { WORD(pmscr_el2), "PMSCR_EL2" },
        { WORD(pmsirr), "PMSIRR_EL1" }, { WORD(pmsicr), "PMSICR_EL1" },
        { WORD(filters.pmsfcr), "PMSFCR_EL1" },
        { WORD(filters.pmsevfr), "PMSEVFR_EL1" },
        { WORD(filters.pmsnevfr), "PMSNEVFR_EL1" },
        { WORD(filters.pmslatfr), "PMSLATFR_EL1" },
        { WORD(filters.pmsdsfr), "PMSDSFR_EL1" },
        { WORD(pmbptr), "PMBPTR_EL1" }, { WORD(pmbsr), "PMBSR_EL1" },
    };
    SPEState *spe = spe_state(env);
    uint32_t unknown;

    if (arm_current_el(env) == 3 ||
        !FIELD_EX64(spe->live->pmblimitr, PMBLIMITR, E)) {
        return;
    }
    if (plan->active & ACTIVE_SAMPLING) {
        note_sampling(env);
    }
    unknown = words_in_use(env, plan) & spe->check.unwritten;
    for (size_t i = 0; unknown && i < ARRAY_SIZE(needed); i++) {
        if (unknown & needed[i].word) {
            report_unknown(env, needed[i].name);
        }
    }
    if (unknown_owner(env, 2)) {
        report_unknown(env, "MDCR_EL2.E2PB");
    }
    if (unknown_owner(env, 3)) {
        report_unknown(env, "MDCR_EL3.NSPB");
    }
}

/* Report "@subject @verb" if a record still awaits any of @barriers. */
static void check_drained(CPUARMState *env, const char *subject,
                          const char *verb, unsigned barriers)
{
    SPECheckState *check = &spe_state(env)->check;
    unsigned awaited = check->awaited & barriers;
    const char *lack = "no ISB follows its DSB";

    if (!awaited) {
        return;
    }
    /* Start afresh, or each later access is blamed for the same mistake. */
    check->awaited = 0;
    if ((awaited & BEFORE_PSB) && !check->psb_pc) {
        profile_report(env, &missing_drain,
                       "%s %s while records may be pending. First stop "
                       "sampling, and run ISB, PSB CSYNC, DSB and ISB.",
                       subject, verb);
        return;
    }
    if (awaited & BEFORE_PSB) {
        lack = "no ISB lies between it and the end of sampling";
    } else if (awaited & BARRIER_CSE_AFTER_PSB) {
        lack = "no ISB follows it";
    } else if (awaited & BARRIER_DSB) {
        lack = "no DSB for loads and stores follows it";
    }
    profile_report_finding(
        env, &incomplete_drain, profile_pc(env), &check->psb_pc,
        "%s %s while records may be pending, in spite of the PSB CSYNC " AT_PC
        ": %s.", subject, verb, check->psb_pc, lack);
}

/*
 * Whether the driver may believe that sampling goes on. A driver that polls for
 * a full buffer cannot tell that the buffer has just filled.
 */
static bool seems_to_sample(CPUARMState *env)
{
    SPEState *spe = spe_state(env);

    SYNC_SUPPOSE_WRITTEN(env);
    if (!spe->check.stop_is_known) {
        spe->live->pmbsr &= ~R_PMBSR_S_MASK;
    }
    return spe_samples_here(env);
}

void spe_check_read(CPUARMState *env, const char *name, const uint64_t *word,
                    uint64_t value)
{
    SPEState *spe = spe_state(env);
    bool is_status = word == &spe->live->pmbsr;

    /* While sampling goes on, no driver expects a final value. */
    if ((is_status || word == &spe->live->pmbptr) && !seems_to_sample(env)) {
        check_drained(env, name, "is read",
                      is_status ? FOR_STATUS : FOR_POINTER);
    }
    if (is_status && (value & R_PMBSR_S_MASK)) {
        spe->check.stop_is_known = true;
    }
}

void spe_check_write(CPUARMState *env, const ProfileWrite *write)
{
    const SPERegisters *live = spe_state(env)->live;

    spe_state(env)->check.unwritten &= ~BIT(write->word - (uint64_t *)live);
    if (write->word == &live->pmbptr) {
        spe_state(env)->check.fault_is_explained = false;
    }
    if (write->word == &live->pmbsr) {
        spe_state(env)->check.stop_is_known = write->set & R_PMBSR_S_MASK;
    }
    if (write->word == &live->pmbptr || write->word == &live->pmbsr ||
        (write->word == &live->pmblimitr &&
         write->set != profile_as_written(env, write->word))) {
        check_drained(env, write->ri->name, "is written", BEFORE_PSB);
    }
}

/*
 * Whether PMBLIMITR_EL1.E is 1 as written, or was at the last ISB or exception
 */
static bool buffer_may_be_enabled(CPUARMState *env)
{
    const SPERegisters *synchronised =
        sync_in_copy(env, COPY_SYNCHRONISED, spe_state(env)->live);

    return (synchronised->pmblimitr |
            profile_as_written(env, &spe_state(env)->live->pmblimitr)) &
           R_PMBLIMITR_E_MASK;
}

/* Where a record for @address would go, under the registers as written */
static SPERegime present_regime(CPUARMState *env, uint64_t address)
{
    bool may_be_enabled = buffer_may_be_enabled(env);
    SYNC_SUPPOSE_WRITTEN(env);
    SPERegime regime = {
        .is_owned = spe_security_state_owns(env),
        .el = spe_owning_el(env),
        .unknown_owners = !!unknown_owner(env, 2) + !!unknown_owner(env, 3),
        .address = address,
        .physical = NO_PAGE,
    };
    TranslateForDebugResult page;

    if (regime.el == 1 && (arm_hcr_el2_eff(env) & HCR_VM)) {
        regime.stage2 = env->cp15.vttbr_el2 | 1;
    }
    if (regime.is_owned && may_be_enabled &&
        arm_cpu_get_phys_addr(env, address, &page,
                              profile_regime(env, regime.el))) {
        regime.physical = page.physaddr;
    }
    return regime;
}

void spe_check_before_regime_write(CPUARMState *env)
{
    SPEState *spe = spe_state(env);
    uint64_t pointer = profile_as_written(env, &spe->live->pmbptr);

    spe->check.regime = present_regime(env, pointer);
}

/* How the regimes differ, in words for a finding, or NULL if they agree */
static const char *describe_change(const SPERegime *old, const SPERegime *new)
{
    if (old->unknown_owners > new->unknown_owners) {
        return "the UNKNOWN owner of SPE's buffer";
    }
    if (old->is_owned != new->is_owned) {
        return "whether this Security state owns SPE's buffer";
    }
    if (!new->is_owned) {
        return NULL;
    }
    if (old->el != new->el) {
        return "the EL that owns SPE's buffer";
    }
    if (old->stage2 != new->stage2) {
        return "the stage 2 translation of SPE's buffer";
    }
    return old->physical != new->physical ? "where SPE's buffer is mapped" :
                                            NULL;
}

void spe_check_after_regime_write(CPUARMState *env, uint32_t key)
{
    SPEState *spe = spe_state(env);
    const ARMCPRegInfo *ri = get_arm_cp_reginfo(env_archcpu(env)->cp_regs, key);
    /* Use the old address, since a record may have moved PMBPTR_EL1 on. */
    SPERegime regime = present_regime(env, spe->check.regime.address);
    const char *change = describe_change(&spe->check.regime, &regime);
    /* Firmware takes the buffer out of use by changing the Security state. */
    bool is_firmware = arm_current_el(env) == 3;

    if (!change || !ri) {
        return;
    }
    if ((spe->check.awaited & BEFORE_PSB) && buffer_may_be_enabled(env)) {
        spe->check.fault_is_explained = true;
        profile_report(env, &regime_change,
                       "the write to %s changes %s while records may be "
                       "pending. First stop sampling, and run ISB, PSB CSYNC "
                       "and DSB.%s", ri->name, change, is_firmware ? "" :
                       " Then clear PMBLIMITR_EL1.E and run ISB.");
    } else if (!is_firmware &&
               (hazard_active_as_written(env) & ACTIVE_BUFFER)) {
        profile_report(env, &regime_change,
                       "the write to %s changes %s while it is enabled, so it "
                       "may be translated under either regime. First clear "
                       "PMBLIMITR_EL1.E and run ISB.", ri->name, change);
    } else if (!is_firmware) {
        profile_note_effect(env, ri->name, &spe->live->regime, ACTIVE_BUFFER);
    }
}

/*
 * Report once for each @kind, since the PC is only where the record fell due.
 */
static void report_lost_write(CPUARMState *env, uint64_t kind,
                              const char *cause)
{
    SPEState *spe = spe_state(env);

    if (!spe->check.fault_is_explained) {
        profile_report_by(env, &buffer_fault, kind,
                          "SPE's write to 0x%" PRIx64 " %s. It takes no "
                          "exception, so nothing can be mapped on demand. Keep "
                          "all of the buffer mapped as writable RAM until it "
                          "is drained and disabled.", spe->live->pmbptr, cause);
    }
}

static const char *describe_fault(ARMFaultType type)
{
    switch (type) {
    case ARMFault_Translation:
        return "translation fault";
    case ARMFault_Permission:
        return "permission fault";
    case ARMFault_AccessFlag:
        return "Access flag fault";
    case ARMFault_AddressSize:
        return "address size fault";
    case ARMFault_GPCFOnWalk:
    case ARMFault_GPCFOnOutput:
        return "granule protection check fault";
    case ARMFault_SyncExternalOnWalk:
        return "external abort of the table walk";
    default:
        return "fault";
    }
}

void spe_check_fault(CPUARMState *env, const ARMMMUFaultInfo *fi,
                     unsigned stage)
{
    g_autoptr(GString) cause = g_string_new(NULL);

    g_string_printf(cause, "meets a stage %u %s", stage,
                    describe_fault(fi->type));
    if (fi->type != ARMFault_GPCFOnOutput) {
        g_string_append_printf(cause, " at level %d", fi->level);
    }
    if (stage == 2) {
        g_string_append_printf(cause, ", for %sIPA 0x%" HWADDR_PRIx
                               " under VTTBR_EL2 0x%" PRIx64,
                               fi->s1ptw ? "a stage 1 table at " : "",
                               fi->s2addr, env->cp15.vttbr_el2);
    }
    report_lost_write(env, fi->type << 2 | stage, cause->str);
}

void spe_check_not_ram(CPUARMState *env, hwaddr physical)
{
    g_autofree char *cause = g_strdup_printf(
        "goes to physical 0x%" HWADDR_PRIx ", which is not RAM", physical);

    report_lost_write(env, 0, cause);
}
