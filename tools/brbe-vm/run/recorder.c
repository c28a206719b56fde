/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Stores a run and its boot files. A boot repeats, so a recording needs no
 * saved state: its replay boots the same files, and arrives where a run from a
 * saved state began.
 */
#include "run/recorder.h"

#include <errno.h>
#include <unistd.h>

#include "base/cache.h"
#include "base/io.h"
#include "base/qmp.h"
#include "base/util.h"
#include "plan/image.h"
#include "plan/known-findings.h"
#include "report/symbol-cache.h"
#include "run/initramfs.h"
#include "run/machine.h"

static Recording recording;
static int journal;
static char *failure;

static G_NORETURN void fail_to_write(const char *path)
{
    fail("cannot record the run in '%s': %s", path, write_error_text(errno));
}

/* Returns the path for a boot file, or NULL if the cache has that file. */
static char *missing_boot_file(const char *suffix)
{
    g_autofree char *path = recording_path(recording.boot_key, suffix);

    return access(path, F_OK) < 0 ? g_steal_pointer(&path) : NULL;
}

/* Takes @contents over. */
static void store(const char *path, GBytes *contents)
{
    int fd = cache_create(path);

    if (fd < 0 || !write_all(fd, g_bytes_get_data(contents, NULL),
                             g_bytes_get_size(contents)) ||
        !cache_publish(fd, path)) {
        fail_to_write(path);
    }
    close(fd);
    g_bytes_unref(contents);
}

static void keep_boot_files(const GuestPlan *plan)
{
    g_autofree char *system_map = symbol_cache_system_map(&plan->kernel);
    g_autofree char *kernel = missing_boot_file("kernel");
    g_autofree char *initramfs = missing_boot_file("initramfs");
    g_autofree char *firmware = missing_boot_file("firmware");
    g_autofree char *map = missing_boot_file("map");

    if (kernel) {
        store(kernel, image_map(plan->kernel.plain_fd));
    }
    if (initramfs) {
        int fd = initramfs_make(plan);

        store(initramfs, image_map(fd));
        close(fd);
    }
    if (firmware && plan->options->firmware) {
        store(firmware, map_file(plan->options->firmware));
    }
    if (map && system_map) {
        store(map, map_file(system_map));
    }
    recording_touch_boot_files(&recording);
}

static char *boot_key(const GuestPlan *plan)
{
    g_autofree char *firmware = file_identity(plan->options->firmware ?: "");
    g_autofree char *initramfs = initramfs_identity(plan);
    g_autofree char *all =
        g_strconcat(plan->kernel.identity, firmware, initramfs, NULL);

    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, all, -1);
}

int recorder_start(const GuestPlan *plan)
{
    const Options *options = plan->options;
    g_autofree char *path = recording_path("new", RECORDING_SUFFIX);
    GuestPlan booting = *plan;

    booting.uses_saved_state = false;
    recording = (Recording) {
        .boot_key = boot_key(plan),
        .hardware = machine_hardware(&booting),
        .qemu_args = options->qemu_args,
        .cpu = plan->cpu.argument,
        .share_tags = guest_plan_share_tags(plan),
        .kernel_image = plan->kernel.image,
        .kernel_identity = plan->kernel.identity,
        .known_findings = known_findings_pack(plan->known_findings),
        .boot_modules = plan->drivers.boot_modules,
        .root = plan->root,
        .cpus = options->cpus,
        .mebibytes = options->mebibytes,
        .strict = options->strict,
        .net = options->net,
        .root_is_disk = options->root_is_disk,
        .has_firmware = options->firmware != NULL,
    };
    keep_boot_files(plan);
    /* Runs that are never kept must not pile their kernels up. */
    if (options->runs) {
        cache_trim(path, recording_cache_mebibytes());
    }
    journal = cache_create(path);
    if (journal < 0 || !recording_write(journal, &recording, plan->qemu)) {
        fail_to_write(path);
    }
    return journal;
}

void recorder_stop(bool cut_short)
{
    if (!qmp_execute("x-end-recording", cut_short ? "{\"cut-short\": true}" :
                                                    "{\"cut-short\": false}")) {
        failure = g_strdup(qmp_error() ?: "QEMU did not finish it");
    }
}

bool recorder_keep(const GuestPlan *plan)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *id = g_date_time_format(now, "%Y%m%d-%H%M%S-%f");
    g_autofree char *path = recording_path(id, RECORDING_SUFFIX);

    if (!failure && !cache_publish(journal, path)) {
        failure = g_strdup(write_error_text(errno));
    }
    if (!failure) {
        keep_boot_files(plan);
        cache_trim(path, recording_cache_mebibytes());
        failure = access(path, F_OK) < 0 ? "it does not fit" : NULL;
    }
    if (failure) {
        note("the recording was not kept: %s. " RECORDING_LIMIT_SETTING
             " gives the cache %" G_GINT64_FORMAT " MiB, and one run half of "
             "that", failure, recording_cache_mebibytes());
    } else {
        note("the run is kept; to see it again: brbe-vm --replay=%s", id);
    }
    return !failure;
}
