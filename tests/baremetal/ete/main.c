/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The trace unit and its buffer, beside what the oracle checks */
#include "ete.h"

int main(void)
{
    gic_init();
    test_buffer();
    test_resources();
    test_context();
    return 0;
}
