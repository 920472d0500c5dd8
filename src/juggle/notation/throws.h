/* Reads lists of throws, such as those to require or forbid. */
#ifndef JOCUS_JUGGLE_NOTATION_THROWS_H
#define JOCUS_JUGGLE_NOTATION_THROWS_H

#include "juggle/pattern.h"

/* The throws of one height; each mark narrows them. */
struct throw_class {
    unsigned height;
    bool crosses, passes;
    struct span span;
};

typedef ARRAY(struct throw_class) throw_class_array;

/* Appends those of `0,1,b` or `12 4x 3p`. Digits in a row make one number, which x and p may follow. */
bool throw_classes_read(struct job *job, const struct source *source, throw_class_array *classes);

#endif
