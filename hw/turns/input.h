/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * What comes from the host unasked. QEMU's main loop only collects it, and the
 * vCPUs' thread hands it over between two ticks. A replay takes it from the
 * journal instead. All needs QEMU's big lock.
 */
#ifndef BRBE_TURNS_INPUT_H
#define BRBE_TURNS_INPUT_H

#include "journal.h"

typedef struct {
    /* The next piece for the guest, or NULL */
    GBytes *(*take)(void);
    void (*deliver)(const uint8_t *piece, size_t length);
    /* Whether the machine has to stand still. May be NULL. */
    bool (*holds)(void);
} InputSource;

/* Fails without turns, or if there is a source of this kind already. */
bool turns_input_add(EntryKind kind, const InputSource *source, Error **errp);

/* A source has something new, or has begun or ceased to hold the machine. */
void turns_input_changed(void);

/* Delivers what is due. Returns false if the machine has to stand still. */
bool turns_input_deliver(void);

#endif
