/*
 * A64 instructions as text, for "info brbe"
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_MONITOR_DISASSEMBLE_H
#define TARGET_ARM_BRBE_MONITOR_DISASSEMBLE_H

/*
 * The text of the instruction @word at @address, or ".inst" and @word if it
 * cannot be decoded. The caller frees the string.
 */
char *a64_disassemble(uint32_t word, uint64_t address);

#endif
