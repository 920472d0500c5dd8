/*
 * Sorts the sentences into the game's and each question's, and has them read: the heaps first, then the
 * moves, then the end, since each may lean on the one before, whatever their order in the text.
 */
#include "exam/reader/problem.h"

#include "exam/grammar/grammar.h"
#include "exam/reader/topics.h"
#include "exam/words/scanner.h"

#include <string.h>

enum { FIRST_TASK = 19, LAST_TASK = 21, QUESTIONS_MOST = 50 };

struct game_sentence {
    struct sentence sentence;
    enum topic topic;
    bool continues; /* an example */
};

struct question_text {
    struct label label;
    sentence_array sentences;
    bool asks, claims;
    struct clause new_rule; /* a rule that holds from this question on */
};

struct reader {
    struct problem problem;
    struct grammar *common, *of_game, *of_question;
    sentence_array sentences;
    struct interner said; /* the game's sentences, by their meanings */
    ARRAY(struct game_sentence) game;
    ARRAY(struct question_text) questions;
    struct label label; /* that waits for its question */
    int64_t last_number;
    enum topic last;
    bool has_moves, has_end, introduced, label_follows_game;
};

/* Sites repeat the whole game before each question. */
static bool is_said_again(struct reader *reader, struct clause clause)
{
    struct text meanings = text_new(reader->problem.job);
    for (const struct token *token = clause.begin; token < clause.end; token++) {
        if (!token->meaning->weak) {
            text_add(&meanings, token->meaning->name);
            text_add(&meanings, token->value);
        }
    }
    uint32_t known = reader->said.count;
    uint32_t number = 0;
    if (reader->questions.count) {
        return interner_find(&reader->said, text_string(&meanings), meanings.size, &number);
    }
    return interner_add(reader->problem.job, &reader->said, text_string(&meanings), meanings.size, &number) &&
           number < known && reader->has_end;
}

/* A title, or a few words of story before the players are brought in. */
static bool is_preamble(const struct reader *reader, struct clause clause)
{
    return !reader->introduced && clause_has(clause, "unknown|task|strategy|variable") &&
           !clause_stray(
               clause,
               "unknown|task|name|and|stop|open|close|furniture|strategy|winning|describing|numero|semicolon");
}

static bool add_to_game(struct reader *reader, struct clause clause)
{
    struct job *job = reader->problem.job;
    if (is_preamble(reader, clause)) {
        return true;
    }
    reader->introduced = true;
    if (!grammar_apply(job, reader->of_game, &clause)) {
        return false;
    }
    while (clause.begin < clause.end) {
        struct game_sentence part = {0};
        part.topic = take_game_topic(&clause, &part.sentence.clause);
        reader->has_moves |= part.topic == TOPIC_MOVES;
        reader->has_end |= part.topic == TOPIC_ENDING;
        if (!array_push(job, &reader->game, part)) {
            return false;
        }
    }
    return true;
}

static bool add_example(struct reader *reader, struct clause clause, bool continues)
{
    struct game_sentence example = {{clause, {0}}, TOPIC_EXAMPLE, continues};
    return grammar_apply(reader->problem.job, reader->of_game, &example.sentence.clause) &&
           array_push(reader->problem.job, &reader->game, example);
}

static bool claims_something(struct clause clause)
{
    return clause_has(clause, "who|sense") ||
           (clause_has(clause, "name|whose") && clause_has(clause, "win|won|lose|strategy"));
}

static bool asks_something(struct clause clause)
{
    return clause_has(clause, "ask|what|how_many|who");
}

/* With no label to say so, a question is over when it is whole and another whole one follows. */
static bool begins_question(const struct reader *reader, size_t index)
{
    const struct question_text *last =
        reader->questions.count ? &reader->questions.items[reader->questions.count - 1] : NULL;
    if (!last || reader->label.letter ||
        reader->label.number > (reader->label.doubtful ? last->label.number : 0)) {
        return true;
    }
    struct clause first = reader->sentences.items[index].clause;
    if (!last->asks || !last->claims ||
        (!claims_something(first) && !clause_has(first, "known|again|start|tuple|suppose"))) {
        return false;
    }
    bool asks = false;
    bool claims = false;
    for (size_t i = index; i < reader->sentences.count && i < index + 4; i++) {
        const struct sentence *sentence = &reader->sentences.items[i];
        if (i > index && (sentence->label.number || sentence->label.letter)) {
            break;
        }
        asks |= asks_something(sentence->clause);
        claims |= claims_something(sentence->clause);
    }
    return asks && claims;
}

/* A question with no number of its own follows the one before it. */
static bool open_question(struct reader *reader)
{
    struct label label = reader->label;
    struct label last = reader->questions.count ? reader->questions.items[reader->questions.count - 1].label
                                                : (struct label){0};
    if (!label.number || (label.doubtful && label.number <= last.number)) {
        label.number = last.number ? last.number + !label.letter : label.letter ? 1 : FIRST_TASK;
    }
    return array_push(reader->problem.job, &reader->questions, (struct question_text){.label = label});
}

