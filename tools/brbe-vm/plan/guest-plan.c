/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns the options into a GuestPlan. */
#include "plan/guest-plan.h"

#include <sys/resource.h>

#include "base/guest-parts.h"
#include "base/paths.h"
#include "base/protocol.h"
#include "base/util.h"
#include "plan/image.h"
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

static GStrv files_in(const char *dir)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_autoptr(GDir) entries = g_dir_open(dir, 0, NULL);

    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(dir, name, NULL);

        g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

static KvmPlan *plan_kvm(const Options *options, const Kernel *host)
{
    static KvmPlan kvm;
    g_autofree char *dir = NULL;
    g_autofree char *libraries = NULL;

    if (options->kvm.monitor && !is_arm64_elf(options->kvm.monitor)) {
        fail("--kvm-monitor: '%s' is not a program for arm64",
             options->kvm.monitor);
    }
    kvm.kernel = options->kvm.kernel ? kernel_find(options->kvm.kernel) : *host;
    kvm.boot_modules =
        requirements_check_kvm_guest(&kvm.kernel, options).boot_modules;
    dir = guest_fixed_part_path("kvm-monitor", NULL);
    libraries = g_build_filename(dir, "lib", NULL);
    kvm.libraries = files_in(libraries);
    kvm.monitor = options->kvm.monitor ?:
                  g_build_filename(dir, "qemu-system-aarch64", NULL);
    return &kvm;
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
    plan.kvm = options->kvm.is_on ? plan_kvm(options, &plan.kernel) : NULL;
    plan.shares = shares_plan(options, &plan.kernel,
                              plan.kvm ? &plan.kvm->kernel : NULL);
    plan.root = options->root ?: default_root(options);
    plan.uses_saved_state = may_use_saved_state(options, &plan.cpu);
    plan.records = options->record || options->runs;
    if (options->ssh_port) {
        plan.ssh_keys = guest_part_path("ssh-keys", NULL);
    }
    return &plan;
}

GStrv guest_plan_share_tags(const GuestPlan *plan)
{
    g_autoptr(GStrvBuilder) tags = g_strv_builder_new();

    if (!plan->options->root_is_disk) {
        g_strv_builder_add(tags, ROOT_TAG);
    }
    for (guint i = 0; i < plan->shares->len; i++) {
        g_strv_builder_add(tags, g_array_index(plan->shares, Share, i).tag);
    }
    return g_strv_builder_end(tags);
}
