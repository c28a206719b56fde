/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The architecture's rules for an access to a register of BRBE or SPE. */
#include "qemu/osdep.h"
#include "access-rules.h"

static bool el2_enabled(const Board *board, const Controls *c)
{
    return board->el2 && (!board->el3 || c->scr & (SCR_NS | SCR_EEL2));
}

static uint64_t effective_hcr(const Board *board, const Controls *c)
{
    return el2_enabled(board, c) ? c->hcr : 0;
}

bool el_is_reachable(const Board *board, const Controls *c, int el)
{
    switch (el) {
    case 1:
        return !(effective_hcr(board, c) & HCR_TGE);
    case 2:
        return el2_enabled(board, c);
    case 3:
        return board->el3;
    default:
        return true;
    }
}

static bool fine_grained_trap(const Access *a)
{
    const Controls *c = a->controls;
    uint64_t traps = (a->write ? c->hdfgwtr : c->hdfgrtr) ^ HDFGXTR_NEGATIVE;

    if (a->reg->kind == INSTRUCTION) {
        traps = c->hfgitr ^ HFGITR_NEGATIVE;
    }
    return a->reg->fgt_bit && (a->write || !a->reg->fgt_spares_reads) &&
           traps & BIT_ULL(a->reg->fgt_bit) &&
           (!a->board->el3 || c->scr & SCR_FGTEN);
}

static bool traps_to_el2(const Access *a)
{
    const Controls *c = a->controls;
    unsigned closed = (c->mdcr2 & MDCR_TPMS ? BY_TPMS : 0) |
                      (c->mdcr2 & MDCR_E2PB0 ? 0 : BY_E2PB) |
                      (c->mdcr2 & MDCR_TTRF ? BY_TTRF_EL2 : 0) |
                      (c->mdcr2 & MDCR_E2TB(1) ? 0 : BY_E2TB);
    bool by_tta = a->reg->trapped_by & BY_TTA &&
                  c->cptr2 & (c->hcr & HCR_E2H ? CPACR_TTA : CPTR_TTA);

    return a->el < 3 && el2_enabled(a->board, c) &&
           (by_tta || (a->el == 1 &&
                       (fine_grained_trap(a) || a->reg->trapped_by & closed)));
}

/* The two-bit field of @mdcr for the buffer of the register's feature */
static unsigned owner_field(const Access *a, uint64_t mdcr)
{
    return mdcr / (a->feature == &feature_trbe ? MDCR_NSTB(1) : MDCR_NSPB0) % 4;
}

static bool realm_owns_buffer(const Access *a)
{
    return a->board->rme && a->controls->mdcr3 &
           (a->feature == &feature_trbe ? MDCR_NSTBE : MDCR_NSPBE);
}

static bool state_owns_buffer(const Access *a)
{
    const Controls *c = a->controls;

    return (owner_field(a, c->mdcr3) < 2) == !(c->scr & SCR_NS) &&
           !realm_owns_buffer(a) == !(c->scr & SCR_NSE);
}

static bool traps_to_el3(const Access *a)
{
    uint64_t mdcr = a->controls->mdcr3;
    bool brbe_open = mdcr & MDCR_SBRBE0 &&
                     (mdcr & MDCR_SBRBE1 || a->controls->scr & SCR_NS);
    bool buffer_open = owner_field(a, mdcr) % 2 && state_owns_buffer(a);
    unsigned closed = (brbe_open ? 0 : BY_SBRBE) |
                      (buffer_open ? 0 : BY_NSPB | BY_NSTB) |
                      (mdcr & MDCR_ENPMSN ? 0 : BY_ENPMSN) |
                      (mdcr & MDCR_TTRF ? BY_TTRF_EL3 : 0);

    return a->board->el3 && a->reg->trapped_by &
           ((a->el < 3 ? closed : 0) |
            (a->controls->cptr3 & CPTR_TTA ? BY_TTA : 0));
}

int buffer_is_foreign(const Access *a)
{
    const Controls *c = a->controls;

    if (a->el == 3) {
        return 0;
    }
    if (realm_owns_buffer(a) && owner_field(a, c->mdcr3) < 2) {
        return -1;
    }
    if (a->board->el3 && !state_owns_buffer(a)) {
        return 1;
    }
    if (a->el == 2 || !el2_enabled(a->board, c)) {
        return 0;
    }
    return owner_field(a, c->mdcr2) == 1 ? -1 : owner_field(a, c->mdcr2) == 0;
}

Outcome undefined_outcome(const Access *a)
{
    int lowest = effective_hcr(a->board, a->controls) & HCR_TGE ? 2 : 1;

    return (Outcome) { UNDEFINED, a->el ?: lowest };
}

static bool form_exists(const Access *a)
{
    switch (a->reg->kind) {
    case READ_ONLY:
    case RECORD:
        return !a->write;
    case INSTRUCTION:
        return a->write;
    case ABSENT:
        return false;
    default:
        return a->board->el2 || !a->reg->needs_el2;
    }
}

/* An EL2 register or alias, named at EL1. */
static Outcome guest_hypervisor_outcome(const Access *a, uint64_t nv)
{
    if (a->reg->kind == EL12_ALIAS && nv == (HCR_NV2 | HCR_NV)) {
        return (Outcome) {
            REACHES_MEMORY, .reg = &a->feature->registers[INDEX_EL1_CONTROL]
        };
    }
    return nv & HCR_NV ? (Outcome) { TRAPS, 2 } : undefined_outcome(a);
}

