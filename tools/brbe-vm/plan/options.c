/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plan/options.h"

#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "config.h"
#include "history/record.h"
#include "plan/input-file.h"
#include "plan/quantities.h"

#define DEFAULT_HISTORY (1 << 20)
#define MAX_RUNS 1000000000
#define MAX_CPUS 512
#define MAX_MEBIBYTES (1 << 30)
#define MAX_TIMEOUT (G_MAXUINT / 1000)

static Options options;

/* As it was typed: the program, and then all before the command */
static GStrv typed;

/* Values that still have to be converted. */
static struct {
    char *cpus;
    char *el2;
    char *memory;
    char *runs;
    char *seed;
    char *ssh;
    char *timeout;
    GStrv cpu_opts;
    GStrv env;
    GStrv packages;
    GStrv qemu_opts;
    GStrv selftest_cases;
    gboolean version;
} raw;

static gboolean parse_history(const char *name, const char *text,
                              gpointer unused, GError **error)
{
    double count = DEFAULT_HISTORY;

    if (text && (!parse_count(text, &count) || count < 1 ||
                 count > HISTORY_MAX_RECORDS)) {
        fail("--history takes a number of branches from 1 to 16M, not '%s'; "
             "a command comes after --", text);
    }
    options.history = (unsigned)count;
    return true;
}

static gboolean parse_replay(const char *name, const char *id, gpointer unused,
                             GError **error)
{
    options.replay = g_strstrip(g_strdup(id ?: ""));
    if (options.replay[strspn(options.replay, G_CSET_DIGITS "-")]) {
        fail("--replay takes the ID that a kept run printed, not '%s'", id);
    }
    return true;
}

/* glib leaves the bytes of a "file name" alone, whatever the locale. */
#define TEXT(name, value, help, what) \
    { name, 0, 0, G_OPTION_ARG_FILENAME, value, help, what }
#define LIST(name, value, help, what) \
    { name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, value, help, what }
#define FLAG(name, value, help) \
    { name, 0, 0, G_OPTION_ARG_NONE, value, help, NULL }

static const GOptionEntry entries[] = {
    TEXT("kernel", &options.kernel,
         "An arm64 Image or build tree (default: Debian's)", "PATH"),
    TEXT("cpus", &raw.cpus, "Number of CPUs (default: 1)", "N"),
    TEXT("memory", &raw.memory, "Size of memory (default: 2G)", "SIZE"),
    LIST("append", &options.append, "More kernel parameters", "TEXT"),
    LIST("cpu-opts", &raw.cpu_opts,
         "More CPU properties, such as brbe-records=32", "LIST"),
    TEXT("el2", &raw.el2, "off (default), vhe, nvhe, protected or nested",
         "MODE"),
    FLAG("el3", &options.el3, "Give the CPUs EL3"),
    FLAG("host-time", &options.host_time,
         "Use the host's clock, and a thread for each CPU"),
    FLAG("repeatable", &options.repeatable,
         "The run depends only on its inputs and its seed"),
    TEXT("runs", &raw.runs, "Try N seeds, and stop at the first failure", "N"),
    FLAG("record", &options.record, "Keep this run, for --replay"),
    { "replay", 0, G_OPTION_FLAG_OPTIONAL_ARG | G_OPTION_FLAG_FILENAME,
      G_OPTION_ARG_CALLBACK, parse_replay,
      "Run a kept run again (default: the last)", "ID" },
    FLAG("strict", &options.strict,
         "The least forgiving legal machine, with its checks"),
    LIST("known-findings", &options.known_findings,
         "More findings that --strict lets pass", "FILE"),
    TEXT("seed", &raw.seed, "Decides entropy, and how the CPUs interleave",
         "N"),
    FLAG("selftest", &options.selftest,
         "Test the kernel's drivers, in place of a command"),
    LIST("selftest-only", &raw.selftest_cases,
         "Only these groups of the self-test", "LIST"),
    { "history", 0, G_OPTION_FLAG_OPTIONAL_ARG | G_OPTION_FLAG_FILENAME,
      G_OPTION_ARG_CALLBACK, parse_history,
      "Show how a crash or time-out came about (default: 1M branches)", "N" },
    TEXT("history-out", &options.history_out,
         "Write the history as a Chrome trace", "FILE"),
    LIST("env", &raw.env, "Set a variable, or pass the host's on",
         "NAME[=VALUE]"),
    LIST("rwdir", &options.rwdirs, "Share another directory", "DIR"),
    LIST("rodir", &options.rodirs, "Share a directory read-only", "DIR"),
    TEXT("root", &options.root,
         "Your own root directory or disk image", "PATH"),
    LIST("packages", &raw.packages,
         "More Debian packages in the default root", "LIST"),
    TEXT("firmware", &options.firmware, "Boot through UEFI or TF-A", "PATH"),
    FLAG("net", &options.net, "Add a user-mode network"),
    TEXT("ssh", &raw.ssh, "Add a network, with ssh on 127.0.0.1:PORT", "PORT"),
    FLAG("gdb", &options.gdb, "Wait for gdb, and print how to attach it"),
    TEXT("timeout", &raw.timeout, "End the guest after this long", "TIME"),
    FLAG("cold-boot", &options.cold_boot, "Neither use nor save a state"),
    FLAG("verbose", &options.verbose, "Show QEMU's command and the console"),
    FLAG("dry-run", &options.dry_run, "Print QEMU's command and stop"),
    LIST("qemu-opts", &raw.qemu_opts, "More QEMU options", "TEXT"),
    FLAG("version", &raw.version, "Print the version"),
    { 0 },
};

