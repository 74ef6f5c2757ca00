//! The sandbox example's gameplay.
