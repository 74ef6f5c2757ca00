//! Forwards a library's `tracing` events to the kernel, which adds the module's name.

use std::fmt::{self, Write};
use std::sync::{PoisonError, RwLock};

use keel_abi::boundary::Host;
use tracing::level_filters::LevelFilter;
use tracing::{Event, Level, Metadata, Subscriber, span};

/// The host of this library's latest instance.
static HOST: RwLock<Option<Host>> = RwLock::new(None);

pub fn forward_to(host: Host) {
    *HOST.write().unwrap_or_else(PoisonError::into_inner) = Some(host);
    let level = std::env::var("KEEL_LOG").ok().and_then(|l| l.parse().ok());
    // This fails harmlessly on a second start, and where the module is linked into an executable
    // that has its own subscriber.
    _ = tracing::subscriber::set_global_default(Forwarder(level.unwrap_or(LevelFilter::INFO)));
}

struct Forwarder(LevelFilter);

impl Subscriber for Forwarder {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.is_event() && *metadata.level() <= self.0
    }

    fn max_level_hint(&self) -> Option<LevelFilter> {
        Some(self.0)
    }

    #[expect(unsafe_code, reason = "the way out of a module")]
    fn event(&self, event: &Event<'_>) {
        let mut text = String::new();
        event.record(
            &mut |field: &tracing::field::Field, value: &dyn fmt::Debug| {
                _ = match field.name() {
                    "message" => write!(text, "{value:?}"),
                    name => write!(text, " {name}={value:?}"),
                };
            },
        );
        let level = match *event.metadata().level() {
            Level::ERROR => 1,
            Level::WARN => 2,
            Level::INFO => 3,
            Level::DEBUG => 4,
            Level::TRACE => 5,
        };
        if let Some(host) = *HOST.read().unwrap_or_else(PoisonError::into_inner) {
            // SAFETY: `context` is valid until the process ends, and `log` is for any thread.
            unsafe { (host.log)(host.context, level, text.as_str().into()) }
        }
    }

    fn new_span(&self, _: &span::Attributes<'_>) -> span::Id {
        span::Id::from_u64(1)
    }

    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}

    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}

    fn enter(&self, _: &span::Id) {}

    fn exit(&self, _: &span::Id) {}
}
