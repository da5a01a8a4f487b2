//! Logs to standard error through a thread of their own, so that a stalled terminal or pipe
//! loses log lines and never stalls the game.

use std::env;
use std::io::{self, IsTerminal};

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;

use crate::config::LogFormat;

const LINES_QUEUED: usize = 4096;

/// Starts logging. The last lines are written when the returned guard is dropped.
pub fn start(format: LogFormat) -> WorkerGuard {
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(LINES_QUEUED).finish(io::stderr());
    // The older Windows console would show the codes for colours as text.
    let has_colour = cfg!(unix) && io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none();
    let logs = tracing_subscriber::fmt()
        .with_max_level(LevelFilter::TRACE)
        .with_writer(writer)
        .with_target(false)
        .with_ansi(has_colour)
        .log_internal_errors(false);
    let filter = filter_of(&env::var("RUST_LOG").unwrap_or_default());
    // This fails only if the program that embeds Yore has set up logs of its own.
    let _ = match format {
        LogFormat::Text => logs.finish().with(filter).try_init(),
        LogFormat::Json => logs.json().finish().with(filter).try_init(),
    };
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
    guard
}

/// Reads a value such as `warn` or `warn,yore_mud::store=debug`. Without a usable one, the level
/// is `info`.
fn filter_of(rust_log: &str) -> Targets {
    match rust_log.trim_matches([' ', ',']).parse::<Targets>() {
        Ok(filter) if !rust_log.trim().is_empty() => filter,
        _ => Targets::new().with_default(LevelFilter::INFO),
    }
}

#[cfg(test)]
mod tests {
    use tracing::Level;

    use super::*;

    #[test]
    fn rust_log_takes_a_level_and_targets() {
        let logs_logins = |value| filter_of(value).would_enable("yore_mud::session", &Level::INFO);
        for value in ["", "info", "TRACE", "warn,yore_mud::session=info", "a=b=c"] {
            assert!(logs_logins(value), "{value}");
        }
        for value in ["warn", "off", "info,yore_mud=warn"] {
            assert!(!logs_logins(value), "{value}");
        }
    }
}
