/*
 * ETE's packets (D5), and their compression
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/host-utils.h"
#include "packets.h"

/* Header bytes. A packet for T32 has the one after its packet for A64. */
enum {
    TRACE_INFO = 0x01,
    TIMESTAMP = 0x02,
    TRACE_ON = 0x04,
    EXCEPTION = 0x06,
    CYCLE_COUNT_2 = 0x0d,
    CYCLE_COUNT_1 = 0x0e,
    CYCLE_COUNT_UNKNOWN = 0x0f,
    CYCLE_COUNT_3 = 0x10,
    EVENT = 0x70,
    ADDRESS_64_WITH_CONTEXT = 0x85,
    ADDRESS_MATCH = 0x90,
    ADDRESS_SHORT = 0x95,
    ADDRESS_32 = 0x9a,
    ADDRESS_64 = 0x9d,
    ATOM_6 = 0xc0,
    ATOM_2 = 0xd8,
    ATOM_1 = 0xf6,
    ATOM_3 = 0xf8,
};

#define CONTINUES 0x80
#define ATOM_6_ENDS_WITH_N 0x20
#define INFO_HAS_CYCLE_COUNTS 0x09      /* the sections INFO and CYCT follow */
/* An entry of the history that no address matches */
#define MATCHES_NOTHING 2
#define TABLED_ATOMS 8

static void put_byte(ETEPackets *packets, uint8_t byte)
{
    packets->bytes[packets->size++] = byte;
}

/* The low @size bytes of @value. One wide store is quicker than a choice. */
static void put_bytes(ETEPackets *packets, uint64_t value, unsigned size)
{
    stq_le_p(packets->bytes + packets->size, value);
    packets->size += size;
}

static void put_leb128(ETEPackets *packets, uint32_t value)
{
    for (; value >= CONTINUES; value >>= 7) {
        put_byte(packets, value | CONTINUES);
    }
    put_byte(packets, value);
}

typedef struct AtomPacket {
    uint8_t header, atoms;
} AtomPacket;

/* The packet that holds the most of the oldest of @count @atoms */
static AtomPacket choose_atom_packet(uint64_t atoms, unsigned count)
{
    /* Formats 5 and 4. The oldest atom is the lowest bit. */
    static const struct {
        uint8_t pattern;
        AtomPacket packet;
    } patterns[] = {
        { 0x1e, { 0xf5, 5 } }, { 0x00, { 0xd5, 5 } },
        { 0x0a, { 0xd6, 5 } }, { 0x15, { 0xd7, 5 } },
        { 0x0e, { 0xdc, 4 } }, { 0x00, { 0xdd, 4 } },
        { 0x0a, { 0xde, 4 } }, { 0x05, { 0xdf, 4 } },
    };
    static const uint8_t plain[] = { 0, ATOM_1, ATOM_2, ATOM_3 };
    unsigned run = MIN(cto64(atoms), 24);

    if (run >= 3 && run < MIN(count, 24)) {
        return (AtomPacket) { ATOM_6 | ATOM_6_ENDS_WITH_N | (run - 3),
                              run + 1 };
    }
    if (run >= 4) {
        return (AtomPacket) { ATOM_6 | (run - 4), run };
    }
    for (size_t i = 0; i < ARRAY_SIZE(patterns); i++) {
        unsigned length = patterns[i].packet.atoms;

        if (length <= count &&
            extract64(atoms, 0, length) == patterns[i].pattern) {
            return patterns[i].packet;
        }
    }
    count = MIN(count, 3);
    return (AtomPacket) { plain[count] | extract64(atoms, 0, count), count };
}

/* Up to three packets, and how many atoms they hold */
typedef struct AtomPackets {
    uint32_t headers;
    uint8_t size, atoms;
} AtomPackets;

/* Indexed by up to TABLED_ATOMS atoms, with a 1 above them */
static AtomPackets packets_for_all[2 << TABLED_ATOMS];
/* Indexed by the oldest TABLED_ATOMS of more atoms, unless all of them are E */
static AtomPackets packets_for_some[1 << TABLED_ATOMS];

