/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Loopback, QEMU's user-mode network, and an ssh server on it. */
#include <arpa/inet.h>
#include <errno.h>
#include <linux/ethtool.h>
#include <linux/sockios.h>
#include <net/ethernet.h>
#include <net/if.h>
#include <net/route.h>
#include <netpacket/packet.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "guest.h"

/* QEMU's defaults */
#define GUEST_ADDRESS "10.0.2.15"
#define NETMASK "255.255.255.0"
#define GATEWAY "10.0.2.2"
#define NAME_SERVER "10.0.2.3"

#define SSHD "/usr/sbin/sshd"
#define SSHD_CONFIG "/run/sshd-config"
#define SSHD_PID_FILE "/run/sshd.pid"

static struct sockaddr ipv4(const char *text)
{
    union {
        struct sockaddr_in in;
        struct sockaddr any;
    } address = { .in.sin_family = AF_INET };

    inet_pton(AF_INET, text, &address.in.sin_addr);
    return address.any;
}

static bool configure(unsigned long request, void *argument)
{
    int fd = socket(AF_INET, SOCK_DGRAM, 0);
    bool done = fd >= 0 && ioctl(fd, request, argument) == 0;

    if (fd >= 0) {
        close(fd);
    }
    return done;
}

void loopback_start(void)
{
    /* A kernel without CONFIG_INET will do for most jobs. */
    configure(SIOCSIFFLAGS,
              &(struct ifreq) { .ifr_name = "lo", .ifr_flags = IFF_UP });
}

/* The driver learns the link's state late, and loses packets until then. */
static void wait_for_link(void)
{
    struct ifreq state = { .ifr_name = "eth0" };

    for (int tries = 0; tries < 1000 && configure(SIOCGIFFLAGS, &state) &&
         !(state.ifr_flags & IFF_RUNNING); tries++) {
        usleep(5000);
    }
}

void ethernet_start(void)
{
    struct ifreq address = {
        .ifr_name = "eth0", .ifr_addr = ipv4(GUEST_ADDRESS),
    };
    struct ifreq mask = { .ifr_name = "eth0", .ifr_netmask = ipv4(NETMASK) };
    struct ifreq up = { .ifr_name = "eth0", .ifr_flags = IFF_UP };
    struct rtentry route = {
        .rt_dst = ipv4("0.0.0.0"),
        .rt_genmask = ipv4("0.0.0.0"),
        .rt_gateway = ipv4(GATEWAY),
        .rt_flags = RTF_UP | RTF_GATEWAY,
    };

    if (!configure(SIOCSIFADDR, &address) ||
        !configure(SIOCSIFNETMASK, &mask) || !configure(SIOCSIFFLAGS, &up) ||
        !configure(SIOCADDRT, &route)) {
        die("cannot set up eth0, for which the kernel needs CONFIG_INET and "
            "CONFIG_VIRTIO_NET");
    }
    wait_for_link();
    write_file("/etc/resolv.conf", "nameserver " NAME_SERVER "\n");
    chmod("/etc/resolv.conf", 0644);
}

static void *copy_frames(void *from_and_to)
{
    const int *fds = from_and_to;
    char frame[1 << 16];

    for (;;) {
        ssize_t length = recv(fds[0], frame, sizeof(frame), 0);

        if (length > 0) {
            send(fds[1], frame, length, 0);
        }
    }
    return NULL;
}

/* Both cards have QEMU's default address, and the host's has no IP address. */
int ethernet_lend(void)
{
    static int ends[3];
    struct sockaddr_ll card = {
        .sll_family = AF_PACKET, .sll_protocol = htons(ETH_P_ALL),
    };
    struct ifreq up = { .ifr_name = "eth0", .ifr_flags = IFF_UP };
    /* Merged frames would be too long for the guest. */
    struct ifreq no_merging = {
        .ifr_name = "eth0",
        .ifr_data = (void *)&(struct ethtool_value) { ETHTOOL_SGRO, false },
    };
    SocketPair pair;

    if (access(KVM_NETWORK_FILE, F_OK) < 0) {
        return -1;
    }
    pair = socket_pair(SOCK_DGRAM);
    card.sll_ifindex = (int)if_nametoindex("eth0");
    ends[0] = ends[2] = socket(AF_PACKET, SOCK_RAW | SOCK_CLOEXEC, 0);
    ends[1] = pair.ours;
    set_sysctl("/proc/sys/net/ipv6/conf/eth0/disable_ipv6", "1");
    if (!configure(SIOCETHTOOL, &no_merging) || !configure(SIOCSIFFLAGS, &up) ||
        bind(ends[0], (struct sockaddr *)&card, sizeof(card)) < 0) {
        die("cannot lend eth0 to the KVM guest");
    }
    wait_for_link();
    thread_start(copy_frames, &ends[0]);
    thread_start(copy_frames, &ends[1]);
    return pair.theirs;
}

/* sshd detaches first, and writes its PID file once it listens. */
static bool wait_for_pid_file(void)
{
    for (int tries = 0; tries < 6000; tries++) {
        if (access(SSHD_PID_FILE, F_OK) == 0) {
            return true;
        }
        usleep(10000);
    }
    return false;
}

void ssh_start(void)
{
    int status = -1;
    pid_t pid;

    if (access(SSHD, X_OK) < 0) {
        die("--ssh needs " SSHD " in the root file system");
    }
    mkdir("/run/sshd", 0755);
    write_file(SSHD_CONFIG,
               "HostKey " SSH_HOST_KEY "\n"
               "AuthorizedKeysFile " SSH_AUTHORIZED_KEYS "\n"
               "PidFile " SSHD_PID_FILE "\n"
               "AuthenticationMethods publickey\n"
               "Subsystem sftp internal-sftp\n");
    pid = fork();
    if (pid == 0) {
        execl(SSHD, SSHD, "-f", SSHD_CONFIG, NULL);
        perror(SSHD);
        _exit(1);
    }
    if (pid < 0 || waitpid(pid, &status, 0) < 0 || status != 0 ||
        !wait_for_pid_file()) {
        errno = 0;
        die(SSHD " did not start");
    }
}
