/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Control flow of many kinds, of which the arguments choose some. */
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static jmp_buf way_out;
/* These are volatile, so that the optimiser keeps each statement. */
static volatile int sink, skipped = 11;

static inline int inlined(int value)
{
    if (value % 3 == 0) {
        sink = value; /* thirds */
    }
    return value + sink;
}

static int __attribute__((noinline)) choose(int value)
{
    switch (value % 16) {
    case 0:
        sink += 3;
        break;
    case 1:
        sink ^= value;
        /* fall through */
    case 2:
        sink *= 5;
        break; /* joins */
    case 3:
        return sink - value;
    case 4:
        sink <<= 1;
        break;
    case 15:
        puts("fifteen"); /* last case */
        break;
    default:
        sink--;
    }
    return sink;
}

static int __attribute__((noinline)) descend(int depth, int jumps)
{
    if (depth == 0 && jumps) {
        longjmp(way_out, 1);
    }
    return depth ? descend(depth - 1, jumps) + sink : 0;
}

void never_called(void)
{
    sink = 7; /* never */
}

int main(int argc, char **argv)
{
    int count = atoi(argv[1]);

    for (int i = 0; i < count; i++) { /* loop */
        sink = inlined(i) + inlined(i + 1); /* body */
        if (i == skipped) {
            continue;
        }
        choose(i);
    }
    if (setjmp(way_out) == 0) {
        descend(4, count % 2);
        puts("returned");
    } else {
        puts("jumped");
    }
    if (argc > 2) {
        exit(0);
    }
    while (count > 20) {
        count /= 2;
    }
    return 0;
}
