/* Moves in words. Kayles is told in bottles and their places, and every other game in stones. */
#include "heaps/moves.h"

static const char *ordinal_ending(int64_t number)
{
    static const char *const ENDINGS[] = {"th", "st", "nd", "rd"};
    return number % 10 > 3 || number % 100 / 10 == 1 ? ENDINGS[0] : ENDINGS[number % 10];
}

static void say_which(struct text *text, const struct heap_position *position, size_t index)
{
    struct heap heap = position->heaps.items[index];
    const struct heap_rules *rules = &position->games.items[heap.game];
    struct fact place = NUMBER(index + 1);
    struct fact size = NUMBER(heap.size);
    if (position->games.count > 1) {
        text_say(text, SAY("{0}, ", "{0}, ", STRING(rules->title)));
    }
    text_say(text,
             rules->bottles
                 ? SAY("row {0} (size {1}): ", "ряд {0} ({1} {1|бутылка|бутылки|бутылок}): ", place, size)
                 : SAY("heap {0} (size {1}): ", "куча {0} ({1} {1|камень|камня|камней}): ", place, size));
}

static void say_bottles(struct text *text, int64_t taken, struct heap_option leaves)
{
    struct fact first = NUMBER(leaves.left + 1);
    struct fact first_ending = STRING(ordinal_ending(leaves.left + 1));
    if (leaves.left + leaves.right == 0) {
        text_say(text, taken == 1 ? SAY("knock down the bottle", "сбить бутылку")
                                  : SAY("knock down both bottles", "сбить обе бутылки"));
        return;
    }
    text_say(text, taken == 1
                       ? SAY("knock down the {0}{1} bottle", "сбить {0}-ю бутылку", first, first_ending)
                       : SAY("knock down the {0}{1} and {2}{3} bottles", "сбить {0}-ю и {2}-ю бутылки", first,
                             first_ending, NUMBER(leaves.left + 2), STRING(ordinal_ending(leaves.left + 2))));
    text_say(text, leaves.left > 0 && leaves.right > 0
                       ? SAY(", leaving {0} and {1}", ", оставив {0} и {1}", NUMBER(leaves.left),
                             NUMBER(leaves.right))
                       : SAY(", leaving {0}", ", оставив {0}", NUMBER(leaves.left + leaves.right)));
}

static void say_stones(struct text *text, int64_t taken, struct heap_option leaves)
{
    struct fact count = NUMBER(taken);
    struct fact left = NUMBER(leaves.left);
    struct fact right = NUMBER(leaves.right);
    if (leaves.left + leaves.right == 0) {
        text_say(text, SAY("take the whole heap", "взять всю кучу"));
    } else if (leaves.left == 0 || leaves.right == 0) {
        text_say(text, SAY("take {0}, leaving {1}", "взять {0}, оставив {1}", count,
                           NUMBER(leaves.left + leaves.right)));
    } else if (taken == 0) {
        text_say(text, SAY("split into {0} and {1}", "разделить на {0} и {1}", left, right));
    } else {
        text_say(text, SAY("take {0} and split the rest into {1} and {2}",
                           "взять {0} и разделить остальные на {1} и {2}", count, left, right));
    }
}

void heap_move_say(struct text *text, const struct heap_position *position, struct heap_move move)
{
    struct heap heap = position->heaps.items[move.heap];
    int64_t taken = heap.size - move.leaves.left - move.leaves.right;
    if (position->heaps.count > 1) {
        say_which(text, position, move.heap);
    }
    if (position->games.items[heap.game].bottles) {
        say_bottles(text, taken, move.leaves);
    } else {
        say_stones(text, taken, move.leaves);
    }
}
