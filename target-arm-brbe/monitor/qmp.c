/*
 * The QMP command x-query-brbe
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * brbe.json defines our QMP commands, and is their contract. Each command that
 * reads a CPU picks its CPUs and stops each between two instructions (cpus.h),
 * and changes nothing that the guest can see. The "info" commands of the human
 * monitor only format what the QMP commands return. stub.c stands in where the
 * emulator is built without this folder's other files.
 */

#include "qemu/osdep.h"
#include "qapi/error.h"
#include "qapi/qapi-commands-brbe.h"
#include "cpu.h"
#include "internals.h"
#include "cpus.h"
#include "source.h"
#include "../brbe/state.h"
#include "../hooks.h"

static BrbeControlInfo *describe_brbcr(uint64_t brbcr)
{
    BrbeControlInfo *info = g_new(BrbeControlInfo, 1);

    *info = (BrbeControlInfo) {
        .value = brbcr,
        .el0 = brbcr & BRBCR_E0BRE,
        .own_el = brbcr & BRBCR_EXBRE,
        .cycles = brbcr & BRBCR_CC,
        .mispredictions = brbcr & BRBCR_MPRED,
        .freeze_on_overflow = brbcr & BRBCR_FZP,
        .exceptions = brbcr & BRBCR_EXCEPTION,
        .exception_returns = brbcr & BRBCR_ERTN,
        .time_source = (brbcr & BRBCR_TS) >> BRBCR_TS_SHIFT,
    };
    return info;
}

static BrbeFilterInfo *describe_brbfcr(uint64_t brbfcr)
{
    BrbeFilterInfo *info = g_new(BrbeFilterInfo, 1);

    *info = (BrbeFilterInfo) {
        .value = brbfcr,
        .paused = brbfcr & BRBFCR_PAUSED,
        .inverted = brbfcr & BRBFCR_ENI,
        .bank = brbfcr_bank(brbfcr),
    };
    for (int kind = BRANCH_CONDITIONAL; kind >= 0; kind--) {
        if (brbfcr_kept_kinds(brbfcr) & BIT(kind)) {
            QAPI_LIST_PREPEND(info->kept_types,
                              g_strdup(brbe_type_name(brbe_branch_type(kind))));
        }
    }
    return info;
}

/* Fill in whether the CPU records, and why. */
static void describe_state(CPUARMState *env, BrbeInfo *info)
{
    static const char *const prohibitions[] = {
        [BRBE_PROHIBITED_E0BRE] = "BRBCR_EL1.E0BRE is 0",
        [BRBE_PROHIBITED_E0HBRE] = "BRBCR_EL2.E0HBRE is 0",
        [BRBE_PROHIBITED_E1BRE] = "BRBCR_EL1.E1BRE is 0",
        [BRBE_PROHIBITED_E2BRE] = "BRBCR_EL2.E2BRE is 0",
        [BRBE_PROHIBITED_E3BRE] = "MDCR_EL3.E3BREC equals E3BREW",
        [BRBE_PROHIBITED_NO_V1P1] = "EL3 needs brbe-v1p1=on",
        [BRBE_PROHIBITED_SBRBE] = "MDCR_EL3.SBRBE shuts out this state",
        [BRBE_PROHIBITED_AARCH32] = "the CPU is in AArch32",
    };
    BRBEState *brbe = brbe_state(env);
    BRBEProhibition prohibition = brbe_prohibition_here(env);

    if (brbe->frozen_by) {
        info->state = BRBE_RECORDING_STATE_FROZEN;
        info->has_frozen_by = true;
        info->frozen_by = ctz64(brbe->frozen_by);
        info->reason = info->frozen_by == INSN_COUNTER ?
            g_strdup("the instruction counter overflowed") :
            g_strdup_printf("PMU counter %u overflowed", info->frozen_by);
    } else if (brbe->live->brbfcr & BRBFCR_PAUSED) {
        info->state = BRBE_RECORDING_STATE_PAUSED;
        info->reason = g_strdup("BRBFCR_EL1.PAUSED is 1");
    } else if (prohibition) {
        info->state = BRBE_RECORDING_STATE_PROHIBITED;
        info->reason = g_strdup(prohibitions[prohibition]);
    } else {
        info->state = BRBE_RECORDING_STATE_RECORDING;
        info->reason = g_strdup("enabled and not paused");
    }
}

/* Describe the valid record @index. The caller frees the result. */
static BrbeRecordInfo *describe_record(CPUARMState *env, unsigned index)
{
    BRBERecord r = brbe_record(brbe_state(env), index);
    unsigned type = brbinf_type(r.inf);
    bool has_source = r.inf & BRBINF_SOURCE_VALID;
    bool has_target = r.inf & BRBINF_TARGET_VALID;
    BrbeRecordInfo *info = g_new(BrbeRecordInfo, 1);

    *info = (BrbeRecordInfo) {
        .index = index,
        .brbinf = r.inf,
        .type = g_strdup(brbe_type_name(type) ?: "reserved"),
        .has_source = has_source,
        .source = r.source,
        .has_target = has_target,
        .target = r.target,
        .has_el = has_target,
        .el = brbinf_el(r.inf),
        .has_cycles = !(r.inf & BRBINF_CCU),
        .cycles = brbe_decode_cycles((r.inf & BRBINF_CC) >> BRBINF_CC_SHIFT),
        .has_mispredicted = has_source && !(type & BRBE_TYPE_IS_EXCEPTION),
        .mispredicted = r.inf & BRBINF_MPRED,
    };
    if (has_source) {
        brbe_describe_source(env, index, info);
    }
    return info;
}

/* For monitor_look_at(): fill in the BrbeInfo at @data. */
static void describe_cpu(CPUState *cs, run_on_cpu_data data)
{
    CPUARMState *env = cpu_env(cs);
    BRBEState *brbe = brbe_state(env);
    BrbeInfo *info = data.host_ptr;

    info->cpu_index = cs->cpu_index;
    info->el = arm_current_el(env);
    info->capacity = brbe->capacity;
    info->brbts = brbe->live->brbts;
    info->brbfcr = describe_brbfcr(brbe->live->brbfcr);
    info->brbcr_el1 = describe_brbcr(brbe->live->brbcr_el1);
    if (arm_feature(env, ARM_FEATURE_EL2)) {
        info->brbcr_el2 = describe_brbcr(brbe->live->brbcr_el2);
    }
    describe_state(env, info);
    for (unsigned index = brbe_valid_records(brbe); index-- > 0;) {
        QAPI_LIST_PREPEND(info->records, describe_record(env, index));
    }
}

BrbeInfoList *qmp_x_query_brbe(bool has_cpu_index, int64_t cpu_index,
                               Error **errp)
{
    g_autoptr(GPtrArray) cpus = monitor_cpus(has_cpu_index, cpu_index, errp);
    BrbeInfoList *list = NULL, **tail = &list;

    for (guint i = 0; cpus && i < cpus->len; i++) {
        CPUState *cs = cpus->pdata[i];

        if (arm_cpu_has_brbe(ARM_CPU(cs))) {
            BrbeInfo *info = g_new0(BrbeInfo, 1);

            monitor_look_at(cs, describe_cpu, info);
            QAPI_LIST_APPEND(tail, info);
        }
    }
    if (cpus && !list) {
        CPUARMState *env = cpu_env(cpus->pdata[0]);

        error_setg(errp, "BRBE is off: %s",
                   profile_core(env) && profile_prop(env, PROP_BRBE) ?
                   "brbe-cpu-mask leaves this CPU out" :
                   "start QEMU with -cpu max,brbe=on");
    }
    return list;
}
