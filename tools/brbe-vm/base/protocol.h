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

#if BYTE_ORDER != LITTLE_ENDIAN
#error "Messages are in the guest's byte order, which is little-endian"
#endif

#define PORT_NAME "brbe-vm"
/* Of the board's 32 virtio-mmio transports */
#define MAX_SHARES 26

#define ROOT_TAG "root"
#define BOOT_MODULE_DIR "modules"

/* Starts the console line on which init says why it gives up. */
#define INIT_FAILURE "brbe-vm init: "

/* Holds the longest argument that Linux allows. */
#define MAX_PAYLOAD (1U << 18)

/* Unacknowledged input is bounded, so that it cannot hold up MSG_STOP. */
#define STDIN_WINDOW (1U << 17)

/* From MSG_STOP's signal to SIGKILL. */
#define STOP_GRACE_SECONDS 3

typedef enum {
    /* From the guest */
    MSG_READY = 1,
    MSG_PREPARED,       /* the job is set up, and waits for MSG_START */
    MSG_STDOUT,
    MSG_STDERR,
    MSG_STDIN_ACK,      /* uint32_t: bytes consumed */
    MSG_EXIT,           /* uint32_t: exit status */

    /* From the host: the job, which MSG_PREPARE ends */
    MSG_SHARE_RO,       /* mount tag, NUL, path */
    MSG_SHARE_RW,       /* likewise */
    MSG_FILE,           /* path, NUL, text */
    MSG_CWD,
    MSG_ENV,            /* NAME=VALUE */
    MSG_ARG,
    MSG_PREPARE,        /* RunParameters */
    MSG_START,

    /* From the host, while the command runs */
    MSG_STDIN,          /* empty at the end of input */
    MSG_RESIZE,         /* TerminalSize */
    MSG_STOP,           /* uint32_t: signal */
} MessageType;

typedef struct {
    uint32_t type;
    uint32_t length;
} MessageHeader;

typedef struct {
    uint16_t rows;
    uint16_t columns;
} TerminalSize;

enum {
    RUN_TERMINAL = 1 << 0,          /* stdin and stdout are a terminal */
    RUN_STDERR_TERMINAL = 1 << 1,   /* and so is stderr */
    RUN_DISK_ROOT = 1 << 2,
    RUN_SSH = 1 << 3,
    RUN_SHELL = 1 << 4,             /* no command was given */
};

typedef struct {
    uint32_t flags;
    TerminalSize size;
    /* A restored guest has an old clock and a used random number generator. */
    int64_t microseconds;
    uint8_t seed[32];
} RunParameters;

#define SSH_HOST_KEY "/run/ssh-host-key"
#define SSH_AUTHORIZED_KEYS "/run/ssh-authorized-keys"

#endif
