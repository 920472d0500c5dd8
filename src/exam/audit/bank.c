/* Columns and members are found by their names, so both forms share the same few lists of them. */
#include "exam/audit/bank.h"

#include "core/rows.h"
#include "core/text.h"

#include <jansson.h>
#include <string.h>

enum { TITLE_ROWS_MOST = 20, HEADING_MOST = 100 };

static const char *const IDS[] = {"id",    "name",     "number",       "no",       "variant", "№", "номер",
                                  "№ п/п", "№ задачи", "номер задачи", "название", "вариант", NULL};
/* In the order of trust: in "Задача; Условие" the first only names it, and "answers" may be someone's own. */
static const char *const STATEMENTS[] = {
    "statement",    "условие",       "условия",      "условие задачи", "условие задания",
    "текст задачи", "текст задания", "формулировка", "text",           "текст",
    "stdin",        "problem",       "задача",       "задание",        NULL};
static const char *const KEYS[] = {"published",
                                   "key",
                                   "keys",
                                   "ключ",
                                   "ключи",
                                   "правильный ответ",
                                   "правильные ответы",
                                   "верный ответ",
                                   "answer",
                                   "answers",
                                   "ответ",
                                   "ответы",
                                   NULL};
static const char *const FOOTERS[] = {"total", "итого", "всего", "```", NULL};

struct bank {
    const struct source *source;
    entry_visitor visit;
    void *context;
    size_t counted, line; /* the line that holds byte `counted` */
    size_t rows, entries, statements;

    /* Of a table, once its header is found. */
    size_t columns, id, statement;
    const char *doubtful_column;
    key_array keys; /* for each column; `answer` is NULL where it holds no key */
};

static size_t line_at(struct bank *bank, size_t offset)
{
    for (const char *bytes = bank->source->bytes; bank->counted < offset; bank->counted++) {
        bank->line += bytes[bank->counted] == '\n' ||
                      (bytes[bank->counted] == '\r' && bytes[bank->counted + 1] != '\n');
    }
    return bank->line;
}

/* A spreadsheet may save 17 as "17.0", "17,00" or "1.7E+01", none of which is two numbers. */
static const char *whole_number(struct job *job, const char *cell)
{
    size_t digits = strspn(cell, "-0123456789");
    if (!digits || !cell[digits] || !strchr(".,", cell[digits])) {
        return cell;
    }
    char *spelled = job_copy(job, cell, strlen(cell));
    if (!spelled) {
        return cell;
    }
    spelled[digits] = '.';
    json_t *real = json_loads(spelled, JSON_DECODE_ANY, NULL);
    double value = json_is_real(real) ? json_real_value(real) : 0.5;
    json_decref(real);
    bool is_whole = value > -1e15 && value < 1e15 && value == (double)(int64_t)value;
    return is_whole ? job_say(job, SAY("{0}", "{0}", NUMBER(value))) : cell;
}

static bool visit_entry(struct job *parent, struct job *job, struct bank *bank, struct entry *entry)
{
    bank->entries++;
    entry->doubtful_column = bank->doubtful_column;
    if (job_ok(job)) {
        bank->visit(job, bank->context, entry);
    }
    return job_join(parent, job) && job_progress(parent, SAY("Checking the problems", "Проверка задач"),
                                                 (double)bank->counted, (double)bank->source->size);
}

/* The column, other than `taken`, whose name comes first among `names`; or the count of columns. */
static size_t column_named(const struct row *row, const char *const *names, size_t taken)
{
    for (; *names; names++) {
        for (size_t i = 0; i < row->count; i++) {
            if (i != taken && cell_is_named(row->cells[i], (const char *const[]){*names, NULL})) {
                return i;
            }
        }
    }
    return row->count;
}

static bool read_header(struct job *job, struct bank *bank, const struct row *row)
{
    bank->statement = column_named(row, STATEMENTS, row->count);
    if (bank->statement == row->count || row->count == 1) {
        return true; /* a title */
    }
    bank->columns = row->count;
    size_t naming = column_named(row, STATEMENTS, bank->statement);
    size_t id = column_named(row, IDS, bank->statement);
    bank->id = id == row->count && naming < bank->statement ? naming : id;
    bank->keys.count = 0;
    bool has_key = false;
    for (size_t i = 0; i < row->count; i++) {
        struct key key = {key_question(job, whole_number(job, row->cells[i])), NULL};
        key.answer = key.question || cell_is_named(row->cells[i], KEYS) ? "" : NULL;
        /* A heading may be merged over the two cells of task 20. */
        key = i > 0 && !*row->cells[i] && bank->keys.items[i - 1].question ? bank->keys.items[i - 1] : key;
        has_key |= key.answer != NULL;
        if (!key.answer && strpbrk(row->cells[i], "0123456789")) {
            bank->doubtful_column = job_say(job, VERBATIM(row->cells[i]));
        }
        if (!array_push(job, &bank->keys, key)) {
            return false;
        }
    }
    return has_key ||
           job_fail_at(
               job, JOCUS_BAD_INPUT, bank->source, row->span,
               SAY("There is no column of keys. Name them “19”, “20” and “21”, or put all in one named “key”.",
                   "Нет столбца с ответами. Назовите столбцы «19», «20» и «21» или соберите ответы в один столбец «Ответ»."));
}

