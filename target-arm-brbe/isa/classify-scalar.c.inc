/*
 * Classifies loads and stores other than SVE's and SME's, as part of classify.c
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

static void orders(DisasContext *s, bool acquires, bool releases)
{
    s->insn.traits |= acquires || releases ? INSN_ORDERED : 0;
    s->insn.details |= acquires << DETAIL_ACQUIRE | releases << DETAIL_RELEASE;
}

static bool trans_EXCLUSIVE(DisasContext *s, arg_EXCLUSIVE *a)
{
    has_detail(s, a->load ? DETAIL_LOAD_EXCLUSIVE : DETAIL_STORE_EXCLUSIVE);
    orders(s, a->ordered && a->load, a->ordered && !a->load);
    return accesses(s, direction(a->load) | INSN_EXCLUSIVE, a->rn, 0);
}

static bool trans_ORDERED(DisasContext *s, arg_ORDERED *a)
{
    orders(s, a->load, !a->load);
    return accesses(s, direction(a->load), a->rn, a->imm);
}

/* An atomic that returns no value is not a load, and acquires nothing. */
static bool trans_ATOMIC(DisasContext *s, arg_ATOMIC *a)
{
    bool returns = a->result != 31;

    accesses(s, INSN_ATOMIC | INSN_STORE | (returns ? INSN_LOAD : 0), a->rn, 0);
    orders(s, a->acquire && returns, a->release);
    has_detail(s, s->insn.traits & INSN_LOAD ? DETAIL_ATOMIC_LOAD :
                                               DETAIL_ATOMIC_STORE);
    return has_detail(s, DETAIL_ATOMIC);
}

static bool trans_CAS(DisasContext *s, arg_CAS *a)
{
    return has_detail(s, DETAIL_CAS) && trans_ATOMIC(s, a);
}

/* SPE's Operation Type packet (D18.2.7) counts every swap as a load. */
static bool trans_SWP(DisasContext *s, arg_SWP *a)
{
    s->insn.traits = INSN_LOAD;
    return trans_ATOMIC(s, a);
}

/* An access to a Q register is SIMD, and to a smaller register FP (D17.5.1). */
static uint32_t registers(bool simd, bool is_q)
{
    return simd ? INSN_V_REGISTERS | (is_q ? INSN_SIMD : INSN_FP) : 0;
}

static bool trans_LITERAL(DisasContext *s, arg_LITERAL *a)
{
    return a->opc != 3 &&
           accesses(s, INSN_LOAD | registers(a->v, a->opc == 2), REG_PC,
                    a->imm * 4);
}

static bool trans_PAIR(DisasContext *s, arg_PAIR *a)
{
    int unit = 4 << (a->v ? a->opc : a->opc / 2);

    if (!a->v && a->opc == 1 && !a->load) {
        unit = TAG_GRANULE_SIZE;                        /* STGP */
    }
    return accesses(s, direction(a->load) | registers(a->v, a->opc >= 2), a->rn,
                    a->indexing == POST_INDEXED ? 0 : a->imm * unit);
}

/* Returns the traits of a single register's access, or 0 for a prefetch. */
static uint32_t single_traits(int size, bool simd, int opc)
{
    if (simd) {
        return direction(opc & 1) | registers(true, opc >= 2);
    }
    return size == 3 && opc == 2 ? 0 : direction(opc);
}

static int single_shift(int size, bool simd, int opc)
{
    return simd && opc >= 2 ? 4 : size;
}

static bool trans_UNSCALED(DisasContext *s, arg_UNSCALED *a)
{
    return accesses(s, single_traits(a->size, a->v, a->opc), a->rn,
                    a->indexing == POST_INDEXED ? 0 : a->imm);
}

static bool trans_SCALED(DisasContext *s, arg_SCALED *a)
{
    return accesses(s, single_traits(a->size, a->v, a->opc), a->rn,
                    a->imm << single_shift(a->size, a->v, a->opc));
}

static A64Extend extension(bool wide, bool is_signed)
{
    if (wide) {
        return EXTEND_NONE;
    }
    return is_signed ? EXTEND_SXTW : EXTEND_UXTW;
}

static bool trans_INDEXED(DisasContext *s, arg_INDEXED *a)
{
    A64Address *address = &s->insn.address;

    address->index = or_zero(a->rm);
    address->extend = extension(a->wide, a->signed_index);
    address->shift = a->scaled ? single_shift(a->size, a->v, a->opc) : 0;
    return accesses(s, single_traits(a->size, a->v, a->opc), a->rn, 0);
}

static bool trans_STRUCTURE(DisasContext *s, arg_STRUCTURE *a)
{
    return accesses(s, direction(a->load) | registers(true, true), a->rn, 0);
}

static bool trans_LDRA(DisasContext *s, arg_LDRA *a)
{
    s->insn.address.mode = ADDRESS_AUTHENTICATED;
    return accesses(s, INSN_LOAD, a->rn, a->imm * 8);
}

static bool trans_TAG(DisasContext *s, arg_TAG *a)
{
    return accesses(s, direction(a->load) | (a->zeroes ? INSN_ZEROES :
                                                        INSN_TAG),
                    a->rn, a->imm * TAG_GRANULE_SIZE);
}

static bool zeroes_block(DisasContext *s, int base)
{
    s->insn.address.mode = ADDRESS_ZERO_BLOCK;
    return accesses(s, INSN_STORE | INSN_ZEROES, base, 0);
}

static bool trans_STZGM(DisasContext *s, arg_STZGM *a)
{
    return zeroes_block(s, a->rn);
}

static bool trans_DC_ZERO(DisasContext *s, arg_DC_ZERO *a)
{
    return zeroes_block(s, or_zero(a->rt));
}

static void describe_bulk(DisasContext *s, int stage, int target, int size)
{
    A64Address *address = &s->insn.address;

    address->mode = stage ? ADDRESS_BULK_REST : ADDRESS_BULK_PROLOGUE;
    address->target = target;
    address->size = size;
}

static bool trans_SET(DisasContext *s, arg_SET *a)
{
    describe_bulk(s, a->stage, a->rd, a->rn);
    return accesses(s, INSN_STORE | INSN_SET, REG_ZERO, 0);
}

static bool trans_CPY(DisasContext *s, arg_CPY *a)
{
    describe_bulk(s, a->stage, a->rd, a->rn);
    return accesses(s, INSN_MEMORY | INSN_COPY, a->rs, 0);
}

static bool trans_GCSSTR(DisasContext *s, arg_GCSSTR *a)
{
    return accesses(s, INSN_STORE | INSN_GCS, a->rn, 0);
}

static bool trans_GCS(DisasContext *s, arg_GCS *a)
{
    return accesses_gcs(s, direction(a->load), REG_GCSPR, a->imm);
}

/* GCSSS1 is a compare-and-swap that returns no value, so only a store. */
static bool trans_GCSSS1(DisasContext *s, arg_GCSSS1 *a)
{
    return accesses_gcs(s, INSN_STORE, or_zero(a->rt), 0);
}

static bool trans_GCSSS2(DisasContext *s, arg_GCSSS2 *a)
{
    s->insn.address.mode = ADDRESS_GCS_SWITCH;
    s->insn.address.target = or_zero(a->rt);
    return accesses_gcs(s, INSN_MEMORY, REG_GCSPR, 0);
}
