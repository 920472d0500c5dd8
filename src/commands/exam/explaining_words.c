/* The explaining options for a game of words, where a start is named by the question that gives its list. */
#include "commands/exam/explaining.h"

#include "exam/spelling/report.h"
#include "explain/mistakes/attempt.h"

#include <string.h>

/* With no name, the first that has a list. */
static bool find_question(struct call *call, const struct exam *exam, const char *name, size_t *index)
{
    struct text names = text_new(call->job);
    for (*index = 0; *index < exam->told.count; ++*index) {
        const struct question *question = exam->told.answers[*index].question;
        if (!exam->findings[*index].spelling) {
            continue;
        }
        if (!name || question_is_called(call->job, question, name)) {
            return true;
        }
        text_format(&names, "%s%s", names.size > 0 ? ", " : "", question_shown_name(call->job, question));
    }
    return job_fail(
        call->job, JOCUS_BAD_INPUT,
        SAY("Name a question that gives a list of words ({0}), and after a colon, if you wish, the letters written so far.",
            "Назовите вопрос, в котором дан набор слов ({0}), а после двоеточия, если нужно, — уже написанные буквы.",
            STRING(text_string(&names))));
}

/* "2", or "2: ПАР". */
static bool read_place(struct call *call, const struct exam *exam, const char *option, size_t *index,
                       uint32_t *state)
{
    struct source source = call_source(call, option);
    size_t size = strcspn(source.bytes, ":");
    size_t letters = size + strspn(source.bytes + size, ": ");
    const char *name = size > 0 ? job_say(call->job, SAY("{0}", "{0}", SLICE(source.bytes, size))) : NULL;
    return find_question(call, exam, name, index) &&
           (spelling_find(exam->findings[*index].spelling, source.bytes + letters, state) ||
            job_fail_at(call->job, JOCUS_BAD_INPUT, &source, (struct span){letters, source.size},
                        SAY("No word of the list begins so.", "Так не начинается ни одно слово из набора.")));
}

/* `act` is call_play or call_tree. */
static bool act_from(struct call *call, const struct exam *exam, const char *option,
                     bool (*act)(struct call *, const struct game *, struct position))
{
    size_t index = 0;
    uint32_t state = 0;
    if (!read_place(call, exam, option, &index, &state)) {
        return false;
    }
    struct game game = spelling_game_of(exam, index);
    const struct phrase swapped[] = {game.players[1], game.players[0]};
    const char *const swapped_names[] = {game.given_names[1], game.given_names[0]};
    if (spelling_length(exam->findings[index].spelling, state) % 2) {
        game.players = swapped;
        game.given_names = swapped_names;
    }
    return act(call, &game, (struct position){&(int64_t){state}, 1});
}

static bool mark_answers(struct call *call, const struct exam *exam)
{
    struct solution told = exam->told;
    size_t count = 0;
    told.rules = &exam->rules;
    const struct attempt *attempts = call_attempts(call, &told, &count);
    report_section(call->report, "mistake");
    data_object(call->report, "check");
    for (size_t i = 0; attempts && i < count && job_ok(call->job); i++) {
        bool right = attempt_report(call->report, told.rules, &attempts[i]);
        if (!right) {
            call->status = call->status == JOCUS_DONE ? JOCUS_SAYS_NO : call->status;
            spelling_strategy_report(call->report, exam, (size_t)(attempts[i].right - told.answers));
        }
        data_end(call->report);
    }
    data_end(call->report);
    return job_ok(call->job);
}

bool call_explain_words(struct call *call, const struct exam *exam)
{
    size_t index = 0;
    uint32_t state = 0;
    if (call_has(call, "rules") || call_has(call, "table")) {
        return job_fail(call->job, JOCUS_BAD_INPUT,
                        SAY("--rules and --table are for games of numbers, and this is a game of words.",
                            "--rules и --table работают для игр с числами, а это игра в слова."));
    }
    if (call_has(call, "play")) {
        return call_plays_alone(call) && act_from(call, exam, "from", call_play);
    }
    bool done = (!call_has(call, "answer") || mark_answers(call, exam)) &&
                (!call_has(call, "why") || (read_place(call, exam, "why", &index, &state) &&
                                            spelling_why_report(call->report, exam, index, state))) &&
                (!call_has(call, "tree") || act_from(call, exam, "tree", call_tree)) &&
                (!call_has(call, "explain") || spelling_solution_report(call->report, exam));
    if (done && (call_has(call, "python") || call_has(call, "explain"))) {
        struct text program = text_new(call->job);
        spelling_python_write(&program, exam);
        call_report_program(call, &program);
    }
    return done && job_ok(call->job);
}
