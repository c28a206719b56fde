/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The guest's init: process 1, static, and the only program in the initramfs */
#ifndef BRBE_VM_GUEST_H
#define BRBE_VM_GUEST_H

#include <stdbool.h>
#include <stddef.h>
#include <time.h>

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
int port_open(const char *name);
int channel_open(void);
void channel_send(MessageType type, const void *payload, size_t length);
Message *channel_receive(void);
const char *second_string(const Message *message);

/* files.c */
void make_directories(const char *path);
void write_file(const char *path, const char *text);
void keep_from_initramfs(const char *name);

/* kernel.c */
void kernel_install_config(void);
void kernel_find_build_id(GuestFacts *facts);
void kernel_wait_until_quiet(void);
void kernel_send_symbols(void);
void kernel_refuse_suspend(void);

/* kernel-log.c */
int kernel_log_open(void);
void kernel_log_start(void);
void kernel_log_forward(void);

/* layout.c */
void layout_send(void);
/* Call often. Returns the longest time until the next call. */
const struct timespec *layout_keep_sending(void);

/* lock-waiters.c */
int lock_waiters_open(void);
void lock_waiters_check(void);

/* mounts.c */
/* With no @needs, a failure is not fatal. */
void mount_or_die(const char *source, const char *path, const char *type,
                  unsigned long flags, const char *options, const char *needs);
void mount_early(void);
void mount_root(bool from_disk);

/* shares.c */
void shares_allow_long_writes(void);
void share_mount(const char *tag, const char *path, bool writable);
void shares_report_lost_writes(void);

/* network.c */
void loopback_start(void);
void ethernet_start(void);
void ssh_start(void);

/* is-perf.c */
bool is_perf(int pid);

/* fifos.c */
#define STDIN_FIFO OWN_DIR "/stdin"
#define STDOUT_FIFO OWN_DIR "/stdout"

void fifos_start(void);
/* Where to tell the user that perf is waiting for stdin */
void fifos_set_stderr(int fd);

/* command.c */
typedef struct {
    int pid;
    int input;
    int output;
    int errors;     /* -1 if they go with the output */
} Command;

Command command_start(const Job *job);

/* relay.c: returns the command's exit status */
typedef struct {
    int channel;
    int kernel_log;
    int lock_waiters;
} Sources;

uint32_t relay_until_exit(Sources sources, Command command, uint32_t run_flags);

#endif
