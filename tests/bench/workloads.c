/*
 * The benchmark's own workloads, for Linux and for bare metal
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include <stdint.h>
#include "workloads.h"

#define SORT_ITEMS 20000
#define SORT_ROUNDS 25

static uint32_t items[SORT_ITEMS];

static void quicksort(int low, int high)
{
    while (low < high) {
        uint32_t pivot = items[(low + high) / 2];
        int left = low, right = high;

        while (left <= right) {
            while (items[left] < pivot) {
                left++;
            }
            while (items[right] > pivot) {
                right--;
            }
            if (left <= right) {
                uint32_t moved = items[left];

                items[left++] = items[right];
                items[right--] = moved;
            }
        }
        quicksort(low, right);
        low = left;
    }
}

bool run_sort(void)
{
    uint32_t seed = 1;
    bool sorted = true;

    for (int round = 0; round < SORT_ROUNDS; round++) {
        for (int i = 0; i < SORT_ITEMS; i++) {
            items[i] = seed = seed * 1664525 + 1013904223;
        }
        quicksort(0, SORT_ITEMS - 1);
        for (int i = 1; i < SORT_ITEMS; i++) {
            sorted &= items[i - 1] <= items[i];
        }
    }
    return sorted;
}

static __attribute__((noipa)) unsigned fibonacci(unsigned n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

bool run_recursion(void)
{
    return fibonacci(33) == 3524578;
}

/* The worst case: every second instruction is a taken branch. */
bool run_loop(void)
{
    uint64_t rounds = 80000000;

    asm volatile("1: subs %0, %0, #1; b.ne 1b" : "+r"(rounds) : : "cc");
    return rounds == 0;
}
