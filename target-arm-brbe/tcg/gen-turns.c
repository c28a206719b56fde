/*
 * Generated code after an A64 instruction, for CPUs that take turns
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "target/arm/tcg/translate.h"
#include "accel/tcg/brbe/turns.h"
#include "helper.h"

/*
 * Whether @insn is a load or store whose base is not SP. A stack is private to
 * its thread, so an access through SP cannot race.
 */
static bool may_race(uint32_t insn)
{
    return (insn & 0x0a000000) == 0x08000000 && extract32(insn, 5, 5) != 31;
}

void gen_profile_site(DisasContext *s)
{
    /* Use only the PC's low bits: the TB may run in any page that maps it. */
    int site = may_race(s->insn) ?
               turns_find_site((s->pc_curr & 0x3ff) << 32 | s->insn) : -1;

    if (site >= 0) {
        gen_helper_profile_pass_site(tcg_constant_i32(site));
        profile_stop_after_insn(s);
    }
}

static bool is_64_bit_cas(uint32_t insn)
{
    return (insn & 0xffa07c00) == 0xc8a07c00;
}

void gen_profile_swap(DisasContext *s, const TCGv_i64 *x_registers)
{
    unsigned loaded = extract32(s->insn, 16, 5);
    unsigned stored = extract32(s->insn, 0, 5);

    if (turns_enabled && is_64_bit_cas(s->insn) &&
        loaded != 31 && stored != 31) {
        gen_helper_profile_swapped(x_registers[loaded], x_registers[stored]);
    }
}
