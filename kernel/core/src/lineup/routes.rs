//! Binds each table that a module calls to its providers' tables, function by function and by
//! name. Either side may be the longer.

use std::sync::LazyLock;

use abi_stable::std_types::RVec;
use keel_abi::kernel::Kernel;
use keel_abi::manifest::{Export, Signature, Table};
use keel_abi::{Error, Result, Service, Type, schema};
use xxhash_rust::xxh3::xxh3_64;

use super::Member;

static KERNEL: LazyLock<Export> = LazyLock::new(|| Export {
    table: Table {
        service: <dyn Kernel>::NAME.to_owned(),
        version: <dyn Kernel>::VERSION,
        functions: <dyn Kernel>::signatures(),
    },
    ..Export::default()
});

/// Where one import leads: a service's provider, or an extension point's many.
pub type Routes = Vec<Provider>;

pub struct Provider {
    /// An extension's id; zero for a service.
    pub id: u64,
    /// The module and its export; none for the kernel.
    pub export: Option<(usize, usize)>,
    /// By the caller's numbering. An optional function may be missing.
    pub functions: Vec<Option<Function>>,
}

pub struct Function {
    pub entry: u32,
    /// From the caller's type to the provider's, where they differ.
    params: Option<(Type, Type)>,
    /// From the provider's type to the caller's, where they differ.
    result: Option<(Type, Type)>,
}

impl Function {
    /// Runs `call` with the arguments as the provider knows them, and turns its result back.
    pub fn through(
        &self,
        input: &[u8],
        call: impl FnOnce(&[u8]) -> Result<RVec<u8>>,
    ) -> Result<RVec<u8>> {
        let output = match &self.params {
            Some(types) => call(&convert(types, input)?)?,
            None => call(input)?,
        };
        match &self.result {
            Some(types) => convert(types, &output).map(RVec::from),
            None => Ok(output),
        }
    }
}

fn convert((from, to): &(Type, Type), mut input: &[u8]) -> Result<Vec<u8>> {
    let mut out = Vec::with_capacity(input.len());
    schema::convert(from, to, &mut input, None, &mut out)?;
    Ok(out)
}

pub fn bind(consumer: &Member, members: &[Member]) -> Result<Vec<Routes>> {
    let imports = consumer.manifest().imports.iter();
    imports
        .map(|import| providers(consumer, &import.table, members))
        .collect()
}

fn providers(consumer: &Member, wanted: &Table, members: &[Member]) -> Result<Routes> {
    if wanted.service == KERNEL.table.service {
        let (id, export) = (0, None);
        let functions = functions(&consumer.name, wanted, "this kernel", &KERNEL)?;
        return Ok(vec![Provider {
            id,
            export,
            functions,
        }]);
    }
    let mut routes = Vec::new();
    for (position, member) in members.iter().enumerate() {
        let exports = member.manifest().exports.iter().enumerate();
        for (index, export) in exports.filter(|(_, e)| e.table.service == wanted.service) {
            let name = export.extension.as_ref();
            let provider = format!("`{}`", member.name);
            routes.push(Provider {
                id: name.map_or(0, |name| {
                    xxh3_64(format!("{provider}{name}").as_bytes()) | 1
                }),
                export: Some((position, index)),
                functions: functions(&consumer.name, wanted, &provider, export)?,
            });
        }
    }
    Ok(routes)
}

fn functions(
    consumer: &str,
    wanted: &Table,
    provider: &str,
    export: &Export,
) -> Result<Vec<Option<Function>>> {
    let (service, offered) = (&wanted.service, &export.table);
    if wanted.version != offered.version {
        return Err(Error::invalid(format_args!(
            "`{consumer}` needs version {} of the service `{service}`, and {provider} has version {}",
            wanted.version, offered.version
        )));
    }
    let bound = wanted.functions.iter().map(|signature| {
        let name = format_args!("`{service}.{}`", signature.name);
        let mut entries = (export.entry..).zip(&offered.functions);
        match entries.find(|(_, theirs)| theirs.name == signature.name) {
            Some((entry, theirs)) => function(entry, signature, theirs).map(Some).map_err(|e| {
                e.at(format_args!("layout mismatch between `{consumer}` and {provider} in {name}"))
            }),
            None if signature.optional => Ok(None),
            None => Err(Error::invalid(format_args!(
                "`{consumer}` needs the function {name}, which {provider} lacks; it needs a newer one"
            ))),
        }
    });
    bound.collect()
}

fn function(entry: u32, ours: &Signature, theirs: &Signature) -> Result<Function> {
    let conversion = |from: &Type, to: &Type| -> Result<Option<(Type, Type)>> {
        if schema::same_layout(from, to) {
            return Ok(None);
        }
        schema::check(from, to)?;
        Ok(Some((from.clone(), to.clone())))
    };
    let lacks = |side: &Signature, other: &Signature| {
        let mut fields = side.params.fields().iter();
        let lone = fields.find(|field| field.position_in(other.params.fields()).is_none());
        lone.map(|field| field.name.clone())
    };
    // An argument that only one side has is an addition. One on each side is a rename, and going
    // on would pass a zero for it.
    if let (Some(expected), Some(found)) = (lacks(theirs, ours), lacks(ours, theirs)) {
        let cause = format!("expected the argument `{expected}`, found `{found}`");
        return Err(Error::invalid(cause));
    }
    Ok(Function {
        entry,
        params: conversion(&ours.params, &theirs.params)?,
        result: conversion(&theirs.result, &ours.result).map_err(|e| e.at("its result"))?,
    })
}