/* Pack atoms until no more than @left remain. */
static AtomPackets pack_atoms(uint64_t atoms, unsigned count, unsigned left)
{
    AtomPackets all = {};

    while (count - all.atoms > left) {
        AtomPacket next = choose_atom_packet(atoms >> all.atoms,
                                             count - all.atoms);

        all.headers |= next.header << all.size++ * 8;
        all.atoms += next.atoms;
    }
    return all;
}

static void __attribute__((constructor)) fill_atom_tables(void)
{
    for (unsigned i = 1; i < ARRAY_SIZE(packets_for_all); i++) {
        unsigned count = 31 - clz32(i);

        packets_for_all[i] = pack_atoms(i - BIT(count), count, 0);
    }
    /* Leave two atoms or fewer to share a packet with those that follow. */
    for (unsigned i = 0; i < ARRAY_SIZE(packets_for_some); i++) {
        packets_for_some[i] = pack_atoms(i, TABLED_ATOMS, 2);
    }
}

/* Returns the end of the packets at @out, as encode_address() does. */
static inline QEMU_ALWAYS_INLINE uint8_t *
encode_atoms(uint8_t *out, uint64_t atoms, unsigned count)
{
    AtomPackets next;

    while (count > TABLED_ATOMS) {
        uint8_t oldest = atoms;

        if (oldest == UINT8_MAX) {
            AtomPacket run = choose_atom_packet(atoms, count);

            next = (AtomPackets) { run.header, 1, run.atoms };
        } else {
            next = packets_for_some[oldest];
        }
        stl_le_p(out, next.headers);
        out += next.size;
        atoms >>= next.atoms;
        count -= next.atoms;
    }
    next = packets_for_all[atoms | BIT(count)];
    stl_le_p(out, next.headers);
    return out + next.size;
}

void ete_put_atoms(ETEPackets *packets)
{
    packets->size = encode_atoms(packets->bytes + packets->size, packets->atoms,
                                 packets->atom_count) - packets->bytes;
    packets->atoms = 0;
    packets->atom_count = 0;
}

static void put_header(ETEPackets *packets, uint8_t header)
{
    ete_put_atoms(packets);
    put_byte(packets, header);
}

void ete_put_synchronisation(ETEPackets *packets, unsigned threshold)
{
    ete_put_atoms(packets);
    put_bytes(packets, 0, 8);
    put_bytes(packets, 0x80000000, 4);

    put_byte(packets, TRACE_INFO);
    if (threshold) {
        put_byte(packets, INFO_HAS_CYCLE_COUNTS);
        put_byte(packets, 1);
        put_leb128(packets, threshold);
    } else {
        put_byte(packets, 0);
    }
    /* The history is all zeroes now, but not every decoder clears its own. */
    for (size_t i = 0; i < ARRAY_SIZE(packets->history); i++) {
        packets->history[i] = MATCHES_NOTHING;
    }
    packets->timestamp_is_known = false;
}

void ete_put_trace_on(ETEPackets *packets)
{
    put_header(packets, TRACE_ON);
}

static void remember_address(uint64_t history[3], uint64_t address)
{
    history[2] = history[1];
    history[1] = history[0];
    history[0] = address;
}

/* The payload of the 32-bit and 64-bit forms */
static uint64_t long_address(uint64_t address)
{
    unsigned alignment = address & 1 ? 1 : 2;

    return (address & ~0xffffULL) | (address >> alignment & 0x7f) |
           (address & 0xffff) >> (alignment + 7) << 8;
}

/* The smallest form. Which form that is, no host can predict: use no jumps. */
static inline QEMU_ALWAYS_INLINE uint8_t *
encode_address(uint8_t *out, uint64_t history[3], uint64_t address)
{
    unsigned is_t32 = address & 1, alignment = 2 - is_t32;
    uint64_t changed = (address ^ history[0]) >> alignment;
    unsigned matches = (address == history[0]) | (address == history[1]) << 1 |
                       (address == history[2]) << 2;
    /* Two short forms, 32 bits and 64 bits */
    unsigned form = (changed >= BIT(7)) + (changed >= BIT(15)) +
                    (changed >= BIT_ULL(32 - alignment));
    uint8_t header = (ADDRESS_SHORT | ADDRESS_SHORT << 8 | ADDRESS_32 << 16 |
                      (unsigned)ADDRESS_64 << 24) >> form * 8;
    uint64_t payload = long_address(address);
    unsigned is_new = -!matches;

    /* The longer short form has eight bits in its second byte, not seven. */
    payload |= (CONTINUES | (address >> (alignment - 1) & 0x8000)) &
               -(form == 1);
    *out = ((header + is_t32) & is_new) |
           ((ADDRESS_MATCH + ctz32(matches | 8)) & ~is_new);
    stq_le_p(out + 1, payload);
    remember_address(history, address);
    return out + 1 + (1 << form & is_new);
}

