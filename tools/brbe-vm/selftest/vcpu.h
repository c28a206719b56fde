/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A KVM guest of one CPU, at EL1 with its MMU off. An error fails the case. */
#ifndef SELFTEST_VCPU_H
#define SELFTEST_VCPU_H

#include <linux/kvm.h>
#include <stdbool.h>
#include <stdint.h>

/* Where the guest's memory is. No maze of the host's has this address. */
#define GUEST_CODE 0x5a5a0000

/* With x2 at 0, this store is how the guest's code comes back to us. */
#define STR_XZR_X2 0xf900005f

typedef struct {
    int fd;
    struct kvm_run *run;
} Vcpu;

/*
 * Makes a guest whose memory is the MAZE_SIZE bytes at @code, and gives it a
 * PMU if @with_pmu and KVM has one. Skips the case if there is no KVM.
 */
Vcpu vcpu_make(uint32_t *code, bool with_pmu);

/* @id is from ARM64_SYS_REG(). */
void vcpu_set_system_register(const Vcpu *vcpu, uint64_t id, uint64_t value);

/* These two take the number of an X register. */
void vcpu_set(const Vcpu *vcpu, unsigned number, uint64_t value);
uint64_t vcpu_get(const Vcpu *vcpu, unsigned number);

/* Runs the guest from @pc until its STR_XZR_X2. */
void vcpu_run(const Vcpu *vcpu, uint64_t pc);

bool kvm_is_protected(void);

/* Skips the case unless KVM tells a guest's counts from the host's. */
void need_counters_switched(void);

#endif
