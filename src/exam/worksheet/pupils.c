#include "exam/worksheet/pupils.h"

#include "core/rows.h"
#include "core/text.h"

#include <string.h>

enum { MOST_COLUMNS = 64, MOST_NAME_PARTS = 3, MOST_NAME_WORDS = 4 };

/* A column of names is headed by one of these, with any others of them and of the lesser words. */
static const char *const NAME_WORDS[] = {
    "name",     "names",       "surname",      "pupil",       "pupils",      "student",
    "students", "фио",         "фи",           "фамилия",     "имя",         "отчество",
    "ученик",   "ученика",     "ученики",      "учащийся",    "учащегося",   "учащиеся",
    "учащихся", "обучающийся", "обучающегося", "обучающиеся", "обучающихся", NULL};
static const char *const LESSER_WORDS[] = {"full", "first", "last", "and", "ф", "и", "о", NULL};
static const char *const INITIALS[] = {"ф.и.о.", "ф.и.о", "ф. и. о.", "ф.и.", NULL};
static const char *const CLASS_WORDS[] = {"класс", "class", NULL};
static const char *const OTHER_HEADERS[] = {"№",     "№ п/п", "#",      "no",    "no.", "номер",
                                            "класс", "class", "группа", "group", NULL};
/* A row that begins with one of these words is about the list, and not in it. */
static const char *const CAPTIONS[] = {"list",   "class",     "total", "список", "класс",
                                       "группа", "подгруппа", "итого", "всего",  NULL};
/* Their first words alone may be names. */
static const char *const LONG_CAPTIONS[] = {"классный руководитель", "средний балл",  "тема урока",
                                            "домашнее задание",      "отсутствовало", NULL};

struct register_reader {
    const struct source *source;
    pupil_names *names;
    struct text name;
    uint64_t columns; /* that hold the name; 0 until a header is met */
    size_t header_width;
    struct span crowded; /* the first row that cannot be a name alone */
    struct span odd;     /* the first with a digit or a sign in it, as a title has */
    size_t plain;        /* how many have none */
    struct span joined;  /* the last whose cells were made one name, with no header to say so */
};

/* Moves past the next word of a cell, which it leaves in `word`. False if there is none. */
static bool next_word(const char **cell, struct text *word)
{
    static const char GAPS[] = " \r\n.,-\"";
    *cell += strspn(*cell, GAPS);
    size_t size = strcspn(*cell, GAPS);
    text_cut(word, 0);
    text_add_bytes(word, *cell, size);
    *cell += size;
    return size > 0;
}

static bool heads_names(const char *cell, struct text *word)
{
    bool names = cell_is_named(cell, INITIALS);
    while (next_word(&cell, word)) {
        if (cell_is_named(text_string(word), NAME_WORDS)) {
            names = true;
        } else if (!cell_is_named(text_string(word), LESSER_WORDS)) {
            return false;
        }
    }
    return names;
}

/* "11А", "11 «Б»", "9-в класс". */
static bool names_class(const char *cell, struct text *word)
{
    size_t digits = strspn(cell, "0123456789");
    bool says_class = false;
    size_t bytes = 0; /* of its letter */
    for (cell += digits; digits > 0 && next_word(&cell, word);) {
        bool is_class = cell_is_named(text_string(word), CLASS_WORDS);
        says_class |= is_class;
        bytes +=
            is_class ? 0 : word->size - (strncmp(text_string(word), "«", strlen("«")) ? 0 : strlen("«»"));
    }
    return digits <= 2 && bytes <= strlen("А") && (bytes > 0 || says_class);
}

/* Skips "12", "12." or "12)". */
static const char *after_numbering(const char *cell)
{
    const char *rest = cell + strspn(cell, "0123456789");
    bool is_numbering = rest > cell && strchr(".) ", *rest);
    return is_numbering ? rest + strspn(rest, ".) ") : cell;
}

/* With single spaces, whatever spaces and line breaks the cell has. */
static void add_words(struct text *name, const char *cell)
{
    static const char NO_BREAK_SPACE[] = "\xc2\xa0";
    bool is_word_start = true;
    while (*cell) {
        size_t blank = (unsigned char)*cell <= ' ' ? 1 : strncmp(cell, NO_BREAK_SPACE, 2) == 0 ? 2 : 0;
        if (blank == 0) {
            text_add(name, is_word_start && name->size > 0 ? " " : "");
            text_add_char(name, *cell);
        }
        is_word_start = blank > 0;
        cell += blank > 0 ? blank : 1;
    }
}

/* Returns how many cells it took. */
static size_t join_name(struct register_reader *reader, const struct row *row)
{
    size_t parts = 0;
    text_cut(&reader->name, 0);
    for (size_t i = 0; i < row->count; i++) {
        if (reader->columns == 0 || (i < MOST_COLUMNS && reader->columns >> i & 1)) {
            const char *cell = i == 0 ? after_numbering(row->cells[i]) : row->cells[i];
            parts += *cell != '\0';
            add_words(&reader->name, cell);
        }
    }
    return parts;
}

