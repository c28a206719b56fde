/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cases for a KVM host's events while its guest runs another maze. */
#include <errno.h>
#include <fcntl.h>
#include <linux/kvm.h>
#include <stddef.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "groups.h"
#include "samples.h"
#include "stacks.h"
#include "system.h"

/* The guest's maze is at an address that no maze of the host's has. */
#define GUEST_CODE 0x5a5a0000
#define GUEST_DATA (GUEST_CODE + MAZE_SIZE / 2)
#define GUEST_END (GUEST_CODE + MAZE_SIZE - 4)
#define STR_XZR_X2 0xf900005f
#define CPACR_EL1 ARM64_SYS_REG(3, 0, 1, 0, 2)
#define CPACR_FPEN (3 << 20)

#define ROUNDS 20
#define GUEST_LAPS 100

#define KVM(fd, request, arg) checked(ioctl(fd, request, arg), #request)

typedef struct {
    int vcpu;
    struct kvm_run *run;
} Guest;

static void set_by_id(const Guest *guest, uint64_t id, uint64_t value)
{
    struct kvm_one_reg reg = { .id = id, .addr = (uintptr_t)&value };

    KVM(guest->vcpu, KVM_SET_ONE_REG, &reg);
}

static void set_register(const Guest *guest, unsigned number, uint64_t value)
{
    set_by_id(guest, KVM_REG_ARM64 | KVM_REG_SIZE_U64 | KVM_REG_ARM_CORE |
                     (KVM_REG_ARM_CORE_REG(regs.regs) + 2ULL * number), value);
}

static Guest guest_make(void)
{
    int kvm = open("/dev/kvm", O_RDWR | O_CLOEXEC), vm;
    uint32_t *code = maze_make(NO_SYSCALL)->code;
    struct kvm_userspace_memory_region memory = {
        .guest_phys_addr = GUEST_CODE, .memory_size = MAZE_SIZE,
        .userspace_addr = (uintptr_t)code,
    };
    struct kvm_vcpu_init init = { 0 };
    Guest guest;

    if (kvm < 0) {
        skip("there is no KVM: it needs --el2 and CONFIG_KVM");
    }
    /* x2 is 0 after the last lap, so this store exits to us as MMIO. */
    code[(GUEST_END - GUEST_CODE) / 4] = STR_XZR_X2;
    vm = KVM(kvm, KVM_CREATE_VM, 0);
    KVM(vm, KVM_SET_USER_MEMORY_REGION, &memory);
    guest.vcpu = KVM(vm, KVM_CREATE_VCPU, 0);
    KVM(vm, KVM_ARM_PREFERRED_TARGET, &init);
    KVM(guest.vcpu, KVM_ARM_VCPU_INIT, &init);
    set_by_id(&guest, CPACR_EL1, CPACR_FPEN);
    guest.run = mmap(NULL, KVM(kvm, KVM_GET_VCPU_MMAP_SIZE, 0),
                     PROT_READ | PROT_WRITE, MAP_SHARED, guest.vcpu, 0);
    checked(guest.run == MAP_FAILED ? -1 : 0, "mmap of the vCPU");
    return guest;
}

static void guest_run(const Guest *guest, uint64_t laps)
{
    enum { PC = 32 };

    /* KVM first has to finish the store that ended the last run. */
    guest->run->immediate_exit = true;
    checked(ioctl(guest->vcpu, KVM_RUN, 0) < 0 && errno != EINTR ? -1 : 0,
            "KVM_RUN");
    guest->run->immediate_exit = false;
    set_register(guest, 2, laps);
    set_register(guest, 3, GUEST_DATA);
    set_register(guest, 10, GUEST_END);
    set_register(guest, PC, GUEST_CODE);
    KVM(guest->vcpu, KVM_RUN, 0);
    expect(guest->run->exit_reason == KVM_EXIT_MMIO,
           "the guest stopped for reason %u", guest->run->exit_reason);
}

static void take_turns(const Guest *guest, const Event *event, const Maze *maze,
                       uint64_t laps)
{
    event_enable(event);
    for (unsigned round = 0; round < ROUNDS; round++) {
        guest_run(guest, GUEST_LAPS);
        maze_run(maze, laps / ROUNDS);
    }
    event_disable(event);
}

