/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds QEMU, our scripts and the parts of the default guest. */
#include "base/paths.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "base/util.h"
#include "config.h"

static char *own_directory(void)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);

    if (!self) {
        fail("cannot read /proc/self/exe; is /proc mounted?");
    }
    return g_path_get_dirname(self);
}

const char *setting(const char *name)
{
    const char *value = getenv(name);

    return value && *value ? value : NULL;
}

char *qemu_path(void)
{
    g_autofree char *dir = own_directory();
    g_autofree char *beside =
        g_build_filename(dir, "qemu-system-aarch64", NULL);
    const char *wanted = setting("BRBE_QEMU") ?: beside;
    char *found = g_find_program_in_path(wanted);

    if (!found) {
        fail("cannot run QEMU at '%s': build it, or set BRBE_QEMU", wanted);
    }
    return found;
}

char *tool_path(const char *name)
{
    g_autofree char *dir = own_directory();
    g_autofree char *parent = g_path_get_dirname(dir);
    bool installed = g_str_has_suffix(dir, "/lib/qemu-brbe/bin");

    return g_build_filename(installed ? parent : SOURCE_DIR, "tools", name,
                            NULL);
}

static void end_with_parent(gpointer unused)
{
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

char *guest_part_path(const char *part, char *const *args)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *script = tool_path("brbe-guest");
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) argv = NULL;
    g_autofree char *output = NULL;
    int status;

    g_strv_builder_add_many(builder, script, part, NULL);
    if (args) {
        g_strv_builder_addv(builder, (const char **)args);
    }
    argv = g_strv_builder_end(builder);
    if (!g_spawn_sync(NULL, argv, NULL, G_SPAWN_DEFAULT, end_with_parent, NULL,
                      &output, NULL, &status, &error)) {
        fail("%s", error->message);
    }
    if (status != 0) {
        fail("could not prepare the guest's %s", part);
    }
    return g_strchomp(g_steal_pointer(&output));
}
