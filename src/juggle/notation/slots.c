/* Scans what happens on one beat: tosses, multiplexes and pairs. The grammar is in scan.c. */
#include "juggle/notation/scanner.h"

enum { MOST_SPACED_NUMBER = 35, MOST_LISTED_NUMBER = 99, FAR_TOO_LARGE = 100000000 };

bool scanner_number(struct scanner *scanner, uint32_t *number)
{
    if (!is_digit(peek(scanner))) {
        return refuse(scanner, scanner->at, SAY("Expected a number here.", "Здесь должно быть число."));
    }
    for (*number = 0; is_digit(peek(scanner)); scanner->at++) {
        *number = *number < FAR_TOO_LARGE ? *number * 10 + (uint32_t)(peek(scanner) - '0') : *number;
    }
    return true;
}

bool scanner_fraction(struct scanner *scanner, uint32_t *ticks)
{
    if (!take(scanner, ".")) {
        return true;
    }
    if (!is_digit(peek(scanner))) {
        return refuse(scanner, scanner->at,
                      SAY("Expected the digits of a fraction, as in 3.5p.",
                          "Здесь должны быть цифры дробной части, как в 3.5p."));
    }
    for (uint32_t unit = JUGGLE_TICKS / 10; is_digit(peek(scanner)); scanner->at++, unit /= 10) {
        *ticks += unit * (uint32_t)(peek(scanner) - '0');
    }
    return true;
}

/* -1 if the mark is not a throw. */
static int mark_height(const struct scanner *scanner, char mark)
{
    if (is_digit(mark)) {
        return mark - '0';
    }
    return speaks(scanner, DIALECT_CAPITALS) ? letter_height(small_letter(mark)) : letter_height(mark);
}

static bool scan_height(struct scanner *scanner, bool by_numbers, uint32_t *ticks)
{
    size_t from = scanner->at;
    uint32_t height = 0;
    if (take(scanner, "{")) {
        if (!scanner_number(scanner, &height) || !expect(scanner, "}")) {
            return false;
        }
    } else if (by_numbers && is_digit(peek(scanner))) {
        scanner_number(scanner, &height);
        if (height > (scanner->has_commas ? MOST_LISTED_NUMBER : MOST_SPACED_NUMBER)) {
            return refuse(scanner, from,
                          SAY("A throw this high is written in braces: {{100}.",
                              "Такой высокий бросок записывается в фигурных скобках: {{100}."));
        }
    } else if (mark_height(scanner, peek(scanner)) >= 0) {
        height = (uint32_t)mark_height(scanner, scanner->text->marks[scanner->at++]);
    } else {
        return refuse(scanner, from,
                      SAY("Expected a throw here: a digit, a letter, or a number in braces.",
                          "Здесь должен быть бросок: цифра, латинская буква или число в фигурных скобках."));
    }
    if (height > JUGGLE_MOST_HEIGHT) {
        return refuse_height(scanner->job, scanner->text->source, span_from(scanner, from));
    }
    *ticks = height * JUGGLE_TICKS;
    return scanner_fraction(scanner, ticks);
}

/* What follows a p. In a part that all jugglers share, it is always the next throw. */
static bool scan_catcher(struct scanner *scanner, struct cue *cue)
{
    size_t from = scanner->at;
    uint32_t catcher = 0;
    if (scanner->is_passing && is_digit(peek(scanner)) && !speaks(scanner, DIALECT_COMPACT)) {
        catcher = (uint32_t)(scanner->text->marks[scanner->at++] - '0');
        if (scanner->script->jugglers > 9 && is_digit(peek(scanner))) {
            catcher = catcher * 10 + (uint32_t)(scanner->text->marks[scanner->at++] - '0');
        }
    } else if (is_capital(peek(scanner)) && speaks(scanner, DIALECT_LETTERED)) {
        catcher = (uint32_t)(scanner->text->marks[scanner->at++] - 'A' + 1);
    } else {
        cue->catcher = CUE_PASSES_ON;
        return true;
    }
    if (catcher == 0 || catcher > scanner->script->jugglers) {
        return refuse(scanner, from,
                      SAY("There is no such juggler: the pattern has {0}.",
                          "Такого жонглёра нет: их в трюке {0}.", NUMBER(scanner->script->jugglers)));
    }
    cue->catcher = (uint8_t)catcher;
    return true;
}

