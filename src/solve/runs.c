#include "solve/runs.h"

#include "solve/ranges/estimate.h"

enum { MOST_SPELLED_RUNS = 200, SHORTEST_SPELLED_RANGE = 4 };

void runs_reverse(run_array *runs, size_t first)
{
    for (size_t low = first, high = runs->count; low < high; low++, high--) {
        struct value_run one = runs->items[low];
        struct value_run other = runs->items[high - 1];
        runs->items[low] = (struct value_run){other.last, other.first};
        runs->items[high - 1] = (struct value_run){one.last, one.first};
    }
}

static void spell_run(struct text *text, struct value_run run)
{
    wide length = (wide)run.last - run.first;
    int step = length < 0 ? -1 : 1;
    text_add_number(text, run.first);
    if (run.last == RUN_ENDLESS) {
        text_add(text, "..");
    } else if (length * step + 1 >= SHORTEST_SPELLED_RANGE) {
        text_add(text, "..");
        text_add_number(text, run.last);
    } else {
        while (run.first != run.last) {
            run.first += step;
            text_add(text, ", ");
            text_add_number(text, run.first);
        }
    }
}

void runs_spell(struct text *text, const run_array *runs)
{
    if (runs->count == 0) {
        text_say(text, SAY("none", "таких нет"));
    }
    for (size_t i = 0; i < runs->count; i++) {
        text_add(text, i > 0 ? ", " : "");
        if (i == MOST_SPELLED_RUNS && i + 1 < runs->count) {
            text_add(text, "…, ");
            i = runs->count - 1;
        }
        spell_run(text, runs->items[i]);
    }
}
