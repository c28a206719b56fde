/*
 * Code generation that is only for speed, in A64
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPEED_GEN_H
#define TARGET_ARM_BRBE_SPEED_GEN_H

#include "../isa/insn.h"

typedef enum SideExitKind {
    SIDE_BRANCH,                /* an arm of a conditional branch */
    SIDE_RESUME,                /* go on at an instruction, in another TB */
    SIDE_RETRY,                 /* the same, in a TB of just that instruction */
} SideExitKind;

/* A way out of a long block, whose code comes after the main path */
typedef struct SideExit {
    struct SideExit *next;
    struct TCGLabel *label;
    SideExitKind kind;
    bool taken;                 /* which arm of the branch */
    int64_t offset;             /* of the branch */
    unsigned retired;           /* the TB's instructions that have run */
    /* The fields of DisasContext, as they were at the instruction */
    uint64_t pc_curr, pc_save;
} SideExit;

/* What flags.c.inc knows of LazyFlags at this point of the TB */
typedef struct FlagsDisas {
    bool is_known;              /* if not, the fields below mean nothing */
    uint8_t form;
    /* After a CCMP, the form is this FLAGS_LITERAL if its condition failed. */
    uint8_t other_form;
    bool are_handled;           /* for this instruction, by one of our hooks */
} FlagsDisas;

/*
 * The speed-ups' part of DisasContext. With every switch off, the generated
 * code is stock QEMU's.
 */
typedef struct SpeedDisas {
    bool is_on;                 /* the property speed-ups */
    bool jumps_inline;          /* see jump.c */
    bool takes_short_cuts;      /* see system.c.inc */
    bool uses_host_vectors;     /* see host/host.h */
    struct BlockHeat *counted;  /* in a TB that counts its runs; see heat.c */
    struct LongBlock *is_long;  /* see long-blocks.c */
    FlagsDisas flags;
    int insns_allowed;          /* max_insns, before the page's end cut it */
} SpeedDisas;

/* The field @which of SpeedDisas; a constant in user mode, which has none */
#ifdef CONFIG_USER_ONLY
#define speed_up(s, which) false
#else
#define speed_up(s, which) ((s)->speed.which)
#endif

struct DisasContext;

/*
 * After a return has set the guest's PC, which is @pc: leave the TB by the
 * stack of calls or the jump cache, or else fall through. Needs jumps_inline.
 */
void gen_speed_return(struct DisasContext *s, TCGv_i64 pc);

/* On the taken arm of a conditional branch: count that. Needs counted. */
void gen_speed_count_taken(struct DisasContext *s);

/* Call the functions below only in a long block. */

/* Before each instruction */
void speed_begin_insn(struct DisasContext *s);

/* Return a chain slot that only the caller will use, or -1. */
int long_block_take_slot(struct DisasContext *s);

/*
 * After a branch of this @kind has set the guest's PC, which is @pc: jump
 * straight to the TB there if the jump cache has it, and otherwise fall
 * through. Needs jumps_inline.
 */
void gen_speed_cached_jump(struct DisasContext *s, TCGv_i64 pc,
                           BranchKind kind);

/*
 * After a direct branch to another page has set the guest's PC, which is @pc:
 * leave the TB through a guarded link, or return false. Needs jumps_inline.
 */
bool gen_speed_far_link(struct DisasContext *s, TCGv_i64 pc, BranchKind kind);

/*
 * In a call that leaves the TB: note that it should return to @address, whose
 * value for this translation is @return_pc. Needs jumps_inline.
 */
void gen_speed_push_return(struct DisasContext *s, TCGv_i64 address,
                           uint64_t return_pc);

/*
 * Straight after the brcond to @label of a conditional branch by @offset: make
 * the less likely arm a side exit. Returns whether the main path is the taken
 * arm.
 */
bool speed_split_branch(struct DisasContext *s, struct TCGLabel *label,
                        int64_t offset);

/*
 * Whether the TB should go on at the instruction @distance bytes from this one.
 * @is_call says that this instruction is a BL.
 */
bool speed_may_go_on(struct DisasContext *s, int64_t distance, bool is_call);

/*
 * Go on there, if speed_may_go_on() has allowed that. Call this once the
 * instruction has no more code.
 */
void speed_go_on(struct DisasContext *s, int64_t distance, bool is_call);

/*
 * The distance from this instruction to the return address of a BL that the TB
 * has followed, which is then forgotten. Returns 0 if there is none.
 */
int64_t speed_pop_return(struct DisasContext *s);

/*
 * Return a label, for a single brcond, that runs this instruction again without
 * short cuts. The instruction must have changed nothing before that brcond.
 */
struct TCGLabel *speed_retry_label(struct DisasContext *s);

/* After each instruction. Returns true if that called speed_go_on(). */
bool speed_end_insn(struct DisasContext *s);

/* Once the TB's main path is whole: set the TB's size. */
void speed_end_main_path(struct DisasContext *s);

/* After that: rewrite the main path's accesses, to share their look-ups. */
void speed_share_tlb_look_ups(struct DisasContext *s);

/*
 * Last of all: start the code of one side exit, with @s as it was at that
 * instruction. The caller must set the PC and leave the TB. Returns NULL when
 * no side exit is left.
 */
const SideExit *gen_speed_side_exit(struct DisasContext *s);

/* Leave the TB by a SIDE_RETRY, once the PC is set. */
void gen_speed_retry(struct DisasContext *s);

/* For -d in_asm: list the main path's instructions, in the order they run. */
void speed_log_path(const struct DisasContext *s, CPUState *cpu, FILE *log);

/*
 * Translate PACIASP, AUTIASP or their forms for key B, or return false.
 * @x_registers is cpu_X.
 */
bool gen_speed_pauth(struct DisasContext *s, const TCGv_i64 *x_registers);

/* Call a helper that brings LazyFlags to FLAGS_STORED. Needs is_on. */
void gen_speed_store_flags(void);

/* A field of CPUState, as an offset from tcg_env */
#define CPU_OFFSET(field) \
    ((ptrdiff_t)offsetof(CPUState, field) - (ptrdiff_t)offsetof(ARMCPU, env))

#endif
