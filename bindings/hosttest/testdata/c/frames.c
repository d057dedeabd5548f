/* frames YARD prints the processor time, in seconds, of 600 frames of 10,000 hens. */
#include <time.h>

#include "check.h"

static void play(folk_world world, int frames) {
    static folk_pose poses[10000];
    for (size_t count; frames > 0; frames--) {
        OK(world, folk_advance(world, 0.016));
        OK(world, folk_poses(world, "hen", poses, 10000, &count));
        CHECK(count == 10000);
    }
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    folk_world world = opened(argv[1], "{\"hens\": 10000}");
    play(world, 100);
    clock_t start = clock();
    play(world, 600);
    printf("%f\n", (double)(clock() - start) / CLOCKS_PER_SEC);
}
