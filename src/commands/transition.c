/* jocus transition: the ways from one trick into another and back, and a routine to practise them. */
#include "commands/juggling.h"

#include "core/number.h"
#include "juggle/analysis/relatives.h"
#include "juggle/notation/spell.h"
#include "juggle/notation/throws.h"
#include "juggle/telling/telling.h"

#include <string.h>

enum { USUAL_FOUND = 100000, USUAL_SHOWN = 24, USUAL_REPEATS = 2, MOST_LENGTH = 300, MOST_REPEATS = 1000 };

static const struct parameter PARAMETERS[] = {
    {"from",
     "FROM",
     POSITIONAL | REQUIRED,
     {"a pattern, or a state such as state:1011", "трюк или состояние, например state:1011"}},
    {"to",
     "TO",
     POSITIONAL | REQUIRED,
     {"the pattern or state to reach", "трюк или состояние, куда нужно перейти"}},
    {"height", "N", 0, {"the highest throw of a transition", "наибольший бросок в переходе"}},
    {"forbid",
     "THROWS",
     REPEATED,
     {"throws not to use, such as 0,1x,4p", "запрещённые броски, например 0,1x,4p"}},
    {"length",
     "N",
     0,
     {"transitions of N beats, or of the next length that has any",
      "переходы длиной N тактов или ближайшей большей"}},
    {"any-beat",
     NULL,
     0,
     {"leave and enter the patterns at any beat", "выходить из трюка и входить в трюк на любом такте"}},
    {"multiplex",
     "N",
     0,
     {"allow N balls in a hand; by default, as many as the tricks have",
      "разрешить N мячей в руке; по умолчанию — сколько в самих трюках"}},
    {"four-handed",
     NULL,
     0,
     {"two jugglers throw in turn; no 1 or 3, unless a trick has it",
      "два жонглёра бросают по очереди; без бросков 1 и 3, если их нет в трюках"}},
    {"limit",
     "N",
     0,
     {"the most transitions to list (24 in a document, 100000 in data)",
      "сколько переходов выводить (24 в документе, 100000 в данных)"}},
    {"choose", "N", 0, {"practise and draw transition number N", "тренировать и рисовать переход номер N"}},
    {"repeats",
     "N",
     0,
     {"rounds of each trick in the routine (2)", "сколько раз повторять каждый трюк в связке (2)"}},
    {0}};

static const struct example EXAMPLES[] = {
    {"3 51", {"from the cascade into the shower and back", "из каскада в круг и обратно"}},
    {"5 91 --height 8 --forbid 0,1", {"with only some throws", "не всеми бросками"}},
    {"3 '(4,2x)*' -o box.svg", {"into a synchronous pattern, animated", "в синхронный трюк, с анимацией"}},
    {"4 3", {"dropping a ball, and picking it up", "отложить мяч и снова взять его"}},
    {"786 858 --four-handed", {"what each of two passers does", "что делает каждый из двух партнёров"}},
    {"714 561 --any-beat", {"from wherever it is shortest", "с того такта, откуда короче"}},
    {0}};

struct options {
    struct transition_limits limits;
    size_t listed, shown; /* in the data, and in a table */
    int64_t chosen, repeats;
    bool any_beat;
};

static bool read_forbidden(struct job *job, const char *list, uint8_t *forbidden)
{
    throw_class_array classes = {0};
    if (!throw_classes_read(job, &(struct source){"forbid", list, strlen(list)}, &classes)) {
        return false;
    }
    for (size_t i = 0; i < classes.count; i++) {
        struct throw_class throws = classes.items[i];
        forbidden[throws.height] |= throws.crosses ? (throws.passes ? FORBID_CROSSING_PASSES : FORBID_CROSSES)
                                                   : (throws.passes ? FORBID_PASSES : FORBID_ALL);
    }
    return true;
}

