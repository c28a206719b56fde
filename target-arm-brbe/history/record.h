/*
 * A record of the branch history. The launcher reads the same records, so this
 * file must need no header of QEMU's.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_HISTORY_RECORD_H
#define TARGET_ARM_BRBE_HISTORY_RECORD_H

#include <stdbool.h>
#include <stdint.h>

typedef enum HistoryKind {
    /* In the order of BranchKind */
    HISTORY_DIRECT,
    HISTORY_INDIRECT,
    HISTORY_RETURN,
    HISTORY_INDIRECT_CALL,
    HISTORY_DIRECT_CALL,
    HISTORY_CONDITIONAL,

    /*
     * In the order of TransferKind. An exception's source is its return
     * address.
     */
    HISTORY_ERET,
    HISTORY_CALL,
    HISTORY_TRAP,
    HISTORY_INSN_DEBUG,
    HISTORY_DATA_DEBUG,
    HISTORY_ALIGNMENT,
    HISTORY_INSN_FAULT,
    HISTORY_DATA_FAULT,
    HISTORY_SERROR,
    HISTORY_IRQ,
    HISTORY_FIQ,

    HISTORY_SYNDROME,   /* follows an exception: source is ESR, target FAR */
    HISTORY_GAP,        /* source is how many records are left out */
    HISTORY_RESET,      /* the CPU was reset */
    HISTORY_SNAPSHOT,   /* a snapshot was loaded */
} HistoryKind;

typedef struct HistoryRecord {
    uint64_t source;
    uint64_t target;
    uint64_t info;      /* instructions, source EL, target EL and kind */
} HistoryRecord;

#define HISTORY_INSNS_SHIFT 9
/* For the launcher: the limit that config/props.c puts on branch-history */
#define HISTORY_MAX_RECORDS (16 << 20)

/* The bits of HistoryRecord.info below HISTORY_INSNS_SHIFT */
static inline uint64_t history_tag(HistoryKind kind, unsigned source_el,
                                   unsigned target_el)
{
    return source_el << 7 | target_el << 5 | kind;
}

static inline HistoryKind history_kind(const HistoryRecord *record)
{
    return record->info & 0x1f;
}

static inline unsigned history_target_el(const HistoryRecord *record)
{
    return record->info >> 5 & 3;
}

static inline unsigned history_source_el(const HistoryRecord *record)
{
    return record->info >> 7 & 3;
}

/*
 * The instructions retired since the last reset or snapshot. A branch's record
 * includes the branch.
 */
static inline uint64_t history_insns(const HistoryRecord *record)
{
    return record->info >> HISTORY_INSNS_SHIFT;
}

/* Whether @kind is a branch, an exception or an exception return */
static inline bool history_is_transfer(HistoryKind kind)
{
    return kind < HISTORY_SYNDROME;
}

static inline bool history_is_exception(HistoryKind kind)
{
    return kind >= HISTORY_CALL && kind <= HISTORY_FIQ;
}

static inline bool history_is_interrupt(HistoryKind kind)
{
    return kind == HISTORY_IRQ || kind == HISTORY_FIQ;
}

/* Whether a HISTORY_SYNDROME record follows each record of this kind */
static inline bool history_has_syndrome(HistoryKind kind)
{
    return history_is_exception(kind) && !history_is_interrupt(kind);
}

/* A hash of the source and target alone, so equal in each round of a loop */
static inline uint32_t history_hash(const HistoryRecord *record)
{
    const uint64_t odd = 0x9e3779b97f4a7c15ULL;

    return (record->source * odd + record->target) * odd >> 32;
}

/* The name of @kind. A kind that BRBE also has is named as in "info brbe". */
static inline const char *history_kind_name(HistoryKind kind)
{
    static const char *const names[] = {
        "direct", "indirect", "return", "indirect-call", "direct-call", "cond",
        "eret", "call", "trap", "insn-debug", "data-debug", "alignment",
        "insn-fault", "data-fault", "serror", "irq", "fiq", "syndrome", "gap",
        "reset", "snapshot",
    };

    return kind <= HISTORY_SNAPSHOT ? names[kind] : "?";
}

#endif
