/*
 * Code generation for profiling, shared by the A64 and A32 translators
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_TCG_GEN_H
#define TARGET_ARM_BRBE_TCG_GEN_H

#include "../core.h"

typedef struct ProfileBranch {
    BranchKind kind;
    bool taken;
    int64_t offset;             /* of a direct branch, whether taken or not */
    TCGv_i64 source;            /* of an indirect branch */
    TCGv_i64 next_pc;           /* NULL in AArch32, which only counts */
} ProfileBranch;

/* The part in DisasContext */
typedef struct ProfileDisas {
    uint32_t flags;
    bool check_isb;
    bool has_data_va;
    TCGOp *add_length;
    TCGLabel *over_limit;
    TCGOp *branch_op;           /* the last op before the TB's branch */
    ProfileBranch branch;
} ProfileDisas;

#ifdef CONFIG_USER_ONLY
#define profiling(s) false
#else
#define profiling(s) unlikely((s)->profile.flags)
#endif

struct DisasContext;

/* Call all of these only if profiling(). */

void gen_profile_tb_start(struct DisasContext *s);
void gen_profile_tb_end(struct DisasContext *s);

/* After everything in the branch instruction that can fault */
void gen_profile_branch(struct DisasContext *s, const ProfileBranch *branch);

/* After an instruction other than a branch */
void gen_profile_operation(struct DisasContext *s, unsigned operation);
void gen_profile_data_address(struct DisasContext *s, TCGv_i64 address);

/* OP_LOAD and OP_STORE for the instruction's inline accesses */
unsigned profile_emitted_accesses(struct DisasContext *s);
bool profile_emitted_call(struct DisasContext *s);

/* Jump to the TB for @pc if the jump cache has it; else fall through. */
void gen_profile_cached_jump(struct DisasContext *s, TCGv_i64 pc);

/* These two can be called always. */
#define profile_tb_start(s) (profiling(s) ? gen_profile_tb_start(s) : (void)0)
#define profile_tb_end(s) (profiling(s) ? gen_profile_tb_end(s) : (void)0)

#define PROFILE_OFFSET(field) offsetof(CPUARMState, profile.field)

#endif
