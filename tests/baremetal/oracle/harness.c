/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Running the oracle's guest, in a directory of the test's own */
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>
#include "harness.h"

guint32 seed;

static char *work_dir;

void begin_tests(int argc, char **argv)
{
    g_autofree char *handlers = NULL;
    g_autofree char *plugin = NULL;

    g_test_init(&argc, &argv, NULL);
    if (argc != 3 || !g_getenv("QEMU")) {
        g_printerr("usage: QEMU=BINARY %s HANDLERS-ELF PLUGIN\n", argv[0]);
        exit(2);
    }
    seed = g_ascii_strtoull(g_getenv("BRBE_SEED") ?: "1", NULL, 0);
    g_test_message("BRBE_SEED=%u", seed);

    /* Short names in a directory of our own need no quoting. */
    handlers = g_canonicalize_filename(argv[1], NULL);
    plugin = g_canonicalize_filename(argv[2], NULL);
    work_dir = g_dir_make_tmp("brbe-oracle-XXXXXX", NULL);
    g_assert_nonnull(work_dir);
    g_assert_no_errno(chdir(work_dir));
    g_assert_no_errno(symlink(handlers, "handlers.elf"));
    g_assert_no_errno(symlink(plugin, "plugin.so"));
}

int run_tests(void)
{
    int status = g_test_run();
    g_autoptr(GDir) dir = g_dir_open(".", 0, NULL);
    const char *name;

    while ((name = g_dir_read_name(dir))) {
        g_unlink(name);
    }
    g_rmdir(work_dir);
    return status;
}

void put_file(const char *name, GBytes *contents)
{
    g_assert_true(g_file_set_contents(name, g_bytes_get_data(contents, NULL),
                                      (gssize)g_bytes_get_size(contents),
                                      NULL));
}

GBytes *take_file(const char *name)
{
    g_autoptr(GError) error = NULL;
    char *data;
    gsize size;

    g_file_get_contents(name, &data, &size, &error);
    g_assert_no_error(error);
    g_unlink(name);
    return g_bytes_new_take(data, size);
}

char *run_qemu(const char *before, bool el2, bool el3, const char *options)
{
    g_autofree char *qemu = g_shell_quote(g_getenv("QEMU"));
    g_autofree char *command = g_strdup_printf(
        "%stimeout --foreground -s KILL 120 %s "
        "-M virt,virtualization=%s,secure=%s -m 64 -nodefaults "
        "-display none -semihosting -kernel handlers.elf %s",
        before, qemu, on_off(el2), on_off(el3), options);
    g_autoptr(GError) error = NULL;
    char *messages = NULL;
    int status;

    g_test_message("%s", command);
    if (!g_spawn_command_line_sync(command, NULL, &messages, &status, &error) ||
        !g_spawn_check_wait_status(status, &error)) {
        g_error("BRBE_SEED=%u: %s: %s", seed, error->message, messages ?: "");
    }
    return messages;
}
