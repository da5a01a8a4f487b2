//! Prints the server's answer. Rows that other programs may read go to standard output, and any
//! notes about them to standard error.

use std::io::{self, Write};

use crate::admin::{Answer, PlayerLine};

pub fn show(answer: Answer) -> io::Result<()> {
    let mut out = io::stdout().lock();
    match answer {
        Answer::Said { text, hint: None } => writeln!(out, "{text}"),
        Answer::Said { text, hint: Some(hint) } => writeln!(out, "{text}\n{hint}"),
        Answer::Players(players) => write_players(&players, &mut out),
        Answer::Table { rows, note } => {
            write_rows(&rows, &mut out)?;
            writeln!(io::stderr(), "{note}")
        }
        Answer::Slips { rows, lacking } => {
            write_rows(&rows, &mut out)?;
            if !lacking.is_empty() {
                writeln!(
                    io::stderr(),
                    "These slips still work, but are from before Yore's last start, so it cannot \
                     print them: {}.\nReplace one with `yore admin reset-password NAME`, or all \
                     with --new.",
                    lacking.join(", ")
                )?;
            } else if rows.is_empty() {
                writeln!(io::stderr(), "No member has an unused slip.")?;
            }
            Ok(())
        }
        // Only the page asks for a preview.
        Answer::Preview(_) => Ok(()),
    }
}

fn write_rows(rows: &[Vec<String>], out: &mut impl Write) -> io::Result<()> {
    for cells in rows {
        writeln!(out, "{}", cells.join("\t"))?;
    }
    Ok(())
}

fn write_players(players: &[PlayerLine], out: &mut impl Write) -> io::Result<()> {
    if players.is_empty() {
        return writeln!(out, "No stored player matches.");
    }
    writeln!(
        out,
        "{:<20}  {:<12}  {:<9}  {:>6}  Last played",
        "Name", "Group", "Password", "Games"
    )?;
    for PlayerLine { name, group, password, games, last_played } in players {
        let group = group.as_deref().unwrap_or("-");
        let last_played = last_played.as_deref().unwrap_or("-");
        writeln!(out, "{name:<20}  {group:<12}  {password:<9}  {games:>6}  {last_played}")?;
    }
    Ok(())
}
