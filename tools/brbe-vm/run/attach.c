/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "run/attach.h"

#include <arpa/inet.h>
#include <errno.h>
#include <stdio.h>

#include "base/paths.h"
#include "base/util.h"
#include "report/symbol-cache.h"

int attach_offer_gdb(const GuestPlan *plan)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET,
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK),
    };
    socklen_t length = sizeof(address);
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    g_autoptr(GString) line = g_string_new("gdb-multiarch");
    g_autofree char *extension = tool_path("gdb/brbe.py");
    g_autofree char *vmlinux = symbol_cache_vmlinux(&plan->kernel);

    /* The system picks the port, so any number of guests can be debugged. */
    if (fd < 0 || bind(fd, (struct sockaddr *)&address, length) < 0 ||
        listen(fd, 1) < 0 ||
        getsockname(fd, (struct sockaddr *)&address, &length) < 0) {
        fail("--gdb: cannot listen on loopback: %s", g_strerror(errno));
    }
    if (vmlinux) {
        append_shell_word(line, vmlinux);
    }
    append_shell_word(line, "-x");
    append_shell_word(line, extension);
    note("the guest is waiting for gdb. Attach with:\n"
         "%s -ex 'target remote 127.0.0.1:%u'", line->str,
         ntohs(address.sin_port));
    return fd;
}

void attach_offer_ssh(const GuestPlan *plan)
{
    g_autoptr(GString) line = g_string_new("ssh -F");
    g_autofree char *config = g_build_filename(plan->ssh_keys, "config", NULL);

    append_shell_word(line, config);
    note("log in with:\n%s -p %u brbe-vm", line->str, plan->options->ssh_port);
}
