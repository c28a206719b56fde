/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Two CPUs take turns to remap pages, reuse ASIDs and rewrite code, with the
 * least TLBI that will do. Then each load and call must reach what the tables
 * say. Both CPUs generate the same random numbers, and so know each other's
 * moves.
 */
#include "routines.h"

#define PAGES           8
#define FRAMES          32
#define SPACES          3
#define BLOCK_SIZE      0x200000ul
#define RAM             0x40000000ul
#define FRAME_BLOCKS    (RAM + 4 * BLOCK_SIZE)
#define FRAME_ALIAS     (RAM + 6 * BLOCK_SIZE)
#define LOW             0x80000000ul
#define HIGH            (HIGH_ALIAS + LOW)

#define DESC_BLOCK      (1 | BITS(3, 8) | BIT(10))
#define DESC_DEVICE     BIT(2)
#define DESC_NG         BIT(11)
#define TCR_LIKE_LINUX  (0x3519 | 0x3519 << 16 | BIT(31) | BIT(37))

typedef enum { OWN, GLOBAL, KERNEL, OWN_BLOCK, KERNEL_BLOCK, REGIONS } Region;
typedef enum { LOAD, USER_LOAD, CALL, CALL_UNDER_PAN, WAYS } Way;

/* The tables of each address space, and last the tables of the upper range */
static struct {
    uint64_t root[512], blocks[512], pages[512];
} PAGE_ALIGNED tables[SPACES + 1];
static uint64_t ram[512] PAGE_ALIGNED;

typedef struct Cpu {
    int index;
    uint64_t random, barriers;
    unsigned space;
    unsigned regions[WAYS];     /* to visit, so some TLBs hold only one sort */
} Cpu;

static uint64_t arrived[2], stale[2], checked[2], seed, rounds;

static uint64_t below(Cpu *cpu, uint64_t limit)
{
    return next_random(&cpu->random) % limit;
}

static bool is_global(Region region)
{
    return region != OWN && region != OWN_BLOCK;
}

static bool is_block(Region region)
{
    return region >= OWN_BLOCK;
}

static bool is_high(Region region)
{
    return region == KERNEL || region == KERNEL_BLOCK;
}

/* A block's first pages are never visited, but a TLBI may name them. */
static uint64_t address_of(Region region, unsigned page)
{
    unsigned first = region == GLOBAL || is_block(region) ? PAGES : 0;

    return (is_high(region) ? HIGH : LOW) + is_block(region) * BLOCK_SIZE +
           (first + page) * PAGE_SIZE;
}

static uint64_t *descriptor_of(Region region, unsigned space, unsigned page)
{
    unsigned table = is_high(region) ? SPACES : space;

    return is_block(region) ? &tables[table].blocks[1] :
           &tables[table].pages[page + (region == GLOBAL) * PAGES];
}

/* The frames lie in two blocks, so that a block too can be mapped elsewhere. */
static uint32_t *frame_at(unsigned frame)
{
    return (uint32_t *)(FRAME_BLOCKS + frame % 2 * BLOCK_SIZE +
                        frame / 2 * PAGE_SIZE);
}

static void map(Region region, unsigned space, unsigned page, unsigned frame)
{
    uint64_t descriptor = MAP_CODE | (is_global(region) ? 0 : DESC_NG) |
        (is_block(region) ? (uint64_t)frame_at(frame % 2) | DESC_BLOCK :
                            (uint64_t)frame_at(frame) | DESC_PAGE);

    for (unsigned each = 0; each < SPACES; each++) {
        if (each == space || is_global(region)) {
            __atomic_store_n(descriptor_of(region, each, page), descriptor,
                             __ATOMIC_RELAXED);
        }
    }
}

static void build_tables(void)
{
    for (unsigned i = 0; i < ARRAY_SIZE(ram); i++) {
        ram[i] = (RAM + i * BLOCK_SIZE) | DESC_BLOCK |
                 (i == 1 ? MAP_CODE : BITS(3, 53));
    }
    ram[(FRAME_ALIAS - RAM) / BLOCK_SIZE] =
        ram[(FRAME_BLOCKS - RAM) / BLOCK_SIZE];
    for (unsigned i = 0; i <= SPACES; i++) {
        tables[i].root[0] = DESC_BLOCK | DESC_DEVICE | BITS(3, 53);
        tables[i].root[1] = DESC_TABLE | (uint64_t)ram;
        tables[i].root[2] = DESC_TABLE | (uint64_t)tables[i].blocks;
        tables[i].blocks[0] = DESC_TABLE | (uint64_t)tables[i].pages;
    }
    for (unsigned i = 0; i < FRAMES; i++) {
        frame_at(i)[0] = MOV_X0(i);
        frame_at(i)[1] = RET;
    }
    for (unsigned i = 0; i < REGIONS * SPACES * PAGES; i++) {
        map(i % REGIONS, i / REGIONS % SPACES, i / REGIONS / SPACES,
            i % FRAMES);
    }
}

static uint64_t asid_of(unsigned space)
{
    return BITS(space + 1, 48);
}

