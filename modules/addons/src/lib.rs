//! Packs, installs and inspects add-ons.
#![forbid(unsafe_code)]
