/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs the sessions of --runs, and the extra session that fetches symbols. */
#include "run/runs.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/interrupt.h"
#include "base/util.h"
#include "run/input.h"
#include "run/job.h"
#include "run/session.h"

static pid_t child;

static void pass_signal_on(int number)
{
    kill(child, number);
}

/* A session leaves threads and state behind, so it gets its own process. */
static int run_apart(const GuestPlan *plan)
{
    pid_t parent = getpid();
    int status = 0;

    child = fork();
    if (child < 0) {
        fail("cannot start a run: %s", g_strerror(errno));
    }
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        exit(getppid() == parent ? session_run(plan) : EXIT_LAUNCHER);
    }
    interrupt_handle_with(pass_signal_on);
    waitpid(child, &status, 0);
    interrupt_handle_with(SIG_DFL);
    return WIFSIGNALED(status) ? interrupt_end_by(WTERMSIG(status)) :
                                 WEXITSTATUS(status);
}

/*
 * Fetches the kernel's symbols in a session of its own, if we have none.
 * Sending them is work for the guest, which would change a run that has to
 * repeat.
 */
static int fetch_symbols(const GuestPlan *plan)
{
    Options options = *plan->options;
    GuestPlan errand = *plan;

    if (!job_symbol_flags(plan)) {
        return EXIT_SUCCESS;
    }
    options.gdb = options.verbose = false;
    options.history_out = NULL;
    options.counting = COUNTING_OFF;
    errand.options = &options;
    errand.records = false;
    errand.only_fetches_symbols = true;
    return run_apart(&errand);
}

/*
 * Replaces stdin with /dev/null unless it is a regular file. Returns the offset
 * at which each run starts to read.
 */
static off_t make_input_rereadable(void)
{
    struct stat input;
    int empty;

    if (fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode)) {
        return lseek(STDIN_FILENO, 0, SEEK_CUR);
    }
    if (input_is_pipe() && input_is_coming()) {
        fail("--runs cannot read a pipe again for each run; redirect stdin "
             "from a file, or from /dev/null");
    }
    empty = open("/dev/null", O_RDONLY | O_CLOEXEC);
    dup2(empty, STDIN_FILENO);
    close(empty);
    return 0;
}

static int try_seeds(const GuestPlan *first)
{
    unsigned runs = first->options->runs;
    off_t input_start = make_input_rereadable();
    GuestPlan plan = *first;

    for (unsigned done = 0; done < runs; done++) {
        int status;

        plan.seed = seed_after(first->seed, done);
        note("run %u of %u, with seed %" PRIu64, done + 1, runs,
             plan.seed.value);
        lseek(STDIN_FILENO, input_start, SEEK_SET);
        status = run_apart(&plan);
        if (status) {
            return status;
        }
    }
    note("no run of %u failed", runs);
    return EXIT_SUCCESS;
}

int runs_carry_out(const GuestPlan *plan)
{
    /* gdb needs symbols before the boot, and Debian's kernel surely boots. */
    int status = plan->options->repeatable ||
                 (plan->options->gdb && plan->kernel.debian_version &&
                  !plan->replayed) ? fetch_symbols(plan) : 0;

    /* With --gdb, go on: the user may want to debug a boot that fails. */
    if (status && !plan->options->gdb) {
        return status;
    }
    return plan->options->runs ? try_seeds(plan) : session_run(plan);
}