static unsigned parse_number(const char *option, const char *text,
                             unsigned max)
{
    g_autofree char *digits = g_strstrip(g_strdup(text));
    guint64 value;

    if (!g_ascii_string_to_unsigned(digits, 10, 1, max, &value, NULL)) {
        fail("%s takes a number from 1 to %u, not '%s'", option, max, text);
    }
    return value;
}

static guint64 parse_seed(const char *text)
{
    g_autofree char *digits = g_strstrip(g_strdup(text));
    bool is_hex = g_ascii_strncasecmp(digits, "0x", 2) == 0;
    guint64 seed;

    if (!g_ascii_string_to_unsigned(digits + (is_hex ? 2 : 0), is_hex ? 16 : 10,
                                    0, G_MAXUINT64, &seed, NULL)) {
        fail("--seed takes a whole number of up to 64 bits, not '%s'", text);
    }
    return seed;
}

static double parse_timeout(const char *text)
{
    double seconds;

    if (!parse_seconds(text, &seconds) || seconds > MAX_TIMEOUT) {
        fail("--timeout takes a time such as 90, 30s or 5m, up to 49 days, "
             "not '%s'", text);
    }
    return seconds;
}

static unsigned parse_memory(const char *text)
{
    double mebibytes;

    if (!parse_mebibytes(text, &mebibytes) || mebibytes < 1 ||
        mebibytes > MAX_MEBIBYTES) {
        fail("--memory takes a size such as 512M or 1.5G, not '%s'", text);
    }
    return (unsigned)mebibytes;
}

static El2Mode parse_el2(const char *text)
{
    static const char *const names[] = {
        [EL2_OFF] = "off",
        [EL2_VHE] = "vhe",
        [EL2_NVHE] = "nvhe",
        [EL2_PROTECTED] = "protected",
        [EL2_NESTED] = "nested",
    };
    g_autofree char *word = g_strstrip(g_strdup(text));

    for (El2Mode mode = 0; mode < G_N_ELEMENTS(names); mode++) {
        if (g_ascii_strcasecmp(word, names[mode]) == 0) {
            return mode;
        }
    }
    fail("--el2 takes off, vhe, nvhe, protected or nested, not '%s'", text);
}

static GStrv split_lists(GStrv lists)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();

    for (; *lists; lists++) {
        g_auto(GStrv) words = g_strsplit_set(*lists, ", \t\r\n", -1);

        for (char **word = words; *word; word++) {
            if (**word) {
                g_strv_builder_add(names, *word);
            }
        }
    }
    return g_strv_builder_end(names);
}

static GStrv split_qemu_opts(GStrv texts)
{
    g_autoptr(GStrvBuilder) args = g_strv_builder_new();

    for (; *texts; texts++) {
        g_autoptr(GError) error = NULL;
        g_auto(GStrv) words = NULL;

        if (g_shell_parse_argv(*texts, NULL, &words, &error)) {
            g_strv_builder_addv(args, (const char **)words);
        } else if (error->code != G_SHELL_ERROR_EMPTY_STRING) {
            fail("--qemu-opts: %s", error->message);
        }
    }
    return g_strv_builder_end(args);
}

