/* leaks YARD opens or loads 10,000 worlds, borrows every sort of text from each, and frees them. */
#include <malloc.h>

#include "check.h"

static long resident_pages(void) {
    long pages;
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(file && fscanf(file, "%*d %ld", &pages) == 1);
    fclose(file);
    return pages;
}

static void load_and_free(const char *yard, const char *save, size_t size, int times) {
    for (int i = 0; i < times; i++) {
        folk_world w = folk_create();
        folk_pose pose;
        folk_event events[8];
        const char *text;
        OK(w, folk_listen(w, FOLK_ALL_EVENTS));
        OK(w, i % 2 ? folk_open(w, yard, 1, NULL) : folk_load(w, save, size, NULL, &text));
        OK(w, folk_advance(w, 2));
        OK(w, folk_poses(w, NULL, &pose, 1, NULL));
        OK(w, folk_poll(w, events, 8, NULL, &text));
        OK(w, folk_digest(w, &text));
        CHECK(same(folk_text_of(w, pose.kind), "hen"));
        GIVES(FOLK_INVALID, w, folk_get(w, 1, "teeth", &text));
        OK(w, folk_free(w));
    }
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    size_t size;
    char *save = copy_of_save(opened(argv[1], NULL), &size);
    load_and_free(argv[1], save, size, 500);
    long pages = resident_pages(), bytes = (long)mallinfo2().uordblks;
    load_and_free(argv[1], save, size, 10000);
    pages = resident_pages() - pages;
    bytes = (long)mallinfo2().uordblks - bytes;
    printf("C's heap has grown by %ld bytes, and the process by %ld pages\n", bytes, pages);
    CHECK(bytes < 4 * 10000 && pages < 10000);
}
