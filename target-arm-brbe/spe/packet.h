/*
 * SPE's filters and record format, over plain integers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_PACKET_H
#define TARGET_ARM_BRBE_SPE_PACKET_H

#include "../state.h"
#include "../operation.h"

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

/* What is known only once the instruction is done */
typedef struct SPEOutcome {
    bool has_target;
    bool has_pa;
    uint64_t target;            /* both as packet payloads */
    uint64_t pa;
} SPEOutcome;

typedef struct SPERecord {
    unsigned size;
    uint8_t bytes[SPE_MAX_RECORD_SIZE];
} SPERecord;

/* A filter that is enabled but selects nothing lets everything through. */
static inline bool spe_filters_keep(const SPEState *spe, const SPESample *s)
{
    uint64_t wanted = spe->pmsfcr & (PMSFCR_B | PMSFCR_LD | PMSFCR_ST);
    uint64_t type = (s->operation & OP_BRANCH ? PMSFCR_B : 0) |
                    (s->operation & OP_LOAD ? PMSFCR_LD : 0) |
                    (s->operation & OP_STORE ? PMSFCR_ST : 0);

    return !((spe->pmsfcr & PMSFCR_FT) && wanted && !(wanted & type)) &&
           !((spe->pmsfcr & PMSFCR_FE) &&
             (spe->pmsevfr & ~(uint64_t)s->events)) &&
           !((spe->pmsfcr & PMSFCR_FNE) && (spe->pmsnevfr & s->events)) &&
           !((spe->pmsfcr & PMSFCR_FL) && spe->pmslatfr > SPE_TOTAL_LATENCY);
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

/* 57 bytes at most, since no operation has both a target and data. */
static inline SPERecord spe_encode(const SPESample *s, const SPEOutcome *out)
{
    SPERecord r = {};
    uint8_t class = PACKET_OTHER;

    spe_add_packet(&r, PACKET_PC, spe_address(s->pc, s->el, s->space));
    for (int i = 0; i < 2; i++) {
        if (s->has_context[i]) {
            spe_add_packet(&r, PACKET_CONTEXT_EL1 + i, s->context[i]);
        }
    }
    if (s->operation & (OP_BRANCH | OP_MEMORY)) {
        class = s->operation & OP_BRANCH ? PACKET_BRANCH : PACKET_LOAD_STORE;
    }
    spe_add_packet(&r, class, s->operation & OP_PAYLOAD);
    spe_add_packet(&r, PACKET_EVENTS, s->events);
    spe_add_packet(&r, PACKET_ISSUE_LATENCY, SPE_ISSUE_LATENCY);
    spe_add_packet(&r, PACKET_TOTAL_LATENCY, SPE_TOTAL_LATENCY);

    if (class == PACKET_BRANCH && out->has_target) {
        spe_add_packet(&r, PACKET_TARGET, out->target);
    }
    if (class == PACKET_BRANCH && s->previous_target) {
        spe_add_packet(&r, PACKET_PREVIOUS_TARGET,
                       spe_address(s->previous_target, s->el, s->space));
    }
    if (class == PACKET_LOAD_STORE && s->has_data_va) {
        spe_add_packet(&r, PACKET_DATA_VA, s->data_va);
    }
    if (class == PACKET_LOAD_STORE && out->has_pa) {
        spe_add_packet(&r, PACKET_DATA_PA, out->pa);
    }

    if (s->has_timestamp) {
        spe_add_packet(&r, PACKET_TIMESTAMP, s->timestamp);
    } else {
        r.bytes[r.size++] = PACKET_END;
    }
    return r;
}

#endif
