//! Says how a game ended, what that does to the player's rank, and how to go on.

use super::voice::Voice;
use super::{Count, daily, lair, review, scores};
use crate::game::{Cause, View};
use crate::model::play::{Ending, Mode, RecordStatus, Recorded, Turn};
use crate::model::series::{SeriesGame, SeriesId};
use crate::view::page::{Medium, Page, Tone};

/// Writes the outcome first, for displays that are read from the top. In line mode, which scrolls,
/// `story` writes it last instead.
pub fn headline(page: &mut impl Page, voice: Voice, ending: &Ending, turn: &Turn) {
    if page.medium() != Medium::Lines {
        outcome(page, voice, ending, &turn.view);
        if let Voice::You = voice {
            share(page, ending);
        }
    }
    if page.medium() == Medium::Browser {
        lesson(page, ending);
    }
}

fn lesson(page: &mut impl Page, ending: &Ending) {
    if let Some(fatal) = &ending.fatal_turn {
        review::fatal_turn(page, fatal);
    }
}

pub fn story(page: &mut impl Page, voice: Voice, ending: &Ending, view: &View) {
    let their = voice.possessive();
    let (tone, story): (_, &str) = match ending.cause {
        Cause::Gold => (
            Tone::Good,
            &format!(
                "{their} boots slide on coins: the gold! One wave of the wand sends every piece \
             back to the purse it came from, and the happy townspeople ring their bells \
             till morning."
            ),
        ),
        Cause::Pit => {
            let fall = voice.does("fall", "falls");
            (Tone::Danger, &format!("{their} foot finds no floor. {fall} into a bottomless pit."))
        }
        Cause::Dragon => (Tone::Danger, "The dragon breathes fire. Only a hat is ever found."),
        Cause::Complete => (
            Tone::Good,
            "Yore is quiet at last. A spark climbs from the last monster's ashes and opens into a \
             fairy, who touches Hero's brow. He remembers: the wings, the sun, the melting wax, \
             the fall. \"You flew for pride,\" she says, \"but you walked for others.\" New \
             feathers spread from his shoulders, and she leads him home to the land in the clouds.",
        ),
        Cause::Monster => {
            page.line(Tone::Danger, "* Hero collapses and is struck a deadly blow by Monster *");
            (Tone::Danger, "** Monsters in the surrounding area converge on the carcass. **")
        }
        Cause::Abandoned => (
            Tone::Warning,
            &voice.does(
                "give up, and take the long road home.",
                "gives up, and takes the long road home.",
            ),
        ),
        Cause::Time => (Tone::Warning, "The contest has ended."),
        Cause::Exhausted => {
            (Tone::Warning, &format!("{their} strength is spent, after so long a wander."))
        }
    };
    page.line(tone, story);
    if page.medium() != Medium::Browser {
        lesson(page, ending);
    }
    match (&ending.secrets, view) {
        (Some(secrets), _) => page.also_in_scene(|page| lair::reveal(page, secrets)),
        (None, View::Lair(_)) => page.line(
            Tone::Faint,
            "Where everything was stays secret while others can still play this lair.",
        ),
        (None, View::Quest(_)) => {}
    }
    if page.medium() == Medium::Lines {
        outcome(page, voice, ending, view);
    }
}

fn outcome(page: &mut impl Page, voice: Voice, ending: &Ending, view: &View) {
    let who = voice.subject();
    let outcome = ending.cause.outcome();
    let game = view.kind().word();
    let turns = Count(view.turns(), "turn");
    page.line(Tone::Title, format_args!("{who} {outcome} the {game} in {turns}."));
}

/// Gives the result's id, and says how to replay it.
pub fn result_id(page: &mut impl Page, ending: &Ending) {
    let Some(id) = ending.status.id() else { return };
    if page.medium() == Medium::Browser {
        page.line(Tone::Plain, format_args!("That is result {id}."));
        page.button("Replay", &format!("replay {id}"));
    } else {
        page.hint(&format!("That is result {id}. In the lobby, `replay {id}` shows it again."));
    }
}

/// Says what became of the result, and what the player can do next.
pub fn what_next(page: &mut impl Page, ending: &Ending, turn: &Turn) {
    record_status(page, ending);
    if page.medium() == Medium::Lines {
        share(page, ending);
    }
    other_commands(page, ending, turn);
}

fn record_status(page: &mut impl Page, ending: &Ending) {
    match &ending.status {
        // The contest's own line gives the place.
        RecordStatus::InContest { .. } => result_id(page, ending),
        RecordStatus::Recorded(recorded) => rank(page, recorded, ending.is_after_its_day),
        RecordStatus::NotRecorded => {
            page.line(Tone::Plain, "That was practice, so your rank is unchanged.");
        }
        RecordStatus::Pending => page.line(
            Tone::Warning,
            "This result was not recorded yet: the server cannot write to its database. It will \
             count as soon as it can, unless the server stops first. Please tell the host.",
        ),
        RecordStatus::Dropped => {
            page.line(Tone::Warning, "The server has not kept this result. Please tell the host.");
        }
        RecordStatus::Past(_) => {}
    }
}

fn other_commands(page: &mut impl Page, ending: &Ending, turn: &Turn) {
    let game = turn.view.kind().word();
    let review = if let View::Lair(_) = turn.view { "`review`, " } else { "" };
    match turn.mode {
        Mode::Ranked => {
            page.typing_hint(&format!("Also: {review}`{game}` to play again, `top` and `lobby`."));
        }
        Mode::Practice(seed) => page.typing_hint(&format!(
            "Also: {review}`again`, `{game} {seed}` for this dungeon, or `{game}` to be ranked."
        )),
        Mode::Series(_) if turn.mode.contest().is_some() => {}
        Mode::Series(SeriesGame { series: SeriesId::Daily(day), number, of })
            if ending.is_after_its_day =>
        {
            if number < of {
                let left = Count(of - number, "game");
                page.line(
                    Tone::Plain,
                    format_args!("That day is over, so its run ends with {left} unplayed."),
                );
            }
            page.typing_hint(&format!("Also: {review}`top daily {day}` and `lobby`."));
            page.button("That day's board", &format!("top daily {day}"));
        }
        Mode::Series(_) => page.typing_hint(&format!("Also: {review}`top daily` and `lobby`.")),
    }
}

fn share(page: &mut impl Page, ending: &Ending) {
    if let Some(card) = &ending.daily_card {
        daily::share(page, card);
    }
}

fn rank(page: &mut impl Page, recorded: &Recorded, names_day: bool) {
    let Recorded { id, board, old_rank, rank, players, .. } = *recorded;
    let change = match old_rank {
        None => "You enter at".into(),
        Some(old) if old > rank => format!("You climb from {old} to"),
        Some(old) if old < rank => format!("You slip from {old} to"),
        Some(_) => "You stay at".into(),
    };
    let board = match board.day() {
        Some(day) if names_day => format!("{} for {day}", scores::board_name(board)),
        _ => scores::board_name(board),
    };
    let is_browser = page.medium() == Medium::Browser;
    let replay = if is_browser { String::new() } else { format!(" See it again: `replay {id}`.") };
    page.hint(&format!("{change} rank {rank} of {players} on the {board}.{replay}"));
    if recorded.is_first_unguarded_win {
        let register = if is_browser { "register" } else { "`register`" };
        page.hint(&format!(
            "Your first win! To keep your name yours on any device, {register} a password."
        ));
        page.button("Register", "register");
    }
}
