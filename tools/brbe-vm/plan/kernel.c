/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plan/kernel.h"

#include <elf.h>
#include <string.h>

#include "base/paths.h"
#include "base/util.h"
#include "plan/image.h"

#define BOOT_DIR "/arch/arm64/boot"

static char *image_in_tree(const char *tree)
{
    char *image = find_in(tree, BOOT_DIR "/Image") ?:
                  find_in(tree, BOOT_DIR "/Image.gz") ?:
                  find_in(tree, BOOT_DIR "/vmlinuz.efi");
    g_autofree char *x86 = find_in(tree, "arch/x86/boot/bzImage");

    if (!image) {
        fail("'%s' has %sno arch/arm64/boot/Image; build one with "
             "'make ARCH=arm64 CROSS_COMPILE=aarch64-linux-gnu-'", tree,
             x86 ? "an x86 kernel but " : "");
    }
    return image;
}

static char *guest_perf_dir(const char *tree)
{
    g_autofree char *path = find_in(tree, "tools/perf/perf");
    g_autoptr(GBytes) perf = path ? map_file(path) : NULL;
    const Elf64_Ehdr *header =
        perf ? g_bytes_get_region(perf, sizeof(*header), 0, 1) : NULL;

    /* It may as well have been built for the host. */
    return header && header->e_machine == EM_AARCH64 ?
           g_path_get_dirname(path) : NULL;
}

static void look_in_tree(Kernel *kernel, const char *tree)
{
    g_autofree char *order = find_in(tree, "modules.order");

    kernel->tree = g_strdup(tree);
    kernel->config = find_in(tree, ".config");
    kernel->system_map = find_in(tree, "System.map");
    kernel->vmlinux = find_in(tree, "vmlinux");
    kernel->perf_dir = guest_perf_dir(tree);
    if (order) {
        char *args[] = { kernel->tree, NULL };

        kernel->modules = guest_part_path("modules", args);
    }
}

/* DIR/NAME, or DIR/NAME-RELEASE as "make install" has it. */
static char *find_beside(const char *dir, const char *name, const char *suffix)
{
    g_autofree char *full_name = g_strconcat(name, suffix, NULL);

    return find_in(dir, full_name);
}

static char *indexed_modules(const char *dir)
{
    g_autofree char *index = find_in(dir, "modules.dep");

    return index ? existing_path("--kernel", dir) : NULL;
}

static void look_beside_image(Kernel *kernel, const char *dir)
{
    g_autofree char *name = g_path_get_basename(kernel->image);
    const char *suffix = strchr(name, '-') ?: "";

    kernel->config = find_beside(dir, "config", suffix);
    kernel->system_map = find_beside(dir, "System.map", suffix);
    kernel->vmlinux = find_beside(dir, "vmlinux", suffix);
    if (*suffix) {
        g_autofree char *modules =
            g_build_filename(dir, "../lib/modules", suffix + 1, NULL);

        kernel->modules = indexed_modules(modules);
    } else {
        kernel->modules = indexed_modules(dir);
    }
}

/* Debian's is one line, which says to install another package. */
static bool lists_symbols(const char *system_map)
{
    g_autoptr(GBytes) text = map_file(system_map);

    return bytes_contain(text, " _stext", strlen(" _stext"));
}

Kernel kernel_find(const char *path)
{
    Kernel kernel = { 0 };
    g_autofree char *dir = NULL;

    if (!path) {
        kernel.image = guest_part_path("kernel", NULL);
    } else if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        kernel.image = image_in_tree(path);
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
        look_beside_image(&kernel, dir);
    }
    if (kernel.system_map && !lists_symbols(kernel.system_map)) {
        g_clear_pointer(&kernel.system_map, g_free);
    }
    return kernel;
}
