/* folk.h: Folkwork worlds inside a C or C++ program. Link with libfolk.
 *
 * Errors    A function that can fail returns a folk_status, and folk_error gives the reason.
 *           No mistake in a scenario, a save or a handle ends the program.
 * Text      All text is UTF-8 and ends in a zero byte. Text that is NULL counts as "".
 * Values    Arguments and answers are JSON, in which an agent is {"agent": ID}.
 * Memory    The library keeps nothing that you pass, and you free nothing that it returns.
 *           Text and saves that it returns are the world's. Unless a function says otherwise,
 *           they last until the next call that is given that world.
 * Results   Pass NULL for a result that you do not want. After a failure, results are zero.
 * Threads   Any thread may use any world, and different worlds run in parallel. Calls on one
 *           world take turns.
 * Loading   The library holds a Go runtime, so it cannot be unloaded, nor used after fork.
 *           Install your own signal handlers with SA_ONSTACK.
 */
#ifndef FOLK_H
#define FOLK_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* folk_version returns the FOLK_VERSION that the library was built with. The number changes
 * only when something here loses or changes a meaning. */
#define FOLK_VERSION 1
int32_t folk_version(void);

typedef enum folk_status {
    FOLK_OK = 0,
    FOLK_BAD_REQUEST = 1,  /* an argument is malformed */
    FOLK_UNKNOWN_OP = 2,   /* folk_request has no such op */
    FOLK_NO_WORLD = 3,     /* nothing has been opened or loaded */
    FOLK_INVALID = 4,      /* the call names what is not there, or asks what cannot be */
    FOLK_BAD_SCENARIO = 5, /* the files have faults, or setup fails */
    FOLK_BAD_SAVE = 6,     /* the save is damaged, or does not fit its patch */
    FOLK_RUN_FAILED = 7,   /* a script error has ended the run; open or load another */
    FOLK_REFUSED = 8,      /* it is not allowed from a host, as setting a path param is not */
    FOLK_INTERNAL = 9,     /* a bug in Folkwork */
    FOLK_BAD_HANDLE = 10   /* the world is 0, has been freed, or was never made */
} folk_status;

/* ---- Worlds ---- */

/* A handle to a world. It is never 0, and is never given out twice. */
typedef uint64_t folk_world;

/* folk_create makes a world with nothing in it, which you must free. */
folk_world folk_create(void);

/* folk_free frees a world, with all the text that it has returned. */
folk_status folk_free(folk_world world);

/* folk_error says why the last call on a world failed, or is "". It is never NULL. */
const char *folk_error(folk_world world);

/* folk_open starts the scenario in a folder or a YAML file, in place of whatever the world held.
 * The seed is below 2^53, and params is a JSON object or NULL. If it fails, nothing changes. */
folk_status folk_open(folk_world world, const char *path, uint64_t seed, const char *params);

/* A file of a scenario in memory. Its path is from the scenario's folder, with slashes. */
typedef struct folk_file {
    const char *path;
    const void *data;
    size_t size;
} folk_file;

/* folk_open_files is folk_open for a world.yaml and the files that it names. */
folk_status folk_open_files(folk_world world, const folk_file *files, size_t count, uint64_t seed,
                            const char *params);

/* folk_save gives a save, which holds the scenario too. "folk resume" reads the same bytes. */
folk_status folk_save(folk_world world, const void **data, size_t *size);

/* What to change as a save is loaded. A patch of zeros changes nothing. */
typedef struct folk_patch {
    const char *path;       /* an edited scenario to use in place of the saved one, */
    const folk_file *files; /* or else its files */
    size_t count;
    const char *params; /* a JSON object */
    int32_t allow_loss; /* unless 0, saved data that the scenario has no place for is dropped */
} folk_patch;

/* folk_load continues a save in place of whatever the world held. The patch may be NULL, and
 * changes is a JSON list of what was done to fit it. If it fails, nothing changes. */
folk_status folk_load(folk_world world, const void *data, size_t size, const folk_patch *patch,
                      const char **changes);

/* ---- Each frame ---- */

/* folk_advance lets some seconds pass, up to the scenario's own limit. How time is cut into
 * slices never changes what happens. */
folk_status folk_advance(folk_world world, double seconds);

/* folk_now gives the time in seconds, and whether the run has ended or has nothing pending. */
folk_status folk_now(folk_world world, double *seconds, int32_t *done);

/* A small number that stands for the name of a kind, action, stage, message or event. It holds
 * for as long as the world does, whatever is opened or loaded. 0 stands for "". */
typedef int32_t folk_name;

/* folk_name_of gives the number of a name, to compare with those in poses and events. */
folk_status folk_name_of(folk_world world, const char *text, folk_name *name);

/* folk_text_of returns a name's text, or "" if there is none. It lasts until the world is freed,
 * and the call leaves other text as it is. */
const char *folk_text_of(folk_world world, folk_name name);

/* What it takes to draw an agent. */
typedef struct folk_pose {
    uint32_t agent;
    folk_name kind, action, stage;
    double x, y;          /* in tiles, or NaN off the map */
    float face_x, face_y; /* the way that it faces, of length 1 */
    float progress;       /* the share of its stage that has gone by */
    int32_t frame;        /* of its sprite */
} folk_pose;

