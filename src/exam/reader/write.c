/* Checks that what was read is a whole game, and writes it as a rule file, noting where each line came from.
 */
#include "exam/reader/problem.h"

#include <stdlib.h>
#include <string.h>

struct writer {
    struct problem *problem;
    struct text rules;
    const char *rest;       /* the numbers of a start that follow its heaps */
    const char *last_start; /* the line in force */
};

static bool check_move(struct problem *problem, const struct stone_move *move)
{
    bool needs_other = move->other || move->action == SHIFT || strchr(move->operand, '~');
    bool needs_several = move->heap > SUBJECT_FIRST && move->heap != SUBJECT_ANY;
    if ((needs_other && problem->heaps != 2) || (needs_several && problem->heaps == 1) ||
        move->heap == SUBJECT_OTHER || (move->heap == SUBJECT_THIRD && problem->heaps < 3) ||
        (needs_other && move->heap == SUBJECT_EACH)) {
        return refuse(
            problem, move->span,
            SAY("I cannot tell which heap this move changes.", "Не понимаю, какую кучу меняет этот ход."));
    }
    if (problem->repetition && (problem->heaps > 1 || move->least)) {
        return refuse(problem, move->span,
                      SAY("I cannot tell what would count as repeating this move.",
                          "Не понимаю, что считается повторением этого хода."));
    }
    if (problem->longest_run && (move->other || move->action >= SHIFT || move->heap == SUBJECT_EACH)) {
        return refuse(problem, move->span,
                      SAY("I cannot tell which heap this move counts against.",
                          "Не понимаю, какой куче засчитывается этот ход."));
    }
    for (const struct stone_move *other = problem->moves.items; other < move; other++) {
        if (move->allowance && other->allowance) {
            return refuse(problem, move->span,
                          SAY("I cannot tell whether these moves are limited together or each by itself.",
                              "Не понимаю, ограничены ли эти ходы вместе или каждый сам по себе."));
        }
    }
    bool is_guarded = false;
    for (size_t i = 0; i < move->guards.count; i++) {
        const struct condition *condition = &move->guards.items[i].condition;
        is_guarded |=
            strstr(condition->parts[0].test, snippet_format(problem->job, "@ %% %s ", move->operand)) != NULL;
    }
    if (move->action != SCALE || move->rounding || is_guarded) {
        return true;
    }
    if (!move->by_share) {
        return refuse(problem, move->span,
                      SAY("The text does not say how this division rounds.",
                          "В тексте не сказано, как округлять при этом делении."));
    }
    note(problem, SAY("I take it that a share of a heap may be moved only if it is a whole number.",
                      "Считаю, что ход с долей кучи возможен, только если эта доля целая."));
    return true;
}

/* "Выигрывает от 45 до 112; больше 112 проигрывает" ends at 45. */
static bool check_end(struct problem *problem)
{
    struct job *job = problem->job;
    struct condition *end = &problem->end;
    if (!end->count) {
        return problem->ends_when_stuck && !problem->last_loses
                   ? true
                   : refuse(problem, (struct span){0},
                            SAY("I found no rule of when the game ends.",
                                "Не нахожу в тексте, когда игра заканчивается."));
    }
    struct bounds bounds = {0};
    struct bounds loss = {0};
    int64_t most = 0;
    int64_t beyond = 0;
    if (end->count == 1 && !snippet_bounds(job, end->parts[0].test, "@", &bounds) && bounds.least &&
        bounds.most) {
        if (problem->loss.count != 1 || snippet_bounds(job, problem->loss.parts[0].test, "@", &loss) ||
            !snippet_number(bounds.most, &most) || !snippet_number(loss.least, &beyond) ||
            beyond - 1 != most) {
            return refuse(problem, problem->end_span,
                          SAY("The text does not say what happens beyond {0}.",
                              "В тексте не сказано, что будет за границей {0}.", STRING(bounds.most)));
        }
        end->parts[0].test = snippet_format(job, "@ >= %s", bounds.least);
    }
    if (problem->heaps > 1 &&
        (end->parts[0].subject == SUBJECT_PLAIN || end->parts[0].subject == SUBJECT_OTHER)) {
        return refuse(problem, problem->end_span,
                      SAY("I cannot tell whether this is one heap or their sum.",
                          "Не понимаю, об одной куче здесь речь или об их сумме."));
    }
    if (problem->last_loses && problem->loss.count) {
        return refuse(problem, problem->loss_span,
                      SAY("I cannot tell who wins when the game ends.",
                          "Не понимаю, кто выигрывает, когда игра заканчивается."));
    }
    if (!problem->last_wins && !problem->last_loses && !problem->loss.count) {
        note(problem, SAY("I take it that the player who ends the game wins.",
                          "Считаю, что выигрывает тот, кто сделал последний ход."));
    }
    return true;
}

