/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Finds QEMU and our scripts. */
#include "base/paths.h"

#include <stdlib.h>
#include <string.h>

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
