/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Five races, each beside its cure. */
#include <linux/crc32poly.h>
#include <linux/perf_event.h>
#include <linux/spinlock.h>

#include "races.h"

/* A lost update: both CPUs count a packet. The window is 2 instructions. */

static atomic_t packets;

static void clear_packets(void)
{
    atomic_set(&packets, 0);
}

static void count_packet(void)
{
    if (correct) {
        atomic_inc(&packets);
    } else {
        atomic_set(&packets, atomic_read(&packets) + 1);
    }
}

static bool both_are_counted(void)
{
    return atomic_read(&packets) == 2;
}

/*
 * A port is published before it has a queue, so its user oopses. The window is
 * about 10 instructions.
 */

typedef struct {
    unsigned sent;
    unsigned limit;
} Queue;

typedef struct {
    unsigned mtu;
    Queue *queue;
} Port;

static Queue the_queue;
static Port the_port, *published_port;

static void remove_port(void)
{
    published_port = NULL;
    the_port = (Port) { 0 };
}

static noinline void set_port_up(Port *port)
{
    port->mtu = 1500;
    the_queue = (Queue) { .limit = 64 };
    WRITE_ONCE(port->queue, &the_queue);
}

static void add_port(void)
{
    if (correct) {
        set_port_up(&the_port);
        smp_store_release(&published_port, &the_port);
    } else {
        WRITE_ONCE(published_port, &the_port);
        set_port_up(&the_port);
    }
}

static void use_port(void)
{
    Port *port = smp_load_acquire(&published_port);

    if (port) {
        READ_ONCE(port->queue)->sent++;
    }
}

/*
 * The PMU's interrupt adds a sample while its reader is emptying the buffer,
 * and the sample is lost. The window is 3 instructions, and 9 more for each
 * sample that is waiting.
 */

#define SAMPLE_PERIOD 20011
#define MAX_SAMPLES 64
#define BUCKETS 16

static struct perf_event *event;
static unsigned long samples[MAX_SAMPLES];
static unsigned sample_count, samples_taken, histogram[BUCKETS];

static void on_overflow(struct perf_event *unused,
                        struct perf_sample_data *data, struct pt_regs *regs)
{
    if (sample_count < MAX_SAMPLES) {
        samples[sample_count++] = instruction_pointer(regs);
        samples_taken++;
    }
}

static int start_sampling(void)
{
    struct perf_event_attr attributes = {
        .type = PERF_TYPE_HARDWARE,
        .size = sizeof(attributes),
        .config = PERF_COUNT_HW_CPU_CYCLES,
        .sample_period = SAMPLE_PERIOD,
        .pinned = 1,
    };

    event = perf_event_create_kernel_counter(&attributes, 0, NULL, on_overflow,
                                             NULL);
    return PTR_ERR_OR_ZERO(event);
}

static void stop_sampling(void)
{
    perf_event_release_kernel(event);
}

static noinline void empty_buffer(void)
{
    unsigned count = READ_ONCE(sample_count);

    for (unsigned i = 0; i < count; i++) {
        histogram[samples[i] / 4 % BUCKETS]++;
    }
    WRITE_ONCE(sample_count, 0);
}

static void read_samples(void)
{
    if (correct) {
        guard(irqsave)();
        empty_buffer();
    } else {
        empty_buffer();
    }
}

static bool no_sample_is_lost(void)
{
    unsigned total = 0;

    for (int i = 0; i < BUCKETS; i++) {
        total += histogram[i];
    }
    guard(irqsave)();
    return total + sample_count == samples_taken;
}

/*
 * A check and its use are under the lock, but not together, so both CPUs take
 * a ring's last slot. The window is about 100 instructions.
 */

static DEFINE_SPINLOCK(ring_lock);
static int free_slots;
static u8 header[8], ring_checksum;

static void leave_one_slot(void)
{
    free_slots = 1;
}

static noinline u8 checksum_header(void)
{
    u8 sum = 0;

    for (int i = 0; i < sizeof(header); i++) {
        sum += READ_ONCE(header[i]);
    }
    return sum;
}

static void submit(void)
{
    bool has_room;
    u8 checksum;

    spin_lock(&ring_lock);
    has_room = free_slots > 0;
    spin_unlock(&ring_lock);
    if (!has_room) {
        return;
    }
    checksum = checksum_header();
    spin_lock(&ring_lock);
    if (!correct || free_slots > 0) {
        free_slots--;
        WRITE_ONCE(ring_checksum, checksum);
    }
    spin_unlock(&ring_lock);
}

static bool ring_is_just_full(void)
{
    return free_slots == 0;
}

/*
 * A table of each channel's CRC is built on first use with no lock, so both
 * CPUs build one and the first leaks. The window is about 300
 * instructions.
 */

#define CHANNELS 11
#define CHANNEL_BITS 4

static DEFINE_SPINLOCK(table_lock);
static u32 tables[2][CHANNELS], *crc_table;
static atomic_t tables_allocated;

static void free_tables(void)
{
    crc_table = NULL;
    atomic_set(&tables_allocated, 0);
}

static noinline void build_table_once(void)
{
    u32 *table;

    if (smp_load_acquire(&crc_table)) {
        return;
    }
    table = tables[atomic_fetch_inc(&tables_allocated)];
    for (u32 i = 0; i < CHANNELS; i++) {
        u32 crc = i;

        for (int bit = 0; bit < CHANNEL_BITS; bit++) {
            crc = crc >> 1 ^ (crc & 1 ? CRC32_POLY_LE : 0);
        }
        table[i] = crc;
    }
    smp_store_release(&crc_table, table);
}

static void need_table(void)
{
    if (correct) {
        guard(spinlock)(&table_lock);
        build_table_once();
    } else {
        build_table_once();
    }
}

static bool one_table_is_built(void)
{
    return atomic_read(&tables_allocated) == 1;
}

/* A wider window gets fewer rounds, so that a plain run seldom fails. */
const Race races[] = {
    {
        .name = "lost-update",
        .rounds = 50,
        .prepare = clear_packets,
        .steps = { count_packet, count_packet },
        .is_right = both_are_counted,
    }, {
        .name = "early-publication",
        .rounds = 20,
        .prepare = remove_port,
        .steps = { use_port, add_port },
    }, {
        .name = "pmu-interrupt",
        .rounds = 50,
        .start = start_sampling,
        .steps = { read_samples },
        .is_right = no_sample_is_lost,
        .stop = stop_sampling,
    }, {
        .name = "check-then-use",
        .rounds = 10,
        .prepare = leave_one_slot,
        .steps = { submit, submit },
        .is_right = ring_is_just_full,
    }, {
        .name = "double-init",
        .rounds = 4,
        .prepare = free_tables,
        .steps = { need_table, need_table },
        .is_right = one_table_is_built,
    },
    { 0 }
};
