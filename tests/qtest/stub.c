/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The host's side of guest/stub.S: queues steps, and collects their results. */
#include "qemu/osdep.h"
#include "qemu/bswap.h"
#include "stub.h"

const Board board_el1 = { "el1" };
const Board board_el2 = { "el2", .el2 = true };
const Board board_el3 = { "el3", .el3 = true };
const Board board_el2_el3 = { "el2-el3", .el2 = true, .el3 = true };
const Board board_rme = { "rme", .el2 = true, .el3 = true, .rme = true };

typedef struct Step {
    uint8_t bytes[STEP_SIZE];
} Step;

static const char *on_off(bool on)
{
    return on ? "on" : "off";
}

Stub *stub_start(const char *build, const Board *board,
                 const char *cpu_options)
{
    Stub *stub = g_new0(Stub, 1);
    const char *load = board->as_kernel ? "-kernel" : "-bios";

    vm_link_file("BRBE_STUB", "stub.bin");
    stub->qts = vm_start(build, "-M virt,virtualization=%s,secure=%s %s "
                         "stub.bin -cpu max,x-rme=%s,%s",
                         on_off(board->el2), on_off(board->el3), load,
                         on_off(board->rme), cpu_options);
    stub->board = board;
    stub->top_el = board->el3 && !board->as_kernel ? 3 : board->el2 ? 2 : 1;
    stub->steps = g_array_new(false, false, sizeof(Step));
    stub->results = g_array_new(false, false, sizeof(StepResult));
    stub->insn_addresses = g_hash_table_new(NULL, NULL);
    stub->free_code = CODE_BASE;
    return stub;
}

void stub_quit(Stub *stub)
{
    qtest_quit(stub->qts);
    g_array_unref(stub->steps);
    g_array_unref(stub->results);
    g_hash_table_unref(stub->insn_addresses);
    g_free(stub);
}

uint64_t stub_load_code(Stub *stub, const uint32_t *insns, size_t count)
{
    size_t size = (count + 1) * sizeof(uint32_t);
    g_autofree uint32_t *code = g_malloc(size);
    uint64_t address = stub->free_code;

    for (size_t i = 0; i < count; i++) {
        code[i] = cpu_to_le32(insns[i]);
    }
    /* No control can stop a BRK, so it ends every step. */
    code[count] = cpu_to_le32(INSN_BRK);

    stub->free_code += size;
    g_assert_cmphex(stub->free_code, <=, MAILBOX);
    qtest_memwrite(stub->qts, address, code, size);
    return address;
}

size_t stub_queue_code(Stub *stub, int el, uint64_t address, uint64_t x0)
{
    Step step = { };

    stq_le_p(step.bytes + STEP_PC, address);
    stq_le_p(step.bytes + STEP_EL, el);
    stq_le_p(step.bytes + STEP_X0, x0);
    g_array_append_val(stub->steps, step);
    return stub->steps->len - 1;
}

size_t stub_queue(Stub *stub, int el, uint32_t insn, uint64_t x0)
{
    void *key = GUINT_TO_POINTER(insn);
    void *address = g_hash_table_lookup(stub->insn_addresses, key);

    /* Keep each instruction at one address, so that QEMU translates it once. */
    if (!address) {
        const uint32_t code[] = { insn, INSN_BKPT };

        address = GUINT_TO_POINTER(stub_load_code(stub, code,
                                                  el == EL0_A32 ? 2 : 1));
        g_hash_table_insert(stub->insn_addresses, key, address);
    }
    return stub_queue_code(stub, el, GPOINTER_TO_UINT(address), x0);
}

static StepResult step_result(const Step *request, const Step *reply)
{
    StepResult result = { .x0 = ldq_le_p(reply->bytes + STEP_X0) };
    uint64_t esr = ldq_le_p(reply->bytes + STEP_ESR);

    if (esr != ESR_BRK && esr != ESR_BKPT) {
        result.trap_el = ldq_le_p(reply->bytes + STEP_EL);
        result.esr = esr;
        if (ldq_le_p(reply->bytes + STEP_PC) !=
            ldq_le_p(request->bytes + STEP_PC)) {
            test_abort("exception with ESR 0x%" PRIx64 " at 0x%" PRIx64
                       ", not the step's first instruction", esr,
                       ldq_le_p(reply->bytes + STEP_PC));
        }
    }
    return result;
}

const StepResult *stub_run(Stub *stub)
{
    size_t count = stub->steps->len;
    size_t size = count * sizeof(Step);
    g_autofree Step *replies = g_new(Step, count);

    g_assert_cmphex(STEPS_BASE + size, <=, VNCR_PAGE);
    qtest_bufwrite(stub->qts, STEPS_BASE, stub->steps->data, size);
    /* Under ASan, a longer write reaches the guest a byte at a time. */
    qtest_writeq(stub->qts, STEP_COUNT, count);
    qtest_writeb(stub->qts, MAILBOX, 1);
    WAIT_UNTIL(qtest_readq(stub->qts, MAILBOX) == 0);
    qtest_bufread(stub->qts, STEPS_BASE, replies, size);

    g_array_set_size(stub->results, count);
    for (size_t i = 0; i < count; i++) {
        g_array_index(stub->results, StepResult, i) =
            step_result(&g_array_index(stub->steps, Step, i), &replies[i]);
    }
    g_array_set_size(stub->steps, 0);
    return &g_array_index(stub->results, StepResult, 0);
}

StepResult stub_exec(Stub *stub, int el, uint32_t insn, uint64_t x0)
{
    size_t step = stub_queue(stub, el, insn, x0);

    return stub_run(stub)[step];
}

uint64_t stub_read(Stub *stub, uint32_t reg)
{
    StepResult result = stub_exec(stub, stub->top_el, INSN_MRS(reg), 0);

    g_assert_cmphex(result.esr, ==, 0);
    return result.x0;
}

void stub_write(Stub *stub, uint32_t reg, uint64_t value)
{
    StepResult result = stub_exec(stub, stub->top_el, INSN_MSR(reg), value);

    g_assert_cmphex(result.esr, ==, 0);
}

void stub_queue_injection(Stub *stub, uint64_t info, uint64_t source,
                          uint64_t target)
{
    stub_queue(stub, stub->top_el, INSN_MSR(BRBINFINJ_EL1), info);
    stub_queue(stub, stub->top_el, INSN_MSR(BRBSRCINJ_EL1), source);
    stub_queue(stub, stub->top_el, INSN_MSR(BRBTGTINJ_EL1), target);
    stub_queue(stub, stub->top_el, INSN_SYS(BRB_INJ), 0);
}
