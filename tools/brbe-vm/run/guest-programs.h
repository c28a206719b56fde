/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The start and the end of each program that guest-programs.S embeds. */
#ifndef BRBE_VM_GUEST_PROGRAMS_H
#define BRBE_VM_GUEST_PROGRAMS_H

extern const char guest_init[], guest_init_end[];
extern const char guest_selftest[], guest_selftest_end[];

#endif
