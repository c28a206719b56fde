/* SPDX-License-Identifier: GPL-2.0-or-later */
/* brbe-vm: runs a command in an arm64 Linux guest that has BRBE. */
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/util.h"
#include "counts/reports.h"
#include "plan/replay.h"
#include "run/machine.h"
#include "run/runs.h"

/*
 * Opens /dev/null on each standard stream that is closed. Otherwise one of our
 * sockets would get that descriptor and be taken for the stream.
 */
static void fill_closed_streams(void)
{
    int fd;

    do {
        fd = open("/dev/null", O_RDWR);
    } while (fd >= 0 && fd <= STDERR_FILENO);
    close(fd);
}

int main(int argc, char **argv)
{
    g_autofree char *command = NULL;
    const Options *options;
    const GuestPlan *plan;

    fill_closed_streams();
    /* A write past 'ulimit -f' then gives an error that we can report. */
    sigaction(SIGXFSZ, &(struct sigaction) { .sa_handler = SIG_IGN }, NULL);
    setlocale(LC_CTYPE, "");
    options = options_parse(argv);
    if (options->counts) {
        return reports_make_from_file(options);
    }
    plan = options->replay ? replay_plan_make(options) :
                             guest_plan_make(options);
    command = machine_command_text(plan);
    if (plan->options->dry_run) {
        puts(command);
        return EXIT_SUCCESS;
    }
    if (plan->options->verbose) {
        note("%s", command);
    }
    return runs_carry_out(plan);
}
