//! `keel completions SHELL`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use keel_abi::Result;

use crate::arguments::Arguments;
use crate::console;

#[derive(Args)]
#[command(after_help = "\
To install them:
  keel completions bash > ~/.local/share/bash-completion/completions/keel
  keel completions zsh > \"${fpath[1]}/_keel\"
  keel completions fish > ~/.config/fish/completions/keel.fish
  keel completions powershell >> $PROFILE")]
pub struct Completions {
    /// The shell that will read them
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(Completions { shell }: Completions) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "keel", &mut script);
    console::print(String::from_utf8_lossy(&script).trim_end())
}
