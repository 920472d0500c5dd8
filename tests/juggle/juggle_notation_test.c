#include "juggle/notation/states.h"
#include "juggle/samples.h"
#include "juggle/state.h"

static void dialects_are_read(void **state)
{
    static const struct {
        const char *typed, *meant;
        unsigned balls, dialect;
    } CASES[] = {
        {"\ufeff 5 3\t1\r\n", "531", 3, 0},
        {"5,3,1", "531", 3, 0},
        {"10, 8", "a8", 9, DIALECT_NUMBERS},
        {"10 8", "a8", 9, DIALECT_NUMBERS},
        {"5,[33],1", "5[33]1", 4, 0},
        {"[10,2]", "[a2]", 12, 0},
        {"(10x, 2x)", "(ax,2x)", 6, 0},
        {"(4х,2Х)", "(4x,2x)", 3, 0},
        {"(44)", "(4,4)", 4, 0},
        {"{49}1", "{49}1", 25, 0},
        {"cake", "cake", 14, 0},
        {"Cake", "cake", 14, DIALECT_CAPITALS},
        {"Lx", "Lx", 33, DIALECT_WORD},
        {"p1", "p1", 13, 0},
        {"5x1", "5{33}1", 13, DIALECT_WORD},
        {"2xp", "2{33}p", 20, DIALECT_WORD},
        {"DB97531", "db97531", 7, DIALECT_CAPITALS},
        {"9BBHL1", "91", 5, 0},
        {"24[504]", "24[54]", 5, 0},
        {"([40],[04])", "(4,4)", 4, 0},
        {"(6x,4)*", "(6x,4)(4,6x)", 5, 0},
        {"(4,4)!", "(4,4)!", 8, 0},
        {"1x", "1x", 1, 0},
        {"3R3x*", "3R3x3L3x", 3, 0},
        {"R(3^3)((441^2)3^2)", "33344144134414413", 3, 0},
        {"(3^2)41x((4,2x)*^2)(4x,3)", "3341x(4,2x)(2x,4)(4,2x)(2x,4)(4x,3)", 3, 0},
        {"(7x,7x)07x7x7x0(7x,7x)07x7x7x0", "(7x,7x)07x7x7x0(7x,7x)0L7x7x7x0", 5, DIALECT_RESTART},
        {"<3P|3P><3|3>", "<3p 3|3p 3>", 6, 0},
        {"(<3p|3p>^2)", "<3p 3p|3p 3p>", 6, 0},
        {"<R|L><4xp|3><3|4xp>", "<4xp 3|L3 4xp>", 7, 0},
        {"<3p33|3p33>", "<3p 3 3|3p 3 3>", 6, DIALECT_COMPACT},
        {"<3pC|3pA|3pB>", "<3p3|3p1|3p2>", 9, DIALECT_LETTERED},
        {"<4p 3|L3 4p>", "<4xp 3|L3 4xp>", 7, DIALECT_STRAIGHT},
        {"{0,0.5}<3.5p|3.5px>", "<3.5p|3.5p>", 7, 0},
        {"3.5p", "<3.5p|3.5p>", 7, DIALECT_PRECHAC},
        {"3.3p", "<3.3p2|3.3p3|3.3p1>", 10, DIALECT_PRECHAC},
        {"4p 3", "<4xp 3|L3 4xp>", 7, DIALECT_PRECHAC},
        {"3p 3", "<3p 3|3p 3>", 6, DIALECT_UNISON},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        struct source source = test_source(CASES[i].typed);
        struct reading reading;
        assert_job((struct job *)*state, pattern_read_valid(*state, &source, &reading));
        assert_string_equal(pattern_text(*state, &reading.pattern), CASES[i].meant);
        assert_int_equal(pattern_weight(&reading.pattern), CASES[i].balls * reading.pattern.period);
        assert_int_equal(reading.dialect, CASES[i].dialect);
    }
}

