//! `cargo bench`: measures the real program against its targets. Linux only, since it reads
//! `/proc`. All load goes to servers that it starts itself, on loopback.
//!
//! Name parts to run only those, as in `cargo bench -- cpu scale`. `soak` runs only when named.

mod busy_host;
mod company;
mod contest;
mod cost;
mod costly;
mod floor;
mod full_screen;
mod group;
mod growth;
mod host_page;
mod hostile;
mod instructions;
mod long_contest;
mod player;
mod process;
mod reasoning;
mod scale;
mod soak;

use std::env;
use std::process::ExitCode;

/// One line of the table.
struct Row {
    measure: &'static str,
    found: String,
    target: &'static str,
    holds: bool,
}

type Part = fn() -> Vec<Row>;

const PARTS: [(&str, Part); 19] = [
    ("cpu", cost::cpu),
    ("instructions", instructions::measure),
    ("crowd", cost::crowd),
    ("scale", scale::measure),
    ("company", company::measure),
    ("costly", costly::loops),
    ("unread", costly::unread),
    ("deal", reasoning::deal),
    ("contest", contest::measure),
    ("long", long_contest::measure),
    ("growth", growth::measure),
    ("group", group::measure),
    ("host", host_page::measure),
    ("busy", busy_host::measure),
    ("screen", full_screen::cost),
    ("keys", full_screen::keys),
    ("ssh", full_screen::others),
    ("hostile", hostile::measure),
    ("soak", soak::measure),
];

fn main() -> ExitCode {
    rlimit::increase_nofile_limit(u64::MAX).unwrap();
    if let Ok(reply) = env::var(floor::REPLY) {
        floor::serve(reply);
    }
    if env::var_os(soak::SERVER).is_some() {
        soak::serve();
    }
    // `cargo test --all-targets` runs this too, unoptimised and without this flag.
    if !env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    let named: Vec<_> = env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_wanted = |name: &str| match named.is_empty() {
        true => name != "soak",
        false => named.iter().any(|wanted| wanted == name),
    };
    let rows: Vec<_> =
        PARTS.iter().filter(|part| is_wanted(part.0)).flat_map(|part| part.1()).collect();
    assert!(!rows.is_empty(), "the parts are {:?}", PARTS.map(|part| part.0));
    println!("\n| Measure | Found | Target | Holds |\n|---|---|---|---|");
    for Row { measure, found, target, holds } in &rows {
        println!("| {measure} | {found} | {target} | {} |", if *holds { "yes" } else { "NO" });
    }
    if rows.iter().all(|row| row.holds) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn quantile(samples: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut samples: Vec<_> = samples.into_iter().collect();
    samples.sort_by(f64::total_cmp);
    samples[((samples.len() - 1) as f64 * share).round() as usize]
}

fn median(samples: impl IntoIterator<Item = f64>) -> f64 {
    quantile(samples, 0.5)
}
