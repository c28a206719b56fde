/*
 * profile-check's findings on a unit's buffer: draining, ownership and faults
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * A record counts as pending from the moment that an instruction could have
 * made one, so that a finding does not depend on which instructions did.
 * BufferCheck.awaited has a bit for the next barrier that each such record
 * needs, and each barrier moves its own bit on to the next.
 */

#include "qemu/osdep.h"
#include "access.h"
#include "buffer-check.h"
#include "unknown.h"

#define NO_PAGE UINT64_MAX

static ProfileRule missing_drain = { "missing-drain" };
static ProfileRule incomplete_drain = { "incomplete-drain" };
static ProfileRule regime_change = { "regime-change" };
static ProfileRule buffer_fault = { "buffer-fault" };

void buffer_check_in_use(ProfileBuffer *buffer)
{
    /*
     * Keep the PC of a CSYNC that had no ISB or exception before it: that CSYNC
     * came too soon, and is the one to blame.
     */
    if (!(buffer->check.awaited & BARRIER_CSE)) {
        buffer->check.csync_pc = 0;
    }
    buffer->check.awaited |= BARRIER_CSE;
}

void buffer_check_barrier(CPUARMState *env, ProfileBuffer *buffer,
                          BufferBarrier barrier)
{
    BufferCheck *check = &buffer->check;

    if (barrier == BARRIER_CSE) {
        check->awaited &= ~(BARRIER_LAST_CSE | BARRIER_CSE_AFTER_CSYNC);
    }
    if (check->awaited & barrier & BARRIER_CSYNC) {
        check->awaited |= BARRIER_CSE_AFTER_CSYNC;
    }
    if (check->awaited & barrier) {
        check->awaited = (check->awaited & ~barrier) | barrier << 1;
    }
    if (barrier == BARRIER_CSYNC) {
        check->csync_pc = env->pc;
    }
}

void buffer_check_drained(CPUARMState *env, ProfileBuffer *buffer,
                          const char *subject, const char *verb,
                          unsigned barriers)
{
    const BufferKind *kind = buffer->kind;
    BufferCheck *check = &buffer->check;
    unsigned awaited = check->awaited & barriers;
    const char *lack = "no ISB follows its DSB", *work = "";

    if (!awaited) {
        return;
    }
    /* Start afresh, or each later access is blamed for the same mistake. */
    check->awaited = 0;
    if ((awaited & BARRIERS_FOR_WRITE) && !check->csync_pc) {
        profile_report(env, &missing_drain,
                       "%s %s while %s may be pending. First %s, and run ISB, "
                       "%s, DSB and ISB.", subject, verb, kind->contents,
                       kind->how_to_stop, kind->barrier);
        return;
    }
    if (awaited & BARRIERS_FOR_WRITE) {
        lack = "no ISB lies between it and the end of ";
        work = kind->work;
    } else if (awaited & BARRIER_CSE_AFTER_CSYNC) {
        lack = "no ISB follows it";
    } else if (awaited & BARRIER_DSB) {
        lack = "no DSB for loads and stores follows it";
    }
    profile_report_finding(
        env, &incomplete_drain, profile_pc(env), &check->csync_pc,
        "%s %s while %s may be pending, in spite of the %s " AT_PC ": %s%s.",
        subject, verb, kind->contents, kind->barrier, check->csync_pc, lack,
        work);
}

bool buffer_owner_is_unknown(CPUARMState *env, const BufferKind *kind, int el)
{
    const ProfileControls *live = profile_core(env)->controls;
    const uint64_t *mdcr = el == 3 ? &live->mdcr_el3 : &live->mdcr_el2;

    return (el == 3 || arm_is_el2_enabled(env)) &&
           (profile_unknown_bits(env, mdcr) & buffer_owner_mask(kind));
}

/* Whether the buffer is enabled as written, or was at the last CSE */
static bool may_be_enabled(CPUARMState *env, const ProfileBuffer *buffer)
{
    const uint64_t *synchronised =
        sync_in_copy(env, COPY_SYNCHRONISED, buffer->limit);

    return (*synchronised | profile_as_written(env, buffer->limit)) &
           BUFFER_ENABLE;
}

/* Where a record for @address would go, under the registers as written */
static BufferRegime present_regime(CPUARMState *env,
                                   const ProfileBuffer *buffer,
                                   uint64_t address)
{
    bool is_in_use = may_be_enabled(env, buffer);
    SYNC_SUPPOSE_WRITTEN(env);
    BufferRegime regime = {
        .is_owned = buffer_is_owned(env, buffer->kind),
        .el = buffer_owning_el(env, buffer->kind),
        .unknown_owners = buffer_owner_is_unknown(env, buffer->kind, 2) +
                          buffer_owner_is_unknown(env, buffer->kind, 3),
        .address = address,
        .physical = NO_PAGE,
    };
    TranslateForDebugResult page;

    if (regime.el == 1 && (arm_hcr_el2_eff(env) & HCR_VM)) {
        regime.stage2 = env->cp15.vttbr_el2 | 1;
    }
    if (regime.is_owned && is_in_use &&
        arm_cpu_get_phys_addr(env, address, &page,
                              buffer_regime(env, buffer))) {
        regime.physical = page.physaddr;
    }
    return regime;
}

