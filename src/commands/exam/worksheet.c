/* jocus worksheet: a different variant of tasks 19-21 for each pupil. */
#include "commands/command.h"
#include "exam/exam.h"
#include "exam/worksheet/model.h"
#include "exam/worksheet/pupils.h"
#include "exam/worksheet/sheets.h"

#include <string.h>

static const struct parameter PARAMETERS[] = {
    {"variants", "N", 0, {"how many variants (default 1)", "сколько вариантов (по умолчанию 1)"}},
    {"names",
     "FILE",
     NAMES_FILE,
     {"a variant for each pupil in this list", "по варианту для каждого ученика из списка"}},
    {"seed",
     "S",
     0,
     {"the same number gives the same sheets (default 1)",
      "одно и то же число даёт те же варианты (по умолчанию 1)"}},
    {"family",
     "NAME",
     REPEATED,
     {"the kinds of game, with commas between, or `all`", "типы задач через запятую или all"}},
    {"difficulty",
     "normal|easy|hard",
     0,
     {"sets the numbers, the questions and the default families",
      "задаёт числа, вопросы и типы задач по умолчанию"}},
    {"like",
     "FILE",
     NAMES_FILE,
     {"keep the moves of this statement or rule file, and change its numbers",
      "сохранить ходы из этого условия или файла правил и поменять числа"}},
    {"keys",
     NULL,
     0,
     {"the table of answers (all that csv and xlsx hold)", "таблица ответов (в csv и xlsx только она)"}},
    {"solutions", NULL, 0, {"the written solutions", "письменные решения"}},
    {"list", NULL, 0, {"list the families", "перечислить типы задач"}},
    {0},
};

static const struct example EXAMPLES[] = {
    {"--names examples/class.csv --seed 7 -o sheets.html",
     {"a page to print for each pupil", "по странице для печати на каждого ученика"}},
    {"--names examples/class.csv --seed 7 -o keys.xlsx", {"the keys to those sheets", "ключи к этим листам"}},
    {"--variants 2 --family overshoot,no-repeat --solutions",
     {"two games with twists, with written solutions", "две игры с особыми правилами и их решения"}},
    {"--variants 3 --like examples/two-heaps.game",
     {"a given problem with other numbers", "заданная задача с другими числами"}},
    {0},
};

static void add_family(struct order *order, const struct family *family)
{
    for (size_t i = 0; i < order->family_count; i++) {
        if (order->families[i] == family) {
            return;
        }
    }
    order->families[order->family_count++] = family;
}

static bool add_families_named(struct job *job, struct order *order, const char *name, size_t size)
{
    bool is_all = size == strlen("all") && strncmp(name, "all", size) == 0;
    bool is_known = false;
    struct text known = text_new(job);
    for (const struct family *family = FAMILIES; family < FAMILIES + FAMILY_COUNT; family++) {
        text_format(&known, "%s, ", family->name);
        if (is_all || (size == strlen(family->name) && strncmp(name, family->name, size) == 0)) {
            add_family(order, family);
            is_known = true;
        }
    }
    return is_known || job_fail(job, JOCUS_BAD_INPUT,
                                SAY("There is no family “{0}”. Choose from {1}all.",
                                    "Типа задач «{0}» нет. Выберите из: {1}all.", SLICE(name, size),
                                    STRING(text_string(&known))));
}

static bool choose_families(struct call *call, struct order *order)
{
    size_t count = 0;
    const char **lists = call_all(call, "family", &count);
    for (size_t i = 0; lists && i < count; i++) {
        const char *name = lists[i];
        do {
            size_t size = strcspn(name, ", ");
            if (!add_families_named(call->job, order, name, size)) {
                return false;
            }
            name += size + strspn(name + size, ", ");
        } while (*name);
    }
    for (size_t i = 0; count == 0 && i < FAMILY_COUNT; i++) {
        if (family_is_default(&FAMILIES[i], order->difficulty)) {
            add_family(order, &FAMILIES[i]);
        }
    }
    return lists != NULL;
}