/* As with docker, a variable that the host lacks stays unset. */
static GStrv resolve_variables(GStrv given)
{
    g_autoptr(GStrvBuilder) variables = g_strv_builder_new();

    for (; *given; given++) {
        size_t length = strcspn(*given, "=");

        if (!length || strcspn(*given, " \t\r\n") < length) {
            fail("--env takes NAME or NAME=VALUE, not '%s'", *given);
        }
        if ((*given)[length]) {
            g_strv_builder_add(variables, *given);
        } else if (g_getenv(*given)) {
            g_autofree char *variable =
                g_strconcat(*given, "=", g_getenv(*given), NULL);

            g_strv_builder_add(variables, variable);
        }
    }
    return g_strv_builder_end(variables);
}

/* A shell leaves the tilde of --kernel=~/linux alone. */
static char *expand_tilde(const char *path)
{
    const char *rest = strchrnul(path, '/');
    g_autofree char *user = NULL;
    const struct passwd *account;

    if (*path != '~' || g_file_test(path, G_FILE_TEST_EXISTS)) {
        return g_strdup(path);
    }
    user = g_strndup(path + 1, rest - path - 1);
    if (!*user) {
        return g_strconcat(g_get_home_dir(), rest, NULL);
    }
    account = getpwnam(user);
    return account ? g_strconcat(account->pw_dir, rest, NULL) : g_strdup(path);
}

static void expand_path(char **path)
{
    g_autofree char *given = *path;

    *path = given ? expand_tilde(given) : NULL;
}

static void resolve_file(const char *option, char **path)
{
    expand_path(path);
    *path = *path ? input_file_keep(option, *path) : NULL;
}

static void resolve_path(const char *option, char **path)
{
    expand_path(path);
    if (*path && input_file_is_fleeting(*path)) {
        fail("%s: '%s' must be on a disk, not a pipe", option, *path);
    }
    *path = *path ? existing_path(option, *path) : NULL;
}

static void resolve_directories(const char *option, GStrv paths)
{
    for (; *paths; paths++) {
        resolve_path(option, paths);
        if (!g_file_test(*paths, G_FILE_TEST_IS_DIR)) {
            fail("%s: '%s' is not a directory", option, *paths);
        }
    }
}

static void fill_absent_lists(void)
{
    for (const GOptionEntry *entry = entries; entry->long_name; entry++) {
        GStrv *list = entry->arg_data;

        if (entry->arg == G_OPTION_ARG_FILENAME_ARRAY && !*list) {
            *list = g_new0(char *, 1);
        }
    }
}

static void convert_strictness(void)
{
    options.selftest_cases = split_lists(raw.selftest_cases);
    options.selftest |= *raw.selftest_cases != NULL;
    options.strict |= options.selftest;
    options.has_seed = raw.seed != NULL;
    options.seed = raw.seed ? parse_seed(raw.seed) : 0;

    if (options.selftest && *options.command) {
        fail("--selftest takes the place of a command; to run '%s', use "
             "--strict", *options.command);
    }
    if (*options.known_findings && !options.strict) {
        fail("--known-findings needs --strict or --selftest");
    }
    for (char **path = options.known_findings; *path; path++) {
        expand_path(path);
    }
}

static bool is_option(const char *word, const char *name)
{
    g_autofree char *start = g_strconcat("--", name, NULL);

    return g_str_has_prefix(word, start) && strchr("=", word[strlen(start)]);
}

static bool takes_next_word(const char *word)
{
    for (const GOptionEntry *entry = entries; entry->long_name; entry++) {
        if (is_option(word, entry->long_name)) {
            return entry->arg != G_OPTION_ARG_NONE && !strchr(word, '=') &&
                   !(entry->flags & G_OPTION_FLAG_OPTIONAL_ARG);
        }
    }
    return false;
}

/* The kept run decides all that the guest can see. */
static void check_replay(void)
{
    static const char *const allowed[] = {
        "--", "--replay", "--history", "--history-out", "--gdb", "--timeout",
        "--verbose", "--dry-run", "--qemu-opts", NULL,
    };

    if (*options.command) {
        fail("--replay takes the place of a command such as '%s'",
             *options.command);
    }
    for (char **word = typed + 1; *word; word += 1 + takes_next_word(*word)) {
        g_autofree char *name = g_strndup(*word, strcspn(*word, "="));

        if (*name == '-' && !g_strv_contains(allowed, name)) {
            fail("--replay runs the machine as it was kept, so it cannot go "
                 "with %s", name);
        }
    }
}

