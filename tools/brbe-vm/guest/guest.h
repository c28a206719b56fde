/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The guest's init: process 1, static, and the only program in the initramfs */
#ifndef BRBE_VM_GUEST_H
#define BRBE_VM_GUEST_H

#include <stdbool.h>
#include <stddef.h>

#include "base/protocol.h"

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))

/* A message from the host. A NUL follows its payload. */
typedef struct Message {
    struct Message *next;
    MessageHeader header;
    char payload[];
} Message;

typedef struct {
    Message *messages;
    RunParameters run;
} Job;

/* die.c. die() appends errno's text, if errno is set. */
_Noreturn void die(const char *format, ...)
    __attribute__((format(printf, 1, 2)));

/* channel.c */
int channel_open(void);
void channel_send(MessageType type, const void *payload, size_t length);
Message *channel_receive(void);
const char *second_string(const Message *message);

/* mounts.c */
void mount_early(void);
void mount_root(bool from_disk);
void mount_share(const char *tag, const char *path, bool writable);
void refresh_shares(void);
void write_file(const char *path, const char *text);

/* network.c */
void loopback_start(void);
void ssh_start(void);

/* command.c */
typedef struct {
    int pid;
    int input;
    int output;
    int errors;     /* -1 if they go to the terminal */
} Command;

Command command_start(const Job *job);

/* relay.c: returns the command's exit status */
uint32_t relay_until_exit(int channel, Command command, uint32_t run_flags);

#endif
