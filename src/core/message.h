/*
 * Messages: facts, and the words for them in both languages, written where they are used.
 *
 *     SAY("{0} {0|stone|stones} left in {1}", "В {1} {0|остался|осталось|осталось} {0}
 * {0|камень|камня|камней}", NUMBER(stones), STRING(name))
 *
 * {n} is fact n. {n|one|many} and {n|один|два|пять} choose a form by the number that fact n is.
 * {{ is a brace. Facts are never read as templates, so a user's text is safe in one.
 */
#ifndef JOCUS_CORE_MESSAGE_H
#define JOCUS_CORE_MESSAGE_H

#include <stddef.h>
#include <stdint.h>

enum language { ENGLISH, RUSSIAN };

/* Fixed words, for static tables: {"Winner", "Победитель"}. */
struct phrase {
    const char *english;
    const char *russian;
};

enum fact_kind { FACT_NONE, FACT_NUMBER, FACT_STRING, FACT_SLICE, FACT_PHRASE, FACT_MESSAGE };

/* Borrows whatever it points at. */
struct fact {
    enum fact_kind kind;
    int64_t number; /* or a slice's size */
    const void *pointer;
};

enum { MESSAGE_FACTS = 10 };

struct message {
    struct phrase words;
    struct fact facts[MESSAGE_FACTS + 1];
};

#define NUMBER(value)                                                                                        \
    {                                                                                                        \
        FACT_NUMBER, (int64_t)(value), NULL                                                                  \
    }
#define STRING(string)                                                                                       \
    {                                                                                                        \
        FACT_STRING, 0, (const char *)                                                                       \
        {                                                                                                    \
            string                                                                                           \
        }                                                                                                    \
    }
#define SLICE(bytes, size)                                                                                   \
    {                                                                                                        \
        FACT_SLICE, (int64_t)(size), (const char *)                                                          \
        {                                                                                                    \
            bytes                                                                                            \
        }                                                                                                    \
    }
#define PHRASE(phrase_pointer)                                                                               \
    {                                                                                                        \
        FACT_PHRASE, 0, (const struct phrase *)                                                              \
        {                                                                                                    \
            phrase_pointer                                                                                   \
        }                                                                                                    \
    }
#define NESTED(message_pointer)                                                                              \
    {                                                                                                        \
        FACT_MESSAGE, 0, (const struct message *)                                                            \
        {                                                                                                    \
            message_pointer                                                                                  \
        }                                                                                                    \
    }

/* A message that lives until the end of the enclosing block: SAY(english, russian, facts...). */
#define SAY(...) SAY_WITH_FACTS(__VA_ARGS__, {FACT_NONE, 0, NULL})
#define SAY_WITH_FACTS(english, russian, ...) (&(const struct message){{english, russian}, {__VA_ARGS__}})

/* Words that are already in the reader's language, or in none. */
#define VERBATIM(string) SAY("{0}", "{0}", STRING(string))

static inline const char *phrase_in(const struct phrase *phrase, enum language language)
{
    return language == RUSSIAN ? phrase->russian : phrase->english;
}

/* Which form of a noun follows `number`: 0 or 1 in English; 0 (камень), 1 (камня) or 2 (камней) in Russian.
 */
int plural_form(int64_t number, enum language language);

/* Hands the message to `put` piece by piece. Allocates nothing, so it can tell of exhausted memory. */
void message_spell(const struct message *message, enum language language,
                   void (*put)(void *context, const char *bytes, size_t size), void *context);

/* Writes at most `room` bytes with the final NUL, never half a character. */
void message_copy(char *buffer, size_t room, const struct message *message, enum language language);

#endif
