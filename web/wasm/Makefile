# Compiles the library and its dependencies to WebAssembly. web/build runs it from the project's root.

OUT := build/web
LIBRARIES := $(OUT)/libraries

TARGET := --target=wasm32-wasi -msimd128 -mbulk-memory -mnontrapping-fptoint
# Debian's clang would otherwise also search the machine's own /usr/include.
CFLAGS := $(TARGET) -nostdlibinc -isystem /usr/include/wasm32-wasi -MMD -MP -DNDEBUG \
	$(addprefix -isystem $(LIBRARIES)/,jansson/src jansson/android utf8proc libtommath libcsv)
WARNINGS := -Wall -Wextra -Wno-missing-field-initializers -Wno-string-concatenation -Werror
# The stack lies first in memory, so that an overflow traps instead of overwriting data.
LDFLAGS := $(TARGET) -mexec-model=reactor \
	-Wl,--stack-first,-z,stack-size=1048576,--max-memory=2147483648,--strip-all

OWN := $(sort $(shell find src web/wasm -name '*.c'))
FOREIGN := $(wildcard $(LIBRARIES)/jansson/src/*.c) $(LIBRARIES)/utf8proc/utf8proc.c \
	$(LIBRARIES)/libtommath/pre_gen/mpi.c $(LIBRARIES)/libcsv/libcsv.c
OWN_OBJECTS := $(OWN:%.c=$(OUT)/objects/%.o)
FOREIGN_OBJECTS := $(FOREIGN:.c=.o)

$(OUT)/jocus.wasm: $(OWN_OBJECTS) $(FOREIGN_OBJECTS)
	clang-19 $(LDFLAGS) $^ -o $@

$(OUT)/objects/%.o: %.c web/wasm/Makefile
	mkdir -p $(@D)
	clang-19 $(CFLAGS) -std=c17 -D_POSIX_C_SOURCE=200809L -O3 $(WARNINGS) -Iinclude -Isrc -c $< -o $@

$(LIBRARIES)/%.o: $(LIBRARIES)/%.c
	clang-19 $(CFLAGS) -O2 -w -DHAVE_CONFIG_H -Iweb/wasm -DUTF8PROC_STATIC -DMP_NO_FILE -c $< -o $@

-include $(OWN_OBJECTS:.o=.d)
