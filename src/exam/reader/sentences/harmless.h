/*
 * What may go unread. Text is passed over only if it has one of a few known forms, each of which lists all
 * the meanings that it may hold. So a meaning that is new to the vocabulary is refused until a form takes it.
 */
#ifndef JOCUS_EXAM_READER_SENTENCES_HARMLESS_H
#define JOCUS_EXAM_READER_SENTENCES_HARMLESS_H

#include "exam/words/token.h"

/* A page's header, a credit or a site's button. Before the game begins, also a title or a greeting. */
bool is_caption(struct clause clause, bool in_game);

/* With its brackets: "(А. Носкин)", "(ЕГЭ-2022)". */
bool is_credit(struct clause clause, bool in_game);

/* In a sentence of weak words, one that makes it more than a lead such as "Правила такие"; or NULL. */
struct token *find_telling_word(struct clause clause, bool in_game);

/* After all the phrases: a clause of weak words tacked on to a rule, "…и является целым числом". May be
 * empty. */
struct clause find_idle_clause(struct clause clause);

/* After the common phrases: a definition, or how to lay out a written answer. */
bool is_aside(struct clause clause);

/* After the common phrases: "Например, числа 15 и 8 запишите как 8 15". */
bool shows_answer(struct clause clause);

#endif
