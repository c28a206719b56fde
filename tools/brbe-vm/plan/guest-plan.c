/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plan/guest-plan.h"

#include <string.h>
#include <sys/resource.h>

#include "base/paths.h"
#include "base/util.h"
#include "plan/known-findings.h"

/* TF-A's flash image for QEMU has a firmware image package after BL1. */
static bool is_trusted_firmware(const char *path)
{
    static const uint8_t fip_magic[] = { 0x01, 0x00, 0x64, 0xaa };
    const size_t fip_offset = 0x40000;
    g_autoptr(GBytes) flash = map_file(path);
    const void *found =
        g_bytes_get_region(flash, 1, fip_offset, sizeof(fip_magic));

    return found && memcmp(found, fip_magic, sizeof(fip_magic)) == 0;
}

static char *default_root(const Options *options)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) packages = NULL;

    g_strv_builder_addv(builder, (const char **)options->packages);
    if (options->ssh_port) {
        g_strv_builder_add(builder, "openssh-server");
    }
    packages = g_strv_builder_end(builder);
    return guest_part_path("root", packages);
}

/* Returns NULL if the guest's memory can be a file of ours. */
static const char *why_memory_is_private(const Options *options)
{
    struct rlimit file_size;

    if (any_matches(options->qemu_args, "^--?(m|numa|mem-path)$|"
                                        "(^|,)memory(-backend|\\.size)=")) {
        return "--qemu-opts sets the memory up";
    }
    getrlimit(RLIMIT_FSIZE, &file_size);
    if (file_size.rlim_cur >> 20 < options->mebibytes) {
        return "'ulimit -f' is below the size of the guest's memory";
    }
    return NULL;
}

static char *find_virtiofsd(void)
{
    const char *wanted = setting("BRBE_VIRTIOFSD");
    char *found;

    if (!wanted) {
        return try_guest_part("virtiofsd", NULL);
    }
    found = g_find_program_in_path(wanted);
    if (!found) {
        fail("cannot run BRBE_VIRTIOFSD, which is '%s'", wanted);
    }
    return found;
}

static void choose_share_driver(GuestPlan *plan)
{
    const char *obstacle = why_memory_is_private(plan->options);

    plan->memory_is_file = !obstacle;
    if (!shares_any_writable(plan->shares)) {
        return;
    }
    if (!plan->drivers.virtiofs) {
        plan->why_9p = "the kernel lacks CONFIG_VIRTIO_FS";
    } else if (obstacle) {
        plan->why_9p = obstacle;
    } else if (any_matches(plan->options->append,
                           "init[_-]on[_-]alloc=(0|[nN]|off)")) {
        /* See add_kernel_parameters(). */
        plan->why_9p = "--append turns init_on_alloc off";
    } else {
        plan->virtiofsd = find_virtiofsd();
        plan->why_9p = plan->virtiofsd ? NULL :
                       "there is no virtiofsd (set BRBE_VIRTIOFSD)";
    }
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
    plan.el3 = (options->firmware && is_trusted_firmware(options->firmware)) ||
               options->el3;
    plan.kernel = kernel_find(options->kernel);
    plan.seed = seed_choose(options, &plan.cpu, &plan.kernel);
    plan.drivers = requirements_check(&plan.kernel, options);
    plan.drivers.use_pci &= !any_matches(options->append, "\\bpci=off");
    plan.shares = shares_plan(options, &plan.kernel);
    plan.root = options->root ?: default_root(options);
    choose_share_driver(&plan);
    if (options->ssh_port) {
        plan.ssh_keys = guest_part_path("ssh-keys", NULL);
    }
    return &plan;
}

bool uses_virtiofs(const GuestPlan *plan, const Share *share)
{
    return plan->virtiofsd && share->writable;
}
