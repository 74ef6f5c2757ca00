/* Keel's SDK for C11 and C++11: one header, and nothing to link. docs/c.md is the guide.
 *
 *     cc -shared -fPIC -o libspinner.so spinner.c
 *
 * Names that begin with `keeli_` or `KEELI_` are the implementation's, and may change.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */
#ifndef KEEL_H
#define KEEL_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
#include <exception>
#include <type_traits>
#endif

#if defined(__MINGW_PRINTF_FORMAT)
#define KEELI_PRINTF(at) __attribute__((format(__MINGW_PRINTF_FORMAT, at, at + 1)))
#elif defined(__GNUC__)
#define KEELI_PRINTF(at) __attribute__((format(printf, at, at + 1)))
#else
#define KEELI_PRINTF(at)
#endif

/* ==== Data ==== */

typedef struct keel_vec2 { float x; float y; } keel_vec2;
typedef struct keel_vec3 { float x; float y; float z; } keel_vec3;
typedef struct keel_vec4 { float x; float y; float z; float w; } keel_vec4;
/* A rotation. Files and commands spell it in degrees. */
typedef struct keel_quat { float x; float y; float z; float w; } keel_quat;
/* sRGB and a linear alpha, each from 0 to 1. */
typedef struct keel_color { float r; float g; float b; float a; } keel_color;
/* An id that a scene never reuses. Zero is no entity. */
typedef struct keel_entity { uint64_t id; } keel_entity;
/* A path in the project, a handle, or `builtin:NAME`. */
typedef struct keel_asset { char path[256]; } keel_asset;
/* The component `transform`, described already. */
typedef struct keel_transform { keel_vec3 position; keel_quat rotation; keel_vec3 scale; } keel_transform;
/* For a command without parameters or without a result. Pass NULL where a pointer to one is wanted. */
typedef struct keel_nothing { char unused; } keel_nothing;

/* Each describes a struct T, given by its typedef, with a list of the entries below. Keel copies the listed members in
 * and out by name, so a struct may hold only some of a component's or a message's fields, in any order. */
#define KEEL_STRUCT(T, ...) KEELI_TYPE(T, KEELI_PLAIN, "", "", __VA_ARGS__)
#define KEEL_COMPONENT(T, name, doc, ...) KEELI_TYPE(T, KEELI_COMPONENT, name, doc, __VA_ARGS__)
#define KEEL_MESSAGE(T, topic, doc, ...) KEELI_TYPE(T, KEELI_MESSAGE, topic, doc, __VA_ARGS__)

