/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Two threads fill and empty a shelf. Now and then, the count ends up wrong. */
#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>

#define ITEMS 20

static atomic_int stock = ITEMS;
static atomic_int arrived;

static void wait_for_both(void)
{
    arrived++;
    while (arrived < 2) {
        asm("yield");
    }
}

static void *deliver(void *unused)
{
    wait_for_both();
    for (int i = 0; i < ITEMS; i++) {
        stock++;
    }
    return unused;
}

static void sell(void)
{
    wait_for_both();
    for (int i = 0; i < ITEMS; i++) {
        stock = stock - 1;
    }
}

int main(void)
{
    pthread_t supplier;

    pthread_create(&supplier, NULL, deliver, NULL);
    sell();
    pthread_join(supplier, NULL);
    assert(stock == ITEMS);
    return 0;
}
