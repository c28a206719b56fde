/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Input that the host sends unasked: the channel's messages, and packets.
 * QEMU's main loop only collects the input, and the vCPUs' thread delivers it
 * between two ticks. A replay reads the journal instead. Callers hold QEMU's
 * big lock.
 */
#ifndef BRBE_TURNS_INPUT_H
#define BRBE_TURNS_INPUT_H

#include "qemu/notify.h"
#include "journal.h"

/* Notified between two ticks of each MESSAGE_MARKS, in a replay too */
extern NotifierList turns_input_marks;

typedef struct {
    /* Returns the next piece for the guest, or NULL. The caller unrefs it. */
    GBytes *(*take)(void);
    /* Gives the guest a piece, which came from take() or from the journal. */
    void (*deliver)(const uint8_t *piece, size_t length);
    /* Whether the machine has to stand still. May be NULL. */
    bool (*holds)(void);
} InputSource;

/*
 * Registers @source, which must stay valid, for ENTRY_CHANNEL or ENTRY_NETWORK.
 * Returns false, with @errp set, if turns are off or @kind has a source.
 */
bool turns_input_add(EntryKind kind, const InputSource *source, Error **errp);

/*
 * Wakes the vCPUs' thread. Call when a source has new input, or starts or stops
 * holding the machine still.
 */
void turns_input_changed(void);

/*
 * Delivers the input that is due, and records it if a journal is being written.
 * For the vCPUs' thread. Returns false if the machine has to stand still.
 */
bool turns_input_deliver(void);

#endif
