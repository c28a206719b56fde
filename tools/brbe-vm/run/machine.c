/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Builds QEMU's command line: hardware, back ends and boot files. */
#include "run/machine.h"

#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/util.h"
#include "run/kernel-parameters.h"
#include "run/qemu-options.h"

/* Our root ports take the last slot, so that --qemu-opts can name any other. */
#define PCI_SLOT 0x1f
#define PCI_FUNCTIONS 8

/*
 * Settings for a network card that repeats. Without them, QEMU's main loop
 * would send the packets, and the card would interrupt a restored guest.
 */
#define REPEATING_CARD "netdev=net,tx=timer,x-txtimer=0,guest_announce=off"

/* QEMU's option lists take a comma doubled. */
static char *escape(const char *text)
{
    GString *escaped = g_string_new(text);

    g_string_replace(escaped, ",", ",,", 0);
    return g_string_free(escaped, false);
}

typedef struct {
    GStrvBuilder *args;
    bool is_pci;
    unsigned device_count;
} VirtioBus;

/*
 * virtio-mmio costs a small kernel almost nothing to build. But Linux resets
 * virtio devices over a suspend, which virtiofs does not survive. Linux spares
 * a device that asks to be spared, as only a device behind a PCI Express port
 * can.
 */
static void add_virtio(VirtioBus *bus, const char *name, const char *settings)
{
    unsigned port = bus->device_count / PCI_FUNCTIONS;
    unsigned function = bus->device_count++ % PCI_FUNCTIONS;

    if (!bus->is_pci) {
        add(bus->args, "-device", "%s-device,%s", name, settings);
        return;
    }
    if (function == 0) {
        add(bus->args, "-device", "pcie-root-port,id=brbe-vm-port%u,"
            "chassis=%u,addr=%x.%u,multifunction=on,hotplug=off",
            port, 0xf0 + port, PCI_SLOT, port);
    }
    add(bus->args, "-device", "%s-pci,%s,bus=brbe-vm-port%u,addr=0.%u,"
        "multifunction=on,x-pcie-pm-no-soft-reset=on,romfile=",
        name, settings, port, function);
}

/*
 * The device gets its directory later, from add_directory(), so that one saved
 * state serves any directory.
 */
static void add_share_device(VirtioBus *bus, const char *tag)
{
    g_autofree char *settings =
        g_strdup_printf("id=brbe-vm-%s,tag=%s", tag, tag);

    add_virtio(bus, "brbe-fs", settings);
}

static void add_devices(GStrvBuilder *args, const GuestPlan *plan)
{
    VirtioBus bus = { .args = args, .is_pci = plan->drivers.use_pci };

    add(args, "-global", "virtio-mmio.force-legacy=off");
    add(args, "-serial", "chardev:console");
    add_virtio(&bus, "virtio-serial", plan->kvm ? "max_ports=4" :
                                                  "max_ports=3");
    add(args, "-device", "%s,id=" CHANNEL_ID ",chardev=channel,name=" PORT_NAME,
        plan->options->host_time ? "virtserialport" : "brbe-channel");
    add(args, "-device", "brbe-fs-waiters,name=" LOCK_WAITERS_PORT_NAME);
    if (plan->kvm) {
        add(args, "-device", "brbe-fs-relay,name=" FS_RELAY_PORT_NAME);
    }
    if (plan->options->root_is_disk) {
        add_virtio(&bus, plan->options->host_time ? "virtio-blk" : "brbe-disk",
                   "id=brbe-vm-disk");
    } else {
        add_share_device(&bus, ROOT_TAG);
    }
    for (guint i = 0; i < plan->shares->len; i++) {
        add_share_device(&bus, g_array_index(plan->shares, Share, i).tag);
    }
    if (plan->options->net) {
        add_virtio(&bus, "virtio-net",
                   plan->options->host_time ? "netdev=net" : REPEATING_CARD);
    }
}

static bool sets_memory_up(GStrv qemu_args)
{
    return any_matches(qemu_args, "^--?(m|numa|mem-path)$|"
                                  "(^|,)memory(-backend|\\.size)=");
}

static void add_memory(GStrvBuilder *args, const GuestPlan *plan,
                       bool restoring)
{
    unsigned mebibytes = plan->options->mebibytes;

    add(args, "-m", "%uM", mebibytes);
    if (plan->uses_saved_state && !restoring) {
        add(args, "-object", "memory-backend-file,id=mach-virt.ram,size=%uM,"
            "share=on,mem-path=/proc/self/fd/%d", mebibytes, FD_MEMORY);
        add(args, "-M", "memory-backend=mach-virt.ram");
    } else if (!sets_memory_up(plan->options->qemu_args)) {
        /*
         * With reserve=off the guest may have more memory than the host, as
         * long as it leaves the excess unused.
         */
        add(args, "-object", "memory-backend-ram,id=mach-virt.ram,size=%uM,"
            "reserve=off", mebibytes);
        add(args, "-M", "memory-backend=mach-virt.ram");
    }
    if (restoring) {
        add(args, "-device", "brbe-ram-image,memdev=mach-virt.ram,"
            "path=/proc/self/fd/%d", FD_MEMORY);
    }
}