/* folk_poses fills your buffer with the agents of a kind, or with all for NULL, in id order.
 * The count is of all that there are, so it may be more than the capacity. */
folk_status folk_poses(folk_world world, const char *kind, folk_pose *poses, size_t capacity, size_t *count);

/* folk_numbers is folk_poses for one field of a kind. A bool is 0 or 1, a choice is its place
 * from 0, and an agent is its id or 0. */
folk_status folk_numbers(folk_world world, const char *kind, const char *field, double *numbers,
                         size_t capacity, size_t *count);

/* The types of event, which can be joined with |. */
enum {
    FOLK_SPAWNED = 1 << 0,
    FOLK_REMOVED = 1 << 1,
    FOLK_BEGAN = 1 << 2,     /* the stage of the action "name" starts */
    FOLK_ENDED = 1 << 3,     /* the action ends; the detail is done, failed or interrupted */
    FOLK_CUT = 1 << 4,       /* the stage of the action is interrupted */
    FOLK_SUSPENDED = 1 << 5, /* the script sets the action aside */
    FOLK_RESUMED = 1 << 6,
    FOLK_RECEIVED = 1 << 7, /* the message "name" arrives from the agent "from" */
    FOLK_EMITTED = 1 << 8,  /* the script emits "name" */
    FOLK_PRINTED = 1 << 9,  /* the script prints the detail */
    FOLK_FAULT = 1 << 10,   /* an isolated run goes on past the error in the detail */
    FOLK_LOST = 1 << 11,    /* events have been dropped, since too many were waiting */
    FOLK_ALL_EVENTS = (1 << 12) - 1
};

typedef struct folk_event {
    double time;
    uint32_t type;
    uint32_t agent, from; /* 0 is the world */
    folk_name name, stage;
    uint32_t detail; /* an offset into the details: its text, its arguments as a JSON list, or "" */
} folk_event;

/* folk_listen chooses the types that are kept for folk_poll, beside FOLK_FAULT and FOLK_LOST.
 * Call it before folk_open to hear what setup does. Listening never changes the run. */
folk_status folk_listen(folk_world world, uint32_t types);

/* folk_poll fills your buffer with the oldest events that have not been polled. If the count
 * equals the capacity, more may be waiting. The details last until the world's next poll. */
folk_status folk_poll(folk_world world, folk_event *events, size_t capacity, size_t *count,
                      const char **details);

/* ---- Changes ----
 * Each takes effect now and is logged for replay. One that cannot be made changes nothing.
 * "to" is an agent's id in digits, a field of the world that holds an agent, a kind, or NULL for
 * the world. "args" is a JSON list, or NULL. */

/* folk_tell sends a message. */
folk_status folk_tell(folk_world world, const char *to, const char *message, const char *args);

/* folk_edit makes one of these edits:
 *
 *   edit      to               args
 *   set       agent or world   [field, value]
 *   spawn     kind             [{field: value}, x, y], or fewer; gives the new agent's id
 *   remove    agent
 *   tile      world            [x, y, type]
 *   layer     world            [layer, x, y, number]
 *   place     agent            [x, y]
 *   drive     agent            it now takes its course from you alone, and is sensed as before
 *   walk      agent            [x, y] or [x, y, speed]; drives it there by a cheapest way
 *   start     agent or world   [action, arguments...]
 *   release   agent            a driven or suspended agent starts afresh
 *   isolate   world            a script error now suspends only its agent, and is a FOLK_FAULT
 */
folk_status folk_edit(folk_world world, const char *to, const char *edit, const char *args, uint32_t *spawned);

/* ---- Questions, which never change the run ---- */

/* folk_get gives a field of an agent, or of the world for 0, as JSON. It also reads what a script
 * can, such as "action" or "saying". For "person" it gives an id for folk_person. */
folk_status folk_get(folk_world world, uint32_t agent, const char *field, const char **value);

/* folk_get_number is folk_get for a number, a bool (0 or 1) or an agent (its id). Nil is 0. */
folk_status folk_get_number(folk_world world, uint32_t agent, const char *field, double *number);

/* folk_call gives the answer of one of the script's functions, which may only read. */
folk_status folk_call(folk_world world, const char *function, const char *args, const char **value);

/* folk_person gives somebody in the society: their attributes, "agent", "story" and "ties". */
folk_status folk_person(folk_world world, uint32_t person, const char **value);

/* folk_beliefs lists the ties of a layer that an agent believes in: "from", "to" and "strength". */
folk_status folk_beliefs(folk_world world, uint32_t agent, const char *layer, const char **value);

typedef struct folk_point {
    double x, y;
} folk_point;

/* folk_path fills your buffer, as folk_poses does, with the turning points of the walk that an
 * agent of a kind would take. The count is 0 if there is no way. The cost is in seconds at a
 * speed of 1. */
folk_status folk_path(folk_world world, const char *kind, folk_point from, folk_point to, folk_point *points,
                      size_t capacity, size_t *count, double *cost);

/* folk_digest gives the hash of the world's state, as "folk run" prints it. */
folk_status folk_digest(folk_world world, const char **digest);

/* folk_request gives the result of any request of the protocol, such as {"op": "measures"}. */
folk_status folk_request(folk_world world, const char *request, const char **result);

#ifdef __cplusplus
}
#endif

#endif
