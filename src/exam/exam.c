/*
 * Joins the reader to the solver, and then doubts the result: by the example, the counts and other readings.
 */
#include "exam/exam.h"

#include <string.h>

/* The one question of a written problem is no task 19, though the JSON calls it so. */
static const char *shown_name(struct job *job, const struct exam *exam, const char *name)
{
    if (exam->reading.is_written && exam->reading.questions.count == 1 && strcmp(name, "19") == 0 &&
        !strstr(exam->statement->bytes, "19")) {
        return "1";
    }
    return job->language == RUSSIAN ? label_in_russian(job, name) : name;
}

/* The exam keeps no rules that are only half parsed. */
static bool parse_rules(struct job *job, struct exam *exam)
{
    exam->rule_file = (struct source){RULES_GENERATED, exam->reading.rules, strlen(exam->reading.rules)};
    struct rules rules;
    if (!rules_parse(job, &exam->rule_file, &rules)) {
        return false;
    }
    bool of_stones = strstr(exam->statement->bytes, "камн") || strstr(exam->statement->bytes, "камен");
    rules.heaps = of_stones ? exam->reading.heaps : 0;
    rules.players = exam->reading.players;
    for (size_t i = 0; i < rules.questions.count; i++) {
        rules.questions.items[i].shown_name = shown_name(job, exam, rules.questions.items[i].name);
    }
    exam->rules = rules;
    return true;
}

/* Whether the rules have the move, or the end, that an example shows. */
static bool is_allowed(struct job *job, const struct exam *exam, const struct shown_move *shown)
{
    int64_t from[RULES_MOST_NUMBERS] = {0};
    memcpy(from, shown->from, sizeof shown->from);
    if (shown->is_end) {
        enum ending ending = GOES_ON;
        return rules_ending(job, &exam->rules, from, &ending) && ending != GOES_ON;
    }
    struct move_list moves = {0};
    bool allowed = false;
    bool done = rules_moves(job, &exam->rules, from, &moves);
    for (size_t i = 0; done && i < move_count(&moves); i++) {
        allowed |= memcmp(move_at(&moves, i).to.numbers, shown->to, exam->reading.heaps * sizeof *from) == 0;
    }
    move_list_free(job, &moves);
    return allowed;
}

static const char *say_contradiction(struct job *job, const struct exam *exam, const struct shown_move *shown)
{
    struct rules heaps = {.count = exam->reading.heaps};
    struct text words = text_new(job);
    text_say(&words, SAY("The statement's example has a move from ", "В примере из условия есть ход из "));
    position_spell(&words, &heaps, shown->from);
    text_say(&words, SAY(" to ", " в "));
    position_spell(&words, &heaps, shown->to);
    text_say(&words, SAY(", which the rules do not allow. I follow the rules; check both.",
                         ", которого правила не разрешают. Я следую правилам; проверьте и то и другое."));
    return text_string(&words);
}

static bool try_example(struct job *job, struct exam *exam)
{
    for (size_t i = 0; i < exam->reading.shown_moves.count && !exam->contradiction; i++) {
        const struct shown_move *shown = &exam->reading.shown_moves.items[i];
        if (is_allowed(job, exam, shown)) {
            exam->confirmed++;
        } else if (!job_ok(job)) {
            return false;
        } else if (shown->is_marked) {
            exam->contradiction = say_contradiction(job, exam, shown);
        } else {
            return job_fail_at(
                job, JOCUS_BAD_INPUT, exam->statement, shown->span,
                shown->is_end
                    ? SAY("By the rules that I read the game goes on here, so this may be one more rule.",
                          "По прочитанным правилам игра здесь не заканчивается; возможно, это ещё одно правило.")
                    : SAY("The rules that I read allow no move to here, so this may be one more rule.",
                          "По прочитанным правилам такого хода нет; возможно, это ещё одно правило."));
        }
    }
    return job_ok(job);
}

bool exam_read(struct job *job, const struct source *statement, struct exam *exam)
{
    *exam = (struct exam){.statement = statement};
    if (!statement_read(job, statement, &exam->reading)) {
        exam->reading = (struct reading){.rules = ""};
        return false;
    }
    exam->rules.players = exam->reading.players;
    if (exam->reading.error) {
        return job_fail_with(job, exam->reading.error);
    }
    return exam->reading.of_words ||
           (parse_rules(job, exam) && (exam->reading.has_parameters || try_example(job, exam)));
}

static bool same_answer(const struct answer *left, const struct answer *right)
{
    if (question_asks_winner(left->question)) {
        return true; /* no reading changes who wins */
    }
    return left->values.count == right->values.count &&
           (!left->values.count || memcmp(left->values.items, right->values.items,
                                          left->values.count * sizeof *left->values.items) == 0);
}

static bool try_reading(struct solver *solver, const struct question *question, const struct answer *answer,
                        struct other_reading reading, struct finding *finding)
{
    struct answer other;
    if (!answer_find(solver, question, &other)) {
        return false;
    }
    if (!other.error && other.values.count && !same_answer(answer, &other)) {
        finding->others[finding->other_count].answer = other;
        finding->others[finding->other_count].taken = reading.taken;
        finding->others[finding->other_count++].other = reading.other;
    }
    return true;
}