static void add_turns(GStrvBuilder *args)
{
    add(args, "-icount", "shift=0");
    /* Any date will do, since the guest is told the right date with its job. */
    add(args, "-rtc", "base=2026-01-01,clock=vm");
    /* Without ioeventfd, a device acts within the instruction that asks. */
    add(args, "-global", "virtio-mmio.ioeventfd=off");
    add(args, "-global", "virtio-serial-pci.ioeventfd=off");
    add(args, "-global", "virtio-net-pci.ioeventfd=off");
    /*
     * With event_idx, whether a device interrupts depends on state that a saved
     * state lacks.
     */
    add(args, "-global", "virtio-device.event_idx=off");
}

static GStrv hardware_for(const GuestPlan *plan, bool restoring)
{
    const Options *options = plan->options;
    g_autoptr(GStrvBuilder) args = g_strv_builder_new();
    g_autofree char *parameters = kernel_parameters(options);

    g_strv_builder_add_many(args, "-nodefaults", "-no-user-config", NULL);
    add(args, "-M", "virt,gic-version=3,virtualization=%s,secure=%s",
        options->el2 != EL2_OFF ? "on" : "off",
        plan->cpu.has_el3 ? "on" : "off");
    /*
     * Both are for kexec. Under nokaslr Linux leaves its seed in the device
     * tree, which "kexec -l" refuses. And without UEFI, a second kernel goes on
     * using an ITS's old tables, in memory that it has given to other uses.
     */
    add(args, "-M", "dtb-randomness=off,msi=gicv2m");
    /* If the board offers ACPI, UEFI hands the kernel no device tree. */
    if (options->firmware && plan->kernel.settings &&
        !kernel_sets(&plan->kernel, "ACPI", 'y')) {
        add(args, "-M", "acpi=off");
    }
    add(args, "-cpu", "%s", plan->cpu.argument);
    add(args, "-smp", "%u", options->cpus);
    if (!options->host_time) {
        add_turns(args);
    }
    if (!plan->seed.qemu_has_its_own &&
        (plan->seed.in_use || !options->host_time)) {
        add(args, "-seed", "%" PRIu64, seed_for_boot(plan->seed));
    }
    add_memory(args, plan, restoring);
    add(args, "-append", "%s", parameters);
    add_devices(args, plan);
    return g_strv_builder_end(args);
}

GStrv machine_hardware(const GuestPlan *plan)
{
    return hardware_for(plan, false);
}

static void add_directory(GStrvBuilder *args, const Options *options,
                          const Share *share)
{
    add(args, "-set", "device.brbe-vm-%s.path=%s", share->tag,
        share->host_path);
    if (share->writable || share->constant) {
        add(args, "-set", "device.brbe-vm-%s.%s=on", share->tag,
            share->writable ? "writable" : "constant");
    }
    if (options->repeatable) {
        add(args, "-set", "device.brbe-vm-%s.date=%lld", share->tag,
            REPEATABLE_DATE);
    }
}

static void add_disk(GStrvBuilder *args, const char *path)
{
    g_autofree char *escaped = escape(path);
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    char magic[4];
    bool qcow2 = pread(fd, magic, sizeof(magic), 0) == sizeof(magic) &&
                 memcmp(magic, "QFI\xfb", sizeof(magic)) == 0;

    close(fd);
    add(args, "-drive", "if=none,id=root,snapshot=on,format=%s,file=%s",
        qcow2 ? "qcow2" : "raw", escaped);
    add(args, "-set", "device.brbe-vm-disk.drive=root");
}

static void add_host_resources(GStrvBuilder *args, const GuestPlan *plan)
{
    if (plan->options->root_is_disk) {
        add_disk(args, plan->root);
    } else {
        add_directory(args, plan->options, &(Share) {
            .tag = ROOT_TAG, .host_path = plan->root, .constant = true
        });
    }
    for (guint i = 0; i < plan->shares->len; i++) {
        add_directory(args, plan->options,
                      &g_array_index(plan->shares, Share, i));
    }
    if (plan->options->ssh_port) {
        add(args, "-netdev", "user,id=net,hostfwd=tcp:127.0.0.1:%u-:22",
            plan->options->ssh_port);
    } else if (plan->options->net) {
        add(args, "-netdev", "user,id=net");
    }
}

