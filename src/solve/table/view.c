#include "solve/table/view.h"

#include "report/data.h"
#include "solve/answer.h"

enum { CELLS_BETWEEN_POLLS = 1 << 10 };

struct listing {
    struct report *report;
    const struct rules *rules;
    struct text class;
};

static void write_header(struct report *report, const struct rules *rules)
{
    table_begin(report, NULL, TABLE_PLAIN);
    for (size_t i = 0; i < rules->count; i++) {
        table_cell(report, rules->names[i]);
    }
    table_say(report, SAY("Class", "Класс"));
    table_say(report, SAY("Winner", "Победитель"));
    table_say(report, SAY("Moves", "Ходов"));
    table_say(report, SAY("Plies", "Полуходов"));
    table_end_row(report);
}

static void write_row(struct listing *listing, const int64_t *position, struct verdict verdict)
{
    struct report *report = listing->report;
    for (size_t i = 0; i < listing->rules->count; i++) {
        table_number(report, position[i]);
    }
    text_cut(&listing->class, 0);
    class_spell(&listing->class, listing->rules, verdict);
    table_tone(report, outcome_tone(verdict.outcome));
    table_cell(report, text_string(&listing->class));
    if (verdict.outcome == OUTCOME_DRAW) {
        table_cell(report, "");
        table_cell(report, "");
        table_cell(report, "");
    } else {
        table_say(report, SAY("{0}", "{0}", PLAYER(listing->rules, verdict.outcome == OUTCOME_LOSS)));
        table_number(report, rules_winner_moves(listing->rules, verdict));
        table_number(report, verdict.plies);
    }
    table_end_row(report);
}

static void list_position(struct listing *listing, const int64_t *position, struct verdict verdict,
                          bool in_rows)
{
    struct report *report = listing->report;
    if (in_rows) {
        write_row(listing, position, verdict);
    }
    if (report_wants(report, REPORT_DATA)) {
        data_object(report, NULL);
        data_numbers(report, "position", position, listing->rules->count);
        verdict_data(report, listing->rules, verdict);
        data_end(report);
    }
}

/* Turns the place of a row or a column in ascending order into its number, or back. */
static int64_t mirror(const struct table *table, size_t first_axis, size_t end_axis, int64_t place)
{
    int64_t number = 0;
    int64_t weight = 1;
    for (size_t i = end_axis; i-- > first_axis;) {
        const struct axis *axis = &table->axes[i];
        int64_t index = place / weight % axis->size;
        number += weight * (axis->direction > 0 ? index : axis->size - 1 - index);
        weight *= axis->size;
    }
    return number;
}

/* The unfinished positions, ascending. */
static bool list_positions(struct report *report, const struct rules *rules, const struct table *table,
                           bool in_rows)
{
    struct listing listing = {report, rules, text_new(report_job(report))};
    bool ascends = table->axes[table->along].direction > 0;
    for (int64_t place = 0; place < table->row_count; place++) {
        int64_t index = mirror(table, 0, table->along, place);
        struct table_row row = table_row_at(table, index);
        int64_t first = ascends ? row.begin : table->axes[table->along].size * table->lanes - row.end;
        for (int64_t step = 0; step < row.end - row.begin; step++) {
            int64_t column = mirror(table, table->along, table->count, first + step);
            struct verdict verdict = score_verdict(cells_at(&table->cells, row.base + column));
            int64_t position[RULES_MOST_NUMBERS];
            table_place(table, index, column, position);
            if (verdict.plies != 0) {
                list_position(&listing, position, verdict, in_rows);
            }
            if ((row.base + column) % CELLS_BETWEEN_POLLS == 0 && !job_poll(report_job(report))) {
                return false;
            }
        }
    }
    return true;
}

