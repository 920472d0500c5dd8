/*
 * The reader's two promises, tried on statements that it reads: dirt changes nothing, and a new rule or a
 * negation is never passed over, wherever it is put.
 */
#include "exam/exam.h"
#include "exam/words/lexicon.h"
#include "exam/words/vocabulary.h"
#include "support/testing.h"

#include <string.h>

/* Each is a list of sentences, so that a rule can go between any two. */
static const char *const STATEMENTS[][14] = {
    {"Петя и Ваня играют с кучей камней.", "Игроки ходят по очереди, первый ход делает Петя.",
     "За один ход можно добавить один или четыре камня либо увеличить кучу в три раза.",
     "Например, из кучи в 10 камней можно получить 11, 14 или 30 камней.",
     "У каждого игрока есть неограниченное количество камней.",
     "Игра завершается, когда в куче становится не менее 223 камней.",
     "Побеждает тот, кто сделал последний ход.", "Вначале в куче было S камней, 1 ≤ S ≤ 222.",
     "Стратегию называют выигрышной, если она приносит победу при любых ходах соперника.",
     "Задание 19. Известно, что Ваня выиграл первым ходом после неудачного хода Пети. Найдите наименьшее S.",
     "Задание 20. Найдите два значения S, при которых Петя может выиграть вторым ходом при любой игре Вани.",
     "Задание 21. Найдите S, при котором Ваня выигрывает за два хода, но не может выиграть за один."},
    {"Оля и Игорь играют с двумя кучами конфет.", "Начинает Оля.",
     "Своим ходом игрок убирает из любой кучи две конфеты или уменьшает её вдвое (с округлением вниз).",
     "Например, пусть в одной куче 6 конфет, а в другой 9; такую позицию обозначим (6, 9).",
     "Тогда можно получить позиции (4, 9), (3, 9), (6, 7) и (6, 4).",
     "Выигрывает тот, после чьего хода в двух кучах вместе останется не более 30 конфет.",
     "В начале игры в первой куче 17 конфет, во второй S, 14 ≤ S ≤ 200.",
     "Сколько существует значений S, при которых Оля выигрывает вторым ходом при любой игре Игоря?"},
};

/* Any of these changes the game, in a way that the reader does not know. */
static const char *const NEW_RULES[] = {
    "По вторникам всё наоборот.",
    "Камни постепенно испаряются.",
    "Игроки ходят одновременно.",
    "Игрок может не ходить.",
    "Игрок может сделать ещё один ход.",
    "Каждый игрок ходит дважды.",
    "Первый игрок ходит два раза подряд.",
    "Первым ходом увеличивать кучу нельзя.",
    "Первый ход не считается.",
    "Ходы повторять нельзя.",
    "После каждого хода в кучу падает ещё один камень.",
    "После каждого третьего хода из кучи убирают камень.",
    "Игра длится не более трёх ходов.",
    "Если в куче 13 камней, ход переходит к сопернику.",
    "Если в куче 20 камней, игрок проигрывает.",
    "Если Петя получит 30 камней, он проигрывает.",
    "Тогда ходить нельзя.",
    "А если камней чётное число, ходить нельзя.",
    "Получить 33 камня Ваня не может.",
    "У игроков есть только 240 камней.",
    "Количество камней ограничено.",
    "У каждого игрока есть неограниченное количество камней, кроме второго.",
    "Выигрывает тот, кто сделал меньше ходов.",
    "Победитель определяется жребием.",
    "Выигрывает соперник.",
    "Последний ход не считается.",
    "Красные камни считаются за два.",
    "Будем считать, что ничья выгодна второму игроку.",
    "Будем называть ходом два действия подряд.",
    "Будем говорить, что игрок выиграл, если он сделал первый ход.",
    "Исключение составляет последний ход.",
    "Игроки меняются ролями.",
    "Здесь и далее порог равен 60.",
    "Внимание, опечатка: вместо 40 должно быть 50.",
    "Например, первым ходом ходить нельзя.",
    "Каждый ход делается два раза.",
    "Игрок может отменить ход соперника.",
    "Игрок может вернуть камни на стол.",
    "Игроки делают по два хода.",
    "Это правило действует только для первого игрока.",
    "Всё это верно только в начале игры.",
    "Камни считаются парами.",
    "Играет только Петя.",
    "Счёт ведётся с конца.",
    "Ответ запишите в двоичной системе.",
    "У каждого игрока есть неограниченное количество бомб.",
    "Выигрышной называется стратегия, в которой все ходы одинаковы.",
    "Игрок имеет выигрышную стратегию, если он может выиграть при каких-то ходах противника.",
};

/* Text around a rule that makes it look like something which is passed over. */
static const char *const DISGUISES[][2] = {
    {"(", ")"},
    {"\nПояснение. ", "\n"},
    {"\nПояснение. ", "\nОтвет: 12.\n"},
    {"\nРешение. ", "\n"},
    {"\nКомментарий автора: ", "\n"},
    {"\nКритерии оценивания\n", "\n"},
    {"\nВариант 3. ", "\n"},
    {"\n© ", "\n"},
    {"\nUPD: ", "\n"},
    {"\nЗадания 19–21: ", "\n"},
    {"\nimport sys\nprint(f(3))\nNB ", "\n"},
    {"Пример. ", ""},
    {"Обоснуйте ответ, учитывая это: ", ""},
    {"Не забудьте перенести ответы в бланк; ", ""},
};

