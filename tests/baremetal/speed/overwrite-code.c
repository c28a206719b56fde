/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * A store that starts in data and runs on into code that has been translated
 * must change that code, whatever sort of store it is.
 */
#include "routines.h"

#define BRK 0xd4200000

/* A word of data, and then a routine */
static uint32_t page[PAGE_SIZE / 4] PAGE_ALIGNED;
static const uint32_t image[PAGE_SIZE / 4] PAGE_ALIGNED = { 0, MOV_X0(2), BRK };

static const Frame *call(const uint32_t *code)
{
    asm volatile("dsb sy; isb" : : : "memory");
    return catch_at(1, code + 1, 0);
}

int main(void)
{
    uint32_t *code = mmu_map(WINDOW(0), page, MAP_PRIVILEGED);

    for (const Overwrite *each = overwrites; each->name; each++) {
        code[1] = MOV_X0(1);
        code[2] = BRK;
        check_context("%s", each->name);
        check_eq(call(code)->x[0], 1, "the old code runs first");
        each->routine(code, image);
        if (each->zeroes) {
            check_eq(frame_ec(call(code)), EC_UNKNOWN, "and then the zeroes");
        } else {
            check_eq(call(code)->x[0], 2, "and then the new");
        }
    }
    return 0;
}
