/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A small SPE driver and decoder, and the tests that use them. */
#ifndef SPE_H
#define SPE_H

#include "runtime.h"
#include "registers.h"

#define ABSENT          UINT64_MAX
#define MAX_RECORDS     512
#define BUFFER_SIZE     (8 * PAGE_SIZE)
#define ADDRESS_NS      BIT(63)
#define ADDRESS_MASK    (BIT(56) - 1)
#define NEVER           0xffffff00      /* an interval that no test reaches */

/* The payloads of one record's packets, or ABSENT */
typedef struct Record {
    uint64_t pc, target, previous_target, data_va, data_pa;
    uint64_t class, subclass, events, total_latency, issue_latency;
    uint64_t translation_latency, source;
    uint64_t context_el1, context_el2, timestamp;
} Record;

/*
 * decode.c: decode() fills records[] and returns how many there are. It bails
 * out on a malformed record.
 */
extern Record records[MAX_RECORDS];
unsigned decode(const uint8_t *bytes, size_t size);

static inline const void *moved_by(const void *address, uint64_t distance)
{
    return (const void *)((uint64_t)address + distance);
}

static inline bool spe_is_v1p4(void)
{
    return (read_sysreg(id_aa64dfr0_el1) >> 32 & 0xf) >= 5;
}

/* PMSIDR_EL1.MaxSize, in bytes */
static inline long largest_record(void)
{
    return BIT(read_sysreg(PMSIDR_EL1) >> 12 & 0xf);
}

/* The payload of an instruction address in Non-secure state */
static inline uint64_t code_address(const void *code, int el)
{
    return ((uint64_t)code & ADDRESS_MASK) | BITS(el, 61) | ADDRESS_NS;
}

/* profiler.c, for the highest level */
extern uint8_t buffer[BUFFER_SIZE];
extern uint64_t data_page[PAGE_SIZE / 8];
#define DATA WINDOW(8)      /* where data_page is mapped */

/*
 * Resets the CPU's controls and SPE. Non-secure EL1 owns an empty buffer, there
 * is no filter, and EL0 alone is sampled.
 */
void spe_reset(void);
/* Points SPE at a buffer, clears its status and enables it. */
void spe_set_buffer(const void *start, const void *limit);
/* Samples the @first-th instruction from now, then reloads with @interval. */
void spe_set_interval(uint64_t first, uint64_t interval);
/* Drains SPE, decodes buffer[] into records[], and returns their number. */
unsigned spe_collect(void);
/* Calls code(DATA, argument, 2, 3) at @el. Returns as catch_at() does. */
const Frame *run_workload(int el, const void *code, uint64_t argument);
/*
 * Samples the @n-th instruction of run_workload(el, code, 1). Every field of
 * the result is ABSENT unless there was exactly one record.
 */
const Record *sample_nth(int el, const void *code, uint64_t n);
/* Samples sled() with jitter. Fills @gaps, and returns how many there are. */
unsigned measure_gaps(unsigned gaps[MAX_RECORDS]);

/* workloads.S. The loops take their number of rounds in x1. */
typedef struct Operation {
    const char *name;
    const uint32_t *code;
    uint64_t class, subclass, events, where;
} Operation;

extern const Operation operations[];
extern const uint32_t mix[], awkward[], sled[], aarch32_sled[], load[],
                      unprivileged_load[], tagged_load[], two_branches[],
                      faulting_store[], undefined[], system_call[],
                      exception_return[], branch_and_return[], bad_return[],
                      jump_to_nothing[], signed_load[], four_instructions[],
                      guarded_call[], jump_to_zero[];

void test_sampling(void);
void test_packets(void);
void test_types(void);
void test_accesses(void);
void test_buffer(void);
void test_ownership(void);

#endif
