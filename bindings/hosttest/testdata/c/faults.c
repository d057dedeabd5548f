/* faults YARD makes every sort of mistake, while other threads run worlds that must not notice. */
#include <math.h>
#include <pthread.h>

#include "check.h"

static const char *yard;

typedef struct {
    char text[65];
} digest;

static digest digest_of(folk_world w) {
    const char *text;
    digest d = {{0}};
    OK(w, folk_digest(w, &text));
    strncpy(d.text, text, sizeof d.text - 1);
    return d;
}

static void *bystander(void *result) {
    folk_world w = opened(yard, "{\"hens\": 50}");
    for (int i = 0; i < 2000; i++) {
        OK(w, folk_advance(w, 0.1));
    }
    *(digest *)result = digest_of(w);
    OK(w, folk_free(w));
    return NULL;
}

static void script_errors(void) {
    folk_world w = opened(yard, NULL);
    GIVES(FOLK_RUN_FAILED, w, folk_tell(w, "first", "slip", NULL));
    CHECK(strstr(folk_error(w), "yard.lua:22") != NULL);
    GIVES(FOLK_RUN_FAILED, w, folk_advance(w, 1));
    GIVES(FOLK_RUN_FAILED, w, folk_save(w, NULL, NULL));

    OK(w, folk_open(w, yard, 1, NULL));
    CHECK(same(folk_error(w), ""));
    OK(w, folk_edit(w, NULL, "isolate", NULL, NULL));
    OK(w, folk_tell(w, "first", "slip", NULL));
    OK(w, folk_advance(w, 10));
    folk_event e[2];
    size_t count;
    const char *details;
    OK(w, folk_poll(w, e, 2, &count, &details));
    CHECK(count == 1 && e[0].type == FOLK_FAULT && e[0].agent == 1 && strstr(details + e[0].detail, "yard.lua:22"));
    OK(w, folk_free(w));
}

static void corrupt_saves(void) {
    folk_world w = opened(yard, NULL);
    size_t size;
    char *save = copy_of_save(w, &size);
    OK(w, folk_advance(w, 5));
    digest before = digest_of(w);
    for (size_t i = 0; i < size; i++) {
        GIVES(FOLK_BAD_SAVE, w, folk_load(w, save, i, NULL, NULL));
        save[i] ^= 0x10;
        GIVES(FOLK_BAD_SAVE, w, folk_load(w, save, size, NULL, NULL));
        save[i] ^= 0x10;
    }
    CHECK(same(digest_of(w).text, before.text));
    OK(w, folk_load(w, save, size, NULL, NULL));
    free(save);
    OK(w, folk_free(w));
}

