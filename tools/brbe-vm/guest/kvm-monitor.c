/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Starts QEMU for --in-kvm, and boots the KVM guest to its own init. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "guest.h"

#define MAX_FD (KVM_FD_SHARES + MAX_SHARES + 1)
/* Room for any job, so that sending to a busy guest never blocks init */
#define CHANNEL_BUFFER (16 << 20)

static pthread_t console_thread;

bool kvm_is_wanted(void)
{
    return access(KVM_COMMAND_FILE, F_OK) == 0;
}

/* Returns the strings in the file @path, each of which ends with a NUL. */
static char **read_strings(const char *path)
{
    FILE *file = fopen(path, "re");
    char **strings = NULL;

    for (size_t count = 0; file; count++) {
        strings = reallocarray(strings, count + 1, sizeof(*strings));
        if (!strings) {
            break;
        }
        strings[count] = NULL;
        if (getdelim(&strings[count], &(size_t) { 0 }, '\0', file) < 0) {
            free(strings[count]);
            strings[count] = NULL;
            fclose(file);
            return strings;
        }
    }
    die("cannot read %s", path);
}

static void *copy_console(void *file)
{
    char line[1024];

    while (fgets(line, sizeof(line), file)) {
        dprintf(STDERR_FILENO, KVM_CONSOLE_PREFIX "%.*s\n",
                (int)strcspn(line, "\r\n"), line);
    }
    return NULL;
}

static _Noreturn void execute(char **command, int *fds)
{
    /* Move all out of the way first, since one may have another's number. */
    for (int fd = 0; fd < MAX_FD; fd++) {
        fds[fd] = fcntl(fds[fd], F_DUPFD_CLOEXEC, MAX_FD);
    }
    for (int fd = 0; fd < MAX_FD; fd++) {
        dup2(fds[fd], fd);
    }
    execv(command[0], command);
    perror(command[0]);
    _exit(EXIT_FAILURE);
}

/* @fds has what each of the monitor's descriptors is to be, or -1. */
static int spawn(int *fds)
{
    char **command = read_strings(KVM_COMMAND_FILE);
    pid_t pid = fork();

    if (pid < 0) {
        die("cannot fork");
    } else if (pid == 0) {
        execute(command, fds);
    }
    for (int fd = 0; fd < MAX_FD; fd++) {
        close(fds[fd]);
    }
    return pid;
}

void kvm_give_up(void)
{
    pthread_join(console_thread, NULL);
    errno = 0;
    die("the KVM guest powered off or reset before the command ended, or its "
        "monitor failed");
}

KvmGuest kvm_boot(void)
{
    SocketPair channel = socket_pair(SOCK_STREAM);
    SocketPair waiters = socket_pair(SOCK_STREAM);
    SocketPair console = socket_pair(SOCK_STREAM);
    char **tags = read_strings(KVM_TAGS_FILE);
    KvmGuest guest = { .channel = channel.ours, .lock_waiters = waiters.ours };
    int fds[MAX_FD];
    Message *ready;

    if (access("/dev/kvm", F_OK) < 0) {
        errno = 0;
        die("--in-kvm: the kernel has not started KVM; --verbose shows why");
    }
    setsockopt(channel.ours, SOL_SOCKET, SO_SNDBUFFORCE,
               &(int) { CHANNEL_BUFFER }, sizeof(int));
    memset(fds, -1, sizeof(fds));
    fds[STDIN_FILENO] = open("/dev/null", O_RDONLY | O_CLOEXEC);
    fds[STDOUT_FILENO] = console.theirs;
    fds[STDERR_FILENO] = fcntl(console.theirs, F_DUPFD_CLOEXEC, 0);
    fds[KVM_FD_CHANNEL] = channel.theirs;
    fds[KVM_FD_LOCK_WAITERS] = waiters.theirs;
    fds[KVM_FD_NETWORK] = ethernet_lend();
    for (int i = 0; tags[i]; i++) {
        fds[KVM_FD_SHARES + i] = kvm_shares_add(tags[i]);
    }
    guest.monitor = spawn(fds);
    kvm_shares_start();
    console_thread = thread_start(copy_console, fdopen(console.ours, "r"));
    ready = message_read(guest.channel);
    if (!ready) {
        kvm_give_up();
    }
    free(ready);
    /* The monitor's first thread carries the guest's output and interrupts. */
    run_before_others(guest.monitor);
    unlink(KVM_KERNEL_FILE);
    unlink(KVM_INITRAMFS_FILE);
    return guest;
}
