/* Reads an exam statement from memory, and prints the answers as JSON. */
#include <jocus/jocus.h>
#include <stdio.h>
#include <string.h>

static const char STATEMENT[] =
    "Петя и Ваня играют с кучей камней, начинает Петя. За ход можно добавить один камень или удвоить кучу. "
    "Выигрывает тот, кто первым получит не менее 41 камня. Вначале в куче S камней, 1 ≤ S ≤ 40. "
    "При каком S Ваня побеждает первым ходом, как бы ни сыграл Петя?";

/* The library opens no files: it asks for them by the names that it was given. */
static bool give_statement(void *context, const char *name, jocus_bytes *contents)
{
    (void)context;
    *contents = (jocus_bytes){STATEMENT, strlen(STATEMENT)};
    return strcmp(name, "statement") == 0;
}

static bool print(void *file, jocus_bytes piece)
{
    return fwrite(piece.data, 1, piece.size, file) == piece.size;
}

int main(void)
{
    jocus_argument arguments[] = {{NULL, "statement"}, {"json", NULL}};
    jocus_host host = {.context = stdout, .write = print, .read = give_statement};
    return (int)jocus_run("exam", arguments, 2, &host);
}
