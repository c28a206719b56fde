/*
 * SPE's system registers
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

#include "qemu/osdep.h"
#include "qemu/error-report.h"
#include "buffer.h"
#include "check.h"
#include "cpregs.h"
#include "interval.h"
#include "../core/drain.h"
#include "../core/fgt2.h"
#include "../core/registers.h"
#include "../core/unknown.h"
#include "../core/update.h"
#include "../trace.h"

/*
 * PMSIDR_EL1's constant part: the four filters of FEAT_SPEv1p2, sampling of
 * architectural instructions, intervals from 256, 12-bit counters and the
 * previous branch target
 */
#define PMSIDR_VALUE 0x0102004f
#define PMSIDR_LDS (1U << 4)
#define PMSIDR_FDS (1U << 7)
#define PMSIDR_MAXSIZE_SHIFT 12
#define PMSIDR_CRR_EFT_FPF (7U << 25)
#define PMBIDR_P (1U << 4)
#define PMBIDR_F (1U << 5)
#define PMBIDR_ABORTS_IGNORED (1U << 8)

/* The events that FEAT_SPEv1p2 with SVE lets software filter on */
#define FILTERABLE_EVENTS 0x608ea
#define FILTERABLE_FROM_V1P4 0x14
#define FILTERABLE_IN_MEMORY_V1P4 0xb80300

#define SPE_SOURCES                                                         \
    (BIT(SPE_SOURCE_L1D) | BIT(SPE_SOURCE_L2) | BIT(SPE_SOURCE_PEER_CORE) | \
     BIT(SPE_SOURCE_SYSTEM_CACHE) | BIT(SPE_SOURCE_DRAM))
#define PMSCR_DEFINED                                                       \
    (R_PMSCR_E0SPE_MASK | R_PMSCR_EXSPE_MASK | R_PMSCR_CX_MASK |            \
     R_PMSCR_PA_MASK | R_PMSCR_TS_MASK | R_PMSCR_PCT_MASK)
#define PMSFCR_DEFINED                                                      \
    (PMSFCR_FE | PMSFCR_FT | PMSFCR_FL | PMSFCR_FNE | PMSFCR_B | PMSFCR_LD |\
     PMSFCR_ST)
#define PMBLIMITR_DEFINED                                                   \
    (R_PMBLIMITR_E_MASK | R_PMBLIMITR_FM_MASK | R_PMBLIMITR_PMFZ_MASK |     \
     R_PMBLIMITR_LIMIT_MASK)
#define PMBSR_DEFINED                                                       \
    (R_PMBSR_MSS_MASK | R_PMBSR_COLL_MASK | R_PMBSR_S_MASK |                \
     R_PMBSR_EA_MASK | R_PMBSR_DL_MASK | R_PMBSR_EC_MASK)

/* Trap to EL3 unless MDCR_EL3.NSPB gives this Security state the registers. */
static CPAccessResult el3_access(CPUARMState *env, const ARMCPRegInfo *ri)
{
    bool allowed = !buffer_traps_to_el3(env, &spe_buffer_kind);

    /* Firmware keeps the other Security states out on purpose. */
    if (!allowed && arm_security_space(env) == ARMSS_NonSecure) {
        warn_report_once("%s traps to EL3 because MDCR_EL3.NSPB is %u. If the "
                         "guest hangs, build TF-A with ENABLE_SPE_FOR_NS=2, "
                         "or make your firmware set NSPB to 3", ri->name,
                         (unsigned)FIELD_EX64(profile_mdcr_el3(env),
                                              SPE_MDCR_EL3, NSPB));
    }
    return allowed ? CP_ACCESS_OK : CP_ACCESS_TRAP_EL3;
}

static CPAccessResult sampling_access(CPUARMState *env, const ARMCPRegInfo *ri,
                                      bool isread)
{
    if (profile_el2_traps(env, R_SPE_MDCR_EL2_TPMS_MASK)) {
        return CP_ACCESS_TRAP_EL2;
    }
    return el3_access(env, ri);
}

/* Whether @enable, a bit of MDCR_EL3, is 0 and so traps the current EL */
static bool el3_withholds(CPUARMState *env, uint64_t enable)
{
    return arm_feature(env, ARM_FEATURE_EL3) && arm_current_el(env) < 3 &&
           !(profile_mdcr_el3(env) & enable);
}

