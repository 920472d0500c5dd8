/* The start and the questions that a rule file gets when it names none. */
#include "solve/answer.h"

bool rules_need_start(struct job *job, struct rules *rules)
{
    if (rules->starts.count > 0) {
        return true;
    }
    if (rules->count > 1) {
        struct span end = {rules->source.size, rules->source.size};
        return job_fail_at(job, JOCUS_BAD_INPUT, &rules->source, end,
                           SAY("Expected a `start` line, such as `start 7, S for S in 1..69`",
                               "Нужна строка «start», например «start 7, S for S in 1..69»"));
    }
    struct starts *starts = job_alloc(job, 1, sizeof *starts);
    struct range *range = job_alloc(job, 1, sizeof *range);
    if (!starts || !range) {
        return false;
    }
    struct expression unknown = {.operation = OP_VARIABLE, .value = SLOT_OF_FIRST_RANGE, .name = "S"};
    struct expression one = {.operation = OP_NUMBER, .value = 1};
    *range = (struct range){unknown.name, expression_make(job, one), NULL};
    *starts = (struct starts){.numbers = {expression_make(job, unknown)}, .selection = {range, 1, NULL}};
    return job_ok(job) && array_push(job, &rules->starts, starts);
}

bool rules_ask_usual(struct job *job, struct rules *rules)
{
    static const struct {
        const char *name;
        enum operation claim;
        int64_t moves;
    } USUAL[] = {{"W1", OP_WIN_CLASS, 1},
                 {"L1", OP_LOSS_CLASS, 1},
                 {"W2", OP_WIN_CLASS, 2},
                 {"L2", OP_LOSS_CLASS, 2},
                 {"unlucky", OP_SECOND_MAY, 1}};
    if (!rules_need_start(job, rules)) {
        return false;
    }
    const struct starts *starts = rules->starts.items[rules->starts.count - 1];
    if (starts->selection.count == 0) {
        return array_push(job, &rules->questions, (struct question){.name = "winner", .starts = starts});
    }
    struct pick pick = {.kind = PICK_COUNT};
    if (starts->selection.count == 1) {
        struct expression unknown = {
            .operation = OP_VARIABLE, .value = SLOT_OF_FIRST_RANGE, .name = starts->selection.ranges[0].name};
        pick = (struct pick){.kind = PICK_ALL, .value = expression_make(job, unknown)};
    }
    for (size_t i = 0; i < COUNT_OF(USUAL); i++) {
        struct expression claim = {.operation = USUAL[i].claim, .value = USUAL[i].moves};
        struct question question = {.name = USUAL[i].name,
                                    .starts = starts,
                                    .picks = {pick},
                                    .pick_count = 1,
                                    .condition = expression_make(job, claim)};
        if (!job_ok(job) || !array_push(job, &rules->questions, question)) {
            return false;
        }
    }
    return true;
}
