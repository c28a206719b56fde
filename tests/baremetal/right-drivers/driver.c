/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The course of a driver, and of each profile that it takes */
#include "driver.h"
#include "exceptions.h"

#define MAX_LOOKS 30000

Driver driver;

void in_any_order(void (*part)(Profile *p, unsigned n), Profile *p,
                  unsigned count)
{
    uint8_t order[64];

    shuffle(order, count);
    for (unsigned i = 0; i < count; i++) {
        part(p, order[i]);
    }
}

static bool can_wait_for(const Profile *p, Wait wait)
{
    switch (wait) {
    case WAIT_NOTHING:
        return true;
    case WAIT_PAUSED:
        return p->uses_pmu && p->uses_brbe && p->is_own_el;
    case WAIT_BUFFER:
        return p->uses_spe && p->is_own_el && !driver.takes_spe_interrupt;
    case WAIT_SPE_INTERRUPT:
        return p->uses_spe && driver.takes_spe_interrupt;
    default:
        return p->uses_pmu;
    }
}

static void draw_profile(Profile *p)
{
    p->is_own_el = !one_in(3);
    p->el = p->is_own_el ? driver.el : driver.role == HYPERVISOR;
    do {
        p->uses_pmu = driver.has_pmu && !one_in(4);
        p->uses_brbe = driver.has_brbe && !one_in(3);
        p->uses_spe = driver.has_spe && !one_in(3);
    } while (!p->uses_pmu && !p->uses_brbe && !p->uses_spe);
    do {
        p->wait = one_in(4) ? WAIT_NOTHING : below(WAIT_KINDS);
    } while (!can_wait_for(p, p->wait));
    p->is_discarded = !waits_for_interrupt(p) && one_in(4);
    p->poll = (Poll) { };
    p->interrupted_from = p->buffer_full_from = NEVER_REACHED;
    p->buffer_freezes_counters = p->overflow_freezes_records = false;
    p->incremented = 0;
    workload_draw(&p->workload, p->uses_pmu);
}

/* Emits an ERET to the next instruction, at @el. */
static void emit_exception_return(int from_el, int el, uint64_t unmasked)
{
    emit_write(from_el == 2 ? MSR(spsr_el2) : MSR(spsr_el1),
               spsr_for(el) & ~unmasked);
    emit(INSN("adr x0, . + 12"));
    emit(from_el == 2 ? MSR(elr_el2) : MSR(elr_el1));
    emit(INSN("eret"));
    note_synchronisation();
}

/*
 * Emits a polling loop. It gives up after MAX_LOOKS, and leaves in x2 how many
 * looks it had left.
 */
static void emit_polling(const Poll *poll, bool has_exit)
{
    uint64_t loop, exit;

    emit_move(2, MAX_LOOKS);
    loop = here();
    for (unsigned i = 0; i < ARRAY_SIZE(poll->insn) && poll->insn[i]; i++) {
        emit(poll->insn[i]);
    }
    exit = here();
    if (has_exit) {
        emit((poll->value ? INSN("tbnz w0, #0, .") : INSN("tbz w0, #0, .")) |
             poll->bit / 32 << 31 | poll->bit % 32 << 19);
    }
    emit(INSN("subs x2, x2, #1"));
    emit(INSN("b.ne .") | ((loop - here()) / 4 & 0x7ffff) << 5);
    if (has_exit) {
        aim_here(exit);
    }
}

static void emit_polling_ended(const char *name)
{
    emit_observe(2, between(name, 1, MAX_LOOKS));
}

