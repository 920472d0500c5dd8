#include "explain/tutor.h"

#include "core/number.h"
#include "explain/words/notation.h"
#include "rules/moves.h"

#include <string.h>

/* In plies: a line of play is shown whole up to the second length, and a longer one is cut at the first. */
enum { LONGEST_LINE = 12, LONGEST_WHOLE_LINE = 24 };

void tutor_begin(struct tutor *tutor, struct report *report, const struct solution *solution)
{
    *tutor = (struct tutor){
        .job = solver_job(solution->solver),
        .report = report,
        .solution = solution,
        .rules = solution->rules,
        .solver = solution->solver,
        .game = solver_game(solution->solver),
    };
    trial_begin(&tutor->trial, tutor->job);
}

void tutor_end(struct tutor *tutor)
{
    job_end(&tutor->trial.job);
}

static void spell_unmarked(void *solver, struct position position, struct text *text)
{
    struct rules seen = *solver_rules(solver);
    seen.count--;
    position_spell(text, &seen, position.numbers);
}

struct game tutor_game(struct solver *solver)
{
    struct game game = solver_game(solver);
    game.spell = rules_ban_repeats(solver_rules(solver)) ? spell_unmarked : game.spell;
    return game;
}

/* Once the trial has failed it is not tried again: the next position would be as far from the end. */
static bool judge_far(struct tutor *tutor, const int64_t *position, struct verdict *verdict)
{
    if (tutor->far_solver == NULL && job_ok(&tutor->trial.job)) {
        tutor->far_solver = solver_new(&tutor->trial.job, tutor->rules);
    }
    return job_ok(&tutor->trial.job) && solver_judge(tutor->far_solver, position, verdict);
}

bool tutor_judge(struct tutor *tutor, const int64_t *position, int64_t plies, struct standing *standing)
{
    *standing = (struct standing){.position = {position, tutor->rules->count}, .known = true};
    if (plies == TO_THE_END) {
        return solver_judge(tutor->solver, position, &standing->verdict);
    }
    if (!solver_judge_within(tutor->solver, position, plies, &standing->verdict)) {
        return false;
    }
    struct verdict far;
    if (standing->verdict.outcome == OUTCOME_DRAW) {
        standing->known = judge_far(tutor, position, &far);
        standing->verdict = standing->known ? far : standing->verdict;
    }
    return job_ok(tutor->job);
}

/*
 * A short look is enough to confirm a quick verdict, and works where the whole game is too large. A long one
 * came from backward induction, which has then seen the options too, or can within the same budget.
 */
static bool judge_option(struct tutor *tutor, const struct standing *from, const int64_t *to, int64_t plies,
                         struct standing *option)
{
    bool decided = from->known && from->verdict.outcome != OUTCOME_DRAW;
    int64_t needed = greatest_of(decided ? from->verdict.plies : 0, plies) - 1;
    *option = (struct standing){.position = {to, tutor->rules->count}, .known = true};
    if (needed > LONGEST_LINE && judge_far(tutor, to, &option->verdict)) {
        return true;
    }
    return tutor_judge(tutor, to, decided || plies != TO_THE_END ? greatest_of(needed, 0) : TO_THE_END,
                       option);
}

bool tutor_options(struct tutor *tutor, const struct standing *from, int64_t plies, standing_array *options)
{
    struct move_list moves = {0};
    *options = (standing_array){0};
    if (!tutor->game.moves(tutor->game.rules, tutor->job, from->position, &moves)) {
        return false;
    }
    for (size_t i = 0; i < move_count(&moves); i++) {
        struct move move = move_at(&moves, i);
        struct standing option;
        if (!judge_option(tutor, from, move.to.numbers, plies, &option)) {
            return false;
        }
        option.from = from->position.numbers;
        option.label = move.label;
        if (!array_push(tutor->job, options, option)) {
            return false;
        }
    }
    return true;
}

const struct standing *best_option(const standing_array *options)
{
    const struct standing *best = &options->items[0];
    for (size_t i = 1; i < options->count; i++) {
        if (verdict_better(verdict_before(options->items[i].verdict), verdict_before(best->verdict))) {
            best = &options->items[i];
        }
    }
    return best;
}

const char *player_words(const struct tutor *tutor, int64_t ply)
{
    return phrase_in(game_player(&tutor->game, (int)(ply % 2)), tutor->job->language);
}

const char *position_words(const struct tutor *tutor, const int64_t *position)
{
    struct text text = text_new(tutor->job);
    position_say(&text, tutor->rules, position, false);
    return text_string(&text);
}

const char *class_words(struct job *job, enum outcome outcome, int64_t moves)
{
    return job_say(job, outcome == OUTCOME_WIN ? SAY("W{0}", "В{0}", NUMBER(moves))
                                               : SAY("L{0}", "П{0}", NUMBER(moves)));
}

static const char *labelled(const struct tutor *tutor, const struct standing *standing, bool move_is_known)
{
    struct text text = text_new(tutor->job);
    position_say(&text, tutor->rules, standing->position.numbers, move_is_known);
    if (standing->known && !(move_is_known && standing_is_over(standing))) {
        text_add(&text, " [");
        class_spell(&text, tutor->rules, standing->verdict);
        text_add(&text, "]");
    }
    return text_string(&text);
}

const char *standing_words(const struct tutor *tutor, const struct standing *standing)
{
    return labelled(tutor, standing, false);
}