static void check_game(struct problem *problem)
{
    if (!problem->moves.count) {
        refuse(problem, (struct span){0},
               SAY("I found no moves in this text. It should be the statement of a game, in Russian.",
                   "Не нахожу в тексте ходов. Нужно условие задачи об игре, на русском языке."));
        return;
    }
    bool has_moves[3] = {false};
    for (size_t i = 0; i < problem->moves.count; i++) {
        has_moves[problem->moves.items[i].player] = true;
        check_move(problem, &problem->moves.items[i]);
    }
    if (!has_moves[0] && has_moves[1] != has_moves[2]) {
        refuse(problem, problem->moves.items[0].span,
               SAY("Only one of the players is given moves.", "Ходы описаны только для одного из игроков."));
    }
    check_end(problem);
}

/* Adds the lines written since `begin` to the passages. */
static void credit(struct writer *writer, enum passage_kind kind, struct span span, size_t begin)
{
    add_passage(writer->problem,
                (struct passage){.kind = kind, .span = span, .lines = {begin, writer->rules.size}});
}

static void write_line(struct writer *writer, enum passage_kind kind, struct span span, const char *keyword,
                       const char *rest)
{
    size_t begin = writer->rules.size;
    text_format(&writer->rules, "%s %s\n", keyword, rest);
    credit(writer, kind, span, begin);
}

/* An unknown of the rules themselves is carried in the position, under its name in small letters. */
static const char *with_parameters(struct problem *problem, const char *formula)
{
    for (size_t i = 0; i < problem->parameters.count; i++) {
        const char *name = problem->parameters.items[i];
        formula = snippet_put(problem->job, formula, name, snippet_format(problem->job, "the_%s", name));
    }
    return formula;
}

static void write_game(struct writer *writer)
{
    struct problem *problem = writer->problem;
    struct job *job = problem->job;
    const char *heaps[HEAPS_MOST] = {0};
    const char *names = "";
    for (size_t i = 0; i < problem->heaps; i++) {
        heaps[i] = heap_name(problem, i);
        names = snippet_format(job, "%s%s%s", names, i ? ", " : "", heaps[i]);
    }
    string_array memory = moves_memory(problem);
    for (size_t i = 0; i < memory.count + problem->parameters.count; i++) {
        const char *name = i < memory.count ? memory.items[i] : problem->parameters.items[i - memory.count];
        names = snippet_format(job, "%s, %s", names, name);
        writer->rest = snippet_format(job, "%s, %s", writer->rest, i < memory.count ? "0" : name);
    }
    write_line(writer, PASSAGE_POSITION, problem->position_span, "position", with_parameters(problem, names));
    for (size_t i = 0; i < problem->moves.count; i++) {
        size_t begin = writer->rules.size;
        struct text lines = text_new(job);
        move_write(problem, i, &lines);
        text_add(&writer->rules, with_parameters(problem, text_string(&lines)));
        credit(writer, PASSAGE_MOVE, problem->moves.items[i].span, begin);
    }
    if (problem->end.count) {
        write_line(writer, PASSAGE_END, problem->end_span, "end",
                   with_parameters(problem, condition_spell(problem, &problem->end, heaps, HEAPS_MOST)));
    }
    if (problem->end.count && (problem->loss.count || problem->last_loses)) {
        const char *loss =
            problem->loss.count ? condition_spell(problem, &problem->loss, heaps, HEAPS_MOST) : "true";
        write_line(writer, PASSAGE_END, problem->loss_span, "lose", with_parameters(problem, loss));
        text_add(&writer->rules, problem->counts_made && !problem->counts_credited ? "count made\n" : "");
        problem->reading->counting_in_doubt = !problem->counts_made && !problem->counts_credited;
    }
}

