// Go has no const, so the exported functions name these types. That lets the C compiler
// check each of them against its declaration in folk.h.
#include <stdlib.h>

#include "folk.h"

typedef const char const_char;
typedef const void *const_data;
typedef const folk_file const_file;
typedef const folk_patch const_patch;
