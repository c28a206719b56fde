/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds and stores the cached symbols that symbol-cache.h lists. */
#include "report/symbol-cache.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/cache.h"
#include "base/util.h"
#include "plan/image.h"
#include "report/symbols.h"
#include "report/vmlinux.h"

#define CACHE_MIB 512

static char *entry_path(const char *name, const char *kind)
{
    g_autofree char *dir = cache_path("guest/symbols");

    return g_strdup_printf("%s/%s.%s", dir, name, kind);
}

static char *path_for_kernel(const Kernel *kernel, const char *kind)
{
    g_autofree char *key =
        g_compute_checksum_for_string(G_CHECKSUM_SHA1, kernel->identity, -1);

    return entry_path(key, kind);
}

/* The least recently used entry is the first to go. */
static void mark_used(const char *path)
{
    utimensat(AT_FDCWD, path, NULL, AT_SYMLINK_NOFOLLOW);
}

static char *find(const Kernel *kernel, const char *own, const char *kind)
{
    g_autofree char *path = path_for_kernel(kernel, kind);

    if (own) {
        return g_strdup(own);
    }
    mark_used(path);
    return realpath(path, NULL);
}

char *symbol_cache_system_map(const Kernel *kernel)
{
    return find(kernel, kernel->system_map, "map");
}

char *symbol_cache_vmlinux(const Kernel *kernel)
{
    return find(kernel, kernel->vmlinux, "elf");
}

/* A run goes on without its symbols if the cache cannot be written. */
static void store(const Kernel *kernel, const char *kind, const GString *data)
{
    g_autofree char *path = path_for_kernel(kernel, kind);

    cache_store(path, data, CACHE_MIB);
}

static void store_link(const char *name, const char *kind, const char *target)
{
    g_autofree char *path = entry_path(name, kind);
    g_autofree char *dir = g_path_get_dirname(path);
    g_autofree char *old_target = g_file_read_link(path, NULL);

    if (g_strcmp0(old_target, target) == 0) {
        mark_used(path);
        return;
    }
    g_mkdir_with_parents(dir, 0755);
    unlink(path);
    if (symlink(target, path) == 0) {
        cache_trim(path, CACHE_MIB);
    }
}

static char *make_vmlinux(const Kernel *kernel, const GuestFacts *facts)
{
    g_autofree char *system_map = symbol_cache_system_map(kernel);
    g_autoptr(GArray) symbols = symbols_load(system_map);
    g_autoptr(GBytes) image = image_map(kernel->plain_fd);
    g_autoptr(GString) elf = vmlinux_make(image, symbols, facts);

    if (elf) {
        store(kernel, "elf", elf);
    }
    return symbol_cache_vmlinux(kernel);
}

void symbol_cache_update(const Kernel *kernel, const GuestFacts *facts,
                         const GString *kallsyms)
{
    g_autofree char *identity = file_identity(kernel->image);
    g_autofree char *vmlinux = NULL;

    /* If the kernel was rebuilt meanwhile, we cannot tell which build runs. */
    if (!g_str_equal(identity, kernel->identity)) {
        return;
    }
    if (kallsyms->len) {
        store(kernel, "map", kallsyms);
    }
    vmlinux = symbol_cache_vmlinux(kernel) ?: make_vmlinux(kernel, facts);
    if (vmlinux && facts->has_build_id) {
        g_autofree char *id = hex_of(facts->build_id, sizeof(facts->build_id));

        store_link(id, "vmlinux", vmlinux);
    }
    if (kernel->modules) {
        g_autofree char *release = g_path_get_basename(kernel->modules);

        store_link(release, "modules", kernel->modules);
    }
}
