//! Puts each answer into words for the host.

use super::Response;
use super::answer::{Answer, ContestChange, Refused, Standing, Status};
use crate::model::{ContestStatus, Entrant, Group, Name, Phase, PlayerRow, Sanction};
use crate::view::text::{Count, TimeLeft, contest_terms, length_of_time, place, standing};

const NAMES_PREVIEWED: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Reader {
    /// A terminal is also told which command comes next.
    Terminal,
    /// The page has buttons for that, and draws its own tables.
    Page,
}

pub fn response(outcome: Result<Answer, Refused>, reader: Reader) -> Response {
    let answer = match outcome {
        Ok(answer) => answer,
        Err(refused @ Refused::BadSettings(_)) => {
            return Response::BadSettings(refused.to_string());
        }
        Err(refused) => return Response::Failed(refused.to_string()),
    };
    let next = next_step(&answer).filter(|_| reader == Reader::Terminal);
    let text = words(&answer) + &next.unwrap_or_default();
    let table = |rows: Vec<String>, note| Response::Table {
        table: rows.iter().map(|row| format!("{row}\n")).collect(),
        note,
    };
    match answer {
        Answer::ToForget(players) => Response::Preview { text, number: players.len() as i64 },
        Answer::ToDelete(status) => Response::Preview { text, number: status.contest.id },
        Answer::ToAdd(rows) => table(rows.iter().map(|(name, _)| name.to_string()).collect(), text),
        Answer::MembersAdded(_, rows) => {
            let slips = rows
                .into_iter()
                .filter_map(|(name, password)| Some(format!("{name}\t{}", password?)));
            table(slips.collect(), text)
        }
        Answer::Players(rows) if reader == Reader::Page => {
            table(player_cells(&rows).map(|cells| cells.join("\t")).collect(), String::new())
        }
        Answer::Forgotten { is_erased: false, .. } => Response::Failed(text),
        _ => Response::Done(text),
    }
}

/// Returns what a terminal shows after the answer's own words.
fn next_step(answer: &Answer) -> Option<String> {
    Some(match answer {
        Answer::Imposed { sanction: Sanction::BannedName(name), is_stored: true, .. } => {
            format!(" To take the name off the boards too: yore admin forget {name}")
        }
        Answer::ContestChanged { change, .. } => match &**change {
            ContestChange::Opened(status) if !status.contest.rules.is_drop_in => {
                "\nWhen all are in, run `yore admin contest start`.".into()
            }
            ContestChange::Started { .. } => {
                "\nFollow it on the wall, or with `yore admin contest show`.".into()
            }
            ContestChange::Stopped(standing) => format!("\n{}", table(standing)),
            _ => return None,
        },
        _ => return None,
    })
}

