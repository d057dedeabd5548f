/* play SCENARIO PLAY follows a play, and prints the digest. */
#include "check.h"

static folk_world reloaded(folk_world old) {
    const void *save;
    size_t size;
    OK(old, folk_save(old, &save, &size));
    folk_world world = folk_create();
    OK(world, folk_load(world, save, size, NULL, NULL));
    OK(old, folk_free(old));
    return world;
}

int main(int argc, char **argv) {
    CHECK(argc == 3);
    folk_world world = opened(argv[1], NULL);
    FILE *play = fopen(argv[2], "r");
    CHECK(play != NULL);
    char line[256], to[64], name[64], args[128];
    while (fgets(line, sizeof line, play)) {
        int count;
        double seconds;
        if (sscanf(line, "advance %d %lf", &count, &seconds) == 2) {
            while (count-- > 0) {
                OK(world, folk_advance(world, seconds));
            }
        } else if (sscanf(line, "message %63s %63s %127[^\n]", to, name, args) == 3) {
            OK(world, folk_tell(world, to, name, args));
        } else if (sscanf(line, "edit %63s %63s %127[^\n]", to, name, args) == 3) {
            OK(world, folk_edit(world, to, name, args, NULL));
        } else {
            CHECK(same(line, "reload\n"));
            world = reloaded(world);
        }
    }
    const char *digest;
    OK(world, folk_digest(world, &digest));
    puts(digest);
}
