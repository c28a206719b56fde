/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Encodes and runs one TLBI. */
#include "log.h"
#include "stub.h"
#include "tlbi.h"

static bool has_run[3][2][8][8];
static unsigned encodings_run;

/* TG, and the top of TTL: 1, 2 and 3 for 4, 16 and 64 KiB */
static unsigned granule_code(const Format *format)
{
    return (format->page_shift - 10) / 2;
}

uint64_t address_operand(const Format *format, uint64_t address, int level)
{
    return (address >> 12) % BIT(44) |
           (level == NO_HINT ? 0 : BITS(granule_code(format) << 2 | level, 44));
}

uint64_t range_operand(const Format *format, Range range, int level)
{
    return (range.base >> range_base_shift(format)) % BIT(37) |
           (level == NO_HINT ? 0 : BITS(level, 37)) | BITS(range.num, 39) |
           BITS(range.scale, 44) | BITS(granule_code(format), 46);
}

int tlbi_lowest_el(Tlbi tlbi)
{
    bool is_for_hypervisor = tlbi.type == TLBI_ALL ||
                             tlbi.type == TLBI_VMALLS12 ||
                             tlbi.type == TLBI_IPAS2;

    return tlbi.el == 1 && is_for_hypervisor ? 2 : tlbi.el;
}

static unsigned crm_of(Tlbi tlbi)
{
    static const uint8_t crms[2][SCOPES] = { { 7, 3, 1 }, { 6, 2, 5 } };

    if (tlbi.type == TLBI_IPAS2) {
        return tlbi.scope == INNER_SHAREABLE ? 0 : 4;
    }
    return crms[tlbi.is_range][tlbi.scope];
}

static unsigned op2_of(Tlbi tlbi)
{
    unsigned last_level = tlbi.is_last_level ? 4 : 0;

    switch (tlbi.type) {
    case TLBI_VMALL:
        return 0;
    case TLBI_ALL:
        return tlbi.el == 1 ? 4 : 0;
    case TLBI_VMALLS12:
        return 6;
    case TLBI_ASID:
        return 2;
    case TLBI_VA:
        return last_level + 1;
    case TLBI_VAA:
        return last_level + 3;
    default:
        return last_level + (tlbi.scope == OUTER_SHAREABLE ? 3 * tlbi.is_range :
                                                             1 + tlbi.is_range);
    }
}

static void log_tlbi(const Cpu *cpu, Tlbi tlbi, int el, uint64_t operand)
{
    static const char *const types[][2] = {
        { "VMALL" }, { "ALL" }, { "VMALLS12" }, { "ASID" }, { "VA", "RVA" },
        { "VAA", "RVAA" }, { "IPAS2", "RIPAS2" },
    };
    static const char *const ends[][SCOPES] = {
        { "E1", "E1IS", "E1OS" }, { "E2", "E2IS", "E2OS" },
        { "E3", "E3IS", "E3OS" },
    };

    LOG(tlbi.is_last_level ? "CPU %lu at EL%lu: TLBI %sL%s, %016lx" :
                             "CPU %lu at EL%lu: TLBI %s%s, %016lx",
        cpu->index, el, types[tlbi.type][tlbi.is_range],
        ends[tlbi.el - 1][tlbi.scope], operand);
}

void tlbi_run(const Cpu *cpu, Tlbi tlbi, int el, uint64_t operand)
{
    unsigned op1 = tlbi_lowest_el(tlbi) - 1;
    unsigned crm = crm_of(tlbi), op2 = op2_of(tlbi);

    log_tlbi(cpu, tlbi, el, operand);
    encodings_run += !has_run[op1][tlbi.is_nxs][crm][op2];
    has_run[op1][tlbi.is_nxs][crm][op2] = true;
    asm volatile("dsb sy" : : : "memory");
    cpu_run(el, false, stub_tlbi[op1][tlbi.is_nxs][crm][op2], operand, 0);
}

unsigned tlbi_encodings_run(void)
{
    return encodings_run;
}
