//! Serves the manual, which needs no join code.

use axum::extract::Path;
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use pulldown_cmark::{Event, HeadingLevel, Tag};

use super::markdown::{parse, render};
use super::{File, embed};

static MANUAL: &[File] = &[
    embed!("../../../docs/", "architecture.md"),
    embed!("../../../", "CHANGELOG.md"),
    embed!("../../../docs/", "contests.md"),
    embed!("../../../docs/", "hosting.md"),
    embed!("../../../docs/", "installing.md"),
    embed!("../../../docs/", "performance.md"),
    embed!("../../../docs/", "playing.md"),
    embed!("../../../docs/", "protocol.md"),
    embed!("../../../docs/", "reference.md"),
    embed!("../../../docs/", "rules.md"),
    embed!("../../../config/", "yore.service"),
    embed!("../../../config/", "yore.toml"),
];

pub async fn contents() -> Html<String> {
    manual_page("manual", include_str!("../../../docs/README.md"), "./")
}

pub async fn page(Path(name): Path<String>) -> Response {
    let name = without_md(&name);
    let Some(file) = MANUAL.iter().find(|file| without_md(file.name) == name) else {
        return (StatusCode::NOT_FOUND, "No such page. The manual is at /docs.\n").into_response();
    };
    if file.name.ends_with(".md") {
        manual_page(name, file.text, "../").into_response()
    } else {
        file.text.into_response()
    }
}

fn without_md(name: &str) -> &str {
    name.strip_suffix(".md").unwrap_or(name)
}

fn manual_page(title: &str, markdown: &str, root: &str) -> Html<String> {
    let markdown = &with_contents(markdown);
    let mut events: Vec<_> = parse(markdown).into_offset_iter().collect();
    for (event, source) in &mut events {
        match event {
            Event::Start(Tag::Heading { id, .. }) => {
                *id = Some(anchor(&markdown[source.clone()]).into());
            }
            Event::Start(Tag::Link { dest_url, .. })
                if !dest_url.starts_with('#') && !dest_url.contains(':') =>
            {
                *dest_url = format!("{root}{}", route_of(dest_url)).into();
            }
            _ => {}
        }
    }
    render(title, root, events.into_iter().map(|(event, _)| event))
}

/// Puts a list of a page's sections under its title.
fn with_contents(markdown: &str) -> String {
    let mut list = String::new();
    for (event, source) in parse(markdown).into_offset_iter() {
        if let Event::Start(Tag::Heading { level: HeadingLevel::H2, .. }) = event {
            let heading = &markdown[source];
            let words = heading.trim_start_matches('#').trim();
            list.push_str(&format!("- [{words}](#{})\n", anchor(heading)));
        }
    }
    let (title, rest) = markdown.split_once('\n').unwrap_or((markdown, ""));
    format!("{title}\n<div class=\"contents\">\n\n{list}\n</div>\n{rest}")
}

/// Makes a heading's anchor as GitHub does, so that one link works in both places.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&c| c.is_alphanumeric() || c == '-').collect()
}

/// Returns this server's route for a file that a page in docs/ links to.
fn route_of(link: &str) -> String {
    if let Some(example) = link.strip_prefix("../examples/") {
        return format!("bots/{example}");
    }
    let file = link.trim_start_matches("../").trim_start_matches("config/");
    format!("docs/{}", file.replace(".md", ""))
}
