//! The host's controls for the whole server: the join code, chat, status, reloading and stopping.

use super::Outcome;
use crate::admin::Admin;
use crate::admin::answer::{Answer, Status, refuse};
use crate::command::{self, Command};
use crate::model::{HostControls, Line, Notice, Prompt};
use crate::net::DescriptorBudget;
use crate::session::{LiveSettings, Services};

const MAX_ANNOUNCED_KIB: usize = 16;
const MAX_CODE_CHARS: usize = 40;

pub fn announce(text: &str, services: &Services) -> Outcome {
    let line = Line::clean(text.replace('\n', " ").as_bytes());
    let text = line.as_str().trim();
    if text.is_empty() {
        return refuse("There is nothing to announce.");
    }
    if text.len() > MAX_ANNOUNCED_KIB * 1024 {
        return refuse(format!("That is too long: the limit is {MAX_ANNOUNCED_KIB} KiB."));
    }
    let heard = services.hub.broadcast(Notice::Announced(text.into()));
    Ok(Answer::Announced { heard, online: services.hub.players() })
}

pub async fn set_join_code(word: &str, services: &Services) -> Outcome {
    let join_code = Some(word.trim().to_owned()).filter(|word| !word.eq_ignore_ascii_case("off"));
    if let Some(code) = &join_code {
        let is_word = code.chars().all(|c| c.is_alphanumeric() || c == '-');
        let is_free = matches!(command::parse(code, Prompt::Code), Ok(Command::Code(_)));
        if !is_word || !is_free || code.chars().count() > MAX_CODE_CHARS {
            return refuse(format!(
                "A join code is up to {MAX_CODE_CHARS} letters, digits and hyphens, and is no command \
                 such as help."
            ));
        }
    }
    let is_on = join_code.is_some();
    services.store.set_controls(HostControls { join_code, ..services.store.controls() }).await?;
    Ok(Answer::JoinCode { is_on })
}

pub async fn set_chat(is_on: bool, services: &Services) -> Outcome {
    let store = &services.store;
    store.set_controls(HostControls { is_chat_off: !is_on, ..store.controls() }).await?;
    let news = if is_on { "Chat is on again." } else { "Chat is off for now." };
    services.hub.broadcast(Notice::Announced(news.into()));
    Ok(Answer::Chat { is_on })
}

pub fn status(services: &Services) -> Answer {
    let Services { store, hub, clock, contests, .. } = services;
    Answer::Status(Box::new(Status {
        uptime: services.started.elapsed(),
        ports: services.ports,
        players: hub.players(),
        connections: hub.connections.count(),
        zone: clock.zone_name().into(),
        today: clock.today(),
        contest: contests.latest_status(None),
        controls: store.controls(),
        is_chat_logged: services.live().log_chat,
        can_write: store.can_write(),
        unwritten: store.unwritten(),
    }))
}

pub fn reload(services: &Services) -> Outcome {
    let Some(source) = &services.settings.source else {
        return refuse("This server was not started from a settings file.");
    };
    let settings = source.read()?;
    let players = DescriptorBudget::claim(&settings.limits).players;
    services.hub.connections.set_capacity(settings.capacity(players));
    let before = services.replace_live(LiveSettings::of(&settings));
    if settings.server.log_chat && !before.log_chat {
        services
            .hub
            .broadcast(Notice::Announced("From now on, chat goes to the server's log.".into()));
    }
    Ok(Answer::Reloaded { need_restart: services.settings.changes_that_need_a_restart(&settings) })
}

pub fn page_link(admin: &Admin) -> Outcome {
    match &admin.page_link {
        Some(link) => Ok(Answer::PageLink(link.to_string())),
        None => refuse("The host's page is off; see `host_page` in the settings, and the log."),
    }
}

pub fn stop(admin: &Admin) -> Outcome {
    if admin.services.settings.source.is_none() {
        return refuse("This server is part of another program, and only that can stop it.");
    }
    admin.stop.notify_one();
    Ok(Answer::Stopping)
}