fn words(answer: &Answer) -> String {
    match answer {
        Answer::PageLink(link) => link.clone(),
        Answer::Stopping => "Yore is stopping.".into(),
        Answer::ToAdd(rows) => {
            let new = rows.iter().filter(|(_, gets_password)| *gets_password).count();
            format!("The list has {}, and would make {}.", Count(rows.len(), "name"), Count(new, "temporary password"))
        }
        Answer::Online(players) => {
            let rows = players.iter().map(|(name, from, at)| format!("{name:<20}  {from:<15}  {}", place(at)));
            lines(rows, "Nobody is logged in.")
        }
        Answer::Announced { heard, online } => {
            format!("Announced to {heard} of {online} players online: those with notices on.")
        }
        Answer::Kicked { name, was_online: true } => format!("{name} is disconnected."),
        Answer::Kicked { name, .. } => format!("{name} is not online, and their page will not come back by itself."),
        Answer::Imposed { sanction, is_stored: false, was_online: false } if sanction.name().is_some() => {
            format!("{sanction}. But nobody has that name yet; it holds for whoever takes it.")
        }
        Answer::Imposed { sanction, .. } => format!("{sanction}."),
        Answer::Lifted => "Lifted.".into(),
        Answer::Sanctions(all) => lines(all, "Nobody is banned or muted."),
        Answer::KickedAll(count) => format!("Players disconnected: {count}."),
        Answer::Players(rows) => players(rows),
        Answer::Renamed(old, new) => format!("{old} is now {new}, and logs in under that name. The old name is free, unless you ban it."),
        Answer::Groups(groups) => {
            let rows = groups.iter().map(|(group, members)| format!("{group}: {}", Count(*members, "player")));
            lines(rows, "There is no group. Make one with `yore admin group add GROUP FILE`.")
        }
        Answer::MembersAdded(group, rows) => {
            let kept = rows.iter().filter(|(_, password)| password.is_none()).count();
            let new = Count(rows.len() - kept, "temporary password");
            match kept {
                0 => format!("Made {new} for {group}."),
                _ => format!("Made {new} for {group}. Members who keep their own: {kept}."),
            }
        }
        Answer::MembersMoved(group, count) => format!("Moved {} to {group}.", Count(*count, "player")),
        Answer::GroupRemoved(group, count) => format!("{group} is dissolved. Players kept: {count}."),
        Answer::ToDelete(status) => {
            format!("This contest goes, with its entrants ({}) and their games:\n  {}", status.entrants, heading(status))
        }
        Answer::TemporaryPassword(name, password) => {
            format!("{name} can log in with this password, and must then choose another:\n{password}")
        }
        Answer::ToForget(players) => to_forget(players),
        Answer::Forgotten { players, copies, is_erased } => {
            let mut text = format!("Players forgotten: {players}.");
            if !copies.is_empty() {
                text += "\nThese copies of the database may still hold them. Delete those that you do not need:";
                text.extend(copies.iter().map(|copy| format!("\n  {}", copy.display())));
            }
            if !is_erased {
                text += "\nBut traces of them may still be in yore.db. Erasing those needs free room of \
                         twice its size, and no other program reading it. The next `forget` that \
                         succeeds erases them, and so does restoring a new backup.";
            }
            text
        }
        Answer::JoinCode { is_on: true } => {
            "New connections are now asked for the code, and so is the wall. Players who are online stay.".into()
        }
        Answer::JoinCode { is_on: false } => "No code is needed to join.".into(),
        Answer::Chat { is_on } => if *is_on { "Chat is on again." } else { "Chat is off for now." }.into(),
        Answer::Status(found) => status(found),
        Answer::Reloaded { need_restart } => {
            let applied = "Applied: motd, log_chat, public_url, trusted_proxies, [limits] and [daily].";
            match need_restart.join(", ").as_str() {
                "" => applied.into(),
                rest => format!("{applied}\nChanged, but only a restart applies: {rest}."),
            }
        }
        Answer::Contests(all) => {
            lines(all.iter().map(heading), "There has been no contest. Open one with `yore admin contest open NAME`.")
        }
        Answer::Standing(standing) => table(standing),
        Answer::ResultsWaiting(are) => if *are { standing::RESULTS_WAITING } else { "" }.into(),
        Answer::ContestChanged { change, is_on_disk: true } => contest_change(change),
        Answer::ContestChanged { change, .. } => {
            contest_change(change)
                + "\nThe disk has not taken this change yet. It holds, but is lost if Yore stops \
                   before there is room."
        }
    }
}

fn players(rows: &[PlayerRow]) -> String {
    let line = |[name, group, password, games, last]: [String; 5]| {
        format!("{name:<20}  {group:<12}  {password:<9}  {games:>6}  {last}")
    };
    lines(player_cells(rows).map(line).filter(|_| !rows.is_empty()), "No stored player matches.")
}

/// The first row has the headings.
fn player_cells(rows: &[PlayerRow]) -> impl Iterator<Item = [String; 5]> {
    let cells = |PlayerRow { account, group, games }: &PlayerRow| {
        let password = match &account.password {
            None => "none",
            Some(_) if account.is_temporary => "temporary",
            Some(_) => "yes",
        };
        let group = group.as_ref().map_or("-", Group::as_str);
        let last = account.last_played.map_or("-".into(), |day| day.to_string());
        [account.name.to_string(), group.into(), password.into(), games.to_string(), last]
    };
    let headings = ["Name", "Group", "Password", "Games", "Last played"].map(String::from);
    std::iter::once(headings).chain(rows.iter().map(cells))
}

fn to_forget(players: &[(Name, u32)]) -> String {
    let (count, results) = (players.len(), players.iter().map(|it| u64::from(it.1)).sum::<u64>());
    let mut text = format!(
        "These go, with their totals, saves and passwords (players: {count}, results: {results}):"
    );
    let shown = players.iter().take(NAMES_PREVIEWED);
    text.extend(shown.map(|(name, results)| format!("\n  {name:<20}  results: {results}")));
    text.extend(
        (count > NAMES_PREVIEWED).then(|| format!("\n  ...and {} more", count - NAMES_PREVIEWED)),
    );
    text
}

