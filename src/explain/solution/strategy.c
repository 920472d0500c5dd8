#include "explain/solution/strategy.h"

enum {
    MOST_ANSWERED_MOVES = 10, /* from one position */
    MOST_LINES = 36,          /* of a strategy that is listed whole */
    MOST_LEVELS = 4,          /* of the same; this bounds the recursion */
};

static size_t key_size(const struct standing *standing)
{
    return standing->position.count * sizeof(int64_t);
}

static bool was_shown(const struct tutor *tutor, const struct standing *lost)
{
    uint32_t number = 0;
    return interner_find(&tutor->shown, lost->position.numbers, key_size(lost), &number);
}

/* Points to where a position was shown; `ply` is to be made from it now. */
static const char *reference_words(const struct tutor *tutor, const struct standing *lost, int64_t ply)
{
    uint32_t number = 0;
    interner_find(&tutor->shown, lost->position.numbers, key_size(lost), &number);
    struct showing showing = tutor->showings.items[number];
    return job_say(tutor->job,
                   SAY("The play from {0} is shown {1}{2}", "Игра из позиции {0} разобрана {1}{2}",
                       STRING(position_words(tutor, lost->position.numbers)),
                       NESTED(showing.heading == tutor->heading
                                  ? SAY("above", "выше")
                                  : SAY("under “{0}”", "в разделе «{0}»", STRING(showing.heading))),
                       NESTED(showing.player == ply % 2 ? VERBATIM("")
                                                        : SAY(", with the players' roles swapped",
                                                              ", только игроки меняются ролями"))));
}

static bool mark_shown(struct tutor *tutor, const struct standing *lost, int64_t ply)
{
    uint32_t number = 0;
    return was_shown(tutor, lost) ||
           (array_push(tutor->job, &tutor->showings, (struct showing){tutor->heading, ply % 2}) &&
            interner_add(tutor->job, &tutor->shown, lost->position.numbers, key_size(lost), &number));
}

/* The winner's reply to a move of the loser; the move itself if it ends the game. */
static bool find_reply(struct tutor *tutor, const struct standing *move, struct standing *reply)
{
    standing_array replies;
    if (standing_is_over(move)) {
        *reply = *move;
        return true;
    }
    if (!tutor_options(tutor, move, 0, &replies)) {
        return false;
    }
    *reply = *best_option(&replies);
    return true;
}

/* Counts the lines of the whole strategy, as far as it takes to see that they are too many. */
static bool is_short(struct tutor *tutor, const struct standing *first_lost, bool *fits)
{
    standing_array queue = {0};
    struct interner seen = {0};
    size_t lines = 0;
    *fits =
        first_lost->verdict.plies <= 2 * (int64_t)MOST_LEVELS && array_push(tutor->job, &queue, *first_lost);
    for (size_t next = 0; next < queue.count && *fits; next++) {
        standing_array moves;
        if (!tutor_options(tutor, &queue.items[next], 0, &moves)) {
            return false;
        }
        lines += moves.count;
        *fits = lines <= MOST_LINES && moves.count <= MOST_ANSWERED_MOVES;
        for (size_t i = 0; i < moves.count && *fits; i++) {
            struct standing reply;
            uint32_t known = seen.count;
            uint32_t number = 0;
            if (!find_reply(tutor, &moves.items[i], &reply) ||
                !interner_add(tutor->job, &seen, reply.position.numbers, key_size(&reply), &number) ||
                (number == known && !was_shown(tutor, &reply) && !array_push(tutor->job, &queue, reply))) {
                return false;
            }
        }
    }
    return job_ok(tutor->job);
}

static void report_reply(struct tutor *tutor, const struct standing *move, const struct standing *reply,
                         int64_t ply, int depth)
{
    struct text words = text_new(tutor->job);
    struct fact loser = STRING(player_words(tutor, ply));
    text_say(&words, standing_is_over(move)
                         ? SAY("The move {1} gives {2}, and {0} loses at once",
                               "Ход {1} даёт {2}, и {0} сразу проигрывает", loser,
                               STRING(move_words(tutor, move)), STRING(arrival_words(tutor, move)))
                         : SAY("If {0} {1}, then {2} {3}", "Если {0} {1}, то {2} {3}", loser,
                               STRING(deed_words(tutor, move)), STRING(player_words(tutor, ply + 1)),
                               STRING(deed_words(tutor, reply))));
    if (was_shown(tutor, reply)) {
        text_format(&words, ". %s", reference_words(tutor, reply, ply));
    }
    text_add(&words, ".");
    report_item(tutor->report, depth, VERBATIM(text_string(&words)));
}

/*
 * Answers every move from a lost position, at which ply `ply` is to be made; and if `whole`, all that
 * follows.
 */
static bool report_lost(struct tutor *tutor, const struct standing *lost, int64_t ply, int depth, bool whole)
{
    standing_array moves;
    if (!tutor_options(tutor, lost, 0, &moves) || (whole && !mark_shown(tutor, lost, ply))) {
        return false;
    }
    for (size_t i = 0; i < moves.count && i < MOST_ANSWERED_MOVES; i++) {
        struct standing reply;
        if (!find_reply(tutor, &moves.items[i], &reply)) {
            return false;
        }
        report_reply(tutor, &moves.items[i], &reply, ply, depth);
        if (whole && !standing_is_over(&reply) && !was_shown(tutor, &reply) &&
            !report_lost(tutor, &reply, ply + 2, depth + 1, true)) {
            return false;
        }
    }
    if (moves.count > MOST_ANSWERED_MOVES) {
        report_item(tutor->report, depth,
                    SAY("And likewise for {0} more {0|move|moves}.",
                        "И так же ещё для {0} {0|хода|ходов|ходов}.",
                        NUMBER(moves.count - MOST_ANSWERED_MOVES)));
    }
    return true;
}

bool strategy_report(struct tutor *tutor, const struct standing *start, int depth)
{
    bool is_won = start->verdict.outcome == OUTCOME_WIN;
    struct standing lost = *start;
    bool whole = false;
    if (start->verdict.outcome == OUTCOME_DRAW || (is_won && !find_reply(tutor, start, &lost)) ||
        standing_is_over(&lost)) {
        return job_ok(tutor->job);
    }
    if (is_won && was_shown(tutor, &lost)) {
        report_item(tutor->report, depth, SAY("{0}.", "{0}.", STRING(reference_words(tutor, &lost, 1))));
        return true;
    }
    if (!is_short(tutor, &lost, &whole) || !report_lost(tutor, &lost, is_won, depth, whole)) {
        return false;
    }
    struct text line = text_new(tutor->job);
    if (!whole && best_line_say(&line, tutor, start, TO_THE_END)) {
        report_item(tutor->report, depth,
                    SAY("With the best defence: {0}", "При лучшей защите: {0}", STRING(text_string(&line))));
    }
    return job_ok(tutor->job);
}
