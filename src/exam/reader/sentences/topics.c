/*
 * A topic is told by the meanings that are present. A wrong guess is safe, since the reader of that topic
 * will refuse what it cannot use.
 */
#include "exam/reader/sentences/topics.h"

#include "exam/reader/sentences/harmless.h"

/* "Тот, кто получит" asks nothing. */
static bool asks_who(struct clause clause)
{
    struct token *who = clause_find(clause, "who");
    return who && !clause_has((struct clause){clause.begin, who}, "this|player|win|lose") &&
           (clause_has(clause, "ask") || !clause_has(clause, "last|get|verb|cannot"));
}

static bool is_question(struct clause clause)
{
    if (clause_has(clause, "ask|write|answer|order|ascending|descending") || asks_who(clause)) {
        return !clause_has(clause, "erase|instead");
    }
    if (clause_has(clause, RULE_WORDS "|as_many") ||
        !clause_stray(clause, "win|whose=first|whose=second|stop")) {
        return false;
    }
    return clause_has(clause, "again") ||
           (clause_has(clause, "what|how_many") && clause_has(clause, "stop=?|name|whose|variable|value")) ||
           (clause_has(clause, "name|whose") &&
            clause_has(clause, "win|won|lose|strategy|mistake|bad_move|end=past") &&
            !clause_has(clause, "test|get|last|last_but_one"));
}

enum topic sentence_topic(struct clause clause)
{
    struct token *first = clause_stray(clause, "so|suppose|open|bullet");
    bool is_concrete =
        clause_has(clause, "number|tuple|wordset|given|describing") ||
        (!clause_stray(clause, "example|so|stop|open|bullet") && !clause_has(clause, "be|rule|count_as"));
    bool opens_with_so = token_means(clause.begin, "so") && token_precedes(clause, clause.begin, "comma");
    if (((token_means(first, "example") || opens_with_so) && is_concrete) ||
        (clause_has(clause, "define") && clause_has(clause, "tuple") &&
         !clause_has(clause, "start|winning|lose|" RULE_WORDS))) {
        return TOPIC_EXAMPLE;
    }
    if (is_aside(clause)) {
        return TOPIC_ASIDE;
    }
    return is_question(clause) ? TOPIC_QUESTION : TOPIC_NONE;
}

bool may_be_rule(struct clause clause)
{
    if (clause_has(clause, "verb|scaling|repeat|running|once|rounding|round|twice")) {
        return true;
    }
    if (token_means(clause.begin, "bullet|dash") || clause_has(clause, "value") ||
        !clause_stray(clause, "perfect_play|some_play|and|known|stop")) {
        return false;
    }
    if (clause_has(clause, "end|lose|cannot|can|must|win|move|turn|turns")) {
        return true;
    }
    return !clause_has(clause, "variable|constraint|given|tuple|wordset|known|suppose|again|min|max|whose") &&
           (clause_has(clause, "unknown|not|test") ||
            !clause_has(clause, clause_has(clause, "number") ? "heap|heaps|start" : "heap|heaps"));
}

bool names_winner(struct clause clause)
{
    return clause_has(clause, "name|whose") && clause_has(clause, "win|lose") &&
           !token_means(clause.begin, "bullet|dash") && !clause_has(clause, "value") &&
           !clause_stray(clause, "name|whose|win|lose|can|but|and|if|stop|open|close");
}

bool speaks_of_rules(struct clause clause)
{
    if (clause_has(
            clause,
            "onward|verb=change|rule|misere|reversed|instead|opener|stock|last|repeat|round|rounding") ||
        (clause_has(clause, "end|until|lose|get|reach") && clause_has(clause, "test|number|constraint"))) {
        return true;
    }
    /* "…, если удваивать нельзя" gives a rule; "выигрывает, не удваивая" only describes one play. */
    for (struct token *verb = NULL; (verb = clause_find(clause, "verb|scaling|shorthand"));
         clause.begin = verb + 1) {
        struct clause part = clause_part(clause, verb);
        if (clause_has(part, "can|cannot|must|if|when|suppose|everyone|player")) {
            return true;
        }
    }
    return false;
}

