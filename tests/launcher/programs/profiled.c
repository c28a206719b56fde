/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Functions whose costs are known, reached in the ways that mislead a profiler.
 * NAME prefixes one function, so that two builds differ in nothing else.
 */
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

#define QUOTE(name) #name
#define TEXT(name) QUOTE(name)

typedef void Spinner(long count);

/* Each of these takes 2 * count + 1 instructions. */
Spinner NAME, in_thread, in_handler, in_child, in_coroutine, interrupted,
        after_jump;

asm(".text\n"
    ".irp name, " TEXT(NAME) ", in_thread, in_handler, in_child, "
    "in_coroutine, interrupted, after_jump\n"
    ".global \\name\n"
    ".type \\name, %function\n"
    "\\name: subs x0, x0, #1\n"
    "b.ne \\name\n"
    "ret\n"
    ".size \\name, . - \\name\n"
    ".endr");

#define APART __attribute__((noipa))

static jmp_buf target;
static ucontext_t main_context, coroutine_context;

static APART void *run_thread(void *unused)
{
    in_thread(20000000);
    return NULL;
}

static APART void wait_for_threads(void)
{
    pthread_t threads[3];

    for (int i = 0; i < 3; i++) {
        pthread_create(&threads[i], NULL, run_thread, NULL);
    }
    for (int i = 0; i < 3; i++) {
        pthread_join(threads[i], NULL);
    }
}

static APART void on_alarm(int unused)
{
    in_handler(5000000);
}

static APART void take_signal(void)
{
    sigaction(SIGALRM, &(struct sigaction) { .sa_handler = on_alarm }, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval) { .it_value.tv_usec = 2000 },
              NULL);
    interrupted(30000000);
}

static APART void wait_for_child(void)
{
    if (vfork() == 0) {
        in_child(10000000);
        _exit(0);
    }
    wait(NULL);
}

static APART void dive_and_jump(int depth)
{
    if (depth) {
        dive_and_jump(depth - 1);
    }
    longjmp(target, 1);
}

static APART void catch_jump(void)
{
    if (!setjmp(target)) {
        dive_and_jump(5);
    }
    after_jump(4000000);
}

static APART void coroutine(void)
{
    for (;;) {
        swapcontext(&coroutine_context, &main_context);
        in_coroutine(1000000);
    }
}

static APART void resume_coroutine(void)
{
    swapcontext(&main_context, &coroutine_context);
}

static APART void switch_stacks(void)
{
    static char stack[1 << 16];

    getcontext(&coroutine_context);
    coroutine_context.uc_stack.ss_sp = stack;
    coroutine_context.uc_stack.ss_size = sizeof(stack);
    makecontext(&coroutine_context, coroutine, 0);
    for (int i = 0; i < 4; i++) {
        resume_coroutine();
    }
}

int main(int argc, char **argv)
{
    NAME(atol(argv[1]));
    if (argc > 2) {
        wait_for_threads();
        take_signal();
        wait_for_child();
        catch_jump();
        switch_stacks();
        time(NULL);
        clock();
    }
    return 0;
}
