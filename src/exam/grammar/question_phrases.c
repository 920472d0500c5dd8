/* Phrases of questions. grammar.h has the notation. */
#include "exam/grammar/grammar.h"

const struct phrase_rule QUESTION_PHRASES[] = {
    /* Whatever the other player does. The value is that player, if named. */
    {"any|all|each reply? move|turn|game|play|variant|action|answer|strategy|reply .reply|game|move? .whose|rival?",
     "always", "$5"},
    {"outside? regardless what? move? name|rival move|play|do|action", "always", "$5"},
    {"outside? regardless what? reply? move|turn|play|game|action|strategy|answer|choice .do? .name|whose|rival?",
     "always", "$7"},
    {"how|what .would move? name|rival nor|not move|play|do|reply", "always", "$4"},
    {"how|what .would move? nor|not move|play|do|reply name|whose|rival?", "always", "$6"},
    {"perfect .game|play|strategy .everyone|both?", "always", ""},
    {"without mistake", "always", ""},
    {"after ~always", "filler", ""},

    /* If the other player helps. */
    {"name purposely? mistake|bad_move", "blunder", "$1"},
    {"name .move=verb|play .bad", "blunder", "$1"},
    {"after? purposely? mistake|bad_move .whose|rival?", "blunder", "$4"},
    {"after turn=1|move .whose|rival", "blunder", "$3"},
    {"name can choose what move win name ordinal|turn?", "option", "$7"},
    {"name can choose what move name win ordinal|turn?", "option", "$6"},
    {"whose", "name", "$1"},

    /* Only moves really made. */
    {"not .do .nor .turns=1", "made", "0"},
    {"do .sum? .just? .turns", "made", "$4"},
    {"winning .strategy", "strategy", ""},
    {"winning .position", "strategy", ""},
    {"won .win", "won", ""},
    {"managed win", "won", ""},
    {"win .win", "win", ""},
    {"game have sense", "sensible", ""},

    /* What is wanted beside the answer, in a written problem. */
    {"and ask? number=1? win|winning .move name?", "filler", ""},
    {"and .filler .move name?", "filler", ""},
    {"how_many|what .move", "length", ""},
    {"max? size|figure .move", "length", ""},

    /* What to write. */
    {"for any|each value", "filler", ""},
    {"if variable? several", "filler", ""},
    {"if variable? not write|ask number=0", "filler", ""},
    {"answer ask", "write", ""},
    {"ask .in .answer", "write", ""},
    {"size|figure .item", "filler", ""},
    {"size|figure all? start? ~value|variant|pair=many|position", "how_many", ""},
    {"size all? ~variable", "how_many", ""},
    {"figure .this|possible|all ~variable", "how_many", ""},
    {"it .size", "how_many", ""},
    {"how_many .sum", "how_many", ""},
    {"sum all? ~value|variable|figure", "total", "sum"},
    {"it .sum", "total", "sum"},
    {"product", "total", "product"},
    {"smaller", "min", ""},
    {"bigger", "max", ""},
    {"since min upto|to max", "ascending", ""},
    {"since max upto|to min", "descending", ""},
    {"firstly write|ask? min next max", "order", "ascending"},
    {"firstly write|ask? max next min", "order", "descending"},
    {"order? ascending order?", "sorted", "ascending"},
    {"order? descending order?", "sorted", "descending"},
    {"any .order", "filler", ""},
    {"through .filler", "filler", ""},
    {"without filler and? other?", "filler", ""},
    {"number=1 .from .it|this", "any", ""},
    {"heap=any .~stop", "any", ""},
    {0},
};
