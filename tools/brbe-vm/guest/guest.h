/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * What the files of the guest's init share. init is process 1, and is linked
 * statically. A function that cannot do its work calls die(), except where its
 * comment says otherwise.
 */
#ifndef BRBE_VM_GUEST_H
#define BRBE_VM_GUEST_H

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <time.h>

#include "base/protocol.h"

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))

enum { EXIT_LAUNCHER = 125 };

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

/* die.c */

/* Prints why init gives up, with errno's text if set, and powers off. */
_Noreturn void die(const char *format, ...)
    __attribute__((format(printf, 1, 2)));

/* tasks.c */
typedef struct {
    int ours;
    int theirs;
} SocketPair;

/* Starts a thread that takes no signals. */
pthread_t thread_start(void *(*function)(void *), void *argument);

/* Lets @thread, or the caller for 0, preempt every ordinary task. */
void run_before_others(int thread);

SocketPair socket_pair(int type);

/* Blocks SIGCHLD, and returns the mask under which it interrupts ppoll(). */
sigset_t children_catch_signal(void);

/*
 * Reaps orphans, as process 1 must. Returns the exit status of @wanted, which
 * is 128 + N for signal N, or -1 if @wanted has not ended.
 */
int children_reap(int wanted);

/* channel.c */

/*
 * These two transfer a message on @fd, and return false or NULL if the other
 * end has gone. The caller frees a message that was read.
 */
bool message_write(int fd, MessageType type, const void *payload,
                   size_t length);
Message *message_read(int fd);

/* Opens the virtio serial port @name, non-blocking. Waits up to 10 s for it. */
int port_open(const char *name);

/* Opens the port to the launcher, and returns its descriptor for poll(). */
int channel_open(void);

/* Sends a message to the launcher. The channel must be open. */
void channel_send(MessageType type, const void *payload, size_t length);

/* Waits for the launcher's next message, which the caller frees. */
Message *channel_receive(void);

/* Returns the text after the first NUL of a payload that has two strings. */
const char *second_string(const Message *message);

/* files.c */

/* Like "mkdir -p", but ignores errors. */
void make_directories(const char *path);

/* Replaces @path with a file of mode 0600 that holds @text. */
void write_file(const char *path, const char *text);

/* Writes @value to @path in /proc/sys, if the kernel has that file. */
void set_sysctl(const char *path, const char *value);

/*
 * Moves the file @name, if it exists, from the initramfs to OWN_DIR. Call
 * before mount_root(), which puts the initramfs out of reach.
 */
void keep_from_initramfs(const char *name);

/* kernel.c */

/* Links /boot/config-RELEASE to the kernel's configuration, if possible. */
void kernel_install_config(void);

/* Fills in those of @facts that the kernel has. */
void kernel_find_facts(GuestFacts *facts);

/* Waits, for about a second at most, until no other task is runnable. */
void kernel_wait_until_quiet(void);

/* Sends /proc/kallsyms, if it exists, to the launcher. */
void kernel_send_symbols(void);

/* Makes /sys/power/state read-only, if it exists. */
void kernel_refuse_suspend(void);

/* kernel-log.c */

/*
 * Starts collecting the kernel's warnings. Returns a descriptor for poll(), or
 * -1 if there is no /dev/kmsg.
 */
int kernel_log_open(void);

/* Sends the boot's warnings. From now on, any error message counts too. */
void kernel_log_start(void);

/* Reads the log, and sends the launcher the warnings that are new. */
void kernel_log_forward(void);

/* layout.c */

/* Sends MSG_LAYOUT, with the addresses of the kernel's and modules' code. */
void layout_send(void);

/*
 * Sends MSG_LAYOUT if 20 ms have passed, empty unless the modules have changed.
 * Returns how long the caller may wait before calling again.
 */
const struct timespec *layout_keep_sending(void);

/* lock-waiters.c */

/* Opens the port to brbe-fs-waiters, and returns its descriptor for poll(). */
int lock_waiters_open(void);

/*
 * Reads the waits that QEMU has sent, and sends back the signalled waits. Those
 * of a KVM guest go on to the socket @kvm_guest, which may be -1.
 */
