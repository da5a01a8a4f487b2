//! Pages that are only read, written in Markdown. They need no join code.

use axum::extract::State;
use axum::response::Html;
use pulldown_cmark::{Event, Options, Parser, html};

use super::Site;
use crate::net::reachable_at;

/// A lesson's first page, whose commands have this server's address.
pub async fn bots(State(Site { services, .. }): State<Site>) -> Html<String> {
    let telnet = reachable_at(services.ports.telnet);
    let mut server = format!("--host {} --port {}", telnet.ip(), telnet.port());
    let mut code_note = "";
    if services.store.controls().join_code.is_some() {
        server.push_str(" --code CODE");
        code_note = " `CODE` is the join code, which the host can tell you.";
    }
    let text = include_str!("assets/bots.md").replace("{server}", &server);
    page("write a bot", "./", parse(&text.replace("{code_note}", code_note)))
}

fn parse(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES)
}

/// `root` is relative, so that the page works under a proxy's sub-path.
fn page<'a>(title: &str, root: &str, events: impl Iterator<Item = Event<'a>>) -> Html<String> {
    let mut body = String::new();
    html::push_html(&mut body, events);
    let frame = include_str!("assets/page.html").replace("{title}", title).replace("{root}", root);
    Html(frame.replace("{body}", &body))
}
