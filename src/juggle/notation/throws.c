#include "juggle/notation/throws.h"

#include "core/number.h"
#include "juggle/notation/marks.h"

#include <string.h>

static const char SEPARATORS[] = ",; {}";

bool throw_classes_read(struct job *job, const struct source *source, throw_class_array *classes)
{
    const char *bytes = source->bytes;
    size_t at = strspn(bytes, SEPARATORS);
    do {
        char mark = small_letter(bytes[at]);
        size_t size = strspn(bytes + at, "0123456789");
        int64_t height = letter_height(mark);
        if (height < 0 && (number_read(bytes + at, size, &height) != NUMBER_READ ||
                           height > JUGGLE_MOST_HEIGHT || (size > 1 && mark == '0'))) {
            return job_fail_at(
                job, JOCUS_BAD_INPUT, source, (struct span){at, at + strcspn(bytes + at, SEPARATORS)},
                SAY("Expected throws up to {0}, with commas between: 0,1,b.",
                    "Нужны броски не выше {0} через запятую: 0,1,b.", NUMBER(JUGGLE_MOST_HEIGHT)));
        }
        struct throw_class class = {.height = (unsigned)height, .span.begin = at};
        for (at += size > 0 ? size : 1; small_letter(bytes[at]) == 'x' || small_letter(bytes[at]) == 'p';
             at++) {
            class.crosses |= small_letter(bytes[at]) == 'x';
            class.passes |= small_letter(bytes[at]) == 'p';
        }
        class.span.end = at;
        if (!array_push(job, classes, class)) {
            return false;
        }
        at += strspn(bytes + at, SEPARATORS);
    } while (at < source->size);
    return true;
}
