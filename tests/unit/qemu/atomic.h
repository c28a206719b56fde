/* SPDX-License-Identifier: GPL-2.0-or-later */
/* As much of QEMU's header as model/ needs. */
#define qatomic_read(p) __atomic_load_n(p, __ATOMIC_RELAXED)
#define qatomic_set(p, value) __atomic_store_n(p, value, __ATOMIC_RELAXED)
/* A full barrier */
#define smp_mb() __atomic_thread_fence(__ATOMIC_SEQ_CST)
