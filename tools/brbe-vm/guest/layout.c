/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells the host where the kernel's code and each module's have been put. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "guest.h"

#define INTERVAL_NS 20000000

static void list_kernel(FILE *layout)
{
    FILE *memory = fopen("/proc/iomem", "re");
    unsigned long long address;
    char line[128];

    if (!memory) {
        return;
    }
    while (fgets(line, sizeof(line), memory)) {
        if (strstr(line, ": Kernel code") &&
            sscanf(line, "%llx", &address) == 1) {
            fprintf(layout, "%llx\n", address);
        }
    }
    fclose(memory);
}

static void list_section(FILE *layout, const char *path)
{
    FILE *file = fopen(path, "re");
    char module[64], section[64];
    unsigned long long address;

    if (!file) {
        return;
    }
    if (sscanf(path, "/sys/module/%63[^/]/sections/%63s", module,
               section) == 2 && fscanf(file, "%llx", &address) == 1) {
        fprintf(layout, "%llx %s %s\n", address, module, section);
    }
    fclose(file);
}

void layout_send(void)
{
    char *text = NULL;
    size_t length = 0;
    FILE *layout = open_memstream(&text, &length);
    glob_t found;

    if (!layout) {
        die("cannot list the modules");
    }
    list_kernel(layout);
    if (glob("/sys/module/?*/sections/.*text*", 0, NULL, &found) == 0) {
        for (size_t i = 0; i < found.gl_pathc; i++) {
            list_section(layout, found.gl_pathv[i]);
        }
        globfree(&found);
    }
    fclose(layout);
    channel_send(MSG_LAYOUT, text, length < MAX_PAYLOAD ? length : MAX_PAYLOAD);
    free(text);
}

static bool modules_have_changed(void)
{
    static char before[1 << 14], now[sizeof(before)];
    static size_t length_before = SIZE_MAX;
    FILE *modules = fopen("/proc/modules", "re");
    size_t length = 0;
    bool changed;

    if (modules) {
        length = fread(now, 1, sizeof(now), modules);
        fclose(modules);
    }
    changed = length != length_before || memcmp(before, now, length) != 0;
    memcpy(before, now, length);
    length_before = length;
    return changed;
}

const struct timespec *layout_keep_sending(void)
{
    static const struct timespec interval = { .tv_nsec = INTERVAL_NS };
    static int64_t due;
    struct timespec time;
    int64_t now;

    clock_gettime(CLOCK_MONOTONIC, &time);
    now = time.tv_sec * 1000000000 + time.tv_nsec;
    if (now >= due) {
        due = now + INTERVAL_NS;
        if (modules_have_changed()) {
            layout_send();
        } else {
            channel_send(MSG_LAYOUT, NULL, 0);
        }
    }
    return &interval;
}
