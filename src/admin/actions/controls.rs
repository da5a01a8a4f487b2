//! The host's controls for the whole server.

use super::context::Context;
use super::standing::heading;
use crate::admin::answer::{Outcome, refusal, said};
use crate::command::{self, Command};
use crate::messages::{Notice, Prompt};
use crate::model::moderation::HostControls;
use crate::net::DescriptorBudget;
use crate::services::{LiveSettings, Services};
use crate::tools::Line;

const MAX_ANNOUNCED_KIB: usize = 16;
const MAX_CODE_CHARS: usize = 40;

pub fn announce(text: &str, cx: &Context) -> Outcome {
    let line = Line::clean(text.replace('\n', " ").as_bytes());
    let text = line.as_str().trim();
    if text.is_empty() {
        return Err(refusal("There is nothing to announce."));
    }
    if text.len() > MAX_ANNOUNCED_KIB * 1024 {
        return Err(refusal(format!("That is too long: the limit is {MAX_ANNOUNCED_KIB} KiB.")));
    }
    let heard = cx.services.hub.broadcast(Notice::Announced(text.into()));
    let online = cx.services.hub.count_players();
    said(format!("Announced to {heard} of {online} players online: those with notices on."))
}

/// The word `off` switches the code off.
pub async fn set_join_code(word: &str, cx: &Context<'_>) -> Outcome {
    let word = word.trim();
    let is_word = word.chars().all(|c| c.is_alphanumeric() || c == '-');
    // At the prompt for the code, a word such as `help` would be taken as a command.
    let is_free = matches!(command::parse(word, Prompt::Code), Ok(Command::Code(_)));
    if !is_word || !is_free || word.chars().count() > MAX_CODE_CHARS {
        return Err(refusal(format!(
            "A join code is 1 to {MAX_CODE_CHARS} letters, digits and hyphens. A few words, such \
             as help, are reserved."
        )));
    }
    let is_off = word.eq_ignore_ascii_case("off");
    let join_code = if is_off { None } else { Some(word.to_owned()) };
    let _lock = cx.lock_changes().await?;
    let store = &cx.services.store;
    store.set_controls(HostControls { join_code, ..store.controls() }).await?;
    if is_off {
        return said("No code is needed to join.");
    }
    said(
        "New connections are now asked for the code, and so is the wall. Players who are online \
         stay.",
    )
}

pub async fn set_chat(is_on: bool, cx: &Context<'_>) -> Outcome {
    let _lock = cx.lock_changes().await?;
    let store = &cx.services.store;
    store.set_controls(HostControls { is_chat_off: !is_on, ..store.controls() }).await?;
    let news = if is_on { "Chat is on again." } else { "Chat is off for now." };
    cx.services.hub.broadcast(Notice::Announced(news.into()));
    said(news)
}

pub fn status(cx: &Context) -> Outcome {
    let Services { store, hub, clock, contests, ports, .. } = &**cx.services;
    let controls = store.controls();
    let minutes = cx.services.started.elapsed().as_secs() / 60;
    let chat = match (controls.is_chat_off, cx.services.live().log_chat) {
        (true, _) => "off",
        (false, true) => "on, and logged",
        (false, false) => "on",
    };
    let waiting = format!("{} waiting to be written", store.unwritten());
    let health = match store.trouble() {
        None => format!("ok; {waiting}"),
        Some(trouble) => format!("FAILING; {waiting}. {trouble}"),
    };
    let uptime = format!("{} d {} h {} min", minutes / 1440, minutes / 60 % 24, minutes % 60);
    let players =
        format!("{} logged in; {} connections", hub.count_players(), hub.connections.count());
    let rows: [(&str, String); _] = [
        ("Version", env!("CARGO_PKG_VERSION").into()),
        ("Uptime", uptime),
        ("Telnet", ports.telnet.to_string()),
        ("Web", ports.web.map_or("off".into(), |web| format!("http://{web}/"))),
        ("SSH", ports.ssh.map_or("off".into(), |ssh| ssh.to_string())),
        ("Players", players),
        ("Time zone", format!("{}; today is {}", clock.zone_name(), clock.today())),
        ("Contest", contests.latest_status(None).as_ref().map_or("none".into(), heading)),
        ("Join code", controls.join_code.unwrap_or_else(|| "off".into())),
        ("Chat", chat.into()),
        ("Store", health),
        ("Backup", cx.admin.backups.report().text),
    ];
    let lines = rows.map(|(label, value)| format!("{label:<10} {value}"));
    said(lines.join("\n"))
}

pub async fn reload(cx: &Context<'_>) -> Outcome {
    let services = cx.services;
    let Some(source) = &services.settings.source else {
        return Err(refusal("This server was not started from a settings file."));
    };
    let _lock = cx.lock_changes().await?;
    let settings = source.read()?;
    let players = DescriptorBudget::claim(&settings.limits).players;
    services.hub.connections.set_capacity(settings.capacity(players));
    let before = services.replace_live(LiveSettings::of(&settings));
    if settings.server.log_chat && !before.log_chat {
        let news = "From now on, chat goes to the server's log.";
        services.hub.broadcast(Notice::Announced(news.into()));
    }
    let applied = "Applied: motd, log_chat, public_url, trusted_proxies, [limits] and [daily].";
    let others = services.settings.changes_that_need_a_restart(&settings);
    if others.is_empty() {
        return said(applied);
    }
    said(format!("{applied}\nChanged, but only a restart applies: {}.", others.join(", ")))
}

pub fn page_link(cx: &Context) -> Outcome {
    match &cx.admin.page_link {
        Some(link) => said(link.to_string()),
        None => {
            Err(refusal("The host's page is off; see `host_page` in the settings, and the log."))
        }
    }
}

pub fn stop(cx: &Context) -> Outcome {
    if cx.services.settings.source.is_none() {
        return Err(refusal("This server is part of another program, and only that can stop it."));
    }
    cx.admin.stop.notify_one();
    said("Yore is stopping.")
}
