/*
 * The grammar: tables of rules, each of which turns a run of meanings into one.
 *
 * A pattern is a list of elements, such as "since number upto number". An element is one or more kinds of
 * token (see token.h). Weak tokens between two elements are passed over. Marks change that:
 *
 *     number?    may be absent
 *     .number    must follow at once, or after fillers alone
 *     ~number    must be there, but stays as it is (only at either end; ".~" does both)
 *     !number    must not follow at once (only at the end)
 *
 * Russian words come in any order, so a pattern may instead list what a stretch is made of. After "part:"
 * that is a stretch between any marks of punctuation; after "sentence:" it runs on past commas. It must hold
 * each element that is not optional, and no other strong token: "part: verb=skip cannot move?" is "пропускать
 * ход нельзя".
 *
 * In the value, $1 to $9 stand for the values of the elements. Values are pieces of the rule language, in
 * which @ is the number that is spoken of and ~ is the other heap.
 *
 * A table is applied rule by rule, from the top, so a phrase must come before the rules that use it, and
 * an idiom before the rules that would take its words apart. A table ends in {0}.
 */
#ifndef JOCUS_EXAM_GRAMMAR_GRAMMAR_H
#define JOCUS_EXAM_GRAMMAR_GRAMMAR_H

#include "exam/words/lexicon.h"

struct phrase_rule {
    const char *example; /* Words that the rule applies to; a test sees that it does. */
    const char *pattern;
    const char *meaning;
    const char *value;
};

/* For every sentence; then one of the other two. */
extern const struct phrase_rule COMMON_PHRASES[];
extern const struct phrase_rule GAME_PHRASES[];
extern const struct phrase_rule QUESTION_PHRASES[];

struct grammar;

/* Owned by the job; borrows the lexicon. NULL on failure. */
struct grammar *grammar_new(struct job *job, struct lexicon *lexicon, const struct phrase_rule *table);

/* Rewrites the clause in place, and moves its end. */
bool grammar_apply(struct job *job, const struct grammar *grammar, struct clause *clause);

#endif
