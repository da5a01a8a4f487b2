//! Carries out the host's requests inside the server.

mod contest;
mod controls;
mod players;

use super::Request;
use super::answer::{Answer, Refused};
use crate::model::Sanction;
use crate::session::Services;

type Outcome = Result<Answer, Refused>;

pub async fn act(request: &Request, services: &Services) -> Outcome {
    match request {
        Request::Who => Ok(players::who(services)),
        Request::Kick { name } => players::kick(name.parse()?, services),
        Request::Mute { name } => players::impose(Sanction::Muted(name.parse()?), services).await,
        Request::Unmute { name } => players::lift(Sanction::Muted(name.parse()?), services).await,
        Request::Ban { name_or_address } => {
            players::impose(players::ban(name_or_address)?, services).await
        }
        Request::Unban { name_or_address } => {
            players::lift(players::ban(name_or_address)?, services).await
        }
        Request::Bans => Ok(Answer::Sanctions(services.hub.sanctions())),
        Request::ResetPassword { name, temporary: true } => {
            players::issue_temporary_password(name.parse()?, services).await
        }
        Request::ResetPassword { name, temporary: false } => {
            players::remove_password(name.parse()?, services).await
        }
        Request::Forget { pattern, yes: false, .. } => {
            Ok(Answer::ToForget(players::matching(pattern, services).await?.into_iter().collect()))
        }
        Request::Forget { pattern, agreed, .. } => {
            players::forget(pattern, *agreed, services).await
        }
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
