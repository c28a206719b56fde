/*
 * SPE's record format, over plain integers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_PACKET_H
#define TARGET_ARM_BRBE_SPE_PACKET_H

#include "../isa/insn.h"

/* The bits of the Events packet that we can set (D18.2.6) */
enum {
    SPE_EVENT_EXCEPTION = 0,
    SPE_EVENT_RETIRED = 1,
    SPE_EVENT_L1D = 2,
    SPE_EVENT_L1D_MISS = 3,
    SPE_EVENT_TLB = 4,
    SPE_EVENT_WALK = 5,
    SPE_EVENT_NOT_TAKEN = 6,
    SPE_EVENT_MISPREDICTED = 7,
    SPE_EVENT_LAST_LEVEL = 8,
    SPE_EVENT_LAST_LEVEL_MISS = 9,
    SPE_EVENT_PARTIAL_PREDICATE = 17,
    SPE_EVENT_EMPTY_PREDICATE = 18,
    SPE_EVENT_L2 = 19,
    SPE_EVENT_L2_MISS = 20,
    SPE_EVENT_MODIFIED = 21,
    SPE_EVENT_SNOOPED = 23,
};

/*
 * Data sources are IMPLEMENTATION DEFINED. We use the Neoverse cores' values.
 */
enum {
    SPE_SOURCE_L1D = 0x0,
    SPE_SOURCE_L2 = 0x8,
    SPE_SOURCE_PEER_CORE = 0x9,
    SPE_SOURCE_SYSTEM_CACHE = 0xb,
    SPE_SOURCE_DRAM = 0xe,
};

/* The two values of PMSIDR_EL1.MaxSize. See spe_largest_record(). */
#define SPE_MAX_RECORD_SIZE 128
#define SPE_MAX_PLAIN_RECORD_SIZE 64
#define SPE_MAX_LATENCY 0xfff

/* Packet headers (D18.2) */
enum {
    PACKET_END = 0x01,
    PACKET_DATA_SOURCE = 0x43,
    PACKET_OTHER = 0x48,
    PACKET_LOAD_STORE = 0x49,
    PACKET_BRANCH = 0x4a,
    PACKET_EVENTS = 0x52,
    PACKET_MORE_EVENTS = 0x62,
    PACKET_CONTEXT_EL1 = 0x64,
    PACKET_TIMESTAMP = 0x71,
    PACKET_TOTAL_LATENCY = 0x98,
    PACKET_ISSUE_LATENCY = 0x99,
    PACKET_TRANSLATION_LATENCY = 0x9a,
    PACKET_PC = 0xb0,
    PACKET_TARGET = 0xb1,
    PACKET_DATA_VA = 0xb2,
    PACKET_DATA_PA = 0xb3,
    PACKET_PREVIOUS_TARGET = 0xb4,
};

/*
 * The Operation Type packet's payload (D18.2.7). The groups are for other
 * operations, branches, loads and stores, and SVE.
 */
enum {
    SUBCLASS_CONDITIONAL = 0x01,
    SUBCLASS_FP = 0x02,
    SUBCLASS_ADVANCED_SIMD = 0x04,

    SUBCLASS_INDIRECT = 0x02,
    SUBCLASS_USES_GCS = 0x04,
    SUBCLASS_CALL = 0x08,
    SUBCLASS_RETURN = 0x10,

    SUBCLASS_STORE = 0x01,
    SUBCLASS_EXTENDED = 0x02,
    SUBCLASS_ATOMIC = SUBCLASS_EXTENDED | 0x04,
    SUBCLASS_EXCLUSIVE = SUBCLASS_EXTENDED | 0x08,
    SUBCLASS_ORDERED = SUBCLASS_EXTENDED | 0x10,
    SUBCLASS_V_REGISTERS = 0x04,
    SUBCLASS_UNSPECIFIED = 0x10,
    SUBCLASS_TAG = 0x14,
    SUBCLASS_COPY = 0x20,
    SUBCLASS_SET = 0x24,
    SUBCLASS_SYSREG = 0x30,
    SUBCLASS_GCS_OF_BRANCH = 0x40,
    SUBCLASS_GCS_OTHER = 0x44,

    SUBCLASS_SVE = 0x08,
    SUBCLASS_PREDICATED = 0x04,
    SUBCLASS_LENGTH_SHIFT = 4,
    SUBCLASS_GATHER = 0x80,
};

