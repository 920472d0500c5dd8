/* The scanner's state and its smallest steps, shared by scan.c and slots.c. */
#ifndef JOCUS_JUGGLE_NOTATION_SCANNER_H
#define JOCUS_JUGGLE_NOTATION_SCANNER_H

#include "juggle/notation/script.h"

#include <string.h>

enum { MOST_DEPTH = 16 };

/* An open bracket, and where every juggler stood when it opened. */
struct group {
    char bracket;
    size_t at;
    size_t first[JUGGLE_MOST_JUGGLERS];
    uint32_t beat[JUGGLE_MOST_JUGGLERS];
};

struct scanner {
    struct job *job;
    const struct folded *text;
    struct script *script;
    size_t at;
    bool is_passing, has_commas; /* of the whole text */
    bool in_passing;             /* between angle brackets now */
    unsigned juggler;
    uint32_t beat[JUGGLE_MOST_JUGGLERS];
    size_t cue_count;
    struct group groups[MOST_DEPTH + 1];
    unsigned depth;
};

static inline char peek(const struct scanner *scanner)
{
    return scanner->text->marks[scanner->at];
}

/* Steps over one mark if it is among `marks`. */
static inline bool take(struct scanner *scanner, const char *marks)
{
    bool found = peek(scanner) != '\0' && strchr(marks, peek(scanner));
    scanner->at += found;
    return found;
}

static inline void skip(struct scanner *scanner, const char *marks)
{
    scanner->at += strspn(scanner->text->marks + scanner->at, marks);
}

static inline bool speaks(const struct scanner *scanner, unsigned dialect)
{
    return (scanner->script->dialect & dialect) != 0;
}

/* From mark `from` up to the scanner; if that is nothing, the mark that comes next. */
static inline struct span span_from(const struct scanner *scanner, size_t from)
{
    size_t end = scanner->at + (from == scanner->at && peek(scanner) != '\0');
    return (struct span){scanner->text->offsets[from], scanner->text->offsets[end]};
}

static inline bool refuse(const struct scanner *scanner, size_t from, const struct message *words)
{
    return job_fail_at(scanner->job, JOCUS_BAD_INPUT, scanner->text->source, span_from(scanner, from), words);
}

static inline bool exceed(const struct scanner *scanner, size_t from, const struct message *words)
{
    return job_fail_at(scanner->job, JOCUS_LIMIT, scanner->text->source, span_from(scanner, from), words);
}

static inline bool refuse_length(const struct scanner *scanner, size_t from)
{
    return exceed(scanner, from,
                  SAY("A pattern may have at most {0} beats and {1} throws.",
                      "В трюке может быть не больше {0} тактов и {1} бросков.", NUMBER(JUGGLE_MOST_PERIOD),
                      NUMBER(JUGGLE_MOST_TOSSES)));
}

static inline bool expect(struct scanner *scanner, const char *mark)
{
    return take(scanner, mark) ||
           refuse(scanner, scanner->at,
                  SAY("Expected “{0}” here.", "Здесь должно быть «{0}».", STRING(mark)));
}

static inline bool add_cue(struct scanner *scanner, unsigned juggler, struct cue cue, size_t from)
{
    if (++scanner->cue_count > JUGGLE_MOST_TOSSES) {
        return refuse_length(scanner, from);
    }
    return array_push(scanner->job, &scanner->script->parts[juggler], cue);
}

/* A number too large for any use comes out as some other such number. */
bool scanner_number(struct scanner *scanner, uint32_t *number);
/* Adds an optional fraction to `ticks`. */
bool scanner_fraction(struct scanner *scanner, uint32_t *ticks);
/* A toss or a multiplex, made from `cue`. With `by_numbers`, digits in a row are one toss. */
bool scanner_slot(struct scanner *scanner, struct cue cue, bool by_numbers);
/* A synchronous pair, after its opening bracket. Counts its beats. */
bool scanner_pair(struct scanner *scanner);

#endif