fn status(status: &Status) -> String {
    let Status { ports, players, connections, zone, today, controls, unwritten, .. } = status;
    let minutes = status.uptime.as_secs() / 60;
    let chat = match (controls.is_chat_off, status.is_chat_logged) {
        (true, _) => "off",
        (false, true) => "on, and logged",
        (false, false) => "on",
    };
    let health = if status.can_write { "ok" } else { "FAILING; see the log" };
    let rows = [
        ("Version", env!("CARGO_PKG_VERSION").into()),
        ("Uptime", format!("{} d {} h {} min", minutes / 1440, minutes / 60 % 24, minutes % 60)),
        ("Telnet", ports.telnet.to_string()),
        ("Web", ports.web.map_or("off".into(), |web| format!("http://{web}/"))),
        ("SSH", ports.ssh.map_or("off".into(), |ssh| ssh.to_string())),
        ("Players", format!("{players} logged in; {connections} connections")),
        ("Time zone", format!("{zone}; today is {today}")),
        ("Contest", status.contest.as_ref().map_or("none".into(), heading)),
        ("Join code", controls.join_code.clone().unwrap_or_else(|| "off".into())),
        ("Chat", chat.into()),
        ("Store", format!("{health}; {unwritten} waiting to be written")),
    ];
    rows.map(|(label, value): (_, String)| format!("{label:<10} {value}")).join("\n")
}

fn contest_change(change: &ContestChange) -> String {
    match change {
        ContestChange::Opened(ContestStatus { contest, .. }) => {
            let next = match contest.rules.is_drop_in {
                true => " It has started, and they can do so until its time is up.",
                false => "",
            };
            let (name, terms) = (&contest.name, contest_terms(contest));
            format!(
                "The contest {name} is open: {terms}.\nPlayers enter by typing `contest` in the lobby.{next}"
            )
        }
        ContestChange::Started { countdown } => {
            format!("Entry is closed, and the contest starts in {countdown} s. It ends by itself.")
        }
        ContestChange::Admitted { name, is_new: false, .. } => {
            format!(
                "{name} has entered already. Their next login may now come from another device."
            )
        }
        ContestChange::Admitted { name, is_known, .. } => {
            let warning =
                if *is_known { "" } else { " Nobody has that name yet, so check its spelling." };
            format!(
                "{name} is in, on the same clock. In the lobby, `contest` starts their next game.{warning}"
            )
        }
        ContestChange::Removed(name) => {
            format!(
                "{name} is out of the contest, with their games in it. Nothing else of theirs is changed."
            )
        }
        ContestChange::Extended(status, added) => {
            format!("Added {}.\n{}", length_of_time(*added), heading(status))
        }
        ContestChange::Stopped(_) => "The contest is stopped.".into(),
        ContestChange::Cancelled => {
            "The contest is removed, with its results. Its name can be used again.".into()
        }
    }
}

fn table(Standing { status, rows, missing }: &Standing) -> String {
    let tiebreak = status.contest.rules.tiebreak;
    let row = |(entrant @ Entrant { league, row, .. }, address): &(Entrant, Option<_>)| {
        let (league, address) =
            (league.word(), address.as_ref().map_or("offline".into(), ToString::to_string));
        let (place, tie) = (standing::place_cell(entrant), standing::tie_cell(tiebreak, entrant));
        let (name, wins, played) = (&row.name, row.tally.wins, row.tally.games);
        format!("{league:<6}  {place:>5}  {name:<20}  {wins:>4}  {played:>6}  {tie:>10}  {address}")
    };
    let tie = standing::tie_heading(tiebreak);
    let mut text = vec![
        format!("{}; entrants: {}", heading(status), rows.len()),
        format!("League  Place  {:<20}  Wins  Played  {tie:>10}  Address", "Name"),
    ];
    text.extend(rows.iter().map(row));
    let missing: Vec<_> = missing.iter().map(Name::as_str).collect();
    text.extend((!missing.is_empty()).then(|| format!("Yet to enter: {}", missing.join(", "))));
    text.push(format!("Places go {}.", standing::order(tiebreak)));
    text.extend(status.has_waiting_results.then(|| standing::RESULTS_WAITING.into()));
    text.push(match status.phase {
        Phase::Open => "Next: `yore admin contest start`.".into(),
        Phase::Countdown | Phase::Running => "To end it early: `yore admin contest stop`.".into(),
        Phase::Over => {
            "For a spreadsheet: `yore export --contest NAME --output results.xlsx`.".into()
        }
    });
    text.join("\n")
}

/// Gives a line such as "7B: running, 12:30 left (5 lairs and 1 quest in 20 minutes)".
fn heading(ContestStatus { contest, phase, seconds_left, .. }: &ContestStatus) -> String {
    let left = TimeLeft(seconds_left.unwrap_or(0));
    let phase = match phase {
        Phase::Open => "open for entry".into(),
        Phase::Countdown => format!("starts in {left}"),
        Phase::Running => format!("running, {left} left"),
        Phase::Over => "over".into(),
    };
    format!("{}: {phase} ({})", contest.name, contest_terms(contest))
}

fn lines(rows: impl IntoIterator<Item = impl ToString>, if_none: &str) -> String {
    let rows: Vec<_> = rows.into_iter().map(|row| row.to_string()).collect();
    if rows.is_empty() { if_none.into() } else { rows.join("\n") }
}