static void convert_time(void)
{
    const char *asked = raw.runs ? "--runs" :
                        options.repeatable ? "--repeatable" :
                        options.record ? "--record" :
                        options.replay ? "--replay" : NULL;

    options.runs = raw.runs ? parse_number("--runs", raw.runs, MAX_RUNS) : 0;
    options.repeatable |= options.runs != 0;
    if (asked && options.host_time) {
        fail("%s cannot go with --host-time, since the host's clock does not "
             "repeat", asked);
    }
    /* The user has chosen another of QEMU's ways to run the CPUs. */
    options.host_time |= any_matches(options.qemu_args,
                                     "^--?(accel|icount|enable-kvm)$|"
                                     "(^|,)accel=");
    if (asked && options.host_time) {
        fail("%s cannot go with -accel or -icount in --qemu-opts, since it "
             "needs its own", asked);
    }
    if (options.replay) {
        check_replay();
    }
    if (options.runs && !options.selftest && !*options.command) {
        fail("--runs needs a command, or --selftest");
    }
}

static void convert(void)
{
    convert_strictness();
    /* The self-test moves tasks between CPUs, and turns one off. */
    options.cpus = raw.cpus ? parse_number("--cpus", raw.cpus, MAX_CPUS) :
                   options.selftest ? 2 : 1;
    options.ssh_port = raw.ssh ? parse_number("--ssh", raw.ssh, 65535) : 0;
    options.timeout = raw.timeout ? parse_timeout(raw.timeout) : 0;
    options.el2 = raw.el2 ? parse_el2(raw.el2) : EL2_OFF;
    options.mebibytes = parse_memory(raw.memory ?: "2G");
    options.net |= options.ssh_port != 0;
    options.cpu_opts = split_lists(raw.cpu_opts);
    options.env = resolve_variables(raw.env);
    options.packages = split_lists(raw.packages);
    options.qemu_args = split_qemu_opts(raw.qemu_opts);
    convert_time();

    if (options.root && *options.packages) {
        fail("--packages adds to the default root, so it cannot go with "
             "--root");
    }
    if (options.history_out) {
        options.history = options.history ?: DEFAULT_HISTORY;
        expand_path(&options.history_out);
    }
    resolve_file("--kernel", &options.kernel);
    resolve_path("--root", &options.root);
    options.root_is_disk =
        options.root && !g_file_test(options.root, G_FILE_TEST_IS_DIR);
    resolve_file("--firmware", &options.firmware);
    resolve_directories("--rwdir", options.rwdirs);
    resolve_directories("--rodir", options.rodirs);
}

const Options *options_parse(char **argv)
{
    g_autoptr(GOptionContext) context =
        g_option_context_new("[-- COMMAND [ARG...]]");
    g_autoptr(GError) error = NULL;
    int argc = (int)g_strv_length(argv);

    typed = g_strdupv(argv);
    g_option_context_set_summary(context,
        "Runs COMMAND, or a shell, as root in an arm64 Linux guest with BRBE,\n"
        "in the current directory.");
    g_option_context_set_description(context,
        "Exit status: COMMAND's; 123 when --strict found a fault; 124 on\n"
        "time-out; 125 when the launcher, QEMU or the guest's kernel failed.\n"
        "See brbe-vm(1).");
    g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_set_strict_posix(context, true);
    if (!g_option_context_parse(context, &argc, &argv, &error)) {
        fail("%s; try --help", error->message);
    }
    if (raw.version) {
        puts("brbe-vm " VERSION);
        exit(EXIT_SUCCESS);
    }

    argv[argc] = NULL;
    options.command = argv + (argc > 1 && g_str_equal(argv[1], "--") ? 2 : 1);
    typed[g_strv_length(typed) - argc + 1] = NULL;
    fill_absent_lists();
    convert();
    return &options;
}

GString *options_with_seed(guint64 seed, const char *cpu_opts)
{
    GString *line = g_string_new(NULL);

    for (char **word = typed; *word;) {
        bool is_kept = !is_option(*word, "seed") && !is_option(*word, "runs") &&
                       !is_option(*word, "repeatable") &&
                       !is_option(*word, "record") &&
                       !g_str_equal(*word, "--");

        for (int left = 1 + takes_next_word(*word); left && *word; left--) {
            if (is_kept) {
                append_shell_word(line, *word);
            }
            word++;
        }
    }
    if (cpu_opts) {
        g_string_append_printf(line, " --cpu-opts %s", cpu_opts);
    }
    g_string_append_printf(line, " --repeatable --seed %" G_GUINT64_FORMAT "%s",
                           seed, *options.command ? " --" : "");
    for (char **word = options.command; *word; word++) {
        append_shell_word(line, *word);
    }
    return line;
}
