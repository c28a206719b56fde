/*
 * SPE: the data address of the instruction in flight
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu.h"
#include "internals.h"
#include "address.h"
#include "../core/operands.h"
#include "../core/random.h"

/* A random number that stays the same if the instruction is begun again */
static uint32_t random_choice(CPUARMState *env)
{
    return random_peek(spe_state(env)->kept.random) >> 32;
}

/* The byte offset of the first active element, or else of the last element */
static unsigned first_active(CPUARMState *env, const A64Predicate *p)
{
    unsigned last = sve_vq(env) * 16 - (1 << p->esz), byte = 0;

    while (byte < last && !operand_is_active(env, p, byte)) {
        byte += 1 << p->esz;
    }
    return byte;
}

/*
 * Whether the instruction accesses the element at @byte. A record may go
 * without the address of an inactive element (D17.6.6, R_NHSYR).
 */
static bool is_accessed(CPUARMState *env, const SPEFlight *flight,
                        unsigned byte)
{
    const A64Predicate *p = &flight->predicate;

    return !(flight->sample.traits & INSN_PREDICATED) ||
           operand_is_active(env, p, p->how == PREDICATION_ANY ?
                                     first_active(env, p) : byte);
}

/*
 * A copy or GCSSS2 that both loads and stores is sampled as one of the two
 * (D17.6.4.3 and D17.6.4.5): the one that the type filter keeps, or else a
 * random choice.
 */
static void choose_direction(CPUARMState *env, SPESample *s)
{
    const SPEFilters *filters = &spe_state(env)->live->filters;
    bool keeps_load = spe_type_matches(filters, s->traits & ~INSN_STORE);
    bool keeps_store = spe_type_matches(filters, s->traits & ~INSN_LOAD);
    bool is_load = random_choice(env) & 1;

    if ((s->traits & INSN_MEMORY) != INSN_MEMORY) {
        return;
    }
    if ((filters->pmsfcr & PMSFCR_FT) && keeps_load != keeps_store) {
        is_load = keeps_load;
    }
    s->traits &= is_load ? ~INSN_STORE : ~INSN_LOAD;
}

/* The source pointer if sampled as a load, or else the destination pointer */
static uint64_t read_pointer(CPUARMState *env, const SPEFlight *flight)
{
    return operand_register(env, flight->sample.traits & INSN_LOAD ?
                                 flight->address.base : flight->address.target);
}

void spe_locate_before(CPUARMState *env, SPEFlight *flight)
{
    const A64Address *a = &flight->address;
    SPESample *s = &flight->sample;
    unsigned byte = 0, esz = flight->predicate.esz;

    switch (a->mode) {
    case ADDRESS_BULK_PROLOGUE:
    case ADDRESS_BULK_REST:
    case ADDRESS_GCS_SWITCH:
        choose_direction(env, s);
        s->data_va = read_pointer(env, flight);
        flight->size_before = operand_register(env, a->size);
        return;
    case ADDRESS_GATHER:
        /* Sample a random element (D17.6.6, R_MYPFF), unless first-fault. */
        byte = a->first_fault ? first_active(env, &flight->predicate) :
               random_choice(env) % (sve_vq(env) * 16 >> esz) << esz;
        break;
    default:
        break;
    }
    s->has_data_va = is_accessed(env, flight, byte);
    s->data_va = operand_address(env, a, byte);
}

/*
 * QEMU copies and sets by the architecture's option A. Forwards, the prologue
 * moves the pointers to the end, and the size counts up to 0 from below.
 * Backwards, the pointers stay and the size counts down.
 */
static void locate_bulk(CPUARMState *env, SPEFlight *flight)
{
    SPESample *s = &flight->sample;
    bool is_prologue = flight->address.mode == ADDRESS_BULK_PROLOGUE;
    uint64_t size = operand_register(env, flight->address.size);
    bool forwards = is_prologue ? read_pointer(env, flight) != s->data_va :
                                  (int64_t)flight->size_before < 0;

    s->has_data_va = is_prologue ? flight->size_before != 0 :
                                   flight->size_before != size;
    if (!forwards) {
        s->data_va += size;
    } else if (!is_prologue) {
        s->data_va += flight->size_before;
    }
}

void spe_locate_after(CPUARMState *env, SPEFlight *flight)
{
    const A64Address *a = &flight->address;
    SPESample *s = &flight->sample;

    if (a->mode == ADDRESS_BULK_PROLOGUE || a->mode == ADDRESS_BULK_REST) {
        locate_bulk(env, flight);
    } else if (a->mode == ADDRESS_GCS_SWITCH) {
        s->has_data_va = (s->traits & INSN_LOAD) || a->target != REG_ZERO;
        if (s->traits & INSN_STORE) {
            s->data_va = operand_register(env, a->target);
        }
    }
}
