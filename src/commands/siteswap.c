/* jocus siteswap: what a pattern is; or why it cannot be juggled; or how its blanks can be filled. */
#include "commands/juggling.h"

#include "core/number.h"
#include "juggle/analysis/relatives.h"
#include "juggle/analysis/repair.h"
#include "juggle/notation/spell.h"
#include "juggle/telling/telling.h"

#include <string.h>

enum { USUAL_FILL_HEIGHT = 9, USUAL_FILLINGS = 1000, MOST_FILLINGS = 1000000 };

static const struct parameter PARAMETERS[] = {
    {"pattern",
     "PATTERN",
     POSITIONAL | REQUIRED | REPEATED,
     {"a siteswap; ? stands for a throw to be found",
      "сайтсвоп; ? обозначает бросок, который нужно подобрать"}},
    {"height",
     "N",
     0,
     {"the highest throw: for ? (9 unless the pattern has higher), and for the dual and the inverse",
      "наибольший бросок: для ? (9, если в трюке нет выше), для двойственного и обратного трюков"}},
    {"balls", "N", 0, {"fill in ? only for so many balls", "подбирать ? только для такого числа мячей"}},
    {"limit",
     "N",
     0,
     {"the most ways of filling in to list (1000)", "сколько вариантов заполнения выводить (1000)"}},
    {"four-handed",
     NULL,
     0,
     {"two jugglers share the pattern, and throw in turn", "трюк делят два жонглёра, бросая по очереди"}},
    {"jugglers",
     "N",
     0,
     {"so many jugglers share a Préchac pattern", "столько жонглёров делают трюк-прешак"}},
    {0}};

static const struct example EXAMPLES[] = {
    {"531", {"balls, states, orbits and relatives", "мячи, состояния, орбиты и родственные трюки"}},
    {"'(6x,4)*' -o five.svg",
     {"an animation that any browser plays", "анимация, которую покажет любой браузер"}},
    {"'<3p 3|3p 3>' --picture causal -o passing.png",
     {"a causal diagram of passing", "причинная диаграмма перекидки"}},
    {"'7?\?1' --balls 4", {"fill in the blanks", "заполнить пропуски"}},
    {"786 --four-handed", {"what each of two passers does", "что делает каждый из двух партнёров"}},
    {0}};

struct options {
    int64_t height; /* -1 if none was given */
    int64_t balls, limit, jugglers;
};

static bool fill_blanks(struct call *call, const struct pattern *pattern, const struct options *options)
{
    struct fill_limits limits = {(unsigned)(options->height >= 0
                                                ? options->height
                                                : greatest_of(USUAL_FILL_HEIGHT, pattern_height(pattern))),
                                 options->balls, (size_t)options->limit};
    struct pattern_list filled = {0};
    if (!pattern_fill(call->job, pattern, limits, &filled)) {
        return false;
    }
    tell_fillings(call->report, &filled, limits.height);
    call->status = filled.patterns.count > 0 ? JOCUS_DONE : JOCUS_SAYS_NO;
    return true;
}

static bool describe(const struct call *call, const struct pattern *pattern, const struct options *options)
{
    if (options->height >= 0 && options->height < pattern_height(pattern)) {
        return job_fail(call->job, JOCUS_BAD_INPUT,
                        SAY("The pattern has a throw of {0}, which is above the height {1}.",
                            "В трюке есть бросок {0}, а это больше высоты {1}.",
                            NUMBER(pattern_height(pattern)), NUMBER(options->height)));
    }
    struct state_cycle cycle;
    struct pattern drawn = *pattern;
    bool is_shared = call_has(call, "four-handed");
    if (!state_cycle_find(call->job, pattern, &cycle) ||
        (is_shared && !pattern_four_handed(call->job, &drawn, pattern))) {
        return false;
    }
    tell_summary(call->report, pattern, is_shared);
    if (is_shared) {
        struct juggling_state first;
        state_cycle_at(&cycle, 0, &first);
        tell_four_handed(call->report, &(struct four_handed){pattern, &drawn, &first, .keeps_balls = true});
    }
    if (!tell_pattern(call->report, &cycle,
                      (unsigned)greatest_of(options->height, pattern_height(pattern)))) {
        return false;
    }
    tell_states(call->report, &cycle, call_state_style(call));
    return call_juggling_pictures(call, &drawn, pattern_text(call->job, pattern), is_shared ? NULL : &cycle);
}