void buffer_check_before_regime_write(CPUARMState *env, ProfileBuffer *buffer)
{
    buffer->check.regime =
        present_regime(env, buffer, profile_as_written(env, buffer->pointer));
}

/*
 * How the regimes of @unit's buffer differ, in words for a finding, or NULL if
 * they agree. The caller frees the text.
 */
static char *describe_change(const BufferRegime *old, const BufferRegime *new,
                             const char *unit)
{
    if (old->unknown_owners > new->unknown_owners) {
        return g_strdup_printf("the UNKNOWN owner of %s's buffer", unit);
    }
    if (old->is_owned != new->is_owned) {
        return g_strdup_printf("whether this Security state owns %s's buffer",
                               unit);
    }
    if (!new->is_owned) {
        return NULL;
    }
    if (old->el != new->el) {
        return g_strdup_printf("the EL that owns %s's buffer", unit);
    }
    if (old->stage2 != new->stage2) {
        return g_strdup_printf("the stage 2 translation of %s's buffer", unit);
    }
    return old->physical == new->physical ? NULL :
           g_strdup_printf("where %s's buffer is mapped", unit);
}

void buffer_check_after_regime_write(CPUARMState *env, ProfileBuffer *buffer,
                                     uint32_t key)
{
    const BufferKind *kind = buffer->kind;
    BufferCheck *check = &buffer->check;
    const ARMCPRegInfo *ri = get_arm_cp_reginfo(env_archcpu(env)->cp_regs, key);
    /* Use the old address, since a record may have moved the pointer on. */
    BufferRegime regime = present_regime(env, buffer, check->regime.address);
    g_autofree char *change = describe_change(&check->regime, &regime,
                                              kind->unit);
    /* Firmware takes the buffer out of use by changing the Security state. */
    bool is_firmware = arm_current_el(env) == 3;

    if (!change || !ri) {
        return;
    }
    if ((check->awaited & BARRIERS_FOR_WRITE) && may_be_enabled(env, buffer)) {
        g_autofree char *then = g_strdup_printf(" Then clear %s and run ISB.",
                                                kind->enable);

        check->fault_is_explained = true;
        profile_report(env, &regime_change,
                       "the write to %s changes %s while %s may be pending. "
                       "First %s, and run ISB, %s and DSB.%s", ri->name, change,
                       kind->contents, kind->how_to_stop, kind->barrier,
                       is_firmware ? "" : then);
    } else if (!is_firmware &&
               (hazard_active_as_written(env) & kind->activity)) {
        profile_report(env, &regime_change,
                       "the write to %s changes %s while it is enabled, so it "
                       "may be translated under either regime. First clear %s "
                       "and run ISB.", ri->name, change, kind->enable);
    } else if (!is_firmware) {
        profile_note_effect(env, ri->name, buffer->regime, kind->activity);
    }
}

static const char *describe_fault_type(ARMFaultType type)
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

/* Why a write has failed, in words for a finding. The caller frees the text. */
static char *describe_fault(CPUARMState *env, const BufferFault *fault)
{
    const ARMMMUFaultInfo *fi = fault->info;
    GString *cause;

    if (!fi) {
        return g_strdup_printf("goes to physical 0x%" HWADDR_PRIx
                               ", which is not RAM", fault->physical);
    }
    cause = g_string_new(NULL);
    g_string_printf(cause, "meets a stage %u %s", fault->stage,
                    describe_fault_type(fi->type));
    if (fi->type != ARMFault_GPCFOnOutput) {
        g_string_append_printf(cause, " at level %d", fi->level);
    }
    if (fault->stage == 2) {
        g_string_append_printf(cause, ", for %sIPA 0x%" HWADDR_PRIx
                               " under VTTBR_EL2 0x%" PRIx64,
                               fi->s1ptw ? "a stage 1 table at " : "",
                               fi->s2addr, env->cp15.vttbr_el2);
    }
    return g_string_free(cause, false);
}

/* Report once for each sort, since the PC is only where the record fell due. */
void buffer_check_fault(CPUARMState *env, ProfileBuffer *buffer,
                        const BufferFault *fault)
{
    uint64_t sort = fault->info ? fault->info->type << 2 | fault->stage : 0;
    g_autofree char *cause = describe_fault(env, fault);

    if (!buffer->check.fault_is_explained) {
        profile_report_by(env, &buffer_fault, buffer->kind->activity | sort,
                          "%s's write to 0x%" PRIx64 " %s. It takes no "
                          "exception, so nothing can be mapped on demand. Keep "
                          "all of the buffer mapped as writable RAM until it "
                          "is drained and disabled.", buffer->kind->unit,
                          *buffer->pointer, cause);
    }
}
