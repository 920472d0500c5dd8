/* Counts the patterns of 5 balls, height 9 and period 7 as they stream past, without keeping them. */
#include <jocus/jocus.h>
#include <stdio.h>

static bool count_lines(void *context, jocus_bytes piece)
{
    size_t *lines = context;
    for (size_t i = 0; i < piece.size; i++) {
        *lines += piece.data[i] == '\n';
    }
    return true;
}

int main(void)
{
    size_t lines = 0;
    jocus_argument arguments[] = {{NULL, "5"}, {NULL, "9"}, {NULL, "7"}};
    jocus_status status =
        jocus_run("patterns", arguments, 3, &(jocus_host){.context = &lines, .write = count_lines});
    printf("%zu patterns\n", lines);
    return (int)status;
}
