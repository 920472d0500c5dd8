/*
 * What a page, a site or a pupil adds to a statement: headers, credits, keys, programs. This finds where
 * they lie, and harmless.c says what they may hold.
 */
#include "exam/reader/sentences/lines.h"

#include "exam/reader/sentences/harmless.h"
#include "exam/words/letters.h"

#include <string.h>

enum { FORMULA_TOKENS_MOST = 12 };

#define KEY_WORDS "colon|number|marker|comma|semicolon|stop|dash|and"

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

static bool skip_caption(struct layout *layout, struct clause caption)
{
    bool is_harmless = is_caption(caption, layout->in_game);
    layout->at = is_harmless ? caption.end : layout->at;
    return is_harmless;
}

/* "Демонстрационный вариант ЕГЭ 2024 г. 19 / 24", "№ 27416", "Теория игр. Вариант 3", "Номер: 4F2A". */
static bool skip_furniture(struct layout *layout)
{
    struct clause line = until_line(layout, "task=head");
    bool goes_on = layout->sentence.begin < layout->sentence.end && !line.begin->capital &&
                   token_means(line.begin, "variant");
    bool is_field = line.begin->starts_line && token_means(line.begin, "task") &&
                    token_means(ahead(layout, 1), "colon|with");
    return !goes_on && (is_field || clause_has(line, "furniture|legal|numero|variant")) &&
           !(token_means(line.begin, "numero") && is_task(ahead(layout, 1))) && skip_caption(layout, line);
}

/* Whether the bytes of a line have any of these before its first Russian letter. */
static bool opens_with_any(const struct layout *layout, struct clause line, const char *signs)
{
    struct span span = clause_span(line);
    const char *bytes = layout->source->bytes;
    for (size_t i = span.begin; i < span.end && !strchr("\xD0\xD1", bytes[i]); i++) {
        if (strchr(signs, bytes[i])) {
            return true;
        }
    }
    return false;
}

