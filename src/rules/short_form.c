#include "rules/short_form.h"

#include "core/array.h"
#include "core/number.h"
#include "rules/short_start.h"
#include "rules/syntax.h"

#include <string.h>
#include <strings.h>

enum { MOST_HEAPS = 4 };

static const char HEAP_NAMES[MOST_HEAPS + 1] = "abcd";
static const char *const DEFAULT_STARTS[MOST_HEAPS] = {"S", "K, S", "K, M, S", "K, M, N, S"};
static const char SEPARATORS[] = " \t,;";

struct writer {
    struct job *job;
    const struct short_form *form;
    struct text *file;
    size_t heaps;
    struct text start, unknowns; /* "7, S" and "S" */
    bool is_amending, grows, shrinks;
    const char *end_sign; /* of an `end` that compares the sum with `threshold`; otherwise NULL */
    int64_t threshold;
};

struct spelling {
    const char *typed, *meant;
};

/* Takes one of the spellings from `at` on. NULL if none is there. */
static const char *take_sign(const struct source *source, size_t *at, const struct spelling *spellings,
                             size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (strncmp(source->bytes + *at, spellings[i].typed, strlen(spellings[i].typed)) == 0) {
            *at += strlen(spellings[i].typed);
            *at += strspn(source->bytes + *at, " ");
            return spellings[i].meant;
        }
    }
    return NULL;
}

static bool read_number(struct job *job, const struct source *source, struct span span, int64_t *number)
{
    span.begin += strspn(source->bytes + span.begin, " ");
    while (span.end > span.begin && source->bytes[span.end - 1] == ' ') {
        span.end--;
    }
    enum number_reading reading = number_read(source->bytes + span.begin, span.end - span.begin, number);
    if (reading == NUMBER_TOO_LARGE) {
        return job_fail_at(
            job, JOCUS_LIMIT, source, span,
            SAY("Overflow: the number does not fit 64 bits", "Переполнение: число не умещается в 64 бита"));
    }
    return reading == NUMBER_READ || job_fail_at(job, JOCUS_BAD_INPUT, source, span,
                                                 SAY("Expected a whole number", "Ожидается целое число"));
}

/* A move that takes stones is allowed only where there are enough, and where it takes any. */
static void write_move(struct writer *writer, char heap, char sign, int64_t number)
{
    struct text *file = writer->file;
    if (sign == '/' && writer->form->rounds_up) {
        text_format(file, "move %c = (%c + ", heap, heap);
        text_add_number(file, number - 1);
        text_add(file, ") // ");
    } else {
        text_format(file, "move %c %s%c= ", heap, sign == '/' ? "/" : "", sign);
    }
    text_add_number(file, number);
    if (sign == '-' || sign == '/') {
        text_format(file, " if %c %s ", heap, sign == '-' ? ">=" : ">");
        text_add_number(file, sign == '-' ? number : writer->form->rounds_up);
    }
    text_add_char(file, '\n');
}

static bool write_moves(struct writer *writer, char heap)
{
    static const struct spelling SIGNS[] = {{"+", "+"},  {"-", "-"}, {"−", "-"}, {"–", "-"},
                                            {"*", "*"},  {"x", "*"}, {"х", "*"}, {"×", "*"},
                                            {"//", "/"}, {"/", "/"}, {":", "/"}, {"÷", "/"}};
    const struct source *source = &writer->form->moves;
    size_t at = strspn(source->bytes, SEPARATORS);
    do {
        struct span move = {at, at + strcspn(source->bytes + at, SEPARATORS)};
        const char *sign = take_sign(source, &at, SIGNS, COUNT_OF(SIGNS));
        if (!sign) {
            return job_fail_at(
                writer->job, JOCUS_BAD_INPUT, source, move,
                SAY("Expected a move such as +1, -2, *3 or /2", "Ожидается ход вида +1, -2, *3 или /2"));
        }
        move.end = at + strcspn(source->bytes + at, SEPARATORS);
        int64_t number = 0;
        int64_t least = *sign == '+' || *sign == '-' ? 1 : 2;
        if (!read_number(writer->job, source, (struct span){at, move.end}, &number)) {
            return false;
        }
        if (number < least) {
            return job_fail_at(writer->job, JOCUS_BAD_INPUT, source, move,
                               number == 0 && *sign == '/'
                                   ? SAY("Division by zero", "Деление на ноль")
                                   : SAY("The number in this move must be at least {0}",
                                         "Число в этом ходе должно быть не меньше {0}", NUMBER(least)));
        }
        *(*sign == '+' || *sign == '*' ? &writer->grows : &writer->shrinks) = true;
        write_move(writer, heap, *sign, number);
        at = move.end + strspn(source->bytes + move.end, SEPARATORS);
    } while (at < source->size);
    return true;
}

