/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Delivers the host's input between ticks, and records or replays it. */
#include "qemu/osdep.h"
#include "exec/gdbstub.h"
#include "hw/core/cpu.h"
#include "qapi/error.h"
#include "qapi/qapi-events-brbe.h"
#include "qemu/crc32c.h"
#include "clock.h"
#include "input.h"
#include "turns.h"

#define SOURCES (ENTRY_NETWORK + 1)
#define TICKS_PER_CHECK (1 << 22)
/* X0 to X30. SP and PC depend on whether an interrupt has been taken yet. */
#define CHECKED_REGISTERS 31

static const InputSource *sources[SOURCES];

NotifierList turns_input_marks = NOTIFIER_LIST_INITIALIZER(turns_input_marks);

bool turns_input_add(EntryKind kind, const InputSource *source, Error **errp)
{
    if (!turns_enabled) {
        error_setg(errp, "this needs -accel tcg,turns=on");
        return false;
    }
    if (sources[kind]) {
        error_setg(errp, "a machine can have only one of these");
        return false;
    }
    sources[kind] = source;
    return true;
}

void turns_input_changed(void)
{
    qemu_cpu_kick(first_cpu);
}

static uint32_t check_of_registers(void)
{
    g_autoptr(GByteArray) values = g_byte_array_new();
    CPUState *cpu;

    CPU_FOREACH(cpu) {
        for (int i = 0; i < CHECKED_REGISTERS; i++) {
            gdb_read_register(cpu, values, i);
        }
    }
    return crc32c(0, values->data, values->len);
}

static void deliver_from(EntryKind kind)
{
    for (;;) {
        g_autoptr(GBytes) piece = sources[kind]->take();
        struct iovec data;

        if (!piece) {
            return;
        }
        data.iov_base = (void *)g_bytes_get_data(piece, &data.iov_len);
        if (journal_is_recording()) {
            journal_add((Entry) {
                .kind = kind,
                .check = crc32c(0, data.iov_base, data.iov_len),
                .length = data.iov_len,
            }, &data, 1, 0);
        }
        sources[kind]->deliver(data.iov_base, data.iov_len);
    }
}

static void deliver_from_host(void)
{
    static int64_t next_check;

    if (journal_is_recording() && turns_ticks() >= next_check) {
        next_check = turns_ticks() + TICKS_PER_CHECK;
        journal_add((Entry) {
            .kind = ENTRY_REGISTERS,
            .check = check_of_registers(),
        }, NULL, 0, 0);
    }
    for (EntryKind kind = 0; kind < SOURCES; kind++) {
        if (sources[kind]) {
            deliver_from(kind);
        }
    }
}

static void announce_end(void)
{
    static bool announced;

    if (!announced) {
        announced = true;
        qapi_event_send_brbe_replay_ended(journal_has_diverged());
    }
}

/* Returns false at the end of the replay. */
static bool deliver_from_journal(void)
{
    if (journal_has_diverged()) {
        announce_end();
        return false;
    }
    while (!journal_has_diverged()) {
        const Entry *entry = journal_next();

        if (turns_ticks() > entry->ticks || turns_now() > entry->ns) {
            journal_diverge("the guest has run past an input");
        } else if (!journal_next_is_due() || entry->kind == ENTRY_REPLY) {
            return true;
        } else if (entry->kind == ENTRY_END || entry->kind == ENTRY_CUT) {
            if (entry->kind == ENTRY_CUT) {
                announce_end();
            }
            return false;
        } else if (entry->kind == ENTRY_REGISTERS) {
            if (entry->check != check_of_registers()) {
                journal_diverge("the registers differ");
            }
            journal_advance();
        } else if (entry->kind < SOURCES && sources[entry->kind] &&
                   entry->check == crc32c(0, entry->data, entry->length)) {
            sources[entry->kind]->deliver(entry->data, entry->length);
            journal_advance();
        } else {
            journal_diverge("the recording is damaged");
        }
    }
    /* gdb, if it is attached, hears of a divergence before the launcher. */
    return true;
}

static bool is_held(void)
{
    for (EntryKind kind = 0; kind < SOURCES; kind++) {
        if (sources[kind] && sources[kind]->holds && sources[kind]->holds()) {
            return true;
        }
    }
    return false;
}

bool turns_input_deliver(void)
{
    /*
     * A replay delivers input before anything else happens at an instant. So
     * once the machine has gone on at an instant, new input waits for the next.
     */
    static int64_t spent_ticks = -1, spent_ns;

    if (journal_is_replaying()) {
        return deliver_from_journal() && !is_held();
    }
    if (turns_ticks() != spent_ticks || turns_now() != spent_ns || is_held()) {
        deliver_from_host();
    }
    if (is_held()) {
        return false;
    }
    spent_ticks = turns_ticks();
    spent_ns = turns_now();
    return true;
}
