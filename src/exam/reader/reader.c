/* The heaps are read first, then the moves, then the end, since each may lean on the one before it. */
#include "exam/reader/sentences/sorting.h"

#include "exam/reader/sentences/damage.h"
#include "exam/words/scanner.h"

#include <string.h>

static void read_topic(struct problem *problem, const struct sorted_text *sorted, enum topic topic,
                       bool (*read)(struct problem *, struct clause))
{
    for (size_t i = 0; i < sorted->game.count; i++) {
        if (sorted->game.items[i].topic == topic) {
            (problem->reading->of_words ? word_rules_read : read)(problem,
                                                                  sorted->game.items[i].sentence.clause);
        }
    }
}

static void read_examples(struct problem *problem, const struct sorted_text *sorted)
{
    sentence_array example = {0};
    for (size_t i = 0; i < sorted->game.count; i++) {
        const struct game_sentence *sentence = &sorted->game.items[i];
        if (sentence->topic != TOPIC_EXAMPLE || !array_push(problem->job, &example, sentence->sentence)) {
            continue;
        }
        if (i + 1 == sorted->game.count || !sentence[1].continues) {
            example_read(problem, example.items, example.count,
                         sentence[1 - (ptrdiff_t)example.count].is_marked);
            example.count = 0;
        }
    }
}

/* If no sentence counts the heaps, the start does, or the first position in brackets; or else there is one.
 */
static void settle_heaps(struct problem *problem, sentence_array sentences)
{
    size_t given = HEAPS_MOST;
    while (given > 1 && !problem->start.heaps[given - 1]) {
        given--;
    }
    for (size_t i = 0; !problem->heaps && given == 1 && i < sentences.count; i++) {
        const struct token *tuple = clause_find(sentences.items[i].clause, "tuple");
        given = tuple ? snippet_split(problem->job, tuple->value, ";").count : 1;
    }
    if (!problem->heaps || given > problem->heaps) {
        count_heaps(problem, given, problem->start.span);
    }
    problem->reading->heaps = problem->heaps;
}

static void find_parameters(struct problem *problem)
{
    for (size_t i = 0; i < problem->moves.count; i++) {
        const struct stone_move *move = &problem->moves.items[i];
        const char *formulas[] = {move->operand, move->other, move->least, move->most};
        for (size_t j = 0; j < COUNT_OF(formulas); j++) {
            snippet_variables(problem->job, formulas[j], &problem->parameters);
        }
    }
    for (size_t i = 0; i < CONDITION_PARTS_MOST; i++) {
        snippet_variables(problem->job, problem->end.parts[i].test, &problem->parameters);
        snippet_variables(problem->job, problem->loss.parts[i].test, &problem->parameters);
    }
    problem->reading->has_parameters = problem->parameters.count > 0;
}

static void read_questions(struct problem *problem, const struct sorted_text *sorted)
{
    struct clause new_rule = {0};
    for (size_t i = 0; i < sorted->questions.count && job_ok(problem->job); i++) {
        const struct question_text *text = &sorted->questions.items[i];
        const struct sentence *sentences = text->sentences.items;
        struct span span = {clause_span(sentences[0].clause).begin,
                            clause_span(sentences[text->sentences.count - 1].clause).end};
        struct query query = {.asked = {.name = text->name, .span = span}};
        new_rule = text->new_rule.begin ? text->new_rule : new_rule;
        /* What has no label, and does not both ask and speak of a win, may be a rule. */
        if (!text->is_labelled && !(text->claims && (text->asks || i + 1 == sorted->questions.count))) {
            refuse(problem, span,
                   SAY("I cannot tell whether this is a rule or a question.",
                       "Не понимаю, правило это или вопрос."));
        }
        problem->blame = &query.asked.error;
        if (new_rule.begin) {
            refuse(problem, clause_span(new_rule),
                   SAY("This may change the rules from here on.",
                       "Это может менять правила игры для следующих вопросов."));
        } else {
            (problem->reading->of_words ? word_query_read : query_read)(problem, &query, sentences,
                                                                        text->sentences.count);
        }
        problem->blame = &problem->reading->error;
        /* "Теперь игра кончается при 81 камне; найдите…" may hold for the questions after it too. */
        for (size_t j = 0;
             query.asked.error && !problem->reading->of_words && !new_rule.begin && j < text->sentences.count;
             j++) {
            new_rule = speaks_of_rules(sentences[j].clause) ? sentences[j].clause : new_rule;
        }
        (void)array_push(problem->job, &problem->queries, query);
    }
}