/* Text that goes into the file as it is must not bring in lines of its own. */
static bool is_one_line(struct job *job, const struct source *source)
{
    size_t at = strcspn(source->bytes, "\r\n#");
    return at == source->size ||
           job_fail_at(job, JOCUS_BAD_INPUT, source, (struct span){at, at + 1},
                       SAY("Expected one line, with no comment", "Ожидается одна строка без комментария"));
}

/* A comparison of the heaps' sum, or else any expression of the rule language. */
static bool write_test(struct writer *writer, const char *keyword, const struct source *source)
{
    static const struct spelling SIGNS[] = {{">=", ">="}, {"=>", ">="}, {"=<", "<="}, {"≥", ">="},
                                            {"<=", "<="}, {"≤", "<="},  {"==", "=="}, {"=", "=="},
                                            {">", ">"},   {"<", "<"}};
    if (source->size == 0) {
        return true;
    }
    size_t at = strspn(source->bytes, " ");
    if (writer->heaps == 1 && (source->bytes[at] == 'S' || source->bytes[at] == 's')) {
        /* Statements call the heap S all through the game. */
        size_t after = at + 1 + strspn(source->bytes + at + 1, " ");
        size_t sign_end = after;
        at = take_sign(source, &sign_end, SIGNS, COUNT_OF(SIGNS)) ? after : at;
    }
    int64_t number = 0;
    const char *sign = take_sign(source, &at, SIGNS, COUNT_OF(SIGNS));
    if (!sign && number_read(source->bytes + at, source->size - at, &number) != NUMBER_MALFORMED) {
        sign = writer->grows ? (writer->shrinks ? "==" : ">=") : "<=";
    }
    if (!sign) {
        text_format(writer->file, "%s %s\n", keyword, source->bytes + at);
        return is_one_line(writer->job, source);
    }
    if (!read_number(writer->job, source, (struct span){at, source->size}, &number)) {
        return false;
    }
    for (size_t heap = 0; heap < writer->heaps; heap++) {
        text_format(writer->file, "%s %c ", heap == 0 ? keyword : "+", HEAP_NAMES[heap]);
    }
    text_format(writer->file, "%s ", sign);
    text_add_number(writer->file, number);
    text_add_char(writer->file, '\n');
    if (source == &writer->form->end) {
        writer->end_sign = sign;
        writer->threshold = number;
    }
    return true;
}

static bool read_range(struct writer *writer, struct text *range)
{
    const struct source *source = &writer->form->range;
    const char *dots = strstr(source->bytes, "..");
    size_t dots_size = dots ? 2 : 1;
    dots = dots ? dots : strchr(source->bytes + 1, '-');
    if (!dots) {
        return job_fail_at(writer->job, JOCUS_BAD_INPUT, source, (struct span){0, source->size},
                           SAY("Expected a range such as 1..69, or 20.. with no end",
                               "Ожидается диапазон вида 1..69 или, без верхней границы, 20.."));
    }
    size_t middle = (size_t)(dots - source->bytes);
    bool is_open = middle + dots_size + strspn(dots + dots_size, " ") == source->size;
    int64_t least = 0;
    int64_t most = INT64_MAX;
    if (!read_number(writer->job, source, (struct span){0, middle}, &least) ||
        (!is_open &&
         !read_number(writer->job, source, (struct span){middle + dots_size, source->size}, &most))) {
        return false;
    }
    text_say(range, is_open ? SAY("{0}..", "{0}..", NUMBER(least))
                            : SAY("{0}..{1}", "{0}..{1}", NUMBER(least), NUMBER(most)));
    return least <= most || job_fail_at(writer->job, JOCUS_BAD_INPUT, source, (struct span){0, source->size},
                                        SAY("The range is empty", "Диапазон пуст"));
}

/* Every heap from 1 on, less those that a plain threshold shows to be finished. */
static void default_range(const struct writer *writer, struct text *range)
{
    const char *sign =
        writer->heaps == 1 && writer->end_sign && writer->form->start.size == 0 ? writer->end_sign : "";
    int64_t threshold = writer->threshold;
    bool is_inside = threshold > 1 && threshold < INT64_MAX;
    text_add_number(range, is_inside && sign[0] == '<' ? threshold + (sign[1] == '=') : 1);
    text_add(range, "..");
    if (is_inside && (sign[0] == '>' || (sign[0] == '=' && !writer->shrinks))) {
        text_add_number(range, threshold - (sign[1] == '='));
    }
}

