/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Decodes SPE's records, and checks each against the maze. */
#include "samples.h"

#include <inttypes.h>
#include <sys/mman.h>
#include <unistd.h>

#include "case.h"
#include "system.h"

#define RING_SIZE (64 << 10)
#define PAGE_OFFSET_MASK 0xfff

/* Packet headers, from D18.2 of the Arm ARM */
enum {
    HEADER_PADDING = 0x00,
    HEADER_END = 0x01,
    HEADER_FIRST_WITH_PAYLOAD = 0x40,
    HEADER_OTHER = 0x48,
    HEADER_MEMORY = 0x49,
    HEADER_BRANCH = 0x4a,
    HEADER_EVENTS = 0x52,
    HEADER_TIMESTAMP = 0x71,
    HEADER_PC = 0xb0,
    HEADER_TARGET = 0xb1,
    HEADER_DATA = 0xb2,
    HEADER_PHYSICAL = 0xb3,
    HEADER_LIMIT = 0xc0,
};

#define SUBCLASS_STORE BIT(0)
#define SUBCLASS_CONDITIONAL BIT(0)

/* One record's packets, indexed by header */
typedef struct {
    bool has[HEADER_LIMIT];
    uint64_t payload[HEADER_LIMIT];
} Packets;

Settings profiler_of(uint64_t config)
{
    Settings settings = counter_of(config);

    settings.attr.type = spe_type();
    settings.attr.sample_period = SPE_INTERVAL;
    return settings;
}

Profile profile_open_bare(Settings settings, const Maze *maze)
{
    return (Profile) {
        .event = event_open(settings, THIS_TASK, RING_SIZE), .maze = maze,
    };
}

int profile_map(Profile *profile, size_t size, int protection)
{
    profile->size = size;
    profile->buffer = event_map_aux(&profile->event, size, protection);
    return profile->buffer == MAP_FAILED ? -1 : 0;
}

Profile profile_open(Settings settings, const Maze *maze, size_t size)
{
    Profile profile = profile_open_bare(settings, maze);

    checked(profile_map(&profile, size, PROT_READ | PROT_WRITE),
            "mmap of SPE's buffer");
    return profile;
}

static uint64_t address_in(const Packets *record, unsigned header)
{
    return (int64_t)(record->payload[header] << 8) >> 8;
}

static void require(const Packets *record, bool condition, const char *fault)
{
    expect(condition, "the sample at 0x%" PRIx64 " %s",
           address_in(record, HEADER_PC), fault);
}

static void check_access(const Profile *profile, const Packets *record,
                         const Step *step)
{
    bool wants_physical = profile->event.attr.config & SPE_PHYSICAL;

    require(record, record->has[HEADER_MEMORY] && (step->kind == STORE) ==
            (record->payload[HEADER_MEMORY] & SUBCLASS_STORE),
            "has the wrong type");
    require(record, address_in(record, HEADER_DATA) == step->operand,
            "has the wrong data address");
    require(record, record->has[HEADER_PHYSICAL] == wants_physical,
            "does not follow pa_enable");
    require(record, !wants_physical || !(PAGE_OFFSET_MASK &
            (record->payload[HEADER_PHYSICAL] ^ step->operand)),
            "has the wrong physical address");
}

static void check_branch(const Packets *record, const Step *step,
                         bool may_end_maze)
{
    bool not_taken = record->payload[HEADER_EVENTS] & SPE_EVENT_NOT_TAKEN;

    require(record, record->has[HEADER_BRANCH] &&
            (step->type == PERF_BR_COND) ==
            (record->payload[HEADER_BRANCH] & SUBCLASS_CONDITIONAL),
            "has the wrong type");
    require(record, not_taken == (step->kind == NOT_TAKEN) || may_end_maze,
            "has the wrong events");
    require(record, address_in(record, HEADER_TARGET) ==
            (not_taken ? step->address + 4 : step->operand),
            "has the wrong target");
}