static void faults_have_their_places(void **state)
{
    static const struct {
        const char *typed;
        jocus_status status;
        size_t begin;
    } CASES[] = {
        {"", JOCUS_BAD_INPUT, 0},
        {"531#", JOCUS_BAD_INPUT, 3},
        {"5ш1", JOCUS_BAD_INPUT, 1},
        {"[4", JOCUS_BAD_INPUT, 2},
        {"[]", JOCUS_BAD_INPUT, 1},
        {"(4,4", JOCUS_BAD_INPUT, 4},
        {"(4 x,4)", JOCUS_BAD_INPUT, 3},
        {"<1|>", JOCUS_BAD_INPUT, 3},
        {"5|5", JOCUS_BAD_INPUT, 1},
        {"<3 3|3>", JOCUS_BAD_INPUT, 0},
        {"3<3|3>", JOCUS_BAD_INPUT, 0},
        {"3^2", JOCUS_BAD_INPUT, 1},
        {"(3^0)", JOCUS_BAD_INPUT, 2},
        {"(4,2x)*3", JOCUS_BAD_INPUT, 7},
        {"(0x,4)", JOCUS_BAD_INPUT, 1},
        {"<3.5|3.5>", JOCUS_BAD_INPUT, 1},
        {"<3.5p|3p>", JOCUS_BAD_INPUT, 6},
        {"3{256}", JOCUS_LIMIT, 1},
        {"[1111111111]", JOCUS_LIMIT, 0},
        {"(3^99999999999999999999)", JOCUS_LIMIT, 2},
        {"(((3^100)^100)^100)", JOCUS_LIMIT, 14},
        {"(((((((((((((((((((3^1)", JOCUS_LIMIT, 16},
        {"<3|3|3|3|3|3|3|3|3|3|3|3|3>", JOCUS_LIMIT, 24},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        struct job job;
        job_begin_child(&job, *state);
        struct source source = test_source(CASES[i].typed);
        struct reading reading;
        assert_false(pattern_read(&job, &source, 0, &reading));
        job_end(&job);
        if (job.error.status != CASES[i].status || job.error.span.begin != CASES[i].begin) {
            fail_msg("%s: status %d at %zu", CASES[i].typed, job.error.status, job.error.span.begin);
        }
    }
}

static void printing_then_reading_gives_it_back(void **state)
{
    struct random random = {1};
    for (int round = 0; round < 3000; round++) {
        struct job job;
        job_begin_child(&job, *state);
        struct pattern pattern = sample_any(&job, &random);
        const char *text = pattern_text(&job, &pattern);
        struct pattern again = sample_read(&job, text);
        if (!sample_same(&job, &pattern, &again)) {
            fail_msg("%s came back as %s", text, pattern_text(&job, &again));
        }
        job_end(&job);
    }
}

static void a_valid_pattern_is_valid_written_twice(void **state)
{
    struct random random = {2};
    for (int round = 0; round < 500; round++) {
        struct pattern pattern = sample_of_kind(*state, &random, (struct sample_kind){SAMPLE_MIXED, 1, 1, 7});
        struct text twice = text_new(*state);
        text_add_repeated(&twice, pattern_text(*state, &pattern), 2);
        struct pattern again = sample_read(*state, text_string(&twice));
        assert_int_equal(pattern_weight(&again), 2 * pattern_weight(&pattern));
    }
}

static void states_are_read_in_every_style(void **state)
{
    static const struct {
        const char *typed;
        unsigned base;
        const char *styles[3];
    } CASES[] = {
        {"state:1011", 2, {"1011", "11", "xx-x"}},
        {"STATE:xx-x--", 2, {"1011", "11", "xx-x"}},
        {"#11", 2, {"1011", "11", "xx-x"}},
        {"000", 2, {"0", "0", "-"}},
        {"#16", 3, {"121", "16", "x2x"}},
        {"(101, 1)", 2, {"(101,1)", "(5,1)", "(x-x,x)"}},
        {"<xxx|#15>", 2, {"<111|1111>", "<7|15>", "<xxx|xxxx>"}},
    };
    struct job *job = *state;
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        struct source source = test_source(CASES[i].typed);
        struct juggling_state read;
        struct troupe troupe;
        assert_job(job, state_read(job, &source, CASES[i].base, &read, &troupe));
        for (enum state_style style = STATE_DIGITS; style <= STATE_CROSSES; style++) {
            struct text text = text_new(job);
            state_spell_as(&text, &read, troupe.handed, style, CASES[i].base);
            assert_string_equal(text_string(&text), CASES[i].styles[style]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        JOB_TEST(dialects_are_read),
        JOB_TEST(faults_have_their_places),
        JOB_TEST(printing_then_reading_gives_it_back),
        JOB_TEST(a_valid_pattern_is_valid_written_twice),
        JOB_TEST(states_are_read_in_every_style),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