static bool is_protected(void)
{
    char line[4096] = "";
    int fd = open("/proc/cmdline", O_RDONLY | O_CLOEXEC);

    checked(read(fd, line, sizeof(line) - 1), "/proc/cmdline");
    return strstr(line, "kvm-arm.mode=protected");
}

static void need_counters_switched(void)
{
    need_pmu();
    if (is_protected()) {
        skip("pKVM does not tell a guest's counts from the host's");
    }
}

/* The cycles of the guest alone, or else of the host alone */
static Event open_cycles(bool of_guest)
{
    Settings settings = counter_of(CPU_CYCLES);

    need_counters_switched();
    settings.attr.exclude_kernel = false;
    settings.attr.exclude_host = of_guest;
    settings.attr.exclude_guest = !of_guest;
    return event_open(settings, THIS_TASK, 0);
}

static uint64_t count_guest(const Guest *guest, const Event *event,
                            uint64_t laps)
{
    uint64_t before = event_count(event);

    event_enable(event);
    guest_run(guest, laps);
    event_disable(event);
    return event_count(event) - before;
}

static void test_guest_count(uint64_t unused)
{
    const uint64_t laps = 1000, exact = laps * LAP_STEPS;
    Guest guest = guest_make();
    Event event = open_cycles(true);

    /* The extra instruction is the branch out of the maze. */
    expect_between("cycles", count_guest(&guest, &event, laps), exact + 1,
                   most_cycles(exact + 1));
}

static void test_host_count(uint64_t unused)
{
    const uint64_t laps = 50000;
    Guest guest = guest_make();
    Event event = open_cycles(false);

    guest_run(&guest, 1);
    /* The host has its interrupts to serve meanwhile. */
    expect_between("cycles", count_guest(&guest, &event, laps), 1,
                   laps * LAP_STEPS / 2);
}

static void test_branches(uint64_t filter)
{
    StackSource source = { .maze = maze_make(NO_SYSCALL), .shares_brbe = true };
    Settings settings = sampler_of(filter);
    Guest guest = guest_make();
    StackTally tally;
    Event event;

    need_brbe();
    /* So that samples fall in the guest too */
    settings.attr.exclude_kernel = false;
    settings.attr.sample_period = 2 * PERIOD + 1;
    event = sampler_open(settings, THIS_TASK);
    take_turns(&guest, &event, source.maze, SAMPLED_LAPS);
    tally = stacks_check(&event, source);
    expect(tally.in_maze > SAMPLES / 4 && tally.records > tally.in_maze,
           "the host's workload has only %u samples and %u records",
           tally.in_maze, tally.records);
}

static void profile_beside(const Guest *guest, bool with_kernel)
{
    const uint64_t laps = 200ULL * ROUNDS;
    Settings settings = profiler_of(0);
    Profile profile;

    settings.attr.exclude_kernel = !with_kernel;
    profile = profile_open(settings, maze_make(NO_SYSCALL), 4 * ROOMY_BUFFER);
    take_turns(guest, &profile.event, profile.maze, laps);
    profile_consume(&profile);
    profile_expect(&profile, laps, EVERY_KIND);
}

static void test_profile(uint64_t with_kernel)
{
    Guest guest = guest_make();

    need_spe();
    guest_run(&guest, GUEST_LAPS);
    profile_beside(&guest, with_kernel);
}

/* At a guest's first run, the hypervisor takes pages from the host. */
static void test_profile_of_start(uint64_t with_kernel)
{
    Guest guest = guest_make();

    need_spe();
    if (is_protected()) {
        skip("pKVM does not keep SPE's buffer mapped when it takes a page");
    }
    profile_beside(&guest, with_kernel);
}

const Case kvm_cases[] = {
    { "a count of the guest is exact", test_guest_count, 0 },
    { "a count of the host leaves the guest out", test_host_count, 0 },
    { "user branches leave the guest out", test_branches, USER_BRANCHES },
    { "so do the kernel's", test_branches, USER_BRANCHES | BRANCH(KERNEL) },
    { "SPE loses no user sample to a guest", test_profile, false },
    { "nor while it samples the kernel", test_profile, true },
    { "nor to a guest's first run", test_profile_of_start, false },
    { "nor to that while it samples the kernel", test_profile_of_start, true },
    { 0 },
};
