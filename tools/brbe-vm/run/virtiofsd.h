/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The daemons that serve writable shares, one for each. */
#ifndef BRBE_VM_VIRTIOFSD_H
#define BRBE_VM_VIRTIOFSD_H

#include "plan/guest-plan.h"

/* Returns the socket for QEMU. */
int virtiofsd_start(const char *program, const Share *share);

/* Which one has failed and how, or NULL. The main loop keeps this current. */
const char *virtiofsd_failure(void);

/* Each holds a descriptor for every file that the guest remembers. */
bool virtiofsd_is_short_of_descriptors(void);

void virtiofsd_end_all(void);

#endif
