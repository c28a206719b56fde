/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A driver's use of BRBE (D19) */
#include "driver.h"
#include "trace/records.h"

#define BANK_SIZE       32
#define INF_CHECKED     (INF_VALID | INF_EL(3) | INF_TYPE(TYPE_MASK))

/* What the driver has written. A reset clears the BRBCRs' enables alone. */
static uint64_t brbcr[3], brbfcr;
static bool is_written[3], is_brbfcr_written;

/*
 * What the buffer holds, newest first. After a freeze or an interrupt, the
 * driver knows only that from sure_records to valid_records are valid.
 */
static Record ring[MAX_RECORDS];
static unsigned ring_size, valid_records, sure_records;
static bool is_ring_known;
static int ring_el;

/* The plan of the present profile */
static uint64_t wanted_brbcr[3], filter;
static bool starts_by_unpausing;
/* 0 where the driver cannot be recorded, whenever the writes take effect */
static Barriers before_start;

static bool is_enabled(void)
{
    return (brbcr[1] | brbcr[2]) & BRBCR_ENABLES;
}

static bool is_enabled_here(void)
{
    return brbcr[driver.el] & BRBCR_EXBRE;
}

static void write_brbcr(int el, uint64_t value, Barriers needs, Barriers leaves)
{
    uint32_t msr = el == 2 ? MSR(BRBCR_EL2) :
                   driver.role == HOST ? MSR(BRBCR_EL12) : MSR(BRBCR_EL1);

    if (el == driver.el && is_enabled_here() && !(value & BRBCR_EXBRE)) {
        leaves |= BRBE_STOP;
    }
    if (!is_written[el] || brbcr[el] != value) {
        queue_write(LANE_BRBE, msr, value, needs, leaves);
    }
    is_written[el] = true;
    brbcr[el] = value;
}

static void write_brbfcr(uint64_t value, Barriers needs, Barriers leaves)
{
    if ((value ^ brbfcr) & BRBFCR_BANK(3) || !is_brbfcr_written) {
        leaves |= BRBE_BANK;
    }
    queue_write(LANE_BRBE, MSR(BRBFCR_EL1), value, needs, leaves);
    is_brbfcr_written = true;
    brbfcr = value;
}

static void disable(void)
{
    for (int el = 1; el <= driver.el; el++) {
        if (brbcr[el] & BRBCR_ENABLES) {
            write_brbcr(el, brbcr[el] & ~BRBCR_ENABLES, 0, 0);
        }
    }
}

void brbe_emit_boot(void)
{
    if (driver.has_brbe) {
        ring_size = read_sysreg(BRBIDR0_EL1) & 0xff;
    }
    /* BRBCR_EL2 has a say in CC, MPRED and the freeze at every level. */
    if (driver.has_brbe && driver.el < top_el) {
        emit_write(MSR(BRBCR_EL2), BRBCR_CC | BRBCR_MPRED);
    }
}

static void brbe_plan(Profile *p)
{
    /* The branches of a polling loop are conditional, and too many to know. */
    filter = (any_bits() | any_bits()) & BRBFCR_ALL &
             ~(p->wait == WAIT_NOTHING ? 0 : BRBFCR_CONDDIR);
    for (int el = 1; el <= driver.el; el++) {
        wanted_brbcr[el] = BRBCR_TS(1) |
                           (any_bits() & (BRBCR_CC | BRBCR_MPRED));
    }
    if (p->overflow_freezes_records) {
        wanted_brbcr[p->overflow_is_for_el2 ? 2 : 1] |= BRBCR_FZP;
    }
    starts_by_unpausing = one_in(2);
    before_start = p->is_own_el || is_enabled_here() ? BRBE_SETUP : 0;
}

static void add_record(Record record)
{
    for (unsigned i = ring_size - 1; i; i--) {
        ring[i] = ring[i - 1];
    }
    ring[0] = record;
    valid_records += valid_records < ring_size;
}

