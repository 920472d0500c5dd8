/*
 * Stored values, as an imported store may hold them: with a good checksum, and changed.
 *
 * The input is a byte that picks a question, a byte for how much of its saving was done before a kill, and
 * then changes of five bytes each: which save, counted back; where in it (two bytes); how; and with what
 * byte.
 */
#include "support/fuzzing.h"

#define EAGER_ARGUMENTS(...) ARGUMENTS(__VA_ARGS__, {"save-every", "0.000001"})

static const struct work {
    const char *command;
    const jocus_argument *arguments;
} WORK[] = {
    {"grundy", EAGER_ARGUMENTS({NULL, "0.007"}, {"to", "600"}, {"summary", NULL})},
    {"grundy", EAGER_ARGUMENTS({NULL, "0.77"})},
    {"grundy", EAGER_ARGUMENTS({"survey", "0.?7"}, {"to", "200"})},
    {"quotient", EAGER_ARGUMENTS({NULL, "0.07"}, {"to", "18"})},
    {"quotient", EAGER_ARGUMENTS({NULL, "0.77"})},
    {"quotient", EAGER_ARGUMENTS({NULL, "0.07"}, {"genus", NULL}, {"to", "44"})},
    {"heaps", EAGER_ARGUMENTS({NULL, "0.77"}, {NULL, "14 + 0.07 14"}, {"misere", NULL})},
    {"heaps", EAGER_ARGUMENTS({NULL, "0.6"}, {NULL, "12"}, {"table", NULL})},
    {"board", EAGER_ARGUMENTS({NULL, "4x4"}, {"misere", NULL})},
    {"board", EAGER_ARGUMENTS({NULL, "3x3"}, {"census", NULL})},
    {"patterns", EAGER_ARGUMENTS({NULL, "4"}, {NULL, "7"}, {NULL, "6"})},
    {"patterns", EAGER_ARGUMENTS({NULL, "3"}, {NULL, "6"}, {NULL, "12"}, {"prime", NULL}, {"count", NULL},
                                 {"exclude", "11"})},
    {"patterns", EAGER_ARGUMENTS({NULL, "3"}, {NULL, "7"}, {NULL, "-"}, {"prime", NULL}, {"count", NULL})},
    {"patterns",
     EAGER_ARGUMENTS({NULL, "3"}, {NULL, "9"}, {NULL, "-"}, {"superprime", NULL}, {"count", NULL})},
    {"patterns", EAGER_ARGUMENTS({NULL, "4"}, {NULL, "8"}, {NULL, "7"}, {"random", "3"})},
    {"patterns",
     EAGER_ARGUMENTS({NULL, "5"}, {NULL, "11"}, {NULL, "20-40"}, {"ground", NULL}, {"count", NULL})},
    {"patterns", EAGER_ARGUMENTS({NULL, "3"}, {NULL, "5"}, {NULL, "1-6"}, {"random", "9"})},
    {"patterns",
     EAGER_ARGUMENTS({NULL, "3"}, {NULL, "8"}, {NULL, "18-26"}, {"superprime", NULL}, {"random", "9"})},
};

enum { OPENING_BYTES = 2, CHANGE_BYTES = 5 };
enum change { REPLACE, ADD, INSERT, DELETE, CUT, CHANGES };

/* What an unbroken run saves. It is made once, and lasts as long as the process. */
static const struct shelf *honest_saves(size_t index)
{
    static struct budget budget;
    static struct job owner;
    static struct shelf shelves[COUNT_OF(WORK)];
    if (!owner.budget) {
        budget_begin(&budget, NULL);
        job_begin(&owner, &budget, ENGLISH);
    }
    if (!shelves[index].owner) {
        shelves[index].owner = &owner;
        run_command_with(&owner, WORK[index].command, WORK[index].arguments,
                         (struct run_setting){.shelf = &shelves[index]});
    }
    return &shelves[index];
}

static jocus_bytes changed(struct job *job, jocus_bytes value, size_t place, enum change change, uint8_t byte)
{
    struct text text = text_new(job);
    text_add_bytes(&text, value.data, place);
    if (change == REPLACE || change == ADD || change == INSERT) {
        text_add_char(&text, (char)(change == ADD ? value.data[place] + byte : byte));
    }
    size_t rest = change == CUT ? value.size : place + (change != INSERT);
    text_add_bytes(&text, value.data + rest, value.size - rest);
    return (jocus_bytes){text_string(&text), text.size};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < OPENING_BYTES) {
        return 0;
    }
    size_t index = data[0] % COUNT_OF(WORK);
    const struct shelf *honest = honest_saves(index);
    struct budget budget;
    struct job job;
    budget_begin(&budget, NULL);
    job_begin(&job, &budget, ENGLISH);
    struct shelf shelf = {&job};
    for (size_t i = 0; i * UINT8_MAX < honest->saves.count * data[1]; i++) {
        shelf_save(&shelf, honest->saves.items[i].key, honest->saves.items[i].value);
    }
    size_t count = shelf.saves.count;
    for (size_t at = OPENING_BYTES; count > 0 && at + CHANGE_BYTES <= size; at += CHANGE_BYTES) {
        const uint8_t *change = data + at;
        jocus_bytes *value = &shelf.saves.items[count - 1 - change[0] % count].value;
        if (value->size > 0) {
            *value = changed(&job, *value, (size_t)(change[1] << 8 | change[2]) % value->size,
                             (enum change)(change[3] % CHANGES), change[4]);
        }
    }
    fuzz_command_with(WORK[index].command, WORK[index].arguments, data, size, &shelf);
    job_end(&job);
    return 0;
}
