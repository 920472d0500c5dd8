#include "commands/patterns_request.h"

#include "commands/patterns_filters.h"
#include "commands/sharding.h"
#include "core/number.h"
#include "juggle/notation/marks.h"

#include <string.h>

const struct parameter PATTERN_SET_PARAMETERS[] = {
    {"balls", "BALLS", POSITIONAL | REQUIRED, {"the number of balls", "число мячей"}},
    {"height",
     "HEIGHT",
     POSITIONAL | REQUIRED,
     {"the highest throw, or - for any", "наибольший бросок; «-» — любой"}},
    {"period",
     "PERIOD",
     POSITIONAL | REQUIRED,
     {"beats: a number, a range such as 1-5 or 70-, or - for any",
      "период в тактах: число, диапазон вроде 1-5 или 70-; «-» — любой"}},
    {"all",
     NULL,
     0,
     {"also those whose starting state recurs, such as 423",
      "также трюки, в которых начальное состояние повторяется, например 423"}},
    {"prime",
     NULL,
     0,
     {"only those in which no state recurs", "только простые: ни одно состояние не повторяется"}},
    {"superprime",
     NULL,
     0,
     {"only primes with one link from each shift cycle that they visit",
      "только суперпростые: с одним переходом из каждого посещённого цикла сдвигов"}},
    {"longest",
     NULL,
     0,
     {"only the primes of the greatest period", "только простые трюки наибольшего периода"}},
    {"ground", NULL, 0, {"only those that start in the ground state", "только из основного состояния"}},
    {"excited", NULL, 0, {"only those that start in another", "только из возбуждённых состояний"}},
    {"rotations", NULL, 0, {"every rotation of each pattern", "все циклические сдвиги каждого трюка"}},
    {"sync", NULL, 0, {"both hands throw at once", "обе руки бросают одновременно"}},
    {"multiplex", "N", 0, {"up to N balls from a hand at once", "до N мячей из одной руки сразу"}},
    {"squeezes",
     NULL,
     0,
     {"let balls from different throws land together", "разрешить ловить вместе мячи из разных бросков"}},
    {"no-clusters",
     NULL,
     0,
     {"no equal throws in a multiplex, such as [33]",
      "без одинаковых бросков в мультиплексе, таких как [33]"}},
    {"jugglers", "N", 0, {"passing among N jugglers", "пассинг: число жонглёров"}},
    {"permutations",
     NULL,
     0,
     {"keep patterns that differ only in who is who",
      "оставить трюки, которые различаются лишь порядком жонглёров"}},
    {"four-handed",
     NULL,
     0,
     {"four-handed siteswaps: as --all, but without the throws 1 and 3",
      "четырёхручные сайтсвопы: как --all, но без бросков 1 и 3"}},
    {0}};

/* The height is a number, or a letter as in a pattern. */
static bool read_height(const struct call *call, struct pattern_request *request)
{
    const char *typed = call_text(call, "height");
    int64_t height = SEARCH_ANY;
    if (letter_height(typed[0]) >= 0 && typed[1] == '\0') {
        height = letter_height(typed[0]);
    } else if (strcmp(typed, "-") != 0 && !call_number(call, "height", 0, SEARCH_ANY - 1, &height)) {
        return false;
    }
    request->height = request->balls == 0 && height == SEARCH_ANY ? 0 : (unsigned)height;
    return true;
}

/* An end that is left out stays as it was. */
static bool read_period_end(struct job *job, const struct source *source, struct span span, unsigned *end)
{
    int64_t beats = 0;
    if (span.begin == span.end && source->size > 0) {
        return true;
    }
    enum number_reading reading = number_read(source->bytes + span.begin, span.end - span.begin, &beats);
    if (reading == NUMBER_MALFORMED || (reading == NUMBER_READ && beats < 1)) {
        return job_fail_at(job, JOCUS_BAD_INPUT, source, span,
                           SAY("Expected a period from 1 up, a range such as 1-5, or -.",
                               "Нужен период от 1, диапазон вроде 1-5 или «-»."));
    }
    if (reading == NUMBER_TOO_LARGE || beats > JUGGLE_MOST_PERIOD) {
        return job_fail_at(job, JOCUS_LIMIT, source, span,
                           SAY("A period may be at most {0}.", "Период не может быть больше {0}.",
                               NUMBER(JUGGLE_MOST_PERIOD)));
    }
    *end = (unsigned)beats;
    return true;
}

