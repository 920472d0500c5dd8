/* The families are those of W. L. Sibert and J. H. Conway, "Mathematical Kayles" (1992). */
#include "heaps/misere/methods/kayles.h"

#include "heaps/normal/normal.h"
#include "report/data.h"

enum { MOST_ROWS_TOLD = 16 };

static const struct kayles_family FAMILIES[] = {
    {false, {{ROWS_EVEN, {5}}, {ROWS_EVEN, {4, 1}}}},
    {false, {{ROWS_EVEN, {17, 12, 9}}, {ROWS_EVEN, {20, 4, 1}}}},
    {false, {{ROWS_ONE, {25}}, {ROWS_EVEN, {17, 12, 9}}, {ROWS_ODD, {20, 4, 1}}}},
    {true, {{ROWS_ODD, {5}}, {ROWS_ODD, {4, 1}}}},
    {true, {{ROWS_EVEN, {5}}, {ROWS_ODD, {4, 1}}}},
    {true, {{ROWS_ODD, {9}}, {ROWS_EVEN, {4, 1}}}},
    {true, {{ROWS_ONE, {12}}, {ROWS_EVEN, {4, 1}}}},
    {true, {{ROWS_EVEN, {17, 12, 9}}, {ROWS_ODD, {20, 4, 1}}}},
    {true, {{ROWS_ONE, {25}}, {ROWS_ODD, {9}}, {ROWS_ODD, {4, 1}}}},
};

/* By whether the player loses. */
static const struct phrase VERDICTS[] = {{"wins", "выигрывает"}, {"loses", "проигрывает"}};

static size_t count_rows(const struct row_group *group, const struct heap_position *position)
{
    size_t count = 0;
    for (size_t i = 0; i < position->heaps.count; i++) {
        for (size_t length = 0; length < COUNT_OF(group->lengths); length++) {
            count += position->heaps.items[i].size == group->lengths[length];
        }
    }
    return count;
}

static bool belongs(const struct kayles_family *family, const struct heap_position *position)
{
    size_t total = 0;
    for (size_t i = 0; i < COUNT_OF(family->groups); i++) {
        const struct row_group *group = &family->groups[i];
        size_t count = count_rows(group, position);
        if (group->count == ROWS_ONE ? count != 1 : count % 2 != (group->count == ROWS_ODD)) {
            return false;
        }
        total += count;
    }
    return total == position->heaps.count;
}

const struct kayles_family *kayles_family_of(const struct heap_position *position)
{
    for (size_t i = 0; i < COUNT_OF(FAMILIES); i++) {
        if (belongs(&FAMILIES[i], position)) {
            return &FAMILIES[i];
        }
    }
    return NULL;
}

/* "25 E(17,12,9) D(20,4,1)", as the authors write it. */
static void spell_family(const struct kayles_family *family, struct text *text)
{
    text_cut(text, 0);
    for (size_t i = 0; i < COUNT_OF(family->groups) && family->groups[i].lengths[0] != 0; i++) {
        const struct row_group *group = &family->groups[i];
        text_add(text, i > 0 ? " " : "");
        text_add(text, group->count == ROWS_ONE ? "" : group->count == ROWS_ODD ? "D(" : "E(");
        for (size_t length = 0; length < COUNT_OF(group->lengths) && group->lengths[length] != 0; length++) {
            text_add(text, length > 0 ? "," : "");
            text_add_number(text, group->lengths[length]);
        }
        text_add(text, group->count == ROWS_ONE ? "" : ")");
    }
}

static void tell_families(struct report *report, bool loses, const struct message *lead)
{
    struct text name = text_new(report_job(report));
    report_paragraph(report, lead);
    for (size_t i = 0; i < COUNT_OF(FAMILIES); i++) {
        if (FAMILIES[i].loses == loses) {
            spell_family(&FAMILIES[i], &name);
            report_item(report, 0, VERBATIM(text_string(&name)));
        }
    }
    text_free(&name);
}