/* What a record tells. Each address is held as its packet's payload. */
typedef struct SPESample {
    bool is_v1p4;
    uint32_t traits;            /* INSN_* */
    uint32_t events;            /* a bit for each SPE_EVENT_* */
    uint16_t vector_bits;
    uint64_t pc;
    uint64_t target, previous_target, data_va, data_pa, timestamp;
    bool has_target, has_previous_target, has_data_va, has_data_pa;
    bool has_timestamp;
    bool has_context[2];
    uint32_t context[2];        /* CONTEXTIDR_EL1 and CONTEXTIDR_EL2 */

    /* From the memory model */
    bool has_translation, has_source;
    uint8_t source;
    uint64_t issue_latency, translation_latency, stall;
} SPESample;

typedef struct SPERecord {
    unsigned size;
    uint8_t bytes[SPE_MAX_RECORD_SIZE];
} SPERecord;

/* The payload of an Address packet. @space is {NSE, NS}. */
static inline uint64_t spe_address(uint64_t address, unsigned el,
                                   unsigned space)
{
    return (address & ((1ULL << 56) - 1)) | (uint64_t)(space >> 1) << 60 |
           (uint64_t)el << 61 | (uint64_t)(space & 1) << 63;
}

/* Append a packet to @r. Bits 5:4 of @header give the payload's size. */
static inline void spe_add_packet(SPERecord *r, uint8_t header,
                                  uint64_t payload)
{
    r->bytes[r->size++] = header;
    for (unsigned i = 0; i < 1U << ((header >> 4) & 3); i++) {
        r->bytes[r->size++] = payload >> (8 * i);
    }
}

/* @cycles as a latency counter holds it: the counters saturate. */
static inline uint64_t spe_latency(uint64_t cycles)
{
    return cycles < SPE_MAX_LATENCY ? cycles : SPE_MAX_LATENCY;
}

static inline uint64_t spe_total_latency(const SPESample *s)
{
    return spe_latency(s->issue_latency + 1 + s->stall);
}

static inline uint8_t spe_bits_if(uint32_t traits, uint32_t trait, uint8_t bits)
{
    return traits & trait ? bits : 0;
}

static inline uint8_t spe_sve_subclass(const SPESample *s)
{
    unsigned length = 0;

    while (32U << length < s->vector_bits) {
        length++;
    }
    return SUBCLASS_SVE | length << SUBCLASS_LENGTH_SHIFT |
           spe_bits_if(s->traits, INSN_PREDICATED, SUBCLASS_PREDICATED) |
           spe_bits_if(s->traits, INSN_FP, SUBCLASS_FP) |
           spe_bits_if(s->traits, INSN_GATHER, SUBCLASS_GATHER);
}

static inline uint8_t spe_memory_subclass(const SPESample *s)
{
    const uint32_t reserved_in_v1p2 = INSN_TAG | INSN_COPY | INSN_SET |
                                      INSN_GCS;
    uint32_t traits = s->traits;

    if (traits & INSN_SVE) {
        return spe_sve_subclass(s);
    }
    if (traits & (INSN_SME | INSN_ZEROES |
                  (s->is_v1p4 ? 0 : reserved_in_v1p2))) {
        return SUBCLASS_UNSPECIFIED;
    }
    return spe_bits_if(traits, INSN_ATOMIC, SUBCLASS_ATOMIC) |
           spe_bits_if(traits, INSN_EXCLUSIVE, SUBCLASS_EXCLUSIVE) |
           spe_bits_if(traits, INSN_ORDERED, SUBCLASS_ORDERED) |
           spe_bits_if(traits, INSN_V_REGISTERS, SUBCLASS_V_REGISTERS) |
           spe_bits_if(traits, INSN_SYSREG, SUBCLASS_SYSREG) |
           spe_bits_if(traits, INSN_TAG, SUBCLASS_TAG) |
           spe_bits_if(traits, INSN_COPY, SUBCLASS_COPY) |
           spe_bits_if(traits, INSN_SET, SUBCLASS_SET) |
           spe_bits_if(traits, INSN_GCS,
                       traits & (INSN_CALL | INSN_RETURN) ?
                       SUBCLASS_GCS_OF_BRANCH : SUBCLASS_GCS_OTHER);
}

