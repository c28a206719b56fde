/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Plans and runs a trace. */
#include "mmio.h"
#include "records.h"

#define TEXT            0x40200000ul
#define ALIAS_PAGES     96
#define ALIAS           WINDOW(256)
#define SPSR_AIF        (SPSR_A | SPSR_I | SPSR_F)

static char data[2 * PAGE_SIZE] PAGE_ALIGNED;

bool in_host(void)
{
    return top_el == 2 && (read_sysreg(hcr_el2) & HCR_E2H);
}

bool have_realm(void)
{
    return have_el(3) && (read_sysreg(id_aa64pfr0_el1) >> 52 & 0xf);
}

SecurityState security_state(void)
{
    uint64_t scr = have_el(3) ? read_sysreg(scr_el3) : SCR_NS;

    return scr & SCR_NSE ? REALM : scr & SCR_NS ? NON_SECURE : SECURE;
}

const char *security_state_name(void)
{
    static const char *const names[] = { "Non-secure", "Secure", "Realm" };

    return names[security_state()];
}

bool next_security_state(void)
{
    SecurityState next = (security_state() + 1) % (have_realm() ? 3 : 2);

    if (!have_el(3)) {
        return false;
    }
    set_security_state(next);
    return next != NON_SECURE;
}

uint64_t probe_alias(uint64_t attributes)
{
    for (uint64_t i = 0; i < ALIAS_PAGES * PAGE_SIZE; i += PAGE_SIZE) {
        mmu_map(ALIAS + i, (void *)(TEXT + i), attributes);
    }
    return (uint64_t)ALIAS - TEXT;
}

Path *probe_plan(const Probe *probe)
{
    static Path path;
    const uint32_t *eret = &probe_enter[top_el - 1][15];
    Step *step = path.steps;

    *step++ = (Step) { (uint64_t)(eret - 1), RETIRES, top_el, 0, false };
    *step++ = (Step) { (uint64_t)eret, JUMP(TYPE_ERET), top_el, 0, false };
    for (const Step *from = probe->trace; from->what; from++, step++) {
        if (step == &path.steps[ARRAY_SIZE(path.steps) - 1]) {
            bail_out("the trace is too long");
        }
        *step = *from;
        step->pc += probe->offset;
        step->aarch32 = from->el == AARCH32_EL0;
        if (from->el >= PROBE_EL) {
            step->el = step->aarch32 ? 0 : probe->el;
        }
    }
    path.length = step - path.steps;
    return &path;
}

static void set_vectors(const char *el1, const char *el2, const char *el3)
{
    if (in_host()) {
        write_sysreg(vbar_el12, el1);
    } else {
        write_sysreg(vbar_el1, el1);
    }
    if (have_el(2)) {
        write_sysreg(vbar_el2, el2);
    }
    if (have_el(3)) {
        write_sysreg(vbar_el3, el3);
    }
}

bool probe_run(const Probe *probe, Path *path)
{
    const Step *first = &path->steps[ENTRY_STEPS];
    const Step *last = &path->steps[path->length - 1];
    uint64_t spsr = first->aarch32 ? SPSR_AARCH32 | SPSR_AIF
                                   : spsr_for(first->el);
    uint64_t start[] = {
        first->pc,
        (probe->unmasked ? spsr & ~SPSR_DAIF : spsr) | probe->spsr,
        probe->pmcr,
        probe->recording ? probe->recording->brbfcr : 0,
        (uint64_t)data, UNMAPPED, UART_BASE, probe->arg,
    };

    probe_uses_brbe = probe->recording != NULL;
    if (probe->recording) {
        brbe_configure(probe->recording);
    }
    set_vectors(probe_vectors[0], probe_vectors[1], probe_vectors[2]);
    path->end = *catch_at(top_el, probe_enter[top_el - 1], (uint64_t)start);
    set_vectors(vectors_el1, vectors_el2, vectors_el3);
    if (probe->recording) {
        /*
         * Clear the controls, as Linux does: what the records read as must not
         * depend on them.
         */
        brbe_configure(&(Recording) { .mdcr_el3 = MDCR_SBRBE(3) });
    }

    path->ended_paused = path->end.x[27] & BRBFCR_PAUSED;
    path->steps[path->length] = (Step) {
        .pc = (uint64_t)probe_vectors[path->end.el - 1] + path->end.vector,
        .el = path->end.el,
    };
    if (path->end.elr != last->pc) {
        print("# ended at %lx, not %lx: EL%lu, vector %lx, ESR %lx\n",
              path->end.elr, last->pc, path->end.el, path->end.vector,
              path->end.esr);
    }
    return path->end.elr == last->pc;
}
