//! The host's actions on groups.

use std::collections::BTreeSet;

use super::{Outcome, label, passwords};
use crate::admin::answer::{Answer, Refused, refuse};
use crate::admin::{GroupRequest, name_list};
use crate::model::{BadName, Group, Line, Name};
use crate::session::Services;

const MAX_NAMES: usize = 500;

pub async fn act(request: &GroupRequest, services: &Services) -> Outcome {
    let store = &services.store;
    match request {
        GroupRequest::Add { group, list, dry_run: true, .. } => {
            check(&spelled(group, services)?, list, services).await.map(Answer::ToAdd)
        }
        GroupRequest::Add { group, list, .. } => {
            add(spelled(group, services)?, list, services).await
        }
        GroupRequest::Move { group, names } => {
            let (group, mut members) = (spelled(group, services)?, BTreeSet::new());
            // A player whose first game is still on its way to the disk has no row to label yet.
            store.flush().await?;
            for name in names {
                let Some(account) = store.account(name.parse()?).await? else {
                    return refuse(format!(
                        "No stored player is called {name}, so nobody was moved."
                    ));
                };
                members.insert(account.name);
            }
            store.set_group(members.iter().cloned().collect(), Some(group.clone())).await?;
            Ok(Answer::MembersMoved(group, members.len()))
        }
        GroupRequest::List => Ok(Answer::Groups(
            store.groups().into_iter().map(|(group, members)| (group, members.len())).collect(),
        )),
        GroupRequest::Remove { group } => {
            let (group, members) = find(group, services)?;
            store.set_group(members.clone(), None).await?;
            Ok(Answer::GroupRemoved(group, members.len()))
        }
    }
}

/// Returns a group that exists, with its members.
pub fn find(typed: &str, services: &Services) -> Result<(Group, Vec<Name>), Refused> {
    let found = services.store.groups().remove_entry(&Group::new(typed));
    found.map_or_else(|| refuse("There is no such group; see `yore admin group list`."), Ok)
}

/// Returns the group as it is spelled already, or else a new one.
fn spelled(typed: &str, services: &Services) -> Result<Group, Refused> {
    find(typed, services)
        .map(|(group, _)| group)
        .or_else(|_| Ok(Group::new(&label(typed, "group")?)))
}

async fn add(group: Group, list: &str, services: &Services) -> Outcome {
    let mut listed = Vec::new();
    for (name, needs_password) in check(&group, list, services).await? {
        let made = if needs_password { Some(passwords::make(None, services).await?) } else { None };
        listed.push((name, made));
    }
    let with_passwords = |listed: &[(Name, Option<_>)]| -> BTreeSet<_> {
        listed.iter().filter(|(_, made)| made.is_some()).map(|(name, _)| name.clone()).collect()
    };
    // Hashing takes seconds, in which a listed name may have played or chosen a password.
    let _nobody_comes_back = services.hub.pause_logins(with_passwords(&listed));
    for ((_, made), (_, needs_one)) in listed.iter_mut().zip(check(&group, list, services).await?) {
        made.take_if(|_| !needs_one);
    }
    // Nobody is disconnected until the list is sure to be taken.
    let changed = with_passwords(&listed);
    services.hub.send_away(&changed).await;
    let hashes = listed.iter().filter_map(|(name, made)| Some((name.clone(), made.clone()?.1)));
    services.store.add_members(group.clone(), hashes.collect()).await?;
    services.tokens.end(&changed).await;
    let rows = listed.into_iter().map(|(name, made)| (name, made.map(|(password, _)| password)));
    Ok(Answer::MembersAdded(group, rows.collect()))
}

/// Returns each listed name and whether it is to get a temporary password, or names every bad line.
async fn check(
    group: &Group,
    list: &str,
    services: &Services,
) -> Result<Vec<(Name, bool)>, Refused> {
    let lines = name_list::read(list);
    if !(1..=MAX_NAMES).contains(&lines.len()) {
        return refuse(format!(
            "A list has 1 to {MAX_NAMES} names, and this one has {}.",
            lines.len()
        ));
    }
    let (mut names, mut faults) = (Vec::<(Name, bool)>::new(), Vec::new());
    for (number, text, name) in lines {
        let why = match name {
            Err(BadName::Command | BadName::Official) => BadName::Reserved.to_string(),
            Err(why) => why.to_string(),
            Ok(name) if names.iter().any(|(earlier, _)| *earlier == name) => {
                "It is in the list twice.".into()
            }
            Ok(name) => {
                let stored = services.store.account(name.clone()).await?;
                let is_outsider =
                    stored.is_some() && services.store.group_of(&name).as_ref() != Some(group);
                names.push(stored.map_or((name, true), |it| (it.name, it.is_temporary)));
                if !is_outsider {
                    continue;
                }
                format!(
                    "That name is stored already. If it is the same person, move them to the group, on the host's page or with: yore admin group move \"{group}\" {text}"
                )
            }
        };
        faults.push(format!("Line {number}, {}: {why}", Line::clean(text.as_bytes()).as_str()));
    }
    if faults.is_empty() {
        Ok(names)
    } else {
        refuse(format!("{}\nNothing was changed.", faults.join("\n")))
    }
}