/* A branch that is neither a call nor a return sets the bits of both. */
static inline uint8_t spe_branch_subclass(const SPESample *s)
{
    uint8_t newer = (s->traits & INSN_RETURN ? 0 : SUBCLASS_CALL) |
                    (s->traits & INSN_CALL ? 0 : SUBCLASS_RETURN) |
                    spe_bits_if(s->traits, INSN_GCS, SUBCLASS_USES_GCS);

    return spe_bits_if(s->traits, INSN_CONDITIONAL, SUBCLASS_CONDITIONAL) |
           spe_bits_if(s->traits, INSN_INDIRECT, SUBCLASS_INDIRECT) |
           (s->is_v1p4 ? newer : 0);
}

static inline uint8_t spe_other_subclass(const SPESample *s)
{
    uint8_t newer = spe_bits_if(s->traits, INSN_FP, SUBCLASS_FP) |
                    ((s->traits & (INSN_SIMD | INSN_SME)) == INSN_SIMD ?
                     SUBCLASS_ADVANCED_SIMD : 0);

    if (s->traits & INSN_SVE) {
        return spe_sve_subclass(s);
    }
    return spe_bits_if(s->traits, INSN_CONDITIONAL, SUBCLASS_CONDITIONAL) |
           (s->is_v1p4 ? newer : 0);
}

/* Append the Operation Type packet. A branch that uses the GCS is a branch. */
static inline void spe_add_operation(SPERecord *r, const SPESample *s)
{
    if (s->traits & INSN_BRANCH) {
        spe_add_packet(r, PACKET_BRANCH, spe_branch_subclass(s));
    } else if (s->traits & INSN_MEMORY) {
        spe_add_packet(r, PACKET_LOAD_STORE, spe_memory_subclass(s) |
                       (s->traits & INSN_LOAD ? 0 : SUBCLASS_STORE));
    } else {
        spe_add_packet(r, PACKET_OTHER, spe_other_subclass(s));
    }
}

/*
 * Return the record for @s. @largest is spe_largest_record().
 *
 * A call or return that uses the GCS has both a target and a data address. To
 * fit in a plain record it goes without the latencies, as D17.6 allows for
 * fixed latencies. With both Context packets the record may still be too long,
 * so a CPU with GCS and EL2 has the larger size. Only a guest that was migrated
 * with the smaller size then loses the previous target.
 */
static inline SPERecord spe_encode(const SPESample *s, unsigned largest)
{
    bool omits_latencies = largest == SPE_MAX_PLAIN_RECORD_SIZE &&
                           (s->traits & INSN_BRANCH) && s->has_data_va;
    bool omits_previous = omits_latencies && s->has_data_pa &&
                          s->has_timestamp && s->has_context[0] &&
                          s->has_context[1];
    SPERecord r = {};

    spe_add_packet(&r, PACKET_PC, s->pc);
    for (int i = 0; i < 2; i++) {
        if (s->has_context[i]) {
            spe_add_packet(&r, PACKET_CONTEXT_EL1 + i, s->context[i]);
        }
    }
    spe_add_operation(&r, s);
    spe_add_packet(&r, s->events >> 16 ? PACKET_MORE_EVENTS : PACKET_EVENTS,
                   s->events);
    if (!omits_latencies) {
        spe_add_packet(&r, PACKET_ISSUE_LATENCY, s->issue_latency);
        spe_add_packet(&r, PACKET_TOTAL_LATENCY, spe_total_latency(s));
    }
    if (s->has_translation) {
        spe_add_packet(&r, PACKET_TRANSLATION_LATENCY,
                       spe_latency(s->translation_latency));
    }
    if (s->has_target) {
        spe_add_packet(&r, PACKET_TARGET, s->target);
    }
    if ((s->traits & INSN_BRANCH) && s->has_previous_target &&
        !omits_previous) {
        spe_add_packet(&r, PACKET_PREVIOUS_TARGET, s->previous_target);
    }
    if (s->has_data_va) {
        spe_add_packet(&r, PACKET_DATA_VA, s->data_va);
    }
    if (s->has_data_va && s->has_data_pa) {
        spe_add_packet(&r, PACKET_DATA_PA, s->data_pa);
    }
    if (s->has_source) {
        spe_add_packet(&r, PACKET_DATA_SOURCE, s->source);
    }
    if (s->has_timestamp) {
        spe_add_packet(&r, PACKET_TIMESTAMP, s->timestamp);
    } else {
        r.bytes[r.size++] = PACKET_END;
    }
    return r;
}

#endif
