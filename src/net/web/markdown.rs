//! Turns Markdown into a web page.

use axum::response::Html;
use pulldown_cmark::{Event, Options, Parser, html};

pub fn parse(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES)
}

/// Renders a whole HTML page. `root` is relative, so that the page works under a proxy's sub-path.
pub fn render<'a>(
    title: &str,
    root: &str,
    events: impl Iterator<Item = Event<'a>>,
) -> Html<String> {
    let mut body = String::new();
    html::push_html(&mut body, events);
    let frame = include_str!("assets/page.html").replace("{title}", title).replace("{root}", root);
    Html(frame.replace("{body}", &body))
}
