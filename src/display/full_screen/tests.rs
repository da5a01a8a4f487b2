use std::collections::HashSet;

use super::keys::{InputLine, Navigation};
use super::window::Window;
use crate::game::{Cause, Game, Kind, Seed, View, lair};
use crate::messages::{InView, Message, Prompt, Screen, Subject};
use crate::model::play::{Mode, Occasion, RecordStatus, Recorded, Turn};
use crate::model::scores::{BoardId, League};
use crate::model::series::{DailyCard, Outcome, SeriesGame, SeriesId};
use crate::view::tests::screens;
use crate::view::{Recipient, Terminal};

fn terminal(columns: u16, rows: u16) -> Terminal {
    Terminal { color: true, columns: Some(columns), rows: Some(rows), ..Terminal::PLAIN }
}

fn emulator() -> vt100::Parser {
    vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0)
}

fn tell(full: &mut Window, message: Message, screen: &Screen) {
    let name = "ann".parse().unwrap();
    let subject = match &message {
        Message::Turn(turn) => Subject::game(None, turn),
        Message::Hint(hint) => Subject::Hint(Box::new(hint.clone())),
        _ => Subject::Nothing,
    };
    let in_view = &InView { subject, ..InView::default() };
    let recipient = Recipient { name: Some(&name), in_view, ..Recipient::at(screen) };
    full.update_scene(recipient);
    full.tell_reply(&message, recipient, Some("x"));
}

fn text_of(full: &mut Window) -> String {
    let mut shown = emulator();
    full.shown.forget();
    shown.process(&full.draw(None, &InputLine::default()));
    shown.screen().contents()
}

#[test]
fn drawing_only_the_changes_gives_what_drawing_all_would() {
    let (mut full, mut shown) = (Window::new(terminal(80, 24)), emulator());
    let cells = |parser: &vt100::Parser| {
        let cell = |at: u16| parser.screen().cell(at / 80, at % 80).unwrap();
        let marked = (0..80 * 24).filter(|&at| !cell(at).contents().trim().is_empty());
        let look = |at| (at, cell(at).contents().to_owned(), cell(at).fgcolor(), cell(at).bold());
        marked.map(look).collect::<Vec<_>>()
    };
    for (turn, (screen, message)) in screens().into_iter().take(150).enumerate() {
        tell(&mut full, message, &screen);
        let text = "龍 e\u{301} ".repeat(turn % 30);
        tell(
            &mut full,
            Message::Said(format!("{turn}{}", &text[..text.len() * (turn % 2)])),
            &screen,
        );
        let line =
            InputLine { is_open: turn % 3 == 0, cursor: 5 * (turn % 30), text, warning: None };
        shown.process(&full.draw(None, &line));
        full.shown.forget();
        let mut fresh = emulator();
        fresh.process(&full.draw(None, &line));
        assert_eq!(cells(&shown), cells(&fresh), "{}", shown.screen().contents());
        assert_eq!(shown.screen().hide_cursor(), !line.is_open);
    }
}

#[test]
fn every_screen_is_ascii_and_without_colour_has_no_styles() {
    let mut full = Window::new(Terminal::PLAIN);
    for (screen, message) in screens().into_iter().take(300) {
        tell(&mut full, message, &screen);
        let frame = String::from_utf8(full.draw(None, &InputLine::default())).unwrap();
        let mut endings =
            frame.split('\x1b').skip(1).map(|it| it.chars().find(char::is_ascii_alphabetic));
        assert!(frame.is_ascii() && endings.all(|letter| letter != Some('m')), "{frame:?}");
    }
}

#[test]
fn no_size_of_window_is_too_much_and_a_small_one_makes_no_moves() {
    let (screen, message) = screens().into_iter().find(|it| it.0.prompt() == Prompt::Lair).unwrap();
    let mut full = Window::new(Terminal::PLAIN);
    tell(&mut full, message, &screen);
    let line = InputLine { is_open: true, text: "龍".repeat(300), cursor: 600, warning: None };
    for columns in [1, 2, 7, 79, 80, 201, u16::MAX] {
        for rows in [1, 2, 5, 23, 24, 101, u16::MAX] {
            full.fit(terminal(columns, rows));
            full.navigate(Navigation::PageUp);
            full.navigate(Navigation::Close);
            assert!(full.draw(None, &line).len() < 8000);
            assert_eq!(full.situation().moves.is_empty(), columns < 80 || rows < 24);
        }
    }
}

#[test]
fn each_tunnel_has_an_arrow_of_its_own() {
    let mut rooms = 0;
    for (screen, _) in screens().into_iter().filter(|it| it.0.prompt() == Prompt::Lair) {
        let mut full = Window::new(Terminal::PLAIN);
        full.update_scene(Recipient::at(&screen));
        let arrows =
            full.situation().moves.iter().filter_map(|it| Some(format!("{:?}", it.arrow?)));
        assert_eq!(arrows.collect::<HashSet<_>>().len(), 3, "{}", text_of(&mut full));
        rooms += 1;
    }
    assert!(rooms > 100, "{rooms}");
}

