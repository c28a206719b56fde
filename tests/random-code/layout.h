/*
 * What a random program may rely on: its addresses, registers and services
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef RANDOM_CODE_LAYOUT_H
#define RANDOM_CODE_LAYOUT_H

#include "runtime.h"

/*
 * Programs see a window of 512 pages in each half of the address space. Three
 * tables map the window: one for each of two ASIDs, and one for the upper half.
 */
#define LOW_WINDOW      0x80000000ul
#define HIGH_WINDOW     0xffffffff80000000ul
enum { TABLE_ASID_0, TABLE_ASID_1, TABLE_HIGH, TABLES };

#define CODE_PAGES      4
#define CODE_SIZE       (CODE_PAGES * PAGE_SIZE)
#define CODE_WORDS      (CODE_SIZE / 4)
#define DATA_PAGES      10
#define STACK_PAGES     2
#define POOL_QUADS      64      /* quadwords of each kind in the pool */

/* Pages of the window. The gaps are wider than any offset in a program. */
enum {
    PAGE_CODE = 0,
    PAGE_CODE_ALIAS = 8,
    PAGE_CODE_WRITABLE = 16,    /* both variants, for EL1 only */
    PAGE_TABLES = 32,           /* for EL1 only */
    PAGE_DATA = 128,            /* with holes and mixed rights */
    PAGE_DEVICE = PAGE_DATA + DATA_PAGES,
    PAGE_POOL = 256,            /* read-only operands: a quarter of each kind */
    PAGE_STACK = 384,
};

/* Bits of a page's descriptor */
#define PTE_VALID       BIT(0)
#define PTE_READ_ONLY   BIT(7)
#define PTE_OTHER_DATA  PAGE_SIZE
#define PTE_OTHER_CODE  CODE_SIZE
#define PTE_GUARDED     BIT(50)
#define PTE_NO_EXECUTE  BITS(3, 53)

/* Random instructions write only the registers below FREE_REGISTERS. */
enum {
    FREE_REGISTERS = 24,
    X_POOL = 24,
    X_SUM = 25,     /* gathers results that would be overwritten unseen */
    X_BASE = 26,    /* X26 and X27 point near the data */
    X_FUEL = 28,    /* a round ends when the fuel is negative */
    X_LINK = 30,
    X_SP = 31,
    X_ZERO = 31,
    Z_SUM = 30,
    V_SUM = 31,
};

/* Immediates of SVC. The handler only logs any other. */
enum { SVC_END = 0x100, SVC_TO_EL1, SVC_BACK };

/* TTBR0_EL1, with its ASID, for TABLE_ASID_0 or TABLE_ASID_1 */
uint64_t ttbr0_for(int table);

#endif
