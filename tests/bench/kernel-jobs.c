/*
 * Workloads that spend their time in Linux
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#define _GNU_SOURCE
#include <fcntl.h>
#include <netinet/in.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include "linux-jobs.h"

#define PAGE 4096

bool run_syscalls(void)
{
    pid_t parent = getppid();
    bool same = true;

    for (int i = 0; i < 75000; i++) {
        same &= getppid() == parent;
    }
    return same;
}

static bool child_succeeds(void)
{
    int status;

    return wait(&status) > 0 && status == 0;
}

bool run_fork(void)
{
    for (int i = 0; i < 18; i++) {
        if (fork() == 0) {
            execl("./true", "true", NULL);
            _exit(1);
        }
        if (!child_succeeds()) {
            return false;
        }
    }
    return true;
}

static bool pass_bytes(int from, int to)
{
    char byte;

    for (int i = 0; i < 1500; i++) {
        if (read(from, &byte, 1) != 1 || write(to, &byte, 1) != 1) {
            return false;
        }
    }
    return true;
}

/* Both processes stay on one CPU, so that each byte is a task switch. */
bool run_pipe(void)
{
    int there[2], back[2];
    cpu_set_t here;

    CPU_ZERO(&here);
    CPU_SET(sched_getcpu(), &here);
    if (sched_setaffinity(0, sizeof(here), &here) || pipe(there) ||
        pipe(back) || write(there[1], "", 1) != 1) {
        return false;
    }
    if (fork() == 0) {
        _exit(!pass_bytes(there[0], back[1]));
    }
    return pass_bytes(back[0], there[1]) && child_succeeds();
}

static bool use_file(void)
{
    char data[2 * PAGE] = { 0 };
    int file = open("new", O_CREAT | O_EXCL | O_RDWR, 0600);
    struct stat status;

    return write(file, data, sizeof(data)) == sizeof(data) &&
           pread(file, data, sizeof(data), 0) == sizeof(data) &&
           !close(file) && !rename("new", "old") && !stat("old", &status) &&
           status.st_size == sizeof(data) && !unlink("old");
}

bool run_files(void)
{
    char directory[] = "files-XXXXXX";
    bool ok = mkdtemp(directory) && !chdir(directory);

    for (int i = 0; ok && i < 1100; i++) {
        ok = use_file();
    }
    return ok && !chdir("..") && !rmdir(directory);
}

/* volatile, since a child exits without reading its stores */
static void touch_pages(volatile char *memory, size_t size, char value)
{
    for (size_t offset = 0; offset < size; offset += PAGE) {
        memory[offset] = value;
    }
}

/* Returns NULL on failure. A huge page would save 511 faults in 512. */
static char *fault_in(size_t size)
{
    char *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (memory == MAP_FAILED || madvise(memory, size, MADV_NOHUGEPAGE)) {
        return NULL;
    }
    touch_pages(memory, size, 1);
    return memory;
}

bool run_faults(void)
{
    const size_t size = 1024 * PAGE;

    for (int i = 0; i < 14; i++) {
        char *memory = fault_in(size);

        if (!memory || munmap(memory, size)) {
            return false;
        }
    }
    return true;
}

bool run_cow(void)
{
    const size_t size = 1024 * PAGE;
    char *memory = fault_in(size);
    bool ok = memory;

    for (int i = 0; ok && i < 8; i++) {
        if (fork() == 0) {
            touch_pages(memory, size, 2);
            _exit(0);
        }
        ok = child_succeeds() && memory[0] == 1;
    }
    return ok;
}

static bool send_message(int from, int to)
{
    char message[1024] = { 0 };

    return send(from, message, sizeof(message), 0) == sizeof(message) &&
           recv(to, message, sizeof(message), MSG_WAITALL) == sizeof(message);
}

static bool converse(int client, int server, int requests)
{
    for (int i = 0; i < requests; i++) {
        if (!send_message(client, server) || !send_message(server, client)) {
            return false;
        }
    }
    return true;
}

bool run_unix(void)
{
    int ends[2];

    return !socketpair(AF_UNIX, SOCK_STREAM, 0, ends) &&
           converse(ends[0], ends[1], 6500);
}

bool run_tcp(void)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET,
        .sin_addr.s_addr = htonl(INADDR_LOOPBACK),
    };
    struct sockaddr *name = (struct sockaddr *)&address;
    socklen_t size = sizeof(address);
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    int client = socket(AF_INET, SOCK_STREAM, 0);

    return !bind(listener, name, size) && !listen(listener, 1) &&
           !getsockname(listener, name, &size) &&
           !connect(client, name, size) &&
           converse(client, accept(listener, NULL, NULL), 2500);
}

/* volatile, since a signal handler writes the count */
static volatile sig_atomic_t signals_caught;

static void count_signal(int number)
{
    signals_caught++;
}

bool run_signals(void)
{
    const struct sigaction action = { .sa_handler = count_signal };
    const int signals = 10000;
    pid_t self = getpid();

    sigaction(SIGUSR1, &action, NULL);
    for (int i = 0; i < signals; i++) {
        kill(self, SIGUSR1);
    }
    return signals_caught == signals;
}
