/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Prints the ACPI tables that QEMU offers to firmware, through fw_cfg. */
#include "runtime.h"

#define FW_CFG_DATA         0x09020000ul
#define FW_CFG_SELECTOR     (FW_CFG_DATA + 8)
#define FW_CFG_DIRECTORY    0x19
#define FILE_NAME_SIZE      56
#define MADT_ENTRIES        44
#define MADT_GICC           0x0b
#define GICC_SPE_INTERRUPT  78
#define GICC_TRBE_INTERRUPT 80

static uint8_t tables[0x40000];

static void select_item(uint16_t item)
{
    asm volatile("strh %w0, [%1]"
                 : : "r"(__builtin_bswap16(item)), "r"(FW_CFG_SELECTOR));
}

static uint32_t read_big_endian(int size)
{
    uint32_t value = 0, byte;

    while (size--) {
        asm volatile("ldrb %w0, [%1]" : "=r"(byte) : "r"(FW_CFG_DATA));
        value = value << 8 | byte;
    }
    return value;
}

static uint32_t little_endian(const uint8_t *bytes, int size)
{
    return size ? bytes[0] | little_endian(bytes + 1, size - 1) << 8 : 0;
}

static bool next_name_is(const char name[FILE_NAME_SIZE])
{
    bool same = true;

    for (int i = 0; i < FILE_NAME_SIZE; i++) {
        same &= read_big_endian(1) == name[i];
    }
    return same;
}

static void load_tables(void)
{
    static const char name[FILE_NAME_SIZE] = "etc/acpi/tables";

    select_item(FW_CFG_DIRECTORY);
    for (uint32_t files = read_big_endian(4); files; files--) {
        uint32_t size = read_big_endian(4), item = read_big_endian(4) >> 16;

        if (next_name_is(name) && size < sizeof(tables)) {
            select_item(item);
            for (uint32_t i = 0; i < size; i++) {
                tables[i] = read_big_endian(1);
            }
            return;
        }
    }
    bail_out("no ACPI tables");
}

static void print_interrupts(const uint8_t *madt, uint32_t size)
{
    for (uint32_t at = MADT_ENTRIES; at < size; at += madt[at + 1]) {
        if (madt[at] == MADT_GICC) {
            print("spe-interrupt %u\n",
                  little_endian(&madt[at + GICC_SPE_INTERRUPT], 2));
        }
        if (madt[at] == MADT_GICC && madt[at + 1] > GICC_TRBE_INTERRUPT) {
            print("trbe-interrupt %u\n",
                  little_endian(&madt[at + GICC_TRBE_INTERRUPT], 2));
        }
    }
}

int main(void)
{
    uint32_t size;

    load_tables();
    for (uint8_t *table = tables; *table; table += size) {
        size = little_endian(table + 4, 4);
        print("%c%c%c%c ", table[0], table[1], table[2], table[3]);
        for (uint32_t i = 0; i < size; i++) {
            print("%02x", table[i]);
        }
        print("\n");
        if (little_endian(table, 4) == little_endian((uint8_t *)"APIC", 4)) {
            print_interrupts(table, size);
        }
    }
    return 0;
}
