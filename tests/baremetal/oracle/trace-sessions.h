/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Random settings of the trace unit, for trace-handlers.S */
#ifndef ORACLE_TRACE_SESSIONS_H
#define ORACLE_TRACE_SESSIONS_H

#include <glib.h>
#include <stdint.h>

#define COMPARATORS 8

/* In the order in which the guest writes the registers */
typedef struct Session {
    uint64_t dumps;             /* how long the session lasts */
    uint64_t configr, rsr, syncpr, ccctlr, bbctlr;
    uint64_t victlr, viiectlr, vissctlr, rsctlr[2];
    struct {
        uint64_t value, type;
    } comparator[COMPARATORS];
    uint64_t cidcvr, cidcctlr, vmidcvr, vmidcctlr;
    uint64_t trblimitr, trfcr_el1, trfcr_el2;
} Session;

/* What the guest writes before each session's trace */
typedef struct SessionHeader {
    uint64_t idr0, idr1, idr2, idr8, devarch, configr;
    uint64_t trblimitr, trbptr, trbsr;
} SessionHeader;

/*
 * Enough Sessions for @dumps dumps of a program of @program_size bytes. The
 * caller frees them.
 */
GArray *generate_sessions(guint32 seed, unsigned dumps, size_t program_size);

#endif
