/*
 * One pass over the tokens. Where a sentence may begin, labels, keys and credits are taken off; a line
 * of page furniture is dropped wherever it falls. Nothing is dropped that holds a word of the game itself.
 */
#include "exam/reader/layout.h"

#include "exam/words/letters.h"

#include <string.h>

enum { SENTENCE_TOKENS_MOST = 600, LABEL_MOST = 999, FORMULA_TOKENS_MOST = 12, HEADING_TOKENS_MOST = 8 };

static const char GAME_WORDS[] =
    "verb|scaling|win|won|lose|heap|heaps|move|end|ask|name|whose|item|sign|more|less|"
    "cannot|forbidden|if|can|min=|max=|repeat";

struct layout {
    struct job *job;
    sentence_array *sentences;
    const struct meaning *bullet;
    struct clause all;
    struct token *at;
    struct clause sentence; /* being gathered; it never overtakes `at` */
    struct label label;
    const struct source *source;
    bool in_code;
};

static struct token *ahead(const struct layout *layout, ptrdiff_t distance)
{
    return clause_at(layout->all, layout->at - layout->all.begin + distance);
}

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

static bool is_task(const struct token *token)
{
    return token_means(token, "number") && is_usual_task(token_number(token, 0));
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
                     clause_has(line, "colon") && !clause_has(line, "ask|win|name|verb|scaling|player");
    if (is_credit) {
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
        clause_has(credit, GAME_WORDS) || clause_has(credit, "not|test|round|rounding") ||
        (!clause_stray(credit, "open|number|variable|semicolon") && clause_has(credit, "comma|semicolon"))) {
        return false;
    }
    layout->at = credit.end + 1;
    return true;
}

