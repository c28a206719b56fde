/*
 * The file that x-dump-code-counts writes; the launcher includes this too
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * In the host's byte order, the file has a CountsHeader, the CountsPages, the
 * CountsRecords, and then the paths of the host's files, each ending in a NUL.
 */

#ifndef TARGET_ARM_BRBE_COUNTS_DUMP_H
#define TARGET_ARM_BRBE_COUNTS_DUMP_H

#include <stdbool.h>
#include <stdint.h>

#define COUNTS_MAGIC "BRBECNT1"
#define COUNTS_PAGE_WORDS 1024
#define COUNTS_PAGE_BYTES (COUNTS_PAGE_WORDS * 4)

enum {
    COUNTS_HAVE_CALLS = 1 << 0,     /* code-counts=profile */
    COUNTS_HAVE_STALLS = 1 << 1,    /* and memory-model=on */
    COUNTS_WERE_CLEARED = 1 << 2,
    COUNTS_ARE_PARTIAL = 1 << 3,    /* code-counts-limit was reached */
};

typedef struct CountsHeader {
    char magic[8];
    uint32_t flags;
    uint32_t pages;
    uint32_t records;
    uint32_t paths_size;
} CountsHeader;

/*
 * A page of code, as it was when it ran. Patched code, and other code at the
 * same address, are other pages. Page 0 is empty.
 */
typedef struct CountsPage {
    /* Where the page first ran. Other processes may have run it elsewhere. */
    uint64_t address;
    uint64_t address_space;     /* at EL0: the base address in TTBR0 */
    /*
     * Hints from a shared directory, as 1 for the first path or 0 for none: the
     * file that was last read into the page's RAM, and the module last read.
     */
    uint64_t file_offset;
    uint32_t file;
    uint32_t last_module;
    uint32_t el;
    uint32_t in_guest;          /* under stage 2, with a VMID other than 0 */
    uint32_t words[COUNTS_PAGE_WORDS];
} CountsPage;

/*
 * A site is an instruction: a page's number, and a word in that page. The word
 * has a spare bit, so the site after a page's last is not in another page.
 */
#define SITE_WORD_BITS 11
#define SITE_BITS 30
#define SITE_NOWHERE 0
#define SITE_AARCH32 1              /* all AArch32 code together */

static inline uint32_t site_of(uint32_t page, uint32_t word)
{
    return page << SITE_WORD_BITS | word;
}

static inline uint32_t site_page(uint32_t site)
{
    return site >> SITE_WORD_BITS;
}

static inline uint32_t site_word(uint32_t site)
{
    return site & ((1 << SITE_WORD_BITS) - 1);
}

typedef enum CountsKind {
    /* Each instruction from source to target, both included, retired. */
    COUNTS_RUN,
    /* A direct branch was taken. The target is its signed offset in bytes. */
    COUNTS_TAKEN,

    /* The rest need COUNTS_HAVE_CALLS. Here the count is of stalled cycles. */
    COUNTS_STALL,
    /*
     * Arcs. The target is SITE_NOWHERE if an exception came before the target's
     * instruction, and did not return there.
     */
    COUNTS_CALL,
    /* Any BR, and a B that may be a tail call */
    COUNTS_JUMP,
    COUNTS_RETURN,
    /* A return, or with no source an ERET or a reset, to an unknown caller */
    COUNTS_ROOT,
    COUNTS_EXCEPTION,
    COUNTS_INTERRUPT,           /* has no source */
    COUNTS_KINDS,
} CountsKind;

typedef struct CountsRecord {
    uint32_t kind;
    uint32_t source, target;
    uint32_t unused;
    uint64_t count;
    /*
     * Of an arc: all that the task did until the target returned, less its
     * interrupts. While a target is running, further arcs to it add nothing.
     */
    uint64_t instructions, stalls;
} CountsRecord;

/* Whether @record is an arc that has instructions and stalls */
static inline bool record_has_cost(const CountsRecord *record)
{
    return record->kind >= COUNTS_CALL && record->kind != COUNTS_RETURN;
}

#endif
