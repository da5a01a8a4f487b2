//! Hands out the slips that still work, or new ones in their place.

use std::collections::BTreeSet;

use super::context::Context;
use super::passwords::{issue, random_temporaries};
use crate::admin::Whose;
use crate::admin::answer::{Answer, NotDone, Outcome, refusal};
use crate::admin::consent::Proposal;
use crate::model::accounts::Account;
use crate::model::moderation::Sanction;
use crate::model::names::Name;
use crate::view::text::{Count, some_of};

pub async fn list(whose: &Whose, cx: &Context<'_>) -> Outcome {
    let mut rows = Vec::new();
    let mut lacking = Vec::new();
    for account in with_unused_slips(whose, cx).await? {
        match cx.admin.slips.of(&account) {
            Some(password) => rows.push(vec![account.name.to_string(), password]),
            None => lacking.push(account.name.to_string()),
        }
    }
    Ok(Answer::Slips { rows, lacking })
}

pub async fn replace(whose: &Whose, cx: &Context<'_>) -> Outcome {
    let names = agreed_names(whose, cx).await?;
    let passwords = random_temporaries(names.len(), cx).await?;
    let _lock = cx.lock_changes().await?;
    let to_disconnect = agreed_names(whose, cx).await?;
    let vacated = cx.check_disk_and_vacate(&to_disconnect).await?;
    // A player who has just chosen a password would lose it, so check again now that none can.
    let names = agreed_names(whose, cx).await?;
    let slips = names.into_iter().zip(passwords).collect();
    let rows = issue(slips, None, vacated, cx).await?;
    Ok(Answer::Slips { rows, lacking: Vec::new() })
}

/// Returns the players with unused slips, if the host has agreed to replace exactly those.
async fn agreed_names(whose: &Whose, cx: &Context<'_>) -> Result<BTreeSet<Name>, NotDone> {
    let accounts = with_unused_slips(whose, cx).await?;
    if accounts.is_empty() {
        return Err(refusal("None of them has an unused slip, so there is none to replace."));
    }
    let shown: Vec<String> = accounts.iter().map(|account| account.name.to_string()).collect();
    cx.consent.require(Proposal {
        target: &shown,
        text: format!(
            "This replaces {}, which will stop working: {}.",
            Count(shown.len(), "unused slip"),
            some_of(&shown)
        ),
        prompt: "Make new slips?",
        button: "Make new slips",
        is_asked_in_terminal: true,
    })?;
    Ok(accounts.into_iter().map(|account| account.name).collect())
}

async fn with_unused_slips(whose: &Whose, cx: &Context<'_>) -> Result<Vec<Account>, NotDone> {
    let names = match whose {
        Whose::Group(typed) => cx.existing_group(typed)?.members,
        Whose::Players(typed) => typed.iter().map(|name| name.parse()).collect::<Result<_, _>>()?,
    };
    let mut accounts = Vec::new();
    for name in BTreeSet::from_iter(names) {
        // A banned member's slip would not let them in.
        if cx.services.hub.is_in_force(&Sanction::BannedName(name.clone())) {
            continue;
        }
        if let Some(account) = cx.services.store.account(name).await?
            && account.is_temporary
        {
            accounts.push(account);
        }
    }
    Ok(accounts)
}
