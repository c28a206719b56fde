/*
 * Calls in place of the ops that QEMU would emit for each lane
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "target/arm/tcg/translate-a64.h"
#include "access.h"
#include "halves.h"
#include "host.h"
#include "lanes.h"
#include "shuffles.h"
#include "substitute.h"
#include "vector.h"

/* What the decoder passes around */
typedef struct Translation {
    DisasContext *s;
    A64Decoder *stock;
    bool may_access;            /* whether an AccessFn may be used */
} Translation;

#define DisasContext Translation
#include "decode-insns.c.inc"
#undef DisasContext

static TCGHelperInfo lanes_info = {
    .name = "host_lanes",
    .flags = TCG_CALL_NO_RWG,
    .typemask = dh_typemask(void, 0) | dh_typemask(ptr, 1) |
                dh_typemask(ptr, 2) | dh_typemask(ptr, 3) |
                dh_typemask(ptr, 4) | dh_typemask(ptr, 5),
};

static TCGHelperInfo access_info = {
    .name = "host_access",
    .flags = TCG_CALL_NO_RWG,
    .typemask = dh_typemask(i32, 0) | dh_typemask(ptr, 1) |
                dh_typemask(i64, 2) | dh_typemask(ptr, 3) | dh_typemask(i32, 4),
};

static int register_offset(int number)
{
    return offsetof(CPUARMState, vfp.zregs) + number * sizeof(ARMVectorReg);
}

static TCGTemp *env_pointer(int offset)
{
    TCGv_ptr p = tcg_temp_new_ptr();

    tcg_gen_addi_ptr(p, tcg_env, offset);
    return tcgv_ptr_temp(p);
}

/* Call @fn, if not NULL. It reads Rn from byte @n_at and Rm from byte @m_at. */
static bool gen_lanes(Translation *t, LanesFn *fn, const arg_simd *a, int n_at,
                      int m_at, uintptr_t extra)
{
    int d = register_offset(a->rd);

    if (!fn) {
        return false;
    }
    tcg_gen_call5(fn, &lanes_info, NULL, env_pointer(d),
                  env_pointer(register_offset(a->rn) + n_at),
                  env_pointer(register_offset(a->rm) + m_at),
                  tcgv_ptr_temp(tcg_constant_ptr(extra)),
                  tcgv_ptr_temp(tcg_env));
    tcg_gen_gvec_mov(MO_64, d, d, 16, vec_full_reg_size(t->s));
    return true;
}

/* An operation on whole registers */
static bool gen_whole(Translation *t, LanesOp op, const arg_simd *a,
                      uintptr_t extra)
{
    return gen_lanes(t, op[a->u][a->esz], a, 0, 0, extra);
}

static bool trans_Different(Translation *t, arg_simd *a)
{
    static LanesOp *const long_ops[16] = {
        [0x0] = &lanes_addl, [0x2] = &lanes_subl, [0x5] = &lanes_abal,
        [0x7] = &lanes_abdl, [0x8] = &lanes_mlal, [0xa] = &lanes_mlsl,
        [0xc] = &lanes_mull,
    };
    int half = 8 * a->q;

    switch (a->opcode) {
    case 0x1:
        return gen_lanes(t, lanes_addw[a->u][a->esz], a, 0, half, 0);
    case 0x3:
        return gen_lanes(t, lanes_subw[a->u][a->esz], a, 0, half, 0);
    case 0x4:
        return gen_whole(t, lanes_addhn, a, a->q);
    case 0x6:
        return gen_whole(t, lanes_subhn, a, a->q);
    default:
        return long_ops[a->opcode] &&
               gen_lanes(t, (*long_ops[a->opcode])[a->u][a->esz], a, half, half,
                         0);
    }
}

static bool trans_Same(Translation *t, arg_simd *a)
{
    uintptr_t uzp = (uintptr_t)shuffles.uzp[a->q][a->esz];

    switch (a->opcode) {
    case 0x14:
        return gen_whole(t, lanes_maxp, a, uzp);
    case 0x15:
        return gen_whole(t, lanes_minp, a, uzp);
    case 0x16:
        return a->esz != MO_8 && gen_whole(t, lanes_sqdmulh, a, a->q);
    case 0x17:
        return !a->u && gen_whole(t, lanes_addp, a, uzp);
    default:
        return false;
    }
}

static bool trans_Misc(Translation *t, arg_simd *a)
{
    switch (a->opcode) {
    case 0x04:
        return a->u && gen_whole(t, lanes_clz, a, a->q);
    case 0x05:
        return !a->u && a->esz == MO_8 && gen_whole(t, lanes_cnt, a, a->q);
    case 0x12:
        /* XTN and its relatives are narrowing shifts by 0. */
        return gen_whole(t, lanes_shrn, a, a->q);
    case 0x14:
        return gen_whole(t, lanes_qshrn, a, a->q);
    default:
        return false;
    }
}

