/* Plays a morning in the village as a game would, and prints what it would draw. */
#include <stdio.h>
#include <stdlib.h>

#include "folk.h"

#define SLICE 1.5 /* a frame at 60 a second, with time passing 90 times as fast */

static folk_world world;

static void check(folk_status status) {
    if (status != FOLK_OK) {
        fprintf(stderr, "%s\n", folk_error(world));
        exit(1);
    }
}

static void print_events(void) {
    folk_event events[64];
    const char *details;
    size_t count;
    do {
        check(folk_poll(world, events, 64, &count, &details));
        for (size_t i = 0; i < count; i++) {
            puts(details + events[i].detail);
        }
    } while (count == 64);
}

int main(void) {
    world = folk_create();
    check(folk_listen(world, FOLK_PRINTED));
    check(folk_open(world, "village", 1, NULL));
    check(folk_edit(world, NULL, "isolate", NULL, NULL));

    static folk_pose poses[1000];
    for (int frame = 1; frame <= 7200; frame++) {
        if (frame == 601) { /* the player presses a key */
            check(folk_tell(world, "player", "talk", NULL));
        }
        check(folk_advance(world, SLICE));
        print_events();
        check(folk_poses(world, "villager", poses, 1000, NULL));
        if (frame % 2400 == 0) {
            const folk_pose *p = &poses[0];
            const char *name;
            check(folk_get(world, p->agent, "name", &name));
            printf("%s is on tile %d, %d: %s\n", name, (int)p->x, (int)p->y, folk_text_of(world, p->action));
        }
    }

    const void *save;
    size_t size;
    check(folk_save(world, &save, &size));
    FILE *file = fopen("morning.folk", "wb");
    if (!file || fwrite(save, 1, size, file) != size || fclose(file) != 0) {
        perror("morning.folk");
        return 1;
    }
    const char *digest;
    check(folk_digest(world, &digest));
    printf("saved %s\n", digest);
    return folk_free(world);
}
