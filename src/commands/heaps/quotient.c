/* jocus quotient: the misère quotient of a heap game, or the genera of its heaps. */
#include "commands/heaps/heaping.h"
#include "heaps/misere/patience.h"
#include "heaps/misere/quotient/builder.h"
#include "heaps/misere/report/genera.h"
#include "heaps/misere/report/multiplication.h"
#include "heaps/misere/report/telling.h"
#include "heaps/misere/search/genus.h"

enum { USUAL_LAST_GENUS = 32 };

static const struct parameter PARAMETERS[] = {
    {"rules",
     "RULES",
     POSITIONAL | REQUIRED | NAMES_FILE,
     {"a name such as kayles, a code such as 0.07, take:1,3,4 or a rule file",
      "название (kayles), код (0.07), take:1,3,4 или файл с правилами"}},
    {"to",
     "N",
     0,
     {"only heaps up to N (default: until a period is proved)",
      "только кучи до N (по умолчанию — пока не доказан период)"}},
    {"table", NULL, 0, {"add the multiplication table", "добавить таблицу умножения"}},
    {"genus",
     NULL,
     0,
     {"instead, the genus of each heap up to N (default 32), and whether the game is tame",
      "вместо этого — род каждой кучи до N (по умолчанию 32) и ручная ли игра"}},
    {0},
};

static const struct example EXAMPLES[] = {
    {"kayles", {"the whole theory of misère Kayles", "полная теория кеглей в поддавки"}},
    {"0.07 --to 25", {"a partial quotient of Dawson's Kayles", "частичный фактормоноид кеглей Доусона"}},
    {"0.75 --table",
     {"a small quotient with its multiplication", "небольшой фактормоноид с таблицей умножения"}},
    {"0.123 --genus --to 12", {"genus symbols", "роды куч"}},
    {0},
};

static bool run_quotient(struct call *call, const struct heap_rules *rules)
{
    int64_t last = HEAP_MOST;
    if (!call_number(call, "to", 0, HEAP_MOST, &last)) {
        return false;
    }
    if (rules->family == HEAPS_NIM && !call_has(call, "to")) {
        return job_fail(
            call->job, JOCUS_LIMIT,
            SAY("The misère quotient of Nim is infinite: it grows at every power of two. Ask for a part, as with --to 32.",
                "Мизерный фактормоноид нима бесконечен: он растёт на каждой степени двойки. Запросите его часть, например --to 32."));
    }
    struct quotient quotient = {0};
    quotient_compute(call->job, rules, last, &quotient);
    if (quotient.values.count == 0) {
        return false;
    }
    /* A CSV file holds one table, and then it should be the one that was asked for. */
    bool multiply = call_has(call, "table");
    if (!multiply || report_format(call->report) != FORMAT_CSV) {
        tell_quotient(call->report, &quotient);
    }
    if (multiply && !call->job->budget->cancelled) {
        tell_multiplication(call->report, &quotient.monoid);
    }
    return job_ok(call->job);
}

static bool run(struct call *call)
{
    struct heap_rules rules = {0};
    if (!call_exclusive(call, "genus", "table") || !call_heap_rules(call, "rules", &rules)) {
        return false;
    }
    misere_limit_time(call->job);
    if (!call_has(call, "genus")) {
        return run_quotient(call, &rules);
    }
    int64_t last = USUAL_LAST_GENUS;
    return call_number(call, "to", 0, GENUS_MOST_HEAP, &last) && tell_genera(call->report, &rules, last);
}

const struct command QUOTIENT_COMMAND = {
    .name = "quotient",
    .summary = {"The misère quotient of a heap game, and genus symbols",
                "Мизерный фактормоноид игры с кучами и роды куч"},
    .parameters = {PARAMETERS},
    .examples = EXAMPLES,
    .run = run,
};
