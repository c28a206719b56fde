/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Checks a kernel against a table of options, and picks the modules to load. */
#include "plan/requirements.h"

#include <string.h>

#include "base/paths.h"
#include "base/util.h"
#include "plan/image.h"

typedef enum {
    ALWAYS = 1 << 0,
    FOR_DISK = 1 << 1,
    FOR_NET = 1 << 2,
    FOR_FIRMWARE = 1 << 3,
    FOR_DUMP = 1 << 4,
    FOR_KVM = 1 << 5,
} Occasion;

typedef struct {
    Occasion occasion;      /* all of these must hold */
    const char *option;     /* NULL if we can do without the module */
    const char *module;
    const char *parents;    /* the options that @option depends on */
} Requirement;

static const Requirement requirements[] = {
    { ALWAYS, "BLK_DEV_INITRD", NULL, "" },
    { ALWAYS, "BINFMT_ELF", NULL, "" },
    { ALWAYS, "SERIAL_AMBA_PL011_CONSOLE", NULL, "TTY SERIAL_AMBA_PL011" },
    { ALWAYS, "DEVTMPFS", NULL, "" },
    { ALWAYS, "PROC_FS", NULL, "" },
    { ALWAYS, "SYSFS", NULL, "" },
    { ALWAYS, "TMPFS", NULL, "SHMEM" },
    { ALWAYS, "VIRTIO_MMIO", "virtio_mmio", "VIRTIO_MENU" },
    { ALWAYS, "VIRTIO_CONSOLE", "virtio_console", "TTY" },
    { ALWAYS, "FUSE_FS", "fuse", "" },
    { ALWAYS, "VIRTIO_FS", "virtiofs", "FUSE_FS" },
    { ALWAYS, "OVERLAY_FS", "overlay", "" },
    /* The guest has no udev to load these modules. */
    { ALWAYS, NULL, "virtio_pci", "" },
    { ALWAYS, NULL, "configs", "" },
    { ALWAYS, NULL, "arm_spe_pmu", "" },
    { ALWAYS, NULL, "coresight-etm4x", "" },
    { ALWAYS, NULL, "coresight-trbe", "" },
    { FOR_DISK, "VIRTIO_BLK", "virtio_blk", "BLOCK BLK_DEV" },
    { FOR_DISK, NULL, "ext4", "" },
    { FOR_DISK, NULL, "squashfs", "" },
    { FOR_DISK, NULL, "erofs", "" },
    { FOR_DISK, NULL, "xfs", "" },
    { FOR_DISK, NULL, "btrfs", "" },
    { FOR_NET, "UNIX", NULL, "NET" },   /* for sshd */
    { FOR_NET, "INET", NULL, "NET" },
    { FOR_NET, "VIRTIO_NET", "virtio_net", "NET NETDEVICES NET_CORE" },
    { FOR_FIRMWARE, "EFI", NULL, "" },
    { FOR_DUMP, "PROC_KCORE", NULL, "PROC_FS" },    /* for VMCOREINFO */
    { FOR_KVM, "KVM", NULL, "VIRTUALIZATION" },
    /* The rest is for the monitor. */
    { FOR_KVM, "UNIX", NULL, "NET" },
    { FOR_KVM, "FUTEX", NULL, "" },
    { FOR_KVM, "EVENTFD", NULL, "" },
    { FOR_KVM, "SIGNALFD", NULL, "" },
    { FOR_KVM | FOR_NET, "PACKET", "af_packet", "NET" },
};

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

static bool is_built_in(const Kernel *kernel, const char *option)
{
    g_autoptr(GBytes) image = NULL;

    if (kernel->settings) {
        return kernel_sets(kernel, option, 'y');
    }
    /*
     * With no configuration, look only for virtiofs. The guest will complain of
     * any other missing option, if it gets that far.
     */
    if (!g_str_equal(option, "VIRTIO_FS")) {
        return true;
    }
    image = image_map(kernel->plain_fd);
    return bytes_contain(image, "virtiofs", sizeof("virtiofs"));
}

static void add_to_command(GPtrArray *options, const Kernel *kernel,
                           const Requirement *need)
{
    g_autofree char *text = g_strjoin(" ", need->parents, need->option, NULL);
    g_auto(GStrv) names = g_strsplit(g_strchug(text), " ", -1);

    for (char **name = names; *name; name++) {
        if (!kernel_sets(kernel, *name, 'y') &&
            !g_ptr_array_find_with_equal_func(options, *name, g_str_equal,
                                              NULL)) {
            g_ptr_array_add(options, g_strdup(*name));
        }
    }
}

