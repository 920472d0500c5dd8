#include "explain/python/recursion.h"

enum { DEEP_RECURSION_MOVES = 50 };

struct definer {
    struct text *text;
    const struct rules *rules;
    const struct python_needs *needs;
};

void python_write_imports(struct text *text, const struct python_needs *needs)
{
    bool deep = needs->longest > DEEP_RECURSION_MOVES || needs->always_ends;
    text_add(text, deep ? "import sys\n" : "");
    text_add(text, "from functools import cache\n");
    text_add(text, needs->gcd ? "from math import gcd\n" : "");
    text_add(text, needs->prime ? "from math import isqrt\n" : "");
    text_add(text, needs->product ? "from math import prod\n" : "");
    text_add(text, deep ? "\nsys.setrecursionlimit(100000)\n" : "");
    if (needs->counts_winners_moves || (needs->any_length && !needs->always_ends)) {
        text_say(text,
                 SAY("\nLONGEST = {0}  # no win here takes more moves\n",
                     "\nLONGEST = {0}  # больше ходов на победу здесь не нужно\n", NUMBER(needs->longest)));
    }
    text_add(text, "\n\n");
    if (needs->prime) {
        text_add(text,
                 "def prime(n):\n    return n > 1 and all(n % d for d in range(2, isqrt(n) + 1))\n\n\n");
    }
}

/*
 * Writes code in which {0} and {1} are words, {2} and {3} say who has won a finished position, and {4} is
 * "draw".
 */
static void write_template(const struct definer *definer, const char *code, const struct message *first,
                           const struct message *second)
{
    const struct rules *rules = definer->rules;
    const char *won = rules->lose == NULL ? "False" : "overshoot(p)";
    const char *lost = rules->lose == NULL ? "True" : "not overshoot(p)";
    text_say(definer->text, SAY(code, code, NESTED(first), NESTED(second), STRING(won), STRING(lost),
                                PHRASE(outcome_phrase(OUTCOME_DRAW))));
}

static void write_bounded(const struct definer *definer)
{
    const struct rules *rules = definer->rules;
    const char *win = rules->lose == NULL
                          ? "    return k > 0 and not over(p) and any(lose(q, k - 1) for q in moves(p))\n"
                      : rules->count_made ? "    if over(p):\n"
                                            "        return {2}\n"
                                            "    return k > 0 and any(lose(q, k - 1) for q in moves(p))\n"
                                          : "    if over(p):\n"
                                            "        return k > 0 and {2}\n"
                                            "    return k > 0 and any(lose(q, k - 1) for q in moves(p))\n";
    const char *lose = rules->lose == NULL ? "    return over(p) or all(win(q, k) for q in moves(p))\n"
                                           : "    if over(p):\n"
                                             "        return {3}\n"
                                             "    return all(win(q, k) for q in moves(p))\n";
    struct text code = text_new(definer->text->job);
    text_format(&code, "@cache\ndef win(p, k):  # {0}\n%s\n\n@cache\ndef lose(p, k):  # {1}\n%s\n\n", win,
                lose);
    write_template(definer, text_string(&code),
                   SAY("the player to move can force a win in at most k moves",
                       "ходящий выигрывает не более чем за k ходов"),
                   SAY("whatever he does, his opponent wins in at most k moves",
                       "как бы он ни ходил, соперник выигрывает не более чем за k ходов"));
}

static void write_any_length(const struct definer *definer)
{
    write_template(definer,
                   definer->needs->always_ends ? "@cache\n"
                                                 "def wins(p):  # {0}\n"
                                                 "    if over(p):\n"
                                                 "        return {2}\n"
                                                 "    return any(not wins(q) for q in moves(p))\n\n\n"
                                                 "def loses(p):  # {1}\n"
                                                 "    return not wins(p)\n\n\n"
                                               : "def wins(p):  # {0}\n"
                                                 "    return win(p, LONGEST)\n\n\n"
                                                 "def loses(p):  # {1}\n"
                                                 "    return lose(p, LONGEST)\n\n\n",
                   SAY("the player to move can force a win", "ходящий выигрывает при правильной игре"),
                   SAY("his opponent can", "выигрывает его соперник"));
}

static void write_possible(const struct definer *definer)
{
    write_template(definer,
                   definer->rules->lose == NULL
                       ? "@cache\n"
                         "def may_win(p, n):  # {0}\n"
                         "    if over(p) or not moves(p):\n"
                         "        return n == 0\n"
                         "    return n > 0 and any(may_win(q, n - 1) for q in moves(p))\n\n\n"
                       : "@cache\n"
                         "def may_win(p, n):  # {0}\n"
                         "    if over(p) or not moves(p):\n"
                         "        return n == 0 and not (over(p) and {2})\n"
                         "    return n > 0 and any(may_win(q, n - 1) for q in moves(p))\n\n\n",
                   SAY("some play, however bad, is won by exactly its n-th move",
                       "есть партия, пусть и с ошибками, выигранная ровно её n-м ходом"),
                   VERBATIM(""));
}

static void write_winner(const struct definer *definer)
{
    const struct message *first = SAY("{0}", "{0}", PLAYER(definer->rules, 0));
    const struct message *second = SAY("{0}", "{0}", PLAYER(definer->rules, 1));
    if (definer->needs->counts_winners_moves) {
        write_template(definer,
                       "def winner(p):\n"
                       "    for k in range(LONGEST + 1):\n"
                       "        if win(p, k):\n"
                       "            return \"{0}\", k, sorted({{q for q in moves(p) if lose(q, LONGEST)})\n"
                       "        if lose(p, k):\n"
                       "            return \"{1}\", k\n"
                       "    return [\"{4}\"]\n\n\n",
                       first, second);
    } else {
        write_template(definer,
                       "def winner(p):\n"
                       "    good = sorted({{q for q in moves(p) if loses(q)})\n"
                       "    return [\"{0}\", good] if good else [\"{1}\"]\n\n\n",
                       first, second);
    }
}

static void write_classes(const struct definer *definer)
{
    const struct python_needs *needs = definer->needs;
    if (needs->bounded) {
        write_bounded(definer);
    }
    if (needs->any_length) {
        write_any_length(definer);
    }
    if (needs->possible) {
        write_possible(definer);
    }
    if (needs->winner) {
        write_winner(definer);
    }
    if (needs->skips_starts) {
        text_add(definer->text, "def playable(p):\n    return not over(p) and len(moves(p)) > 0\n\n\n");
    }
}

static void write_warm_up(const struct definer *definer)
{
    struct value_run run = definer->needs->warm_up;
    if (definer->needs->warms_up) {
        const char *code = run.first <= run.last ? "for p in range({0}, {1}):  # {2}\n    wins(p)\n"
                                                 : "for p in range({0}, {1}, -1):  # {2}\n    wins(p)\n";
        text_say(definer->text, SAY(code, code, NUMBER(run.first), NUMBER(run.last),
                                    NESTED(SAY("from the end, so that the recursion stays shallow",
                                               "от конца, чтобы рекурсия была неглубокой"))));
    }
}

void python_write_recursion(struct text *text, const struct rules *rules, const struct python_needs *needs)
{
    const struct definer definer = {text, rules, needs};
    write_classes(&definer);
    write_warm_up(&definer);
}
