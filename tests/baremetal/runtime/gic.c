/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Just enough GICv3 for the private interrupts of CPU 0. */
#include "runtime.h"
#include "mmio.h"

#define GICD_CTLR       GICD_BASE
#define GICR_WAKER      (GICR_BASE + 0x14)
#define GICR_IGROUPR0   (GICR_BASE + 0x10080)
#define GICR_ISENABLER0 (GICR_BASE + 0x10100)
#define GICR_ICENABLER0 (GICR_BASE + 0x10180)
#define GICR_ISPENDR0   (GICR_BASE + 0x10200)
#define GICR_ICPENDR0   (GICR_BASE + 0x10280)
#define GICR_IPRIORITYR (GICR_BASE + 0x10400)
#define GICR_INMIR0     (GICR_BASE + 0x10f80)

#define CTLR_GROUPS_AND_ROUTING 0x33

void gic_init(void)
{
    mmio_write(GICD_CTLR, CTLR_GROUPS_AND_ROUTING);
    mmio_write(GICR_WAKER, 0);
    for (int intid = 0; intid < 32; intid += 4) {
        mmio_write(GICR_IPRIORITYR + intid, 0xa0a0a0a0);
    }
    write_sysreg(icc_pmr_el1, 0xff);
    write_sysreg(icc_igrpen0_el1, 1);
    if (top_el == 3) {
        write_sysreg(icc_igrpen1_el3, 1);
    } else {
        write_sysreg(icc_igrpen1_el1, 1);
    }
}

static void set_bit(uint64_t address, int bit, bool value)
{
    mmio_write(address, (mmio_read(address) & ~BIT(bit)) | BITS(value, bit));
}

void gic_enable(int intid, InterruptKind kind)
{
    set_bit(GICR_IGROUPR0, intid, kind != AS_FIQ);
    set_bit(GICR_INMIR0, intid, kind == AS_NMI);
    mmio_write(GICR_ISENABLER0, BIT(intid));
}

void gic_disable(int intid)
{
    mmio_write(GICR_ICENABLER0, BIT(intid));
}

void gic_set_pending(int intid, bool pending)
{
    mmio_write(pending ? GICR_ISPENDR0 : GICR_ICPENDR0, BIT(intid));
}

bool gic_is_pending(int intid)
{
    return mmio_read(GICR_ISPENDR0) & BIT(intid);
}

int gic_acknowledge(void)
{
    return read_sysreg(icc_iar1_el1);
}

void gic_end(int intid)
{
    write_sysreg(icc_eoir1_el1, intid);
}
