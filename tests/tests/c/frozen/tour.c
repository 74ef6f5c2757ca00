/* Uses all of keel.h as version 1.0 had it. Never edit this folder: its files stand for a module that is already out. */
#include "keel.h"

typedef enum { IDLE, ALERT, ANGRY } Mood;

typedef struct {
    uint8_t rank;
    double weight;
} Badge;

KEEL_STRUCT(Badge, KEEL_FIELD(rank, "Its rank."), KEEL_DEFAULT(3), KEEL_FIELD(weight, "Its weight."));

typedef struct {
    bool flag;
    int8_t tiny;
    uint16_t small;
    int whole;
    int64_t large;
    float speed;
    double exact;
    keel_vec2 flat;
    keel_vec3 place;
    keel_vec4 plane;
    keel_quat turn;
    keel_color tint;
    keel_entity other;
    keel_asset model;
    char label[12];
    Mood mood;
    Badge badge;
    int marks[4];
    int mark_count;
    Badge medals[2];
    uint32_t medal_count;
} Everything;

KEEL_COMPONENT(Everything, "tour.all", "A field of each type.",
    KEEL_FIELD(flag, "A"), KEEL_DEFAULT(true), KEEL_FIELD(tiny, "B"), KEEL_DEFAULT(-2), KEEL_FIELD(small, "C"), KEEL_LIVE,
    KEEL_FIELD(whole, "D"), KEEL_WAS("integer"), KEEL_FIELD(large, "E"),
    KEEL_FIELD(speed, "F"), KEEL_DEFAULT(1.5), KEEL_MIN(0), KEEL_MAX(100), KEEL_UNIT("m/s"), KEEL_FIELD(exact, "G"),
    KEEL_FIELD(flat, "H"), KEEL_FIELD(place, "I"), KEEL_DEFAULT(1, 2, 3), KEEL_FIELD(plane, "J"), KEEL_FIELD(turn, "K"),
    KEEL_FIELD(tint, "L"), KEEL_DEFAULT(0.5, 0, 0), KEEL_FIELD(other, "M"),
    KEEL_FIELD(model, "N"), KEEL_FIELD(label, "O"), KEEL_DEFAULT_TEXT("plain"),
    KEEL_ENUM(mood, "idle alert angry", "P"), KEEL_DEFAULT(ALERT), KEEL_NESTED(badge, Badge, "Q"),
    KEEL_LIST(marks, mark_count, "R"), KEEL_NESTED_LIST(medals, medal_count, Badge, "S"));

typedef struct {
    char unused;
} Marked;

KEEL_COMPONENT(Marked, "tour.marked", "Has its entity changed in each step.", KEEL_NO_FIELDS);

typedef struct {
    char name[16];
} Named;

KEEL_STRUCT(Named, KEEL_FIELD(name, "A name."), KEEL_REQUIRED);

typedef struct {
    char greeting[16];
} Settings;

KEEL_STRUCT(Settings, KEEL_FIELD(greeting, "What it logs as it starts."), KEEL_DEFAULT_TEXT("hello"));

typedef struct {
    uint64_t heard, started, stopped, step, luck;
} Tally;

KEEL_STRUCT(Tally, KEEL_FIELD(heard, ""), KEEL_FIELD(started, ""), KEEL_FIELD(stopped, ""), KEEL_FIELD(step, ""),
    KEEL_FIELD(luck, ""));

typedef struct {
    uint32_t amount;
} Ping;

KEEL_MESSAGE(Ping, "tour.ping", "Sent in each step.", KEEL_FIELD(amount, "How much it counts."));

typedef struct {
    uint32_t amount;
} Glance;

KEEL_MESSAGE(Glance, "tour.glance", "Sent in each frame.", KEEL_PRESENTATION, KEEL_FIELD(amount, "Always one."));

/* A few parts of what `world.get` takes and gives. */
typedef struct { char entity[16]; } Wanted;
typedef struct { keel_vec3 position; } Position;
typedef struct { Position transform; } Components;
typedef struct { Components components; } Found;

KEEL_STRUCT(Wanted, KEEL_FIELD(entity, ""));
KEEL_STRUCT(Position, KEEL_FIELD(position, ""));
KEEL_STRUCT(Components, KEEL_NESTED(transform, Position, ""));
KEEL_STRUCT(Found, KEEL_NESTED(components, Components, ""));

static void started(keel_context *ctx) {
    keel_log(ctx, KEEL_LOG_INFO, "%s from C", ((const Settings *)ctx->settings)->greeting);
}

