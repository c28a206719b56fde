/*
 * SPE's filters and record format, over plain integers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_PACKET_H
#define TARGET_ARM_BRBE_SPE_PACKET_H

#include "../isa/insn.h"

/* The events that we can tell; there is no cache or TLB to report on. */
enum {
    SPE_EVENT_EXCEPTION = 0,
    SPE_EVENT_RETIRED = 1,
    SPE_EVENT_NOT_TAKEN = 6,
    SPE_EVENT_MISPREDICTED = 7,
};

#define PMSFCR_FE       (1U << 0)
#define PMSFCR_FT       (1U << 1)
#define PMSFCR_FL       (1U << 2)
#define PMSFCR_FNE      (1U << 3)
#define PMSFCR_B        (1U << 16)
#define PMSFCR_LD       (1U << 17)
#define PMSFCR_ST       (1U << 18)

#define SPE_MAX_RECORD_SIZE 64
/* One instruction, one cycle */
#define SPE_TOTAL_LATENCY 1
#define SPE_ISSUE_LATENCY 0

enum {
    PACKET_END = 0x01,
    PACKET_OTHER = 0x48,
    PACKET_LOAD_STORE = 0x49,
    PACKET_BRANCH = 0x4a,
    PACKET_EVENTS = 0x52,
    PACKET_CONTEXT_EL1 = 0x64,
    PACKET_TIMESTAMP = 0x71,
    PACKET_TOTAL_LATENCY = 0x98,
    PACKET_ISSUE_LATENCY = 0x99,
    PACKET_PC = 0xb0,
    PACKET_TARGET = 0xb1,
    PACKET_DATA_VA = 0xb2,
    PACKET_DATA_PA = 0xb3,
    PACKET_PREVIOUS_TARGET = 0xb4,
};

/* The operation packet's payload */
enum {
    SUBCLASS_CONDITIONAL = 0x01,
    SUBCLASS_INDIRECT = 0x02,

    SUBCLASS_STORE = 0x01,
    SUBCLASS_EXTENDED = 0x02,
    SUBCLASS_ATOMIC = SUBCLASS_EXTENDED | 0x04,
    SUBCLASS_EXCLUSIVE = SUBCLASS_EXTENDED | 0x08,
    SUBCLASS_ORDERED = SUBCLASS_EXTENDED | 0x10,
    SUBCLASS_SIMD = 0x04,
    SUBCLASS_UNSPECIFIED = 0x10,
    SUBCLASS_SYSREG = 0x30,
};

typedef struct SPEFilters {
    uint64_t pmsfcr;
    uint64_t pmsevfr;
    uint64_t pmsnevfr;
    uint64_t pmslatfr;
} SPEFilters;

/* What a record tells. Addresses are packet payloads. */
typedef struct SPESample {
    uint32_t traits;
    uint32_t events;
    uint64_t pc;
    uint64_t target, previous_target, data_va, data_pa, timestamp;
    bool has_target, has_previous_target, has_data_va, has_data_pa;
    bool has_timestamp;
    bool has_context[2];
    uint32_t context[2];
} SPESample;

typedef struct SPERecord {
    unsigned size;
    uint8_t bytes[SPE_MAX_RECORD_SIZE];
} SPERecord;

/* A filter that is enabled but selects nothing lets everything through. */
static inline bool spe_filters_keep(const SPEFilters *f, const SPESample *s)
{
    uint64_t wanted = f->pmsfcr & (PMSFCR_B | PMSFCR_LD | PMSFCR_ST);
    uint64_t type = (s->traits & INSN_BRANCH ? PMSFCR_B : 0) |
                    (s->traits & INSN_LOAD ? PMSFCR_LD : 0) |
                    (s->traits & INSN_STORE ? PMSFCR_ST : 0);

    return !((f->pmsfcr & PMSFCR_FT) && wanted && !(wanted & type)) &&
           !((f->pmsfcr & PMSFCR_FE) && (f->pmsevfr & ~(uint64_t)s->events)) &&
           !((f->pmsfcr & PMSFCR_FNE) && (f->pmsnevfr & s->events)) &&
           !((f->pmsfcr & PMSFCR_FL) && f->pmslatfr > SPE_TOTAL_LATENCY);
}

