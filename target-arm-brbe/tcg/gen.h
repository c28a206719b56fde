/*
 * Code generation for profiling, shared by the A64 and A32 translators
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * The TB flags say what a TB must measure, so generated code tests none of that
 * at run time, and with no flag set the code is stock QEMU's. The hooks in
 * translate-a64.c.inc and translate-a32.c.inc call the functions below at a
 * TB's two ends and after each instruction. Each arm of a branch becomes a
 * TBExit, which exit.c hands to its consumers.
 *
 * Frequent work is inline: the clock, the tally and branch records. The rest
 * calls a helper, and a helper that may reach a limit or change the plan must
 * end the TB or unwind out of it (core/clock.c).
 */

#ifndef TARGET_ARM_BRBE_TCG_GEN_H
#define TARGET_ARM_BRBE_TCG_GEN_H

#include "../core/clock.h"
#include "../isa/details.h"
#include "exit.h"

/* Profiling's part of DisasContext */
typedef struct ProfileDisas {
    uint32_t flags;             /* the TB's share of ProfilePlan.tb_flags */
    bool models_memory;         /* the TB counts, with the memory model on */
    ClockDisas clock;
    struct TCGLabel *refusal;   /* see profile_refusal_label() */
    /* In A64, the address of the indirect branch that is being translated */
    TCGv_i64 branch_source;
    /* In AArch32, the taken arm of the TB's branch, if "retired" is not 0 */
    TBExit branch;
    /* In AArch32, for the trace unit: the TB's address, at run time */
    TCGv_i32 first_pc;
    bool ends_with_isb;
    /* Traits of this instruction that only its translator can tell */
    uint32_t traits;
    /* The tally's word as the TB's first access loaded it, and the sum since */
    TCGv_i64 accesses_before;
    uint64_t accesses_added;
    /* With the memory model, in a long block: see gen-memo.c */
    TCGv_ptr memory;
    uint64_t follows_stall;     /* a bit for each such instruction */
    struct CountsDisas *counts; /* NULL unless the TB feeds the code counts */
} ProfileDisas;

/* profiling(): whether the TB has any of our flags. Never so in user mode. */
#ifdef CONFIG_USER_ONLY
#define profiling(s) false
#define profile_tb_start(s) ((void)0)
#define profile_tb_end(s) ((void)0)
#else
#define profiling(s) unlikely((s)->profile.flags)
#define profile_tb_start(s) (profile_begin_tb(s), gen_profile_tb_start(s))
#define profile_tb_end(s) gen_profile_tb_end(s)
#endif

#define tracks_barriers(s) \
    (profiling(s) && ((s)->profile.flags & PROFILE_TB_BARRIERS))
#define reports_isb(s)                                                      \
    (profiling(s) &&                                                        \
     ((s)->profile.flags & (PROFILE_TB_BARRIERS | ETE_TB_ENABLED)))
#define counts_details(s) \
    (profiling(s) && ((s)->profile.flags & PROFILE_TB_DETAIL_EVENTS))

/* Let nothing follow this instruction in its TB. */
#define profile_stop_after_insn(s)                                          \
    do {                                                                    \
        if ((s)->base.is_jmp == DISAS_NEXT) {                               \
            (s)->base.is_jmp = DISAS_TOO_MANY;                              \
        }                                                                   \
    } while (0)

struct DisasContext;

/* At a TB's start: fill in s->profile. Generates no code. */
void profile_begin_tb(struct DisasContext *s);

/*
 * A label by which the TB leaves with TB_EXIT_REFUSED. Only code that comes
 * before gen_profile_tb_start()'s may use the label.
 */
struct TCGLabel *profile_refusal_label(struct DisasContext *s);

/* After profile_begin_tb(): generate the clock's entry code. */
void gen_profile_tb_start(struct DisasContext *s);

/*
 * When @tb has been refused: if it would pass the clock's limit, plan anew or
 * start stepping to the limit, and return true.
 */
bool profile_limit_refuses(CPUARMState *env, const TranslationBlock *tb);

/*
 * Once the TB and all its exits are whole: insert the code that depends on the
 * TB's length or contents, and generate the path for a TB that is refused.
 */
void gen_profile_tb_end(struct DisasContext *s);

/* Call the functions below only if profiling(). */