static void switch_to(Cpu *cpu, unsigned space)
{
    cpu->space = space;
    /* As in Linux, a task has its own set of keys enabled. */
    modify_sysreg(sctlr_el1, SCTLR_ENDA, space % 2 ? SCTLR_ENDA : 0);
    write_sysreg(ttbr0_el1, (uint64_t)tables[space].root | asid_of(space));
}

/* The first word of the page at @address, as found by a load or a call */
static uint32_t reach(Way way, uint64_t address)
{
    uint64_t (*function)(void) = (void *)address;
    uint32_t word;

    switch (way) {
    case LOAD:
        return __atomic_load_n((uint32_t *)address, __ATOMIC_RELAXED);
    case USER_LOAD:
        asm volatile("ldtr %w0, [%1]" : "=r"(word) : "r"(address) : "memory");
        return word;
    case CALL:
        return MOV_X0(function());
    default:
        asm volatile("msr pan, #1" : : : "memory");
        word = MOV_X0(function());
        asm volatile("msr pan, #0" : : : "memory");
        return word;
    }
}

/* The word that reach() must find, according to the page tables */
static uint32_t by_the_tables(Cpu *cpu, Region region, unsigned page)
{
    uint64_t frame = *descriptor_of(region, cpu->space, page) & DESC_ADDRESS;
    uint64_t size = is_block(region) ? BLOCK_SIZE : PAGE_SIZE;

    return *(uint32_t *)(frame + address_of(region, page) % size);
}

/* Reach @page in each chosen way. Check the result only if @settled. */
static void visit(Cpu *cpu, unsigned page, bool settled)
{
    for (unsigned i = 0; i < WAYS * REGIONS; i++) {
        Way way = i / REGIONS;
        Region region = i % REGIONS;
        uint32_t word;

        if (!(cpu->regions[way] & BIT(region))) {
            continue;
        }
        word = reach(way, address_of(region, page));
        if (settled) {
            checked[cpu->index]++;
            stale[cpu->index] += word != by_the_tables(cpu, region, page);
        }
    }
}

/*
 * A barrier for both CPUs. The CPU that waits races with the other's changes.
 */
static void meet(Cpu *cpu)
{
    uint64_t *other = &arrived[!cpu->index];
    unsigned page = 0;

    __atomic_store_n(&arrived[cpu->index], ++cpu->barriers, __ATOMIC_SEQ_CST);
    while (__atomic_load_n(other, __ATOMIC_SEQ_CST) < cpu->barriers) {
        visit(cpu, page++ % PAGES, false);
    }
    asm volatile("isb" : : : "memory");
}

typedef enum { LOCAL, INNER, OUTER, SCOPES } Scope;

