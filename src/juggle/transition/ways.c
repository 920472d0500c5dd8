#include "juggle/transition/ways.h"

#include "juggle/notation/spell.h"
#include "juggle/transition/search.h"

static bool spell_way(struct job *job, const struct transition_request *request, struct text *way)
{
    struct transitions found;
    if (!transitions_find(job, request, &found)) {
        return false;
    }
    if (found.list.count == 0) {
        return job_fail(job, JOCUS_LIMIT,
                        SAY("The way between this state and the ground state is too long to find.",
                            "Путь между этим состоянием и основным слишком длинный, чтобы его найти."));
    }
    passage_spell(way, &found.list.items[0].passage);
    return true;
}

bool state_has_ways(const struct troupe *troupe, bool sync, const struct juggling_state *state)
{
    struct juggling_state ground;
    return state_ground(&ground, troupe, sync, state) &&
           (state_size(&ground) + state_size(state)) * state_multiplex(state) <= TRANSITION_MOST_THROWS;
}

bool state_ways(struct job *job, const struct troupe *troupe, bool sync, const struct juggling_state *state,
                struct text *way_in, struct text *way_out)
{
    struct juggling_state ground;
    if (!state_ground(&ground, troupe, sync, state)) {
        return job_fail(job, JOCUS_LIMIT,
                        SAY("The ground state of so many balls is over {0} beats long.",
                            "Основное состояние для стольких мячей длиннее {0} тактов.",
                            NUMBER(JUGGLE_MOST_HEIGHT)));
    }
    struct job child;
    job_begin_child(&child, job);
    struct transition_request in = {*troupe, sync, &ground, state, 1, 1, {0}};
    struct transition_request out = {*troupe, sync, state, &ground, 1, 1, {0}};
    if (spell_way(&child, &in, way_in)) {
        spell_way(&child, &out, way_out);
    }
    return job_join(job, &child) && job_ok(job);
}
