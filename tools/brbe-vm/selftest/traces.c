/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Traces of the maze, and following them through it */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "case.h"
#include "system.h"
#include "trace-packets.h"
#include "traces.h"
#include "vcpu.h"

/* Enough for all the records of a case */
#define RING_SIZE (256 << 10)
#define OUTSIDE (-1)

Settings tracer(void)
{
    Settings settings = counter_of(0);

    need_trace();
    settings.attr.type = read_number(TRACE_PMU "type");
    settings.attr.sample_period = 1;
    return settings;
}

void tracer_set(Settings *settings, const char *name, uint64_t value)
{
    char path[100];
    const char *format;
    unsigned low;

    snprintf(path, sizeof(path), TRACE_PMU "format/%s", name);
    format = read_line(path);
    if (!format) {
        skip("the kernel's PMU cs_etm lacks this option");
    }
    if (sscanf(format, "config3:%u", &low) == 1) {
        settings->config3 |= value << low;
    } else {
        expect(sscanf(format, "config:%u", &low) == 1, "%s is %s", name,
               format);
        settings->attr.config |= value << low;
    }
}

Trace trace_open_on(int cpu, Settings settings, const Maze *maze, size_t size,
                    int protection)
{
    Trace trace = {
        .event = event_open(settings, cpu, RING_SIZE), .maze = maze,
        .size = size, .fewest_cycles = UINT64_MAX,
    };

    trace.buffer = event_map_aux(&trace.event, size, protection);
    checked(trace.buffer == MAP_FAILED ? -1 : 0, "mmap of the trace buffer");
    return trace;
}

Trace trace_open(Settings settings, const Maze *maze)
{
    return trace_open_on(THIS_TASK, settings, maze, ROOMY_TRACE,
                         PROT_READ | PROT_WRITE);
}

/* Takes one atom from @step on. Returns the next step, or OUTSIDE. */
static int follow_atom(Trace *trace, int step, bool is_taken)
{
    const Step *steps = trace->maze->steps;

    while (steps[step].kind < NOT_TAKEN) {
        step++;
    }
    trace->in_maze++;
    /* The loop's branch falls through in the last lap. */
    if (step == LAP_STEPS - 1) {
        return is_taken ? 0 : OUTSIDE;
    }
    expect(is_taken == (steps[step].kind == TAKEN),
           "the trace has the branch at 0x%" PRIx64 " as %staken",
           steps[step].address, is_taken ? "" : "not ");
    return step + 1;
}

/* Takes a target, where the maze should be at @step. Returns the new step. */
static int follow_target(Trace *trace, int step, uint64_t address)
{
    int found = maze_find(trace->maze, address);

    expect(step == OUTSIDE || found == step,
           "the trace goes to 0x%" PRIx64 ", and not 0x%" PRIx64, address,
           trace->maze->steps[step == OUTSIDE ? 0 : step].address);
    trace->maze_targets += step != OUTSIDE;
    trace->watched_hits += address == trace->watched;
    trace->guest_targets += address - GUEST_CODE < MAZE_SIZE;
    *(is_kernel_address(address) ? &trace->kernel_targets :
                                   &trace->user_targets) += 1;
    return found;
}

static void note_time(Trace *trace, const Packet *packet)
{
    if (packet->timestamp) {
        expect(packet->timestamp >= trace->last_time,
               "the timestamps go back from %" PRIu64 " to %" PRIu64,
               trace->last_time, packet->timestamp);
        trace->first_time = trace->first_time ?: packet->timestamp;
        trace->last_time = packet->timestamp;
    }
    if (packet->cycles) {
        trace->cycles += packet->cycles;
        if (packet->cycles < trace->fewest_cycles) {
            trace->fewest_cycles = packet->cycles;
        }
    }
}

void trace_follow(Trace *trace, uint64_t offset, uint64_t size)
{
    uint8_t *bytes = malloc(size + 1);
    PacketReader reader = { .next = bytes, .end = bytes + size };
    int step = OUTSIDE;
    Packet packet;

    expect(bytes && size <= trace->size,
           "the kernel announces %" PRIu64 " bytes of trace", size);
    for (uint64_t i = 0; i < size; i++) {
        bytes[i] = trace->buffer[(offset + i) % trace->size];
    }
    while (packet_read(&reader, &packet)) {
        note_time(trace, &packet);
        if (packet.is_trace_on || packet.exception) {
            step = OUTSIDE;
        } else if (packet.has_address) {
            step = follow_target(trace, step, packet.address);
        }
        for (unsigned i = 0; i < packet.atom_count && step != OUTSIDE; i++) {
            step = follow_atom(trace, step, packet.atoms >> i & 1);
            trace->context_id = reader.context_id;
            trace->vmid = reader.vmid;
        }
    }
    free(bytes);
}

void trace_consume(Trace *trace)
{
    struct perf_event_mmap_page *page = trace->event.page;
    uint64_t head = __atomic_load_n(&page->data_head, __ATOMIC_ACQUIRE);
    uint64_t tail = page->data_tail;

    while (tail < head) {
        const struct {
            struct perf_event_header header;
            uint64_t offset, size, flags;
        } *record = (void *)((char *)page + page->data_offset + tail);

        expect(head < RING_SIZE, "the kernel has written too many records");
        if (record->header.type == PERF_RECORD_AUX) {
            trace_follow(trace, record->offset, record->size);
            trace->parts++;
            trace->truncations += !!(record->flags & PERF_AUX_FLAG_TRUNCATED);
            __atomic_store_n(&page->aux_tail, record->offset + record->size,
                             __ATOMIC_RELEASE);
        }
        tail += record->header.size;
    }
    __atomic_store_n(&page->data_tail, tail, __ATOMIC_RELEASE);
}

uint64_t trace_branches_in(const Trace *trace, uint64_t laps)
{
    return laps * maze_count(trace->maze, BIT(TAKEN) | BIT(NOT_TAKEN));
}

void trace_expect(const Trace *trace, uint64_t laps)
{
    uint64_t exact = trace_branches_in(trace, laps);

    expect_between("the traced branches", trace->in_maze, exact, exact);
}

void trace_try_out(void)
{
    Trace trace = trace_open(tracer(), maze_make(NO_SYSCALL));

    event_run(&trace.event, trace.maze, TRACED_LAPS);
    trace_consume(&trace);
    trace_expect(&trace, TRACED_LAPS);
}
