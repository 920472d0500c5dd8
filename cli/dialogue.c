/* Play in a terminal. The arguments are the whole state: a move adds one, and undo drops it. */
#include "session.h"

#include <string.h>

enum { LINE_BYTES = 512 };

/* NULL at the end of input. */
static const char *read_reply(struct session *session, FILE *input)
{
    char line[LINE_BYTES];
    const char *begin = NULL;
    size_t size = 0;
    while (size == 0) {
        (void)fputs(job_say(session->job, SAY("\nYour move (or hint, undo, quit): ",
                                              "\nВаш ход (или подсказка, назад, выход): ")),
                    stderr);
        if (!fgets(line, sizeof line, input)) {
            (void)fputs("\n", stderr);
            return NULL;
        }
        begin = line + strspn(line, " \t");
        for (size = strlen(begin); size > 0 && strchr(" \t\r\n", begin[size - 1]);) {
            size--;
        }
    }
    (void)fputs("\n", stderr);
    return job_copy(session->job, begin, size);
}

/* Runs with one more argument, which stays only if it is a move that was accepted. */
static jocus_status run_with(struct session *session, jocus_argument argument)
{
    if (!array_push(session->job, &session->arguments, argument)) {
        return JOCUS_LIMIT;
    }
    jocus_status status = session_run(session);
    session->arguments.count -= status != JOCUS_DONE || !argument.value;
    session->awaits_move |= status == JOCUS_BAD_INPUT;
    return status == JOCUS_BAD_INPUT ? JOCUS_DONE : status;
}

jocus_status dialogue_run(struct session *session)
{
    size_t given = session->arguments.count;
    jocus_status status = session_run(session);
    FILE *input = session->input_is_spent ? fopen("/dev/tty", "r") : stdin;
    while (input && status == JOCUS_DONE && session->awaits_move) {
        const char *reply = read_reply(session, input);
        if (!reply || choice_index("quit|q|exit|выход", reply) >= 0) {
            break;
        }
        if (choice_index("undo|u|назад", reply) >= 0) {
            session->arguments.count -= session->arguments.count > given;
            status = session_run(session);
        } else if (choice_index("help|помощь|справка", reply) >= 0) {
            host_message(
                session,
                job_say(session->job,
                        SAY("Type a move, the position that it leads to, or #2 for the second in the list.",
                            "Введите ход, позицию после него или #2 — второй ход из списка.")));
        } else if (choice_index("hint|h|?|подсказка", reply) >= 0) {
            status = run_with(session, (jocus_argument){"hint", NULL});
        } else {
            status = run_with(session, (jocus_argument){"move", reply});
        }
    }
    if (input && input != stdin) {
        (void)fclose(input);
    }
    return status;
}