static void read_record(unsigned n, bool repeats, Barriers needs)
{
    static const Record invalid;
    const Record *want = n < valid_records ? &ring[n] : &invalid;
    uint32_t index = (n % 16) << 8 | (n % BANK_SIZE / 16) << 7;
    Expected parts[] = {
        exactly("a record's BRBINF", INF_CHECKED, want->info & INF_CHECKED),
        exactly("a record's source", UINT64_MAX, want->source),
        exactly("a record's target", UINT64_MAX, want->target),
    };

    if (!is_ring_known && n < valid_records) {
        parts[0].mask = parts[0].most = INF_VALID;
        parts[0].least = n < sure_records ? INF_VALID : 0;
        parts[1].least = parts[2].least = 0;
        parts[1].most = parts[2].most = CODE_END;
    }
    /* The cycles and the prediction, which the driver cannot work out */
    parts[0].repeats = repeats && is_ring_known;
    for (unsigned i = 0; i < ARRAY_SIZE(parts); i++) {
        queue_read(LANE_BRBE, MRS(S2_1_C8_C0_0) | index | i << 5, parts[i],
                   needs | BRBE_BANK | BRBE_CHANGE, 0);
    }
}

/* Reads the newest record, the oldest, the first invalid one and some more. */
static void read_records(bool repeats, Barriers needs)
{
    unsigned banks = (ring_size + BANK_SIZE - 1) / BANK_SIZE;
    unsigned first_bank = below(banks);

    for (unsigned i = 0; i < banks; i++) {
        unsigned bank = (first_bank + i) % banks;
        uint64_t selecting = (brbfcr & ~BRBFCR_BANK(3)) | BRBFCR_BANK(bank);

        if (selecting != brbfcr) {
            write_brbfcr(selecting, 0, 0);
        }
        for (unsigned n = bank * BANK_SIZE;
             n < ring_size && n / BANK_SIZE == bank; n++) {
            if (!n || n + 1 == valid_records || n == valid_records ||
                one_in(8)) {
                read_record(n, repeats, needs);
            }
        }
    }
}

/* BRB INJ needs no barrier after its operands (R_PWKFJ). */
static void inject(int el)
{
    Record record = {
        INF_VALID | INF_EL(el) | INF_TYPE(TYPE_DIRECT) | INF_CCU,
        below(PAGE_SIZE) * 4, below(PAGE_SIZE) * 4,
    };

    queue_write(LANE_BRBE, MSR(BRBINFINJ_EL1), record.info, 0, 0);
    queue_write(LANE_BRBE, MSR(BRBSRCINJ_EL1), record.source, 0, 0);
    queue_write(LANE_BRBE, MSR(BRBTGTINJ_EL1), record.target, 0, 0);
    queue(LANE_BRBE, INSN("sys #1, c7, c2, #5"), BRBE_STOP, BRBE_CHANGE);
    add_record(record);
}

/*
 * Empties the buffer, unless this profile goes on from the last. May then
 * inject records, as a driver does to restore them.
 */
static void fill_buffer(const Profile *p)
{
    if (!is_ring_known || ring_el != p->el || one_in(2)) {
        queue(LANE_BRBE, INSN("sys #1, c7, c2, #4"), BRBE_STOP, BRBE_CHANGE);
        valid_records = 0;
        is_ring_known = true;
        ring_el = p->el;
    }
    /* Injection needs a prohibited region, which a pause is not (I_BCZRK). */
    if (!is_enabled_here() && one_in(3)) {
        for (unsigned left = 1 + below(one_in(4) ? 40 : 3); left; left--) {
            inject(p->el);
        }
    }
    if (is_brbfcr_written && one_in(4)) {
        read_records(false, BRBE_STOP);
    }
}

static void set_up_part(Profile *p, unsigned part)
{
    int el = part;

    if (part == 0) {
        write_brbfcr(filter | (starts_by_unpausing ? BRBFCR_PAUSED : 0),
                     BRBE_STOP, before_start);
    } else if (el > driver.el) {
        fill_buffer(p);
    } else if (el != enabling_el(p)) {
        write_brbcr(el, wanted_brbcr[el], BRBE_STOP, before_start);
    }
}

