/* Writes the problem as a rule file, noting where each line came from. */
#include "exam/reader/problem.h"

#include <stdlib.h>
#include <string.h>

struct writer {
    struct problem *problem;
    struct text rules;
    const char *rest;       /* the numbers of a start that follow its heaps */
    const char *last_start; /* the line in force */
};

/* Adds the lines written since `begin` to the passages. */
static void credit(struct writer *writer, enum passage_kind kind, struct span span, size_t begin)
{
    add_passage(writer->problem,
                (struct passage){.kind = kind, .span = span, .lines = {begin, writer->rules.size}});
}

static void write_line(struct writer *writer, enum passage_kind kind, struct span span, const char *keyword,
                       const char *rest)
{
    size_t begin = writer->rules.size;
    text_format(&writer->rules, "%s %s\n", keyword, rest);
    credit(writer, kind, span, begin);
}

/* An unknown of the rules themselves is carried in the position, under its name in small letters. */
static const char *with_parameters(struct problem *problem, const char *formula)
{
    for (size_t i = 0; i < problem->parameters.count; i++) {
        const char *name = problem->parameters.items[i];
        formula = snippet_put(problem->job, formula, name, snippet_format(problem->job, "the_%s", name));
    }
    return formula;
}

static void write_game(struct writer *writer)
{
    struct problem *problem = writer->problem;
    struct job *job = problem->job;
    const char *heaps[HEAPS_MOST] = {0};
    const char *names = "";
    for (size_t i = 0; i < problem->heaps; i++) {
        heaps[i] = heap_name(problem, i);
        names = snippet_format(job, "%s%s%s", names, i ? ", " : "", heaps[i]);
    }
    string_array memory = moves_memory(problem);
    for (size_t i = 0; i < memory.count + problem->parameters.count; i++) {
        const char *name = i < memory.count ? memory.items[i] : problem->parameters.items[i - memory.count];
        names = snippet_format(job, "%s, %s", names, name);
        writer->rest = snippet_format(job, "%s, %s", writer->rest, i < memory.count ? "0" : name);
    }
    write_line(writer, PASSAGE_POSITION, problem->position_span, "position", with_parameters(problem, names));
    for (size_t i = 0; i < problem->moves.count; i++) {
        size_t begin = writer->rules.size;
        struct text lines = text_new(job);
        move_write(problem, i, &lines);
        text_add(&writer->rules, with_parameters(problem, text_string(&lines)));
        credit(writer, PASSAGE_MOVE, problem->moves.items[i].span, begin);
    }
    if (problem->end.count) {
        write_line(writer, PASSAGE_END, problem->end_span, "end",
                   with_parameters(problem, condition_spell(problem, &problem->end, heaps, HEAPS_MOST)));
    }
    if (problem->end.count && (problem->loss.count || problem->last_loses)) {
        const char *loss =
            problem->loss.count ? condition_spell(problem, &problem->loss, heaps, HEAPS_MOST) : "true";
        write_line(writer, PASSAGE_END, problem->loss_span, "lose", with_parameters(problem, loss));
        text_add(&writer->rules, problem->counts_made && !problem->counts_credited ? "count made\n" : "");
        problem->reading->counting_in_doubt = !problem->counts_made && !problem->counts_credited;
    }
}

static void write_start(struct writer *writer, const struct opening *start)
{
    const char *line = start_spell(writer->problem, start, writer->rest);
    if (strcmp(line, writer->last_start) != 0) {
        text_add(&writer->rules, "\n");
        write_line(writer, PASSAGE_START, start->span, "start", line);
        writer->last_start = line;
    }
}

/* The second start of question 1 is called 1b, and so may be a question of the text: that one becomes 1b2. */
static const char *unused_name(const struct problem *problem, const char *name)
{
    const char *chosen = name;
    for (size_t i = 0, copy = 2; i < problem->reading->questions.count && job_ok(problem->job);) {
        if (strcmp(problem->reading->questions.items[i++].name, chosen) == 0) {
            chosen = snippet_format(problem->job, "%s%zu", name, copy++);
            i = 0;
        }
    }
    return chosen;
}