/* A statement is in Russian, so a file with the word `position` is a rule file. */
static bool read_model(struct call *call, struct model *model)
{
    struct source source;
    struct exam exam = {0};
    if (!call_read(call, call_text(call, "like"), RULES_MOST_BYTES, &source) ||
        !(strstr(source.bytes, "position") ? rules_parse(call->job, &source, &exam.rules)
                                           : exam_read(call->job, &source, &exam)) ||
        !model_find(call->job, &exam.rules, model)) {
        return false;
    }
    if (exam.rules.questions.count > DESIGN_TASKS) {
        report_warning(
            call->report,
            SAY("A variant has only tasks 19, 20 and 21, so the other questions are left out.",
                "В варианте только задания 19, 20 и 21, поэтому остальные вопросы образца пропущены."));
    }
    for (int i = 0; i < DESIGN_TASKS && exam.rules.questions.count > 0; i++) {
        if (!model->has_task[i]) {
            report_warning(call->report,
                           SAY("Task {0} is a usual one, not that of the given problem.",
                               "Задание {0} взято типовое, а не из образца.", NUMBER(FIRST_TASK_NUMBER + i)));
        }
    }
    return true;
}

static bool count_variants(struct call *call, pupil_names *names, size_t *count)
{
    int64_t wanted = 1;
    struct source source;
    if (!call_exclusive(call, "variants", "names") ||
        !call_number(call, "variants", 1, WORKSHEET_MOST_VARIANTS, &wanted) ||
        (call_has(call, "names") && !(call_read(call, call_text(call, "names"), PUPILS_MOST_BYTES, &source) &&
                                      pupils_read(call->job, &source, names)))) {
        return false;
    }
    *count = names->count > 0 ? names->count : (size_t)wanted;
    return *count <= WORKSHEET_MOST_VARIANTS ||
           job_fail(call->job, JOCUS_LIMIT,
                    SAY("The list has {0} names, and the limit is {1}.",
                        "Имён в списке: {0}, а допустимо не более {1}.", NUMBER(*count),
                        NUMBER(WORKSHEET_MOST_VARIANTS)));
}

/* The sheets never share a document with the answers, so that they are safe to hand out. */
static bool write_worksheet(struct call *call, const struct worksheet *worksheet)
{
    struct report *report = call->report;
    bool wants_solutions = call_has(call, "solutions");
    bool wants_keys = call_has(call, "keys") || !report_wants(report, REPORT_PROSE);
    worksheet_report_data(report, worksheet);
    if (wants_keys) {
        worksheet_report_keys(report, worksheet);
    }
    if (wants_solutions && report_wants(report, REPORT_PROSE | REPORT_DATA)) {
        if (wants_keys) {
            report_page_break(report);
        }
        return worksheet_report_solutions(report, worksheet);
    }
    return wants_keys || worksheet_report_sheets(report, worksheet);
}

static bool run(struct call *call)
{
    if (call_has(call, "list")) {
        families_report(call->report);
        return true;
    }
    int64_t seed = 1;
    pupil_names names = {0};
    struct model model;
    struct order order = {.difficulty = (enum difficulty)call_choice(call, "difficulty"),
                          .model = call_has(call, "like") ? &model : NULL};
    if (!call_exclusive(call, "like", "family") || !call_number(call, "seed", 0, INT64_MAX, &seed) ||
        !count_variants(call, &names, &order.count) ||
        !(order.model ? read_model(call, &model) : choose_families(call, &order))) {
        return false;
    }
    order.seed = (uint64_t)seed;
    struct variant *variants = job_alloc(call->job, order.count, sizeof *variants);
    return variants && variants_make(call->job, &order, variants) &&
           write_worksheet(call, &(struct worksheet){&order, variants, names.items});
}

const struct command WORKSHEET_COMMAND = {
    .name = "worksheet",
    .summary = {"Make a different variant of tasks 19-21 for each pupil",
                "Составить каждому ученику свой вариант заданий 19–21"},
    .parameters = {PARAMETERS},
    .examples = EXAMPLES,
    .prefers_russian = true,
    .run = run,
};
