/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Device registers of the virt board. */
#ifndef MMIO_H
#define MMIO_H

#include <stdint.h>

#define GICD_BASE   0x08000000ul
#define GICR_BASE   0x080a0000ul
#define UART_BASE   0x09000000ul

static inline uint32_t mmio_read(uint64_t address)
{
    uint32_t value;

    asm volatile("ldr %w0, [%1]" : "=r"(value) : "r"(address) : "memory");
    return value;
}

static inline void mmio_write(uint64_t address, uint32_t value)
{
    asm volatile("str %w0, [%1]" : : "r"(value), "r"(address) : "memory");
}

#endif
