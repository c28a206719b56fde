/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Makes an access and checks where it went. The cell that an access should
 * reach holds a routine that returns a unique number, so a load, a call and a
 * store can each be traced to their cell.
 */
#include "log.h"
#include "probe.h"
#include "stub.h"
#include "walk.h"

#define MOVZ_W0(n)      (0x52800000 | (n) % 0x10000 << 5)
#define MOVK_W0_TOP(n)  (0x72a00000 | (n) / 0x10000 << 5)
#define SVC             0xd4000001
#define FSC_MASK        0x3f

typedef struct Cell {
    uint64_t moves, svc, beside;
} Cell;

static uint32_t serial;

static uint64_t new_moves(void)
{
    serial++;
    return MOVZ_W0(serial) | BITS(MOVK_W0_TOP(serial), 32);
}

static uint64_t number_in(uint64_t moves)
{
    return (moves >> 5 & 0xffff) | (moves >> 37 & 0xffff) << 16;
}

static uint64_t make(Access access, uint64_t data)
{
    static const char *const routines[][2] = {
        [LOAD] = { stub_load, stub_load_unprivileged },
        [STORE] = { stub_store, stub_store_unprivileged },
        [CALL] = { stub_call },
        [GCS_STORE] = { stub_gcs_store },
    };

    return cpu_run(access.mode == AT_EL0 ? 0 : regime_el(),
                   access.mode == UNDER_PAN,
                   routines[access.kind][access.mode == AS_IF_EL0], data,
                   access.address);
}

/* The exception that ended the stub's routine, in the form of a Walk's fault */
static unsigned last_fault(void)
{
    int el = read_sysreg(spsr_el3) >> 2 & 3;
    uint64_t esr = el == 1 ? read_sysreg(esr_el1) :
                   el == 2 ? read_sysreg(esr_el2) : read_sysreg(esr_el3);

    switch (esr >> 26 & 0x3f) {
    case EC_SVC:
        return NO_FAULT;
    case EC_IABORT_LOWER:
    case EC_IABORT:
    case EC_DABORT_LOWER:
    case EC_DABORT:
        return (esr & FSC_MASK) | (el > regime_el() ? FAULT_AT_STAGE2 : 0);
    default:
        return esr;
    }
}

/*
 * The memory model has TLBs of its own, whose output only its caches see. So
 * evict the right line: a load that does not refill it went somewhere else.
 * At EL3 this program's own refills would be counted too.
 */
static bool expect_refill(const Cpu *cpu, Access access, const Cell *cell)
{
    if (!cpu->counts || access.kind != LOAD || regime_el() == 3 ||
        !has_memory_model()) {
        return false;
    }
    asm volatile("dc civac, %0; dsb sy" : : "r"(cell) : "memory");
    write_sysreg(pmevcntr0_el0, 0);
    return true;
}

static Verdict differs(const Cpu *cpu, Access access, const Walk *want,
                       const char *what, uint64_t got, uint64_t wanted)
{
    static const char *const kinds[] = { "load", "store", "call", "GCS store" };
    static const char *const modes[] = {
        "privileged", "under PAN", "as if at EL0", "at EL0",
    };

    LOG("CPU %lu: %s %s, address %lx", cpu->index, kinds[access.kind],
        modes[access.mode], access.address);
    for (unsigned stage = 0; stage < want->stages; stage++) {
        LOG("  stage %lu has %lx at level %ld", stage + 1,
            *want->leaves[stage].slot, want->leaves[stage].level);
    }
    LOG("  %s %lx, and the tables say %lx", what, got, wanted);
    return DIFFERS;
}

Verdict probe(const Cpu *cpu, Access access)
{
    Walk want = walk(cpu, access);
    Cell *cell = (Cell *)want.physical;
    bool writes = access.kind == STORE || access.kind == GCS_STORE;
    uint64_t data = new_moves(), got, wanted;
    unsigned offset = writes && serial % 2 ? offsetof(Cell, beside) : 0;
    bool must_refill = false;

    if (want.fault == NO_FAULT) {
        if (want.physical < ARENA_START || want.physical >= RAM_END) {
            return NOT_TRIED;
        }
        if (!cell->svc) {
            cell->moves = new_moves();
            cell->svc = SVC;
            asm volatile("dsb sy" : : : "memory");
        }
        must_refill = expect_refill(cpu, access, cell);
    }
    access.address += offset;
    got = make(access, data);
    if (last_fault() != want.fault) {
        return differs(cpu, access, &want, "its fault (fff for none) is",
                       last_fault(), want.fault);
    }
    if (want.fault != NO_FAULT) {
        return FAULTED;
    }
    if (writes) {
        got = offset ? cell->beside : cell->moves;
    }
    wanted = writes ? data :
             access.kind == CALL ? number_in(cell->moves) : cell->moves;
    if (got != wanted) {
        return differs(cpu, access, &want, "its data is", got, wanted);
    }
    if (!walk_left_its_marks(&want, access)) {
        return differs(cpu, access, &want, "accessed and dirty are", 0, 1);
    }
    if (must_refill && read_sysreg(pmevcntr0_el0) != 1) {
        return differs(cpu, access, &want, "its count of L1D refills is",
                       read_sysreg(pmevcntr0_el0), 1);
    }
    return REACHED;
}

void probe_blindly(Access access)
{
    access.kind = LOAD;
    make(access, 0);
}
