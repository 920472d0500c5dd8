/*
 * The questions begin with the first that follows a whole game. After that a label opens the next one; where
 * there are no labels, so does a second thing to find.
 */
#include "exam/reader/sentences/sorting.h"

#include "exam/grammar/grammar.h"
#include "exam/reader/sentences/harmless.h"

enum { QUESTION_SENTENCES = 4 }; /* within which a new question has said both who wins and what to find */

struct sorter {
    struct problem *problem;
    struct sorted_text *text;
    const struct grammar *of_game, *of_question;
    sentence_array sentences;
    struct interner said; /* the game's sentences, by their meanings */
    struct label label;   /* that waits for its question */
    enum topic last;
    bool has_moves, has_end, in_questions;
};

/* Sites repeat the whole game before each question. */
static bool is_said_again(struct sorter *sorter, struct clause clause)
{
    struct text meanings = text_new(sorter->problem->job);
    for (const struct token *token = clause.begin; token < clause.end; token++) {
        if (!token->meaning->weak || token_means(token, "just|exactly|own|pair")) {
            text_add(&meanings, token->meaning->name);
            text_add(&meanings, token->value);
        }
    }
    uint32_t known = sorter->said.count;
    uint32_t number = 0;
    if (sorter->in_questions) {
        return interner_find(&sorter->said, text_string(&meanings), meanings.size, &number);
    }
    return interner_add(sorter->problem->job, &sorter->said, text_string(&meanings), meanings.size,
                        &number) &&
           number < known && sorter->has_end;
}

static bool add_to_game(struct sorter *sorter, struct clause clause)
{
    struct job *job = sorter->problem->job;
    if (!grammar_apply(job, sorter->of_game, &clause)) {
        return false;
    }
    struct clause idle = sorter->has_moves || clause_has(clause, "verb|scaling|end|win|lose")
                             ? find_idle_clause(clause)
                             : (struct clause){0};
    if (idle.begin) {
        refuse_words(sorter->problem, clause_span(idle));
    }
    remarks_read(sorter->problem, clause);
    if (!sorter->has_moves && !sorter->has_end) {
        story_pass_over(sorter->problem, clause);
    }
    for (enum topic before = TOPIC_NONE; clause.begin < clause.end;) {
        struct game_sentence part = {0};
        part.topic = take_game_topic(&clause, &part.sentence.clause);
        /* "…удвоить, только если это выигрывает" is a condition of the move. */
        if (before == TOPIC_MOVES && part.topic == TOPIC_ENDING &&
            !clause_has(part.sentence.clause, "test|number|who|cannot")) {
            refuse_words(sorter->problem, clause_span(part.sentence.clause));
        }
        before = part.topic;
        sorter->has_moves |= part.topic == TOPIC_MOVES;
        sorter->has_end |= part.topic == TOPIC_ENDING;
        if (!array_push(job, &sorter->text->game, part)) {
            return false;
        }
    }
    return true;
}

static bool add_example(struct sorter *sorter, struct clause clause, bool continues)
{
    struct game_sentence example = {{clause, {0}},
                                    TOPIC_EXAMPLE,
                                    continues,
                                    clause_has(clause, "example|define") || token_means(clause.begin, "so")};
    if (!grammar_apply(sorter->problem->job, sorter->of_game, &example.sentence.clause)) {
        return false;
    }
    struct token *opener = clause_find(example.sentence.clause, "opener");
    if (opener && !clause_has(example.sentence.clause, "if|suppose|then")) {
        opener_read(sorter->problem, opener);
    }
    return array_push(sorter->problem->job, &sorter->text->game, example);
}

static bool claims_something(struct clause clause)
{
    return clause_has(clause, "who|sense") ||
           (clause_has(clause, "ask|what") && clause_has(clause, "win|strategy")) ||
           (clause_has(clause, "name|whose") && clause_has(clause, "win|won|lose|strategy|end"));
}

static bool asks_something(struct clause clause)
{
    return clause_has(clause, "ask|what|how_many|who");
}

/* With no label to say so, a question is over when it is whole and another whole one follows. */
static bool begins_question(const struct sorter *sorter, size_t index)
{
    const struct question_text *last = sorter->text->questions.count
                                           ? &sorter->text->questions.items[sorter->text->questions.count - 1]
                                           : NULL;
    if (!last || sorter->label.letter ||
        sorter->label.number > (sorter->label.doubtful ? last->label.number : 0)) {
        return true;
    }
    struct clause first = sorter->sentences.items[index].clause;
    /* "Укажите все значения и выигрывающий ход Пети" goes on with the same question. */
    bool has_condition = claims_something(first) && clause_has(first, "name|whose|who|tuple|given") &&
                         !(clause_has(first, "and") && clause_has(first, "all") && clause_has(first, "move"));
    /* After task 21 there is another only if it plainly begins as a question. */
    bool is_last = last->is_labelled && last->label.number == LAST_TASK &&
                   !clause_has(first, "ask|known|how_many|who|again|suppose");
    if (!last->asks || !last->claims || is_last ||
        (!has_condition && !clause_has(first, "known|again|start|tuple|suppose"))) {
        return false;
    }
    bool asks = false;
    bool claims = false;
    for (size_t i = index; i < sorter->sentences.count && i < index + QUESTION_SENTENCES; i++) {
        const struct sentence *sentence = &sorter->sentences.items[i];
        if (i > index && (sentence->label.number || sentence->label.letter)) {
            break;
        }
        asks |= asks_something(sentence->clause);
        claims |= claims_something(sentence->clause);
    }
    return asks && claims;
}

