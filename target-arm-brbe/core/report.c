/*
 * Reports of what a guest does wrongly, in bounded number
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/error-report.h"
#include "qemu/log.h"
#include "qemu/main-loop.h"
#include "context.h"
#include "report.h"

static bool is_first_report(ProfileRule *rule, uint64_t key)
{
    if (rule->reports == MAX_REPORTS) {
        return false;
    }
    for (unsigned i = 0; i < rule->reports; i++) {
        if (rule->reported[i] == key) {
            return false;
        }
    }
    rule->reported[rule->reports++] = key;
    return true;
}

/* A hypervisor of its own, such as KVM's nVHE, is not where it was linked. */
static void append_physical_pc(CPUARMState *env, GString *text)
{
    TranslateForDebugResult page;

    if (arm_current_el(env) == 2 && !el_is_in_host(env, 2) &&
        arm_cpu_get_phys_addr(env, env->pc, &page, profile_regime(env, 2))) {
        g_string_append_printf(text, " (EL2, physical 0x%" PRIx64 ")",
                               page.physaddr);
    }
}

static void print(CPUARMState *env, const ProfileRule *rule, const char *text)
{
    g_autofree char *line = g_strdup_printf(
        "%s: %s: CPU %d, PC 0x%" PRIx64 ": %s",
        rule->is_advice ? "profile-advice" : "profile-check", rule->name,
        env_cpu(env)->cpu_index, profile_pc(env), text);

    if (qemu_log_separate()) {
        qemu_log("%s\n", line);
    }
    /* On stderr too: a log must not hide a finding from the launcher. */
    warn_report("%s", line);
}

void profile_report_by(CPUARMState *env, ProfileRule *rule, uint64_t key,
                       const char *format, ...)
{
    g_autoptr(GString) text = NULL;
    va_list args;

    /* No lock of its own: a report may read a device, which takes this one. */
    BQL_LOCK_GUARD();
    if (is_first_report(rule, key)) {
        text = g_string_new(NULL);
        va_start(args, format);
        g_string_append_vprintf(text, format, args);
        va_end(args);
        if (rule->reports == MAX_REPORTS) {
            g_string_append(text, " This rule will not be reported again.");
        }
        append_physical_pc(env, text);
        CALL_UNITS(env, add_to_report, env, text);
        print(env, rule, text->str);
    }
}
