/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Has a guest read or write a unit while the host is using that unit. */
#include "kvm-probes.h"

#include <inttypes.h>

#include "case.h"
#include "samples.h"
#include "stacks.h"
#include "system.h"
#include "traces.h"

#define ROUNDS 4

/* The host's use of a unit. Only for SPE does @profile have a buffer. */
typedef struct {
    Unit unit;
    Profile profile;
    Trace trace;
    uint64_t laps;
} HostUse;

/* At a guest's first run pKVM takes pages from the host, so have that done. */
static Vcpu guest_for(Unit unit)
{
    static void (*const need[])(void) = {
        [BRBE] = need_brbe, [SPE] = need_spe, [PMU] = need_pmu,
        [TRACE] = need_trace,
    };
    Vcpu guest = accessor_make();

    need[unit]();
    accessor_is_offered(&guest, unit);
    accessor_read(&guest, unit);
    return guest;
}

static HostUse host_start(Unit unit)
{
    const Maze *maze = maze_make(NO_SYSCALL);
    HostUse use = { .unit = unit, .profile.maze = maze };

    if (unit == SPE) {
        use.profile = profile_open(profiler_of(0), maze, 4 * ROOMY_BUFFER);
    } else if (unit == TRACE) {
        use.trace = trace_open(tracer(), maze);
        use.profile.event = use.trace.event;
    } else if (unit == BRBE) {
        use.profile.event = sampler_open(sampler_of(USER_BRANCHES), THIS_TASK);
    } else {
        use.profile.event = event_open(counter_of(INST_RETIRED), THIS_TASK, 0);
    }
    event_enable(&use.profile.event);
    return use;
}

static void host_work(HostUse *use)
{
    maze_run(use->profile.maze, SAMPLED_LAPS / ROUNDS);
    use->laps += SAMPLED_LAPS / ROUNDS;
}

static void host_check(HostUse *use)
{
    const Event *event = &use->profile.event;
    uint64_t exact = use->laps * LAP_STEPS;

    event_disable(event);
    if (use->unit == SPE) {
        profile_consume(&use->profile);
        profile_expect(&use->profile, use->laps, EVERY_KIND);
    } else if (use->unit == TRACE) {
        trace_consume(&use->trace);
        trace_expect(&use->trace, use->laps);
    } else if (use->unit == BRBE) {
        StackSource source = { .maze = use->profile.maze, .shares_brbe = true };
        StackTally tally = stacks_check(event, source);

        stacks_expect_all(event, tally);
        expect(tally.full > SAMPLES * 9 / 10,
               "only %u of the host's samples have all their records",
               tally.full);
    } else {
        /* Running the guest takes the host some instructions too. */
        expect_between("the host's instructions", event_count(event), exact,
                       exact + exact / 4);
    }
}

static void expect_same(const Outcome *before, const Outcome *after,
                        const char *when)
{
    for (unsigned i = 0; i < before->count; i++) {
        expect(before->accesses[i].value == after->accesses[i].value,
               "the guest's %s went from 0x%" PRIx64 " to 0x%" PRIx64 " %s",
               before->accesses[i].name, before->accesses[i].value,
               after->accesses[i].value, when);
    }
}

static void expect_undefined(Outcome outcome, bool undefined, const char *what)
{
    for (unsigned i = 0; i < outcome.count; i++) {
        expect(outcome.accesses[i].is_undefined == undefined,
               "the guest's %s of %s %s, though its ID register says that the "
               "unit is %s", what, outcome.accesses[i].name,
               undefined ? "works" : "is UNDEFINED",
               undefined ? "absent" : "there");
    }
}

void probe_hiding(uint64_t unit)
{
    Vcpu guest = guest_for(unit);
    bool is_hidden = !accessor_is_offered(&guest, unit);

    expect_undefined(accessor_read(&guest, unit), is_hidden, "read");
    expect_undefined(accessor_write(&guest, unit, 0), is_hidden, "write");
}

/* The guest has not started the unit, so nothing that it reads may change. */
void probe_reading(uint64_t unit)
{
    Vcpu guest = guest_for(unit);
    Outcome before = accessor_read(&guest, unit);
    HostUse use = host_start(unit);

    for (unsigned round = 0; round < ROUNDS; round++) {
        Outcome after;

        host_work(&use);
        after = accessor_read(&guest, unit);
        expect_same(&before, &after, "while the host used the unit");
    }
}

void probe_writing(uint64_t unit)
{
    Vcpu guest = guest_for(unit);
    HostUse use = host_start(unit);

    for (unsigned round = 0; round < ROUNDS; round++) {
        accessor_write(&guest, unit, round % 2);
        host_work(&use);
    }
    host_check(&use);
}

void probe_keeping(uint64_t unit)
{
    Vcpu guest = guest_for(unit), other = guest_for(unit);
    Outcome before, after;
    HostUse use;

    if (!accessor_is_offered(&guest, unit)) {
        skip("KVM does not offer its guests this unit");
    }
    accessor_write(&guest, unit, 0);
    before = accessor_read(&guest, unit);
    use = host_start(unit);
    host_work(&use);
    after = accessor_read(&guest, unit);
    expect_same(&before, &after, "over the host's turn");

    event_disable(&use.profile.event);
    accessor_write(&other, unit, 1);
    after = accessor_read(&guest, unit);
    expect_same(&before, &after, "over another guest's turn");
}
