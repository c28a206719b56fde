/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What registers.S has */
#ifndef HOST_REGISTERS_H
#define HOST_REGISTERS_H

/* Z0 to Z31 lie end to end at @z, and P0 to P15 at @p. */
void load_vectors(const void *z, const void *p);
void store_vectors(void *z, void *p);
/* QEMU uses the host's arithmetic only after an inexact result of its own. */
void raise_inexact(void);

#endif
