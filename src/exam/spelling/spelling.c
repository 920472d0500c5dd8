/* A word that goes on from another is never reached, since the game ends at the shorter. */
#include "exam/spelling/spelling.h"

#include "core/unicode.h"

#include <string.h>
#include <utf8proc.h>

enum { WORD_END_BYTES = 18 };

static bool add_word(struct job *job, struct spelling_game *game, const struct interner *whole,
                     const char *word, size_t size)
{
    struct text from = text_new(job);
    struct text to = text_new(job);
    uint32_t number = 0;
    for (size_t end = 1; end <= size && !interner_find(whole, text_string(&from), from.size, &number);
         end++) {
        if (end < size && unicode_floor(word, end) != end) {
            continue;
        }
        text_add_bytes(&to, word + to.size, end - to.size);
        if (!graph_game_move(job, &game->graph,
                             from.size ? text_string(&from) : job_say(job, SAY("(empty)", "(пусто)")),
                             text_string(&to))) {
            return false;
        }
        text_add_bytes(&from, word + from.size, end - from.size);
    }
    return job_ok(job);
}

struct spelling_game *spelling_solve(struct job *job, const char *words, bool misere)
{
    struct spelling_game *game = job_alloc(job, 1, sizeof *game);
    struct interner whole = {0};
    uint32_t number = 0;
    for (const char *word = words; *word && job_ok(job); word += strspn(word, ",")) {
        size_t size = strcspn(word, ",");
        if (size) {
            interner_add(job, &whole, word, size, &number);
        }
        word += size;
    }
    for (uint32_t i = 0; i < whole.count && job_ok(job); i++) {
        size_t size = 0;
        const char *word = interner_key(&whole, i, &size);
        add_word(job, game, &whole, word, size);
    }
    if (!job_ok(job) || !graph_game_solve(job, &game->graph, misere)) {
        return NULL;
    }
    const struct graph *graph = &game->graph.graph;
    game->verdict = induction_verdict(&game->graph.induction, 0);
    for (uint32_t move = graph->first[0]; move < graph->first[1]; move++) {
        if (game->graph.induction.outcome[graph->target[move]] == OUTCOME_LOSS &&
            !array_push(job, &game->winning_letters, graph_game_name(&game->graph, graph->target[move]))) {
            return NULL;
        }
    }
    return game;
}

size_t spelling_length(const struct spelling_game *game, uint32_t state)
{
    const char *written = graph_game_name(&game->graph, state);
    return state == 0 ? 0 : unicode_length(written, strlen(written));
}

static const char *last_letter(const struct graph_game *graph, uint32_t state)
{
    const char *written = graph_game_name(graph, state);
    return written + unicode_floor(written, strlen(written) - 1);
}

static int32_t letter_at(const char *bytes, size_t *size)
{
    utf8proc_int32_t letter = 0;
    *size = (size_t)utf8proc_iterate((const utf8proc_uint8_t *)bytes, -1, &letter);
    return utf8proc_tolower(letter);
}

/* Moves on by the letter at the front of `letters`, and returns its size; 0 if no word goes on so. */
static size_t add_letter(const struct graph_game *game, const char *letters, uint32_t *state)
{
    for (uint32_t move = game->graph.first[*state]; move < game->graph.first[*state + 1]; move++) {
        size_t size = 0;
        int32_t letter = letter_at(last_letter(game, game->graph.target[move]), &size);
        if (letter == letter_at(letters, &size)) {
            *state = game->graph.target[move];
            return size;
        }
    }
    return 0;
}

bool spelling_find(const struct spelling_game *game, const char *letters, uint32_t *state)
{
    *state = 0;
    for (size_t size = 1; *letters && size > 0; letters += size) {
        size = add_letter(&game->graph, letters, state);
    }
    return !*letters;
}

static void spell_letter(void *graph, struct position from, struct move move, struct text *text)
{
    (void)from;
    text_add(text, last_letter(graph, (uint32_t)move.to.numbers[0]));
}

static bool read_letter(void *graph, struct job *job, struct position from, const char *typed,
                        struct move_list *moves)
{
    uint32_t state = (uint32_t)from.numbers[0];
    bool is_letter = *typed && add_letter(graph, typed, &state) == strlen(typed);
    return !is_letter || move_list_add(job, moves, (struct position){&(int64_t){state}, 1}, 0);
}

struct game spelling_interface(struct spelling_game *game)
{
    struct game interface = graph_game_interface(&game->graph);
    interface.spell_move = spell_letter;
    interface.read_move = read_letter;
    return interface;
}

void spelling_word_say(struct text *text, const char *word, size_t size)
{
    if (size <= 4 * (size_t)WORD_END_BYTES) {
        text_add_bytes(text, word, size);
        return;
    }
    size_t tail = unicode_floor(word, size - WORD_END_BYTES);
    text_say(text, SAY("{0}…{1}", "{0}…{1}", SLICE(word, unicode_floor(word, WORD_END_BYTES)),
                       SLICE(word + tail, size - tail)));
}