static void note_scan(struct problem *problem, const struct scan *scan)
{
    const char *bytes = problem->source->bytes;
    for (size_t i = 0; i < scan->repaired.count; i++) {
        struct span word = scan->repaired.items[i];
        note(problem, SAY("I read “{0}” as a misprint of a word that I know.",
                          "Слово «{0}» читаю как опечатку в знакомом слове.",
                          SLICE(bytes + word.begin, word.end - word.begin)));
    }
    for (size_t i = 0; i < scan->scenery.count; i++) {
        note_scenery(problem, scan->scenery.items[i]);
    }
    const char *names[] = {"Петя", "Ваня"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct span name = scan->names[i];
        names[i] =
            name.end ? snippet_format(problem->job, "%.*s", (int)(name.end - name.begin), bytes + name.begin)
                     : names[i];
    }
    bool swapped = problem->opener == 2;
    if (!scan->names[0].end && !scan->names[1].end && !swapped) {
        return;
    }
    const struct players *players =
        players_new(problem->job, (const char *[]){names[swapped], names[!swapped]}, bytes);
    problem->reading->players = players;
    if (players && !players_keep_names(players, problem->job->language)) {
        note(problem, SAY("I call the first player ({0}) Petya, and the second ({1}) Vanya.",
                          "Первого игрока ({0}) называю Петей, второго ({1}) — Ваней.",
                          STRING(names[swapped]), STRING(names[!swapped])));
    }
}

bool statement_read(struct job *job, const struct source *statement, struct reading *reading)
{
    *reading = (struct reading){.rules = ""};
    if (statement->size > STATEMENT_MOST_BYTES) {
        return job_fail(job, JOCUS_LIMIT,
                        SAY("A statement may take at most {0} bytes.",
                            "Условие может занимать не больше {0} байт.", NUMBER(STATEMENT_MOST_BYTES)));
    }
    struct lexicon *lexicon = lexicon_new(job);
    struct scan scan = {0};
    sentence_array sentences = {0};
    if (!lexicon || !scan_statement(job, lexicon, statement, &scan) ||
        !layout_sentences(job, lexicon, statement, &scan.tokens, &sentences)) {
        return false;
    }
    struct problem problem = {.job = job,
                              .source = statement,
                              .reading = reading,
                              .blame = &reading->error,
                              .filler = lexicon_meaning(job, lexicon, "filler", strlen("filler"))};
    struct sorted_text sorted = {0};
    if (!damage_mark(&problem, lexicon, sentences) ||
        !sentences_sort(&problem, lexicon, sentences, &sorted)) {
        return false;
    }
    if (scan.reversed.end && !problem.opener) {
        refuse(&problem, scan.reversed,
               SAY("The text does not say who moves first.", "В тексте не сказано, кто ходит первым."));
    }
    read_topic(&problem, &sorted, TOPIC_SETUP, setup_read);
    settle_heaps(&problem, sentences);
    read_topic(&problem, &sorted, TOPIC_MOVES, moves_read);
    read_topic(&problem, &sorted, TOPIC_RESTRICTION, restriction_read);
    read_topic(&problem, &sorted, TOPIC_ENDING, ending_read);
    find_parameters(&problem);
    read_examples(&problem, &sorted);
    if (!reading->of_words && !reading->error) {
        problem_check(&problem);
    }
    read_questions(&problem, &sorted);
    note_scan(&problem, &scan);
    problem_write(&problem);
    return job_ok(job);
}
