/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plan/requirements.h"

#include <string.h>

#include "base/paths.h"
#include "base/util.h"
#include "plan/image.h"

typedef enum { ALWAYS, FOR_DISK, FOR_NET, FOR_FIRMWARE } Occasion;

typedef struct {
    Occasion occasion;
    const char *option;     /* NULL if we can do without it */
    const char *module;
} Requirement;

static const Requirement requirements[] = {
    { ALWAYS, "BLK_DEV_INITRD", NULL },
    { ALWAYS, "BINFMT_ELF", NULL },
    { ALWAYS, "SERIAL_AMBA_PL011_CONSOLE", NULL },
    { ALWAYS, "DEVTMPFS", NULL },
    { ALWAYS, "PROC_FS", NULL },
    { ALWAYS, "SYSFS", NULL },
    { ALWAYS, "TMPFS", NULL },
    { ALWAYS, "UNIX", NULL },
    { ALWAYS, "VIRTIO_MMIO", "virtio_mmio" },
    { ALWAYS, "VIRTIO_CONSOLE", "virtio_console" },
    { ALWAYS, "NET_9P_VIRTIO", "9pnet_virtio" },
    { ALWAYS, "9P_FS", "9p" },
    { ALWAYS, "OVERLAY_FS", "overlay" },
    /* The guest has no udev to load these. */
    { ALWAYS, NULL, "virtio_pci" },
    { ALWAYS, NULL, "fuse" },
    { ALWAYS, NULL, "virtiofs" },
    { ALWAYS, NULL, "configs" },
    { ALWAYS, NULL, "arm_spe_pmu" },
    { FOR_DISK, "VIRTIO_BLK", "virtio_blk" },
    { FOR_DISK, NULL, "ext4" },
    { FOR_DISK, NULL, "squashfs" },
    { FOR_DISK, NULL, "erofs" },
    { FOR_DISK, NULL, "xfs" },
    { FOR_DISK, NULL, "btrfs" },
    { FOR_NET, "INET", NULL },
    { FOR_NET, "VIRTIO_NET", "virtio_net" },
    { FOR_FIRMWARE, "EFI", NULL },
};

static bool applies(const Requirement *requirement, const Options *options)
{
    const bool occasions[] = {
        [ALWAYS] = true,
        [FOR_DISK] = options->root_is_disk,
        [FOR_NET] = options->net,
        [FOR_FIRMWARE] = options->firmware,
    };

    return occasions[requirement->occasion];
}

static bool is_set(GStrv config, const char *option, char value)
{
    g_autofree char *line = g_strdup_printf("CONFIG_%s=%c", option, value);

    return g_strv_contains((const char **)config, line);
}

static void add_once(GPtrArray *files, const char *dir, const char *name)
{
    g_autofree char *path = g_build_filename(dir, name, NULL);

    if (!g_ptr_array_find_with_equal_func(files, path, g_str_equal, NULL)) {
        g_ptr_array_add(files, g_steal_pointer(&path));
    }
}

/* A line of modules.dep is "FILE: NEEDED...", to be loaded from the right. */
static bool add_module(GPtrArray *files, const char *dir, GStrv index,
                       const char *module)
{
    g_autofree char *name = g_strdup_printf("/%s.ko", module);

    for (; index && *index; index++) {
        if (g_strstr_len(*index, (gssize)strcspn(*index, ":"), name)) {
            g_auto(GStrv) words = g_strsplit_set(*index, ": ", -1);

            for (guint i = g_strv_length(words); i-- > 0;) {
                if (*words[i]) {
                    add_once(files, dir, words[i]);
                }
            }
            return true;
        }
    }
    return false;
}

static void check_option(GString *missing, GStrv config, const char *option,
                         bool has_module)
{
    if (has_module || is_set(config, option, 'y')) {
        return;
    }
    g_string_append_printf(missing, "\n  CONFIG_%s%s", option,
                           is_set(config, option, 'm') ?
                           " (it is a module, which was not found: run "
                           "'make modules')" : "");
}

static bool will_load(const GPtrArray *files, const char *module)
{
    g_autofree char *name = g_strdup_printf("/%s.ko", module);

    for (guint i = 0; i < files->len; i++) {
        if (strstr(files->pdata[i], name)) {
            return true;
        }
    }
    return false;
}

/* The Image knows even if there is no configuration, or that is newer. */
static bool has_virtiofs_built_in(const Kernel *kernel, GStrv config)
{
    g_autoptr(GBytes) image = NULL;

    if (config && !is_set(config, "VIRTIO_FS", 'y')) {
        return false;
    }
    image = image_map(kernel->plain_fd);
    return bytes_contain(image, "virtiofs", sizeof("virtiofs"));
}

static bool can_suspend_with_pci(GStrv config, const GPtrArray *files)
{
    return config && is_set(config, "SUSPEND", 'y') &&
           is_set(config, "PCI_HOST_GENERIC", 'y') &&
           (is_set(config, "VIRTIO_PCI", 'y') ||
            will_load(files, "virtio_pci"));
}

Drivers requirements_check(const Kernel *kernel, const Options *options)
{
    g_autofree char *index_path =
        kernel->modules ? find_in(kernel->modules, "modules.dep") : NULL;
    g_auto(GStrv) index = read_lines(index_path);
    g_auto(GStrv) config = read_lines(kernel->config);
    g_autoptr(GString) missing = g_string_new(NULL);
    GPtrArray *files = g_ptr_array_new();
    Drivers drivers;

    for (size_t i = 0; i < G_N_ELEMENTS(requirements); i++) {
        const Requirement *need = &requirements[i];
        bool has_module;

        if (!applies(need, options)) {
            continue;
        }
        has_module = need->module &&
                     add_module(files, kernel->modules, index, need->module);
        if (config && need->option) {
            check_option(missing, config, need->option, has_module);
        }
    }
    if (missing->len) {
        fail("the kernel lacks, according to %s:%s\nFor a configuration that "
             "works, see %s", kernel->config, missing->str,
             tool_path("brbe-vm/small-kernel.config"));
    }
    if (config && !is_set(config, "ARM64_BRBE", 'y')) {
        note("warning: the kernel lacks CONFIG_ARM64_BRBE, so perf will "
             "refuse to record branches");
    }
    drivers.virtiofs =
        will_load(files, "virtiofs") || has_virtiofs_built_in(kernel, config);
    drivers.use_pci = can_suspend_with_pci(config, files);
    g_ptr_array_add(files, NULL);
    drivers.boot_modules = (GStrv)g_ptr_array_free(files, false);
    return drivers;
}
