/*
 * Plain loops, each written for one game, that fill a whole table: `table GAME SIZE`. A cell holds the plies
 * to the end, which are odd if the player to move wins. Prints the wins, the losses and the longest game.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static long wins, losses, longest;

struct options {
    int quickest_win, slowest_loss;
};

static const struct options NO_OPTIONS = {0x7fffffff, 0};

static inline void consider(struct options *options, int after)
{
    if (after % 2 == 0) {
        options->quickest_win = after < options->quickest_win ? after : options->quickest_win;
    } else {
        options->slowest_loss = after > options->slowest_loss ? after : options->slowest_loss;
    }
}

static inline int conclude(struct options options)
{
    int plies =
        1 + (options.quickest_win != NO_OPTIONS.quickest_win ? options.quickest_win : options.slowest_loss);
    wins += plies % 2;
    losses += 1 - plies % 2;
    longest = plies > longest ? plies : longest;
    return plies;
}

/* +1, +4 or *3, until `goal`. */
static void grow(int *table, long goal)
{
    for (long s = goal - 1; s >= 1; s--) {
        struct options options = NO_OPTIONS;
        consider(&options, s + 1 < goal ? table[s + 1] : 0);
        consider(&options, s + 4 < goal ? table[s + 4] : 0);
        consider(&options, s * 3 < goal ? table[s * 3] : 0);
        table[s] = conclude(options);
    }
}

/* -2, -5 or /3, down to 19. */
static void shrink(int *table, long most)
{
    for (long s = 20; s <= most; s++) {
        struct options options = NO_OPTIONS;
        consider(&options, table[s - 2]);
        consider(&options, table[s - 5]);
        consider(&options, table[s / 3]);
        table[s] = conclude(options);
    }
}

/* +1 or *2 on either heap, until the sum is `goal`. */
static void grow_two(int *table, long goal)
{
    for (long a = goal - 2; a >= 1; a--) {
        for (long b = goal - 1 - a; b >= 1; b--) {
            struct options options = NO_OPTIONS;
            consider(&options, a + 1 + b < goal ? table[(a + 1) * goal + b] : 0);
            consider(&options, a + b + 1 < goal ? table[a * goal + b + 1] : 0);
            consider(&options, 2 * a + b < goal ? table[2 * a * goal + b] : 0);
            consider(&options, a + 2 * b < goal ? table[a * goal + 2 * b] : 0);
            table[a * goal + b] = conclude(options);
        }
    }
}

int main(int count, char **arguments)
{
    long size = count == 3 ? strtol(arguments[2], NULL, 10) : 0;
    int has_two = size > 0 && strcmp(arguments[1], "two") == 0;
    int *table = size > 0 ? calloc((size_t)(has_two ? size * size : size + 1), sizeof *table) : NULL;
    if (!table) {
        return 2;
    }
    (has_two ? grow_two : strcmp(arguments[1], "grow") == 0 ? grow : shrink)(table, size);
    printf("%ld %ld %ld\n", wins, losses, longest);
    free(table);
    return 0;
}
