/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Traces for a long time with every option, and prints a hash of the bytes */
#include "ete.h"

int main(void)
{
    uint64_t hash = 0;

    print("running\n");
    for (unsigned round = 0; round < 8; round++) {
        size_t size;

        tracer_reset();
        write_sysreg(TRCCONFIGR, TRCCONFIGR_TS | round % 2 * TRCCONFIGR_CCI);
        write_sysreg(TRCCCCTLR, 1000);
        write_sysreg(TRCSYNCPR, 10);
        write_sysreg(trccntvr0, 1);
        write_sysreg(trccntrldvr0, 1);
        write_sysreg(trccntctlr0, SELECTOR_TRUE | TRCCNTCTLR_RLDSELF);
        write_sysreg(trcrsctlr2, TRCRSCTLR_GROUP(GROUP_COUNTERS) | 1);
        write_sysreg(TRCTSCTLR, 2);
        tracer_set_buffer(buffer, sizeof(buffer), TRBLIMITR_FM(TRB_CARRY_ON));
        size = trace_calls(arg_value("calls", 0));
        for (size_t i = 0; i < sizeof(buffer); i++) {
            hash = hash * 31 + buffer[i];
        }
        hash += size;
    }
    print("hash %lx\n", hash);
    return 0;
}
