/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs the SPE tests that this machine's exception levels allow. */
#include "spe.h"

int main(void)
{
    test_sampling();
    test_accesses();
    /* These have the packets and the external aborts of FEAT_SPEv1p2. */
    if (!spe_is_v1p4()) {
        test_packets();
        test_buffer();
    }
    test_ownership();
    test_types();
    return 0;
}
