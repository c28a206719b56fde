/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Small helpers for init's threads and children. */
#include <errno.h>
#include <sched.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "guest.h"

pthread_t thread_start(void *(*function)(void *), void *argument)
{
    sigset_t all, before;
    pthread_t thread;

    /* SIGCHLD has to interrupt the main thread. */
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    errno = pthread_create(&thread, NULL, function, argument);
    if (errno) {
        die("cannot start a thread");
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return thread;
}

void run_before_others(int thread)
{
    sched_setscheduler(thread, SCHED_FIFO | SCHED_RESET_ON_FORK,
                       &(struct sched_param) { .sched_priority = 1 });
}

SocketPair socket_pair(int type)
{
    int ends[2];

    if (socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends) < 0) {
        die("cannot make a socket, for which the kernel needs CONFIG_UNIX");
    }
    return (SocketPair) { .ours = ends[0], .theirs = ends[1] };
}

static void interrupt_poll(int number)
{
}

sigset_t children_catch_signal(void)
{
    struct sigaction action = { .sa_handler = interrupt_poll };
    sigset_t blocked, before;

    sigemptyset(&blocked);
    sigaddset(&blocked, SIGCHLD);
    sigaction(SIGCHLD, &action, NULL);
    sigprocmask(SIG_BLOCK, &blocked, &before);
    return before;
}

int children_reap(int wanted)
{
    pid_t pid;
    int status;

    do {
        pid = waitpid(-1, &status, WNOHANG);
    } while (pid > 0 && pid != wanted);
    return pid <= 0 ? -1 :
           WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
