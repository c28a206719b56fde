/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Traces aarch32-code.s, and prints what aarch32-test.c needs to decode that */
#include "ete.h"

#define SPSR_USER32 0x1d0
#define SCTLR_CP15BEN BIT(5)
#define ROUNDS 16

int main(void)
{
    static uint64_t stack[32];
    const uint64_t args[4] = { ROUNDS, (uint64_t)(stack + ARRAY_SIZE(stack)) };
    size_t size;

    tracer_reset();
    modify_sysreg(sctlr_el1, 0, SCTLR_CP15BEN);
    write_sysreg(TRCSYNCPR, 8);
    write_sysreg(TRCCONFIGR, arg_value("config", 0));
    /* A range that holds all of the code, and so changes nothing */
    write_sysreg(trcacvr0, code);
    write_sysreg(trcacvr1, code + PAGE_SIZE);
    write_sysreg(trcacatr1, 0);
    write_sysreg(TRCVIIECTLR, arg_value("includes", 0));
    tracer_start();
    catch_with(SPSR_USER32, code, args);
    size = tracer_stop();
    print("%lx %lx %lx %lx %lx %lx", (uint64_t)code, read_sysreg(TRCIDR0),
          read_sysreg(TRCIDR1), read_sysreg(TRCIDR2), read_sysreg(TRCDEVARCH),
          read_sysreg(TRCCONFIGR));
    for (size_t i = 0; i < size; i++) {
        print(" %x", buffer[i]);
    }
    print("\n");
    return 0;
}
