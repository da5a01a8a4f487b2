//! What the program carries: its manual, and the files that `yore print` writes.

use std::collections::HashSet;

use crate::support::{Yore, assert_has};

#[test]
fn every_link_in_the_manual_leads_somewhere_without_a_join_code() {
    let yore = Yore::start();
    yore.run_ok("admin join-code tulip");
    let (mut to_visit, mut seen) = (vec!["/docs".to_owned()], HashSet::new());
    while let Some(link) = to_visit.pop() {
        let (path, anchor) = link.split_once('#').unwrap_or((&link, ""));
        let page = yore.get(path);
        assert!(page.starts_with("HTTP/1.1 200"), "{link}");
        assert!(anchor.is_empty() || page.contains(&format!("id=\"{anchor}\"")), "{link}");
        if path.starts_with("/docs") && seen.insert(path.to_owned()) {
            let links =
                page.split("<a href=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
            to_visit.extend(links.filter(|it| !it.contains(':')).map(|it| match it {
                it if it.starts_with('#') => format!("{path}{it}"),
                it => it.trim_start_matches('.').to_owned(),
            }));
        }
    }
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        if let Some(page) = name.strip_suffix(".md").filter(|&it| it != "README") {
            assert!(seen.contains(&format!("/docs/{page}")), "{page}");
        }
    }
    assert_has(&yore.get("/docs/nothing"), "404");
}

#[test]
fn the_printed_settings_start_a_server_and_the_other_files_know_every_command() {
    let settings = Yore::start().run_ok("print config");
    let yore = Yore::with(&settings);
    assert_has(&yore.run_ok("print service"), "ExecStart=");
    assert_has(&yore.run_ok("print man"), "yore admin contest extend");
    assert_has(&yore.run_ok("print completions bash"), "--same-as");
    assert_eq!(yore.run("print completions cmd").code, 2);
}
