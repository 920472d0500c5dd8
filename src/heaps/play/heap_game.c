/* A move's label is twice the index of its heap, plus one if it leaves nothing on the right. */
#include "heaps/play/heap_game.h"

#include "heaps/picture.h"
#include "heaps/play/typed.h"
#include "report/data.h"

enum { MOST_NUMBERS_LISTED = 1 << 24, MOVES_ANNOTATED = 5000 };

struct heap_game {
    struct job *job;
    const struct valuation *valuation;
    bool every_place;
    struct heap_position from, to; /* scratch */
    number_array numbers;
    heap_move_array moves;
};

/* If memory runs out, the job has the error and the position is cut short. */
static const struct heap_position *decode(struct heap_game *game, struct position numbers,
                                          struct heap_position *position)
{
    size_t index = 0;
    position->heaps.count = 0;
    for (size_t i = 0; i < numbers.count; i++) {
        if (numbers.numbers[i] < 0) {
            index = (size_t)(-1 - numbers.numbers[i]);
        } else if (!array_push(game->job, &position->heaps, (struct heap){index, numbers.numbers[i]})) {
            break;
        }
    }
    return position;
}

static bool encode(struct heap_game *game, const struct heap_position *position, struct position *numbers)
{
    size_t index = 0;
    game->numbers.count = 0;
    for (size_t i = 0; i < position->heaps.count; i++) {
        struct heap heap = position->heaps.items[i];
        if ((heap.game != index && !array_push(game->job, &game->numbers, -1 - (int64_t)heap.game)) ||
            !array_push(game->job, &game->numbers, heap.size)) {
            return false;
        }
        index = heap.game;
    }
    *numbers = (struct position){game->numbers.items, game->numbers.count};
    return true;
}

/* The game's own job may not be the caller's. */
static bool pass_on(const struct heap_game *game, struct job *job)
{
    return job_ok(game->job) ? job_ok(job) : job_fail_with(job, &game->job->error);
}

static bool add_move(struct heap_game *game, struct job *job, struct heap_move move, struct move_list *moves)
{
    struct position to;
    return heap_move_make(game->job, &game->from, move, &game->to) && encode(game, &game->to, &to) &&
           move_list_add(job, moves, to, 2 * (int64_t)move.heap + (move.leaves.right == 0));
}

static bool fail_too_large(struct job *job)
{
    return job_fail(
        job, JOCUS_LIMIT,
        SAY("This position has too many moves to list. Play and trees take up to {0} stones, and fewer "
            "in hundreds of heaps.",
            "В этой позиции слишком много ходов. Для игры и дерева нужно не больше {0} камней, а при "
            "сотнях куч — меньше.",
            NUMBER(HEAP_GAME_MOST_STONES)));
}

static bool list_heap(struct heap_game *game, size_t index)
{
    struct heap heap = game->from.heaps.items[index];
    const struct heap_rules *rules = &game->from.games.items[heap.game];
    heap_rest_array rests = {0};
    bool listed = heap_rests(game->job, rules, heap.size, &rests);
    for (size_t i = 0; listed && i < rests.count; i++) {
        struct heap_rest rest = rests.items[i];
        bool mirrors = game->every_place && (rest.leaves >= LEAVES_TWO || rules->bottles);
        int64_t least = heap_rest_least(rest);
        int64_t most = heap_rest_most(rest);
        for (int64_t left = least; listed && left <= (mirrors ? rest.total - least : most); left++) {
            left = left > most && left < rest.total - most ? rest.total - most : left;
            listed =
                array_push(game->job, &game->moves, (struct heap_move){index, {left, rest.total - left}});
        }
        listed = listed && (game->moves.count <= MOST_NUMBERS_LISTED / (game->from.heaps.count + 8) ||
                            fail_too_large(game->job));
    }
    job_free(game->job, rests.items);
    return listed;
}

static bool has_earlier_twin(const struct heap_position *position, size_t index)
{
    size_t twin = 0;
    while (heap_compare(&position->heaps.items[twin], &position->heaps.items[index]) != 0) {
        twin++;
    }
    return twin < index;
}

/* Fills the game's own `from` and `moves`. */
static bool list_all(struct heap_game *game, struct position from)
{
    const struct heap_position *position = decode(game, from, &game->from);
    bool listed = heap_position_total(position) <= HEAP_GAME_MOST_STONES || fail_too_large(game->job);
    game->moves.count = 0;
    for (size_t i = 0; listed && i < position->heaps.count; i++) {
        listed = (!game->every_place && has_earlier_twin(position, i)) || list_heap(game, i);
    }
    return listed;
}

static bool list_moves(void *rules, struct job *job, struct position from, struct move_list *moves)
{
    struct heap_game *game = rules;
    bool listed = list_all(game, from);
    for (size_t i = 0; listed && i < game->moves.count; i++) {
        listed = add_move(game, job, game->moves.items[i], moves);
    }
    return pass_on(game, job);
}

