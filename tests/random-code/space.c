/*
 * The address space of a program, and the memory behind it
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "harness.h"
#include "mmio.h"

#define BLOCK           (PTE_VALID | BITS(3, 8) | BIT(10))
#define PAGE            (BLOCK | BIT(1))
#define TABLE           3
#define PTE_DEVICE      BIT(2)
#define PTE_EL0         BIT(6)
#define PTE_NOT_GLOBAL  BIT(11)

#define CODE            (PAGE | PTE_EL0 | PTE_READ_ONLY)
#define PRIVILEGED      (PAGE | PTE_NO_EXECUTE)
#define DATA            (PRIVILEGED | PTE_EL0)

#define RAM             0x40000000ul
/* Empty virtio-mmio slots read as constants and ignore writes. */
#define IDLE_DEVICE     0x0a000000ul

#define ENTRIES         512
#define DATA_FRAMES     4
#define ALIGNED(n)      __attribute__((aligned(n)))

typedef uint64_t Page[ENTRIES];

static Page roots[TABLES] PAGE_ALIGNED, middles[TABLES] PAGE_ALIGNED;
static Page leaves[TABLES] PAGE_ALIGNED;

/* Two variants, which differ only in their mutable instructions */
static uint32_t code[2][CODE_WORDS] ALIGNED(2 * CODE_SIZE);
static Page data[DATA_FRAMES] ALIGNED(2 * PAGE_SIZE);
static Page stack[STACK_PAGES] PAGE_ALIGNED, pool PAGE_ALIGNED;

/* Neighbours differ in their rights, or are apart in physical memory. */
static const struct {
    unsigned frame;
    uint64_t attributes;
} data_pages[DATA_PAGES] = {
    { 0, DATA }, { 2, DATA }, { 1, DATA | PTE_READ_ONLY }, { 2, DATA },
    { 3, DATA }, { 0, DATA & ~PTE_VALID }, { 0, DATA }, { 1, PRIVILEGED },
    { 3, DATA | PTE_DEVICE }, { 1, DATA },
};

uint64_t ttbr0_for(int table)
{
    return (uint64_t)roots[table] | BITS(table + 1, 48);
}

void space_init(void)
{
    /*
     * A root is also its own next table, so a walk may start at level 0 or at
     * level 1, and TxSZ can change under running code.
     */
    for (int i = 0; i < TABLES; i++) {
        bool high = i == TABLE_HIGH;

        roots[i][high ? 511 : 0] = (uint64_t)roots[i] | TABLE;
        roots[i][high ? 510 : 2] = (uint64_t)middles[i] | TABLE;
        middles[i][0] = (uint64_t)leaves[i] | TABLE;
        if (!high) {
            roots[i][1] = RAM | BLOCK;
            roots[i][UART_BASE >> 21] = UART_BASE | BLOCK | PTE_DEVICE |
                                        PTE_NO_EXECUTE;
        }
    }
    asm volatile("dsb sy" : : : "memory");
    write_sysreg(ttbr0_el1, ttbr0_for(TABLE_ASID_0));
    write_sysreg(ttbr1_el1, roots[TABLE_HIGH]);
    mmu_flush();
}

static void map(int table, unsigned page, const void *memory, unsigned pages,
                uint64_t attributes)
{
    for (unsigned i = 0; i < pages; i++) {
        leaves[table][page + i] = ((uint64_t)memory + i * PAGE_SIZE) |
                                  attributes |
                                  (table == TABLE_HIGH ? 0 : PTE_NOT_GLOBAL);
    }
}

static void map_window(int table)
{
    for (unsigned i = 0; i < 2 * CODE_PAGES; i++) {
        unsigned page = i % CODE_PAGES;

        map(table, (i == page ? PAGE_CODE : PAGE_CODE_ALIAS) + page,
            &code[below(2)][page * PAGE_SIZE / 4], 1,
            CODE | (one_in(3) ? PTE_GUARDED : 0));
    }
    for (unsigned i = 0; i < DATA_PAGES; i++) {
        map(table, PAGE_DATA + i,
            data[data_pages[i].frame ^ (table == TABLE_ASID_1)], 1,
            data_pages[i].attributes);
    }
    map(table, PAGE_CODE_WRITABLE, code, 2 * CODE_PAGES, PRIVILEGED);
    map(table, PAGE_TABLES, leaves, TABLES, PRIVILEGED);
    map(table, PAGE_DEVICE, (void *)IDLE_DEVICE, 1, DATA | PTE_DEVICE);
    map(table, PAGE_POOL, pool, 1, DATA | PTE_READ_ONLY);
    map(table, PAGE_STACK, stack, STACK_PAGES, DATA);
}

/* QEMU drops old TBs much faster under DC ZVA than word by word. */
static void clear(void *memory, size_t size)
{
    size_t step = 4 << (read_sysreg(dczid_el0) & 0xf);

    for (size_t i = 0; i < size; i += step) {
        asm volatile("dc zva, %0" : : "r"((char *)memory + i) : "memory");
    }
}

/* The caches that QEMU describes need no cleaning by address. */
static void publish_code(void)
{
    asm volatile("dsb ish; ic iallu; dsb ish; isb" : : : "memory");
}

static void load_code(void)
{
    clear(code, sizeof(code));
    for (unsigned i = 0; i < CODE_WORDS; i++) {
        if (program.code[i]) {
            code[0][i] = code[1][i] = program.code[i];
        }
    }
    for (unsigned i = 0; i < program.mutables; i++) {
        code[1][program.mutable[i]] ^= vary(0, MUTABLE_BITS);
    }
    publish_code();
}

void space_refill_pool(void)
{
    for (unsigned i = 0; i < ENTRIES; i++) {
        pool[i] = random_value(i / (2 * POOL_QUADS));
    }
}

const uint64_t *space_load(void)
{
    load_code();
    clear(stack, sizeof(stack));
    space_refill_pool();
    for (unsigned i = 0; i < DATA_FRAMES * ENTRIES; i++) {
        uint64_t bits = random_bits();

        data[i / ENTRIES][i % ENTRIES] =
            bits >> 63 ? pool[bits % ENTRIES] : bits * 3;
    }
    for (int table = 0; table < TABLES; table++) {
        map_window(table);
    }
    write_sysreg(ttbr0_el1, ttbr0_for(below(2)));
    mmu_flush();
    return pool;
}

int space_position(uint64_t address)
{
    uint64_t offset = address - (address >> 63 ? HIGH_WINDOW : LOW_WINDOW);

    offset &= ~(uint64_t)(PAGE_CODE_ALIAS * PAGE_SIZE);
    return offset < CODE_SIZE ? (int)offset / 4 : -1;
}

void space_patch(unsigned position, uint32_t word)
{
    program.code[position] = code[0][position] = code[1][position] = word;
    publish_code();
}

void space_allow_execution(uint64_t address)
{
    int table = address >> 63 ? TABLE_HIGH :
                read_sysreg(ttbr0_el1) == ttbr0_for(TABLE_ASID_1);

    leaves[table][address / PAGE_SIZE % ENTRIES] &= ~PTE_NO_EXECUTE;
    asm volatile("dsb ish; tlbi vaae1, %0; dsb ish; isb"
                 : : "r"(address << 8 >> 20) : "memory");
}

void space_record(void)
{
    for (unsigned i = 0; i < DATA_FRAMES; i++) {
        record("data", data[i], ENTRIES);
    }
    for (unsigned i = 0; i < STACK_PAGES; i++) {
        record("stack", stack[i], ENTRIES);
    }
}
