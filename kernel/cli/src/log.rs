//! The log: one line an event on standard error, as `level module: text`.

use std::fmt::{self, Write};
use std::io::IsTerminal;

use tracing::field::Field;
use tracing::level_filters::LevelFilter;
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields};
use tracing_subscriber::registry::LookupSpan;

/// `KEEL_LOG` names the level: error, warn, info, debug or trace.
pub fn start(default: LevelFilter) {
    let level = std::env::var("KEEL_LOG").ok().and_then(|l| l.parse().ok());
    tracing_subscriber::fmt()
        .with_max_level(level.unwrap_or(default))
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none())
        .event_format(Line)
        .init();
}

struct Line;

impl<S, N> FormatEvent<S, N> for Line
where
    S: Subscriber + for<'a> LookupSpan<'a>,
    N: for<'a> FormatFields<'a> + 'static,
{
    fn format_event(&self, _: &FmtContext<S, N>, mut out: Writer, event: &Event) -> fmt::Result {
        // The kernel and modules that are linked in log directly, and their crate names them.
        let krate = event
            .metadata()
            .target()
            .split("::")
            .next()
            .unwrap_or_default();
        let (mut module, mut text) = (krate.trim_start_matches("keel_").to_owned(), String::new());
        event.record(
            &mut |field: &Field, value: &dyn fmt::Debug| match field.name() {
                "module" => module = format!("{value:?}").trim_matches('"').to_owned(),
                "message" => _ = write!(text, "{value:?}"),
                name => _ = write!(text, " {name}={value:?}"),
            },
        );
        let (level, colour) = match *event.metadata().level() {
            Level::ERROR => ("error", 31),
            Level::WARN => ("warning", 33),
            Level::INFO => ("info", 32),
            _ => ("debug", 34),
        };
        // A name from a file must not be able to steer the terminal.
        let text = text.replace(
            |c: char| c.is_control() && c != '\n' && c != '\t',
            "\u{fffd}",
        );
        // A cause that ends in a suggestion is often followed by its consequence.
        let text = text.replace("`?. ", "`? ");
        keel_kernel::keep_log_entry(level, &module, &text);
        match out.has_ansi_escapes() {
            true => writeln!(
                out,
                "\x1b[1;{colour}m{level}\x1b[0m \x1b[1m{module}\x1b[0m: {text}"
            ),
            false => writeln!(out, "{level} {module}: {text}"),
        }
    }
}
