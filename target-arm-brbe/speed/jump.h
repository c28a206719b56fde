/*
 * What the inline ways of finding the next TB share
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_SPEED_JUMP_H
#define TARGET_ARM_BRBE_SPEED_JUMP_H

#include "accel/tcg/tb-hash.h"

/* What a call adds to SpeedLinks.return_top */
#define STACK_STEP sizeof(uint64_t)

QEMU_BUILD_BUG_ON(RETURN_DEPTH * STACK_STEP != 256);

/* The TB that the jump cache has for @pc, if the TB has this MMU index */
static inline const TranslationBlock *cached_tb(CPUState *cpu, vaddr pc,
                                                int mmu_idx)
{
    CPUJumpCache *cache = cpu->tb_jmp_cache;
    uint32_t hash = tb_jmp_cache_hash_func(pc);
    const TranslationBlock *tb = qatomic_read(&cache->array[hash].tb);

    return tb && cache->array[hash].pc == pc &&
           FIELD_EX32(tb->flags, TBFLAG_ANY, MMUIDX) == mmu_idx ? tb : NULL;
}

/*
 * The value for @tb's lookup_key, which is the same only for TBs with the same
 * flags. Returns 0 if the keys have run out.
 */
uint16_t jump_key(const TranslationBlock *tb);

/* The key of a TB whose flags are this TB's, but for @btype */
uint16_t key_with_btype(DisasContext *s, unsigned btype);

/*
 * Whether to take the PC, at s->pc_save, for the same on each run of the TB. A
 * kernel's code seldom moves, and a wrong guess only makes a look-up miss.
 */
static inline bool is_at_fixed_address(DisasContext *s)
{
    return (int64_t)s->pc_save < 0;
}

/* Return a new temporary that points to the CPU's CPUJumpCache. */
TCGv_ptr gen_load_jump_cache(void);

/*
 * Go to @miss if @found is not @wanted, or if the CPU has breakpoints.
 * Overwrites @found.
 */
void gen_check_key(TCGv_i64 found, uint64_t wanted, TCGLabel *miss);

/* For the trace event that counts the branches that need no helper */
void gen_trace_hit(BranchKind kind);

/* Leave the TB for the host code at @code. Returns the op that jumps. */
TCGOp *gen_goto_code(TCGv_ptr code);

#endif