static void check_step(Profile *profile, const Packets *record, int number)
{
    const Step *step = &profile->maze->steps[number];

    if (step->kind == LOAD || step->kind == STORE) {
        check_access(profile, record, step);
    } else if (step->kind == TAKEN || step->kind == NOT_TAKEN) {
        check_branch(record, step, number == LAP_STEPS - 1);
    } else {
        require(record, record->has[HEADER_OTHER], "has the wrong type");
    }
    profile->in_maze++;
    profile->kinds |= BIT(step->kind);
    profile->in_step +=
        step_before(number, SPE_INTERVAL + 1) == profile->last_step;
    profile->last_step = number;
}

static void check_record(Profile *profile, const Packets *record)
{
    const struct perf_event_attr *attr = &profile->event.attr;
    uint64_t pc = address_in(record, HEADER_PC);
    uint64_t time = record->payload[HEADER_TIMESTAMP];

    expect(record->has[HEADER_PC], "a record has no address");
    require(record, record->has[HEADER_TIMESTAMP] ==
            (attr->config & SPE_TIMESTAMPS), "does not follow ts_enable");
    require(record, time >= profile->last_time, "is older than the last");
    profile->last_time = time;
    if (is_kernel_address(pc)) {
        require(record, !attr->exclude_kernel, "is in the kernel");
        profile->in_kernel++;
        return;
    }
    require(record, !attr->exclude_user, "is in user space");
    require(record, maze_owns(profile->maze, pc), "is not this task's");
    if (maze_find(profile->maze, pc) >= 0) {
        check_step(profile, record, maze_find(profile->maze, pc));
    }
}

static uint8_t take_byte(const Profile *profile, uint64_t *at)
{
    return profile->buffer[(*at)++ % profile->size];
}

/* Adds the packet at *@at to @record, and returns the packet's header. */
static unsigned take_packet(Profile *profile, uint64_t *at, Packets *record)
{
    unsigned header = take_byte(profile, at);
    unsigned size = header < HEADER_FIRST_WITH_PAYLOAD ? 0 :
                    1 << (header >> 4 & 3);

    expect(header < HEADER_LIMIT && (size || header <= HEADER_END),
           "byte %" PRIu64 " of the trace is 0x%x, which starts no packet",
           *at - 1, header);
    record->has[header] = true;
    for (unsigned i = 0; i < size; i++) {
        record->payload[header] |= (uint64_t)take_byte(profile, at) << 8 * i;
    }
    return header;
}

void profile_decode(Profile *profile, uint64_t at, uint64_t end)
{
    Packets record = { 0 };

    while (at < end) {
        unsigned header = take_packet(profile, &at, &record);

        if (header == HEADER_END || header == HEADER_TIMESTAMP) {
            check_record(profile, &record);
            record = (Packets) { 0 };
        }
    }
    expect(!record.has[HEADER_PC], "the trace ends within a record");
}

void profile_consume(Profile *profile)
{
    struct perf_event_mmap_page *page = profile->event.page;
    uint64_t head = __atomic_load_n(&page->aux_head, __ATOMIC_ACQUIRE);

    profile_decode(profile, page->aux_tail, head);
    __atomic_store_n(&page->aux_tail, head, __ATOMIC_RELEASE);
}

void profile_expect(const Profile *profile, uint64_t laps, unsigned kinds)
{
    uint64_t due = laps * maze_count(profile->maze, kinds) / (SPE_INTERVAL + 1);
    /* With a filter, the number depends on the step where sampling began. */
    uint64_t margin = 2 + due / (kinds == EVERY_KIND ? 50 : 5);

    expect(!(profile->kinds & ~kinds), "the filter let a wrong sample pass");
    expect_between("samples in the workload", profile->in_maze, due - margin,
                   due + margin);
}

void profile_expect_in_step(const Profile *profile)
{
    expect_between("samples that are an interval apart", profile->in_step,
                   profile->in_maze * 9 / 10, profile->in_maze);
}

void profile_try_out(void)
{
    Profile profile = profile_open(profiler_of(0), maze_make(NO_SYSCALL),
                                   ROOMY_BUFFER);

    event_run(&profile.event, profile.maze, PROFILED_LAPS);
    profile_consume(&profile);
    profile_expect(&profile, PROFILED_LAPS, EVERY_KIND);
    profile_expect_in_step(&profile);
    close(profile.event.fd);
}
