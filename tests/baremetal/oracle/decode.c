/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The model's A64 decoder. It uses Capstone, and so no code of QEMU's. */
#include <capstone.h>
#include <glib.h>
#include <string.h>
#include "decode.h"

static Insn branch(uint64_t pc, RecordType type)
{
    return (Insn) { .pc = pc, .kind = INSN_BRANCH, .type = type };
}

static Insn conditional(uint64_t pc, uint64_t target)
{
    Insn insn = branch(pc, TYPE_CONDITIONAL);

    insn.target = target;
    return insn;
}

static uint64_t relative(uint64_t pc, uint32_t word, int width)
{
    uint64_t sign = BIT(width - 1);

    return pc + ((FIELD(word, 5, width) ^ sign) - sign) * 4;
}

static Insn atomic(uint64_t pc, bool returns, bool acquires, bool releases)
{
    return (Insn) {
        .pc = pc, .kind = returns ? INSN_ATOMIC : INSN_ATOMIC_STORE,
        .acquires = acquires && returns, .releases = releases,
    };
}

static Insn barrier(uint64_t pc, Event event)
{
    return (Insn) { .pc = pc, .kind = INSN_BARRIER, .barrier = event };
}

/*
 * Decodes the instructions that are newer than Capstone 4, and MRS and MSR,
 * whose newer registers it cannot number.
 */
static Insn decode_by_encoding(uint64_t pc, uint32_t word)
{
    static const RecordType authenticated[8] = {
        TYPE_INDIRECT, TYPE_INDIRECT_CALL, TYPE_RETURN, [4] = TYPE_ERET,
    };

    if ((word & 0xfe1ff800) == 0xd61f0800) {
        return branch(pc, authenticated[FIELD(word, 21, 3)]);
    }
    if ((word & 0xff000010) == 0x54000010) {        /* BC.cond */
        return conditional(pc, relative(pc, word, 19));
    }
    if ((word & 0x7e000000) == 0x74000000) {        /* CB<cc> */
        return conditional(pc, relative(pc, word, 9));
    }
    if ((word & 0xfffff2ff) == 0xd50342ff) {
        return (Insn) { .pc = pc, .kind = INSN_UNMASK };
    }
    /* No program sends the result of a SWP or CAS to the zero register. */
    if ((word & 0x3f200c00) == 0x38200000) {        /* LD<op>, ST<op>, SWP */
        return atomic(pc, FIELD(word, 0, 5) != 31, word & BIT(23),
                      word & BIT(22));
    }
    if ((word & 0x3fa07c00) == 0x08a07c00) {        /* CAS */
        Insn insn = atomic(pc, true, word & BIT(22), word & BIT(15));

        insn.compares = true;
        return insn;
    }
    if (word == 0xd503229f) {
        return barrier(pc, CSDB_SPEC);
    }
    if ((word & 0xfffffbff) == 0xd503309f) {        /* SSBB, PSSBB */
        return barrier(pc, DSB_SPEC);
    }
    if ((word & 0xffc00000) == 0xd5000000 && FIELD(word, 19, 2)) {
        return (Insn) {
            .pc = pc,
            .kind = word & BIT(21) ? INSN_READ : INSN_WRITE,
            .sysreg = FIELD(word, 5, 16),
            .rt = FIELD(word, 0, 5),
        };
    }
    return (Insn) { .pc = pc };
}

static Insn classify(const cs_insn *insn)
{
    const cs_arm64 *detail = &insn->detail->arm64;
    uint64_t pc = insn->address;

    if (insn->id == ARM64_INS_B && detail->cc == ARM64_CC_INVALID) {
        return branch(pc, TYPE_DIRECT);
    }
    switch (insn->id) {
    case ARM64_INS_B:
    case ARM64_INS_CBZ:
    case ARM64_INS_CBNZ:
    case ARM64_INS_TBZ:
    case ARM64_INS_TBNZ:
        return conditional(pc, detail->operands[detail->op_count - 1].imm);
    case ARM64_INS_BL:
        return branch(pc, TYPE_DIRECT_CALL);
    case ARM64_INS_BR:
        return branch(pc, TYPE_INDIRECT);
    case ARM64_INS_BLR:
        return branch(pc, TYPE_INDIRECT_CALL);
    case ARM64_INS_RET:
        return branch(pc, TYPE_RETURN);
    case ARM64_INS_ERET:
        return branch(pc, TYPE_ERET);
    case ARM64_INS_LDAR:
        return (Insn) { .pc = pc, .acquires = true };
    case ARM64_INS_STLR:
        return (Insn) { .pc = pc, .releases = true };
    case ARM64_INS_LDXR:
    case ARM64_INS_LDAXR:
        return (Insn) { .pc = pc, .kind = INSN_LOAD_EXCLUSIVE,
                        .acquires = insn->id == ARM64_INS_LDAXR };
    case ARM64_INS_STXR:
    case ARM64_INS_STLXR:
        return (Insn) { .pc = pc, .kind = INSN_STORE_EXCLUSIVE,
                        .releases = insn->id == ARM64_INS_STLXR };
    case ARM64_INS_ISB:
        return barrier(pc, ISB_SPEC);
    case ARM64_INS_DSB:
        return barrier(pc, DSB_SPEC);
    case ARM64_INS_DMB:
        return barrier(pc, DMB_SPEC);
    default:
        return (Insn) { .pc = pc };
    }
}

Insn decode(uint64_t pc, const uint8_t bytes[4])
{
    static csh capstone;
    cs_insn *decoded;
    uint32_t word;
    Insn insn;

    if (!capstone) {
        if (cs_open(CS_ARCH_ARM64, CS_MODE_LITTLE_ENDIAN, &capstone)) {
            g_error("Capstone has no AArch64 decoder");
        }
        cs_option(capstone, CS_OPT_DETAIL, CS_OPT_ON);
    }

    memcpy(&word, bytes, sizeof(word));
    insn = decode_by_encoding(pc, GUINT32_FROM_LE(word));
    if (insn.kind == INSN_OTHER &&
        cs_disasm(capstone, bytes, sizeof(word), pc, 1, &decoded)) {
        insn = classify(decoded);
        cs_free(decoded, 1);
    }
    return insn;
}
