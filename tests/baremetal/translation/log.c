/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A ring of lines that are yet to be formatted. */
#include "log.h"

static struct {
    const char *format;
    uint64_t arguments[5];
} lines[12];
static unsigned count;

void log_add(const char *format, const uint64_t arguments[5])
{
    unsigned next = count++ % ARRAY_SIZE(lines);

    lines[next].format = format;
    memcpy(lines[next].arguments, arguments, sizeof(lines[next].arguments));
}

void log_print(void)
{
    for (unsigned i = count < ARRAY_SIZE(lines) ? 0 : count - ARRAY_SIZE(lines);
         i < count; i++) {
        const uint64_t *with = lines[i % ARRAY_SIZE(lines)].arguments;

        print("# ");
        print(lines[i % ARRAY_SIZE(lines)].format, with[0], with[1], with[2],
              with[3], with[4]);
        print("\n");
    }
}

void log_clear(void)
{
    count = 0;
}
