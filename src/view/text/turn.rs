//! Writes one turn of a game, for its player, a watcher or a replay.

use super::voice::Voice;
use super::{Count, contest, ending, lair, quest};
use crate::game::{self, Action, Event, Kind, View};
use crate::messages::Screen;
use crate::model::names::Name;
use crate::model::play::{Mode, Occasion, Summary, Turn, Walk};
use crate::model::series::{SeriesGame, SeriesId};
use crate::view::page::{Medium, Page, Tone};
use crate::view::{Recipient, spelling};

/// Bounds the reply to `all`, which for the longest games would be over a megabyte.
const MAX_TURNS_AT_ONCE: usize = 500;

pub fn opening(page: &mut impl Page, turn: &Turn, is_familiar: bool, recipient: Recipient) {
    page.also_in_scene(|page| {
        page.blank();
        mode(page, turn.mode);
    });
    match turn.view {
        View::Lair(_) => lair::opening(page, turn.mode, is_familiar),
        View::Quest(_) => quest::opening(page),
    }
    for_player(page, turn, recipient);
}

pub fn for_player(page: &mut impl Page, turn: &Turn, recipient: Recipient) {
    match turn.occasion {
        Occasion::Opening => {}
        Occasion::Resumed => {
            mode(page, turn.mode);
            let game = turn.view.kind().word();
            let turns = Count(turn.view.turns(), "turn");
            let help =
                if page.medium() == Medium::Browser { "" } else { " `help` lists commands." };
            page.hint(&format!("You are back in your {game}, after {turns}.{help}"));
        }
        // With piped input nothing ends the prompt's line, and the map's first row would join it.
        occasion if turn.view.kind() == Kind::Quest && shows_map(occasion) => {
            page.also_in_scene(Page::blank);
        }
        _ => {}
    }
    let is_contest_game = turn.mode.contest().is_some();
    let contest_done = match recipient.contest {
        Some(status) if is_contest_game && !status.has_games_left() => Some(contest::done(status)),
        _ => None,
    };
    // A phone shows only the first few rows, so the browser gets the most important words first.
    let is_browser = page.medium() == Medium::Browser;
    if let Some(end) = &turn.ending {
        ending::headline(page, Voice::You, end, turn);
        if is_browser {
            if let Some(words) = &contest_done {
                page.line(Tone::Good, words);
            }
            ending::what_next(page, end, turn);
        }
    }
    body(page, Voice::You, turn);
    match (&turn.ending, &turn.view) {
        (Some(_), _) if is_browser => {}
        (Some(end), _) => {
            ending::what_next(page, end, turn);
            if let Some(words) = &contest_done {
                page.line(Tone::Good, words);
            }
        }
        (None, View::Lair(view)) if view.dragon_here => lair::choices(page, view, turn.mode),
        (None, View::Quest(view)) if view.should_drink() && view.fight.is_none() => {
            // It is said after a walk or an event, and not again at each quiet step.
            if turn.walk.is_some() || !turn.events.is_empty() {
                page.typing_hint("Health is low. `p` drinks a potion.");
            }
        }
        (None, _) => {}
    }
    if let Some(status) = recipient.contest
        && (is_contest_game || status.is_losing_time())
        && contest_done.is_none()
    {
        page.also_in_scene(|page| contest::status_line(page, turn.mode, status));
    }
    if let Screen::Playing { watchers: watchers @ 1.., .. } = recipient.screen {
        let players = Count(*watchers, "player");
        page.also_in_scene(|page| page.line(Tone::Faint, format_args!("(Watched by {players}.)")));
    }
}

pub fn for_watcher(page: &mut impl Page, player: &Name, turn: &Turn) {
    caption(page, player, turn);
    // Line mode scrolls, so it shows the map only for the last step of a walk.
    if turn.is_passing && turn.view.kind() == Kind::Quest && page.medium() == Medium::Lines {
        return events(page, Voice::About(player), turn);
    }
    if let Some(end) = &turn.ending {
        ending::headline(page, Voice::About(player), end, turn);
    }
    body(page, Voice::About(player), turn);
    if let Some(end) = &turn.ending {
        ending::result_id(page, end);
    }
}

