/* One pass over the tokens, which takes labels off where a sentence may begin, and finds where it ends. */
#include "exam/reader/sentences/lines.h"

#include "exam/reader/sentences/harmless.h"

#include <string.h>

enum { LABEL_MOST = 999 };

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
    /* "Вопрос 1 (задание 19)". */
    if (token_means(ahead(layout, 0), "open") && token_means(ahead(layout, 1), "task") &&
        is_usual_task(token_number(ahead(layout, 2), 0)) && token_means(ahead(layout, 3), "close")) {
        layout->label.number = token_number(ahead(layout, 2), 0);
        layout->at += 4;
    }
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

static bool end_sentence(struct layout *layout)
{
    struct sentence sentence = {layout->sentence, layout->label};
    layout->sentence.begin = layout->sentence.end;
    if (!clause_stray(sentence.clause, PUNCTUATION)) {
        struct token *telling = find_telling_word(sentence.clause, layout->in_game);
        if (!telling) {
            return true;
        }
        *telling =
            (struct token){layout->unknown, "rule", telling->span, telling->starts_line, telling->capital};
    }
    layout->in_game |= clause_has(sentence.clause, "verb|scaling|heap|heaps|item|opener|move") &&
                       !is_caption(sentence.clause, false);
    layout->label = (struct label){0};
    layout->has_question |= clause_has(sentence.clause, "ask|what|how_many|stop=?");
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
        (is_caption(layout->sentence, layout->in_game) ||
         !clause_stray(layout->sentence, "task|answer|solution|example|perform|describing"))) {
        return true;
    }
    if (!token->capital || token_means(token, "name|whose|variable|ordinal|unknown") ||
        (token_means(token, "furniture") && !token->starts_line)) {
        return false;
    }
    return token_means(token, "task=head|ask") ||
           !token_means(last, "bullet|open|colon|dash|comma|or|and|in");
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
                            .unknown = lexicon_meaning(job, lexicon, "unknown", strlen("unknown")),
                            .all = {first, first + tokens->count},
                            .at = first,
                            .sentence = {first, first},
                            .source = source};
    bool done = layout.bullet && layout.unknown;
    while (done && layout.at < layout.all.end) {
        ptrdiff_t size = layout.sentence.end - layout.sentence.begin;
        struct token solution;
        if (!size && take_solution(&layout, &solution)) {
            *layout.sentence.end++ = solution;
            done = end_sentence(&layout);
            continue;
        }
        if (size > 0 ? skip_inside_sentence(&layout)
                     : skip_heading_or_code(&layout) || take_numbered_label(&layout) ||
                           take_lettered_label(&layout) || skip_between_sentences(&layout)) {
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
