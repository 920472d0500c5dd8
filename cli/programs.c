/* Graphviz and rsvg-convert. Only their output is a pipe, so they cannot deadlock. */
#include "session.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { STREAMS = 3, PIECE_BYTES = 1 << 16, POLL_MILLISECONDS = 50 };

/* Returns 0 or an errno. */
static int spawn(const char *const *words, const int streams[STREAMS], pid_t *child)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAMS; i++) {
        posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    }
    int cause = posix_spawnp(child, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

/* Takes the child's output to its end, and kills it if `job` may not go on. True if it succeeded. */
static bool attend(struct job *job, pid_t child, int output, struct text *reply)
{
    char piece[PIECE_BYTES];
    bool has_ended = false;
    while (!has_ended && job_ok(reply->job) && job_progress(job, SAY("Drawing", "Рисование"), 0, 0)) {
        if (poll(&(struct pollfd){output, POLLIN}, 1, POLL_MILLISECONDS) > 0) {
            ssize_t size = read(output, piece, sizeof piece);
            has_ended = size <= 0;
            text_add_bytes(reply, piece, has_ended ? 0 : (size_t)size);
        }
    }
    if (!has_ended) {
        kill(child, SIGKILL);
    }
    int status = -1;
    waitpid(child, &status, 0);
    return has_ended && status == 0;
}

static bool run_on_files(struct job *job, const char *const *words, FILE *input, FILE *errors,
                         struct text *reply)
{
    int ends[2] = {-1, -1};
    pid_t child = 0;
    int cause =
        pipe(ends) != 0 ? errno : spawn(words, (int[]){fileno(input), ends[1], fileno(errors)}, &child);
    close(ends[1]);
    bool succeeded = cause == 0 && attend(job, child, ends[0], reply);
    close(ends[0]);
    if (!succeeded) {
        text_cut(reply, 0);
        rewind(errors);
        read_stream(errors, reply);
    }
    errno = cause;
    return succeeded;
}

bool run_program(struct session *session, const char *const *words, jocus_bytes input)
{
    struct job job;
    job_begin(&job, &session->budget, session->job->language);
    FILE *given = tmpfile();
    FILE *errors = given ? tmpfile() : NULL;
    text_cut(&session->reply, 0);
    bool succeeded = errors && fwrite(input.data, 1, input.size, given) == input.size &&
                     fseek(given, 0, SEEK_SET) == 0 &&
                     run_on_files(&job, words, given, errors, &session->reply);
    if (!job_ok(&job)) {
        text_add(&session->reply, job.error.words);
    } else if (!succeeded && errno != 0) {
        text_say(&session->reply, SAY("Cannot run {0}: {1}", "Не удалось запустить {0}: {1}",
                                      STRING(words[0]), STRING(strerror(errno))));
    }
    if (given) {
        (void)fclose(given);
    }
    if (errors) {
        (void)fclose(errors);
    }
    progress_clear(session);
    return succeeded;
}

bool host_layout(void *context, jocus_bytes dot, jocus_bytes *svg)
{
    struct session *session = context;
    bool drawn = run_program(session, (const char *const[]){"dot", "-Tsvg", NULL}, dot);
    *svg = (jocus_bytes){text_string(&session->reply), session->reply.size};
    return drawn;
}
