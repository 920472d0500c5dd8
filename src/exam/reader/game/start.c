/*
 * Where play begins. Sizes go to the heaps that are named, in the order of
 * naming, so "в первой 3, а во второй S" and "5 камней во второй куче и 7 в первой" both work.
 */
#include "exam/reader/problem.h"

#include "exam/words/letters.h"

#include <string.h>

struct start_reader {
    struct problem *problem;
    struct opening *start;
    struct clause clause;
    bool in_question;
    string_array sizes;
    ARRAY(enum subject) heaps; /* in the order of naming */
    size_t lone_heaps;         /* how often "в куче" is said, of no heap in particular */
    bool located;              /* a heap, or the start, has been mentioned */
    bool for_each;
    const char *unknown; /* the last that was mentioned */
    const char *listed;  /* an unknown that was named only to share a bound with the next */
    struct token *used;  /* just past the last token that spoke of the start */
};

static void use(struct start_reader *reader, struct token *token)
{
    struct span *span = &reader->start->span;
    *span = (struct span){span->end ? span->begin : token->span.begin, token->span.end};
    consume(reader->problem, token);
    reader->used = token + 1;
}

static bool set_heaps(struct start_reader *reader, const string_array *sizes, struct span span)
{
    struct opening *start = reader->start;
    if (!count_heaps(reader->problem, sizes->count, span)) {
        return false;
    }
    for (size_t i = 0; i < sizes->count; i++) {
        if (start->heaps[i] && strcmp(start->heaps[i], sizes->items[i]) != 0) {
            return refuse(reader->problem, span,
                          SAY("The start has already been given, and differently.",
                              "Начальная позиция уже задана, и по-другому."));
        }
        start->heaps[i] = sizes->items[i];
    }
    return true;
}

static bool read_tuple(struct start_reader *reader, struct token *token)
{
    struct job *job = reader->problem->job;
    string_array sizes = snippet_split(job, token->value, ";");
    if (reader->in_question && clause_has(clause_part(reader->clause, token), "through|after|at_once|get") &&
        clause_has((struct clause){reader->clause.begin, token}, "win|won")) {
        return refuse_token(reader->problem, token); /* a position later in the game */
    }
    use(reader, token);
    /* "Позиция — пара чисел (a, b)" only gives the heaps their names. */
    if (sizes.count > 1 && !reader->in_question && !reader->located &&
        !strpbrk(token->value, " 0123456789") && !clause_has(reader->clause, "constraint|start|begin") &&
        strcmp(sizes.items[0], sizes.items[1]) != 0) {
        for (size_t i = 0; i < sizes.count; i++) {
            reader->problem->coordinates[i] = sizes.items[i];
        }
        return count_heaps(reader->problem, sizes.count, token->span);
    }
    if (reader->in_question && reader->start->heaps[0]) {
        return count_heaps(reader->problem, sizes.count, token->span) &&
               array_push(job, &reader->start->others, token->value);
    }
    return set_heaps(reader, &sizes, token->span);
}

/* In a question, a number or a variable is a heap's size only if the words say so. */
static bool is_size(const struct start_reader *reader, const struct token *token, const char *value)
{
    if (reader->heaps.count > reader->sizes.count) {
        return true;
    }
    if (reader->in_question) {
        bool opens_list = token_precedes(reader->clause, token, "and|comma") &&
                          token_precedes(reader->clause, token + 1, "number|variable") &&
                          token_precedes(reader->clause, token + 2, "item");
        return reader->located &&
               (opens_list || reader->for_each || token_precedes(reader->clause, token, "item")) &&
               !clause_has(reader->clause, "min|max|how_many");
    }
    if (token_means(token, "number")) {
        return true;
    }
    /* "N — натуральное число" only tells of an unknown. */
    bool is_known = strings_hold(&reader->sizes, value) ||
                    (reader->sizes.count && token_precedes(reader->clause, token, "dash"));
    for (size_t i = 0; i < HEAPS_MOST; i++) {
        is_known |= reader->start->heaps[i] && strcmp(reader->start->heaps[i], value) == 0;
    }
    return !is_known && (token_precedes(reader->clause, token, "item") ||
                         (token_means(token, "variable") && !reader->start->heaps[0]));
}

/* Of the unknown that was named last, and of any that was listed with it: "S, K ≤ 10". */
static bool constrain(struct start_reader *reader, const char *formula)
{
    struct job *job = reader->problem->job;
    const char *also = reader->listed && !strstr(formula, reader->listed) ? reader->listed : NULL;
    return array_push(job, &reader->start->constraints, formula) &&
           (!also ||
            array_push(job, &reader->start->constraints, snippet_put(job, formula, reader->unknown, also)));
}

