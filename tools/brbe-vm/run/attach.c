/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes gdb's private socket, and prints the commands for gdb and ssh. */
#include "run/attach.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/paths.h"
#include "base/util.h"
#include "report/symbol-cache.h"

/* An O_PATH descriptor of gdb's socket */
static int handle = -1;

/*
 * Whoever reaches the gdb stub has QEMU's monitor, and so the user's files. The
 * socket loses its name at once, so that nothing is left however we end. The
 * way to the socket is then @handle under /proc, which only the user can
 * follow.
 */
int attach_listen_for_gdb(void)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *dir_path = g_dir_make_tmp("brbe-vm-XXXXXX", &error);
    struct sockaddr_un address = { .sun_family = AF_UNIX };
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    int dir, cause;

    if (!dir_path) {
        fail("--gdb: %s", error->message);
    }
    /* Go through /proc: TMPDIR may be too long for a socket's address. */
    dir = open(dir_path, O_PATH | O_CLOEXEC);
    g_snprintf(address.sun_path, sizeof(address.sun_path),
               "/proc/self/fd/%d/gdb", dir);
    if (fd >= 0 && fchmod(fd, 0600) == 0 &&
        bind(fd, (struct sockaddr *)&address, sizeof(address)) == 0 &&
        listen(fd, 1) == 0) {
        handle = open(address.sun_path, O_PATH | O_CLOEXEC);
    }
    cause = errno;
    unlink(address.sun_path);
    close(dir);
    rmdir(dir_path);
    if (handle < 0) {
        fail("--gdb: cannot make a socket in '%s': %s", g_get_tmp_dir(),
             g_strerror(cause));
    }
    return fd;
}

void attach_offer_gdb(const GuestPlan *plan)
{
    g_autoptr(GString) line = g_string_new("gdb-multiarch");
    g_autofree char *extension = tool_path("gdb/brbe.py");
    g_autofree char *vmlinux = symbol_cache_vmlinux(&plan->kernel);

    if (vmlinux) {
        append_shell_word(line, vmlinux);
    }
    if (plan->kernel.source) {
        append_shell_word(line, "-d");
        append_shell_word(line, plan->kernel.source);
    }
    if (plan->kernel.debug_dir) {
        g_autofree char *setting = g_strconcat("set debug-file-directory ",
                                               plan->kernel.debug_dir, NULL);

        append_shell_word(line, "-iex");
        append_shell_word(line, setting);
    }
    append_shell_word(line, "-x");
    append_shell_word(line, extension);
    note("the guest is waiting for gdb. Attach with:\n"
         "%s -ex 'target remote /proc/%d/fd/%d'", line->str, getpid(),
         handle);
}

void attach_offer_ssh(const GuestPlan *plan)
{
    g_autoptr(GString) line = g_string_new("ssh -F");
    g_autofree char *config = g_build_filename(plan->ssh_keys, "config", NULL);

    append_shell_word(line, config);
    note("log in with:\n%s -p %u brbe-vm", line->str, plan->options->ssh_port);
}
