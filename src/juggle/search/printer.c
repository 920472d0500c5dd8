#include "juggle/search/printer.h"

#include "juggle/analysis/relatives.h"
#include "juggle/notation/spell.h"
#include "juggle/search/rotation.h"
#include "juggle/transition/ways.h"

#include <string.h>

/* What stands before and after a pattern that starts at some state: ranges of the printer's `joints`. */
struct ways {
    uint32_t begin, middle, end; /* `end` is 0 until they are known */
};

bool printer_begin(struct job *job, struct printer *printer, const struct space *space, size_t steps,
                   enum line_style style)
{
    *printer = (struct printer){.job = job, .style = style, .joints = text_new(job)};
    printer->rotated = job_alloc(job, steps, sizeof *printer->rotated);
    printer->ways = job_alloc(job, space->states.count, sizeof *printer->ways);
    return spelling_begin(job, &printer->spelling, space) &&
           judge_begin(job, &printer->judge, &printer->spelling, steps);
}

void printer_end(struct printer *printer)
{
    judge_end(&printer->judge);
}

static void find_ways(struct printer *printer, uint32_t state)
{
    const struct space *space = printer->spelling.space;
    struct text way_in = text_new(printer->job);
    struct text way_out = text_new(printer->job);
    const char *opening = "\"";
    const char *closing = "\",";
    if (printer->style != LINES_JSON) {
        struct troupe troupe = request_troupe(space->request);
        struct juggling_state unfolded;
        space_unfold(space, state, &unfolded);
        state_ways(printer->job, &troupe, space->request->sync, &unfolded, &way_in, &way_out);
        opening = printer->style == LINES_FIELDS ? "\t" : way_in.size > 0 ? " " : "";
        closing = printer->style == LINES_FIELDS ? "\t" : way_out.size > 0 ? " " : "";
    }
    struct ways *ways = &printer->ways[state];
    ways->begin = (uint32_t)printer->joints.size;
    text_format(&printer->joints, "%s%s", text_string(&way_in), opening);
    ways->middle = (uint32_t)printer->joints.size;
    text_format(&printer->joints, "%s%s\n", closing, text_string(&way_out));
    ways->end = (uint32_t)printer->joints.size;
    text_add_repeated(&printer->joints, " ", SHORT_COPY);
    text_free(&way_in);
    text_free(&way_out);
}

static bool spell_remark(struct text *remark, const struct space *space, const uint32_t *cycle, size_t steps)
{
    struct pattern pattern;
    struct pattern relative;
    bool exists = true;
    if (!cycle_to_pattern(remark->job, space, cycle, steps, &pattern) ||
        !(space->request->inverse
              ? pattern_inverse(remark->job, &relative, &pattern, space->request->height, &exists)
              : pattern_four_handed(remark->job, &relative, &pattern))) {
        return false;
    }
    if (exists) {
        pattern_spell(remark, &relative);
    }
    return job_ok(remark->job);
}

/* Puts the remark at the end of the last line. */
static void add_remark(struct printer *printer, const uint32_t *cycle, struct lines *lines)
{
    struct job scratch;
    job_begin_child(&scratch, printer->job);
    struct text remark = text_new(&scratch);
    text_add_char(&remark, '\t');
    if (spell_remark(&remark, printer->spelling.space, cycle, printer->judge.steps) &&
        (remark.size > 1 || printer->style == LINES_FIELDS) &&
        array_reserve(lines->job, lines, remark.size)) {
        memcpy(lines->items + lines->count - 1, remark.bytes, remark.size);
        lines->count += remark.size;
        lines->items[lines->count - 1] = '\n';
    }
    job_join(printer->job, &scratch);
}

static inline struct ways ways_from(struct printer *printer, uint32_t edge)
{
    const struct space *space = printer->spelling.space;
    uint32_t state = space->state_of[space->edges.items[edge].from];
    if (printer->ways[state].end == 0) {
        find_ways(printer, state);
    }
    return printer->ways[state];
}

static inline char *spell_opening(const struct printer *printer, struct ways ways, const uint32_t *edges,
                                  size_t steps, char *out)
{
    out = copy_short(out, printer->joints.bytes + ways.begin, ways.middle - ways.begin);
    return spell_cycle(&printer->spelling, edges, steps, out);
}

bool printer_frame(struct printer *printer, const uint32_t *head, size_t steps, struct frame *frame)
{
    struct ways ways = ways_from(printer, head[0]);
    size_t room = spelling_room(&printer->spelling, steps) + ways.middle - ways.begin + SHORT_COPY;
    if (!job_ok(printer->job) || !array_reserve(printer->job, &printer->opening, room)) {
        return false;
    }
    char *opening = printer->opening.items;
    frame->before =
        (jocus_bytes){opening, (size_t)(spell_opening(printer, ways, head, steps, opening) - opening)};
    frame->after = (jocus_bytes){printer->joints.bytes + ways.middle, ways.end - ways.middle};
    return true;
}

void printer_print(struct printer *printer, const uint32_t *cycle, size_t first, struct lines *lines)
{
    const struct space *space = printer->spelling.space;
    size_t steps = printer->judge.steps;
    if (first > 0) {
        memcpy(printer->rotated, cycle + first, (steps - first) * sizeof *cycle);
        memcpy(printer->rotated + steps - first, cycle, first * sizeof *cycle);
        cycle = printer->rotated;
    }
    struct ways ways = ways_from(printer, cycle[0]);
    size_t room = spelling_room(&printer->spelling, steps) + ways.end - ways.begin + SHORT_COPY;
    if (!job_ok(printer->job) || !array_reserve(lines->job, lines, room)) {
        return;
    }
    char *out = spell_opening(printer, ways, cycle, steps, lines->items + lines->count);
    out = copy_short(out, printer->joints.bytes + ways.middle, ways.end - ways.middle);
    lines->count = (size_t)(out - lines->items);
    if (request_has_remarks(space->request) && printer->style != LINES_JSON) {
        add_remark(printer, cycle, lines);
    }
}

static bool starts_well(const struct space *space, uint32_t edge)
{
    bool is_ground = space->edges.items[edge].from < space->ground_nodes;
    return space->request->start != (is_ground ? START_EXCITED : START_GROUND);
}

bool printer_shows(const struct printer *printer, const uint32_t *cycle, size_t first)
{
    const struct space *space = printer->spelling.space;
    return first < (space->request->rotations ? cycle_period(cycle, printer->judge.steps) : 1) &&
           starts_well(space, cycle[first]);
}

size_t printer_take(struct printer *printer, const uint32_t *cycle, struct lines *lines)
{
    const struct space *space = printer->spelling.space;
    if (printer->takes_all) {
        printer_print(printer, cycle, 0, lines);
        return 1;
    }
    if (!judge_admits(&printer->judge, cycle)) {
        return 0;
    }
    size_t rotations = space->request->rotations ? cycle_period(cycle, printer->judge.steps) : 1;
    size_t count = 0;
    for (size_t first = 0; first < rotations; first++) {
        if (starts_well(space, cycle[first])) {
            count++;
            if (printer->style != LINES_NONE) {
                printer_print(printer, cycle, first, lines);
            }
        }
    }
    return count;
}
