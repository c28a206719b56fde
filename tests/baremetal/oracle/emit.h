/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Random choices, and the instructions that any piece of a program needs. A
 * piece is a short sequence that does one thing, such as a call or a fault.
 */
#ifndef ORACLE_EMIT_H
#define ORACLE_EMIT_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include "layout.h"
#include "sysregs.h"

enum { X_VALUE, X_TARGET, X_MODIFIER, X_COUNT, X_LINK = 30, X_SP = 31 };

enum {
    ADR = 0x10000000,
    B = 0x14000000,
    B_COND = 0x54000000,
    NOP_LIKE = 0x11000484,      /* add w4, w4, #1 */
    COND_GT = 12,
};

#define BL              0x94000000
#define BR              0xd61f0000
#define BRK             0xd4200000
#define SVC             0xd4000001
#define MSR             0xd5000000
#define PACIA           0xdac10000
#define UNMASK_IRQ      0xd50342ff
#define SUBS_1          0xf1000400

typedef struct Program {
    GArray *words;
    GRand *rand;
    bool is_traced;
    unsigned interrupts_left;   /* before the next dump */
} Program;

static inline uint32_t below(Program *p, int32_t limit)
{
    return g_rand_int_range(p->rand, 0, limit);
}

static inline bool chance(Program *p, unsigned percent)
{
    return below(p, 100) < percent;
}

/* Each bit of @mask, with a chance of @percent. */
static inline uint64_t some_of(Program *p, uint64_t mask, unsigned percent)
{
    uint64_t bits = 0;

    for (int i = 0; i < 64; i++) {
        if (mask & BIT(i) && chance(p, percent)) {
            bits |= BIT(i);
        }
    }
    return bits;
}

#define ONE_OF(p, array) ((array)[below(p, G_N_ELEMENTS(array))])

static inline void emit(Program *p, uint32_t word)
{
    word = GUINT32_TO_LE(word);
    g_array_append_val(p->words, word);
}

/* A distance in instructions, as a @width-bit field at bit @low. */
static inline uint32_t offset(int distance, int low, int width)
{
    return FIELD((uint64_t)distance, 0, width) << low;
}

static inline void emit_adr(Program *p, int reg, int distance)
{
    emit(p, ADR | offset(distance, 5, 19) | reg);
}

static inline void emit_move(Program *p, int reg, uint64_t value)
{
    emit(p, 0xd2800000 | FIELD(value, 0, 16) << 5 | reg);
    for (int part = 1; part < 4; part++) {
        uint32_t bits = FIELD(value, part * 16, 16);

        if (bits) {
            emit(p, 0xf2800000 | part << 21 | bits << 5 | reg);
        }
    }
}

/* Emits an MSR of @value to @reg, which overwrites X_VALUE. */
static inline void emit_write(Program *p, uint32_t reg, uint64_t value)
{
    emit_move(p, X_VALUE, value);
    emit(p, MSR | reg << 5 | X_VALUE);
}

static inline void emit_filler(Program *p, int count)
{
    while (count--) {
        emit(p, NOP_LIKE);
    }
}

#endif
