/* The sentences that set the scene: the story, the players, the heaps and the stock of stones. */
#include "exam/reader/problem.h"

#include <string.h>

#define SCENE_WORDS                                                                                          \
    "and|heap|heaps|chip|start|number|test|tuple|variable|constraint|stop|semicolon|open|close"
#define STORY_WORDS                                                                                          \
    "unknown=|unknown=verb|verb=add|verb=take|verb=change|verb=go|verb=divide|lay|get|once=|because|choose|use|everyone"

bool opener_read(struct problem *problem, struct token *token)
{
    int64_t name = token_number(token, 0);
    bool follows = token_means(token, "follower");
    int opener = (int)(follows ? 3 - name : name);
    if (name ? problem->opener && problem->opener != opener : follows == (player_of(problem, token) == 1)) {
        return refuse(problem, token->span,
                      SAY("This does not agree with what was said of the first move.",
                          "Это расходится с тем, что уже сказано о первом ходе."));
    }
    problem->opener = name ? opener : problem->opener;
    consume(problem, token);
    return true;
}

/* "У игроков есть только 80 камней, включая те, что лежат в куче". */
static bool read_stock(struct problem *problem, struct clause clause)
{
    struct token *stock = clause_find(clause, "number");
    if (!stock || clause_count(clause, "number") > 1 || strchr(stock->value, ';')) {
        return refuse_found(problem, clause, "including");
    }
    struct guard guard = {condition_of(SUBJECT_SUM, snippet_format(problem->job, "@ <= %s", stock->value)),
                          true};
    add_passage(problem, (struct passage){.kind = PASSAGE_MOVE, .span = clause_span(clause)});
    return allow_only(problem, clause, "number|including|heap=|heaps|start|sum|stock|limited") &&
           array_push(problem->job, &problem->guards, guard);
}

static void pass_over_words(struct problem *problem, struct clause clause, const char *kinds)
{
    for (struct token *token = NULL; (token = clause_find(clause, kinds));) {
        if (token_means(token, "unknown")) {
            note_scenery(problem, token->span);
        }
        consume(problem, token);
    }
}

void story_pass_over(struct problem *problem, struct clause clause)
{
    bool has_amount = clause_has(clause, "number|variable|test|tuple|item=one|heap=any|heap=one");
    if (!clause_has(clause, "play|game|before|board") || (has_amount && clause_has(clause, "verb|get")) ||
        clause_stray(clause, SCENE_WORDS "|" STORY_WORDS)) {
        return;
    }
    /* What follows the scene in a part of its own is more likely a rule. */
    struct token *scene = clause.end - 1;
    while (!token_means(scene, "play|game|before|board")) {
        scene--;
    }
    clause.end = clause_part(clause, scene).end;
    pass_over_words(problem, clause, STORY_WORDS);
}

bool setup_read(struct problem *problem, struct clause clause)
{
    if (clause_has(clause, "including")) {
        /* "…, поэтому ход, после которого станет больше 80, невозможен". */
        struct token *so = clause_find(clause, "because");
        return read_stock(problem, (struct clause){clause.begin, so ? so : clause.end}) &&
               (!so || restriction_read(problem, (struct clause){so + 1, clause.end}));
    }
    struct token *just = clause_find(clause, "just");
    if (just && !clause_has(clause, "test|constraint|whole|heap=one")) {
        return refuse_token(problem, just);
    }
    if (clause_has(clause, "unlimited")) {
        /* "Чтобы лепить снежки, есть сколько угодно снега" tells what the stones are made of. */
        if (clause_has(clause, "that=order") &&
            clause_has(clause_part(clause, clause_find(clause, "that=order")), "item")) {
            pass_over_words(problem, clause, "unknown=");
        }
        return allow_only(problem, clause,
                          "unlimited|stock|everyone|each|name|and|heaps|heap=|move|can|use|sum");
    }
    struct token *chip = clause_find(clause, "chip");
    if (chip && !clause_has(clause, "heap|heaps") &&
        (clause_has(clause, "tuple") ||
         (clause_has(clause, "board") && !clause_has(clause, "number|variable|constraint")))) {
        problem->on_plane = true;
        if (!count_heaps(problem, 2, chip->span)) {
            return false;
        }
    }
    /* A size belongs to a heap or to the start; "у Пети 10 камней" is something else. */
    struct token *size = clause_find(clause, "number|test|tuple");
    if (size && !clause_has(clause, "heap|heaps|start|begin|variable|constraint|chip|board|position")) {
        return refuse_token(problem, size);
    }
    /* With no word on who begins, a lone name may have been meant to say it. */
    for (struct token *name = NULL; problem->opener && clause_has(clause, "play|player|heap|heaps") &&
                                    !clause_has(clause, "test|if") &&
                                    (name = clause_find(clause, "name=1|name=2"));) {
        consume(problem, name);
    }
    bool is_range = clause_has(clause, "test|some|constraint");
    struct clause rest = clause;
    return start_read(problem, clause, &problem->start, false) &&
           allow_only(
               problem, rest,
               is_range
                   ? "and|chip|can|must|some|any|variant|known|suppose|but|lay|respectively|define|through"
                   : "and|chip|known|suppose|again|lay|respectively|etc|through");
}
