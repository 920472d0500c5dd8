/* A row of throws that two jugglers make in turn, told as each of them sees it. */
#include "juggle/telling/telling.h"

#include "juggle/notation/spell.h"

/* The hands take turns: the first juggler's right, the second's, then the lefts. */
enum { JUGGLERS = 2, HANDS = 4 };

static void tell_juggler(struct report *report, uint32_t juggler, const char *throws,
                         const struct juggling_state *first)
{
    unsigned held[HANDS] = {0};
    for (unsigned beat = 0; beat < first->height; beat++) {
        held[beat % HANDS] += state_at(first, beat, 0);
    }
    report_led(report, SAY("Juggler {0}:", "Жонглёр {0}:", NUMBER(juggler + 1)),
               SAY("{0}, starting with {1} in the right hand and {2} in the left. The passes go {3}.",
                   "{0}; вначале в правой руке {1}, в левой {2}. Передачи: {3}.", STRING(throws),
                   NUMBER(held[juggler]), NUMBER(held[juggler + JUGGLERS]),
                   NESTED(juggler == 0 ? SAY("straight for 3, 7 and b, and across for 1, 5 and 9",
                                             "3, 7 и b — прямые, 1, 5 и 9 — диагональные")
                                       : SAY("across for 3, 7 and b, and straight for 1, 5 and 9",
                                             "3, 7 и b — диагональные, 1, 5 и 9 — прямые"))));
}

void tell_four_handed(struct report *report, const struct four_handed *sharing)
{
    struct job *job = report_job(report);
    data_object(report, "four_handed");
    data_array(report, "throws");
    for (uint32_t juggler = 0; juggler < JUGGLERS; juggler++) {
        struct text throws = text_new(job);
        for (uint32_t beat = juggler; beat < JUGGLERS * sharing->shared->period; beat += JUGGLERS) {
            bool is_marked = sharing->routine && routine_is_in_transition(sharing->routine, beat);
            text_add(&throws, beat > juggler ? " " : "");
            text_add(&throws, is_marked ? "‹" : "");
            beat_spell(&throws, sharing->row, beat);
            text_add(&throws, is_marked ? "›" : "");
        }
        data_string(report, NULL, text_string(&throws));
        tell_juggler(report, juggler, text_string(&throws), sharing->first);
    }
    data_end(report);
    if (sharing->keeps_balls) {
        const char *prechac = pattern_text(job, sharing->shared);
        data_string(report, "prechac", prechac);
        report_led(report, SAY("In each juggler's own beats:", "В собственных тактах жонглёров:"),
                   VERBATIM(prechac));
    }
    data_end(report);
}