static bool scan_marks(struct scanner *scanner, struct cue *cue)
{
    const char *cross = speaks(scanner, DIALECT_WORD) ? "" : "xX";
    cue->crosses = take(scanner, cross);
    if ((scanner->is_passing || speaks(scanner, DIALECT_PRECHAC | DIALECT_UNISON)) && take(scanner, "pP")) {
        cue->crosses = cue->crosses || take(scanner, cross);
        if (!scan_catcher(scanner, cue)) {
            return false;
        }
    }
    if (!speaks(scanner, DIALECT_CAPITALS) && take(scanner, "ABCDEFGHIJKMNOPQSTUVWYZ")) {
        skip(scanner, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        scanner->script->has_modifiers = true;
    }
    return true;
}

static bool scan_toss(struct scanner *scanner, struct cue cue, bool by_numbers)
{
    size_t from = scanner->at;
    cue.is_blank = take(scanner, "?");
    if (!cue.is_blank && !(scan_height(scanner, by_numbers, &cue.ticks) && scan_marks(scanner, &cue))) {
        return false;
    }
    if (cue.ticks < JUGGLE_TICKS && (cue.ticks > 0 || cue.crosses || cue.catcher != CUE_KEEPS)) {
        return refuse(scanner, from,
                      SAY("A ball needs at least one beat to reach another hand.",
                          "Чтобы попасть в другую руку, мячу нужен хотя бы один такт."));
    }
    cue.span = span_from(scanner, from);
    return add_cue(scanner, scanner->juggler, cue, from);
}

/* Whether a comma comes before the next of `closers`, other than inside a multiplex. */
static bool comma_ahead(const struct scanner *scanner, const char *closers)
{
    bool inside = false;
    for (const char *mark = scanner->text->marks + scanner->at; !strchr(closers, *mark); mark++) {
        inside = *mark == '[' || (inside && *mark != ']');
        if (*mark == ',' && !inside) {
            return true;
        }
    }
    return false;
}

bool scanner_slot(struct scanner *scanner, struct cue cue, bool by_numbers)
{
    size_t from = scanner->at;
    cue.beat = scanner->beat[scanner->juggler];
    if (!take(scanner, "[")) {
        return scan_toss(scanner, cue, by_numbers);
    }
    by_numbers = comma_ahead(scanner, "]");
    skip(scanner, " ");
    for (unsigned count = 1;; count++) {
        if (!scan_toss(scanner, cue, by_numbers)) {
            return false;
        }
        if (count > JUGGLE_MOST_MULTIPLEX) {
            return exceed(scanner, from,
                          SAY("A hand may throw at most {0} balls at once.",
                              "Одна рука может бросить не больше {0} мячей сразу.",
                              NUMBER(JUGGLE_MOST_MULTIPLEX)));
        }
        skip(scanner, " ,/");
        if (strchr("])|>", peek(scanner))) {
            return expect(scanner, "]");
        }
    }
}

bool scanner_pair(struct scanner *scanner)
{
    bool by_numbers = comma_ahead(scanner, ")");
    skip(scanner, " ");
    if (!scanner_slot(scanner, (struct cue){.kind = CUE_PAIR_TOSS, .hand = LEFT_HAND}, by_numbers)) {
        return false;
    }
    skip(scanner, " ");
    if (by_numbers && !expect(scanner, ",")) {
        return false;
    }
    skip(scanner, " ");
    if (!scanner_slot(scanner, (struct cue){.kind = CUE_PAIR_TOSS, .hand = RIGHT_HAND}, by_numbers)) {
        return false;
    }
    skip(scanner, " ");
    if (!expect(scanner, ")")) {
        return false;
    }
    skip(scanner, " ");
    scanner->beat[scanner->juggler] += take(scanner, "!") ? 1 : 2;
    return true;
}
