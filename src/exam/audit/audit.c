/*
 * A key is called wrong only where the statement was understood and no fair reading gives that key. So a key
 * may be written in any usual way, and one that fits the other reading of an ambiguous question, or a part of
 * too many values, makes the problem ill posed instead.
 */
#include "exam/audit/audit.h"

#include "core/number.h"
#include "core/rows.h"
#include "exam/audit/key.h"
#include "exam/exam.h"

#include <string.h>

enum { NOT_A_WINNER = -1 };

struct auditor {
    struct job *job;
    const struct exam *exam;
    struct audit *audit;
    bool *keyed; /* for each question */
};

static void rule(struct audit *audit, enum ruling ruling, const struct message *remark)
{
    audit->ruling = ruling > audit->ruling ? ruling : audit->ruling;
    text_add(&audit->remarks, audit->remarks.size ? " " : "");
    text_say(&audit->remarks, remark);
}

static int winner_named(const struct exam *exam, const char *word)
{
    enum outcome outcome = OUTCOME_DRAW;
    return players_read_winner(rules_players(&exam->rules), word, &outcome) == strlen(word) ? (int)outcome
                                                                                            : NOT_A_WINNER;
}

/* By the usual reading of the question. */
static enum ruling ruling_on_values(const struct auditor *auditor, size_t index, const number_array *key)
{
    const struct exam *exam = auditor->exam;
    const struct asked *asked = &exam->reading.questions.items[index];
    const struct answer *answer = &exam->told.answers[index];
    bool is_flawed = exam->findings[index].flaw != NULL;
    enum fit fit = key_fit(auditor->job, answer, key, asked->ordered);
    if (is_flawed && (fit == FITS || (fit == FITS_IN_PART && (int64_t)key->count >= asked->wanted))) {
        /* A written problem is content with any of the values, since the answer must be proved anyway. */
        return exam->reading.is_written && key->count ? RULED_RIGHT : RULED_ILL_POSED;
    }
    if (fit == FITS) {
        return RULED_RIGHT;
    }
    if (answer->values.count && answer->extent.kind != EXTENT_SEARCHED) {
        return RULED_WRONG_KEY;
    }
    return is_flawed ? RULED_ILL_POSED : RULED_NOT_UNDERSTOOD;
}

/* Returns whether the key could be read as numbers. */
static bool judge_values(struct auditor *auditor, size_t index, const word_array *words, enum ruling *ruling)
{
    const struct exam *exam = auditor->exam;
    const struct asked *asked = &exam->reading.questions.items[index];
    const struct finding *finding = &exam->findings[index];
    number_array key = {0};
    if (!key_numbers(auditor->job, words, &key)) {
        return false;
    }
    if (key.count > KEY_WORDS_MOST) {
        auditor->audit->met_limit = true;
        rule(auditor->audit, RULED_NOT_UNDERSTOOD,
             SAY("{0}: a key of more than {1} values is not checked.",
                 "{0}: ключ, в котором больше {1} значений, не проверяется.", STRING(asked->name),
                 NUMBER(KEY_WORDS_MOST)));
        return true;
    }
    *ruling = ruling_on_values(auditor, index, &key);
    for (size_t i = 0; i < finding->other_count && *ruling != RULED_RIGHT; i++) {
        if (key_fit(auditor->job, &finding->others[i].answer, &key, asked->ordered) == FITS) {
            *ruling = RULED_RIGHT;
            rule(auditor->audit, RULED_ILL_POSED,
                 SAY("{0}: the key needs the less usual reading ({1}).",
                     "{0}: ключ верен только при менее обычном прочтении ({1}).", STRING(asked->name),
                     PHRASE(finding->others[i].other)));
        }
    }
    return true;
}

