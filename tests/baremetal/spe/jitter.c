/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Prints the distances between samples that have jitter. */
#include "spe.h"

int main(void)
{
    unsigned gaps[MAX_RECORDS], count = measure_gaps(gaps);

    for (unsigned i = 0; i < count; i++) {
        print("gap %u\n", gaps[i]);
    }
    return 0;
}