pub fn replayed(page: &mut impl Page, of: &Summary, turns: &[Turn]) {
    let Some((last, earlier)) = turns.split_last() else { return };
    if last.occasion == Occasion::Opening {
        let id = of.id;
        let turns = Count(of.turns, "turn");
        page.line(Tone::Title, format_args!("Replay {id}: {} in {turns}.", of.cause.outcome()));
        page.typing_hint(
            "Press Enter for the next turn, or type `all` for the rest or `lobby` to stop.",
        );
    }
    let (skipped, earlier) = earlier.split_at(earlier.len().saturating_sub(MAX_TURNS_AT_ONCE));
    if !skipped.is_empty() {
        let skipped = Count(skipped.len(), "turn");
        page.line(Tone::Faint, format_args!("({skipped} left out. Enter goes through every one.)"));
    }
    // Only the last turn has its map, or a quest would scroll for pages.
    for turn in earlier {
        caption(page, &of.player, turn);
        events(page, Voice::About(&of.player), turn);
        if let View::Lair(view) = &turn.view {
            lair::scene(page, view, Voice::About(&of.player));
        }
    }
    for_watcher(page, &of.player, last);
    if last.ending.is_some() {
        let place =
            if page.medium() == Medium::Browser { "" } else { " You are back in the lobby." };
        page.line(Tone::Plain, format_args!("That is the end of the replay.{place}"));
    }
}

fn mode(page: &mut impl Page, mode: Mode) {
    match mode {
        Mode::Ranked => {}
        Mode::Practice(seed) => page.line(
            Tone::Faint,
            format_args!("This is practice, in dungeon {seed}: nothing is saved or ranked."),
        ),
        Mode::Series(SeriesGame { series, number, of }) => {
            let series = match series {
                SeriesId::Daily(day) => format!("The daily run of {day}"),
                SeriesId::Contest(_) => "The contest".into(),
            };
            page.line(Tone::Title, format_args!("{series}, game {number} of {of}."));
        }
    }
}

fn caption(page: &mut impl Page, player: &Name, turn: &Turn) {
    let mode = turn.mode.word();
    let game = turn.view.kind().word();
    let number = turn.view.turns();
    let doing = match turn.occasion {
        Occasion::Opening => format!(" begins a {mode} {game}"),
        Occasion::Resumed | Occasion::Look => format!(" is in a {mode} {game}, at turn {number}"),
        Occasion::Played(action) | Occasion::CutShort(action) => {
            format!(", turn {number}: {}", spelling::in_full(action))
        }
        Occasion::OutOfTime => " runs out of time".into(),
        Occasion::Abandoned => " gives up".into(),
    };
    page.line(Tone::Chat, format_args!("[{player}{doing}]"));
}

/// Writes all that the player sees, except an ending's headline and the hints on what to type.
fn body(page: &mut impl Page, voice: Voice, turn: &Turn) {
    if let View::Quest(view) = &turn.view
        && shows_map(turn.occasion)
    {
        page.map(view.map(), view);
        if turn.occasion == Occasion::Opening {
            page.line(Tone::Plain, "Hero begins his journey in the Southwest corner of Yore.");
        }
    }
    match (turn.walk.as_deref(), &turn.view) {
        (Some(Walk { from: View::Quest(from), steps }), View::Quest(view)) => {
            quest::walked(page, from, view, steps.len());
        }
        (Some(walk), _) => lair::walked(page, &walk.steps),
        (None, _) => {}
    }
    events(page, voice, turn);
    match (&turn.ending, &turn.view) {
        (Some(end), view) => ending::story(page, voice, end, view),
        // On a phone, the choices at the dragon must not be pushed out of view.
        (None, View::Lair(view)) if view.dragon_here && page.medium() == Medium::Browser => {
            page.also_in_scene(|page| lair::scene(page, view, voice));
        }
        (None, View::Lair(view)) => lair::scene(page, view, voice),
        (None, View::Quest(view)) => {
            quest::status(page, view);
            if turn.occasion.action().is_some() {
                page.keep_in_view();
            }
        }
    }
}

fn shows_map(occasion: Occasion) -> bool {
    match occasion.action() {
        Some(action) => matches!(action, Action::Quest(game::quest::Action::Walk(_))),
        None => !matches!(occasion, Occasion::Abandoned | Occasion::OutOfTime),
    }
}

fn events(page: &mut impl Page, voice: Voice, turn: &Turn) {
    for &event in &turn.events {
        match (event, &turn.view) {
            (Event::Lair(event), _) => lair::event(page, event, voice),
            (Event::Quest(event), View::Quest(view)) => quest::event(page, event, view),
            (Event::Quest(_), View::Lair(_)) => {}
        }
    }
    if let Occasion::CutShort(_) = turn.occasion {
        let words = match turn.view {
            View::Lair(_) => {
                voice.does("stop", "stops") + ": no tunnel leads to the next room named."
            }
            View::Quest(_) => "Hero stops at the edge of Yore.".into(),
        };
        page.line(Tone::Plain, words);
    }
}