/* The winner, and then perhaps the number of moves or all the winning moves. Returns the words used, or 0. */
static size_t fit_winner(const struct auditor *auditor, size_t index, const char *const *words, size_t count)
{
    const struct answer *answer = &auditor->exam->told.answers[index];
    const struct spelling_game *spelling = auditor->exam->findings[index].spelling;
    if (!count || winner_named(auditor->exam, words[0]) != (int)answer->verdict.outcome) {
        return 0;
    }
    struct text said = text_new(auditor->job);
    struct text moves = text_new(auditor->job);
    size_t used = 1;
    for (; used < count && (spelling || winner_named(auditor->exam, words[used]) == NOT_A_WINNER); used++) {
        text_format(&said, "%s ", words[used]);
    }
    for (size_t i = 0; spelling && i < spelling->winning_letters.count; i++) {
        text_format(&moves, "%s ", spelling->winning_letters.items[i]);
    }
    for (size_t i = 0; i < move_count(&answer->winning_moves) * auditor->exam->reading.heaps; i++) {
        size_t heaps = auditor->exam->reading.heaps;
        text_add_number(&moves, move_at(&answer->winning_moves, i / heaps).to.numbers[i % heaps]);
        text_add(&moves, " ");
    }
    struct text length = text_new(auditor->job);
    text_add_number(&length, spelling ? verdict_winner_moves(answer->verdict)
                                      : rules_winner_moves(&auditor->exam->rules, answer->verdict));
    text_add(&length, " ");
    return used == 1 || strcmp(text_string(&said), text_string(&moves)) == 0 ||
                   strcmp(text_string(&said), text_string(&length)) == 0
               ? used
               : 0;
}

/* The key "1" also stands for the parts 1a, 1b… of a task that gives several starts. */
static bool is_named(const char *question, const char *key)
{
    size_t size = strlen(key);
    return size && strncmp(question, key, size) == 0 &&
           (!question[size] || (question[size] > '9') != (key[size - 1] > '9'));
}

/* "the text gives 74". Who wins is a clause, which Russian joins in another way. */
static const char *text_gives(struct job *job, const struct answer *answer, const struct text *said)
{
    struct fact words = STRING(text_string(said));
    return job_say(job, question_asks_winner(answer->question)
                            ? SAY("the text gives {0}", "по условию {0}", words)
                            : SAY("the text gives {0}", "по условию выходит {0}", words));
}

static void tell_difference(struct auditor *auditor, size_t first, size_t end, const char *key,
                            enum ruling ruling)
{
    const struct exam *exam = auditor->exam;
    const char *name = exam->reading.questions.items[first].name;
    struct text answers = text_new(auditor->job);
    for (size_t i = first; i < end; i++) {
        text_add(&answers, i > first ? "; " : "");
        exam_answer_say(&answers, exam, i);
    }
    if (ruling == RULED_ILL_POSED) {
        rule(auditor->audit, ruling,
             SAY("{0}: {1} (the key: {2}; the text: {3}).", "{0}: {1} (ключ: {2}; по условию: {3}).",
                 STRING(name), STRING(exam->findings[first].flaw), STRING(key),
                 STRING(text_string(&answers))));
    } else if (ruling != RULED_RIGHT) {
        rule(auditor->audit, ruling,
             SAY("{0}: the key is {1}, but {2}.", "{0}: в ключе {1}, а {2}.", STRING(name),
                 STRING(*key ? key : "—"),
                 STRING(text_gives(auditor->job, &exam->told.answers[first], &answers))));
    }
}

/* Returns whether some reading of the key is numbers. It is wrong only if every one is. */
static bool judge_readings(struct auditor *auditor, size_t index, const char *key, const word_array *words,
                           enum ruling *ruling)
{
    const char *name = auditor->exam->reading.questions.items[index].name;
    bool is_read = judge_values(auditor, index, words, ruling);
    for (enum key_reading i = 0; i < KEY_READINGS && (!is_read || *ruling == RULED_WRONG_KEY); i++) {
        const char *other = key_otherwise(auditor->job, key, words, name, i);
        word_array other_words = key_words(auditor->job, other ? other : "");
        is_read |= other && judge_values(auditor, index, &other_words, ruling);
    }
    /* In "19 74" the first may be a label or a value. */
    size_t size = strlen(name);
    return is_read && !(*ruling == RULED_WRONG_KEY && strncmp(key, name, size) == 0 && key[size] == ' ');
}

