/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "run/saved-state.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/paths.h"
#include "base/qmp.h"
#include "base/util.h"
#include "run/initramfs.h"
#include "run/machine.h"

#define DEFAULT_CACHE_MIB 2048
#define MIGRATION_SECONDS 120

typedef struct {
    char *path;
    struct stat info;
} CacheEntry;

/* These are about the boot itself, or bring in state that we cannot see. */
static bool must_boot(const GuestPlan *plan)
{
    const Options *options = plan->options;

    for (char **list = options->cpu_opts; *list; list++) {
        if (strstr(*list, "=random")) {
            return true;
        }
    }
    return options->cold_boot || options->verbose || options->gdb ||
           options->firmware || *options->qemu_args || plan->root_is_disk;
}

static void describe_file(GString *key, const char *path)
{
    struct stat info = { 0 };

    stat(path, &info);
    g_string_append_printf(key, "%s %ju %jd %jd.%ld\n", path,
                           (uintmax_t)info.st_ino, (intmax_t)info.st_size,
                           (intmax_t)info.st_ctim.tv_sec, info.st_ctim.tv_nsec);
}

char *saved_state_path(const GuestPlan *plan)
{
    g_auto(GStrv) hardware = machine_hardware(plan);
    g_autofree char *qemu = existing_path("QEMU", plan->qemu);
    g_autofree char *dir = cache_path("states");
    g_autoptr(GString) key = g_string_new(NULL);
    g_autofree char *name = NULL;

    if (must_boot(plan)) {
        return NULL;
    }
    for (char **word = hardware; *word; word++) {
        append_shell_word(key, *word);
    }
    describe_file(key, qemu);
    describe_file(key, plan->kernel.image);
    for (char **module = plan->boot_modules; *module; module++) {
        describe_file(key, *module);
    }
    g_string_append_len(key, guest_init, guest_init_end - guest_init);
    name = g_compute_checksum_for_data(G_CHECKSUM_SHA1, (guchar *)key->str,
                                       key->len);
    return g_build_filename(dir, name, NULL);
}

static bool migrate(Emulator *qemu, const char *command)
{
    /* mapped-ram leaves out the pages that the guest has not touched. */
    static const char capabilities[] =
        "{\"capabilities\": [{\"capability\": \"events\", \"state\": true},"
        "{\"capability\": \"mapped-ram\", \"state\": true}]}";
    g_autofree char *uri =
        g_strdup_printf("{\"uri\": \"file:/proc/self/fd/%d\"}", FD_STATE);

    return qmp_execute("migrate-set-capabilities", capabilities) &&
           qmp_execute("migrate-set-parameters", "{\"max-bandwidth\": 0}") &&
           qmp_execute(command, uri) &&
           wait_for(&qemu->migration_ended, MIGRATION_SECONDS) &&
           qemu->migration_succeeded;
}

Emulator *saved_state_restore(const GuestPlan *plan, const char *path)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    Emulator *qemu;

    if (fd < 0) {
        return NULL;
    }
    /* The least recently used state is the first to go. */
    futimens(fd, NULL);
    qemu = qemu_start(plan, QEMU_RESTORE, fd, -1);
    close(fd);
    if (migrate(qemu, "migrate-incoming") && qmp_execute("cont", NULL)) {
        qemu_show_output();
        return qemu;
    }
    qemu_end();
    close(qemu->channel);
    unlink(path);
    return NULL;
}

int saved_state_create(const char *path)
{
    g_autofree char *dir = g_path_get_dirname(path);

    g_mkdir_with_parents(dir, 0755);
    return open(dir, O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
}

static int newest_first(gconstpointer a, gconstpointer b)
{
    const struct timespec *x = &((const CacheEntry *)a)->info.st_mtim;
    const struct timespec *y = &((const CacheEntry *)b)->info.st_mtim;

    if (x->tv_sec != y->tv_sec) {
        return x->tv_sec < y->tv_sec ? 1 : -1;
    }
    return (int)(y->tv_nsec - x->tv_nsec);
}

static gint64 cache_limit(void)
{
    const char *text = g_getenv("BRBE_STATE_CACHE_MIB");
    gint64 mib = DEFAULT_CACHE_MIB;

    if (text && !g_ascii_string_to_signed(text, 10, 0, G_MAXINT, &mib, NULL)) {
        note("warning: BRBE_STATE_CACHE_MIB is not a number: '%s'", text);
        mib = DEFAULT_CACHE_MIB;
    }
    return mib << 20;
}

static void trim_cache(const char *path)
{
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(CacheEntry));
    g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);
    gint64 room = cache_limit();
    const char *name;

    while (dir && (name = g_dir_read_name(dir))) {
        CacheEntry entry = { .path = g_build_filename(path, name, NULL) };

        stat(entry.path, &entry.info);
        g_array_append_val(entries, entry);
    }
    g_array_sort(entries, newest_first);
    for (guint i = 0; i < entries->len; i++) {
        CacheEntry *entry = &g_array_index(entries, CacheEntry, i);

        room -= entry->info.st_blocks * S_BLKSIZE;
        if (room < 0) {
            unlink(entry->path);
        }
        g_free(entry->path);
    }
}

void saved_state_save(Emulator *qemu, int fd, const char *path)
{
    g_autofree char *unnamed = g_strdup_printf("/proc/self/fd/%d", fd);
    g_autofree char *dir = g_path_get_dirname(path);

    /* A restore would not repeat a warning that the boot drew. */
    if (qmp_execute("stop", NULL) && !qemu->complained &&
        migrate(qemu, "migrate") &&
        linkat(AT_FDCWD, unnamed, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0) {
        trim_cache(dir);
    }
    /* QEMU refuses for a moment after it has announced the end. */
    for (int tries = 0; !qmp_execute("cont", NULL) && !qemu->exited; tries++) {
        if (tries == MIGRATION_SECONDS * 100) {
            fail("QEMU will not resume the guest; try --cold-boot");
        }
        g_usleep(G_USEC_PER_SEC / 100);
    }
}