/* Interrupts are unmasked throughout, so that one too many is noticed. */
static void emit_profiled_code(Profile *p, uint64_t started_at)
{
    bool polls = p->wait != WAIT_NOTHING && !waits_for_interrupt(p);
    uint64_t continuation = here(), arrival = 0;

    emit(INSN("adr x20, ."));
    emit(INSN("mov x21, #0"));
    if (p->is_own_el) {
        emit_needed_isb(START);
        emit(INSN("msr daifclr, #2"));
    } else {
        emit_exception_return(driver.el, p->el, SPSR_I);
    }
    if (here() - started_at > LEAD_IN * 4) {
        bail_out("the units take too long to start");
    }
    workload_emit(&p->workload);
    if (p->wait != WAIT_NOTHING) {
        emit_polling(&p->poll, polls);
    }
    if (p->is_own_el) {
        emit(INSN("msr daifset, #2"));
    } else {
        emit(p->el ? INSN("hvc #0") : INSN("svc #0"));
        arrival = p->el ? EC_HVC : EC_SVC;
    }
    aim_here(continuation);

    if (p->is_own_el && !waits_for_interrupt(p)) {
        owe(EVENTS | (polls ? READ_ORDER : 0));
    } else {
        note_synchronisation();
    }
    emit_observe(21, exactly("the exception that ends the work", UINT64_MAX,
                             waits_for_interrupt(p) ? ARRIVED_BY_IRQ :
                                                      arrival));
    if (polls) {
        emit_polling_ended("what is left of a polling loop's patience");
    }
}

/* Waits for the IRQ to go: the unit has dropped it, but the GIC may lag. */
static void emit_end_of_interrupt(void)
{
    const unsigned isr_i = 7;

    emit_needed_isb(PMU_FLAGS | SPE_SETUP);
    emit_polling(&(Poll) { { MRS(isr_el1) }, isr_i, false }, true);
    emit_polling_ended("what is left of the wait for an interrupt to end");
}

#define RUN_PHASE(units, count, phase, p) do {                              \
    for (unsigned i_ = 0; i_ < (count); i_++) {                             \
        if ((units)[i_]->phase) {                                           \
            (units)[i_]->phase(p);                                          \
        }                                                                   \
    }                                                                       \
    merge_lanes();                                                          \
} while (0)

static void emit_profile(void)
{
    static Profile profile;
    Profile *p = &profile;
    const Unit *units[LANES];
    unsigned count = 0;
    uint64_t started_at;

    /* SPE's plan bounds the PMU's, and the PMU's decides BRBE's freeze. */
    draw_profile(p);
    if (p->uses_spe) {
        units[count++] = &spe_unit;
    }
    if (p->uses_pmu) {
        units[count++] = &pmu_unit;
    }
    if (p->uses_brbe) {
        units[count++] = &brbe_unit;
    }
    RUN_PHASE(units, count, plan, p);
    workload_emit_operands(p->incremented);
    RUN_PHASE(units, count, set_up, p);
    started_at = here();
    RUN_PHASE(units, count, start, p);
    emit_profiled_code(p, started_at);
    RUN_PHASE(units, count, inspect, p);
    RUN_PHASE(units, count, collect, p);
    if (waits_for_interrupt(p)) {
        emit_end_of_interrupt();
    }
}

static void route_exceptions(void)
{
    if (driver.role == HOST) {
        set_host_mode(HCR_E2H | HCR_TGE);
    } else if (driver.role == HYPERVISOR) {
        modify_sysreg(hcr_el2, 0, HCR_IMO);
    }
    if (driver.el == 2) {
        write_sysreg(vbar_el2, driver_vectors_el2);
    } else {
        write_sysreg(vbar_el1, driver_vectors_el1);
    }
    gic_init();
    gic_enable(INTID_PMU, AS_IRQ);
    if (driver.takes_spe_interrupt) {
        gic_enable(INTID_SPE, AS_IRQ);
    }
}

void driver_generate(void)
{
    uint64_t dfr0 = read_sysreg(id_aa64dfr0_el1);

    driver.role = top_el == 2 ? below(3) : KERNEL;
    driver.el = driver.role == KERNEL ? 1 : 2;
    do {
        driver.has_pmu = !one_in(5);
        driver.has_brbe = !one_in(3) && dfr0 & BITS(0xf, 52);
        driver.has_spe = !one_in(3) && dfr0 & BITS(0xf, 32);
    } while (!driver.has_pmu && !driver.has_brbe && !driver.has_spe);
    driver.takes_spe_interrupt = driver.has_spe && one_in(2);
    route_exceptions();

    pmu_emit_boot();
    brbe_emit_boot();
    spe_emit_boot();
    if (top_el == 2) {
        emit_write(MSR(mdcr_el2), driver.mdcr_el2);
        owe(PMU_SETUP);
    }
    if (driver.el < top_el) {
        emit_exception_return(top_el, driver.el, 0);
    }
    for (unsigned left = 1 + below(MAX_PROFILES); left; left--) {
        emit_profile();
    }
}