/* A question with no number of its own follows the one before it. */
static bool open_question(struct sorter *sorter)
{
    struct label label = sorter->label;
    bool is_labelled = label.letter || (label.number && !label.doubtful);
    struct label last = sorter->text->questions.count
                            ? sorter->text->questions.items[sorter->text->questions.count - 1].label
                            : (struct label){0};
    if (!label.number || (label.doubtful && label.number <= last.number)) {
        label.number = last.number ? last.number + !label.letter : label.letter ? 1 : FIRST_TASK;
    }
    return array_push(sorter->problem->job, &sorter->text->questions,
                      (struct question_text){.label = label, .is_labelled = is_labelled});
}

static bool add_to_question(struct sorter *sorter, size_t index, enum topic topic)
{
    struct clause clause = sorter->sentences.items[index].clause;
    bool opens = begins_question(sorter, index);
    if (opens && !open_question(sorter)) {
        return false;
    }
    sorter->label = (struct label){0};
    struct question_text *question = &sorter->text->questions.items[sorter->text->questions.count - 1];
    if (!clause_stray(clause, "stop|bullet|semicolon|and|open|close") && question->sentences.count) {
        return true;
    }
    /* A rule at the head of a question holds from there on; anywhere else it may hold for them all. */
    bool is_verdict = names_winner(clause);
    if ((is_verdict || (topic != TOPIC_QUESTION && may_be_rule(clause))) &&
        !sorter->problem->reading->of_words) {
        if (is_verdict || question->asks || question->claims) {
            refuse(sorter->problem, clause_span(clause),
                   SAY("This stands among the questions, but may be a rule of the game.",
                       "Это стоит среди вопросов, но может оказаться правилом игры."));
            sorter->text->questions.count -= opens; /* no question is left without a sentence */
            return job_ok(sorter->problem->job);
        }
        question->new_rule = clause;
    }
    question->asks |= asks_something(clause);
    question->claims |= claims_something(clause);
    return grammar_apply(sorter->problem->job, sorter->of_question, &clause) &&
           array_push(sorter->problem->job, &question->sentences, (struct sentence){clause, {0}});
}

static bool continues_example(const struct sorter *sorter, const struct sentence *sentence)
{
    if (sorter->last != TOPIC_EXAMPLE || sentence->label.number || sentence->label.letter) {
        return false;
    }
    bool follows_heading = !clause_stray(sentence[-1].clause, "example|stop");
    return (sets_position(sentence[-1].clause) && shows_results(sentence->clause)) ||
           (follows_heading && clause_has(sentence->clause, "number|tuple|given|wordset")) ||
           example_continues(sentence->clause) ||
           (sorter->problem->reading->of_words && clause_has(sentence->clause, "name|wordset|get"));
}

/* The example is read from a copy, and the sentence without it. */
static bool take_inner_example(struct sorter *sorter, struct clause clause)
{
    struct clause example;
    if (!find_inner_example(clause, &example)) {
        return true;
    }
    token_array copy = {0};
    for (struct token *token = example.begin; token < example.end; token++) {
        if (!array_push(sorter->problem->job, &copy, *token)) {
            return false;
        }
        consume(sorter->problem, token);
    }
    example = (struct clause){copy.items, copy.items + copy.count};
    return (sorter->in_questions && shows_answer(example)) || add_example(sorter, example, false);
}

/* An example need not say that it is one: "Пусть в куче 15 камней. Тогда можно получить 16 или 30". */
static bool is_unmarked_example(const struct sorter *sorter, size_t index)
{
    struct clause clause = sorter->sentences.items[index].clause;
    if (!sorter->has_moves || sorter->in_questions) {
        return false;
    }
    return shows_moves(clause) ||
           (token_means(clause.begin, "suppose") && sets_position(clause) &&
            index + 1 < sorter->sentences.count && shows_results(sorter->sentences.items[index + 1].clause));
}

/* Under "Пояснение", or with no answer at its end, a solution cannot be told from more of the problem. */
static bool pass_solution(struct problem *problem, const struct token *solution)
{
    if (token_means(solution, "solution=closed")) {
        add_passage(problem, (struct passage){.kind = PASSAGE_ASIDE, .span = solution->span});
        note(problem, SAY("I pass over the worked solution that stands in the text.",
                          "Решение, приведённое в тексте, пропускаю."));
    } else {
        refuse(
            problem, solution->span,
            SAY("I cannot tell whether this is a solution or more of the problem. If it is a solution, remove it; if it is a rule, put it with the others.",
                "Не понимаю, решение это или часть условия. Решение уберите, а правило перенесите к остальным."));
    }
    return job_ok(problem->job);
}

