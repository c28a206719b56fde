/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * What brbe-vm and the guest's init say to each other, over one virtio serial
 * port. The guest says READY before it mounts anything, so its state can be
 * saved there and later be given any job.
 */
#ifndef BRBE_VM_PROTOCOL_H
#define BRBE_VM_PROTOCOL_H

#include <endian.h>
#include <stdint.h>

#include "hw/turns/channel-message.h"

#if BYTE_ORDER != LITTLE_ENDIAN
#error "Messages are in the guest's byte order, which is little-endian"
#endif

#define PORT_NAME "brbe-vm"
/* A second port, to QEMU itself: see hw/fs/waiter-message.h */
#define LOCK_WAITERS_PORT_NAME "brbe-vm-lock-waiters"
/* A third, with --in-kvm: see hw/fs/relay-message.h */
#define FS_RELAY_PORT_NAME "brbe-vm-fs-relay"
/* Either bus takes 32 virtio devices, and the shares are not the only ones. */
#define MAX_SHARES 26

#define ROOT_TAG "root"

/*
 * The date in a repeatable run, 2037-01-01. All of the host's files are older,
 * so make is not misled.
 */
#define REPEATABLE_DATE 2114380800LL

/* Paths in the initramfs */
#define BOOT_MODULE_DIR "modules"
#define KERNEL_CONFIG_FILE "config"
#define SELFTEST_FILE "selftest"

/*
 * With --in-kvm, the initramfs also has these. The first two hold strings, each
 * ended by a NUL: the monitor's command, and the tags of the guest's shares.
 */
#define KVM_DIR "/kvm"
#define KVM_COMMAND_FILE KVM_DIR "/command"
#define KVM_TAGS_FILE KVM_DIR "/tags"
#define KVM_KERNEL_FILE KVM_DIR "/Image"
#define KVM_INITRAMFS_FILE KVM_DIR "/initramfs"
#define KVM_NETWORK_FILE KVM_DIR "/network"

/* The sockets that the monitor inherits. Each share has one, in order. */
enum { KVM_FD_CHANNEL = 3, KVM_FD_LOCK_WAITERS, KVM_FD_NETWORK, KVM_FD_SHARES };

/* Starts each of the KVM guest's and its monitor's lines on the console. */
#define KVM_CONSOLE_PREFIX "KVM guest: "

/* Our own directory in the guest's root */
#define OWN_DIR "/run/brbe-vm"

/* The last argument of --kvm-host's command, which runs the KVM guest's */
#define KVM_RUN_COMMAND OWN_DIR "/run-kvm-guest"

/* Starts the console line on which init says why it gives up. */
#define INIT_FAILURE "brbe-vm init: "

/* A message of this size holds the longest argument that Linux allows. */
#define MAX_PAYLOAD (1U << 18)

/* The most unacknowledged bytes of stdin, so that none holds up MSG_STOP */
#define STDIN_WINDOW (1U << 17)

typedef enum {
    /* From the guest */
    MSG_READY = 1,
    MSG_KALLSYMS,       /* a piece of /proc/kallsyms */
    MSG_PREPARED,       /* GuestFacts; the job now waits for MSG_START */
    MSG_KVM_PREPARED,   /* the KVM guest's facts, after its MSG_KALLSYMS */
    MSG_STDOUT,
    MSG_STDERR,
    MSG_STDIN_ACK,      /* uint32_t: bytes consumed */
    MSG_STDIN_WANTED,   /* only with RUN_INPUT_IN_STEP */
    MSG_KERNEL_WARNING, /* a line */
    MSG_LOST_WRITE,     /* a share's path, ": ", the cause */
    /*
     * A line "ADDRESS" for where the kernel's code is in physical memory, and
     * "ADDRESS MODULE SECTION" for each section of code in a module. Empty if
     * the last layout still holds.
     */
    MSG_LAYOUT,
    MSG_EXIT,           /* uint32_t: exit status */

    /* From the host: the job, which MSG_PREPARE ends */
    MSG_SEED,           /* TurnsSeed, for QEMU */
    MSG_SHARE_RO,       /* mount tag, NUL, path */
    MSG_SHARE_RW,       /* likewise, for a writable share */
    MSG_FILE,           /* path, NUL, text */
    MSG_CWD,
    MSG_ENV,            /* NAME=VALUE */
    MSG_ARG,
    MSG_KVM_HOST_ARG,
    MSG_PREPARE,        /* RunParameters */
    MSG_START,

    /* From the host, while the command runs */
    MSG_STDIN,          /* empty at the end of input */
    MSG_STDIN_STALLED,  /* the rest of the input will come unasked */
    MSG_RESIZE,         /* TerminalSize */
    MSG_STOP,           /* uint32_t: signal; SIGKILL goes to every process */
    MSG_ASK_LAYOUT,
    MSG_TYPES,
} MessageType;

