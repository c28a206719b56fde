/* SPDX-License-Identifier: GPL-2.0-or-later */
/* -accel tcg,turns=on, which puts our scheduler in the place of TCG's own. */
#include "qemu/osdep.h"
#include "accel/accel-cpu-ops.h"
#include "exec/icount.h"
#include "exec/replay-core.h"
#include "hw/core/cpu.h"
#include "hw/core/qdev.h"
#include "qapi/error.h"
#include "qapi/qapi-commands-brbe.h"
#include "qapi/visitor.h"
#include "qemu/error-report.h"
#include "system/system.h"
#include "clock.h"
#include "debug.h"
#include "journal.h"
#include "network.h"
#include "seed.h"
#include "thread.h"
#include "turns.h"

bool turns_enabled;

/* The other properties. A descriptor of 0 means that there is no journal. */
static uint64_t record_fd, replay_fd;
static uint64_t record_limit = UINT64_MAX;
static char *netdev_id;

static void attach_network(Notifier *notifier, void *unused)
{
    turns_network_attach(netdev_id, &error_fatal);
}

void turns_install(AccelOpsClass *ops)
{
    static Notifier machine_done = { .notify = attach_network };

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
    if (replay_fd) {
        journal_replay(replay_fd, &error_fatal);
    } else if (record_fd) {
        journal_record(record_fd, record_limit);
    }
    turns_debug_init();
    if (netdev_id) {
        qemu_add_machine_init_done_notifier(&machine_done);
    }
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

static void set_netdev(Object *accel, const char *id, Error **errp)
{
    g_free(netdev_id);
    netdev_id = g_strdup(id);
}

static void set_number(Object *accel, Visitor *visitor, const char *name,
                       void *number, Error **errp)
{
    visit_type_uint64(visitor, name, number, errp);
}

static void add_number(ObjectClass *accel, const char *name, uint64_t *number)
{
    object_class_property_add(accel, name, "uint64", NULL, set_number, NULL,
                              number);
}

void turns_add_properties(ObjectClass *accel)
{
    object_class_property_add_bool(accel, "turns", get_turns, set_turns);
    object_class_property_set_description(accel, "turns",
        "The CPUs take turns in an order that repeats");
    object_class_property_add_str(accel, "x-netdev", NULL, set_netdev);
    add_number(accel, "x-record-fd", &record_fd);
    add_number(accel, "x-record-limit", &record_limit);
    add_number(accel, "x-replay-fd", &replay_fd);
}

typedef struct {
    EntryKind kind;
    Error **errp;
} Ending;

static void end_recording(CPUState *cpu, run_on_cpu_data data)
{
    const Ending *ending = data.host_ptr;

    journal_finish(ending->kind, ending->errp);
}

void qmp_x_end_recording(bool cut_short, Error **errp)
{
    Ending ending = { cut_short ? ENTRY_CUT : ENTRY_END, errp };

    run_on_cpu(first_cpu, end_recording, RUN_ON_CPU_HOST_PTR(&ending));
}
