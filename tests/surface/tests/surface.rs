//! The built engine against `docs/reference`, and those checks against engines that are altered.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use keel::{Data, Field, Type};
use keel_abi::manifest::{CommandKind, Signature};
use keel_surface::{DESCRIPTION, Description, FOLDER, Product, markdown, reference};
use keel_tests::{Project, repository};

static BUILT: LazyLock<Product> = LazyLock::new(|| Product::read().unwrap());

const UPDATE: &str = "run `cargo xtask describe`";

fn checked_in(file: &str) -> PathBuf {
    repository().join(FOLDER).join(file)
}

#[test]
fn the_abi_and_the_standard_interfaces_only_grow() {
    let recorded = Description::read(&checked_in(DESCRIPTION)).unwrap();
    if let Err(breaks) = Description::of(&BUILT).check_against(&recorded) {
        panic!("{breaks}");
    }
}

#[test]
fn the_reference_is_up_to_date() {
    let recorded = Description::read(&checked_in(DESCRIPTION)).unwrap();
    assert!(
        recorded == Description::of(&BUILT),
        "{DESCRIPTION} is stale; {UPDATE}"
    );
    for (file, page) in reference::pages(&BUILT) {
        let found = fs::read_to_string(checked_in(&file)).unwrap_or_default();
        assert!(
            found.replace("\r\n", "\n") == page,
            "{file} is stale; {UPDATE}"
        );
    }
}

#[test]
fn everything_has_a_doc() {
    assert_eq!(reference::undocumented(&BUILT), [""; 0]);
}

#[test]
fn a_missing_doc_is_named() {
    let mut product = BUILT.clone();
    fields(
        &mut product
            .commands
            .get_mut("physics3d.cast_ray")
            .unwrap()
            .1
            .params,
    )[0]
    .doc
    .clear();
    product.topics.get_mut("input.key").unwrap().doc.clear();
    let found = reference::undocumented(&product);
    for name in ["Commands: physics3d.cast_ray origin", "Topics: input.key"] {
        assert!(found.contains(&name.to_owned()), "{found:?}");
    }
}

fn fields(ty: &mut Type) -> &mut Vec<Field> {
    match ty {
        Type::Record(fields) => fields,
        other => panic!("{other:?} is no record"),
    }
}

fn body(product: &mut Product) -> &mut Vec<Field> {
    fields(&mut product.components.get_mut("body3d").unwrap().ty)
}

fn field<'a>(fields: &'a mut [Field], name: &str) -> &'a mut Field {
    fields.iter_mut().find(|field| field.name == name).unwrap()
}

fn kinds(product: &mut Product) -> &mut Vec<String> {
    match &mut field(body(product), "kind").ty {
        Type::Enum(names) => names,
        other => panic!("{other:?} is no enum"),
    }
}

fn step(product: &mut Product) -> &mut Vec<Field> {
    fields(&mut product.commands.get_mut("kernel.step").unwrap().1.params)
}

fn functions<'a>(product: &'a mut Product, table: &str) -> &'a mut Vec<Signature> {
    &mut product.tables.get_mut(table).unwrap().functions
}

fn function(optional: bool) -> Signature {
    Signature {
        name: "novel".to_owned(),
        optional,
        ..Signature::default()
    }
}

fn required(name: &str) -> Field {
    let mut field = Field::new(name, Type::U8);
    field.required = true;
    field
}

fn edit_header(product: &mut Product, old: &str, new: &str) {
    assert!(product.header.contains(old), "{old}");
    product.header = product.header.replacen(old, new, 1);
}

type Change = fn(&mut Product);

fn after(change: Change) -> Description {
    let mut product = BUILT.clone();
    change(&mut product);
    Description::of(&product)
}

