/*
 * Loads and stores of SVE and SME
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#define FIRST_COUNTER_PREDICATE 8

static bool accesses_vector(DisasContext *s, bool store, int base, int offset)
{
    return accesses(s, direction(!store) | INSN_SCALABLE, base, offset);
}

static A64Address *predicated(DisasContext *s, A64Predication how, int pg)
{
    s->insn.address.predication = how;
    s->insn.address.predicate = pg;
    return &s->insn.address;
}

static bool trans_PREFETCH(DisasContext *s, arg_PREFETCH *a)
{
    return true;
}

static bool trans_WHOLE(DisasContext *s, arg_WHOLE *a)
{
    s->insn.address.vl_eighths = a->imm * a->eighths;
    return accesses_vector(s, a->store, a->rn, 0);
}

static bool trans_ZA(DisasContext *s, arg_ZA *a)
{
    s->insn.address.svl_units = a->imm;
    return accesses_vector(s, a->store, a->rn, 0);
}

static bool trans_SCALAR(DisasContext *s, arg_SCALAR *a)
{
    A64Address *address = predicated(s, PREDICATION_MASK, a->pg);

    address->index = or_zero(a->rm);
    address->shift = a->msz;
    return accesses_vector(s, a->store, a->rn, 0);
}

static bool trans_IMMEDIATE(DisasContext *s, arg_IMMEDIATE *a)
{
    predicated(s, PREDICATION_MASK, a->pg)->vl_eighths =
        a->imm * (a->more_registers + 1) * (8 << a->msz >> a->esz);
    return accesses_vector(s, a->store, a->rn, 0);
}

static bool trans_REPLICATE(DisasContext *s, arg_REPLICATE *a)
{
    predicated(s, PREDICATION_MASK, a->pg);
    return accesses_vector(s, false, a->rn, a->imm * (16 << a->octaword));
}

static bool trans_LD1R(DisasContext *s, arg_LD1R *a)
{
    predicated(s, PREDICATION_ANY, a->pg)->esz = dtype_esz(s, a->dtype);
    return accesses_vector(s, false, a->rn, a->imm << dtype_msz(s, a->dtype));
}

static bool trans_MULTI(DisasContext *s, arg_MULTI *a)
{
    A64Address *address = predicated(s, PREDICATION_COUNTER,
                                     FIRST_COUNTER_PREDICATE + a->png);

    address->index = or_zero(a->rm);
    address->shift = a->msz;
    address->vl_eighths = a->imm * (2 << a->four) * 8;
    return accesses_vector(s, a->store, a->rn, 0);
}

static A64Address *gathers(DisasContext *s, int pg, int vector, int esz)
{
    A64Address *address = predicated(s, PREDICATION_MASK, pg);

    address->mode = ADDRESS_GATHER;
    address->vector = vector;
    address->esz = esz;
    return address;
}

static bool trans_OFFSETS(DisasContext *s, arg_OFFSETS *a)
{
    A64Address *address = gathers(s, a->pg, a->zm, a->esz);

    address->extend = extension(a->wide, a->signed_index);
    address->shift = a->scaled ? a->msz : 0;
    address->first_fault = a->ff;
    return accesses_vector(s, a->store, a->rn, 0);
}

static bool trans_BASES(DisasContext *s, arg_BASES *a)
{
    A64Address *address = gathers(s, a->pg, a->zn, a->esz);

    address->extend = extension(a->esz > 2, false);
    address->first_fault = a->ff;
    return accesses_vector(s, a->store, or_zero(a->rm), a->imm << a->msz);
}