static bool redirected_to_memory(const Access *a, uint64_t nv)
{
    uint64_t needed = HCR_NV2 | HCR_NV |
                      (a->reg->kind == EL1_CONTROL ? HCR_NV1 : 0);

    return a->el == 1 && a->reg->vncr_offset && (nv & needed) == needed;
}

Outcome access_outcome(const Access *a)
{
    const Register *table = a->feature->registers;
    uint64_t hcr = effective_hcr(a->board, a->controls);
    uint64_t nv = hcr & (HCR_NV2 | HCR_NV1 | HCR_NV);
    RegisterKind kind = a->reg->kind;

    if (a->el == 0 || !form_exists(a)) {
        return undefined_outcome(a);
    }
    if (a->el == 1 && (kind == EL2_CONTROL || kind == EL12_ALIAS)) {
        return guest_hypervisor_outcome(a, nv);
    }
    if (kind == EL12_ALIAS && !(hcr & HCR_E2H)) {
        return undefined_outcome(a);
    }
    if (a->el == 1 && a->reg->trapped_by & BY_TTA &&
        a->controls->cpacr & CPACR_TTA) {
        return (Outcome) { TRAPS, 1 };
    }
    if (traps_to_el2(a)) {
        return (Outcome) { TRAPS, 2 };
    }
    if (traps_to_el3(a)) {
        return (Outcome) { TRAPS, 3 };
    }
    if (redirected_to_memory(a, nv)) {
        return (Outcome) { REACHES_MEMORY, .reg = a->reg };
    }
    if (kind == EL2_CONTROL && !a->board->el2) {
        return (Outcome) { IGNORED };
    }
    if (kind == EL12_ALIAS) {
        return (Outcome) { REACHES_REGISTER, .reg = &table[INDEX_EL1_CONTROL] };
    }
    if (kind == EL1_CONTROL && a->el == 2 && hcr & HCR_E2H) {
        return (Outcome) { REACHES_REGISTER, .reg = &table[INDEX_EL2_CONTROL] };
    }
    return (Outcome) { REACHES_REGISTER, .reg = a->reg };
}

uint32_t trap_syndrome(uint32_t insn)
{
    return ESR_SYSREG_TRAP |
           extract32(insn, 19, 2) << 20 |   /* op0 */
           extract32(insn, 5, 3) << 17 |    /* op2 */
           extract32(insn, 16, 3) << 14 |   /* op1 */
           extract32(insn, 12, 4) << 10 |   /* CRn */
           extract32(insn, 0, 5) << 5 |     /* Rt */
           extract32(insn, 8, 4) << 1 |     /* CRm */
           extract32(insn, 21, 1);          /* a read */
}

Controls open_controls(uint64_t scr)
{
    return (Controls) {
        .scr = scr | SCR_RW | SCR_FGTEN,
        .mdcr3 = MDCR_SBRBE0 | MDCR_SBRBE1 | MDCR_ENPMSN | MDCR_NSPB0 |
                 MDCR_NSTB(1) | (scr & SCR_NS ? MDCR_NSPB1 | MDCR_NSTB(2) : 0) |
                 (scr & SCR_NSE ? MDCR_NSPBE | MDCR_NSTBE : 0),
        .hcr = HCR_RW,
        .mdcr2 = MDCR_E2PB(3) | MDCR_E2TB(3),
        .hdfgrtr = HDFGXTR_NEGATIVE,
        .hdfgwtr = HDFGXTR_NEGATIVE,
        .hfgitr = HFGITR_NEGATIVE,
    };
}

void queue_controls(Stub *stub, const Controls *c)
{
    int el = stub->top_el;

    if (el == 3) {
        stub_queue(stub, el, INSN_MSR(SCR_EL3), c->scr);
        stub_queue(stub, el, INSN_MSR(MDCR_EL3), c->mdcr3);
        stub_queue(stub, el, INSN_MSR(CPTR_EL3), c->cptr3);
    }
    /* HCR_EL2.E2H would redirect the next write. */
    if (el == 2) {
        stub_queue(stub, el, INSN_MSR(HCR_EL2), HCR_RW);
    }
    stub_queue(stub, el, INSN_MSR(CPACR_EL1), c->cpacr);
    if (stub->board->el2) {
        stub_queue(stub, el, INSN_MSR(CPTR_EL2), c->cptr2);
        stub_queue(stub, el, INSN_MSR(HCR_EL2), c->hcr);
        stub_queue(stub, el, INSN_MSR(MDCR_EL2), c->mdcr2);
        stub_queue(stub, el, INSN_MSR(HDFGRTR_EL2), c->hdfgrtr);
        stub_queue(stub, el, INSN_MSR(HDFGWTR_EL2), c->hdfgwtr);
        stub_queue(stub, el, INSN_MSR(HFGITR_EL2), c->hfgitr);
        stub_queue(stub, el, INSN_MSR(VNCR_EL2), VNCR_PAGE);
    }
}

uint64_t seldom(GRand *rand, uint64_t bits)
{
    uint64_t chosen = g_rand_int(rand) & g_rand_int(rand);

    return (chosen << 32 | (g_rand_int(rand) & g_rand_int(rand))) & bits;
}
