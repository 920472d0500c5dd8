/*
 * A fan of moves reads evenly spaced cells. Seen from its far end they lie on a ray, and in games like Nim
 * the next position's fan is the same ray, one cell longer. So each ray remembers how far it has been read,
 * and a position with a thousand moves costs no more than one with a few.
 */
#include "solve/table/scorer.h"

#include "core/number.h"
#include "rules/fan.h"

enum { LEAST_REMEMBERED_CELLS = 24, MOST_RAYS = 1 << 17 };

struct ray {
    struct place from, step;
};

struct ray_reading {
    int64_t count;
    int32_t least;
};

bool scorer_begin(struct scorer *scorer)
{
    const struct rules *rules = scorer->rules;
    scorer->rest = *rules;
    memset(&scorer->rest.moves, 0, sizeof scorer->rest.moves);
    for (size_t line = 0; line < rules->moves.count; line++) {
        const struct move_rule *move = &rules->moves.items[line];
        if (move_is_fan(move) ? !array_push(scorer->job, &scorer->fans, move)
                              : !array_push(scorer->job, &scorer->rest.moves, *move)) {
            return false;
        }
    }
    return true;
}

/* 0 if the game goes on. */
static bool ending_score(struct scorer *scorer, const int64_t *position, int32_t *score)
{
    enum ending ending = GOES_ON;
    bool ok = rules_ending(scorer->job, scorer->rules, position, &ending);
    *score = ending == GOES_ON ? 0 : verdict_score(ending_verdict(ending));
    return ok;
}

/* Until all its moves are weighed, the score of a scoring is the least that they reach. */
static bool weigh_move(struct scorer *scorer, const int64_t *to, struct scoring *scoring)
{
    int64_t target = table_cell_of(scorer->table, to);
    int32_t after = target >= 0 ? cells_at(&scorer->table->cells, target) : 0;
    if (after == 0 && (!ending_score(scorer, to, &after) || (after == 0 && target < 0))) {
        return false;
    }
    scoring->undecided = after == 0 ? greatest_of(scoring->undecided, target) : scoring->undecided;
    scoring->score = after < scoring->score ? after : scoring->score;
    scoring->work++;
    return true;
}

/* Reads on, until the ray has given `count` cells. */
static bool read_ray(struct scorer *scorer, struct ray ray, int64_t count, struct ray_reading *reading,
                     struct scoring *scoring)
{
    const struct table *table = scorer->table;
    struct scoring own = {reading->least, scoring->undecided, scoring->work + count - reading->count};
    for (int64_t j = reading->count; j < count; j++) {
        struct place place = {ray.from.row + j * ray.step.row, ray.from.column + j * ray.step.column};
        int64_t cell = table_cell_at(table, place);
        int32_t after = cell >= 0 ? cells_at(&table->cells, cell) : 0;
        if (after != 0) {
            own.score = after < own.score ? after : own.score;
            continue;
        }
        int64_t to[RULES_MOST_NUMBERS];
        table_place(table, place.row, place.column, to);
        if (!weigh_move(scorer, to, &own)) {
            return false;
        }
    }
    *reading = (struct ray_reading){count, own.score};
    own.score = scoring->score < own.score ? scoring->score : own.score;
    *scoring = own;
    return true;
}

static bool weigh_ray(struct scorer *scorer, struct ray ray, int64_t count, struct scoring *scoring)
{
    const struct ray_reading unread = {0, SCORE_NO_MOVE};
    struct ray_reading once = unread;
    if (!scorer->is_final || count < LEAST_REMEMBERED_CELLS) {
        return read_ray(scorer, ray, count, &once, scoring);
    }
    if (scorer->rays.count == MOST_RAYS) {
        interner_free(scorer->job, &scorer->rays);
        scorer->readings.count = 0;
    }
    uint32_t number = 0;
    if (!interner_add(scorer->job, &scorer->rays, &ray, sizeof ray, &number) ||
        (number == scorer->readings.count && !array_push(scorer->job, &scorer->readings, unread))) {
        return false;
    }
    struct ray_reading *reading = &scorer->readings.items[number];
    *reading = reading->count <= count ? *reading : unread;
    return read_ray(scorer, ray, count, reading, scoring);
}

/* Weighs the moves from `*index` on that lead out of the box. It stops at `end`, or at a place in the box. */
static bool enter_box(struct scorer *scorer, const struct fan *fan, int64_t *index, int64_t end,
                      struct place *place, struct scoring *scoring)
{
    for (; *index != end; *index += *index < end ? 1 : -1) {
        int64_t to[RULES_MOST_NUMBERS];
        fan_place(fan, scorer->rules->count, *index, to);
        if (table_locate(scorer->table, to, place)) {
            break;
        }
        if (!weigh_move(scorer, to, scoring)) {
            return false;
        }
    }
    return true;
}

static bool weigh_fan(struct scorer *scorer, const struct fan *fan, struct scoring *scoring)
{
    int64_t first = 0;
    int64_t last = fan->count - 1;
    struct place near = {0};
    struct place far = {0};
    if (!enter_box(scorer, fan, &first, fan->count, &near, scoring) ||
        !enter_box(scorer, fan, &last, first - 1, &far, scoring)) {
        return false;
    }
    /* The cells are filled in order, so the end that stays put is the earlier one. */
    bool runs_back = far.row < near.row || (far.row == near.row && far.column < near.column);
    struct place from = runs_back ? far : near;
    struct place to = runs_back ? near : far;
    int64_t steps = greatest_of(last - first, 1);
    struct ray ray = {from, {(to.row - from.row) / steps, (to.column - from.column) / steps}};
    return weigh_ray(scorer, ray, last - first + 1, scoring);
}

static bool weigh_listed(struct scorer *scorer, const struct rules *rules, const int64_t *position,
                         struct scoring *scoring)
{
    move_list_clear(&scorer->moves);
    bool ok = rules_moves(scorer->job, rules, position, &scorer->moves);
    for (size_t i = 0; ok && i < move_count(&scorer->moves); i++) {
        ok = weigh_move(scorer, move_at(&scorer->moves, i).to.numbers, scoring);
    }
    return ok;
}

bool scorer_score(struct scorer *scorer, const int64_t *position, struct scoring *scoring)
{
    *scoring = (struct scoring){.undecided = -1, .work = 1};
    if (!ending_score(scorer, position, &scoring->score) || scoring->score != 0) {
        return job_ok(scorer->job);
    }
    scoring->score = SCORE_NO_MOVE;
    const struct rules *listed = &scorer->rest;
    for (size_t i = 0; i < scorer->fans.count; i++) {
        struct fan fan;
        if (!fan_from(scorer->rules, scorer->fans.items[i], position, &fan)) {
            listed = scorer->rules;
        } else if (!weigh_fan(scorer, &fan, scoring)) {
            return false;
        }
    }
    if (!weigh_listed(scorer, listed, position, scoring)) {
        return false;
    }
    scoring->score = scoring->score == 0 ? 0 : score_before(scoring->score);
    return true;
}
