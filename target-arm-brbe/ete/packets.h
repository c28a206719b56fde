/*
 * ETE's packets (D5), and their compression
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#ifndef TARGET_ARM_BRBE_ETE_PACKETS_H
#define TARGET_ARM_BRBE_ETE_PACKETS_H

#include "qemu/bitops.h"
#include "qemu/bswap.h"
#include "log.h"

/* How many atoms may wait for a packet */
#define ETE_MAX_ATOMS 48
/* The caller takes the bytes away once it has this many. */
#define ETE_CHUNK_BYTES 4096
/* Fewer than this may wait between two batches. */
#define ETE_WAITING_BYTES 1024
/* Room for all the packets of one more element, and for stores past them */
#define ETE_SPARE_BYTES 128

/* The Exception packet's TYPE */
typedef enum ETEExceptionType {
    ETE_CALL = 2,
    ETE_TRAP = 3,
    ETE_SYSTEM_ERROR = 4,
    ETE_INST_DEBUG = 6,
    ETE_DATA_DEBUG = 7,
    ETE_ALIGNMENT = 10,
    ETE_INST_FAULT = 11,
    ETE_DATA_FAULT = 12,
    ETE_IRQ = 14,
    ETE_FIQ = 15,
} ETEExceptionType;

/* The first byte of a Context packet's payload. The low two bits are the EL. */
enum {
    ETE_CONTEXT_EL = 3,
    ETE_CONTEXT_NSE = 1 << 3,
    ETE_CONTEXT_AARCH64 = 1 << 4,
    ETE_CONTEXT_NS = 1 << 5,
    ETE_CONTEXT_HAS_VMID = 1 << 6,
    ETE_CONTEXT_HAS_ID = 1 << 7,
};

typedef struct ETEContext {
    uint32_t id, vmid;
    uint8_t state;              /* ETE_CONTEXT_* */
} ETEContext;

/*
 * The byte stream, and what the decoder remembers of it. Each address here has
 * bit 0 set for T32, and is aligned otherwise.
 */
typedef struct ETEPackets {
    uint64_t history[3];        /* the last addresses, the latest first */
    uint64_t timestamp;
    bool timestamp_is_known;
    /* Atoms that are in no packet yet: 1 for E, and the oldest in bit 0 */
    uint64_t atoms;
    uint32_t atom_count;
    uint32_t size;
    uint8_t bytes[ETE_CHUNK_BYTES + ETE_SPARE_BYTES];
} ETEPackets;

/* Each function below puts the waiting atoms into packets before any other. */

void ete_put_atoms(ETEPackets *packets);

/* Alignment Synchronization and Trace Info. @threshold is 0 without counts. */
void ete_put_synchronisation(ETEPackets *packets, unsigned threshold);

void ete_put_trace_on(ETEPackets *packets);

void ete_put_address(ETEPackets *packets, uint64_t address);

/*
 * Add the atoms of branches from @branch up to @end, and the A64 targets of the
 * indirect ones. Returns the first branch that is left, and leaves the target
 * of the last one to the caller. Stops early with ETE_MAX_ATOMS waiting, or at
 * an indirect branch once there are @size bytes or the log is at @cycles.
 */
const ETEBranch *ete_put_branches(ETEPackets *packets, const ETEBranch *branch,
                                  const ETEBranch *end, unsigned size,
                                  uint32_t cycles);

/* The identifiers go out as the HAS bits of @context say. */
void ete_put_address_and_context(ETEPackets *packets, uint64_t address,
                                 ETEContext context);

/* @address is the preferred return address. */
void ete_put_exception(ETEPackets *packets, ETEExceptionType type,
                       uint64_t address);

/* @cycles is since the last Cycle Count packet, or negative if unknown. */
void ete_put_timestamp(ETEPackets *packets, uint64_t timestamp, int cycles);

/* @excess is the cycles less the threshold, or negative if unknown. */
void ete_put_cycle_count(ETEPackets *packets, int excess);

/* @events has a bit for each of the four. */
void ete_put_events(ETEPackets *packets, unsigned events);

#endif
