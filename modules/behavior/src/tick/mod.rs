//! The interpreter.
//!
//! Most agents have nothing to decide in most steps, and [`step`] ticks their running leaves in
//! batches without walking their trees. The others each take a [`Turn`].

mod calls;
mod choice;
mod mark;
mod node;
mod step;
mod turn;

pub use mark::{Mark, Standing};
pub use turn::{Stage, Turn};
