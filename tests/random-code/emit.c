/*
 * Choosing registers, and appending instructions to the program
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "generate.h"

Program program;

unsigned emit(uint32_t word)
{
    if (program.here == CODE_WORDS) {
        bail_out("the program is too long");
    }
    program.code[program.here] = word;
    return program.here++;
}

uint32_t vary(uint32_t fixed, uint32_t random)
{
    return fixed | (random_bits() & random);
}

uint32_t instance(const Pattern *pattern)
{
    uint32_t word = vary(pattern->fixed, pattern->random);

    word |= pattern->fields & D ? destination() : 0;
    word |= pattern->fields & N ? RN(source()) : 0;
    word |= pattern->fields & M ? RM(source()) : 0;
    word |= pattern->fields & A ? RA(source()) : 0;
    return word;
}

unsigned source(void)
{
    return (program.first_register + below(program.registers)) % FREE_REGISTERS;
}

unsigned destination(void)
{
    unsigned reg;

    do {
        reg = source();
    } while (program.locked & BIT(reg));
    return reg;
}

unsigned scratch(void)
{
    unsigned reg = destination();

    program.locked |= BIT(reg);
    return reg;
}

void unlock(unsigned reg)
{
    program.locked &= ~BIT(reg);
}

void emit_constant(unsigned reg, uint64_t value)
{
    uint16_t filler = value >> 63 ? 0xffff : 0;

    /* MOVN or MOVZ, then MOVK */
    emit((filler ? 0x92800000 : 0xd2800000) | (uint16_t)(value ^ filler) << 5 |
         reg);
    for (int part = 1; part < 4; part++) {
        uint16_t bits = value >> 16 * part;

        if (bits != filler) {
            emit(0xf2800000 | part << 21 | bits << 5 | reg);
        }
    }
}

void emit_with_value(uint32_t word, uint64_t value)
{
    unsigned reg = destination();

    emit_constant(reg, value);
    emit(word | reg);
}

void emit_sum(unsigned reg)
{
    if (below(4) < program.sum_rate) {
        /* EOR sum, reg, sum, ROR #7 */
        emit(0xcac01c00 | RM(X_SUM) | RN(reg) | X_SUM);
    }
}

void emit_vector_sum(unsigned reg, bool scalable)
{
    if (below(4) < program.sum_rate) {
        emit(scalable ? 0x04e00000 | RM(reg) | RN(Z_SUM) | Z_SUM
                      : 0x4ee08400 | RM(reg) | RN(V_SUM) | V_SUM);
    }
}

void emit_mutable(void)
{
    /* ADD, ADDS, SUB or SUBS with an immediate */
    static const Pattern add = { 0x11000000, MUTABLE_BITS, DN };
    unsigned position = emit(instance(&add));

    program.mutable[program.mutables++] = position;
    emit_sum(program.code[position] & 31);
}
