#include "juggle/analysis/pattern_list.h"

#include "juggle/notation/spell.h"

bool pattern_list_add(struct job *job, struct pattern_list *list, const struct pattern *pattern, size_t most)
{
    struct pattern tidied;
    if (!pattern_copy(job, &tidied, pattern)) {
        return false;
    }
    pattern_tidy(&tidied);
    struct text text = text_new(job);
    pattern_spell(&text, &tidied);
    job_free(job, tidied.tosses.items);
    uint32_t number = 0;
    if (!interner_add(job, &list->seen, text_string(&text), text.size, &number)) {
        return false;
    }
    list->more = list->more || number >= most;
    if (number < list->patterns.count || number >= most) {
        text_free(&text);
        return true;
    }
    return array_push(job, &list->patterns,
                      (struct spelled_pattern){text_string(&text), pattern_balls(pattern)});
}