/* "S = 10 и S = 12" is "S=10;12". */
static bool give(struct start_reader *reader, const char *given)
{
    string_array *givens = &reader->start->givens;
    size_t size = strcspn(given, "=") + 1;
    /* "K + S = 45" gives neither of them. */
    if (strchr(given, ' ')) {
        const char *formula =
            snippet_format(reader->problem->job, "%.*s == %s", (int)size - 1, given, given + size);
        return strchr(given, ';') ? refuse_sizes(reader->problem, clause_span(reader->clause))
                                  : constrain(reader, formula);
    }
    for (size_t i = 0; i < givens->count; i++) {
        if (strncmp(givens->items[i], given, size) == 0) {
            bool is_new = strcmp(givens->items[i], given) != 0;
            givens->items[i] =
                is_new ? snippet_format(reader->problem->job, "%s;%s", givens->items[i], given + size)
                       : given;
            return true;
        }
    }
    return array_push(reader->problem->job, givens, given);
}

static bool read_size(struct start_reader *reader, struct token *token)
{
    struct job *job = reader->problem->job;
    string_array unknowns = {0};
    snippet_variables(job, token->value, &unknowns);
    reader->unknown = unknowns.count ? unknowns.items[0] : reader->unknown;
    bool is_bounded = token_means(token, "constraint|garbled|given");
    const char *value = is_bounded && unknowns.count ? unknowns.items[0] : token->value;
    if (token_means(token, "garbled")) {
        note(reader->problem, SAY("A sign of comparison is lost; I take it as {0}.",
                                  "В тексте потерян знак сравнения; считаю, что {0}.", STRING(token->value)));
    }
    if (is_bounded &&
        !(token_means(token, "given") ? give(reader, token->value) : constrain(reader, token->value))) {
        return false;
    }
    if (!reader->in_question && token_follows(reader->clause, token, "on")) {
        return refuse_token(reader->problem, token); /* "на S камней меньше" */
    }
    if (token_means(token, "number") && !reader->in_question &&
        token_precedes(reader->clause, token,
                       "figure|player|board|scenery|sort|game|equal|possible|heap=|heaps|test")) {
        return refuse_token(reader->problem, token);
    }
    /* "Куча одна". */
    if (has_ending(reader->problem, token, "одна") && token_precedes(reader->clause, token, PUNCTUATION) &&
        !reader->in_question) {
        consume(reader->problem, token);
        return count_heaps(reader->problem, 1, token->span);
    }
    bool sizes = is_size(reader, token, value);
    if (!sizes && token_means(token, "variable") &&
        token_follows(reader->clause, token, "comma|semicolon|open|which") &&
        token_precedes(reader->clause, token, "comma|and") &&
        token_precedes(reader->clause, token + 1, "variable|constraint")) {
        reader->listed = token->value;
    }
    if (sizes) {
        reader->for_each |= token_follows(reader->clause, token, "along");
        string_array list = snippet_split(job, value, ";");
        for (size_t i = 0; i < list.count; i++) {
            (void)array_push(job, &reader->sizes, list.items[i]);
        }
    }
    if (sizes || is_bounded || (!reader->in_question && unknowns.count)) {
        use(reader, token);
    }
    return true;
}

/* In "найдите чётное S" the test is of the start; in "Петя выигрывает, получив чётное число" it is not. */
static bool follows_claim(const struct start_reader *reader, struct token *test)
{
    struct token *token = test;
    while (token > reader->used && (token[-1].meaning->weak || token_means(token - 1, "and|but|open"))) {
        token--;
    }
    struct token *next = clause_stray((struct clause){test + 1, reader->clause.end}, "");
    return token > reader->used && !token_means(next, "variable") &&
           !token_means(token - 1,
                        "variable|min|max|ask|write|what|how_many|total|all|number|known|if|when|suppose|sum|"
                        "product|difference|distance|must|can");
}

/* "Выигрывает, получив 60", "запишите сумму чётных из них", "наименьшее и наибольшее чётное". */
static bool is_of_play_or_answer(const struct start_reader *reader, struct token *test, struct token *measure)
{
    struct clause before = {reader->clause.begin, test};
    if (clause_has(before, "write") || (measure && token_follows(reader->clause, measure, "ask")) ||
        (clause_has(before, "min") && clause_has(before, "max") && clause_has(before, "variable|value"))) {
        return true;
    }
    return !reader->heaps.count && !reader->for_each &&
           (measure ? clause_has((struct clause){reader->used, test}, "win|won")
                    : follows_claim(reader, test));
}

/* "S может быть нечётным" forbids nothing. */
static bool only_allows(const struct start_reader *reader, struct token *test)
{
    return clause_has(clause_part(reader->clause, test), "can") &&
           !clause_has(reader->clause, "just|any|some") && !strpbrk(test->value, "<>");
}

