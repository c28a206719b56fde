/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * What comes from the host unasked. QEMU's main loop only collects it, and the
 * vCPUs' thread hands it to the guest between two ticks. All needs the big lock.
 */
#ifndef BRBE_TURNS_INPUT_H
#define BRBE_TURNS_INPUT_H

typedef enum {
    INPUT_CHANNEL,
    INPUT_NETWORK,
    INPUT_KINDS,
} InputKind;

typedef struct {
    /* The next piece for the guest, or NULL */
    GBytes *(*take)(void);
    void (*deliver)(GBytes *piece);
    /* Whether the machine has to stand still. May be NULL. */
    bool (*holds)(void);
} InputSource;

/* Fails without turns, or if there is a source of this kind already. */
bool turns_input_add(InputKind kind, const InputSource *source, Error **errp);

/* A source has something new, or has begun or ceased to hold the machine. */
void turns_input_changed(void);

/* Delivers what has come. Returns false if the machine has to stand still. */
bool turns_input_deliver(void);

#endif
