/* Tells what was read and what was found. The rules are said back from the parsed file, not from the text. */
#include "exam/exam.h"

#include "core/unicode.h"
#include "exam/spelling/report.h"
#include "explain/words/wording.h"
#include "report/data.h"

#include <string.h>

enum { UNDERLINED_MOST = 10 };

static const char *const KIND_NAMES[] = {"position", "move",    "end",   "start",
                                         "question", "example", "aside", "unknown"};

static bool lies_in(struct span inner, struct span outer)
{
    return inner.begin >= outer.begin && inner.begin < outer.end;
}

static void passage_say(struct text *text, const struct exam *exam, const struct passage *passage)
{
    const struct rules *rules = &exam->rules;
    if (passage->error) {
        text_add(text, passage->error->words);
    } else if (passage->kind == PASSAGE_ASIDE) {
        text_say(text,
                 SAY("passed over: it says nothing of the game", "пропущено: об игре здесь ничего нет"));
    } else if (passage->kind == PASSAGE_EXAMPLE) {
        text_say(text, SAY("an example, not a rule", "пример, а не правило"));
    } else if (passage->kind == PASSAGE_MOVE && passage->lines.end == 0) {
        text_say(text, SAY("a condition on the moves", "условие для ходов"));
    } else if (rules->count && passage->kind == PASSAGE_POSITION) {
        position_names_say(text, rules);
    } else if (rules->count && passage->kind == PASSAGE_END) {
        ending_say(text, rules);
    }
    for (size_t i = 0; i < rules->moves.count; i++) {
        if (lies_in(rules->moves.items[i].span, passage->lines)) {
            text_add(text, text->size ? "; " : "");
            move_rule_say(text, rules, &rules->moves.items[i]);
        }
    }
    for (size_t i = 0; i < rules->starts.count; i++) {
        if (lies_in(rules->starts.items[i]->span, passage->lines)) {
            starts_say(text, rules, rules->starts.items[i]);
        }
    }
    for (size_t i = 0; i < rules->questions.count; i++) {
        if (lies_in(rules->questions.items[i].span, passage->lines)) {
            question_say(text, rules, &rules->questions.items[i]);
        }
    }
}

static void write_phrases(struct report *report, const struct exam *exam)
{
    struct text text = text_new(report_job(report));
    data_array(report, "phrases");
    for (size_t i = 0; i < exam->reading.passages.count; i++) {
        const struct passage *passage = &exam->reading.passages.items[i];
        if (passage->span.begin == passage->span.end) {
            continue;
        }
        data_object(report, NULL);
        data_number(report, "begin", (int64_t)passage->span.begin);
        data_number(report, "end", (int64_t)passage->span.end);
        data_string(report, "kind", KIND_NAMES[passage->kind]);
        text_cut(&text, 0);
        passage_say(&text, exam, passage);
        data_string(report, "meaning", text_string(&text));
        size_t size = passage->lines.end - passage->lines.begin;
        data_say(report, "rule",
                 SAY("{0}", "{0}", SLICE(exam->reading.rules + passage->lines.begin, size - (size > 0))));
        data_end(report);
    }
    data_end(report);
}

static void say_rules(struct report *report, const struct exam *exam)
{
    const struct rules *rules = &exam->rules;
    struct text text = text_new(report_job(report));
    rules_report(report, rules);
    for (size_t i = 0; i < rules->starts.count; i++) {
        text_say(&text, i > 1   ? VERBATIM("; ")
                        : i > 0 ? SAY("; in other questions, ", "; в других вопросах — ")
                                : SAY("Play begins at ", "Начальная позиция: "));
        starts_say(&text, rules, rules->starts.items[i]);
    }
    text_add(&text, rules->starts.count ? ". " : "");
    text_say(&text, SAY("{0} moves first.", "Первый ход делает {0}.", PLAYER(rules, 0)));
    if (exam->confirmed && !exam->contradiction) {
        text_say(&text, SAY(" The statement's example agrees with these rules.",
                            " Пример из условия сходится с этими правилами."));
    }
    report_paragraph(report, VERBATIM(text_string(&text)));
}