static void bad_arguments(void) {
    folk_world w = folk_create();
    GIVES(FOLK_NO_WORLD, w, folk_advance(w, 1));
    GIVES(FOLK_NO_WORLD, w, folk_poll(w, NULL, 0, NULL, NULL));
    CHECK(same(folk_text_of(w, 1), ""));
    OK(w, folk_open(w, yard, 1, NULL));
    OK(w, folk_advance(w, 1));
    digest before = digest_of(w);
    folk_file broken = {"world.yaml", "kinds: [", 8}, missing = {"world.yaml", NULL, 8};
    folk_pose pose;
    GIVES(FOLK_BAD_SCENARIO, w, folk_open(w, "no/such/folder", 1, NULL));
    GIVES(FOLK_BAD_SCENARIO, w, folk_open_files(w, &broken, 1, 1, NULL));
    GIVES(FOLK_BAD_REQUEST, w, folk_open_files(w, &missing, 1, 1, NULL));
    GIVES(FOLK_BAD_REQUEST, w, folk_open(w, NULL, 1, NULL));
    GIVES(FOLK_BAD_REQUEST, w, folk_open(w, yard, UINT64_MAX, NULL));
    GIVES(FOLK_BAD_REQUEST, w, folk_open(w, yard, 1, "[1]"));
    GIVES(FOLK_INVALID, w, folk_open(w, yard, 1, "{\"hns\": 1}"));
    GIVES(FOLK_BAD_REQUEST, w, folk_load(w, NULL, 10, NULL, NULL));
    GIVES(FOLK_INVALID, w, folk_advance(w, NAN));
    GIVES(FOLK_INVALID, w, folk_advance(w, -1));
    GIVES(FOLK_BAD_REQUEST, w, folk_poses(w, NULL, NULL, 5, NULL));
    GIVES(FOLK_BAD_REQUEST, w, folk_poses(w, NULL, &pose, SIZE_MAX, NULL));
    GIVES(FOLK_INVALID, w, folk_poses(w, "\xff", &pose, 1, NULL));
    GIVES(FOLK_INVALID, w, folk_numbers(w, NULL, NULL, NULL, 0, NULL));
    GIVES(FOLK_INVALID, w, folk_tell(w, NULL, NULL, NULL));
    GIVES(FOLK_BAD_REQUEST, w, folk_tell(w, "first", "lay", "[1"));
    GIVES(FOLK_INVALID, w, folk_edit(w, "first", "set", "[\"eggs\", \"many\"]", NULL));
    GIVES(FOLK_INVALID, w, folk_get(w, UINT32_MAX, "eggs", NULL));
    GIVES(FOLK_INVALID, w, folk_call(w, "price", "[{}]", NULL));
    GIVES(FOLK_INVALID, w, folk_call(w, "setup", NULL, NULL));
    GIVES(FOLK_INVALID, w, folk_person(w, 1, NULL));
    GIVES(FOLK_INVALID, w, folk_beliefs(w, 1, "friendship", NULL));
    GIVES(FOLK_BAD_REQUEST, w, folk_request(w, NULL, NULL));
    GIVES(FOLK_UNKNOWN_OP, w, folk_request(w, "{\"op\": \"fly\"}", NULL));
    CHECK(same(digest_of(w).text, before.text));
    OK(w, folk_free(w));
}

static void wrong_handles(void) {
    folk_world freed = opened(yard, NULL);
    OK(freed, folk_free(freed));
    folk_world next = opened(yard, NULL), wrong[] = {0, freed, UINT64_MAX};
    for (int i = 0; i < 3; i++) {
        folk_world w = wrong[i];
        size_t count = 9;
        GIVES(FOLK_BAD_HANDLE, w, folk_advance(w, 1));
        GIVES(FOLK_BAD_HANDLE, w, folk_open(w, yard, 1, NULL));
        GIVES(FOLK_BAD_HANDLE, w, folk_poses(w, NULL, NULL, 0, &count));
        GIVES(FOLK_BAD_HANDLE, w, folk_free(w));
        CHECK(count == 0 && strstr(folk_error(w), "freed") && same(folk_text_of(w, 1), ""));
    }
    OK(next, folk_free(next));
}

static void *advance_until_freed(void *world) {
    folk_status status;
    while ((status = folk_advance(*(folk_world *)world, 0.01)) == FOLK_OK) {
    }
    CHECK(status == FOLK_BAD_HANDLE);
    return NULL;
}

static void freed_while_in_use(void) {
    folk_world w = opened(yard, NULL);
    pthread_t user;
    CHECK(pthread_create(&user, NULL, advance_until_freed, &w) == 0);
    for (double now = 0; now == 0;) {
        OK(w, folk_now(w, &now, NULL));
    }
    OK(w, folk_free(w));
    pthread_join(user, NULL);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    yard = argv[1];
    digest alone, beside[2];
    pthread_t threads[2];
    bystander(&alone);
    for (int i = 0; i < 2; i++) {
        CHECK(pthread_create(&threads[i], NULL, bystander, &beside[i]) == 0);
    }
    script_errors();
    wrong_handles();
    bad_arguments();
    corrupt_saves();
    freed_while_in_use();
    for (int i = 0; i < 2; i++) {
        pthread_join(threads[i], NULL);
        CHECK(same(beside[i].text, alone.text));
    }
}
