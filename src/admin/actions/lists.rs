//! Makes a group's members from a list of names.

use super::context::Context;
use super::groups::spelled;
use super::passwords::{issue, random_temporaries};
use crate::admin::answer::{Answer, NotDone, Outcome, refusal, refusal_with_hint};
use crate::admin::preview::{Kind, Preview, Row};
use crate::admin::request::MemberList;
use crate::model::names::Group;
use crate::view::text::Count;

pub async fn preview(list: &MemberList, cx: &Context<'_>) -> Outcome {
    let group = spelled(&list.group, cx)?;
    let preview = super::preview::of(&group, list, cx.services).await?;
    Ok(Answer::Preview(preview))
}

pub async fn dry_run(list: &MemberList, cx: &Context<'_>) -> Outcome {
    let group = spelled(&list.group, cx)?;
    let preview = faultless(&group, list, cx).await?;
    let taken = preview.rows.iter().filter(|row| row.kind != Kind::Skipped);
    let rows = taken.map(|row| vec![row.name.clone()]).collect();
    let new = Count(preview.names(Kind::New).len(), "new member");
    let note = format!("{}The list would give {group} {new}.", report(&preview));
    Ok(Answer::Table { rows, note })
}

pub async fn add(list: &MemberList, cx: &Context<'_>) -> Outcome {
    let group = spelled(&list.group, cx)?;
    let wanted = faultless(&group, list, cx).await?.names(Kind::New).len();
    let passwords = random_temporaries(wanted, cx).await?;
    let _lock = cx.lock_changes().await?;
    // Hashing takes seconds, in which a listed name may have played or been forgotten.
    let preview = faultless(&group, list, cx).await?;
    let new = preview.names(Kind::New);
    if new.len() > passwords.len() {
        return Err(refusal(
            "The group changed meanwhile, so nothing was done. Add the list again.",
        ));
    }
    let moved = preview.names(Kind::Moved);
    let added = Count(new.len() + moved.len(), "new member");
    cx.store_players(&moved).await?;
    let members = new.iter().cloned().chain(moved).collect();
    let vacated = cx.check_disk_and_vacate(&new.iter().cloned().collect()).await?;
    let slips = new.into_iter().zip(passwords).collect();
    let rows = issue(slips, Some((group.clone(), members)), vacated, cx).await?;
    Ok(Answer::Table { rows, note: format!("{}{group} has {added}.", report(&preview)) })
}

/// Returns the preview, or else a refusal that names every line that needs a change.
async fn faultless(group: &Group, list: &MemberList, cx: &Context<'_>) -> Result<Preview, NotDone> {
    let preview = super::preview::of(group, list, cx.services).await?;
    if let Some(fault) = &preview.fault {
        return Err(refusal_of_whole_list(fault, &preview));
    }
    let faults = preview.rows.iter().filter(|row| matches!(row.kind, Kind::Fault | Kind::Outsider));
    let faults: String = faults.map(describe).collect();
    if faults.is_empty() {
        return Ok(preview);
    }
    let why = format!("{faults}Nothing was changed.");
    if preview.names(Kind::Outsider).is_empty() {
        return Err(refusal(why));
    }
    let hint = "If a stored player is the same person, use `yore admin group move GROUP NAME`.";
    Err(refusal_with_hint(why, hint))
}

/// Shows a sample of each column, if choosing among them may mend the fault.
fn refusal_of_whole_list(fault: &str, preview: &Preview) -> NotDone {
    if !preview.rows.is_empty() || preview.columns.len() < 2 {
        return refusal(fault);
    }
    let mut why = format!("{fault}\n");
    for (number, column) in (1..).zip(&preview.columns) {
        why += &format!("  Column {number}: {}\n", column.sample);
    }
    why += "Nothing was changed.";
    let hint = "Put each pupil on a line of their own, and give the columns as in --columns 1,2.";
    refusal_with_hint(why, hint)
}

fn report(preview: &Preview) -> String {
    let mut report: String = preview.rows.iter().map(describe).collect();
    if !preview.unlisted.is_empty() {
        report += &format!("Members who are not in the list: {}.\n", preview.unlisted.join(", "));
    }
    report
}

fn describe(Row { line, text, name, kind, note }: &Row) -> String {
    if name == text || matches!(kind, Kind::Skipped | Kind::Fault) {
        format!("Line {line}, {text}: {note}\n")
    } else {
        format!("Line {line}, {text} -> {name}: {note}\n")
    }
}
