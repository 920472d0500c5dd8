/* What jansson's own configure step would find in wasi-libc. */
#define HAVE_STDINT_H 1
