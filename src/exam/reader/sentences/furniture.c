/*
 * What a page, a site or a pupil adds to a statement: headers, credits, keys, programs. Nothing is dropped
 * that holds a word of the game itself.
 */
#include "exam/reader/sentences/lines.h"

#include "exam/words/letters.h"

#include <string.h>

enum { FORMULA_TOKENS_MOST = 12, TITLE_TOKENS_MOST = 8 };

/* From `at` up to the next line, or to the first token of `kinds`. */
static struct clause until_line(const struct layout *layout, const char *kinds)
{
    struct clause line = {layout->at, layout->at + 1};
    while (line.end < layout->all.end && line.end - line.begin < SENTENCE_TOKENS_MOST &&
           !line.end->starts_line &&
           !(token_means(line.end, kinds) && (line.end->capital || !token_means(line.end, "task")))) {
        line.end++;
    }
    return line;
}

static bool ends_line(const struct layout *layout, ptrdiff_t distance)
{
    return !ahead(layout, distance + 1) || ahead(layout, distance + 1)->starts_line;
}

/* "Демонстрационный вариант ЕГЭ 2024 г. 19 / 24", "№ 27416", "Теория игр. Вариант 3". */
static bool skip_furniture(struct layout *layout)
{
    struct clause line = until_line(layout, "task=head");
    bool goes_on = layout->sentence.begin < layout->sentence.end && !line.begin->capital &&
                   token_means(line.begin, "variant");
    if (line.begin->starts_line &&
        strncmp(layout->source->bytes + line.begin->span.begin, "©", strlen("©")) == 0 &&
        !clause_has(line, "move|heap")) {
        layout->at = line.end;
        return true;
    }
    /* "Номер: 4F2A", "Задание С3 (высокий уровень)". */
    bool is_field = line.begin->starts_line && token_means(line.begin, "task") &&
                    token_means(ahead(layout, 1), "colon|with") &&
                    !clause_has(line, "who|what|how_many|player");
    bool is_credit = line.begin->starts_line && line.begin->capital && token_means(line.begin, "furniture") &&
                     clause_has(line, "colon") &&
                     !clause_has(line, "ask|win|name|verb|scaling|player|repeat|forbidden|if|can|test");
    /* "Вариант 3. Ваня Иванов". */
    bool is_title = line.begin->starts_line && line.begin->capital && token_means(line.begin, "variant") &&
                    token_means(ahead(layout, 1), "number") && line.end - line.begin <= TITLE_TOKENS_MOST &&
                    !clause_has(line, "verb|scaling|move|win|lose|colon|plus|star");
    if (is_credit || is_title) {
        layout->at = line.end;
        return true;
    }
    if (goes_on || !(is_field || clause_has(line, "furniture|numero|variant")) ||
        clause_has(line, GAME_WORDS) || (token_means(line.begin, "numero") && is_task(ahead(layout, 1)))) {
        return false;
    }
    layout->at = line.end;
    return true;
}

/* A pupil's program under the statement: lines with no Russian in them, from one that has a Latin word. */
static bool skip_code(struct layout *layout)
{
    struct clause line = until_line(layout, "");
    struct span span = clause_span(line);
    const char *bytes = layout->source->bytes + span.begin;
    bool has_russian =
        memchr(bytes, 0xD0, span.end - span.begin) || memchr(bytes, 0xD1, span.end - span.begin);
    bool opens_in_latin = token_means(line.begin, "furniture") && is_latin((uint32_t)*bytes);
    layout->in_code =
        line.begin->starts_line &&
        (has_russian ? layout->in_code && opens_in_latin : layout->in_code || clause_has(line, "furniture"));
    layout->at = layout->in_code ? line.end : layout->at;
    return layout->in_code;
}

/* "(А. Носкин)", "(ЕГЭ-2022)". */
static bool skip_credit(struct layout *layout)
{
    if (!token_means(layout->at, "open")) {
        return false;
    }
    struct clause credit = until_line(layout, "close");
    bool is_closed = credit.end < layout->all.end && token_means(credit.end, "close");
    const struct token *first = ahead(layout, 1);
    if (!is_closed || !(first->capital || token_means(first, "numero|furniture|number|variable")) ||
        clause_has(credit, GAME_WORDS) || clause_has(credit, "not|test|round|rounding|except") ||
        (!clause_stray(credit, "open|number|variable|semicolon") && clause_has(credit, "comma|semicolon"))) {
        return false;
    }
    layout->at = credit.end + 1;
    return true;
}

/* "Задание 20", "№ 20" or "20." at the head of a line. */
static bool is_at_usual_label(const struct layout *layout)
{
    bool is_named = token_means(layout->at, "task=head|numero");
    return layout->at->starts_line &&
           (is_named ? is_task(ahead(layout, 1))
                     : is_task(layout->at) && token_means(ahead(layout, 1), "stop|colon") &&
                           ahead(layout, 2) && ahead(layout, 2)->capital);
}