static bool read_options(const struct call *call, struct options *options)
{
    int64_t height = 0;
    int64_t length = 0;
    int64_t multiplex = 1;
    int64_t limit = USUAL_FOUND;
    *options =
        (struct options){.chosen = 1, .repeats = USUAL_REPEATS, .any_beat = call_has(call, "any-beat")};
    size_t lists = 0;
    const char **forbidden = call_all(call, "forbid", &lists);
    if (!forbidden || !call_number(call, "height", 1, JUGGLE_MOST_HEIGHT, &height) ||
        !call_number(call, "length", 0, MOST_LENGTH, &length) ||
        !call_number(call, "multiplex", 1, JUGGLE_MOST_MULTIPLEX, &multiplex) ||
        !call_number(call, "limit", 1, TRANSITION_MOST_FOUND, &limit) ||
        !call_number(call, "choose", 1, TRANSITION_MOST_FOUND, &options->chosen) ||
        !call_number(call, "repeats", 1, MOST_REPEATS, &options->repeats)) {
        return false;
    }
    /* A short list is still the start of the long one, so that a transition keeps its number. */
    options->limits = (struct transition_limits){(unsigned)height,
                                                 (unsigned)multiplex,
                                                 {0},
                                                 (uint32_t)length,
                                                 (size_t)greatest_of(limit, USUAL_FOUND)};
    options->listed = (size_t)limit;
    options->shown =
        call_has(call, "limit") || !report_wants(call->report, REPORT_PROSE) ? (size_t)limit : USUAL_SHOWN;
    for (size_t i = 0; i < lists; i++) {
        if (!read_forbidden(call->job, forbidden[i], options->limits.forbidden)) {
            return false;
        }
    }
    return true;
}

static bool has_throw(const struct trick *trick, unsigned height)
{
    const toss_array *tosses = &trick->reading.pattern.tosses;
    size_t i = 0;
    while (i < tosses->count && tosses->items[i].height != height) {
        i++;
    }
    return i < tosses->count;
}

static bool suit_four_hands(const struct call *call, const struct trick *from, const struct trick *to,
                            struct transition_limits *limits)
{
    for (size_t i = 0; call_has(call, "four-handed") && i < COUNT_OF(HURRIED_PASSES); i++) {
        if (!has_throw(from, HURRIED_PASSES[i]) && !has_throw(to, HURRIED_PASSES[i])) {
            limits->forbidden[HURRIED_PASSES[i]] |= FORBID_ALL;
        }
    }
    return call_check_four_handed(call, "from", &from->reading.pattern.troupe) &&
           call_check_four_handed(call, "to", &to->reading.pattern.troupe);
}

/* One direction. */
struct way {
    const struct transitions *found;
    const struct link_side *from, *to;
};

static void give_doors(struct report *report, const struct way *way, size_t count)
{
    data_array(report, "doors");
    for (const struct transition *transition = way->found->list.items; count-- > 0; transition++) {
        data_object(report, NULL);
        data_number(report, "leave", way->from->doors.items[transition->from].beat + 1);
        data_number(report, "enter", way->to->doors.items[transition->to].beat + 1);
        data_end(report);
    }
    data_end(report);
}

static void give_way(struct report *report, const struct way *way, const struct options *options)
{
    const struct transitions *found = way->found;
    size_t count = (size_t)least_of((int64_t)found->list.count, (int64_t)options->listed);
    if (count > 0) {
        data_number(report, "length", found->length);
    }
    struct text spelled = text_new(report_job(report));
    data_array(report, "transitions");
    for (size_t i = 0; i < count && report_wants(report, REPORT_DATA); i++) {
        text_cut(&spelled, 0);
        passage_spell(&spelled, &found->list.items[i].passage);
        data_string(report, NULL, text_string(&spelled));
    }
    data_end(report);
    data_bool(report, "more", found->more || count < found->list.count);
    if (options->any_beat) {
        give_doors(report, way, count);
    }
}

