/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Gives KVM's guest the devices that our init expects of any machine. */
#include "run/kvm-monitor.h"

#include "base/protocol.h"
#include "run/kernel-parameters.h"
#include "run/qemu-options.h"

static void add_port(GStrvBuilder *args, const char *name, int fd)
{
    add(args, "-chardev", "socket,id=%s,fd=%d", name, fd);
    add(args, "-device", "virtserialport,chardev=%s,name=%s", name, name);
}

static void add_devices(GStrvBuilder *args, const GuestPlan *plan)
{
    g_auto(GStrv) tags = guest_plan_share_tags(plan);

    add(args, "-global", "virtio-mmio.force-legacy=off");
    add(args, "-serial", "stdio");
    add(args, "-device", "virtio-serial-device,max_ports=3");
    add_port(args, PORT_NAME, KVM_FD_CHANNEL);
    add_port(args, LOCK_WAITERS_PORT_NAME, KVM_FD_LOCK_WAITERS);
    for (int i = 0; tags[i]; i++) {
        add(args, "-chardev", "socket,id=%s,fd=%d", tags[i], KVM_FD_SHARES + i);
        /* An append is whole only if it fits in the queue. */
        add(args, "-device", "vhost-user-fs-device,chardev=%s,tag=%s,"
            "queue-size=1024", tags[i], tags[i]);
    }
    if (plan->options->root_is_disk) {
        add(args, "-drive", "if=none,id=root,format=raw,file=/dev/vda");
        add(args, "-device", "virtio-blk-device,drive=root");
    }
    if (plan->options->net) {
        add(args, "-netdev", "dgram,id=net,local.type=fd,local.str=%d",
            KVM_FD_NETWORK);
        add(args, "-device", "virtio-net-device,netdev=net");
    }
}

GStrv kvm_monitor_command(const GuestPlan *plan)
{
    const Options *options = plan->options;
    g_autoptr(GStrvBuilder) args = g_strv_builder_new();
    g_autofree char *parameters = kernel_parameters_of_kvm_guest(options);

    g_strv_builder_add_many(args, KVM_MONITOR_FILE, "-nodefaults",
                            "-no-user-config", "-no-reboot", NULL);
    add(args, "-display", "none");
    add(args, "-accel", "kvm");
    add(args, "-M", "virt,gic-version=3,dtb-randomness=off,memory-backend=ram");
    add(args, "-cpu", "host");
    add(args, "-smp", "%u", options->cpus);
    /* The host's init maps the memory too, to serve the shares. */
    add(args, "-object", "memory-backend-memfd,id=ram,size=%uM",
        options->kvm.mebibytes);
    add(args, "-kernel", KVM_KERNEL_FILE);
    add(args, "-initrd", KVM_INITRAMFS_FILE);
    add(args, "-append", "%s", parameters);
    add_devices(args, plan);
    g_strv_builder_addv(args, (const char **)options->kvm.monitor_args);
    return g_strv_builder_end(args);
}