static bool read_period(const struct call *call, struct pattern_request *request)
{
    static const char *const DASHES[] = {"-", "..", "–"};
    struct source source = call_source(call, "period");
    struct span least = {0, source.size};
    struct span most = least;
    for (size_t i = 0; i < COUNT_OF(DASHES); i++) {
        const char *dash = strstr(source.bytes, DASHES[i]);
        if (dash) {
            least.end = (size_t)(dash - source.bytes);
            most.begin = least.end + strlen(DASHES[i]);
        }
    }
    request->least_period = 1;
    request->most_period = SEARCH_ANY;
    if (!read_period_end(call->job, &source, least, &request->least_period) ||
        !read_period_end(call->job, &source, most, &request->most_period)) {
        return false;
    }
    return request->least_period <= request->most_period ||
           job_fail_at(call->job, JOCUS_BAD_INPUT, &source, (struct span){0, source.size},
                       SAY("This range ends before it begins.", "Конец этого диапазона меньше его начала."));
}

static bool needs(const struct call *call, const char *name, bool is_met, const char *requirement)
{
    return !call_has(call, name) || is_met ||
           job_fail(
               call->job, JOCUS_BAD_INPUT,
               SAY("--{0} needs {1}.", "Для --{0} нужен параметр {1}.", STRING(name), STRING(requirement)));
}

static bool needs_plain(const struct call *call, const char *name, const struct pattern_request *request)
{
    return !call_has(call, name) || request_is_plain(request) ||
           job_fail(call->job, JOCUS_BAD_INPUT,
                    SAY("--{0} does not go with --sync, --multiplex or --jugglers.",
                        "Параметр --{0} не сочетается с --sync, --multiplex и --jugglers.", STRING(name)));
}

static bool needs_height(const struct call *call, const char *name, const struct pattern_request *request)
{
    return !call_has(call, name) || request->height != SEARCH_ANY ||
           job_fail(call->job, JOCUS_BAD_INPUT,
                    SAY("--{0} needs a height, since shift cycles depend on it.",
                        "Для --{0} нужна высота: от неё зависят циклы сдвигов.", STRING(name)));
}

static bool check_options(const struct call *call, const struct pattern_request *request)
{
    static const char *const CLASHES[][2] = {{"all", "prime"},
                                             {"all", "superprime"},
                                             {"all", "longest"},
                                             {"ground", "excited"},
                                             {"inverse", "four-handed"}};
    for (size_t i = 0; i < COUNT_OF(CLASHES); i++) {
        if (!call_exclusive(call, CLASHES[i][0], CLASHES[i][1])) {
            return false;
        }
    }
    if (request->jugglers > SEARCH_MOST_PERMUTED && !request->permutations) {
        return job_fail(call->job, JOCUS_LIMIT,
                        SAY("With more than {0} jugglers, give --permutations.",
                            "Если жонглёров больше {0}, нужен параметр --permutations.",
                            NUMBER(SEARCH_MOST_PERMUTED)));
    }
    bool passes = request->jugglers > 1;
    return needs(call, "true-multiplex", request->multiplex > 1, "--multiplex") &&
           needs(call, "connected", passes, "--jugglers") && needs(call, "symmetric", passes, "--jugglers") &&
           needs(call, "partner", passes || request->four_handed, "--jugglers / --four-handed") &&
           needs_plain(call, "superprime", request) && needs_plain(call, "inverse", request) &&
           needs_plain(call, "four-handed", request) && needs_height(call, "superprime", request) &&
           needs_height(call, "inverse", request);
}

static bool check_finite(struct job *job, struct pattern_request *request)
{
    if (request->most_period != SEARCH_ANY || request_why_empty(job, request)) {
        return true;
    }
    if (request->height == SEARCH_ANY) {
        return job_fail(
            job, JOCUS_BAD_INPUT,
            SAY("With any height and any period there are infinitely many patterns: bound one of them.",
                "При любой высоте и любом периоде трюков бесконечно много: ограничьте что-то одно."));
    }
    /* With one ball or one gap, every cycle passes through the ground state, so the basic ones are the
     * primes. */
    if (request->kind == PATTERNS_BASIC && request_is_plain(request) &&
        (request->balls <= 1 || request->height <= request->balls + 1)) {
        request->kind = PATTERNS_PRIME;
    }
    return request_is_prime(request) ||
           job_fail(
               job, JOCUS_BAD_INPUT,
               SAY("Patterns that need not be prime join into infinitely many longer ones: bound the period, "
                   "or give --prime.",
                   "Из трюков, которые не обязаны быть простыми, складывается бесконечно много более длинных: "
                   "ограничьте период или добавьте --prime."));
}