static void tabulate_way(struct report *report, const struct way *way, const struct options *options)
{
    const struct transitions *found = way->found;
    table_begin(report, NULL, TABLE_PLAIN);
    table_say(report, SAY("no.", "№"));
    table_say(report, SAY("transition", "переход"));
    table_say(report, SAY("highest throw", "наибольший бросок"));
    if (options->any_beat) {
        table_say(report, SAY("leave before beat", "выход перед тактом"));
        table_say(report, SAY("enter at beat", "вход с такта"));
    }
    table_end_row(report);
    struct text spelled = text_new(report_job(report));
    for (size_t i = 0; i < found->list.count && i < options->shown && report_wants(report, REPORT_TABLES);
         i++) {
        const struct transition *transition = &found->list.items[i];
        text_cut(&spelled, 0);
        passage_spell(&spelled, &transition->passage);
        table_number(report, (int64_t)i + 1);
        table_cell(report, text_string(&spelled));
        table_number(report, pattern_height(&transition->passage));
        if (options->any_beat) {
            table_number(report, way->from->doors.items[transition->from].beat + 1);
            table_number(report, way->to->doors.items[transition->to].beat + 1);
        }
        table_end_row(report);
    }
    table_end(report);
}

static void tell_way(struct report *report, const struct message *lead, const struct way *way,
                     const struct options *options)
{
    const struct transitions *found = way->found;
    give_way(report, way, options);
    if (found->list.count == 0) {
        report_answer(report,
                      SAY("{0}: no transition of up to {1} beats keeps to these limits",
                          "{0}: при таких ограничениях нет перехода длиной до {1} {1|такта|тактов|тактов}",
                          NESTED(lead), NUMBER(found->length)));
        return;
    }
    const char *easiest = passage_text(report_job(report), &found->list.items[0].passage);
    report_answer(report, *easiest == '\0'
                              ? SAY("{0}: no transition is needed", "{0}: переход не нужен", NESTED(lead))
                              : SAY("{0}: {1}", "{0}: {1}", NESTED(lead), STRING(easiest)));
    if (found->list.count > 1 && *easiest != '\0') {
        report_paragraph(report,
                         SAY("{0}{1} transitions take {2} {2|beat|beats}. The easiest come first.",
                             "Переходов длиной {2} {2|такт|такта|тактов}: {0}{1}. Сначала идут самые лёгкие.",
                             NESTED(found->more ? SAY("Over ", "больше ") : SAY("", "")),
                             NUMBER(found->list.count), NUMBER(found->length)));
    }
    if (found->list.count > 1 || options->any_beat || !report_wants(report, REPORT_PROSE)) {
        tabulate_way(report, way, options);
    }
    if (found->list.count > options->shown) {
        report_paragraph(report, SAY("“--limit N” lists more.", "Больше выведет «--limit N»."));
    }
}

static void tell_routine(const struct call *call, const struct routine *routine, bool keeps_balls)
{
    struct text parts = text_new(call->job);
    data_object(call->report, "routine");
    data_array(call->report, "parts");
    for (size_t i = 0; i < COUNT_OF(routine->parts); i++) {
        const char *part = passage_text(call->job, &routine->parts[i]);
        data_string(call->report, NULL, part);
        if (*part != '\0') {
            text_format(&parts, i % 2 == 1 ? "%s‹%s›" : "%s%s", parts.size > 0 ? " " : "", part);
        }
    }
    data_end(call->report);
    data_array(call->report, "beats");
    for (size_t i = 0; i < COUNT_OF(routine->parts); i++) {
        data_number(call->report, NULL, routine->parts[i].period);
    }
    data_end(call->report);
    report_led(call->report, SAY("To practise:", "Для тренировки:"), VERBATIM(text_string(&parts)));
    if (keeps_balls) {
        const char *whole = pattern_text(call->job, &routine->whole);
        data_string(call->report, "pattern", whole);
        report_led(call->report, SAY("As one pattern:", "Одним трюком:"), VERBATIM(whole));
    } else {
        report_paragraph(call->report, SAY("+ picks a ball up and - drops one; neither takes a beat.",
                                           "+ значит взять мяч, а - отложить; такта это не занимает."));
    }
    data_end(call->report);
}

