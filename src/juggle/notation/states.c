#include "juggle/notation/states.h"

#include "juggle/notation/marks.h"

#include <string.h>

static const char PREFIX[] = "state:";

/* A whole number of up to JUGGLE_MOST_HEIGHT digits, least significant first. Both conversions are this one
 * loop. */
struct numeral {
    uint8_t digits[JUGGLE_MOST_HEIGHT + 1];
    unsigned count;
};

/* numeral = numeral * factor + digit, in `base`. False if it outgrows a state. */
static bool numeral_push(struct numeral *numeral, unsigned base, unsigned factor, unsigned digit)
{
    unsigned carry = digit;
    for (unsigned i = 0; i < numeral->count || carry > 0; i++) {
        if (i == JUGGLE_MOST_HEIGHT) {
            return false;
        }
        carry += numeral->digits[i] * factor;
        numeral->digits[i] = (uint8_t)(carry % base);
        carry /= base;
        numeral->count = i < numeral->count ? numeral->count : i + 1;
    }
    return true;
}

static void spell_lane(struct text *text, const struct juggling_state *state, unsigned lane,
                       enum state_style style, unsigned base)
{
    struct numeral numeral = {0};
    for (unsigned beat = state->height; beat-- > 0;) {
        unsigned balls = state_at(state, beat, lane);
        if (style == STATE_NUMBER) {
            numeral_push(&numeral, 10, base, balls);
        } else {
            numeral.digits[beat] = (uint8_t)balls;
            numeral.count = numeral.count == 0 && balls > 0 ? beat + 1 : numeral.count;
        }
    }
    const char *marks = style == STATE_CROSSES ? "-x23456789" : "0123456789";
    char spelled[JUGGLE_MOST_HEIGHT + 1];
    unsigned count = numeral.count > 0 ? numeral.count : 1;
    for (unsigned i = 0; i < count; i++) {
        spelled[i] = marks[numeral.digits[style == STATE_CROSSES ? i : count - 1 - i]];
    }
    text_add_bytes(text, spelled, count);
}

void state_spell_as(struct text *text, const struct juggling_state *state, bool handed,
                    enum state_style style, unsigned base)
{
    unsigned jugglers = handed ? state->lanes / 2 : state->lanes;
    for (unsigned juggler = 0; juggler < jugglers; juggler++) {
        if (jugglers > 1) {
            text_add_char(text, juggler == 0 ? '<' : '|');
        }
        if (handed) {
            text_add_char(text, '(');
            spell_lane(text, state, 2 * juggler + LEFT_HAND, style, base);
            text_add_char(text, ',');
            spell_lane(text, state, 2 * juggler + RIGHT_HAND, style, base);
            text_add_char(text, ')');
        } else {
            spell_lane(text, state, juggler, style, base);
        }
    }
    if (jugglers > 1) {
        text_add_char(text, '>');
    }
}

void state_spell(struct text *text, const struct juggling_state *state, bool handed)
{
    state_spell_as(text, state, handed, STATE_DIGITS, 0);
}

struct state_reader {
    struct job *job;
    const struct source *source;
    size_t at;
    unsigned base;
    struct numeral lanes[JUGGLE_MOST_LANES];
};

static bool take(struct state_reader *reader, char mark)
{
    reader->at += strspn(reader->source->bytes + reader->at, " \t\r\n");
    bool found = reader->source->bytes[reader->at] == mark;
    reader->at += found && mark != '\0';
    return found;
}

static bool refuse(const struct state_reader *reader)
{
    const struct source *source = reader->source;
    struct span place = {reader->at, reader->at};
    if (reader->at < source->size) {
        place.end = character_end(source->bytes, source->size, reader->at);
    }
    return job_fail_at(
        reader->job, JOCUS_BAD_INPUT, source, place,
        SAY("A state is written as 1011, xx-x or #11; for two hands, (101,11); for two jugglers, <111|111>.",
            "Состояние записывается как 1011, xx-x или #11; для двух рук — (101,11); для двух жонглёров — <111|111>."));
}

static bool read_lane(struct state_reader *reader, struct numeral *lane)
{
    bool is_number = take(reader, '#');
    const char *word = reader->source->bytes + reader->at;
    size_t size = strspn(word, is_number ? "0123456789" : "0123456789xX-");
    if (size == 0) {
        return refuse(reader);
    }
    struct span place = {reader->at, reader->at + size};
    bool has_crosses = strspn(word, "0123456789") < size;
    size_t ambiguous = strcspn(word, "01");
    if (has_crosses && ambiguous < size) {
        reader->at += ambiguous;
        return refuse(reader);
    }
    for (size_t i = 0; i < size; i++) {
        char mark = word[has_crosses ? size - 1 - i : i];
        unsigned digit = mark == '-' ? 0 : mark == 'x' || mark == 'X' ? 1 : (unsigned)(mark - '0');
        if (!numeral_push(lane, is_number ? reader->base : 10, 10, digit)) {
            return job_fail_at(reader->job, JOCUS_LIMIT, reader->source, place,
                               SAY("A state may be at most {0} beats long.",
                                   "Состояние может быть не длиннее {0} тактов.",
                                   NUMBER(JUGGLE_MOST_HEIGHT)));
        }
    }
    reader->at = place.end;
    return true;
}

static bool read_juggler(struct state_reader *reader, struct troupe *troupe)
{
    bool handed = take(reader, '(');
    if (troupe->jugglers == JUGGLE_MOST_JUGGLERS || (troupe->jugglers > 0 && handed != troupe->handed)) {
        return refuse(reader);
    }
    troupe->handed = handed;
    struct numeral *lanes = &reader->lanes[troupe_lanes(troupe)];
    troupe->jugglers++;
    if (!handed) {
        return read_lane(reader, lanes);
    }
    return read_lane(reader, &lanes[LEFT_HAND]) && (take(reader, ',') || refuse(reader)) &&
           read_lane(reader, &lanes[RIGHT_HAND]) && (take(reader, ')') || refuse(reader));
}

/* The offset past the prefix, in either case of letters; 0 if there is none. */
static size_t skip_prefix(const struct source *source)
{
    size_t at = strspn(source->bytes, " \t");
    for (const char *wanted = PREFIX; *wanted; wanted++, at++) {
        if (small_letter(source->bytes[at]) != *wanted) {
            return 0;
        }
    }
    return at;
}

bool state_is_named(const struct source *source)
{
    return skip_prefix(source) > 0;
}

bool state_read(struct job *job, const struct source *source, unsigned base, struct juggling_state *state,
                struct troupe *troupe)
{
    struct state_reader reader = {.job = job, .source = source, .at = skip_prefix(source), .base = base};
    *troupe = (struct troupe){0};
    bool is_passing = take(&reader, '<');
    do {
        if (!read_juggler(&reader, troupe)) {
            return false;
        }
    } while (is_passing && take(&reader, '|'));
    if ((is_passing && !take(&reader, '>')) || !take(&reader, '\0')) {
        return refuse(&reader);
    }
    *state = (struct juggling_state){.lanes = troupe_lanes(troupe)};
    for (unsigned lane = 0; lane < state->lanes; lane++) {
        for (unsigned beat = 0; beat < reader.lanes[lane].count; beat++) {
            state_add(state, beat, lane, reader.lanes[lane].digits[beat]);
        }
    }
    return true;
}