static void write_start(struct writer *writer, const struct opening *start)
{
    const char *line = start_spell(writer->problem, start, writer->rest);
    if (strcmp(line, writer->last_start) != 0) {
        text_add(&writer->rules, "\n");
        write_line(writer, PASSAGE_START, start->span, "start", line);
        writer->last_start = line;
    }
}

static void write_query(struct writer *writer, const struct query *query, const struct opening *start,
                        const char *name)
{
    struct job *job = writer->problem->job;
    struct asked asked = query->asked;
    asked.name = name;
    asked.lines = query->parts.count;
    write_start(writer, start);
    for (size_t i = 0; i < query->parts.count; i++) {
        const struct part *part = &query->parts.items[i];
        const char *own_name = asked.lines > 1 ? snippet_format(job, "%s%c", name, (int)('a' + i)) : name;
        write_line(writer, PASSAGE_QUESTION, asked.span, "ask",
                   snippet_format(job, "%s: %s%s%s", own_name, part->picks, part->condition ? " where " : "",
                                  part->condition ? part->condition : ""));
    }
    (void)array_push(job, &writer->problem->reading->questions, asked);
}

/* Who wins from each of several starts is as many questions: 1a, 1b; or 1a1, 1a2. */
static void write_queries(struct writer *writer, const struct query *query)
{
    struct problem *problem = writer->problem;
    struct job *job = problem->job;
    const char *name = query->asked.name;
    const char *given = query->start.givens.count ? query->start.givens.items[0] : "=";
    string_array values = snippet_split(job, strchr(given, '=') + 1, ";");
    size_t count = values.count + query->start.others.count;
    for (size_t i = 0; i < count; i++) {
        struct opening start = query->start;
        if (i >= values.count) {
            string_array sizes = snippet_split(job, start.others.items[i - values.count], ";");
            for (size_t heap = 0; heap < sizes.count; heap++) {
                start.heaps[heap] = sizes.items[heap];
            }
        } else if (values.count > 1) {
            start.givens.items[0] =
                snippet_format(job, "%.*s=%s", (int)strcspn(given, "="), given, values.items[i]);
        }
        bool is_lettered = name[strlen(name) - 1] >= 'a' || count > 'z' - 'a';
        const char *suffix = is_lettered ? snippet_format(job, "%s%zu", count > 'z' - 'a' ? "n" : "", i + 1)
                                         : snippet_format(job, "%c", (int)('a' + i));
        write_query(writer, query, &start, count > 1 ? snippet_format(job, "%s%s", name, suffix) : name);
    }
}

static int compare_passages(const void *left, const void *right)
{
    const struct passage *first = left;
    const struct passage *second = right;
    if (first->span.begin != second->span.begin) {
        return first->span.begin < second->span.begin ? -1 : 1;
    }
    return (first->lines.begin > second->lines.begin) - (first->lines.begin < second->lines.begin);
}

void problem_write(struct problem *problem)
{
    struct reading *reading = problem->reading;
    struct writer writer = {problem, text_new(problem->job), "", ""};
    if (!reading->of_words && !reading->error) {
        check_game(problem);
    }
    if (!reading->of_words && problem->moves.count) {
        write_game(&writer);
    }
    for (size_t i = 0; i < problem->queries.count; i++) {
        const struct query *query = &problem->queries.items[i];
        if (query->asked.error || reading->of_words || !problem->moves.count) {
            (void)array_push(problem->job, &reading->questions, query->asked);
        } else {
            write_queries(&writer, query);
        }
    }
    struct opening start = start_merge(problem, &(struct opening){0});
    if (!*writer.last_start && !reading->of_words && problem->moves.count && start.heaps[0] &&
        start.heaps[problem->heaps - 1]) {
        write_start(&writer, &start);
    }
    reading->rules = text_string(&writer.rules);
    if (reading->passages.count) {
        qsort(reading->passages.items, reading->passages.count, sizeof *reading->passages.items,
              compare_passages);
    }
}
