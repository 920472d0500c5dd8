#include "core/text.h"

#include "core/array.h"
#include "core/number.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Room for `more` bytes and the NUL. */
static bool reserve(struct text *text, size_t more)
{
    if (text->capacity - text->size > more ||
        array_grow(text->job, &text->bytes, &text->capacity, text->size + 1, more, 1)) {
        return true;
    }
    text->job->budget->text_lost = true;
    return false;
}

char *text_extend(struct text *text, size_t size)
{
    if (!reserve(text, size)) {
        return NULL;
    }
    text->size += size;
    text->bytes[text->size] = '\0';
    return text->bytes + text->size - size;
}

void text_add_bytes(struct text *text, const char *bytes, size_t size)
{
    char *end = size > 0 ? text_extend(text, size) : NULL;
    if (end) {
        memcpy(end, bytes, size);
    }
}

void text_add(struct text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_add_char(struct text *text, char byte)
{
    text_add_bytes(text, &byte, 1);
}

void text_add_repeated(struct text *text, const char *string, size_t times)
{
    size_t size = strlen(string);
    for (size_t i = 0; i < times && reserve(text, size); i++) {
        text_add_bytes(text, string, size);
    }
}

void text_add_number(struct text *text, int64_t number)
{
    if (reserve(text, NUMBER_ROOM)) {
        text->size += number_spell(text->bytes + text->size, number);
    }
}

void text_format(struct text *text, const char *format, ...)
{
    char usual[256];
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(usual, sizeof usual, format, arguments);
    va_end(arguments);
    if (size < (int)sizeof usual) {
        text_add_bytes(text, usual, size > 0 ? (size_t)size : 0);
    } else if (reserve(text, (size_t)size)) {
        va_start(arguments, format);
        text->size += (size_t)vsnprintf(text->bytes + text->size, (size_t)size + 1, format, arguments);
        va_end(arguments);
    }
}

static void put_in_text(void *text, const char *bytes, size_t size)
{
    text_add_bytes(text, bytes, size);
}

void text_say(struct text *text, const struct message *message)
{
    message_spell(message, text->job->language, put_in_text, text);
}

/* NULL for a byte that stands for itself. XML has no way to write most control characters. */
static const char *markup_for(char byte)
{
    switch (byte) {
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    case '"':
        return "&quot;";
    case '\'':
        return "&#39;";
    default:
        return (unsigned char)byte < ' ' && byte != '\n' && byte != '\t' ? " " : NULL;
    }
}

void text_add_markup(struct text *text, const char *string)
{
    const char *run = string;
    for (; *string; string++) {
        const char *markup = markup_for(*string);
        if (markup) {
            text_add_bytes(text, run, (size_t)(string - run));
            text_add(text, markup);
            run = string + 1;
        }
    }
    text_add_bytes(text, run, (size_t)(string - run));
}

void text_cut(struct text *text, size_t size)
{
    if (size < text->size) {
        text->size = size;
        text->bytes[size] = '\0';
    }
}

void text_free(struct text *text)
{
    job_free(text->job, text->bytes);
    *text = text_new(text->job);
}

const char *job_say(struct job *job, const struct message *message)
{
    struct text text = text_new(job);
    text_say(&text, message);
    return text_string(&text);
}