#define TLBI(name, scope, operand)                                          \
    do {                                                                    \
        if ((scope) == LOCAL) {                                             \
            asm volatile("tlbi " #name ", %0" : : "r"(operand));            \
        } else if ((scope) == INNER) {                                      \
            asm volatile("tlbi " #name "is, %0" : : "r"(operand));          \
        } else {                                                            \
            asm volatile("tlbi " #name "os, %0" : : "r"(operand));          \
        }                                                                   \
    } while (0)

static void invalidate_all(Scope scope)
{
    if (scope == LOCAL) {
        asm volatile("tlbi vmalle1");
    } else if (scope == INNER) {
        asm volatile("tlbi vmalle1is");
    } else {
        asm volatile("tlbi vmalle1os");
    }
}

/* A TLBI range of 2, 4, 64 or 128 pages, with @address first, second or last */
static uint64_t range_around(uint64_t address, uint64_t choice)
{
    uint64_t scale = choice & 1, num = choice >> 1 & 1;
    uint64_t pages = (num + 1) << (5 * scale + 1);
    uint64_t places[] = { 0, 1, pages - 1 };
    uint64_t before = places[choice / 4 % 3];

    return BIT(46) | scale << 44 | num << 39 |
           ((address / PAGE_SIZE - before) & (BIT(37) - 1));
}

#define KINDS 10
#define KIND_BY_ASID 8

static void invalidate(unsigned kind, Scope scope, uint64_t address,
                       uint64_t asid, uint64_t choice)
{
    uint64_t page = address / PAGE_SIZE & (BIT(44) - 1);
    uint64_t range = range_around(address, choice);

    asm volatile("dsb sy" : : : "memory");
    switch (kind) {
    case 0:
        TLBI(vae1, scope, page | asid);
        break;
    case 1:
        TLBI(vale1, scope, page | asid);
        break;
    case 2:
        TLBI(vaae1, scope, page);
        break;
    case 3:
        TLBI(vaale1, scope, page);
        break;
    case 4:
        TLBI(rvae1, scope, range | asid);
        break;
    case 5:
        TLBI(rvale1, scope, range | asid);
        break;
    case 6:
        TLBI(rvaae1, scope, range);
        break;
    case 7:
        TLBI(rvaale1, scope, range);
        break;
    case KIND_BY_ASID:
        TLBI(aside1, scope, asid);
        break;
    default:
        invalidate_all(scope);
        break;
    }
    asm volatile("dsb sy; isb" : : : "memory");
}

static void flush_own_tlb(void)
{
    invalidate(KINDS - 1, LOCAL, 0, 0, 0);
}

static void remap(Cpu *cpu, bool my_turn)
{
    Region region = below(cpu, REGIONS);
    unsigned space = below(cpu, SPACES), page = below(cpu, PAGES);
    unsigned frame = below(cpu, FRAMES), kind = below(cpu, KINDS);
    Scope scope = below(cpu, SCOPES);
    uint64_t choice = below(cpu, 12), address = address_of(region, page);

    if (is_block(region) && below(cpu, 2)) {
        address -= PAGES * PAGE_SIZE;
    }
    if (kind == KIND_BY_ASID && is_global(region)) {
        kind = 0;
    }
    /*
     * After a TLBI by ASID, the ASID may stand for a wholly new set of pages.
     */
    for (unsigned i = 0; my_turn && i < PAGES; i++) {
        if (i == page || (kind == KIND_BY_ASID && region == OWN)) {
            map(region, space, i, (frame + i) % FRAMES);
        }
    }
    if (scope == LOCAL) {
        meet(cpu);
    }
    if (my_turn || scope == LOCAL) {
        invalidate(kind, scope, address, asid_of(space), choice);
    }
}

/* QEMU's CPU needs no cache maintenance to run the new code. */
static void rewrite_code(Cpu *cpu, bool my_turn)
{
    uint32_t *word = frame_at(below(cpu, FRAMES));
    uint32_t move = MOV_X0(below(cpu, 0x10000));

    if (my_turn) {
        __atomic_store_n(word, move, __ATOMIC_RELAXED);
        asm volatile("dsb sy" : : : "memory");
    }
}

/* No TLBI is needed for the MMU to go off, whatever else changes with it. */
static void load_without_mmu(Cpu *cpu)
{
    uint64_t on = read_sysreg(sctlr_el1), off = on ^ (SCTLR_M | SCTLR_ENDA);
    uint32_t mapped = reach(LOAD, FRAME_ALIAS), flat;

    asm volatile("msr sctlr_el1, %1; isb; ldr %w0, [%3]; msr sctlr_el1, %2; isb"
                 : "=&r"(flat) : "r"(off), "r"(on), "r"(FRAME_ALIAS)
                 : "memory");
    stale[cpu->index] += !mapped || flat || !reach(LOAD, FRAME_ALIAS);
}

static void choose_regions(Cpu *cpu)
{
    static const unsigned sorts[] = {
        BIT(REGIONS) - 1, BIT(GLOBAL) | BIT(KERNEL), BIT(KERNEL), BIT(OWN),
        BIT(KERNEL) | BIT(KERNEL_BLOCK), BIT(OWN_BLOCK), 0,
    };

    for (Way way = 0; way < WAYS; way++) {
        cpu->regions[way] = sorts[below(cpu, ARRAY_SIZE(sorts))];
    }
    flush_own_tlb();
}

/*
 * QEMU empties a small TLB for any long range, so make the TLB large. A flush
 * makes a full TLB grow.
 */
static void grow_tlb(void)
{
    for (unsigned size = 64; size <= 16384; size *= 2) {
        for (unsigned page = 0; page < size; page++) {
            reach(LOAD, RAM + page * PAGE_SIZE);
        }
        flush_own_tlb();
    }
}

static void play_round(Cpu *cpu)
{
    bool my_turn = below(cpu, 2) == (unsigned)cpu->index;
    unsigned move = below(cpu, 32), space = below(cpu, SPACES);

    if (move == 0) {
        load_without_mmu(cpu);
        choose_regions(cpu);
    } else if (move < 4) {
        rewrite_code(cpu, my_turn);
    } else if (move >= 10) {
        remap(cpu, my_turn);
    } else if (my_turn) {
        switch_to(cpu, space);
    }
    meet(cpu);
    for (unsigned page = 0; page < PAGES; page++) {
        visit(cpu, page, true);
    }
    meet(cpu);
}

static void play(int index)
{
    Cpu cpu = { .index = index, .random = seed };

    if (top_el == 2) {
        set_host_mode(HCR_E2H | HCR_TGE);
    }
    write_sysreg(ttbr1_el1, tables[SPACES].root);
    switch_to(&cpu, 0);
    write_sysreg(tcr_el1, TCR_LIKE_LINUX);
    choose_regions(&cpu);
    /* One CPU then jumps inline, and the other through QEMU's helper. */
    if (index) {
        count_cycles();
    }
    meet(&cpu);
    for (uint64_t round = 0; round < rounds; round++) {
        if (round % 4096 == 0) {
            grow_tlb();
        }
        play_round(&cpu);
    }
}

static void second_main(void)
{
    cpu_reset_controls();
    play(1);
    for (;;) {
        asm volatile("wfi");
    }
}

int main(void)
{
    seed = arg_value("seed", 1);
    rounds = arg_value("rounds", 20000);
    build_tables();
    power_on_second_cpu(second_main);
    play(0);
    for (int i = 0; i < 2; i++) {
        check(checked[i] > rounds, "CPU %d made %lu accesses", i, checked[i]);
        check_eq(stale[i], 0, "none of them was stale");
    }
    return 0;
}
