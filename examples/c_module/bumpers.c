/* Pads that throw balls back up, flash, and keep a score. From this folder:
 *
 *     cc -shared -fPIC -I ../../sdk/c -o libbumpers.so bumpers.c
 *
 * Do it again while the game runs, and the new code carries on with the score. */
#include "keel.h"

/* ---- What the module brings ---- */

typedef struct {
    float kick;
    keel_color color;
    float glow;
} Bumper;

KEEL_COMPONENT(Bumper, "bumpers.pad", "Throws upwards each body that lands on it.",
    KEEL_FIELD(kick, "How fast a body leaves."), KEEL_DEFAULT(8), KEEL_MIN(0), KEEL_UNIT("m/s"),
    KEEL_FIELD(color, "Its colour at rest."), KEEL_DEFAULT(0.2, 0.3, 0.8),
    KEEL_FIELD(glow, "One just after a hit, and fading to zero."), KEEL_LIVE);

typedef struct {
    uint32_t points;
} Settings;

KEEL_STRUCT(Settings, KEEL_FIELD(points, "What one hit is worth."), KEEL_DEFAULT(10), KEEL_MIN(1));

typedef struct {
    uint32_t total;
} Score;

KEEL_STRUCT(Score, KEEL_FIELD(total, "The points so far."));

typedef struct {
    keel_entity pad;
    uint32_t total;
} Scored;

KEEL_MESSAGE(Scored, "bumpers.scored", "A pad was hit.",
    KEEL_FIELD(pad, "Which one."),
    KEEL_FIELD(total, "The score after the hit."));

/* ---- What it uses of other modules: only the fields that it needs ---- */

typedef struct {
    keel_color color;
} Mesh;

KEEL_COMPONENT(Mesh, "mesh", "", KEEL_FIELD(color, ""));

typedef struct {
    keel_vec3 velocity;
} Body;

KEEL_COMPONENT(Body, "body3d", "", KEEL_FIELD(velocity, ""));

typedef enum { BEGIN, END } ContactPhase;

typedef struct {
    keel_entity a, b;
    ContactPhase phase;
} Contact;

KEEL_MESSAGE(Contact, "physics3d.contact", "", KEEL_FIELD(a, ""), KEEL_FIELD(b, ""), KEEL_ENUM(phase, "begin end", ""));

/* ---- What it does ---- */

static void bump(keel_context *ctx, keel_entity pad, keel_entity ball) {
    Score *score = (Score *)ctx->state;
    const Settings *settings = (const Settings *)ctx->settings;
    Bumper bumper;
    Body body;
    if (!keel_get(ctx, pad, Bumper, &bumper) || !keel_get(ctx, ball, Body, &body)) return;
    body.velocity.y = bumper.kick;
    bumper.glow = 1;
    keel_set(ctx, ball, Body, &body);
    keel_set(ctx, pad, Bumper, &bumper);
    score->total += settings->points;
    Scored scored = {pad, score->total};
    keel_send(ctx, Scored, &scored);
}

static void on_contact(keel_context *ctx, const void *message) {
    const Contact *contact = (const Contact *)message;
    if (contact->phase != BEGIN) return;
    bump(ctx, contact->a, contact->b);
    bump(ctx, contact->b, contact->a);
}

static void fade(keel_context *ctx) {
    float dt = keel_now(ctx).dt;
    Bumper bumper;
    Mesh mesh;
    keel_join join = keel_each(ctx);
    keel_writes(&join, Bumper, &bumper);
    keel_writes(&join, Mesh, &mesh);
    while (keel_next(&join, NULL)) {
        bumper.glow = bumper.glow > dt ? bumper.glow - dt : 0;
        mesh.color.r = bumper.color.r + (1 - bumper.color.r) * bumper.glow;
        mesh.color.g = bumper.color.g + (1 - bumper.color.g) * bumper.glow;
        mesh.color.b = bumper.color.b + (1 - bumper.color.b) * bumper.glow;
    }
}

static void get_score(keel_context *ctx, const void *params, void *result) {
    (void)params;
    *(Score *)result = *(Score *)ctx->state;
}

static void set_score(keel_context *ctx, const void *params, void *result) {
    (void)result;
    *(Score *)ctx->state = *(const Score *)params;
}

static void declare(keel_module *module) {
    keel_component(module, Bumper);
    keel_settings(module, Settings);
    keel_state(module, Score);
    keel_sends(module, Scored);
    keel_on(module, Contact, on_contact);
    keel_system(module, KEEL_UPDATE, fade);
    keel_command(module, KEEL_QUERY, "bumpers.score", "The score so far.", keel_nothing, Score, get_score);
    keel_command(module, KEEL_EDIT, "bumpers.set", "Sets the score.", Score, keel_nothing, set_score);
}

KEEL_MODULE("bumpers", declare);
