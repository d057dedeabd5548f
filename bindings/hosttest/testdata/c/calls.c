/* calls YARD VILLAGE checks what each function of the header gives. */
#include <math.h>

#include "check.h"

static void changes_and_reads(const char *yard) {
    folk_world w = opened(yard, "{\"hens\": 2}");
    uint32_t id;
    OK(w, folk_edit(w, "hen", "spawn", "[{\"name\": \"Zoë\", \"friend\": {\"agent\": 2}}, 1.5, 2.5]", &id));
    CHECK(id == 3);
    OK(w, folk_edit(w, "3", "set", "[\"broody\", true]", NULL));
    OK(w, folk_tell(w, "3", "lay", "[4]"));
    const char *text;
    OK(w, folk_get(w, id, "name", &text));
    CHECK(same(text, "\"Zoë\""));
    double eggs, broody, friend, numbers[3];
    OK(w, folk_get_number(w, id, "eggs", &eggs));
    OK(w, folk_get_number(w, id, "broody", &broody));
    OK(w, folk_get_number(w, id, "friend", &friend));
    CHECK(eggs == 4 && broody == 1 && friend == 2);
    GIVES(FOLK_INVALID, w, folk_get_number(w, id, "name", &eggs));
    OK(w, folk_call(w, "price", "[3]", &text));
    CHECK(same(text, "7.5"));
    size_t count;
    OK(w, folk_numbers(w, "hen", "eggs", numbers, 3, &count));
    CHECK(count == 3 && numbers[0] == 0 && numbers[2] == 4);

    OK(w, folk_edit(w, "3", "walk", "[1.5, 6.5, 1]", NULL));
    OK(w, folk_advance(w, 1));
    folk_pose poses[4] = {[3] = {.agent = 99}};
    folk_name hen, roam;
    OK(w, folk_poses(w, NULL, poses, 4, &count));
    OK(w, folk_name_of(w, "hen", &hen));
    OK(w, folk_name_of(w, "roam", &roam));
    const folk_pose *p = &poses[2];
    CHECK(count == 3 && poses[3].agent == 99 && poses[0].action == roam);
    CHECK(p->agent == 3 && p->kind == hen && p->x == 1.5 && p->y == 3.5 && p->face_x == 0 && p->face_y == 1);
    CHECK(same(folk_text_of(w, hen), "hen") && same(folk_text_of(w, -1), "") && same(folk_text_of(w, 999), ""));
    poses[1].agent = 99;
    OK(w, folk_poses(w, "hen", poses, 1, &count));
    CHECK(count == 3 && poses[1].agent == 99);
    OK(w, folk_edit(w, "3", "remove", NULL, NULL));
    OK(w, folk_poses(w, "hen", NULL, 0, &count));
    CHECK(count == 2);

    double now;
    int32_t done;
    OK(w, folk_now(w, &now, &done));
    CHECK(now == 1 && !done);
    OK(w, folk_request(w, "{\"op\": \"query\", \"expression\": \"count('hen')\"}", &text));
    CHECK(same(text, "{\"value\":2}"));
    OK(w, folk_free(w));
}

static void events(const char *yard) {
    folk_world w = folk_create();
    OK(w, folk_listen(w, FOLK_PRINTED | FOLK_RECEIVED | FOLK_EMITTED));
    OK(w, folk_open(w, yard, 1, NULL));
    OK(w, folk_advance(w, 2));
    OK(w, folk_tell(w, "first", "lay", "[2]"));
    folk_event e[4];
    size_t count;
    const char *details;
    OK(w, folk_poll(w, e, 1, &count, &details));
    CHECK(count == 1 && e[0].type == FOLK_PRINTED && same(details + e[0].detail, "the gate opens"));
    OK(w, folk_poll(w, e, 4, &count, &details));
    CHECK(count == 2 && e[0].type == FOLK_RECEIVED && e[0].time == 2 && e[0].agent == 1 && e[0].from == 0);
    CHECK(same(folk_text_of(w, e[0].name), "lay") && same(details + e[0].detail, "[2]"));
    CHECK(e[1].type == FOLK_EMITTED && same(details + e[1].detail, "[{\"total\":2}]"));
    OK(w, folk_free(w));
}

static void paths(const char *yard) {
    folk_world w = opened(yard, "{\"hens\": 0}");
    folk_point from = {0.5, 0.5}, to = {4.5, 0.5}, way[8];
    size_t count;
    double cost;
    OK(w, folk_path(w, "hen", from, to, way, 8, &count, &cost));
    CHECK(count > 0 && way[count - 1].x == 4.5 && way[count - 1].y == 0.5 && cost == 4);
    OK(w, folk_edit(w, NULL, "tile", "[2, 0, \"wall\"]", NULL));
    OK(w, folk_path(w, "hen", from, to, way, 8, &count, &cost));
    CHECK(count > 2 && cost > 4);
    GIVES(FOLK_INVALID, w, folk_path(w, "hen", from, (folk_point){NAN, 0}, way, 8, &count, &cost));
    OK(w, folk_free(w));
}

static folk_file yaml(const char *text) { return (folk_file){"world.yaml", text, strlen(text)}; }

static void files_and_patches(void) {
    folk_file before = yaml("world: {fields: {gold: 5, lead: 1}}"), after = yaml("world: {fields: {gold: 0, tin: 7}}");
    folk_world w = folk_create();
    OK(w, folk_open_files(w, &before, 1, 1, NULL));
    size_t size;
    char *save = copy_of_save(w, &size);
    folk_patch patch = {.files = &after, .count = 1};
    const char *changes;
    GIVES(FOLK_BAD_SAVE, w, folk_load(w, save, size, &patch, &changes));
    CHECK(strstr(folk_error(w), "lead") && changes == NULL);
    patch.allow_loss = 1;
    OK(w, folk_load(w, save, size, &patch, &changes));
    CHECK(changes[0] == '[' && strstr(changes, "lead"));
    double gold, tin;
    OK(w, folk_get_number(w, 0, "gold", &gold));
    OK(w, folk_get_number(w, 0, "tin", &tin));
    CHECK(gold == 5 && tin == 7);
    free(save);
    OK(w, folk_free(w));
}

static void people(const char *village) {
    folk_world w = opened(village, "{\"people\": 40}");
    OK(w, folk_advance(w, 12 * 3600));
    folk_pose first;
    double person;
    const char *text;
    OK(w, folk_poses(w, "villager", &first, 1, NULL));
    OK(w, folk_get_number(w, first.agent, "person", &person));
    OK(w, folk_person(w, (uint32_t)person, &text));
    CHECK(strstr(text, "\"story\":") && strstr(text, "\"ties\":"));
    OK(w, folk_beliefs(w, first.agent, "friendship", &text));
    CHECK(strstr(text, "\"strength\":") != NULL);
    OK(w, folk_free(w));
}

int main(int argc, char **argv) {
    CHECK(argc == 3 && folk_version() == FOLK_VERSION);
    changes_and_reads(argv[1]);
    events(argv[1]);
    paths(argv[1]);
    files_and_patches();
    people(argv[2]);
}
