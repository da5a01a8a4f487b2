//! Temporary passwords, which the host hands out and their players must replace.

use std::net::Ipv4Addr;

use super::context::Context;
use crate::admin::Secret;
use crate::admin::answer::{NotDone, Outcome, refusal, said};
use crate::admin::consent::Proposal;
use crate::hub::LoginPause;
use crate::model::accounts::PasswordHash;
use crate::model::names::{Group, Name};
use crate::tools::{Line, MAX_LINE_BYTES};

/// These leave out the letters and digits that are easily taken for others.
const LETTERS: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
const LENGTH: usize = 10;

/// A password that has been hashed, and is not yet anybody's.
pub struct Temporary {
    pub password: String,
    pub hash: PasswordHash,
}

/// `chosen` is the host's own word. Without one, Yore makes one up.
pub async fn reset(typed: &str, chosen: Option<Secret>, cx: &Context<'_>) -> Outcome {
    let password = match chosen {
        Some(Secret(word)) => word,
        None => random_password(),
    };
    let can_be_typed = Line::clean(password.as_bytes()).as_str() == password;
    if !can_be_typed || !(1..=MAX_LINE_BYTES).contains(&password.len()) {
        return Err(refusal("That password could not be typed at a login. Choose a plain word."));
    }
    let temporary = hashed(password.clone(), cx).await?;
    let _lock = cx.lock_changes().await?;
    let name = cx.existing_player(typed).await?;
    let names = [name.clone()].into();
    cx.consent.require(Proposal {
        target: cx.holders(&names).await?,
        text: format!("{name} is disconnected, and their present password stops working."),
        prompt: "Reset the password?",
        button: "Reset password",
        is_asked_in_terminal: false,
    })?;
    let vacated = cx.check_disk_and_vacate(&names).await?;
    issue(vec![(name.clone(), temporary)], None, vacated, cx).await?;
    said(format!("{name} can log in with this password, and must then choose another:\n{password}"))
}

/// Gives each name its password, and puts `members` in their group, all in one commit. Returns
/// each name with its password.
///
/// The caller must hold the lock on changes, and must have vacated the names. Otherwise a
/// `register` that is under way could replace a new password.
pub async fn issue(
    slips: Vec<(Name, Temporary)>,
    members: Option<(Group, Vec<Name>)>,
    _vacated: LoginPause,
    cx: &Context<'_>,
) -> Result<Vec<Vec<String>>, NotDone> {
    let mut rows = Vec::new();
    let mut hashes = Vec::new();
    for (name, Temporary { password, hash }) in slips {
        cx.admin.slips.keep(&hash, &password);
        rows.push(vec![name.to_string(), password]);
        hashes.push((name, hash));
    }
    let stored = cx.services.store.set_temporary_passwords(hashes, members).await;
    cx.drop_old_slips().await;
    stored?;
    Ok(rows)
}

/// Makes up this many passwords and hashes them. That is slow, so do it before locking changes.
pub async fn random_temporaries(count: usize, cx: &Context<'_>) -> Result<Vec<Temporary>, NotDone> {
    let mut temporaries = Vec::new();
    for _ in 0..count {
        temporaries.push(hashed(random_password(), cx).await?);
    }
    Ok(temporaries)
}

fn random_password() -> String {
    let mut password = String::new();
    for _ in 0..LENGTH {
        let index = rand::random_range(0..LETTERS.len());
        password.push(char::from(LETTERS[index]));
    }
    password
}

/// Hashing is slow, so do it before locking changes. It queues with the players' logins.
async fn hashed(password: String, cx: &Context<'_>) -> Result<Temporary, NotDone> {
    let hashing = cx.services.auth.hash(Ipv4Addr::UNSPECIFIED.into(), &password);
    let hash = cx.unless_stopping(hashing).await?;
    let hash = hash.map_err(|_| refusal("No password could be made."))?;
    Ok(Temporary { password, hash })
}
