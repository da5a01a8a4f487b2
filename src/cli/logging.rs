//! Logs to standard error through a thread of their own, so that a stalled terminal or pipe
//! loses log lines and never stalls the game.

use std::io::{self, IsTerminal};

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;

use crate::config::LogFormat;

const LINES_QUEUED: usize = 4096;

/// Starts logging. The last lines are written when the returned guard is dropped.
pub fn start(format: LogFormat) -> WorkerGuard {
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(LINES_QUEUED).finish(io::stderr());
    let filter =
        EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env_lossy();
    let logs = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(writer)
        .with_target(false)
        // The older Windows console would show the codes for colours as text.
        .with_ansi(
            cfg!(unix) && io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none(),
        )
        .log_internal_errors(false);
    // This fails only if the program that embeds Yore has set up logs of its own.
    let _ = match format {
        LogFormat::Text => logs.try_init(),
        LogFormat::Json => logs.json().try_init(),
    };
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
    guard
}
