/*
 * Inline signing and authentication of return addresses
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * This is the common case of pauth_quickly() in QEMU's pauth_helper.c. The TB
 * flag PLAIN_KEYS says that the key is enabled and not trapped, and that the
 * EL's pauth_memo is up to date. A failure runs the instruction again.
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "helper.h"
#include "signature.h"

#define PACIASP 0xd503233f
#define USES_KEY_B BIT(6)
#define AUTHENTICATES BIT(7)

static TCGv_i64 gen_load(ptrdiff_t offset)
{
    TCGv_i64 value = tcg_temp_new_i64();

    tcg_gen_ld_i64(value, tcg_env, offset);
    return value;
}

/* As quick_signature(). Overwrites @low and @high, the halves of the key. */
static void gen_quick_signature(TCGv_i64 hash, TCGv_i64 pointer,
                                TCGv_i64 modifier, TCGv_i64 low, TCGv_i64 high)
{
    tcg_gen_xori_i64(low, low, QUICK_SIGNATURE_SALT);
    tcg_gen_xori_i64(high, high, QUICK_SIGNATURE_SALT);
    tcg_gen_xor_i64(low, low, pointer);
    tcg_gen_xor_i64(high, high, modifier);
    tcg_gen_mulu2_i64(low, high, low, high);
    tcg_gen_xor_i64(hash, low, high);
    tcg_gen_muli_i64(hash, hash, QUICK_SIGNATURE_SALT);
}

static TCGv_i64 gen_hash(TCGv_i64 pointer, TCGv_i64 modifier, bool is_key_b)
{
    size_t key = is_key_b ? offsetof(CPUARMState, keys.apib) :
                            offsetof(CPUARMState, keys.apia);
    TCGv_i64 low = gen_load(key + offsetof(ARMPACKey, lo));
    TCGv_i64 high = gen_load(key + offsetof(ARMPACKey, hi));
    TCGv_i64 hash = tcg_temp_new_i64();

    if (ARM_CPU(tcg_ctx->cpu)->signs_quickly) {
        gen_quick_signature(hash, pointer, modifier, low, high);
    } else {
        gen_helper_speed_signature(hash, pointer, modifier, low, high);
    }
    return hash;
}

bool gen_speed_pauth(DisasContext *s, const TCGv_i64 *x_registers)
{
    bool is_key_b = s->insn & USES_KEY_B;
    /* Expect a return address in the same half of the address space. */
    bool is_upper = extract64(s->pc_curr, 55, 1);
    TCGv_i64 link = x_registers[30];
    TCGv_i64 field, plain, with_signature;

    if ((s->insn & ~(USES_KEY_B | AUTHENTICATES)) != PACIASP ||
        !(EX_TBFLAG_A64(arm_tbflags_from_tb(s->base.tb), PLAIN_KEYS) &
          BIT(is_key_b))) {
        return false;
    }
    field = gen_load(offsetof(ARMCPU, pauth_memo[s->current_el].field[is_upper])
                     - offsetof(ARMCPU, env));
    plain = tcg_temp_new_i64();
    tcg_gen_ori_i64(plain, field, BIT_ULL(55));
    (is_upper ? tcg_gen_or_i64 : tcg_gen_andc_i64)(plain, link, plain);
    if (!(s->insn & AUTHENTICATES)) {
        tcg_gen_brcond_i64(TCG_COND_NE, link, plain, speed_retry_label(s));
        plain = link;
    }
    with_signature = gen_hash(plain, x_registers[31], is_key_b);
    tcg_gen_and_i64(with_signature, with_signature, field);
    tcg_gen_xor_i64(with_signature, with_signature, plain);
    if (s->insn & AUTHENTICATES) {
        tcg_gen_brcond_i64(TCG_COND_NE, link, with_signature,
                           speed_retry_label(s));
        tcg_gen_mov_i64(link, plain);
    } else {
        tcg_gen_mov_i64(link, with_signature);
    }
    return true;
}
