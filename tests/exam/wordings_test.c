/*
 * Wordings, each with the rules that it must become. In the files of wordings/:
 *
 *     frame: a statement with {} where the wordings that follow are put
 *     compare: the keywords of the rule lines that they decide
 *     a wording => those lines, with semicolons between; or "refused"
 *
 * If one keyword is compared, the lines are written without it. \n is a line break and # begins a comment.
 */
#include "exam/exam.h"
#include "support/testing.h"

#include <stdio.h>
#include <string.h>

enum { LINE_MOST = 4096 };

struct table {
    char frame[LINE_MOST], keywords[LINE_MOST];
    size_t tried, failed;
};

static void add_unescaped(struct text *text, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        bool breaks = bytes[i] == '\\' && bytes[i + 1] == 'n';
        text_add_char(text, breaks ? '\n' : bytes[i]);
        i += breaks;
    }
}

static const char *read_as(struct job *job, const struct table *table, const char *wording, size_t size)
{
    const char *gap = strstr(table->frame, "{}");
    struct text statement = text_new(job);
    add_unescaped(&statement, table->frame, (size_t)(gap - table->frame));
    add_unescaped(&statement, wording, size);
    add_unescaped(&statement, gap + 2, strlen(gap + 2));
    struct source source = test_source(text_string(&statement));
    struct exam exam;
    bool understood = exam_read(job, &source, &exam);
    for (size_t i = 0; understood && i < exam.reading.questions.count; i++) {
        const struct error *error = exam.reading.questions.items[i].error;
        understood = !error || job_fail_with(job, error);
    }
    if (!understood) {
        return exam.reading.error || exam.rules.count ? "refused" : "a rule file that does not parse";
    }
    struct text lines = text_new(job);
    for (const char *line = exam.reading.rules; *line; line += strcspn(line, "\n") + 1) {
        size_t keyword = strcspn(line, " \n");
        if (keyword && strstr(table->keywords, job_copy(job, line, keyword))) {
            line += strchr(table->keywords, ' ') ? 0 : keyword + 1;
            text_format(&lines, "%s%.*s", lines.size ? "; " : "", (int)strcspn(line, "\n"), line);
        }
    }
    return text_string(&lines);
}

static void try_line(struct job *parent, struct table *table, const char *line)
{
    const char *arrow = strstr(line, " =>");
    assert_non_null(arrow);
    const char *expected = arrow + strlen(" =>") + (arrow[strlen(" =>")] == ' ');
    struct job job;
    job_begin_child(&job, parent);
    const char *got = read_as(&job, table, line, (size_t)(arrow - line));
    table->tried++;
    if (strcmp(got, expected) != 0) {
        print_error("%s\n    but got: %s %s\n", line, got, job.error.words);
        table->failed++;
    }
    job_end(&job);
}

static void try_file(struct job *job, const char *path)
{
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    struct table table = {.frame = "{}"};
    for (char line[LINE_MOST]; fgets(line, sizeof line, file);) {
        line[strcspn(line, "\n")] = '\0';
        bool is_frame = strncmp(line, "frame: ", strlen("frame: ")) == 0;
        if (is_frame || strncmp(line, "compare: ", strlen("compare: ")) == 0) {
            (void)snprintf(is_frame ? table.frame : table.keywords, LINE_MOST, "%s", strchr(line, ' ') + 1);
        } else if (*line && *line != '#') {
            try_line(job, &table, line);
        }
    }
    assert_int_equal(fclose(file), 0);
    assert_true(table.tried > 0);
    assert_int_equal(table.failed, 0);
}

static void moves_are_read(void **state)
{
    try_file(*state, "tests/exam/wordings/moves.txt");
}

static void endings_are_read(void **state)
{
    try_file(*state, "tests/exam/wordings/endings.txt");
}

static void starts_are_read(void **state)
{
    try_file(*state, "tests/exam/wordings/starts.txt");
}

static void questions_are_read(void **state)
{
    try_file(*state, "tests/exam/wordings/questions.txt");
}

static void traps_are_seen(void **state)
{
    try_file(*state, "tests/exam/wordings/traps.txt");
}

int main(void)
{
    const struct CMUnitTest tests[] = {JOB_TEST(moves_are_read), JOB_TEST(endings_are_read),
                                       JOB_TEST(starts_are_read), JOB_TEST(questions_are_read),
                                       JOB_TEST(traps_are_seen)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
