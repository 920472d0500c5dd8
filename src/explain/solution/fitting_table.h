/* The starts that fit a question of several unknowns, as a table. */
#ifndef JOCUS_EXPLAIN_SOLUTION_FITTING_TABLE_H
#define JOCUS_EXPLAIN_SOLUTION_FITTING_TABLE_H

#include "explain/tutor.h"

enum fitting_rows { NO_ROWS, ALL_ROWS, FIRST_ROWS };

/* Writes nothing if no start fits. */
bool fitting_table_report(struct tutor *tutor, const struct question *question, enum fitting_rows *rows);

#endif