/* The first refusal is the command's error; the others are worth knowing before the next try. */
static void say_refusal(struct report *report, const struct exam *exam)
{
    size_t told = 0;
    for (size_t i = 0; i < exam->reading.passages.count && told < UNDERLINED_MOST; i++) {
        const struct error *error = exam->reading.passages.items[i].error;
        if (error && error != exam->reading.error) {
            if (!told++) {
                report_paragraph(report, SAY("Also not understood:", "Не понято ещё:"));
            }
            report_item(report, 0,
                        SAY("line {0}, column {1}: {2}", "строка {0}, столбец {1}: {2}", NUMBER(error->line),
                            NUMBER(error->column), STRING(error->words)));
        }
    }
    if (*exam->reading.rules) {
        report_paragraph(
            report,
            SAY("Here is what I did understand. Finish it in a file, and give that to `jocus solve`:",
                "Вот что удалось понять. Допишите остальное в файле и передайте его команде «jocus solve»:"));
        report_code(report, "rules", exam->reading.rules);
    }
}

void exam_report_reading(struct report *report, const struct exam *exam, bool in_prose)
{
    const struct reading *reading = &exam->reading;
    report_section(report, "reading");
    data_string(report, "rules", reading->rules);
    if (report_wants(report, REPORT_DATA)) {
        write_phrases(report, exam);
    }
    if (in_prose && reading->error) {
        say_refusal(report, exam);
    } else if (in_prose && reading->of_words) {
        report_paragraph(
            report,
            reading->misere_words
                ? SAY("The players add letters in turn, spelling out a word from a list. Whoever completes one loses.",
                      "Игроки по очереди дописывают буквы, составляя слово из набора. Кто закончил слово, проигрывает.")
                : SAY("The players add letters in turn, spelling out a word from a list. Whoever completes one wins.",
                      "Игроки по очереди дописывают буквы, составляя слово из набора. Кто закончил слово, выигрывает."));
    } else if (in_prose && exam->rules.count && report_wants(report, REPORT_PROSE)) {
        say_rules(report, exam);
    }
    data_array(report, "notes");
    for (size_t i = 0; i < reading->notes.count; i++) {
        data_string(report, NULL, reading->notes.items[i]);
        if (in_prose && !reading->error) {
            report_paragraph(report, VERBATIM(reading->notes.items[i]));
        }
    }
    data_end(report);
    if (exam->contradiction) {
        report_warning(report, VERBATIM(exam->contradiction));
    }
}

void exam_answer_say(struct text *text, const struct exam *exam, size_t index)
{
    const struct spelling_game *game = exam->findings[index].spelling;
    if (!game) {
        answer_say(text, &exam->rules, &exam->told.answers[index]);
        return;
    }
    text_say(text,
             SAY("{0} wins", "выигрывает {0}", PLAYER(&exam->rules, game->verdict.outcome == OUTCOME_LOSS)));
    for (size_t i = 0; i < game->winning_letters.count; i++) {
        text_say(text, i ? SAY(" or ", " или ") : SAY(", by starting with ", ", начав с буквы "));
        text_add(text, game->winning_letters.items[i]);
    }
}

static void report_finding(struct report *report, const struct exam *exam, size_t index)
{
    const struct finding *finding = &exam->findings[index];
    struct fact name = STRING(question_shown_name(report_job(report), exam->told.answers[index].question));
    if (finding->flaw) {
        report_warning(report, SAY("Question {0} is ill posed: {1}.",
                                   "Вопрос {0} поставлен некорректно: {1}.", name, STRING(finding->flaw)));
    }
    for (size_t i = 0; i < finding->other_count; i++) {
        struct text other = text_new(report_job(report));
        answer_say(&other, &exam->rules, &finding->others[i].answer);
        report_warning(
            report,
            SAY("Question {0} can be read in two ways. I took the usual one: {1}. By the other ({2}), the answer is {3}.",
                "Вопрос {0} можно понять двояко. Я взял обычное прочтение: {1}. При другом ({2}) ответ: {3}.",
                name, PHRASE(finding->others[i].taken), PHRASE(finding->others[i].other),
                STRING(text_string(&other))));
    }
}

void exam_report_answers(struct report *report, const struct exam *exam)
{
    if (exam->reading.of_words) {
        spelling_answers_report(report, exam);
        return;
    }
    solution_report(report, &exam->told);
}

void exam_report_findings(struct report *report, const struct exam *exam)
{
    for (size_t i = 0; i < exam->told.count; i++) {
        report_finding(report, exam, i);
    }
}