/* Drops the words of "Петя за 2 хода" that say nothing. False if any other is neither a player nor a number.
 */
static bool keep_winner_words(const struct auditor *auditor, word_array *words)
{
    static const char *const IDLE[] = {"за",   "ход",   "хода",       "ходов",    "ходом", "in",
                                       "move", "moves", "выигрывает", "выиграет", "wins",  NULL};
    size_t kept = 0;
    bool is_plain = words->count > 0 && winner_named(auditor->exam, words->items[0]) != NOT_A_WINNER;
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        if (!cell_is_named(word, IDLE)) {
            words->items[kept++] = word;
            is_plain &= auditor->exam->reading.of_words || !word[strspn(word, "-0123456789")] ||
                        winner_named(auditor->exam, word) != NOT_A_WINNER;
        }
    }
    words->count = kept;
    return is_plain;
}

static void judge_key(struct auditor *auditor, size_t first, size_t end, const char *key)
{
    const struct answer *answers = auditor->exam->told.answers;
    word_array words = key_words(auditor->job, key);
    bool of_values = !question_asks_winner(answers[first].question);
    for (size_t i = first; i < end; i++) {
        auditor->keyed[i] = true;
        if (answers[i].error) {
            return; /* it is told with the question */
        }
    }
    enum ruling ruling = RULED_RIGHT;
    bool is_read = of_values ? end == first + 1 && judge_readings(auditor, first, key, &words, &ruling)
                             : keep_winner_words(auditor, &words);
    if (!is_read) {
        rule(auditor->audit, RULED_NOT_UNDERSTOOD,
             SAY("{0}: I cannot read the key “{1}”.", "{0}: не понимаю ключ «{1}».",
                 STRING(answers[first].question->name), STRING(key)));
        return;
    }
    for (size_t i = first, at = 0; !of_values && i < end && ruling == RULED_RIGHT; i++) {
        size_t used = fit_winner(auditor, i, words.items + at, words.count - at);
        at += used;
        ruling = used && (i + 1 < end || at == words.count) ? RULED_RIGHT : RULED_WRONG_KEY;
    }
    tell_difference(auditor, first, end, key, ruling);
}

static void judge_named_key(struct auditor *auditor, struct key key, bool is_alone)
{
    const struct asked *questions = auditor->exam->reading.questions.items;
    size_t count = auditor->exam->reading.questions.count;
    size_t first = 0;
    while (first < count && !is_named(questions[first].name, key.question)) {
        first++;
    }
    size_t end = first;
    while (end < count && is_named(questions[end].name, key.question)) {
        end++;
    }
    if (first < end || (is_alone && count == 1)) {
        judge_key(auditor, first < end ? first : 0, first < end ? end : 1, key.answer);
    } else {
        rule(auditor->audit, RULED_NOT_UNDERSTOOD,
             SAY("{0}: there is a key, but I find no such question.",
                 "{0}: ключ есть, а такого вопроса в условии не нахожу.", STRING(key.question)));
    }
}

/* "1) 74 2) 70 73 3) 69" for the tasks 19 to 21. */
static bool only_counts(const struct exam *exam, const key_array *parts)
{
    bool counts = parts->count == exam->reading.questions.count && !exam->reading.is_written;
    for (size_t i = 0; counts && i < parts->count; i++) {
        char ordinal[NUMBER_ROOM];
        number_spell(ordinal, (int64_t)i + 1);
        counts = parts->items[i].question && strcmp(parts->items[i].question, ordinal) == 0;
    }
    return counts;
}

