/*
 * A64 instructions as text
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MONITOR_DISASSEMBLE_H
#define TARGET_ARM_BRBE_MONITOR_DISASSEMBLE_H

/* The caller frees it. */
char *a64_disassemble(uint32_t word, uint64_t address);

#endif