static bool has_column_for(const struct bank *bank, const char *question)
{
    for (const struct key *key = bank->keys.items; key < bank->keys.items + bank->keys.count; key++) {
        if (key->question && strcmp(key->question, question) == 0) {
            return true;
        }
    }
    return false;
}

/* Another block may have the same columns in another order. A number that heads none is a problem's own. */
static bool is_header(struct job *job, const struct bank *bank, const struct row *row)
{
    if (column_named(row, STATEMENTS, row->count) == row->count) {
        return false;
    }
    bool has_key = false;
    for (size_t i = 0; i < row->count; i++) {
        const char *question = key_question(job, whole_number(job, row->cells[i]));
        if (strlen(row->cells[i]) > HEADING_MOST || (question && !has_column_for(bank, question))) {
            return false;
        }
        has_key |= question || cell_is_named(row->cells[i], KEYS);
    }
    return has_key;
}

/* Neighbouring cells of one question make one key. */
static void add_key(struct job *job, key_array *keys, struct key key)
{
    struct key *last = keys->count > 0 ? &keys->items[keys->count - 1] : NULL;
    if (last && last->question && key.question && strcmp(last->question, key.question) == 0) {
        last->answer = job_say(job, SAY("{0} {1}", "{0} {1}", STRING(last->answer), STRING(key.answer)));
    } else {
        (void)array_push(job, keys, key);
    }
}

static bool read_row(struct job *parent, void *context, const struct row *row)
{
    struct bank *bank = context;
    if (!bank->columns) {
        return ++bank->rows > TITLE_ROWS_MOST || read_header(parent, bank, row);
    }
    if (is_header(parent, bank, row)) {
        return read_header(parent, bank, row);
    }
    if (cell_is_named(row->cells[0], FOOTERS)) {
        return true;
    }
    struct job job;
    job_begin_child(&job, parent);
    struct entry entry = {.id = bank->id < row->count && bank->id < bank->columns ? row->cells[bank->id] : "",
                          .line = line_at(bank, row->span.begin),
                          .row = row->number,
                          .statement = bank->statement < row->count ? row->cells[bank->statement] : ""};
    if (row->count > bank->columns) {
        entry.fault = job_say(
            &job,
            SAY("The row has {0} cells, but the header has {1}. Is a statement not in quotation marks?",
                "В строке {0} {0|ячейка|ячейки|ячеек}, а в заголовке {1}. Не стоит ли условие без кавычек?",
                NUMBER(row->count), NUMBER(bank->columns)));
    }
    for (size_t i = 0; i < row->count && i < bank->columns; i++) {
        if (bank->keys.items[i].answer && *row->cells[i]) {
            add_key(&job, &entry.keys,
                    (struct key){bank->keys.items[i].question, whole_number(&job, row->cells[i])});
        }
    }
    return visit_entry(parent, &job, bank, &entry);
}

/*
 * A value as a teacher would write it: [70, 73] is "70 73", and {"winner": "first", "moves": 2} is "first 2".
 */
static void spell_value(struct text *text, const json_t *value, int depth)
{
    if (json_is_string(value)) {
        text_format(text, "%s%s", text->size ? " " : "", json_string_value(value));
    } else if (json_is_integer(value)) {
        text_format(text, "%s%" JSON_INTEGER_FORMAT, text->size ? " " : "", json_integer_value(value));
    } else if (json_is_real(value)) {
        text_format(text, "%s%.17g", text->size ? " " : "", json_real_value(value));
    } else if (json_is_object(value) && depth > 0) {
        spell_value(text, json_object_get(value, "values"), depth - 1);
        spell_value(text, json_object_get(value, "winner"), depth - 1);
        spell_value(text, json_object_get(value, "moves"), depth - 1);
    }
    for (size_t i = 0; depth > 0 && i < json_array_size(value); i++) {
        spell_value(text, json_array_get(value, i), depth - 1);
    }
}

