/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "run/job.h"

#include <errno.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "base/terminal.h"
#include "base/util.h"
#include "run/channel.h"

static void send_text(MessageType type, const char *text)
{
    channel_send(type, text, strlen(text));
}

static void send_pair(MessageType type, const char *first, const char *second)
{
    g_autoptr(GString) payload = g_string_new(first);

    g_string_append_c(payload, '\0');
    g_string_append(payload, second);
    channel_send(type, payload->str, payload->len);
}

static void send_key(const char *guest_path, const char *dir, const char *name)
{
    g_autofree char *path = g_build_filename(dir, name, NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = NULL;

    if (!g_file_get_contents(path, &text, NULL, &error)) {
        fail("--ssh: %s", error->message);
    }
    send_pair(MSG_FILE, guest_path, text);
}

static void send_environment(const char *perf_dir, bool on_terminal)
{
    /* Unlike Debian's, the tree's perf has the symbols that its tests need. */
    g_autofree char *path =
        g_strdup_printf("PATH=%s%s/usr/local/sbin:/usr/local/bin:/usr/sbin:"
                        "/usr/bin:/sbin:/bin", perf_dir ?: "",
                        perf_dir ? ":" : "");
    const char *type = on_terminal ? g_getenv("TERM") : NULL;
    g_autofree char *term = g_strconcat("TERM=", type ?: "dumb", NULL);

    send_text(MSG_ENV, path);
    send_text(MSG_ENV, "HOME=/root");
    send_text(MSG_ENV, "USER=root");
    send_text(MSG_ENV, term);
}

void job_send(const GuestPlan *plan, bool on_terminal)
{
    RunParameters run = {
        .flags = (plan->root_is_disk ? RUN_DISK_ROOT : 0) |
                 (plan->options->command[0] ? 0 : RUN_SHELL) |
                 (plan->ssh_keys ? RUN_SSH : 0),
        .size = terminal_size(),
        .microseconds = g_get_real_time(),
    };

    if (on_terminal) {
        run.flags |= RUN_TERMINAL;
        run.flags |= isatty(STDERR_FILENO) ? RUN_STDERR_TERMINAL : 0;
    }
    if (getentropy(run.seed, sizeof(run.seed)) < 0) {
        fail("cannot get a random seed: %s", g_strerror(errno));
    }

    for (guint i = 0; i < plan->shares->len; i++) {
        const Share *share = &g_array_index(plan->shares, Share, i);

        send_pair(share->writable ? MSG_SHARE_RW : MSG_SHARE_RO, share->tag,
                  share->guest_path);
    }
    if (plan->ssh_keys) {
        send_key(SSH_HOST_KEY, plan->ssh_keys, "host");
        send_key(SSH_AUTHORIZED_KEYS, plan->ssh_keys, "client.pub");
    }
    send_text(MSG_CWD, plan->guest_cwd);
    send_environment(plan->kernel.perf_dir, on_terminal);
    for (char **word = plan->options->command; *word; word++) {
        send_text(MSG_ARG, *word);
    }
    channel_send(MSG_PREPARE, &run, sizeof(run));
}