/* "Ответ: ____", with or without a key; a worked solution, up to the next task; a marking scheme. */
static bool skip_key(struct layout *layout)
{
    if (layout->at->starts_line && clause_has(until_line(layout, ""), "marking")) {
        layout->at = layout->all.end;
        return true;
    }
    bool is_heading =
        layout->at->capital && (token_means(ahead(layout, 1), "colon|stop") || ends_line(layout, 0));
    if (!is_heading || !token_means(layout->at, "answer|solution")) {
        return false;
    }
    bool is_solution = token_means(layout->at++, "solution");
    while (layout->at < layout->all.end &&
           (is_solution ? !token_means(layout->at, "task=head") || !layout->at->capital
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

/* Whether the item of a list that begins at `token` is a question of its own. */
static bool opens_question(const struct layout *layout, struct token *token)
{
    struct clause item = {token, token};
    while (item.end < layout->all.end && item.end - item.begin < SENTENCE_TOKENS_MOST &&
           !token_means(item.end, "stop|semicolon|marker")) {
        item.end++;
    }
    return clause_has(item, "ask|known|who|what|how_many|won") ||
           (item.begin == item.end && token_means(ahead(layout, item.end - layout->at), "marker"));
}

static bool take_numbered_label(struct layout *layout)
{
    bool is_named = token_means(layout->at, "task=head|numero");
    ptrdiff_t size = is_named + (is_named && token_means(ahead(layout, 1), "numero"));
    const struct token *number = ahead(layout, size);
    const struct token *next = ahead(layout, ++size);
    if (!token_means(number, "number|marker") || token_number(number, 0) <= 0 ||
        token_number(number, 0) > LABEL_MOST) {
        return false;
    }
    /* "19 задание", "Задание 19 из 27". */
    ptrdiff_t tail = is_named
                         ? 2 * (token_means(next, "from") && token_means(ahead(layout, size + 1), "number"))
                         : token_means(next, "task=head");
    bool is_marked = tail || token_means(number, "marker") || token_means(next, "stop|colon|marker|dash");
    bool is_usual = is_usual_task(token_number(number, 0));
    bool stands_alone = is_usual && next && (next->capital || next->starts_line);
    /* "1б.", whose letter has been taken for a word. */
    bool has_letter = (is_named || number->starts_line) && token_means(next, "unknown|while|in") &&
                      next->span.end - next->span.begin <= strlen("а") &&
                      token_means(ahead(layout, size + 1), "stop");
    if (!is_named && !stands_alone && !has_letter &&
        !(is_marked && (is_usual || opens_question(layout, layout->at + size + token_means(next, "stop"))))) {
        return false;
    }
    /* Several numbers in a column have lost their places. */
    bool doubtful = !is_named && !is_marked && !has_letter;
    bool is_column = doubtful && layout->label.doubtful;
    if (!doubtful || !layout->label.number || is_column) {
        layout->label = (struct label){is_column ? 0 : token_number(number, 0), '\0', doubtful};
    }
    layout->at += size + tail;
    if (has_letter) {
        layout->label.letter = (char)(token_means(next, "while") ? 'a' : token_means(next, "in") ? 'c' : 'b');
        layout->at++;
    }
    return true;
}

static bool take_lettered_label(struct layout *layout)
{
    char letter = *layout->at->value;
    if (!token_means(layout->at, "marker") || letter < 'a' ||
        !(layout->label.number || opens_question(layout, layout->at + 1))) {
        return false;
    }
    layout->label.letter = letter;
    layout->at++;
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
    if (layout->at->starts_line && !clause_stray(line, "number|slash|stop|unknown=sign") &&
        clause_has(line, "number|unknown|dash") &&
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

static bool end_sentence(struct layout *layout)
{
    struct sentence sentence = {layout->sentence, layout->label};
    layout->sentence.begin = layout->sentence.end;
    if (!clause_stray(sentence.clause, "stop|bullet|semicolon")) {
        return true;
    }
    layout->label = (struct label){0};
    return array_push(layout->job, layout->sentences, sentence);
}

/* A full stop may be lost, but a capital or a label still shows where a sentence begins. */
static bool begins_sentence(const struct layout *layout)
{
    const struct token *token = layout->at;
    const struct token *last = layout->sentence.end - 1;
    if (token_means(token, "marker|number") && token->starts_line && token_means(last, "colon")) {
        return clause_has(layout->sentence, "perform");
    }
    /* In a comment of a program there may be neither. */
    bool is_label =
        token_means(token, "marker") || token_means(ahead(layout, 1), "colon|ask|known|task=head") ||
        token_means(ahead(layout, 2), "ask|known") ||
        (token_means(ahead(layout, 1), "stop") && token_means(last, "number|variable|close|name|whose|move"));
    if (token->starts_line && is_label && is_usual_task(token_number(token, 0))) {
        return true;
    }
    if (token_means(token, "describe")) {
        return clause_has(layout->sentence, "ask|what|who");
    }
    /* A title or a greeting ends with its line, whatever follows. */
    if (token->starts_line && token->capital && (token_means(last, "colon") || !last->meaning->weak) &&
        !clause_has(layout->sentence, GAME_WORDS) &&
        !clause_has(layout->sentence, "number|variable|player")) {
        return true;
    }
    if (!token->capital || token_means(token, "name|whose|variable|ordinal|unknown")) {
        return false;
    }
    return token_means(token, "task=head|ask") || !token_means(last, "bullet|open|colon|dash|comma|or|and");
}

static void keep_token(struct layout *layout)
{
    struct token token = *layout->at;
    const struct token *last =
        layout->sentence.begin < layout->sentence.end ? layout->sentence.end - 1 : NULL;
    bool opens_item =
        token_means(last, "colon|semicolon") || (token.starts_line && token_means(last, "comma|or|can"));
    bool is_numbered = token_means(&token, "number|variable") && token_means(ahead(layout, 1), "stop") &&
                       token_number(&token, token.starts_line ? 0 : 10) < 10 &&
                       (opens_item || (token.starts_line && ahead(layout, 2) &&
                                       token_means(ahead(layout, 2), "verb|scaling")));
    if (is_numbered || token_means(&token, "marker") || (token_means(&token, "dash") && opens_item)) {
        token.meaning = layout->bullet;
    }
    layout->at += 1 + is_numbered;
    *layout->sentence.end++ = token;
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

static void drop_doubled_formulas(token_array *tokens)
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

bool layout_sentences(struct job *job, struct lexicon *lexicon, const struct source *source,
                      token_array *tokens, sentence_array *sentences)
{
    if (!tokens->count) {
        return true;
    }
    drop_doubled_formulas(tokens);
    struct token *first = tokens->items;
    struct layout layout = {.job = job,
                            .sentences = sentences,
                            .bullet = lexicon_meaning(job, lexicon, "bullet", strlen("bullet")),
                            .all = {first, first + tokens->count},
                            .at = first,
                            .sentence = {first, first},
                            .source = source};
    bool done = layout.bullet != NULL;
    while (done && layout.at < layout.all.end) {
        ptrdiff_t size = layout.sentence.end - layout.sentence.begin;
        if (size == 0 && (skip_code(&layout) || skip_heading(&layout) || take_numbered_label(&layout) ||
                          take_lettered_label(&layout) || skip_key(&layout) || skip_credit(&layout) ||
                          skip_furniture(&layout) || skip_litter(&layout))) {
            continue;
        }
        if (size > 0 && layout.at->starts_line && !token_means(layout.at, "task=head") &&
            (skip_furniture(&layout) || skip_page_number(&layout))) {
            continue;
        }
        if (size > 0 && (size == SENTENCE_TOKENS_MOST || begins_sentence(&layout))) {
            done = end_sentence(&layout);
            continue;
        }
        keep_token(&layout);
        done = !token_means(layout.sentence.end - 1, "stop") || end_sentence(&layout);
    }
    return done && end_sentence(&layout);
}
