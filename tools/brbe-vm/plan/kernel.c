/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Gathers a kernel's files, from its build tree or its installation. */
#include "plan/kernel.h"

#include <stdlib.h>
#include <string.h>

#include "base/guest-parts.h"
#include "base/util.h"
#include "plan/image.h"
#include "plan/installed-kernel.h"

#define BOOT_DIR "/arch/arm64/boot"

static char *image_in_directory(const char *dir)
{
    g_autofree char *is_tree = find_in(dir, "arch");
    g_autofree char *x86 = find_in(dir, "arch/x86/boot/bzImage");
    char *image = find_in(dir, BOOT_DIR "/Image") ?:
                  find_in(dir, BOOT_DIR "/Image.gz") ?:
                  find_in(dir, BOOT_DIR "/vmlinuz.efi") ?:
                  is_tree ? NULL : installed_image_in(dir);

    if (!image) {
        fail("'%s' has %sno arch/arm64/boot/Image; build one with "
             "'make ARCH=arm64 CROSS_COMPILE=aarch64-linux-gnu-'", dir,
             x86 ? "an x86 kernel but " : "");
    }
    return image;
}

/* Debian's System.map is one line, which says to install another package. */
static bool lists_symbols(const char *path)
{
    g_autoptr(GBytes) text = is_readable_file(path) ? map_file(path) : NULL;

    return text && bytes_contain(text, " _stext", strlen(" _stext"));
}

static char *usable_in(const char *tree, const char *name,
                       bool (*is_usable)(const char *path))
{
    g_autofree char *path = g_build_filename(tree, name, NULL);

    return is_usable(path) ? g_steal_pointer(&path) : NULL;
}

/* The index links to the modules, so the guest must see their @dir too. */
static void index_modules(Kernel *kernel, char *dir)
{
    char *args[] = { dir, NULL };

    kernel->tree = dir;
    kernel->modules = guest_part_path("modules", args);
}

static void look_in_tree(Kernel *kernel, const char *tree)
{
    /* The tree's perf may have been built for the host instead. */
    g_autofree char *perf =
        usable_in(tree, "tools/perf/perf", is_arm64_elf);
    g_autofree char *release = find_in(tree, "include/config/kernel.release");

    kernel->build_tree = g_strdup(tree);
    kernel->tree = kernel->build_tree;
    kernel->source = kernel->build_tree;
    kernel->config = usable_in(tree, ".config", is_readable_file);
    kernel->settings = read_lines(kernel->config);
    kernel->system_map = usable_in(tree, "System.map", lists_symbols);
    kernel->vmlinux = usable_in(tree, "vmlinux", is_arm64_elf);
    kernel->perf_dir = perf ? g_path_get_dirname(perf) : NULL;
    if (release && !kernel->modules &&
        (!kernel->settings || kernel_sets(kernel, "MODULES", 'y'))) {
        index_modules(kernel, kernel->tree);
    }
}

/*
 * Returns the build tree that "make modules_install" linked to, or NULL if that
 * tree no longer holds the same Image.
 */
static char *tree_that_built(const Kernel *kernel, const char *modules)
{
    g_autofree char *link = g_build_filename(modules, "build", NULL);
    g_autofree char *path =
        usable_in(link, BOOT_DIR "/Image", is_readable_file);
    g_autoptr(GBytes) built = path ? map_file(path) : NULL;
    g_autoptr(GBytes) installed = path ? image_map(kernel->plain_fd) : NULL;
    size_t size = built ? g_bytes_get_size(built) : 0;
    /* Compare only @size bytes: the Image in a zboot file is padded. */
    const void *start = size ? g_bytes_get_region(installed, 1, 0, size) : NULL;

    return start && memcmp(start, g_bytes_get_data(built, NULL), size) == 0 ?
           realpath(link, NULL) : NULL;
}

/*
 * Whether to take the modules from the build tree: if there is no @index of
 * installed modules, or it has fuse but no virtiofs, which the tree can supply.
 */
static bool needs_tree(const char *index)
{
    g_auto(GStrv) lines = read_lines(index);

    return !lines || (any_matches(lines, "^[^:]*/fuse\\.ko") &&
                      !any_matches(lines, "^[^:]*/virtiofs\\.ko"));
}

/* Returns the VERSION if @root is that of "brbe-guest kernel VERSION". */
static char *version_in_cache(const char *root)
{
    g_autofree char *name = g_path_get_basename(root);

    if (!guest_part_is_cached(root) || !g_str_has_prefix(name, "kernel-")) {
        return NULL;
    }
    return g_strdup(g_str_equal(name, "kernel-default") ? "" :
                    name + strlen("kernel-"));
}

static void look_around_image(Kernel *kernel)
{
    InstalledKernel found =
        installed_kernel_find(kernel->image, kernel->plain_fd);
    g_autofree char *index =
        found.modules ? find_in(found.modules, "modules.dep") : NULL;
    g_autofree char *tree =
        found.modules ? tree_that_built(kernel, found.modules) : NULL;

    if (tree) {
        kernel->modules = needs_tree(index) ? NULL : g_strdup(found.modules);
        look_in_tree(kernel, tree);
    } else {
        kernel->config = installed_file(&found, "config", is_readable_file);
        kernel->settings = read_lines(kernel->config);
        kernel->system_map =
            installed_file(&found, "System.map", lists_symbols);
        /* Check for ELF: "make install" calls a plain Image vmlinux too. */
        kernel->vmlinux = installed_file(&found, "vmlinux", is_arm64_elf);
        if (found.root) {
            kernel->debian_version = version_in_cache(found.root);
            kernel->debug_dir = find_in(found.root, "usr/lib/debug");
            /* As "brbe-guest debug" leaves the source */
            kernel->source = find_in(found.root, "usr/lib/debug/source");
        }
        if (index) {
            kernel->modules = g_strdup(found.modules);
        } else if (found.modules) {
            index_modules(kernel, g_strdup(found.modules));
        }
    }
    g_free(found.release);
    g_free(found.root);
    g_free(found.modules);
}

Kernel kernel_find(const char *path)
{
    Kernel kernel = { 0 };
    g_autofree char *dir = NULL;

    if (!path) {
        kernel.image = guest_fixed_part_path("kernel", NULL);
    } else if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        kernel.image = image_in_directory(path);
    } else {
        kernel.image = g_strdup(path);
    }
    kernel.identity = file_identity(kernel.image);
    kernel.plain_fd = image_open(kernel.image, &kernel.is_compressed);

    dir = g_path_get_dirname(kernel.image);
    if (g_str_has_suffix(dir, BOOT_DIR)) {
        dir[strlen(dir) - strlen(BOOT_DIR)] = '\0';
        look_in_tree(&kernel, dir);
    } else {
        kernel.is_installed = true;
        look_around_image(&kernel);
    }
    if (!kernel.settings) {
        kernel.settings = image_config(kernel.image, kernel.plain_fd);
    }
    return kernel;
}

bool kernel_sets(const Kernel *kernel, const char *option, char value)
{
    g_autofree char *line = g_strdup_printf("CONFIG_%s=%c", option, value);

    return kernel->settings &&
           g_strv_contains((const char **)kernel->settings, line);
}
