/*
 * profile-check's findings on the trace unit and its buffer
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "check.h"
#include "../core/buffer-check.h"
#include "../core/unknown.h"

static ProfileRule unknown_state = { "unknown-state" };
static ProfileRule write_while_enabled = { "write-while-enabled" };
static ProfileRule buffer_range = { "buffer-range" };

static void report_unknown(CPUARMState *env, const char *user, const char *name)
{
    profile_report_by(env, &unknown_state, g_str_hash(name),
                      "%s is enabled at EL%d while %s is UNKNOWN after reset. "
                      "First write it.", user, arm_current_el(env), name);
    ete_state(env)->buffer.check.fault_is_explained = true;
}

static void check_known(CPUARMState *env, const char *user, const char *name,
                        const uint64_t *word, bool is_needed)
{
    if (is_needed && profile_unknown_bits(env, word)) {
        report_unknown(env, user, name);
    }
}

/* The registers of which D24.4 says "Must be programmed" */
static void check_unit_is_programmed(CPUARMState *env)
{
    const char *unit = "the trace unit";
    const ETERegisters *r = ete_state(env)->live;

    check_known(env, unit, "TRCCONFIGR", &r->trcconfigr, true);
    check_known(env, unit, "TRCRSR", &r->trcrsr, true);
    check_known(env, unit, "TRCEVENTCTL0R", &r->trceventctl0r, true);
    check_known(env, unit, "TRCEVENTCTL1R", &r->trceventctl1r, true);
    check_known(env, unit, "TRCSYNCPR", &r->trcsyncpr, true);
    check_known(env, unit, "TRCVICTLR", &r->trcvictlr, true);
    check_known(env, unit, "TRCVIIECTLR", &r->trcviiectlr, true);
    check_known(env, unit, "TRCVISSCTLR", &r->trcvissctlr, true);
    check_known(env, unit, "TRCBBCTLR", &r->trcbbctlr,
                FIELD_EX64(r->trcconfigr, TRCCONFIGR, BB));
    check_known(env, unit, "TRCCCCTLR", &r->trcccctlr,
                FIELD_EX64(r->trcconfigr, TRCCONFIGR, CCI));
    check_known(env, unit, "TRCTSCTLR", &r->trctsctlr,
                FIELD_EX64(r->trcconfigr, TRCCONFIGR, TS));
}

static void check_buffer_is_programmed(CPUARMState *env)
{
    const char *buffer = "TRBE's buffer";
    const ETEState *ete = ete_state(env);
    const ETERegisters *r = ete->live;

    check_known(env, buffer, "TRBBASER_EL1", &r->trbbaser, true);
    check_known(env, buffer, "TRBPTR_EL1", &r->trbptr, true);
    check_known(env, buffer, "TRBSR_EL1", &r->trbsr, true);
    check_known(env, buffer, "TRBMAR_EL1", &r->trbmar,
                FIELD_EX64(r->trblimitr, TRBLIMITR, NVM));
    if (buffer_owner_is_unknown(env, ete->buffer.kind, 2)) {
        report_unknown(env, buffer, "MDCR_EL2.E2TB");
    }
    if (buffer_owner_is_unknown(env, ete->buffer.kind, 3)) {
        report_unknown(env, buffer, "MDCR_EL3.NSTB");
    }
}

void ete_check_plan(CPUARMState *env, ProfilePlan *plan)
{
    if (arm_current_el(env) == 3) {
        return;
    }
    if (plan->active & ACTIVE_TRACE_UNIT) {
        check_unit_is_programmed(env);
    }
    if (plan->active & ACTIVE_TRACE_BUFFER) {
        check_buffer_is_programmed(env);
    }
    if ((plan->active & ACTIVE_TRACING) &&
        (plan->active & ACTIVE_TRACE_BUFFER)) {
        buffer_check_in_use(&ete_state(env)->buffer);
    }
}

void ete_check_read(CPUARMState *env, const char *name, const uint64_t *word)
{
    ETEState *ete = ete_state(env);
    const ETERegisters *r = ete->live;
    uint64_t active;

    if (word != &r->trbptr && word != &r->trbsr) {
        return;
    }
    /*
     * No driver expects a final pointer while tracing goes on, nor a final
     * status while the buffer is enabled: an interrupt's handler reads that
     * first.
     */
    active = hazard_active_as_written(env);
    if (!(active & (word == &r->trbsr ? ACTIVE_TRACE_BUFFER :
                                        ACTIVE_TRACING))) {
        buffer_check_drained(env, &ete->buffer, name, "is read",
                             BARRIERS_FOR_READ);
    }
}

/* D4.1.6, R_RWYQD; D6.2.2, R_DJMDD */
void ete_check_write(CPUARMState *env, const ProfileWrite *write)
{
    ETEState *ete = ete_state(env);
    uint64_t active = hazard_active_as_written(env) & write->concerns;
    bool is_limit = write->word == ete->buffer.limit;

    if (is_limit && write->set == profile_as_written(env, write->word)) {
        return;
    }
    if (write->word == ete->buffer.pointer) {
        ete->buffer.check.fault_is_explained = false;
    }
    if (active & ACTIVE_TRACE_UNIT) {
        profile_report(env, &write_while_enabled,
                       "%s is written while the trace unit is enabled, so the "
                       "write may be ignored or corrupt the trace. First clear "
                       "TRCPRGCTLR.EN, run ISB and wait for TRCSTATR.IDLE.",
                       write->ri->name);
    } else if ((active & ACTIVE_TRACE_BUFFER) &&
               (!is_limit || (write->set & BUFFER_ENABLE))) {
        profile_report(env, &write_while_enabled,
                       "%s is written while TRBE's buffer is enabled, so the "
                       "write may be ignored. First clear TRBLIMITR_EL1.E and "
                       "run ISB.", write->ri->name);
    } else if (write->concerns & ACTIVE_TRACE_BUFFER) {
        buffer_check_drained(env, &ete->buffer, write->ri->name, "is written",
                             BARRIERS_FOR_WRITE);
    }
}

void ete_check_out_of_range(CPUARMState *env)
{
    const ETEState *ete = ete_state(env);

    if (!ete->buffer.check.fault_is_explained) {
        profile_report_by(env, &buffer_range, 0,
                          "TRBPTR_EL1 is 0x%" PRIx64 ", outside TRBE's buffer "
                          "from 0x%" PRIx64 " up to 0x%" PRIx64 ", so trace "
                          "may be written anywhere. Set the base, the pointer "
                          "and the limit before enabling the buffer.",
                          ete->live->trbptr, ete->live->trbbaser,
                          (uint64_t)(ete->live->trblimitr &
                                     R_TRBLIMITR_LIMIT_MASK));
    }
}
