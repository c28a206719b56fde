/*
 * Workloads in which a KVM guest of a few instructions exits over and over
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include <fcntl.h>
#include <linux/kvm.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include "kvm-guest.h"
#include "linux-jobs.h"

#define RAM_SIZE 0x10000

static bool load_guest(int vm)
{
    void *ram = mmap(NULL, RAM_SIZE, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    struct kvm_userspace_memory_region region = {
        .memory_size = RAM_SIZE,
        .userspace_addr = (uintptr_t)ram,
    };

    if (ram == MAP_FAILED) {
        return false;
    }
    memcpy(ram, guest_start, guest_end - guest_start);
    return !ioctl(vm, KVM_SET_USER_MEMORY_REGION, &region);
}

/* The guest makes @calls hypercalls before each of @stores MMIO stores. */
static bool run_guest(uint64_t calls, int stores)
{
    int kvm = open("/dev/kvm", O_RDWR);
    int vm = ioctl(kvm, KVM_CREATE_VM, 0);
    int vcpu = ioctl(vm, KVM_CREATE_VCPU, 0);
    struct kvm_run *run = mmap(NULL, sizeof(*run), PROT_READ | PROT_WRITE,
                               MAP_SHARED, vcpu, 0);
    struct kvm_one_reg x4 = {
        .id = KVM_REG_ARM64 | KVM_REG_SIZE_U64 | KVM_REG_ARM_CORE |
              KVM_REG_ARM_CORE_REG(regs.regs[4]),
        .addr = (uintptr_t)&calls,
    };
    struct kvm_vcpu_init init;
    bool ok = run != MAP_FAILED && load_guest(vm) &&
              !ioctl(vm, KVM_ARM_PREFERRED_TARGET, &init) &&
              !ioctl(vcpu, KVM_ARM_VCPU_INIT, &init) &&
              !ioctl(vcpu, KVM_SET_ONE_REG, &x4);

    for (int i = 0; ok && i < stores; i++) {
        /* Byte 2 of the answer is SMCCC's major version. */
        ok = !ioctl(vcpu, KVM_RUN, 0) && run->exit_reason == KVM_EXIT_MMIO &&
             run->mmio.data[2] == 1;
    }
    return ok;
}

bool run_kvm_hvc(void)
{
    return run_guest(4500, 1);
}

bool run_kvm_mmio(void)
{
    return run_guest(1, 1200);
}