/* The unknown is what something else is tested against: "больше S камней", "S, которым кратно 62". */
static bool is_reversed(const struct start_reader *reader, const struct token *test, const char *unknown,
                        const struct token *measure)
{
    return (unknown ? strstr(test->value, unknown) != NULL
                    : !measure && !reader->in_question && strchr(test->value, 'S')) ||
           (token_follows(reader->clause, test, "which") && has_ending(reader->problem, test - 1, "м"));
}

/* A test is on the unknown that was named last, or else on the heaps. */
static bool read_test(struct start_reader *reader, struct token *token)
{
    struct problem *problem = reader->problem;
    struct token *measure = clause_find(reader->clause, "sum|product|difference|distance");
    struct token *later = clause_find((struct clause){token, reader->clause.end}, "variable");
    bool is_adjective = later && clause_stray((struct clause){token + 1, later}, "") == NULL &&
                        !clause_has((struct clause){token, later}, "comma");
    const char *unknown = reader->unknown ? reader->unknown : is_adjective ? later->value : NULL;
    /* "Первое число равно 8". */
    if (snippet_target(token->value) && !measure &&
        (reader->heaps.count > reader->sizes.count || (!unknown && reader->located))) {
        use(reader, token);
        return array_push(problem->job, &reader->sizes, snippet_target(token->value));
    }
    struct condition condition;
    if (!condition_read(problem, (struct clause){token, token + 1}, &condition)) {
        return false;
    }
    /* "Чётных K и S" is of both. */
    bool is_of_two = is_adjective && token_precedes(reader->clause, later, "and") &&
                     token_precedes(reader->clause, later + 1, "variable");
    if (is_of_two || is_reversed(reader, token, unknown, measure) ||
        (reader->in_question ? is_of_play_or_answer(reader, token, measure) : only_allows(reader, token))) {
        return refuse_token(problem, token);
    }
    if (unknown && !measure) {
        use(reader, token);
        const char *constraint = snippet_put(problem->job, condition.parts[0].test, "@", unknown);
        return constrain(reader, constraint);
    }
    if (!measure && reader->in_question && !reader->for_each && !strchr(token->value, 'S')) {
        use(reader, token);
        return array_push(problem->job, &reader->start->of_unknown, condition.parts[0].test);
    }
    if (!measure && !reader->for_each && strcmp(token->value, "@ >= 0") != 0 &&
        !(reader->located && problem->heaps <= 1 && !reader->heaps.count)) {
        return refuse_token(problem, token);
    }
    condition.parts[0].subject = measure ? subject_of(measure) : SUBJECT_EACH;
    use(reader, token);
    /* In "наименьшее общее количество, большее 39" it is also what is asked for. */
    if (measure && !token_follows(reader->clause, measure, "min|max")) {
        consume(problem, measure);
    }
    return array_push(problem->job, &reader->start->conditions, condition);
}

/* "Во второй на 5 больше". The value is the heap that is compared with, if it is named, and "+5" or "*2". */
static bool read_relative(struct start_reader *reader, struct token *token)
{
    struct job *job = reader->problem->job;
    bool is_named = is_digit((uint32_t)*token->value);
    size_t index = is_named ? (size_t)(*token->value - '1') : 0;
    const char *change = token->value + is_named;
    if (index >= reader->sizes.count || (!is_named && reader->sizes.count > 1)) {
        return refuse_token(reader->problem, token);
    }
    const char *size = *change ? snippet_format(job, "@ %c %s", *change, change + 1) : "@";
    size = snippet_put(job, size, "@", reader->sizes.items[index]);
    use(reader, token);
    return array_push(job, &reader->sizes, size);
}

static bool read_heap(struct start_reader *reader, struct token *token)
{
    enum subject subject = subject_of(token);
    bool is_counted = token_means(token, "heaps") && *token->value;
    if (is_counted && !count_heaps(reader->problem, (size_t)token_number(token, 0), token->span)) {
        return false;
    }
    if (subject == SUBJECT_BIGGER || subject == SUBJECT_SMALLER ||
        (token_means(token, "heap") && token_number(token, 0) > HEAPS_MOST)) {
        return refuse_token(reader->problem, token);
    }
    /* A heap later in the game, or "сумму камней во второй куче". */
    struct clause part = clause_part(reader->clause, token);
    if (reader->in_question &&
        (clause_has(part, "blunder|after|at_once|be=future") ||
         has_ending(reader->problem, token, "первых") ||
         (subject && subject <= SUBJECT_THIRD && clause_has((struct clause){part.begin, token}, "sum")))) {
        return refuse_token(reader->problem, token);
    }
    reader->located |= reader->in_question;
    bool is_alone = subject == SUBJECT_ANY && !clause_has(reader->clause, "heap=other|heap=2");
    reader->lone_heaps += token_means(token, "heap=");
    if (is_alone && reader->in_question && reader->problem->heaps > 1) {
        return refuse_token(reader->problem, token);
    }
    /* "Сколько камней в двух кучах" is for the question to use. */
    if (!reader->in_question || !token_means(token, "heaps")) {
        consume(reader->problem, token);
    }
    return !subject || subject == SUBJECT_EACH || is_alone ||
           array_push(reader->problem->job, &reader->heaps, subject);
}

