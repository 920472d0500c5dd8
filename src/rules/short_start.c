#include "rules/short_start.h"

#include "core/number.h"

#include <string.h>

size_t short_start_count(const char *start)
{
    size_t count = 1;
    for (int depth = 0; *start; start++) {
        depth += (*start == '(') - (*start == ')');
        count += *start == ',' && depth == 0;
    }
    return count;
}

static bool is_letter(char byte)
{
    return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
}

void short_start_unknowns(const char *start, struct text *unknowns)
{
    for (const char *at = start; *at; at++) {
        if (is_letter(*at) && !is_letter(at[1]) && (at == start || !is_letter(at[-1])) &&
            !strchr(text_string(unknowns), *at)) {
            text_add_char(unknowns, *at);
        }
    }
}

/* Whether the bytes are a whole number or one letter. If so, appends it as a rule file has it. */
static bool copy_plain_item(const char *bytes, size_t size, struct text *start)
{
    int64_t number = 0;
    bool is_number = number_read(bytes, size, &number) == NUMBER_READ;
    if (is_number) {
        text_add_number(start, number);
    } else {
        text_add_char(start, *bytes);
    }
    return is_number || (size == 1 && is_letter(*bytes));
}

/* "7 S" or "10^12". False for a formula, or what may be one: "S -1", "1 000". */
static bool copy_plain_start(const char *at, const char *end, struct text *start)
{
    bool has_comma = true; /* before this item, unless it is the first */
    for (at += strspn(at, " "); at < end; at += strspn(at, " ")) {
        size_t size = (size_t)least_of((int64_t)strcspn(at, " \t,;"), end - at);
        bool is_doubtful = !has_comma && (*at == '-' || (size == 3 && !is_letter(*at)));
        text_add(start, start->size > 0 ? ", " : "");
        if (is_doubtful || !copy_plain_item(at, size, start)) {
            return false;
        }
        at += size + strspn(at + size, " ");
        has_comma = at < end && (*at == ',' || *at == ';');
        at += has_comma;
    }
    return !has_comma;
}

void short_start_copy(const char *typed, struct text *start)
{
    size_t size = strlen(typed);
    bool is_wrapped = size > 0 && typed[0] == '(' && strchr(typed, ')') == typed + size - 1;
    if (copy_plain_start(typed + is_wrapped, typed + size - is_wrapped, start)) {
        return;
    }
    text_cut(start, 0);
    for (size_t i = is_wrapped; i < size - is_wrapped; i++) {
        text_add_char(start, typed[i] == ';' ? ',' : typed[i]);
    }
}
