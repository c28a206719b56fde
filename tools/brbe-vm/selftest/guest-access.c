/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The units' registers, from D24, and a guest with a stub for each access. */
#include "guest-access.h"

#include <stdio.h>
#include <sys/mman.h>

#include "case.h"
#include "maze.h"

#define SYSTEM(op0, op1, crn, crm, op2) \
    (0xd5000000 | (op0) << 19 | (op1) << 16 | (crn) << 12 | (crm) << 8 | \
     (op2) << 5)
#define READS (1 << 21)
#define XZR 31
#define ISB 0xd5033fdf
#define MOV_X1_1 0xd2800021

#define ID_AA64DFR0_EL1 SYSTEM(3, 0, 0, 5, 0)
#define VBAR_EL1 ARM64_SYS_REG(3, 0, 12, 0, 0)
#define SYNCHRONOUS_VECTOR 0x200
#define FIRST_STUB 0x800
#define STUB_WORDS 3
#define RECORDS_IN_BANK 32

typedef struct {
    Unit unit;
    const char *name;
    uint32_t instruction;       /* an MSR from x0, or a SYS */
    uint64_t patterns[2];
} Register;

/* A write goes through these in order. */
static const Register registers[] = {
    { BRBE, "BRBCR_EL1", SYSTEM(2, 1, 9, 0, 0), { BIT(3), BIT(4) } },
    /* Paused, and with one kind of branch */
    { BRBE, "BRBFCR_EL1", SYSTEM(2, 1, 9, 0, 1), { 0x20080, 0x40080 } },
    { BRBE, "BRB IALL", SYSTEM(1, 1, 7, 2, 4) | XZR, { 0 } },
    /* A valid direct branch, or call, at EL0 */
    { BRBE, "BRBINFINJ_EL1", SYSTEM(2, 1, 9, 1, 0), { 0x3, 0x203 } },
    { BRBE, "BRBSRCINJ_EL1", SYSTEM(2, 1, 9, 1, 1), { 0x1110, 0x2220 } },
    { BRBE, "BRBTGTINJ_EL1", SYSTEM(2, 1, 9, 1, 2), { 0x3330, 0x4440 } },
    { BRBE, "BRB INJ", SYSTEM(1, 1, 7, 2, 5) | XZR, { 0 } },
    { BRBE, "BRBTS_EL1", SYSTEM(2, 1, 9, 0, 2), { 0x5555, 0x6666 } },

    { SPE, "PMSCR_EL1", SYSTEM(3, 0, 9, 9, 0), { BIT(3), BIT(5) } },
    { SPE, "PMBLIMITR_EL1", SYSTEM(3, 0, 9, 10, 0), { 0x11000, 0x22000 } },
    { SPE, "PMBPTR_EL1", SYSTEM(3, 0, 9, 10, 1), { 0x10000, 0x20000 } },
    { SPE, "PMBSR_EL1", SYSTEM(3, 0, 9, 10, 3), { BIT(16), 0 } },
    { SPE, "PMSICR_EL1", SYSTEM(3, 0, 9, 9, 2), { 0x111100, 0x222200 } },
    { SPE, "PMSIRR_EL1", SYSTEM(3, 0, 9, 9, 3), { 0x333300, 0x444400 } },
    /* Keep only loads, or only stores */
    { SPE, "PMSFCR_EL1", SYSTEM(3, 0, 9, 9, 4), { 0x20002, 0x40002 } },
    { SPE, "PMSEVFR_EL1", SYSTEM(3, 0, 9, 9, 5), { BIT(3), BIT(5) } },
    { SPE, "PMSLATFR_EL1", SYSTEM(3, 0, 9, 9, 6), { 0x77, 0x88 } },

    { TRACE, "TRCPRGCTLR", SYSTEM(2, 1, 0, 1, 0), { 0, 0 } },
    { TRACE, "TRCCONFIGR", SYSTEM(2, 1, 0, 4, 0), { 0x9, 0x41 } },
    /* Each leaves an EL out. */
    { TRACE, "TRCVICTLR", SYSTEM(2, 1, 0, 0, 2), { 0x100201, 0x200201 } },
    { TRACE, "TRFCR_EL1", SYSTEM(3, 0, 1, 2, 1), { 0x20, 0x60 } },
    { TRACE, "TRBLIMITR_EL1", SYSTEM(3, 0, 9, 11, 0), { 0x11000, 0x22000 } },
    { TRACE, "TRBPTR_EL1", SYSTEM(3, 0, 9, 11, 1), { 0x10000, 0x20000 } },
    { TRACE, "TRBBASER_EL1", SYSTEM(3, 0, 9, 11, 2), { 0x10000, 0x20000 } },
    { TRACE, "TRBSR_EL1", SYSTEM(3, 0, 9, 11, 3), { BIT(17), BIT(20) } },
    /* Stopped, and with every counter reset */
    { PMU, "PMCR_EL0", SYSTEM(3, 3, 9, 12, 0), { 0x46, 0x66 } },
    { PMU, "PMCNTENCLR_EL0", SYSTEM(3, 3, 9, 12, 2), { ~0U, ~0U } },
    { PMU, "PMCNTENSET_EL0", SYSTEM(3, 3, 9, 12, 1), { BIT(0), BIT(31) } },
    { PMU, "PMINTENCLR_EL1", SYSTEM(3, 0, 9, 14, 2), { ~0U, ~0U } },
    { PMU, "PMINTENSET_EL1", SYSTEM(3, 0, 9, 14, 1), { BIT(0), BIT(31) } },
    { PMU, "PMOVSCLR_EL0", SYSTEM(3, 3, 9, 12, 3), { ~0U, ~0U } },
    { PMU, "PMOVSSET_EL0", SYSTEM(3, 3, 9, 14, 3), { BIT(31), BIT(0) } },
    { PMU, "PMSELR_EL0", SYSTEM(3, 3, 9, 12, 5), { 1, 31 } },
    { PMU, "PMUSERENR_EL0", SYSTEM(3, 3, 9, 14, 0), { BIT(2), BIT(3) } },
    { PMU, "PMEVTYPER0_EL0", SYSTEM(3, 3, 14, 12, 0), { 0x06, 0x07 } },
    { PMU, "PMCCFILTR_EL0", SYSTEM(3, 3, 14, 15, 7), { BIT(30), BIT(31) } },
    { PMU, "PMEVCNTR0_EL0", SYSTEM(3, 3, 14, 8, 0), { 0x1111, 0x2222 } },
    { PMU, "PMCCNTR_EL0", SYSTEM(3, 3, 9, 13, 0), { 0x3333, 0x4444 } },
};

