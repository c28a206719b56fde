/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Decides which directories are shared, and where the guest mounts them. */
#include "plan/shares.h"

#include "base/guest-parts.h"
#include "base/protocol.h"
#include "base/util.h"

/* Sharing such a directory in place would hide the guest's own system. */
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

/*
 * A later share of @guest_path replaces an earlier share, so "--rodir ."
 * protects the current directory. Takes @guest_path over.
 */
static Share *add_share(GArray *shares, const char *host_path, char *guest_path,
                        bool writable)
{
    Share *share;
    guint i = 0;

    while (i < shares->len &&
           !g_str_equal(g_array_index(shares, Share, i).guest_path,
                        guest_path)) {
        i++;
    }
    if (i == MAX_SHARES) {
        fail("the guest can share at most %d directories", MAX_SHARES);
    }
    g_array_set_size(shares, MAX(shares->len, i + 1));
    share = &g_array_index(shares, Share, i);
    g_free(share->tag);
    g_free(share->host_path);
    g_free(share->guest_path);
    *share = (Share) {
        .tag = g_strdup_printf("share%u", i),
        .host_path = g_strdup(host_path),
        .guest_path = guest_path,
        .writable = writable,
    };
    return share;
}

static void share_kernel_files(GArray *shares, const Kernel *kernel)
{
    if (kernel->modules) {
        g_autofree char *release = g_path_get_basename(kernel->modules);
        char *place = g_build_filename("/lib/modules", release, NULL);

        add_share(shares, kernel->modules, place, false)->constant =
            guest_part_is_cached(kernel->modules);
    }
    if (!kernel->tree) {
        return;
    }
    for (guint i = 0; i < shares->len; i++) {
        if (path_contains(g_array_index(shares, Share, i).guest_path,
                          kernel->tree)) {
            return;
        }
    }
    /* The index of the kernel's modules links into the tree. */
    add_share(shares, kernel->tree, path_in_guest(kernel->tree), false);
}

GArray *shares_plan(const Options *options, const Kernel *kernel,
                    const Kernel *kvm_kernel)
{
    g_autofree char *cwd = existing_path("the current directory", ".");
    GArray *shares = g_array_new(false, true, sizeof(Share));

    add_share(shares, cwd, path_in_guest(cwd), true);
    for (char **dir = options->rwdirs; *dir; dir++) {
        add_share(shares, *dir, path_in_guest(*dir), true);
    }
    for (char **dir = options->rodirs; *dir; dir++) {
        add_share(shares, *dir, path_in_guest(*dir), false);
    }
    share_kernel_files(shares, kernel);
    /* If both have one release, the command's kernel gets its modules. */
    if (kvm_kernel) {
        share_kernel_files(shares, kvm_kernel);
    }
    return shares;
}
