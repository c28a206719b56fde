/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Two threads, each with a counter that the other never touches. */
#include <pthread.h>
#include <stdatomic.h>

#ifndef ALIGNMENT
#define ALIGNMENT 8
#endif

static struct {
    _Alignas(ALIGNMENT) atomic_long value;
} counters[2] __attribute__((aligned(64)));

static void *count(void *counter)
{
    for (long i = 0; i < 3000000; i++) {
        atomic_fetch_add_explicit((atomic_long *)counter, 1,
                                  memory_order_relaxed);
    }
    return NULL;
}

int main(void)
{
    pthread_t other;

    if (pthread_create(&other, NULL, count, &counters[1].value)) {
        return 1;
    }
    count(&counters[0].value);
    return pthread_join(other, NULL);
}