static enum topic piece_topic(struct clause piece, bool is_first)
{
    if (clause_has(piece, "repeat")) {
        return TOPIC_NONE;
    }
    if (clause_has(piece, "end|win|won|lose|until|last_move|credited")) {
        return TOPIC_ENDING;
    }
    if (clause_has(piece, "verb|scaling|shorthand")) {
        return TOPIC_MOVES;
    }
    bool is_scene = clause_has(piece, "play|variable|heaps=2|heaps=3|chip") ||
                    (clause_has(piece, "be") && clause_has(piece, "heap=|heap=one"));
    if (clause_has(piece, "start|unlimited") ||
        (is_first && is_scene &&
         !clause_has(piece, "if|when|can|must|cannot|get|after|move|turns|test|become|round"))) {
        return TOPIC_SETUP;
    }
    return TOPIC_NONE;
}

/* A part that opens with "если" or "за один ход" belongs to the topic that follows it. */
static struct token *topic_end(struct clause clause, enum topic *topic)
{
    struct token *lead = NULL;
    for (struct clause piece = {clause.begin, NULL}; piece.begin < clause.end; piece.begin = piece.end) {
        struct token *mark =
            clause_find((struct clause){piece.begin, clause.end}, "comma|semicolon|colon|bullet");
        piece.end = mark ? mark + 1 : clause.end;
        enum topic own = piece_topic(piece, piece.begin == clause.begin);
        if (own && *topic && own != *topic) {
            return lead ? lead : piece.begin;
        }
        bool leads = !own && (clause_has(piece, "can|turns|move|player") ||
                              (*topic == TOPIC_SETUP && clause_has(piece, "if")));
        lead = own ? NULL : lead ? lead : leads ? piece.begin : NULL;
        *topic = own ? own : *topic;
    }
    return clause.end;
}

enum topic take_game_topic(struct clause *rest, struct clause *head)
{
    enum topic topic = TOPIC_NONE;
    *head = *rest;
    if (clause_has(*rest, "including|unlimited") &&
        !clause_has(*rest, "verb|scaling|end|win|lose|start|variable")) {
        rest->begin = rest->end;
        return TOPIC_SETUP;
    }
    head->end = topic_end(*rest, &topic);
    rest->begin = head->end;
    bool only_rounds = clause_has(*head, "round") && !clause_has(*head, "can|must|bullet|move|turns") &&
                       (!token_means(clause_stray(*head, ""), "verb") || token_means(head->begin, "at") ||
                        !clause_has(*head, "number|factor|fraction"));
    if (only_rounds || (topic == TOPIC_NONE && clause_has(*head, "can|must|cannot|repeat|shared") &&
                        !clause_has(*head, "variable|constraint"))) {
        return TOPIC_RESTRICTION;
    }
    return topic ? topic : TOPIC_SETUP;
}

/* "…, например из 10 получить 11, или удвоить кучу": past a comma, the rules may go on. */
static bool runs_on(struct clause example)
{
    example.begin += example.end - example.begin > 2 ? 2 : example.end - example.begin;
    example.begin = clause_find(example, "comma");
    return example.begin && clause_has(example, "if|when|variable|verb|scaling|test");
}

bool find_inner_example(struct clause clause, struct clause *example)
{
    struct token *word = clause_find(clause, "example");
    if (!word) {
        return false;
    }
    struct token *close = clause_find((struct clause){word, clause.end}, "close");
    bool in_brackets = token_follows(clause, word, "open") && close;
    struct token *end =
        in_brackets ? close : clause_find((struct clause){word, clause.end}, "semicolon|bullet|stop");
    *example = (struct clause){word - in_brackets, end ? end + in_brackets : clause.end};
    return clause_has(*example, "number|tuple") && (in_brackets || !runs_on(*example)) &&
           (!clause_has(*example, "cannot|not|but") || clause_has(*example, "because"));
}
