/*
 * Findings: reports of what a guest does wrongly, in bounded number
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/error-report.h"
#include "qemu/log.h"
#include "qemu/main-loop.h"
#include "qapi/qapi-events-brbe.h"
#include "context.h"
#include "report.h"

typedef struct Finding {
    const ProfileRule *rule;
    const char *message;
    const uint64_t *other_pc;
    bool is_last;
    bool has_physical_pc;
    uint64_t physical_pc;
    uint64List *callers;
} Finding;

/* Guarded by the BQL */
static bool is_muted;

void profile_mute_findings(void)
{
    is_muted = true;
}

/* Whether @rule may report @key. If so, remember @key and count the report. */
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

/*
 * A hypervisor with tables of its own, such as KVM's nVHE, does not run where
 * it was linked. Only the physical address leads to its symbols. pKVM sets
 * HCR_EL2.E2H as a VHE host does, but runs in the lower range of addresses.
 */
static void find_physical_pc(CPUARMState *env, Finding *finding)
{
    TranslateForDebugResult page;

    if (arm_current_el(env) == 2 && (int64_t)env->pc >= 0 &&
        arm_cpu_get_phys_addr(env, env->pc, &page, profile_regime(env, 2))) {
        finding->has_physical_pc = true;
        finding->physical_pc = page.physaddr;
    }
}

static void print(CPUARMState *env, const Finding *finding)
{
    g_autoptr(GString) line = g_string_new(NULL);

    g_string_printf(line, "%s: %s: CPU %d, PC 0x%" PRIx64 ": %s",
                    finding->rule->is_advice ? "profile-advice" :
                                               "profile-check",
                    finding->rule->name, env_cpu(env)->cpu_index,
                    profile_pc(env), finding->message);
    if (finding->is_last) {
        g_string_append(line, " This rule will not be reported again.");
    }
    if (finding->has_physical_pc) {
        g_string_append_printf(line, " (EL2, physical 0x%" PRIx64 ")",
                               finding->physical_pc);
    }
    for (uint64List *c = finding->callers; c; c = c->next) {
        g_string_append_printf(line, "%s 0x%" PRIx64,
                               c == finding->callers ? " Called from" : ",",
                               c->value);
    }
    if (qemu_log_separate()) {
        qemu_log("%s\n", line->str);
    }
    /* Print on stderr too, so that -D cannot hide a finding. */
    if (!is_muted) {
        warn_report("%s", line->str);
    }
}

static void send_event(CPUARMState *env, const Finding *f)
{
    qapi_event_send_profile_finding(
        f->rule->name, f->rule->is_advice, env_cpu(env)->cpu_index,
        profile_pc(env), f->message, f->is_last, f->callers,
        f->other_pc, f->other_pc ? *f->other_pc : 0,
        f->has_physical_pc, f->physical_pc);
}

void profile_report_finding(CPUARMState *env, ProfileRule *rule, uint64_t key,
                            const uint64_t *other_pc, const char *format, ...)
{
    Finding finding = { .rule = rule, .other_pc = other_pc };
    g_autofree char *message = NULL;
    va_list args;

    /*
     * All CPUs share @rule, and a walk for the physical PC may read a device.
     */
    BQL_LOCK_GUARD();
    if (is_first_report(rule, key)) {
        va_start(args, format);
        message = g_strdup_vprintf(format, args);
        va_end(args);
        finding.message = message;
        finding.is_last = rule->reports == MAX_REPORTS;
        find_physical_pc(env, &finding);
        CALL_UNITS(env, list_callers, env, &finding.callers);
        print(env, &finding);
        send_event(env, &finding);
        qapi_free_uint64List(finding.callers);
    }
}