static bool try_other_condition(struct job *job, struct exam *exam, const struct asked *asked, size_t index)
{
    const struct answer *answer = &exam->told.answers[index];
    struct question *question = job_alloc(job, 1, sizeof *question);
    struct source *source = job_alloc(job, 1, sizeof *source);
    if (!question || !source) {
        return false;
    }
    *source = (struct source){RULES_GENERATED, asked->reading.condition, strlen(asked->reading.condition)};
    *question = *answer->question;
    question->condition = rules_parse_expression(job, &exam->rules, question->starts, source);
    return question->condition &&
           try_reading(exam->solution.solver, question, answer, asked->reading, &exam->findings[index]);
}

static bool try_other_counting(struct job *job, struct exam *exam)
{
    static const struct phrase CREDITED = {"when the loser ends the game, the winner is credited with a move",
                                           "если игру закончил проигравший, победителю засчитывается ход"};
    static const struct phrase MADE = {"only moves really made are counted",
                                       "считаются только сделанные ходы"};
    struct rules *rules = job_alloc(job, 1, sizeof *rules);
    if (!rules) {
        return false;
    }
    *rules = exam->rules;
    rules->count_made = true;
    struct solver *solver = solver_new(job, rules);
    for (size_t i = 0; solver && i < exam->reading.questions.count; i++) {
        const struct answer *answer = &exam->told.answers[i];
        if (!answer->error && exam->reading.questions.items[i].lines == 1 &&
            !try_reading(solver, answer->question, answer, (struct other_reading){NULL, &CREDITED, &MADE},
                         &exam->findings[i])) {
            return false;
        }
    }
    return solver != NULL;
}

static const char *find_flaw(struct job *job, const struct asked *asked, const struct answer *answer)
{
    int64_t count = answer_count(answer);
    if (question_asks_winner(answer->question) || (count && (!asked->wanted || count == asked->wanted))) {
        return NULL;
    }
    if (!count) {
        return job_say(job, SAY("there is no such value", "таких значений нет"));
    }
    if (count == INT64_MAX) {
        return job_say(job, SAY("the values never end", "таких значений бесконечно много"));
    }
    return job_say(job, SAY("it asks for {0} {0|value|values}, but there {1|is|are} {1}",
                            "требуется {0} {0|значение|значения|значений}, а их {1}", NUMBER(asked->wanted),
                            NUMBER(count)));
}

/* The answers of several `ask` lines, written one after another. */
static bool join_answers(struct job *job, const struct exam *exam, const struct asked *asked,
                         const struct answer *parts, struct answer *whole)
{
    struct question *question = job_alloc(job, 1, sizeof *question);
    if (!question) {
        return false;
    }
    struct text meaning = text_new(job);
    *whole = (struct answer){.question = question, .error = asked->error};
    for (size_t i = 0; i < asked->lines; i++) {
        *question = *parts[i].question;
        text_say(&meaning, i ? SAY(". Then: ", ". Затем: ") : VERBATIM(""));
        question_say(&meaning, &exam->rules, parts[i].question);
        whole->error = whole->error ? whole->error : parts[i].error;
        whole->extent = parts[i].extent.kind > whole->extent.kind ? parts[i].extent : whole->extent;
        for (size_t run = 0; run < parts[i].values.count; run++) {
            (void)array_push(job, &whole->values, parts[i].values.items[run]);
        }
    }
    question->name = asked->name;
    question->shown_name = shown_name(job, exam, asked->name);
    question->error = asked->error;
    question->meaning = text_string(&meaning);
    return job_ok(job);
}

static bool answer_question(struct job *job, struct exam *exam, size_t index, const struct answer *parts)
{
    const struct asked *asked = &exam->reading.questions.items[index];
    struct answer *answer = &exam->told.answers[index];
    struct finding *finding = &exam->findings[index];
    if (asked->lines == 1) {
        *answer = *parts;
    } else if (!join_answers(job, exam, asked, parts, answer)) {
        return false;
    }
    if (answer->error) {
        return true;
    }
    if (asked->words) {
        finding->spelling = spelling_solve(job, asked->words, exam->reading.misere_words);
        answer->verdict = finding->spelling ? finding->spelling->verdict : answer->verdict;
        return finding->spelling != NULL;
    }
    finding->flaw = find_flaw(job, asked, answer);
    return !asked->reading.condition || try_other_condition(job, exam, asked, index);
}

bool exam_solve(struct job *job, struct exam *exam)
{
    size_t count = exam->reading.questions.count;
    if (!count && (exam->reading.of_words || (exam->rules.count > 1 && !exam->rules.starts.count))) {
        return job_fail(job, JOCUS_BAD_INPUT,
                        SAY("I found no question in this text.", "Не нахожу в тексте вопроса."));
    }
    if (!exam->reading.of_words && ((!count && !rules_ask_usual(job, &exam->rules)) ||
                                    !solution_find(job, &exam->rules, &exam->solution))) {
        return false;
    }
    exam->told = exam->solution;
    exam->findings = job_alloc(job, count ? count : exam->told.count, sizeof *exam->findings);
    if (!count) {
        return job_ok(job);
    }
    exam->told.count = count;
    exam->told.answers = job_alloc(job, count, sizeof *exam->told.answers);
    for (size_t i = 0, line = 0; i < count && job_ok(job); line += exam->reading.questions.items[i++].lines) {
        answer_question(job, exam, i, exam->solution.answers ? exam->solution.answers + line : NULL);
    }
    return job_ok(job) && (!exam->reading.counting_in_doubt || try_other_counting(job, exam));
}
