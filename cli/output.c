/* Where a result goes. A file is opened at the first byte, so a refused command leaves it as it was. */
#include "session.h"

#include <errno.h>
#include <string.h>

static bool fail(struct session *session)
{
    if (errno == EPIPE || interrupted()) {
        session->pipe_closed = true;
        return false;
    }
    return job_fail(session->job, session->output ? JOCUS_LIMIT : JOCUS_BAD_INPUT,
                    SAY("Cannot write “{0}”: {1}", "Не удалось записать «{0}»: {1}",
                        STRING(session->output_path ? session->output_path : "-"), STRING(strerror(errno))));
}

/* JSON that tells of nothing but a failure must not take the place of an earlier result. */
static bool is_refusal(jocus_bytes first_piece)
{
    static const char opening[] = "{\"error\"";
    return first_piece.size >= strlen(opening) && memcmp(first_piece.data, opening, strlen(opening)) == 0;
}

static bool emit(struct session *session, jocus_bytes piece)
{
    if (!session->output) {
        session->output_path = is_refusal(piece) ? NULL : session->output_path;
        session->output = session->output_path ? fopen(session->output_path, "wb") : stdout;
        /* The report has buffered already. */
        if (!session->output || setvbuf(session->output, NULL, _IONBF, 0) != 0) {
            return fail(session);
        }
    }
    if (session->progress_shown && !session->output_path && terminal_width() > 0) {
        progress_clear(session);
    }
    return fwrite(piece.data, 1, piece.size, session->output) == piece.size || fail(session);
}

bool host_write(void *context, jocus_bytes piece)
{
    struct session *session = context;
    if (session->conversion) {
        text_add_bytes(&session->picture, piece.data, piece.size);
        return job_ok(session->job);
    }
    return emit(session, piece);
}

static bool convert_picture(struct session *session)
{
    /* Beside a zoom, the width and height are upper bounds: a larger picture is scaled down to fit. */
    static const char *const to_png[] = {
        "rsvg-convert",  "--unlimited", "--keep-aspect-ratio", "--zoom=2", "--width=5000",
        "--height=5000", NULL};
    static const char *const to_pdf[] = {"rsvg-convert", "--unlimited", "--format=pdf", NULL};
    const char *const *words = strcmp(session->conversion, "png") == 0 ? to_png : to_pdf;
    return run_program(session, words, (jocus_bytes){session->picture.bytes, session->picture.size}) ||
           job_fail(session->job, JOCUS_LIMIT,
                    SAY("The picture could not be converted; --format svg needs no other program. {0}",
                        "Не удалось преобразовать рисунок; для --format svg другие программы не нужны. {0}",
                        STRING(text_string(&session->reply))));
}

void output_finish(struct session *session)
{
    if ((session->workbook && workbook_finish(session)) ||
        (session->picture.size > 0 && convert_picture(session))) {
        emit(session, (jocus_bytes){session->reply.bytes, session->reply.size});
    }
    if (session->output && session->output != stdout && fclose(session->output) != 0) {
        fail(session);
    }
}
