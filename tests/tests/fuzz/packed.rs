//! The ABI's own decoders, in this process.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::time::{Duration, Instant};

use fastrand::Rng;
use keel_abi::kernel::{Input, Snapshot};
use keel_abi::manifest::{Command, Manifest, Topic};
use keel_abi::schema::{self, Step};
use keel_abi::yaml::{self, Document};
use keel_abi::{Data, Type, Value};
use keel_tests::fuzz;

use crate::files::frozen_text;
use crate::mutate::{self, pick};

/// No input here has more than 100 KB.
const LARGEST_ALLOCATION: usize = 64 << 20;
/// A case takes under a millisecond, so this is a hang however busy the machine is.
const LONGEST_CASE: Duration = Duration::from_secs(20);

thread_local! {
    static LARGEST: Cell<usize> = const { Cell::new(0) };
}

/// Notes each thread's largest allocation.
struct Watchful;

#[global_allocator]
static ALLOCATOR: Watchful = Watchful;

#[expect(unsafe_code, reason = "an allocator")]
// SAFETY: the system's allocator does all the work.
unsafe impl GlobalAlloc for Watchful {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LARGEST.set(LARGEST.get().max(layout.size()));
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[track_caller]
fn frugally(cases: u64, mut case: impl FnMut(&mut Rng)) {
    fuzz(cases, |random| {
        let (began, ()) = (Instant::now(), LARGEST.set(0));
        case(random);
        assert!(
            LARGEST.get() < LARGEST_ALLOCATION,
            "it allocated {} bytes",
            LARGEST.get()
        );
        assert!(
            began.elapsed() < LONGEST_CASE,
            "it took {:?}",
            began.elapsed()
        );
    });
}

fn document(text: String) -> Document {
    Document {
        name: "file.yaml".to_owned(),
        text,
    }
}

fn parsed(name: &str) -> Value {
    document(frozen_text(name)).parse().unwrap()
}

/// Types, each with a value.
fn samples() -> Vec<(Type, Vec<u8>)> {
    let declared = parsed("components.yaml");
    let fields = ["components", "health", "fields"]
        .iter()
        .try_fold(&declared, |at, key| at.get(key));
    let health = Type::from_field_descriptions(fields.unwrap()).unwrap();
    let crate_of = parsed("scenes/typed.yaml").get("entities").unwrap().items()[4].clone();
    let full = schema::from_value(
        &health,
        crate_of.get("components").unwrap().get("health").unwrap(),
    );
    let input = Input {
        params: crate_of,
        messages: Some(Default::default()),
        ..Input::default()
    };
    vec![
        (health, full.unwrap()),
        (Vec::<Input>::ty(), vec![input].to_bytes()),
        (Snapshot::ty(), Snapshot::ty().zero()),
    ]
}

#[test]
fn packed_bytes() {
    let samples = samples();
    frugally(1500, |random| {
        let (ty, whole) = pick(random, &samples);
        let bytes = mutate::packed(random, &ty, &whole);
        let (split, value) = (ty.split(&mut &bytes[..]), schema::to_value(&ty, &bytes));
        assert!(split.is_ok() || value.is_err(), "it has a value and no end");
        _ = (
            schema::to_sparse_value(&ty, &bytes),
            Vec::<Input>::from_bytes(&bytes),
            Snapshot::from_bytes(&bytes),
        );
    });
}

#[test]
fn values() {
    let whole = parsed("scenes/typed.yaml").to_bytes();
    frugally(1500, |random| {
        let bytes = mutate::raw(random, &whole);
        if let Ok(value) = Value::from_bytes(&bytes) {
            assert!(value.to_bytes().len() <= bytes.len());
            _ = (yaml::write(&value), value.summary());
        }
    });
}

/// A file may bring any schema, and any bytes for it.
#[test]
fn schemas_and_conversions() {
    let samples = samples();
    frugally(1500, |random| {
        let (ours, whole) = pick(random, &samples);
        let Ok(theirs) = Type::from_description(&mutate::value(random, &ours.describe())) else {
            return;
        };
        let bytes = mutate::raw(random, &whole);
        _ = (
            schema::to_value(&theirs, &bytes),
            Type::from_bytes(&theirs.to_bytes()),
        );
        _ = schema::from_value(&theirs, &schema::to_value(&ours, &whole).unwrap());
        for (from, to) in [(&theirs, &ours), (&ours, &theirs)] {
            let mut out = Vec::new();
            if schema::check(from, to).is_ok()
                && schema::convert(from, to, &mut &bytes[..], None, &mut out).is_ok()
            {
                assert_eq!(
                    to.split(&mut &out[..]).ok(),
                    Some(&out[..]),
                    "a conversion is not of its type"
                );
            }
        }
    });
}

#[test]
fn a_list_of_empty_things_cannot_stand_for_billions() {
    let (ty, endless) = (Vec::<()>::ty(), u32::MAX.to_bytes());
    assert!(ty.split(&mut &endless[..]).is_err());
    assert!(schema::to_value(&ty, &endless).is_err());
    assert!(schema::convert(&ty, &ty, &mut &endless[..], None, &mut Vec::new()).is_err());
    assert_eq!(
        schema::to_value(&ty, &vec![(); 3].to_bytes())
            .unwrap()
            .items()
            .len(),
        3
    );
}

#[test]
fn manifests() {
    let (ty, _) = samples().remove(0);
    let whole = Manifest {
        settings: ty.clone(),
        commands: vec![Command {
            params: ty.clone(),
            ..Command::default()
        }],
        topics: vec![Topic {
            ty,
            handlers: vec![1],
            ..Topic::default()
        }],
        ..Manifest::default()
    };
    let whole = whole.to_value();
    frugally(300, |random| {
        if let Ok(manifest) = Manifest::from_value(&mutate::value(random, &whole)) {
            manifest.to_value();
        }
    });
}

/// Some path into a value.
fn path_into(random: &mut Rng, mut value: &Value) -> Vec<Step> {
    let mut path = Vec::new();
    while let Some(at) = random.choice(0..value.items().len() + value.entries().len()) {
        path.push(
            value
                .entries()
                .get(at)
                .map_or(Step::Index(at), |(key, _)| Step::Key(key.clone())),
        );
        value = value
            .items()
            .get(at)
            .unwrap_or_else(|| &value.entries()[at].1);
    }
    path
}

/// What is read can be written and read again, and each of its parts can be found.
fn read_yaml(random: &mut Rng, text: String) -> Option<Value> {
    let file = document(text);
    let refused =
        |error: &keel_abi::Error| assert!(error.to_string().starts_with("file.yaml"), "{error}");
    let value = file.parse().inspect_err(refused).ok()?;
    let line = file.line_of(&path_into(random, &value));
    assert!(line.is_none_or(|line| line <= file.text.len() + 2));
    let again = document(yaml::write(&value)).parse().unwrap();
    assert_eq!(format!("{again:?}"), format!("{value:?}"));
    Some(value)
}

#[test]
fn yaml_and_its_locator() {
    let files = ["keel.yaml", "trees/guard.btree", "prefabs/guard.yaml"].map(frozen_text);
    frugally(600, |random| {
        let whole = pick(random, &files);
        let text = mutate::text(random, &whole);
        read_yaml(random, text);
    });
}

/// A long list is parsed in pieces, which must give what the whole would.
#[test]
fn long_yaml_lists() {
    let item = format!(
        "  - name: {}\n    at: [1, 2]\n    note: |\n      - text\n",
        "a".repeat(400)
    );
    let run = item.repeat(40);
    frugally(100, |random| {
        let mut parts = [
            "format: 1\nentities:\n",
            &run,
            &item,
            &run,
            &item,
            "after: [1]\n",
        ]
        .map(str::to_owned);
        let at = pick(random, &[0, 2, 2, 4, 5]);
        parts[at] = mutate::text(random, &parts[at]);
        // A star outside the list could be an alias, so that document is parsed whole.
        let [text, starred] = ["#\n", "# *\n"].map(|first| first.to_owned() + &parts.concat());
        let whole = document(starred).parse().ok();
        assert_eq!(
            format!("{:?}", read_yaml(random, text)),
            format!("{whole:?}"),
            "{:?}",
            parts[at]
        );
    });
}
