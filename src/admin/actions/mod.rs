//! Carries out the host's requests inside the server.

pub mod contest;
mod controls;
mod groups;
mod passwords;
pub mod players;

use super::answer::{Answer, Refused, refuse};
use super::{Admin, Request};
use crate::model::{Line, Sanction};

type Outcome = Result<Answer, Refused>;

pub async fn act(request: &Request, admin: &Admin) -> Outcome {
    let services = &admin.services;
    match request {
        Request::Page => controls::page_link(admin),
        Request::Stop => controls::stop(admin),
        Request::Who => Ok(Answer::Online(players::online(usize::MAX, services))),
        Request::Kick { name: Some(name), .. } => players::kick(name.parse()?, services).await,
        Request::Kick { name: None, .. } => Ok(players::kick_all(services).await),
        Request::Mute { name } => players::impose(Sanction::Muted(name.parse()?), services).await,
        Request::Unmute { name } => players::lift(Sanction::Muted(name.parse()?), services).await,
        Request::Ban { name_or_address } => {
            players::impose(players::ban(name_or_address)?, services).await
        }
        Request::Unban { name_or_address } => {
            players::lift(players::ban(name_or_address)?, services).await
        }
        Request::Bans => Ok(Answer::Sanctions(services.hub.sanctions())),
        Request::ResetPassword { name, temporary } => {
            passwords::reset(name.parse()?, temporary.as_deref(), services).await
        }
        Request::Players { pattern, group } => {
            players::list(pattern.as_deref(), group.as_deref(), services).await
        }
        Request::Rename { old, new } => players::rename(old.parse()?, new.parse()?, services).await,
        Request::Forget { pattern, group, consent } => {
            players::forget(pattern.as_deref(), group.as_deref(), consent, services).await
        }
        Request::Group(request) => groups::act(request, services).await,
        Request::Contest(request) => contest::act(request, services).await,
        Request::Announce { text } => controls::announce(&text.join(" "), services),
        Request::JoinCode { word } => controls::set_join_code(word, services).await,
        Request::Chat { setting } => {
            controls::set_chat(setting.eq_ignore_ascii_case("on"), services).await
        }
        Request::Status => Ok(controls::status(services)),
        Request::Reload => controls::reload(services),
    }
}

/// Cleans the name of a new contest or group. `whose` is the word for which of them it is.
fn label(typed: &str, whose: &str) -> Result<String, Refused> {
    const MAX_CHARS: usize = 40;
    let label = Line::clean(typed.as_bytes()).as_str().trim().to_owned();
    if !(1..=MAX_CHARS).contains(&label.chars().count()) {
        return refuse(format!("A {whose}'s name has 1 to {MAX_CHARS} characters."));
    }
    Ok(label)
}
