//! What the tests stand on: the running program, and clients for text, JSON, SSH and terminals.

mod bot;
mod calendar;
mod client;
mod emulator;
mod host_page;
mod links;
mod page;
mod program;
mod ssh;
mod stopwatch;
#[cfg(unix)]
mod terminal;

pub use bot::Bot;
pub use calendar::Calendar;
pub use client::Client;
pub use emulator::{emulator, is_given_back};
pub use host_page::HostPage;
pub use links::{LINKS, Link};
pub use page::Page;
#[cfg(target_os = "linux")]
pub use program::PROGRAM;
pub use program::{Ran, Yore, run, yore_in};
pub use ssh::Ssh;
pub use stopwatch::Stopwatch;
#[cfg(unix)]
pub use terminal::Terminal;

use std::time::{Duration, Instant};

/// No wait in a test that passes comes near this.
pub const TIMEOUT: Duration = Duration::from_secs(60);

/// For the few changes that the server announces to nobody.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < TIMEOUT, "it never came to hold");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
