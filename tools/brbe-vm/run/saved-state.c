/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Saves and restores a booted guest, by migration to and from a file. */
#include "run/saved-state.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/activity.h"
#include "base/cache.h"
#include "base/interrupt.h"
#include "base/progress.h"
#include "base/qmp.h"
#include "base/util.h"
#include "run/initramfs.h"
#include "run/machine.h"

#define DEFAULT_CACHE_MIB 2048
#define MIGRATION_SECONDS 120

static char *path_for(const GuestPlan *plan, const char *kernel_identity)
{
    g_auto(GStrv) hardware = machine_hardware(plan);
    g_autofree char *qemu = existing_path("QEMU", plan->qemu);
    g_autofree char *emulator = file_identity(qemu);
    g_autofree char *initramfs = initramfs_identity(plan);
    g_autofree char *dir = cache_path("states");
    g_autoptr(GString) key = g_string_new(kernel_identity);
    g_autofree char *name = NULL;

    for (char **word = hardware; *word; word++) {
        append_shell_word(key, *word);
    }
    g_string_append(key, emulator);
    g_string_append(key, initramfs);
    name = g_compute_checksum_for_data(G_CHECKSUM_SHA1, (guchar *)key->str,
                                       key->len);
    return g_build_filename(dir, name, NULL);
}

char *saved_state_path(const GuestPlan *plan)
{
    return plan->uses_saved_state ? path_for(plan, plan->kernel.identity)
                                  : NULL;
}

/* If a file has changed, we cannot tell what the guest was booted from. */
static bool files_are_unchanged(const GuestPlan *plan, const char *path)
{
    g_autofree char *kernel_identity = file_identity(plan->kernel.image);
    g_autofree char *path_now = path_for(plan, kernel_identity);

    return g_str_equal(path, path_now);
}

StateFiles saved_state_blank(const GuestPlan *plan)
{
    StateFiles state = { .memory = -1, .devices = -1 };

    if (plan->uses_saved_state) {
        state.memory = memory_file(NULL, 0);
        state.devices = memory_file(NULL, 0);
        if (ftruncate(state.memory, (off_t)plan->options->mebibytes << 20)) {
            fail("cannot make the guest's memory: %s", g_strerror(errno));
        }
    }
    return state;
}

static bool migrate(Emulator *qemu, const char *command)
{
    /*
     * We save the RAM ourselves: QEMU would read every page, and so make the
     * host allocate every page. mapped-ram leaves out the blank flash.
     */
    static const char capabilities[] =
        "{\"capabilities\": [{\"capability\": \"events\", \"state\": true},"
        "{\"capability\": \"x-ignore-shared\", \"state\": true},"
        "{\"capability\": \"mapped-ram\", \"state\": true}]}";
    g_autofree char *uri =
        g_strdup_printf("{\"uri\": \"file:/proc/self/fd/%d\"}", FD_STATE);

    return qmp_execute("migrate-set-capabilities", capabilities) &&
           qmp_execute("migrate-set-parameters", "{\"max-bandwidth\": 0}") &&
           qmp_execute(command, uri) &&
           wait_while_busy(&qemu->migration_ended, ALL_THREADS,
                           MIGRATION_SECONDS) &&
           qemu->migration_succeeded;
}

static Emulator *start_from(const GuestPlan *plan, const StateFiles *state)
{
    Emulator *qemu = qemu_start(plan, QEMU_RESTORE, state, -1);

    if (migrate(qemu, "migrate-incoming") && qmp_execute("cont", NULL)) {
        qemu_show_output();
        return qemu;
    }
    qemu_end(false);
    close(qemu->channel);
    return NULL;
}

Emulator *saved_state_restore(const GuestPlan *plan, const char *path)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    Emulator *qemu = NULL;
    StateFiles state;

    if (fd < 0) {
        return NULL;
    }
    /* The least recently used state is the first to go. */
    futimens(fd, NULL);
    progress_begin("restoring the booted guest");
    state = (StateFiles) { .memory = fd, .devices = memory_file(NULL, 0) };
    if (state_file_read(fd, state.devices)) {
        qemu = start_from(plan, &state);
    }
    close(state.devices);
    close(fd);
    return qemu;
}

static void store(const StateFiles *state, const char *path)
{
    int fd = cache_create(path);

    if (fd < 0) {
        return;
    }
    if (state_file_write(fd, state) && cache_publish(fd, path)) {
        cache_trim(path,
                   cache_limit("BRBE_STATE_CACHE_MIB", DEFAULT_CACHE_MIB));
    }
    close(fd);
}

void saved_state_save(const GuestPlan *plan, Emulator *qemu,
                      const StateFiles *state, const char *path)
{
    progress_begin("saving the booted guest");
    /* A restore would not repeat a warning or a finding that the boot drew. */
    if (qmp_execute("stop", NULL) && !qemu->complained &&
        files_are_unchanged(plan, path) && migrate(qemu, "migrate")) {
        store(state, path);
    }
    /* QEMU refuses "cont" for a moment after the migration has ended. */
    for (int tries = 0;
         !qmp_execute("cont", NULL) && !qemu->exited && !interrupted();
         tries++) {
        if (tries == MIGRATION_SECONDS * 100) {
            fail("QEMU will not resume the guest; try --cold-boot");
        }
        g_usleep(G_USEC_PER_SEC / 100);
    }
}
