//! The table of every player command. Parsing tries its rows in order, and `help` and the buttons
//! keep that order.
//!
//! A new command needs a variant of [`Command`], a row in [`TABLE`] and an arm in
//! `Session::dispatch`. If it has a new `Message`, the compiler asks for its words and its JSON.

use super::Position::{self, Main, More};
use super::arguments as read;
use super::entry::ANYWHERE;
use super::{Entry, Needs, moves};
use crate::game::quest::Action::{Attack, Drink, Walk};
use crate::game::quest::Direction::{East, North, South, West};
use crate::game::{Action, Illegal, Kind, lair, quest};
use crate::messages::Prompt::{self, Dragon, Fight, Lair, Lobby, Password, Quest, Replay, Watch};
use crate::model::names::Name;
use crate::model::scores::{ContestQuery, League, TopOf};

/// What a player asks for with a line, a key or a tap. The display produces it, and
/// `Session::apply` carries it out. It has no `Debug` outside tests, since it may hold a password.
#[derive(Clone, PartialEq)]
#[cfg_attr(any(test, fuzzing), derive(Debug))]
pub enum Command {
    /// The player sent an empty line.
    Nothing,
    /// The player pressed Ctrl-C.
    Interrupt,
    /// A page has come back after a drop, and needs what it has missed. Nobody can type this.
    CatchUp,
    /// Lists this screen's commands, or gives help on one word.
    Help(Option<String>),
    Rules(Kind),
    Json,
    Quit,
    Top {
        of: TopOf,
        league: League,
        rows: usize,
    },
    /// Shows a contest's standing. It holds each possible reading of the words, the likeliest
    /// first.
    TopContest(Vec<ContestQuery>),
    /// Lists up to this many contests.
    TopContests(usize),
    Code(String),
    LogIn(Name),
    /// A page gives the name whose password it was being asked for. Nobody can type this.
    ReturnToPassword(Name),
    Password(String),
    Ranked(Kind),
    /// Starts a practice game. Without a seed, the server picks one.
    Practice(Kind, Option<u64>),
    Daily,
    Contest,
    LeaveContest,
    /// Starts another game like the last one.
    Again,
    Watch(Name),
    Replay(i64),
    Register,
    Lobby,
    Look,
    Act(Action),
    /// Takes these steps in turn, until something happens. An error stands for a step to a room
    /// that does not exist.
    Steps(Vec<Result<Action, Illegal>>),
    /// Moves back to the room just left.
    Back,
    /// Walks to a room through explored ones. If that room is unexplored, it stops next door.
    TravelToRoom(lair::Room),
    TravelToSquare(quest::Square),
    /// Walks towards whatever the hero has yet to find.
    Explore,
    /// Attacks for as long as that is safe.
    Fight,
    Map,
    Describe,
    Hint,
    /// Reviews the stored lair with this id, or else the one just finished.
    Review(Option<i64>),
    Abandon,
    NextTurn,
    AllTurns,
    Stats(Option<Name>),
    History(Option<Name>),
    /// Lists up to this many of the players who are online.
    Who(usize),
    Say(String),
    Tell(Name, String),
    /// Tells whoever last told this player something.
    Reply(String),
    Ignore(Name, bool),
    Notices(bool),
    Color(bool),
    /// Switches to the full screen if true, and to line mode if false.
    Screen(bool),
}

const CODE: &[Prompt] = &[Prompt::Code];
const NAME: &[Prompt] = &[Prompt::Name];
const LOBBY: &[Prompt] = &[Lobby];
const LAIRS: &[Prompt] = &[Lair, Dragon];
const QUESTS: &[Prompt] = &[Quest, Fight];
pub(super) const GAMES: &[Prompt] = &[Lair, Dragon, Quest, Fight];
const ANYWHERE_OR_NAME: &[Prompt] =
    &[Prompt::Name, Lobby, Lair, Dragon, Quest, Fight, Watch, Replay];

const TOP_USAGE: &str =
    "top [lair|quest [[last] week] | daily [DAY] | contest [NAME] | contests] [bots] [ROWS]";
const LAIR_WORDS: &[&str] = &["lair", "1", "dragon lair", "play lair", "play dragon lair"];
const QUEST_WORDS: &[&str] = &["quest", "2", "hero quest", "play quest", "play hero quest"];
const POTION_WORDS: &[&str] =
    &["potion", "p", "drink", "drink potion", "drink a potion", "use potion", "use a potion"];