static bool examine_pattern(struct call *call)
{
    struct options options = {-1, ANY_BALLS, USUAL_FILLINGS, 0};
    struct source source = call_source(call, "pattern");
    struct reading reading;
    if (!call_number(call, "height", 0, JUGGLE_MOST_HEIGHT, &options.height) ||
        !call_number(call, "balls", 0, JUGGLE_MOST_TOSSES, &options.balls) ||
        !call_number(call, "limit", 1, MOST_FILLINGS, &options.limit) ||
        !call_number(call, "jugglers", 2, JUGGLE_MOST_JUGGLERS, &options.jugglers) ||
        !call_exclusive(call, "four-handed", "jugglers") ||
        !pattern_read(call->job, &source, (unsigned)options.jugglers, &reading)) {
        return false;
    }
    const struct pattern *pattern = &reading.pattern;
    if (!call_check_four_handed(call, "pattern", &pattern->troupe)) {
        return false;
    }
    if (options.jugglers > 0 && options.jugglers != pattern->troupe.jugglers) {
        return job_fail(call->job, JOCUS_BAD_INPUT,
                        SAY("The pattern is written for {0} {0|juggler|jugglers}, not {1}.",
                            "Трюк записан для {0} {0|жонглёра|жонглёров|жонглёров}, а не для {1}.",
                            NUMBER(pattern->troupe.jugglers), NUMBER(options.jugglers)));
    }
    call_tell_reading(call, &source, &reading);
    data_string(call->report, "pattern", pattern_text(call->job, pattern));
    data_number(call->report, "period", pattern->period);
    data_number(call->report, "jugglers", pattern->troupe.jugglers);
    if (pattern_has_blanks(pattern)) {
        return fill_blanks(call, pattern, &options);
    }
    data_bool(call->report, "valid", reading.valid);
    if (!reading.valid) {
        call->status = JOCUS_SAYS_NO;
        if (strspn(source.bytes + 1, "abcdefghijklmnopqrstuvwxyz ") + 1 == source.size && source.size > 2 &&
            source.bytes[0] > '9') {
            report_warning(
                call->report,
                SAY("Letters are throws from 10 up, not a trick's name: the cascade is 3, the shower 51.",
                    "Буквы означают броски от 10 и выше, а не название трюка: каскад — это 3, круг — 51."));
        }
        return tell_impossible(call->report, pattern, &source);
    }
    if (options.balls != ANY_BALLS && options.balls != pattern_balls(pattern)) {
        report_warning(call->report,
                       SAY("The pattern is not for {0} {0|ball|balls}.",
                           "Этот трюк не для {0} {0|мяча|мячей|мячей}.", NUMBER(options.balls)));
        call->status = JOCUS_SAYS_NO;
    }
    return describe(call, pattern, &options);
}

static bool run(struct call *call)
{
    struct source source = call_source(call, "pattern");
    if (!state_is_named(&source)) {
        return examine_pattern(call);
    }
    const struct trick *trick = call_trick(call, "pattern", 1);
    return trick && tell_state(call->report, trick);
}

const struct command SITESWAP_COMMAND = {
    .name = "siteswap",
    .summary = {"Check a juggling pattern, describe it and draw it",
                "Проверить трюк-сайтсвоп, описать и нарисовать его"},
    .parameters = {PARAMETERS, STATE_STYLE_PARAMETERS, JUGGLING_PICTURE_PARAMETERS},
    .examples = EXAMPLES,
    .run = run};
