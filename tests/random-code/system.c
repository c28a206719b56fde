/*
 * Items that sign pointers, and that change controls, mappings and code
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "generate.h"

#define DSB_ISH         0xd5033b9f
#define MSR_SCTLR       0xd5181000
#define MSR_TTBR0       0xd5182000
#define MSR_TCR         0xd5182040
#define MSR_PAN(on)     (0xd500409f | (on) << 8)
#define TLBI_VMALLE1    0xd508871f
#define TLBI_VAE1       0xd5088720
#define TLBI_ASIDE1     0xd5088740
#define TLBI_VAAE1IS    0xd5088360
#define TLBI_VALE1IS    0xd50883a0
#define DC_CVAU         0xd50b7b20
#define IC_IVAU         0xd50b7520

void emit_pauth(void)
{
    unsigned pointer = scratch(), key = below(4);
    unsigned modifier = one_in(3) ? X_SP : source();
    bool is_address = !one_in(4);

    if (is_address) {
        emit_constant(pointer, random_data_address());
    }
    emit(0xdac10000 | key << 10 | RN(modifier) | pointer);      /* PAC */
    emit_sum(pointer);
    if (one_in(8)) {
        /* EOR flips a bit of the signature or of the tag. */
        emit(0xd2400000 | (1 + below(16)) << 16 | RN(pointer) | pointer);
    }
    switch (below(8)) {
    case 0:
        emit(vary(0xdac143e0, BIT(10)) | pointer);              /* XPAC */
        break;
    case 1:
        emit(0x9ac03000 | RM(modifier) | RN(source()) | pointer);   /* PACGA */
        break;
    case 2:
        /* PACDZA or PACDZB, then LDRAA or LDRAB */
        emit_constant(pointer, random_data_address());
        emit(0xdac12be0 | key % 2 << 10 | pointer);
        emit(vary(0xf8200400, 0x3800) | key % 2 << 23 | RN(pointer) |
             destination());
        break;
    default:
        key ^= one_in(12);
        emit(0xdac11000 | key << 10 | RN(modifier) | pointer);  /* AUT */
    }
    emit_sum(pointer);
}

static void begin_privileged(void)
{
    if (program.visits_el0) {
        emit(SVC(SVC_TO_EL1));
    }
}

static void end_privileged(void)
{
    emit(ISB);
    if (program.visits_el0) {
        emit(SVC(SVC_BACK));
    }
}

void emit_control_change(void)
{
    begin_privileged();
    switch (below(6)) {
    case 0:
        emit_with_value(MSR_SCTLR, random_sctlr());
        break;
    case 1:
        emit_with_value(MSR_TCR, random_tcr());
        emit(ISB);
        emit(TLBI_VMALLE1);
        emit(DSB_ISH);
        break;
    case 2:
        /* MSR to one half of an instruction key or a data key */
        emit(vary(one_in(3) ? 0xd5182200 : 0xd5182100, 0x60) | source());
        break;
    case 3:
        emit(MSR_PAN(1));
        emit_access();
        emit(MSR_PAN(0));
        break;
    default:
        emit_with_value(MSR_TTBR0, ttbr0_for(below(2)));
    }
    end_privileged();
}

/* Flips @bits in the word or doubleword at @address. Returns the base. */
static unsigned emit_flip(uint64_t address, uint64_t bits, bool doubleword)
{
    unsigned base = scratch(), value = scratch(), mask = destination();
    uint32_t size = doubleword << 30;

    emit_constant(base, address);
    emit_constant(mask, bits);
    emit(0xb9400000 | size | RN(base) | value);
    emit(0xca000000 | RM(mask) | RN(value) | value);
    emit(0xb9000000 | size | RN(base) | value);
    return base;
}

static void emit_invalidation(unsigned table, unsigned page)
{
    uint64_t window = table == TABLE_HIGH ? HIGH_WINDOW : LOW_WINDOW;
    uint64_t asid = table == TABLE_HIGH ? 0 : ttbr0_for(table) >> 48 << 48;
    uint64_t number = (window / PAGE_SIZE + page) & (BIT(44) - 1);

    emit(DSB_ISH);
    if (one_in(8)) {
        emit(TLBI_VMALLE1);
    } else if (table != TABLE_HIGH && one_in(6)) {
        emit_with_value(TLBI_ASIDE1, asid);
    } else if (one_in(3)) {
        emit_with_value(TLBI_VAAE1IS, number);
    } else {
        emit_with_value(ONE_OF(TLBI_VAE1, TLBI_VALE1IS), asid | number);
    }
    emit(DSB_ISH);
}

void emit_mapping_change(void)
{
    unsigned table = ONE_OF(TABLE_ASID_0, TABLE_ASID_1, TABLE_HIGH, TABLE_HIGH);
    unsigned page = below(CODE_PAGES);
    uint64_t bits = PTE_OTHER_CODE;

    if (one_in(3)) {
        page = PAGE_DATA + below(DATA_PAGES);
        bits = ONE_OF(PTE_VALID, PTE_READ_ONLY, PTE_OTHER_DATA, PTE_OTHER_DATA);
    } else {
        /*
         * Until the ISB, either descriptor may be in use. So the item leaves
         * alone the rights of the pages that it lies in.
         */
        if (page != program.here * 4 / PAGE_SIZE &&
            page != (program.here + ITEM_WORDS) * 4 / PAGE_SIZE) {
            bits = ONE_OF(PTE_OTHER_CODE, PTE_NO_EXECUTE, PTE_GUARDED);
        }
        page += one_in(4) ? PAGE_CODE_ALIAS : PAGE_CODE;
    }
    begin_privileged();
    emit_flip(LOW_WINDOW + (PAGE_TABLES + table) * PAGE_SIZE + page * 8, bits,
              true);
    emit_invalidation(table, page);
    end_privileged();
}

void emit_rewrite(void)
{
    uint64_t address = random_window() + PAGE_CODE_WRITABLE * PAGE_SIZE +
                       below(2) * CODE_SIZE;
    unsigned base;

    /* The target may be as near as the instruction before the item. */
    emit_mutable();
    address += 4 * program.mutable[one_in(4) ? program.mutables - 1
                                             : below(program.mutables)];
    begin_privileged();
    base = emit_flip(address, vary(0, MUTABLE_BITS), false);
    emit(DC_CVAU | base);
    emit(DSB_ISH);
    emit(IC_IVAU | base);
    emit(DSB_ISH);
    end_privileged();
}
