/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * OpenCSD decodes the trace of A32 and T32 code into the instructions that
 * QEMU's own log has.
 *
 * usage: aarch32-test RUN-GUEST ELF
 */
#include <inttypes.h>
#include <stdbool.h>
#include <string.h>
#include "../../lib/trace-decoder.h"

#define HEADER_WORDS 6
#define TYPE_CALL 2

static const char *run_guest, *program;

/* Runs the guest with @arguments, and returns the numbers that it prints. */
static GArray *run(const char *arguments, const char *accel, char **log)
{
    const char *command[] = {
        run_guest, program, "el1", "max,ete=on", "-append", arguments,
        "-accel", accel, "-d", "exec,nochain", NULL,
    };
    GArray *numbers = g_array_new(false, false, sizeof(uint64_t));
    g_autofree char *output = NULL;
    int status;

    g_assert_true(g_spawn_sync(NULL, (char **)command, NULL, 0, NULL, NULL,
                               &output, log, &status, NULL));
    g_assert_cmpint(status, ==, 0);
    for (char *next = output; *next != '\n';) {
        uint64_t number = g_ascii_strtoull(next, &next, 16);

        g_array_append_val(numbers, number);
    }
    return numbers;
}

/* The addresses in the page at @code that the log has, in order */
static GArray *list_executed(const char *log, uint64_t code)
{
    GArray *addresses = g_array_new(false, false, sizeof(uint64_t));

    /* "Trace 0: HOST [BASE/PC/FLAGS/CFLAGS]" */
    while ((log = strstr(log, "Trace 0:"))) {
        uint64_t pc = g_ascii_strtoull(log = strchr(log, '/') + 1, NULL, 16);

        if (pc - code < 4096) {
            g_array_append_val(addresses, pc);
        }
    }
    return addresses;
}

static DecodedTrace decode(const GArray *numbers)
{
    const uint64_t *word = (const uint64_t *)numbers->data;
    size_t size = numbers->len - HEADER_WORDS;
    g_autofree uint8_t *bytes = g_malloc(size);
    CodeImage image = load_code_image(program);
    DecodedTrace trace;

    for (size_t i = 0; i < size; i++) {
        bytes[i] = word[HEADER_WORDS + i];
    }
    trace = decode_trace((ocsd_ete_cfg) {
        .reg_idr0 = word[1], .reg_idr1 = word[2], .reg_idr2 = word[3],
        .reg_devarch = word[4], .reg_configr = word[5],
    }, bytes, size, &image, 1);
    g_bytes_unref(image.bytes);
    return trace;
}

static void test_trace(const void *arguments)
{
    g_autofree char *log = NULL;
    g_autofree char *unused = NULL;
    g_autoptr(GArray) stepped = run(arguments, "tcg,one-insn-per-tb=on", &log);
    g_autoptr(GArray) plain = run(arguments, "tcg", &unused);
    g_autoptr(GArray) executed =
        list_executed(log, g_array_index(stepped, uint64_t, 0));
    g_auto(DecodedTrace) trace = decode(stepped);
    const TraceElement *element = (const TraceElement *)trace.elements->data;
    const uint64_t *pc = (const uint64_t *)executed->data;
    const uint64_t *end = pc + executed->len;
    unsigned t32_ranges = 0;

    g_assert_cmpuint(executed->len, >, 500);
    for (; pc < end; element++) {
        g_assert_cmpint(element->kind, ==, TRACE_RANGE);
        g_assert_true(element->is_aarch32);
        g_assert_cmphex(element->start, ==, *pc);
        for (pc++; pc < end && *pc - pc[-1] <= 4 && *pc < element->end;) {
            pc++;
        }
        g_assert_cmpuint(element->end - pc[-1], <=, 4);
        t32_ranges += element->is_t32;
    }
    g_assert_cmpint(element->kind, ==, TRACE_EXCEPTION);
    g_assert_cmpint(element->detail, ==, TYPE_CALL);
    g_assert_cmpuint(t32_ranges, >, 100);
    g_assert_cmpmem(plain->data, plain->len * sizeof(uint64_t),
                    stepped->data, stepped->len * sizeof(uint64_t));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_assert_cmpint(argc, ==, 3);
    run_guest = argv[1];
    program = argv[2];
    g_test_add_data_func("/aarch32/plain", "config=0", test_trace);
    g_test_add_data_func("/aarch32/broadcast", "config=8", test_trace);
    g_test_add_data_func("/aarch32/filtered", "includes=1", test_trace);
    return g_test_run();
}
