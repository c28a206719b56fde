/*
 * Classifies floating-point and vector data processing, as part of classify.c
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

static uint32_t fp_if(bool fp)
{
    return fp ? INSN_FP : 0;
}

static bool trans_SCALAR_ONLY(DisasContext *s, arg_SCALAR_ONLY *a)
{
    return true;
}

static bool trans_SIMD_FP(DisasContext *s, arg_SIMD_FP *a)
{
    s->insn.traits = fp_if(a->fp) | (a->scalar ? 0 : INSN_SIMD);
    return true;
}

static bool is_scalable(DisasContext *s, bool uses_za, bool fp)
{
    s->insn.traits |= INSN_SIMD | (uses_za ? INSN_SME : INSN_SVE) | fp_if(fp);
    return true;
}

static A64Predicate *predicated(DisasContext *s, int pg, int esz)
{
    s->insn.traits |= INSN_PREDICATED;
    s->insn.predicate = (A64Predicate) { .reg = pg, .second = pg, .esz = esz };
    return &s->insn.predicate;
}

static bool trans_SVE(DisasContext *s, arg_SVE *a)
{
    return is_scalable(s, false, a->fp);
}

static bool trans_SVE_P(DisasContext *s, arg_SVE_P *a)
{
    predicated(s, a->pg, a->esz);
    return is_scalable(s, false, a->fp);
}

static bool trans_SME(DisasContext *s, arg_SME *a)
{
    return is_scalable(s, true, a->fp);
}

static bool trans_SME_P(DisasContext *s, arg_SME_P *a)
{
    predicated(s, a->pn, a->esz)->second = a->pm;
    return is_scalable(s, true, a->fp);
}
