/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The journal holds all that the host gave the guest, each piece with the tick
 * and the time at which it came. The rest of a run follows from those. All
 * needs QEMU's big lock.
 */
#ifndef BRBE_TURNS_JOURNAL_H
#define BRBE_TURNS_JOURNAL_H

typedef enum {
    /* These come between two ticks. */
    ENTRY_CHANNEL,
    ENTRY_NETWORK,
    ENTRY_REGISTERS,    /* only a check, so that a divergence shows soon */
    ENTRY_END,          /* the guest had stopped by itself */
    ENTRY_CUT,          /* it had not */
    /* This comes when the guest asks for it. */
    ENTRY_REPLY,
} EntryKind;

/* In the host's byte order, since a journal belongs to one build */
typedef struct QEMU_PACKED {
    int64_t ticks;
    int64_t ns;
    uint32_t kind;
    uint32_t check;     /* a CRC-32C, of something that depends on the kind */
    int32_t result;     /* of a reply */
    uint32_t length;
    uint8_t data[];
} Entry;

/* These two start at @fd's present offset, and take @fd over. */
void journal_record(int fd, uint64_t most_bytes);
bool journal_replay(int fd, Error **errp);

bool journal_is_recording(void);
bool journal_is_replaying(void);

/* Stamps @entry, and adds it with its bytes from @offset in @data on. */
void journal_add(Entry entry, const struct iovec *data, unsigned count,
                 size_t offset);

/* Fails if the journal is not whole. Later entries are dropped. */
bool journal_finish(EntryKind end, Error **errp);

/* The entry that a replay will come to next. There is always one. */
const Entry *journal_next(void);
bool journal_next_is_due(void);
void journal_advance(void);

/* The tick of the last entry */
int64_t journal_last_tick(void);

/* Reports that the replay differs from its recording, and so ends it. */
void journal_diverge(const char *how);
bool journal_has_diverged(void);

#endif