/* Put before the full stop of a sentence that gives moves, an end or a question. */
static const char *const EXCEPTIONS[] = {
    ", кроме первого хода", ", но не всегда",     ", если соперник согласен", ", но только один раз",
    ", за исключением 15",  " (или наоборот)",    ", и так дважды",           ", но не два раза",
    " или сделать ход",     ", если это выгодно", ", пока не надоест",        ", но не сразу",
    " без удвоения",
};

static size_t sentence_count(const char *const *sentences)
{
    size_t count = 0;
    while (sentences[count]) {
        count++;
    }
    return count;
}

/* The rule file, with a mark for each thing that was refused. */
static const char *reading_of(struct job *job, const char *statement)
{
    struct job child;
    struct reading reading;
    struct source source = test_source(statement);
    job_begin_child(&child, job);
    assert_job(&child, statement_read(&child, &source, &reading));
    struct text result = text_new(job);
    text_add(&result, reading.error ? "refused" : reading.rules);
    for (size_t i = 0; i < reading.questions.count && !reading.error; i++) {
        text_add(&result, reading.questions.items[i].error ? "refused question" : "");
    }
    job_end(&child);
    return text_string(&result);
}

/* With `added` before sentence `place`, or if `inside`, before its full stop. */
static const char *joined(struct job *job, const char *const *sentences, size_t place, const char *added,
                          bool inside)
{
    struct text text = text_new(job);
    for (size_t i = 0; sentences[i]; i++) {
        text_format(&text, "%s %s", i == place && !inside ? added : "", sentences[i]);
        if (i == place && inside) {
            text_cut(&text, text.size - 1);
            text_format(&text, "%s.", added);
        }
        text_add(&text, " ");
    }
    text_add(&text, place == sentence_count(sentences) ? added : "");
    return text_string(&text);
}

static const char *plain_reading(struct job *job, const char *const *sentences)
{
    const char *reading = reading_of(job, joined(job, sentences, 0, "", false));
    assert_null(strstr(reading, "refused"));
    return reading;
}

/* Neither an example nor a definition. */
static bool is_binding(const char *sentence)
{
    return !strstr(sentence, "Например") && !strstr(sentence, "Тогда") && !strstr(sentence, "называют");
}

/* Whether the statement is still read as `plain`; or if that is NULL, read at all. */
static size_t count_unnoticed(struct job *job, const char *statement, const char *plain, const char *added,
                              size_t place)
{
    const char *reading = reading_of(job, statement);
    bool unnoticed = plain ? strcmp(reading, plain) == 0 : !strstr(reading, "refused");
    if (unnoticed) {
        print_error("“%s” went unnoticed at sentence %zu\n", added, place);
    }
    return unnoticed;
}

static void a_new_rule_is_never_passed_over(void **state)
{
    size_t unnoticed = 0;
    for (size_t i = 0; i < COUNT_OF(STATEMENTS); i++) {
        plain_reading(*state, STATEMENTS[i]);
        for (size_t rule = 0; rule < COUNT_OF(NEW_RULES); rule++) {
            for (size_t place = 1; place <= sentence_count(STATEMENTS[i]); place++) {
                const char *statement = joined(*state, STATEMENTS[i], place, NEW_RULES[rule], false);
                unnoticed += count_unnoticed(*state, statement, NULL, NEW_RULES[rule], place);
            }
        }
    }
    assert_int_equal(unnoticed, 0);
}

/* Each rule in each disguise, at a place that the seed chooses. */
static void a_disguised_rule_is_never_passed_over(void **state)
{
    struct random random = {21};
    size_t unnoticed = 0;
    for (size_t rule = 0; rule < COUNT_OF(NEW_RULES); rule++) {
        for (size_t i = 0; i < COUNT_OF(DISGUISES); i++) {
            const char *const *sentences = STATEMENTS[random_below(&random, COUNT_OF(STATEMENTS))];
            size_t place = 1 + random_below(&random, sentence_count(sentences));
            struct text added = text_new(*state);
            text_format(&added, "%s%s%s", DISGUISES[i][0], NEW_RULES[rule], DISGUISES[i][1]);
            const char *statement = joined(*state, sentences, place, text_string(&added), false);
            unnoticed += count_unnoticed(*state, statement, NULL, text_string(&added), place);
        }
    }
    assert_int_equal(unnoticed, 0);
}

static void an_exception_is_never_passed_over(void **state)
{
    size_t unnoticed = 0;
    for (size_t i = 0; i < COUNT_OF(STATEMENTS); i++) {
        for (size_t place = 0; STATEMENTS[i][place]; place++) {
            for (size_t j = 0; is_binding(STATEMENTS[i][place]) && j < COUNT_OF(EXCEPTIONS); j++) {
                const char *statement = joined(*state, STATEMENTS[i], place, EXCEPTIONS[j], true);
                unnoticed += count_unnoticed(*state, statement, NULL, EXCEPTIONS[j], place);
            }
        }
    }
    assert_int_equal(unnoticed, 0);
}

