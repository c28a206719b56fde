/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Turns the plan into the messages that make up the guest's job. */
#include "run/job.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/output.h"
#include "base/qmp.h"
#include "base/terminal.h"
#include "base/util.h"
#include "report/symbol-cache.h"
#include "run/channel.h"
#include "run/input.h"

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

/*
 * The MIDR to tell perf, which knows no data source or top-down metric for
 * "max"
 */
#define NEOVERSE_V2 "0x00000000410fd4f0"

static void send_environment(const GuestPlan *plan, bool on_terminal)
{
    const char *perf_dir = (plan->kvm ? plan->kvm->kernel.perf_dir : NULL) ?:
                           plan->kernel.perf_dir;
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
    if (plan->restarts) {
        g_autofree char *restarts =
            g_strdup_printf("BRBE_RESTARTS=%u", plan->restarts);

        send_text(MSG_ENV, restarts);
    }
    if (plan->cpu.models_memory) {
        send_text(MSG_ENV, "PERF_CPUID=" NEOVERSE_V2);
    }
    for (char **variable = plan->options->env; *variable; variable++) {
        send_text(MSG_ENV, *variable);
    }
}

static int outermost_first(gconstpointer a, gconstpointer b)
{
    return (int)strlen(((const Share *)a)->guest_path) -
           (int)strlen(((const Share *)b)->guest_path);
}

static void send_shares(const GuestPlan *plan)
{
    g_autoptr(GArray) shares = g_array_copy(plan->shares);

    g_array_sort(shares, outermost_first);
    for (guint i = 0; i < shares->len; i++) {
        const Share *share = &g_array_index(shares, Share, i);

        send_pair(share->writable ? MSG_SHARE_RW : MSG_SHARE_RO, share->tag,
                  share->guest_path);
    }
}

static bool lacks_symbols(const Kernel *kernel)
{
    g_autofree char *system_map = symbol_cache_system_map(kernel);

    return !system_map;
}

uint32_t job_symbol_flags(const GuestPlan *plan)
{
    bool has_two = plan->kvm && !g_str_equal(plan->kvm->kernel.image,
                                             plan->kernel.image);

    return (lacks_symbols(&plan->kernel) ? RUN_SEND_KALLSYMS : 0) |
           (has_two && lacks_symbols(&plan->kvm->kernel) ?
            RUN_SEND_KVM_KALLSYMS : 0);
}

static uint32_t run_flags(const GuestPlan *plan, bool on_terminal)
{
    bool joined = on_terminal ? isatty(STDERR_FILENO) : output_is_joined();
    const Options *options = plan->options;
    bool wants_symbols = !plan->restarts &&
                         (!options->repeatable || plan->only_fetches_symbols);
    uint32_t to_repeat =
        (isatty(STDIN_FILENO) ? 0 : RUN_INPUT_IN_STEP) |
        (plan->cpu.reports_findings ? RUN_KEEP_SENDING_LAYOUT : 0);

    return (options->repeatable ? to_repeat : 0) |
           (on_terminal ? RUN_TERMINAL : 0) |
           (input_is_pipe() ? RUN_INPUT_IS_PIPE : 0) |
           (input_is_coming() ? RUN_INPUT_IS_COMING : 0) |
           (joined ? RUN_JOINED_OUTPUT : 0) |
           (options->root_is_disk ? RUN_DISK_ROOT : 0) |
           (options->command[0] || options->selftest ? 0 : RUN_SHELL) |
           (options->net ? RUN_NETWORK : 0) |
           (options->ssh_port ? RUN_SSH : 0) |
           (wants_symbols ? job_symbol_flags(plan) : 0) |
           (*options->kvm.host_command ? RUN_HAS_KVM_HOST_COMMAND : 0) |
           (plan->drivers.use_pci ? 0 : RUN_NO_SUSPEND) |
           (plan->cpu.reports_findings ? RUN_SEND_LAYOUT : 0);
}

static void fill_entropy(RunParameters *run, Seed seed)
{
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    gsize size = sizeof(run->seed);

    if (seed.in_use) {
        g_checksum_update(hash, (guchar *)&seed.value, sizeof(seed.value));
        g_checksum_get_digest(hash, run->seed, &size);
    } else if (getentropy(run->seed, size) < 0) {
        fail("cannot get a random seed: %s", g_strerror(errno));
    }
}

static void seed_machine(const GuestPlan *plan, const RunParameters *run)
{
    g_autofree char *arguments =
        g_strdup_printf("{\"seed\": %" PRIu64 "}", plan->seed.value);
    TurnsSeed seed = { .seeks_races = plan->seed.is_given };

    if (plan->options->host_time && plan->seed.in_use) {
        /* Under -icount rr= QEMU refuses this, and keeps the boot's seed. */
        qmp_execute("x-profile-seed", arguments);
    } else if (!plan->options->host_time && !plan->seed.qemu_has_its_own) {
        memcpy(seed.key, run->seed, sizeof(seed.key));
        channel_send(MSG_SEED, &seed, sizeof(seed));
    }
}

static void send_command(const Options *options)
{
    if (options->selftest) {
        send_text(MSG_ARG, OWN_DIR "/" SELFTEST_FILE);
    }
    for (char **word = options->selftest ? options->selftest_cases :
                                           options->command; *word; word++) {
        send_text(MSG_ARG, *word);
    }
    for (char **word = options->kvm.host_command; *word; word++) {
        send_text(MSG_KVM_HOST_ARG, *word);
    }
    if (*options->kvm.host_command) {
        send_text(MSG_KVM_HOST_ARG, KVM_RUN_COMMAND);
    }
}

static uint32_t current_umask(void)
{
    mode_t mask = umask(S_IRWXG | S_IRWXO);

    umask(mask);
    return mask;
}

uint32_t job_send(const GuestPlan *plan, bool on_terminal)
{
    RunParameters run = {
        .flags = run_flags(plan, on_terminal),
        .size = on_terminal ? terminal_size() : (TerminalSize) { 0 },
        .umask = current_umask(),
        .microseconds = plan->options->repeatable ?
                        REPEATABLE_DATE * G_USEC_PER_SEC : g_get_real_time(),
    };

    fill_entropy(&run, plan->seed);
    seed_machine(plan, &run);
    send_shares(plan);
    if (plan->ssh_keys) {
        send_key(SSH_HOST_KEY, plan->ssh_keys, "host");
        send_key(SSH_AUTHORIZED_KEYS, plan->ssh_keys, "client.pub");
    }
    send_text(MSG_CWD, g_array_index(plan->shares, Share, 0).guest_path);
    send_environment(plan, on_terminal);
    send_command(plan->options);
    channel_send(MSG_PREPARE, &run, sizeof(run));
    return run.flags;
}