static bool add_to_question(struct reader *reader, size_t index, enum topic topic)
{
    struct clause clause = reader->sentences.items[index].clause;
    bool opens = begins_question(reader, index);
    if (opens && !open_question(reader)) {
        return false;
    }
    reader->label = (struct label){0};
    struct question_text *question = &reader->questions.items[reader->questions.count - 1];
    if (!clause_stray(clause, "stop|bullet|semicolon|and|open|close") && question->sentences.count) {
        return true;
    }
    /* A rule at the head of a question holds from there on; anywhere else it may hold for them all. */
    if (topic != TOPIC_QUESTION && may_be_rule(clause) && !reader->problem.reading->of_words) {
        if (question->asks || question->claims) {
            refuse(&reader->problem, clause_span(clause),
                   SAY("This stands among the questions, but may be a rule of the game.",
                       "Это стоит среди вопросов, но может оказаться правилом игры."));
            return job_ok(reader->problem.job);
        }
        question->new_rule = clause;
    }
    question->asks |= asks_something(clause);
    question->claims |= claims_something(clause);
    return grammar_apply(reader->problem.job, reader->of_question, &clause) &&
           array_push(reader->problem.job, &question->sentences, (struct sentence){clause, {0}});
}

static bool sort_sentence(struct reader *reader, size_t index)
{
    struct sentence *sentence = &reader->sentences.items[index];
    bool is_labelled = sentence->label.number || sentence->label.letter;
    bool has_game = reader->has_end && (reader->has_moves || reader->problem.reading->of_words);
    /* The number of a problem in its book is no label of a question. */
    if (is_labelled &&
        (has_game || (sentence->label.number >= FIRST_TASK && sentence->label.number <= LAST_TASK))) {
        reader->label = sentence->label;
    }
    enum topic topic = sentence_topic(sentence->clause);
    bool continues =
        reader->last == TOPIC_EXAMPLE && !is_labelled &&
        (!clause_stray(sentence[-1].clause, "example|stop") || example_continues(sentence->clause) ||
         (reader->problem.reading->of_words && clause_has(sentence->clause, "name|wordset|get")));
    reader->last = continues ? TOPIC_EXAMPLE : topic;
    reader->problem.reading->is_written |= clause_has(sentence->clause, "describe") ||
                                           (topic == TOPIC_QUESTION && clause_has(sentence->clause, "who"));
    if (reader->last == TOPIC_EXAMPLE) {
        return reader->questions.count || add_example(reader, sentence->clause, continues);
    }
    struct clause example;
    if (topic != TOPIC_ASIDE && find_inner_example(sentence->clause, &example)) {
        add_passage(&reader->problem,
                    (struct passage){.kind = PASSAGE_EXAMPLE, .span = clause_span(example)});
        for (struct token *token = example.begin; token < example.end; token++) {
            consume(&reader->problem, token);
        }
    }
    bool is_instruction = topic == TOPIC_QUESTION && !has_game &&
                          !clause_stray(sentence->clause, "write|answer|perfect|unknown|stop");
    if (topic == TOPIC_ASIDE || is_instruction ||
        (topic != TOPIC_QUESTION && is_said_again(reader, sentence->clause))) {
        return true;
    }
    bool in_questions = has_game && (reader->questions.count || is_labelled || reader->label_follows_game);
    reader->label_follows_game |= has_game && is_labelled;
    return topic == TOPIC_QUESTION || in_questions ? add_to_question(reader, index, topic)
                                                   : add_to_game(reader, sentence->clause);
}

static void read_topic(struct reader *reader, enum topic topic, bool (*read)(struct problem *, struct clause))
{
    for (size_t i = 0; i < reader->game.count; i++) {
        if (reader->game.items[i].topic == topic) {
            (reader->problem.reading->of_words ? word_rules_read : read)(
                &reader->problem, reader->game.items[i].sentence.clause);
        }
    }
}

static void read_examples(struct reader *reader)
{
    sentence_array example = {0};
    for (size_t i = 0; i < reader->game.count; i++) {
        const struct game_sentence *sentence = &reader->game.items[i];
        if (sentence->topic != TOPIC_EXAMPLE ||
            !array_push(reader->problem.job, &example, sentence->sentence)) {
            continue;
        }
        if (i + 1 == reader->game.count || !sentence[1].continues) {
            example_read(&reader->problem, example.items, example.count);
            example.count = 0;
        }
    }
}