#[test]
fn a_long_reply_opens_at_its_start_and_scrolls_to_its_end() {
    let (screen, _) = screens().into_iter().find(|it| it.0.prompt() == Prompt::Quest).unwrap();
    let mut full = Window::new(Terminal::PLAIN);
    tell(&mut full, Message::Help(None), &screen);
    let pages = [0; 3].map(|_| {
        let page = text_of(&mut full);
        full.navigate(Navigation::PageDown);
        page
    });
    assert!(pages[0].contains("Keys:") && pages[0].contains("PgDn:"), "{}", pages[0]);
    assert!(pages[1].contains("quit") && !pages[1].contains("Weapon"), "{}", pages[1]);
    assert!(pages[2].contains("Weapon"), "{}", pages[2]);
}

/// Makes the turn end a daily run, which adds the most text that an ending can have.
fn as_last_of_a_daily_run(turn: &mut Turn) {
    let day = jiff::civil::date(2030, 12, 24);
    turn.mode = Mode::Series(SeriesGame { series: SeriesId::Daily(day), number: 4, of: 4 });
    let Some(ending) = &mut turn.ending else { return };
    let outcomes = vec![Outcome { cause: Cause::Gold, turns: 100 }; 4];
    ending.daily_card = Some(DailyCard { day, outcomes });
    let (board, old_rank) = (BoardId::Daily(day, League::People), Some(1000));
    let recorded = Recorded {
        id: 123_456,
        board,
        old_rank,
        rank: 100,
        players: 1000,
        new_leader: None,
        is_first_unguarded_win: ending.cause.is_win(),
    };
    ending.status = RecordStatus::Recorded(recorded);
}

#[test]
fn at_80x24_every_opening_and_ending_shows_whole_even_after_chat() {
    let mut seen = HashSet::new();
    let mut all = screens();
    for cause in [Cause::Complete, Cause::Monster] {
        let mut quest = Game::new(Kind::Quest, Seed::practice(1));
        quest.cut_short(cause);
        let mut turn = Turn::new(Occasion::Look, Mode::Ranked, Vec::new(), &quest);
        turn.ending.as_mut().unwrap().cause = cause;
        all.push((Screen::Lobby, Message::Turn(turn)));
    }
    for (screen, mut message) in all {
        let first_words = match &mut message {
            Message::Opening { turn, .. } if turn.view.kind() == Kind::Lair => {
                "** The Dragon".to_owned()
            }
            Message::Opening { .. } => "Hero wakes".to_owned(),
            Message::Turn(turn) if turn.ending.is_some() => {
                as_last_of_a_daily_run(turn);
                let cause = turn.ending.as_ref().unwrap().cause;
                seen.insert(cause.word());
                format!("You {}", cause.outcome())
            }
            _ => continue,
        };
        let mut full = Window::new(Terminal::PLAIN);
        tell(&mut full, Message::Said("hello ".repeat(50)), &Screen::Lobby);
        tell(&mut full, message, &screen);
        let text = text_of(&mut full);
        assert!(text.lines().any(|row| row.starts_with(&first_words)), "{text}");
        assert!(!text.contains("PgDn:"), "{text}");
    }
    assert_eq!(seen, HashSet::from(["gold", "pit", "dragon", "complete", "monster"]));
}

#[test]
fn old_chat_gives_its_rows_back_and_wrapping_is_off_only_within_a_frame() {
    let mut full = Window::new(Terminal::PLAIN);
    tell(&mut full, Message::Said("hello".into()), &Screen::Lobby);
    assert!(text_of(&mut full).contains("You say: hello"));
    full.needs.fresh_chat = 0;
    let frame = String::from_utf8(full.draw(None, &InputLine::default())).unwrap();
    assert!(frame.starts_with("\x1b[?7l") && frame.ends_with("\x1b[?7h"), "{frame:?}");
    assert!(!text_of(&mut full).contains("hello"));
}

#[test]
fn the_room_that_a_hint_names_is_marked() {
    let game = Game::new(Kind::Lair, Seed::practice(7));
    let screen = Screen::Playing { mode: Mode::Practice(7), view: game.view(), watchers: 0 };
    let View::Lair(view) = game.view() else { unreachable!() };
    let (mut full, hint) = (Window::new(Terminal::PLAIN), lair::Hint::of(&view).unwrap());
    let goal = hint.goal().unwrap().route.to;
    tell(&mut full, Message::Hint(hint), &screen);
    assert!(text_of(&mut full).contains(&format!("*{goal}*")));
}
