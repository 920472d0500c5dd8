/* What goes unread: asides, examples inside a sentence, and what is foreign to any game. So these are strict.
 */
#include "exam/reader/sentences/topics.h"

/* "Ход назовём неудачным, если после него соперник может выиграть" is what the word means anyway. */
static bool defines_bad_move(struct clause clause)
{
    return clause_has(clause, "bad|bad_move") && clause_has(clause, "rival") &&
           !clause_stray(clause,
                         "bad|bad_move|rival|define|move|if|when|after|can|chance|get|win|at_once|stop");
}

/* What a strategy is, or a winning position, or how a position is written: said of no game in particular. */
static bool defines_term(struct clause clause)
{
    if (!clause_has(clause, "define|describing|write") ||
        clause_has(
            clause, RULE_WORDS
            "|ask=order|stop=?|value|name|whose|number|test|constraint|given|turn|turns|end|start|bad_move|mistake")) {
        return false;
    }
    return clause_has(clause, "tuple")
               ? clause_has(clause, "position") && !clause_has(clause, "chip")
               : clause_has(clause, "strategy|winning") && !clause_has(clause, "variable");
}

static bool has_sizes(struct clause clause)
{
    return clause_count(clause, "number|tuple") > clause_count(clause, "number=1");
}

/* "Каким должен быть первый ход?", "достаточно указать один выигрывающий ход": the answer shows them all. */
static bool asks_for_move(struct clause clause)
{
    bool asks = (token_means(clause_stray(clause, "bullet"), "what") && clause_has(clause, "turn=1")) ||
                (token_means(clause.begin, "how") && clause_has(clause, "move|play"));
    return (asks && clause_has(clause, "win") && !clause_has(clause, "variable|value|name") &&
            !has_sizes(clause)) ||
           (clause_has(clause, "several") && clause_has(clause, "sort") && clause_has(clause, "unlimited"));
}

/* "Не забудьте перенести ответы в бланк", "Выигрышная стратегия (часть 2)". */
static bool is_of_the_paper(struct clause clause)
{
    return (clause_has(clause, "forget") && clause_has(clause, "answer")) ||
           (clause_has(clause, "strategy") &&
            !clause_stray(clause, "winning|strategy|part|number|open|close|stop"));
}

/* "Опишите стратегию", but not "обоснуйте ответ и запишите наименьшее значение". */
static bool only_asks_for_argument(struct clause clause)
{
    bool orders = token_means(clause_find(clause, "describe|ask"), "describe");
    bool picks = (clause_has(clause, "min|max|sum") && !clause_has(clause, "move")) ||
                 (clause_has(clause, "what") && clause_has(clause, "variable"));
    return !has_sizes(clause) && !picks && (orders || !clause_has(clause, "ask|who|min=|turn|turns|just"));
}

bool is_aside(struct clause clause)
{
    if (clause_has(clause, "opener|last|last_but_one|some_play|certain|misere|reversed|product|contrary")) {
        return false;
    }
    if (defines_bad_move(clause) || defines_term(clause)) {
        return true;
    }
    if (clause_has(
            clause, RULE_WORDS
            "|test|constraint|given|factor|fraction|wordset|bad_move|bad|mistake|lose|order|ascending|descending")) {
        return false;
    }
    if (asks_for_move(clause)) {
        return !clause_has(clause, "unknown");
    }
    if (is_of_the_paper(clause)) {
        return true;
    }
    /* "В каждом из заданий укажите…" */
    struct token *first = clause_stray(clause, "bullet");
    if (token_means(first, "each") &&
        token_means(clause_stray((struct clause){first + 1, clause.end}, ""), "task")) {
        return !has_sizes(clause) && !clause_has(clause, "variable|unknown|not|cannot|min|name");
    }
    if (clause_has(clause, "perform")) {
        return !clause_stray(clause, "perform|again|task|number=3|number=2|stop|and|answer|write");
    }
    if (clause_has(clause, "describe|describing")) {
        return only_asks_for_argument(clause);
    }
    if (clause_has(clause, "name|whose|unknown|ask|who|what|not|cannot|end|turn|turns|number")) {
        return false;
    }
    return (clause_has(clause, "define") && !clause_has(clause, "through|win=who|sum|rival|move")) ||
           (clause_has(clause, "strategy") && !clause_has(clause, "variable|value"));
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
