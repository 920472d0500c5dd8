/* Reads an exam statement from memory, and prints the answers as JSON. */
#include <jocus/jocus.h>
#include <stdio.h>
#include <string.h>

static const char STATEMENT[] =
    "Петя и Ваня по очереди ходят, первым ходит Петя. Перед ними куча камней. За один ход можно добавить в "
    "кучу один камень или увеличить количество камней в куче в два раза. Игра завершается, когда в куче "
    "становится не менее 41 камня. Победителем считается игрок, сделавший последний ход. В начальный момент в "
    "куче было S камней, 1 ≤ S ≤ 40. Укажите такое значение S, при котором Петя не может выиграть за один ход, "
    "но при любом ходе Пети Ваня может выиграть своим первым ходом.";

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