static enum pattern_kind read_kind(const struct call *call)
{
    if (call_has(call, "superprime")) {
        return PATTERNS_SUPERPRIME;
    }
    if (call_has(call, "prime") || call_has(call, "longest")) {
        return PATTERNS_PRIME;
    }
    /* Most that passers know, such as 786, return to their starting state on the way. */
    return call_has(call, "all") || call_has(call, "four-handed") ? PATTERNS_ALL : PATTERNS_BASIC;
}

bool call_pattern_request(const struct call *call, struct pattern_request *request)
{
    int64_t balls = 0;
    int64_t jugglers = 1;
    int64_t multiplex = 1;
    if (!call_number(call, "balls", 0, SEARCH_MOST_BALLS, &balls) ||
        !call_number(call, "jugglers", 1, JUGGLE_MOST_JUGGLERS, &jugglers) ||
        !call_number(call, "multiplex", 1, JUGGLE_MOST_MULTIPLEX, &multiplex)) {
        return false;
    }
    *request = (struct pattern_request){
        .balls = (unsigned)balls,
        .jugglers = (unsigned)jugglers,
        .multiplex = (unsigned)multiplex,
        .sync = call_has(call, "sync"),
        .four_handed = call_has(call, "four-handed"),
        .squeezes = call_has(call, "squeezes"),
        .no_clusters = call_has(call, "no-clusters"),
        .kind = read_kind(call),
        .start = call_has(call, "ground")    ? START_GROUND
                 : call_has(call, "excited") ? START_EXCITED
                                             : START_ANYWHERE,
        .rotations = call_has(call, "rotations"),
        .permutations = call_has(call, "permutations"),
        .longest = call_has(call, "longest"),
        .inverse = call_has(call, "inverse"),
        .question = call_question(call),
    };
    return read_height(call, request) && read_period(call, request) && check_options(call, request) &&
           call_pattern_filters(call, request) && call_shard(call, &request->shard) &&
           check_finite(call->job, request);
}

static bool is_forbidden(const struct pattern_request *request, struct throw_class class)
{
    bool forbidden = class.height > request->height || class.height % request_pace(request) != 0;
    for (size_t i = 0; i < request->forbidden.count; i++) {
        struct throw_class ban = request->forbidden.items[i];
        forbidden |= ban.height == class.height && ban.crosses <= class.crosses && ban.passes <= class.passes;
    }
    return forbidden;
}

const char *request_why_empty(struct job *job, const struct pattern_request *request)
{
    uint64_t room = (uint64_t)(request->height / request_pace(request)) * request_lanes(request);
    if (room * request->multiplex < request->balls) {
        return job_say(job, SAY("Throws up to {0} cannot keep {1} {1|ball|balls} in the air.",
                                "Бросками не выше {0} не удержать в воздухе {1} {1|мяч|мяча|мячей}.",
                                NUMBER(request->height), NUMBER(request->balls)));
    }
    if (request->sync && request->least_period == request->most_period && request->least_period % 2 == 1) {
        return job_say(job, SAY("The period of a synchronous pattern is even: each pair takes two beats.",
                                "Период синхронного трюка чётный: каждая пара бросков занимает два такта."));
    }
    if (request->start == START_GROUND && room < request->balls) {
        return job_say(job, SAY("The ground state needs higher throws.",
                                "Для основного состояния нужны броски повыше."));
    }
    for (size_t i = 0; i < request->needed.count; i++) {
        if (is_forbidden(request, request->needed.items[i])) {
            return job_say(job, SAY("The throw {0} is required, but it is not allowed.",
                                    "Бросок {0} обязателен, но не разрешён.",
                                    NUMBER(request->needed.items[i].height)));
        }
    }
    return NULL;
}