static void stopped(keel_context *ctx) { keel_log(ctx, KEEL_LOG_INFO, "goodbye from C"); }

static void on_start(keel_context *ctx, keel_entity entity) {
    Everything all;
    if (keel_get(ctx, entity, Everything, &all) && all.whole < 0) keel_fail(ctx, "%d is below zero", all.whole);
    else ((Tally *)ctx->state)->started++;
}

static void on_stop(keel_context *ctx, keel_entity entity) {
    if (entity.id) ((Tally *)ctx->state)->stopped++;
}

static void change(keel_context *ctx) {
    Tally *tally = (Tally *)ctx->state;
    Everything all;
    Marked marked;
    keel_transform transform;
    keel_entity entity;
    keel_join join = keel_each(ctx);
    keel_reads(&join, Marked, &marked);
    keel_writes(&join, Everything, &all);
    keel_writes(&join, keel_transform, &transform);
    while (keel_next(&join, &entity)) {
        transform.position.x += all.speed;
        all.other = entity;
        all.mood = ANGRY;
        all.badge.weight += 0.5;
        snprintf(all.label, sizeof all.label, "step %d", (int)(keel_now(ctx).step % 1000));
        if (all.mark_count < 4) all.marks[all.mark_count++] = 7;
        if (all.tiny == 9) break;
    }
    keel_end(&join);
    Ping ping = {2};
    keel_send(ctx, Ping, &ping);
    tally->step = keel_now(ctx).step;
    tally->luck ^= keel_random(ctx, "tour") >> 32;
}

static void glance(keel_context *ctx) {
    Glance message = {1};
    keel_send(ctx, Glance, &message);
}

static void hear(keel_context *ctx, const void *message) { ((Tally *)ctx->state)->heard += ((const Ping *)message)->amount; }

static void echo(keel_context *ctx, const void *params, void *result) {
    (void)ctx;
    *(Everything *)result = *(const Everything *)params;
}

static void get_tally(keel_context *ctx, const void *params, void *result) {
    (void)params;
    *(Tally *)result = *(Tally *)ctx->state;
}

/* Puts a new entity where a named one is, and takes the mark from that; or removes it if it has no mark. */
static void succeed(keel_context *ctx, const void *params, void *result) {
    const char *name = ((const Named *)params)->name;
    keel_entity old = keel_find(ctx, name);
    keel_transform transform;
    Marked marked;
    (void)result;
    if (!old.id) {
        keel_fail(ctx, "nobody is called %s", name);
    } else if (keel_get(ctx, old, Marked, &marked)) {
        keel_defaults(keel_transform, &transform);
        keel_get(ctx, old, keel_transform, &transform);
        keel_set(ctx, keel_spawn(ctx), keel_transform, &transform);
        keel_remove(ctx, old, Marked);
    } else {
        keel_despawn(ctx, old);
    }
}

static void where(keel_context *ctx, const void *params, void *result) {
    Wanted wanted;
    Found found;
    memcpy(wanted.entity, ((const Named *)params)->name, sizeof wanted.entity);
    if (keel_call(ctx, "world.get", Wanted, &wanted, Found, &found)) *(Position *)result = found.components.transform;
    else keel_fail(ctx, "cannot tell: %s", keel_take_error(ctx));
}

static void halt(keel_context *ctx, const void *params, void *result) {
    (void)params, (void)result;
    keel_call(ctx, "kernel.pause", keel_nothing, NULL, keel_nothing, NULL);
}

static void declare(keel_module *module) {
    keel_lifecycle(module, started, stopped);
    keel_settings(module, Settings);
    keel_state(module, Tally);
    keel_hooks(module, Everything, on_start, on_stop);
    keel_component(module, Marked);
    keel_on(module, Ping, hear);
    keel_sends(module, Glance);
    keel_system(module, KEEL_UPDATE, change);
    keel_system(module, KEEL_FRAME, glance);
    keel_command(module, KEEL_QUERY, "tour.echo", "Gives its parameters back.", Everything, Everything, echo);
    keel_command(module, KEEL_QUERY, "tour.tally", "The state.", keel_nothing, Tally, get_tally);
    keel_command(module, KEEL_QUERY, "tour.where", "Asks the world for a position.", Named, Position, where);
    keel_command(module, KEEL_EDIT, "tour.succeed", "Replaces an entity.", Named, keel_nothing, succeed);
    keel_command(module, KEEL_EFFECT, "tour.halt", "Pauses.", keel_nothing, keel_nothing, halt);
}

KEEL_MODULE("tour", declare);
