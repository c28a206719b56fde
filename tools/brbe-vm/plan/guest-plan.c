/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns the options into a GuestPlan. */
#include "plan/guest-plan.h"

#include <sys/resource.h>

#include "base/guest-parts.h"
#include "base/paths.h"
#include "base/util.h"
#include "plan/known-findings.h"

static char *default_root(const Options *options)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) packages = NULL;

    g_strv_builder_addv(builder, (const char **)options->packages);
    if (options->ssh_port) {
        g_strv_builder_add(builder, "openssh-server");
    }
    packages = g_strv_builder_end(builder);
    return guest_fixed_part_path("root", packages);
}

static bool may_use_saved_state(const Options *options, const Cpu *cpu)
{
    struct rlimit file_size;

    /* A saved state needs the guest's memory in a file, within 'ulimit -f'. */
    getrlimit(RLIMIT_FSIZE, &file_size);
    if (file_size.rlim_cur >> 20 < options->mebibytes) {
        return false;
    }
    /*
     * These options are about the boot itself, or bring in state that we cannot
     * see.
     */
    return !(options->cold_boot || options->verbose || options->gdb ||
             options->selftest || options->firmware || *options->qemu_args ||
             options->from_reset || options->root_is_disk ||
             cpu->needs_fresh_boot);
}

const GuestPlan *guest_plan_make(const Options *options)
{
    static GuestPlan plan;

    plan.options = options;
    plan.cpu = cpu_plan(options);
    if (options->strict) {
        plan.known_findings = known_findings_load(options->known_findings);
    }
    plan.qemu = qemu_path();
    plan.kernel = kernel_find(options->kernel);
    plan.seed = seed_choose(options, &plan.cpu, &plan.kernel);
    plan.drivers = requirements_check(&plan.kernel, options);
    plan.drivers.use_pci &= !any_matches(options->append, "\\bpci=off");
    plan.shares = shares_plan(options, &plan.kernel);
    plan.root = options->root ?: default_root(options);
    plan.uses_saved_state = may_use_saved_state(options, &plan.cpu);
    plan.records = options->record || options->runs;
    if (options->ssh_port) {
        plan.ssh_keys = guest_part_path("ssh-keys", NULL);
    }
    return &plan;
}