/* If no sentence counts the heaps, the start does; or else there is one. */
static void settle_heaps(struct problem *problem)
{
    size_t given = HEAPS_MOST;
    while (given > 1 && !problem->start.heaps[given - 1]) {
        given--;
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

/* Labels 19 to 21 are kept, and those of a written problem; any others give way to 19, 20, 21 in order. */
static const char *question_name(struct reader *reader, size_t index)
{
    struct job *job = reader->problem.job;
    struct label label = reader->questions.items[index].label;
    bool is_usual = label.number >= FIRST_TASK && label.number <= LAST_TASK;
    bool has_letter = false;
    for (size_t i = 0; i < reader->questions.count; i++) {
        has_letter |= reader->questions.items[i].label.letter != '\0';
    }
    bool keeps = is_usual || ((reader->problem.reading->is_written || has_letter) &&
                              reader->questions.items[0].label.number == 1);
    reader->last_number = keeps ? label.number : index ? reader->last_number + 1 : FIRST_TASK;
    const char *name =
        snippet_format(job, "%lld%.1s", (long long)reader->last_number, keeps ? &label.letter : "");
    for (size_t i = 0; i < reader->problem.queries.count; i++) {
        if (strcmp(reader->problem.queries.items[i].asked.name, name) == 0) {
            return snippet_format(job, "%sn%zu", name, index + 1);
        }
    }
    return name;
}

static void read_questions(struct reader *reader)
{
    struct problem *problem = &reader->problem;
    struct clause new_rule = {0};
    for (size_t i = 0; i < reader->questions.count && job_ok(problem->job); i++) {
        const struct question_text *text = &reader->questions.items[i];
        const struct sentence *sentences = text->sentences.items;
        struct span span = {clause_span(sentences[0].clause).begin,
                            clause_span(sentences[text->sentences.count - 1].clause).end};
        struct query query = {.asked = {.name = question_name(reader, i), .span = span}};
        new_rule = text->new_rule.begin ? text->new_rule : new_rule;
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
    const char *names[] = {"Петя", "Ваня"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct span name = scan->names[i];
        names[i] =
            name.end ? snippet_format(problem->job, "%.*s", (int)(name.end - name.begin), bytes + name.begin)
                     : names[i];
    }
    bool swapped = problem->opener == 2;
    if (scan->names[0].end || scan->names[1].end || swapped) {
        note(problem, SAY("I call the first player ({0}) Petya, and the second ({1}) Vanya.",
                          "Первого игрока ({0}) называю Петей, второго ({1}) — Ваней.",
                          STRING(names[swapped]), STRING(names[!swapped])));
    }
}

static bool prepare(struct reader *reader, struct scan *scan)
{
    struct job *job = reader->problem.job;
    struct lexicon *lexicon = lexicon_new(job);
    if (!lexicon || !scan_statement(job, lexicon, reader->problem.source, scan) ||
        !layout_sentences(job, lexicon, &scan->tokens, &reader->sentences)) {
        return false;
    }
    reader->problem.filler = lexicon_meaning(job, lexicon, "filler", strlen("filler"));
    reader->common = grammar_new(job, lexicon, COMMON_PHRASES);
    reader->of_game = grammar_new(job, lexicon, GAME_PHRASES);
    reader->of_question = grammar_new(job, lexicon, QUESTION_PHRASES);
    for (size_t i = 0; job_ok(job) && i < reader->sentences.count; i++) {
        struct clause *clause = &reader->sentences.items[i].clause;
        reader->problem.reading->of_words |= clause_has(*clause, "wordset");
        grammar_apply(job, reader->common, clause);
    }
    return job_ok(job);
}

bool statement_read(struct job *job, const struct source *statement, struct reading *reading)
{
    *reading = (struct reading){.rules = ""};
    struct reader reader = {
        .problem = {.job = job, .source = statement, .reading = reading, .blame = &reading->error}};
    struct scan scan = {0};
    if (statement->size > STATEMENT_MOST_BYTES) {
        return job_fail(job, JOCUS_LIMIT,
                        SAY("A statement may take at most {0} bytes.",
                            "Условие может занимать не больше {0} байт.", NUMBER(STATEMENT_MOST_BYTES)));
    }
    bool done = prepare(&reader, &scan);
    for (size_t i = 0; done && i < reader.sentences.count; i++) {
        done = sort_sentence(&reader, i) &&
               (reader.questions.count <= QUESTIONS_MOST ||
                job_fail(job, JOCUS_LIMIT,
                         SAY("A statement may have at most {0} questions.",
                             "В условии может быть не больше {0} вопросов.", NUMBER(QUESTIONS_MOST))));
    }
    if (!done) {
        return false;
    }
    read_topic(&reader, TOPIC_SETUP, setup_read);
    settle_heaps(&reader.problem);
    read_topic(&reader, TOPIC_MOVES, moves_read);
    read_topic(&reader, TOPIC_RESTRICTION, restriction_read);
    read_topic(&reader, TOPIC_ENDING, ending_read);
    find_parameters(&reader.problem);
    read_examples(&reader);
    if (!reading->of_words && !reading->error) {
        problem_check(&reader.problem);
    }
    read_questions(&reader);
    note_scan(&reader.problem, &scan);
    problem_write(&reader.problem);
    return job_ok(job);
}
