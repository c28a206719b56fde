/*
 * Classifies the loads and stores of SVE and SME, as part of classify.c
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#define FIRST_COUNTER_PREDICATE 8

static bool accesses_vector(DisasContext *s, bool store, int base, int offset)
{
    return is_scalable(s, false, false) &&
           accesses(s, direction(!store), base, offset);
}

static bool accesses_za(DisasContext *s, bool store, int base)
{
    return is_scalable(s, true, false) &&
           accesses(s, direction(!store), base, 0);
}

static bool trans_WHOLE(DisasContext *s, arg_WHOLE *a)
{
    s->insn.predicate.esz = 3;
    s->insn.address.element_bytes = a->eighths;
    s->insn.address.vl_eighths = a->imm * a->eighths;
    return accesses_vector(s, a->store, a->rn, 0);
}

static bool trans_ZA(DisasContext *s, arg_ZA *a)
{
    s->insn.address.element_bytes = 1;
    s->insn.address.vector_bytes = a->bytes;
    s->insn.address.svl_units = a->imm;
    return accesses_za(s, a->store, a->rn);
}

static A64Predicate *moves_elements(DisasContext *s, int pg, int esz, int bytes)
{
    s->insn.address.element_bytes = bytes;
    return predicated(s, pg, esz);
}

static void indexed(DisasContext *s, int rm, int shift)
{
    s->insn.address.index = or_zero(rm);
    s->insn.address.shift = shift;
}

static bool trans_SCALAR(DisasContext *s, arg_SCALAR *a)
{
    moves_elements(s, a->pg, a->esz, (a->more_registers + 1) << a->msz);
    indexed(s, a->rm, a->msz);
    return accesses_vector(s, a->store, a->rn, 0);
}

static bool trans_SLICE(DisasContext *s, arg_SLICE *a)
{
    moves_elements(s, a->pg, a->esz, (a->more_registers + 1) << a->msz);
    indexed(s, a->rm, a->msz);
    return accesses_za(s, a->store, a->rn);
}

static bool trans_IMMEDIATE(DisasContext *s, arg_IMMEDIATE *a)
{
    moves_elements(s, a->pg, a->esz, (a->more_registers + 1) << a->msz);
    s->insn.address.vl_eighths =
        a->imm * (a->more_registers + 1) * (8 << a->msz >> a->esz);
    return accesses_vector(s, a->store, a->rn, 0);
}

static bool trans_REPLICATE(DisasContext *s, arg_REPLICATE *a)
{
    moves_elements(s, a->pg, a->esz, 1 << a->esz);
    indexed(s, a->rm, a->esz);
    s->insn.address.vector_bytes = 16 << a->octaword;
    return accesses_vector(s, false, a->rn, a->imm * (16 << a->octaword));
}

static bool trans_LD1R(DisasContext *s, arg_LD1R *a)
{
    int bytes = 1 << dtype_msz(s, a->dtype);

    moves_elements(s, a->pg, dtype_esz(s, a->dtype), bytes)->how =
        PREDICATION_ANY;
    return accesses_vector(s, false, a->rn, a->imm * bytes);
}

static bool trans_MULTI(DisasContext *s, arg_MULTI *a)
{
    A64Predicate *counter = moves_elements(s, FIRST_COUNTER_PREDICATE + a->png,
                                           a->msz, 1 << a->msz);

    counter->how = PREDICATION_COUNTER;
    counter->vectors = 2 << a->four;
    indexed(s, a->rm, a->msz);
    s->insn.address.vl_eighths = a->imm * counter->vectors * 8;
    return accesses_vector(s, a->store, a->rn, 0);
}

static A64Address *gathers(DisasContext *s, int pg, int vector, int esz,
                           int msz)
{
    moves_elements(s, pg, esz, 1 << msz);
    s->insn.traits |= INSN_GATHER;
    s->insn.address.mode = ADDRESS_GATHER;
    s->insn.address.vector = vector;
    return &s->insn.address;
}

static bool trans_OFFSETS(DisasContext *s, arg_OFFSETS *a)
{
    A64Address *address = gathers(s, a->pg, a->zm, a->esz, a->msz);

    address->extend = extension(a->wide, a->signed_index);
    address->shift = a->scaled ? a->msz : 0;
    address->first_fault = a->ff;
    return accesses_vector(s, a->store, a->rn, 0);
}

static bool trans_BASES(DisasContext *s, arg_BASES *a)
{
    A64Address *address = gathers(s, a->pg, a->zn, a->esz, a->msz);

    address->extend = extension(a->esz > 2, false);
    address->first_fault = a->ff;
    return accesses_vector(s, a->store, or_zero(a->rm), a->imm << a->msz);
}
