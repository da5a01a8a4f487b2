//! Works out what adding a list to a group would do. Nothing here changes anything.

use crate::admin::answer::{NotDone, refusal};
use crate::admin::name_list::{self, Reading};
use crate::admin::preview::{Kind, Preview, Row};
use crate::admin::request::MemberList;
use crate::model::moderation::Sanction;
use crate::model::names::{Group, Name};
use crate::services::Services;
use crate::tools::Line;

const MAX_NAMES: usize = 500;
/// This leaves room for headings and rows that are left out.
const MAX_ROWS: usize = 2 * MAX_NAMES;
const MAX_SHOWN_CHARS: usize = 60;

pub async fn of(group: &Group, list: &MemberList, services: &Services) -> Result<Preview, NotDone> {
    let text = decode(&list.bytes)?;
    let read = name_list::read(&text, &list.choices);
    let mut preview =
        Preview { columns: read.columns, rows: Vec::new(), unlisted: Vec::new(), fault: None };
    for column in &mut preview.columns {
        column.sample = shown(&column.sample);
    }
    let rows = match read.rows {
        Ok(rows) => rows,
        Err(fault) => return Ok(Preview { fault: Some(fault.to_string()), ..preview }),
    };
    preview.fault = fault_of_length(&rows);
    let mut unlisted = services.store.groups().remove(group).unwrap_or_default();
    for row in rows.into_iter().take(MAX_ROWS) {
        let (kind, mut note) = match &row.reading {
            Reading::Skipped(why) => (Kind::Skipped, format!("Skipped. {why}")),
            Reading::Fault(why) => (Kind::Fault, why.clone()),
            Reading::Name(name) => {
                unlisted.retain(|member| member != name);
                look_up(name, group, list, services).await?
            }
        };
        if row.is_shortened && kind != Kind::Skipped {
            note += &format!(" It is shortened to {} characters.", Name::MAX_CHARS);
        }
        let text = shown(&row.text);
        preview.rows.push(Row { line: row.line, text, name: row.spelled, kind, note });
    }
    preview.unlisted = unlisted.iter().map(Name::to_string).collect();
    Ok(preview)
}

/// Says what is wrong if the list has no name, or too many names or rows.
fn fault_of_length(rows: &[name_list::Row]) -> Option<String> {
    let taken = rows.iter().filter(|row| !matches!(row.reading, Reading::Skipped(_))).count();
    if (1..=MAX_NAMES).contains(&taken) && rows.len() <= MAX_ROWS {
        return None;
    }
    let skipped = rows.len() - taken;
    let mut fault = format!("A list has 1 to {MAX_NAMES} names, and this one has {taken}.");
    if skipped > 0 {
        fault += &format!(" Rows skipped, as a heading, above one or without a name: {skipped}.");
    }
    Some(fault)
}

/// Reads the bytes as UTF-8, unless a byte-order mark says that they are UTF-16.
fn decode(bytes: &[u8]) -> Result<String, NotDone> {
    if bytes.len() > MemberList::MAX_BYTES {
        let limit = MemberList::MAX_BYTES / 1024;
        return Err(refusal(format!("That list is over the limit of {limit} KiB.")));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        let why = "That list is not Unicode text. In the spreadsheet, save it as \"CSV UTF-8\".";
        return Err(refusal(why));
    }
    Ok(text.into_owned())
}

/// Returns what would become of a name, and the note that says so.
async fn look_up(
    name: &Name,
    group: &Group,
    list: &MemberList,
    services: &Services,
) -> Result<(Kind, String), NotDone> {
    let own_group = services.store.group_of(name);
    if own_group.as_ref() == Some(group) {
        return Ok((Kind::Member, "A member already.".into()));
    }
    if services.hub.is_in_force(&Sanction::BannedName(name.clone())) {
        return Ok((Kind::Fault, "That name is banned.".into()));
    }
    if services.store.account(name.clone()).await?.is_none() {
        return Ok((Kind::New, "New.".into()));
    }
    if list.moved.iter().any(|moved| Name::fold(moved) == name.key()) {
        return Ok((Kind::Moved, format!("Moves to {group}, and keeps their games and password.")));
    }
    let whose = own_group.map_or("a stored player".into(), |other| format!("a member of {other}"));
    Ok((Kind::Outsider, format!("That is the name of {whose}.")))
}

/// Makes a part of the list safe and short enough to show.
fn shown(text: &str) -> String {
    let text = text.replace(['\t', '\n'], " ");
    let start: String = text.chars().take(MAX_SHOWN_CHARS).collect();
    let rest = if start.len() < text.len() { "..." } else { "" };
    format!("{}{rest}", Line::clean(start.as_bytes()).as_str())
}