/*
 * After an A64 instruction: if the scheduler picks this access as a site, end
 * the TB and let the CPU's turn end here, to bring out races.
 */
void gen_profile_site(struct DisasContext *s);

/*
 * After an A64 instruction: if the CPUs take turns and the instruction is a
 * 64-bit CAS, call repeat_after_swap(). @x_registers is cpu_X.
 */
void gen_profile_swap(struct DisasContext *s, const TCGv_i64 *x_registers);

/*
 * At an ISB: call profile_synchronise(), which may change the TB flags, so the
 * caller must end the TB. Needs reports_isb(). @pc is cpu_pc, which must be up
 * to date, or NULL in AArch32.
 */
void gen_profile_isb(struct DisasContext *s, TCGv_i64 pc);

/* In AArch32, on the path where that ISB has failed its condition */
void gen_profile_skipped_isb(struct DisasContext *s);

/*
 * Before an A64 system instruction: store its encoding, and warn the buffers if
 * it may change a regime. Needs tracks_barriers(), and the PC up to date.
 */
void gen_profile_system_access(struct DisasContext *s);

/*
 * Whether SPE's buffer or the trace buffer must hear of this A64 instruction: a
 * PSB, a TSB, a DSB of loads and stores, or an MSR that may change a regime.
 */
bool profile_buffers_follow(struct DisasContext *s);

/*
 * After such an instruction, with the PC up to date: tell the buffers. The TB
 * flags may change, so the caller must end the TB without chaining.
 */
void gen_profile_buffers_follow(struct DisasContext *s);

/*
 * After an instruction with the INSN_* @traits, once it can no longer fault:
 * count it, and pass any access to the memory model. s->profile.traits
 * overrides @traits. May end the TB.
 */
void gen_profile_access(struct DisasContext *s, uint32_t traits);

/* As gen_profile_access(), with the traits that the A64 classifier gives */
void gen_profile_a64_access(struct DisasContext *s);

/*
 * On each path through a store-exclusive to @address: note its traits, and
 * whether it failed. @failed is its status result.
 */
void gen_profile_store_exclusive(struct DisasContext *s, TCGv_i64 address,
                                 TCGv_i64 failed);

/* After a store-exclusive: a temporary with @failed or @passed, by status */
TCGv_i32 gen_if_exclusive_failed(struct DisasContext *s, uint32_t failed,
                                 uint32_t passed);

/*
 * Once the instruction can no longer fault: count the mask @details that its
 * encoding gives, and end the TB if there are any. Needs counts_details().
 */
void gen_profile_details(struct DisasContext *s, uint32_t details);

/*
 * Count the details of a branch that is not tallied, whether or not it has
 * passed its condition. Needs counts_details(). Does not end the TB.
 */
void gen_profile_branch_details(BranchKind kind);

/* As gen_profile_branch_details(), for an access with the INSN_* @traits */
void gen_profile_access_details(uint32_t traits);

/*
 * Before an MRS or MSR that FEAT_NV2 sends to memory at @address: note that it
 * is a load or a store, and tell SPE if it is being sampled.
 */
void gen_profile_vncr_access(struct DisasContext *s, TCGv_i64 address,
                             bool is_read);

/* Call the gen_memory functions only if s->profile.models_memory. */

/* Once the TB is whole: insert a fetch at the start of each line of code. */
void gen_memory_fetches(struct DisasContext *s);

/*
 * After a load or store with @traits: pass the bytes that it accessed to the
 * memory model. The helper may leave the TB, so the instruction must be done.
 */
void gen_memory_access(struct DisasContext *s, uint32_t traits);

/*
 * After any A64 instruction: tell the memory model of cache or TLB maintenance,
 * which ends the TB, or of a change of regime. @operand is Xt.
 */
void gen_memory_a64_system(struct DisasContext *s, TCGv_i64 operand);

/* As gen_memory_a64_system(), for AArch32. @operand is Rt. */
void gen_memory_a32_system(struct DisasContext *s, TCGv_i32 operand);

/* Offsets from tcg_env */
#define PROFILE_OFFSET(field) offsetof(CPUARMState, profile.field)
#define FAILED_EXCLUSIVE(s) \
    PROFILE_OFFSET(pmu.failed_exclusive[(s)->current_el])

#endif
