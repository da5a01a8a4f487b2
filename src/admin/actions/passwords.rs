//! Temporary passwords, which the host hands out and their players must replace.

use std::net::Ipv4Addr;

use super::Outcome;
use crate::admin::answer::{Answer, Refused, refuse};
use crate::model::{Line, MAX_LINE_BYTES, Name, PasswordHash};
use crate::session::Services;

/// These leave out the letters and digits that are easily taken for others.
const LETTERS: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
const LENGTH: usize = 10;

/// `chosen` is the host's own word. Without one, Yore makes one up.
pub async fn reset(name: Name, chosen: Option<&str>, services: &Services) -> Outcome {
    let Some(name) = services.find_player(&name).await? else {
        return refuse(format!("Nobody has the name {name}; see `yore admin players`."));
    };
    let chosen = chosen.filter(|word| !word.is_empty());
    if chosen
        .is_some_and(|it| it.len() > MAX_LINE_BYTES || Line::clean(it.as_bytes()).as_str() != it)
    {
        return refuse("That password could not be typed at a login. Choose a plain word.");
    }
    let (password, hash) = make(chosen, services).await?;
    services.store.check_disk().await?;
    // The player goes first, or a `register` that is under way could replace the new password.
    let _nobody_comes = services.hub.pause_logins([name.clone()].into());
    services.hub.send_away(&[name.clone()].into()).await;
    services.tokens.end([&name]).await;
    services.store.set_password(name.clone(), hash, true).await?;
    Ok(Answer::TemporaryPassword(name, password))
}

/// Returns a password and its hash. Hashing takes its turn among the players' logins.
pub async fn make(
    chosen: Option<&str>,
    services: &Services,
) -> Result<(String, PasswordHash), Refused> {
    let letter = |_| char::from(LETTERS[rand::random_range(0..LETTERS.len())]);
    let password: String = chosen.map_or_else(|| (0..LENGTH).map(letter).collect(), String::from);
    let hashed = services.auth.hash(Ipv4Addr::UNSPECIFIED.into(), &password).await;
    Ok((password, hashed.or_else(|_| refuse("No password could be made."))?))
}
