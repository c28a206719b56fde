/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plan/guest-plan.h"

#include <string.h>

#include "base/paths.h"
#include "base/protocol.h"
#include "base/util.h"
#include "plan/requirements.h"

/* Sharing these in place would hide the guest's own system. */
static bool is_system_directory(const char *path)
{
    return g_regex_match_simple("^/(|dev|etc|run|(proc|sys)(/.*)?|usr|"
                                "(usr/)?(s?bin|lib))$", path, 0, 0);
}

static char *path_in_guest(const char *path)
{
    return g_build_filename(is_system_directory(path) ? "/host" : "/", path,
                            NULL);
}

static bool contains(const char *dir, const char *path)
{
    return g_str_has_prefix(path, dir) &&
           (path[strlen(dir)] == '/' || path[strlen(dir)] == '\0');
}

static void add_share(GArray *shares, const char *host_path, char *guest_path,
                      bool writable)
{
    Share share = {
        .tag = g_strdup_printf("share%u", shares->len),
        .host_path = g_strdup(host_path),
        .guest_path = guest_path,
        .writable = writable,
    };

    if (shares->len == MAX_SHARES) {
        fail("the guest can share at most %d directories", MAX_SHARES);
    }
    g_array_append_val(shares, share);
}

static void share_kernel_files(GArray *shares, const Kernel *kernel)
{
    if (kernel->modules) {
        g_autofree char *release = g_path_get_basename(kernel->modules);

        add_share(shares, kernel->modules,
                  g_build_filename("/lib/modules", release, NULL), false);
    }
    if (!kernel->tree) {
        return;
    }
    for (guint i = 0; i < shares->len; i++) {
        if (contains(g_array_index(shares, Share, i).guest_path,
                     kernel->tree)) {
            return;
        }
    }
    /* The index of its modules links into it. */
    add_share(shares, kernel->tree, path_in_guest(kernel->tree), false);
}

static int outermost_first(gconstpointer a, gconstpointer b)
{
    return (int)strlen(((const Share *)a)->guest_path) -
           (int)strlen(((const Share *)b)->guest_path);
}

static void plan_shares(GuestPlan *plan)
{
    g_autofree char *cwd = existing_path("the current directory", ".");

    plan->guest_cwd = path_in_guest(cwd);
    plan->shares = g_array_new(false, false, sizeof(Share));
    add_share(plan->shares, cwd, path_in_guest(cwd), true);
    for (char **dir = plan->options->rwdirs; *dir; dir++) {
        add_share(plan->shares, *dir, path_in_guest(*dir), true);
    }
    for (char **dir = plan->options->rodirs; *dir; dir++) {
        add_share(plan->shares, *dir, path_in_guest(*dir), false);
    }
    share_kernel_files(plan->shares, &plan->kernel);
    /* The sort is stable, so "--rodir ." covers the writable share. */
    g_array_sort(plan->shares, outermost_first);
}

/* TF-A's flash image for QEMU has a firmware image package after BL1. */
static bool is_trusted_firmware(const char *path)
{
    static const uint8_t fip_magic[] = { 0x01, 0x00, 0x64, 0xaa };
    const size_t fip_offset = 0x40000;
    g_autoptr(GBytes) flash = map_file(path);
    const void *found =
        g_bytes_get_region(flash, 1, fip_offset, sizeof(fip_magic));

    return found && memcmp(found, fip_magic, sizeof(fip_magic)) == 0;
}

static char *default_root(const Options *options)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) packages = NULL;

    g_strv_builder_addv(builder, (const char **)options->packages);
    if (options->ssh_port) {
        g_strv_builder_add(builder, "openssh-server");
    }
    packages = g_strv_builder_end(builder);
    return guest_part_path("root", packages);
}

const GuestPlan *guest_plan_make(const Options *options)
{
    static GuestPlan plan;

    plan.options = options;
    plan.qemu = qemu_path();
    plan.el3 = (options->firmware && is_trusted_firmware(options->firmware)) ||
               options->el3;
    plan.root_is_disk =
        options->root && !g_file_test(options->root, G_FILE_TEST_IS_DIR);
    plan.kernel = kernel_find(options->kernel);
    plan.boot_modules = requirements_check(&plan);
    plan_shares(&plan);
    plan.root = options->root ?: default_root(options);
    if (options->ssh_port) {
        plan.ssh_keys = guest_part_path("ssh-keys", NULL);
    }
    return &plan;
}