const char *arrival_words(const struct tutor *tutor, const struct standing *option)
{
    return labelled(tutor, option, true);
}

const char *move_words(const struct tutor *tutor, const struct standing *option)
{
    const struct move_rule *rule = &tutor->rules->moves.items[option->label];
    struct text text = text_new(tutor->job);
    if (rule->selection.count == 0) {
        move_sign_say(&text, tutor->rules, rule, NULL);
        return text_string(&text);
    }
    /* The values of its ranges are not known, but what it did to the position is. */
    return game_move_spelling(&tutor->game, (struct position){option->from, tutor->rules->count},
                              (struct move){option->position, option->label}, &text);
}

const char *deed_words(const struct tutor *tutor, const struct standing *option)
{
    struct fact move = STRING(move_words(tutor, option));
    struct fact arrival = STRING(arrival_words(tutor, option));
    return job_say(tutor->job, !standing_is_over(option) ? SAY("plays {0} and gets {1}",
                                                               "делает ход {0} и получает {1}", move, arrival)
                               : option->verdict.outcome == OUTCOME_LOSS
                                   ? SAY("plays {0}, gets {1} and wins",
                                         "делает ход {0}, получает {1} и выигрывает", move, arrival)
                                   : SAY("plays {0}, gets {1} and loses",
                                         "делает ход {0}, получает {1} и проигрывает", move, arrival));
}

const char *question_title(struct job *job, const struct question *question)
{
    const char *name = question_shown_name(job, question);
    if (strcmp(question->name, "unlucky") == 0) {
        return job_say(job, SAY("A bad move", "Неудачный ход"));
    }
    return job_say(
        job, SAY("Question {0}",
                 name == question->name || name == question->shown_name ? "Задание {0}" : "Вопрос «{0}»",
                 STRING(name)));
}

const char *start_words(const struct tutor *tutor, const struct starts *starts, const struct start *start)
{
    struct text text = text_new(tutor->job);
    for (size_t i = 0; i < starts->selection.count; i++) {
        text_format(&text, "%s%s = ", i > 0 ? ", " : "", starts->selection.ranges[i].name);
        text_add_number(&text, start->unknowns[i]);
    }
    return starts->selection.count > 0 ? text_string(&text) : position_words(tutor, start->position);
}

void sentence_end(struct text *text)
{
    static const char *const ENDINGS[] = {".", "…", "?"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        size_t size = strlen(ENDINGS[i]);
        if (text->size >= size && strcmp(text->bytes + text->size - size, ENDINGS[i]) == 0) {
            return;
        }
    }
    text_add(text, ".");
}

static void say_step(struct text *text, const struct tutor *tutor, const struct standing *to, int64_t ply)
{
    const char *player = player_words(tutor, ply);
    text_add(text, " → ");
    position_say(text, tutor->rules, to->position.numbers, true);
    if (!standing_is_over(to)) {
        text_format(text, " (%s)", player);
    } else {
        text_say(text, to->verdict.outcome == OUTCOME_LOSS
                           ? SAY(" ({0} wins)", " ({0} выигрывает)", STRING(player))
                           : SAY(" ({0} loses)", " ({0} проигрывает)", STRING(player)));
    }
}

bool best_line_say(struct text *text, struct tutor *tutor, const struct standing *from, int64_t plies)
{
    struct standing at = *from;
    bool is_short = at.verdict.outcome != OUTCOME_DRAW && at.verdict.plies <= LONGEST_WHOLE_LINE;
    int64_t length =
        least_of(plies == TO_THE_END ? INT64_MAX : plies, is_short ? LONGEST_WHOLE_LINE : LONGEST_LINE);
    position_say(text, tutor->rules, at.position.numbers, false);
    for (int64_t ply = 0; ply < length && !standing_is_over(&at); ply++) {
        standing_array options;
        if (!tutor_options(tutor, &at, at.known ? 0 : length - ply, &options)) {
            return false;
        }
        at = *best_option(&options);
        say_step(text, tutor, &at, ply);
    }
    text_add(text, standing_is_over(&at) ? "" : " → …");
    return true;
}

/* Finds an option from which some play is won at exactly `ply` by its mover; 0 means that this move wins. */
static bool find_lucky(struct tutor *tutor, const standing_array *options, int64_t ply,
                       struct standing *lucky)
{
    for (size_t i = 0; i < options->count; i++) {
        *lucky = options->items[i];
        bool may = standing_is_over(lucky) && lucky->verdict.outcome == OUTCOME_LOSS;
        if (ply > 0 && !solver_may_end(tutor->solver, lucky->position.numbers, ply, &may)) {
            return false;
        }
        if (may) {
            break;
        }
    }
    return true;
}

bool lucky_line_say(struct text *text, struct tutor *tutor, const struct standing *from, int64_t ply)
{
    struct standing at = *from;
    position_say(text, tutor->rules, at.position.numbers, false);
    for (int64_t made = 0; made < least_of(ply, LONGEST_LINE); made++) {
        standing_array options;
        at.known = false; /* The line is not best play, so no verdict needs confirming. */
        if (!tutor_options(tutor, &at, 1, &options) || !find_lucky(tutor, &options, ply - made - 1, &at)) {
            return false;
        }
        say_step(text, tutor, &at, made);
    }
    text_add(text, ply > LONGEST_LINE ? " → …" : "");
    return true;
}
