/*
 * Code generation that is only for speed, in A64
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPEED_GEN_H
#define TARGET_ARM_BRBE_SPEED_GEN_H

#include "../isa/insn.h"

#define MAX_SIDE_EXITS 8

/* The taken arm of a conditional branch that its TB has gone on past */
typedef struct SideExit {
    struct SideExit *next;
    struct TCGLabel *label;
    int64_t offset;
    unsigned retired;           /* the TB's instructions, up to the branch */
    /* The fields of DisasContext, as they were at the branch */
    uint64_t pc_curr, pc_save;
} SideExit;

/*
 * The speed-ups' part of DisasContext. With every field 0, the generated code
 * is stock QEMU's.
 */
typedef struct SpeedDisas {
    bool jumps_inline;          /* see jump.c */
    bool takes_short_cuts;      /* see system.c.inc */
    unsigned side_exits_left;   /* how many more branches the TB may pass */
    SideExit *side_exits;       /* those whose code is yet to be generated */
} SpeedDisas;

/* The field @which of SpeedDisas; a constant in user mode, which has none */
#ifdef CONFIG_USER_ONLY
#define speed_up(s, which) false
#else
#define speed_up(s, which) ((s)->speed.which)
#endif

struct DisasContext;

/*
 * After a branch of this @kind to @pc: jump straight to the TB there if the
 * jump cache has it, and otherwise fall through. Needs jumps_inline, and the
 * guest's PC already set to @pc.
 */
void gen_speed_cached_jump(struct DisasContext *s, TCGv_i64 pc,
                           BranchKind kind);

/*
 * At a conditional branch by @offset, which jumps to @taken: put the taken arm
 * off until the TB's end, so that translation can go on with the next
 * instruction. Returns false if the TB has to end here. Needs side_exits_left.
 */
bool speed_defer_taken_arm(struct DisasContext *s, struct TCGLabel *taken,
                           int64_t offset);

/*
 * Once the TB's main path is whole: start the code of one taken arm that was
 * put off, with @s as it was at that branch. Returns the arm, which TCG frees.
 * The caller must generate the exit from the TB. Needs side_exits.
 */
const SideExit *gen_speed_side_exit(struct DisasContext *s);

/* A field of CPUState, as an offset from tcg_env */
#define CPU_OFFSET(field) \
    ((ptrdiff_t)offsetof(CPUState, field) - (ptrdiff_t)offsetof(ARMCPU, env))

#endif
