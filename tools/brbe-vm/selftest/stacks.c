/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Checks the PMU's samples and their branch stacks against the maze. */
#include "stacks.h"

#include <inttypes.h>
#include <unistd.h>

#include "case.h"
#include "system.h"

#define RING_SIZE (4 << 20)
#define NOWHERE (-1)

#define EXCEPTION_TYPES (BIT(PERF_BR_SYSCALL) | BIT(PERF_BR_IRQ) | \
                         BIT(PERF_BR_SERROR) | BIT(PERF_BR_EXTEND_ABI))

/* The state of a walk back through the maze, along a sample's records */
typedef struct {
    const Event *event;
    StackSource source;
    uint64_t filter;
    unsigned types;
    StackTally tally;
    int last_overflow;
    bool stalls;

    const Sample *sample;
    unsigned index;
    int step;                   /* the earliest step that the walk reached */
    bool step_is_branch;        /* the last record checked was of that step */
} Walk;

Settings sampler_of(uint64_t filter)
{
    Settings settings = counter_of(INST_RETIRED);

    settings.attr.sample_period = PERIOD;
    settings.attr.sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_TID |
                                PERF_SAMPLE_READ;
    if (filter) {
        settings.attr.sample_type |= PERF_SAMPLE_BRANCH_STACK;
        settings.attr.branch_sample_type = filter | BRANCH(TYPE_SAVE) |
                                           BRANCH(PRIV_SAVE);
    }
    return settings;
}

Event sampler_open(Settings settings, int cpu)
{
    return event_open(settings, cpu, RING_SIZE);
}

/*
 * Returns the PERF_BR_ types that @filter selects, as a mask, according to
 * perf_event_open(2) and perf-record(1).
 */
static unsigned types_of(uint64_t filter)
{
    const unsigned calls = BIT(PERF_BR_CALL) | BIT(PERF_BR_IND_CALL);
    const unsigned returns = BIT(PERF_BR_RET) | BIT(PERF_BR_ERET);
    const unsigned jumps = BIT(PERF_BR_COND) | BIT(PERF_BR_UNCOND) |
                           BIT(PERF_BR_IND);

    return (filter & BRANCH(ANY) ? jumps : 0) |
           (filter & (BRANCH(ANY) | BRANCH(ANY_CALL)) ?
            calls | EXCEPTION_TYPES : 0) |
           (filter & (BRANCH(ANY) | BRANCH(ANY_RETURN)) ? returns : 0) |
           (filter & BRANCH(CALL) ? BIT(PERF_BR_CALL) : 0) |
           (filter & BRANCH(IND_CALL) ? BIT(PERF_BR_IND_CALL) : 0) |
           (filter & BRANCH(IND_JUMP) ? BIT(PERF_BR_IND) : 0) |
           (filter & BRANCH(COND) ? BIT(PERF_BR_COND) : 0);
}

static void require(const Walk *walk, bool condition, const char *fault)
{
    const Record *record = &walk->sample->records[walk->index];

    expect(condition, "record %u of sample %u, 0x%llx -> 0x%llx (type %u, %u "
           "cycles), %s", walk->index, walk->tally.samples, record->from,
           record->to, (unsigned)record->type, (unsigned)record->cycles, fault);
}

/* Returns the last taken branch before @step that the filter selects. */
static int wanted_before(const Walk *walk, int step)
{
    const Step *steps = walk->source.maze->steps;

    do {
        step = step_before(step, 1);
    } while (steps[step].kind != TAKEN ||
             !(walk->types & BIT(steps[step].type)));
    return step;
}

static void check_end(const Walk *walk, uint64_t address)
{
    if (is_kernel_address(address)) {
        require(walk, walk->filter & BRANCH(KERNEL), "leaks a kernel address");
    } else if (address) {
        require(walk, walk->filter & BRANCH(USER), "holds a user address");
        require(walk, maze_owns(walk->source.maze, address),
                "holds an address that is not this task's");
    }
}

static void check_fields(Walk *walk, const Record *record)
{
    require(walk, record->from || record->to, "is empty");
    check_end(walk, record->from);
    check_end(walk, record->to);
    require(walk, walk->types & BIT(record->type),
            "is of a type that was not asked for");
    require(walk, !record->to || record->priv ==
            (is_kernel_address(record->to) ? PERF_BR_PRIV_KERNEL :
                                             PERF_BR_PRIV_USER),
            "has the wrong privilege");
    require(walk, !record->cycles || !(walk->filter & BRANCH(NO_CYCLES)),
            "has cycles in spite of no_cycles");
    require(walk, !record->from || record->mispred + record->predicted ==
            !(walk->filter & BRANCH(NO_FLAGS)), "has the wrong flags");
    walk->tally.types |= BIT(record->type);
    walk->tally.kernel_records += is_kernel_address(record->from | record->to);
}

static void check_branch(Walk *walk, const Record *record, int number)
{
    const Step *step = &walk->source.maze->steps[number];

    require(walk, step->kind == TAKEN, "is of no taken branch");
    require(walk, record->to == step->operand, "has the wrong target");
    require(walk, record->type == step->type, "has the wrong type");
    require(walk, walk->step == NOWHERE ||
            wanted_before(walk, walk->step) == number,
            "is not the branch before the newer record's");
    /* 0 cycles means unknown, as after the kernel has run unrecorded. */
    if (walk->step_is_branch && record[-1].cycles &&
        !walk->source.shares_brbe) {
        unsigned steps = steps_between(number, walk->step);

        require(walk, walk->stalls ? record[-1].cycles >= steps :
                                     record[-1].cycles == steps,
                "is not as many cycles before the newer record as that says");
        walk->tally.timed++;
    }
    walk->tally.records++;
    walk->tally.mispredicted += record->mispred;
}

