/* What a verb and its amount mean together. */
#include "exam/reader/moves/pieces.h"

#include "core/number.h"

#include <string.h>

static bool read_ratio(const char *ratio, struct stone_move *move, int64_t *denominator)
{
    const char *slash = strchr(ratio, '/');
    move->operand = slash ? slash + 1 : ratio;
    move->action = SCALE;
    move->numerator = 0;
    for (const char *digit = ratio; slash && digit < slash && digit - ratio < 9; digit++) {
        move->numerator = 10 * move->numerator + (*digit - '0');
    }
    return slash && slash - ratio < 9 && snippet_number(move->operand, denominator) &&
           *denominator < 1000000000 && move->numerator > 0;
}

/* "Добавить треть", "убрать две трети", "оставить половину". */
static bool mean_share(struct job *job, const struct token *verb, const char *share, struct stone_move *move)
{
    int64_t denominator = 0;
    if (!read_ratio(share, move, &denominator) || move->numerator >= denominator) {
        return false;
    }
    int64_t common = (int64_t)common_divisor((uint64_t)move->numerator, (uint64_t)denominator);
    move->numerator /= common;
    denominator /= common;
    move->operand = snippet_format(job, "%lld", (long long)denominator);
    move->by_share = true;
    move->takes_share = token_means(verb, "verb=take|verb=shrink");
    if (move->takes_share) {
        move->numerator = denominator - move->numerator;
    } else if (token_means(verb, "verb=add|verb=grow")) {
        move->numerator += denominator;
    }
    return token_means(verb, "verb=take|verb=shrink|verb=add|verb=grow|verb=leave");
}

static bool mean_factor(struct job *job, const struct token *verb, const char *factor,
                        struct stone_move *move)
{
    int64_t denominator = 0;
    bool grows = token_means(verb, "verb=grow|verb=multiply|scaling");
    if (strchr(factor, '/')) {
        move->by_share = true;
        if (!read_ratio(factor, move, &denominator)) {
            return false;
        }
        move->operand = grows ? move->operand : snippet_format(job, "%lld", (long long)move->numerator);
        move->numerator = grows ? move->numerator : denominator;
        return grows || token_means(verb, "verb=shrink");
    }
    move->action = grows ? MULTIPLY : SCALE;
    move->numerator = 1;
    move->operand = factor;
    return grows || token_means(verb, "verb=shrink|verb=divide");
}

static bool mean_amount(struct job *job, const struct token *verb, const char *amount,
                        struct stone_move *move)
{
    move->operand = amount;
    move->action = token_means(verb, "verb=add|verb=grow") ? ADD
                   : token_means(verb, "verb=shift")       ? SHIFT
                                                           : TAKE;
    return token_means(verb, "verb=multiply|verb=divide")
               ? mean_factor(job, verb, amount, move)
               : token_means(verb, "verb=add|verb=grow|verb=take|verb=shrink|verb=shift|verb=change");
}

/* "(x + 3, y)", once the statement has said "(x, y)". */
static bool mean_point(struct problem *problem, const char *point, struct stone_move *move)
{
    string_array sizes = snippet_split(problem->job, point, ";");
    if (sizes.count == 2 && !problem->coordinates[0] && strchr(sizes.items[0], 'X') &&
        strchr(sizes.items[1], 'Y')) {
        problem->coordinates[0] = "X";
        problem->coordinates[1] = "Y";
    }
    if (sizes.count != 2 || !problem->coordinates[1]) {
        return false;
    }
    for (size_t i = 0; i < sizes.count; i++) {
        const char *size = snippet_put(problem->job, sizes.items[i], problem->coordinates[0], "@");
        *(i ? &move->other : &move->operand) = snippet_put(problem->job, size, problem->coordinates[1], "~");
    }
    move->action = ASSIGN;
    move->heap = SUBJECT_FIRST;
    return true;
}

static bool mean_without_amount(const struct piece *piece, struct stone_move *move)
{
    if (token_means(piece->verb, "verb=level")) {
        *move = (struct stone_move){ASSIGN, SUBJECT_SMALLER, "~", .player = move->player, .span = move->span};
        return true;
    }
    move->action = token_means(piece->verb, "verb=skip") ? PASS : ASSIGN;
    move->operand = token_means(piece->verb, "verb=square") ? "@ * @"
                    : token_means(piece->verb, "verb=swap") ? "~"
                                                            : "@";
    if (token_means(piece->verb, "verb=swap|verb=skip")) {
        move->other = move->action == ASSIGN ? "@" : NULL;
        move->heap = SUBJECT_FIRST;
    }
    return token_means(piece->verb, "verb=skip|verb=square|verb=swap");
}

bool piece_mean(struct problem *problem, const struct piece *piece, const char *amount,
                struct stone_move *move)
{
    const struct token *operand = piece->operand;
    if (token_means(piece->verb, "scaling")) {
        return !operand && !piece->range && !piece->has_stone &&
               mean_factor(problem->job, piece->verb, piece->verb->value, move);
    }
    if (token_means(operand, "shorthand")) {
        move->action = *amount == '+' ? ADD : *amount == '-' ? TAKE : MULTIPLY;
        move->operand = amount + 1;
        return !piece->verb || token_means(piece->verb, "verb=replace");
    }
    if (token_means(operand, "sum|product|difference")) {
        move->action = ASSIGN;
        move->operand = token_means(operand, "sum")       ? "@ + ~"
                        : token_means(operand, "product") ? "@ * ~"
                                                          : "abs(@ - ~)";
        return token_means(piece->verb, "verb=replace");
    }
    if (token_means(operand, "tuple")) {
        return token_means(piece->verb, "verb=go|verb=replace") && mean_point(problem, operand->value, move);
    }
    if (token_means(operand, "variable") && token_means(piece->verb, "verb=replace") &&
        problem->coordinates[0]) {
        move->action = ASSIGN;
        move->operand = snippet_put(problem->job, operand->value, problem->coordinates[0], "@");
        return strchr(move->operand, '@') != NULL;
    }
    if (token_means(operand, "amount") && token_means(piece->verb, "verb=replace")) {
        move->action = ASSIGN;
        move->operand = amount;
        return true;
    }
    if (!amount) {
        return mean_without_amount(piece, move);
    }
    if (token_means(piece->verb, "verb=go") && token_means(operand, "number")) {
        move->operand = amount;
        move->action = ADD;
        return token_means(piece->heap, "heap=right|heap=up");
    }
    if (token_means(operand, "fraction")) {
        return mean_share(problem->job, piece->verb, amount, move);
    }
    return token_means(operand, "factor") ? mean_factor(problem->job, piece->verb, amount, move)
                                          : mean_amount(problem->job, piece->verb, amount, move);
}

