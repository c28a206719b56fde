/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A strict decoder of SPE's packets. */
#include "spe.h"

Record records[MAX_RECORDS];

static uint64_t *field_for(Record *record, uint8_t header)
{
    switch (header) {
    case 0xb0:
        return &record->pc;
    case 0xb1:
        return &record->target;
    case 0xb2:
        return &record->data_va;
    case 0xb3:
        return &record->data_pa;
    case 0xb4:
        return &record->previous_target;
    case 0x98:
        return &record->total_latency;
    case 0x99:
        return &record->issue_latency;
    case 0x9a:
        return &record->translation_latency;
    case 0x43: case 0x53:
        return &record->source;
    case 0x64:
        return &record->context_el1;
    case 0x65:
        return &record->context_el2;
    case 0x71:
        return &record->timestamp;
    case 0x42: case 0x52: case 0x62: case 0x72:
        return &record->events;
    case 0x48 ... 0x4a:
        record->class = header & 3;
        return &record->subclass;
    default:
        bail_out("packet header %x", header);
    }
}

/* Returns the end of the record that starts at bytes. */
static const uint8_t *decode_record(Record *record, const uint8_t *bytes)
{
    uint8_t header;

    memset(record, 0xff, sizeof(*record));
    while ((header = *bytes++) != 0x01) {
        uint64_t *field = field_for(record, header);

        if (*field != ABSENT) {
            bail_out("a record has packet %x twice", header);
        }
        *field = 0;
        for (int i = 0; i < 1 << (header >> 4 & 3); i++) {
            *field |= BITS(*bytes++, 8 * i);
        }
        if (field == &record->timestamp) {
            break;
        }
    }
    return bytes;
}

unsigned decode(const uint8_t *bytes, size_t size)
{
    const uint8_t *end = bytes + size;
    long largest = largest_record();
    unsigned count = 0;

    while (bytes < end) {
        const uint8_t *start = bytes;

        if (count == MAX_RECORDS) {
            bail_out("too many records");
        }
        bytes = decode_record(&records[count++], bytes);
        if (bytes > end || bytes - start > largest) {
            bail_out("record %u is cut short or too long", count - 1);
        }
    }
    return count;
}
