/* A Keel module. Compile it again while the game runs, and it is swapped in. */
#include <math.h>

#include "keel.h"

typedef struct {
    float speed;
} Spin;

KEEL_COMPONENT(Spin, "spinner.spin", "Turns its entity about +Y.",
    KEEL_FIELD(speed, "How fast it turns."), KEEL_DEFAULT(90), KEEL_UNIT("deg/s"));

static keel_quat turned(keel_quat q, float degrees) {
    float half = degrees * 3.14159265f / 360, s = sinf(half), c = cosf(half);
    keel_quat result = {q.x * c - q.z * s, q.y * c + q.w * s, q.z * c + q.x * s, q.w * c - q.y * s};
    return result;
}

static void turn(keel_context *ctx) {
    float dt = keel_now(ctx).dt;
    Spin spin;
    keel_transform transform;
    keel_join join = keel_each(ctx);
    keel_reads(&join, Spin, &spin);
    keel_writes(&join, keel_transform, &transform);
    while (keel_next(&join, NULL)) {
        transform.rotation = turned(transform.rotation, spin.speed * dt);
    }
}

static void declare(keel_module *module) {
    keel_component(module, Spin);
    keel_system(module, KEEL_UPDATE, turn);
}

KEEL_MODULE("spinner", declare);