static void judge_joint_key(struct auditor *auditor, const char *keys)
{
    size_t count = auditor->exam->reading.questions.count;
    key_array parts = key_parts(auditor->job, keys, count);
    if (!job_ok(auditor->job)) {
        return;
    }
    bool all_named = count == 1 || !only_counts(auditor->exam, &parts);
    for (size_t i = 0; i < parts.count; i++) {
        all_named &= parts.items[i].question != NULL;
    }
    if (!all_named && count == 1) {
        judge_key(auditor, 0, 1, keys);
    } else if (!all_named && parts.count != count) {
        rule(
            auditor->audit, RULED_NOT_UNDERSTOOD,
            SAY("The statement has {0} {0|question|questions}, but the key “{1}” has {2} {2|part|parts}; put semicolons between them.",
                "В условии {0} {0|вопрос|вопроса|вопросов}, а в ключе «{1}» {2} {2|часть|части|частей}; разделяйте их точкой с запятой.",
                NUMBER(count), STRING(keys), NUMBER(parts.count)));
    } else {
        for (size_t i = 0; i < parts.count; i++) {
            if (all_named) {
                judge_named_key(auditor, parts.items[i], parts.count == 1);
            } else {
                judge_key(auditor, i, i + 1, parts.items[i].answer);
            }
        }
    }
}

static void judge_questions(struct auditor *auditor)
{
    const struct exam *exam = auditor->exam;
    for (size_t i = 0; i < exam->reading.questions.count; i++) {
        const struct answer *answer = &exam->told.answers[i];
        struct fact name = STRING(answer->question->name);
        if (answer->error) {
            auditor->audit->met_limit |= answer->error->status == JOCUS_LIMIT;
            rule(auditor->audit, RULED_NOT_UNDERSTOOD,
                 SAY("{0}: {1}", "{0}: {1}", name, STRING(answer->error->words)));
        } else if (!auditor->keyed[i]) {
            struct text said = text_new(auditor->job);
            exam_answer_say(&said, exam, i);
            const char *flaw = exam->reading.is_written ? NULL : exam->findings[i].flaw;
            rule(auditor->audit, flaw ? RULED_ILL_POSED : RULED_NO_KEY,
                 SAY("{0}: no key; {1}{2}{3}.", "{0}: ключа нет; {1}{2}{3}.", name,
                     STRING(text_gives(auditor->job, answer, &said)), STRING(flaw ? "; " : ""),
                     STRING(flaw ? flaw : "")));
        }
    }
    if (exam->contradiction) {
        rule(auditor->audit, RULED_ILL_POSED, VERBATIM(exam->contradiction));
    }
}

static bool judge_entry(struct job *job, const struct entry *entry, struct audit *audit)
{
    struct source statement = {"statement", entry->statement, strlen(entry->statement)};
    struct exam exam;
    if (!exam_read(job, &statement, &exam)) {
        return false;
    }
    if (!exam.reading.questions.count) {
        return job_fail(job, JOCUS_BAD_INPUT,
                        SAY("I found no question in this text.", "Не нахожу в тексте вопроса."));
    }
    struct auditor auditor = {job, &exam, audit, job_alloc(job, exam.reading.questions.count, sizeof(bool))};
    if (!auditor.keyed || !exam_solve(job, &exam)) {
        return false;
    }
    for (size_t i = 0; i < entry->keys.count; i++) {
        struct key key = entry->keys.items[i];
        if (key.question) {
            judge_named_key(&auditor, key, entry->keys.count == 1);
        } else {
            judge_joint_key(&auditor, key.answer);
        }
    }
    judge_questions(&auditor);
    return job_ok(job);
}

bool audit_entry(struct job *job, const struct entry *entry, struct audit *audit)
{
    *audit = (struct audit){.remarks = text_new(job)};
    if (entry->fault || !*entry->statement) {
        rule(audit, RULED_NOT_UNDERSTOOD,
             entry->fault ? VERBATIM(entry->fault)
                          : SAY("The row has no statement.", "В строке нет условия."));
        return job_ok(job);
    }
    struct job attempt;
    job_begin_child(&attempt, job);
    if (!judge_entry(&attempt, entry, audit)) {
        *audit = (struct audit){.remarks = text_new(job), .met_limit = attempt.error.status == JOCUS_LIMIT};
        rule(audit, RULED_NOT_UNDERSTOOD, VERBATIM(attempt.error.words));
    }
    job_end(&attempt);
    return job_poll(job);
}
