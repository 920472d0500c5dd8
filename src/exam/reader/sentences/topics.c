/*
 * A topic is told by the meanings that are present. A wrong guess is safe, since the reader of that topic
 * will refuse what it cannot use; only asides and examples go unread, so they are the ones to be strict
 * about.
 */
#include "exam/reader/sentences/topics.h"

#define RULE_WORDS                                                                                           \
    "verb=add|verb=grow|verb=take|verb=shrink|verb=multiply|verb=divide|verb=skip|verb=replace|scaling|repeat|once|twice"
#define SIZE_WORDS "number|test|tuple|constraint|given|factor|fraction|wordset"

static bool is_aside(struct clause clause)
{
    if (clause_has(clause, "opener|last|last_but_one|some_play|certain|misere|reversed|product|contrary")) {
        return false;
    }
    /* "Ход назовём неудачным, если после него соперник может выиграть" is what the word means anyway. */
    if (clause_has(clause, "bad|bad_move") && clause_has(clause, "rival") &&
        !clause_stray(clause,
                      "bad|bad_move|rival|define|move|if|when|after|can|chance|get|win|at_once|stop")) {
        return true;
    }
    /* What a strategy is, or a winning position, or how a position is written: said of no game in particular.
     */
    if (clause_has(clause, "define|describing|write") && !clause_has(clause, "ask=order|stop=?|value") &&
        !clause_has(clause, RULE_WORDS
                    "|name|whose|number|test|constraint|given|turn|turns|end|start|bad_move|mistake") &&
        (clause_has(clause, "tuple")
             ? clause_has(clause, "position") && !clause_has(clause, "chip")
             : clause_has(clause, "strategy|winning") && !clause_has(clause, "variable"))) {
        return true;
    }
    if (clause_has(
            clause, RULE_WORDS
            "|test|constraint|given|factor|fraction|wordset|bad_move|bad|mistake|lose|order|ascending|descending")) {
        return false;
    }
    struct token *first = clause_stray(clause, "bullet");
    bool has_sizes = clause_count(clause, "number|tuple") > clause_count(clause, "number=1");
    /* "Каким должен быть первый ход?", "…достаточно указать один выигрывающий ход": the answer shows them
     * all. */
    bool asks_move = (token_means(first, "what") && clause_has(clause, "turn=1")) ||
                     (token_means(clause.begin, "how") && clause_has(clause, "move|play"));
    if ((asks_move && clause_has(clause, "win") && !clause_has(clause, "variable|value|name") &&
         !has_sizes) ||
        (clause_has(clause, "several") && clause_has(clause, "sort") && clause_has(clause, "unlimited"))) {
        return !clause_has(clause, "unknown");
    }
    if (clause_has(clause, "forget") && clause_has(clause, "answer")) {
        return true; /* "Не забудьте перенести ответы в бланк" */
    }
    /* A heading, or what is wanted "в каждом из заданий". */
    if (!clause_stray(clause, "winning|strategy|part|number|open|close|stop") &&
        clause_has(clause, "strategy")) {
        return true;
    }
    if (token_means(first, "each") &&
        token_means(clause_stray((struct clause){first + 1, clause.end}, ""), "task")) {
        return !has_sizes && !clause_has(clause, "variable|unknown|not|cannot|min|name");
    }
    if (clause_has(clause, "perform")) {
        return !clause_stray(clause, "perform|again|task|number=3|number=2|stop|and|answer|write");
    }
    if (clause_has(clause, "describe|describing")) {
        bool orders = token_means(clause_find(clause, "describe|ask"), "describe");
        bool picks = (clause_has(clause, "min|max|sum") && !clause_has(clause, "move")) ||
                     (clause_has(clause, "what") && clause_has(clause, "variable"));
        return !has_sizes && !picks && (orders || !clause_has(clause, "ask|who|min=|turn|turns|just"));
    }
    if (clause_has(clause, "name|whose|unknown|ask|who|what|not|cannot|end|turn|turns") ||
        clause_has(clause, "number")) {
        return false;
    }
    return (clause_has(clause, "define") && !clause_has(clause, "through|win=who|sum|rival|move")) ||
           (clause_has(clause, "strategy") && !clause_has(clause, "variable|value"));
}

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
    bool is_concrete = clause_has(clause, "number|tuple|wordset") ||
                       !clause_has(clause, RULE_WORDS "|cannot|can|must|end|lose|unknown");
    if ((token_means(first, "example") && is_concrete) ||
        (clause_has(clause, "define") && clause_has(clause, "tuple") &&
         !clause_has(clause, "start|winning|lose|" RULE_WORDS))) {
        return TOPIC_EXAMPLE;
    }
    if (is_aside(clause)) {
        return TOPIC_ASIDE;
    }
    return is_question(clause) ? TOPIC_QUESTION : TOPIC_NONE;
}

bool is_foreign(struct clause clause, bool in_game)
{
    /* A title may speak of heaps or strategies. */
    if (!in_game && clause_has(clause, "furniture") &&
        !clause_has(clause, RULE_WORDS "|name|whose|opener|variable|win|lose|item|misere")) {
        return true;
    }
    if (clause_has(
            clause, RULE_WORDS
            "|verb|move|turn|turns|bad_move|win|won|lose|end|start|opener|name|whose|rival|everyone|player|item|"
            "heap|heaps|chip|variable|constraint|tuple|test|factor|fraction|value|min|max|round|reversed|misere|except|rule|wordset|action")) {
        return false;
    }
    return clause_has(clause, "unknown|furniture|task|solution|scenery") &&
           (!in_game || clause_has(clause, "furniture") ||
            !clause_has(clause, "can|cannot|must|not|if|number|game|instead|figure|size"));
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

bool find_inner_example(struct clause clause, struct clause *example)
{
    struct token *word = clause_find(clause, "example");
    if (!word) {
        return false;
    }
    struct token *close = clause_find((struct clause){word, clause.end}, "close");
    bool in_brackets = word > clause.begin && token_means(word - 1, "open") && close;
    struct token *end =
        in_brackets ? close : clause_find((struct clause){word, clause.end}, "semicolon|bullet|stop");
    *example = (struct clause){word - in_brackets, end ? end + in_brackets : clause.end};
    struct token *comma =
        in_brackets
            ? NULL
            : clause_find((struct clause){word + 2 < example->end ? word + 2 : example->end, example->end},
                          "comma");
    bool runs_on =
        comma && clause_has((struct clause){comma, example->end}, "if|when|variable|verb|scaling|test");
    return clause_has(*example, "number|tuple") && !runs_on &&
           (!clause_has(*example, "cannot|not|but") || clause_has(*example, "because"));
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
    if (only_rounds || (topic == TOPIC_NONE && clause_has(*head, "can|must|cannot|repeat") &&
                        !clause_has(*head, "variable|constraint"))) {
        return TOPIC_RESTRICTION;
    }
    return topic ? topic : TOPIC_SETUP;
}
