//! Both pages in real Chromium. The steps are in `tests/browser`.

use std::process::Command;

#[test]
#[ignore = "needs chromium, node, and `npm ci` in tests/browser"]
fn the_pages_work_in_chromium() {
    let status = Command::new("node")
        .args(["--test", "--test-concurrency=2"])
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/browser"))
        .env("YORE", env!("CARGO_BIN_EXE_yore"))
        .status();
    assert!(status.unwrap().success());
}
