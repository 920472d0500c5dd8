/*
 * A one-heap rule file as a heap game. A heap where `end` holds has no moves, a move below zero is no move
 * unless `end` holds there, and `start` and `ask` lines play no part.
 */
#ifndef JOCUS_HEAPS_RULES_FILE_H
#define JOCUS_HEAPS_RULES_FILE_H

#include "heaps/rules/rules.h"

/*
 * `source` is copied, but its bytes must outlive the rules. A file that provably says the same as an octal
 * code or as Grundy's game becomes that game, with its speed and its periods.
 */
bool heap_file_read(struct job *job, const struct source *source, struct heap_rules *rules);

/* heap_rests, for HEAPS_FILE. It fails on a move that does not make the heap smaller. */
bool heap_file_rests(struct job *job, const struct heap_file *file, int64_t size, heap_rest_array *rests);

#endif