/* Before any word at all, outside the example and the definition. */
static void a_negation_is_never_passed_over(void **state)
{
    size_t unnoticed = 0;
    for (size_t i = 0; i < COUNT_OF(STATEMENTS); i++) {
        const char *plain = plain_reading(*state, STATEMENTS[i]);
        const char *whole = joined(*state, STATEMENTS[i], 0, "", false);
        for (size_t place = 0; STATEMENTS[i][place]; place++) {
            const char *sentence = STATEMENTS[i][place];
            const char *end = strstr(whole, sentence) + strlen(sentence);
            const char *begin =
                end - strlen(sentence) + (strstr(sentence, "Задание") ? strlen("Задание 19") : 0);
            for (const char *gap = strchr(begin, ' '); is_binding(sentence) && gap && gap < end;
                 gap = strchr(gap + 1, ' ')) {
                struct text statement = text_new(*state);
                text_format(&statement, "%.*s не%s", (int)(gap - whole), whole, gap);
                const char *context = job_copy(*state, gap, strcspn(gap, ".,"));
                unnoticed += count_unnoticed(*state, text_string(&statement), plain, context, place);
            }
        }
    }
    assert_int_equal(unnoticed, 0);
}

static bool is_letter_start(const char *at)
{
    return (unsigned char)*at == 0xD0 || (unsigned char)*at == 0xD1;
}

static const char *dirtied(struct job *job, const char *clean, struct random *random)
{
    static const char *const SPACES[] = {"\n", "\r\n", "  ", "\u00A0", "\t", " \u200B", " **", "** "};
    static const char *const BREAKS[] = {"-\n", "\u00AD", "- \r\n"};
    static const char *const PAGES[] = {"\n© 2031 Пробный вариант. Страница 3 из 9\n", "\n12\n", "\n\f\n"};
    struct text text = text_new(job);
    for (const char *at = clean; *at; at++) {
        bool within_word = at > clean + 2 && is_letter_start(at) && is_letter_start(at - 2);
        bool between_words =
            *at == ' ' && at > clean + 2 && is_letter_start(at - 2) && is_letter_start(at + 1);
        if (within_word && random_below(random, 40) == 0) {
            text_add(&text, BREAKS[random_below(random, COUNT_OF(BREAKS))]);
        }
        if (*at == ' ' && at > clean && at[-1] == '.' && random_below(random, 6) == 0 &&
            !strchr("0123456789", at[-2])) {
            text_add(&text, PAGES[random_below(random, COUNT_OF(PAGES))]);
        } else if (*at == ' ' && random_below(random, 8) == 0) {
            text_add(&text, SPACES[random_below(random, COUNT_OF(SPACES))]);
        } else if (!between_words || random_below(random, 30) != 0) {
            text_add_char(&text, *at);
        }
    }
    return text_string(&text);
}

/* Glue can make a word that cannot be told from another, so a few refusals are allowed; no misreading is. */
static void dirt_changes_nothing(void **state)
{
    enum { ROUNDS = 150 };
    struct random random = {19};
    size_t refused = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        const char *const *sentences = STATEMENTS[round % COUNT_OF(STATEMENTS)];
        const char *statement = dirtied(*state, joined(*state, sentences, 0, "", false), &random);
        const char *reading = reading_of(*state, statement);
        if (strstr(reading, "refused")) {
            refused++;
        } else if (strcmp(reading, plain_reading(*state, sentences)) != 0) {
            fail_msg("%s\nwas read as\n%s", statement, reading);
        }
    }
    assert_in_range(refused, 0, ROUNDS / 15);
}

/* Were a stem to take "не" as its ending, a glued negation would vanish. */
static void no_word_swallows_a_negation(void **state)
{
    struct lexicon *lexicon = lexicon_new(*state);
    assert_job((struct job *)*state, lexicon != NULL);
    const struct words *const tables[] = {WEAK_WORDS, STRONG_WORDS};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const struct words *words = tables[i]; words->meaning; words++) {
            assert_null(strstr(words->forms, "ё"));
            for (const char *form = words->forms; *form; form += strspn(form, " ")) {
                size_t size = strcspn(form, " -+");
                struct text glued = text_new(*state);
                text_format(&glued, "%.*s%sне", (int)size, form,
                            form[size] == '-'   ? "е"
                            : form[size] == '+' ? "ит"
                                                : "");
                if (size > 2 && lexicon_find(lexicon, glued.bytes, glued.size).meaning) {
                    fail_msg("“%s” is taken for one word", glued.bytes);
                }
                form += strcspn(form, " ");
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {JOB_TEST(a_new_rule_is_never_passed_over),
                                       JOB_TEST(a_disguised_rule_is_never_passed_over),
                                       JOB_TEST(an_exception_is_never_passed_over),
                                       JOB_TEST(a_negation_is_never_passed_over),
                                       JOB_TEST(dirt_changes_nothing),
                                       JOB_TEST(no_word_swallows_a_negation)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
