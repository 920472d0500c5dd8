/* Says who wins a row of Kayles, and shows how errors arrive: heaps [BOTTLES] */
#include <jocus/jocus.h>
#include <stdio.h>

static bool print(void *file, jocus_bytes piece)
{
    return fwrite(piece.data, 1, piece.size, file) == piece.size;
}

static void complain(void *context, const char *words)
{
    (void)context;
    (void)fprintf(stderr, "%s\n", words);
}

int main(int count, char **words)
{
    jocus_argument arguments[] = {{NULL, "kayles"}, {NULL, count > 1 ? words[1] : "25"}, {"time", "5"}};
    jocus_host host = {.context = stdout, .write = print, .message = complain};
    return (int)jocus_run("heaps", arguments, 3, &host);
}
