/*
 * SPE: the data address of the instruction in flight
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "cpu.h"
#include "internals.h"
#include "address.h"
#include "predicate.h"
#include "../core/random.h"

static uint64_t read_register(CPUARMState *env, unsigned reg)
{
    switch (reg) {
    case REG_ZERO:
        return 0;
    case REG_PC:
        return env->pc;
    case REG_GCSPR:
        return env->cp15.gcspr_el[arm_current_el(env)];
    default:
        return env->xregs[reg];
    }
}

/* It stays the same however often the instruction is begun. */
static uint32_t random_choice(CPUARMState *env)
{
    return random_peek(profile_core(env)->sampling_random) >> 32;
}

/* The last element, if none is active */
static unsigned first_active(CPUARMState *env, const A64Predicate *p)
{
    unsigned last = sve_vq(env) * 16 - (1 << p->esz), byte = 0;

    while (byte < last && !spe_is_active(env, p, byte)) {
        byte += 1 << p->esz;
    }
    return byte;
}

/* D17.6.6 lets a record go without the address of an inactive element. */
static bool is_accessed(CPUARMState *env, const SPEFlight *flight,
                        unsigned byte)
{
    const A64Predicate *p = &flight->predicate;

    return !(flight->sample.traits & INSN_PREDICATED) ||
           spe_is_active(env, p, p->how == PREDICATION_ANY ?
                                 first_active(env, p) : byte);
}

static uint64_t scale(const A64Address *a, uint64_t value)
{
    if (a->extend != EXTEND_NONE) {
        value = a->extend == EXTEND_SXTW ? sextract64(value, 0, 32) :
                                           extract64(value, 0, 32);
    }
    return value << a->shift;
}

/* XPACD's helper is not in qemu-system-arm, which links this file too. */
static uint64_t without_signature(CPUARMState *env, uint64_t pointer)
{
    uint64_t mask = pauth_ptr_mask(
        aa64_va_parameters(env, pointer, arm_stage1_mmu_idx(env), true, false));

    return pointer & BIT_ULL(55) ? pointer | mask : pointer & ~mask;
}

static uint64_t base_and_offset(CPUARMState *env, const A64Address *a)
{
    uint64_t base = read_register(env, a->base);

    if (a->mode == ADDRESS_AUTHENTICATED &&
        (arm_sctlr(env, arm_current_el(env)) & (SCTLR_EnDA | SCTLR_EnDB))) {
        base = without_signature(env, base);
    }
    return base + a->offset + (int64_t)a->vl_eighths * sve_vq(env) * 2 +
           (int64_t)a->svl_units * sme_vq(env) * 16;
}

/* One that both reads and writes is sampled as one of the two (D17.6.4.3). */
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

static uint64_t read_pointer(CPUARMState *env, const SPEFlight *flight)
{
    return read_register(env, flight->sample.traits & INSN_LOAD ?
                              flight->address.base : flight->address.target);
}

void spe_locate_before(CPUARMState *env, SPEFlight *flight)
{
    const A64Address *a = &flight->address;
    SPESample *s = &flight->sample;
    unsigned byte = 0, esz = flight->predicate.esz;
    uint64_t index = read_register(env, a->index);

    switch (a->mode) {
    case ADDRESS_BULK_PROLOGUE:
    case ADDRESS_BULK_REST:
    case ADDRESS_GCS_SWITCH:
        choose_direction(env, s);
        s->data_va = read_pointer(env, flight);
        flight->size_before = read_register(env, a->size);
        return;
    case ADDRESS_GATHER:
        byte = a->first_fault ? first_active(env, &flight->predicate) :
               random_choice(env) % (sve_vq(env) * 16 >> esz) << esz;
        index = env->vfp.zregs[a->vector].d[byte / 8] >> (byte % 8 * 8);
        break;
    default:
        break;
    }
    s->has_data_va = is_accessed(env, flight, byte);
    s->data_va = base_and_offset(env, a) + scale(a, index);
    if (a->mode == ADDRESS_ZERO_BLOCK) {
        s->data_va &= -(4ULL << get_dczid_bs(env_archcpu(env)));
    }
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
    uint64_t size = read_register(env, flight->address.size);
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
            s->data_va = read_register(env, a->target);
        }
    }
}
