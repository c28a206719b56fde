/*
 * The trace unit's comparators, counters, sequencer and selectors (D4.6)
 *
 * SPDX-License-Identifier: GPL-2.0-or-later
 */

/*
 * An instruction block (D4.5.7.4) is all from the target of one branch up to
 * the next branch or exception. The comparators match in a block's last cycle.
 */

#include "qemu/osdep.h"
#include "qemu/bitops.h"
#include "resources.h"

/* TRCRSCTLR.GROUP */
enum {
    GROUP_COUNTERS_AND_SEQUENCER = 2,
    GROUP_ADDRESSES = 4,
    GROUP_RANGES,
    GROUP_ID,
    GROUP_VMID,
    GROUPS = 16,
};

#define SEQUENCER_RESOURCE(state) BIT(4 + (state))
#define SELECTOR_TRUE 1
/* TRCVISSCTLR's STOP and TRCVIIECTLR's EXCLUDE */
#define UPPER_HALF(word) ((word) >> 16)

/* The resources that are active in one cycle, by group */
typedef struct Resources {
    uint16_t group[GROUPS];
} Resources;

/* Event @index of a register that chooses an event in each byte */
static uint8_t event_in(uint64_t word, unsigned index)
{
    return word >> index * 8;
}

bool ete_level_passes(unsigned exlevel, const ETEContext *context)
{
    unsigned secure = exlevel >> (context->state & ETE_CONTEXT_EL);
    unsigned non_secure = secure >> 4, realm = non_secure ^ secure >> 8;

    return !(1 & (context->state & ETE_CONTEXT_NSE ? realm :
                  context->state & ETE_CONTEXT_NS ? non_secure : secure));
}

/* Each bit of @ignored stands for a byte. */
static bool identifier_matches(uint32_t identifier, uint64_t value,
                               uint64_t ignored)
{
    uint32_t differences = identifier ^ value;

    for (; ignored; ignored &= ignored - 1) {
        differences &= ~(0xffU << ctz64(ignored) % 4 * 8);
    }
    return !differences;
}

ETEMatches ete_compare(const ETERegisters *r, const ETEContext *context,
                       uint64_t first, uint64_t last)
{
    ETEMatches matches = {
        .id = identifier_matches(context->id, r->trccidcvr, r->trccidcctlr),
        .vmid = (context->state & ETE_CONTEXT_HAS_VMID) &&
                identifier_matches(context->vmid, r->trcvmidcvr,
                                   r->trcvmidcctlr),
    };
    unsigned met = matches.id | matches.vmid << 1;

    for (int i = 0; i < ETE_ADDRESS_COMPARATORS; i++) {
        uint64_t address = r->trcacvr[i], type = r->trcacatr[i];
        /* A range takes its attributes from the first of its pair. */
        uint64_t end = r->trcacvr[i | 1];
        bool is_inside = address >= first && address <= last;
        bool overlaps = i % 2 == 0 && address <= last && end >= first;

        if (!(is_inside || overlaps) ||
            (FIELD_EX64(type, TRCACATR, CONTEXTTYPE) & ~met) ||
            !ete_level_passes(FIELD_EX64(type, TRCACATR, EXLEVEL), context)) {
            continue;
        }
        matches.addresses |= is_inside << i;
        matches.ranges |= overlaps << i / 2;
        matches.whole_ranges |=
            (overlaps && address <= first && end >= last) << i / 2;
    }
    return matches;
}

bool ete_addresses_pass(ETERegisters *r, const ETEMatches *matches)
{
    unsigned starts = r->trcvissctlr & matches->addresses;
    unsigned stops = UPPER_HALF(r->trcvissctlr) & matches->addresses;
    bool is_started = starts || FIELD_EX64(r->trcvictlr, TRCVICTLR, SSSTATUS);
    uint8_t includes = r->trcviiectlr;

    /* Comparators are in order of address (D4.5.9.2.1), so the last wins. */
    if (starts || stops) {
        r->trcvictlr = FIELD_DP64(r->trcvictlr, TRCVICTLR, SSSTATUS,
                                  starts > stops);
    }
    return is_started && (!includes || (includes & matches->ranges)) &&
           !(UPPER_HALF(r->trcviiectlr) & matches->whole_ranges);
}