/* Each register has two stubs; the records and the ID register have one. */
enum {
    RECORD_STUBS = 2 * ARRAY_SIZE(registers),
    ID_STUB = RECORD_STUBS + 3 * RECORDS_IN_BANK,
    STUBS,
};

static uint32_t instruction_of(unsigned stub)
{
    unsigned record = (stub - RECORD_STUBS) / 3;
    unsigned part = (stub - RECORD_STUBS) % 3;

    if (stub < RECORD_STUBS) {
        return registers[stub / 2].instruction | (stub % 2 ? READS : 0);
    }
    return READS | (stub == ID_STUB ? ID_AA64DFR0_EL1 :
                    SYSTEM(2, 1, 8, record % 16, record / 16 * 4 + part));
}

Vcpu accessor_make(void)
{
    uint32_t *code = mmap(NULL, MAZE_SIZE, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    uint32_t *next;
    Vcpu guest;

    checked(code == MAP_FAILED ? -1 : 0, "mmap of the guest");
    code[SYNCHRONOUS_VECTOR / 4] = MOV_X1_1;
    code[SYNCHRONOUS_VECTOR / 4 + 1] = STR_XZR_X2;
    next = code + FIRST_STUB / 4;
    for (unsigned stub = 0; stub < STUBS; stub++) {
        *next++ = instruction_of(stub);
        *next++ = ISB;
        *next++ = STR_XZR_X2;
    }
    guest = vcpu_make(code, true);
    vcpu_set_system_register(&guest, VBAR_EL1, GUEST_CODE);
    vcpu_set(&guest, 2, 0);
    return guest;
}

static void run_stub(const Vcpu *guest, unsigned stub, uint64_t value,
                     const char *name, Outcome *outcome)
{
    typeof(&outcome->accesses[0]) access = &outcome->accesses[outcome->count++];

    vcpu_set(guest, 0, value);
    vcpu_set(guest, 1, false);
    vcpu_run(guest, GUEST_CODE + FIRST_STUB + 4 * STUB_WORDS * stub);
    snprintf(access->name, sizeof(access->name), "%s", name);
    access->value = vcpu_get(guest, 0);
    access->is_undefined = vcpu_get(guest, 1);
}

bool accessor_is_offered(const Vcpu *guest, Unit unit)
{
    static const unsigned fields[] = {
        [BRBE] = 52, [SPE] = 32, [PMU] = 8, [TRACE] = 44,
    };
    Outcome id = { 0 };

    run_stub(guest, ID_STUB, 0, "", &id);
    return id.accesses[0].value >> fields[unit] & 0xf;
}

Outcome accessor_read(const Vcpu *guest, Unit unit)
{
    static const char *const parts[] = { "INF", "SRC", "TGT" };
    Outcome outcome = { 0 };

    for (unsigned i = 0; i < ARRAY_SIZE(registers); i++) {
        if (registers[i].unit == unit && !(registers[i].instruction & XZR)) {
            run_stub(guest, 2 * i + 1, 0, registers[i].name, &outcome);
        }
    }
    for (unsigned i = 0; unit == BRBE && i < 3 * RECORDS_IN_BANK; i++) {
        char name[16];

        snprintf(name, sizeof(name), "BRB%s%u_EL1", parts[i % 3], i / 3);
        run_stub(guest, RECORD_STUBS + i, 0, name, &outcome);
    }
    return outcome;
}

Outcome accessor_write(const Vcpu *guest, Unit unit, unsigned pattern)
{
    Outcome outcome = { 0 };

    for (unsigned i = 0; i < ARRAY_SIZE(registers); i++) {
        if (registers[i].unit == unit) {
            run_stub(guest, 2 * i, registers[i].patterns[pattern],
                     registers[i].name, &outcome);
        }
    }
    return outcome;
}
