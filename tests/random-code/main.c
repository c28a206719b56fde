/*
 * Runs seeded random programs, and prints digests of what each one did
 *
 * -append takes first=SEED, count=N, "verbose", and the words of
 * profiling_start(). The output is the same on every correct emulator, and a
 * seed's line does not depend on the seeds before it.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "harness.h"

int main(void)
{
    uint64_t first = arg_value("first", 1), count = arg_value("count", 1);

    verbose = has_arg("verbose");
    space_init();
    write_sysreg(vbar_el1, program_vectors);
    profiling_start();
    for (uint64_t i = 0; i < count; i++) {
        run_seed(first + i);
    }
    profiling_check();
    print_totals();
    exit_qemu(0);
}
