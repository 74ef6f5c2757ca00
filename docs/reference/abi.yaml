# What every later 1.x release keeps. `cargo xtask describe` adds to it, and nothing may change or leave.
# README.md beside it says how to read it.
format: 1
things:
  abi encoding:
    "any \"AQI=\"": "05 02 00 00 00 01 02"
    any -2: "02 fe ff ff ff ff ff ff ff"
    any 1.5: "03 00 00 00 00 00 00 f8 3f"
    "any [null]": "06 01 00 00 00 00"
    any a: "04 01 00 00 00 61"
    any null: "00"
    any true: "01 01"
    "any {b: null, a: null}": "07 02 00 00 00 01 00 00 00 62 00 01 00 00 00 61 00"
    asset a.obj: "05 00 00 00 61 2e 6f 62 6a"
    bool true: "01"
    "bytes \"AQI=\"": "02 00 00 00 01 02"
    "color [1.0, 0.5, 0.0, 1.0]": "00 00 80 3f 00 00 00 3f 00 00 00 00 00 00 80 3f"
    "entity \"258\"": "02 01 00 00 00 00 00 00"
    enum update: "02 00 00 00"
    f32 1.5: "00 00 c0 3f"
    f64 1.5: "00 00 00 00 00 00 f8 3f"
    i16 -2: fe ff
    i32 -2: fe ff ff ff
    i64 -2: fe ff ff ff ff ff ff ff
    i8 -2: fe
    "list of u16 [1, 2]": "02 00 00 00 01 00 02 00"
    "map of u8 {a: 1, b: 2}": "02 00 00 00 01 00 00 00 61 01 01 00 00 00 62 02"
    optional u8 1: "01 01"
    optional u8 null: "00"
    "record {first: 1, second: 2}": "01 02 00 00 00"
    "rotation [0.0, 0.0, 0.0]": "00 00 00 00 00 00 00 00 00 00 00 00 00 00 80 3f"
    string é: "02 00 00 00 c3 a9"
    u16 258: "02 01"
    u32 258: "02 01 00 00"
    u64 258: "02 01 00 00 00 00 00 00"
    u8 1: "01"
    "vec2 [1.0, 0.0]": "00 00 80 3f 00 00 00 00"
    "vec3 [0.0, 1.0, 0.0]": "00 00 00 00 00 00 80 3f 00 00 00 00"
    "vec4 [0.0, 0.0, 1.0, 0.0]": "00 00 00 00 00 00 00 00 00 00 80 3f 00 00 00 00"
  abi manifest:
    commands: list of record
    commands.doc: string
    commands.entry: u32
    commands.internal: bool
    commands.kind: enum
    commands.kind.edit: value 1
    commands.kind.effect: value 2
    commands.kind.query: value 0
    commands.name: string
    commands.params: "any, default {record: {}}"
    exports: list of record
    exports.entry: u32
    exports.extension: optional string
    exports.info: any
    exports.table: record
    exports.table.functions: list of record
    exports.table.functions.name: string
    exports.table.functions.optional: bool
    exports.table.functions.params: "any, default {record: {}}"
    exports.table.functions.result: "any, default {record: {}}"
    exports.table.service: string
    exports.table.version: u32
    imports: list of record
    imports.required: bool
    imports.table: record
    imports.table.functions: list of record
    imports.table.functions.name: string
    imports.table.functions.optional: bool
    imports.table.functions.params: "any, default {record: {}}"
    imports.table.functions.result: "any, default {record: {}}"
    imports.table.service: string
    imports.table.version: u32
    name: string
    pinned: bool
    presentation_state: optional record
    presentation_state.restore: u32
    presentation_state.save: u32
    settings: "any, default {record: {}}"
    simulation_state: optional record
    simulation_state.restore: u32
    simulation_state.save: u32
    systems: list of record
    systems.entry: u32
    systems.order: i32
    systems.phase: "enum, default update"
    systems.phase.frame: value 5
    systems.phase.input: value 0
    systems.phase.modules_changed: value 8
    systems.phase.physics: value 3
    systems.phase.post_update: value 4
    systems.phase.pre_update: value 1
    systems.phase.ready: value 9
    systems.phase.render: value 6
    systems.phase.settle: value 7
    systems.phase.update: value 2
    topics: list of record
    topics.doc: string
    topics.handlers: list of u32
    topics.name: string
    topics.presentation: bool
    topics.ty: "any, default {record: {}}"
  abi module: {major version: "1", symbol: keel_module_NAME}
  abi schema:
    enum: "{enum: [a]}"
    field.default: "1"
    field.doc: a
    field.holds: e
    field.live: "true"
    field.max: "2.0"
    field.min: "0.0"
    field.needs: d
    field.packed_default: "\"AACAfw==\""
    field.required: "true"
    field.type: u8
    field.unit: b
    field.was: "[c]"
    list of u8: "{list: u8}"
    map of u8: "{map: u8}"
    optional u8: "{optional: u8}"
    record: "{record: {a: {type: u8}}}"
  abi status: {absent: "3", busy: "5", failed: "1", invalid: "2", panicked: "6", unsupported: "4"}
  c enum keel_command_kind: {member 0: KEEL_QUERY, member 1: KEEL_EDIT, member 2: KEEL_EFFECT}
  c enum keel_level:
    member 0: "KEEL_LOG_ERROR = 1"
    member 1: KEEL_LOG_WARN
    member 2: KEEL_LOG_INFO
    member 3: KEEL_LOG_DEBUG
  c enum keel_phase:
    member 0: KEEL_INPUT
    member 1: KEEL_PRE_UPDATE
    member 2: KEEL_UPDATE
    member 3: KEEL_PHYSICS
    member 4: KEEL_POST_UPDATE
    member 5: KEEL_FRAME
    member 6: KEEL_RENDER
  c names:
    KEEL_ABI_MAJOR: macro
    KEEL_COMPONENT: "macro(T, name, doc, ...)"
    KEEL_DEFAULT: "macro(...)"
    KEEL_DEFAULT_TEXT: "macro(text)"
    KEEL_ENUM: "macro(member, names, doc)"
    KEEL_FIELD: "macro(member, doc)"
    KEEL_LIST: "macro(member, count, doc)"
    KEEL_LIVE: macro
    KEEL_MAX: "macro(number)"
    KEEL_MESSAGE: "macro(T, topic, doc, ...)"
    KEEL_MIN: "macro(number)"
    KEEL_MODULE: "macro(name, declare)"
    KEEL_NESTED: "macro(member, T, doc)"
    KEEL_NESTED_LIST: "macro(member, count, T, doc)"
    KEEL_NO_FIELDS: macro
    KEEL_PRESENTATION: macro
    KEEL_REQUIRED: macro
    KEEL_STRUCT: "macro(T, ...)"
    KEEL_UNIT: "macro(unit)"
    KEEL_WAS: "macro(former_names)"
    keel_call: "macro(ctx, name, Params, params, Result, result)"
    keel_command: "macro(module, kind, name, doc, Params, Result, handler)"
    keel_command_fn: "typedef void keel_command_fn(keel_context *ctx, const void *params, void *result)"
    keel_component: "macro(module, T)"
    keel_defaults: "macro(T, value)"
    keel_despawn: "bool keel_despawn(keel_context *ctx, keel_entity entity)"
    keel_each: "keel_join keel_each(keel_context *ctx)"
    keel_end: "void keel_end(keel_join *join)"
    keel_fail: "bool keel_fail(keel_context *ctx, const char *format, ...)"
    keel_find: "keel_entity keel_find(keel_context *ctx, const char *name)"
    keel_get: "macro(ctx, entity, T, component)"
    keel_hook_fn: "typedef void keel_hook_fn(keel_context *ctx, keel_entity entity)"
    keel_hooks: "macro(module, T, on_start, on_stop)"
    keel_lifecycle: "void keel_lifecycle(keel_module *module, keel_system_fn *start, keel_system_fn *stop)"
    keel_log: "void keel_log(keel_context *ctx, keel_level level, const char *format, ...)"
    keel_message_fn: "typedef void keel_message_fn(keel_context *ctx, const void *message)"
    keel_module: typedef struct keel_module keel_module
    keel_next: "bool keel_next(keel_join *join, keel_entity *entity)"
    keel_now: "keel_time keel_now(keel_context *ctx)"
    keel_on: "macro(module, T, handler)"
    keel_random: "uint64_t keel_random(keel_context *ctx, const char *stream)"
    keel_reads: "macro(join, T, component)"
    keel_remove: "macro(ctx, entity, T)"
    keel_send: "macro(ctx, T, message)"
    keel_sends: "macro(module, T)"
    keel_set: "macro(ctx, entity, T, component)"
    keel_settings: "macro(module, T)"
    keel_spawn: "keel_entity keel_spawn(keel_context *ctx)"
    keel_state: "macro(module, T)"
    keel_system: "void keel_system(keel_module *module, keel_phase phase, keel_system_fn *system)"
    keel_system_fn: "typedef void keel_system_fn(keel_context *ctx)"
    keel_take_error: "const char *keel_take_error(keel_context *ctx)"
    keel_writes: "macro(join, T, component)"
  c struct keel_abi_bytes: {"(members)": "2", member 0: "const uint8_t *start", member 1: size_t length}
  c struct keel_abi_header:
    "(members)": "7"
    member 0: uint32_t major
    member 1: uint32_t minor
    member 2: "const void *layout"
    member 3: "uint32_t (*describe)(const keel_abi_sink *out)"
    member 4: "uint32_t (*start)(const keel_abi_host *host, void **instance, const keel_abi_sink *out)"
    member 5: "uint32_t (*call)(void *instance, uint32_t entry, keel_abi_bytes input, const keel_abi_sink *out)"
    member 6: "uint32_t (*stop)(void *instance, bool orderly, const keel_abi_sink *out)"
  c struct keel_abi_host:
    "(members)": "5"
    member 0: "const void *context"
    member 1: "uint32_t (*call)(const void *context, uint32_t table, uint64_t provider, uint32_t function, keel_abi_bytes input, const keel_abi_sink *out)"
    member 2: "void (*post)(const void *context, uint32_t topic, keel_abi_bytes message)"
    member 3: "void (*log)(const void *context, uint32_t level, keel_abi_bytes text)"
    member 4: "uint32_t (*convert)(keel_abi_bytes input, const keel_abi_sink *out)"
  c struct keel_abi_sink:
    "(members)": "2"
    member 0: "void *context"
    member 1: "void (*put)(void *context, keel_abi_bytes bytes)"
  c struct keel_asset: {member 0: "char path[256]"}
  c struct keel_color: {member 0: float r, member 1: float g, member 2: float b, member 3: float a}
  c struct keel_context: {member 0: "void *state", member 1: "const void *settings"}
  c struct keel_entity: {member 0: uint64_t id}
  c struct keel_join: {}
  c struct keel_nothing: {member 0: char unused}
  c struct keel_quat: {member 0: float x, member 1: float y, member 2: float z, member 3: float w}
  c struct keel_time: {member 0: uint64_t step, member 1: float dt, member 2: float frame_dt}
  c struct keel_transform: {member 0: keel_vec3 position, member 1: keel_quat rotation, member 2: keel_vec3 scale}
  c struct keel_vec2: {member 0: float x, member 1: float y}
  c struct keel_vec3: {member 0: float x, member 1: float y, member 2: float z}
  c struct keel_vec4: {member 0: float x, member 1: float y, member 2: float z, member 3: float w}
  command addon.inspect: {"(kind)": query, addon: "string, required"}
  command addon.install: {"(kind)": effect, path: "string, required"}
  command addon.list: {"(kind)": query}
  command addon.pack:
    "(kind)": effect
    description: optional string
    libraries: list of string
    license: optional string
    out: string
    path: string
    targets: list of string
    version: optional string
  command addon.remove: {"(kind)": effect, name: "string, required"}
  command asset.check: {"(kind)": query, path: optional asset, paths: optional list of asset}
  command asset.import: {"(kind)": effect, path: "asset, required"}
  command asset.list: {"(kind)": query}
  command asset.move: {"(kind)": effect, from: "asset, required", to: "asset, required"}
  command asset.progress: {"(kind)": query}
  command asset.refresh: {"(kind)": effect}
  command asset.replace: {"(kind)": edit, versions: list of record, versions.asset: asset, versions.version: u64}
  command audio.play:
    "(kind)": effect
    asset: "asset, holds sound, required"
    bus: "string, default effects"
    entity: any
    pitch: "f32, default 1.0, min 0.01, max 16"
    position: "optional vec3, in m"
    range: "f32, default 30.0, min 0, in m"
    volume: "f32, default 1.0, min 0, max 16"
  command audio.render: {"(kind)": effect, seconds: "f64, default 0.1, min 0, max 10, in s"}
  command audio.status: {"(kind)": query}
  command audio.stop: {"(kind)": effect}
  command audio.volume: {"(kind)": effect, bus: "string, default master", volume: "f32, min 0, max 16, required"}
  command bt.agent: {"(kind)": query, entity: "any, required"}
  command bt.break:
    "(kind)": effect
    entity: any
    node: string
    "on": "bool, default true"
    path: optional list of u32
    tree: asset
  command bt.breakpoints: {"(kind)": query}
  command bt.check: {"(kind)": query, path: asset, text: optional string}
  command bt.get: {"(kind)": query, entity: any, key: string, team: string}
  command bt.history: {"(kind)": query, all: bool, entity: "any, required", from: u32, to: optional u32}
  command bt.nodes: {"(kind)": query}
  command bt.set: {"(kind)": edit, entity: any, key: "string, required", team: string, value: "any, required"}
  command bt.stub:
    "(kind)": edit
    entity: "any, required"
    stubs: map of enum
    stubs.failure: value 1
    stubs.running: value 2
    stubs.success: value 0
  command bt.test:
    "(kind)": query
    all: bool
    blackboard: map of any
    frames: "u32, default 1, max 100000"
    path: asset
    stubs: map of enum
    stubs.failure: value 1
    stubs.running: value 2
    stubs.success: value 0
    text: optional string
    writes: list of record
    writes.frame: "u32, min 1, required"
    writes.key: "string, required"
    writes.value: "any, required"
  command bt.trace: {"(kind)": effect, all: bool, entity: "any, required"}
  command bt.watch: {"(kind)": effect, entity: any, "on": "bool, default true"}
  command bus.take: {"(kind)": effect, reader: string, topic: "string, required"}
  command bus.unwatch: {"(kind)": effect, reader: string, topic: "string, required"}
  command bus.watch: {"(kind)": effect, reader: string, topic: "string, required"}
  command config.read: {"(kind)": query, config: optional string, project: optional string}
  command config.reload: {"(kind)": effect}
  command csharp.build: {"(kind)": effect}
  command editor.configure: {"(kind)": effect, patch: "any, required"}
  command editor.copy: {"(kind)": effect, entities: optional list of any}
  command editor.delete: {"(kind)": effect, entities: optional list of any}
  command editor.delete_asset: {"(kind)": effect, path: "string, required"}
  command editor.duplicate: {"(kind)": effect, entities: optional list of any}
  command editor.edit:
    "(kind)": effect
    calls: "list of record, required"
    calls.command: "string, required"
    calls.params: any
    label: "string, required"
  command editor.import: {"(kind)": effect, file: "string, required", folder: "string, default assets"}
  command editor.move_asset: {"(kind)": effect, from: "string, required", to: "string, required"}
  command editor.new: {"(kind)": effect, flat: bool}
  command editor.open: {"(kind)": effect, path: "string, required"}
  command editor.open_project: {"(kind)": effect, path: "string, required"}
  command editor.paste: {"(kind)": effect}
  command editor.place: {"(kind)": effect, asset: "string, required", onto: any, position: optional vec3}
  command editor.play:
    "(kind)": effect
    mode: "enum, default play"
    mode.edit: value 0
    mode.play: value 2
    mode.simulate: value 1
  command editor.prefab: {"(kind)": effect, entity: "any, required", path: optional string}
  command editor.recover: {"(kind)": effect, discard: bool}
  command editor.redo: {"(kind)": effect}
  command editor.reparent: {"(kind)": effect, entities: optional list of any, parent: any}
  command editor.save: {"(kind)": effect, path: optional string}
  command editor.select: {"(kind)": effect, entities: optional list of any}
  command editor.show: {"(kind)": effect, panel: "string, required"}
  command editor.status: {"(kind)": query}
  command editor.stop: {"(kind)": effect}
  command editor.tree_add:
    "(kind)": effect
    index: optional u32
    node: "any, required"
    parent: list of u32
    path: "string, required"
  command editor.tree_arrange: {"(kind)": effect, path: "string, required"}
  command editor.tree_key:
    "(kind)": effect
    declaration: any
    key: "string, required"
    path: "string, required"
    rename: optional string
  command editor.tree_move:
    "(kind)": effect
    at: "list of u32, required"
    index: optional u32
    parent: list of u32
    path: "string, required"
  command editor.tree_open: {"(kind)": effect, path: "string, required"}
  command editor.tree_remove: {"(kind)": effect, at: "list of u32, required", path: "string, required"}
  command editor.tree_set: {"(kind)": effect, at: list of u32, node: "any, required", path: "string, required"}
  command editor.tree_wrap: {"(kind)": effect, at: list of u32, node: "any, required", path: "string, required"}
  command editor.undo: {"(kind)": effect}
  command editor.write_file: {"(kind)": effect, path: "string, required", text: optional string}
  command export.cancel: {"(kind)": effect}
  command export.status: {"(kind)": query}
  command game.load: {"(kind)": effect, path: "string, required"}
  command game.quit: {"(kind)": effect}
  command game.save: {"(kind)": effect, path: "string, required"}
  command import.hrealengine: {"(kind)": effect, dest: "string, required", source: "string, required"}
  command input.key: {"(kind)": effect, down: "bool, default true", key: "string, required"}
  command input.pad:
    "(kind)": effect
    button: optional string
    connected: "bool, default true"
    down: "bool, default true"
    left_stick: "optional vec2, min -1, max 1"
    left_trigger: "optional f32, min 0, max 1"
    pad: "u32, default 1, min 1, max 8"
    right_stick: "optional vec2, min -1, max 1"
    right_trigger: "optional f32, min 0, max 1"
  command input.pointer:
    "(kind)": effect
    button: optional string
    down: optional bool
    position: "optional vec2, in px"
    scroll: "vec2, in lines"
  command input.text: {"(kind)": effect, text: string}
  command kernel.commands: {"(kind)": query}
  command kernel.log: {"(kind)": query, after: u64}
  command kernel.pause: {"(kind)": effect, paused: "bool, default true"}
  command kernel.quit: {"(kind)": effect}
  command kernel.settle: {"(kind)": edit}
  command kernel.status: {"(kind)": query}
  command kernel.step: {"(kind)": effect, frames: "u64, default 1"}
  command kernel.timings: {"(kind)": query, reset: bool}
  command module.describe: {"(kind)": effect, library: "string, required"}
  command module.list: {"(kind)": query}
  command module.new:
    "(kind)": effect
    language: enum
    language.c: value 1
    language.rust: value 0
    path: "string, required"
  command module.reload: {"(kind)": effect, name: "string, required"}
  command nav.bake:
    "(kind)": edit
    cell_height: "optional f32, min 0, in m"
    cell_size: "optional f32, min 0, in m"
    climb: "optional f32, min 0, in m"
    height: "optional f32, min 0.01, in m"
    radius: "optional f32, min 0.01, in m"
    slope: "optional f32, min 0, max 89, in deg"
    wait: "bool, default true"
  command nav.nearest:
    "(kind)": query
    avoid: list of string
    costs: map of f32
    height: "optional f32, min 0.01, in m"
    point: "vec3, in m, required"
    radius: "optional f32, min 0.01, in m"
    within: "optional f32, min 0, in m"
  command nav.overlay: {"(kind)": effect, "on": "bool, required", radius: "optional f32, min 0.01, in m"}
  command nav.path:
    "(kind)": query
    avoid: list of string
    corners_only: bool
    costs: map of f32
    from: "vec3, in m, required"
    height: "optional f32, min 0.01, in m"
    radius: "optional f32, min 0.01, in m"
    to: "vec3, in m, required"
  command nav.query: {"(kind)": query, entity: "any, required", query: "asset, required", target: optional any}
  command nav.random:
    "(kind)": query
    avoid: list of string
    costs: map of f32
    from: "vec3, in m, required"
    height: "optional f32, min 0.01, in m"
    radius: "optional f32, min 0.01, in m"
    seed: u64
    within: "optional f32, min 0, in m"
  command nav.ray:
    "(kind)": query
    avoid: list of string
    costs: map of f32
    from: "vec3, in m, required"
    height: "optional f32, min 0.01, in m"
    radius: "optional f32, min 0.01, in m"
    to: "vec3, in m, required"
  command nav.save: {"(kind)": effect, path: "string, required"}
  command nav.slide:
    "(kind)": query
    avoid: list of string
    costs: map of f32
    from: "vec3, in m, required"
    height: "optional f32, min 0.01, in m"
    radius: "optional f32, min 0.01, in m"
    to: "vec3, in m, required"
  command nav.status: {"(kind)": query}
  command net.begin:
    "(kind)": edit
    client: u64
    role: "enum, required"
    role.alone: value 0
    role.client: value 2
    role.server: value 1
  command net.connect: {"(kind)": effect, server: optional string, token: optional string}
  command net.delegate:
    "(kind)": edit
    client: "u64, required"
    components: "list of string, required"
    entity: "any, required"
  command net.disconnect: {"(kind)": effect, client: u64}
  command net.send: {"(kind)": effect, name: "string, required", to: u64, value: any}
  command net.status: {"(kind)": query}
  command net.token: {"(kind)": effect, seconds: "u64, default 300, min 1, max 31536000, in s", user: string}
  command perception.damage:
    "(kind)": edit
    amount: "f32, default 1.0, min 0"
    position: "optional vec3, in m"
    source: any
    victim: "any, required"
  command perception.forget: {"(kind)": edit, entity: "any, required", target: any}
  command perception.list: {"(kind)": query, entity: "any, required"}
  command perception.noise:
    "(kind)": edit
    loudness: "f32, default 1.0, min 0"
    position: "optional vec3, in m"
    range: "f32, min 0, in m"
    source: any
    type: string
  command perception.overlay: {"(kind)": effect, entity: any, "on": "bool, required"}
  command perception.status: {"(kind)": query}
  command perception.why: {"(kind)": query, entity: "any, required", target: "any, required"}
  command physics2d.apply_force:
    "(kind)": edit
    angular: f32
    entity: "string, required"
    linear: vec2
    point: "optional vec2, in m"
  command physics2d.apply_impulse:
    "(kind)": edit
    angular: f32
    entity: "string, required"
    linear: vec2
    point: "optional vec2, in m"
  command physics2d.cast_ray:
    "(kind)": query
    direction: "vec2, required"
    distance: "f32, default 1000000.0, min 0, in m"
    filter: record
    filter.exclude: list of string
    filter.layers: list of string
    filter.triggers: bool
    origin: "vec2, in m, required"
  command physics2d.cast_ray_all:
    "(kind)": query
    direction: "vec2, required"
    distance: "f32, default 1000000.0, min 0, in m"
    filter: record
    filter.exclude: list of string
    filter.layers: list of string
    filter.triggers: bool
    origin: "vec2, in m, required"
  command physics2d.cast_rays:
    "(kind)": query
    filter: record
    filter.exclude: list of string
    filter.layers: list of string
    filter.triggers: bool
    rays: "list of record, required"
    rays.direction: "vec2, default [0.0, -1.0]"
    rays.distance: "f32, default 1000000.0, min 0, in m"
    rays.origin: "vec2, in m"
  command physics2d.cast_shape:
    "(kind)": query
    filter: record
    filter.exclude: list of string
    filter.layers: list of string
    filter.triggers: bool
    ray: "record, required"
    ray.direction: "vec2, default [0.0, -1.0]"
    ray.distance: "f32, default 1000000.0, min 0, in m"
    ray.origin: "vec2, in m"
    rotation: "rotation, in deg"
    shape: "record, required"
    shape.asset: "asset, holds model"
    shape.collides_with: list of string
    shape.density: "f32, default 1.0, min 0"
    shape.friction: "f32, default 0.5, min 0"
    shape.half_extents: "vec2, default [0.5, 0.5], in m"
    shape.half_height: "f32, default 0.5, in m"
    shape.ignores: list of string
    shape.layer: "string, default default"
    shape.offset: "vec2, in m"
    shape.points: "list of vec2, in m"
    shape.radius: "f32, default 0.5, in m"
    shape.restitution: "f32, min 0, max 1"
    shape.shape: enum
    shape.shape.box: value 0
    shape.shape.boxes: value 6
    shape.shape.capsule: value 2
    shape.shape.circle: value 1
    shape.shape.convex: value 3
    shape.shape.mesh: value 5
    shape.shape.polyline: value 4
    shape.trigger: bool
  command physics2d.overlap:
    "(kind)": query
    filter: record
    filter.exclude: list of string
    filter.layers: list of string
    filter.triggers: bool
    position: "vec2, in m, required"
    rotation: "rotation, in deg"
    shape: "record, required"
    shape.asset: "asset, holds model"
    shape.collides_with: list of string
    shape.density: "f32, default 1.0, min 0"
    shape.friction: "f32, default 0.5, min 0"
    shape.half_extents: "vec2, default [0.5, 0.5], in m"
    shape.half_height: "f32, default 0.5, in m"
    shape.ignores: list of string
    shape.layer: "string, default default"
    shape.offset: "vec2, in m"
    shape.points: "list of vec2, in m"
    shape.radius: "f32, default 0.5, in m"
    shape.restitution: "f32, min 0, max 1"
    shape.shape: enum
    shape.shape.box: value 0
    shape.shape.boxes: value 6
    shape.shape.capsule: value 2
    shape.shape.circle: value 1
    shape.shape.convex: value 3
    shape.shape.mesh: value 5
    shape.shape.polyline: value 4
    shape.trigger: bool
  command physics2d.overlay: {"(kind)": effect, "on": "bool, default true"}
  command physics2d.teleport:
    "(kind)": edit
    entity: "string, required"
    position: "vec2, in m, required"
    rotation: "optional rotation, in deg"
  command physics3d.apply_force:
    "(kind)": edit
    angular: vec3
    entity: "string, required"
    linear: vec3
    point: "optional vec3, in m"
  command physics3d.apply_impulse:
    "(kind)": edit
    angular: vec3
    entity: "string, required"
    linear: vec3
    point: "optional vec3, in m"
  command physics3d.cast_ray:
    "(kind)": query
    direction: "vec3, required"
    distance: "f32, default 1000000.0, min 0, in m"
    filter: record
    filter.exclude: list of string
    filter.layers: list of string
    filter.triggers: bool
    origin: "vec3, in m, required"
  command physics3d.cast_ray_all:
    "(kind)": query
    direction: "vec3, required"
    distance: "f32, default 1000000.0, min 0, in m"
    filter: record
    filter.exclude: list of string
    filter.layers: list of string
    filter.triggers: bool
    origin: "vec3, in m, required"
  command physics3d.cast_rays:
    "(kind)": query
    filter: record
    filter.exclude: list of string
    filter.layers: list of string
    filter.triggers: bool
    rays: "list of record, required"
    rays.direction: "vec3, default [0.0, -1.0, 0.0]"
    rays.distance: "f32, default 1000000.0, min 0, in m"
    rays.origin: "vec3, in m"
  command physics3d.cast_shape:
    "(kind)": query
    filter: record
    filter.exclude: list of string
    filter.layers: list of string
    filter.triggers: bool
    ray: "record, required"
    ray.direction: "vec3, default [0.0, -1.0, 0.0]"
    ray.distance: "f32, default 1000000.0, min 0, in m"
    ray.origin: "vec3, in m"
    rotation: "rotation, in deg"
    shape: "record, required"
    shape.asset: "asset, holds model"
    shape.collides_with: list of string
    shape.density: "f32, default 1.0, min 0"
    shape.friction: "f32, default 0.5, min 0"
    shape.half_extents: "vec3, default [0.5, 0.5, 0.5], in m"
    shape.half_height: "f32, default 0.5, in m"
    shape.ignores: list of string
    shape.layer: "string, default default"
    shape.offset: "vec3, in m"
    shape.points: "list of vec3, in m"
    shape.radius: "f32, default 0.5, in m"
    shape.restitution: "f32, min 0, max 1"
    shape.shape: enum
    shape.shape.box: value 0
    shape.shape.capsule: value 2
    shape.shape.convex: value 4
    shape.shape.cylinder: value 3
    shape.shape.mesh: value 6
    shape.shape.polyline: value 5
    shape.shape.sphere: value 1
    shape.trigger: bool
  command physics3d.overlap:
    "(kind)": query
    filter: record
    filter.exclude: list of string
    filter.layers: list of string
    filter.triggers: bool
    position: "vec3, in m, required"
    rotation: "rotation, in deg"
    shape: "record, required"
    shape.asset: "asset, holds model"
    shape.collides_with: list of string
    shape.density: "f32, default 1.0, min 0"
    shape.friction: "f32, default 0.5, min 0"
    shape.half_extents: "vec3, default [0.5, 0.5, 0.5], in m"
    shape.half_height: "f32, default 0.5, in m"
    shape.ignores: list of string
    shape.layer: "string, default default"
    shape.offset: "vec3, in m"
    shape.points: "list of vec3, in m"
    shape.radius: "f32, default 0.5, in m"
    shape.restitution: "f32, min 0, max 1"
    shape.shape: enum
    shape.shape.box: value 0
    shape.shape.capsule: value 2
    shape.shape.convex: value 4
    shape.shape.cylinder: value 3
    shape.shape.mesh: value 6
    shape.shape.polyline: value 5
    shape.shape.sphere: value 1
    shape.trigger: bool
  command physics3d.overlay: {"(kind)": effect, "on": "bool, default true"}
  command physics3d.teleport:
    "(kind)": edit
    entity: "string, required"
    position: "vec3, in m, required"
    rotation: "optional rotation, in deg"
  command prefab.adopt:
    "(kind)": edit
    entities: map of entity
    entity: "entity, required"
    prefab: "asset, required"
    text: "string, required"
  command prefab.save: {"(kind)": effect, entity: "any, required", path: optional string}
  command prefab.unlink: {"(kind)": edit, entity: "any, required"}
  command project.check: {"(kind)": effect}
  command project.export:
    "(kind)": effect
    config: optional string
    engine: optional string
    one_file: bool
    output: optional string
    project: optional string
    target: optional string
  command project.new:
    "(kind)": effect
    dimensions: "u8, default 3, min 2, max 3"
    language: optional enum
    language.csharp: value 1
    language.rust: value 0
    path: "string, required"
  command remote.call:
    "(kind)": effect
    arguments: list of string
    instance: optional string
    method: "string, required"
  command render.atlas: {"(kind)": effect, path: "string, required"}
  command render.capabilities: {"(kind)": query}
  command render.pick:
    "(kind)": query
    height: "optional u32, min 1, max 8192, in px"
    width: "optional u32, min 1, max 8192, in px"
    x: "f32, in px, required"
    y: "f32, in px, required"
  command render.screenshot:
    "(kind)": effect
    height: "u32, default 720, min 1, max 8192, in px"
    path: "string, required"
    width: "u32, default 1280, min 1, max 8192, in px"
  command render.stats:
    "(kind)": query
    height: "optional u32, min 1, max 8192, in px"
    width: "optional u32, min 1, max 8192, in px"
  command rust.build: {"(kind)": effect}
  command rust.unpack: {"(kind)": effect, path: string}
  command scene.add: {"(kind)": effect, path: "string, required"}
  command scene.copy: {"(kind)": query, entities: "list of any, required", keep_parents: bool}
  command scene.current: {"(kind)": query}
  command scene.load: {"(kind)": edit, add: bool, name: string, text: "string, required"}
  command scene.open: {"(kind)": effect, path: "string, required"}
  command scene.revise:
    "(kind)": edit
    after: "string, required"
    before: "string, required"
    entities: list of entity
    name: string
  command scene.save: {"(kind)": effect, adopt: bool, path: "string, required"}
  command script.classes: {"(kind)": query}
  command script.errors: {"(kind)": query}
  command script.get: {"(kind)": query, entity: "any, required"}
  command script.halt: {"(kind)": edit, class: "string, required", entities: "list of entity, required"}
  command script.refresh: {"(kind)": edit}
  command script.send: {"(kind)": edit, entity: any, name: "string, required", value: any}
  command snapshot.drop: {"(kind)": effect, snapshot: "u64, required"}
  command snapshot.restore: {"(kind)": effect, replay: bool, seed: optional u64, snapshot: "u64, required"}
  command snapshot.take: {"(kind)": effect}
  command tilemap.get:
    "(kind)": query
    column: "u32, max 4095, required"
    entity: "string, required"
    layer: string
    row: "u32, max 4095, required"
  command tilemap.set:
    "(kind)": edit
    column: "u32, max 4095, required"
    entity: "string, required"
    layer: string
    row: "u32, max 4095, required"
    tile: "u32, required"
  command timeline.check: {"(kind)": effect, frames: "u64, default 300, min 1, max 36000"}
  command timeline.load: {"(kind)": effect, path: "string, required"}
  command timeline.loop: {"(kind)": effect, from: optional u64, paused: bool, to: optional u64}
  command timeline.play: {"(kind)": effect, path: "string, required", verify: bool}
  command timeline.record: {"(kind)": effect}
  command timeline.recover: {"(kind)": effect}
  command timeline.resume: {"(kind)": effect, inputs: enum, inputs.live: value 1, inputs.recorded: value 0, paused: bool}
  command timeline.save: {"(kind)": effect, from: optional u64, path: "string, required", to: optional u64}
  command timeline.seek: {"(kind)": effect, frame: "u64, required"}
  command timeline.status: {"(kind)": query}
  command timeline.stop: {"(kind)": effect}
  command timeline.trails: {"(kind)": effect, entities: list of any, "on": "bool, default true"}
  command timeline.until:
    "(kind)": effect
    above: optional f64
    below: optional f64
    component: optional string
    entity: any
    explain: optional string
    field: optional string
    frames: "u64, default 3600, min 1, max 10000000"
    is: any
    topic: optional string
  command timeline.why: {"(kind)": effect, entity: "any, required", frame: optional u64}
  command window.get: {"(kind)": query}
  command window.set:
    "(kind)": effect
    cursor: optional enum
    cursor.free: value 0
    cursor.hidden: value 1
    cursor.locked: value 2
    mode: optional enum
    mode.fullscreen: value 3
    mode.maximized: value 2
    mode.minimized: value 1
    mode.windowed: value 0
  command world.apply:
    "(kind)": edit
    changes: "list of record, required"
    changes.after: optional record
    changes.after.components: map of any
    changes.after.identity: record
    changes.after.identity.name: string
    changes.after.identity.parent: entity
    changes.after.identity.tags: list of string
    changes.after.prefab: optional record
    changes.after.prefab.members: map of entity
    changes.after.prefab.orphans: map of any
    changes.after.prefab.prefab: string
    changes.before: optional record
    changes.before.components: map of any
    changes.before.identity: record
    changes.before.identity.name: string
    changes.before.identity.parent: entity
    changes.before.identity.tags: list of string
    changes.before.prefab: optional record
    changes.before.prefab.members: map of entity
    changes.before.prefab.orphans: map of any
    changes.before.prefab.prefab: string
    changes.entity: "entity, required"
    invert: bool
  command world.authority: {"(kind)": edit, component: string, entity: any, held: "bool, default true"}
  command world.changes: {"(kind)": edit}
  command world.components: {"(kind)": query}
  command world.declare: {"(kind)": edit, name: string, text: "string, required"}
  command world.despawn: {"(kind)": edit, entity: "any, required"}
  command world.get: {"(kind)": query, entity: "any, required"}
  command world.globals: {"(kind)": query}
  command world.graph: {"(kind)": query}
  command world.hash: {"(kind)": query}
  command world.list: {"(kind)": query, tag: optional string, with: optional string}
  command world.mode:
    "(kind)": edit
    mode: "enum, required"
    mode.edit: value 0
    mode.play: value 2
    mode.simulate: value 1
  command world.placement: {"(kind)": query, entity: "any, required"}
  command world.read:
    "(kind)": query
    component: "string, required"
    entities: optional list of any
    field: "string, required"
  command world.record: {"(kind)": edit, "on": "bool, default true"}
  command world.remove: {"(kind)": edit, component: "string, required", entity: "any, required"}
  command world.retype: {"(kind)": edit}
  command world.save_graph: {"(kind)": effect}
  command world.set:
    "(kind)": edit
    canonical: bool
    component: "string, required"
    entity: "any, required"
    fields: any
  command world.set_global: {"(kind)": edit, name: "string, required", value: any}
  command world.spawn:
    "(kind)": edit
    components: any
    name: optional string
    parent: any
    prefab: asset
    tags: optional list of string
  command world.status: {"(kind)": query, entity: any}
  command world.update: {"(kind)": edit, entity: "any, required", name: optional string, parent: any, tags: any}
  command world.write:
    "(kind)": edit
    component: "string, required"
    entities: optional list of any
    field: "string, required"
    values: "list of any, required"
  component animator:
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    clip: "string, live"
    fade: "f32, default 0.2, min 0, in s, live"
    looping: "bool, default true, live"
    mix: "list of record, live"
    mix.clip: string
    mix.looping: bool
    mix.speed: f32
    mix.time: "f32, in s"
    mix.weight: "f32, min 0, max 1"
    speed: "f32, default 1.0, min -1000, max 1000, live"
    time: "f32, min 0, in s, live"
  component audio_listener: {"(presentation)": "false", "(starts_in)": edit, "(version)": "1", priority: "i32, live"}
  component audio_source:
    "(hosted)": "true"
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": play
    "(version)": "1"
    asset: "asset, holds sound"
    bus: "string, default effects, live"
    looping: bool
    pitch: "f32, default 1.0, min 0.01, max 16, live"
    range: "optional f32, min 0, in m, live"
    volume: "f32, default 1.0, min 0, max 16, live"
  component behavior:
    "(hosted)": "true"
    "(presentation)": "false"
    "(starts_in)": play
    "(version)": "1"
    blackboard: "map of any, live"
    interval: "f32, min 0, max 3600, in s, live"
    team: "string, live"
    tree: "asset, holds behavior_tree, live"
  component billboard:
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    upright: "bool, live"
  component body2d:
    "(hosted)": "true"
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    angular_damping: "f32, min 0, in 1/s, live"
    angular_velocity: "f32, in deg/s, live"
    can_sleep: "bool, default true, live"
    continuous: "bool, live"
    gravity_scale: "f32, default 1.0, live"
    kind: "enum, live"
    kind.dynamic: value 0
    kind.kinematic: value 2
    kind.static: value 1
    linear_damping: "f32, min 0, in 1/s, live"
    lock_position: "list of enum, live"
    lock_position.x: value 0
    lock_position.y: value 1
    lock_position.z: value 2
    lock_rotation: "bool, live"
    mass: "f32, min 0, in kg, live"
    sleeping: "bool, live"
    velocity: "vec2, in m/s, live"
  component body3d:
    "(hosted)": "true"
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    angular_damping: "f32, min 0, in 1/s, live"
    angular_velocity: "vec3, in deg/s, live"
    can_sleep: "bool, default true, live"
    continuous: "bool, live"
    gravity_scale: "f32, default 1.0, live"
    kind: "enum, live"
    kind.dynamic: value 0
    kind.kinematic: value 2
    kind.static: value 1
    linear_damping: "f32, min 0, in 1/s, live"
    lock_position: "list of enum, live"
    lock_position.x: value 0
    lock_position.y: value 1
    lock_position.z: value 2
    lock_rotation: "list of enum, live"
    lock_rotation.x: value 0
    lock_rotation.y: value 1
    lock_rotation.z: value 2
    mass: "f32, min 0, in kg, live"
    sleeping: "bool, live"
    velocity: "vec3, in m/s, live"
  component button:
    "(presentation)": "false"
    "(starts_in)": edit
    "(version)": "1"
    hover_color: "color, default [0.24, 0.45, 0.85, 1.0], live"
    press_color: "color, default [0.16, 0.32, 0.64, 1.0], live"
    state: "enum, live"
    state.hovered: value 1
    state.idle: value 0
    state.pressed: value 2
  component camera:
    "(authority)": "true"
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    background: "optional color, live"
    depth: "f32, default 1000.0, min 0.01, in m, live"
    exposure: "f32, min -20, max 20, in stops, live"
    fov: "f32, default 60.0, min 1, max 179, in deg, live"
    height: "f32, default 10.0, min 0.0001, in m, live"
    near: "f32, default 0.05, min 0.0001, in m, live"
    priority: "i32, live"
    projection: "enum, live"
    projection.orthographic: value 1
    projection.perspective: value 0
    shows: "enum, live"
    shows.normals: value 1
    shows.shaded: value 0
    shows.shadow_maps: value 3
    shows.uvs: value 2
    target: "string, live"
    target_size: "vec2, default [512.0, 512.0], in px, live"
    viewport_position: "vec2, min 0, max 1, live"
    viewport_size: "vec2, default [1.0, 1.0], min 0, max 1, live"
  component canvas:
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    background: "color, default [0.0, 0.0, 0.0, 0.0], live"
    center: "vec2, in m, live"
    color: "color, live"
    coverage: "f32, default 1.0, min 0, max 1, live"
    hud: "bool, live"
    hud_position: "vec2, default [0.5, 0.5], live"
    layer: "i32, live"
    resolution: "u32, default 1024, min 1, max 8192, in px, live"
    size: "vec2, default [16.0, 9.0], in m, live"
    target: "string, live"
  component character2d:
    "(authority)": "true"
    "(hosted)": "true"
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    body: "entity, needs body2d"
    collider: "entity, needs collider2d"
    ground: "optional entity, live"
    grounded: "bool, live"
    mass: "f32, default 70.0, min 0, in kg, live"
    max_slope: "f32, default 50.0, min 0, max 89, in deg, live"
    step_height: "optional f32, in m, live"
    velocity: "vec2, in m/s, live"
  component character3d:
    "(authority)": "true"
    "(hosted)": "true"
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    body: "entity, needs body3d"
    collider: "entity, needs collider3d"
    ground: "optional entity, live"
    grounded: "bool, live"
    mass: "f32, default 70.0, min 0, in kg, live"
    max_slope: "f32, default 50.0, min 0, max 89, in deg, live"
    step_height: "optional f32, in m, live"
    velocity: "vec3, in m/s, live"
  component collider2d:
    "(hosted)": "true"
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    asset: "asset, holds model"
    collides_with: list of string
    density: "f32, default 1.0, min 0"
    friction: "f32, default 0.5, min 0"
    half_extents: "vec2, default [0.5, 0.5], in m"
    half_height: "f32, default 0.5, in m"
    ignores: list of string
    layer: "string, default default"
    offset: "vec2, in m"
    points: "list of vec2, in m"
    radius: "f32, default 0.5, in m"
    restitution: "f32, min 0, max 1"
    shape: enum
    shape.box: value 0
    shape.boxes: value 6
    shape.capsule: value 2
    shape.circle: value 1
    shape.convex: value 3
    shape.mesh: value 5
    shape.polyline: value 4
    trigger: bool
  component collider3d:
    "(hosted)": "true"
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    asset: "asset, holds model"
    collides_with: list of string
    density: "f32, default 1.0, min 0"
    friction: "f32, default 0.5, min 0"
    half_extents: "vec3, default [0.5, 0.5, 0.5], in m"
    half_height: "f32, default 0.5, in m"
    ignores: list of string
    layer: "string, default default"
    offset: "vec3, in m"
    points: "list of vec3, in m"
    radius: "f32, default 0.5, in m"
    restitution: "f32, min 0, max 1"
    shape: enum
    shape.box: value 0
    shape.capsule: value 2
    shape.convex: value 4
    shape.cylinder: value 3
    shape.mesh: value 6
    shape.polyline: value 5
    shape.sphere: value 1
    trigger: bool
  component disc:
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    canvas: "optional entity, needs canvas, live"
    color: "color, live"
    inner_radius: "f32, min 0, in m, live"
    layer: "i32, live"
    radius: "f32, default 0.5, min 0, in m, live"
  component fly_camera:
    "(presentation)": "true"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    sensitivity: "f32, default 0.2, min 0, max 10, in deg/px, live"
    speed: "f32, default 6.0, min 0, in m/s, live"
  component follow_camera:
    "(presentation)": "true"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    lag: "f32, default 0.15, min 0, in s, live"
    look: "bool, live"
    offset: "vec3, default [0.0, 0.0, 10.0], in m, live"
    target: "entity, live"
    turn: "bool, live"
  component frame_rate: {"(presentation)": "true", "(starts_in)": edit, "(version)": "1", milliseconds: "bool, live"}
  component joint2d:
    "(hosted)": "true"
    "(presentation)": "false"
    "(starts_in)": edit
    "(version)": "1"
    anchor: "vec2, in m, live"
    axis: "vec2, default [0.0, 1.0], live"
    body: "entity, needs body2d, live"
    collide: "bool, live"
    damping: "f32, min 0, live"
    kind: "enum, live"
    kind.ball: value 3
    kind.fixed: value 0
    kind.hinge: value 1
    kind.slider: value 2
    kind.spring: value 4
    limits: "optional vec2, live"
    motor_force: "f32, min 0, live"
    motor_speed: "f32, live"
    other: "optional entity, needs body2d, live"
    other_anchor: "optional vec2, in m, live"
    other_rotation: "optional rotation, in deg, live"
    rest: "f32, live"
    stiffness: "f32, min 0, live"
  component joint3d:
    "(hosted)": "true"
    "(presentation)": "false"
    "(starts_in)": edit
    "(version)": "1"
    anchor: "vec3, in m, live"
    axis: "vec3, default [0.0, 1.0, 0.0], live"
    body: "entity, needs body3d, live"
    collide: "bool, live"
    damping: "f32, min 0, live"
    kind: "enum, live"
    kind.ball: value 3
    kind.fixed: value 0
    kind.hinge: value 1
    kind.slider: value 2
    kind.spring: value 4
    limits: "optional vec2, live"
    motor_force: "f32, min 0, live"
    motor_speed: "f32, live"
    other: "optional entity, needs body3d, live"
    other_anchor: "optional vec3, in m, live"
    other_rotation: "optional rotation, in deg, live"
    rest: "f32, live"
    stiffness: "f32, min 0, live"
  component label:
    "(presentation)": "false"
    "(starts_in)": edit
    "(version)": "1"
    anchor: "enum, default center, live"
    anchor.bottom: value 7
    anchor.bottom_left: value 6
    anchor.bottom_right: value 8
    anchor.center: value 4
    anchor.left: value 3
    anchor.right: value 5
    anchor.top: value 1
    anchor.top_left: value 0
    anchor.top_right: value 2
    color: "color, live"
    font: "asset, holds font, live"
    offset: "vec2, in pt, live"
    shadow: "color, default [0.0, 0.0, 0.0, 0.0], live"
    size: "f32, default 24.0, min 1, max 1000, in pt, live"
    text: "string, live"
    wrap: "bool, default true, live"
  component light:
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    angle: "f32, default 60.0, min 1, max 160, in deg, live"
    color: "color, live"
    feather: "f32, default 0.25, min 0, max 1, live"
    intensity: "f32, default 1.0, min 0, live"
    kind: "enum, live"
    kind.directional: value 0
    kind.point: value 1
    kind.spot: value 2
    range: "f32, default 20.0, min 0, in m, live"
    shadow_distance: "f32, default 60.0, min 0.1, max 100000, in m, live"
    shadows: "bool, default true, live"
  component mesh:
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    asset: "asset, default \"builtin:cube\", holds model, live"
    color: "color, live"
    material: "asset, holds material, live"
    shadows: "bool, default true, live"
    texture: "asset, holds texture, live"
  component nav_agent:
    "(hosted)": "true"
    "(presentation)": "false"
    "(starts_in)": play
    "(version)": "1"
    acceleration: "optional f32, min 0.001, max 1000000000, in m/s², live"
    avoid: "list of string, live"
    costs: "map of f32, live"
    follow: "optional entity, live"
    height: "f32, default 1.8, min 0.01, max 10000, in m"
    offset: "f32, min -10000, max 10000, in m, live"
    priority: "u8, default 50, live"
    radius: "f32, default 0.4, min 0.01, max 10000, in m"
    solid: "bool, default true, live"
    speed: "f32, default 3.5, min 0, max 1000000, in m/s, live"
    state: "enum, live"
    state.arrived: value 2
    state.blocked: value 3
    state.carried: value 6
    state.crossing: value 5
    state.idle: value 0
    state.moving: value 1
    state.off_mesh: value 7
    state.stuck: value 4
    stopping_distance: "f32, default 0.1, min 0, max 1000000, in m, live"
    stuck_after: "f32, default 3.0, min 0.1, max 1000000, in s, live"
    target: "optional vec3, in m, live"
    turn_speed: "optional f32, min 0, max 1000000, in deg/s, live"
    velocity: "vec3, in m/s, live"
  component nav_area:
    "(presentation)": "false"
    "(starts_in)": edit
    "(version)": "1"
    area: "string, default area, live"
    cost: "f32, default 1.0, min 1, max 1000000, live"
    half_extents: "vec3, default [0.5, 0.5, 0.5], in m, live"
  component nav_door:
    "(presentation)": "false"
    "(starts_in)": edit
    "(version)": "1"
    area: "string, default door, live"
    half_extents: "vec3, default [0.5, 0.5, 0.5], in m, live"
    open: "bool, live"
  component nav_link:
    "(presentation)": "false"
    "(starts_in)": edit
    "(version)": "1"
    area: "string, default link, live"
    cost: "f32, default 1.0, min 1, max 1000000, live"
    scripted: "bool, live"
    to: "vec3, in m, live"
    two_way: "bool, live"
  component nav_mesh:
    "(presentation)": "false"
    "(starts_in)": edit
    "(version)": "1"
    baked: "asset, holds navmesh, live"
    cell_height: "optional f32, min 0, in m, live"
    cell_size: "optional f32, min 0, in m, live"
    climb: "f32, default 0.4, min 0, in m, live"
    height: "f32, default 1.8, min 0.01, in m, live"
    radius: "f32, default 0.4, min 0.01, in m, live"
    slope: "f32, default 45.0, min 0, max 89, in deg, live"
  component nav_obstacle: {"(presentation)": "false", "(starts_in)": edit, "(version)": "1", children: "bool, live"}
  component nav_source: {"(presentation)": "false", "(starts_in)": edit, "(version)": "1", children: "bool, live"}
  component net_viewer:
    "(presentation)": "false"
    "(starts_in)": edit
    "(version)": "1"
    client: "u64, live"
    entities: "list of entity, live"
    radius: "f32, default 50.0, min 0, in m, live"
  component networked:
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    everywhere: "bool, live"
  component orbit_camera:
    "(presentation)": "true"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    max_distance: "f32, default 500.0, min 0.001, in m, live"
    min_distance: "f32, default 0.5, min 0.001, in m, live"
    offset: "vec3, in m, live"
    sensitivity: "f32, default 0.3, min 0, max 10, in deg/px, live"
    target: "entity, live"
  component pan_zoom_camera:
    "(presentation)": "true"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    max_zoom: "f32, default 10.0, min 1, max 1000, live"
    min_zoom: "f32, default 0.1, min 0.001, max 1, live"
    speed: "f32, default 1.0, min 0, in screens/s, live"
  component panel:
    "(presentation)": "false"
    "(starts_in)": edit
    "(version)": "1"
    anchor: "enum, default center, live"
    anchor.bottom: value 7
    anchor.bottom_left: value 6
    anchor.bottom_right: value 8
    anchor.center: value 4
    anchor.left: value 3
    anchor.right: value 5
    anchor.top: value 1
    anchor.top_left: value 0
    anchor.top_right: value 2
    color: "color, default [0.11, 0.13, 0.17, 0.92], live"
    layer: "i32, live"
    offset: "vec2, in pt, live"
    radius: "f32, default 8.0, min 0, in pt, live"
    size: "vec2, default [240.0, 56.0], in pt, live"
    stretch: "vec2, live"
  component particles:
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    acceleration: "vec3, in m/s², live"
    additive: "bool, live"
    color: "color, live"
    end_color: "color, default [1.0, 1.0, 1.0, 0.0], live"
    end_size: "f32, default 0.2, min 0, in m, live"
    half_extents: "vec3, in m, live"
    lifetime: "f32, default 1.5, min 0.001, max 3600, in s, live"
    rate: "f32, default 50.0, min 0, max 100000, live"
    size: "f32, default 0.2, min 0, in m, live"
    speed: "f32, default 2.0, in m/s, live"
    spread: "f32, default 20.0, min 0, max 180, in deg, live"
    texture: "asset, holds texture, live"
  component perceivable:
    "(presentation)": "false"
    "(starts_in)": edit
    "(version)": "1"
    detectable: "bool, default true, live"
    points: "list of vec3, in m, live"
    priority: "i32, live"
    team: "string, live"
    types: "list of string, live"
    world_axes: "bool, live"
  component polyline:
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    canvas: "optional entity, needs canvas, live"
    closed: "bool, live"
    color: "color, live"
    layer: "i32, live"
    points: "list of vec2, in m, live"
    width: "f32, default 0.1, min 0, in m, live"
  component post_process:
    "(presentation)": "true"
    "(starts_in)": edit
    "(version)": "1"
    camera: "entity, live"
    order: "i32, live"
    params: "list of f32, live"
    shader: "asset, holds shader, live"
    texture: "asset, holds texture, live"
  component senses:
    "(hosted)": "true"
    "(presentation)": "false"
    "(starts_in)": play
    "(version)": "1"
    addons: "map of f32, in m, live"
    aware_key: "string, live"
    blocked_by: "list of string, live"
    capacity: "u32, default 16, min 1, max 256, live"
    damage: "bool, default true, live"
    eye: "vec3, in m, live"
    flat: "bool, live"
    forget_after: "f32, default 5.0, min 0, in s, live"
    forget_heard_after: "optional f32, min 0, in s, live"
    forward: "optional vec3, live"
    fov: "f32, default 90.0, min 0, max 360, in deg, live"
    hearing: "bool, default true, live"
    hearing_range: "f32, default 10.0, min 0, max 1000000, in m, live"
    hearing_threshold: "f32, default 0.05, min 0, live"
    hearing_types: "list of string, live"
    ignores_allies: "bool, live"
    interval: "f32, default 0.2, min 0, max 3600, in s, live"
    lose_range: "f32, min 0, max 1000000, in m, live"
    muffling: "f32, default 0.5, min 0, max 1, live"
    position_key: "string, live"
    sensed_key: "string, live"
    sight: "bool, default true, live"
    sight_range: "f32, default 10.0, min 0, max 1000000, in m, live"
    sight_types: "list of string, live"
    target_key: "string, live"
    teams: "list of string, live"
    touch: "bool, default true, live"
    touch_range: "f32, min 0, max 1000000, in m, live"
  component sky:
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    ambient: "f32, default 0.5, min 0, live"
    ground: "color, default [0.42, 0.42, 0.43, 1.0], live"
    horizon: "color, default [0.78, 0.84, 0.9, 1.0], live"
    zenith: "color, default [0.33, 0.53, 0.82, 1.0], live"
  component sprite:
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    canvas: "optional entity, needs canvas, live"
    color: "color, live"
    columns: "u32, default 1, min 1, live"
    flip_x: "bool, live"
    flip_y: "bool, live"
    frame: "u32, live"
    layer: "i32, live"
    pivot: "vec2, default [0.5, 0.5], live"
    region: "optional vec4, in px, live"
    rows: "u32, default 1, min 1, live"
    size: "optional vec2, in m, live"
    smooth: "bool, live"
    texture: "asset, holds texture, live"
    tiling: "vec2, default [1.0, 1.0], live"
  component sprite_animation:
    "(hosted)": "true"
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    clip: "string, live"
    clips: "map of record, live"
    clips.by: enum
    clips.by.distance: value 1
    clips.by.time: value 0
    clips.frames: list of u32
    clips.looping: "bool, default true"
    clips.rate: "f32, default 8.0, min 0"
    clips.rest: optional u32
    finished: "bool, live"
    playing: "string, live"
    progress: "f32, min 0, live"
    speed: "f32, default 1.0, min 0, live"
  component text:
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    align: "enum, default center, live"
    align.center: value 1
    align.justify: value 3
    align.left: value 0
    align.right: value 2
    anchor: "enum, default center, live"
    anchor.bottom: value 7
    anchor.bottom_left: value 6
    anchor.bottom_right: value 8
    anchor.center: value 4
    anchor.left: value 3
    anchor.right: value 5
    anchor.top: value 1
    anchor.top_left: value 0
    anchor.top_right: value 2
    billboard: "bool, live"
    color: "color, live"
    font: "asset, holds font, live"
    line_height: "f32, default 1.25, min 0.1, max 10, live"
    outline: "f32, min 0, max 0.1, live"
    outline_color: "color, default [0.0, 0.0, 0.0, 1.0], live"
    size: "f32, default 0.5, min 0.000001, in m, live"
    text: "string, live"
    width: "f32, min 0, in m, live"
  component text_texture:
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    background: "color, default [0.0, 0.0, 0.0, 0.0], live"
    height: "u32, default 512, min 1, max 4096, in px, live"
    name: "string, live"
    source: "entity, needs text"
    width: "u32, default 512, min 1, max 4096, in px, live"
  component tilemap:
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    canvas: "optional entity, needs canvas, live"
    cell_size: "vec2, default [1.0, 1.0], in m, live"
    edits: "list of record, live"
    edits.column: "u32, max 4095"
    edits.layer: string
    edits.row: "u32, max 4095"
    edits.tile: u32
    layer: "i32, live"
    layers: "list of record, live"
    layers.color: color
    layers.layer: i32
    layers.name: string
    layers.offset: vec2
    layers.rows: list of list of u32
    layers.solid: optional bool
    map: "asset, holds tilemap, live"
    tilesets: "list of record, live"
    tilesets.first: "u32, default 1, min 1, max 268435460"
    tilesets.margin: "u32, in px"
    tilesets.smooth: bool
    tilesets.solid: list of u32
    tilesets.spacing: "u32, in px"
    tilesets.texture: asset
    tilesets.tile_size: "vec2, default [16.0, 16.0], in px"
  component transform:
    "(presentation)": "false"
    "(replicated)": "true"
    "(starts_in)": edit
    "(version)": "1"
    position: "vec3, in m, live"
    rotation: "rotation, in deg, live"
    scale: "vec3, default [1.0, 1.0, 1.0], live"
  info assets.importer: {extensions: list of string, kind: string, version: u32}
  info editor.menu_item: {menu: string}
  info script.host: {sealed: bool}
  info timeline.source: {edits: list of string}
  info world.component:
    hooks: bool
    schema: record
    schema.authority: bool
    schema.doc: string
    schema.hosted: bool
    schema.name: string
    schema.presentation: bool
    schema.replicated: bool
    schema.starts_in: enum
    schema.starts_in.edit: value 0
    schema.starts_in.play: value 2
    schema.starts_in.simulate: value 1
    schema.ty: "any, default {record: {}}"
    schema.version: u32
    schema.was: list of string
  node add: {key: "string, holds key, required", value: "any, required"}
  node compare:
    is: "enum, required"
    is.at_least: value 5
    is.at_most: value 3
    is.equal: value 0
    is.greater: value 4
    is.less: value 2
    is.not_equal: value 1
    key: "string, holds key, required"
    value: "any, required"
  node cooldown: {seconds: "f32, default 1.0, min 0, in s"}
  node equals: {key: "string, holds key, required", value: "any, required"}
  node fail: {}
  node find_place:
    query: "asset, holds spatial_query, required"
    store: "string, holds key:vector"
    store_entity: "string, holds key:entity"
    target: optional entity
    tolerance: "f32, min 0, max 1"
  node flee:
    distance: "f32, default 10.0, min 0, in m"
    from: "any, holds goal, required"
    speed: "optional f32, min 0, in m/s"
  node force_result: {result: enum, result.failure: value 1, result.success: value 0}
  node forget: {target: optional entity}
  node hears: {target: optional entity, type: string}
  node idle: {}
  node invert: {}
  node is_set: {key: "string, holds key, required"}
  node log: {message: "any, required"}
  node look_at:
    keep: bool
    speed: "f32, default 360.0, min 0, in deg/s"
    target: "any, holds goal, required"
    turn: enum
    turn.flat: value 2
    turn.free: value 1
    turn.yaw: value 0
  node make_noise: {loudness: "f32, default 1.0, min 0", range: "f32, min 0, in m", type: string}
  node move_to:
    speed: "optional f32, min 0, in m/s"
    target: "any, holds goal, required"
    within: "optional f32, min 0, in m"
  node near: {distance: "f32, default 1.0, min 0, in m", target: "any, holds goal, required"}
  node parallel: {until: enum, until.all: value 0, until.any: value 1, until.first: value 2}
  node patrol:
    back_and_forth: bool
    points: "list of any, holds goal"
    route: optional entity
    speed: "optional f32, min 0, in m/s"
    wait: "f32, min 0, in s"
  node perceives: {sense: string, target: optional entity, type: string}
  node play_animation:
    clip: "string, required"
    entity: optional entity
    fade: "f32, default 0.2, min 0, in s"
    speed: "f32, default 1.0, min 0, max 1000"
    wait: bool
  node play_sound:
    asset: "asset, holds sound, required"
    bus: "string, default effects"
    pitch: "f32, default 1.0, min 0.01, max 16"
    range: "f32, default 30.0, min 0, in m"
    volume: "f32, default 1.0, min 0, max 16"
  node random_selector: {}
  node recall:
    sense: string
    store: "string, holds key:entity"
    store_position: "string, holds key:vector"
    target: optional entity
    type: string
  node remembers: {sense: string, target: optional entity, type: string, within: "optional f32, min 0, in s"}
  node repeat: {times: u32}
  node retry: {times: u32}
  node run_command: {command: "string, required", params: any}
  node sees: {target: optional entity, type: string}
  node selector: {}
  node send_message: {name: "string, required", to: optional entity, value: any}
  node sequence: {}
  node set: {key: "string, holds key, required", value: "any, required"}
  node subtree: {args: any, tree: "asset, holds behavior_tree, required"}
  node succeed: {}
  node timeout: {seconds: "f32, default 1.0, min 0, in s"}
  node track:
    distance: "string, holds key:float"
    position: "string, holds key:vector"
    target: "any, holds goal, required"
  node track_percept:
    sense: string
    store: "string, holds key:entity"
    store_position: "string, holds key:vector"
    target: optional entity
    type: string
  node utility_selector: {interrupts: "bool, default true", margin: "f32, min 0"}
  node wait: {deviation: "f32, min 0, in s", seconds: "f32, default 1.0, min 0, in s"}
  node wander:
    around: "any, holds goal"
    radius: "f32, default 10.0, min 0, in m"
    speed: "optional f32, min 0, in m/s"
  settings addons: {}
  settings animation: {}
  settings assets: {}
  settings audio:
    buses: map of f32
    output: enum
    output.auto: value 0
    output.capture: value 2
    output.device: value 1
    output.none: value 3
  settings behavior: {}
  settings csharp: {optimize: "bool, default true", prebuilt: optional string}
  settings editor: {}
  settings export: {}
  settings gamepad: {}
  settings hrealengine: {}
  settings input:
    actions: map of list of string
    axes: map of record
    axes.negative: list of string
    axes.positive: list of string
    stick_dead_zone: "f32, default 0.2, min 0, max 0.9"
    trigger_dead_zone: "f32, default 0.05, min 0, max 0.9"
  settings navmesh: {budget: "u32, default 20000, min 1", cache: "bool, default true", threads: "u32, max 64"}
  settings net:
    connect: optional string
    delay: "f64, default 0.15, min 0, max 2, in s"
    key_file: optional string
    listen: optional string
    max_clients: "u32, default 64, min 1, max 1024"
    public_address: optional string
    send_rate: "f64, default 20.0, min 1, max 120, in 1/s"
    serve: bool
    timeout: "u32, default 5, min 1, max 3600, in s"
    token: optional string
  settings perception: {rays_per_step: "u32, default 4096, min 1"}
  settings physics2d:
    debug_lines: bool
    gravity: "optional vec2, in m/s²"
    length_unit: "f32, default 1.0, min 0.001, max 100000"
    threads: "u32, max 64"
  settings physics3d:
    debug_lines: bool
    gravity: "optional vec3, in m/s²"
    length_unit: "f32, default 1.0, min 0.001, max 100000"
    threads: "u32, max 64"
  settings remote: {listen: "bool, default true"}
  settings renderer:
    max_texture_size: "u32, default 16384, min 64, in px"
    msaa: optional bool
    shadow_lamps: "u32, default 8, max 40"
    shadow_size: "u32, default 2048, min 64, max 8192, in px"
    vsync: "bool, default true"
  settings rust: {}
  settings scripting: {callbacks: "bool, default true"}
  settings tilemap: {}
  settings timeline:
    budget: "u32, default 192, min 1, max 65536, in MB"
    interval: "u32, default 45, min 1, max 36000"
    recovery: "bool, default true"
  settings tools: {}
  settings ui: {}
  settings window:
    cursor: enum
    cursor.free: value 0
    cursor.hidden: value 1
    cursor.locked: value 2
    height: "u32, default 720, min 1, max 8192, in px"
    mode: enum
    mode.fullscreen: value 3
    mode.maximized: value 2
    mode.minimized: value 1
    mode.windowed: value 0
    title: "string, default Keel"
    width: "u32, default 1280, min 1, max 8192, in px"
  settings world:
    mode: "enum, default play"
    mode.edit: value 0
    mode.play: value 2
    mode.simulate: value 1
    open_scene: "bool, default true"
  struct Descriptor:
    "(size)": "32 bytes"
    call: "at 16, unsafe extern \"C\" fn(*mut c_void, u32, RSlice<u8>) -> Reply"
    describe: "at 0, extern \"C\" fn() -> Reply"
    start: "at 8, unsafe extern \"C\" fn(Host, *mut *mut c_void) -> Reply"
    stop: "at 24, unsafe extern \"C\" fn(*mut c_void, bool) -> Reply"
  struct Header:
    "(size)": "48 bytes"
    descriptor: "at 16, Descriptor"
    layout: "at 8, &TypeLayout"
    major: "at 0, u32"
    minor: "at 4, u32"
  struct Host:
    "(size)": "40 bytes"
    call: "at 8, unsafe extern \"C\" fn(*const c_void, u32, u64, u32, RSlice<u8>) -> Reply"
    context: "at 0, *const c_void"
    log: "at 24, unsafe extern \"C\" fn(*const c_void, u32, RStr)"
    post: "at 16, unsafe extern \"C\" fn(*const c_void, u32, RSlice<u8>)"
    spawn: "at 32, unsafe extern \"C\" fn(*const c_void, Task)"
  struct Reply: {"(size)": "40 bytes", bytes: "at 8, RVec<u8>", status: "at 0, u32"}
  struct Task:
    "(size)": "16 bytes"
    data: "at 0, *mut c_void"
    run: "at 8, unsafe extern \"C\" fn(*mut c_void)"
  table assets:
    "(provider)": assets
    "(version)": "1"
    data: "gives record, required"
    "data.(result).bytes": bytes
    "data.(result).kind": string
    "data.(result).ty": "any, default {record: {}}"
    data.asset: "asset, required"
    load: "gives list of optional string, required"
    load.assets: "list of asset, required"
    revision: "gives u64, required"
    store: gives record
    store.asset: "asset, required"
    store.content: "optional record, required"
    store.content.bytes: bytes
    store.content.kind: string
    store.content.ty: "any, default {record: {}}"
    versions: "gives list of u64, required"
    versions.assets: "list of asset, required"
  table assets.importer:
    "(version)": "1"
    begin: "gives record, required"
    begin.job: "u64, required"
    begin.source: "record, required"
    begin.source.bytes: bytes
    begin.source.others: map of optional bytes
    begin.source.path: string
    finish: "gives optional record, required"
    "finish.(result).parts": map of record
    "finish.(result).parts.bytes": bytes
    "finish.(result).parts.kind": string
    "finish.(result).parts.ty": "any, default {record: {}}"
    "finish.(result).wanted": list of string
    "finish.(result).warnings": list of string
    finish.job: "u64, required"
    finish.wait: "bool, required"
  table audio:
    "(provider)": audio
    "(version)": "1"
    play: "gives record, required"
    play.sound: "record, required"
    play.sound.asset: "asset, holds sound, required"
    play.sound.bus: "string, default effects"
    play.sound.entity: optional entity
    play.sound.pitch: "f32, default 1.0, min 0.01, max 16"
    play.sound.position: "optional vec3, in m"
    play.sound.range: "f32, default 30.0, min 0, in m"
    play.sound.volume: "f32, default 1.0, min 0, max 16"
    set_volume: "gives record, required"
    set_volume.bus: "string, required"
    set_volume.volume: "f32, required"
  table behavior.nodes:
    "(version)": "1"
    nodes: "gives list of record, required"
    "nodes.(result).blackboard_only": bool
    "nodes.(result).doc": string
    "nodes.(result).kind": enum
    "nodes.(result).kind.action": value 0
    "nodes.(result).kind.composite": value 4
    "nodes.(result).kind.condition": value 1
    "nodes.(result).kind.decorator": value 2
    "nodes.(result).kind.service": value 3
    "nodes.(result).name": string
    "nodes.(result).params": "any, default {record: {}}"
    "nodes.(result).state": "any, default {record: {}}"
    revision: "gives u64, required"
    run: "gives record, required"
    "run.(result).error": string
    "run.(result).states": bytes
    "run.(result).statuses": list of enum
    "run.(result).statuses.failure": value 1
    "run.(result).statuses.running": value 2
    "run.(result).statuses.success": value 0
    run.call: "record, required"
    run.call.agents: list of entity
    run.call.dt: list of f32
    run.call.event: enum
    run.call.event.abort: value 2
    run.call.event.check: value 3
    run.call.event.child_failed: value 5
    run.call.event.child_succeeded: value 4
    run.call.event.start: value 0
    run.call.event.tick: value 1
    run.call.node: string
    run.call.params: bytes
    run.call.params_vary: bool
    run.call.states: bytes
  table blackboards:
    "(provider)": behavior
    "(version)": "1"
    get: "gives any, required"
    get.agent: "entity, required"
    get.key: "string, required"
    keys: "gives list of record, required"
    "keys.(result).name": string
    "keys.(result).shared": bool
    "keys.(result).type": enum
    "keys.(result).type.bool": value 0
    "keys.(result).type.entity": value 5
    "keys.(result).type.float": value 2
    "keys.(result).type.int": value 1
    "keys.(result).type.string": value 3
    "keys.(result).type.vector": value 4
    "keys.(result).value": any
    keys.agent: "entity, required"
    set: "gives record, required"
    set.agent: "entity, required"
    set.key: "string, required"
    set.value: "any, required"
    set_all: "gives record, required"
    set_all.agents: "list of entity, required"
    set_all.key: "string, required"
    set_all.values: "list of any, required"
    team_get: "gives any, required"
    team_get.key: "string, required"
    team_get.team: "string, required"
    team_set: "gives record, required"
    team_set.key: "string, required"
    team_set.team: "string, required"
    team_set.value: "any, required"
  table editor.menu_item: {"(version)": "1", chosen: "gives record, required", chosen.name: "string, required"}
  table editor.panel: {"(version)": "1", draw: "gives record, required", draw.name: "string, required"}
  table editor.ui:
    "(provider)": editor
    "(version)": "1"
    button: "gives bool, required"
    button.label: "string, required"
    checkbox: "gives optional bool, required"
    checkbox.label: "string, required"
    checkbox.value: "bool, required"
    choice: "gives optional u32, required"
    choice.label: "string, required"
    choice.options: "list of string, required"
    choice.value: "u32, required"
    edit: "gives any, required"
    edit.command: "string, required"
    edit.label: "string, required"
    edit.params: "any, required"
    heading: "gives record, required"
    heading.text: "string, required"
    input: "gives optional string, required"
    input.label: "string, required"
    input.value: "string, required"
    number: "gives optional f32, required"
    number.label: "string, required"
    number.max: "f32, required"
    number.min: "f32, required"
    number.value: "f32, required"
    plot: "gives record, required"
    plot.label: "string, required"
    plot.values: "list of f32, required"
    same_line: "gives record, required"
    selection: "gives list of entity, required"
    text: "gives record, required"
    text.text: "string, required"
  table explain: {"(version)": "1", explain: "gives any, required", explain.entity: "entity, required"}
  table input:
    "(provider)": input
    "(version)": "1"
    action: "gives record, required"
    "action.(result).down": bool
    "action.(result).pressed": bool
    "action.(result).released": bool
    action.name: "string, required"
    axis: "gives f32, required"
    axis.name: "string, required"
    current_route: "gives optional record, required"
    "current_route.(result).keys": bool
    "current_route.(result).origin": vec2
    "current_route.(result).pointer": bool
    "current_route.(result).size": vec2
    drag: "gives vec2, required"
    drag.key: "string, required"
    hovered: "gives optional entity, required"
    key: "gives record, required"
    "key.(result).down": bool
    "key.(result).pressed": bool
    "key.(result).released": bool
    key.name: "string, required"
    pads: gives list of record
    "pads.(result).left_stick": vec2
    "pads.(result).left_trigger": f32
    "pads.(result).name": string
    "pads.(result).number": u32
    "pads.(result).right_stick": vec2
    "pads.(result).right_trigger": f32
    pointer: "gives record, required"
    "pointer.(result).motion": vec2
    "pointer.(result).position": vec2
    "pointer.(result).scroll": vec2
    route: "gives record, required"
    route.route: "optional record, required"
    route.route.keys: bool
    route.route.origin: vec2
    route.route.pointer: bool
    route.route.size: vec2
  table kernel:
    "(version)": "1"
    audit: gives record
    audit.on: "bool, required"
    builds: gives list of record
    "builds.(result).code": u64
    "builds.(result).module": string
    "builds.(result).settings": u64
    "builds.(result).simulates": bool
    command: gives record
    "command.(result).ticket": optional record
    "command.(result).ticket.id": u64
    "command.(result).value": any
    command.name: "string, required"
    command.params: "any, required"
    end_replay: gives record
    extensions: gives list of record
    "extensions.(result).id": u64
    "extensions.(result).info": any
    "extensions.(result).leaving": bool
    "extensions.(result).lineage": u64
    "extensions.(result).module": string
    "extensions.(result).name": string
    extensions.service: "string, required"
    finish: gives record
    finish.failure: "optional record, required"
    finish.failure.kind: enum
    finish.failure.kind.absent: value 2
    finish.failure.kind.busy: value 4
    finish.failure.kind.failed: value 0
    finish.failure.kind.invalid: value 1
    finish.failure.kind.panicked: value 5
    finish.failure.kind.unsupported: value 3
    finish.failure.message: string
    finish.ticket: "record, required"
    finish.ticket.id: u64
    finish.value: "any, required"
    hurry: gives record
    hurry.muted: "bool, required"
    hurry.until: "u64, required"
    journal: gives list of record
    "journal.(result).at": record
    "journal.(result).at.inputs": u32
    "journal.(result).at.step": u64
    "journal.(result).command": string
    "journal.(result).failed": bool
    "journal.(result).follows_step": bool
    "journal.(result).messages": optional record
    "journal.(result).messages.list": bytes
    "journal.(result).messages.topic": string
    "journal.(result).messages.ty": "any, default {record: {}}"
    "journal.(result).params": any
    journal.since: "record, required"
    journal.since.inputs: u32
    journal.since.step: u64
    keep_journal: gives record
    keep_journal.from: "optional u64, required"
    launch: gives record
    "launch.(result).console": bool
    "launch.(result).module": string
    "launch.(result).project": string
    "launch.(result).scene": optional string
    "launch.(result).seed": u64
    poll: gives optional any
    poll.ticket: "record, required"
    poll.ticket.id: u64
    provides: gives bool
    provides.service: "string, required"
    read_line: gives optional string
    replay: gives record
    "replay.(result).id": u64
    replay.inputs: "list of record, required"
    replay.inputs.at: record
    replay.inputs.at.inputs: u32
    replay.inputs.at.step: u64
    replay.inputs.command: string
    replay.inputs.failed: bool
    replay.inputs.follows_step: bool
    replay.inputs.messages: optional record
    replay.inputs.messages.list: bytes
    replay.inputs.messages.topic: string
    replay.inputs.messages.ty: "any, default {record: {}}"
    replay.inputs.params: any
    replay.snapshot: "record, required"
    replay.snapshot.at: record
    replay.snapshot.at.inputs: u32
    replay.snapshot.at.step: u64
    replay.snapshot.modules: list of record
    replay.snapshot.modules.implementation: string
    replay.snapshot.modules.lineage: u64
    replay.snapshot.modules.name: string
    replay.snapshot.modules.state: optional bytes
    replay.snapshot.pending: list of record
    replay.snapshot.pending.list: bytes
    replay.snapshot.pending.topic: string
    replay.snapshot.pending.ty: "any, default {record: {}}"
    replay.snapshot.seed: u64
    replay.until: "u64, required"
    run_folder: gives string
    run_folder.parent: "string, required"
    send: gives record
    send.count: "u32, required"
    send.messages: "bytes, required"
    send.topic: "u32, required"
    settings: gives bytes
    snapshot: gives record
    "snapshot.(result).at": record
    "snapshot.(result).at.inputs": u32
    "snapshot.(result).at.step": u64
    "snapshot.(result).modules": list of record
    "snapshot.(result).modules.implementation": string
    "snapshot.(result).modules.lineage": u64
    "snapshot.(result).modules.name": string
    "snapshot.(result).modules.state": optional bytes
    "snapshot.(result).pending": list of record
    "snapshot.(result).pending.list": bytes
    "snapshot.(result).pending.topic": string
    "snapshot.(result).pending.ty": "any, default {record: {}}"
    "snapshot.(result).seed": u64
    time: gives record
    "time.(result).alpha": f32
    "time.(result).dt": f32
    "time.(result).frame_dt": f32
    "time.(result).muted": bool
    "time.(result).paused": bool
    "time.(result).replaying": bool
    "time.(result).simulating": bool
    "time.(result).step": u64
    watch: gives record
    watch.folder: "string, required"
    write_line: gives record
    write_line.line: "string, required"
  table navigation:
    "(provider)": navmesh
    "(version)": "1"
    nearest: "gives optional vec3, required"
    nearest.options: "record, required"
    nearest.options.avoid: list of string
    nearest.options.corners_only: bool
    nearest.options.costs: map of f32
    nearest.options.height: "optional f32, min 0.01, in m"
    nearest.options.radius: "optional f32, min 0.01, in m"
    nearest.point: "vec3, required"
    nearest.within: "f32, required"
    path: "gives record, required"
    "path.(result).cost": "f32, in m"
    "path.(result).links": list of record
    "path.(result).links.entity": entity
    "path.(result).links.point": u32
    "path.(result).points": "list of vec3, in m"
    "path.(result).status": "enum, default off_mesh"
    "path.(result).status.complete": value 0
    "path.(result).status.off_mesh": value 2
    "path.(result).status.partial": value 1
    path.from: "vec3, required"
    path.options: "record, required"
    path.options.avoid: list of string
    path.options.corners_only: bool
    path.options.costs: map of f32
    path.options.height: "optional f32, min 0.01, in m"
    path.options.radius: "optional f32, min 0.01, in m"
    path.to: "vec3, required"
    random_point: "gives vec3, required"
    random_point.from: "vec3, required"
    random_point.options: "record, required"
    random_point.options.avoid: list of string
    random_point.options.corners_only: bool
    random_point.options.costs: map of f32
    random_point.options.height: "optional f32, min 0.01, in m"
    random_point.options.radius: "optional f32, min 0.01, in m"
    random_point.seed: "u64, required"
    random_point.within: "f32, required"
    ray: "gives optional record, required"
    "ray.(result).normal": vec3
    "ray.(result).point": "vec3, in m"
    ray.from: "vec3, required"
    ray.options: "record, required"
    ray.options.avoid: list of string
    ray.options.corners_only: bool
    ray.options.costs: map of f32
    ray.options.height: "optional f32, min 0.01, in m"
    ray.options.radius: "optional f32, min 0.01, in m"
    ray.to: "vec3, required"
    request_path: "gives u64, required"
    request_path.from: "vec3, required"
    request_path.options: "record, required"
    request_path.options.avoid: list of string
    request_path.options.corners_only: bool
    request_path.options.costs: map of f32
    request_path.options.height: "optional f32, min 0.01, in m"
    request_path.options.radius: "optional f32, min 0.01, in m"
    request_path.to: "vec3, required"
    slide: "gives vec3, required"
    slide.from: "vec3, required"
    slide.options: "record, required"
    slide.options.avoid: list of string
    slide.options.corners_only: bool
    slide.options.costs: map of f32
    slide.options.height: "optional f32, min 0.01, in m"
    slide.options.radius: "optional f32, min 0.01, in m"
    slide.to: "vec3, required"
    take_path: "gives optional record, required"
    "take_path.(result).cost": "f32, in m"
    "take_path.(result).links": list of record
    "take_path.(result).links.entity": entity
    "take_path.(result).links.point": u32
    "take_path.(result).points": "list of vec3, in m"
    "take_path.(result).status": "enum, default off_mesh"
    "take_path.(result).status.complete": value 0
    "take_path.(result).status.off_mesh": value 2
    "take_path.(result).status.partial": value 1
    take_path.ticket: "u64, required"
  table navigation.agents:
    "(provider)": navmesh
    "(version)": "1"
    claim_link: "gives record, required"
    claim_link.agent: "entity, required"
    finish_link: "gives record, required"
    finish_link.agent: "entity, required"
    follow: "gives record, required"
    follow.agent: "entity, required"
    follow.target: "entity, required"
    move_to: "gives record, required"
    move_to.agent: "entity, required"
    move_to.target: "vec3, required"
    progress: "gives record, required"
    "progress.(result).path": "list of vec3, in m"
    "progress.(result).remaining": "f32, in m"
    "progress.(result).state": enum
    "progress.(result).state.arrived": value 2
    "progress.(result).state.blocked": value 3
    "progress.(result).state.carried": value 6
    "progress.(result).state.crossing": value 5
    "progress.(result).state.idle": value 0
    "progress.(result).state.moving": value 1
    "progress.(result).state.off_mesh": value 7
    "progress.(result).state.stuck": value 4
    progress.agent: "entity, required"
    stop: "gives record, required"
    stop.agent: "entity, required"
  table navigation.tactics:
    "(provider)": navmesh
    "(version)": "1"
    find_places: "gives list of record, required"
    "find_places.(result).entity": optional entity
    "find_places.(result).position": "vec3, in m"
    "find_places.(result).score": f32
    find_places.asker: "entity, required"
    find_places.query: "asset, required"
    find_places.target: "optional entity, required"
  table net:
    "(provider)": net
    "(version)": "1"
    client: "gives u64, required"
    clients: "gives list of u64, required"
    correct: "gives record, required"
    correct.component: "string, required"
    correct.entity: "entity, required"
    correct.fields: "any, required"
    delegate: "gives record, required"
    delegate.client: "u64, required"
    delegate.components: "list of string, required"
    delegate.entity: "entity, required"
    owner: "gives u64, required"
    owner.component: "string, required"
    owner.entity: "entity, required"
    role: "gives enum, required"
    "role.(result).alone": value 0
    "role.(result).client": value 2
    "role.(result).server": value 1
    send: "gives record, required"
    send.name: "string, required"
    send.to: "u64, required"
    send.value: "any, required"
  table overlay:
    "(provider)": editor
    "(version)": "1"
    pixels: "gives record, required"
    "pixels.(result).height": u32
    "pixels.(result).pixels": bytes
    "pixels.(result).width": u32
    pixels.picture: "u32, required"
    sheet: "gives optional record, required"
    "sheet.(result).batches": list of record
    "sheet.(result).batches.clip_max": vec2
    "sheet.(result).batches.clip_min": vec2
    "sheet.(result).batches.count": u32
    "sheet.(result).batches.first_index": u32
    "sheet.(result).batches.first_vertex": u32
    "sheet.(result).batches.picture": u32
    "sheet.(result).indices": list of u16
    "sheet.(result).pictures": list of record
    "sheet.(result).pictures.crisp": bool
    "sheet.(result).pictures.id": u32
    "sheet.(result).pictures.kind": enum
    "sheet.(result).pictures.kind.pixels": value 0
    "sheet.(result).pictures.kind.thumbnail": value 1
    "sheet.(result).pictures.kind.viewport": value 2
    "sheet.(result).pictures.material": asset
    "sheet.(result).pictures.model": asset
    "sheet.(result).pictures.version": u64
    "sheet.(result).revision": u64
    "sheet.(result).vertices": list of record
    "sheet.(result).vertices.color": u32
    "sheet.(result).vertices.position": vec2
    "sheet.(result).vertices.uv": vec2
    "sheet.(result).viewport": optional record
    "sheet.(result).viewport.eye": optional record
    "sheet.(result).viewport.eye.camera": record
    "sheet.(result).viewport.eye.camera.background": "optional color, live"
    "sheet.(result).viewport.eye.camera.depth": "f32, default 1000.0, min 0.01, in m, live"
    "sheet.(result).viewport.eye.camera.exposure": "f32, min -20, max 20, in stops, live"
    "sheet.(result).viewport.eye.camera.fov": "f32, default 60.0, min 1, max 179, in deg, live"
    "sheet.(result).viewport.eye.camera.height": "f32, default 10.0, min 0.0001, in m, live"
    "sheet.(result).viewport.eye.camera.near": "f32, default 0.05, min 0.0001, in m, live"
    "sheet.(result).viewport.eye.camera.priority": "i32, live"
    "sheet.(result).viewport.eye.camera.projection": "enum, live"
    "sheet.(result).viewport.eye.camera.projection.orthographic": value 1
    "sheet.(result).viewport.eye.camera.projection.perspective": value 0
    "sheet.(result).viewport.eye.camera.shows": "enum, live"
    "sheet.(result).viewport.eye.camera.shows.normals": value 1
    "sheet.(result).viewport.eye.camera.shows.shaded": value 0
    "sheet.(result).viewport.eye.camera.shows.shadow_maps": value 3
    "sheet.(result).viewport.eye.camera.shows.uvs": value 2
    "sheet.(result).viewport.eye.camera.target": "string, live"
    "sheet.(result).viewport.eye.camera.target_size": "vec2, default [512.0, 512.0], in px, live"
    "sheet.(result).viewport.eye.camera.viewport_position": "vec2, min 0, max 1, live"
    "sheet.(result).viewport.eye.camera.viewport_size": "vec2, default [1.0, 1.0], min 0, max 1, live"
    "sheet.(result).viewport.eye.position": vec3
    "sheet.(result).viewport.eye.rotation": rotation
    "sheet.(result).viewport.grid": bool
    "sheet.(result).viewport.outlined": list of entity
    "sheet.(result).viewport.size": vec2
    sheet.shown: "optional u64, required"
  table overlay.probe:
    "(provider)": renderer
    "(version)": "1"
    extents: "gives list of record, required"
    "extents.(result).entity": entity
    "extents.(result).max": vec3
    "extents.(result).min": vec3
    extents.viewport: "record, required"
    extents.viewport.eye: optional record
    extents.viewport.eye.camera: record
    extents.viewport.eye.camera.background: "optional color, live"
    extents.viewport.eye.camera.depth: "f32, default 1000.0, min 0.01, in m, live"
    extents.viewport.eye.camera.exposure: "f32, min -20, max 20, in stops, live"
    extents.viewport.eye.camera.fov: "f32, default 60.0, min 1, max 179, in deg, live"
    extents.viewport.eye.camera.height: "f32, default 10.0, min 0.0001, in m, live"
    extents.viewport.eye.camera.near: "f32, default 0.05, min 0.0001, in m, live"
    extents.viewport.eye.camera.priority: "i32, live"
    extents.viewport.eye.camera.projection: "enum, live"
    extents.viewport.eye.camera.projection.orthographic: value 1
    extents.viewport.eye.camera.projection.perspective: value 0
    extents.viewport.eye.camera.shows: "enum, live"
    extents.viewport.eye.camera.shows.normals: value 1
    extents.viewport.eye.camera.shows.shaded: value 0
    extents.viewport.eye.camera.shows.shadow_maps: value 3
    extents.viewport.eye.camera.shows.uvs: value 2
    extents.viewport.eye.camera.target: "string, live"
    extents.viewport.eye.camera.target_size: "vec2, default [512.0, 512.0], in px, live"
    extents.viewport.eye.camera.viewport_position: "vec2, min 0, max 1, live"
    extents.viewport.eye.camera.viewport_size: "vec2, default [1.0, 1.0], min 0, max 1, live"
    extents.viewport.eye.position: vec3
    extents.viewport.eye.rotation: rotation
    extents.viewport.grid: bool
    extents.viewport.outlined: list of entity
    extents.viewport.size: vec2
    pick: "gives optional record, required"
    "pick.(result).entity": entity
    "pick.(result).position": optional vec3
    pick.pixel: "vec2, required"
    pick.viewport: "record, required"
    pick.viewport.eye: optional record
    pick.viewport.eye.camera: record
    pick.viewport.eye.camera.background: "optional color, live"
    pick.viewport.eye.camera.depth: "f32, default 1000.0, min 0.01, in m, live"
    pick.viewport.eye.camera.exposure: "f32, min -20, max 20, in stops, live"
    pick.viewport.eye.camera.fov: "f32, default 60.0, min 1, max 179, in deg, live"
    pick.viewport.eye.camera.height: "f32, default 10.0, min 0.0001, in m, live"
    pick.viewport.eye.camera.near: "f32, default 0.05, min 0.0001, in m, live"
    pick.viewport.eye.camera.priority: "i32, live"
    pick.viewport.eye.camera.projection: "enum, live"
    pick.viewport.eye.camera.projection.orthographic: value 1
    pick.viewport.eye.camera.projection.perspective: value 0
    pick.viewport.eye.camera.shows: "enum, live"
    pick.viewport.eye.camera.shows.normals: value 1
    pick.viewport.eye.camera.shows.shaded: value 0
    pick.viewport.eye.camera.shows.shadow_maps: value 3
    pick.viewport.eye.camera.shows.uvs: value 2
    pick.viewport.eye.camera.target: "string, live"
    pick.viewport.eye.camera.target_size: "vec2, default [512.0, 512.0], in px, live"
    pick.viewport.eye.camera.viewport_position: "vec2, min 0, max 1, live"
    pick.viewport.eye.camera.viewport_size: "vec2, default [1.0, 1.0], min 0, max 1, live"
    pick.viewport.eye.position: vec3
    pick.viewport.eye.rotation: rotation
    pick.viewport.grid: bool
    pick.viewport.outlined: list of entity
    pick.viewport.size: vec2
  table perception:
    "(provider)": perception
    "(version)": "1"
    forget: "gives record, required"
    forget.agent: "entity, required"
    forget.target: "optional entity, required"
    percepts: "gives list of record, required"
    "percepts.(result).age": "f32, in s"
    "percepts.(result).position": "vec3, in m"
    "percepts.(result).sensed": bool
    "percepts.(result).senses": list of string
    "percepts.(result).strength": f32
    "percepts.(result).target": entity
    "percepts.(result).type": string
    percepts.agent: "entity, required"
    report_damage: "gives record, required"
    report_damage.damage: "record, required"
    report_damage.damage.amount: "f32, default 1.0, min 0"
    report_damage.damage.position: "optional vec3, in m"
    report_damage.damage.source: entity
    report_damage.damage.victim: entity
    report_noise: "gives record, required"
    report_noise.noise: "record, required"
    report_noise.noise.loudness: "f32, default 1.0, min 0"
    report_noise.noise.position: "optional vec3, in m"
    report_noise.noise.range: "f32, min 0, in m"
    report_noise.noise.source: entity
    report_noise.noise.type: string
  table perception.sense:
    "(version)": "1"
    sense: "gives list of record, required"
    "sense.(result).agent": entity
    "sense.(result).position": "vec3, in m"
    "sense.(result).strength": f32
    "sense.(result).target": entity
    sense.observers: "list of record, required"
    sense.observers.agent: entity
    sense.observers.forward: vec3
    sense.observers.nearby: list of record
    sense.observers.nearby.agent: entity
    sense.observers.nearby.position: "vec3, in m"
    sense.observers.nearby.strength: f32
    sense.observers.nearby.target: entity
    sense.observers.position: "vec3, in m"
    sense.observers.range: "f32, in m"
  table physics2d:
    "(provider)": physics2d
    "(version)": "1"
    apply_force: gives record
    apply_force.body: "entity, required"
    apply_force.push: "record, required"
    apply_force.push.angular: f32
    apply_force.push.linear: vec2
    apply_force.push.point: "optional vec2, in m"
    apply_impulse: "gives record, required"
    apply_impulse.body: "entity, required"
    apply_impulse.push: "record, required"
    apply_impulse.push.angular: f32
    apply_impulse.push.linear: vec2
    apply_impulse.push.point: "optional vec2, in m"
    cast_ray: "gives optional record, required"
    "cast_ray.(result).body": entity
    "cast_ray.(result).distance": "f32, in m"
    "cast_ray.(result).entity": entity
    "cast_ray.(result).normal": vec2
    "cast_ray.(result).point": "vec2, in m"
    cast_ray.filter: "record, required"
    cast_ray.filter.exclude: list of entity
    cast_ray.filter.layers: list of string
    cast_ray.filter.triggers: bool
    cast_ray.ray: "record, required"
    cast_ray.ray.direction: "vec2, default [0.0, -1.0]"
    cast_ray.ray.distance: "f32, default 1000000.0, min 0, in m"
    cast_ray.ray.origin: "vec2, in m"
    cast_ray_all: gives list of record
    "cast_ray_all.(result).body": entity
    "cast_ray_all.(result).distance": "f32, in m"
    "cast_ray_all.(result).entity": entity
    "cast_ray_all.(result).normal": vec2
    "cast_ray_all.(result).point": "vec2, in m"
    cast_ray_all.filter: "record, required"
    cast_ray_all.filter.exclude: list of entity
    cast_ray_all.filter.layers: list of string
    cast_ray_all.filter.triggers: bool
    cast_ray_all.ray: "record, required"
    cast_ray_all.ray.direction: "vec2, default [0.0, -1.0]"
    cast_ray_all.ray.distance: "f32, default 1000000.0, min 0, in m"
    cast_ray_all.ray.origin: "vec2, in m"
    cast_rays: gives list of optional record
    "cast_rays.(result).body": entity
    "cast_rays.(result).distance": "f32, in m"
    "cast_rays.(result).entity": entity
    "cast_rays.(result).normal": vec2
    "cast_rays.(result).point": "vec2, in m"
    cast_rays.filter: "record, required"
    cast_rays.filter.exclude: list of entity
    cast_rays.filter.layers: list of string
    cast_rays.filter.triggers: bool
    cast_rays.rays: "list of record, required"
    cast_rays.rays.direction: "vec2, default [0.0, -1.0]"
    cast_rays.rays.distance: "f32, default 1000000.0, min 0, in m"
    cast_rays.rays.origin: "vec2, in m"
    cast_shape: gives optional record
    "cast_shape.(result).body": entity
    "cast_shape.(result).distance": "f32, in m"
    "cast_shape.(result).entity": entity
    "cast_shape.(result).normal": vec2
    "cast_shape.(result).point": "vec2, in m"
    cast_shape.filter: "record, required"
    cast_shape.filter.exclude: list of entity
    cast_shape.filter.layers: list of string
    cast_shape.filter.triggers: bool
    cast_shape.ray: "record, required"
    cast_shape.ray.direction: "vec2, default [0.0, -1.0]"
    cast_shape.ray.distance: "f32, default 1000000.0, min 0, in m"
    cast_shape.ray.origin: "vec2, in m"
    cast_shape.rotation: "rotation, required"
    cast_shape.shape: "record, required"
    cast_shape.shape.asset: "asset, holds model"
    cast_shape.shape.collides_with: list of string
    cast_shape.shape.density: "f32, default 1.0, min 0"
    cast_shape.shape.friction: "f32, default 0.5, min 0"
    cast_shape.shape.half_extents: "vec2, default [0.5, 0.5], in m"
    cast_shape.shape.half_height: "f32, default 0.5, in m"
    cast_shape.shape.ignores: list of string
    cast_shape.shape.layer: "string, default default"
    cast_shape.shape.offset: "vec2, in m"
    cast_shape.shape.points: "list of vec2, in m"
    cast_shape.shape.radius: "f32, default 0.5, in m"
    cast_shape.shape.restitution: "f32, min 0, max 1"
    cast_shape.shape.shape: enum
    cast_shape.shape.shape.box: value 0
    cast_shape.shape.shape.boxes: value 6
    cast_shape.shape.shape.capsule: value 2
    cast_shape.shape.shape.circle: value 1
    cast_shape.shape.shape.convex: value 3
    cast_shape.shape.shape.mesh: value 5
    cast_shape.shape.shape.polyline: value 4
    cast_shape.shape.trigger: bool
    overlap: gives list of entity
    overlap.filter: "record, required"
    overlap.filter.exclude: list of entity
    overlap.filter.layers: list of string
    overlap.filter.triggers: bool
    overlap.position: "vec2, required"
    overlap.rotation: "rotation, required"
    overlap.shape: "record, required"
    overlap.shape.asset: "asset, holds model"
    overlap.shape.collides_with: list of string
    overlap.shape.density: "f32, default 1.0, min 0"
    overlap.shape.friction: "f32, default 0.5, min 0"
    overlap.shape.half_extents: "vec2, default [0.5, 0.5], in m"
    overlap.shape.half_height: "f32, default 0.5, in m"
    overlap.shape.ignores: list of string
    overlap.shape.layer: "string, default default"
    overlap.shape.offset: "vec2, in m"
    overlap.shape.points: "list of vec2, in m"
    overlap.shape.radius: "f32, default 0.5, in m"
    overlap.shape.restitution: "f32, min 0, max 1"
    overlap.shape.shape: enum
    overlap.shape.shape.box: value 0
    overlap.shape.shape.boxes: value 6
    overlap.shape.shape.capsule: value 2
    overlap.shape.shape.circle: value 1
    overlap.shape.shape.convex: value 3
    overlap.shape.shape.mesh: value 5
    overlap.shape.shape.polyline: value 4
    overlap.shape.trigger: bool
    teleport: gives record
    teleport.body: "entity, required"
    teleport.position: "vec2, required"
    teleport.rotation: "optional rotation, required"
  table physics3d:
    "(provider)": physics3d
    "(version)": "1"
    apply_force: gives record
    apply_force.body: "entity, required"
    apply_force.push: "record, required"
    apply_force.push.angular: vec3
    apply_force.push.linear: vec3
    apply_force.push.point: "optional vec3, in m"
    apply_impulse: "gives record, required"
    apply_impulse.body: "entity, required"
    apply_impulse.push: "record, required"
    apply_impulse.push.angular: vec3
    apply_impulse.push.linear: vec3
    apply_impulse.push.point: "optional vec3, in m"
    cast_ray: "gives optional record, required"
    "cast_ray.(result).body": entity
    "cast_ray.(result).distance": "f32, in m"
    "cast_ray.(result).entity": entity
    "cast_ray.(result).normal": vec3
    "cast_ray.(result).point": "vec3, in m"
    cast_ray.filter: "record, required"
    cast_ray.filter.exclude: list of entity
    cast_ray.filter.layers: list of string
    cast_ray.filter.triggers: bool
    cast_ray.ray: "record, required"
    cast_ray.ray.direction: "vec3, default [0.0, -1.0, 0.0]"
    cast_ray.ray.distance: "f32, default 1000000.0, min 0, in m"
    cast_ray.ray.origin: "vec3, in m"
    cast_ray_all: gives list of record
    "cast_ray_all.(result).body": entity
    "cast_ray_all.(result).distance": "f32, in m"
    "cast_ray_all.(result).entity": entity
    "cast_ray_all.(result).normal": vec3
    "cast_ray_all.(result).point": "vec3, in m"
    cast_ray_all.filter: "record, required"
    cast_ray_all.filter.exclude: list of entity
    cast_ray_all.filter.layers: list of string
    cast_ray_all.filter.triggers: bool
    cast_ray_all.ray: "record, required"
    cast_ray_all.ray.direction: "vec3, default [0.0, -1.0, 0.0]"
    cast_ray_all.ray.distance: "f32, default 1000000.0, min 0, in m"
    cast_ray_all.ray.origin: "vec3, in m"
    cast_rays: gives list of optional record
    "cast_rays.(result).body": entity
    "cast_rays.(result).distance": "f32, in m"
    "cast_rays.(result).entity": entity
    "cast_rays.(result).normal": vec3
    "cast_rays.(result).point": "vec3, in m"
    cast_rays.filter: "record, required"
    cast_rays.filter.exclude: list of entity
    cast_rays.filter.layers: list of string
    cast_rays.filter.triggers: bool
    cast_rays.rays: "list of record, required"
    cast_rays.rays.direction: "vec3, default [0.0, -1.0, 0.0]"
    cast_rays.rays.distance: "f32, default 1000000.0, min 0, in m"
    cast_rays.rays.origin: "vec3, in m"
    cast_shape: gives optional record
    "cast_shape.(result).body": entity
    "cast_shape.(result).distance": "f32, in m"
    "cast_shape.(result).entity": entity
    "cast_shape.(result).normal": vec3
    "cast_shape.(result).point": "vec3, in m"
    cast_shape.filter: "record, required"
    cast_shape.filter.exclude: list of entity
    cast_shape.filter.layers: list of string
    cast_shape.filter.triggers: bool
    cast_shape.ray: "record, required"
    cast_shape.ray.direction: "vec3, default [0.0, -1.0, 0.0]"
    cast_shape.ray.distance: "f32, default 1000000.0, min 0, in m"
    cast_shape.ray.origin: "vec3, in m"
    cast_shape.rotation: "rotation, required"
    cast_shape.shape: "record, required"
    cast_shape.shape.asset: "asset, holds model"
    cast_shape.shape.collides_with: list of string
    cast_shape.shape.density: "f32, default 1.0, min 0"
    cast_shape.shape.friction: "f32, default 0.5, min 0"
    cast_shape.shape.half_extents: "vec3, default [0.5, 0.5, 0.5], in m"
    cast_shape.shape.half_height: "f32, default 0.5, in m"
    cast_shape.shape.ignores: list of string
    cast_shape.shape.layer: "string, default default"
    cast_shape.shape.offset: "vec3, in m"
    cast_shape.shape.points: "list of vec3, in m"
    cast_shape.shape.radius: "f32, default 0.5, in m"
    cast_shape.shape.restitution: "f32, min 0, max 1"
    cast_shape.shape.shape: enum
    cast_shape.shape.shape.box: value 0
    cast_shape.shape.shape.capsule: value 2
    cast_shape.shape.shape.convex: value 4
    cast_shape.shape.shape.cylinder: value 3
    cast_shape.shape.shape.mesh: value 6
    cast_shape.shape.shape.polyline: value 5
    cast_shape.shape.shape.sphere: value 1
    cast_shape.shape.trigger: bool
    overlap: gives list of entity
    overlap.filter: "record, required"
    overlap.filter.exclude: list of entity
    overlap.filter.layers: list of string
    overlap.filter.triggers: bool
    overlap.position: "vec3, required"
    overlap.rotation: "rotation, required"
    overlap.shape: "record, required"
    overlap.shape.asset: "asset, holds model"
    overlap.shape.collides_with: list of string
    overlap.shape.density: "f32, default 1.0, min 0"
    overlap.shape.friction: "f32, default 0.5, min 0"
    overlap.shape.half_extents: "vec3, default [0.5, 0.5, 0.5], in m"
    overlap.shape.half_height: "f32, default 0.5, in m"
    overlap.shape.ignores: list of string
    overlap.shape.layer: "string, default default"
    overlap.shape.offset: "vec3, in m"
    overlap.shape.points: "list of vec3, in m"
    overlap.shape.radius: "f32, default 0.5, in m"
    overlap.shape.restitution: "f32, min 0, max 1"
    overlap.shape.shape: enum
    overlap.shape.shape.box: value 0
    overlap.shape.shape.capsule: value 2
    overlap.shape.shape.convex: value 4
    overlap.shape.shape.cylinder: value 3
    overlap.shape.shape.mesh: value 6
    overlap.shape.shape.polyline: value 5
    overlap.shape.shape.sphere: value 1
    overlap.shape.trigger: bool
    teleport: gives record
    teleport.body: "entity, required"
    teleport.position: "vec3, required"
    teleport.rotation: "optional rotation, required"
  table script.host:
    "(version)": "1"
    add: "gives record, required"
    add.class: "string, required"
    add.entities: "list of entity, required"
    classes: "gives list of record, required"
    "classes.(result).adopted": bool
    "classes.(result).doc": string
    "classes.(result).name": string
    "classes.(result).private": "any, default {record: {}}"
    "classes.(result).public": "any, default {record: {}}"
    "classes.(result).was": list of string
    halt: "gives record, required"
    halt.class: "string, required"
    halt.entities: "list of entity, required"
    notify: "gives list of record, required"
    "notify.(result).entity": entity
    "notify.(result).message": string
    notify.class: "string, required"
    notify.events: "list of record, required"
    notify.events.callback: enum
    notify.events.callback.collision_begin: value 2
    notify.events.callback.collision_end: value 3
    notify.events.callback.create: value 0
    notify.events.callback.destroy: value 1
    notify.events.callback.forgotten: value 10
    notify.events.callback.lost: value 9
    notify.events.callback.message: value 6
    notify.events.callback.overlap_begin: value 4
    notify.events.callback.overlap_end: value 5
    notify.events.callback.perceived: value 8
    notify.events.callback.timer: value 7
    notify.events.entity: entity
    notify.events.note: optional record
    notify.events.note.from: entity
    notify.events.note.name: string
    notify.events.note.to: entity
    notify.events.note.value: any
    notify.events.percept: optional record
    notify.events.percept.age: "f32, in s"
    notify.events.percept.position: "vec3, in m"
    notify.events.percept.sensed: bool
    notify.events.percept.senses: list of string
    notify.events.percept.strength: f32
    notify.events.percept.target: entity
    notify.events.percept.type: string
    notify.events.timer: string
    notify.events.touch: optional record
    notify.events.touch.collider: entity
    notify.events.touch.impulse: "f32, in N s"
    notify.events.touch.normal: vec3
    notify.events.touch.other: entity
    notify.events.touch.other_collider: entity
    notify.events.touch.point: "vec3, in m"
    read: "gives bytes, required"
    read.class: "string, required"
    read.entities: "list of entity, required"
    read.part: "enum, required"
    read.part.private: value 1
    read.part.public: value 0
    remove: "gives record, required"
    remove.class: "string, required"
    remove.entities: "list of entity, required"
    reset: "gives record, required"
    reset.class: "string, required"
    stirred: gives bool
    stirred.class: "string, required"
    tick: "gives list of record, required"
    "tick.(result).entity": entity
    "tick.(result).message": string
    tick.class: "string, required"
    tick.frame: "bool, required"
    write: "gives record, required"
    write.class: "string, required"
    write.entities: "list of entity, required"
    write.part: "enum, required"
    write.part.private: value 1
    write.part.public: value 0
    write.rows: "bytes, required"
  table scripting:
    "(provider)": scripting
    "(version)": "1"
    cancel_timer: "gives record, required"
    cancel_timer.class: "string, required"
    cancel_timer.entity: "entity, required"
    cancel_timer.name: "string, required"
    draw: "gives record, required"
    draw.lines: "list of record, required"
    draw.lines.color: color
    draw.lines.from: "vec3, in m"
    draw.lines.to: "vec3, in m"
    fields: "gives any, required"
    fields.class: "string, required"
    fields.entity: "entity, required"
    hold: "gives record, required"
    report: "gives record, required"
    report.diagnostics: "list of record, required"
    report.diagnostics.column: u32
    report.diagnostics.error: bool
    report.diagnostics.file: string
    report.diagnostics.line: u32
    report.diagnostics.message: string
    report.language: "string, required"
    row: "gives optional bytes, required"
    row.class: "string, required"
    row.entity: "entity, required"
    row.part: "enum, required"
    row.part.private: value 1
    row.part.public: value 0
    row.shape: "bytes, required"
    send: "gives record, required"
    send.from: "entity, required"
    send.name: "string, required"
    send.to: "entity, required"
    send.value: "any, required"
    set_cursor: "gives record, required"
    set_cursor.cursor: "enum, required"
    set_cursor.cursor.free: value 0
    set_cursor.cursor.hidden: value 1
    set_cursor.cursor.locked: value 2
    set_fields: "gives record, required"
    set_fields.class: "string, required"
    set_fields.entity: "entity, required"
    set_fields.fields: "any, required"
    set_row: "gives record, required"
    set_row.class: "string, required"
    set_row.entity: "entity, required"
    set_row.part: "enum, required"
    set_row.part.private: value 1
    set_row.part.public: value 0
    set_row.row: "bytes, required"
    start_timer: "gives record, required"
    start_timer.class: "string, required"
    start_timer.entity: "entity, required"
    start_timer.timer: "record, required"
    start_timer.timer.name: string
    start_timer.timer.repeat: bool
    start_timer.timer.seconds: "f32, min 0, in s"
  table timeline.digest:
    "(version)": "1"
    digest: "gives list of record, required"
    "digest.(result).count": u32
    "digest.(result).fields": map of u32
    "digest.(result).ids": u64
    "digest.(result).marks": bytes
    "digest.(result).name": string
    "digest.(result).sum": u32
    "digest.(result).weighted": u32
  table timeline.source:
    "(version)": "1"
    catch_up: "gives record, required"
    edition: "gives u64, required"
    versions: "gives map of u64, required"
  table ui:
    "(provider)": ui
    "(version)": "1"
    layout: "gives list of record, required"
    "layout.(result).entity": entity
    "layout.(result).position": "vec2, in pt"
    "layout.(result).size": "vec2, in pt"
    layout.screen: "vec2, required"
  table window:
    "(provider)": window
    "(version)": "1"
    clipboard: "gives string, required"
    cursor: "gives enum, required"
    "cursor.(result).free": value 0
    "cursor.(result).hidden": value 1
    "cursor.(result).locked": value 2
    handles: "gives record, required"
    "handles.(result).display": u64
    "handles.(result).platform": enum
    "handles.(result).platform.app_kit": value 3
    "handles.(result).platform.wayland": value 1
    "handles.(result).platform.win32": value 2
    "handles.(result).platform.xlib": value 0
    "handles.(result).screen": i32
    "handles.(result).window": u64
    mode: "gives enum, required"
    "mode.(result).fullscreen": value 3
    "mode.(result).maximized": value 2
    "mode.(result).minimized": value 1
    "mode.(result).windowed": value 0
    present: gives record
    present.picture: "record, required"
    present.picture.height: u32
    present.picture.pixels: bytes
    present.picture.width: u32
    scale: "gives f32, required"
    set_clipboard: "gives record, required"
    set_clipboard.text: "string, required"
    set_composing: "gives record, required"
    set_composing.allowed: "bool, required"
    set_cursor: "gives record, required"
    set_cursor.cursor: "enum, required"
    set_cursor.cursor.free: value 0
    set_cursor.cursor.hidden: value 1
    set_cursor.cursor.locked: value 2
    set_cursor_shape: "gives record, required"
    set_cursor_shape.shape: "enum, required"
    set_cursor_shape.shape.arrow: value 0
    set_cursor_shape.shape.hand: value 2
    set_cursor_shape.shape.move: value 3
    set_cursor_shape.shape.resize_across: value 4
    set_cursor_shape.shape.resize_corner: value 6
    set_cursor_shape.shape.resize_down: value 5
    set_cursor_shape.shape.text: value 1
    set_mode: "gives record, required"
    set_mode.mode: "enum, required"
    set_mode.mode.fullscreen: value 3
    set_mode.mode.maximized: value 2
    set_mode.mode.minimized: value 1
    set_mode.mode.windowed: value 0
    set_title: "gives record, required"
    set_title.title: "optional string, required"
    size: "gives record, required"
    "size.(result).height": u32
    "size.(result).width": u32
  table window.close_guard: {"(version)": "1", may_close: "gives bool, required"}
  table world:
    "(provider)": world
    "(version)": "1"
    changes: "gives record, required"
    "changes.(result).all": bool
    "changes.(result).entities": list of entity
    changes.component: "string, required"
    changes.who: "string, required"
    children: "gives list of entity, required"
    children.entity: "entity, required"
    despawn: "gives record, required"
    despawn.entities: "list of entity, required"
    enable: "gives record, required"
    enable.component: "string, required"
    enable.enabled: "bool, required"
    enable.entity: "entity, required"
    enabled: "gives list of bool, required"
    enabled.component: "string, required"
    enabled.entities: "list of entity, required"
    global: "gives any, required"
    global.name: "string, required"
    has_authority: "gives bool, required"
    has_authority.component: "string, required"
    has_authority.entity: "entity, required"
    identity: "gives optional record, required"
    "identity.(result).name": string
    "identity.(result).parent": entity
    "identity.(result).tags": list of string
    identity.entity: "entity, required"
    instantiate: "gives entity, required"
    instantiate.prefab: "asset, required"
    lease: "gives record, required"
    "lease.(result).entities": u64
    "lease.(result).id": u32
    "lease.(result).run_count": u32
    "lease.(result).runs": u64
    "lease.(result).terms": list of record
    "lease.(result).terms.fields": list of u64
    "lease.(result).terms.watched": bool
    lease.active_only: "bool, required"
    lease.terms: "list of record, required"
    lease.terms.mutable: bool
    lease.terms.optional: bool
    lease.terms.shape: bytes
    members: "gives list of entity, required"
    members.component: "string, required"
    mode: "gives enum, required"
    "mode.(result).edit": value 0
    "mode.(result).play": value 2
    "mode.(result).simulate": value 1
    named: "gives list of entity, required"
    named.name: "string, required"
    outline: "gives record, required"
    "outline.(result).all": bool
    "outline.(result).entities": list of entity
    "outline.(result).identities": list of optional record
    "outline.(result).identities.name": string
    "outline.(result).identities.parent": entity
    "outline.(result).identities.tags": list of string
    "outline.(result).instances": list of entity
    outline.who: "string, required"
    outline.whole: "bool, required"
    placements: "gives list of record, required"
    "placements.(result).parent": entity
    "placements.(result).position": vec3
    "placements.(result).rotation": rotation
    "placements.(result).scale": "vec3, default [1.0, 1.0, 1.0]"
    placements.entities: "list of entity, required"
    random: "gives u64, required"
    random.stream: "string, required"
    read: "gives bytes, required"
    read.entities: "list of entity, required"
    read.shape: "bytes, required"
    release: "gives record, required"
    release.lease: "u32, required"
    release.who: "string, required"
    release.written: "list of record, required"
    release.written.cells: bytes
    release.written.rows: bytes
    remove: "gives record, required"
    remove.component: "string, required"
    remove.entity: "entity, required"
    reserve_ids: "gives record, required"
    reserve_ids.below: "u64, required"
    resolve: "gives entity, required"
    resolve.reference: "any, required"
    restart: "gives record, required"
    restart.component: "string, required"
    restart.entities: "list of entity, required"
    schemas: "gives list of record, required"
    "schemas.(result).authority": bool
    "schemas.(result).doc": string
    "schemas.(result).hosted": bool
    "schemas.(result).name": string
    "schemas.(result).presentation": bool
    "schemas.(result).replicated": bool
    "schemas.(result).starts_in": enum
    "schemas.(result).starts_in.edit": value 0
    "schemas.(result).starts_in.play": value 2
    "schemas.(result).starts_in.simulate": value 1
    "schemas.(result).ty": "any, default {record: {}}"
    "schemas.(result).version": u32
    "schemas.(result).was": list of string
    schemas.component: "string, required"
    set_authority: "gives record, required"
    set_authority.component: "string, required"
    set_authority.entity: "entity, required"
    set_authority.held: "bool, required"
    set_canonical: "gives bool, required"
    set_canonical.canonical: "bool, required"
    set_global: "gives record, required"
    set_global.name: "string, required"
    set_global.value: "any, required"
    set_identity: "gives record, required"
    set_identity.entity: "entity, required"
    set_identity.identity: "record, required"
    set_identity.identity.name: string
    set_identity.identity.parent: entity
    set_identity.identity.tags: list of string
    set_value: "gives record, required"
    set_value.component: "string, required"
    set_value.entity: "entity, required"
    set_value.fields: "any, required"
    spawn: "gives entity, required"
    spawn.count: "u32, required"
    spawn_at: "gives record, required"
    spawn_at.entities: "list of entity, required"
    tagged: "gives list of entity, required"
    tagged.tag: "string, required"
    value: "gives any, required"
    value.component: "string, required"
    value.entity: "entity, required"
    why_inactive: "gives optional string, required"
    why_inactive.component: "string, required"
    why_inactive.entity: "entity, required"
    write: "gives record, required"
    write.entities: "list of entity, required"
    write.rows: "bytes, required"
    write.shape: "bytes, required"
    write.who: "string, required"
  table world.component:
    "(version)": "1"
    hook: "gives list of record, required"
    "hook.(result).error": optional string
    "hook.(result).pass_on": bool
    hook.entities: "list of entity, required"
    hook.hook: "enum, required"
    hook.hook.dependency: value 3
    hook.hook.live: value 2
    hook.hook.start: value 0
    hook.hook.stop: value 1
    migrate: "gives list of any, required"
    migrate.components: "list of any, required"
    migrate.from: "u32, required"
  table world.types:
    "(version)": "1"
    hook: "gives list of record, required"
    "hook.(result).error": optional string
    "hook.(result).pass_on": bool
    hook.component: "string, required"
    hook.entities: "list of entity, required"
    hook.hook: "enum, required"
    hook.hook.dependency: value 3
    hook.hook.live: value 2
    hook.hook.start: value 0
    hook.hook.stop: value 1
    types: "gives list of record, required"
    "types.(result).authority": bool
    "types.(result).doc": string
    "types.(result).hosted": bool
    "types.(result).name": string
    "types.(result).presentation": bool
    "types.(result).replicated": bool
    "types.(result).starts_in": enum
    "types.(result).starts_in.edit": value 0
    "types.(result).starts_in.play": value 2
    "types.(result).starts_in.simulate": value 1
    "types.(result).ty": "any, default {record: {}}"
    "types.(result).version": u32
    "types.(result).was": list of string
  topic animation.ended: {"(presentation)": "false", clip: string, entity: entity}
  topic asset.changed: {"(presentation)": "false", asset: asset}
  topic asset.progress: {"(presentation)": "true", done: u32, path: string, total: u32}
  topic file.changed: {"(presentation)": "true", path: string}
  topic gamepad.report:
    "(presentation)": "true"
    buttons: list of string
    connected: bool
    pad: record
    pad.left_stick: vec2
    pad.left_trigger: f32
    pad.name: string
    pad.number: u32
    pad.right_stick: vec2
    pad.right_trigger: f32
  topic input.hover: {"(presentation)": "false", entity: optional entity}
  topic input.key: {"(presentation)": "false", down: bool, key: string}
  topic input.pad:
    "(presentation)": "false"
    connected: bool
    pad: record
    pad.left_stick: vec2
    pad.left_trigger: f32
    pad.name: string
    pad.number: u32
    pad.right_stick: vec2
    pad.right_trigger: f32
  topic input.pointer: {"(presentation)": "false", motion: vec2, position: vec2, scroll: vec2}
  topic input.text: {"(presentation)": "false", text: string}
  topic kernel.ran: {"(presentation)": "true", module: string, pending: u64}
  topic kernel.restored: {"(presentation)": "true", at: record, at.inputs: u32, at.step: u64, rollback: bool}
  topic kernel.stepped: {"(presentation)": "true", step: u64}
  topic nav.event:
    "(presentation)": "false"
    agent: entity
    goal: "vec3, in m"
    kind: enum
    kind.arrived: value 0
    kind.blocked: value 1
    kind.link: value 3
    kind.stuck: value 2
    link: optional entity
    position: "vec3, in m"
    reason: optional enum
    reason.gone: value 2
    reason.off_mesh: value 1
    reason.unreachable: value 0
  topic net.arrived:
    "(presentation)": "false"
    from: u64
    news: optional record
    news.components: list of record
    news.components.component: string
    news.components.entity: entity
    news.components.fields: any
    news.despawned: list of entity
    news.grants: list of record
    news.grants.component: string
    news.grants.entity: entity
    news.grants.epoch: u64
    news.identities: list of record
    news.identities.entity: entity
    news.identities.identity: record
    news.identities.identity.name: string
    news.identities.identity.parent: entity
    news.identities.identity.tags: list of string
    news.motion: bytes
    news.replicated: list of string
    news.rests: list of record
    news.rests.entity: entity
    news.rests.position: vec3
    news.rests.rotation: rotation
    news.spawned: list of entity
    news.time: f64
    notes: list of record
    notes.name: string
    notes.value: any
    roster: optional list of record
    roster.client: u64
    roster.user: string
    write: optional record
    write.fields: any
    write.grant: record
    write.grant.component: string
    write.grant.entity: entity
    write.grant.epoch: u64
    write.serial: u64
  topic net.joined: {"(presentation)": "false", client: u64, user: string}
  topic net.left: {"(presentation)": "false", client: u64}
  topic net.message: {"(presentation)": "false", from: u64, name: string, value: any}
  topic perception.event:
    "(presentation)": "false"
    agent: entity
    change: enum
    change.forgotten: value 2
    change.lost: value 1
    change.perceived: value 0
    percept: record
    percept.age: "f32, in s"
    percept.position: "vec3, in m"
    percept.sensed: bool
    percept.senses: list of string
    percept.strength: f32
    percept.target: entity
    percept.type: string
  topic physics2d.contact:
    "(presentation)": "false"
    a: entity
    b: entity
    body_a: entity
    body_b: entity
    impulse: "f32, in N s"
    normal: vec2
    phase: enum
    phase.begin: value 0
    phase.end: value 1
    point: "vec2, in m"
    trigger: bool
  topic physics3d.contact:
    "(presentation)": "false"
    a: entity
    b: entity
    body_a: entity
    body_b: entity
    impulse: "f32, in N s"
    normal: vec3
    phase: enum
    phase.begin: value 0
    phase.end: value 1
    point: "vec3, in m"
    trigger: bool
  topic render.labels:
    "(presentation)": "true"
    labels: list of record
    labels.color: color
    labels.position: "vec3, in m"
    labels.text: string
  topic render.lines:
    "(presentation)": "true"
    lines: list of record
    lines.color: color
    lines.from: "vec3, in m"
    lines.to: "vec3, in m"
  topic script.message: {"(presentation)": "false", from: entity, name: string, to: entity, value: any}
  topic timeline.live: {"(presentation)": "true", step: u64}
  topic ui.button:
    "(presentation)": "false"
    action: enum
    action.click: value 3
    action.enter: value 0
    action.leave: value 1
    action.press: value 2
    entity: entity
    name: string
  topic ui.resized: {"(presentation)": "false", size: "vec2, default [1280.0, 720.0], in px"}
  topic window.exposed: {"(presentation)": "true"}
  topic window.file: {"(presentation)": "true", path: string}
  topic window.key: {"(presentation)": "true", down: bool, key: string, legend: string}
  topic window.pointer: {"(presentation)": "true", motion: vec2, position: vec2, scroll: vec2}
  topic window.text: {"(presentation)": "true", text: string}