/* Returns the command that enables the Requirements in @missing. */
static char *mending_command(const Kernel *kernel, const GPtrArray *missing)
{
    g_autoptr(GPtrArray) options = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *script = tool_path("brbe-guest");
    GString *command = g_string_new(NULL);

    for (guint i = 0; i < missing->len; i++) {
        add_to_command(options, kernel, missing->pdata[i]);
    }
    append_shell_word(command, script);
    append_shell_word(command, "enable");
    append_shell_word(command, kernel->build_tree ?: ".");
    for (guint i = 0; i < options->len; i++) {
        append_shell_word(command, options->pdata[i]);
    }
    return g_string_free(command, false);
}

static G_NORETURN void refuse(const Kernel *kernel, const GPtrArray *missing)
{
    GString *text = g_string_new("the kernel lacks");

    if (kernel->config) {
        g_string_append_printf(text, ", according to %s", kernel->config);
    }
    g_string_append_c(text, ':');
    for (guint i = 0; i < missing->len; i++) {
        const Requirement *need = missing->pdata[i];

        g_string_append_printf(text, "\n  CONFIG_%s%s", need->option,
                               kernel_sets(kernel, need->option, 'm') ?
                               " (it is a module, which was not found)" : "");
    }
    if (!kernel->build_tree && !kernel->modules) {
        g_string_append_printf(
            text, "\nIf it has modules, they belong in lib/modules/%s, beside "
            "the image or its directory.",
            image_release(kernel->plain_fd) ?: "RELEASE");
    }
    fail("%s\nThis command%s mends the configuration and builds the kernel "
         "again%s:\n  %s", text->str,
         kernel->build_tree ? "" : ", in the kernel's build tree,",
         kernel->is_installed ? "; then give that tree to --kernel" : "",
         mending_command(kernel, missing));
}

static bool can_suspend_with_pci(const Kernel *kernel, const GPtrArray *files)
{
    return kernel_sets(kernel, "SUSPEND", 'y') &&
           kernel_sets(kernel, "PCI_HOST_GENERIC", 'y') &&
           (kernel_sets(kernel, "VIRTIO_PCI", 'y') ||
            will_load(files, "virtio_pci"));
}

static Drivers check(const Kernel *kernel, Occasion occasions)
{
    g_autofree char *index_path =
        kernel->modules ? find_in(kernel->modules, "modules.dep") : NULL;
    g_auto(GStrv) index = read_lines(index_path);
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    GPtrArray *files = g_ptr_array_new();
    Drivers drivers;

    for (size_t i = 0; i < G_N_ELEMENTS(requirements); i++) {
        const Requirement *need = &requirements[i];
        bool has_module;

        if (need->occasion & ~occasions) {
            continue;
        }
        has_module = need->module &&
                     add_module(files, kernel->modules, index, need->module);
        if (need->option && !has_module && !is_built_in(kernel, need->option)) {
            g_ptr_array_add(missing, (void *)need);
        }
    }
    if (missing->len) {
        refuse(kernel, missing);
    }
    drivers.use_pci = can_suspend_with_pci(kernel, files);
    g_ptr_array_add(files, NULL);
    drivers.boot_modules = (GStrv)g_ptr_array_free(files, false);
    return drivers;
}

static Occasion occasions_of_devices(const Options *options)
{
    return ALWAYS | (options->root_is_disk ? FOR_DISK : 0) |
           (options->net ? FOR_NET : 0);
}

Drivers requirements_check(const Kernel *kernel, const Options *options)
{
    /* The option was CRASH_CORE before Linux 6.9. */
    bool has_vmcoreinfo = kernel_sets(kernel, "VMCORE_INFO", 'y') ||
                          kernel_sets(kernel, "CRASH_CORE", 'y');
    Drivers drivers =
        check(kernel, occasions_of_devices(options) |
                      (options->firmware ? FOR_FIRMWARE : 0) |
                      (options->dump && !has_vmcoreinfo ? FOR_DUMP : 0) |
                      (options->kvm.is_on ? FOR_KVM : 0));

    if (kernel->settings && !kernel_sets(kernel, "ARM64_BRBE", 'y')) {
        note("warning: the kernel lacks CONFIG_ARM64_BRBE, so perf will "
             "refuse to record branches");
    }
    return drivers;
}

Drivers requirements_check_kvm_guest(const Kernel *kernel,
                                     const Options *options)
{
    return check(kernel, occasions_of_devices(options));
}
