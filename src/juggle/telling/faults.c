/* A pattern that is impossible or unfinished: what is wrong with it, and what would be right. */
#include "juggle/telling/telling.h"

#include "core/unicode.h"
#include "juggle/notation/spell.h"

enum { MOST_COLLISIONS = 10, MOST_NAMED = 12, MOST_UNDERLINED = 200 };

static void underline(struct report *report, const struct pattern *pattern, const struct source *source,
                      const int32_t *surplus)
{
    if (source->size > MOST_UNDERLINED) {
        return;
    }
    bool collides[MOST_UNDERLINED] = {0};
    for (const struct toss *toss = pattern->tosses.items;
         toss < pattern->tosses.items + pattern->tosses.count; toss++) {
        for (size_t at = toss->span.begin; surplus[toss_landing(pattern, toss)] > 0 && at < toss->span.end;
             at++) {
            collides[at] = true;
        }
    }
    struct text lines = text_new(report_job(report));
    for (size_t at = 0; at < source->size; at++) {
        text_add_bytes(&lines, (unsigned char)source->bytes[at] < ' ' ? " " : source->bytes + at, 1);
    }
    text_add_char(&lines, '\n');
    size_t end = lines.size;
    for (size_t at = 0; at < source->size; at++) {
        if (unicode_floor(source->bytes, at) == at) {
            text_add_char(&lines, collides[at] ? '^' : ' ');
            end = collides[at] ? lines.size : end;
        }
    }
    text_cut(&lines, end);
    text_add_char(&lines, '\n');
    report_code(report, NULL, text_string(&lines));
}

/* "beat 3", and as far as needed the hand and the juggler. */
static const char *slot_words(struct job *job, const struct troupe *troupe, size_t slot)
{
    unsigned lane = (unsigned)(slot % troupe_lanes(troupe));
    struct text words = text_new(job);
    text_say(&words, SAY("Beat {0}", "Такт {0}", NUMBER(slot / troupe_lanes(troupe) + 1)));
    if (troupe->jugglers > 1) {
        text_say(&words, SAY(", juggler {0}", ", жонглёр {0}", NUMBER(troupe_juggler(troupe, lane) + 1)));
    }
    if (troupe->handed) {
        text_say(&words, lane % 2 == RIGHT_HAND ? SAY(", right hand", ", правая рука")
                                                : SAY(", left hand", ", левая рука"));
    }
    return text_string(&words);
}

static void give_toss(struct report *report, const char *spelled, const struct toss *toss)
{
    data_object(report, NULL);
    data_string(report, "throw", spelled);
    data_number(report, "beat", toss->beat + 1);
    data_number(report, "begin", (int64_t)toss->span.begin);
    data_number(report, "end", (int64_t)toss->span.end);
    data_end(report);
}

static void tell_collision(struct report *report, const struct pattern *pattern, size_t slot)
{
    struct job *job = report_job(report);
    struct text named = text_new(job);
    struct text spelled = text_new(job);
    size_t landing = 0;
    size_t leaving = 0;
    data_object(report, NULL);
    data_number(report, "beat", (int64_t)(slot / troupe_lanes(&pattern->troupe) + 1));
    data_array(report, "throws");
    for (const struct toss *toss = pattern->tosses.items;
         toss < pattern->tosses.items + pattern->tosses.count; toss++) {
        leaving += toss_origin(pattern, toss) == slot && toss->height > 0;
        if (toss_landing(pattern, toss) != slot || toss->height == 0) {
            continue;
        }
        text_cut(&spelled, 0);
        toss_spell(&spelled, &pattern->troupe, toss);
        give_toss(report, text_string(&spelled), toss);
        if (++landing <= MOST_NAMED) {
            text_add(&named, landing > 1 ? ", " : "");
            text_say(&named, SAY("{0} from beat {1}", "{0} с такта {1}", STRING(text_string(&spelled)),
                                 NUMBER(toss->beat + 1)));
        }
    }
    data_end(report);
    data_end(report);
    text_add(&named, landing > MOST_NAMED ? ", …" : "");
    report_item(
        report, 0,
        SAY("{0}: {1} {1|ball lands|balls land} ({2}), but {3}.",
            "{0}: {1|прилетает|прилетают|прилетают} {1} {1|мяч|мяча|мячей} ({2}), а {3}.",
            STRING(slot_words(job, &pattern->troupe, slot)), NUMBER(landing), STRING(text_string(&named)),
            NESTED(leaving == 0 ? SAY("nothing is thrown", "броска нет")
                                : SAY("only {0} {0|is|are} thrown", "бросают только {0}", NUMBER(leaving)))));
}