/* The devices need back ends to start, but the journal answers for them. */
static void add_stand_ins(GStrvBuilder *args, const GuestPlan *plan)
{
    for (char **tag = plan->replayed->share_tags; *tag; tag++) {
        add_directory(args, plan->options,
                      &(Share) { .tag = *tag, .host_path = "/" });
    }
    if (plan->options->net) {
        add(args, "-netdev", "user,id=net,restrict=on");
    }
}

static void add_accelerator(GStrvBuilder *args, const GuestPlan *plan)
{
    g_autoptr(GString) text = g_string_new("tcg,turns=on");

    if (plan->options->net) {
        g_string_append(text, ",x-netdev=net");
    }
    if (plan->replayed) {
        g_string_append_printf(text, ",x-replay-fd=%d", FD_JOURNAL);
    } else if (plan->records) {
        g_string_append_printf(text, ",x-record-fd=%d,x-record-limit=%" PRIu64,
                               FD_JOURNAL, recording_limit());
    }
    add(args, "-accel", "%s", text->str);
}

static void add_back_ends(GStrvBuilder *args, const GuestPlan *plan)
{
    add(args, "-display", "none");
    /* Pause at a reset or power-off, so that the CPUs keep their branches. */
    add(args, "-action", "reboot=shutdown,shutdown=pause");
    add(args, "-chardev", "socket,id=channel,fd=%d", FD_CHANNEL);
    add(args, "-chardev", "socket,id=console,fd=%d", FD_CONSOLE);
    add(args, "-chardev", "socket,id=qmp,fd=%d", FD_QMP);
    add(args, "-qmp", "chardev:qmp");
    if (plan->replayed) {
        add_stand_ins(args, plan);
    } else {
        add_host_resources(args, plan);
    }
    if (!plan->options->host_time) {
        add_accelerator(args, plan);
    }
    if (plan->options->gdb) {
        add(args, "-chardev", "socket,id=gdb,server=on,wait=off,fd=%d", FD_GDB);
        add(args, "-gdb", "chardev:gdb");
    }
}

static void add_boot_files(GStrvBuilder *args, const GuestPlan *plan,
                           bool restoring)
{
    /* A restore needs -kernel too: it decides how secondary CPUs start. */
    if (plan->kernel.is_compressed || restoring) {
        add(args, "-kernel", "/proc/self/fd/%d", FD_KERNEL);
    } else {
        add(args, "-kernel", "%s", plan->kernel.image);
    }
    if (restoring) {
        add(args, "-incoming", "defer");
    } else {
        add(args, "-initrd", "/proc/self/fd/%d", FD_INITRAMFS);
    }
    if (plan->options->firmware) {
        add(args, "-bios", "%s", plan->options->firmware);
        add(args, "-boot", "menu=on,splash-time=0");
    }
}

/* The guest cannot see these, so saved states and recordings lack them. */
static void add_observers(GStrvBuilder *args, const GuestPlan *plan)
{
    const Options *options = plan->options;
    g_autoptr(GString) more = g_string_new(NULL);

    if (plan->replayed && options->history) {
        g_string_append_printf(more, ",branch-history=%u", options->history);
    }
    if (options->counting) {
        g_string_append_printf(more, ",code-counts=%s",
                               options->counting == COUNTING_PROFILE ?
                               "profile" : "coverage");
    }
    if (options->counting && !options->from_reset && !options->host_time) {
        add(args, "-global", "brbe-channel.x-marks=on");
    }
    if (more->len) {
        add(args, "-cpu", "%s%s", plan->replayed ? plan->replayed->cpu :
                                  plan->cpu.argument, more->str);
    }
}

bool machine_waits_for_launcher(const GuestPlan *plan)
{
    return !plan->options->gdb &&
           !any_matches(plan->options->qemu_args, "^--?(S|preconfig)$");
}

GStrv machine_command(const GuestPlan *plan, bool restoring)
{
    g_autoptr(GStrvBuilder) args = g_strv_builder_new();
    const Recording *replayed = plan->replayed;
    g_auto(GStrv) hardware = replayed ? g_strdupv(replayed->hardware) :
                                        hardware_for(plan, restoring);

    g_strv_builder_add(args, plan->qemu);
    g_strv_builder_addv(args, (const char **)hardware);
    add_observers(args, plan);
    add_back_ends(args, plan);
    /* QEMU drops every event, findings too, until QMP has been negotiated. */
    if (plan->options->gdb ||
        (!restoring && machine_waits_for_launcher(plan))) {
        g_strv_builder_add(args, "-S");
    }
    add_boot_files(args, plan, restoring);
    g_strv_builder_addv(args, (const char **)plan->options->qemu_args);
    return g_strv_builder_end(args);
}

char *machine_command_text(const GuestPlan *plan)
{
    g_auto(GStrv) command = machine_command(plan, false);
    GString *line = g_string_new(NULL);

    for (char **word = command; *word; word++) {
        append_shell_word(line, *word);
    }
    return g_string_free(line, false);
}
