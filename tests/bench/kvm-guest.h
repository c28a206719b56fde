/*
 * The guest of kvm-jobs.c
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef BENCH_KVM_GUEST_H
#define BENCH_KVM_GUEST_H

/*
 * The guest's code, which runs at any address. Over and over, the guest makes
 * x4 calls of SMCCC_VERSION, which KVM answers itself, and then stores the last
 * answer at 256 MiB, where there must be no RAM.
 */
extern const char guest_start[], guest_end[];

#endif
