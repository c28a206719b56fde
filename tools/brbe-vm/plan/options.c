/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The table of options, their defaults, and the rules between them. */
#include "plan/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "config.h"
#include "history/record.h"
#include "plan/command-line.h"
#include "plan/option-values.h"
#include "plan/quantities.h"

#define DEFAULT_HISTORY (1 << 20)
#define MAX_RUNS 1000000000
#define MAX_CPUS 512
#define KVM_HOST_MEBIBYTES 960

static Options options;

/* The options' values as typed, until convert() fills @options from them */
static struct {
    char *cpus;
    char *el2;
    char *from;
    char *memory;
    char *runs;
    char *seed;
    char *ssh;
    char *timeout;
    GStrv cpu_opts;
    GStrv env;
    GStrv kvm_host;
    GStrv kvm_opts;
    GStrv packages;
    GStrv qemu_opts;
    GStrv selftest_cases;
    GStrv symbols;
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

/* Every value is a FILENAME, whose bytes glib keeps in any locale. */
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
    FLAG("in-kvm", &options.kvm.is_on,
         "Run the command in a Linux guest of KVM, inside the machine"),
    TEXT("kvm-kernel", &options.kvm.kernel,
         "That guest's kernel (default: the host's)", "PATH"),
    LIST("kvm-append", &options.kvm.append,
         "More parameters for that guest's kernel", "TEXT"),
    LIST("kvm-host", &raw.kvm_host,
         "A command that KVM's host runs around the guest's", "TEXT"),
    TEXT("kvm-monitor", &options.kvm.monitor,
         "Your own QEMU for arm64, to run that guest", "PATH"),
    LIST("kvm-opts", &raw.kvm_opts, "More options for that QEMU", "TEXT"),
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
    TEXT("dump", &options.dump,
         "Write a core of the guest after a crash or time-out", "FILE"),
    FLAG("profile", &options.profile,
         "Print where the instructions went, by function"),
    TEXT("profile-out", &options.profile_out,
         "Write the profile in Callgrind's format", "FILE"),
    TEXT("profile-base", &options.profile_base,
         "Print the profile's difference from an earlier one", "FILE"),
    TEXT("coverage-out", &options.coverage_out,
         "Write what ran as an LCOV tracefile", "FILE"),
    TEXT("from", &raw.from,
         "Profile or cover from the reset, or the command (default)", "WHEN"),
    LIST("symbols", &raw.symbols, "More names and lines, for every report",
         "ELF[@ADDRESS]"),
    TEXT("counts", &options.counts,
         "Report on a bare QEMU's counts, in place of a run", "FILE"),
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

/* The kept run decides all that the guest can see, so few options are left. */
static void check_replay(void)
{
    static const char *const allowed[] = {
        "--", "--replay", "--history", "--history-out", "--gdb", "--timeout",
        "--verbose", "--dry-run", "--qemu-opts", "--profile", "--profile-out",
        "--profile-base", "--coverage-out", "--from", "--symbols", "--dump",
        NULL,
    };
    g_autofree char *other = command_line_find_other(allowed);

    if (*options.command) {
        fail("--replay takes the place of a command such as '%s'",
             *options.command);
    }
    if (other) {
        fail("--replay runs the machine as it was kept, so it cannot go with "
             "%s", other);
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

/* Nothing runs, so only the reports' options are left. */
static void check_counts(void)
{
    static const char *const allowed[] = {
        "--", "--counts", "--profile", "--profile-out", "--profile-base",
        "--coverage-out", "--symbols", "--kernel", NULL,
    };
    g_autofree char *other = command_line_find_other(allowed);

    if (other || *options.command) {
        fail("--counts takes the place of a run, so it cannot go with '%s'",
             other ?: *options.command);
    }
    resolve_file("--counts", &options.counts);
}

static void convert_reports(void)
{
    const char *from = raw.from ? g_strstrip(raw.from) : "command";

    options.profile |= options.profile_base != NULL;
    options.counting = options.profile || options.profile_out ?
                       COUNTING_PROFILE :
                       options.coverage_out ? COUNTING_COVERAGE : COUNTING_OFF;
    options.from_reset = g_ascii_strcasecmp(from, "reset") == 0;
    if (!options.from_reset && g_ascii_strcasecmp(from, "command") != 0) {
        fail("--from takes reset or command, not '%s'", from);
    }
    if (!options.counting && (raw.from || options.counts)) {
        fail("%s needs --profile, --profile-out, --profile-base or "
             "--coverage-out", raw.from ? "--from" : "--counts");
    }
    if (options.counting && options.replay && options.gdb) {
        fail("a replay under --gdb cannot be profiled or covered, since going "
             "backwards runs code again");
    }
    if (options.counting && any_matches(options.qemu_args, "^--?cpu$") &&
        !any_matches(options.qemu_args, ",code-counts=")) {
        fail("a -cpu in --qemu-opts replaces ours, so add code-counts=%s to it",
             options.counting == COUNTING_PROFILE ? "profile" : "coverage");
    }
    if (options.counts) {
        check_counts();
    }
    expand_path(&options.profile_out);
    expand_path(&options.profile_base);
    expand_path(&options.coverage_out);
    options.symbols = g_new0(SymbolsOption, g_strv_length(raw.symbols) + 1);
    for (size_t i = 0; raw.symbols[i]; i++) {
        SymbolsOption *symbols = &options.symbols[i];

        symbols->path = raw.symbols[i];
        expand_path(&symbols->path);
        symbols->has_address = split_address(symbols->path, &symbols->address);
        resolve_file("--symbols", &symbols->path);
    }
}

static void convert_kvm(void)
{
    KvmOptions *kvm = &options.kvm;

    kvm->is_on |= kvm->kernel || kvm->monitor || *kvm->append ||
                  *raw.kvm_host || *raw.kvm_opts;
    kvm->monitor_args = split_words("--kvm-opts", raw.kvm_opts);
    kvm->host_command = split_words("--kvm-host", raw.kvm_host);
    if (!kvm->is_on) {
        return;
    }
    if (raw.el2 && options.el2 == EL2_OFF) {
        fail("--in-kvm cannot go with --el2 off, since KVM runs at EL2");
    }
    options.el2 = options.el2 ?: EL2_VHE;
    /* The host needs room for its monitor and for the tables of the guest's. */
    kvm->mebibytes = options.mebibytes;
    options.mebibytes += KVM_HOST_MEBIBYTES + kvm->mebibytes / 32;
    resolve_file("--kvm-kernel", &kvm->kernel);
    resolve_file("--kvm-monitor", &kvm->monitor);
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
    options.qemu_args = split_words("--qemu-opts", raw.qemu_opts);
    convert_kvm();
    convert_time();
    convert_reports();

    if (options.root && *options.packages) {
        fail("--packages adds to the default root, so it cannot go with "
             "--root");
    }
    if (options.history_out) {
        options.history = options.history ?: DEFAULT_HISTORY;
        expand_path(&options.history_out);
    }
    expand_path(&options.dump);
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
    /* The parser removes the options from @argv. */
    GStrv typed = g_strdupv(argv);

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
    command_line_keep(typed, options.command, entries);
    fill_absent_lists();
    convert();
    return &options;
}
