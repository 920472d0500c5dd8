#include "juggle/notation/throws.h"

#include "core/number.h"

#include <string.h>

static const char SEPARATORS[] = ",; {}";

static int lower_case(char mark)
{
    return mark >= 'A' && mark <= 'Z' ? mark - 'A' + 'a' : mark;
}

bool throw_classes_read(struct job *job, const struct source *source, throw_class_array *classes)
{
    const char *bytes = source->bytes;
    size_t at = strspn(bytes, SEPARATORS);
    do {
        int mark = lower_case(bytes[at]);
        size_t size = strspn(bytes + at, "0123456789");
        int64_t height = mark >= 'a' && mark <= 'z' ? mark - 'a' + 10 : -1;
        if (height < 0 && (number_read(bytes + at, size, &height) != NUMBER_READ ||
                           height > JUGGLE_MOST_HEIGHT || (size > 1 && mark == '0'))) {
            return job_fail_at(
                job, JOCUS_BAD_INPUT, source, (struct span){at, at + strcspn(bytes + at, SEPARATORS)},
                SAY("Expected throws up to {0}, with commas between: 0,1,b.",
                    "Нужны броски не выше {0} через запятую: 0,1,b.", NUMBER(JUGGLE_MOST_HEIGHT)));
        }
        struct throw_class class = {.height = (unsigned)height, .span.begin = at};
        for (at += size > 0 ? size : 1; lower_case(bytes[at]) == 'x' || lower_case(bytes[at]) == 'p'; at++) {
            *(lower_case(bytes[at]) == 'x' ? &class.crosses : &class.passes) = true;
        }
        class.span.end = at;
        if (!array_push(job, classes, class)) {
            return false;
        }
        at += strspn(bytes + at, SEPARATORS);
    } while (at < source->size);
    return true;
}