/* @space is {NSE, NS}. */
static inline uint64_t spe_address(uint64_t address, unsigned el,
                                   unsigned space)
{
    return (address & ((1ULL << 56) - 1)) | (uint64_t)(space >> 1) << 60 |
           (uint64_t)el << 61 | (uint64_t)(space & 1) << 63;
}

static inline void spe_add_packet(SPERecord *r, uint8_t header,
                                  uint64_t payload)
{
    r->bytes[r->size++] = header;
    for (unsigned i = 0; i < 1U << ((header >> 4) & 3); i++) {
        r->bytes[r->size++] = payload >> (8 * i);
    }
}

/* Tags, copies and the GCS have subclasses only from FEAT_SPEv1p3 on. */
static inline uint8_t spe_memory_subclass(uint32_t traits)
{
    const uint32_t unspecified = INSN_SCALABLE | INSN_TAG | INSN_BULK |
                                 INSN_GCS;

    return (traits & INSN_LOAD ? 0 : SUBCLASS_STORE) |
           (traits & INSN_ATOMIC ? SUBCLASS_ATOMIC : 0) |
           (traits & INSN_EXCLUSIVE ? SUBCLASS_EXCLUSIVE : 0) |
           (traits & INSN_ORDERED ? SUBCLASS_ORDERED : 0) |
           (traits & INSN_SIMD ? SUBCLASS_SIMD : 0) |
           (traits & INSN_SYSREG ? SUBCLASS_SYSREG : 0) |
           (traits & unspecified ? SUBCLASS_UNSPECIFIED : 0);
}

static inline void spe_add_operation(SPERecord *r, uint32_t traits)
{
    uint8_t subclass = (traits & INSN_CONDITIONAL ? SUBCLASS_CONDITIONAL : 0) |
                       (traits & INSN_INDIRECT ? SUBCLASS_INDIRECT : 0);

    if (traits & INSN_BRANCH) {
        spe_add_packet(r, PACKET_BRANCH, subclass);
    } else if (traits & INSN_MEMORY) {
        spe_add_packet(r, PACKET_LOAD_STORE, spe_memory_subclass(traits));
    } else {
        spe_add_packet(r, PACKET_OTHER, subclass);
    }
}

/*
 * A call or return that uses the GCS has both a target and data. To fit, it
 * goes without the latencies, which are fixed, and with every other packet
 * present, without the previous target too.
 */
static inline SPERecord spe_encode(const SPESample *s)
{
    bool is_long = (s->traits & INSN_BRANCH) && s->has_data_va;
    bool is_longest = is_long && s->has_data_pa && s->has_timestamp &&
                      s->has_context[0] && s->has_context[1];
    SPERecord r = {};

    spe_add_packet(&r, PACKET_PC, s->pc);
    for (int i = 0; i < 2; i++) {
        if (s->has_context[i]) {
            spe_add_packet(&r, PACKET_CONTEXT_EL1 + i, s->context[i]);
        }
    }
    spe_add_operation(&r, s->traits);
    spe_add_packet(&r, PACKET_EVENTS, s->events);
    if (!is_long) {
        spe_add_packet(&r, PACKET_ISSUE_LATENCY, SPE_ISSUE_LATENCY);
        spe_add_packet(&r, PACKET_TOTAL_LATENCY, SPE_TOTAL_LATENCY);
    }
    if (s->has_target) {
        spe_add_packet(&r, PACKET_TARGET, s->target);
    }
    if ((s->traits & INSN_BRANCH) && s->has_previous_target && !is_longest) {
        spe_add_packet(&r, PACKET_PREVIOUS_TARGET, s->previous_target);
    }
    if (s->has_data_va) {
        spe_add_packet(&r, PACKET_DATA_VA, s->data_va);
    }
    if (s->has_data_va && s->has_data_pa) {
        spe_add_packet(&r, PACKET_DATA_PA, s->data_pa);
    }
    if (s->has_timestamp) {
        spe_add_packet(&r, PACKET_TIMESTAMP, s->timestamp);
    } else {
        r.bytes[r.size++] = PACKET_END;
    }
    return r;
}

#endif
