/*
 * The traps on the registers of the trace unit, FEAT_TRF and the trace buffer
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/error-report.h"
#include "state.h"
#include "traps.h"
#include "../core/registers.h"

/* Firmware keeps the other Security states out on purpose. */
static bool is_firmwares_oversight(CPUARMState *env)
{
    return arm_security_space(env) == ARMSS_NonSecure;
}

static bool el2_traps_trace_unit(CPUARMState *env)
{
    uint64_t tta = el_is_in_host(env, 2) ? R_CPTR_EL2_TTA_MASK :
                                           R_HCPTR_TTA_MASK;

    return arm_current_el(env) < 3 && arm_is_el2_enabled(env) &&
           (env->cp15.cptr_el[2] & tta);
}

CPAccessResult ete_access(CPUARMState *env, const ARMCPRegInfo *ri, bool isread)
{
    if (arm_current_el(env) == 1 &&
        FIELD_EX64(env->cp15.cpacr_el1, CPACR_EL1, TTA)) {
        return CP_ACCESS_TRAP_EL1;
    }
    if (el2_traps_trace_unit(env)) {
        return CP_ACCESS_TRAP_EL2;
    }
    if (!arm_feature(env, ARM_FEATURE_EL3) ||
        !FIELD_EX64(env->cp15.cptr_el[3], CPTR_EL3, TTA)) {
        return CP_ACCESS_OK;
    }
    if (is_firmwares_oversight(env)) {
        warn_report_once("%s traps to EL3 because CPTR_EL3.TTA is 1. If the "
                         "guest hangs, build TF-A with "
                         "ENABLE_SYS_REG_TRACE_FOR_NS=2, or make your firmware "
                         "clear TTA", ri->name);
    }
    return CP_ACCESS_TRAP_EL3;
}

CPAccessResult trfcr_access(CPUARMState *env, const ARMCPRegInfo *ri,
                            bool isread)
{
    if (register_access_is_nested(env, ri)) {
        return CP_ACCESS_OK;
    }
    if (profile_el2_traps(env, R_TRACE_MDCR_TTRF_MASK)) {
        return CP_ACCESS_TRAP_EL2;
    }
    if (arm_current_el(env) == 3 ||
        !FIELD_EX64(profile_mdcr_el3(env), TRACE_MDCR, TTRF)) {
        return CP_ACCESS_OK;
    }
    if (is_firmwares_oversight(env)) {
        warn_report_once("%s traps to EL3 because MDCR_EL3.TTRF is 1. If the "
                         "guest hangs, build TF-A with ENABLE_TRF_FOR_NS=2, or "
                         "make your firmware clear TTRF", ri->name);
    }
    return CP_ACCESS_TRAP_EL3;
}

void trbe_warn_if_withheld(CPUARMState *env)
{
    if (buffer_traps_to_el3(env, ete_state(env)->buffer.kind) &&
        is_firmwares_oversight(env)) {
        warn_report_once("the guest cannot use the trace buffer, because "
                         "MDCR_EL3.NSTB is %u. Build TF-A with "
                         "ENABLE_TRBE_FOR_NS=2, or make your firmware set NSTB "
                         "to 3",
                         (unsigned)FIELD_EX64(profile_mdcr_el3(env), TRACE_MDCR,
                                              OWNER));
    }
}

CPAccessResult trbe_access(CPUARMState *env, const ARMCPRegInfo *ri,
                           bool isread)
{
    const BufferKind *kind = ete_state(env)->buffer.kind;

    if (buffer_traps_to_el2(env, kind)) {
        return CP_ACCESS_TRAP_EL2;
    }
    trbe_warn_if_withheld(env);
    return buffer_traps_to_el3(env, kind) ? CP_ACCESS_TRAP_EL3 : CP_ACCESS_OK;
}