static CPAccessResult pmsdsfr_access(CPUARMState *env, const ARMCPRegInfo *ri,
                                     bool isread)
{
    CPAccessResult result = fgt2_traps(env, FGT2_PMSDSFR, isread) ?
                            CP_ACCESS_TRAP_EL2 :
                            sampling_access(env, ri, isread);

    if (result == CP_ACCESS_OK &&
        el3_withholds(env, R_SPE_MDCR_EL3_ENPMS3_MASK)) {
        warn_report_once("%s traps to EL3 because MDCR_EL3.EnPMS3 is 0. If "
                         "the guest hangs, make your firmware set EnPMS3",
                         ri->name);
        return CP_ACCESS_TRAP_EL3;
    }
    return result;
}

static CPAccessResult pmsnevfr_access(CPUARMState *env, const ARMCPRegInfo *ri,
                                      bool isread)
{
    CPAccessResult result = sampling_access(env, ri, isread);

    if (result == CP_ACCESS_OK &&
        el3_withholds(env, R_SPE_MDCR_EL3_ENPMSN_MASK)) {
        warn_report_once("%s traps to EL3 because MDCR_EL3.EnPMSN is 0. If "
                         "the guest hangs, make your firmware set EnPMSN",
                         ri->name);
        return CP_ACCESS_TRAP_EL3;
    }
    return result;
}

static CPAccessResult buffer_access(CPUARMState *env, const ARMCPRegInfo *ri,
                                    bool isread)
{
    if (buffer_traps_to_el2(env, &spe_buffer_kind)) {
        return CP_ACCESS_TRAP_EL2;
    }
    return el3_access(env, ri);
}

static CPAccessResult pmscr_el2_access(CPUARMState *env, const ARMCPRegInfo *ri,
                                       bool isread)
{
    return register_access_is_nested(env, ri) ? CP_ACCESS_OK :
                                                el3_access(env, ri);
}

/* Without EL2 no counter has an offset, so PCT always selects physical time. */
static uint64_t fixed_pmscr(CPUARMState *env, uint64_t pmscr)
{
    return arm_feature(env, ARM_FEATURE_EL2) ? pmscr :
           FIELD_DP64(pmscr, PMSCR, PCT, PCT_PHYSICAL);
}

void spe_fix_pmscr(CPUARMState *env)
{
    SPERegisters *live = spe_state(env)->live;

    live->pmscr_el1 = fixed_pmscr(env, live->pmscr_el1);
}

/* @row's writable bits. The table has only the bits of FEAT_SPEv1p2. */
static uint64_t defined_bits(CPUARMState *env, const ProfileRegister *row)
{
    bool has_fds = has_source_filter(env_archcpu(env));

    if (!spe_is_v1p4(env)) {
        return row->defined;
    }
    switch (row->offset) {
    case offsetof(SPERegisters, filters.pmsfcr):
        return row->defined | PMSFCR_TYPES | PMSFCR_MASKS |
               (has_fds ? PMSFCR_FDS : 0);
    case offsetof(SPERegisters, filters.pmsevfr):
    case offsetof(SPERegisters, filters.pmsnevfr):
        return row->defined | FILTERABLE_FROM_V1P4 |
               (has_fds ? FILTERABLE_IN_MEMORY_V1P4 : 0);
    default:
        return row->defined;
    }
}

static uint64_t spe_raw_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    return *register_storage(spe_state(env)->live, ri);
}

static uint64_t spe_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    const uint64_t *word = register_storage(spe_state(env)->live, ri);
    uint64_t value;

    profile_before_read(env);
    spe_count_down(env);
    if (profile_is_late(env) && word == &spe_state(env)->live->pmbptr) {
        drain_at_poll(env, &spe_state(env)->buffer);
    }
    value = profile_read(env, ri, word);
    if (profile_checking(env)) {
        spe_check_read(env, ri->name, word, value);
    }
    return value;
}

static void spe_raw_write(CPUARMState *env, const ARMCPRegInfo *ri,
                          uint64_t value)
{
    *register_storage(spe_state(env)->live, ri) =
        value & defined_bits(env, register_row(ri));
}

