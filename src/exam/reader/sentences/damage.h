/* What copying does to a text: scanning, page numbers, formulas said twice, a selection that stops short. */
#ifndef JOCUS_EXAM_READER_SENTENCES_DAMAGE_H
#define JOCUS_EXAM_READER_SENTENCES_DAMAGE_H

#include "exam/reader/problem.h"

/*
 * Makes "unknown" the words that would otherwise be read, and read wrongly: with the value "marred", or "cut"
 * where the text begins or ends in mid-sentence. Call it before the grammar is applied.
 */
bool damage_mark(struct problem *problem, struct lexicon *lexicon, sentence_array sentences);

#endif
