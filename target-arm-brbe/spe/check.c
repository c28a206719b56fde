/*
 * profile-check's findings on SPE: UNKNOWN state, and missing drains
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "check.h"
#include "../core/buffer-check.h"
#include "../core/unknown.h"

/* A word of SPERegisters, as a bit of SPECheckState.unwritten */
#define WORD(field) BIT(offsetof(SPERegisters, field) / sizeof(uint64_t))

static ProfileRule unknown_state = { "unknown-state" };

void spe_check_reset(CPUARMState *env)
{
    spe_state(env)->check.unwritten = UINT32_MAX;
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
    if (buffer_is_owned(env, spe->buffer.kind) &&
        el <= buffer_owning_el(env, spe->buffer.kind)) {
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
    spe->buffer.check.fault_is_explained = true;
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
    if ((plan->active & ACTIVE_SAMPLING) && !spe_discards(spe)) {
        buffer_check_in_use(&spe->buffer);
    }
    unknown = words_in_use(env, plan) & spe->check.unwritten;
    for (size_t i = 0; unknown && i < ARRAY_SIZE(needed); i++) {
        if (unknown & needed[i].word) {
            report_unknown(env, needed[i].name);
        }
    }
    if (buffer_owner_is_unknown(env, spe->buffer.kind, 2)) {
        report_unknown(env, "MDCR_EL2.E2PB");
    }
    if (buffer_owner_is_unknown(env, spe->buffer.kind, 3)) {
        report_unknown(env, "MDCR_EL3.NSPB");
    }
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
        /* Only a complete write is sure to have reported its fault (D17.9). */
        buffer_check_drained(env, &spe->buffer, name, "is read",
                             is_status ? BARRIERS_FOR_FAULT :
                                         BARRIERS_FOR_READ);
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
        spe_state(env)->buffer.check.fault_is_explained = false;
    }
    if (write->word == &live->pmbsr) {
        spe_state(env)->check.stop_is_known = write->set & R_PMBSR_S_MASK;
    }
    if (write->word == &live->pmbptr || write->word == &live->pmbsr ||
        (write->word == &live->pmblimitr &&
         write->set != profile_as_written(env, write->word))) {
        buffer_check_drained(env, &spe_state(env)->buffer, write->ri->name,
                             "is written", BARRIERS_FOR_WRITE);
    }
}