void ete_put_address(ETEPackets *packets, uint64_t address)
{
    ete_put_atoms(packets);
    packets->size = encode_address(packets->bytes + packets->size,
                                   packets->history, address) - packets->bytes;
}

/* Most of the cost of tracing is here, so the state stays in locals. */
const ETEBranch *ete_put_branches(ETEPackets *packets, const ETEBranch *branch,
                                  const ETEBranch *end, unsigned size,
                                  uint32_t cycles)
{
    uint64_t history[] = {
        packets->history[0], packets->history[1], packets->history[2],
    };
    uint8_t *out = packets->bytes + packets->size;
    uint64_t atoms = packets->atoms;
    unsigned count = packets->atom_count;

    for (;;) {
        const ETEBranch *stop = MIN(end, branch + ETE_MAX_ATOMS - count);

        do {
            atoms |= (uint64_t)(branch->tag & ETE_TAG_TAKEN) << count++;
        } while (!(branch++->tag & ETE_TAG_INDIRECT) && branch < stop);
        if (branch == stop || out >= packets->bytes + size ||
            (int32_t)(branch[-1].cycles - cycles) >= 0) {
            break;
        }
        out = encode_atoms(out, atoms, count);
        out = encode_address(out, history, branch[-1].target & ~3ULL);
        atoms = count = 0;
    }
    packets->history[0] = history[0];
    packets->history[1] = history[1];
    packets->history[2] = history[2];
    packets->size = out - packets->bytes;
    packets->atoms = atoms;
    packets->atom_count = count;
    return branch;
}

void ete_put_address_and_context(ETEPackets *packets, uint64_t address,
                                 ETEContext context)
{
    put_header(packets, ADDRESS_64_WITH_CONTEXT + (address & 1));
    put_bytes(packets, long_address(address), 8);
    remember_address(packets->history, address);
    put_byte(packets, context.state);
    if (context.state & ETE_CONTEXT_HAS_VMID) {
        put_bytes(packets, context.vmid, 4);
    }
    if (context.state & ETE_CONTEXT_HAS_ID) {
        put_bytes(packets, context.id, 4);
    }
}

void ete_put_exception(ETEPackets *packets, ETEExceptionType type,
                       uint64_t address)
{
    put_header(packets, EXCEPTION);
    put_byte(packets, type << 1 | 1);
    ete_put_address(packets, address);
}

/* Only the bits that differ from the last timestamp's go out. */
void ete_put_timestamp(ETEPackets *packets, uint64_t timestamp, int cycles)
{
    uint64_t changed = packets->timestamp_is_known ?
                       timestamp ^ packets->timestamp : UINT64_MAX;
    unsigned shift = 0;

    put_header(packets, TIMESTAMP + (cycles >= 0));
    /* The ninth byte has eight bits, and no bit to say that more follow. */
    for (; shift < 56 && changed >> (shift + 7); shift += 7) {
        put_byte(packets, timestamp >> shift | CONTINUES);
    }
    put_byte(packets, extract64(timestamp, shift, shift < 56 ? 7 : 8));
    if (cycles >= 0) {
        put_leb128(packets, cycles);
    }
    packets->timestamp = timestamp;
    packets->timestamp_is_known = true;
}

void ete_put_cycle_count(ETEPackets *packets, int excess)
{
    if (excess < 0) {
        put_header(packets, CYCLE_COUNT_UNKNOWN);
    } else if (excess < 4) {
        put_header(packets, CYCLE_COUNT_3 | excess);
    } else if (excess < 16) {
        put_header(packets, CYCLE_COUNT_2);
        put_byte(packets, 0xf0 | excess);
    } else {
        put_header(packets, CYCLE_COUNT_1);
        put_leb128(packets, excess);
    }
}

void ete_put_events(ETEPackets *packets, unsigned events)
{
    put_header(packets, EVENT | events);
}
