/*
 * Code generation for profiling, shared by the A64 and A32 translators
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_TCG_GEN_H
#define TARGET_ARM_BRBE_TCG_GEN_H

#include "../core/clock.h"
#include "../isa/details.h"
#include "exit.h"

/* The part in DisasContext */
typedef struct ProfileDisas {
    uint32_t flags;
    bool models_memory;
    ClockDisas clock;
    /* In A64, the address of the indirect branch that is being translated */
    TCGv_i64 branch_source;
    /* In AArch32, the taken arm of the TB's branch, if "retired" is not 0 */
    TBExit branch;
    /* Traits of this instruction that only its translator can tell */
    uint32_t traits;
    /* The tally of accesses before the TB's first, and what it has added */
    TCGv_i64 accesses_before;
    uint64_t accesses_added;
} ProfileDisas;

#ifdef CONFIG_USER_ONLY
#define profiling(s) false
#define profile_tb_start(s) ((void)0)
#else
#define profiling(s) unlikely((s)->profile.flags)
#define profile_tb_start(s) gen_profile_tb_start(s)
#endif

#define tracks_barriers(s) \
    (profiling(s) && ((s)->profile.flags & PROFILE_TB_BARRIERS))
#define counts_details(s) \
    (profiling(s) && ((s)->profile.flags & PROFILE_TB_DETAIL_EVENTS))
#define profile_tb_end(s) (profiling(s) ? gen_profile_tb_end(s) : (void)0)

/* Let nothing follow this instruction in its TB. */
#define profile_stop_after_insn(s)                                          \
    do {                                                                    \
        if ((s)->base.is_jmp == DISAS_NEXT) {                               \
            (s)->base.is_jmp = DISAS_TOO_MANY;                              \
        }                                                                   \
    } while (0)

struct DisasContext;

void gen_profile_tb_start(struct DisasContext *s);

/* Call all the others only if profiling(). */

void gen_profile_tb_end(struct DisasContext *s);

/* After an A64 instruction: the CPU's turn may end here, to bring out races. */
void gen_profile_site(struct DisasContext *s);

/* After an A64 instruction, which may be a CAS for repeat_after_swap() */
void gen_profile_swap(struct DisasContext *s, const TCGv_i64 *x_registers);

/*
 * These need tracks_barriers(), and the PC up to date. An ISB, and what SPE
 * follows, may change the TB flags.
 */
void gen_profile_isb(void);
void gen_profile_system_access(struct DisasContext *s);
bool profile_spe_follows(struct DisasContext *s);
void gen_profile_spe_follow(struct DisasContext *s);

/* After an instruction with these traits, once it can no longer fault */
void gen_profile_access(struct DisasContext *s, uint32_t traits);
void gen_profile_a64_access(struct DisasContext *s);

/* On each path through a store-exclusive. @failed is its status. */
void gen_profile_store_exclusive(struct DisasContext *s, TCGv_i64 address,
                                 TCGv_i64 failed);

/* After a store-exclusive: one value or the other, by its status */
TCGv_i32 gen_if_exclusive_failed(struct DisasContext *s, uint32_t failed,
                                 uint32_t passed);

/*
 * These need counts_details(). The first is for the details that an encoding
 * shows, once it can no longer fault. The others are for a branch or an access
 * that is not tallied, whether or not it has passed its condition.
 */
void gen_profile_details(struct DisasContext *s, uint32_t details);
void gen_profile_branch_details(BranchKind kind);
void gen_profile_access_details(uint32_t traits);

/* Before an MRS or MSR that goes to memory */
void gen_profile_vncr_access(struct DisasContext *s, TCGv_i64 address,
                             bool is_read);

/* These need models_memory. */
void gen_memory_fetches(struct DisasContext *s);
void gen_memory_access(struct DisasContext *s, uint32_t traits);
void gen_memory_a64_system(struct DisasContext *s, TCGv_i64 operand);
void gen_memory_a32_system(struct DisasContext *s, TCGv_i32 operand);

#define PROFILE_OFFSET(field) offsetof(CPUARMState, profile.field)
#define FAILED_EXCLUSIVE(s) \
    PROFILE_OFFSET(pmu.failed_exclusive[(s)->current_el])

#endif
