//! Serves the manual and the page on bots, which are written in Markdown and need no join code.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{Html, IntoResponse, Response};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, html};

use super::Site;
use crate::net::Addresses;

const MANUAL: &[(&str, &str)] = &[
    ("architecture", include_str!("../../../docs/architecture.md")),
    ("CHANGELOG", include_str!("../../../CHANGELOG.md")),
    ("contests", include_str!("../../../docs/contests.md")),
    ("hosting", include_str!("../../../docs/hosting.md")),
    ("installing", include_str!("../../../docs/installing.md")),
    ("performance", include_str!("../../../docs/performance.md")),
    ("playing", include_str!("../../../docs/playing.md")),
    ("protocol", include_str!("../../../docs/protocol.md")),
    ("reference", include_str!("../../../docs/reference.md")),
    ("rules", include_str!("../../../docs/rules.md")),
    ("yore.service", include_str!("../../../config/yore.service")),
    ("yore.toml", include_str!("../../../config/yore.toml")),
];

const BOT_FILES: [(&str, &str, &str); 3] = [
    (
        "mybot.py",
        "is your bot, and the only file that you edit.",
        include_str!("../../../examples/mybot.py"),
    ),
    ("bot.py", "plays it on this server.", include_str!("../../../examples/bot.py")),
    (
        "compare.py",
        "says whether one bot is better than another.",
        include_str!("../../../examples/compare.py"),
    ),
];

/// Serves the page on writing a bot, with this server's address filled into its commands.
pub async fn bots(State(Site { services, .. }): State<Site>) -> Html<String> {
    let Addresses { host, port, .. } = Addresses::of(&services);
    let mut server = format!("--host {host} --port {port}");
    let mut code_note = "";
    if services.store.controls().join_code.is_some() {
        server.push_str(" --code CODE");
        code_note = " `CODE` is the join code, which the host can tell you.";
    }
    let text = include_str!("assets/bots.md").replace("{server}", &server);
    let text = text.replace("{code_note}", code_note).replace("{files}", &files_to_copy());
    page("write a bot", "./", parse(&text))
}

/// Shows each file whole, since Chrome blocks a download from a page that is not `https`.
fn files_to_copy() -> String {
    let section = |(name, about, source): (&str, &str, &str)| {
        format!(
            "<details><summary><b>{name}</b> {about}</summary>\n\
             <button class=\"copy\">Copy</button> <a href=\"bots/{name}\" download>Download {name}</a>\n\n\
             ```\n{source}```\n\n</details>\n\n"
        )
    };
    BOT_FILES.map(section).concat() + "<script type=\"module\" src=\"assets/copy.js\"></script>\n"
}

pub async fn contents() -> Html<String> {
    manual_page("manual", include_str!("../../../docs/README.md"), "./")
}

pub async fn manual(Path(name): Path<String>) -> Response {
    let name = name.strip_suffix(".md").unwrap_or(&name);
    match MANUAL.iter().find(|(known, _)| *known == name) {
        Some((_, text)) if name.starts_with("yore.") => text.into_response(),
        Some((_, text)) => manual_page(name, text, "../").into_response(),
        None => (StatusCode::NOT_FOUND, "No such page. The manual is at /docs.\n").into_response(),
    }
}

fn manual_page(title: &str, markdown: &str, root: &str) -> Html<String> {
    let markdown = &with_contents(markdown);
    let mut events: Vec<_> = parse(markdown).into_offset_iter().collect();
    for (event, source) in &mut events {
        match event {
            Event::Start(Tag::Heading { id, .. }) => {
                *id = Some(anchor(&markdown[source.clone()]).into())
            }
            Event::Start(Tag::Link { dest_url, .. })
                if !dest_url.starts_with('#') && !dest_url.contains(':') =>
            {
                *dest_url = format!("{root}{}", route_of(dest_url)).into();
            }
            _ => {}
        }
    }
    page(title, root, events.into_iter().map(|(event, _)| event))
}

/// Puts a list of a page's sections under its title.
fn with_contents(markdown: &str) -> String {
    let is_section =
        |event: &Event| matches!(event, Event::Start(Tag::Heading { level: HeadingLevel::H2, .. }));
    let headings = parse(markdown).into_offset_iter().filter(|(event, _)| is_section(event));
    let item = |heading: &str| {
        format!("- [{}](#{})\n", heading.trim_start_matches('#').trim(), anchor(heading))
    };
    let list: String = headings.map(|(_, source)| item(&markdown[source])).collect();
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
    match link.strip_prefix("../examples/") {
        Some(example) => format!("bots/{example}"),
        None => format!(
            "docs/{}",
            link.trim_start_matches("../").trim_start_matches("config/").replace(".md", "")
        ),
    }
}

fn parse(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES)
}

/// Renders a whole HTML page. `root` is relative, so that the page works under a proxy's sub-path.
fn page<'a>(title: &str, root: &str, events: impl Iterator<Item = Event<'a>>) -> Html<String> {
    let mut body = String::new();
    html::push_html(&mut body, events);
    let frame = include_str!("assets/page.html").replace("{title}", title).replace("{root}", root);
    Html(frame.replace("{body}", &body))
}
