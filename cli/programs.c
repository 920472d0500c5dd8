/* Graphviz and rsvg-convert. They read and write unnamed files, so there are no pipes to deadlock. */
#include "session.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { STREAMS = 3 };

/* Returns 0 or an errno. */
static int spawn_and_wait(const char *const *words, FILE *const *streams, bool *succeeded)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAMS; i++) {
        posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    }
    pid_t child = 0;
    int cause = posix_spawnp(&child, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    int status = -1;
    while (cause == 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
        kill(child, SIGKILL);
    }
    *succeeded = status == 0;
    return cause;
}

bool run_program(struct session *session, const char *const *words, jocus_bytes input)
{
    FILE *streams[STREAMS] = {tmpfile(), tmpfile(), tmpfile()};
    bool ready = streams[0] && streams[1] && streams[2] &&
                 fwrite(input.data, 1, input.size, streams[0]) == input.size &&
                 fseek(streams[0], 0, SEEK_SET) == 0;
    bool succeeded = false;
    int cause = ready ? spawn_and_wait(words, streams, &succeeded) : errno;
    text_cut(&session->reply, 0);
    if (!ready || cause != 0) {
        text_say(&session->reply, SAY("Cannot run {0}: {1}", "Не удалось запустить {0}: {1}",
                                      STRING(words[0]), STRING(strerror(cause))));
    } else {
        FILE *reply = streams[succeeded ? STDOUT_FILENO : STDERR_FILENO];
        rewind(reply);
        succeeded = read_stream(reply, &session->reply) && succeeded;
    }
    for (int i = 0; i < STREAMS; i++) {
        if (streams[i]) {
            (void)fclose(streams[i]);
        }
    }
    return succeeded;
}

bool host_layout(void *context, jocus_bytes dot, jocus_bytes *svg)
{
    struct session *session = context;
    bool drawn = run_program(session, (const char *const[]){"dot", "-Tsvg", NULL}, dot);
    *svg = (jocus_bytes){text_string(&session->reply), session->reply.size};
    return drawn;
}