static bool trans_Across(Translation *t, arg_simd *a)
{
    switch (a->opcode) {
    case 0x0a:
        return gen_whole(t, lanes_maxv, a, 0);
    case 0x1a:
        return gen_whole(t, lanes_minv, a, 0);
    case 0x1b:
        return !a->u && gen_whole(t, lanes_addv, a, 0);
    default:
        return false;
    }
}

static bool gen_shuffle(Translation *t, const arg_simd *a, const Shuffle *how)
{
    return gen_lanes(t, lanes_shuffle, a, 0, 0, (uintptr_t)how);
}

static bool trans_Permute(Translation *t, arg_simd *a)
{
    int part = a->opcode / 4;

    if (a->esz == MO_64 && !a->q) {
        return false;
    }
    switch (a->opcode % 4) {
    case 1:
        return gen_shuffle(t, a, &shuffles.uzp[a->q][a->esz][part]);
    case 2:
        return gen_shuffle(t, a, &shuffles.trn[a->q][a->esz][part]);
    case 3:
        return gen_shuffle(t, a, &shuffles.zip[a->q][a->esz][part]);
    default:
        return false;
    }
}

static bool trans_Extract(Translation *t, arg_simd *a)
{
    return a->opcode < 8 << a->q &&
           gen_shuffle(t, a, &shuffles.ext[a->q][a->opcode]);
}

static bool trans_Shift(Translation *t, arg_Shift *shift)
{
    static LanesOp *const narrowing[] = {
        &lanes_shrn, &lanes_rshrn, &lanes_qshrn, &lanes_qrshrn,
    };
    arg_simd a = { .q = shift->q, .u = shift->u, .rn = shift->rn,
                   .rd = shift->rd };

    if (shift->imm < 8 || shift->opcode < 0x10 || shift->opcode > 0x14) {
        return false;
    }
    a.esz = shift->imm >= 32 ? MO_32 : shift->imm >= 16 ? MO_16 : MO_8;
    if (shift->opcode == 0x14) {
        return gen_lanes(t, lanes_shll[a.u][a.esz], &a, 8 * a.q, 0,
                         shift->imm - (8 << a.esz));
    }
    return gen_whole(t, *narrowing[shift->opcode - 0x10], &a,
                     a.q + 2 * ((16 << a.esz) - shift->imm));
}

static bool trans_By_element(Translation *t, arg_By_element *by)
{
    arg_simd a = { .rm = by->rm, .rn = by->rn, .rd = by->rd };
    int esz = by->esz, half = 8 * by->q, lane = 8 * by->h + 4 * by->l;

    if (esz == MO_16) {
        lane += 2 * (a.rm / 16);
        a.rm %= 16;
    } else if (esz != MO_32) {
        return false;
    }
    switch (by->opcode | by->u << 4) {
    case 0x02:
    case 0x12:
        return gen_lanes(t, lanes_mlal_by[by->u][esz], &a, half, lane, 0);
    case 0x06:
    case 0x16:
        return gen_lanes(t, lanes_mlsl_by[by->u][esz], &a, half, lane, 0);
    case 0x0a:
    case 0x1a:
        return gen_lanes(t, lanes_mull_by[by->u][esz], &a, half, lane, 0);
    case 0x08:
        return gen_lanes(t, lanes_mul_by[0][esz], &a, 0, lane, by->q);
    case 0x10:
        return gen_lanes(t, lanes_mla_by[0][esz], &a, 0, lane, by->q);
    case 0x14:
        return gen_lanes(t, lanes_mls_by[0][esz], &a, 0, lane, by->q);
    case 0x0c:
    case 0x0d:
        return gen_lanes(t, lanes_sqdmulh_by[by->opcode & 1][esz], &a, 0, lane,
                         by->q);
    default:
        return false;
    }
}

/* Call @fn, and return its result. */
static TCGv_i32 gen_access(DisasContext *s, AccessFn *fn, int rt,
                           TCGv_i64 address, TCGTemp *extra)
{
    TCGv_i32 is_done = tcg_temp_new_i32();
    uint32_t desc = FIELD_DP32(0, ACCESS, RT, rt);

    desc = FIELD_DP32(desc, ACCESS, MMU_IDX, get_mem_index(s));
    desc = FIELD_DP32(desc, ACCESS, BYTES, vec_full_reg_size(s));
    tcg_gen_call4(fn, &access_info, tcgv_i32_temp(is_done),
                  tcgv_ptr_temp(tcg_env), tcgv_i64_temp(address), extra,
                  tcgv_i32_temp(tcg_constant_i32(desc)));
    return is_done;
}

