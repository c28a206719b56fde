/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * insmod races.ko race=NAME [correct=1]: runs a race of planted.c on CPUs 0 and
 * 1. If that goes wrong, the log names the round and insmod fails.
 */
#include <linux/kdebug.h>
#include <linux/kthread.h>
#include <linux/module.h>
#include <linux/prandom.h>
#include <linux/sched.h>

#include "races.h"

/* In calls of the random generator, at about 25 instructions each */
#define MAX_OTHER_WORK 2000

static char *name = "";
module_param_named(race, name, charp, 0);
bool correct;
module_param(correct, bool, 0);

static const Race *race;
static unsigned round;
static bool has_failed;
static unsigned meetings[2];

static void meet(int cpu)
{
    smp_store_release(&meetings[cpu], meetings[cpu] + 1);
    while (smp_load_acquire(&meetings[!cpu]) < meetings[cpu]) {
        cpu_relax();
    }
}

/* The amounts are the same in every run, so only the machine adds chance. */
static void do_other_work(struct rnd_state *generator)
{
    for (u32 n = prandom_u32_state(generator) % MAX_OTHER_WORK; n; n--) {
        prandom_u32_state(generator);
    }
}

static void report(void)
{
    pr_err("races: %s failed in round %u\n", race->name, round);
}

static void run_rounds(int cpu)
{
    struct rnd_state generator;

    prandom_seed_state(&generator, 1000 + cpu);
    for (unsigned i = 1; i <= race->rounds; i++) {
        if (cpu == 0 && race->prepare) {
            race->prepare();
        }
        meet(cpu);
        if (has_failed) {
            return;
        }
        do_other_work(&generator);
        if (cpu == 0) {
            round = i;
        }
        if (race->steps[cpu]) {
            race->steps[cpu]();
        }
        meet(cpu);
        if (cpu == 0 && race->is_right && !race->is_right()) {
            has_failed = true;
        }
    }
}

static int run_partner(void *done)
{
    run_rounds(1);
    kthread_complete_and_exit(done, 0);
}

static int on_oops(struct notifier_block *block, unsigned long what, void *data)
{
    report();
    return NOTIFY_DONE;
}

static int run_race(void)
{
    static struct notifier_block notifier = { .notifier_call = on_oops };
    DECLARE_COMPLETION_ONSTACK(done);
    struct task_struct *partner =
        kthread_run_on_cpu(run_partner, &done, 1, "races/%u");

    if (IS_ERR(partner)) {
        return PTR_ERR(partner);
    }
    register_die_notifier(&notifier);
    run_rounds(0);
    wait_for_completion(&done);
    unregister_die_notifier(&notifier);
    if (has_failed) {
        report();
    }
    return has_failed ? -EIO : 0;
}

static int races_start(void)
{
    int error;

    race = races;
    while (race->name && strcmp(race->name, name)) {
        race++;
    }
    if (!race->name || !cpu_online(1)) {
        pr_err("races: give the name of a race, and two CPUs\n");
        return -EINVAL;
    }
    error = set_cpus_allowed_ptr(current, cpumask_of(0));
    if (!error && race->start) {
        error = race->start();
    }
    if (error) {
        return error;
    }
    error = run_race();
    if (race->stop) {
        race->stop();
    }
    return error;
}

module_init(races_start);
MODULE_DESCRIPTION("Planted races, for brbe-vm --runs to find");
MODULE_LICENSE("GPL");
