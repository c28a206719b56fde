/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Run one guest of kvm-guest.S under KVM, and print what it reports. */
#include <err.h>
#include <fcntl.h>
#include <inttypes.h>
#include <linux/kvm.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

#include "kvm-entries.h"
#include "kvm-guest.h"

#define ESR_EC(esr) ((esr) >> 26 & 0x3f)

#define REG_PC (KVM_REG_ARM64 | KVM_REG_SIZE_U64 | KVM_REG_ARM_CORE | \
                KVM_REG_ARM_CORE_REG(regs.pc))

#define KVM(fd, request, arg) checked(ioctl(fd, request, arg), #request)

static char *ram;

static int checked(int result, const char *what)
{
    if (result < 0) {
        err(1, "%s", what);
    }
    return result;
}

static void *map(size_t size, int flags, int fd)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, flags, fd, 0);

    if (memory == MAP_FAILED) {
        err(1, "mmap");
    }
    return memory;
}

static int create_vm(int kvm)
{
    int vm = KVM(kvm, KVM_CREATE_VM, 0);
    struct kvm_userspace_memory_region region = {
        .guest_phys_addr = GUEST_BASE,
        .memory_size = GUEST_SIZE,
    };

    ram = map(GUEST_SIZE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    memcpy(ram, guest_start, guest_end - guest_start);
    region.userspace_addr = (uintptr_t)ram;
    KVM(vm, KVM_SET_USER_MEMORY_REGION, &region);
    return vm;
}

static int create_vcpu(int vm, const char *entry)
{
    int vcpu = KVM(vm, KVM_CREATE_VCPU, 0);
    uint64_t pc = GUEST_BASE + (entry - guest_start);
    struct kvm_one_reg reg = { .id = REG_PC, .addr = (uintptr_t)&pc };
    struct kvm_device_attr start_pmu = {
        .group = KVM_ARM_VCPU_PMU_V3_CTRL,
        .attr = KVM_ARM_VCPU_PMU_V3_INIT,
    };
    struct kvm_vcpu_init init = { 0 };

    KVM(vm, KVM_ARM_PREFERRED_TARGET, &init);
    init.features[0] |= 1 << KVM_ARM_VCPU_PMU_V3;
    KVM(vcpu, KVM_ARM_VCPU_INIT, &init);
    KVM(vcpu, KVM_SET_DEVICE_ATTR, &start_pmu);
    KVM(vcpu, KVM_SET_ONE_REG, &reg);
    return vcpu;
}

static void print_probe(const char *name, uint64_t value, uint64_t esr)
{
    if (!esr) {
        printf("%s: 0x%" PRIx64 "\n", name, value);
    } else if (!ESR_EC(esr)) {
        printf("%s: UNDEFINED\n", name);
    } else {
        printf("%s: exception class 0x%" PRIx64 "\n", name, ESR_EC(esr));
    }
}

/* Returns false once the guest is done. */
static bool handle_exit(const struct kvm_run *run)
{
    static uint64_t value, esr;
    uint64_t data;

    if (run->exit_reason != KVM_EXIT_MMIO) {
        errx(1, "the guest stopped for reason %u", run->exit_reason);
    }
    memcpy(&data, run->mmio.data, sizeof(data));
    switch (run->mmio.phys_addr - PORT_BASE) {
    case PORT_VALUE:
        value = data;
        return true;
    case PORT_ESR:
        esr = data;
        return true;
    case PORT_NAME:
        print_probe(ram + (data - GUEST_BASE) % GUEST_SIZE, value, esr);
        return true;
    case PORT_DONE:
        return false;
    default:
        errx(1, "the guest touched 0x%llx", run->mmio.phys_addr);
    }
}

static const char *find_guest(const char *name)
{
    if (!strcmp(name, "spin")) {
        return guest_spin;
    }
    if (!strcmp(name, "brbe")) {
        return guest_brbe;
    }
    if (!strcmp(name, "counters")) {
        return guest_counters;
    }
    errx(2, "name a guest: spin, brbe or counters");
}

int main(int argc, char **argv)
{
    const char *entry = find_guest(argc == 2 ? argv[1] : "");
    int kvm = checked(open("/dev/kvm", O_RDWR), "/dev/kvm");
    int vcpu = create_vcpu(create_vm(kvm), entry);
    struct kvm_run *run = map(KVM(kvm, KVM_GET_VCPU_MMAP_SIZE, 0), MAP_SHARED,
                              vcpu);

    do {
        KVM(vcpu, KVM_RUN, 0);
    } while (handle_exit(run));
    return 0;
}
