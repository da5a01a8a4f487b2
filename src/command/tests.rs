use super::moves::MAX_STEPS;
use super::{Command, parse};
use crate::game::lair::{self, Room};
use crate::game::quest::{self, Direction};
use crate::game::{Action, Illegal};
use crate::messages::{Prompt, Refusal};

fn walk(way: Direction) -> Action {
    Action::Quest(quest::Action::Walk(way))
}

fn unknown(nearest: Option<&'static str>) -> Result<Command, Refusal> {
    Err(Refusal::Unknown { nearest })
}

#[test]
fn any_kind_of_space_parts_words_and_case_is_ignored() {
    for line in ["tell bob hi there", " TELL  Bob hi there ", "tell\u{3000}bob\u{a0}hi there"] {
        let told = Command::Tell("bob".parse().unwrap(), "hi there".into());
        assert_eq!(parse(line, Prompt::Lobby), Ok(told));
    }
}

#[test]
fn a_lair_move_has_several_spellings() {
    let seven = Room::new(7).unwrap();
    let act = |action| Ok(Command::Act(Action::Lair(action)));
    for line in ["move 7", "m 7", "go 7", "7"] {
        assert_eq!(parse(line, Prompt::Lair), act(lair::Action::Move(seven)));
    }
    for line in ["cast 7", "shoot 7"] {
        assert_eq!(parse(line, Prompt::Lair), act(lair::Action::Aim(seven)));
    }
    for line in ["0", "21", "move 99999999999999999999"] {
        assert_eq!(parse(line, Prompt::Lair), Err(Illegal::NoSuchExit.into()));
    }
    assert_eq!(parse("cast", Prompt::Lair), Err(Refusal::Usage("cast N")));
}

#[test]
fn w_is_north_s_south_d_east_and_a_west() {
    let spellings = [("w", "north"), ("d", "east"), ("s", "south"), ("a", "west")];
    for ((letter, word), way) in spellings.into_iter().zip(Direction::ALL) {
        assert_eq!(parse(word, Prompt::Quest), Ok(Command::Act(walk(way))));
        assert_eq!(parse(letter, Prompt::Quest), Ok(Command::Act(walk(way))));
    }
}

#[test]
fn a_run_has_at_most_twenty_steps() {
    let twenty = [Ok(walk(Direction::North)), Ok(walk(Direction::East))].repeat(10);
    assert_eq!(parse(&"wd".repeat(10), Prompt::Quest), Ok(Command::Steps(twenty)));
    assert_eq!(parse(&"w".repeat(21), Prompt::Quest), Err(Refusal::RunTooLong { most: MAX_STEPS }));
    assert_eq!(parse("wwx", Prompt::Quest), unknown(None));
}

#[test]
fn a_slip_gets_the_nearest_command_of_its_screen() {
    assert_eq!(parse("qeust", Prompt::Lobby), unknown(Some("quest")));
    assert_eq!(parse("mvoe", Prompt::Lair), unknown(Some("move")));
    assert_eq!(parse("nor", Prompt::Quest), unknown(Some("north")));
    for far_off in ["xyzzy", "play", "n", "hello", "text"] {
        assert_eq!(parse(far_off, Prompt::Lobby), unknown(None));
    }
    assert_eq!(parse("register x", Prompt::Lobby), Err(Refusal::Usage("register")));
}

#[test]
fn a_command_of_another_screen_says_where_or_when_it_works() {
    for (line, prompt, refusal) in [
        ("daily", Prompt::Quest, Refusal::OnlyInLobby),
        ("abandon", Prompt::Lobby, Refusal::OnlyInGame),
        ("hide", Prompt::Lair, Illegal::NoDragon.into()),
        ("7", Prompt::Dragon, Illegal::DragonHere.into()),
        ("cast 7", Prompt::Dragon, Illegal::DragonHere.into()),
        ("attack", Prompt::Quest, Illegal::NoFight.into()),
        ("aa", Prompt::Fight, Illegal::InFight.into()),
    ] {
        assert_eq!(parse(line, prompt), Err(refusal), "{line}");
    }
}

#[test]
fn commands_mean_the_same_as_people_type_them() {
    use Prompt::{Fight, Lair, Lobby, Quest, Replay, Watch};
    for (prompt, plain, spellings) in [
        (Lobby, "lair", &["dragon lair", "Play lair", "ｌａｉｒ", "lair.", "１"][..]),
        (Lobby, "quest 12", &["hero quest 12", "play quest １２。"]),
        (Lobby, "look", &["l"]),
        (Lobby, "watch ann", &["watch Ann."]),
        (Lair, "move 7", &["go to 7", "move to room 7", "room 7", "７", "7."]),
        (Lair, "3 11 17", &["move 3 11 17", "3, 11, 17", "go to 3,11,17"]),
        (Lair, "cast 7", &["cast into room 7", "shoot at 7"]),
        (Quest, "w", &["go north", "move north", "North."]),
        (Quest, "ddddd", &["5d", "5 d", "2d3d", "d d 3d"]),
        (Quest, "p", &["drink potion", "use potion"]),
        (Fight, "p", &["drink a potion", "use potion"]),
        (Watch, "quit", &["q"]),
        (Replay, "stats", &["score"]),
        (Lobby, "say Hello.", &["'Hello.", "’ Hello.", "ｓａｙ Hello."]),
        (Lair, "tell ann hi, you", &["tell ann, hi, you", "tell ann: hi, you", "tell ann,hi, you"]),
        (Lobby, "rules quest", &["help quest", "help hero quest"]),
    ] {
        assert!(parse(plain, prompt).is_ok(), "{plain}");
        for line in spellings {
            assert_eq!(parse(line, prompt), parse(plain, prompt), "{line}");
        }
    }
    assert_eq!(parse("say Hello.", Lobby), Ok(Command::Say("Hello.".into())));
    assert_eq!(parse("q", Prompt::Name), Ok(Command::LogIn("q".parse().unwrap())));
    assert_eq!(parse("Quit.", Prompt::Password), Ok(Command::Password("Quit.".into())));
}

#[test]
fn compass_letters_and_odd_counts_are_refused() {
    for line in ["n", "e", "go w", "move s", "3n", "wwe"] {
        assert_eq!(parse(line, Prompt::Quest), Err(Refusal::CompassLetter), "{line}");
    }
    for line in ["21d", "20dw", "99999999999999999999d"] {
        assert_eq!(parse(line, Prompt::Quest), Err(Refusal::RunTooLong { most: MAX_STEPS }));
    }
    assert_eq!(parse("0d", Prompt::Quest), Err(Refusal::Usage("wwdd or 5d")));
    assert_eq!(parse("top 0", Prompt::Lobby), Err(Refusal::BadRowCount));
}
