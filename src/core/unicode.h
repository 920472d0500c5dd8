/* What layout and error places need to know of UTF-8. */
#ifndef JOCUS_CORE_UNICODE_H
#define JOCUS_CORE_UNICODE_H

#include <stddef.h>

/* The length of the longest prefix that is valid UTF-8 and holds no NUL. */
size_t unicode_valid_size(const char *bytes, size_t size);
size_t unicode_length(const char *bytes, size_t size);
/* In columns of a terminal. */
size_t unicode_width(const char *bytes, size_t size);
/* The start of the character that holds byte `offset`. */
size_t unicode_floor(const char *bytes, size_t offset);

#endif
