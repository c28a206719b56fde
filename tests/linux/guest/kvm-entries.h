/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The labels of kvm-guest.S. */
#ifndef KVM_ENTRIES_H
#define KVM_ENTRIES_H

extern const char guest_start[], guest_end[];
extern const char guest_spin[], guest_brbe[], guest_counters[];

#endif
