/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plan/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/util.h"
#include "config.h"

#define MAX_CPUS 512
#define MAX_TIMEOUT (G_MAXUINT / 1000)

static Options options;

/* Values that still have to be converted. */
static struct {
    char *cpus;
    char *el2;
    char *ssh;
    char *timeout;
    GStrv packages;
    GStrv qemu_opts;
    gboolean version;
} raw;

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
    TEXT("memory", &options.memory, "Size of memory (default: 2G)", "SIZE"),
    LIST("append", &options.append, "More kernel parameters", "TEXT"),
    LIST("cpu-opts", &options.cpu_opts,
         "More CPU properties, such as brbe-records=32", "LIST"),
    TEXT("el2", &raw.el2, "off (default), vhe, nvhe or protected", "MODE"),
    FLAG("el3", &options.el3, "Give the CPUs EL3"),
    LIST("rwdir", &options.rwdirs, "Share another directory", "DIR"),
    LIST("rodir", &options.rodirs, "Share a directory read-only", "DIR"),
    TEXT("root", &options.root,
         "Your own root directory or disk image", "PATH"),
    LIST("packages", &raw.packages,
         "More Debian packages in the default root", "LIST"),
    TEXT("firmware", &options.firmware, "Boot through UEFI or TF-A", "PATH"),
    TEXT("ssh", &raw.ssh, "Add a network, with ssh on 127.0.0.1:PORT", "PORT"),
    FLAG("gdb", &options.gdb, "Wait for gdb, and print how to attach it"),
    TEXT("timeout", &raw.timeout, "End the guest after this long", "SECONDS"),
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
    guint64 value;

    if (!g_ascii_string_to_unsigned(text, 10, 1, max, &value, NULL)) {
        fail("%s takes a number from 1 to %u, not '%s'", option, max, text);
    }
    return value;
}

static double parse_timeout(const char *text)
{
    char *end;
    double seconds = g_ascii_strtod(text, &end);

    if (end == text || *end || !(seconds >= 0 && seconds <= MAX_TIMEOUT)) {
        fail("--timeout takes a number of seconds, not '%s'", text);
    }
    return seconds;
}

static El2Mode parse_el2(const char *text)
{
    static const char *const names[] = {
        [EL2_OFF] = "off",
        [EL2_VHE] = "vhe",
        [EL2_NVHE] = "nvhe",
        [EL2_PROTECTED] = "protected",
    };

    for (El2Mode mode = 0; mode < G_N_ELEMENTS(names); mode++) {
        if (g_str_equal(text, names[mode])) {
            return mode;
        }
    }
    fail("--el2 takes off, vhe, nvhe or protected, not '%s'", text);
}

static GStrv split_packages(GStrv lists)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();

    for (; *lists; lists++) {
        g_auto(GStrv) words = g_strsplit_set(*lists, ", ", -1);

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

static void resolve_path(const char *option, char **path)
{
    g_autofree char *given = *path;

    *path = given ? existing_path(option, given) : NULL;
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

static void convert(void)
{
    options.cpus = raw.cpus ? parse_number("--cpus", raw.cpus, MAX_CPUS) : 1;
    options.ssh_port = raw.ssh ? parse_number("--ssh", raw.ssh, 65535) : 0;
    options.timeout = raw.timeout ? parse_timeout(raw.timeout) : 0;
    options.el2 = raw.el2 ? parse_el2(raw.el2) : EL2_OFF;
    options.packages = split_packages(raw.packages);
    options.qemu_args = split_qemu_opts(raw.qemu_opts);

    if (!options.memory) {
        options.memory = g_strdup("2G");
    } else if (!g_regex_match_simple("^[1-9][0-9]*[MGT]?$", options.memory,
                                     G_REGEX_CASELESS, 0)) {
        fail("--memory takes a size such as 512M or 4G, not '%s'",
             options.memory);
    }
    if (options.root && *options.packages) {
        fail("--packages adds to the default root, so it cannot go with "
             "--root");
    }
    resolve_path("--kernel", &options.kernel);
    resolve_path("--root", &options.root);
    resolve_path("--firmware", &options.firmware);
    resolve_directories("--rwdir", options.rwdirs);
    resolve_directories("--rodir", options.rodirs);
}

const Options *options_parse(char **argv)
{
    g_autoptr(GOptionContext) context =
        g_option_context_new("[-- COMMAND [ARG...]]");
    g_autoptr(GError) error = NULL;
    int argc = (int)g_strv_length(argv);

    g_option_context_set_summary(context,
        "Runs COMMAND, or a shell, as root in an arm64 Linux guest with BRBE,\n"
        "in the current directory.");
    g_option_context_set_description(context,
        "Exit status: COMMAND's; 124 on time-out; 125 when the launcher, QEMU\n"
        "or the guest's kernel failed. See brbe-vm(1).");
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
    fill_absent_lists();
    convert();
    return &options;
}
