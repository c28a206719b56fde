/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Searches for an installed kernel's image, modules and other files. */
#include "plan/installed-kernel.h"

#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "plan/image.h"

static bool is_image_name(const char *name)
{
    return g_regex_match_simple("^(vmlinu[xz]|Image)([-.].*)?(?<!\\.old|"
                                "\\.hmac|\\.unsigned)$", name, G_REGEX_RAW, 0);
}

/*
 * Skips an ELF vmlinux beside the image, and links, which name either file
 * again.
 */
static void add_images(GPtrArray *images, const char *dir)
{
    g_autoptr(GDir) entries = g_dir_open(dir, 0, NULL);

    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(dir, name, NULL);

        if (is_image_name(name) && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
            !g_file_test(path, G_FILE_TEST_IS_SYMLINK) &&
            !is_arm64_elf(path)) {
            g_ptr_array_add(images, g_steal_pointer(&path));
        }
    }
}

static void add_images_among_modules(GPtrArray *images, const char *root)
{
    g_autofree char *dir = find_in(root, "usr/lib/modules") ?:
                           find_in(root, "lib/modules");
    g_autoptr(GDir) releases = dir ? g_dir_open(dir, 0, NULL) : NULL;

    for (const char *name; releases && (name = g_dir_read_name(releases));) {
        g_autofree char *modules = g_build_filename(dir, name, NULL);

        add_images(images, modules);
    }
}

char *installed_image_in(const char *dir)
{
    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *boot = g_build_filename(dir, "boot", NULL);

    add_images(images, dir);
    add_images(images, boot);
    if (!images->len) {
        add_images_among_modules(images, dir);
    }
    if (images->len > 1) {
        g_ptr_array_add(images, NULL);
        fail("'%s' holds several kernels; give --kernel one of them:\n  %s",
             dir, g_strjoinv("\n  ", (char **)images->pdata));
    }
    return images->len ? g_strdup(images->pdata[0]) : NULL;
}

static bool look_under(InstalledKernel *kernel, const char *root)
{
    static const char *const places[] = { "lib/modules", "usr/lib/modules" };

    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        g_autofree char *dir =
            g_build_filename(root, places[i], kernel->release, NULL);

        kernel->modules = realpath(dir, NULL);
        if (kernel->modules) {
            kernel->root = g_strdup(root);
            return true;
        }
    }
    return false;
}

/*
 * An image may lie deep in boot/, as a UKI does. We climb no further than
 * boot/'s parent: the host's own modules may be of the same release, but for
 * another CPU.
 */
static void find_modules(InstalledKernel *kernel, const char *dir)
{
    g_autofree char *parent = g_path_get_dirname(dir);
    const char *boot = g_strrstr(kernel->image, "/boot/") ?:
                       g_strrstr(kernel->image, "/efi/");
    g_autofree char *above_boot =
        boot ? g_strndup(kernel->image, boot - kernel->image + 1) : NULL;

    if (!look_under(kernel, dir) &&
        !(above_boot && look_under(kernel, above_boot)) &&
        !g_str_equal(parent, "/")) {
        look_under(kernel, parent);
    }
}

InstalledKernel installed_kernel_find(const char *image, int plain_fd)
{
    g_autofree char *dir = g_path_get_dirname(image);
    g_autofree char *index = find_in(dir, "modules.dep") ?:
                             find_in(dir, "modules.builtin");
    InstalledKernel kernel = { .image = image };

    if (index) {
        const char *lib = g_strrstr(dir, "/usr/lib/modules/") ?:
                          g_strrstr(dir, "/lib/modules/");

        kernel.release = g_path_get_basename(dir);
        kernel.root = lib ? g_strndup(dir, lib - dir + 1) : NULL;
        kernel.modules = g_steal_pointer(&dir);
        return kernel;
    }
    /*
     * The file's name may lack the release: Arch has Image, and Alpine
     * vmlinuz-lts.
     */
    kernel.release = image_release(plain_fd);
    if (kernel.release) {
        find_modules(&kernel, dir);
    }
    return kernel;
}

static void add_candidate(GStrvBuilder *paths, const char *dir,
                          const char *subdir, const char *name,
                          const char *suffix)
{
    if (dir) {
        g_autofree char *file = g_strconcat(name, suffix, NULL);
        g_autofree char *path = g_build_filename(dir, subdir, file, NULL);

        g_strv_builder_add(paths, path);
    }
}

static GStrv candidates(const InstalledKernel *kernel, const char *name)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_autofree char *dir = g_path_get_dirname(kernel->image);
    g_autofree char *image = g_path_get_basename(kernel->image);
    bool is_old = g_str_has_suffix(image, ".old");

    add_candidate(paths, dir, "", name,
                  strchr(image, '-') ?: is_old ? ".old" : "");
    /* For a .old image, files named by release belong to the newer build. */
    if (kernel->release && !is_old) {
        g_autofree char *suffix = g_strconcat("-", kernel->release, NULL);
        g_autofree char *debug =
            g_strconcat("usr/lib/debug/lib/modules/", kernel->release, NULL);

        add_candidate(paths, dir, "", name, suffix);
        add_candidate(paths, kernel->modules, "", name, "");
        add_candidate(paths, kernel->root, "boot", name, suffix);
        add_candidate(paths, kernel->root, "usr/lib/debug/boot", name, suffix);
        add_candidate(paths, kernel->root, debug, name, "");
    }
    return g_strv_builder_end(paths);
}

char *installed_file(const InstalledKernel *kernel, const char *name,
                     bool (*is_usable)(const char *path))
{
    g_auto(GStrv) paths = candidates(kernel, name);

    for (char **path = paths; *path; path++) {
        if (is_usable(*path)) {
            return g_strdup(*path);
        }
    }
    return NULL;
}