/* TRCRSCTLR<@number>, with 0 for a selector that is constant or missing */
static uint64_t selector_control(const ETERegisters *r, unsigned number)
{
    return number > SELECTOR_TRUE && number < ETE_SELECTORS ?
           r->trcrsctlr[number] : 0;
}

static bool selector_fires(const ETERegisters *r, const Resources *active,
                           unsigned number)
{
    uint64_t control = selector_control(r, number);
    bool any = active->group[FIELD_EX64(control, TRCRSCTLR, GROUP)] & control;

    return number == SELECTOR_TRUE ||
           any != FIELD_EX64(control, TRCRSCTLR, INV);
}

/* The selector of @event, or the first of its pair */
static unsigned first_selector(uint8_t event)
{
    return FIELD_EX8(event, ETE_EVENT, SEL) <<
           FIELD_EX8(event, ETE_EVENT, TYPE);
}

static bool event_fires(const ETERegisters *r, const Resources *active,
                        uint8_t event)
{
    unsigned first = first_selector(event);
    bool fires = event && selector_fires(r, active, first);

    if (!FIELD_EX8(event, ETE_EVENT, TYPE)) {
        return fires;
    }
    return (fires && selector_fires(r, active, first + 1)) !=
           FIELD_EX64(selector_control(r, first), TRCRSCTLR, PAIRINV);
}

/*
 * The sequencer's next state (D4.6.10, R_JDPYL). Adds the states that it passes
 * through to *@pulses.
 */
static unsigned next_state(const ETERegisters *r, const Resources *active,
                           uint8_t *pulses)
{
    unsigned from = r->trcseqstr, to = from, forward = 0, backward = 0;

    if (event_fires(r, active, r->trcseqrstevr)) {
        return 0;
    }
    for (int i = 0; i < ETE_SEQUENCER_STATES - 1; i++) {
        forward |= event_fires(r, active, event_in(r->trcseqevr[i], 0)) << i;
        backward |= event_fires(r, active, event_in(r->trcseqevr[i], 1)) << i;
    }
    to += cto32(forward >> from);
    if (to == from) {
        while (to && (backward & ~forward & BIT(to - 1))) {
            to--;
        }
    }
    for (unsigned state = MIN(from, to) + 1; state < MAX(from, to); state++) {
        *pulses |= SEQUENCER_RESOURCE(state);
    }
    return to;
}

static Resources active_resources(const ETERegisters *r, uint8_t pulses,
                                  const ETEMatches *matches)
{
    Resources active = { .group = {
        [GROUP_COUNTERS_AND_SEQUENCER] =
            pulses | SEQUENCER_RESOURCE(r->trcseqstr),
        [GROUP_ADDRESSES] = matches->addresses,
        [GROUP_RANGES] = matches->ranges,
        [GROUP_ID] = matches->id,
        [GROUP_VMID] = matches->vmid,
    } };

    for (int i = 0; i < ETE_COUNTERS; i++) {
        if (!r->trccntvr[i] &&
            !FIELD_EX64(r->trccntctlr[i], TRCCNTCTLR, RLDSELF)) {
            active.group[GROUP_COUNTERS_AND_SEQUENCER] |= BIT(i);
        }
    }
    return active;
}

static ETEOutputs outputs_of(const ETERegisters *r, const Resources *active)
{
    ETEOutputs outputs = {
        .views = event_fires(r, active, r->trcvictlr),
        .wants_timestamp = event_fires(r, active, r->trctsctlr),
    };

    for (int i = 0; i < ETE_OUTPUTS; i++) {
        outputs.events |=
            event_fires(r, active, event_in(r->trceventctl0r, i)) << i;
    }
    return outputs;
}

