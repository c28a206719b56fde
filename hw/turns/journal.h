/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The journal holds all that the host gave the guest, each piece with the tick
 * and the time at which it came. The rest of a run follows from those pieces.
 * Callers hold QEMU's big lock.
 */
#ifndef BRBE_TURNS_JOURNAL_H
#define BRBE_TURNS_JOURNAL_H

typedef enum {
    /* Entries that come between two ticks */
    ENTRY_CHANNEL,
    ENTRY_NETWORK,
    ENTRY_REGISTERS,    /* only a checksum, to detect a divergence early */
    ENTRY_END,          /* the guest had stopped by itself */
    ENTRY_CUT,          /* the guest was still running */
    /* A device's reply, within the instruction that makes the request */
    ENTRY_REPLY,
    ENTRY_ORIGIN,       /* after a reply that read code: the file's path */
} EntryKind;

/* In the host's byte order, since a journal belongs to one build */
typedef struct QEMU_PACKED {
    int64_t ticks;
    int64_t ns;
    uint32_t kind;
    uint32_t check;     /* CRC-32C of the input, registers or request */
    int32_t result;     /* of a reply */
    uint32_t length;
    uint8_t data[];
} Entry;

/*
 * Starts recording at @fd's present offset, and takes @fd over. Recording stops
 * at the first entry that would take the journal past @most_bytes.
 */
void journal_record(int fd, uint64_t most_bytes);

/*
 * Starts a replay of the journal at @fd's present offset, and closes @fd.
 * Returns false, with @errp set, if the journal is unreadable or has no end.
 */
bool journal_replay(int fd, Error **errp);

bool journal_is_recording(void);
bool journal_is_replaying(void);

/*
 * Appends @entry with the present tick and time, and entry.length bytes from
 * @offset in the @count buffers of @data. Does nothing unless recording.
 */
void journal_add(Entry entry, const struct iovec *data, unsigned count,
                 size_t offset);

/*
 * Appends @end, which is ENTRY_END or ENTRY_CUT, and closes the journal.
 * Returns false, with @errp set, if there is no recording, a write has failed
 * or the size limit was reached.
 */
bool journal_finish(EntryKind end, Error **errp);

/* The remaining functions are for a replay. */

/* Returns the next entry, never NULL. The journal owns the entry. */
const Entry *journal_next(void);

/* Whether the next entry's tick and time are both the present ones */
bool journal_next_is_due(void);

/* Steps past the next entry, which must not be ENTRY_END or ENTRY_CUT. */
void journal_advance(void);

/* Returns the tick at which the recording ended. */
int64_t journal_last_tick(void);

/*
 * Reports, once, @how the replay differs from its recording, and makes the
 * current CPU leave its loop. The replay runs no further.
 */
void journal_diverge(const char *how);
bool journal_has_diverged(void);

#endif
