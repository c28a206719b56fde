/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Prints what PAC and AUT do, with one control at a time changed at random. */
#include "routines.h"

#define ROUNDS 6000

static uint64_t state = 1;

static uint64_t below(uint64_t limit)
{
    return next_random(&state) % limit;
}

#define FLIP(reg, bits) write_sysreg(reg, read_sysreg(reg) ^ (bits))

/* The upper range is not in use, so its size and granule may be anything. */
static uint64_t tcr_bit(void)
{
    static const int bits[] = {
        16, 17, 18, 19, 20, 21, 30, 37, 38, 51, 52, 60, 61,
    };

    return BIT(bits[below(ARRAY_SIZE(bits))]);
}

static uint64_t key_enable(void)
{
    static const uint64_t enables[] = { SCTLR_ENIA, SCTLR_ENIB, SCTLR_ENDA };

    return enables[below(ARRAY_SIZE(enables))];
}

static void change_a_control(void)
{
    switch (below(top_el == 3 ? 11 : 5)) {
    case 0:
    case 1:
        FLIP(tcr_el1, tcr_bit());
        break;
    case 2:
        FLIP(sctlr_el1, key_enable());
        break;
    case 3:
        write_sysreg(apiakeylo_el1, next_random(&state));
        write_sysreg(apibkeyhi_el1, next_random(&state));
        break;
    case 4:
        break;
    case 5:
        modify_sysreg(hcr_el2, HCR_API, below(4) ? HCR_API : 0);
        break;
    case 6:
        modify_sysreg(scr_el3, SCR_API, below(4) ? SCR_API : 0);
        break;
    case 7:
        set_host_mode(below(2) ? HCR_E2H | HCR_TGE : 0);
        break;
    case 8:
        FLIP(tcr_el2, below(2) ? BIT(20) : BIT(37));
        break;
    case 9:
        FLIP(sctlr_el2, key_enable());
        break;
    default:
        FLIP(tcr_el3, BIT(20));
        break;
    }
}

static uint64_t some_pointer(void)
{
    uint64_t low = next_random(&state) >> (16 + below(24));
    uint64_t pointer = below(2) ? low : ~low;

    return below(4) ? pointer : pointer ^ BIT(40 + below(24));
}

static int some_level(void)
{
    int el = below(top_el + 1);

    return el == 1 && top_el == 3 && read_sysreg(hcr_el2) & HCR_TGE ? 2 : el;
}

int main(void)
{
    count_cycles();
    for (int round = 0; round < ROUNDS; round++) {
        int routine = below(PAUTH_ROUTINES), el;
        uint64_t args[4] = { 0 };
        const Frame *end;

        change_a_control();
        el = some_level();
        args[0] = some_pointer();
        args[1] = next_random(&state);
        args[2] = BIT(below(64));
        end = catch_with(spsr_for(el), pauth_routines[routine], args);
        print("# %d at EL%d: %lx, then EL%lu ESR %lx\n", routine, el, end->x[0],
              end->el, end->esr);
    }
    check(true, "ran to the end");
    return 0;
}
