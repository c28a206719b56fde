/*
 * The Branch Record Buffer Extension (D19): its callbacks for the core
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * Each plan decides whether BRBE records, and puts the kinds of branch that
 * pass the filter into the TB flags (record.c). Generated code then stores
 * those branches into a ring, with no test at run time (tcg/exit-brbe.c). C
 * code makes the records for exceptions, ERET and BRB INJ. A branch's BRBINF is
 * worked out only when someone reads the record (ring.h).
 *
 * Each plan also looks at the PMU's overflow flags, and may freeze BRBE
 * (freeze.c). cpregs.c has the registers and instructions. check.c and
 * unknown.c have the rules of profile-check.
 */

#include "qemu/osdep.h"
#include "target/arm/cpregs.h"
#include "check.h"
#include "cpregs.h"
#include "freeze.h"
#include "record.h"
#include "unit.h"
#include "unknown.h"
#include "../core/unknown.h"

/* The PMU event that counts captured records (D19.3, R_GWMZV) */
#define BRB_FILTRATE 0x811f

QEMU_BUILD_BUG_ON(BRBE_FLAGS != BRANCH_KIND_COUNT);

static ProfileEvent brbe_find_event(const ARMCPU *cpu, unsigned number)
{
    return event_if(number == BRB_FILTRATE, EVENT_BRANCH_RECORDED);
}

static char *brbe_describe_activity(uint64_t activity)
{
    return g_strdup(activity == ACTIVE_RECORDING ? "BRBE may record" :
                                                   "BRBE may freeze");
}

static void brbe_advertise(ARMCPU *cpu)
{
    bool v1p1 = profile_prop(&cpu->env, PROP_BRBE_V1P1);

    FIELD_DP64_IDREG(&cpu->isar, ID_AA64DFR0, BRBE, v1p1 ? ID_BRBE_V1P1 : 1);
}

static void brbe_init(CPUARMState *env)
{
    BRBEState *brbe = brbe_state(env);

    brbe->live = profile_core(env)->unit_registers[PROP_BRBE];
    brbe->ring.hot = &env->profile.brbe;
    brbe->capacity = profile_prop(env, PROP_BRBE_RECORDS);
}

/* Every reset is a cold one, so E3BREC is cleared as well as E3BREW. */
static void brbe_reset(CPUARMState *env)
{
    brbe_reset_registers(env);
    profile_set_mdcr(env, 3, MDCR_E3BREC | MDCR_E3BREW, 0);
    profile_reset_mdcr(env, 3, MDCR_SBRBE, MDCR_SBRBE);
    if (profile_checking(env)) {
        brbe_check_reset(env);
    }
}

/*
 * Stand in for firmware, as Linux's boot protocol asks: allow BRBE in
 * Non-secure state, and let an unused EL2 neither trap BRBE nor veto CC and
 * MPRED.
 */
static void brbe_firmware_reset(CPUARMState *env, int target_el)
{
    const uint64_t writable = R_HDFGRTR_EL2_NBRBCTL_MASK |
                              R_HDFGRTR_EL2_NBRBDATA_MASK;

    profile_set_mdcr(env, 3, MDCR_SBRBE, BIT_ULL(MDCR_SBRBE_SHIFT));
    if (arm_feature(env, ARM_FEATURE_EL2) && target_el < 2) {
        brbe_state(env)->live->brbcr_el2 = BRBCR_CC | BRBCR_MPRED;
        profile_mark_known(env, &brbe_state(env)->live->brbcr_el2, UINT64_MAX);
        brbe_state(env)->check.unknown &= ~BRBE_CHECK_UNKNOWN_BRBCR_EL2;
        env->cp15.fgt_read[FGTREG_HDFGRTR] |= writable |
                                              R_HDFGRTR_EL2_NBRBIDR_MASK;
        env->cp15.fgt_write[FGTREG_HDFGWTR] |= writable;
        env->cp15.fgt_exec[FGTREG_HFGITR] |= R_HFGITR_EL2_NBRBINJ_MASK |
                                             R_HFGITR_EL2_NBRBIALL_MASK;
    }
}

/*
 * A write to BRBFCR_EL1 first ends a freeze's skid, so that the freeze cannot
 * set PAUSED after the write has cleared it.
 */
static void brbe_before_change(CPUARMState *env, const uint64_t *word,
                               uint64_t value)
{
    BRBEState *brbe = brbe_state(env);

    if (word == &brbe->live->brbfcr) {
        brbe_finish_freeze(env);
        brbe->frozen_by = value & BRBFCR_PAUSED ? brbe->frozen_by : 0;
    }
}

/* Add the activities that the registers would cause here. Changes no state. */
static void brbe_preview(CPUARMState *env, ProfilePlan *plan)
{
    if (!brbe_is_paused(env) && !brbe_prohibition_here(env)) {
        plan->active |= ACTIVE_RECORDING;
        if (plan->overflowed & brbe_freezing_counters(env)) {
            plan->active |= ACTIVE_FREEZE;
        }
    }
}

/*
 * At a context synchronisation event: record the exception or return, if there
 * is one. Every record so far then counts as synchronised.
 */
static void brbe_synchronise(CPUARMState *env, const ProfileTransfer *transfer)
{
    BRBEState *brbe = brbe_state(env);

    brbe_finish_invalidation(env);
    if (transfer) {
        brbe_record_transfer(env, transfer);
    }
    brbe->late.first_unsynchronised = ring_next_number(&brbe->ring);
    brbe->check.is_at_cse = true;
}

/*
 * There is no .vmstate: since format 1 of the stream, vmstate_brbe has been a
 * subsection of the CPU itself.
 */
const ProfileUnit brbe_unit = {
    .property = PROP_BRBE,
    .state_size = sizeof(BRBEState),
    .registers_name = "brbe",
    .registers_size = sizeof(BRBERegisters),
    .activities = ACTIVE_RECORDING | ACTIVE_FREEZE,
    .describe_activity = brbe_describe_activity,
    .find_event = brbe_find_event,
    .advertise = brbe_advertise,
    .define_registers = brbe_define_registers,
    .init = brbe_init,
    .reset = brbe_reset,
    .firmware_reset = brbe_firmware_reset,
    .before_change = brbe_before_change,
    .plan = brbe_plan_recording,
    .preview = brbe_preview,
    .check = brbe_check_plan,
    .make_visible = brbe_make_visible,
    .synchronise = brbe_synchronise,
};
