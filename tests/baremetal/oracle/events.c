/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which PMU events an instruction or an exception counts, in the model. */
#include <glib.h>
#include "events.h"

void count_instruction(Counters *c, const Cpu *cpu, uint64_t active,
                       const Execution *execution)
{
    const Insn *insn = execution->insn;
    bool is_atomic = insn->kind == INSN_ATOMIC ||
                     insn->kind == INSN_ATOMIC_STORE;
    bool is_strex = insn->kind == INSN_STORE_EXCLUSIVE;
    bool writes = execution->stored;
    /* QEMU also reads memory for a store-exclusive. */
    bool reads = execution->loaded && !is_strex &&
                 insn->kind != INSN_ATOMIC_STORE;
    uint32_t written = insn->kind == INSN_WRITE ? insn->sysreg : 0;
    const struct {
        bool holds;
        Event events[5];    /* up to the first 0 */
    } rules[] = {
        { true, { INST_RETIRED, CPU_CYCLES, INST_SPEC, OP_RETIRED, OP_SPEC } },
        { reads, { LD_RETIRED, MEM_ACCESS, MEM_ACCESS_RD, LD_SPEC,
                   LD_ANY_RETIRED } },
        { writes, { ST_RETIRED, MEM_ACCESS, MEM_ACCESS_WR } },
        { writes || is_strex, { ST_SPEC, ST_ANY_RETIRED } },
        { reads || writes || is_strex, { LDST_SPEC, LDST_ANY_RETIRED } },
        { insn->kind == INSN_LOAD_EXCLUSIVE, { LDREX_SPEC } },
        { is_strex, { STREX_SPEC,
                      writes ? STREX_PASS_SPEC : STREX_FAIL_SPEC } },
        { reads && insn->acquires, { RC_LD_SPEC } },
        { writes && insn->releases, { RC_ST_SPEC } },
        { is_atomic, { LSE_LDST_SPEC, reads ? LSE_LD_SPEC : LSE_ST_SPEC } },
        { insn->compares, { CAS_SPEC } },
        { insn->kind == INSN_BARRIER, { insn->barrier } },
        { written == TTBR0_EL1 || written == TTBR1_EL1,
          { TTBR_WRITE_RETIRED } },
        { written == CONTEXTIDR_EL1, { CID_WRITE_RETIRED } },
    };

    for (size_t i = 0; active && i < G_N_ELEMENTS(rules); i++) {
        for (size_t n = 0; rules[i].holds && n < G_N_ELEMENTS(rules->events) &&
             rules[i].events[n]; n++) {
            counters_count(c, cpu, active, rules[i].events[n]);
        }
    }
}

/* Table D14-1 */
Event exception_event(const Cpu *cpu, int to_el, RecordType type, uint64_t esr)
{
    bool in_host = has_hcr_bit(cpu, HCR_E2H) && has_hcr_bit(cpu, HCR_TGE);
    bool local = to_el == cpu->el ||
                 (cpu->el == 0 && (to_el == 1 || (to_el == 2 && in_host)));

    if (type == TYPE_IRQ) {
        return local ? EXC_IRQ : EXC_TRAP_IRQ;
    }
    if (type == TYPE_FIQ) {
        return local ? EXC_FIQ : EXC_TRAP_FIQ;
    }
    switch (type == TYPE_SERROR ? 0x2f : FIELD(esr, 26, 6)) {
    case 0x15:
        return local ? EXC_SVC : EXC_TRAP_OTHER;
    case 0x16:
        return EXC_HVC;
    case 0x17:
        return to_el == 3 ? EXC_SMC : EXC_TRAP_OTHER;
    case 0x20 ... 0x22:
    case 0x3c:
        return local ? EXC_PABORT : EXC_TRAP_PABORT;
    case 0x24 ... 0x25:
    case 0x2f:
        return local ? EXC_DABORT : EXC_TRAP_DABORT;
    default:
        return local ? EXC_UNDEF : EXC_TRAP_OTHER;
    }
}
