/* The program: arguments, files and the terminal around the library's commands. */
#include "store.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void host_await_move(void *context)
{
    ((struct session *)context)->awaits_move = true;
}

jocus_status session_run(struct session *session)
{
    session->host = (jocus_host){
        .context = session,
        .write = host_write,
        .message = host_message,
        .read = host_read,
        .progress = host_progress,
        .layout = host_layout,
        .cell = host_cell,
        .load = session->no_store ? NULL : host_load,
        .save = session->no_store ? NULL : host_save,
        .await_move = host_await_move,
    };
    struct budget *budget = &session->budget;
    budget_begin(budget, &session->host);
    /* Past the machine's memory the kernel would kill the program before the budget could stop it. */
    size_t most_of_the_machine = (size_t)sysconf(_SC_PHYS_PAGES) / 4 * 3;
    if (most_of_the_machine < budget->memory_limit / (size_t)sysconf(_SC_PAGESIZE)) {
        budget->memory_limit = most_of_the_machine * (size_t)sysconf(_SC_PAGESIZE);
    }
    session->awaits_move = false;
    jocus_status status =
        command_run(session->command, session->arguments.items, session->arguments.count, budget);
    progress_clear(session);
    return status;
}

/* A command line that was not understood is still answered in its language, and in JSON if it asked. */
static jocus_status tell_failure(struct session *session)
{
    const char *format = argument_value(session, "format");
    jocus_argument json = {"json", NULL};
    bool wants_json = argument_value(session, "json") || (format && strcmp(format, "json") == 0);
    jocus_argument arguments[] = {{"lang", session->job->language == RUSSIAN ? "ru" : "en"}, json};
    struct session plain = {.job = session->job, .command = &FAILURE_COMMAND};
    plain.arguments.items = arguments;
    plain.arguments.count = wants_json ? 2 : 1;
    return session_run(&plain);
}

/* A CSV file or a listing cannot itself say that it was cut short. */
static void tell_unfinished(struct session *session, jocus_status status)
{
    if (interrupted()) {
        host_message(session,
                     job_say(session->job,
                             session->budget.saved > 0
                                 ? SAY("Interrupted. The same command goes on from the last save.",
                                       "Прервано. Та же команда продолжит работу с последнего сохранения.")
                                 : SAY("Interrupted.", "Прервано.")));
    }
    if (session->output_path && session->output && (status == JOCUS_INTERRUPTED || status == JOCUS_LIMIT)) {
        host_message(session, job_say(session->job, SAY("“{0}” holds only a part of the result.",
                                                        "В файле «{0}» только часть результата.",
                                                        STRING(session->output_path))));
    }
}

static jocus_status serve(struct session *session)
{
    bool talks = argument_value(session, "play") && !argument_value(session, "json") &&
                 !argument_value(session, "format") && !session->output_path;
    jocus_status status = talks ? dialogue_run(session) : session_run(session);
    output_finish(session);
    store_close(session);
    tell_unfinished(session, status);
    if (interrupted()) {
        return JOCUS_INTERRUPTED;
    }
    if (!job_ok(session->job)) {
        host_message(session, session->job->error.words);
        return session->job->error.status;
    }
    return session->pipe_closed ? JOCUS_DONE : status;
}

static bool has_finished;

/* OpenMP ends the program with status 1 when it cannot start a thread, and 1 would mean that a check said no.
 */
static void end_at_limit_unless_finished(void)
{
    if (!has_finished) {
        _exit(JOCUS_LIMIT);
    }
}

int main(int count, char **words)
{
    if (count == 2 && strcmp(words[1], "--version") == 0) {
        puts("jocus " JOCUS_VERSION);
        return JOCUS_DONE;
    }
    catch_signals();
    (void)atexit(end_at_limit_unless_finished);
    struct budget budget;
    struct job job;
    budget_begin(&budget, NULL);
    job_begin(&job, &budget, ENGLISH);
    struct session session = {.job = &job, .picture = text_new(&job), .reply = text_new(&job)};
    jocus_status status = arguments_read(&session, count, words) ? serve(&session) : tell_failure(&session);
    job_end(&job);
    has_finished = true;
    return (int)status;
}
