/* SPDX-License-Identifier: GPL-2.0-or-later */
/* -accel tcg,turns=on, which puts our scheduler in the place of TCG's own. */
#include "qemu/osdep.h"
#include "accel/accel-cpu-ops.h"
#include "exec/icount.h"
#include "exec/replay-core.h"
#include "hw/core/qdev.h"
#include "qapi/error.h"
#include "qemu/error-report.h"
#include "clock.h"
#include "seed.h"
#include "thread.h"
#include "turns.h"

bool turns_enabled;

void turns_install(AccelOpsClass *ops)
{
    if (!turns_enabled) {
        return;
    }
    if (icount_enabled() != ICOUNT_PRECISE || icount_to_ns(1) != 1 ||
        replay_mode != REPLAY_MODE_NONE) {
        error_report("turns=on needs -icount shift=0, without rr");
        exit(EXIT_FAILURE);
    }
    ops->create_vcpu_thread = turns_create_vcpu_thread;
    ops->kick_vcpu_thread = turns_kick_vcpu_thread;
    ops->handle_interrupt = turns_handle_interrupt;
    ops->get_virtual_clock = ops->get_elapsed_ticks = turns_now;
    turns_clock_init();
    turns_seed_init();
}

static bool get_turns(Object *accel, Error **errp)
{
    return turns_enabled;
}

static void set_turns(Object *accel, bool value, Error **errp)
{
    if (phase_check(PHASE_ACCEL_CREATED)) {
        error_setg(errp, "'turns' can be set only on the command line");
    } else {
        turns_enabled = value;
    }
}

void turns_add_property(ObjectClass *accel)
{
    object_class_property_add_bool(accel, "turns", get_turns, set_turns);
    object_class_property_set_description(accel, "turns",
        "The CPUs take turns in an order that repeats");
}
