#include "commands/heaps/heaping.h"

#include "core/number.h"
#include "heaps/rules/file.h"
#include "rules/rules.h"

#include <string.h>

/* A bare word is most likely a mistyped name, and is refused as one unless a file has that name. */
static bool names_file(const struct call *call, const char *word)
{
    const jocus_host *host = call->job->budget->host;
    jocus_bytes contents = {0};
    return strpbrk(word, "./") || strcmp(word, "-") == 0 ||
           (host->read && host->read(host->context, word, &contents));
}

static bool read_word(const struct call *call, const struct source *source, struct span span,
                      struct heap_rules *rules)
{
    const char *word = job_copy(call->job, source->bytes + span.begin, span.end - span.begin);
    if (!word) {
        return false;
    }
    size_t digits = strspn(word, "0123456789.");
    if (word[0] && word[1] == '.' && is_digit(word[0]) &&
        (strstr(word, "...") || word[digits] == '(' || strcmp(word + digits, "…") == 0)) {
        return job_fail_at(
            call->job, JOCUS_BAD_INPUT, source, span,
            SAY("An octal code must be finite: write out its digits. For 0.333…, say nim.",
                "Восьмеричный код должен быть конечным: выпишите его цифры. Вместо 0.333… напишите nim."));
    }
    if (heap_rules_named(word, span.end - span.begin) || !names_file(call, word)) {
        return heap_rules_read(call->job, source, span, rules);
    }
    struct source file;
    return call_read(call, word, RULES_MOST_BYTES, &file) && heap_file_read(call->job, &file, rules);
}

bool call_heap_rules(const struct call *call, const char *name, struct heap_rules *rules)
{
    struct source source = call_source(call, name);
    struct span word = {strspn(source.bytes, " "), source.size};
    while (word.end > word.begin && source.bytes[word.end - 1] == ' ') {
        word.end--;
    }
    return read_word(call, &source, word, rules);
}

static bool read_further_game(void *context, const struct source *source, struct span word,
                              struct heap_rules *rules)
{
    return read_word(context, source, word, rules);
}

struct heap_rules_reader call_heap_reader(struct call *call)
{
    return (struct heap_rules_reader){read_further_game, call};
}

double call_heap_patience(const struct call *call)
{
    return call_has(call, "time") ? 0 : HEAP_PATIENCE;
}
