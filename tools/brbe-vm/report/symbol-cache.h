/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The symbols of each kernel that has run, for our reports, gdb and brbe-perf:
 *
 *   KEY.map            the kernel's /proc/kallsyms, if it has no System.map
 *   KEY.elf            a stand-in, if the kernel has no vmlinux
 *   BUILD-ID.vmlinux   a link to the vmlinux, or to the stand-in
 *   RELEASE.modules    a link to the kernel's modules
 */
#ifndef BRBE_VM_SYMBOL_CACHE_H
#define BRBE_VM_SYMBOL_CACHE_H

#include <glib.h>

#include "base/protocol.h"
#include "plan/kernel.h"

/*
 * These two return the path of the kernel's own file, or else of our
 * substitute, or NULL if there is none yet. The caller frees the path.
 */
char *symbol_cache_system_map(const Kernel *kernel);
char *symbol_cache_vmlinux(const Kernel *kernel);

/*
 * Stores the files above, once the guest has sent MSG_PREPARED. @kallsyms is
 * what the guest sent, and is empty if we had symbols already. Errors in
 * writing the cache are ignored.
 */
void symbol_cache_update(const Kernel *kernel, const GuestFacts *facts,
                         const GString *kallsyms);

#endif
