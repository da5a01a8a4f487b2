//! The host's controls for the whole server: the join code, chat, status and reloading.

use std::net::Ipv4Addr;

use super::Response;
use super::actions::{Outcome, Refused, known_player};
use crate::command::{self, Command};
use crate::model::{CloseReason, HostControls, Name, Notice, Prompt};
use crate::net::DescriptorBudget;
use crate::services::{LiveSettings, Services};

const MAX_CODE_CHARS: usize = 40;
/// Without those that are easily taken for others.
const PASSWORD_LETTERS: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
const PASSWORD_LENGTH: usize = 10;

pub async fn set_join_code(word: &str, services: &Services) -> Outcome {
    let join_code = Some(word.trim().to_owned()).filter(|word| !word.eq_ignore_ascii_case("off"));
    if let Some(code) = &join_code {
        let is_word = code.chars().all(|c| c.is_alphanumeric() || c == '-');
        let is_free = matches!(command::parse(code, Prompt::Code), Ok(Command::Code(_)));
        if !is_word || !is_free || code.chars().count() > MAX_CODE_CHARS {
            return Err(Refused::Because(format!(
                "A join code is up to {MAX_CODE_CHARS} letters, digits and hyphens, and is no command \
                 such as help."
            )));
        }
    }
    services
        .store
        .set_controls(HostControls { join_code: join_code.clone(), ..services.store.controls() })
        .await?;
    Ok(match join_code {
        Some(_) => {
            "New connections are now asked for the code, and so is the wall. Players who are \
                    online stay."
                .into()
        }
        None => "No code is needed to join.".into(),
    })
}

pub async fn set_chat(is_on: bool, services: &Services) -> Outcome {
    services
        .store
        .set_controls(HostControls { is_chat_off: !is_on, ..services.store.controls() })
        .await?;
    let news = if is_on { "Chat is on again." } else { "Chat is off for now." };
    services.hub.broadcast(Notice::Announced(news.into()));
    Ok(news.into())
}

pub async fn issue_temporary_password(name: Name, services: &Services) -> Outcome {
    let name = known_player(name, services).await?;
    let letter = |_| char::from(PASSWORD_LETTERS[rand::random_range(0..PASSWORD_LETTERS.len())]);
    let password: String = (0..PASSWORD_LENGTH).map(letter).collect();
    let hashed = services.auth.hash(Ipv4Addr::LOCALHOST.into(), &password).await;
    let hash = hashed.map_err(|_| Refused::Because("No password could be made.".into()))?;
    services.store.set_password(name.clone(), hash, true).await?;
    services.tokens.end(&name);
    services.hub.find(&name).inspect(|holder| holder.handle.close(CloseReason::Kicked));
    Ok(format!("{name} can log in with this password, and must then choose another:\n{password}"))
}

pub fn status(services: &Services) -> String {
    let (store, hub, HostControls { join_code, is_chat_off }) =
        (&services.store, &services.hub, services.store.controls());
    let minutes = services.started.elapsed().as_secs() / 60;
    let contest = services.contests.latest_status(None);
    let chat = match (is_chat_off, services.live().log_chat) {
        (true, _) => "off",
        (false, true) => "on, and logged",
        (false, false) => "on",
    };
    let health = if store.can_write() { "ok" } else { "FAILING; see the log" };
    let rows = [
        ("Version", env!("CARGO_PKG_VERSION").into()),
        ("Uptime", format!("{} d {} h {} min", minutes / 1440, minutes / 60 % 24, minutes % 60)),
        ("Telnet", services.ports.telnet.to_string()),
        ("Web", services.ports.web.map_or("off".into(), |web| format!("http://{web}/"))),
        ("SSH", services.ports.ssh.map_or("off".into(), |ssh| ssh.to_string())),
        (
            "Players",
            format!("{} logged in; {} connections", hub.players(), hub.connections.count()),
        ),
        (
            "Time zone",
            format!("{}; today is {}", services.clock.zone_name(), services.clock.today()),
        ),
        ("Contest", contest.map_or("none".into(), |it| super::contest::heading(&it))),
        ("Join code", join_code.unwrap_or_else(|| "off".into())),
        ("Chat", chat.into()),
        ("Store", format!("{health}; {} waiting to be written", store.unwritten())),
    ];
    rows.map(|(label, value): (_, String)| format!("{label:<10} {value}")).join("\n")
}

pub fn reload(services: &Services) -> Response {
    let Some(source) = &services.settings.source else {
        return Response::Failed("This server was not started from a settings file.".into());
    };
    let settings = match source.read() {
        Ok(settings) => settings,
        Err(fault) => return Response::BadSettings(format!("Nothing was changed. {fault}")),
    };
    let players = DescriptorBudget::claim(settings.limits.max_connections.0 as usize).players;
    services.hub.connections.set_capacity(settings.capacity(players));
    let before = services.replace_live(LiveSettings::of(&settings));
    if settings.server.log_chat && !before.log_chat {
        services
            .hub
            .broadcast(Notice::Announced("From now on, chat goes to the server's log.".into()));
    }
    let mut text =
        "Applied: motd, log_chat, public_url, trusted_proxies, [limits] and [daily].".to_owned();
    let rest = services.settings.changes_that_need_a_restart(&settings);
    if !rest.is_empty() {
        text += &format!("\nChanged, but only a restart applies: {}.", rest.join(", "));
    }
    Response::Done(text)
}