static void write_tally(struct report *report, const struct tally *tally, bool as_table)
{
    static const struct phrase TITLES[] = {{"Positions", "Позиций"},
                                           {"Won", "Выигрышных"},
                                           {"Lost", "Проигрышных"},
                                           {"Drawn", "Ничейных"},
                                           {"Longest game, plies", "Самая долгая игра, полуходов"}};
    static const char *const KEYS[] = {"positions", "wins", "losses", "draws", "longest"};
    const int64_t counts[] = {tally->wins + tally->losses + tally->draws, tally->wins, tally->losses,
                              tally->draws, tally->longest};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
        data_number(report, KEYS[i], counts[i]);
    }
    report_paragraph(report,
                     SAY("{0} unfinished {0|position|positions}. For the player to move: won {1}, lost {2}, "
                         "drawn {3}. The longest game under best play takes {4} {4|ply|plies}.",
                         "Позиций, в которых игра не окончена: {0}. Для того, чей ход: выигрышных {1}, "
                         "проигрышных {2}, ничейных {3}. Самая долгая партия при лучшей игре длится {4} "
                         "{4|полуход|полухода|полуходов}.",
                         NUMBER(counts[0]), NUMBER(counts[1]), NUMBER(counts[2]), NUMBER(counts[3]),
                         NUMBER(counts[4])));
    if (as_table) {
        table_begin(report, NULL, TABLE_PLAIN);
        for (size_t i = 0; i < COUNT_OF(TITLES); i++) {
            table_cell(report, phrase_in(&TITLES[i], report_job(report)->language));
        }
        table_end_row(report);
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            table_number(report, counts[i]);
        }
        table_end_row(report);
        table_end(report);
    }
}

static void write_cover(struct report *report, const struct rules *rules, const struct table *table,
                        enum table_cover cover)
{
    static const struct phrase REASONS[] = {
        [COVERS_ALL_PLAY] = {"", ""},
        [COVERS_QUICK_GAMES] =
            {" The starts have no end, so it stops after the last W2 or L2.",
             " Диапазон не ограничен, поэтому она доведена до последней позиции В2 или П2."},
        [COVERS_STARTS] = {" Play can go beyond any bound, so it holds only the starts.",
                           " Игра может уйти сколь угодно далеко, поэтому в ней только начальные позиции."},
    };
    struct text sides = text_new(report_job(report));
    data_object(report, "ranges");
    for (size_t i = 0; i < table->count; i++) {
        int64_t ends[] = {axis_least(&table->axes[i]), axis_least(&table->axes[i]) + table->axes[i].size - 1};
        text_say(&sides, SAY("{0}{1} from {2} to {3}", "{0}{1} от {2} до {3}", STRING(i > 0 ? ", " : ""),
                             STRING(rules->names[i]), NUMBER(ends[0]), NUMBER(ends[1])));
        data_numbers(report, rules->names[i], ends, COUNT_OF(ends));
    }
    data_end(report);
    report_paragraph(report, SAY("The table covers {0}.{1}", "Таблица охватывает {0}.{1}",
                                 STRING(text_string(&sides)), PHRASE(&REASONS[cover])));
}

bool table_report(struct report *report, const struct rules *rules, const struct table *table,
                  enum table_cover cover, bool is_summary, const struct table_view *view)
{
    bool has_prose = report_wants(report, REPORT_PROSE);
    bool is_drawn =
        report_wants(report, REPORT_PICTURES) && (!has_prose || (!is_summary && rules->count <= 2));
    bool in_rows = !is_summary && !is_drawn && report_wants(report, REPORT_TABLES);
    report_section(report, "table");
    report_heading(report, 2, SAY("Table of positions", "Таблица позиций"));
    data_object(report, "table");
    write_cover(report, rules, table, cover);
    write_tally(report, &table->tally, is_summary && !has_prose);
    bool ok = !is_drawn || table_draw(report, rules, table, view);
    if (ok && !is_summary && (in_rows || report_wants(report, REPORT_DATA))) {
        if (in_rows) {
            write_header(report, rules);
        }
        data_array(report, "rows");
        ok = list_positions(report, rules, table, in_rows);
        data_end(report);
        if (in_rows) {
            table_end(report);
        }
    }
    data_end(report);
    return ok;
}
