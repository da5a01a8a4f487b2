//! Serves the page on writing a bot, which needs no join code.

use axum::extract::State;
use axum::response::Html;

use super::markdown::{parse, render};
use super::{File, Site, embed};
use crate::net::Addresses;

/// A file that the page hands out.
struct Example {
    file: File,
    /// This completes a sentence that starts with the file's name.
    about: &'static str,
}

static EXAMPLES: &[Example] = &[
    Example {
        file: embed!("../../../examples/", "mybot.py"),
        about: "is your bot, and the only file that you edit.",
    },
    Example { file: embed!("../../../examples/", "bot.py"), about: "plays it on this server." },
    Example {
        file: embed!("../../../examples/", "compare.py"),
        about: "says whether one bot is better than another.",
    },
];

pub fn files() -> impl Iterator<Item = &'static File> {
    EXAMPLES.iter().map(|example| &example.file)
}

/// Serves the page on writing a bot, with this server's address filled into its commands.
pub async fn page(State(Site { services, .. }): State<Site>) -> Html<String> {
    let Addresses { host, port, .. } = Addresses::of(&services);
    let mut server = format!("--host {host} --port {port}");
    let mut code_note = "";
    if services.store.controls().join_code.is_some() {
        server.push_str(" --code CODE");
        code_note = " `CODE` is the join code, which the host can tell you.";
    }
    let text = include_str!("assets/bots.md").replace("{server}", &server);
    let text = text.replace("{code_note}", code_note).replace("{files}", &files_to_copy());
    render("write a bot", "./", parse(&text))
}

/// Shows each file whole, since Chrome blocks a download from a page that is not `https`.
fn files_to_copy() -> String {
    let mut sections = String::new();
    for Example { file: File { name, text }, about } in EXAMPLES {
        sections.push_str(&format!(
            "<details><summary><b>{name}</b> {about}</summary>\n\
             <button class=\"copy\">Copy</button> \
             <a href=\"bots/{name}\" download>Download {name}</a>\n\n\
             ```\n{text}```\n\n</details>\n\n"
        ));
    }
    sections + "<script type=\"module\" src=\"assets/copy.js\"></script>\n"
}
