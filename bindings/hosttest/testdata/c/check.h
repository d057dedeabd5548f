/* What the test programs share. Each ends at its first failure. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "folk.h"

#define CHECK(truth) check(truth, #truth, __FILE__, __LINE__, "")
#define GIVES(status, world, call) gives((call) == (status), world, #call " gives " #status, __FILE__, __LINE__)
#define OK(world, call) GIVES(FOLK_OK, world, call)

static inline void check(int truth, const char *claim, const char *file, int line, const char *why) {
    if (!truth) {
        fprintf(stderr, "%s:%d: it is not so that %s\n%s\n", file, line, claim, why);
        exit(1);
    }
}

static inline void gives(int truth, folk_world world, const char *claim, const char *file, int line) {
    check(truth, claim, file, line, truth ? "" : folk_error(world));
}

static inline int same(const char *a, const char *b) { return strcmp(a, b) == 0; }

static inline folk_world opened(const char *path, const char *params) {
    folk_world world = folk_create();
    OK(world, folk_open(world, path, 1, params));
    return world;
}

/* copy_of_save returns a save that the caller must free. */
static inline char *copy_of_save(folk_world world, size_t *size) {
    const void *save;
    OK(world, folk_save(world, &save, size));
    return memcpy(malloc(*size), save, *size);
}