/* "1,000" must not pass for heaps of 1 and 0. */
static bool check_thousands(struct job *job, const struct source *start)
{
    for (const char *comma = strstr(start->bytes, ",0"); comma; comma = strstr(comma + 1, ",0")) {
        size_t digits = strspn(comma + 1, "0123456789");
        size_t begin = (size_t)(comma - start->bytes);
        if (digits > 1) {
            return job_fail_at(job, JOCUS_BAD_INPUT, start, (struct span){begin, begin + 1 + digits},
                               SAY("Commas part the heaps. Write a long number without them",
                                   "Запятые разделяют кучи. Длинное число пишите без них"));
        }
    }
    return true;
}

/* The last heap may be left out of a start that has no unknown, and then it is S. */
static bool read_start(struct writer *writer)
{
    const struct short_form *form = writer->form;
    short_start_copy(form->start.bytes, &writer->start);
    size_t count = short_start_count(text_string(&writer->start));
    writer->heaps = form->heaps > 0 ? form->heaps : count;
    if (writer->heaps > MOST_HEAPS && !writer->is_amending) {
        return job_fail(writer->job, JOCUS_LIMIT,
                        SAY("The short form takes at most {0} heaps; write a rule file",
                            "В краткой записи не более {0} куч; составьте файл правил", NUMBER(MOST_HEAPS)));
    }
    short_start_unknowns(text_string(&writer->start), &writer->unknowns);
    if (form->start.size == 0) {
        text_add(&writer->start, DEFAULT_STARTS[writer->heaps - 1]);
    } else if (count + 1 == writer->heaps && writer->unknowns.size == 0) {
        text_add(&writer->start, ", S");
    } else if (count != writer->heaps) {
        return job_fail_at(writer->job, JOCUS_BAD_INPUT, &form->start, (struct span){0, form->start.size},
                           SAY("Expected {0} {0|number|numbers}, one for each heap",
                               "Ожидается {0} {0|число|числа|чисел}, по одному на кучу",
                               NUMBER(writer->heaps)));
    }
    short_start_unknowns(text_string(&writer->start), &writer->unknowns);
    return is_one_line(writer->job, &form->start) && check_thousands(writer->job, &form->start);
}

static bool write_start(struct writer *writer)
{
    const struct short_form *form = writer->form;
    struct text range = text_new(writer->job);
    if (form->range.size == 0) {
        default_range(writer, &range);
    } else if (!read_range(writer, &range)) {
        return false;
    }
    text_format(writer->file, "\nstart %s", text_string(&writer->start));
    for (size_t i = 0; i < writer->unknowns.size; i++) {
        text_format(writer->file, "%s %c in %s", i == 0 ? " for" : ",", writer->unknowns.bytes[i],
                    text_string(&range));
    }
    text_add_char(writer->file, '\n');
    if (writer->unknowns.size == 0 && form->range.size > 0) {
        return job_fail_at(writer->job, JOCUS_BAD_INPUT, &form->start, (struct span){0, form->start.size},
                           SAY("There is a range, but the start has no unknown such as S",
                               "Диапазон задан, но в начальной позиции нет неизвестного, например S"));
    }
    return true;
}

/* Whether a question is only a condition, such as "W2 and S > 10". */
static bool is_bare_condition(const char *question)
{
    bool is_bare = *question && !strstr(question, "where") && !strstr(question, " of ") &&
                   strncasecmp(question, "winner", strlen("winner")) != 0;
    for (size_t kind = 0; kind < PICK_KIND_COUNT; kind++) {
        is_bare = is_bare && strncasecmp(question, PICK_WORDS[kind], strlen(PICK_WORDS[kind])) != 0;
    }
    return is_bare;
}

/* `unknown` is the start's only one, or NULL. */
static void write_question(struct writer *writer, size_t index, const char *unknown)
{
    const char *question = writer->form->questions[index];
    const char *colon = strchr(question, ':');
    if (strpbrk(question, "\r\n")) {
        is_one_line(writer->job, &(struct source){"ask", question, strlen(question)});
        return;
    }
    text_add(writer->file, "ask ");
    if (colon) {
        text_add_bytes(writer->file, question, (size_t)(colon + 1 - question));
        question = colon + 1;
    } else {
        text_format(writer->file, "%zu: ", index + 1);
    }
    if (unknown && is_bare_condition(question + strspn(question, " "))) {
        text_format(writer->file, " all %s where ", unknown);
    }
    text_format(writer->file, "%s\n", question);
}

static const char *only_unknown(const struct writer *writer)
{
    return writer->unknowns.size == 1 ? text_string(&writer->unknowns) : NULL;
}

