/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Runs the SPE tests that this machine's exception levels allow. */
#include "spe.h"

int main(void)
{
    test_sampling();
    test_accesses();
    /* These two tests expect FEAT_SPEv1p2's packets and external aborts. */
    if (!spe_is_v1p4()) {
        test_packets();
        test_buffer();
    }
    test_ownership();
    test_types();
    return 0;
}