static void spe_write(CPUARMState *env, const ARMCPRegInfo *ri, uint64_t value)
{
    SPERegisters *live = spe_state(env)->live;
    ProfileWrite write = register_write(live, ri, value);

    trace_spe_write(env_cpu(env)->cpu_index, ri->name, value);
    write.clear = defined_bits(env, register_row(ri));
    write.set = value & write.clear;
    write.moves = write.word == &live->pmbptr || write.word == &live->pmsicr;
    if (write.word == &live->pmscr_el1) {
        write.set = fixed_pmscr(env, write.set);
    }
    profile_before_write(env);
    if (profile_checking(env)) {
        spe_check_write(env, &write);
    }
    profile_write(env, &write);
    profile_after_write(env);
}

static uint64_t pmbidr_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    bool programmable = buffer_is_programmable(env, &spe_buffer_kind);

    /* F is 1 because records use the MMU's walk, which manages page flags. */
    return PMBIDR_F | (programmable ? 0 : PMBIDR_P) |
           (spe_is_v1p4(env) ? PMBIDR_ABORTS_IGNORED : 0);
}

#define STORED_IN(field) .offset = offsetof(SPERegisters, field)
#define SAMPLING(field) STORED_IN(field), .concerns = ACTIVE_SAMPLING
#define CONTROL(field)                                                      \
    SAMPLING(field), .defined = PMSCR_DEFINED,                              \
    .switches = R_PMSCR_E0SPE_MASK | R_PMSCR_EXSPE_MASK

/* All have op0 = 3 and CRn = 9. */
static const ProfileRegister stored_registers[] = {
    { { .name = "PMSCR_EL1", .crm = 9, .opc2 = 0, .accessfn = sampling_access,
        .fgt = FGT_PMSCR_EL1, .nv2_redirect_offset = 0x828 | NV2_REDIR_NV1,
        .vhe_redir_to_el2 = ENCODE_AA64_CP_REG(3, 4, 9, 9, 0),
        .vhe_redir_to_el01 = ENCODE_AA64_CP_REG(3, 5, 9, 9, 0) },
      CONTROL(pmscr_el1) },
    { { .name = "PMSCR_EL2", .opc1 = 4, .crm = 9, .opc2 = 0,
        .accessfn = pmscr_el2_access },
      CONTROL(pmscr_el2) },
    { { .name = "PMSNEVFR_EL1", .crm = 9, .opc2 = 1,
        .accessfn = pmsnevfr_access,
        .fgt = FGT_NPMSNEVFR_EL1, .nv2_redirect_offset = 0x850 },
      SAMPLING(filters.pmsnevfr), .defined = FILTERABLE_EVENTS },
    { { .name = "PMSICR_EL1", .crm = 9, .opc2 = 2, .accessfn = sampling_access,
        .fgt = FGT_PMSICR_EL1, .nv2_redirect_offset = 0x838 },
      SAMPLING(pmsicr), .defined = UINT32_MAX },
    { { .name = "PMSIRR_EL1", .crm = 9, .opc2 = 3, .accessfn = sampling_access,
        .fgt = FGT_PMSIRR_EL1, .nv2_redirect_offset = 0x840 },
      SAMPLING(pmsirr),
      .defined = R_PMSIRR_INTERVAL_MASK | R_PMSIRR_RND_MASK },
    { { .name = "PMSFCR_EL1", .crm = 9, .opc2 = 4, .accessfn = sampling_access,
        .fgt = FGT_PMSFCR_EL1 },
      SAMPLING(filters.pmsfcr), .defined = PMSFCR_DEFINED },
    { { .name = "PMSEVFR_EL1", .crm = 9, .opc2 = 5, .accessfn = sampling_access,
        .fgt = FGT_PMSEVFR_EL1, .nv2_redirect_offset = 0x830 },
      SAMPLING(filters.pmsevfr), .defined = FILTERABLE_EVENTS },
    { { .name = "PMSLATFR_EL1", .crm = 9, .opc2 = 6,
        .accessfn = sampling_access,
        .fgt = FGT_PMSLATFR_EL1, .nv2_redirect_offset = 0x848 },
      SAMPLING(filters.pmslatfr), .defined = MAKE_64BIT_MASK(0, 12) },
    { { .name = "PMBLIMITR_EL1", .crm = 10, .opc2 = 0,
        .accessfn = buffer_access,
        .fgt = FGT_PMBLIMITR_EL1, .nv2_redirect_offset = 0x800 },
      STORED_IN(pmblimitr), .defined = PMBLIMITR_DEFINED,
      .concerns = ACTIVE_BUFFER, .switches = R_PMBLIMITR_E_MASK },
    { { .name = "PMBPTR_EL1", .crm = 10, .opc2 = 1, .accessfn = buffer_access,
        .fgt = FGT_PMBPTR_EL1, .nv2_redirect_offset = 0x810 },
      STORED_IN(pmbptr), .defined = UINT64_MAX, .concerns = ACTIVE_BUFFER },
    { { .name = "PMBSR_EL1", .crm = 10, .opc2 = 3, .accessfn = buffer_access,
        .fgt = FGT_PMBSR_EL1, .nv2_redirect_offset = 0x820 },
      STORED_IN(pmbsr), .defined = PMBSR_DEFINED },
    { { .name = "PMSDSFR_EL1", .crm = 10, .opc2 = 4, .accessfn = pmsdsfr_access,
        .nv2_redirect_offset = 0x858 },
      SAMPLING(filters.pmsdsfr), .defined = SPE_SOURCES },
};

