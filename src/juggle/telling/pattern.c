/* A valid pattern, described. */
#include "juggle/telling/telling.h"

#include "core/number.h"
#include "juggle/analysis/orbits.h"
#include "juggle/analysis/relatives.h"
#include "juggle/notation/spell.h"
#include "juggle/transition/ways.h"

enum { MOST_ORBITS = 300 };

static const struct {
    const char *key;
    struct phrase words;
} RHYTHMS[] = {{"async", {"alternating hands", "руки чередуются"}},
               {"sync", {"synchronous", "синхронный"}},
               {"mixed", {"mixed rhythm", "смешанный ритм"}}};

static const struct phrase FOUR_HANDED = {"two jugglers throwing in turn", "два жонглёра бросают по очереди"};

void tell_summary(struct report *report, const struct pattern *pattern, bool is_four_handed)
{
    struct job *job = report_job(report);
    uint32_t balls = pattern_balls(pattern);
    data_number(report, "balls", balls);
    data_number(report, "height", pattern_height(pattern));
    data_number(report, "multiplex", pattern_multiplex(pattern));
    size_t rhythm = !pattern->troupe.handed ? 0 : pattern_is_sync(pattern) ? 1 : 2;
    data_string(report, "rhythm", RHYTHMS[rhythm].key);
    struct text kind = text_new(job);
    if (pattern_multiplex(pattern) > 1) {
        text_say(&kind, SAY(", multiplex", ", мультиплекс"));
    }
    if (pattern->troupe.jugglers > 1) {
        text_say(&kind, SAY(", {0} jugglers", ", {0} {0|жонглёр|жонглёра|жонглёров}",
                            NUMBER(pattern->troupe.jugglers)));
    }
    report_answer(report, SAY("{0}: {1} {1|ball|balls}, period {2}, {3}{4}",
                              "{0}: {1} {1|мяч|мяча|мячей}, период {2}, {3}{4}",
                              STRING(pattern_text(job, pattern)), NUMBER(balls), NUMBER(pattern->period),
                              PHRASE(is_four_handed ? &FOUR_HANDED : &RHYTHMS[rhythm].words),
                              STRING(text_string(&kind))));
}

/* `is_ground` may hold without `first` being the ground state, for a pattern that only passes through it. */
static bool tell_ways(struct report *report, const struct troupe *troupe, bool sync,
                      const struct juggling_state *first, bool is_ground, const struct message *lead)
{
    struct job *job = report_job(report);
    data_bool(report, "ground", is_ground);
    bool starts_there = state_is_ground(first, troupe);
    if (!starts_there && !state_has_ways(troupe, sync, first)) {
        report_led(report, lead,
                   SAY("With so many balls, the ways in and out are too long to find.",
                       "При стольких мячах вход и выход слишком длинные, чтобы их искать."));
        return true;
    }
    struct text in = text_new(job);
    struct text out = text_new(job);
    if (!starts_there && !state_ways(job, troupe, sync, first, &in, &out)) {
        return false;
    }
    data_string(report, "way_in", text_string(&in));
    data_string(report, "way_out", text_string(&out));
    const struct message *ways = SAY("The way in from the basic pattern is {0}, and the way out is {1}.",
                                     "Вход из базового трюка — {0}, выход — {1}.", STRING(text_string(&in)),
                                     STRING(text_string(&out)));
    report_led(report, lead,
               starts_there
                   ? SAY("No way in from the basic pattern is needed.", "Вход из базового трюка не нужен.")
               : is_ground ? SAY("As written, it starts elsewhere. {0}",
                                 "В этой записи трюк начинается не с него. {0}", NESTED(ways))
                           : ways);
    return true;
}

bool tell_state(struct report *report, const struct trick *trick)
{
    const struct troupe *troupe = &trick->reading.pattern.troupe;
    const char *names[3];
    for (enum state_style style = STATE_DIGITS; style <= STATE_CROSSES; style++) {
        struct text name = text_new(report_job(report));
        state_spell_as(&name, &trick->state, troupe->handed, style,
                       (unsigned)greatest_of(state_multiplex(&trick->state), 1) + 1);
        names[style] = text_string(&name);
    }
    data_bool(report, "valid", true);
    data_number(report, "balls", state_balls(&trick->state));
    data_string(report, "state", names[STATE_DIGITS]);
    report_answer(report, SAY("{0}: a state of {1} {1|ball|balls}, also written {2}, with the number {3}",
                              "{0}: состояние для {1} {1|мяча|мячей|мячей}, оно же {2}, номер {3}",
                              STRING(names[STATE_DIGITS]), NUMBER(state_balls(&trick->state)),
                              STRING(names[STATE_CROSSES]), STRING(names[STATE_NUMBER])));
    bool is_ground = state_is_ground(&trick->state, troupe);
    return tell_ways(report, troupe, trick_is_sync(trick), &trick->state, is_ground,
                     is_ground ? SAY("Ground state.", "Основное состояние.")
                               : SAY("Excited.", "Возбуждённое состояние."));
}