static const char *spelled(struct job *job, const json_t *value)
{
    enum { DEPTH_MOST = 3 };
    struct text text = text_new(job);
    spell_value(&text, value, DEPTH_MOST);
    return text_string(&text);
}

static json_t *member_named(json_t *object, const char *const *names)
{
    for (; *names; names++) {
        const char *name = NULL;
        json_t *value = NULL;
        json_object_foreach(object, name, value)
        {
            if (cell_is_named(name, (const char *const[]){*names, NULL})) {
                return value;
            }
        }
    }
    return NULL;
}

static void read_keys(struct job *job, json_t *row, struct entry *entry)
{
    json_t *keys = member_named(row, KEYS);
    if (json_is_array(keys) || json_is_string(keys) || json_is_number(keys)) {
        struct text all = text_new(job);
        for (size_t i = 0; i < json_array_size(keys); i++) {
            text_format(&all, "%s;", spelled(job, json_array_get(keys, i)));
        }
        (void)array_push(job, &entry->keys,
                         (struct key){NULL, json_is_array(keys) ? text_string(&all) : spelled(job, keys)});
        return;
    }
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json_is_object(keys) ? keys : row, name, value)
    {
        const char *question = key_question(job, name);
        if ((question || json_is_object(keys)) && !json_is_null(value)) {
            const char *answer = spelled(job, value);
            (void)array_push(job, &entry->keys, (struct key){question ? question : name, answer});
        }
    }
}

static bool read_line(struct job *parent, struct bank *bank, size_t begin, size_t size)
{
    struct job job;
    job_begin_child(&job, parent);
    struct entry entry = {.id = "", .line = line_at(bank, begin), .statement = ""};
    entry.row = entry.line;
    json_error_t error;
    json_t *row = json_loadb(bank->source->bytes + begin, size, JSON_REJECT_DUPLICATES, &error);
    const json_t *statement = member_named(row, STATEMENTS);
    if (!json_is_object(row)) {
        entry.fault = job_say(&job, SAY("The line is not a JSON object (column {0}).",
                                        "Строка не является объектом JSON (столбец {0}).",
                                        NUMBER(row ? 1 : error.column)));
    } else if (!json_is_string(statement)) {
        entry.fault = job_say(&job, SAY("The object has no string named “statement”.",
                                        "В объекте нет строки с именем «statement»."));
    } else {
        entry.statement = json_string_value(statement);
        bank->statements++;
    }
    entry.id = spelled(&job, member_named(row, IDS));
    read_keys(&job, row, &entry);
    bool done = visit_entry(parent, &job, bank, &entry);
    json_decref(row);
    return done;
}

bool bank_read(struct job *job, const struct source *source, entry_visitor visit, void *context)
{
    static const char BLANK[] = " \t\r\n";
    struct bank bank = {.source = source, .visit = visit, .context = context, .line = 1};
    size_t at = strspn(source->bytes, BLANK);
    if (source->bytes[at] == '[') {
        return job_fail(
            job, JOCUS_BAD_INPUT,
            SAY("This is one JSON array. A bank has an object on each line (JSON Lines).",
                "Это один массив JSON. В банке задач каждый объект занимает свою строку (JSON Lines)."));
    }
    if (source->bytes[at] != '{') {
        if (rows_read(job, source, read_row, &bank) && !bank.columns) {
            return job_fail(
                job, JOCUS_BAD_INPUT,
                SAY("None of the first {0} rows names the column of statements: head it “Statement”.",
                    "В первых {0} строках нет заголовка столбца с условиями: назовите его «Условие».",
                    NUMBER(TITLE_ROWS_MOST)));
        }
        at = source->size;
    }
    for (; at < source->size && job_ok(job); at += strspn(source->bytes + at, BLANK)) {
        size_t size = strcspn(source->bytes + at, "\r\n");
        read_line(job, &bank, at, size);
        at += size;
    }
    if (!bank.columns && !bank.statements) {
        return job_fail(
            job, JOCUS_BAD_INPUT,
            SAY("No line of the bank has a statement. Each line must be one object, with “statement” and “key”.",
                "Ни в одной строке банка нет условия. Каждая строка должна быть объектом с полями «statement» и «key»."));
    }
    return job_ok(job) &&
           (bank.entries ||
            job_fail(job, JOCUS_BAD_INPUT, SAY("The bank has no problems.", "В банке нет ни одной задачи.")));
}
