/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each CPU's last branches, for a guest that crashed or hangs. */
#ifndef BRBE_VM_BRANCHES_H
#define BRBE_VM_BRANCHES_H

/* Returns a report, which is empty if QEMU has no BRBE to show. */
char *branches_report(const char *system_map);

#endif
