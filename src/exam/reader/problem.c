/* Refusals, notes, and small facts about the problem. */
#include "exam/reader/problem.h"

#include "core/unicode.h"

#include <string.h>

enum { QUOTED_MOST = 160, PASSAGES_MOST = 2000, NOTES_MOST = 100 };

void add_passage(struct problem *problem, struct passage passage)
{
    if (problem->reading->passages.count < PASSAGES_MOST) {
        (void)array_push(problem->job, &problem->reading->passages, passage);
    }
}

bool refuse(struct problem *problem, struct span span, const struct message *why)
{
    struct error *error = job_alloc(problem->job, 1, sizeof *error);
    if (!error) {
        return false;
    }
    struct job attempt;
    job_begin_child(&attempt, problem->job);
    if (span.end > span.begin) {
        job_fail_at(&attempt, JOCUS_BAD_INPUT, problem->source, span, why);
    } else {
        job_fail(&attempt, JOCUS_BAD_INPUT, why);
    }
    *error = attempt.error;
    job_end(&attempt);
    if (span.end > span.begin) {
        add_passage(problem, (struct passage){.kind = PASSAGE_UNKNOWN, .span = span, .error = error});
    }
    *problem->blame = *problem->blame ? *problem->blame : error;
    return false;
}

static struct fact quotation(const struct problem *problem, struct span span)
{
    const char *words = problem->source->bytes + span.begin;
    size_t size = span.end - span.begin;
    return (struct fact)SLICE(words, size > QUOTED_MOST ? unicode_floor(words, QUOTED_MOST) : size);
}

bool refuse_words(struct problem *problem, struct span words)
{
    return refuse(problem, words,
                  SAY("I do not understand what “{0}” means here, and it may change the problem.",
                      "Не понимаю, что здесь значит «{0}», а это может изменить задачу.",
                      quotation(problem, words)));
}

bool refuse_token(struct problem *problem, const struct token *token)
{
    if (token_means(token, "unknown=lost")) {
        return refuse(
            problem, token->span,
            SAY("This “?” stands for a sign that was lost, as ≤, ≥ and − are in Windows-1251. Put it back, and save the text as UTF-8.",
                "На месте «?» был другой знак: в кодировке Windows-1251 теряются ≤, ≥ и −. Верните его и сохраните текст в UTF-8."));
    }
    if (token_means(token, "unknown=marred")) {
        return refuse(problem, token->span,
                      SAY("“{0}” seems to have been spoiled in copying. Compare it with the original.",
                          "Похоже, «{0}» исказилось при копировании. Сверьте это место с оригиналом.",
                          quotation(problem, token->span)));
    }
    if (token_means(token, "unknown=cut")) {
        return refuse(problem, token->span,
                      SAY("The text is cut off here, in mid-sentence. Copy the whole of it.",
                          "Здесь текст оборван на середине фразы. Скопируйте его целиком."));
    }
    if (token_means(token, "unknown") && !token_means(token, "unknown=rule")) {
        return refuse(problem, token->span,
                      SAY("I do not know “{0}”, and it may change the problem.",
                          "Не знаю, что значит «{0}», а это может изменить задачу.",
                          quotation(problem, token->span)));
    }
    return refuse_words(problem, token->span);
}

bool refuse_found(struct problem *problem, struct clause clause, const char *kinds)
{
    const struct token *token = clause_find(clause, kinds);
    return token ? refuse_token(problem, token) : refuse_words(problem, clause_span(clause));
}

bool refuse_sizes(struct problem *problem, struct span start)
{
    return refuse(
        problem, start,
        SAY("I cannot tell how many stones each heap holds.", "Не понимаю, сколько камней в какой куче."));
}

bool refuse_heap(struct problem *problem, struct span move)
{
    return refuse(
        problem, move,
        SAY("I cannot tell which heap this move changes.", "Не понимаю, какую кучу меняет этот ход."));
}

bool allow_only(struct problem *problem, struct clause clause, const char *kinds)
{
    struct token *unknown = clause_find(clause, "unknown");
    if (unknown && !token_means(unknown, kinds)) {
        return refuse_token(problem, unknown);
    }
    for (struct token *stray = NULL; (stray = clause_stray(clause, kinds)); clause.begin = stray + 1) {
        if (!token_means(stray, "stop|semicolon|bullet|open|close")) {
            return refuse_token(problem, stray);
        }
    }
    return true;
}