#[rustfmt::skip]
const BREAKS: &[(Change, &str)] = &[
    (|p| _ = p.commands.remove("world.hash"), "command world.hash is gone"),
    (|p| _ = p.components.remove("light"), "component light is gone"),
    (|p| _ = p.topics.remove("input.key"), "topic input.key is gone"),
    (|p| _ = p.settings.remove("physics3d"), "settings physics3d is gone"),
    (|p| _ = p.nodes.remove("wait"), "node wait is gone"),
    (|p| p.commands.get_mut("world.hash").unwrap().1.internal = true, "command world.hash is gone"),
    (|p| p.commands.get_mut("world.hash").unwrap().1.kind = CommandKind::Edit, "`(kind)` was `query`, and is `edit`"),
    (|p| p.topics.get_mut("input.key").unwrap().presentation = true, "`(presentation)` was `false`"),
    (|p| p.components.get_mut("body3d").unwrap().replicated = false, "`(replicated)` is gone"),
    (|p| body(p).retain(|field| field.name != "mass"), "component body3d: `mass` is gone"),
    (|p| field(body(p), "mass").name = "weight".into(), "`mass` is gone"),
    (|p| field(body(p), "mass").ty = Type::I32, "`mass` was `f32"),
    (|p| field(body(p), "mass").default = 2.0_f32.to_bytes(), "and is `f32, default 2.0"),
    (|p| field(body(p), "mass").max = Some(9.0), "max 9"),
    (|p| field(body(p), "mass").unit = "g".into(), "in g"),
    (|p| kinds(p).swap(1, 2), "`kind.static` was `value 1`, and is `value 2`"),
    (|p| _ = kinds(p).pop(), "`kind.kinematic` is gone"),
    (|p| step(p)[0].required = true, "command kernel.step: `frames` was"),
    (|p| step(p).push(required("speed")), "`speed` is new and required"),
    (|p| functions(p, "kernel").retain(|f| f.name != "time"), "table kernel: `time` is gone"),
    (|p| functions(p, "world")[0].result = Type::U64, "`spawn` was `gives entity, required`"),
    (|p| fields(&mut functions(p, "world")[0].params)[0].name = "number".into(), "`spawn.count` is gone"),
    (|p| _ = fields(&mut functions(p, "kernel")[0].result).remove(0), "`launch.(result).module` is gone"),
    (|p| functions(p, "physics3d").push(function(false)), "table physics3d: `novel` is new and required"),
    (|p| fields(&mut functions(p, "world")[0].params).push(Field::new("at", Type::Vec3)), "`spawn.at` is new and required"),
    (|p| p.tables.get_mut("world").unwrap().version = 2, "`(version)` was `1`"),
    (|p| edit_header(p, "keel_spawn(", "keel_make("), "c names: `keel_spawn` is gone"),
    (|p| edit_header(p, "keel_remove(ctx, entity, T)", "keel_remove(ctx, T)"), "`keel_remove` was"),
    (|p| edit_header(p, "uint32_t minor;", "uint64_t minor;"), "c struct keel_abi_header: `member 1` was"),
    (|p| edit_header(p, "} keel_abi_host;", "int more; } keel_abi_host;"), "`(members)` was `5`"),
    (|p| edit_header(p, "KEEL_QUERY, KEEL_EDIT", "KEEL_EDIT, KEEL_QUERY"), "c enum keel_command_kind"),
];

#[test]
fn a_removal_a_rename_or_a_change_is_named() {
    let before = Description::of(&BUILT);
    for (change, cause) in BREAKS {
        let breaks = after(*change).check_against(&before).expect_err(cause);
        assert!(breaks.to_string().contains(cause), "{cause}: {breaks}");
    }
}

#[rustfmt::skip]
const ADDITIONS: &[Change] = &[
    |p| _ = p.settings.insert("novel".into(), Type::Record(vec![required("key")])),
    |p| body(p).insert(0, Field::new("novel", Type::F32)),
    |p| kinds(p).push("novel".into()),
    |p| step(p).push(Field::new("novel", Type::Optional(Box::new(Type::Record(vec![required("key")]))))),
    |p| functions(p, "physics3d").insert(0, function(true)),
    |p| functions(p, "kernel").push(function(false)),
    |p| edit_header(p, "} keel_time;", "float alpha; } keel_time; static inline void keel_novel(void);"),
];

#[test]
fn additions_pass_and_only_they_are_recorded() {
    let (project, before) = (Project::default(), Description::of(&BUILT));
    for change in ADDITIONS {
        let grown = after(*change);
        grown.check_against(&before).unwrap();
        assert!(before.check_against(&grown).is_err());
    }
    let (file, grown) = (project.path(DESCRIPTION), after(ADDITIONS[1]));
    before.record(&file).unwrap();
    grown.record(&file).unwrap();
    assert!(before.record(&file).is_err());
    assert!(Description::read(&file).unwrap() == grown);
}

#[test]
fn a_change_to_the_lowest_layer_is_named() {
    let (project, now) = (Project::default(), Description::of(&BUILT));
    now.record(&project.path(DESCRIPTION)).unwrap();
    let text = project.read(DESCRIPTION);
    let cases = [
        ("02 01 00 00", "00 00 01 02", "abi encoding: `u32 258`"),
        ("at 8, RVec<u8>", "at 4, RVec<u8>", "struct Reply: `bytes`"),
        ("pinned:", "fixed:", "abi manifest: `fixed` is gone"),
    ];
    for (old, new, cause) in cases {
        let earlier = Description::read(&project.write("earlier.yaml", text.replace(old, new)));
        let breaks = now.check_against(&earlier.unwrap()).expect_err(cause);
        assert!(breaks.to_string().contains(cause), "{breaks}");
    }
}

#[test]
fn a_docs_text_stays_text() {
    let cases = [
        (
            "<b>*a*</b> | [c](d) &amp;",
            r"\<b\>\*a\*\</b\> \| \[c\](d) \&amp;",
        ),
        ("# one\n\n- two", r"\# one - two"),
        ("- first", r"\- first"),
        ("12. first", r"12\. first"),
        (
            "keeps `a_b <c>`, not ` this",
            r"keeps `a_b <c>`, not \` this",
        ),
        (
            "see [`Mesh`] and [`go`](crate::go).",
            "see `Mesh` and `go`.",
        ),
    ];
    for (doc, written) in cases {
        assert_eq!(
            markdown::paragraph("", &markdown::words(doc)).trim_end(),
            written
        );
    }
    assert_eq!(markdown::code("a`b\nc"), "`` a`b c ``");
    let long = markdown::paragraph("- ", &markdown::words(&"+ ".repeat(200)));
    assert!(
        long.lines().all(|line| line[2..].starts_with(r"\+")),
        "{long}"
    );
}
