//! A real window on an X server of the test's own.
#![cfg(target_os = "linux")]

mod desktop;
mod devices;
mod drawing;
mod files;
mod lifetime;
mod modes;