void consume(const struct problem *problem, struct token *token)
{
    token->meaning = problem->filler;
}

void note(struct problem *problem, const struct message *words)
{
    struct reading *reading = problem->reading;
    const char *said = job_say(problem->job, words);
    if (reading->notes.count < NOTES_MOST &&
        !strings_hold(&(string_array){reading->notes.items, reading->notes.count, 0}, said)) {
        (void)array_push(problem->job, &reading->notes, said);
    }
}

void note_scenery(struct problem *problem, struct span word)
{
    note(problem, SAY("I take the word “{0}” to be only a part of the story.",
                      "Слово «{0}» считаю частью сюжета, а не правилом.", quotation(problem, word)));
}

void pass_over(struct problem *problem, struct span sentence)
{
    add_passage(problem, (struct passage){.kind = PASSAGE_ASIDE, .span = sentence});
    note(problem, SAY("I pass over “{0}”: it says nothing of the game.",
                      "Пропускаю «{0}»: об игре здесь ничего нет.", quotation(problem, sentence)));
}

int player_of(const struct problem *problem, const struct token *token)
{
    if (strcmp(token->value, "first") == 0 || strcmp(token->value, "second") == 0) {
        return token->value[0] == 'f' ? 1 : 2;
    }
    int name = (int)token_number(token, 0);
    return name && problem->opener == 2 ? 3 - name : name;
}

bool count_heaps(struct problem *problem, size_t heaps, struct span span)
{
    if (heaps < 1 || heaps > HEAPS_MOST) {
        return refuse(
            problem, span,
            SAY("I read games of one to three heaps; a rule file may have more.",
                "Я читаю игры с одной, двумя или тремя кучами; в файле правил их может быть больше."));
    }
    if (problem->heaps && problem->heaps != heaps) {
        return refuse(problem, span,
                      SAY("This speaks of {0} {0|heap|heaps}, but the game has {1}.",
                          "Здесь речь о {0} {0|куче|кучах|кучах}, а в игре их {1}.", NUMBER(heaps),
                          NUMBER(problem->heaps)));
    }
    problem->position_span = problem->heaps ? problem->position_span : span;
    problem->heaps = heaps;
    return true;
}

const char *heap_name(const struct problem *problem, size_t index)
{
    static const char *const NAMES[][HEAPS_MOST] = {{"a", "b", "c"}, {"x", "y", "z"}};
    return NAMES[problem->on_plane][index];
}

const char *end_target(const struct problem *problem)
{
    return problem->end.count == 1 ? snippet_target(problem->end.parts[0].test) : NULL;
}

bool has_ending(const struct problem *problem, const struct token *token, const char *letters)
{
    size_t size = strlen(letters);
    return token && token->span.end - token->span.begin >= size &&
           memcmp(problem->source->bytes + token->span.end - size, letters, size) == 0;
}

bool has_beginning(const struct problem *problem, const struct token *token, const char *letters)
{
    size_t size = strlen(letters);
    return token->span.end - token->span.begin >= size &&
           memcmp(problem->source->bytes + token->span.begin, letters, size) == 0;
}

static int move_direction(const struct stone_move *move)
{
    int64_t denominator = 0;
    switch (move->action) {
    case ADD:
    case MULTIPLY:
        return 1;
    case TAKE:
        return -1;
    case SCALE:
        return snippet_number(move->operand, &denominator) && move->numerator > denominator ? 1 : -1;
    case ASSIGN:
        return strpbrk(move->operand, "-/") || (move->other && strpbrk(move->other, "-/")) ? 0 : 1;
    default:
        return 0;
    }
}

int moves_direction(const struct problem *problem)
{
    bool grows = true;
    bool shrinks = true;
    for (size_t i = 0; i < problem->moves.count; i++) {
        const struct stone_move *move = &problem->moves.items[i];
        grows &= move->action == PASS || move_direction(move) > 0;
        shrinks &= move->action == PASS || move_direction(move) < 0;
    }
    return grows - shrinks;
}
