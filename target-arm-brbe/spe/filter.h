/*
 * SPE's filters, over plain integers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPE_FILTER_H
#define TARGET_ARM_BRBE_SPE_FILTER_H

#include "packet.h"

#define PMSFCR_FE       (1U << 0)
#define PMSFCR_FT       (1U << 1)
#define PMSFCR_FL       (1U << 2)
#define PMSFCR_FNE      (1U << 3)
#define PMSFCR_FDS      (1U << 4)
#define PMSFCR_B        (1U << 16)
#define PMSFCR_LD       (1U << 17)
#define PMSFCR_ST       (1U << 18)
#define PMSFCR_FP       (1U << 19)
#define PMSFCR_SIMD     (1U << 20)
#define PMSFCR_TYPES    (0x1fULL << 16)
/* Each type's mask bit is this far above the type's own bit. */
#define PMSFCR_MASKS_SHIFT 32
#define PMSFCR_MASKS    (PMSFCR_TYPES << PMSFCR_MASKS_SHIFT)

/* The registers that decide which samples are kept (D17.5) */
typedef struct SPEFilters {
    uint64_t pmsfcr;
    uint64_t pmsevfr;
    uint64_t pmsnevfr;
    uint64_t pmslatfr;
    uint64_t pmsdsfr;
} SPEFilters;

/*
 * Whether an instruction with @traits passes the type filter (D17.5.1). Each
 * masked type must be present or absent as its bit says. If any unmasked types
 * are selected, the instruction must have at least one of them.
 */
static inline bool spe_type_matches(const SPEFilters *f, uint32_t traits)
{
    uint64_t masked = (f->pmsfcr & PMSFCR_MASKS) >> PMSFCR_MASKS_SHIFT;
    uint64_t any_of = f->pmsfcr & PMSFCR_TYPES & ~masked;
    uint64_t type = (traits & INSN_BRANCH ? PMSFCR_B : 0) |
                    (traits & INSN_LOAD ? PMSFCR_LD : 0) |
                    (traits & INSN_STORE ? PMSFCR_ST : 0) |
                    (traits & INSN_FP ? PMSFCR_FP : 0) |
                    (traits & INSN_SIMD ? PMSFCR_SIMD : 0);

    return !((type ^ f->pmsfcr) & masked) && (!any_of || (any_of & type));
}

/* PMSFCR_EL1's enable bit for each filter that @s fails, enabled or not */
static inline unsigned spe_failed_filters(const SPEFilters *f,
                                          const SPESample *s)
{
    return (spe_type_matches(f, s->traits) ? 0 : PMSFCR_FT) |
           (f->pmsevfr & ~(uint64_t)s->events ? PMSFCR_FE : 0) |
           (f->pmsnevfr & s->events ? PMSFCR_FNE : 0) |
           (f->pmslatfr > spe_total_latency(s) ? PMSFCR_FL : 0) |
           (s->has_source && !(f->pmsdsfr >> s->source & 1) ? PMSFCR_FDS : 0);
}

/* Whether @s passes every filter that is enabled */
static inline bool spe_filters_keep(const SPEFilters *f, const SPESample *s)
{
    return !(f->pmsfcr & spe_failed_filters(f, s));
}

#endif
