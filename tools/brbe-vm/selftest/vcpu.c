/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes and runs a guest through /dev/kvm. */
#include "vcpu.h"

#include <errno.h>
#include <fcntl.h>
#include <stddef.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "case.h"
#include "system.h"

#define CPACR_EL1 ARM64_SYS_REG(3, 0, 1, 0, 2)
#define CPACR_FPEN (3 << 20)
#define PC 32

#define KVM(fd, request, arg) checked(ioctl(fd, request, arg), #request)

static uint64_t id_of(unsigned number)
{
    return KVM_REG_ARM64 | KVM_REG_SIZE_U64 | KVM_REG_ARM_CORE |
           (KVM_REG_ARM_CORE_REG(regs.regs) + 2ULL * number);
}

void vcpu_set_system_register(const Vcpu *vcpu, uint64_t id, uint64_t value)
{
    struct kvm_one_reg reg = { .id = id, .addr = (uintptr_t)&value };

    KVM(vcpu->fd, KVM_SET_ONE_REG, &reg);
}

void vcpu_set(const Vcpu *vcpu, unsigned number, uint64_t value)
{
    vcpu_set_system_register(vcpu, id_of(number), value);
}

uint64_t vcpu_get(const Vcpu *vcpu, unsigned number)
{
    uint64_t value = 0;
    struct kvm_one_reg reg = { .id = id_of(number), .addr = (uintptr_t)&value };

    KVM(vcpu->fd, KVM_GET_ONE_REG, &reg);
    return value;
}

Vcpu vcpu_make(uint32_t *code, bool with_pmu)
{
    int kvm = open("/dev/kvm", O_RDWR | O_CLOEXEC), vm;
    struct kvm_userspace_memory_region memory = {
        .guest_phys_addr = GUEST_CODE, .memory_size = MAZE_SIZE,
        .userspace_addr = (uintptr_t)code,
    };
    struct kvm_device_attr start_pmu = {
        .group = KVM_ARM_VCPU_PMU_V3_CTRL, .attr = KVM_ARM_VCPU_PMU_V3_INIT,
    };
    struct kvm_vcpu_init init = { 0 };
    Vcpu vcpu;

    if (kvm < 0) {
        skip("there is no KVM: it needs --el2 and CONFIG_KVM");
    }
    with_pmu &= ioctl(kvm, KVM_CHECK_EXTENSION, KVM_CAP_ARM_PMU_V3) > 0;
    vm = KVM(kvm, KVM_CREATE_VM, 0);
    KVM(vm, KVM_SET_USER_MEMORY_REGION, &memory);
    vcpu.fd = KVM(vm, KVM_CREATE_VCPU, 0);
    KVM(vm, KVM_ARM_PREFERRED_TARGET, &init);
    init.features[0] |= with_pmu << KVM_ARM_VCPU_PMU_V3;
    KVM(vcpu.fd, KVM_ARM_VCPU_INIT, &init);
    if (with_pmu) {
        KVM(vcpu.fd, KVM_SET_DEVICE_ATTR, &start_pmu);
    }
    vcpu_set_system_register(&vcpu, CPACR_EL1, CPACR_FPEN);
    vcpu.run = mmap(NULL, KVM(kvm, KVM_GET_VCPU_MMAP_SIZE, 0),
                    PROT_READ | PROT_WRITE, MAP_SHARED, vcpu.fd, 0);
    checked(vcpu.run == MAP_FAILED ? -1 : 0, "mmap of the vCPU");
    return vcpu;
}

void vcpu_run(const Vcpu *vcpu, uint64_t pc)
{
    vcpu_set(vcpu, PC, pc);
    KVM(vcpu->fd, KVM_RUN, 0);
    expect(vcpu->run->exit_reason == KVM_EXIT_MMIO,
           "the guest stopped for reason %u", vcpu->run->exit_reason);
    /* KVM has to finish that store before the registers may change. */
    vcpu->run->immediate_exit = true;
    checked(ioctl(vcpu->fd, KVM_RUN, 0) < 0 && errno != EINTR ? -1 : 0,
            "KVM_RUN");
    vcpu->run->immediate_exit = false;
}

bool kvm_is_protected(void)
{
    char line[4096] = "";
    int fd = open("/proc/cmdline", O_RDONLY | O_CLOEXEC);

    checked(read(fd, line, sizeof(line) - 1), "/proc/cmdline");
    return strstr(line, "kvm-arm.mode=protected");
}

void need_counters_switched(void)
{
    need_pmu();
    if (kvm_is_protected()) {
        skip("pKVM does not tell a guest's counts from the host's");
    }
}
