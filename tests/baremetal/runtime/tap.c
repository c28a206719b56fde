/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Test Anything Protocol on the serial port. */
#include <stdarg.h>
#include "runtime.h"
#include "mmio.h"

typedef void Sink(char c);

static unsigned checks, failures;
static char context[96];
static size_t context_length;

static void to_uart(char c)
{
    mmio_write(UART_BASE, c);
}

static void to_context(char c)
{
    if (context_length < sizeof(context) - 1) {
        context[context_length++] = c;
    }
}

static void put_number(Sink *put, uint64_t n, unsigned base, int width,
                       char pad)
{
    if (n >= base) {
        put_number(put, n / base, base, width - 1, pad);
    } else {
        while (--width > 0) {
            put(pad);
        }
    }
    put("0123456789abcdef"[n % base]);
}

static void put_formatted(Sink *put, const char *p, va_list args)
{
    for (; *p; p++) {
        int width = 0;
        bool is_long;
        char pad;
        uint64_t n;

        if (*p != '%' || *++p == '%') {
            put(*p);
            continue;
        }
        pad = *p == '0' ? '0' : ' ';
        while (*p >= '0' && *p <= '9') {
            width = width * 10 + *p++ - '0';
        }
        is_long = *p == 'l';
        p += is_long;
        switch (*p) {
        case 's':
            for (const char *s = va_arg(args, const char *); *s; s++) {
                put(*s);
            }
            break;
        case 'c':
            put(va_arg(args, int));
            break;
        case 'd':
            n = is_long ? va_arg(args, long) : va_arg(args, int);
            if ((int64_t)n < 0) {
                put('-');
                n = -n;
            }
            put_number(put, n, 10, width, pad);
            break;
        default:
            n = is_long ? va_arg(args, uint64_t) : va_arg(args, unsigned);
            put_number(put, n, *p == 'u' ? 10 : 16, width, pad);
        }
    }
}

#define PUT_ARGUMENTS(sink, format) do {    \
    va_list args;                           \
    va_start(args, format);                 \
    put_formatted(sink, format, args);      \
    va_end(args);                           \
} while (0)

void print(const char *format, ...)
{
    PUT_ARGUMENTS(to_uart, format);
}

void check_context(const char *format, ...)
{
    context_length = 0;
    PUT_ARGUMENTS(to_context, format);
    context[context_length] = '\0';
}

static void start_result(bool ok)
{
    failures += !ok;
    print("%sok %u - %s%s", ok ? "" : "not ", ++checks, context,
          context_length ? ": " : "");
}

bool check(bool ok, const char *name, ...)
{
    start_result(ok);
    PUT_ARGUMENTS(to_uart, name);
    print("\n");
    return ok;
}

bool check_eq(uint64_t got, uint64_t want, const char *name, ...)
{
    start_result(got == want);
    PUT_ARGUMENTS(to_uart, name);
    print("\n");
    if (got != want) {
        print("# got %lu (0x%lx), want %lu (0x%lx)\n", got, got, want, want);
    }
    return got == want;
}

void skip(const char *reason, const char *name, ...)
{
    start_result(true);
    PUT_ARGUMENTS(to_uart, name);
    print(" # SKIP %s\n", reason);
}

void bail_out(const char *format, ...)
{
    print("Bail out! %s%s", context, context_length ? ": " : "");
    PUT_ARGUMENTS(to_uart, format);
    print("\n");
    exit_qemu(2);
}

void finish(int status)
{
    print("1..%u\n", checks);
    exit_qemu(status ? status : failures != 0);
}
