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
#include "plan/image.h"
#include "run/guest-programs.h"
#include "run/kvm-monitor.h"

#define LIBRARY_DIR "usr/lib/aarch64-linux-gnu"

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
static GBytes *read_file(const char *path)
{
    g_autoptr(GBytes) file = map_file(path);

    return compression_undo(path, file) ?: g_steal_pointer(&file);
}

/* Gathers either the archive itself, or a hash of what the archive would be. */
typedef struct {
    GString *bytes;
    GChecksum *hash;
} Archive;

static void add_data(Archive *archive, const char *name, unsigned mode,
                     const void *data, size_t length)
{
    if (archive->bytes) {
        add_entry(archive->bytes, name + (*name == '/'), mode,
                  S_ISCHR(mode) ? makedev(TTYAUX_MAJOR, 1) : 0, data, length);
    } else {
        g_checksum_update(archive->hash, (const guchar *)name, -1);
        g_checksum_update(archive->hash, data, (gssize)length);
    }
}

static void add_directory(Archive *archive, const char *name)
{
    add_data(archive, name, S_IFDIR | 0755, "", 0);
}

static void add_bytes(Archive *archive, const char *name, unsigned mode,
                      GBytes *taken)
{
    g_autoptr(GBytes) bytes = taken;

    add_data(archive, name, S_IFREG | mode, g_bytes_get_data(bytes, NULL),
             g_bytes_get_size(bytes));
}

static GBytes *text_bytes(char *taken)
{
    return g_bytes_new_take(taken, strlen(taken));
}

static void add_file(Archive *archive, const char *name, unsigned mode,
                     const char *path)
{
    add_bytes(archive, name, mode, archive->bytes ? read_file(path) :
                                   text_bytes(file_identity(path)));
}

/* Our programs are large, and change only with the launcher itself. */
static void add_program(Archive *archive, const char *name, const char *start,
                        const char *end)
{
    static char *hashes[2];
    char **hash = &hashes[start == guest_init];

    if (archive->bytes) {
        add_data(archive, name, S_IFREG | 0755, start, end - start);
        return;
    }
    *hash = *hash ?: g_compute_checksum_for_data(G_CHECKSUM_SHA1,
                                                 (guchar *)start, end - start);
    add_data(archive, name, 0, *hash, strlen(*hash));
}

static void add_strings(Archive *archive, const char *name, GStrv taken)
{
    g_auto(GStrv) strings = taken;
    GString *text = g_string_new(NULL);

    for (char **each = strings; *each; each++) {
        g_string_append_len(text, *each, (gssize)strlen(*each) + 1);
    }
    add_bytes(archive, name, 0644, g_string_free_to_bytes(text));
}

static void add_system(Archive *archive, const Kernel *kernel, GStrv modules,
                       bool with_selftest)
{
    add_directory(archive, "dev");
    add_data(archive, "dev/console", S_IFCHR | 0600, "", 0);
    add_program(archive, "init", guest_init, guest_init_end);
    add_directory(archive, BOOT_MODULE_DIR);
    for (int i = 0; modules[i]; i++) {
        g_autofree char *base = g_path_get_basename(modules[i]);
        g_autofree char *name =
            g_strdup_printf(BOOT_MODULE_DIR "/%03d-%s", i, base);

        add_file(archive, name, 0644, modules[i]);
    }
    if (with_selftest) {
        add_program(archive, SELFTEST_FILE, guest_selftest, guest_selftest_end);
    }
    if (kernel->config) {
        add_file(archive, KERNEL_CONFIG_FILE, 0644, kernel->config);
    }
}

static void add_end(Archive *archive)
{
    add_data(archive, "TRAILER!!!", 0, "", 0);
}

/* The KVM guest boots before there is a root, so that saved states have it. */
static void add_monitor(Archive *archive, const KvmPlan *kvm)
{
    add_directory(archive, "usr");
    add_directory(archive, "usr/bin");
    add_directory(archive, "usr/lib");
    add_directory(archive, LIBRARY_DIR);
    add_data(archive, "lib", S_IFLNK | 0777, LIBRARY_DIR, strlen(LIBRARY_DIR));
    add_file(archive, KVM_MONITOR_FILE, 0755, kvm->monitor);
    for (char **path = kvm->libraries; *path; path++) {
        g_autofree char *name =
            g_strconcat(LIBRARY_DIR, strrchr(*path, '/'), NULL);

        add_file(archive, name, 0755, *path);
    }
}

static void add_kvm_guest(Archive *archive, const GuestPlan *plan)
{
    const KvmPlan *kvm = plan->kvm;
    Archive inner = { archive->bytes ? g_string_new(NULL) : NULL,
                      archive->hash };

    add_directory(archive, KVM_DIR);
    add_strings(archive, KVM_COMMAND_FILE, kvm_monitor_command(plan));
    add_strings(archive, KVM_TAGS_FILE, guest_plan_share_tags(plan));
    if (plan->options->net) {
        add_data(archive, KVM_NETWORK_FILE, S_IFREG | 0644, "", 0);
    }
    add_bytes(archive, KVM_KERNEL_FILE, 0644, archive->bytes ?
              image_map(kvm->kernel.plain_fd) :
              text_bytes(file_identity(kvm->kernel.image)));
    add_system(&inner, &kvm->kernel, kvm->boot_modules,
               plan->options->selftest);
    add_end(&inner);
    if (inner.bytes) {
        add_bytes(archive, KVM_INITRAMFS_FILE, 0644,
                  g_string_free_to_bytes(inner.bytes));
    }
}

static void add_all(Archive *archive, const GuestPlan *plan)
{
    add_system(archive, &plan->kernel, plan->drivers.boot_modules,
               plan->options->selftest);
    if (plan->kvm) {
        add_monitor(archive, plan->kvm);
        add_kvm_guest(archive, plan);
    }
    add_end(archive);
}

int initramfs_make(const GuestPlan *plan)
{
    g_autoptr(GString) bytes = g_string_new(NULL);

    add_all(&(Archive) { .bytes = bytes }, plan);
    return memory_file(bytes->str, bytes->len);
}

char *initramfs_identity(const GuestPlan *plan)
{
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA1);

    add_all(&(Archive) { .hash = hash }, plan);
    return g_strdup(g_checksum_get_string(hash));
}