void lock_waiters_check(int kvm_guest);

/* Sends QEMU the signalled wait that @kvm_guest has ready. */
void lock_waiters_pass_back(int kvm_guest);

/* mounts.c */

/*
 * Makes the directory @path and mounts on it. @needs is the kernel option to
 * name if the mount fails. With @needs NULL, a failure is ignored.
 */
void mount_or_die(const char *source, const char *path, const char *type,
                  unsigned long flags, const char *options, const char *needs);

/* Mounts /dev, /proc, /sys and /run, and makes OWN_DIR. Call first. */
void mount_early(void);

/*
 * Switches to the guest's root, from a disk or else from virtio-fs. An overlay
 * keeps all changes in the guest's memory.
 */
void mount_root(bool from_disk);

/* shares.c */

/* Raises FUSE's limit on a request's size, if it can. Call before mounting. */
void shares_allow_long_writes(void);

/* Mounts the share @tag at @path, which must stay valid if @writable. */
void share_mount(const char *tag, const char *path, bool writable);

/* Syncs the writable shares, and sends MSG_LOST_WRITE for each that fails. */
void shares_report_lost_writes(void);

/* network.c */

/* Brings "lo" up, if the kernel has networking. */
void loopback_start(void);

/* Sets up eth0, the route and resolv.conf. Call after mount_root(). */
void ethernet_start(void);

/*
 * Gives eth0 to the KVM guest. Returns a socket with a datagram for each frame,
 * or -1 if the guest has no network.
 */
int ethernet_lend(void);

/* Starts sshd and waits until it listens. The key files must be in place. */
void ssh_start(void);

/* is-perf.c */

/* Whether the process @pid runs perf. False if its program cannot be read. */
bool is_perf(int pid);

/* fifos.c */
#define STDIN_FIFO OWN_DIR "/stdin"
#define STDOUT_FIFO OWN_DIR "/stdout"

/* Mounts the two FIFOs, and starts the threads that serve them. */
void fifos_start(void);

/* Sets the descriptor on which to say that perf is waiting for stdin. */
void fifos_set_stderr(int fd);

/* command.c */
typedef struct {
    int pid;
    int input;
    int output;
    int errors;     /* -1 if stderr goes with the output */
} Command;

/*
 * Starts the command in the job's messages of type @words, or else a shell, in
 * a session of its own. Returns init's ends of the command's streams,
 * non-blocking. Call after fifos_start().
 */
Command command_start(const Job *job, MessageType words);

/* Sends the launcher some output from @fd. Returns false if there was none. */
bool command_forward(int fd, MessageType type);

/* relay.c */
typedef struct {
    int channel;
    int kernel_log;
    int lock_waiters;
} Sources;

/*
 * Relays the streams and serves @sources until @command ends, then kills all
 * other processes. Returns the run's exit status, 128 + N for signal N.
 */
uint32_t relay_until_exit(Sources sources, Command command, uint32_t run_flags);

/* kvm-shares.c */

/* Returns the monitor's socket for the vhost-user device of the share @tag. */
int kvm_shares_add(const char *tag);

/* Starts the thread that serves the shares that have been added. */
void kvm_shares_start(void);

/* kvm-monitor.c */
typedef struct {
    int monitor;        /* its process */
    int channel;
    int lock_waiters;
} KvmGuest;

/* Whether the launcher was given --in-kvm. Call before mount_root(). */
bool kvm_is_wanted(void);

/* Returns once the KVM guest's init is ready for a job. */
KvmGuest kvm_boot(void);

/* Once the monitor has gone, passes its last lines on and calls die(). */
_Noreturn void kvm_give_up(void);

/* kvm-relay.c */

/* Has @guest prepare @job, and leaves in @job the flags that are the host's. */
void kvm_prepare(KvmGuest guest, Job *job);

/*
 * Runs the KVM guest's command and any command of the host's. Returns the first
 * of their two statuses that is not 0.
 */
uint32_t kvm_relay_until_exit(Sources sources, const Job *job);

#endif
