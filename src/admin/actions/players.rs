//! Lists and renames players.

use super::context::{Context, glob};
use crate::admin::answer::{Answer, NotDone, Outcome, PlayerLine, refusal, said, said_lines};
use crate::command::check_new_name;
use crate::model::accounts::PlayerRow;
use crate::model::moderation::Sanction;
use crate::model::names::Name;
use crate::view::text::place;

pub fn who(cx: &Context) -> Outcome {
    let players = cx.services.hub.everybody();
    let lines = players.iter().map(|presence| {
        let address = presence.handle.address();
        format!("{:<20}  {address:<15}  {}", presence.name, place(&presence.place()))
    });
    said_lines(lines, said("Nobody is logged in."))
}

pub async fn list(pattern: Option<&str>, group: Option<&str>, cx: &Context<'_>) -> Outcome {
    let mut rows = cx.services.store.players(glob(pattern)).await?;
    if let Some(typed) = group {
        let group = cx.existing_group(typed)?.group;
        rows.retain(|row| row.group.as_ref() == Some(&group));
    }
    Ok(Answer::Players(rows.into_iter().map(line).collect()))
}

fn line(PlayerRow { account, group, games }: PlayerRow) -> PlayerLine {
    let password = match account.password {
        None => "none",
        Some(_) if account.is_temporary => "temporary",
        Some(_) => "yes",
    };
    PlayerLine {
        name: account.name.to_string(),
        group: group.map(|group| group.to_string()),
        password: password.into(),
        games,
        last_played: account.last_played.map(|day| day.to_string()),
    }
}

pub async fn rename(old: &str, new: &str, cx: &Context<'_>) -> Outcome {
    let services = cx.services;
    let new: Name = new.parse()?;
    let _lock = cx.lock_changes().await?;
    let old = cx.existing_player(old).await?;
    // Nobody may take the new name between this check and the change.
    let _new_is_kept_free = services.hub.pause_logins([new.clone()].into());
    if new != old {
        check_free(&new, cx).await?;
    }
    services.store.check_disk().await?;
    cx.store_players([&old]).await?;
    // A page that once had the new name, and stored nothing, may still hold a token for it.
    let _nobody_comes = services.vacate(&[old.clone(), new.clone()].into()).await;
    cx.admin.name_epoch.advance();
    let in_memory = {
        let services = services.clone();
        let old = old.clone();
        let new = new.clone();
        move || services.contests.with(|state| state.rename(&old, &new))
    };
    services.store.rename(old.clone(), new.clone(), in_memory).await?;
    services.hub.rename(&old, &new);
    said(format!(
        "{old} is now {new}, and logs in under that name. The old name is free, unless you ban it."
    ))
}

async fn check_free(name: &Name, cx: &Context<'_>) -> Result<(), NotDone> {
    if check_new_name(name).is_err() {
        return Err(refusal(format!("{name} is a reserved word.")));
    }
    if cx.services.find_player(name).await?.is_some() {
        return Err(refusal(format!("The name {name} is taken.")));
    }
    if cx.services.hub.is_in_force(&Sanction::BannedName(name.clone())) {
        return Err(refusal(format!("The name {name} is banned.")));
    }
    Ok(())
}
