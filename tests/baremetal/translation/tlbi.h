/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The TLBI instructions and their operands (C5.5, D8.17.5). */
#ifndef TLBI_H
#define TLBI_H

#include "cpu.h"

typedef enum TlbiType {
    TLBI_VMALL, TLBI_ALL, TLBI_VMALLS12, TLBI_ASID, TLBI_VA, TLBI_VAA,
    TLBI_IPAS2,
} TlbiType;

typedef enum Scope { LOCAL, INNER_SHAREABLE, OUTER_SHAREABLE, SCOPES } Scope;

typedef struct Tlbi {
    TlbiType type;
    int el;                     /* the E1, E2 or E3 of its name */
    Scope scope;
    bool is_range, is_last_level, is_nxs;
} Tlbi;

typedef struct Range {
    uint64_t base;
    unsigned scale, num;
} Range;

/* As a level: the operand has no TTL hint. */
#define NO_HINT (-1)

static inline uint64_t range_length(const Format *format, Range range)
{
    return BITS(range.num + 1, 5 * range.scale + 1 + format->page_shift);
}

/* The unit of a range's BaseADDR */
static inline unsigned range_base_shift(const Format *format)
{
    return format->ds ? 16 : format->page_shift;
}

/* The operands of a TLBI by address and by range, without an ASID */
uint64_t address_operand(const Format *format, uint64_t address, int level);
uint64_t range_operand(const Format *format, Range range, int level);

/* The lowest EL that may run this TLBI */
int tlbi_lowest_el(Tlbi tlbi);
/* Runs @tlbi at @el on the calling CPU, and waits for it to complete. */
void tlbi_run(const Cpu *cpu, Tlbi tlbi, int el, uint64_t operand);
/* How many different instructions tlbi_run() has run */
unsigned tlbi_encodings_run(void);

#endif