static void list_patterns(struct report *report, const char *key, const struct message *caption,
                          const struct pattern_list *list)
{
    data_array(report, key);
    for (size_t i = 0; i < list->patterns.count; i++) {
        data_string(report, NULL, list->patterns.items[i].text);
    }
    data_end(report);
    if (list->patterns.count == 0) {
        return;
    }
    table_begin(report, caption, TABLE_PLAIN);
    table_say(report, SAY("pattern", "трюк"));
    table_say(report, SAY("balls", "мячей"));
    table_end_row(report);
    for (size_t i = 0; i < list->patterns.count; i++) {
        table_attribute(report, "pattern", list->patterns.items[i].text);
        table_cell(report, list->patterns.items[i].text);
        table_number(report, list->patterns.items[i].balls);
        table_end_row(report);
    }
    table_end(report);
}

bool tell_impossible(struct report *report, const struct pattern *pattern, const struct source *source)
{
    struct job *job = report_job(report);
    int32_t *surplus = pattern_surplus(job, pattern);
    struct pattern_list nearest = {0};
    if (!surplus || !pattern_suggest(job, pattern, source, &nearest)) {
        return false;
    }
    report_answer(report, SAY("This pattern cannot be juggled.", "Этот трюк невозможен."));
    underline(report, pattern, source, surplus);
    size_t collisions = 0;
    data_array(report, "collisions");
    for (size_t slot = 0; slot < pattern_slots(pattern); slot++) {
        if (surplus[slot] > 0 && ++collisions <= MOST_COLLISIONS) {
            tell_collision(report, pattern, slot);
        }
    }
    data_end(report);
    if (collisions > MOST_COLLISIONS) {
        report_item(report, 0, SAY("And {0} more.", "И ещё {0}.", NUMBER(collisions - MOST_COLLISIONS)));
    }
    if (pattern_weight(pattern) % pattern->period != 0) {
        report_paragraph(report,
                         SAY("The average throw is the number of balls, and here it is not whole: {0}/{1}.",
                             "Средний бросок равен числу мячей, а здесь он не целый: {0}/{1}.",
                             NUMBER(pattern_weight(pattern)), NUMBER(pattern->period)));
    }
    if (nearest.patterns.count == 0) {
        report_paragraph(report, SAY("It is too far from any valid pattern to suggest one.",
                                     "Он слишком далёк от возможных трюков, чтобы предложить замену."));
    }
    list_patterns(report, "suggestions", SAY("The nearest valid patterns", "Ближайшие возможные трюки"),
                  &nearest);
    return report_wants(report, REPORT_PROSE | REPORT_DATA) ||
           job_fail_at(job, JOCUS_SAYS_NO, source, (struct span){0, source->size},
                       SAY("This pattern cannot be juggled. The text format shows why.",
                           "Этот трюк невозможен. Почему — покажет текстовый формат."));
}

void tell_fillings(struct report *report, const struct pattern_list *filled, unsigned height)
{
    size_t count = filled->patterns.count;
    data_bool(report, "valid", count > 0);
    data_bool(report, "more", filled->more);
    report_answer(
        report,
        count == 0 ? SAY("No throws up to {0} fill the blanks.", "Никакие броски не выше {0} не подходят.",
                         NUMBER(height))
        : filled->more
            ? SAY("There are more than {0} {0|way|ways} to fill the blanks with throws up to {1}. “--limit” lists more.",
                  "Способов заполнить пропуски бросками не выше {1} больше {0}. Больше выведет «--limit».",
                  NUMBER(count), NUMBER(height))
            : SAY("{0} {0|way|ways} to fill the blanks with throws up to {1}",
                  "{0} {0|способ|способа|способов} заполнить пропуски бросками не выше {1}", NUMBER(count),
                  NUMBER(height)));
    list_patterns(report, "patterns", NULL, filled);
}