static bool show_routine(const struct call *call, const struct routine *routine, bool keeps_balls)
{
    tell_routine(call, routine, keeps_balls);
    const struct pattern *whole = &routine->whole;
    const char *title = pattern_text(call->job, whole);
    if (call_has(call, "four-handed")) {
        struct pattern shared;
        if (!pattern_four_handed(call->job, &shared, whole)) {
            return false;
        }
        tell_four_handed(call->report,
                         &(struct four_handed){whole, &shared, &routine->first, routine, keeps_balls});
        return call_juggling_pictures(call, &shared, title, NULL);
    }
    struct state_cycle cycle;
    bool has_cycle = keeps_balls && whole->tosses.count > 0 && report_wants(call->report, REPORT_PICTURES);
    return (!has_cycle || state_cycle_find(call->job, whole, &cycle)) &&
           call_juggling_pictures(call, whole, title, has_cycle ? &cycle : NULL);
}

static bool run(struct call *call)
{
    struct job *job = call->job;
    struct options options;
    if (!read_options(call, &options)) {
        return false;
    }
    const struct trick *from = call_trick(call, "from", options.limits.multiplex);
    const struct trick *to = from ? call_trick(call, "to", options.limits.multiplex) : NULL;
    struct link link;
    if (!to || !suit_four_hands(call, from, to, &options.limits) ||
        !link_find(job, from, to, &options.limits, options.any_beat, &link)) {
        return false;
    }
    if (link.there.list.count > 0 && (size_t)options.chosen > link.there.list.count) {
        return job_fail(job, JOCUS_BAD_INPUT,
                        SAY("There is no transition number {0}: the list has {1}.",
                            "Перехода номер {0} нет: в списке их {1}.", NUMBER(options.chosen),
                            NUMBER(link.there.list.count)));
    }
    if (call_has(call, "multiplex") && link.request.limits.multiplex > options.limits.multiplex) {
        report_warning(
            call->report,
            SAY("A trick has {0} balls in one hand, so the transitions may have as many.",
                "В трюке бывает {0} {0|мяч|мяча|мячей} в одной руке, поэтому столько же разрешено и в переходах.",
                NUMBER(link.request.limits.multiplex)));
    }
    tell_way(call->report,
             SAY("From {0} to {1}", "Из {0} в {1}", STRING(call_text(call, "from")),
                 STRING(call_text(call, "to"))),
             &(struct way){&link.there, &link.from, &link.to}, &options);
    data_object(call->report, "back");
    tell_way(call->report, SAY("Back", "Обратно"), &(struct way){&link.back, &link.to, &link.from}, &options);
    data_end(call->report);
    struct routine routine;
    bool has_routine = false;
    if (link.there.list.count == 0) {
        call->status = JOCUS_SAYS_NO;
    } else if (!link_routine(job, &link, &link.there.list.items[options.chosen - 1],
                             (uint32_t)options.repeats, &routine, &has_routine)) {
        return false;
    }
    if (!has_routine) {
        return report_format(call->report) != FORMAT_SVG ||
               job_fail(job, JOCUS_SAYS_NO,
                        SAY("There is no round trip to draw.",
                            "Нет связки туда и обратно, которую можно было бы нарисовать."));
    }
    return show_routine(call, &routine, state_balls(&from->state) == state_balls(&to->state));
}

const struct command TRANSITION_COMMAND = {
    .name = "transition",
    .summary = {"Find the ways from one juggling pattern into another",
                "Найти переходы из одного трюка в другой"},
    .parameters = {PARAMETERS, JUGGLING_PICTURE_PARAMETERS, STATE_STYLE_PARAMETERS},
    .examples = EXAMPLES,
    .run = run};