/*
 * Returns the step at the record's source, or for an exception return at its
 * target; NOWHERE if that address is outside the maze.
 */
static int check_record(Walk *walk, const Record *record)
{
    bool is_return = record->type == PERF_BR_ERET;
    bool is_branch = !is_return && !(EXCEPTION_TYPES & BIT(record->type));
    uint64_t address = is_return ? record->to : record->from;
    int step = maze_find(walk->source.maze, address);

    check_fields(walk, record);
    if (step != NOWHERE && is_branch) {
        check_branch(walk, record, step);
    } else if (step != NOWHERE && walk->step != NOWHERE) {
        require(walk, wanted_before(walk, walk->step) ==
                wanted_before(walk, step), "is followed by a gap");
    }
    if (address && !is_kernel_address(address)) {
        walk->step = step;
    }
    walk->step_is_branch = is_branch && step != NOWHERE;
    return step;
}

/* Returns the instructions from the overflow to its interrupt, or NOWHERE. */
static int skid_of(const Walk *walk)
{
    const struct perf_event_attr *attr = &walk->event->attr;
    uint64_t skid = walk->sample->count % attr->sample_period;

    if (walk->stalls && attr->config == CPU_CYCLES) {
        return NOWHERE;
    }
    return attr->exclude_kernel && !walk->source.pid &&
           !walk->tally.throttles && skid < LAP_STEPS / 2 ? (int)skid : NOWHERE;
}

static void check_records(Walk *walk, int sampled, int overflow)
{
    const Sample *sample = walk->sample;
    unsigned above = 0;
    bool reached = false;

    walk->step = NOWHERE;
    walk->step_is_branch = false;
    for (walk->index = 0; walk->index < sample->record_count; walk->index++) {
        int step = check_record(walk, &sample->records[walk->index]);

        if (!reached && step != NOWHERE && overflow != NOWHERE &&
            !walk->source.shares_brbe) {
            require(walk, steps_between(step, sampled) <=
                    steps_between(wanted_before(walk, overflow), sampled),
                    "is the newest, but not the last before the overflow");
        }
        reached |= step != NOWHERE || walk->step != NOWHERE;
        above += !reached;
    }
    if (sampled != NOWHERE && above > walk->tally.most_above_maze) {
        walk->tally.most_above_maze = above;
    }
}

static void check_sample(Walk *walk, unsigned capacity)
{
    const Sample *sample = walk->sample;
    int sampled = maze_find(walk->source.maze, sample->ip);
    int overflow = sampled == NOWHERE || skid_of(walk) == NOWHERE ? NOWHERE :
                   step_before(sampled, skid_of(walk));

    if (walk->filter) {
        expect_between("records in a sample", sample->record_count, 0,
                       capacity);
        check_records(walk, sampled, overflow);
        walk->tally.full += sample->record_count == capacity;
    }
    walk->tally.misplaced += overflow != NOWHERE &&
        walk->last_overflow != NOWHERE && walk->last_overflow !=
        step_before(overflow, walk->event->attr.sample_period);
    walk->tally.prompt += overflow != NOWHERE;
    walk->last_overflow = overflow;
    walk->tally.in_maze += sampled != NOWHERE;
    walk->tally.samples++;
}

StackTally stacks_check(const Event *event, StackSource source)
{
    const char *data = (char *)event->page + event->page->data_offset;
    uint64_t head = __atomic_load_n(&event->page->data_head, __ATOMIC_ACQUIRE);
    unsigned capacity = brbe_capacity();
    Walk walk = {
        .event = event, .source = source, .last_overflow = NOWHERE,
        .stalls = cpu_stalls(), .filter = event->attr.branch_sample_type,
        .types = types_of(event->attr.branch_sample_type),
    };

    for (uint64_t at = 0; at < head; at += walk.sample->header.size) {
        walk.sample = (const Sample *)(data + at);
        walk.tally.throttles += walk.sample->header.type ==
                                PERF_RECORD_THROTTLE;
        if (walk.sample->header.type == PERF_RECORD_SAMPLE &&
            (!source.pid || source.pid == (pid_t)walk.sample->pid)) {
            check_sample(&walk, capacity);
        }
    }
    return walk.tally;
}

void stacks_expect_all(const Event *event, StackTally tally)
{
    uint64_t due = event_count(event) / event->attr.sample_period;

    /*
     * A sample is lost if its interrupt is still on its way when the event
     * stops, and many if the kernel masks interrupts for over a period.
     */
    expect_between("samples", tally.samples, event->attr.exclude_kernel ?
                   due - 1 - due / 50 : SAMPLES / 4, due);
    expect(tally.in_maze, "no sample is in the workload");
    expect(!event->attr.branch_sample_type ||
           tally.records + tally.kernel_records >= tally.samples,
           "%u samples have only %u records", tally.samples, tally.records);
}

void stacks_try_out(void)
{
    const Maze *maze = maze_make(NO_SYSCALL);
    Event event = sampler_open(sampler_of(USER_BRANCHES), THIS_TASK);
    StackTally tally;

    event_run(&event, maze, SAMPLED_LAPS);
    tally = stacks_check(&event, (StackSource) { .maze = maze });
    stacks_expect_all(&event, tally);
    expect_between("samples with a full buffer", tally.full,
                   tally.samples * 9 / 10, tally.samples);
    expect_between("records with cycles", tally.timed, tally.records * 3 / 4,
                   tally.records);
    expect_between("mispredicted records", tally.mispredicted, 1,
                   tally.records - 1);
    close(event.fd);
}
