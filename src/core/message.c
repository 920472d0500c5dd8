#include "core/message.h"

#include "core/number.h"
#include "core/unicode.h"

#include <string.h>

int plural_form(int64_t number, enum language language)
{
    if (language == ENGLISH) {
        return number == 1 || number == -1 ? 0 : 1;
    }
    int last_two = (int)(number < 0 ? -(number % 100) : number % 100);
    int last = last_two % 10;
    if (last == 0 || last > 4 || last_two / 10 == 1) {
        return 2;
    }
    return last == 1 ? 0 : 1;
}

struct speller {
    enum language language;
    void (*put)(void *context, const char *bytes, size_t size);
    void *context;
};

static void put_string(const struct speller *speller, const char *string)
{
    speller->put(speller->context, string, strlen(string));
}

/* `forms` points at the bar before the first form. */
static void put_form(const struct speller *speller, const char *forms, int64_t number)
{
    const char *form = forms + 1;
    size_t size = strcspn(form, "|}");
    for (int skip = plural_form(number, speller->language); skip > 0 && form[size] == '|'; skip--) {
        form += size + 1;
        size = strcspn(form, "|}");
    }
    speller->put(speller->context, form, size);
}

static void put_fact(const struct speller *speller, const struct fact *fact)
{
    char digits[NUMBER_ROOM];
    switch (fact->kind) {
    case FACT_NUMBER:
        speller->put(speller->context, digits, number_spell(digits, fact->number));
        break;
    case FACT_STRING:
        put_string(speller, fact->pointer ? fact->pointer : "");
        break;
    case FACT_SLICE:
        speller->put(speller->context, fact->pointer, (size_t)fact->number);
        break;
    case FACT_PHRASE:
        put_string(speller, phrase_in(fact->pointer, speller->language));
        break;
    case FACT_MESSAGE: /* The source text, not the input, decides how deep this goes. */
        message_spell(fact->pointer, speller->language, speller->put, speller->context);
        break;
    case FACT_NONE:
        break;
    }
}

void message_spell(const struct message *message, enum language language,
                   void (*put)(void *context, const char *bytes, size_t size), void *context)
{
    const struct speller speller = {language, put, context};
    const char *rest = phrase_in(&message->words, language);
    for (const char *brace = strchr(rest, '{'); brace; brace = strchr(rest, '{')) {
        put(context, rest, (size_t)(brace - rest));
        const char *close = strchr(brace, '}');
        if (brace[1] < '0' || brace[1] > '9' || !close) {
            put(context, "{", 1);
            rest = brace + (brace[1] == '{' ? 2 : 1);
            continue;
        }
        const struct fact *fact = &message->facts[brace[1] - '0'];
        if (brace[2] == '|') {
            put_form(&speller, brace + 2, fact->number);
        } else {
            put_fact(&speller, fact);
        }
        rest = close + 1;
    }
    put_string(&speller, rest);
}

struct bounded_buffer {
    char *next;
    size_t left;
};

static void put_bounded(void *context, const char *bytes, size_t size)
{
    struct bounded_buffer *buffer = context;
    size_t taken = size <= buffer->left ? size : unicode_floor(bytes, buffer->left);
    if (taken > 0) {
        memcpy(buffer->next, bytes, taken);
    }
    buffer->next += taken;
    buffer->left = taken == size ? buffer->left - taken : 0;
}

void message_copy(char *buffer, size_t room, const struct message *message, enum language language)
{
    struct bounded_buffer bounded = {buffer, room - 1};
    message_spell(message, language, put_bounded, &bounded);
    buffer[bounded.next - buffer] = '\0';
}
