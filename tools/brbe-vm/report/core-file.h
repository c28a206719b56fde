/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes a kernel's core out of the ELF file that QEMU dumps. */
#ifndef BRBE_VM_CORE_FILE_H
#define BRBE_VM_CORE_FILE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum {
    CORE_WHOLE,
    CORE_LACKS_VMCOREINFO,
    CORE_CUT_SHORT,         /* by QEMU, or by an interruption */
    CORE_NOT_WRITTEN,       /* errno has the cause */
} CoreResult;

/* Whether the code at @pc has no frame, and no unwind table to say so. */
typedef bool BareCodeTest(uint64_t pc);

/*
 * Copies the dump from the pipe @from to the empty file @to, with holes for
 * zeros, and adds Linux's VMCOREINFO to the notes. That note is taken from the
 * physical address @vmcoreinfo or, failing that, is the first in memory. A CPU
 * in code that @is_bare is shown as back in the caller, or debuggers would lose
 * the stack. Leaves @to positioned at its end.
 */
CoreResult core_file_write(FILE *to, int from, uint64_t vmcoreinfo,
                           BareCodeTest *is_bare);

#endif
