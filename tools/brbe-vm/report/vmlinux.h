/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A stand-in vmlinux for perf and gdb, from an Image and its symbols. */
#ifndef BRBE_VM_VMLINUX_H
#define BRBE_VM_VMLINUX_H

#include <glib.h>

#include "base/protocol.h"

/*
 * Returns an ELF file with @image's code, @symbols and the build ID in @facts,
 * which the caller frees. Returns NULL if @symbols do not say where in @image
 * the code is.
 */
GString *vmlinux_make(GBytes *image, const GArray *symbols,
                      const GuestFacts *facts);

#endif
