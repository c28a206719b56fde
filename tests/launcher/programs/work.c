/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Time in the kernel, and on a line whose number brbe-perf.sh looks for. */
#include <unistd.h>

int main(void)
{
    for (int i = 0; i < 10000; i++) {
        getppid();
    }
    for (long i = 0; i < 1000000; i++) { /* the hot line */
        asm volatile("");
    }
    return 0;
}
