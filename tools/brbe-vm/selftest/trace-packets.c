/* SPDX-License-Identifier: GPL-2.0-or-later */
/* ETE's packets, read as D5 of the architecture lays them out */
#include <string.h>

#include "case.h"
#include "trace-packets.h"

static const uint8_t synchronisation[12] = { [11] = 0x80 };

/* Past the end this gives 0, and packet_read() drops the packet. */
static uint64_t take_byte(PacketReader *r)
{
    return r->next++ < r->end ? r->next[-1] : 0;
}

static uint64_t take_bytes(PacketReader *r, unsigned count)
{
    uint64_t value = 0;

    for (unsigned i = 0; i < count; i++) {
        value |= take_byte(r) << 8 * i;
    }
    return value;
}

/* Replaces the low bits of @value, seven to a byte and eight in the ninth. */
static uint64_t take_varying(PacketReader *r, uint64_t value)
{
    for (unsigned shift = 0; shift < 56; shift += 7) {
        uint64_t byte = take_byte(r);

        value = (value & ~(0x7fULL << shift)) | (byte & 0x7f) << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    return (value & (BIT(56) - 1)) | take_byte(r) << 56;
}

static void take_context(PacketReader *r)
{
    unsigned info = take_byte(r);

    r->state = info & 0x3f;
    r->vmid = info & 0x40 ? take_bytes(r, 4) : r->vmid;
    r->context_id = info & 0x80 ? take_bytes(r, 4) : r->context_id;
}

/* The A64 forms of Target Address. Returns false for any other @header. */
static bool take_address(PacketReader *r, Packet *packet, unsigned header)
{
    uint64_t address = r->history[0], bits;

    if (header >= 0x90 && header <= 0x92) {
        address = r->history[header - 0x90];
    } else if (header == 0x95) {
        bits = take_byte(r);
        address = bits < 0x80 ? address >> 9 << 9 :
                                (address >> 17 << 8 | take_byte(r)) << 9;
        address |= (bits & 0x7f) << 2;
    } else if (header == 0x82 || header == 0x9a || header == 0x85 ||
               header == 0x9d) {
        bool is_long = header & 1;

        bits = take_bytes(r, is_long ? 8 : 4);
        address = (is_long ? 0 : address >> 32 << 32) | bits >> 16 << 16 |
                  (bits & 0x7f00) << 1 | (bits & 0x7f) << 2;
    } else {
        return false;
    }
    if (header < 0x90) {
        take_context(r);
    }
    r->history[2] = r->history[1];
    r->history[1] = r->history[0];
    r->history[0] = packet->address = address;
    packet->has_address = true;
    return true;
}

static void take_atoms(Packet *packet, unsigned header)
{
    static const struct {
        uint8_t first, last, count, patterns[4];
    } formats[] = {
        { 0xd5, 0xd7, 5, { 0x00, 0x0a, 0x15 } },
        { 0xd8, 0xdb, 2, { 0, 1, 2, 3 } },
        { 0xdc, 0xdf, 4, { 0xe, 0x0, 0xa, 0x5 } },
        { 0xf5, 0xf5, 5, { 0x1e } },
        { 0xf6, 0xf7, 1, { 0, 1 } },
        { 0xf8, 0xfb, 3, { 0, 1, 2, 3 } },
        { 0xfc, 0xff, 3, { 4, 5, 6, 7 } },
    };

    /* Format 6 has all the other headers. */
    packet->atom_count = (header & 0x1f) + 4;
    packet->atoms = BIT(packet->atom_count - !!(header & 0x20)) - 1;
    for (size_t i = 0; i < ARRAY_SIZE(formats); i++) {
        if (header >= formats[i].first && header <= formats[i].last) {
            packet->atom_count = formats[i].count;
            packet->atoms = formats[i].patterns[header - formats[i].first];
        }
    }
}

static void take_trace_info(PacketReader *r)
{
    unsigned sections = take_byte(r);

    for (unsigned i = 0; i < 4; i++) {
        r->threshold = sections >> i & 1 ? take_varying(r, 0) : 0;
    }
    memset(r->history, 0, sizeof(r->history));
    r->timestamp = 0;
}

static void take_packet(PacketReader *r, Packet *packet)
{
    unsigned header = take_byte(r);

    if (header >= 0xc0) {
        take_atoms(packet, header);
    } else if (header == 0x00) {
        r->next += sizeof(synchronisation) - 1;
    } else if (header == 0x01) {
        take_trace_info(r);
    } else if (header == 0x02 || header == 0x03) {
        r->timestamp = packet->timestamp = take_varying(r, r->timestamp);
        if (header & 1) {
            take_varying(r, 0);
        }
    } else if (header == 0x04) {
        packet->is_trace_on = true;
    } else if (header == 0x06) {
        packet->exception = take_byte(r) >> 1 & 0x1f;
        take_address(r, packet, take_byte(r));
    } else if (header == 0x0d) {
        packet->cycles = r->threshold + (take_byte(r) & 0xf);
    } else if (header == 0x0e) {
        packet->cycles = r->threshold + take_varying(r, 0);
    } else if (header >= 0x10 && header <= 0x13) {
        packet->cycles = r->threshold + (header & 3);
    } else if (header >> 4 == 7) {
        /* With no event, this is the packet that pads a buffer. */
        packet->events = header & 0xf;
    } else if (header != 0x0f) {
        expect(take_address(r, packet, header),
               "the trace has a packet with the header 0x%02x", header);
    }
}

bool packet_read(PacketReader *reader, Packet *packet)
{
    if (!reader->is_synchronised) {
        reader->next = memmem(reader->next, reader->end - reader->next,
                              synchronisation, sizeof(synchronisation));
        reader->next = reader->next ?: reader->end;
        reader->is_synchronised = true;
    }
    *packet = (Packet) { 0 };
    if (reader->next < reader->end) {
        take_packet(reader, packet);
        return reader->next <= reader->end;
    }
    return false;
}