pub static TABLE: &[Entry] = &[
    // These commands work before the login.
    Entry::new(&["json"], CODE, |args| args.none(Command::Json))
        .help("json", "Switch to JSON, for scripts, until you disconnect.")
        .not_in_browser(),
    Entry::new(&["help", "?"], CODE, |args| args.none(Command::Help(None))),
    Entry::new(&["quit", "exit"], CODE, |args| args.none(Command::Quit)).help("quit", "Leave."),
    Entry::new(&[], CODE, |_| Ok(Command::Nothing)).or_bare(str::is_empty),
    Entry::new(&[], CODE, |args| Ok(Command::Code(args.typed.into())))
        .or_bare(|_| true)
        .help("CODE", "The join code, which the host can tell you."),
    // This row takes any line, so a one-word command at this prompt must be in `Name::RESERVED`.
    Entry::new(&[], NAME, read::log_in)
        .or_bare(|_| true)
        .help("NAME", "Play as NAME: 1 to 20 letters, digits, _ or -.")
        .reminder(NAME, "a name"),
    Entry::new(&["top"], NAME, read::top)
        .help(TOP_USAGE, "See the leaderboards.")
        .listed(NAME, "top")
        .reminder(NAME, "`top`"),
    Entry::new(&[], &[Password], |args| Ok(Command::Password(args.typed.into()))).or_bare(|_| true),
    // These commands belong to the lobby.
    Entry::new(LAIR_WORDS, LOBBY, |args| args.none(Command::Ranked(Kind::Lair)))
        .help("lair", "Start or resume a ranked game. 1 and 2 do the same.")
        .listed(LOBBY, "lair, quest")
        .reminder(LOBBY, "`lair`")
        .button(LOBBY, Main.button("Dragon lair", "lair")),
    Entry::new(QUEST_WORDS, LOBBY, |args| args.none(Command::Ranked(Kind::Quest)))
        .reminder(LOBBY, "`quest`")
        .button(LOBBY, Main.button("Hero quest", "quest")),
    Entry::new(&["practice", "practise"], LOBBY, read::practice)
        .help("practice [lair|quest]", "An unranked lair, with hints. Also practice quest.")
        .listed(LOBBY, "practice")
        .reminder(LOBBY, "`practice`")
        .button(LOBBY, Main.button("Practice", "practice")),
    Entry::new(LAIR_WORDS, LOBBY, |args| Ok(Command::Practice(Kind::Lair, Some(args.seed()?))))
        .help("lair SEED", "Practise, unranked, on dungeon number SEED. Also quest SEED."),
    Entry::new(QUEST_WORDS, LOBBY, |args| Ok(Command::Practice(Kind::Quest, Some(args.seed()?)))),
    Entry::new(&["rules"], ANYWHERE, read::rules)
        .help("rules lair|quest", "How a game works. Also rules quest.")
        .listed(LOBBY, "rules lair")
        .button(GAMES, More.button("Rules", "rules")),
    Entry::new(&["daily", "daily run", "play daily"], LOBBY, |args| args.none(Command::Daily))
        .help("daily", "Play your next game of today's run.")
        .reminder(LOBBY, "`daily`")
        .button(LOBBY, Main.button("Daily run", "daily").needs(Needs::DailyGame)),
    Entry::new(&["contest leave", "leave contest"], LOBBY, |args| args.none(Command::LeaveContest))
        .unlisted("contest leave", "Leave the contest, if you have not begun a game of it."),
    Entry::new(&["contest", "play contest"], LOBBY, |args| args.none(Command::Contest))
        .unlisted("contest", "Enter the host's contest, play its next game, or see its standing.")
        .button(LOBBY, Main.button("Contest", "contest").needs(Needs::Contest)),
    Entry::new(&["again", "play again"], LOBBY, |args| args.none(Command::Again))
        .help("again", "Another game like the one that you just finished.")
        .button(LOBBY, Main.button("Again", "again").needs(Needs::FinishedGame)),
    Entry::new(&["watch"], &[Lobby, Watch], |args| args.name().map(Command::Watch))
        .help("watch NAME", "Follow somebody's games live.")
        .listed(LOBBY, "watch NAME"),
    Entry::new(&["history"], ANYWHERE, |args| args.optional_name().map(Command::History))
        .help("history [NAME]", "Recent results, with their ids.")
        .listed(LOBBY, "history [NAME]")
        .button(LOBBY, More.button("History", "history")),
    Entry::new(&["replay"], &[Lobby, Watch], |args| args.result_id().map(Command::Replay))
        .help("replay ID", "Go through a finished game turn by turn."),
    Entry::new(&["review"], LOBBY, |args| args.optional_result_id().map(Command::Review))
        .help("review [ID]", "Mistake or bad luck? The risks of your last lair, or another.")
        .button(LOBBY, Main.button("Review", "review").needs(Needs::FinishedLair)),
    Entry::new(&["register"], LOBBY, |args| args.none(Command::Register))
        .help("register", "Guard your name with a password, or change it.")
        .button(LOBBY, More.button("Register", "register")),
    // These commands belong to the lair.
    Entry::new(&["move", "m", "go", "walk", "room"], &[Lair], moves::walk_to_rooms)
        .or_bare(moves::is_rooms)
        .help("move N", "Walk to room N. The number alone will do, or several: 3 11.")
        .reminder(&[Lair], "`move N`"),
    Entry::new(&["travel"], &[Lair], moves::travel_to_room)
        .help("travel N", "Walk to room N, or next door to it if it is unexplored."),
    Entry::new(&["back", "go back"], &[Lair], |args| args.none(Command::Back))
        .help("back", "Return to the room that you just left."),
    Entry::new(&["cast", "c", "shoot"], &[Lair], moves::cast_into_room)
        .help("cast N", "Send a spell into room N, if you think the dragon is there.")
        .reminder(&[Lair], "`cast N`"),
    Entry::new(&["map"], LAIRS, |args| args.none(Command::Map))
        .help("map", "Your notes on the rooms, and the cave drawn.")
        .listed(&[Lair], "map")
        .reminder(&[Lair], "`map`"),
    Entry::new(&["describe"], LAIRS, |args| args.none(Command::Describe))
        .unlisted("describe", "Your notes on the rooms, without the drawing.")
        .button(LAIRS, More.button("Notes", "describe")),
    Entry::new(&["hint"], GAMES, |args| args.none(Command::Hint))
        .help("hint", "In practice: each room's odds, the step to take, and why.")
        .listed(&[Lair], "hint")
        .button(LAIRS, More.button("Hint", "hint").needs(Needs::Practice)),
    Entry::new(&["run", "r"], &[Dragon], |args| args.lair(lair::Action::Run))
        .help("r or run", "Flee down a random tunnel, into whatever is there.")
        .reminder(&[Dragon], "`run`")
        .button(LAIRS, Position::Run.button("Run", "run")),
    Entry::new(&["cast", "c", "shoot"], &[Dragon], moves::cast_at_dragon)
        .help("c or cast", "Spend a spell. Half the time he dies; otherwise you do.")
        .reminder(&[Dragon], "`cast`")
        .button(LAIRS, Position::Cast.button("Cast", "cast")),
    Entry::new(&["hide", "h"], &[Dragon], |args| args.lair(lair::Action::Hide))
        .help("h or hide", "Half the time he leaves; otherwise you burn.")
        .reminder(&[Dragon], "`hide`")
        .button(LAIRS, Position::Hide.button("Hide", "hide")),
    // These commands belong to the quest.
    Entry::new(&["explore", "x"], &[Quest], |args| args.none(Command::Explore))
        .help("x or explore", "Walk to a gift or to new ground, until something happens.")
        .reminder(&[Quest], "`x` (explore)")
        .button(QUESTS, Position::Explore.button("Explore", "explore").key('x')),
    Entry::new(&["north", "w"], &[Quest], |args| args.quest(Walk(North)))
        .help("north", "Step north, west, south or east. Or spell it out: north.")
        .listed(&[Quest], "w, a, s, d")
        .reminder(&[Quest], "`w` (north), `a`, `s`, `d`")
        .button(QUESTS, Position::North.button("North", "north").key('w')),
    Entry::new(&["east", "d"], &[Quest], |args| args.quest(Walk(East)))
        .unlisted("east", "Step east.")
        .button(QUESTS, Position::East.button("East", "east").key('d')),
    Entry::new(&["south", "s"], &[Quest], |args| args.quest(Walk(South)))
        .unlisted("south", "Step south.")
        .button(QUESTS, Position::South.button("South", "south").key('s')),
    Entry::new(&["west", "a"], &[Quest], |args| args.quest(Walk(West)))
        .unlisted("west", "Step west.")
        .button(QUESTS, Position::West.button("West", "west").key('a')),
    Entry::new(&["go", "move", "walk"], &[Quest], moves::walk_by_compass)
        .unlisted("go north", "Step north, east, south or west."),
    Entry::new(&["travel"], &[Quest], moves::travel_to_square)
        .help("travel X Y", "Walk to the square X east and Y north of the start, 0 to 9."),
    Entry::new(&[], &[Quest], moves::walk_by_keys)
        .or_bare(moves::is_keys)
        .help("wwdd or 5d", "Take up to 20 steps, stopping when something happens."),
    Entry::new(POTION_WORDS, &[Quest], |args| args.quest(Drink))
        .help("p", "Drink a potion, for full health.")
        .reminder(&[Quest], "`p`"),
    Entry::new(&["describe"], QUESTS, |args| args.none(Command::Describe))
        .help("describe", "The map in words. H is you, M monster, F farmer, P potion.")
        .listed(&[Quest], "describe")
        .button(QUESTS, More.button("Describe", "describe")),
    Entry::new(&["map"], QUESTS, |args| args.none(Command::Map))
        .help("map", "The map, with the squares that you have searched.")
        .listed(&[Quest], "map"),
    Entry::new(&["attack", "a"], &[Fight], |args| args.quest(Attack))
        .help("a or attack", "Strike. If the monster lives, it strikes back.")
        .reminder(&[Fight], "`a` (attack)")
        .button(QUESTS, Position::Attack.button("Attack", "attack").key('a')),
    Entry::new(&["fight"], &[Fight], |args| args.none(Command::Fight))
        .help("fight", "Attack until it dies, or until its next blow could kill."),
    Entry::new(&["run", "r"], &[Fight], |args| args.quest(quest::Action::Run))
        .help("r or run", "Try to get away. If you fail, it strikes.")
        .reminder(&[Fight], "`r` (run)")
        .button(QUESTS, Position::Run.button("Run", "run").key('r')),
    Entry::new(POTION_WORDS, &[Fight], |args| args.quest(Drink))
        .help("p or potion", "Drink a potion, for full health. It strikes meanwhile.")
        .reminder(&[Fight], "`p` (potion)")
        .button(QUESTS, Position::Potion.button("Potion", "potion").key('p')),
    // These commands work in either game.
    Entry::new(&["look", "l"], GAMES, |args| args.none(Command::Look))
        .help("look", "See the screen again, or how the game works.")
        .listed(GAMES, "look, rules")
        .reminder(&[Lair], "`look`"),
    Entry::new(&["lobby"], GAMES, |args| args.none(Command::Lobby))
        .help("lobby", "Pause a ranked game, or end a practice game.")
        .reminder(&[Lair, Quest], "`lobby`")
        .button(GAMES, More.button("Lobby", "lobby")),
    Entry::new(&["abandon"], GAMES, |args| args.none(Command::Abandon))
        .help("abandon", "Give up at once. A ranked or daily game counts as lost."),
    // These commands are for watching and replays.
    Entry::new(&["look", "l"], &[Lobby, Watch, Replay], |args| args.none(Command::Look))
        .help("look", "See the player's screen again.")
        .listed(&[Watch], "look")
        .reminder(&[Watch], "`look`")
        .button(&[Watch], More.button("Look", "look")),
    Entry::new(&["lobby"], &[Lobby, Watch], |args| args.none(Command::Lobby))
        .help("lobby", "Stop watching.")
        .listed(&[Watch], "lobby")
        .reminder(&[Watch], "`lobby`")
        .button(&[Lobby, Watch], More.button("Lobby", "lobby").needs(Needs::AwayFromDoor)),
    Entry::new(&["next", "n"], &[Replay], |args| args.none(Command::NextTurn))
        .or_bare(str::is_empty)
        .help("next", "The next turn.")
        .listed(&[Replay], "Enter")
        .reminder(&[Replay], "`next` (or just Enter)")
        .button(&[Replay], Main.button("Next turn", "next")),
    Entry::new(&["all"], &[Replay], |args| args.none(Command::AllTurns))
        .help("all", "The rest of the game.")
        .reminder(&[Replay], "`all`")
        .button(&[Replay], Main.button("All the rest", "all")),
    Entry::new(&["lobby"], &[Replay], |args| args.none(Command::Lobby))
        .help("lobby", "Stop the replay.")
        .reminder(&[Replay], "`lobby`")
        .button(&[Replay], More.button("Lobby", "lobby")),
    // These commands are not tied to one screen.
    Entry::new(&[], ANYWHERE_OR_NAME, |_| Ok(Command::Nothing)).or_bare(str::is_empty),
    Entry::new(&["top"], ANYWHERE, read::top)
        .help(TOP_USAGE, "The boards. Also: top lair week, top daily, top bots 30.")
        .listed(ANYWHERE, "top")
        .reminder(LOBBY, "`top`")
        .button(LOBBY, More.button("Top", "top")),
    // The entry above parses every `top` line. This one only adds a second button.
    Entry::new(&["top"], LOBBY, read::top).button(LOBBY, More.button("Daily board", "top daily")),
    Entry::new(&["stats", "score"], ANYWHERE, |args| args.optional_name().map(Command::Stats))
        .help("stats [NAME]", "Your totals, or somebody else's."),
    Entry::new(&["who"], ANYWHERE, read::who)
        .help("who [ROWS]", "Who is here.")
        .listed(ANYWHERE, "who")
        .button(&[Lobby, Watch], More.button("Who", "who")),
    Entry::new(&["say"], ANYWHERE, |args| args.text().map(Command::Say))
        .or_bare(|line| line.starts_with(read::APOSTROPHES))
        .help("say TEXT", "Speak to everyone. 'TEXT does the same.")
        .reminder(&[Lobby, Watch], "`say`"),
    Entry::new(&["tell"], ANYWHERE, read::tell)
        .help("tell NAME TEXT", "Speak to one player. Answer one with reply TEXT."),
    Entry::new(&["reply"], ANYWHERE, |args| args.text().map(Command::Reply))
        .unlisted("reply TEXT", "Answer whoever last told you something."),
    Entry::new(&["ignore"], ANYWHERE, |args| Ok(Command::Ignore(args.name()?, true)))
        .help("ignore NAME", "Stop hearing, or being watched by, NAME. Also unignore NAME.")
        .listed(LOBBY, "ignore NAME"),
    Entry::new(&["unignore"], ANYWHERE, |args| Ok(Command::Ignore(args.name()?, false)))
        .unlisted("unignore NAME", "Hear NAME again."),
    Entry::new(&["notices"], ANYWHERE, |args| args.on_or_off().map(Command::Notices))
        .help("notices on|off", "Hear others, or play in peace."),
    Entry::new(&["color", "colour"], ANYWHERE, |args| args.on_or_off().map(Command::Color))
        .help("color on|off", "Use color, or plain text.")
        .not_in_browser(),
    Entry::new(&["screen"], ANYWHERE_OR_NAME, |args| args.on_or_off().map(Command::Screen))
        .unlisted("screen on|off", "Play full screen, with one key to a move, or in plain lines.")
        .not_in_browser(),
    Entry::new(&["json"], ANYWHERE_OR_NAME, |args| args.none(Command::Json))
        .help("json", "Switch to JSON, for scripts, until you disconnect.")
        .not_in_browser(),
    Entry::new(&["help", "?"], ANYWHERE_OR_NAME, read::help)
        .unlisted("help [WORD]", "What works here, or more on one command or game.")
        .reminder(ANYWHERE_OR_NAME, "`help`")
        .button(&[Lobby, Lair, Dragon, Quest, Fight], More.button("Help", "help")),
    Entry::new(&["quit", "exit"], NAME, |args| args.none(Command::Quit))
        .help("quit", "Leave.")
        .reminder(NAME, "`quit`"),
    Entry::new(&["quit", "exit", "q"], ANYWHERE, |args| args.none(Command::Quit))
        .help("quit", "Leave. A ranked game is saved for next time.")
        .reminder(LOBBY, "`quit`"),
];
