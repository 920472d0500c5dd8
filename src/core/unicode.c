#include "core/unicode.h"

#include <string.h>
#include <utf8proc.h>

static bool continues(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* The size of the character at `at`, or 0 if it is not valid. */
static size_t decode(const char *bytes, size_t at, size_t size, utf8proc_int32_t *character)
{
    *character = (unsigned char)bytes[at];
    if (*character < 0x80) {
        return 1;
    }
    utf8proc_ssize_t taken =
        utf8proc_iterate((const utf8proc_uint8_t *)bytes + at, (utf8proc_ssize_t)(size - at), character);
    return taken > 0 ? (size_t)taken : 0;
}

/* Whether eight bytes are all from 1 to 127. Subtracting one from a NUL sets its high bit. */
static bool is_ascii_word(const char *bytes)
{
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return ((word | (word - UINT64_C(0x0101010101010101))) & UINT64_C(0x8080808080808080)) == 0;
}

size_t unicode_valid_size(const char *bytes, size_t size)
{
    size_t at = 0;
    while (size - at >= sizeof(uint64_t) && is_ascii_word(bytes + at)) {
        at += sizeof(uint64_t);
    }
    while (at < size) {
        utf8proc_int32_t character = 0;
        size_t taken = decode(bytes, at, size, &character);
        if (taken == 0 || character == 0) {
            break;
        }
        at += taken;
    }
    return at;
}

size_t unicode_length(const char *bytes, size_t size)
{
    size_t length = 0;
    for (size_t at = 0; at < size; at++) {
        length += !continues(bytes[at]);
    }
    return length;
}

size_t unicode_width(const char *bytes, size_t size)
{
    size_t width = 0;
    for (size_t at = 0; at < size;) {
        utf8proc_int32_t character = 0;
        size_t taken = decode(bytes, at, size, &character);
        width += taken > 1 ? (size_t)utf8proc_charwidth(character) : 1;
        at += taken > 0 ? taken : 1;
    }
    return width;
}

size_t unicode_floor(const char *bytes, size_t offset)
{
    while (offset > 0 && continues(bytes[offset])) {
        offset--;
    }
    return offset;
}
