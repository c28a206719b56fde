/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Two CPUs take turns to store to a page where code and data lie side by side,
 * and to call that code. Each call must do what the bytes then say. QEMU's CPU
 * needs no cache maintenance to run the new code.
 */
#include "routines.h"

#define SLOTS           6
#define SKIP_IF_X1_ZERO 0xb4000041
#define INVERT_SKIP     BIT(24)
#define ADD_8_TO_X0     0x91002000

/*
 * Data and then a routine. Both the first byte and the last byte of the
 * routine's first TB can change the result.
 */
typedef struct Slot {
    uint64_t data;
    uint32_t move, skip, add, ret;
} Slot;

static char page[PAGE_SIZE] PAGE_ALIGNED;
static Slot *slots;
static uint64_t random, rounds, round, calls[2], stale[2];
static int turn;

static uint64_t below(uint64_t limit)
{
    return next_random(&random) % limit;
}

static Slot random_slot(void)
{
    return (Slot) {
        .move = MOV_X0(below(8)),
        .skip = SKIP_IF_X1_ZERO ^ below(2) * INVERT_SKIP,
        .add = ADD_8_TO_X0,
        .ret = RET,
    };
}

static void call(int cpu, Slot *slot)
{
    uint64_t (*function)(uint64_t, uint64_t) = (void *)&slot->move;
    uint64_t x1 = below(2);
    bool skips = x1 == !!(slot->skip & INVERT_SKIP);

    asm volatile("dsb sy; isb" : : : "memory");
    calls[cpu]++;
    stale[cpu] += function(0, x1) != (slot->move >> 5 & 7) + (skips ? 0 : 8);
}

static void store_byte(Slot *slot, const Slot *from, size_t offset)
{
    ((char *)slot)[offset] = ((const char *)from)[offset];
}

static void store_unaligned(Slot *slot, const Slot *from, size_t offset)
{
    asm volatile("ldr x9, [%1, %2]; str x9, [%0, %2]"
                 : : "r"(slot), "r"(from), "r"(offset) : "x9", "memory");
}

static void copy(Slot *slot, const Slot *from)
{
    uint64_t size = sizeof(Slot);

    asm volatile("cpyp [%0]!, [%1]!, %2!; cpym [%0]!, [%1]!, %2!;"
                 "cpye [%0]!, [%1]!, %2!"
                 : "+r"(slot), "+r"(from), "+r"(size) : : "memory", "cc");
}

/* Any mixture of two slots' bytes is a valid slot. */
static void play_round(int cpu)
{
    Slot *slot = &slots[below(SLOTS)];
    unsigned move = below(16);
    Slot other = random_slot();

    if (move < 5) {
        call(cpu, slot);
    } else if (move < 13) {
        store_byte(slot, &other, below(sizeof(Slot)));
    } else if (move < 15) {
        store_unaligned(slot, &other, below(sizeof(Slot) - 7));
    } else {
        copy(slot, &other);
    }
}

static void play(int cpu)
{
    bool over = false;

    while (!over) {
        while (__atomic_load_n(&turn, __ATOMIC_SEQ_CST) != cpu) {
            continue;
        }
        for (unsigned left = below(200); left; left--, round++) {
            play_round(cpu);
        }
        over = !cpu && round >= rounds;
        __atomic_store_n(&turn, over ? cpu : !cpu, __ATOMIC_SEQ_CST);
    }
}

static void second_main(void)
{
    cpu_reset_controls();
    /* This CPU then jumps inline, and CPU 0 through QEMU's helper. */
    count_cycles();
    play(1);
}

int main(void)
{
    random = arg_value("seed", 1);
    rounds = arg_value("rounds", 200000);
    slots = mmu_map(WINDOW(0), page, MAP_PRIVILEGED);
    for (int i = 0; i < SLOTS; i++) {
        slots[i] = random_slot();
    }
    power_on_second_cpu(second_main);
    play(0);
    for (int i = 0; i < 2; i++) {
        check(calls[i] > rounds / 10, "CPU %d made %lu calls", i, calls[i]);
        check_eq(stale[i], 0, "none of them ran old code");
    }
    return 0;
}
