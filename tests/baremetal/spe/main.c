/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs the SPE tests that this machine's exception levels allow. */
#include "spe.h"

int main(void)
{
    test_sampling();
    test_packets();
    test_accesses();
    test_buffer();
    test_ownership();
    return 0;
}
