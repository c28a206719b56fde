/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Access to BRBE from the highest exception level. */
#include "records.h"

const Recording record_everything = {
    .brbcr_el1 = BRBCR_EVERYTHING,
    .brbcr_el2 = BRBCR_EVERYTHING,
    .brbfcr = BRBFCR_ALL,
    .mdcr_el3 = MDCR_SBRBE(3) | MDCR_E3BREW,
};

int brbe_size(void)
{
    return read_sysreg(BRBIDR0_EL1) & 0xff;
}

bool have_brbe_v1p1(void)
{
    return (read_sysreg(id_aa64dfr0_el1) >> 52 & 0xf) >= 2;
}

void brbe_configure(const Recording *recording)
{
    write_sysreg(BRBFCR_EL1, recording->brbfcr | BRBFCR_PAUSED);
    if (in_host()) {
        write_sysreg(BRBCR_EL12, recording->brbcr_el1);
    } else {
        write_sysreg(BRBCR_EL1, recording->brbcr_el1);
    }
    if (have_el(2)) {
        write_sysreg(BRBCR_EL2, recording->brbcr_el2);
    }
    if (have_el(3)) {
        modify_sysreg(mdcr_el3, MDCR_SBRBE(3) | MDCR_E3BREC | MDCR_E3BREW,
                      recording->mdcr_el3);
    }
}

void brbe_invalidate(void)
{
    asm volatile("sys #1, c7, c2, #4; isb");
}

void brbe_read_bank(int bank, Record *records)
{
    write_sysreg(BRBFCR_EL1, BRBFCR_PAUSED | BRBFCR_BANK(bank));
    read_record_registers(records);
}

Record brbe_newest(void)
{
    Record records[32];

    brbe_read_bank(0, records);
    return records[0];
}

bool brbe_holds(const Record *want, int count)
{
    static const Record invalid;
    Record got[MAX_RECORDS];

    brbe_read_bank(0, got);
    brbe_read_bank(1, got + 32);
    for (int i = 0; i < MAX_RECORDS; i++) {
        const Record *g = &got[i], *w = i < count ? &want[i] : &invalid;

        if (g->info != w->info || g->source != w->source ||
            g->target != w->target) {
            print("# record %d of %d: got  %012lx %lx -> %lx\n",
                  i, count, g->info, g->source, g->target);
            print("# record %d of %d: want %012lx %lx -> %lx\n",
                  i, count, w->info, w->source, w->target);
            return false;
        }
    }
    return true;
}
