/*
 * Part of TCG's back end: a stub that another TB returns through
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * The op return_stub leaves in its output the address of a stub, which chains
 * through one of the TB's slots. Control goes on past the stub.
 *
 * On x86-64 the jump past the stub is a call, and the jump to the stub is a
 * return, so the host predicts the guest's returns. Neither needs to be paired.
 */

#if defined(HOST_X86_64) && !defined(CONFIG_TCG_INTERPRETER)

static void tcg_out_past_stub(TCGContext *s, TCGLabel *past)
{
    tcg_out8(s, OPC_CALL_Jz);
    tcg_out_reloc(s, s->code_ptr, R_386_PC32, past, -4);
    s->code_ptr += 4;
}

static void tcg_out_stub_address(TCGContext *s, TCGReg reg, const void *stub)
{
    tcg_out_pop(s, reg);
}

static void tcg_out_return(TCGContext *s, TCGReg stub)
{
    tcg_out_push(s, stub);
    tcg_out_opc(s, OPC_RET, 0, 0, 0);
}

#else

#define tcg_out_past_stub tcg_out_br
#define tcg_out_return tcg_out_goto_ptr

static void tcg_out_stub_address(TCGContext *s, TCGReg reg, const void *stub)
{
    tcg_out_movi(s, TCG_TYPE_PTR, reg, (uintptr_t)stub);
}

#endif

/* The op's output must be a temporary that is used before the next label. */
static void tcg_reg_alloc_return_stub(TCGContext *s, const TCGOp *op)
{
    TCGReg reg = tcg_reg_alloc(s, tcg_target_available_regs[TCG_TYPE_PTR],
                               s->reserved_regs, 0, false);
    TCGTemp *output = arg_temp(op->args[0]);
    TCGLabel *past = gen_new_label();
    unsigned slot = op->args[1];
    const void *stub;

    tcg_out_past_stub(s, past);
    stub = tcg_splitwx_to_rx(s->code_ptr);
    tcg_out_tb_start(s);
    tcg_out_goto_tb(s, slot);
    tcg_out_exit_tb(s, (uintptr_t)tcg_splitwx_to_rx(s->gen_tb) + slot);
    tcg_out_label(s, past);
    tcg_out_stub_address(s, reg, stub);
    set_temp_val_reg(s, output, reg);
    output->mem_coherent = 0;
}