/* Such a game is surely a slip, and every question about it would be answered "none". */
static bool can_end(const struct writer *writer)
{
    const struct source *end = &writer->form->end;
    const char *sign = writer->end_sign ? writer->end_sign : "";
    if (writer->grows && end->size == 0) {
        return job_fail(writer->job, JOCUS_BAD_INPUT,
                        SAY("A growing heap needs an end, such as --end \">=100\"",
                            "Для растущей кучи нужно условие конца игры, например --end \">=100\""));
    }
    if ((sign[0] == '<' && !writer->shrinks) || (sign[0] == '>' && !writer->grows)) {
        return job_fail_at(
            writer->job, JOCUS_BAD_INPUT, end, (struct span){0, end->size},
            SAY("These moves lead only away from this end", "Эти ходы только отдаляют такой конец игры"));
    }
    return true;
}

bool short_form_write(struct job *job, const struct short_form *form, struct text *file)
{
    struct writer writer = {
        .job = job, .form = form, .file = file, .start = text_new(job), .unknowns = text_new(job)};
    if (!read_start(&writer)) {
        return false;
    }
    for (size_t heap = 0; heap < writer.heaps; heap++) {
        text_format(file, "%s %c", heap == 0 ? "position" : ",", HEAP_NAMES[heap]);
    }
    text_add_char(file, '\n');
    for (size_t heap = 0; heap < writer.heaps; heap++) {
        if (!write_moves(&writer, HEAP_NAMES[heap])) {
            return false;
        }
    }
    bool is_written = write_test(&writer, "end", &form->end) && can_end(&writer) &&
                      write_test(&writer, "lose", &form->lose) && write_start(&writer);
    for (size_t i = 0; is_written && i < form->question_count; i++) {
        write_question(&writer, i, only_unknown(&writer));
    }
    return is_written && job_ok(job);
}

static void copy_line(struct writer *writer, const struct rules *rules, struct span line)
{
    text_add_bytes(writer->file, rules->source.bytes + line.begin, line.end - line.begin);
    text_add_char(writer->file, '\n');
}

static bool has_same_unknowns(const struct writer *writer, const struct selection *selection)
{
    bool is_same = selection->count == writer->unknowns.size;
    for (size_t i = 0; is_same && i < selection->count; i++) {
        const char *name = selection->ranges[i].name;
        is_same = name[1] == '\0' && strchr(text_string(&writer->unknowns), name[0]);
    }
    return is_same;
}

static bool amend_start(struct writer *writer, const struct rules *rules)
{
    const struct short_form *form = writer->form;
    if (!read_start(writer) || !write_start(writer)) {
        return false;
    }
    for (size_t i = 0; i < form->question_count; i++) {
        write_question(writer, i, only_unknown(writer));
    }
    for (size_t i = 0; form->question_count == 0 && i < rules->questions.count; i++) {
        const struct question *question = &rules->questions.items[i];
        if (question->error || has_same_unknowns(writer, &question->starts->selection)) {
            copy_line(writer, rules, question->span);
        }
    }
    return true;
}

/* The file's first `start` line of the kind that the question needs, or else its last. */
static const struct starts *starts_for(const struct rules *rules, const char *question)
{
    const char *body = strchr(question, ':') ? strchr(question, ':') + 1 : question;
    bool asks_winner = strncasecmp(body + strspn(body, " "), "winner", strlen("winner")) == 0;
    size_t i = 0;
    while (i + 1 < rules->starts.count && (rules->starts.items[i]->selection.count == 0) != asks_winner) {
        i++;
    }
    return rules->starts.items[i];
}

bool short_form_amend(struct job *job, const struct short_form *form, const struct rules *rules,
                      struct text *file)
{
    struct short_form whole = *form;
    whole.heaps = rules->count;
    struct writer writer = {
        job, &whole, file, .start = text_new(job), .unknowns = text_new(job), .is_amending = true};
    struct rules game = *rules;
    game.starts.count = game.questions.count = 0;
    rules_spell(file, &game);
    if (form->start.size > 0 || form->range.size > 0 || rules->starts.count == 0) {
        return (form->start.size > 0 || rules->count == 1 ||
                job_fail(
                    job, JOCUS_BAD_INPUT,
                    SAY("A position here has {0} {0|number|numbers}; give the start too, as in --start \"7, S\"",
                        "В позиции {0} {0|число|числа|чисел}; укажите и начальную позицию, например --start \"7, S\"",
                        NUMBER(rules->count)))) &&
               amend_start(&writer, rules) && job_ok(job);
    }
    const struct starts *current = NULL;
    for (size_t i = 0; i < form->question_count; i++) {
        const struct starts *starts = starts_for(rules, form->questions[i]);
        if (starts != current) {
            copy_line(&writer, rules, starts->span);
        }
        current = starts;
        write_question(&writer, i, starts->selection.count == 1 ? starts->selection.ranges[0].name : NULL);
    }
    return job_ok(job);
}
