/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The broken boot code of docs/debugging.md. The guest hangs silently. */
#include "runtime.h"

typedef struct Device {
    char name[8];
    int (*probe)(void);
} Device;

static int probe_uart(void)
{
    return 0;
}

static __attribute__((noipa)) void set_name(Device *device, const char *name)
{
    for (char *to = device->name; *name; name++) {
        *to++ = *name;
    }
}

static __attribute__((noipa)) int add_device(const char *name)
{
    Device device = { .probe = probe_uart };

    set_name(&device, name);
    return device.probe();
}

int main(void)
{
    write_sysreg(vbar_el1, 0);      /* as early in a boot: no vectors yet */

    write_sysreg(BRBFCR_EL1, BRBFCR_ALL);
    asm volatile("sys #1, c7, c2, #4");     /* BRB IALL */
    write_sysreg(BRBCR_EL1, BRBCR_EXBRE | BRBCR_CC);

    return add_device("uart0") || add_device("debug-console");
}
