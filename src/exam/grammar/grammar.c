/*
 * Applies a table of rules. A sentence holds few of the meanings, so most rules are dismissed by a look at
 * which are present, and the rest are matched by backtracking, no deeper than a pattern is long.
 */
#include "exam/grammar/grammar.h"

#include "core/text.h"
#include "exam/words/letters.h"

#include <string.h>

enum { ELEMENTS_MOST = 12, SKIPPED_MOST = 10 };

struct kind {
    const char *value; /* NULL for any */
    uint16_t value_size;
    uint16_t meaning;
};

struct element {
    uint16_t first_kind, end_kind;
    bool optional, adjacent, kept, absent;
};

enum shape { IN_ORDER, OF_PART, OF_SENTENCE };

struct rule {
    const struct meaning *meaning;
    const char *value;
    enum shape shape;
    uint16_t first_element, count;
};

struct grammar {
    const struct lexicon *lexicon;
    const struct meaning *filler;
    ARRAY(struct rule) rules;
    ARRAY(struct element) elements;
    ARRAY(struct kind) kinds;
};

static bool take_mark(const char **text, char mark)
{
    bool found = **text == mark;
    *text += found;
    return found;
}

static enum shape take_shape(const char **text)
{
    const char *colon = strchr(*text, ':');
    enum shape shape = !colon ? IN_ORDER : **text == 'p' ? OF_PART : OF_SENTENCE;
    *text = colon ? colon + strlen(": ") : *text;
    return shape;
}

/* Returns what follows the element, or NULL on failure. */
static const char *add_element(struct job *job, struct grammar *grammar, struct lexicon *lexicon,
                               const char *text)
{
    struct element element = {.first_kind = (uint16_t)grammar->kinds.count};
    element.adjacent = take_mark(&text, '.');
    element.kept = take_mark(&text, '~');
    element.absent = take_mark(&text, '!');
    do {
        size_t size = 0;
        while (is_latin((uint32_t)text[size]) || text[size] == '_') {
            size++;
        }
        const struct meaning *meaning = lexicon_meaning(job, lexicon, text, size);
        if (!meaning) {
            return NULL;
        }
        struct kind kind = {.meaning = (uint16_t)(meaning - lexicon->meanings)};
        text += size;
        if (take_mark(&text, '=')) {
            kind.value = text;
            kind.value_size = (uint16_t)strcspn(text, "|? ");
            text += kind.value_size;
        }
        if (!array_push(job, &grammar->kinds, kind)) {
            return NULL;
        }
    } while (take_mark(&text, '|'));
    element.optional = take_mark(&text, '?');
    element.end_kind = (uint16_t)grammar->kinds.count;
    take_mark(&text, ' ');
    return array_push(job, &grammar->elements, element) ? text : NULL;
}

struct grammar *grammar_new(struct job *job, struct lexicon *lexicon, const struct phrase_rule *table)
{
    struct grammar *grammar = job_alloc(job, 1, sizeof *grammar);
    if (!grammar) {
        return NULL;
    }
    grammar->lexicon = lexicon;
    grammar->filler = lexicon_meaning(job, lexicon, "filler", strlen("filler"));
    for (; table->pattern; table++) {
        const char *text = table->pattern;
        struct rule rule = {lexicon_meaning(job, lexicon, table->meaning, strlen(table->meaning)),
                            table->value, take_shape(&text), (uint16_t)grammar->elements.count, 0};
        for (; text && *text && rule.count < ELEMENTS_MOST; rule.count++) {
            text = add_element(job, grammar, lexicon, text);
        }
        if (text && *text) {
            job_fail(job, JOCUS_LIMIT,
                     SAY("The pattern “{0}” is too long.", "Образец «{0}» слишком длинный.",
                         STRING(table->pattern)));
        }
        if (!job_ok(job) || !array_push(job, &grammar->rules, rule)) {
            return NULL;
        }
    }
    return grammar;
}

struct match {
    const struct grammar *grammar;
    const struct element *elements;
    size_t count;
    struct token *end; /* of the clause */
    struct token *found[ELEMENTS_MOST];
};

static bool fits(const struct grammar *grammar, const struct element *element, const struct token *token)
{
    ptrdiff_t meaning = token->meaning - grammar->lexicon->meanings;
    for (size_t i = element->first_kind; i < element->end_kind; i++) {
        const struct kind *kind = &grammar->kinds.items[i];
        if (kind->meaning == meaning &&
            (!kind->value || (strncmp(token->value, kind->value, kind->value_size) == 0 &&
                              token->value[kind->value_size] == '\0'))) {
            return true;
        }
    }
    return false;
}