/* When all moves lose, the best chance is a long game: take the least from the largest heap. */
static bool find_delay(struct heap_game *game, struct heap_move *move, bool *found)
{
    int64_t largest = 0;
    for (size_t i = 0; i < game->from.heaps.count; i++) {
        struct heap heap = game->from.heaps.items[i];
        struct heap_option option;
        bool movable = false;
        if (heap.size > largest &&
            !heap_gentlest(game->job, &game->from.games.items[heap.game], heap.size, &option, &movable)) {
            return false;
        }
        if (movable) {
            largest = heap.size;
            *move = (struct heap_move){i, option};
        }
    }
    *found = largest > 0;
    return true;
}

static bool judge(void *rules, struct job *job, struct position position, struct verdict *verdict)
{
    struct heap_game *game = rules;
    const struct valuation *valuation = game->valuation;
    struct heap_move move;
    uint64_t value = 0;
    bool loses = false;
    bool goes_on = false;
    if (valuation_of(valuation, decode(game, position, &game->from), &value) &&
        valuation->loses(valuation->self, value, &loses) && find_delay(game, &move, &goes_on)) {
        *verdict = (struct verdict){loses ? OUTCOME_LOSS : OUTCOME_WIN, goes_on ? PLIES_UNKNOWN : 0};
    }
    return pass_on(game, job);
}

static bool best_move(void *rules, struct job *job, struct position from, struct move_list *moves)
{
    struct heap_game *game = rules;
    struct heap_move move;
    bool found = false;
    game->moves.count = 0;
    if (heap_winning_moves(game->job, game->valuation, decode(game, from, &game->from), 1, &game->moves) &&
        find_delay(game, &move, &found) && found) {
        add_move(game, job, game->moves.count > 0 ? game->moves.items[0] : move, moves);
    }
    return pass_on(game, job);
}

static bool read_move(void *rules, struct job *job, struct position from, const char *typed,
                      struct move_list *moves)
{
    struct heap_game *game = rules;
    struct heap_move move;
    bool understood = false;
    if (heap_move_read(job, decode(game, from, &game->from), typed, &move, &understood) && understood) {
        add_move(game, job, move, moves);
    }
    return pass_on(game, job);
}

static void spell(void *rules, struct position position, struct text *text)
{
    struct heap_game *game = rules;
    heap_position_spell(decode(game, position, &game->to), text);
}

static void spell_move(void *rules, struct position from, struct move move, struct text *text)
{
    struct heap_game *game = rules;
    const struct heap_position *before = decode(game, from, &game->from);
    const struct heap_position *after = decode(game, move.to, &game->to);
    if (!job_ok(game->job)) {
        return;
    }
    struct heap_move made = {.heap = (size_t)(move.label / 2)};
    if (after->heaps.count > before->heaps.count) {
        made.leaves =
            (struct heap_option){after->heaps.items[made.heap].size, after->heaps.items[made.heap + 1].size};
    } else if (after->heaps.count == before->heaps.count) {
        *(move.label % 2 == 1 ? &made.leaves.left : &made.leaves.right) = after->heaps.items[made.heap].size;
    }
    heap_move_say(text, before, made);
}

static void draw(void *rules, struct position position, struct text *text)
{
    struct heap_game *game = rules;
    heap_picture_text(text, decode(game, position, &game->from));
    text_say(text, position.count == 0
                       ? SAY("Nothing is left.\n", "Ничего не осталось.\n")
                       : SAY("A move is its row and places (1:3, 1:3-4), or the position that it leaves.\n",
                             "Ход — это ряд и места в нём (1:3, 1:3-4) или позиция после хода.\n"));
}

/* "heaps", and in "takes", for each of the moves that play lists, its heap and what it takes and leaves. */
static void annotate(void *rules, struct report *report, struct position position)
{
    struct heap_game *game = rules;
    if (!list_all(game, position)) {
        return;
    }
    data_array(report, "heaps");
    for (size_t i = 0; i < game->from.heaps.count; i++) {
        data_number(report, NULL, game->from.heaps.items[i].size);
    }
    data_end(report);
    data_array(report, "takes");
    for (size_t i = 0; i < game->moves.count && i < MOVES_ANNOTATED; i++) {
        struct heap_move move = game->moves.items[i];
        data_object(report, NULL);
        data_number(report, "heap", (int64_t)move.heap);
        data_number(report, "take",
                    game->from.heaps.items[move.heap].size - move.leaves.left - move.leaves.right);
        data_numbers(report, "leaves", (int64_t[]){move.leaves.left, move.leaves.right}, 2);
        data_end(report);
    }
    data_end(report);
}

bool heap_game_make(struct job *job, const struct valuation *valuation, const struct heap_position *position,
                    bool every_place, struct game *game, struct position *start)
{
    struct heap_game *own = job_alloc(job, 1, sizeof *own);
    if (!own) {
        return false;
    }
    *own = (struct heap_game){
        job, valuation, every_place, {.games = position->games}, {.games = position->games}};
    *game = (struct game){.rules = own,
                          .moves = list_moves,
                          .judge = judge,
                          .spell = spell,
                          .spell_move = spell_move,
                          .draw = draw,
                          .read_move = read_move,
                          .annotate = annotate,
                          .best_move = best_move};
    return array_reserve(job, &own->numbers, 1) && encode(own, position, start) &&
           position_copy(job, *start, start);
}
