/* The files that a command names. Each is read once, since play runs its command again and again. */
#include "session.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

enum { SENTENCE_BYTES = 80, PIECE_BYTES = 1 << 16, MAPPED_BYTES = 1 << 22, MOST_FILE_BYTES = 1 << 30 };

bool read_stream(FILE *file, struct text *text)
{
    char piece[PIECE_BYTES];
    size_t size = 0;
    while ((size = fread(piece, 1, sizeof piece, file)) > 0) {
        size_t expected = text->size + size;
        text_add_bytes(text, piece, size);
        if (text->size != expected || expected > MOST_FILE_BYTES || interrupted()) {
            errno = interrupted() ? EINTR : EFBIG;
            return false;
        }
    }
    return !ferror(file);
}

static bool explain(struct session *session, const struct message *cause, jocus_bytes *contents)
{
    const char *words = job_say(session->job, cause);
    *contents = (jocus_bytes){words, strlen(words)};
    return false;
}

static bool explain_errno(struct session *session, const char *name, jocus_bytes *contents)
{
    bool is_missing = errno == ENOENT || errno == ENAMETOOLONG;
    bool is_sentence = strlen(name) > SENTENCE_BYTES && strchr(name, ' ');
    return explain(
        session,
        is_missing && is_sentence
            ? SAY("To paste the text itself, give “-” as the file, and end with Ctrl-D.",
                  "Чтобы вставить сам текст, укажите вместо файла «-», а после текста нажмите Ctrl-D.")
        : is_missing      ? SAY("There is no such file.", "Такого файла нет.")
        : errno == EISDIR ? SAY("It is a folder.", "Это папка.")
        : errno == EACCES ? SAY("Permission is denied.", "Нет прав на чтение.")
                          : VERBATIM(strerror(errno)),
        contents);
}

static bool recode(struct session *session, jocus_bytes *contents)
{
    iconv_t converter = iconv_open("UTF-8", session->encoding);
    if ((intptr_t)converter == -1) {
        return explain(session,
                       SAY("There is no encoding “{0}”.", "Кодировки «{0}» нет.", STRING(session->encoding)),
                       contents);
    }
    jocus_bytes raw = *contents;
    size_t room = raw.size * 4;
    char *recoded = job_alloc(session->job, room, 1);
    char *from = (char *)raw.data;
    char *to = recoded;
    size_t left = raw.size;
    bool whole = recoded && iconv(converter, &from, &left, &to, &room) != (size_t)-1;
    iconv_close(converter);
    *contents = (jocus_bytes){recoded, (size_t)(to - recoded)};
    return whole || explain(session,
                            SAY("Byte {0} is not valid in {1}.", "Байт {0} недопустим в кодировке {1}.",
                                NUMBER(raw.size - left + 1), STRING(session->encoding)),
                            contents);
}

static bool is_output(const struct session *session, const struct stat *input)
{
    struct stat output;
    return session->output_path && stat(session->output_path, &output) == 0 &&
           input->st_dev == output.st_dev && input->st_ino == output.st_ino;
}

static bool load_open(struct session *session, FILE *file, jocus_bytes *contents)
{
    struct stat status;
    bool is_regular = fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
    if (is_regular && is_output(session, &status)) {
        return explain(session,
                       SAY("The result would overwrite it; give -o another file.",
                           "Результат затёр бы этот файл; укажите после -o другой."),
                       contents);
    }
    /* A large file is mapped, for the rest of the run, so that it costs nothing if it is refused for its
     * size. */
    if (is_regular && file != stdin && status.st_size >= MAPPED_BYTES) {
        void *mapped = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
        if (mapped != MAP_FAILED) {
            *contents = (jocus_bytes){mapped, (size_t)status.st_size};
            return true;
        }
    }
    struct text raw = text_new(session->job);
    if (!read_stream(file, &raw) && raw.size <= MOST_FILE_BYTES) {
        return explain_errno(session, "", contents);
    }
    *contents = (jocus_bytes){text_string(&raw), raw.size};
    return true;
}

static bool load(struct session *session, const char *name, jocus_bytes *contents)
{
    bool is_input = strcmp(name, "-") == 0;
    session->input_is_spent |= is_input;
    FILE *file = is_input ? stdin : fopen(name, "rb");
    if (!file) {
        return explain_errno(session, name, contents);
    }
    bool loaded = load_open(session, file, contents);
    if (!is_input) {
        (void)fclose(file);
    }
    /* So large a file, perhaps cut short, is past every command's limit, which the command will name. */
    return loaded && (!session->encoding || contents->size > MOST_FILE_BYTES || recode(session, contents));
}

bool host_read(void *context, const char *name, jocus_bytes *contents)
{
    struct session *session = context;
    for (size_t i = 0; i < session->files.count; i++) {
        if (strcmp(session->files.items[i].name, name) == 0) {
            *contents = session->files.items[i].contents;
            return true;
        }
    }
    const char *kept_name = job_copy(session->job, name, strlen(name));
    return kept_name && load(session, name, contents) &&
           array_push(session->job, &session->files, (struct loaded_file){kept_name, *contents});
}