/* "Ответ: ____", with or without a key; a worked solution, up to the next task; a marking scheme. */
static bool skip_key(struct layout *layout)
{
    if (layout->at->starts_line && clause_has(until_line(layout, ""), "marking")) {
        do {
            layout->at++;
        } while (layout->at < layout->all.end && !is_at_usual_label(layout));
        return true;
    }
    bool is_heading =
        layout->at->capital && (token_means(ahead(layout, 1), "colon|stop") || ends_line(layout, 0));
    if (!is_heading || !token_means(layout->at, "answer|solution")) {
        return false;
    }
    /* "Пояснение: …" within a line, or before any question, may be a part of the problem. */
    bool is_solution = token_means(layout->at, "solution") && layout->has_question &&
                       !(token_means(layout->at, "solution=note") && token_means(ahead(layout, 1), "colon") &&
                         !ends_line(layout, 1));
    layout->at++;
    while (layout->at < layout->all.end &&
           (is_solution
                ? !(token_means(layout->at, "task=head") && layout->at->capital) && !is_at_usual_label(layout)
                : !layout->at->starts_line &&
                      token_means(layout->at, "colon|number|comma|semicolon|stop|dash|and"))) {
        layout->at++;
    }
    return true;
}

/* "Задания 19–21", and the rest of such a heading: "Вопросы 19-21 к следующим задачам:". */
static bool skip_heading(struct layout *layout)
{
    ptrdiff_t first = token_means(layout->at, "task");
    first += token_means(ahead(layout, first), "numero");
    if (!is_task(ahead(layout, first)) || !token_means(ahead(layout, first + 1), "dash|comma") ||
        !is_task(ahead(layout, first + 2))) {
        return false;
    }
    struct clause heading = until_line(layout, "stop|colon|open");
    if (!clause_has(heading, GAME_WORDS) && !clause_has(heading, "player")) {
        layout->at = heading.end;
        return true;
    }
    for (layout->at += first; is_task(ahead(layout, 0)) || token_means(ahead(layout, 0), "dash|comma");) {
        layout->at++;
    }
    return true;
}

/* "12 / 18" alone on its line, which may fall inside a sentence. */
static bool skip_page_number(struct layout *layout)
{
    bool is_page = token_means(layout->at, "number") && token_means(ahead(layout, 1), "slash") &&
                   token_number(ahead(layout, 2), 0) > 4 && ends_line(layout, 2);
    layout->at += is_page ? 3 : 0;
    return is_page;
}

/* Page numbers, the numbers of a list, and what is left of other things. */
static bool skip_litter(struct layout *layout)
{
    struct clause line = until_line(layout, "task=head");
    if (layout->at->starts_line && !clause_stray(line, "number|slash|stop|equals|unknown=sign") &&
        clause_has(line, "number|unknown|dash|equals") &&
        !clause_has(line, "player|item|figure|position|board|play|be")) {
        layout->at = line.end;
        return true;
    }
    /* "С3." is the old name of the task. */
    if (token_means(layout->at, "with") && token_means(ahead(layout, 1), "number=3") &&
        token_means(ahead(layout, 2), "stop")) {
        layout->at += 2;
        return true;
    }
    /* "Вопрос (задание 21)". */
    if (token_means(layout->at, "task") && token_means(ahead(layout, 1), "open") &&
        token_means(ahead(layout, 2), "task")) {
        layout->at += 2;
        return true;
    }
    bool is_icon =
        token_means(layout->at, "variable") && layout->at->starts_line && line.end == layout->at + 1;
    bool is_lead = token_means(layout->at, "number|task|variable=C3") &&
                   (token_means(ahead(layout, 1), "stop|colon") ||
                    (!layout->sentences->count && ahead(layout, 1) && ahead(layout, 1)->capital));
    if (is_icon || is_lead || token_means(layout->at, "stop|colon|unknown=sign|star|plus|slash|close|dash") ||
        (token_means(layout->at, "bullet") &&
         (is_task(ahead(layout, 1)) || token_means(ahead(layout, 1), "task")))) {
        layout->at++;
        return true;
    }
    return false;
}

bool skip_heading_or_code(struct layout *layout)
{
    return skip_code(layout) || skip_heading(layout);
}

bool skip_between_sentences(struct layout *layout)
{
    return skip_key(layout) || skip_credit(layout) || skip_furniture(layout) || skip_litter(layout);
}

bool skip_inside_sentence(struct layout *layout)
{
    return layout->at->starts_line && !token_means(layout->at, "task=head") &&
           (skip_furniture(layout) || skip_page_number(layout));
}

/* How many tokens at `at` are a formula, a sign to a line, that the next line says again; as KaTeX is copied.
 */
static ptrdiff_t doubled_size(const struct token *at, const struct token *end)
{
    for (ptrdiff_t size = 1;
         size <= FORMULA_TOKENS_MOST && 2 * size <= end - at && at[size - 1].starts_line &&
         token_means(at + size - 1, "number|variable|sign|equals|plus|open|close|comma|semicolon");
         size++) {
        bool same = at[size].starts_line;
        for (ptrdiff_t i = 0; same && i < size; i++) {
            same = at[i].meaning == at[size + i].meaning && strcmp(at[i].value, at[size + i].value) == 0;
        }
        if (same) {
            return size;
        }
    }
    return 0;
}

/* "2 (два)". */
static bool is_spelled_out(const struct token *at, const struct token *end)
{
    return end - at > 3 && token_means(at, "number") && token_means(at + 1, "open") &&
           token_means(at + 2, "number") && token_means(at + 3, "close") &&
           strcmp(at->value, at[2].value) == 0;
}

void drop_doubled_formulas(token_array *tokens)
{
    size_t kept = 0;
    for (size_t i = 0; i < tokens->count; i++) {
        size_t doubled = (size_t)doubled_size(tokens->items + i, tokens->items + tokens->count);
        i += doubled;
        tokens->items[kept] = tokens->items[i];
        tokens->items[kept++].starts_line &= !doubled;
        i += is_spelled_out(tokens->items + i, tokens->items + tokens->count) ? 3 : 0;
    }
    tokens->count = kept;
}