/* NOLINTNEXTLINE(misc-no-recursion): one level for each element of a pattern. */
static bool match_from(struct match *match, size_t index, struct token *token, bool begun)
{
    if (index == match->count) {
        return true;
    }
    const struct element *element = &match->elements[index];
    match->found[index] = NULL;
    if (element->absent) {
        return token == match->end || !fits(match->grammar, element, token);
    }
    ptrdiff_t reach = begun ? SKIPPED_MOST : 0;
    for (struct token *next = token; next < match->end && next - token <= reach; next++) {
        if (fits(match->grammar, element, next) && match_from(match, index + 1, next + 1, true)) {
            match->found[index] = next;
            return true;
        }
        if (element->adjacent ? next->meaning != match->grammar->filler : !next->meaning->weak) {
            break;
        }
    }
    return element->optional && match_from(match, index + 1, token, begun);
}

static const char *fill_value(struct job *job, const char *template, const struct match *match)
{
    if (!strchr(template, '$')) {
        return template;
    }
    struct text value = text_new(job);
    for (; *template; template ++) {
        if (*template != '$') {
            text_add_char(&value, *template);
        } else if (match->found[*++template - '1']) {
            text_add(&value, match->found[*template - '1']->value);
        }
    }
    return text_string(&value);
}

/* Makes one token of those from `first` to `last`. */
static void merge(struct job *job, const struct rule *rule, struct match *match, struct token *first,
                  struct token *last)
{
    first->value = fill_value(job, rule->value, match);
    first->meaning = rule->meaning;
    first->span.end = last->span.end;
    memmove(first + 1, last + 1, (size_t)(match->end - (last + 1)) * sizeof *last);
    match->end -= last - first;
}

/* Replaces the tokens that were matched and not kept. Returns whether there were several. */
static bool replace(struct job *job, const struct rule *rule, struct match *match)
{
    struct token *first = NULL;
    struct token *last = NULL;
    for (size_t i = 0; i < match->count; i++) {
        if (match->found[i] && !match->elements[i].kept) {
            first = first ? first : match->found[i];
            last = match->found[i];
        }
    }
    if (first) {
        merge(job, rule, match, first, last);
    }
    return last != first;
}

static bool apply_in_order(struct job *job, const struct rule *rule, struct match *match, struct token *token)
{
    bool applied = false;
    for (; token < match->end; token++) {
        /* A rule is tried again on its own result, which is how lists grow. */
        for (bool again = true; again && match_from(match, 0, token, false); applied = true) {
            again = replace(job, rule, match);
        }
    }
    return applied;
}

static bool is_made_of(struct match *match, struct clause stretch)
{
    memset(match->found, 0, sizeof match->found);
    for (struct token *token = stretch.begin; token < stretch.end; token++) {
        bool is_placed = token->meaning->weak || token_means(token, PUNCTUATION);
        for (size_t i = 0; i < match->count; i++) {
            if (fits(match->grammar, &match->elements[i], token)) {
                match->found[i] = match->found[i] ? match->found[i] : token;
                is_placed = true;
            }
        }
        if (!is_placed) {
            return false;
        }
    }
    for (size_t i = 0; i < match->count; i++) {
        if (!match->found[i] && !match->elements[i].optional) {
            return false;
        }
    }
    return true;
}

static bool apply_in_any_order(struct job *job, const struct rule *rule, struct match *match,
                               struct token *token)
{
    bool applied = false;
    while (token < match->end) {
        struct token *mark =
            clause_find((struct clause){token, match->end},
                        rule->shape == OF_PART ? PUNCTUATION : "stop|colon|semicolon|open|close|namely");
        struct clause stretch = {token, mark ? mark : match->end};
        if (is_made_of(match, stretch)) {
            merge(job, rule, match, stretch.begin, stretch.end - 1);
            stretch.end = stretch.begin + 1;
            applied = true;
        }
        token = stretch.end + (stretch.end < match->end);
    }
    return applied;
}

static bool may_match(const struct match *match, const bool *present)
{
    for (const struct element *element = match->elements; element < match->elements + match->count;
         element++) {
        bool found = element->optional || element->absent;
        for (size_t i = element->first_kind; !found && i < element->end_kind; i++) {
            found = present[match->grammar->kinds.items[i].meaning];
        }
        if (!found) {
            return false;
        }
    }
    return true;
}

bool grammar_apply(struct job *job, const struct grammar *grammar, struct clause *clause)
{
    bool present[MEANINGS_MOST] = {0};
    for (const struct token *token = clause->begin; token < clause->end; token++) {
        present[token->meaning - grammar->lexicon->meanings] = true;
    }
    struct match match = {.grammar = grammar, .end = clause->end};
    for (size_t i = 0; i < grammar->rules.count; i++) {
        const struct rule *rule = &grammar->rules.items[i];
        match.elements = grammar->elements.items + rule->first_element;
        match.count = rule->count;
        if (may_match(&match, present) && (rule->shape == IN_ORDER ? apply_in_order : apply_in_any_order)(
                                              job, rule, &match, clause->begin)) {
            present[rule->meaning - grammar->lexicon->meanings] = true;
        }
    }
    clause->end = match.end;
    return job_ok(job);
}