/*
 * Returns the header for a message with @length bytes of payload. Unless the
 * guest has the host's clock, it stands still from a message that waits to a
 * message that resumes, so the time that we take makes no difference.
 */
static inline MessageHeader message_header(MessageType type, uint32_t length)
{
    static const uint16_t flags[MSG_TYPES] = {
        [MSG_READY] = MESSAGE_WAITS,
        [MSG_SEED] = MESSAGE_SEEDS,
        [MSG_PREPARE] = MESSAGE_RESUMES,
        [MSG_PREPARED] = MESSAGE_WAITS,
        [MSG_START] = MESSAGE_RESUMES | MESSAGE_MARKS,
        [MSG_STDIN_WANTED] = MESSAGE_WAITS,
        [MSG_STDIN] = MESSAGE_RESUMES,
        [MSG_STDIN_STALLED] = MESSAGE_RESUMES,
        [MSG_STOP] = MESSAGE_RESUMES,
        [MSG_EXIT] = MESSAGE_WAITS,
    };

    return (MessageHeader) { type, flags[type], length };
}

typedef struct {
    uint16_t rows;
    uint16_t columns;
} TerminalSize;

enum {
    RUN_TERMINAL = 1 << 0,          /* stdin and stdout are a terminal */
    RUN_JOINED_OUTPUT = 1 << 1,     /* stderr is the same file as stdout */
    RUN_DISK_ROOT = 1 << 2,
    RUN_SSH = 1 << 3,
    RUN_SHELL = 1 << 4,             /* no command was given */
    RUN_NETWORK = 1 << 5,
    RUN_SEND_KALLSYMS = 1 << 6,
    RUN_NO_SUSPEND = 1 << 7,        /* the devices would not survive one */
    RUN_SEND_LAYOUT = 1 << 8,       /* once the command has ended */
    RUN_INPUT_IS_PIPE = 1 << 9,     /* see run/input.h */
    RUN_INPUT_IS_COMING = 1 << 10,
    /* For a run that has to repeat, the host sends nothing unasked. */
    RUN_INPUT_IN_STEP = 1 << 11,
    RUN_KEEP_SENDING_LAYOUT = 1 << 12,
    RUN_SEND_KVM_KALLSYMS = 1 << 13,
    RUN_HAS_KVM_HOST_COMMAND = 1 << 14,
};

typedef struct {
    uint32_t flags;
    TerminalSize size;
    uint32_t umask;
    /* A restored guest has an old clock and a used random number generator. */
    int64_t microseconds;
    uint8_t seed[32];
} RunParameters;

typedef struct {
    uint64_t vmcoreinfo;            /* the note's physical address, or 0 */
    uint8_t has_build_id;
    uint8_t build_id[20];           /* of the kernel */
} GuestFacts;

#define SSH_HOST_KEY "/run/ssh-host-key"
#define SSH_AUTHORIZED_KEYS "/run/ssh-authorized-keys"

#endif
