//! Both pages in real Chromium, and the main flows in Firefox. The steps are in `tests/browser`.

use std::process::Command;

#[test]
#[ignore = "needs chromium, firefox-esr, node, and `npm ci` in tests/browser"]
fn the_pages_work_in_real_browsers() {
    let status = Command::new("node")
        .args(["--test", "--test-concurrency=2"])
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser"))
        .env("YORE", env!("CARGO_BIN_EXE_yore"))
        .status();
    assert!(status.unwrap().success());
}
