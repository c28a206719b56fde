/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Prohibited regions: tours of the exception levels under every control. */
#include "trace/records.h"

/* Tries every value of the bits of "varied", with the others as in "base". */
static bool all_match(const Step *trace, const Recording *base,
                      const Recording *varied)
{
    Recording r = *base;
    Probe probe = { .trace = trace, .recording = &r };
    const uint64_t masks[] = {
        varied->brbcr_el1, have_el(2) ? varied->brbcr_el2 : 0,
        varied->brbfcr, have_el(3) ? varied->mdcr_el3 : 0,
    };
    uint64_t *fields[] = { &r.brbcr_el1, &r.brbcr_el2, &r.brbfcr, &r.mdcr_el3 };
    size_t carry = 0;

    for (size_t i = 0; i < ARRAY_SIZE(masks); i++) {
        *fields[i] &= ~masks[i];
    }
    while (carry < ARRAY_SIZE(masks)) {
        if (!records_match(&probe)) {
            print("# BRBCR_EL1 %lx, BRBCR_EL2 %lx, BRBFCR %lx, MDCR_EL3 %lx\n",
                  r.brbcr_el1, r.brbcr_el2, r.brbfcr, r.mdcr_el3);
            return false;
        }
        for (carry = 0; carry < ARRAY_SIZE(masks); carry++) {
            uint64_t mask = masks[carry];
            uint64_t next = next_subset(*fields[carry] & mask, mask);

            *fields[carry] = (*fields[carry] & ~mask) | next;
            if (next) {
                break;
            }
        }
    }
    return true;
}

static void test_tour(const Step *tour)
{
    const uint64_t gates = BRBCR_ENABLES | BRBCR_ERTN | BRBCR_EXCEPTION;
    const uint64_t extras = BRBCR_CC | BRBCR_MPRED;
    const Recording only_exceptions = {
        .mdcr_el3 = record_everything.mdcr_el3,
    };

    check(all_match(tour, &record_everything,
                    &(Recording) { .brbcr_el1 = gates, .brbcr_el2 = gates }),
          "each level's enable, EXCEPTION and ERTN");
    check(all_match(tour, &record_everything,
                    &(Recording) { .brbcr_el1 = extras, .brbcr_el2 = extras }),
          "CC and MPRED need both control registers");
    check(all_match(tour, &record_everything,
                    &(Recording) { .brbfcr = BRBFCR_PAUSED | BRBFCR_ENI }),
          "PAUSED stops exception records, and the filters do not");
    check(all_match(tour, &only_exceptions,
                    &(Recording) { .brbcr_el1 = gates, .brbcr_el2 = gates }),
          "exception records, with no branch type and no cycle count");
}

static void test_el3_controls(void)
{
    const Recording el3_bits = {
        .mdcr_el3 = MDCR_SBRBE(3) | MDCR_E3BREC | MDCR_E3BREW,
    };
    const Recording nothing_below = { .brbfcr = BRBFCR_ALL };

    if (have_el(2)) {
        check(all_match(tour_from_el3, &record_everything, &el3_bits),
              "SBRBE, E3BREC and E3BREW");
        check(all_match(tour_from_el3, &nothing_below, &el3_bits),
              "EL3 needs no bit of BRBCR");
    }
    check(all_match(smc_from_el1, &record_everything, &el3_bits),
          "SBRBE, E3BREC and E3BREW around EL1");
}

static void test_secure_without_el2(void)
{
    set_security_state(SECURE);
    modify_sysreg(scr_el3, SCR_EEL2, 0);
    modify_sysreg(hcr_el2, 0, HCR_TGE);
    check_context("Secure, EL2 disabled with TGE set");
    test_tour(tour_from_el1);
}

int main(void)
{
    check_eq(have_brbe_v1p1(), !has_arg("no-v1p1"), "ID_AA64DFR0_EL1.BRBE");
    check_eq(have_realm(), has_arg("realm"), "ID_AA64PFR0_EL1.RME");
    test_tour(longest_tour());

    if (have_el(2)) {
        check_context("E2H");
        set_host_mode(HCR_E2H | HCR_TGE);
        test_tour(tour_from_host);
        check_context("TGE without E2H");
        set_host_mode(HCR_TGE);
        test_tour(tour_without_e2h);
        set_host_mode(0);
    }
    if (have_el(3)) {
        do {
            check_context("%s", security_state_name());
            test_el3_controls();
        } while (next_security_state());
        if (have_el(2)) {
            test_secure_without_el2();
        }
    }
    return 0;
}
