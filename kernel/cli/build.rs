//! Tells the linker how to make the executable.

use std::env;

/// Linux's. Windows gives the main thread an eighth of it, and modules run there.
const STACK_BYTES: u32 = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = |key| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    let link = |argument: &str| println!("cargo::rustc-link-arg-bins={argument}");
    let is_microsoft = target("ENV") == "msvc";
    if is_microsoft {
        link(&format!("/STACK:{STACK_BYTES}"));
    } else if target("OS") == "windows" {
        link(&format!("-Wl,--stack,{STACK_BYTES}"));
    }
    // Debug information would be most of the single executable. Backtraces keep the names.
    if env::var_os("CARGO_FEATURE_STANDARD").is_some() && !is_microsoft {
        link("-Wl,-S");
    }
}