static void write_query(struct writer *writer, const struct query *query, const struct opening *start,
                        const char *name)
{
    struct job *job = writer->problem->job;
    struct asked asked = query->asked;
    asked.name = name = unused_name(writer->problem, name);
    asked.lines = query->parts.count;
    write_start(writer, start);
    for (size_t i = 0; i < query->parts.count; i++) {
        const struct part *part = &query->parts.items[i];
        const char *own_name = asked.lines > 1 ? snippet_format(job, "%s%c", name, (int)('a' + i)) : name;
        write_line(writer, PASSAGE_QUESTION, asked.span, "ask",
                   snippet_format(job, "%s: %s%s%s", own_name, part->picks, part->condition ? " where " : "",
                                  part->condition ? part->condition : ""));
    }
    (void)array_push(job, &writer->problem->reading->questions, asked);
}

/* Who wins from each of several starts is as many questions: 1a, 1b; or 1a1, 1a2. */
static void write_queries(struct writer *writer, const struct query *query)
{
    struct problem *problem = writer->problem;
    struct job *job = problem->job;
    const char *name = query->asked.name;
    const char *given = query->start.givens.count ? query->start.givens.items[0] : "=";
    string_array values = snippet_split(job, strchr(given, '=') + 1, ";");
    size_t count = values.count + query->start.others.count;
    for (size_t i = 0; i < count; i++) {
        struct opening start = query->start;
        if (i >= values.count) {
            string_array sizes = snippet_split(job, start.others.items[i - values.count], ";");
            for (size_t heap = 0; heap < sizes.count; heap++) {
                start.heaps[heap] = sizes.items[heap];
            }
        } else if (values.count > 1) {
            start.givens.items[0] =
                snippet_format(job, "%.*s=%s", (int)strcspn(given, "="), given, values.items[i]);
        }
        bool is_lettered = name[strlen(name) - 1] >= 'a' || count > 'z' - 'a';
        const char *suffix = is_lettered ? snippet_format(job, "%s%zu", count > 'z' - 'a' ? "n" : "", i + 1)
                                         : snippet_format(job, "%c", (int)('a' + i));
        write_query(writer, query, &start, count > 1 ? snippet_format(job, "%s%s", name, suffix) : name);
    }
}

static int compare_passages(const void *left, const void *right)
{
    const struct passage *first = left;
    const struct passage *second = right;
    if (first->span.begin != second->span.begin) {
        return first->span.begin < second->span.begin ? -1 : 1;
    }
    return (first->lines.begin > second->lines.begin) - (first->lines.begin < second->lines.begin);
}

void problem_write(struct problem *problem)
{
    struct reading *reading = problem->reading;
    struct writer writer = {problem, text_new(problem->job), "", ""};
    if (!reading->of_words && problem->moves.count) {
        write_game(&writer);
    }
    for (size_t i = 0; i < problem->queries.count; i++) {
        const struct query *query = &problem->queries.items[i];
        if (query->asked.error || reading->of_words || !problem->moves.count) {
            struct asked asked = query->asked;
            asked.name = unused_name(problem, asked.name);
            (void)array_push(problem->job, &reading->questions, asked);
        } else {
            write_queries(&writer, query);
        }
    }
    struct opening start = start_merge(problem, &problem->start, &(struct opening){0});
    if (!*writer.last_start && !reading->of_words && problem->moves.count && start.heaps[0] &&
        start.heaps[problem->heaps - 1]) {
        write_start(&writer, &start);
    }
    reading->rules = text_string(&writer.rules);
    if (reading->passages.count) {
        qsort(reading->passages.items, reading->passages.count, sizeof *reading->passages.items,
              compare_passages);
    }
}