/* A pupil's program under the statement. Its Russian, if it has any, is in comments and strings. */
static bool skip_code(struct layout *layout)
{
    struct clause line = until_line(layout, "");
    struct span span = clause_span(line);
    const char *bytes = layout->source->bytes + span.begin;
    bool has_russian =
        memchr(bytes, 0xD0, span.end - span.begin) || memchr(bytes, 0xD1, span.end - span.begin);
    bool opens_in_latin = token_means(line.begin, "furniture") && is_latin((uint32_t)*bytes);
    bool is_code = has_russian ? layout->in_code && opens_in_latin && opens_with_any(layout, line, "#\"'")
                               : layout->in_code ||
                                     (clause_has(line, "furniture") && opens_with_any(layout, line, "(=*<"));
    layout->in_code = line.begin->starts_line && is_code;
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
    if (credit.end == layout->all.end || !token_means(credit.end++, "close")) {
        return false;
    }
    const struct token *first = ahead(layout, 1);
    if (is_credit(credit, layout->in_game) &&
        (first->capital || token_means(first, "numero|furniture|number|variable"))) {
        layout->at = credit.end;
        return true;
    }
    return false;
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

static bool is_at_heading(const struct layout *layout, const char *kinds)
{
    return token_means(layout->at, kinds) && layout->at->capital &&
           (token_means(ahead(layout, 1), "colon|stop") || ends_line(layout, 0));
}

/* Past "Ответ: 17", "Ответ к заданию 20: 31, 36" or "Ключ: 19) 12; 20) 41", if that is at `at`; else NULL. */
static struct token *key_end(const struct layout *layout)
{
    ptrdiff_t lead = token_means(layout->at, "perfect"); /* "Правильный ответ" */
    if (!token_means(ahead(layout, lead), "answer") || !layout->at->capital) {
        return NULL;
    }
    struct clause key = {layout->at + lead, layout->at + lead + 1};
    while (key.end < layout->all.end && !key.end->starts_line &&
           token_means(key.end, "to|for|on|task|numero|number|furniture")) {
        key.end++;
    }
    key.end = key.end < layout->all.end && token_means(key.end, "colon") ? key.end : key.begin + 1;
    if (key.end < layout->all.end && !key.end->starts_line && !token_means(key.end, "colon|stop")) {
        return NULL;
    }
    while (key.end < layout->all.end && !key.end->starts_line && token_means(key.end, KEY_WORDS)) {
        key.end++;
    }
    /* Under the heading, a line may be given to each answer: "20 — 27, 30". */
    for (struct layout next = *layout; key.end < layout->all.end && key.end->starts_line;) {
        next.at = key.end;
        struct clause line = until_line(&next, "");
        if (clause_count(line, "number|marker") < 2 ||
            clause_count(line, KEY_WORDS) < (size_t)(line.end - line.begin)) {
            break;
        }
        key.end = line.end;
    }
    return key.end;
}

/* A key, or the blank for one. Before any question, "Решение:" and "Пояснение:" head nothing. */
static bool skip_key(struct layout *layout)
{
    struct token *end = is_at_heading(layout, "solution") ? layout->at + 1 : key_end(layout);
    layout->at = end ? end : layout->at;
    return end != NULL;
}

bool take_solution(struct layout *layout, struct token *solution)
{
    bool is_headed = is_at_heading(layout, "solution");
    struct clause line = until_line(layout, "");
    struct token *word = clause_find(line, "solution");
    if (!layout->has_question ||
        !(is_headed || (word && line.begin->starts_line && is_caption(line, true)))) {
        return false;
    }
    struct clause text = {layout->at, layout->at};
    for (layout->at++; layout->at < layout->all.end && !is_at_usual_label(layout) &&
                       !(token_means(layout->at, "task=head") && layout->at->capital);
         layout->at++) {
        struct token *end = key_end(layout);
        text.end = end && clause_has((struct clause){layout->at, end}, "number") ? end : text.end;
    }
    bool is_closed =
        text.end > text.begin && token_means(word, "solution=") && !clause_has(text, "ask=order");
    text.end = is_closed ? text.end : layout->at;
    *solution = *word;
    solution->span = clause_span(text);
    solution->value = is_closed ? "closed" : "open";
    bool is_solution = (is_closed || is_headed) && !is_caption(text, true);
    layout->at = is_solution ? text.end : text.begin;
    return is_solution;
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
    if (first && skip_caption(layout, until_line(layout, "stop|colon|open"))) {
        return true;
    }
    for (layout->at += first; is_task(ahead(layout, 0)) || token_means(ahead(layout, 0), "dash|comma");) {
        layout->at++;
    }
    return true;
}

/* "12 / 18" or "— 12 —" alone on its line, which may fall inside a sentence. */
static bool skip_page_number(struct layout *layout)
{
    bool is_fraction = token_means(layout->at, "number") && token_means(ahead(layout, 1), "slash") &&
                       token_number(ahead(layout, 2), 0) > 4;
    bool is_framed = token_means(layout->at, "dash") && token_means(ahead(layout, 1), "number") &&
                     token_means(ahead(layout, 2), "dash");
    bool is_page = (is_fraction || is_framed) && ends_line(layout, 2);
    layout->at += is_page ? 3 : 0;
    return is_page;
}

/* Page numbers, the numbers of a list, and what is left of other things. */
static bool skip_litter(struct layout *layout)
{
    struct clause line = until_line(layout, "task=head");
    if (layout->at->starts_line && !clause_stray(line, "number|slash|stop|equals|unknown=sign") &&
        clause_has(line, "number|unknown|dash|equals") &&
        clause_count(line, "number|slash|stop|equals|unknown|dash|comma|colon|from") ==
            (size_t)(line.end - line.begin) &&
        !(token_means(line.begin, "dash") && line.end - line.begin == 2)) {
        layout->at = line.end;
        return true;
    }
    /* "С3." is the old name of the task. */
    if (token_means(layout->at, "with") && token_means(ahead(layout, 1), "number=3") &&
        (token_means(ahead(layout, 2), "stop") || ends_line(layout, 1))) {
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
    /* "+3" and "*2" are moves. */
    bool is_stray_sign = token_means(layout->at, "stop|colon|unknown=sign|close") ||
                         (token_means(layout->at, "star|plus|slash|dash") &&
                          (!token_means(ahead(layout, 1), "number") || is_task(ahead(layout, 1)) ||
                           ahead(layout, 1)->span.begin > layout->at->span.end));
    if (is_icon || is_lead || is_stray_sign ||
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
