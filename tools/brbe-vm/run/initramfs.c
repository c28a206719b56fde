/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Builds the initramfs in memory, as a cpio archive. */
#include "run/initramfs.h"

#include <linux/major.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include "base/protocol.h"
#include "base/util.h"
#include "plan/compression.h"
#include "run/guest-programs.h"

static void append_padded(GString *archive, const void *data, size_t length)
{
    g_string_append_len(archive, data, (gssize)length);
    while (archive->len % 4) {
        g_string_append_c(archive, '\0');
    }
}

/* An entry in cpio's "newc" format */
static void add_entry(GString *archive, const char *name, unsigned mode,
                      dev_t device, const void *data, size_t length)
{
    const unsigned fields[13] = {
        [1] = mode,
        [4] = 1,    /* links */
        [6] = length,
        [9] = major(device),
        [10] = minor(device),
        [11] = strlen(name) + 1,
    };

    g_string_append(archive, "070701");
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        g_string_append_printf(archive, "%08x", fields[i]);
    }
    append_padded(archive, name, strlen(name) + 1);
    append_padded(archive, data, length);
}

/* Not every kernel can decompress its own modules. */
static GBytes *read_module(const char *path)
{
    g_autoptr(GBytes) file = map_file(path);

    return compression_undo(path, file) ?: g_steal_pointer(&file);
}

static void add_file(GString *archive, const char *name, GBytes *contents)
{
    add_entry(archive, name, S_IFREG | 0644, 0,
              g_bytes_get_data(contents, NULL), g_bytes_get_size(contents));
}

int initramfs_make(const GuestPlan *plan)
{
    char *const *modules = plan->drivers.boot_modules;
    g_autoptr(GString) archive = g_string_new(NULL);

    add_entry(archive, "dev", S_IFDIR | 0755, 0, "", 0);
    add_entry(archive, "dev/console", S_IFCHR | 0600,
              makedev(TTYAUX_MAJOR, 1), "", 0);
    add_entry(archive, "init", S_IFREG | 0755, 0, guest_init,
              guest_init_end - guest_init);
    add_entry(archive, BOOT_MODULE_DIR, S_IFDIR | 0755, 0, "", 0);
    for (int i = 0; modules[i]; i++) {
        g_autoptr(GBytes) module = read_module(modules[i]);
        g_autofree char *base = g_path_get_basename(modules[i]);
        g_autofree char *name =
            g_strdup_printf(BOOT_MODULE_DIR "/%03d-%s", i, base);

        add_file(archive, name, module);
    }
    if (plan->options->selftest) {
        add_entry(archive, SELFTEST_FILE, S_IFREG | 0755, 0, guest_selftest,
                  guest_selftest_end - guest_selftest);
    }
    if (plan->kernel.config) {
        g_autoptr(GBytes) text = map_file(plan->kernel.config);

        add_file(archive, KERNEL_CONFIG_FILE, text);
    }
    add_entry(archive, "TRAILER!!!", 0, 0, "", 0);
    return memory_file(archive->str, archive->len);
}

static void add_identity(GChecksum *hash, const char *path)
{
    g_autofree char *identity = file_identity(path);

    g_checksum_update(hash, (guchar *)identity, -1);
}

/* Our init is large and cannot change, so it is hashed only once. */
static GChecksum *start_hash_with_init(void)
{
    static GChecksum *hash;

    if (!hash) {
        hash = g_checksum_new(G_CHECKSUM_SHA1);
        g_checksum_update(hash, (const guchar *)guest_init,
                          guest_init_end - guest_init);
    }
    return g_checksum_copy(hash);
}

char *initramfs_identity(const GuestPlan *plan)
{
    g_autoptr(GChecksum) hash = start_hash_with_init();

    for (char **module = plan->drivers.boot_modules; *module; module++) {
        add_identity(hash, *module);
    }
    if (plan->options->selftest) {
        g_checksum_update(hash, (const guchar *)guest_selftest,
                          guest_selftest_end - guest_selftest);
    }
    add_identity(hash, plan->kernel.config ?: "");
    return g_strdup(g_checksum_get_string(hash));
}