bool move_add_guard(struct problem *problem, struct stone_move *move, struct guard guard)
{
    return !guard.condition.count || array_push(problem->job, &move->guards, guard);
}

bool move_add_test(struct problem *problem, struct stone_move *move, const char *test)
{
    return move_add_guard(problem, move, (struct guard){condition_of(SUBJECT_PLAIN, test), false});
}

/* The variable that the amount is named by ("k камней", "n/k камней"), or NULL. */
static const char *amount_name(const struct piece *piece)
{
    const char *value = token_means(piece->operand, "variable|factor") ? piece->operand->value : "";
    const char *name = strrchr(value, ' ') ? strrchr(value, ' ') + 1 : value;
    return *name >= 'A' && *name <= 'Z' ? name : NULL;
}

bool piece_is_free(const struct piece *piece)
{
    const struct condition *condition = &piece->guard.condition;
    return piece->range || (piece->any_amount && !piece->operand) ||
           token_means(piece->operand, "divisor|factor=any") ||
           (amount_name(piece) && condition->count && strstr(condition->parts[0].test, amount_name(piece)));
}

const char *piece_free_amount(struct problem *problem, const struct piece *piece)
{
    const char *amount =
        amount_name(piece) ? snippet_put(problem->job, piece->operand->value, amount_name(piece), "k") : "k";
    return problem->coordinates[0] ? snippet_put(problem->job, amount, problem->coordinates[0], "@") : amount;
}

/* "В целое число раз, но не более чем на 80 камней". */
static bool bound_any_factor(struct problem *problem, struct bounds bounds, struct stone_move *move)
{
    if (!bounds.most || bounds.least || move->action != MULTIPLY) {
        return false;
    }
    move->least = "2";
    move->most = snippet_format(problem->job, "%s + 1", bounds.most);
    return move_add_test(problem, move, snippet_format(problem->job, "@ * k - @ <= %s", bounds.most));
}

/* "Любой простой делитель, кроме самого числа". */
static bool guard_divisor(struct problem *problem, const struct piece *piece, struct stone_move *move)
{
    const char *kind = piece->operand->value;
    bool is_proper =
        token_means(piece->limit, "proper=self|proper=both") || token_means(piece->operand, "divisor=proper");
    return (!strchr(kind, '@') || move_add_test(problem, move, snippet_put(problem->job, kind, "@", "k"))) &&
           move_add_test(problem, move, "@ % k == 0") &&
           (!is_proper || move_add_test(problem, move, "k < @"));
}

bool piece_bound_amount(struct problem *problem, const struct piece *piece, struct stone_move *move)
{
    struct job *job = problem->job;
    const char *name = amount_name(piece);
    bool is_divisor = token_means(piece->operand, "divisor");
    struct bounds bounds = {0};
    const char *range = piece->range && name ? snippet_put(job, piece->range, name, "@") : piece->range;
    const char *sort = snippet_bounds(job, range, "@", &bounds);
    if (bounds.most && problem->heaps == 1 && problem->coordinates[0]) {
        bounds.most = snippet_put(job, bounds.most, problem->coordinates[0], "@");
    }
    /* "Любое нечётное число камней". */
    if (sort && (!(piece->any_amount || bounds.most) ||
                 !move_add_test(problem, move, snippet_put(job, sort, "@", "k")))) {
        return false;
    }
    if (token_means(piece->operand, "factor=any")) {
        return bound_any_factor(problem, bounds, move);
    }
    bool fits_heap = is_divisor || move->action == TAKE || move->action == SHIFT;
    for (size_t i = 0; name && i < move->guards.count; i++) {
        const char **test = &move->guards.items[i].condition.parts[0].test;
        fits_heap |= strcmp(*test, snippet_format(job, "@ %% %s == 0", name)) == 0;
        *test = snippet_put(job, *test, name, "k");
    }
    bool skips_one = move->action == MULTIPLY || move->action == SCALE ||
                     token_means(piece->limit, "proper=one|proper=both");
    move->least = bounds.least ? bounds.least : skips_one ? "2" : "1";
    move->most = bounds.most ? bounds.most : fits_heap ? "@" : NULL;
    /* "Не более половины, но не менее одной": if the last stone must be taken, it may be. */
    if (bounds.least && strcmp(bounds.least, "1") == 0 && bounds.most && strstr(bounds.most, "//")) {
        move->most = snippet_format(job, "max(1, %s)", bounds.most);
        note(problem,
             SAY("I take it that one stone may always be moved, even if that is more than the share.",
                 "Считаю, что один камень можно взять всегда, даже если это больше разрешённой доли."));
    }
    return move->most &&
           (is_divisor ? guard_divisor(problem, piece, move) : (name || !piece->operand) && !piece->limit);
}
