/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Boots the guest, takes one job from the host and runs it. */
#include <fcntl.h>
#include <glob.h>
#include <linux/random.h>
#include <linux/rtc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

#include "guest.h"

/* The modules' names sort in the order of their dependencies. */
static void load_boot_modules(void)
{
    glob_t found;

    if (glob("/" BOOT_MODULE_DIR "/[0-9]*", 0, NULL, &found) != 0) {
        return;
    }
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *path = found.gl_pathv[i];
        int fd = open(path, O_RDONLY | O_CLOEXEC);

        /* Not fatal: whatever needs the module will say so. */
        if (syscall(SYS_finit_module, fd, "", 0) < 0) {
            perror(path);
        }
        close(fd);
        unlink(path);
    }
    globfree(&found);
}

static Job receive_job(void)
{
    Job job = { 0 };

    for (Message **tail = &job.messages;; tail = &(*tail)->next) {
        *tail = channel_receive();
        if ((*tail)->header.type == MSG_PREPARE) {
            memcpy(&job.run, (*tail)->payload, sizeof(job.run));
            return job;
        }
    }
}

/* The RTC follows the guest's time, so a restored guest's RTC is behind. */
static void set_rtc(time_t seconds)
{
    int fd = open("/dev/rtc0", O_RDONLY | O_CLOEXEC);

    ioctl(fd, RTC_SET_TIME, gmtime(&seconds));
    close(fd);
}

static void refresh_clock_and_entropy(const RunParameters *run)
{
    struct timeval now = {
        .tv_sec = run->microseconds / 1000000,
        .tv_usec = run->microseconds % 1000000,
    };
    struct {
        int bits;
        int bytes;
        uint8_t data[sizeof(run->seed)];
    } entropy = { .bits = 8 * sizeof(run->seed), .bytes = sizeof(run->seed) };
    int fd = open("/dev/urandom", O_WRONLY | O_CLOEXEC);

    settimeofday(&now, NULL);
    set_rtc(now.tv_sec);
    memcpy(entropy.data, run->seed, sizeof(entropy.data));
    ioctl(fd, RNDADDENTROPY, &entropy);
    ioctl(fd, RNDRESEEDCRNG);
    close(fd);
}

static void prepare(const Job *job)
{
    static const char hostname[] = "brbe-vm";

    sethostname(hostname, strlen(hostname));
    mount_root(job->run.flags & RUN_DISK_ROOT);
    kernel_install_config();
    if (job->run.flags & RUN_NO_SUSPEND) {
        kernel_refuse_suspend();
    }

    for (Message *m = job->messages; m; m = m->next) {
        switch (m->header.type) {
        case MSG_SHARE_RO:
        case MSG_SHARE_RW:
            share_mount(m->payload, second_string(m),
                        m->header.type == MSG_SHARE_RW);
            break;
        case MSG_FILE:
            write_file(m->payload, second_string(m));
            break;
        case MSG_CWD:
            if (chdir(m->payload) < 0) {
                die("cannot enter %s", m->payload);
            }
            break;
        case MSG_ENV:
            putenv(m->payload);
            break;
        default:
            break;
        }
    }
    if (job->run.flags & RUN_NETWORK) {
        ethernet_start();
    }
    umask(job->run.umask);
    if (job->run.flags & RUN_SSH) {
        ssh_start();
    }
}

/* A guest that has restarted may still be sent input that was for the last. */
static void wait_for_start(void)
{
    MessageType type;

    do {
        Message *message = channel_receive();

        type = message->header.type;
        free(message);
    } while (type != MSG_START);
}

int main(void)
{
    bool hosts_kvm = kvm_is_wanted();
    KvmGuest kvm_guest = { 0 };
    GuestFacts facts = { 0 };
    Sources sources;
    uint32_t status;
    Job job;

    /* The kernel passes unknown boot parameters in init's environment. */
    clearenv();
    mount_early();
    load_boot_modules();
    shares_allow_long_writes();
    loopback_start();
    keep_from_initramfs(KERNEL_CONFIG_FILE);
    keep_from_initramfs(SELFTEST_FILE);
    kernel_find_facts(&facts);
    fifos_start();
    sources.channel = channel_open();
    sources.kernel_log = kernel_log_open();
    sources.lock_waiters = lock_waiters_open();
    if (hosts_kvm) {
        kvm_guest = kvm_boot();
    }
    kernel_wait_until_quiet();
    channel_send(MSG_READY, NULL, 0);

    job = receive_job();
    refresh_clock_and_entropy(&job.run);
    if (hosts_kvm) {
        kvm_prepare(kvm_guest, &job);
    }
    if (!hosts_kvm || (job.run.flags & RUN_HAS_KVM_HOST_COMMAND)) {
        prepare(&job);
    }
    if (job.run.flags & RUN_SEND_KALLSYMS) {
        kernel_send_symbols();
    }
    channel_send(MSG_PREPARED, &facts, sizeof(facts));
    wait_for_start();
    kernel_log_start();
    /* Preempt the command, so that output just before a crash gets out. */
    run_before_others(0);
    status = hosts_kvm ? kvm_relay_until_exit(sources, &job) :
             relay_until_exit(sources, command_start(&job, MSG_ARG),
                              job.run.flags);

    sync();
    shares_report_lost_writes();
    kernel_log_forward();
    if (job.run.flags & RUN_SEND_LAYOUT) {
        layout_send();
    }
    channel_send(MSG_EXIT, &status, sizeof(status));
    for (;;) {
        pause();
    }
}