static bool place_sizes(struct start_reader *reader)
{
    struct problem *problem = reader->problem;
    string_array *sizes = &reader->sizes;
    while (reader->for_each && sizes->count && sizes->count < problem->heaps) {
        const char *size = sizes->items[0];
        if (!array_push(problem->job, sizes, size)) {
            return false;
        }
    }
    /* "Найдите количество камней во второй куче": that heap is what is asked for. */
    if (reader->in_question && reader->heaps.count == sizes->count + 1 &&
        clause_has(reader->clause, "ask|what|how_many")) {
        size_t index = (size_t)(reader->heaps.items[sizes->count] - SUBJECT_FIRST);
        const char *known = index < HEAPS_MOST ? problem->start.heaps[index] : NULL;
        /* With two unknowns, the answer would be their sum. */
        string_array unknowns = start_unknowns(problem, &problem->start);
        if (unknowns.count > 1 && !reader->start->givens.count && !sizes->count &&
            !clause_has(reader->clause, "variable")) {
            return refuse(
                problem, clause_span(reader->clause),
                SAY("I cannot tell which number is to be found.", "Не понимаю, какое число нужно найти."));
        }
        if (known && *known < 'A') {
            return refuse(problem, clause_span(reader->clause),
                          SAY("This heap is given, so it is not to be found.",
                              "Эта куча задана, искать в ней нечего."));
        }
        if (!array_push(problem->job, sizes, known ? known : "S")) {
            return false;
        }
    }
    /* "В куче S камней, 1" does not make a second heap. */
    if (reader->lone_heaps && sizes->count > reader->lone_heaps + reader->heaps.count &&
        sizes->count > problem->heaps) {
        return refuse_sizes(problem, clause_span(reader->clause));
    }
    if (!reader->heaps.count) {
        return !sizes->count || set_heaps(reader, sizes, reader->start->span);
    }
    for (size_t i = 0; i < reader->heaps.count; i++) {
        enum subject heap = reader->heaps.items[i];
        size_t index = heap <= SUBJECT_THIRD ? (size_t)(heap - SUBJECT_FIRST) : i;
        if (reader->heaps.count != sizes->count || index >= HEAPS_MOST ||
            (problem->heaps && index >= problem->heaps) ||
            (reader->start->heaps[index] && strcmp(reader->start->heaps[index], sizes->items[i]) != 0)) {
            return refuse_sizes(problem, clause_span(reader->clause));
        }
        reader->start->heaps[index] = sizes->items[i];
    }
    return true;
}

bool start_read(struct problem *problem, struct clause clause, struct opening *start, bool in_question)
{
    struct start_reader reader = {.problem = problem,
                                  .start = start,
                                  .clause = clause,
                                  .in_question = in_question,
                                  .used = clause.begin,
                                  .for_each = clause_has(clause, "heap=each")};
    bool done = true;
    for (struct token *token = clause.begin; done && token < clause.end; token++) {
        if (token_means(token, "start|begin")) {
            reader.located = true;
            consume(problem, token);
        } else if (token_means(token, "board") && token_follows(clause, token, "on")) {
            reader.located |= in_question;
        } else if (token_means(token, "heap|heaps")) {
            done = read_heap(&reader, token);
        } else if (token_means(token, "tuple")) {
            done = read_tuple(&reader, token);
        } else if (token_means(token, "number|variable|constraint|garbled|given")) {
            done = read_size(&reader, token);
        } else if (token_means(token, "heap_name") ||
                   (token_means(token, "equal") &&
                    ((token_precedes(clause, token, "number|variable|dash|value") &&
                      !token_follows(clause, token, "pair|value")) ||
                     token_follows(clause, token, "variable") ||
                     (clause_has(clause, "along") && clause_has(clause, "variable|number"))))) {
            consume(problem, token);
        } else if (token_means(token, "relative")) {
            done = read_relative(&reader, token);
        } else if (token_means(token, "test")) {
            done = read_test(&reader, token);
        } else if (token_means(token, "unknown=lost|unknown=marred")) {
            done = refuse_token(problem, token);
        }
    }
    return done && place_sizes(&reader);
}
