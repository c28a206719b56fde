/*
 * The QMP command x-query-exception-registers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qapi/qapi-commands-brbe.h"
#include "system/hw_accel.h"
#include "cpus.h"

/* For monitor_look_at(): fill in the ExceptionRegisters at @data. */
static void read_registers(CPUState *cs, run_on_cpu_data data)
{
    ExceptionRegisters *registers = data.host_ptr;
    CPUARMState *env = cpu_env(cs);
    int el = arm_current_el(env);
    int handler_el = el ?: el_is_in_host(env, 0) ? 2 : 1;

    *registers = (ExceptionRegisters) {
        .cpu_index = cs->cpu_index,
        .off = ARM_CPU(cs)->power_state == PSCI_OFF,
        .el = el,
        .pc = profile_pc(env),
        .lr = is_a64(env) ? env->xregs[30] : env->regs[14],
        .elr = env->elr_el[handler_el],
        .esr = env->cp15.esr_el[handler_el],
        .far = env->cp15.far_el[handler_el],
    };
}

ExceptionRegistersList *qmp_x_query_exception_registers(Error **errp)
{
    g_autoptr(GPtrArray) cpus = monitor_cpus(false, 0, errp);
    ExceptionRegistersList *list = NULL, **tail = &list;

    for (guint i = 0; i < cpus->len; i++) {
        ExceptionRegisters *registers = g_new(ExceptionRegisters, 1);

        cpu_synchronize_state(cpus->pdata[i]);
        monitor_look_at(cpus->pdata[i], read_registers, registers);
        QAPI_LIST_APPEND(tail, registers);
    }
    return list;
}
