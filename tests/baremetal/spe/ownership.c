/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which levels and Security states are sampled, by who owns the buffer. */
#include "spe.h"

#define BOTH_LEVELS (PMSCR_E0SPE | PMSCR_EXSPE)

enum { EL0 = BIT(0), EL1 = BIT(1), EL2 = BIT(2) };

/* Runs sled() at each level in @levels, and returns those that were sampled. */
static unsigned sampled_levels(unsigned levels)
{
    unsigned sampled = 0;

    for (int el = 0; el <= top_el; el++) {
        if (!(levels & BIT(el))) {
            continue;
        }
        spe_set_interval(256, 256);
        spe_set_buffer(buffer, buffer + BUFFER_SIZE);
        run_workload(el, sled, 1);
        write_sysreg(PMBLIMITR_EL1, 0);
        for (unsigned n = spe_collect(); n--;) {
            uint64_t offset = (records[n].pc & ADDRESS_MASK) - (uint64_t)sled;

            if (offset < 4 * SLED_LENGTH) {
                sampled |= BIT(records[n].pc >> 61 & 3);
            }
        }
    }
    return sampled;
}

static unsigned all_levels(void)
{
    return EL0 | EL1 | (have_el(2) ? EL2 : 0) | (have_el(3) ? BIT(3) : 0);
}

static uint64_t read_not_programmable(void)
{
    return read_sysreg(PMBIDR_EL1) & PMBIDR_P;
}

static void test_enables(void)
{
    check_context("PMSCR_EL1");
    spe_reset();
    for (unsigned enables = 0; enables <= BOTH_LEVELS; enables++) {
        write_sysreg(PMSCR_EL1, enables);
        check_eq(sampled_levels(all_levels()), enables, "enables %u", enables);
    }
}

static void test_e2pb(void)
{
    static const unsigned values[] = { 0, 2, 3 };

    for (size_t i = 0; i < ARRAY_SIZE(values); i++) {
        bool el2_owns = values[i] == 0;

        check_context("E2PB %u", values[i]);
        spe_reset();
        modify_sysreg(mdcr_el2, MDCR_E2PB(3), MDCR_E2PB(values[i]));
        write_sysreg(PMSCR_EL1, BOTH_LEVELS);
        write_sysreg(PMSCR_EL2, BOTH_LEVELS);
        check_eq(sampled_levels(all_levels()), EL0 | EL1 | (el2_owns ? EL2 : 0),
                 "no level above the owner is sampled");
        check_eq(run_at(1, read_not_programmable, 0), el2_owns ? PMBIDR_P : 0,
                 "PMBIDR_EL1.P at EL1");
        check_eq(run_at(2, read_not_programmable, 0), 0, "and at EL2");
    }
}

static void test_nspb(void)
{
    for (unsigned nspb = 0; nspb < 4; nspb++) {
        for (SecurityState state = NON_SECURE; state <= SECURE; state++) {
            bool owns = (state == NON_SECURE) == (nspb >= 2);

            check_context("NSPB %u, %s", nspb,
                          state == SECURE ? "Secure" : "Non-secure");
            spe_reset();
            modify_sysreg(mdcr_el3, MDCR_NSPB(3), MDCR_NSPB(nspb));
            set_security_state(state);
            write_sysreg(PMSCR_EL1, BOTH_LEVELS);
            check_eq(sampled_levels(EL0 | EL1), owns ? EL0 | EL1 : 0,
                     "only the owning state is sampled");
            if (owns) {
                check_eq(records[0].pc >> 63, state == NON_SECURE, "NS bit");
            }
            check_eq(run_at(1, read_not_programmable, 0), owns ? 0 : PMBIDR_P,
                     "PMBIDR_EL1.P");
        }
    }
}

/* In a host, the name PMSCR_EL1 means PMSCR_EL2. */
static void test_vhe_host(void)
{
    const Record *record;

    check_context("VHE host");
    spe_reset();
    modify_sysreg(mdcr_el2, MDCR_E2PB(3), 0);
    write_sysreg(contextidr_el1, 11);
    write_sysreg(contextidr_el2, 22);
    set_host_mode(HCR_E2H);
    write_sysreg(PMSCR_EL1, BOTH_LEVELS);
    for (unsigned enables = 0; enables <= BOTH_LEVELS; enables++) {
        write_sysreg(PMSCR_EL12, enables);
        check_eq(sampled_levels(EL0 | EL1), enables,
                 "PMSCR_EL12 enables %u in its guest", enables);
    }

    write_sysreg(PMSCR_EL1, PMSCR_CX);
    write_sysreg(PMSCR_EL12, BOTH_LEVELS | PMSCR_CX);
    for (int el = 0; el <= 1; el++) {
        record = sample_nth(el, load, 1);
        check(record->pc == code_address(load, el) &&
              record->context_el1 == 11 && record->context_el2 == 22,
              "the guest's EL%d has both contexts", el);
    }

    set_host_mode(HCR_E2H | HCR_TGE);
    for (unsigned enables = 0; enables <= BOTH_LEVELS; enables++) {
        write_sysreg(PMSCR_EL1, enables);
        check_eq(sampled_levels(EL0 | EL2), (enables & 1) | (enables & 2) << 1,
                 "PMSCR_EL2 enables %u in the host", enables);
    }
    write_sysreg(PMSCR_EL1, PMSCR_E0SPE | PMSCR_CX);
    record = sample_nth(0, load, 1);
    check(record->context_el1 == ABSENT && record->context_el2 == 22,
          "the host's EL0 has only the host's context");

    modify_sysreg(mdcr_el2, 0, MDCR_E2PB(3));
    check_eq(sampled_levels(EL0), 0, "and stays out of a guest's buffer");
}

static void test_aarch32(void)
{
    const Frame *frame;

    check_context("AArch32");
    spe_reset();
    frame = catch_with(SPSR_AARCH32, aarch32_sled, (uint64_t[4]) {});
    check(frame && frame_ec(frame) == EC_SVC32 && !spe_collect() &&
          read_sysreg(PMSICR_EL1) == 256, "is neither counted nor sampled");
}

void test_ownership(void)
{
    test_enables();
    test_aarch32();
    if (have_el(2)) {
        test_e2pb();
    }
    if (have_el(3)) {
        test_nspb();
    }
    if (top_el == 2) {
        test_vhe_host();
    }
}