/* A bool, an integer, a float, a double, one of the types above from keel_vec2 to keel_asset, or a char array for text. */
#define KEEL_FIELD(member, doc) KEELI_ONE(KEELI_KIND(KEELI_SELF(member)), member, NULL, NULL, doc)
/* An enum whose values count from zero, with their names: "idle alert". */
#define KEEL_ENUM(member, names, doc) KEELI_ONE(KEELI_ENUM + KEELI_FOUR_BYTES(member), member, NULL, names, doc)
/* A described struct. */
#define KEEL_NESTED(member, T, doc) KEELI_ONE(KEELI_RECORD + KEELI_IS(T, member), member, keeli_type_##T, NULL, doc)
/* An array, and the int or uint32_t member that says how much of it is used. */
#define KEEL_LIST(member, count, doc) KEELI_MANY(KEELI_KIND(KEELI_SELF(member)[0]), member, count, NULL, doc)
#define KEEL_NESTED_LIST(member, count, T, doc) \
    KEELI_MANY(KEELI_RECORD + KEELI_IS(T, member[0]), member, count, keeli_type_##T, doc)

/* Each of these applies to the field before it. Without a default, a field is zero, empty, unrotated or white. */
#define KEEL_DEFAULT(...) KEELI_OPTION(KEELI_DEFAULT, NULL, __VA_ARGS__)
#define KEEL_DEFAULT_TEXT(text) KEELI_OPTION(KEELI_DEFAULT_TEXT, text, 0)
#define KEEL_MIN(number) KEELI_OPTION(KEELI_MIN, NULL, number)
#define KEEL_MAX(number) KEELI_OPTION(KEELI_MAX, NULL, number)
#define KEEL_UNIT(unit) KEELI_OPTION(KEELI_UNIT, unit, 0)
#define KEEL_WAS(former_names) KEELI_OPTION(KEELI_WAS, former_names, 0)
#define KEEL_REQUIRED KEELI_OPTION(KEELI_REQUIRED, NULL, 0)
/* A write to this field leaves a component running. One to any other stops it and starts it again, with its hooks. */
#define KEEL_LIVE KEELI_OPTION(KEELI_LIVE, NULL, 0)

/* Anywhere in the list: the component or the message is outside the simulation. */
#define KEEL_PRESENTATION KEELI_OPTION(KEELI_PRESENTATION, NULL, 0)
/* The whole list, for a component that only marks an entity. */
#define KEEL_NO_FIELDS KEELI_OPTION(KEELI_NOTHING, NULL, 0)

/* Sets the described members of a struct to their defaults. */
#define keel_defaults(T, value) keeli_reset(keeli_type_##T(), KEELI_OUT(T, value))

/* ==== Declaring a module ==== */

typedef struct keel_module keel_module;

/* Passed to each callback, and good only until that returns, on its thread. */
typedef struct keel_context {
    void *state;          /* The struct given to keel_state. */
    const void *settings; /* The struct given to keel_settings. */
} keel_context;

typedef enum keel_phase {
    KEEL_INPUT, KEEL_PRE_UPDATE, KEEL_UPDATE, KEEL_PHYSICS, KEEL_POST_UPDATE, KEEL_FRAME, KEEL_RENDER
} keel_phase;

/* A query changes nothing. An edit changes the simulation from its parameters alone. An effect reaches outside. */
typedef enum keel_command_kind { KEEL_QUERY, KEEL_EDIT, KEEL_EFFECT } keel_command_kind;

typedef void keel_system_fn(keel_context *ctx);
typedef void keel_message_fn(keel_context *ctx, const void *message);
typedef void keel_command_fn(keel_context *ctx, const void *params, void *result);
typedef void keel_hook_fn(keel_context *ctx, keel_entity entity);

/* Exports the module, once in a library. `declare` is a `void (keel_module *)` that calls the functions of this section
 * and does nothing else. State is handed only to a successor of the same name. */
#define KEEL_MODULE(name, declare) KEELI_MODULE(name, declare)

/* Runs in a phase. Only those from KEEL_PRE_UPDATE to KEEL_POST_UPDATE may change the simulation. */
static inline void keel_system(keel_module *module, keel_phase phase, keel_system_fn *system);
/* `start` runs at launch and at each swap, before the state is restored, and `stop` at each end. Either may be NULL. */
static inline void keel_lifecycle(keel_module *module, keel_system_fn *start, keel_system_fn *stop);
/* The described members are saved in snapshots and handed over at a swap. The others start as zero. */
#define keel_state(module, T) keeli_state(module, keeli_type_##T())
/* What the config's `settings` may hold. Editing them swaps the module. */
#define keel_settings(module, T) keeli_settings(module, keeli_type_##T())
/* Brings a component type. Those of other modules can be used without this. */
#define keel_component(module, T) keeli_component(module, keeli_type_##T(), NULL, NULL)
/* The same, with keel_hook_fns for when it starts and stops on an entity. Either may be NULL. A swap fires neither. */
#define keel_hooks(module, T, on_start, on_stop) keeli_component(module, keeli_type_##T(), on_start, on_stop)
/* Allows keel_send. */
#define keel_sends(module, T) keeli_topic(module, keeli_type_##T(), NULL)
/* Has a keel_message_fn receive each message, at the first phase boundary after it is sent. */
#define keel_on(module, T, handler) keeli_topic(module, keeli_type_##T(), handler)
/* Has a keel_command_fn serve a command. The parameters arrive checked, and the result starts at its defaults. */
#define keel_command(module, kind, name, doc, Params, Result, handler) \
    keeli_command(module, kind, name, doc, keeli_type_##Params(), keeli_type_##Result(), handler)

/* ==== In a callback ====
 * A function that fails gives false or zero. The first failure becomes the callback's error: it is logged, or answers the
 * command, or refuses the start. */

typedef enum keel_level { KEEL_LOG_ERROR = 1, KEEL_LOG_WARN, KEEL_LOG_INFO, KEEL_LOG_DEBUG } keel_level;

typedef struct keel_time {
    uint64_t step;  /* How many fixed steps have ended. */
    float dt;       /* The length of a step, in seconds. */
    float frame_dt; /* The wall time since the last frame, which simulation code must not use. */
} keel_time;

/* Fails the callback, and gives false. */
static inline bool keel_fail(keel_context *ctx, const char *format, ...) KEELI_PRINTF(2);
/* Clears the callback's error and gives its text, which lasts until the next failure; NULL if there is none. */
static inline const char *keel_take_error(keel_context *ctx);
static inline void keel_log(keel_context *ctx, keel_level level, const char *format, ...) KEELI_PRINTF(3);
static inline keel_time keel_now(keel_context *ctx);
/* 64 bits that depend only on the game's seed, the stream's name, and how often it has been asked. */
static inline uint64_t keel_random(keel_context *ctx, const char *stream);
#define keel_send(ctx, T, message) keeli_send(ctx, keeli_type_##T(), KEELI_IN(T, message))
/* Runs any module's command. The result may leave fields out. One that comes later, or is null, reads as the defaults. */
#define keel_call(ctx, name, Params, params, Result, result) \
    keeli_call(ctx, name, keeli_type_##Params(), KEELI_IN(Params, params), keeli_type_##Result(), KEELI_OUT(Result, result))

static inline keel_entity keel_spawn(keel_context *ctx);
/* Removes an entity and its descendants when the phase settles. */
static inline bool keel_despawn(keel_context *ctx, keel_entity entity);
/* The first entity with a name. If there is none its id is zero, which is no failure. */
static inline keel_entity keel_find(keel_context *ctx, const char *name);
/* Copies a component out. If the entity lacks it the answer is false, which is no failure. */
#define keel_get(ctx, entity, T, component) keeli_get(ctx, entity, keeli_type_##T(), KEELI_OUT(T, component))
/* Writes the described fields, adding the component if it is missing. */
#define keel_set(ctx, entity, T, component) keeli_set(ctx, entity, keeli_type_##T(), KEELI_IN(T, component))
/* Removes a component when the phase settles. */
#define keel_remove(ctx, entity, T) keeli_remove(ctx, entity, keeli_type_##T())

/* Visits, in order of id, the entities on which some components are all enabled:
 *
 *     keel_join join = keel_each(ctx);
 *     keel_reads(&join, Spin, &spin);
 *     keel_writes(&join, keel_transform, &transform);
 *     while (keel_next(&join, &entity)) { ... }
 */
typedef struct keel_join { struct keeli_join *keeli_open; } keel_join;
static inline keel_join keel_each(keel_context *ctx);
#define keel_reads(join, T, component) keeli_add_term(join, keeli_type_##T(), KEELI_OUT(T, component), false)
#define keel_writes(join, T, component) keeli_add_term(join, keeli_type_##T(), KEELI_OUT(T, component), true)
/* Stores what was written to the structs, and fills them from the next entity. `entity` may be NULL. */
static inline bool keel_next(keel_join *join, keel_entity *entity);
/* Stores likewise, and ends the join. It is needed only where the loop is left early. */
static inline void keel_end(keel_join *join);

/* ==== The boundary ====
 * All that a compiled module and the kernel share. It is frozen, and carries only bytes whose fields and functions are
 * matched by name, so either side may be the newer. A status is zero, or an error's kind with its text in the sink. */

#define KEEL_ABI_MAJOR 1
#define KEEL_ABI_MINOR 0

typedef struct keel_abi_bytes { const uint8_t *start; size_t length; } keel_abi_bytes;

/* Takes an answer, so that neither side frees the other's memory. */
typedef struct keel_abi_sink { void *context; void (*put)(void *context, keel_abi_bytes bytes); } keel_abi_sink;

typedef struct keel_abi_host {
    const void *context;
    uint32_t (*call)(const void *context, uint32_t table, uint64_t provider, uint32_t function, keel_abi_bytes input,
                     const keel_abi_sink *out);
    void (*post)(const void *context, uint32_t topic, keel_abi_bytes message);
    void (*log)(const void *context, uint32_t level, keel_abi_bytes text);
    /* `input` is the type wanted, the type given, and a value of that. */
    uint32_t (*convert)(keel_abi_bytes input, const keel_abi_sink *out);
} keel_abi_host;

typedef struct keel_abi_header {
    uint32_t major;
    uint32_t minor;
    const void *layout; /* NULL, which tells it from a Rust module's header. */
    uint32_t (*describe)(const keel_abi_sink *out);
    uint32_t (*start)(const keel_abi_host *host, void **instance, const keel_abi_sink *out);
    uint32_t (*call)(void *instance, uint32_t entry, keel_abi_bytes input, const keel_abi_sink *out);
    uint32_t (*stop)(void *instance, bool orderly, const keel_abi_sink *out);
} keel_abi_header;

/* ==== The implementation ==== */

/* ---- Descriptions of structs ---- */

enum keeli_kind {
    KEELI_BOOL, KEELI_SIGNED, KEELI_UNSIGNED, KEELI_F32, KEELI_F64, KEELI_VEC2, KEELI_VEC3, KEELI_VEC4, KEELI_ROTATION,
    KEELI_COLOR, KEELI_ENTITY, KEELI_TEXT, KEELI_ASSET, KEELI_ENUM, KEELI_RECORD,
    /* From here on, an entry is an option and not a field. */
    KEELI_NOTHING, KEELI_DEFAULT, KEELI_DEFAULT_TEXT, KEELI_MIN, KEELI_MAX, KEELI_UNIT, KEELI_WAS, KEELI_REQUIRED,
    KEELI_LIVE, KEELI_PRESENTATION
};
enum keeli_role { KEELI_PLAIN, KEELI_COMPONENT, KEELI_MESSAGE };
enum keeli_status { KEELI_OK, KEELI_FAILED, KEELI_INVALID, KEELI_UNSUPPORTED = 4, KEELI_PANICKED = 6 };

typedef struct keeli_field {
    int kind;
    const char *name, *doc;
    size_t offset, size;           /* In a list, the size is one item's. */
    size_t capacity, count_offset; /* Zero outside a list. */
    const struct keeli_type *(*record)(void);
    const char *text;
    double numbers[5];
} keeli_field;

typedef struct keeli_type {
    int role;
    const char *tag, *name, *doc;
    size_t size;
    const keeli_field *first, *end;
} keeli_type;

#define KEELI_SCALARS(X) \
    X(bool, KEELI_BOOL) X(signed char, KEELI_SIGNED) X(short, KEELI_SIGNED) X(int, KEELI_SIGNED) X(long, KEELI_SIGNED) \
    X(long long, KEELI_SIGNED) X(unsigned char, KEELI_UNSIGNED) X(unsigned short, KEELI_UNSIGNED) \
    X(unsigned, KEELI_UNSIGNED) X(unsigned long, KEELI_UNSIGNED) X(unsigned long long, KEELI_UNSIGNED) \
    X(float, KEELI_F32) X(double, KEELI_F64) X(keel_vec2, KEELI_VEC2) X(keel_vec3, KEELI_VEC3) X(keel_vec4, KEELI_VEC4) \
    X(keel_quat, KEELI_ROTATION) X(keel_color, KEELI_COLOR) X(keel_entity, KEELI_ENTITY) X(keel_asset, KEELI_ASSET)

#ifdef __cplusplus
#define KEELI_CASE(T, kind) static constexpr inline int keeli_kind_of(T *) { return kind; }
KEELI_SCALARS(KEELI_CASE)
template <size_t N> static constexpr int keeli_kind_of(char (*)[N]) { return KEELI_TEXT; }
#define KEELI_KIND(value) keeli_kind_of(static_cast<decltype(&(value))>(nullptr))
#define KEELI_IS(T, member) KEELI_ZERO((std::is_same<decltype(&KEELI_SELF(member)), T *>::value))
#define KEELI_COPYABLE(T) static_assert(std::is_trivially_copyable<T>::value, "Keel copies only plain structs")
#define KEELI_EXTERN extern "C"
#else
#define KEELI_CASE(T, kind) T *: kind,
#define KEELI_KIND(value) _Generic(&(value), KEELI_SCALARS(KEELI_CASE) char (*)[sizeof(value)]: KEELI_TEXT)
#define KEELI_IS(T, member) _Generic(&KEELI_SELF(member), T *: 0)
#define KEELI_COPYABLE(T) struct keeli_semicolon
#define KEELI_EXTERN extern
#endif

#define KEELI_ZERO(condition) (0 * (int)sizeof(char[(condition) ? 1 : -1]))
#define KEELI_SELF(member) (((keeli_self *)0)->member)
#define KEELI_FOUR_BYTES(member) KEELI_ZERO(sizeof KEELI_SELF(member) == 4)
#define KEELI_IN(T, pointer) (1 ? (pointer) : (const T *)0)
#define KEELI_OUT(T, pointer) (1 ? (pointer) : (T *)0)
#define KEELI_ONE(kind, member, record, text, doc) \
    {kind, #member, doc, offsetof(keeli_self, member), sizeof KEELI_SELF(member), 0, 0, record, text, {0}}
#define KEELI_MANY(kind, member, count, record, doc) \
    {kind + KEELI_FOUR_BYTES(count), #member, doc, offsetof(keeli_self, member), sizeof KEELI_SELF(member)[0], \
     sizeof KEELI_SELF(member) / sizeof KEELI_SELF(member)[0], offsetof(keeli_self, count), record, NULL, {0}}
/* The 1 makes a colour of three numbers opaque. */
#define KEELI_OPTION(kind, text, ...) {kind, NULL, NULL, 0, 0, 0, 0, NULL, text, {__VA_ARGS__, 1}}
#define KEELI_TYPE(T, role, name, doc, ...) \
    static inline const keeli_type *keeli_type_##T(void) { \
        typedef T keeli_self; \
        static const keeli_field keeli_fields[] = {__VA_ARGS__}; \
        static const keeli_type keeli_described = { \
            role, #T, name, doc, sizeof(keeli_self), keeli_fields, keeli_fields + sizeof keeli_fields / sizeof(keeli_field)}; \
        return &keeli_described; \
    } \
    KEELI_COPYABLE(T)
#define KEELI_EACH_FIELD(field, type) \
    for (const keeli_field *field = (type)->first; field < (type)->end; field++) \
        if (field->kind < KEELI_NOTHING)
#define KEELI_EACH_OPTION(option, field, type) \
    for (const keeli_field *option = (field) + 1; option < (type)->end && option->kind >= KEELI_NOTHING; option++)

KEEL_STRUCT(keel_nothing, KEEL_NO_FIELDS);
KEEL_COMPONENT(keel_transform, "transform", "",
    KEEL_FIELD(position, ""), KEEL_FIELD(rotation, ""), KEEL_FIELD(scale, ""), KEEL_DEFAULT(1, 1, 1));

/* Finds the next of a list of names, and gives its length; zero at the end. */
static inline size_t keeli_word(const char **names) {
    *names += strspn(*names, " ,|");
    return strcspn(*names, " ,|>");
}

static inline uint32_t keeli_word_count(const char *names) {
    uint32_t count = 0;
    for (size_t length; (length = keeli_word(&names)) != 0; names += length) count++;
    return count;
}

/* The packed size, or SIZE_MAX where it varies. */
static inline size_t keeli_packed_size(const keeli_field *field) {
    if (field->capacity || field->kind == KEELI_TEXT || field->kind == KEELI_ASSET) return SIZE_MAX;
    if (!field->record) return field->size;
    size_t total = 0;
    KEELI_EACH_FIELD(part, field->record()) {
        size_t size = keeli_packed_size(part);
        if (size == SIZE_MAX) return SIZE_MAX;
        total += size;
    }
    return total;
}

static inline void keeli_set_numbers(const keeli_field *field, char *at, const double *numbers) {
    if (field->kind == KEELI_F64) {
        memcpy(at, numbers, sizeof(double));
    } else if (field->kind >= KEELI_F32 && field->kind <= KEELI_COLOR) {
        for (size_t part = 0; part < field->size / sizeof(float); part++) ((float *)(void *)at)[part] = (float)numbers[part];
    } else if (field->kind <= KEELI_UNSIGNED || field->kind == KEELI_ENUM) {
        uint64_t whole = numbers[0] < 0 ? (uint64_t)(int64_t)numbers[0] : (uint64_t)numbers[0];
        if (field->kind == KEELI_BOOL) whole = whole != 0;
        memcpy(at, &whole, field->size < sizeof whole ? field->size : sizeof whole);
    }
}

static inline void keeli_reset(const keeli_type *type, void *value) {
    static const double unrotated[] = {0, 0, 0, 1}, white[] = {1, 1, 1, 1};
    KEELI_EACH_FIELD(field, type) {
        char *at = (char *)value + field->offset;
        memset(at, 0, field->size * (field->capacity ? field->capacity : 1));
        if (field->capacity) {
            memset((char *)value + field->count_offset, 0, 4);
            continue;
        }
        if (field->record) keeli_reset(field->record(), at);
        if (field->kind == KEELI_ROTATION) keeli_set_numbers(field, at, unrotated);
        if (field->kind == KEELI_COLOR) keeli_set_numbers(field, at, white);
        KEELI_EACH_OPTION(option, field, type) {
            if (option->kind == KEELI_DEFAULT) keeli_set_numbers(field, at, option->numbers);
            if (option->kind == KEELI_DEFAULT_TEXT) snprintf(at, field->size, "%s", option->text);
        }
    }
}

static inline bool keeli_is_presentation(const keeli_type *type) {
    for (const keeli_field *entry = type->first; entry < type->end; entry++)
        if (entry->kind == KEELI_PRESENTATION) return true;
    return false;
}

/* ---- Bytes: little-endian, without padding ---- */

typedef struct keeli_buffer { uint8_t *start; size_t length, capacity; } keeli_buffer;
typedef struct keeli_reader { const uint8_t *at; size_t left; bool cut_short; } keeli_reader;

static inline void *keeli_allocated(void *memory) {
    if (!memory) abort();
    return memory;
}

static inline void *keeli_zeroed(size_t size) { return keeli_allocated(calloc(1, size + 1)); }

static inline void keeli_put(keeli_buffer *out, const void *bytes, size_t length) {
    if (!length) return;
    if (out->capacity - out->length < length) {
        out->capacity = 2 * (out->length + length) + 256;
        out->start = (uint8_t *)keeli_allocated(realloc(out->start, out->capacity));
    }
    memcpy(out->start + out->length, bytes, length);
    out->length += length;
}

static inline void keeli_put_u8(keeli_buffer *out, uint8_t number) { keeli_put(out, &number, 1); }

static inline void keeli_put_u32(keeli_buffer *out, size_t number) {
    uint32_t narrow = (uint32_t)number;
    keeli_put(out, &narrow, 4);
}

static inline void keeli_put_counted(keeli_buffer *out, const void *bytes, size_t length) {
    keeli_put_u32(out, length);
    keeli_put(out, bytes, length);
}

static inline void keeli_put_text(keeli_buffer *out, const char *text) { keeli_put_counted(out, text, strlen(text)); }

/* Leaves room for a count, and gives its place. */
static inline size_t keeli_put_blank(keeli_buffer *out) {
    keeli_put_u32(out, 0);
    return out->length - 4;
}

static inline void keeli_count(keeli_buffer *out, size_t blank, size_t more) {
    uint32_t count;
    memcpy(&count, out->start + blank, 4);
    count += (uint32_t)more;
    memcpy(out->start + blank, &count, 4);
}

static inline void keeli_count_bytes(keeli_buffer *out, size_t blank) { keeli_count(out, blank, out->length - blank - 4); }

static inline keel_abi_bytes keeli_bytes(const void *start, size_t length) {
    keel_abi_bytes bytes = {(const uint8_t *)(length ? start : ""), length};
    return bytes;
}

static inline keeli_reader keeli_read(const void *start, size_t length) {
    keeli_reader reader = {keeli_bytes(start, length).start, length, false};
    return reader;
}

/* Past the end it gives nothing, and marks the reader. */
static inline keel_abi_bytes keeli_skip(keeli_reader *in, size_t length) {
    if (length > in->left) in->cut_short = true, in->left = length = 0;
    in->at += length, in->left -= length;
    return keeli_bytes(in->at - length, length);
}

static inline void keeli_take(keeli_reader *in, void *into, size_t length) {
    keel_abi_bytes bytes = keeli_skip(in, length);
    if (bytes.length) memcpy(into, bytes.start, length);
}

static inline uint64_t keeli_take_number(keeli_reader *in, size_t length) {
    uint64_t number = 0;
    keeli_take(in, &number, length);
    return number;
}

static inline uint32_t keeli_take_u32(keeli_reader *in) { return (uint32_t)keeli_take_number(in, 4); }
static inline keel_abi_bytes keeli_take_counted(keeli_reader *in) { return keeli_skip(in, keeli_take_u32(in)); }

static inline bool keeli_is_utf8(const uint8_t *text) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    while (*text) {
        uint32_t point = *text++;
        if (point < 0x80) continue;
        if (point < 0xC0 || point > 0xF4) return false;
        int more = point < 0xE0 ? 1 : point < 0xF0 ? 2 : 3;
        point &= 0x3Fu >> more;
        for (int part = 0; part < more; part++) {
            if ((*text & 0xC0) != 0x80) return false;
            point = point << 6 | (*text++ & 0x3Fu);
        }
        if (point < least[more] || point > 0x10FFFF || (point >= 0xD800 && point < 0xE000)) return false;
    }
    return true;
}

/* ---- The module, its instance, and one call into it ---- */

enum keeli_duty { KEELI_RUNS, KEELI_SERVES, KEELI_TALKS, KEELI_BRINGS, KEELI_KEEPS };

/* One thing that `declare` said. The item at position N has the entries 2N and 2N + 1. */
typedef struct keeli_item {
    int duty, variant;
    const char *name, *doc;
    const keeli_type *type, *result;
    keel_system_fn *system;
    keel_command_fn *command;
    keel_message_fn *handler;
    keel_hook_fn *on_start, *on_stop;
} keeli_item;

struct keel_module {
    keeli_item *items;
    size_t count;
    const keeli_type *state, *settings;
    keel_system_fn *start, *stop;
};

typedef struct keeli_shape { const keeli_type *type; keeli_buffer bytes; struct keeli_shape *next; } keeli_shape;

typedef struct keeli_instance {
    keel_module module;
    keel_abi_host host;
    void *state, *settings;
    keeli_buffer who; /* Its name in the config, packed. */
    keeli_shape *shapes;
} keeli_instance;

typedef struct keeli_frame {
    keel_context context;
    keeli_instance *instance;
    keeli_buffer request, answer; /* To the kernel and from it. */
    keeli_buffer output;          /* This call's own answer. */
    void *values[2];              /* The structs that the callback is shown. */
    struct keeli_join *joins;     /* Those still open, the newest first. */
    uint32_t status;
    char error[1024];
} keeli_frame;

static inline keeli_frame *keeli_frame_of(keel_context *ctx) { return (keeli_frame *)(void *)ctx; }

static inline bool keel_fail(keel_context *ctx, const char *format, ...) {
    keeli_frame *frame = keeli_frame_of(ctx);
    if (frame->status) return false;
    char text[sizeof frame->error]; /* An argument may be the last error's text. */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    memcpy(frame->error, text, strlen(text) + 1);
    frame->status = KEELI_FAILED;
    return false;
}

static inline const char *keel_take_error(keel_context *ctx) {
    keeli_frame *frame = keeli_frame_of(ctx);
    if (!frame->status) return NULL;
    frame->status = KEELI_OK;
    return frame->error;
}

static inline bool keeli_has_role(keeli_frame *frame, const keeli_type *type, int role) {
    const char *macro = role == KEELI_COMPONENT ? "KEEL_COMPONENT" : "KEEL_MESSAGE";
    return type->role == role || keel_fail(&frame->context, "`%s` must be described with %s to be used so", type->tag, macro);
}

/* A struct of the callback's, at its defaults. */
static inline void *keeli_value(keeli_frame *frame, int slot, const keeli_type *type) {
    free(frame->values[slot]);
    keeli_reset(type, frame->values[slot] = keeli_zeroed(type->size));
    return frame->values[slot];
}

/* ---- Structs to bytes and back ---- */

#define KEELI_REFUSE(format, ...) keel_fail(&frame->context, "`%s.%s` " format, type->tag, field->name, __VA_ARGS__)

static inline bool keeli_pack(keeli_frame *frame, const keeli_type *type, const void *value, keeli_buffer *out);
static inline bool keeli_unpack(keeli_frame *frame, const keeli_type *type, void *value, keeli_reader *in);

static inline bool keeli_check_enum(keeli_frame *frame, const keeli_type *type, const keeli_field *field, const char *at) {
    int32_t value;
    memcpy(&value, at, 4);
    return (uint32_t)value < keeli_word_count(field->text) || KEELI_REFUSE("is %d, which is none of: %s", (int)value, field->text);
}

static inline bool keeli_pack_field(keeli_frame *frame, const keeli_type *type, const keeli_field *field, const void *value,
                                    keeli_buffer *out) {
    const char *at = (const char *)value + field->offset;
    uint32_t count = 1;
    if (field->capacity) {
        memcpy(&count, (const char *)value + field->count_offset, 4);
        if (count > field->capacity) return KEELI_REFUSE("has a count of %d, and room for %d", (int)count, (int)field->capacity);
        keeli_put_u32(out, count);
    }
    for (; count > 0; count--, at += field->size) {
        if (field->record) {
            if (!keeli_pack(frame, field->record(), at, out)) return false;
        } else if (field->kind == KEELI_TEXT || field->kind == KEELI_ASSET) {
            if (!memchr(at, 0, field->size)) return KEELI_REFUSE("%s", "has no zero at the end of its text");
            if (!keeli_is_utf8((const uint8_t *)at)) return KEELI_REFUSE("%s", "is not UTF-8");
            keeli_put_text(out, at);
        } else {
            if (field->kind == KEELI_ENUM && !keeli_check_enum(frame, type, field, at)) return false;
            keeli_put(out, at, field->size);
        }
    }
    return true;
}

static inline bool keeli_unpack_field(keeli_frame *frame, const keeli_type *type, const keeli_field *field, void *value,
                                      keeli_reader *in) {
    char *at = (char *)value + field->offset;
    uint32_t count = field->capacity ? keeli_take_u32(in) : 1;
    if (field->capacity) {
        if (count > field->capacity) return KEELI_REFUSE("has room for %d items, and got %u", (int)field->capacity, (unsigned)count);
        memcpy((char *)value + field->count_offset, &count, 4);
    }
    for (; count > 0; count--, at += field->size) {
        if (field->record) {
            if (!keeli_unpack(frame, field->record(), at, in)) return false;
        } else if (field->kind == KEELI_TEXT || field->kind == KEELI_ASSET) {
            keel_abi_bytes text = keeli_take_counted(in);
            if (text.length >= field->size)
                return KEELI_REFUSE("has room for %d bytes of text, and got %u", (int)field->size - 1, (unsigned)text.length);
            memcpy(at, text.start, text.length);
            memset(at + text.length, 0, field->size - text.length);
        } else {
            keeli_take(in, at, field->size);
            if (field->kind == KEELI_BOOL) *at = *at != 0;
            if (field->kind == KEELI_ENUM && !keeli_check_enum(frame, type, field, at)) return false;
        }
    }
    return !in->cut_short || KEELI_REFUSE("%s", "got damaged data");
}

static inline bool keeli_pack(keeli_frame *frame, const keeli_type *type, const void *value, keeli_buffer *out) {
    KEELI_EACH_FIELD(field, type) {
        if (!value) return keel_fail(&frame->context, "expected a pointer to a `%s`, found NULL", type->tag);
        if (!keeli_pack_field(frame, type, field, value, out)) return false;
    }
    return true;
}

static inline bool keeli_unpack(keeli_frame *frame, const keeli_type *type, void *value, keeli_reader *in) {
    KEELI_EACH_FIELD(field, type) {
        if (value && !keeli_unpack_field(frame, type, field, value, in)) return false;
    }
    return true;
}

static inline void keeli_skip_struct(const keeli_type *type, keeli_reader *in) {
    KEELI_EACH_FIELD(field, type) {
        for (uint32_t count = field->capacity ? keeli_take_u32(in) : 1; count > 0 && !in->cut_short; count--) {
            if (field->record) keeli_skip_struct(field->record(), in);
            else if (field->kind == KEELI_TEXT || field->kind == KEELI_ASSET) keeli_take_counted(in);
            else keeli_skip(in, field->size);
        }
    }
}

/* ---- Self-describing values, in which manifests and schemas are written ---- */

enum keeli_tag { KEELI_IS_NULL, KEELI_IS_BOOL, KEELI_IS_INT, KEELI_IS_FLOAT, KEELI_IS_TEXT, KEELI_IS_BYTES, KEELI_IS_LIST, KEELI_IS_MAP };

/* A list or a map that is being written. */
typedef struct keeli_parent { keeli_buffer *out; size_t blank; } keeli_parent;

static inline keeli_parent keeli_open(keeli_buffer *out, uint8_t tag) {
    keeli_put_u8(out, tag);
    keeli_parent parent = {out, keeli_put_blank(out)};
    return parent;
}

/* Each of these two starts a part, whose value must follow. */
static inline keeli_buffer *keeli_in_list(keeli_parent list) {
    keeli_count(list.out, list.blank, 1);
    return list.out;
}

static inline keeli_buffer *keeli_at(keeli_parent map, const char *key) {
    keeli_put_text(keeli_in_list(map), key);
    return map.out;
}

static inline keeli_parent keeli_list(keeli_buffer *out) { return keeli_open(out, KEELI_IS_LIST); }
static inline keeli_parent keeli_map(keeli_buffer *out) { return keeli_open(out, KEELI_IS_MAP); }
static inline void keeli_bool(keeli_buffer *out, bool value) { keeli_put_u8(out, KEELI_IS_BOOL), keeli_put_u8(out, value); }
static inline void keeli_int(keeli_buffer *out, uint64_t value) { keeli_put_u8(out, KEELI_IS_INT), keeli_put(out, &value, 8); }
static inline void keeli_float(keeli_buffer *out, double value) { keeli_put_u8(out, KEELI_IS_FLOAT), keeli_put(out, &value, 8); }

static inline void keeli_text(keeli_buffer *out, const char *text) {
    keeli_put_u8(out, KEELI_IS_TEXT);
    keeli_put_text(out, text ? text : "");
}

/* Writes names as a list, and gives what follows them. */
static inline const char *keeli_words(keeli_buffer *out, const char *names) {
    keeli_parent list = keeli_list(out);
    for (size_t length; (length = keeli_word(&names)) != 0; names += length) {
        keeli_put_u8(keeli_in_list(list), KEELI_IS_TEXT);
        keeli_put_counted(out, names, length);
    }
    return names;
}

/* Writes a schema from a short form, and gives what follows it: `{name:type ...}`, `[item]`, `?optional` or `<a b>`. */
static inline const char *keeli_schema(keeli_buffer *out, const char *form) {
    if (*form == '[') return keeli_schema(keeli_at(keeli_map(out), "list"), form + 1) + 1;
    if (*form == '?') return keeli_schema(keeli_at(keeli_map(out), "optional"), form + 1);
    if (*form == '<') return keeli_words(keeli_at(keeli_map(out), "enum"), form + 1) + 1;
    if (*form != '{') {
        keeli_put_u8(out, KEELI_IS_TEXT);
        keeli_put_counted(out, form, strcspn(form, " ]}"));
        return form + strcspn(form, " ]}");
    }
    keeli_parent fields = keeli_map(keeli_at(keeli_map(out), "record"));
    for (form++; *form != '}'; form += *form == ' ') {
        keeli_put_counted(keeli_in_list(fields), form, strcspn(form, ":"));
        form = keeli_schema(out, form + strcspn(form, ":") + 1);
    }
    return form + 1;
}

static inline void keeli_describe(keeli_frame *frame, const keeli_type *type, bool docs, keeli_buffer *out);

static inline void keeli_describe_kind(keeli_frame *frame, const keeli_field *field, bool docs, keeli_buffer *out) {
    static const char *const names[] = {"bool", "i", "u", "f32", "f64", "vec2", "vec3", "vec4", "rotation", "color", "entity",
                                        "string", "asset"};
    char integer[16];
    if (field->capacity) keeli_at(keeli_map(out), "list");
    if (field->record) {
        keeli_describe(frame, field->record(), docs, out);
    } else if (field->kind == KEELI_ENUM) {
        keeli_words(keeli_at(keeli_map(out), "enum"), field->text);
    } else if (field->kind == KEELI_SIGNED || field->kind == KEELI_UNSIGNED) {
        snprintf(integer, sizeof integer, "%c%d", *names[field->kind], (int)field->size * 8);
        keeli_text(out, integer);
    } else {
        keeli_text(out, names[field->kind]);
    }
}

static inline void keeli_describe_options(keeli_frame *frame, const keeli_type *type, const keeli_field *field, keeli_parent map) {
    bool is_text = field->kind == KEELI_TEXT || field->kind == KEELI_ASSET;
    KEELI_EACH_OPTION(option, field, type) {
        bool gives_text = option->kind == KEELI_DEFAULT_TEXT;
        if (option->kind == KEELI_MIN) keeli_float(keeli_at(map, "min"), option->numbers[0]);
        if (option->kind == KEELI_MAX) keeli_float(keeli_at(map, "max"), option->numbers[0]);
        if (option->kind == KEELI_UNIT) keeli_text(keeli_at(map, "unit"), option->text);
        if (option->kind == KEELI_WAS) keeli_words(keeli_at(map, "was"), option->text);
        if (option->kind == KEELI_REQUIRED) keeli_bool(keeli_at(map, "required"), true);
        if (option->kind == KEELI_LIVE) keeli_bool(keeli_at(map, "live"), true);
        if (option->kind != KEELI_DEFAULT && !gives_text) continue;
        if (field->capacity || field->record || field->kind == KEELI_ENTITY) KEELI_REFUSE("%s", "can have no default");
        else if (is_text != gives_text) KEELI_REFUSE("takes its default from %s", is_text ? "KEEL_DEFAULT_TEXT" : "KEEL_DEFAULT");
        else if (is_text && strlen(option->text) >= field->size) KEELI_REFUSE("%s", "has no room for its default");
    }
}

static inline void keeli_describe(keeli_frame *frame, const keeli_type *type, bool docs, keeli_buffer *out) {
    keeli_parent fields = keeli_map(keeli_at(keeli_map(out), "record"));
    void *defaults = keeli_zeroed(type->size);
    keeli_reset(type, defaults);
    KEELI_EACH_FIELD(field, type) {
        keeli_parent map = keeli_map(keeli_at(fields, field->name));
        keeli_describe_kind(frame, field, docs, keeli_at(map, "type"));
        keeli_describe_options(frame, type, field, map);
        if (docs) keeli_text(keeli_at(map, "doc"), field->doc);
        keeli_parent packed = keeli_open(keeli_at(map, "packed_default"), KEELI_IS_BYTES);
        keeli_pack_field(frame, type, field, defaults, out);
        keeli_count_bytes(out, packed.blank);
        for (const keeli_field *earlier = type->first; earlier < field; earlier++)
            if (earlier->name && !strcmp(earlier->name, field->name)) KEELI_REFUSE("%s", "is listed twice");
    }
    free(defaults);
}

/* The world notes which fields were written in 64 bits. */
#define KEELI_MAX_FIELDS 64

static inline void keeli_describe_component(keeli_frame *frame, const keeli_type *type, bool docs, keeli_buffer *out) {
    int count = 0;
    keeli_has_role(frame, type, KEELI_COMPONENT);
    KEELI_EACH_FIELD(field, type) {
        if (++count > KEELI_MAX_FIELDS) KEELI_REFUSE("%s", "is past a component's 64 fields; group some with KEEL_NESTED");
        if (!strcmp(field->name, "enabled")) KEELI_REFUSE("%s", "is part of every component already; name this field otherwise");
    }
    keeli_parent schema = keeli_map(out);
    keeli_text(keeli_at(schema, "name"), type->name);
    keeli_text(keeli_at(schema, "doc"), docs ? type->doc : "");
    keeli_int(keeli_at(schema, "version"), 1);
    keeli_bool(keeli_at(schema, "presentation"), keeli_is_presentation(type));
    keeli_describe(frame, type, docs, keeli_at(schema, "ty"));
}

/* Copies a value, less the fields that a struct doesn't have. Without a type, it copies all. */
static inline void keeli_copy_known(keeli_reader *in, const keeli_type *type, keeli_buffer *out) {
    uint8_t tag = (uint8_t)keeli_take_number(in, 1);
    if (tag < KEELI_IS_LIST) {
        const uint8_t *start = in->at;
        keeli_skip(in, tag == KEELI_IS_NULL ? 0 : tag == KEELI_IS_BOOL ? 1 : tag <= KEELI_IS_FLOAT ? 8 : keeli_take_u32(in));
        keeli_put_u8(out, tag);
        keeli_put(out, start, (size_t)(in->at - start));
        return;
    }
    keeli_parent parent = keeli_open(out, tag);
    for (uint32_t count = keeli_take_u32(in); count > 0 && !in->cut_short; count--) {
        size_t before = out->length;
        const keeli_type *inner = type;
        bool known = true;
        if (tag == KEELI_IS_MAP) {
            keel_abi_bytes key = keeli_take_counted(in);
            keeli_put_counted(out, key.start, key.length);
            known = !type, inner = NULL;
            if (type) {
                KEELI_EACH_FIELD(field, type) {
                    if (strlen(field->name) != key.length || memcmp(field->name, key.start, key.length)) continue;
                    known = true, inner = field->record ? field->record() : NULL;
                }
            }
        }
        keeli_copy_known(in, inner, out);
        if (known) keeli_in_list(parent);
        else out->length = before;
    }
}

/* ---- Calls to the kernel and the world ---- */

typedef struct keeli_signature { const char *name, *params, *result; } keeli_signature;

enum keeli_function {
    KEELI_LAUNCH, KEELI_SETTINGS, KEELI_TIME, KEELI_SEND, KEELI_COMMAND,
    KEELI_SPAWN, KEELI_DESPAWN, KEELI_NAMED, KEELI_READ, KEELI_WRITE, KEELI_REMOVE, KEELI_RANDOM, KEELI_LEASE, KEELI_RELEASE,
    KEELI_HOOK, KEELI_MIGRATE, KEELI_FUNCTIONS
};

/* Writes a service's table, with the functions from `first` up to `end`. */
static inline void keeli_table(keeli_buffer *out, const char *service, int first, int end) {
    static const keeli_signature signatures[KEELI_FUNCTIONS] = {
        {"launch", "{}", "{module:string}"},
        {"settings", "{}", "bytes"},
        {"time", "{}", "{step:u64 dt:f32 frame_dt:f32}"},
        {"send", "{topic:u32 count:u32 messages:bytes}", "{}"},
        {"command", "{name:string params:any}", "{value:any}"},
        {"spawn", "{count:u32}", "entity"},
        {"despawn", "{entities:[entity]}", "{}"},
        {"named", "{name:string}", "[entity]"},
        {"read", "{shape:bytes entities:[entity]}", "bytes"},
        {"write", "{who:string shape:bytes entities:[entity] rows:bytes}", "{}"},
        {"remove", "{component:string entity:entity}", "{}"},
        {"random", "{stream:string}", "u64"},
        {"lease", "{terms:[{shape:bytes mutable:bool optional:bool}] active_only:bool}",
         "{id:u32 runs:u64 run_count:u32 entities:u64 terms:[{fields:[u64] watched:bool}]}"},
        {"release", "{who:string lease:u32 written:[{rows:bytes cells:bytes}]}", "{}"},
        {"hook", "{hook:<start stop live dependency> entities:[entity]}", "[{error:?string pass_on:bool}]"},
        {"migrate", "{from:u32 components:[any]}", "[any]"},
    };
    keeli_parent table = keeli_map(out);
    keeli_text(keeli_at(table, "service"), service);
    keeli_int(keeli_at(table, "version"), 1);
    keeli_parent functions = keeli_list(keeli_at(table, "functions"));
    for (int at = first; at < end; at++) {
        keeli_parent function = keeli_map(keeli_in_list(functions));
        keeli_text(keeli_at(function, "name"), signatures[at].name);
        keeli_schema(keeli_at(function, "params"), signatures[at].params);
        keeli_schema(keeli_at(function, "result"), signatures[at].result);
    }
}

static inline void keeli_collect(void *buffer, keel_abi_bytes bytes) { keeli_put((keeli_buffer *)buffer, bytes.start, bytes.length); }

static inline keeli_buffer *keeli_request(keeli_frame *frame) {
    frame->request.length = 0;
    return &frame->request;
}

/* Sends the request to a function, or with none of them to the kernel's converter. */
static inline bool keeli_ask(keeli_frame *frame, int function, keeli_reader *answer) {
    const keel_abi_host *host = &frame->instance->host;
    keel_abi_bytes input = keeli_bytes(frame->request.start, frame->request.length);
    keel_abi_sink sink = {&frame->answer, keeli_collect};
    uint32_t table = function >= KEELI_SPAWN, position = (uint32_t)(table ? function - KEELI_SPAWN : function);
    frame->answer.length = 0;
    uint32_t status = function == KEELI_FUNCTIONS ? host->convert(input, &sink)
                                                  : host->call(host->context, table, 0, position, input, &sink);
    keeli_reader reader = keeli_read(frame->answer.start, frame->answer.length);
    if (status && !frame->status) {
        keel_fail(&frame->context, "%.*s", (int)reader.left, (const char *)reader.at);
        frame->status = status;
    }
    if (answer) *answer = status ? keeli_read(NULL, 0) : reader;
    return !status;
}

/* Fills a struct from a value, checking it as a file's would be. */
static inline bool keeli_from_value(keeli_frame *frame, keeli_reader in, bool strict, const keeli_type *type, void *value) {
    keeli_describe(frame, type, false, keeli_request(frame));
    keeli_text(&frame->request, "any");
    keeli_copy_known(&in, strict ? NULL : type, &frame->request);
    return keeli_ask(frame, KEELI_FUNCTIONS, &in) && keeli_unpack(frame, type, value, &in);
}

/* Leaves a struct's value in the answer. */
static inline bool keeli_to_value(keeli_frame *frame, const keeli_type *type, const void *value) {
    keeli_text(keeli_request(frame), "any");
    keeli_describe(frame, type, false, &frame->request);
    return keeli_pack(frame, type, value, &frame->request) && keeli_ask(frame, KEELI_FUNCTIONS, NULL);
}

static inline void keel_log(keel_context *ctx, keel_level level, const char *format, ...) {
    const keel_abi_host *host = &keeli_frame_of(ctx)->instance->host;
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    host->log(host->context, (uint32_t)level, keeli_bytes(text, strlen(text)));
}

static inline keel_time keel_now(keel_context *ctx) {
    keeli_frame *frame = keeli_frame_of(ctx);
    keel_time time = {0, 0, 0};
    keeli_reader in;
    keeli_request(frame);
    keeli_ask(frame, KEELI_TIME, &in);
    keeli_take(&in, &time.step, 8), keeli_take(&in, &time.dt, 4), keeli_take(&in, &time.frame_dt, 4);
    return time;
}

static inline bool keeli_send(keel_context *ctx, const keeli_type *type, const void *message) {
    keeli_frame *frame = keeli_frame_of(ctx);
    const keel_module *module = &frame->instance->module;
    size_t topic = 0;
    for (const keeli_item *item = module->items; item != module->items + module->count; item++) {
        if (item->duty != KEELI_TALKS) continue;
        /* By its typedef, since each source file has its own copy of a description. */
        if (strcmp(item->type->tag, type->tag) || strcmp(item->type->name, type->name)) {
            topic++;
            continue;
        }
        keeli_buffer *out = keeli_request(frame);
        keeli_put_u32(out, topic), keeli_put_u32(out, 1);
        size_t blank = keeli_put_blank(out);
        if (!keeli_pack(frame, type, message, out)) return false;
        keeli_count_bytes(out, blank);
        return keeli_ask(frame, KEELI_SEND, NULL);
    }
    return keel_fail(ctx, "the module sends `%s` without declaring it; add keel_sends(module, %s)", type->name, type->tag);
}

static inline bool keeli_call(keel_context *ctx, const char *name, const keeli_type *params_type, const void *params,
                              const keeli_type *result_type, void *result) {
    keeli_frame *frame = keeli_frame_of(ctx);
    keeli_reader in;
    if (!keeli_to_value(frame, params_type, params)) return false;
    keeli_put_text(keeli_request(frame), name);
    keeli_put(&frame->request, frame->answer.start, frame->answer.length);
    return keeli_ask(frame, KEELI_COMMAND, &in) && (!result || keeli_from_value(frame, in, false, result_type, result));
}

static inline uint64_t keel_random(keel_context *ctx, const char *stream) {
    keeli_reader in;
    keeli_put_text(keeli_request(keeli_frame_of(ctx)), stream);
    keeli_ask(keeli_frame_of(ctx), KEELI_RANDOM, &in);
    return keeli_take_number(&in, 8);
}

static inline keel_entity keel_spawn(keel_context *ctx) {
    keeli_reader in;
    keeli_put_u32(keeli_request(keeli_frame_of(ctx)), 1);
    keeli_ask(keeli_frame_of(ctx), KEELI_SPAWN, &in);
    keel_entity entity = {keeli_take_number(&in, 8)};
    return entity;
}

static inline void keeli_put_entities(keeli_buffer *out, keel_entity only) { keeli_put_u32(out, 1), keeli_put(out, &only.id, 8); }

static inline bool keel_despawn(keel_context *ctx, keel_entity entity) {
    keeli_put_entities(keeli_request(keeli_frame_of(ctx)), entity);
    return keeli_ask(keeli_frame_of(ctx), KEELI_DESPAWN, NULL);
}

static inline keel_entity keel_find(keel_context *ctx, const char *name) {
    keeli_reader in;
    keeli_put_text(keeli_request(keeli_frame_of(ctx)), name);
    keeli_ask(keeli_frame_of(ctx), KEELI_NAMED, &in);
    keeli_take_u32(&in);
    keel_entity entity = {keeli_take_number(&in, 8)};
    return entity;
}

/* Adds a component's description to the request. The world binds its fields to the stored ones. */
static inline bool keeli_put_shape(keeli_frame *frame, const keeli_type *type) {
    keeli_shape *shape = frame->instance->shapes;
    while (shape && shape->type != type) shape = shape->next;
    if (!shape) {
        keeli_frame apart;
        keeli_buffer bytes = {NULL, 0, 0};
        apart.status = KEELI_OK;
        keeli_describe_component(&apart, type, false, &bytes);
        if (apart.status) return free(bytes.start), keel_fail(&frame->context, "%s", apart.error);
        shape = (keeli_shape *)keeli_zeroed(sizeof *shape);
        shape->type = type, shape->bytes = bytes, shape->next = frame->instance->shapes;
        frame->instance->shapes = shape;
    }
    keeli_put_counted(&frame->request, shape->bytes.start, shape->bytes.length);
    return true;
}

static inline bool keeli_get(keel_context *ctx, keel_entity entity, const keeli_type *type, void *component) {
    keeli_frame *frame = keeli_frame_of(ctx);
    keeli_buffer *out = keeli_request(frame);
    keeli_reader in;
    if (!keeli_put_shape(frame, type)) return false;
    keeli_put_entities(out, entity);
    keeli_ask(frame, KEELI_READ, &in);
    keeli_take_u32(&in);
    return keeli_take_number(&in, 1) && keeli_unpack(frame, type, component, &in);
}

static inline bool keeli_set(keel_context *ctx, keel_entity entity, const keeli_type *type, const void *component) {
    keeli_frame *frame = keeli_frame_of(ctx);
    keeli_buffer *out = keeli_request(frame);
    keeli_put(out, frame->instance->who.start, frame->instance->who.length);
    if (!keeli_put_shape(frame, type)) return false;
    keeli_put_entities(out, entity);
    size_t blank = keeli_put_blank(out);
    if (!keeli_pack(frame, type, component, out)) return false;
    keeli_count_bytes(out, blank);
    return keeli_ask(frame, KEELI_WRITE, NULL);
}

static inline bool keeli_remove(keel_context *ctx, keel_entity entity, const keeli_type *type) {
    keeli_frame *frame = keeli_frame_of(ctx);
    keeli_put_text(keeli_request(frame), type->name);
    keeli_put(&frame->request, &entity.id, 8);
    return keeli_has_role(frame, type, KEELI_COMPONENT) && keeli_ask(frame, KEELI_REMOVE, NULL);
}

/* ---- Joins, over columns that the world lends ---- */

#define KEELI_MAX_TERMS 8

/* One field's values by row: packed if they have one size, else an address and a length each. */
typedef struct keeli_column { const keeli_field *field; uint8_t *cells; size_t size; bool plain; } keeli_column;

typedef struct keeli_term {
    const keeli_type *type;
    void *value;
    bool writes, watched;
    uint32_t row, column_count;
    keeli_column *columns;
    keeli_buffer rows, cells; /* What was written, for the release. */
} keeli_term;

typedef struct keeli_join {
    keeli_frame *frame;
    struct keeli_join *older;
    bool leased, visiting;
    uint32_t lease, runs_left, offset, term_count;
    const uint32_t *run; /* A length, and each term's first row. */
    const uint64_t *entities;
    keeli_term terms[KEELI_MAX_TERMS];
} keeli_join;

static inline keel_join keel_each(keel_context *ctx) {
    keel_join join = {(keeli_join *)keeli_zeroed(sizeof(keeli_join))};
    keeli_frame *frame = keeli_frame_of(ctx);
    join.keeli_open->frame = frame, join.keeli_open->older = frame->joins;
    frame->joins = join.keeli_open;
    return join;
}

static inline void keeli_release(keeli_join *join) {
    keeli_frame *frame = join->frame;
    keeli_buffer *out = keeli_request(frame);
    keeli_put(out, frame->instance->who.start, frame->instance->who.length);
    keeli_put_u32(out, join->lease), keeli_put_u32(out, join->term_count);
    for (keeli_term *term = join->terms; term < join->terms + join->term_count; term++) {
        keeli_put_counted(out, term->rows.start, term->rows.length);
        keeli_put_counted(out, term->cells.start, term->cells.length);
        free(term->rows.start), free(term->cells.start), free(term->columns);
    }
    if (join->leased) keeli_ask(frame, KEELI_RELEASE, NULL);
    keeli_join **link = &frame->joins;
    while (*link != join) link = &(*link)->older;
    *link = join->older;
    free(join);
}

static inline void keeli_add_term(keel_join *handle, const keeli_type *type, void *value, bool writes) {
    keeli_join *join = handle->keeli_open;
    if (!join) return;
    if (join->leased || join->term_count == KEELI_MAX_TERMS) {
        keel_fail(&join->frame->context, "`%s`: a join takes up to 8 components, all before keel_next", type->tag);
        keel_end(handle);
        return;
    }
    keeli_term *term = &join->terms[join->term_count++];
    term->type = type, term->value = value, term->writes = writes && value;
}

static inline bool keeli_lease(keeli_join *join) {
    keeli_buffer *out = keeli_request(join->frame);
    keeli_term *end = join->terms + join->term_count;
    keeli_reader in;
    keeli_put_u32(out, join->term_count);
    for (keeli_term *term = join->terms; term < end; term++) {
        if (!keeli_put_shape(join->frame, term->type)) return false;
        keeli_put_u8(out, term->writes), keeli_put_u8(out, false);
    }
    keeli_put_u8(out, false);
    if (!keeli_ask(join->frame, KEELI_LEASE, &in)) return false;
    join->lease = keeli_take_u32(&in);
    join->run = (const uint32_t *)(uintptr_t)keeli_take_number(&in, 8);
    join->runs_left = keeli_take_u32(&in);
    join->entities = (const uint64_t *)(uintptr_t)keeli_take_number(&in, 8);
    keeli_take_u32(&in);
    for (keeli_term *term = join->terms; term < end; term++) {
        term->columns = (keeli_column *)keeli_zeroed(keeli_take_u32(&in) * sizeof(keeli_column));
        KEELI_EACH_FIELD(field, term->type) {
            keeli_column column = {field, (uint8_t *)(uintptr_t)keeli_take_number(&in, 8), keeli_packed_size(field), false};
            column.plain = column.size != SIZE_MAX && field->kind < KEELI_TEXT;
            if (term->value) term->columns[term->column_count++] = column;
        }
        term->watched = keeli_take_number(&in, 1) != 0;
    }
    return join->leased = true;
}

static inline keeli_reader keeli_cell(const keeli_column *column, size_t row) {
    if (column->size != SIZE_MAX) return keeli_read(column->cells + row * column->size, column->size);
    const uintptr_t *span = (const uintptr_t *)(void *)column->cells + 2 * row;
    return keeli_read((const void *)span[0], span[1]);
}

static inline bool keeli_load(keeli_frame *frame, const keeli_term *term) {
    for (const keeli_column *column = term->columns; column < term->columns + term->column_count; column++) {
        keeli_reader cell = keeli_cell(column, term->row);
        if (column->plain) memcpy((char *)term->value + column->field->offset, cell.at, cell.left);
        else if (!keeli_unpack_field(frame, term->type, column->field, term->value, &cell)) return false;
    }
    return true;
}

/* Writes the fields that differ. One that is refused stays as it was. */
static inline bool keeli_store(keeli_frame *frame, keeli_term *term) {
    uint64_t changed = 0;
    bool whole = true;
    for (uint32_t at = 0; at < term->column_count; at++) {
        const keeli_column *column = &term->columns[at];
        keeli_reader cell = keeli_cell(column, term->row);
        keel_abi_bytes now = keeli_bytes((char *)term->value + column->field->offset, column->size);
        if (!column->plain) {
            if (!keeli_pack_field(frame, term->type, column->field, term->value, keeli_request(frame))) {
                whole = false;
                continue;
            }
            now = keeli_bytes(frame->request.start, frame->request.length);
        }
        if (now.length == cell.left && !memcmp(now.start, cell.at, now.length)) continue;
        changed |= (uint64_t)1 << at;
        if (column->size != SIZE_MAX) {
            memcpy(column->cells + term->row * column->size, now.start, now.length);
        } else {
            keeli_put_u32(&term->cells, term->row), keeli_put_u32(&term->cells, at);
            keeli_put(&term->cells, now.start, now.length);
        }
    }
    if (changed && term->watched) keeli_put_u32(&term->rows, term->row), keeli_put(&term->rows, &changed, 8);
    return whole;
}

static inline bool keeli_leave_row(keeli_join *join) {
    bool whole = true;
    for (keeli_term *term = join->terms; join->visiting && term < join->terms + join->term_count; term++)
        if (term->writes && !keeli_store(join->frame, term)) whole = false;
    join->visiting = false;
    return whole;
}

static inline bool keeli_enter_row(keeli_join *join, keel_entity *entity) {
    while (join->runs_left && join->offset == join->run[0]) join->run += join->term_count + 1, join->runs_left--, join->offset = 0;
    if (!join->runs_left) return false;
    for (uint32_t at = 0; at < join->term_count; at++) {
        join->terms[at].row = join->run[1 + at] + join->offset;
        if (!keeli_load(join->frame, &join->terms[at])) return false;
    }
    if (entity) entity->id = join->entities[join->terms[0].row];
    join->offset++;
    return join->visiting = true;
}

static inline bool keel_next(keel_join *handle, keel_entity *entity) {
    keeli_join *join = handle->keeli_open;
    if (join && (join->leased || keeli_lease(join)) && keeli_leave_row(join) && keeli_enter_row(join, entity)) return true;
    keel_end(handle);
    return false;
}

static inline void keel_end(keel_join *handle) {
    if (!handle->keeli_open) return;
    keeli_leave_row(handle->keeli_open);
    keeli_release(handle->keeli_open);
    handle->keeli_open = NULL;
}

/* After a callback. Its structs are gone, so what it last wrote to them cannot be stored. */
static inline void keeli_close_joins(keeli_frame *frame) {
    while (frame->joins) {
        if (frame->joins->visiting)
            keel_fail(&frame->context, "a join was left in mid-loop; call keel_end after `break` or before `return`");
        keeli_release(frame->joins);
    }
}

/* ---- Declarations, and the manifest that they make ---- */

static inline keeli_item *keeli_add(keel_module *module, int duty, const keeli_type *type) {
    module->items = (keeli_item *)keeli_allocated(realloc(module->items, (module->count + 1) * sizeof(keeli_item)));
    keeli_item *item = (keeli_item *)memset(&module->items[module->count++], 0, sizeof(keeli_item));
    item->duty = duty, item->type = type;
    return item;
}

static inline void keel_system(keel_module *module, keel_phase phase, keel_system_fn *system) {
    keeli_item *item = keeli_add(module, KEELI_RUNS, NULL);
    item->variant = (int)phase, item->system = system;
}

static inline void keel_lifecycle(keel_module *module, keel_system_fn *start, keel_system_fn *stop) {
    module->start = start, module->stop = stop;
}

static inline void keeli_state(keel_module *module, const keeli_type *type) { keeli_add(module, KEELI_KEEPS, module->state = type); }
static inline void keeli_settings(keel_module *module, const keeli_type *type) { module->settings = type; }

static inline void keeli_component(keel_module *module, const keeli_type *type, keel_hook_fn *on_start, keel_hook_fn *on_stop) {
    keeli_item *item = NULL;
    for (size_t at = 0; at < module->count; at++)
        if (module->items[at].duty == KEELI_BRINGS && !strcmp(module->items[at].type->tag, type->tag)) item = &module->items[at];
    if (!item) item = keeli_add(module, KEELI_BRINGS, type);
    if (on_start || on_stop) item->on_start = on_start, item->on_stop = on_stop;
}

static inline void keeli_topic(keel_module *module, const keeli_type *type, keel_message_fn *handler) {
    keeli_add(module, KEELI_TALKS, type)->handler = handler;
}

static inline void keeli_command(keel_module *module, keel_command_kind kind, const char *name, const char *doc,
                                 const keeli_type *params, const keeli_type *result, keel_command_fn *handler) {
    keeli_item *item = keeli_add(module, KEELI_SERVES, params);
    item->variant = (int)kind, item->name = name, item->doc = doc, item->result = result, item->command = handler;
}

static inline void keeli_describe_item(keeli_frame *frame, const keeli_item *item, size_t entry, keeli_parent map) {
    static const char *const phases[] = {"input", "pre_update", "update", "physics", "post_update", "frame", "render"};
    static const char *const kinds[] = {"query", "edit", "effect"};
    if (item->duty == KEELI_RUNS) {
        keeli_text(keeli_at(map, "phase"), phases[item->variant]);
    } else if (item->duty == KEELI_SERVES) {
        keeli_text(keeli_at(map, "name"), item->name);
        keeli_text(keeli_at(map, "doc"), item->doc);
        keeli_text(keeli_at(map, "kind"), kinds[item->variant]);
        keeli_describe(frame, item->type, true, keeli_at(map, "params"));
    } else if (item->duty == KEELI_BRINGS) {
        keeli_table(keeli_at(map, "table"), "world.component", KEELI_HOOK, KEELI_FUNCTIONS);
        keeli_text(keeli_at(map, "extension"), item->type->name);
        keeli_parent info = keeli_map(keeli_at(map, "info"));
        keeli_describe_component(frame, item->type, true, keeli_at(info, "schema"));
        keeli_bool(keeli_at(info, "hooks"), item->on_start || item->on_stop);
    } else {
        keeli_has_role(frame, item->type, KEELI_MESSAGE);
        keeli_text(keeli_at(map, "name"), item->type->name);
        keeli_text(keeli_at(map, "doc"), item->type->doc);
        keeli_bool(keeli_at(map, "presentation"), keeli_is_presentation(item->type));
        keeli_describe(frame, item->type, true, keeli_at(map, "ty"));
        if (item->handler) keeli_int(keeli_in_list(keeli_list(keeli_at(map, "handlers"))), entry);
        return;
    }
    keeli_int(keeli_at(map, "entry"), entry);
}

static inline void keeli_describe_state(keeli_frame *frame, const keel_module *module, keeli_parent manifest) {
    for (size_t at = 0; at < module->count; at++) {
        if (module->items[at].duty != KEELI_KEEPS) continue;
        if (module->items[at].type != module->state) keel_fail(&frame->context, "a module has one state; group both in a struct");
        /* Only to find its faults now, and not at the first swap. */
        keeli_describe(frame, module->state, false, keeli_request(frame));
        keeli_parent entries = keeli_map(keeli_at(manifest, "simulation_state"));
        keeli_int(keeli_at(entries, "save"), 2 * at);
        keeli_int(keeli_at(entries, "restore"), 2 * at + 1);
        return;
    }
}

static inline void keeli_manifest(keeli_frame *frame, const char *name, const keel_module *module) {
    static const char *const lists[] = {"systems", "commands", "topics", "exports"};
    keeli_parent manifest = keeli_map(&frame->output);
    bool brings_components = false;
    keeli_text(keeli_at(manifest, "name"), name);
    if (module->settings) keeli_describe(frame, module->settings, true, keeli_at(manifest, "settings"));
    keeli_describe_state(frame, module, manifest);
    for (int duty = KEELI_RUNS; duty <= KEELI_BRINGS; duty++) {
        keeli_parent list = keeli_list(keeli_at(manifest, lists[duty]));
        for (size_t at = 0; at < module->count; at++) {
            if (module->items[at].duty != duty) continue;
            keeli_describe_item(frame, &module->items[at], 2 * at, keeli_map(keeli_in_list(list)));
            brings_components = duty == KEELI_BRINGS;
        }
    }
    keeli_parent imports = keeli_list(keeli_at(manifest, "imports"));
    keeli_table(keeli_at(keeli_map(keeli_in_list(imports)), "table"), "kernel", KEELI_LAUNCH, KEELI_SPAWN);
    keeli_parent world = keeli_map(keeli_in_list(imports));
    keeli_table(keeli_at(world, "table"), "world", KEELI_SPAWN, KEELI_HOOK);
    keeli_bool(keeli_at(world, "required"), brings_components);
}

/* ---- Calls from the kernel ---- */

static inline void keeli_serve(keeli_frame *frame, const keeli_item *item, keeli_reader in) {
    void *params = keeli_value(frame, 0, item->type), *result = keeli_value(frame, 1, item->result);
    keeli_skip(&in, 8); /* The ticket. */
    if (!keeli_from_value(frame, in, true, item->type, params)) return;
    item->command(&frame->context, params, result);
    if (frame->status || !keeli_to_value(frame, item->result, result)) return;
    keeli_put_u8(&frame->output, true);
    keeli_put(&frame->output, frame->answer.start, frame->answer.length);
}

static inline void keeli_deliver(keeli_frame *frame, const keeli_item *item, keeli_reader in) {
    void *message = keeli_value(frame, 0, item->type);
    for (uint32_t count = keeli_take_u32(&in); count > 0 && !in.cut_short; count--) {
        /* One message that doesn't fit must not cost the others their delivery. */
        keeli_reader one = in;
        keeli_skip_struct(item->type, &in);
        if (keeli_unpack(frame, item->type, message, &one)) item->handler(&frame->context, message);
        keeli_close_joins(frame);
    }
}

static inline void keeli_run_hooks(keeli_frame *frame, const keeli_item *item, keeli_reader in) {
    uint32_t which = keeli_take_u32(&in), count = keeli_take_u32(&in);
    keel_hook_fn *hook = which == 0 ? item->on_start : which == 1 ? item->on_stop : NULL;
    for (keeli_put_u32(&frame->output, count); count > 0; count--) {
        keel_entity entity = {keeli_take_number(&in, 8)};
        if (hook) hook(&frame->context, entity);
        keeli_close_joins(frame);
        char *error = keel_take_error(&frame->context) ? frame->error : NULL;
        if (error && which == 1) keel_log(&frame->context, KEEL_LOG_ERROR, "%s", error);
        keeli_put_u8(&frame->output, error != NULL);
        if (error) keeli_put_text(&frame->output, keeli_is_utf8((uint8_t *)error) ? error : "its hook failed");
        keeli_put_u8(&frame->output, error == NULL);
    }
}

/* Saved state is its schema and then its bytes, as a Rust module's is. */
static inline void keeli_keep(keeli_frame *frame, const keeli_type *type, bool restores, keeli_reader in) {
    keeli_describe(frame, type, false, restores ? keeli_request(frame) : &frame->output);
    if (!restores) {
        /* As after a panic: a module that ran on could never be swapped for its fix. */
        if (!keeli_pack(frame, type, frame->context.state, &frame->output))
            keel_fail(&frame->context, "has a faulty state: %s", keel_take_error(&frame->context)), frame->status = KEELI_PANICKED;
        return;
    }
    keeli_put(&frame->request, in.at, in.left);
    if (!keeli_ask(frame, KEELI_FUNCTIONS, &in) || !keeli_unpack(frame, type, frame->context.state, &in))
        frame->status = KEELI_UNSUPPORTED;
}

static inline void keeli_dispatch(keeli_frame *frame, uint32_t entry, keeli_reader in) {
    const keeli_item *item = &frame->instance->module.items[entry / 2];
    if (item->duty == KEELI_RUNS) item->system(&frame->context);
    else if (item->duty == KEELI_SERVES) keeli_serve(frame, item, in);
    else if (item->duty == KEELI_TALKS) keeli_deliver(frame, item, in);
    else if (item->duty == KEELI_KEEPS) keeli_keep(frame, item->type, entry % 2 == 1, in);
    else if (entry % 2 == 0) keeli_run_hooks(frame, item, in);
    else keeli_take_u32(&in), keeli_put(&frame->output, in.at, in.left); /* A migration leaves the fields as they are. */
}

static inline void keeli_begin(keeli_frame *frame, keeli_instance *instance) {
    memset(frame, 0, offsetof(keeli_frame, error));
    frame->instance = instance;
    frame->context.state = instance->state, frame->context.settings = instance->settings;
}

static inline uint32_t keeli_finish(keeli_frame *frame, const keel_abi_sink *out) {
    keeli_close_joins(frame);
    if (frame->status) out->put(out->context, keeli_bytes(frame->error, strlen(frame->error)));
    else if (frame->output.length) out->put(out->context, keeli_bytes(frame->output.start, frame->output.length));
    free(frame->request.start), free(frame->answer.start), free(frame->output.start);
    free(frame->values[0]), free(frame->values[1]);
    return frame->status;
}

/* An exception must not reach the kernel, which treats it as it does a panic. */
#if defined(__cplusplus) && (defined(__cpp_exceptions) || defined(_CPPUNWIND))
static inline void keeli_threw(keeli_frame *frame, const char *what) {
    frame->status = KEELI_OK;
    keel_fail(&frame->context, "threw an exception: %s", what);
    frame->status = KEELI_PANICKED;
}
#define KEELI_GUARDED(frame, work) \
    try { work; } \
    catch (const std::exception &exception) { keeli_threw(frame, exception.what()); } \
    catch (...) { keeli_threw(frame, "of an unknown type"); }
#else
#define KEELI_GUARDED(frame, work) work;
#endif

static inline void keeli_free(keeli_instance *instance) {
    for (keeli_shape *shape; (shape = instance->shapes) != NULL; free(shape)) instance->shapes = shape->next, free(shape->bytes.start);
    free(instance->module.items), free(instance->state), free(instance->settings), free(instance->who.start), free(instance);
}

static inline uint32_t keeli_on_describe(const char *name, void (*declare)(keel_module *), const keel_abi_sink *out) {
    keeli_instance *instance = (keeli_instance *)keeli_zeroed(sizeof *instance);
    keeli_frame frame;
    keeli_begin(&frame, instance);
    KEELI_GUARDED(&frame, declare(&instance->module); keeli_manifest(&frame, name, &instance->module))
    keeli_free(instance);
    return keeli_finish(&frame, out);
}

static inline void keeli_start(keeli_frame *frame, keeli_instance *instance) {
    const keel_module *module = &instance->module;
    keeli_reader in;
    if (!keeli_ask(frame, KEELI_LAUNCH, &in)) return;
    keeli_put(&instance->who, in.at, in.left);
    if (module->state) keeli_reset(module->state, frame->context.state = instance->state = keeli_zeroed(module->state->size));
    if (module->settings) {
        frame->context.settings = instance->settings = keeli_zeroed(module->settings->size);
        if (!keeli_ask(frame, KEELI_SETTINGS, &in)) return;
        keeli_take_u32(&in);
        if (!keeli_unpack(frame, module->settings, instance->settings, &in)) return;
    }
    if (module->start) module->start(&frame->context);
}

static inline uint32_t keeli_on_start(void (*declare)(keel_module *), const keel_abi_host *host, void **started,
                                      const keel_abi_sink *out) {
    keeli_instance *instance = (keeli_instance *)keeli_zeroed(sizeof *instance);
    keeli_frame frame;
    instance->host = *host;
    keeli_begin(&frame, instance);
    KEELI_GUARDED(&frame, declare(&instance->module); keeli_start(&frame, instance))
    uint32_t status = keeli_finish(&frame, out);
    if (status) keeli_free(instance);
    else *started = instance;
    return status;
}

static inline uint32_t keeli_on_call(void *instance, uint32_t entry, keel_abi_bytes input, const keel_abi_sink *out) {
    keeli_frame frame;
    keeli_begin(&frame, (keeli_instance *)instance);
    KEELI_GUARDED(&frame, keeli_dispatch(&frame, entry, keeli_read(input.start, input.length)))
    return keeli_finish(&frame, out);
}

static inline uint32_t keeli_on_stop(void *stopped, bool orderly, const keel_abi_sink *out) {
    keeli_instance *instance = (keeli_instance *)stopped;
    keeli_frame frame;
    keeli_begin(&frame, instance);
    KEELI_GUARDED(&frame, if (orderly && instance->module.stop) instance->module.stop(&frame.context))
    uint32_t status = keeli_finish(&frame, out);
    keeli_free(instance);
    return status;
}

#ifdef _WIN32
#define KEELI_EXPORT __declspec(dllexport)
#else
#define KEELI_EXPORT __attribute__((visibility("default")))
#endif

#define KEELI_MODULE(name, declare) \
    static uint32_t keeli_describe_this(const keel_abi_sink *keeli_out) { return keeli_on_describe(name, declare, keeli_out); } \
    static uint32_t keeli_start_this(const keel_abi_host *keeli_host, void **keeli_started, const keel_abi_sink *keeli_out) { \
        return keeli_on_start(declare, keeli_host, keeli_started, keeli_out); \
    } \
    KEELI_EXTERN KEELI_EXPORT const keel_abi_header keel_module_c; \
    const keel_abi_header keel_module_c = { \
        KEEL_ABI_MAJOR, KEEL_ABI_MINOR, NULL, keeli_describe_this, keeli_start_this, keeli_on_call, keeli_on_stop}

#endif
