//! abi_stable's check of the boundary's structs, cut down to one line.

use abi_stable::StableAbi;
use abi_stable::abi_stability::abi_checking::{
    AbiInstability, CheckingGlobals, check_layout_compatibility_with_globals,
};
use abi_stable::type_layout::{TLFieldOrFunction, TypeLayout};
use keel_abi::boundary::Descriptor;
use keel_abi::{Error, Result};

pub fn check(found: &'static TypeLayout) -> Result<()> {
    // Fresh globals, or each library would be compared with every earlier one as well.
    let globals = CheckingGlobals::new();
    let Err(report) = check_layout_compatibility_with_globals(Descriptor::LAYOUT, found, &globals)
    else {
        return Ok(());
    };
    let mut place = Descriptor::LAYOUT.name().to_owned();
    let deepest = report.errors.iter().filter(|error| !error.errs.is_empty());
    let deepest = deepest.max_by_key(|error| error.stack_trace.len());
    for step in deepest.iter().flat_map(|error| &error.stack_trace) {
        if let TLFieldOrFunction::Field(field) = &step.expected {
            place = format!("{place}.{}", field.name());
        }
    }
    let mut differences = deepest.iter().flat_map(|error| &error.errs);
    let difference = differences.find_map(describe);
    let difference = difference.unwrap_or_else(|| "it differs from the kernel's".to_owned());
    Err(Error::invalid(format_args!(
        "layout mismatch in `{place}`: {difference}; rebuild it with this engine's SDK"
    )))
}

fn describe(difference: &AbiInstability) -> Option<String> {
    use AbiInstability::{
        FieldCountMismatch, Name, Package, PackageVersion, Size, UnexpectedField,
    };
    let (what, expected, found) = match difference {
        Name(pair) => (
            "the type",
            pair.expected.to_string(),
            pair.found.to_string(),
        ),
        Package(pair) => ("the crate", pair.expected.into(), pair.found.into()),
        PackageVersion(pair) => ("version", pair.expected.to_string(), pair.found.to_string()),
        Size(pair) => ("size", pair.expected.to_string(), pair.found.to_string()),
        FieldCountMismatch(pair) => ("fields:", pair.expected.to_string(), pair.found.to_string()),
        UnexpectedField(pair) => (
            "the field",
            pair.expected.name().into(),
            pair.found.name().into(),
        ),
        _ => return None,
    };
    Some(format!("expected {what} `{expected}`, found `{found}`"))
}
