/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes a run's journal, and reads the journal back for a replay. */
#include "qemu/osdep.h"
#include "hw/core/cpu.h"
#include "migration/vmstate.h"
#include "qapi/error.h"
#include "qemu/error-report.h"
#include "qemu/units.h"
#include "clock.h"
#include "journal.h"

static struct {
    FILE *file;
    uint64_t room;
    bool is_full;
} recording;

typedef struct {
    const uint8_t *entries;
    uint64_t size;
    uint64_t offset;
    int64_t last_tick;
    bool has_diverged;
} Replay;

static Replay replay;

void journal_record(int fd, uint64_t most_bytes)
{
    static char buffer[256 * KiB];

    recording.file = fdopen(fd, "w");
    recording.room = most_bytes;
    if (recording.file) {
        setvbuf(recording.file, buffer, _IOFBF, sizeof(buffer));
    }
}

bool journal_is_recording(void)
{
    return recording.file && !recording.is_full;
}

static void write_entry(Entry entry)
{
    entry.ticks = turns_ticks();
    entry.ns = turns_now();
    fwrite(&entry, sizeof(entry), 1, recording.file);
}

void journal_add(Entry entry, const struct iovec *data, unsigned count,
                 size_t offset)
{
    size_t left = entry.length;

    if (!journal_is_recording()) {
        return;
    }
    if (sizeof(entry) + entry.length > recording.room) {
        recording.is_full = true;
        return;
    }
    recording.room -= sizeof(entry) + entry.length;
    write_entry(entry);
    for (unsigned i = 0; i < count && left; i++) {
        size_t skipped = MIN(offset, data[i].iov_len);
        size_t length = MIN(left, data[i].iov_len - skipped);

        fwrite(data[i].iov_base + skipped, 1, length, recording.file);
        offset -= skipped;
        left -= length;
    }
}

bool journal_finish(EntryKind end, Error **errp)
{
    bool failed;

    if (!recording.file) {
        error_setg(errp, "nothing is being recorded");
        return false;
    }
    write_entry((Entry) { .kind = end });
    failed = ferror(recording.file);
    errno = 0;
    if (fclose(g_steal_pointer(&recording.file)) || failed) {
        error_setg_errno(errp, errno ?: EIO, "it cannot be written");
        return false;
    }
    if (recording.is_full) {
        error_setg(errp, "it has passed its limit of size");
    }
    return !recording.is_full;
}

static const Entry *entry_at(uint64_t offset)
{
    return (const Entry *)(replay.entries + offset);
}

/* Returns whether the entries lead to an end, and if so sets last_tick. */
static bool is_whole(void)
{
    uint64_t offset = 0;

    while (offset + sizeof(Entry) <= replay.size) {
        const Entry *entry = entry_at(offset);

        if (entry->kind == ENTRY_END || entry->kind == ENTRY_CUT) {
            replay.last_tick = entry->ticks;
            return true;
        }
        offset += sizeof(Entry) + entry->length;
    }
    return false;
}

/* The position in the journal, which only a replay's checkpoints save */
static const VMStateDescription vmstate_replay = {
    .name = "brbe-turns/replay",
    .version_id = 1,
    .minimum_version_id = 1,
    .fields = (const VMStateField[]) {
        VMSTATE_UINT64(offset, Replay),
        VMSTATE_BOOL(has_diverged, Replay),
        VMSTATE_END_OF_LIST()
    },
};

bool journal_replay(int fd, Error **errp)
{
    g_autoptr(GError) error = NULL;
    GMappedFile *file = g_mapped_file_new_from_fd(fd, false, &error);
    off_t start = lseek(fd, 0, SEEK_CUR);

    close(fd);
    if (!file) {
        error_setg(errp, "cannot read the recording: %s", error->message);
        return false;
    }
    start = CLAMP(start, 0, g_mapped_file_get_length(file));
    replay.entries = (uint8_t *)g_mapped_file_get_contents(file) + start;
    replay.size = g_mapped_file_get_length(file) - start;
    if (!is_whole()) {
        error_setg(errp, "the recording is damaged, or cut short");
        return false;
    }
    vmstate_register(NULL, 0, &vmstate_replay, &replay);
    return true;
}

bool journal_is_replaying(void)
{
    return replay.entries;
}

const Entry *journal_next(void)
{
    return entry_at(replay.offset);
}

bool journal_next_is_due(void)
{
    return journal_next()->ticks == turns_ticks() &&
           journal_next()->ns == turns_now();
}

void journal_advance(void)
{
    replay.offset += sizeof(Entry) + journal_next()->length;
}

int64_t journal_last_tick(void)
{
    return replay.last_tick;
}

void journal_diverge(const char *how)
{
    if (!replay.has_diverged) {
        replay.has_diverged = true;
        error_report("the replay has diverged after %" PRId64 " of its %" PRId64
                     " instructions: %s", turns_ticks(), replay.last_tick, how);
        cpu_exit(current_cpu);
    }
}

bool journal_has_diverged(void)
{
    return replay.has_diverged;
}
