/*
 * The classification of A64 instructions: what classify.decode calls
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/bitops.h"
#include "classify.h"

/* decodetree fixes this name. */
typedef struct DisasContext {
    A64Insn insn;
    bool gcs;
} DisasContext;

#define POST_INDEXED 1
#define GCS_ENTRY_SIZE 8
#define TAG_GRANULE_SIZE 16

/*
 * An SVE load's dtype encodes the size in memory (msz) and in the register
 * (esz). If its upper two bits exceed its lower two, the load extends the sign
 * and both sizes are inverted.
 */
static int dtype_msz(DisasContext *s, int dtype)
{
    return dtype / 4 <= dtype % 4 ? dtype / 4 : 3 - dtype / 4;
}

static int dtype_esz(DisasContext *s, int dtype)
{
    return dtype / 4 <= dtype % 4 ? dtype % 4 : 3 - dtype % 4;
}

/* The highest bit of a shift's tsz gives the size of its elements. */
static int tsz_esz(DisasContext *s, int tsz)
{
    return (tsz >= 2) + (tsz >= 4) + (tsz >= 8);
}

static int plus_2(DisasContext *s, int value)
{
    return value + 2;
}

#include "decode-classify.c.inc"

static unsigned or_zero(int reg)
{
    return reg == 31 ? REG_ZERO : reg;
}

static uint32_t direction(bool load)
{
    return load ? INSN_LOAD : INSN_STORE;
}

static bool accesses(DisasContext *s, uint32_t traits, int base, int offset)
{
    s->insn.traits |= traits;
    s->insn.address.base = base;
    s->insn.address.offset = offset;
    return true;
}

/* With the guarded control stack disabled, there is no access to it. */
static bool accesses_gcs(DisasContext *s, uint32_t traits, int base, int offset)
{
    return !s->gcs || accesses(s, traits | INSN_GCS, base, offset);
}

static bool branches(DisasContext *s, BranchKind kind, int words)
{
    s->insn.traits |= INSN_BRANCH |
                      (branch_is_direct(kind) ? 0 : INSN_INDIRECT) |
                      (kind == BRANCH_CONDITIONAL ? INSN_CONDITIONAL : 0);
    s->insn.branch.kind = kind;
    s->insn.branch.offset = words * 4;
    if (kind == BRANCH_DIRECT_CALL || kind == BRANCH_INDIRECT_CALL) {
        s->insn.traits |= INSN_CALL;
        accesses_gcs(s, INSN_STORE, REG_GCSPR, -GCS_ENTRY_SIZE);
    } else if (kind == BRANCH_RETURN) {
        s->insn.traits |= INSN_RETURN;
        accesses_gcs(s, INSN_LOAD, REG_GCSPR, 0);
    }
    return true;
}

static bool branches_to_register(DisasContext *s, int opc)
{
    switch (opc) {
    case 0:
        return branches(s, BRANCH_INDIRECT, 0);
    case 1:
        return branches(s, BRANCH_INDIRECT_CALL, 0);
    case 2:
        return branches(s, BRANCH_RETURN, 0);
    case 4:
        s->insn.traits = INSN_ERET;
        return branches(s, BRANCH_INDIRECT, 0);
    default:
        return false;
    }
}

static bool trans_B(DisasContext *s, arg_B *a)
{
    return branches(s, a->link ? BRANCH_DIRECT_CALL : BRANCH_DIRECT, a->imm);
}

static bool trans_B_cond(DisasContext *s, arg_B_cond *a)
{
    s->insn.condition = a->cond;
    s->insn.branch.form = a->consistent ? FORM_CONSISTENT : FORM_PLAIN;
    return branches(s, BRANCH_CONDITIONAL, a->imm);
}

static bool trans_B_test(DisasContext *s, arg_B_test *a)
{
    return branches(s, BRANCH_CONDITIONAL, a->imm);
}

static bool trans_CB(DisasContext *s, arg_CB *a)
{
    s->insn.condition = a->cond;
    s->insn.branch = (A64Branch) {
        .form = FORM_COMPARE, .first = a->rt, .second = a->rm,
        .size = a->narrow ? a->half : 2 + a->sf,
    };
    return branches(s, BRANCH_CONDITIONAL, a->imm);
}

static bool trans_CB_imm(DisasContext *s, arg_CB_imm *a)
{
    s->insn.condition = a->cond;
    s->insn.branch = (A64Branch) {
        .form = FORM_COMPARE_IMMEDIATE, .first = a->rt, .second = a->value,
        .size = 2 + a->sf,
    };
    return branches(s, BRANCH_CONDITIONAL, a->imm);
}

static bool trans_BR(DisasContext *s, arg_BR *a)
{
    return branches_to_register(s, a->opc);
}

static bool trans_BR_auth(DisasContext *s, arg_BR_auth *a)
{
    s->insn.branch = (A64Branch) {
        .form = a->modifier ? FORM_WITH_MODIFIER : FORM_AUTHENTICATED,
        .first = a->rn, .second = a->rm, .key_b = a->key,
    };
    return branches_to_register(s, a->opc);
}

static bool trans_SVC(DisasContext *s, arg_SVC *a)
{
    s->insn.traits = INSN_SYSTEM_CALL;
    return true;
}

static bool has_detail(DisasContext *s, InsnDetail detail)
{
    s->insn.details |= 1 << detail;
    return true;
}

static bool trans_DSB(DisasContext *s, arg_DSB *a)
{
    return has_detail(s, DETAIL_DSB);
}

static bool trans_DMB(DisasContext *s, arg_DMB *a)
{
    return has_detail(s, DETAIL_DMB);
}

static bool trans_CSDB(DisasContext *s, arg_CSDB *a)
{
    return has_detail(s, DETAIL_CSDB);
}

static bool trans_MSR_TTBR(DisasContext *s, arg_MSR_TTBR *a)
{
    return has_detail(s, DETAIL_TTBR_WRITE);
}

static bool trans_MSR_CONTEXT(DisasContext *s, arg_MSR_CONTEXT *a)
{
    return has_detail(s, DETAIL_CONTEXTIDR_WRITE);
}

static bool trans_COND(DisasContext *s, arg_COND *a)
{
    s->insn.traits = INSN_CONDITIONAL | (a->fp ? INSN_FP : 0);
    s->insn.condition = a->cond;
    return true;
}

#include "classify-vector.c.inc"
#include "classify-scalar.c.inc"
#include "classify-scalable.c.inc"

A64Insn a64_classify(uint32_t word, bool gcs)
{
    DisasContext s = { .insn.address.index = REG_ZERO, .gcs = gcs };

    decode_classify(&s, word);
    return s.insn;
}
