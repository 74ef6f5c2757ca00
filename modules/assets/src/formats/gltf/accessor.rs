//! Checks of accessors. The `gltf` crate takes their types on trust, and skips one that overruns
//! its buffer.

use gltf::Accessor;
use gltf::accessor::{DataType, Dimensions};
use keel::{Error, Result};

use super::{Buffers, bytes_of};

pub fn check(
    accessor: &Accessor,
    shapes: &[Dimensions],
    types: &[DataType],
    buffers: &Buffers,
) -> Result<()> {
    let fault = |cause| Error::invalid(cause).at(format!("accessors[{}]", accessor.index()));
    if !shapes.contains(&accessor.dimensions()) || !types.contains(&accessor.data_type()) {
        return Err(fault("its type does not fit its use"));
    }
    if !fits(accessor, buffers)? {
        return Err(fault(
            "it is empty, or runs past the end of its buffer view",
        ));
    }
    Ok(())
}

fn fits(accessor: &Accessor, buffers: &Buffers) -> Result<bool> {
    let Some(view) = accessor.view() else {
        return Ok(accessor.sparse().is_some());
    };
    let (stride, room) = (view.stride(), bytes_of(&view, buffers)?.len());
    let stride = stride.unwrap_or(accessor.size());
    let last = (accessor.count().checked_sub(1)).and_then(|last| last.checked_mul(stride));
    let end = last.and_then(|last| {
        last.checked_add(accessor.offset())?
            .checked_add(accessor.size())
    });
    Ok(stride >= accessor.size() && end.is_some_and(|end| end <= room))
}
