/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns a kept run into a GuestPlan. */
#include "plan/replay.h"

#include <unistd.h>

#include "base/paths.h"
#include "base/util.h"
#include "plan/known-findings.h"

static char *boot_file(const Recording *recording, const char *suffix)
{
    char *path = recording_path(recording->boot_key, suffix);

    if (access(path, R_OK) < 0) {
        fail("--replay: the run's %s has gone from the cache", suffix);
    }
    return path;
}

/*
 * Prefers the user's own kernel, whose vmlinux has lines and types. If that
 * kernel has been rebuilt, takes the copy in the cache.
 */
static Kernel find_kernel(const Recording *recording)
{
    g_autofree char *identity = file_identity(recording->kernel_image);
    g_autofree char *map = recording_path(recording->boot_key, "map");
    g_autofree char *kept = NULL;
    Kernel kernel;

    if (g_str_equal(identity, recording->kernel_identity)) {
        return kernel_find(recording->kernel_image);
    }
    kept = boot_file(recording, "kernel");
    kernel = kernel_find(kept);
    kernel.system_map = access(map, R_OK) == 0 ? g_steal_pointer(&map) : NULL;
    return kernel;
}

static GStrv joined(GStrv first, GStrv second)
{
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();

    g_strv_builder_addv(all, (const char **)first);
    g_strv_builder_addv(all, (const char **)second);
    return g_strv_builder_end(all);
}

const GuestPlan *replay_plan_make(const Options *given)
{
    static Recording recording;
    static Options options;
    static GuestPlan plan = { .options = &options, .replayed = &recording };

    plan.qemu = qemu_path();
    plan.journal_fd = recording_open(given->replay, plan.qemu, &recording);
    options = *given;
    options.cpus = recording.cpus;
    options.mebibytes = recording.mebibytes;
    options.strict = recording.strict;
    options.net = recording.net;
    options.root_is_disk = recording.root_is_disk;
    options.qemu_args = joined(recording.qemu_args, given->qemu_args);
    if (recording.has_firmware) {
        options.firmware = boot_file(&recording, "firmware");
    }
    if (recording.strict) {
        plan.known_findings = known_findings_unpack(recording.known_findings);
    }
    plan.kernel = find_kernel(&recording);
    plan.drivers.boot_modules = recording.boot_modules;
    plan.root = recording.root;
    plan.kept_initramfs = boot_file(&recording, "initramfs");
    return &plan;
}