/* QEMU's ops for an instruction that is known to be valid, and then @done */
static bool gen_fallback(DisasContext *s, A64Decoder *stock, TCGLabel *done)
{
    bool is_valid = stock(s, s->insn);

    assert(is_valid);
    gen_set_label(done);
    return true;
}

static bool trans_Structures(Translation *t, arg_Structures *a)
{
    DisasContext *s = t->s;
    int registers = 4 - a->opcode;
    TCGLabel *slow, *done;
    const Shuffle *how;
    TCGv_i32 is_done;
    TCGv_i64 base;
    AccessFn *fn;

    if (!t->may_access || registers < 2 || (a->rm && !a->post) ||
        (a->esz == MO_64 && !a->q)) {
        return false;
    }
    fn = (a->load ? access_ld_structures
                  : access_st_structures)[a->q][registers - 2];
    how = (a->load ? shuffles.load
                   : shuffles.store)[a->q][a->esz][registers - 2];
    base = cpu_reg_sp(s, a->rn);
    slow = gen_new_label();
    done = gen_new_label();

    is_done = gen_access(s, fn, a->rt, base,
                         tcgv_ptr_temp(tcg_constant_ptr(how)));
    tcg_gen_brcondi_i32(TCG_COND_EQ, is_done, 0, slow);
    if (a->post) {
        tcg_gen_add_i64(base, base, a->rm == 31 ?
                        tcg_constant_i64(registers * 8 << a->q) :
                        cpu_reg(s, a->rm));
    }
    tcg_gen_br(done);
    gen_set_label(slow);
    return gen_fallback(s, t->stock, done);
}

/* The immediate of @a counts steps of @step bytes. */
static bool gen_sve_access(Translation *t, arg_sve_access *a, AccessFn *fn,
                           int msz, int step)
{
    DisasContext *s = t->s;
    TCGv_i64 address;
    TCGv_i32 is_done;
    TCGLabel *done;

    if (!t->may_access || !fn || a->rm == 31 || s->sve_excp_el ||
        !dc_isar_feature(aa64_sve, s)) {
        return false;
    }
    address = tcg_temp_new_i64();
    if (a->rm < 0) {
        tcg_gen_addi_i64(address, cpu_reg_sp(s, a->rn), a->imm * step);
    } else {
        tcg_gen_shli_i64(address, cpu_reg(s, a->rm), msz);
        tcg_gen_add_i64(address, address, cpu_reg_sp(s, a->rn));
    }
    done = gen_new_label();
    is_done = gen_access(s, fn, a->rt, address,
                         env_pointer(pred_full_reg_offset(s, a->pg)));
    tcg_gen_brcondi_i32(TCG_COND_NE, is_done, 0, done);
    return gen_fallback(s, disas_sve, done);
}

static bool gen_contiguous(Translation *t, arg_sve_access *a, AccessFn *fn,
                           int msz, int esz)
{
    return gen_sve_access(t, a, fn, msz, vec_full_reg_size(t->s) >> esz << msz);
}

static bool trans_Ld1(Translation *t, arg_sve_access *a)
{
    return gen_contiguous(t, a, access_sve_ld1[a->dtype],
                          access_load_msz(a->dtype), access_load_esz(a->dtype));
}

static bool trans_St1(Translation *t, arg_sve_access *a)
{
    return gen_contiguous(t, a, access_sve_st1[a->dtype], a->dtype / 4,
                          a->dtype % 4);
}

static bool trans_Ld1r(Translation *t, arg_sve_access *a)
{
    int msz = access_load_msz(a->dtype);

    return gen_sve_access(t, a, access_sve_ld1r[a->dtype], msz, 1 << msz);
}

/* Whether the host can run this folder's code. The first call sets it up. */
static bool is_usable(void)
{
    static gsize is_known;
    static bool has_vectors;

    if (g_once_init_enter(&is_known)) {
        has_vectors = host_has_vectors();
        if (has_vectors) {
            shuffles_init();
            substitute_crc();
            substitute_sha();
            substitute_float_scalar();
            substitute_float_vector();
            substitute_integer();
        }
        g_once_init_leave(&is_known, true);
    }
    return has_vectors;
}

bool host_translate(DisasContext *s, A64Decoder *stock, bool shows_accesses)
{
    Translation t = {
        .s = s,
        .stock = stock,
        .may_access = !shows_accesses && !s->base.plugin_enabled &&
                      s->be_data == MO_LE && !s->align_mem && !s->mte_active[0],
    };

    /* Leave every trap, and streaming mode, to QEMU. */
    if (s->fp_excp_el || s->pstate_sm || !is_usable()) {
        return false;
    }
    if (decode_host(&t, s->insn)) {
        return true;
    }
    gen_join_halves(s);
    return false;
}
