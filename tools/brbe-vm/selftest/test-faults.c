/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cases for the branch records of faults, and of branches that cause them. */
#include <inttypes.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/mman.h>

#include "groups.h"
#include "stacks.h"
#include "system.h"

#define KERNEL_ADDRESS 0xffff800000001000

/* With 8 records, about one fault in 100 is in a sample. */
#define MAX_FAULTS 5000

#define LDR_X0_X0 0xf9400000
#define BR_X0 0xd61f0000

typedef void Action(uint64_t address);

static sigjmp_buf after_fault;

static void leave_fault(int signal_number)
{
    siglongjmp(after_fault, 1);
}

static void *new_page(int protection)
{
    void *page = mmap(NULL, getauxval(AT_PAGESZ), protection,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    checked(page == MAP_FAILED ? -1 : 0, "mmap");
    return page;
}

/* Returns a function of one instruction, which is to fault or branch away. */
static Action *action_of(uint32_t insn)
{
    uint32_t *code = new_page(PROT_READ | PROT_WRITE | PROT_EXEC);

    *code = insn;
    __builtin___clear_cache((char *)code, (char *)(code + 1));
    return (Action *)code;
}

static void provoke(Action *action, uint64_t address)
{
    struct sigaction handler = { .sa_handler = leave_fault };

    sigaction(SIGSEGV, &handler, NULL);
    sigaction(SIGBUS, &handler, NULL);
    if (!sigsetjmp(after_fault, true)) {
        action(address);
        fail("there was no fault");
    }
}

/* An interrupt that comes just before the fault has the same source. */
static const Record *find_record(const Sample *sample, uint64_t from)
{
    for (uint64_t i = 0; sample->header.type == PERF_RECORD_SAMPLE &&
                         i < sample->record_count; i++) {
        if (sample->records[i].from == from &&
            sample->records[i].type != PERF_BR_IRQ) {
            return &sample->records[i];
        }
    }
    return NULL;
}

/*
 * Repeats a fault until a sample has a record with the source @from. To sample
 * on the exception itself would not do: BRBE may freeze before it is recorded.
 */
static Record record_from(uint64_t from, uint64_t filter, Action *action,
                          uint64_t address)
{
    const Maze *maze = maze_make(NO_SYSCALL);
    Settings settings = sampler_of(filter);
    uint64_t at = 0;
    Event event;

    need_brbe();
    settings.attr.exclude_kernel = false;
    event = sampler_open(settings, THIS_TASK);
    event_enable(&event);
    for (unsigned faults = 0; faults < MAX_FAULTS; faults++) {
        /* So that the faults do not keep step with the period */
        maze_run(maze, 1 + random() % 4);
        provoke(action, address);
        while (at < __atomic_load_n(&event.page->data_head, __ATOMIC_ACQUIRE)) {
            const Sample *sample =
                (void *)((char *)event.page + event.page->data_offset + at);
            const Record *record = find_record(sample, from);

            if (record) {
                return *record;
            }
            at += sample->header.size;
        }
    }
    fail("no record has the source 0x%" PRIx64, from);
}

/* An exception's source is its preferred return address. */
static void test_fault(uint64_t type)
{
    bool is_load = type == PERF_BR_NEW_FAULT_DATA;
    Action *action = action_of(is_load ? LDR_X0_X0 : BR_X0);
    uint64_t address = type == PERF_BR_NEW_FAULT_ALGN ?
                       (uintptr_t)action + 2 : (uintptr_t)new_page(PROT_NONE);
    Record record = record_from(is_load ? (uintptr_t)action : address,
                                BRANCH(ANY_CALL) | BRANCH(USER) |
                                BRANCH(KERNEL), action, address);

    expect_between("the type", record.type, PERF_BR_EXTEND_ABI,
                   PERF_BR_EXTEND_ABI);
    expect_between("the new type", record.new_type, type, type);
    expect(is_kernel_address(record.to) && record.priv == PERF_BR_PRIV_KERNEL,
           "the target is not the kernel");
}

/* BRBE records the branch as one within EL0, whatever its target. */
static void test_jump_into_kernel(uint64_t unused)
{
    Action *jump = action_of(BR_X0);
    Record record = record_from((uintptr_t)jump, USER_BRANCHES, jump,
                                KERNEL_ADDRESS);

    expect_between("the type", record.type, PERF_BR_IND, PERF_BR_IND);
    expect(!is_kernel_address(record.to), "the record holds a kernel address");
}

const Case faults_cases[] = {
    { "a data fault's record", test_fault, PERF_BR_NEW_FAULT_DATA },
    { "an instruction fault's record", test_fault, PERF_BR_NEW_FAULT_INST },
    { "an alignment fault's record", test_fault, PERF_BR_NEW_FAULT_ALGN },
    { "a user's jump to a kernel address hides it", test_jump_into_kernel, 0 },
    { 0 },
};