static void tell_primes(struct report *report, const struct state_cycle *cycle)
{
    struct job *job = report_job(report);
    struct text sum = text_new(job);
    data_bool(report, "prime", cycle->primes.count == 1);
    data_array(report, "primes");
    for (size_t i = 0; i < cycle->primes.count; i++) {
        text_add(&sum, i > 0 ? " + " : "");
        size_t start = sum.size;
        pattern_spell(&sum, &cycle->primes.items[i]);
        data_string(report, NULL, text_string(&sum) + start);
    }
    data_end(report);
    if (cycle->primes.count == 1) {
        report_led(report, SAY("Prime.", "Простой трюк."),
                   SAY("No state recurs.", "Ни одно состояние не повторяется."));
    } else {
        report_led(report, SAY("Not prime.", "Составной трюк."),
                   SAY("It is made of {0}.", "Он складывается из {0}.", STRING(text_string(&sum))));
    }
}

static bool tell_orbits(struct report *report, const struct pattern *pattern)
{
    struct job *job = report_job(report);
    struct orbits orbits;
    if (!orbits_find(job, pattern, &orbits)) {
        return false;
    }
    struct text list = text_new(job);
    data_number(report, "orbit_count", (int64_t)orbits.list.count);
    data_array(report, "orbits");
    for (uint32_t orbit = 0; orbit < orbits.list.count && orbit < MOST_ORBITS; orbit++) {
        struct pattern alone;
        if (!job_poll(job) || !orbit_pattern(job, &alone, pattern, &orbits, orbit)) {
            return false;
        }
        const char *spelled = pattern_text(job, &alone);
        job_free(job, alone.tosses.items);
        data_object(report, NULL);
        data_string(report, "pattern", spelled);
        data_number(report, "balls", orbits.list.items[orbit].balls);
        data_end(report);
        text_add(&list, orbit > 0 ? "; " : "");
        text_say(&list, SAY("{0} with {1} {1|ball|balls}", "{0} — {1} {1|мяч|мяча|мячей}", STRING(spelled),
                            NUMBER(orbits.list.items[orbit].balls)));
    }
    data_end(report);
    if (orbits.list.count > MOST_ORBITS) {
        text_say(&list, SAY("; and {0} more", "; и ещё {0}", NUMBER(orbits.list.count - MOST_ORBITS)));
    }
    if (orbits.list.count > 0) {
        report_led(report, SAY("Orbits:", "Орбиты:"), VERBATIM(text_string(&list)));
    }
    return true;
}

static void tell_relative(struct report *report, const char *key, const struct message *lead,
                          const struct pattern *relative)
{
    const char *spelled = pattern_text(report_job(report), relative);
    data_string(report, key, spelled);
    report_led(report, lead, VERBATIM(spelled));
}

static bool tell_relatives(struct report *report, const struct pattern *pattern, unsigned height)
{
    struct job *job = report_job(report);
    struct pattern relative;
    if (!pattern_reverse(job, &relative, pattern)) {
        return false;
    }
    tell_relative(report, "reversal", SAY("Time reversal:", "Обращение времени:"), &relative);
    if (!pattern_is_plain(pattern)) {
        return true;
    }
    if (!pattern_dual(job, &relative, pattern, height)) {
        return false;
    }
    tell_relative(report, "dual", SAY("Dual at height {0}:", "Двойственный при высоте {0}:", NUMBER(height)),
                  &relative);
    bool exists = false;
    if (!pattern_inverse(job, &relative, pattern, height, &exists)) {
        return false;
    }
    const struct message *lead = SAY("Inverse at height {0}:", "Обратный при высоте {0}:", NUMBER(height));
    if (exists) {
        tell_relative(report, "inverse", lead, &relative);
    } else if (height > pattern_height(pattern)) {
        report_led(report, lead,
                   SAY("none; that takes several shift cycles, each visited once.",
                       "нет; для него нужно пройти несколько циклов сдвига, каждый по одному разу."));
    }
    return true;
}

bool tell_pattern(struct report *report, const struct state_cycle *cycle, unsigned height)
{
    struct juggling_state first;
    state_cycle_at(cycle, 0, &first);
    if (!tell_ways(report, &cycle->pattern->troupe, pattern_is_sync(cycle->pattern), &first, cycle->is_ground,
                   cycle->is_ground ? SAY("Ground state.", "Трюк проходит через основное состояние.")
                                    : SAY("Excited.", "Трюк не проходит через основное состояние."))) {
        return false;
    }
    tell_primes(report, cycle);
    return tell_orbits(report, cycle->pattern) && tell_relatives(report, cycle->pattern, height);
}

void tell_states(struct report *report, const struct state_cycle *cycle, enum state_style style)
{
    struct text cell = text_new(report_job(report));
    data_array(report, "states");
    table_begin(report, NULL, TABLE_PLAIN);
    table_say(report, SAY("beat", "такт"));
    table_say(report, SAY("state", "состояние"));
    table_say(report, SAY("throw", "бросок"));
    table_end_row(report);
    for (uint32_t beat = 0; beat < cycle->pattern->period && job_poll(cell.job); beat++) {
        table_number(report, beat + 1);
        text_cut(&cell, 0);
        state_cycle_spell(&cell, cycle, beat, style);
        data_string(report, NULL, text_string(&cell));
        table_attribute(report, "state", text_string(&cell));
        table_cell(report, text_string(&cell));
        text_cut(&cell, 0);
        beat_spell(&cell, cycle->pattern, beat);
        table_cell(report, text_string(&cell));
        table_end_row(report);
    }
    table_end(report);
    data_end(report);
    data_array(report, "throws");
    for (uint32_t beat = 0; beat < cycle->pattern->period && job_poll(cell.job); beat++) {
        text_cut(&cell, 0);
        beat_spell(&cell, cycle->pattern, beat);
        data_string(report, NULL, text_string(&cell));
    }
    data_end(report);
}
