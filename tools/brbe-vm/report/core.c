/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Takes QEMU's dump through a pipe, and prints the commands that open it. */
#include "report/core.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "base/paths.h"
#include "base/progress.h"
#include "base/qmp.h"
#include "base/result-file.h"
#include "base/terminal.h"
#include "base/util.h"
#include "report/core-file.h"
#include "report/places.h"

#define PIPE_SIZE (1 << 20)

static ResultFile *file;

void core_check_file(const Options *options)
{
    file = result_file_open("--dump", options->dump);
}

/* Returns the pipe from which the dump comes, or -1. */
static int start_dump(void)
{
    int ends[2];
    bool started;

    if (pipe2(ends, O_CLOEXEC) < 0) {
        return -1;
    }
    fcntl(ends[0], F_SETPIPE_SZ, PIPE_SIZE);
    started = qmp_give_descriptor("core", ends[1]) &&
              qmp_execute("dump-guest-memory", "{\"protocol\": \"fd:core\", "
                          "\"paging\": false, \"detach\": true}");
    close(ends[1]);
    if (!started) {
        close(ends[0]);
    }
    return started ? ends[0] : -1;
}

/* QEMU refuses to go on, or to quit at once, until its dump has ended. */
static void wait_for_dump(void)
{
    for (;;) {
        g_autoptr(json_object) dump = qmp_query("query-dump", NULL);

        if (g_strcmp0(json_text(dump, "status"), "active") != 0) {
            return;
        }
        g_usleep(1000);
    }
}

/* A kernel that has panicked is in this code, asking PSCI for a reset. */
static bool is_firmware_call(uint64_t pc)
{
    g_auto(Place) place = place_find(pc, 1);

    return place.symbol && g_str_has_prefix(place.symbol, "__arm_smccc_");
}

static CoreResult take_dump(const Options *options, uint64_t vmcoreinfo)
{
    int dump = start_dump();
    CoreResult result = dump < 0 ? CORE_CUT_SHORT :
        core_file_write(result_file_draft(file), dump, vmcoreinfo,
                        is_firmware_call);

    if (result == CORE_NOT_WRITTEN) {
        note("--dump: cannot write '%s': %s", options->dump,
             write_error_text(errno));
        /* Give the room back now, since the other reports may need some. */
        (void)!ftruncate(fileno(result_file_draft(file)), 0);
    } else if (result == CORE_CUT_SHORT) {
        note("--dump: '%s' was not written: %s", options->dump,
             qmp_error() ?: "the dump was cut short");
    }
    close(dump);
    wait_for_dump();
    return result;
}

static void append_guest_part(GString *line, const char *part)
{
    g_autofree char *script = tool_path("brbe-guest");
    g_autoptr(GString) command = g_string_new(NULL);

    append_shell_word(command, script);
    g_string_append_printf(line, "%s\"$(%s %s)\"", line->len ? " " : "",
                           command->str, part);
}

/* Both tools need the kernel's types. */
static void append_vmlinux(GString *line, const Kernel *kernel)
{
    if (!kernel->vmlinux && kernel->debian_version) {
        g_autofree char *part =
            g_strconcat("debug ", kernel->debian_version, NULL);

        append_guest_part(line, g_strchomp(part));
    } else {
        append_shell_word(line, kernel->vmlinux ?: "VMLINUX-WITH-DEBUG-INFO");
    }
}

static void add_line(GString *report, GString *line)
{
    g_autofree char *shown = printable(line->str);

    g_string_append_printf(report, "%s\n", shown);
    g_string_truncate(line, 0);
}

static void say_how_to_open(const GuestPlan *plan, GString *report)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_auto(GStrv) modules = places_module_debug_files();
    const Kernel *kernel = &plan->kernel;

    g_string_append(report, "brbe-vm: the core is written. Open it with:\n");
    append_guest_part(line, "host-drgn");
    append_shell_word(line, "-c");
    append_shell_word(line, plan->options->dump);
    append_shell_word(line, "-s");
    append_vmlinux(line, kernel);
    for (char **module = modules; *module; module++) {
        append_shell_word(line, "-s");
        append_shell_word(line, *module);
    }
    add_line(report, line);
    /* crash 9.0 cannot walk five levels of page tables. */
    if (!kernel_sets(kernel, "ARM64_LPA2", 'y') ||
        !kernel_sets(kernel, "ARM64_4K_PAGES", 'y')) {
        append_shell_word(line, "crash");
        append_vmlinux(line, kernel);
        append_shell_word(line, plan->options->dump);
        add_line(report, line);
    }
}

void core_write(const GuestPlan *plan, const GuestFacts *facts,
                GString *report)
{
    CoreResult result;

    progress_begin("writing the core");
    result = take_dump(plan->options, facts->vmcoreinfo);
    if (result == CORE_WHOLE && result_file_commit(file)) {
        say_how_to_open(plan, report);
    } else if (result == CORE_LACKS_VMCOREINFO && result_file_commit(file)) {
        g_string_append(report, "brbe-vm: the core is written, but without the "
                        "VMCOREINFO that drgn and crash need: the kernel had "
                        "not got that far, or lacks CONFIG_PROC_KCORE\n");
    }
    progress_end();
}