/* BRBE is stopped, by PAUSED or else by having no level enabled. */
static void brbe_set_up(Profile *p)
{
    if (!starts_by_unpausing || (is_enabled() && one_in(2))) {
        disable();
    }
    in_any_order(set_up_part, p, driver.el + 2);
}

static void brbe_start(Profile *p)
{
    int el = enabling_el(p);
    uint64_t enabling = wanted_brbcr[el] | enabling_bit(p);
    /* An old flag would freeze the buffer at once. */
    bool needs_flags = p->is_own_el && p->overflow_freezes_records;
    Barriers needs = before_start | (needs_flags ? PMU_FLAGS : 0);

    if (starts_by_unpausing) {
        write_brbcr(el, enabling, before_start, before_start);
        write_brbfcr(brbfcr & ~BRBFCR_PAUSED, needs, START);
    } else {
        write_brbcr(el, enabling, needs, START);
    }
}

static bool passes_filter(uint32_t does)
{
    static const uint64_t bits[] = {
        [TYPE_DIRECT] = BRBFCR_DIRECT, [TYPE_CALL] = BRBFCR_DIRCALL,
        [TYPE_RETURN] = BRBFCR_RTN, [TYPE_CONDITIONAL] = BRBFCR_CONDDIR,
    };

    return does & TAKEN && filter & bits[does & TYPE_MASK];
}

static void add_workload_records(const Profile *p)
{
    const Workload *w = &p->workload;
    const Executed *e = w->trace + w->length;

    for (unsigned kept = 0; e > w->trace && kept < ring_size;) {
        kept += passes_filter((--e)->does);
    }
    for (; e < w->trace + w->length; e++) {
        if (passes_filter(e->does)) {
            add_record((Record) {
                INF_VALID | INF_EL(p->el) | INF_TYPE(e->does & TYPE_MASK),
                w->address + e->word * 4, w->address + e->target * 4,
            });
        }
    }
}

static unsigned records_within(const Workload *w, unsigned length)
{
    unsigned count = 0;

    for (unsigned i = 0; i < lesser(length, w->length); i++) {
        count += passes_filter(w->trace[i].does);
    }
    return count;
}

/* A freeze may lose the branch that opens the overflow's block (I_RMGDV). */
static void bound_records(const Profile *p)
{
    const Workload *w = &p->workload;
    bool freezes = p->overflow_freezes_records;
    unsigned sure = records_within(w, lesser(p->interrupted_from, freezes ?
                                             p->overflow_from : NEVER_REACHED));
    /* The interrupt's vector has a branch too. */
    unsigned most = waits_for_interrupt(p) +
        records_within(w, freezes ? p->overflow_by + MAX_SKID : w->length);

    sure_records = valid_records + sure - (sure && freezes);
    valid_records = lesser(valid_records + most, ring_size);
}

static void brbe_collect(Profile *p)
{
    /* Recording has stopped at an exception, or at a freeze that was seen. */
    bool has_stopped = !p->is_own_el || p->overflow_freezes_records;
    bool reads_first = !p->is_discarded && has_stopped && one_in(2);

    is_ring_known = !p->overflow_freezes_records && !waits_for_interrupt(p);
    if (is_ring_known) {
        add_workload_records(p);
    } else {
        bound_records(p);
    }
    if (p->overflow_freezes_records) {
        brbfcr |= BRBFCR_PAUSED;
    }
    if (reads_first) {
        read_records(is_repeatable(p), EVENTS | READ_ORDER);
    }
    if (one_in(2)) {
        disable();
    } else if (!(brbfcr & BRBFCR_PAUSED)) {
        write_brbfcr(brbfcr | BRBFCR_PAUSED, 0,
                     is_enabled_here() ? BRBE_STOP : 0);
    }
    if (!p->is_discarded && !reads_first) {
        read_records(is_repeatable(p),
                     has_stopped ? EVENTS | READ_ORDER : BRBE_STOP);
    }
}

const Unit brbe_unit = {
    .plan = brbe_plan, .set_up = brbe_set_up, .start = brbe_start,
    .collect = brbe_collect,
};
