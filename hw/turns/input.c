/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "qemu/osdep.h"
#include "hw/core/cpu.h"
#include "qapi/error.h"
#include "input.h"
#include "turns.h"

static const InputSource *sources[INPUT_KINDS];

bool turns_input_add(InputKind kind, const InputSource *source, Error **errp)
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

bool turns_input_deliver(void)
{
    for (InputKind kind = 0; kind < INPUT_KINDS; kind++) {
        const InputSource *source = sources[kind];
        GBytes *piece;

        while (source && (piece = source->take())) {
            source->deliver(piece);
            g_bytes_unref(piece);
        }
        if (source && source->holds && source->holds()) {
            return false;
        }
    }
    return true;
}
