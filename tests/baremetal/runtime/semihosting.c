/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The program's arguments and exit status. */
#include "runtime.h"

#define SYS_GET_CMDLINE     0x15
#define SYS_EXIT            0x18
#define APPLICATION_EXIT    0x20026

static uint64_t semihost(uint64_t operation, uint64_t first, uint64_t second)
{
    uint64_t block[] = { first, second };
    register uint64_t x0 asm("x0") = operation;
    register uint64_t *x1 asm("x1") = block;

    asm volatile("hlt 0xf000" : "+r"(x0) : "r"(x1) : "memory");
    return x0;
}

void exit_qemu(int status)
{
    for (;;) {
        semihost(SYS_EXIT, APPLICATION_EXIT, status);
    }
}

/* Returns what follows the word that is NAME or starts with NAME=. */
static const char *find_arg(const char *name)
{
    static char line[4096];

    if (!line[0] && semihost(SYS_GET_CMDLINE, (uint64_t)line, sizeof(line))) {
        bail_out("the command line is too long");
    }
    for (const char *p = line; *p;) {
        size_t n = 0;

        if (*p++ != ' ') {
            continue;
        }
        while (name[n] && name[n] == p[n]) {
            n++;
        }
        if (!name[n] && (!p[n] || p[n] == ' ' || p[n] == '=')) {
            return p + n;
        }
    }
    return NULL;
}

bool has_arg(const char *word)
{
    return find_arg(word);
}

uint64_t arg_value(const char *name, uint64_t fallback)
{
    const char *p = find_arg(name);
    uint64_t value = 0, base = 10;

    if (!p || *p++ != '=') {
        return fallback;
    }
    if (p[0] == '0' && p[1] == 'x') {
        base = 16;
        p += 2;
    }
    for (; *p && *p != ' '; p++) {
        uint64_t digit = *p <= '9' ? *p - '0' : (*p | 0x20) - 'a' + 10;

        if (digit >= base) {
            bail_out("%s is not a number", name);
        }
        value = value * base + digit;
    }
    return value;
}
