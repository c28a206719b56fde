/*
 * Reports of what a guest does wrongly, in bounded number
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/error-report.h"
#include "qemu/log.h"
#include "report.h"

static GMutex rules_lock;

static bool is_first_report(ProfileRule *rule, uint64_t pc)
{
    if (rule->reports == MAX_REPORTS) {
        return false;
    }
    for (unsigned i = 0; i < rule->reports; i++) {
        if (rule->reported_pc[i] == pc) {
            return false;
        }
    }
    rule->reported_pc[rule->reports++] = pc;
    return true;
}

void profile_report(CPUARMState *env, ProfileRule *rule, const char *format,
                    ...)
{
    g_autoptr(GString) line = NULL;
    va_list args;

    g_mutex_lock(&rules_lock);
    if (is_first_report(rule, env->pc)) {
        line = g_string_new(NULL);
        g_string_printf(line, "%s: CPU %d, PC 0x%" PRIx64 ": ",
                        rule->name, env_cpu(env)->cpu_index, env->pc);
        va_start(args, format);
        g_string_append_vprintf(line, format, args);
        va_end(args);
        if (rule->reports == MAX_REPORTS) {
            g_string_append(line, " This rule will not be reported again.");
        }
        if (qemu_log_separate()) {
            qemu_log("%s\n", line->str);
        } else {
            warn_report("%s", line->str);
        }
    }
    g_mutex_unlock(&rules_lock);
}