static bool sort_sentence(struct sorter *sorter, size_t index)
{
    struct reading *reading = sorter->problem->reading;
    const struct sentence *sentence = &sorter->sentences.items[index];
    struct clause clause = sentence->clause;
    if (token_means(clause.begin, "solution=closed|solution=open")) {
        return pass_solution(sorter->problem, clause.begin);
    }
    bool is_labelled = sentence->label.number || sentence->label.letter;
    bool has_game = sorter->has_end && (sorter->has_moves || reading->of_words);
    /* The number of a problem in its book is no label of a question. */
    if (is_labelled && (has_game || is_usual_task(sentence->label.number))) {
        sorter->label = sentence->label;
    }
    bool continues = continues_example(sorter, sentence);
    enum topic topic =
        continues || is_unmarked_example(sorter, index) ? TOPIC_EXAMPLE : sentence_topic(clause);
    sorter->last = topic;
    reading->is_written |= clause_has(clause, "describe");
    if (topic == TOPIC_EXAMPLE) {
        return (sorter->in_questions && shows_answer(clause)) || add_example(sorter, clause, continues);
    }
    /* "Впишите правильный ответ", or "Ответы запишите в отдельных строках" before any question. */
    bool is_instruction = clause_has(clause, "write") && !clause_has(clause, "scenery") &&
                          (!sorter->in_questions || clause_has(clause, "perfect")) &&
                          !clause_stray(clause, "write|answer|perfect|notation|stop");
    if (topic == TOPIC_ASIDE || is_instruction) {
        return true;
    }
    bool asks = topic == TOPIC_QUESTION && has_game;
    if (!asks && is_caption(clause, sorter->text->game.count > 0)) {
        pass_over(sorter->problem, clause_span(clause));
        return true;
    }
    if (!take_inner_example(sorter, clause)) {
        return false;
    }
    if (topic != TOPIC_QUESTION && is_said_again(sorter, clause)) {
        return true;
    }
    sorter->in_questions |= has_game && (is_labelled || topic == TOPIC_QUESTION);
    return topic == TOPIC_QUESTION || sorter->in_questions ? add_to_question(sorter, index, topic)
                                                           : add_to_game(sorter, clause);
}

/* Labels 19 to 21 are kept, and those of a written problem; any others give way to 19, 20, 21 in order. */
static void name_questions(struct job *job, struct question_text *questions, size_t count, bool is_written)
{
    for (size_t i = 0; i < count; i++) {
        is_written |= questions[i].label.letter != '\0';
    }
    string_array names = {0};
    int64_t number = FIRST_TASK - 1;
    for (size_t i = 0; i < count; i++) {
        struct label label = questions[i].label;
        bool keeps = is_usual_task(label.number) || (is_written && questions[0].label.number == 1);
        number = keeps ? label.number : number + 1;
        const char *name = snippet_format(job, "%lld%.1s", (long long)number, keeps ? &label.letter : "");
        questions[i].name = strings_hold(&names, name) ? snippet_format(job, "%sn%zu", name, i + 1) : name;
        (void)array_push(job, &names, name);
    }
}

/* A task 19 after a task 20 belongs to another problem. */
static bool is_one_problem(struct problem *problem, sentence_array sentences)
{
    bool has_later = false;
    for (size_t i = 0; i < sentences.count; i++) {
        struct label label = sentences.items[i].label;
        if (has_later && label.number == FIRST_TASK && !label.doubtful) {
            return refuse(problem, clause_span(sentences.items[i].clause),
                          SAY("Task 19 begins again here. Give one problem at a time.",
                              "Здесь снова начинается задание 19. Похоже, задач несколько; оставьте одну."));
        }
        has_later |= is_usual_task(label.number) && label.number > FIRST_TASK && !label.doubtful;
    }
    return true;
}

bool sentences_sort(struct problem *problem, struct lexicon *lexicon, sentence_array sentences,
                    struct sorted_text *text)
{
    struct job *job = problem->job;
    if (!is_one_problem(problem, sentences)) {
        return job_ok(job);
    }
    struct sorter sorter = {.problem = problem, .text = text, .sentences = sentences};
    const struct grammar *common = grammar_new(job, lexicon, COMMON_PHRASES);
    sorter.of_game = grammar_new(job, lexicon, GAME_PHRASES);
    sorter.of_question = grammar_new(job, lexicon, QUESTION_PHRASES);
    for (size_t i = 0; i < sentences.count && job_poll(job); i++) {
        problem->reading->of_words |= clause_has(sentences.items[i].clause, "wordset");
        grammar_apply(job, common, &sentences.items[i].clause);
    }
    for (size_t i = 0; i < sentences.count && job_ok(job) && sort_sentence(&sorter, i); i++) {
        if (text->questions.count > QUESTIONS_MOST) {
            return job_fail(job, JOCUS_LIMIT,
                            SAY("A statement may have at most {0} questions.",
                                "В условии может быть не больше {0} вопросов.", NUMBER(QUESTIONS_MOST)));
        }
    }
    name_questions(job, text->questions.items, text->questions.count, problem->reading->is_written);
    return job_ok(job);
}