/* The counters follow EvalCounter() in D4.6.9.4. */
uint64_t ete_run_resources(ETERegisters *r, uint8_t *pulses,
                           const ETEMatches *matches, uint64_t cycles,
                           ETEOutputs *outputs)
{
    Resources active = active_resources(r, *pulses, matches);
    bool changes = *pulses, lower_reloads = false;
    unsigned decrementing = 0, state;

    *outputs = outputs_of(r, &active);
    *pulses = 0;
    state = next_state(r, &active, pulses);
    changes |= state != r->trcseqstr;
    r->trcseqstr = state;

    for (int i = 0; i < ETE_COUNTERS; i++) {
        uint64_t control = r->trccntctlr[i], *value = &r->trccntvr[i];
        bool counts = event_fires(r, &active, event_in(control, 0)) ||
            (lower_reloads && FIELD_EX64(control, TRCCNTCTLR, CNTCHAIN));
        bool is_reloaded = event_fires(r, &active, event_in(control, 1));
        bool wraps = counts && !is_reloaded && !*value &&
                     FIELD_EX64(control, TRCCNTCTLR, RLDSELF);

        lower_reloads = is_reloaded || wraps;
        if (lower_reloads) {
            changes |= wraps || *value != r->trccntrldvr[i];
            *pulses |= wraps << i;
            *value = r->trccntrldvr[i];
        } else if (counts && *value) {
            decrementing |= BIT(i);
            cycles = MIN(cycles, *value);
        }
    }
    /* Unless a resource changes, the next cycles do just the same. */
    cycles = changes ? 1 : cycles;
    for (; decrementing; decrementing &= decrementing - 1) {
        r->trccntvr[ctz32(decrementing)] -= cycles;
    }
    return cycles;
}

static const Resources none_active;

static bool is_constant(const ETERegisters *r, uint8_t event)
{
    unsigned first = first_selector(event);
    unsigned last = first + FIELD_EX8(event, ETE_EVENT, TYPE);

    return !FIELD_EX64(selector_control(r, first) | selector_control(r, last),
                       TRCRSCTLR, SELECT);
}

/* Whether none of the events in @word ever fires */
static bool never_fire(const ETERegisters *r, uint64_t word)
{
    for (; word; word >>= 8) {
        if (!is_constant(r, word) || event_fires(r, &none_active, word)) {
            return false;
        }
    }
    return true;
}

static bool runs_freely(const ETERegisters *r, int counter)
{
    return r->trccntctlr[counter] ==
           (R_TRCCNTCTLR_RLDSELF_MASK | SELECTOR_TRUE);
}

/* Whether timestamps are wanted just when @counter reloads itself */
static bool asks_for_timestamps(const ETERegisters *r, int counter)
{
    return runs_freely(r, counter) &&
           selector_control(r, r->trctsctlr) ==
           FIELD_DP64(BIT(counter), TRCRSCTLR, GROUP,
                      GROUP_COUNTERS_AND_SEQUENCER);
}

bool ete_resources_are_simple(const ETERegisters *r, bool *views)
{
    bool timestamps_are_simple = never_fire(r, r->trctsctlr);

    for (int i = 0; i < ETE_SEQUENCER_STATES - 1; i++) {
        if (!never_fire(r, r->trcseqevr[i])) {
            return false;
        }
    }
    for (int i = 0; i < ETE_COUNTERS; i++) {
        if (r->trccntctlr[i] && !runs_freely(r, i)) {
            return false;
        }
        timestamps_are_simple |= asks_for_timestamps(r, i);
    }
    *views = event_fires(r, &none_active, r->trcvictlr);
    return timestamps_are_simple && is_constant(r, r->trcvictlr) &&
           never_fire(r, r->trcseqrstevr) && never_fire(r, r->trceventctl0r);
}

bool ete_skip_cycles(ETERegisters *r, uint64_t cycles)
{
    bool wants_timestamp = false;

    for (int i = 0; i < ETE_COUNTERS; i++) {
        uint64_t *value = &r->trccntvr[i], reload = r->trccntrldvr[i];

        if (runs_freely(r, i) && cycles <= *value) {
            *value -= cycles;
        } else if (runs_freely(r, i)) {
            *value = reload - (cycles - *value - 1) % (reload + 1);
            wants_timestamp |= asks_for_timestamps(r, i);
        }
    }
    return wants_timestamp;
}
