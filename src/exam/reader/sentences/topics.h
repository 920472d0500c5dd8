/* What each sentence is about. */
#ifndef JOCUS_EXAM_READER_SENTENCES_TOPICS_H
#define JOCUS_EXAM_READER_SENTENCES_TOPICS_H

#include "exam/reader/sentences/layout.h"

#define RULE_WORDS                                                                                           \
    "verb=add|verb=grow|verb=take|verb=shrink|verb=multiply|verb=divide|verb=skip|verb=replace|scaling|repeat|once|twice"

enum topic {
    TOPIC_NONE,
    TOPIC_ASIDE, /* a definition, or how to lay out a written answer */
    TOPIC_EXAMPLE,
    TOPIC_QUESTION,
    TOPIC_SETUP,
    TOPIC_MOVES,
    TOPIC_RESTRICTION,
    TOPIC_ENDING
};

/* After the common phrases: an aside, an example, a question, or else TOPIC_NONE. */
enum topic sentence_topic(struct clause clause);

/* After the game's phrases: cuts off the head of a sentence that keeps to one of the other topics. */
enum topic take_game_topic(struct clause *rest, struct clause *head);

/* Whether a sentence that stands among the questions, and is not one, might change the game itself. */
bool may_be_rule(struct clause clause);

/* "Победителем считается Ваня": it names a winner, and has nothing of a question. */
bool names_winner(struct clause clause);

/* Whether a question, beside what it asks, has words that could give the game another rule. */
bool speaks_of_rules(struct clause clause);

/* Cuts an example out of the middle of a sentence, by giving its bounds. False if it has none. */
bool find_inner_example(struct clause clause, struct clause *example);

#endif
