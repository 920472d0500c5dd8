/*
 * One step at a time, by the formula F = (S + Σ b^T − N) / b: take the N balls out of the hand, put each
 * where it will land, and let a beat pass. It holds in any base b above the greatest digit.
 */
#include "juggle/telling/telling.h"

/* With b = 10 the numbers are the states as they are written; with b = 2, the states' numbers. */
static void spell_formula(struct text *text, const struct trace *trace, const struct trace_step *step,
                          unsigned base)
{
    struct juggling_state state;
    trace_state(trace, step->from, &state);
    unsigned thrown = state_at(&state, 0, 0);
    text_add(text, thrown > 0 ? "(" : "");
    state_spell_as(text, &state, false, STATE_NUMBER, base);
    for (size_t i = 0; i < thrown; i++) {
        text_format(text, " + %u^%u", base, (unsigned)step->move.tosses.items[i].height);
    }
    if (thrown > 0) {
        text_format(text, " − %u)", thrown);
    }
    text_format(text, " / %u = ", base);
    trace_state(trace, step->to, &state);
    state_spell_as(text, &state, false, STATE_NUMBER, base);
}

static const char *state_name(struct job *job, const struct trace *trace, const struct state_space *space,
                              uint32_t number)
{
    struct juggling_state state;
    trace_state(trace, number, &state);
    struct text name = text_new(job);
    space_spell(&name, space, &state);
    return text_string(&name);
}

static void tell_formula(struct report *report, const char *key, const struct message *lead,
                         const struct trace *trace, const struct trace_step *step, unsigned base)
{
    struct text formula = text_new(report_job(report));
    spell_formula(&formula, trace, step, base);
    data_string(report, key, text_string(&formula));
    report_led(report, lead, VERBATIM(text_string(&formula)));
    text_free(&formula);
}

void tell_steps(struct report *report, const struct trace *trace, const struct state_space *space)
{
    struct job *job = report_job(report);
    const char *from = state_name(job, trace, space, 0);
    data_array(report, "steps");
    for (size_t i = 0; i < trace->steps.count; i++) {
        const struct trace_step *step = &trace->steps.items[i];
        const char *to = state_name(job, trace, space, step->to);
        data_object(report, NULL);
        data_string(report, "from", from);
        data_string(report, "throw", step->label);
        data_string(report, "to", to);
        report_answer(report, SAY("{0} with {1} gives {2}", "Из {0} бросок {1} ведёт в {2}", STRING(from),
                                  STRING(step->label), STRING(to)));
        if (!space->sync && step->move.period > 0) {
            tell_formula(report, "formula", SAY("In digits:", "В цифрах:"), trace, step, 10);
            if (trace->space.multiplex == 1) {
                tell_formula(report, "binary_formula", SAY("As binary numbers:", "Как двоичные числа:"),
                             trace, step, 2);
            }
        }
        data_end(report);
        from = to;
    }
    data_end(report);
    data_string(report, "state", from);
}

void tell_trace(struct report *report, const struct trace *trace, const struct state_space *space)
{
    struct job *job = report_job(report);
    const char *from = state_name(job, trace, space, 0);
    struct text walk = text_new(job);
    text_add(&walk, from);
    data_array(report, "trace");
    for (size_t i = 0; i < trace->steps.count; i++) {
        const char *to = state_name(job, trace, space, trace->steps.items[i].to);
        data_array(report, NULL);
        data_string(report, NULL, from);
        data_string(report, NULL, trace->steps.items[i].label);
        data_string(report, NULL, to);
        data_end(report);
        text_format(&walk, " ‹%s› %s", trace->steps.items[i].label, to);
        from = to;
    }
    data_end(report);
    report_led(report, SAY("Traced:", "Путь:"), VERBATIM(text_string(&walk)));
}