/* A title, a class, a total, or a rule or a fence of Markdown. */
static bool is_caption(struct register_reader *reader, const struct row *row)
{
    const char *cell = row->cells[0];
    size_t size = strlen(cell);
    text_cut(&reader->name, 0);
    text_add_bytes(&reader->name, cell, strcspn(cell, ":"));
    bool is_long_caption = cell_is_named(text_string(&reader->name), LONG_CAPTIONS);
    text_cut(&reader->name, strcspn(text_string(&reader->name), " "));
    return is_long_caption || cell_is_named(text_string(&reader->name), CAPTIONS) ||
           (row->count == 1 && (names_class(cell, &reader->name) || cell[0] == '`' || cell[size - 1] == ':' ||
                                strspn(cell, "-=_ ") == size));
}

static size_t count_words(const char *name)
{
    size_t words = 1;
    for (; *name; name++) {
        words += *name == ' ';
    }
    return words;
}

/* A header may still come and make this row part of a title, so a refusal waits for the end. */
static void note_doubts(struct register_reader *reader, const struct row *row, size_t parts)
{
    bool is_odd = strpbrk(text_string(&reader->name), "0123456789@:|") != NULL;
    bool has_more = (parts > 1 && is_odd) || count_words(text_string(&reader->name)) > MOST_NAME_WORDS;
    size_t phrases = 0;
    for (size_t i = 0; i < row->count; i++) {
        has_more |= cell_is_named(row->cells[i], OTHER_HEADERS);
        phrases += strchr(after_numbering(row->cells[i]), ' ') != NULL;
    }
    if (reader->crowded.end == 0 && (parts == 0 || parts > MOST_NAME_PARTS || has_more || phrases > 1)) {
        reader->crowded = row->span;
    }
    reader->joined = parts > 1 ? row->span : reader->joined;
    reader->odd = is_odd && reader->odd.end == 0 ? row->span : reader->odd;
    reader->plain += !is_odd;
}

static bool has_several_lines(const struct register_reader *reader, const struct row *row)
{
    for (size_t i = 0; i < row->count && i < MOST_COLUMNS; i++) {
        if (reader->columns >> i & 1 && strchr(row->cells[i], '\n')) {
            return true;
        }
    }
    return false;
}

static bool fail_shared(struct job *job, const struct register_reader *reader, const struct row *row)
{
    return job_fail_at(job, JOCUS_BAD_INPUT, reader->source, row->span,
                       SAY("This row seems to hold two people: give each pupil a row",
                           "Похоже, в этой строке два человека: отведите каждому ученику свою строку"));
}

static bool take_name(struct job *job, struct register_reader *reader, const struct row *row)
{
    size_t parts = join_name(reader, row);
    if (reader->columns == 0) {
        note_doubts(reader, row, parts);
    } else if (has_several_lines(reader, row) && count_words(text_string(&reader->name)) >= MOST_NAME_WORDS) {
        return fail_shared(job, reader, row);
    } else if (parts == 0 || row->count > reader->header_width) {
        return job_fail_at(job, JOCUS_BAD_INPUT, reader->source, row->span,
                           parts == 0 ? SAY("This row has no name", "В этой строке нет имени")
                                      : SAY("This row has more cells than the header",
                                            "В этой строке больше ячеек, чем в заголовке"));
    }
    if (reader->name.size > PUPIL_MOST_NAME_BYTES) {
        return job_fail_at(job, JOCUS_LIMIT, reader->source, row->span,
                           SAY("This is too long for a name", "Для имени это слишком длинно"));
    }
    const char *name = job_copy(job, text_string(&reader->name), reader->name.size);
    return name && array_push(job, reader->names, name);
}

static bool take_row(struct job *job, void *context, const struct row *row)
{
    struct register_reader *reader = context;
    uint64_t columns = 0;
    for (size_t i = 0; i < row->count && i < MOST_COLUMNS; i++) {
        columns |= (uint64_t)heads_names(row->cells[i], &reader->name) << i;
        for (size_t before = 0; columns >> i & 1 && before < i; before++) {
            if (strcmp(row->cells[before], row->cells[i]) == 0) {
                return fail_shared(job, reader, row);
            }
        }
    }
    if (columns != 0) {
        /* A header that comes again is that of the next page. */
        reader->names->count = reader->columns == 0 ? 0 : reader->names->count;
        reader->columns = columns;
        reader->header_width = row->count;
        return true;
    }
    return is_caption(reader, row) || take_name(job, reader, row);
}

bool pupils_read(struct job *job, const struct source *source, pupil_names *names)
{
    struct register_reader reader = {.source = source, .names = names, .name = text_new(job)};
    if (!rows_read(job, source, take_row, &reader)) {
        return false;
    }
    /* "Иванов, Петров, Сидорова" is more likely a class than one pupil. */
    struct span unclear = reader.crowded.end == 0 && names->count == 1 ? reader.joined : reader.crowded;
    unclear = unclear.end == 0 && reader.plain > 0 ? reader.odd : unclear;
    if (reader.columns == 0 && unclear.end > 0) {
        return job_fail_at(
            job, JOCUS_BAD_INPUT, source, unclear,
            SAY("This is not like one pupil's name. Put each name on a line of its own, or the heading “Name” above them",
                "Это не похоже на имя одного ученика. Запишите каждое имя с новой строки или поставьте над именами заголовок «ФИО»"));
    }
    return names->count > 0 ||
           job_fail(job, JOCUS_BAD_INPUT,
                    SAY("{0} holds no names", "В файле {0} нет ни одного имени", STRING(source->name)));
}