/* The last row, PMSDSFR_EL1, needs FEAT_SPE_FDS. */
static size_t stored_register_count(const ARMCPU *cpu)
{
    return ARRAY_SIZE(stored_registers) - !has_source_filter(cpu);
}

static uint64_t pmsidr_read(CPUARMState *env, const ARMCPRegInfo *ri)
{
    ARMCPU *cpu = env_archcpu(env);

    return PMSIDR_VALUE |
           ctz32(spe_largest_record(env)) << PMSIDR_MAXSIZE_SHIFT |
           (spe_is_v1p4(env) ? PMSIDR_CRR_EFT_FPF : 0) |
           (profile_models_memory(cpu) ? PMSIDR_LDS : 0) |
           (has_source_filter(cpu) ? PMSIDR_FDS : 0);
}

/* Note the MaxSize in a stream's PMSIDR_EL1; see spe_largest_record(). */
static void pmsidr_load(CPUARMState *env, const ARMCPRegInfo *ri,
                        uint64_t value)
{
    spe_state(env)->kept.loaded_plain_size =
        BIT(extract64(value, PMSIDR_MAXSIZE_SHIFT, 4)) ==
        SPE_MAX_PLAIN_RECORD_SIZE;
}

static void define_id_registers(ARMCPU *cpu)
{
    const ARMCPRegInfo id_registers[] = {
        { .name = "PMSIDR_EL1", .state = ARM_CP_STATE_AA64,
          .opc0 = 3, .opc1 = 0, .crn = 9, .crm = 9, .opc2 = 7,
          .access = PL1_R, .accessfn = sampling_access, .fgt = FGT_PMSIDR_EL1,
          .readfn = pmsidr_read, .raw_writefn = pmsidr_load },
        { .name = "PMBIDR_EL1", .state = ARM_CP_STATE_AA64,
          .opc0 = 3, .opc1 = 0, .crn = 9, .crm = 10, .opc2 = 7,
          .type = ARM_CP_NO_RAW, .access = PL1_R, .fgt = FGT_PMBIDR_EL1,
          .readfn = pmbidr_read },
    };

    define_arm_cp_regs(cpu, id_registers);
}

/*
 * A reset clears only PMBLIMITR_EL1.E. The checks assume that PMSCR's UNKNOWN
 * enables are 1.
 */
void spe_reset_registers(CPUARMState *env)
{
    SPERegisters *live = spe_state(env)->live;

    for (size_t i = 0; i < stored_register_count(env_archcpu(env)); i++) {
        const ProfileRegister *row = &stored_registers[i];
        uint64_t *word = (uint64_t *)((char *)live + row->offset);
        uint64_t bits = defined_bits(env, row);

        if (word == &live->pmblimitr) {
            profile_reset_bits(env, word, bits & ~R_PMBLIMITR_E_MASK, 0);
        } else if (word != &live->pmscr_el2 ||
                   arm_feature(env, ARM_FEATURE_EL2)) {
            profile_reset_bits(env, word, bits, row->switches);
        }
    }
    spe_fix_pmscr(env);
}

void spe_define_registers(ARMCPU *cpu)
{
    for (size_t i = 0; i < stored_register_count(cpu); i++) {
        ARMCPRegInfo info = stored_registers[i].info;

        info.opc0 = 3;
        info.crn = 9;
        info.readfn = spe_read;
        info.writefn = spe_write;
        info.raw_readfn = spe_raw_read;
        info.raw_writefn = spe_raw_write;
        define_stored_register(cpu, info, &stored_registers[i]);
    }
    define_id_registers(cpu);
}