static void tell_rule(struct report *report)
{
    report_paragraph(
        report,
        SAY("The rule (Sibert and Conway): play as if the last bottle won, and leave a nim-sum of 0, except in "
            "the nine families below. E(4,1) is an even number of rows, perhaps none, each of 4 bottles or "
            "of 1. D(4,1) is an odd number of such rows. A bare number is one row. A position is in a family "
            "only if it has no other rows.",
            "Правило (Сиберт и Конвей): играйте так, будто последняя бутылка выигрывает, и оставляйте "
            "ним-сумму 0. Исключение — девять семейств ниже. E(4,1) — чётное число рядов (может быть, ни "
            "одного), в каждом 4 бутылки или 1. D(4,1) — нечётное число таких рядов. Число без скобок — один "
            "ряд. Позиция входит в семейство, только если других рядов в ней нет."));
    tell_families(report, false,
                  SAY("The nim-sum is 0, yet the player to move wins. Never leave these:",
                      "Ним-сумма равна 0, но выигрывает тот, чей ход. Такое оставлять нельзя:"));
    tell_families(report, true,
                  SAY("The nim-sum is not 0, yet the player to move loses. Leave these when you can:",
                      "Ним-сумма не равна 0, но тот, чей ход, проигрывает. Такое оставлять нужно:"));
}

static void tell_membership(struct report *report, const struct kayles_family *family,
                            const struct heap_position *position)
{
    struct text name = text_new(report_job(report));
    for (size_t i = 0; i < COUNT_OF(family->groups) && family->groups[i].lengths[0] != 0; i++) {
        const struct row_group *group = &family->groups[i];
        if (group->count != ROWS_ONE) {
            spell_family(&(struct kayles_family){.groups = {*group}}, &name);
            report_item(report, 0,
                        SAY("{0}: {1} such {1|row|rows}", "{0}: {1} {1|такой ряд|таких ряда|таких рядов}",
                            STRING(text_string(&name)), NUMBER(count_rows(group, position))));
        }
    }
    text_free(&name);
}

static bool tell_nim_sum(struct report *report, const struct heap_position *position, uint64_t *nim_sum)
{
    struct job *job = report_job(report);
    struct valuation normal;
    if (!normal_valuation(job, position, 0, &normal) || !valuation_of(&normal, position, nim_sum)) {
        return false;
    }
    struct text sum = text_new(job);
    size_t count = position->heaps.count;
    for (size_t i = 0; count > 1 && count <= MOST_ROWS_TOLD && i < count; i++) {
        uint64_t value = normal.empty;
        if (!valuation_add(&normal, position->heaps.items[i], &value)) {
            return false;
        }
        text_add_number(&sum, (int64_t)value);
        text_add(&sum, i + 1 < count ? " xor " : " = ");
    }
    report_paragraph(
        report, SAY("Here the nim-sum of the rows' Grundy values is {0}{1}, so in normal play the player to "
                    "move {2}.",
                    "Здесь ним-сумма значений Гранди всех рядов равна {0}{1}, так что в обычной игре тот, "
                    "чей ход, {2}.",
                    STRING(text_string(&sum)), NUMBER(*nim_sum), PHRASE(&VERDICTS[*nim_sum == 0])));
    text_free(&sum);
    return true;
}

bool kayles_explain(struct report *report, const struct heap_position *position)
{
    uint64_t nim_sum = 0;
    tell_rule(report);
    if (!tell_nim_sum(report, position, &nim_sum)) {
        return false;
    }
    const struct kayles_family *family = kayles_family_of(position);
    if (!family) {
        report_paragraph(report, SAY("The position is in none of the families, so that player {0} here too.",
                                     "Позиция не входит ни в одно из семейств, поэтому он {0} и здесь.",
                                     PHRASE(&VERDICTS[nim_sum == 0])));
        return true;
    }
    struct text name = text_new(report_job(report));
    spell_family(family, &name);
    data_string(report, "family", text_string(&name));
    report_paragraph(report, SAY("But the position is in the family {0}, so in misère play that player {1}.",
                                 "Но позиция входит в семейство {0}, поэтому в поддавках он {1}.",
                                 STRING(text_string(&name)), PHRASE(&VERDICTS[family->loses])));
    tell_membership(report, family, position);
    text_free(&name);
    return true;
}
