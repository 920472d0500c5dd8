/* Ctrl-C, messages and the progress bar. */
#include "session.h"

#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_CELLS = 20, GRACE_SECONDS = 2 };

static atomic_bool was_interrupted;

/* Work stops at its next poll, and saves what it has. A second signal, or the alarm, does not wait for it. */
static void on_signal(int number)
{
    (void)number;
    if (atomic_exchange(&was_interrupted, true)) {
        _exit(JOCUS_INTERRUPTED);
    }
    alarm(GRACE_SECONDS);
}

void catch_signals(void)
{
    struct sigaction stop = {.sa_handler = on_signal}; /* without SA_RESTART, so that a waiting read ends */
    struct sigaction ignore = {.sa_handler = SIG_IGN};
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGTERM, &stop, NULL);
    sigaction(SIGALRM, &stop, NULL);
    sigaction(SIGPIPE, &ignore, NULL);
    sigaction(SIGXFSZ, &ignore, NULL);
}

bool interrupted(void)
{
    return was_interrupted;
}

static int width_of(int descriptor)
{
    struct winsize size = {0};
    if (ioctl(descriptor, TIOCGWINSZ, &size) != 0) {
        return 0;
    }
    return size.ws_col > 0 ? size.ws_col : 80;
}

int terminal_width(void)
{
    return width_of(STDOUT_FILENO);
}

void progress_clear(struct session *session)
{
    if (atomic_exchange(&session->progress_shown, false)) {
        (void)fputs("\r\033[K", stderr);
    }
}

void host_message(void *context, const char *words)
{
    progress_clear(context);
    /* A message may quote a user's text, which must not steer the terminal. */
    for (size_t size = 0; words[size = strcspn(words, "\033\r")]; words += size + 1) {
        (void)fprintf(stderr, "%.*s ", (int)size, words);
    }
    (void)fprintf(stderr, "%s\n", words);
}

static void draw_progress(const struct session *session, const char *stage, double share, double seconds)
{
    char bar[BAR_CELLS + 1] = {0};
    int filled = (int)(share * BAR_CELLS);
    int bead = (int)(seconds * 8) % BAR_CELLS;
    for (int i = 0; i < BAR_CELLS; i++) {
        bar[i] = (share < 0 ? i == bead : i < filled) ? '#' : '.';
    }
    char percent[16] = "";
    if (share >= 0) {
        (void)snprintf(percent, sizeof percent, "%3.0f%% ", share < 1 ? share * 100 : 100);
    }
    /* Wrapping is off meanwhile, so that a narrow terminal keeps the bar on one line. */
    (void)fprintf(stderr, "\r\033[?7l[%s] %s%.0f %s  %s\033[K\033[?7h", bar, percent, seconds,
                  session->job->language == RUSSIAN ? "с" : "s", stage);
}

bool host_progress(void *context, const char *stage, double share)
{
    struct session *session = context;
    double seconds = budget_seconds(&session->budget);
    if (seconds >= 1 && width_of(STDERR_FILENO) > 0) {
        draw_progress(session, stage, share, seconds);
        session->progress_shown = true;
    }
    return !was_interrupted;
}
