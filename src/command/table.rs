//! Every command, once. `help` and the buttons keep the order of this table.

use super::Entry;
use super::Row::{Main, More};
use super::arguments as read;
use crate::game::quest::Action::{Attack, Drink, Walk};
use crate::game::quest::Direction::{East, North, South, West};
use crate::game::{Action, Kind, lair, quest};
use crate::model::Prompt::{self, Dragon, Fight, Lair, Lobby, Password, Quest, Replay, Watch};
use crate::model::{League, Name, TopOf};

/// What a line asks for. It has no `Debug` outside tests, since it may hold a password.
#[cfg_attr(test, derive(Debug, PartialEq))]
pub enum Command {
    /// An empty line.
    Nothing,
    /// Ctrl-C.
    Interrupt,
    Help,
    Rules(Kind),
    Json,
    Quit,
    Top {
        of: TopOf,
        league: League,
    },
    LogIn(Name),
    Password(String),
    Ranked(Kind),
    Practice(Kind, u64),
    Daily,
    Watch(Name),
    Replay(i64),
    Register,
    Lobby,
    Look,
    Act(Action),
    /// These in turn, until something happens.
    Steps(Vec<Action>),
    Map,
    Describe,
    Abandon,
    NextTurn,
    AllTurns,
    Stats(Option<Name>),
    History(Option<Name>),
    Who,
    Say(String),
    Tell(Name, String),
    Notices(bool),
    Color(bool),
}

const NAME: &[Prompt] = &[Prompt::Name];
const LOBBY: &[Prompt] = &[Lobby];
const LAIRS: &[Prompt] = &[Lair, Dragon];
const QUESTS: &[Prompt] = &[Quest, Fight];
pub(super) const GAMES: &[Prompt] = &[Lair, Dragon, Quest, Fight];
pub(super) const ANYWHERE: &[Prompt] = &[Lobby, Lair, Dragon, Quest, Fight, Watch, Replay];
const ANYWHERE_OR_NAME: &[Prompt] =
    &[Prompt::Name, Lobby, Lair, Dragon, Quest, Fight, Watch, Replay];

pub static TABLE: &[Entry] =
    &[
        // Before the login.
        Entry::new(&[], NAME, |a| Ok(Command::LogIn(a.typed.parse()?)))
            .or_bare(|_| true)
            .help("NAME", "Play as NAME: 1 to 20 letters, digits, _ or -.")
            .reminder(NAME, "a name"),
        Entry::new(&["top"], NAME, read::top)
            .help("top [lair|quest|daily] [bots]", "See the leaderboards.")
            .listed(NAME, "top")
            .reminder(NAME, "`top`")
            .button(NAME, More, "top"),
        Entry::new(&[], &[Password], |a| Ok(Command::Password(a.typed.into())))
            .or_bare(|_| true)
            .button(&[Password], More, "back"),
        // The lobby.
        Entry::new(&["lair", "1"], LOBBY, |a| a.none(Command::Ranked(Kind::Lair)))
            .help("lair", "Start or resume a ranked game. 1 and 2 do the same.")
            .listed(LOBBY, "lair, quest")
            .reminder(LOBBY, "`lair`")
            .button(LOBBY, Main, "dragon lair"),
        Entry::new(&["quest", "2"], LOBBY, |a| a.none(Command::Ranked(Kind::Quest)))
            .reminder(LOBBY, "`quest`")
            .button(LOBBY, Main, "hero quest"),
        Entry::new(&["lair", "1"], LOBBY, |a| Ok(Command::Practice(Kind::Lair, a.seed()?)))
            .help("lair SEED", "Practise, unranked, on dungeon number SEED. Also quest SEED."),
        Entry::new(&["quest", "2"], LOBBY, |a| Ok(Command::Practice(Kind::Quest, a.seed()?))),
        Entry::new(&["rules"], ANYWHERE, read::rules)
            .help("rules lair|quest", "How a game works. Also rules quest.")
            .listed(LOBBY, "rules lair")
            .button(GAMES, More, "rules"),
        Entry::new(&["daily"], LOBBY, |a| a.none(Command::Daily))
            .help("daily", "Play your next game of today's run.")
            .reminder(LOBBY, "`daily`")
            .button(LOBBY, Main, "daily run"),
        Entry::new(&["watch"], &[Lobby, Watch], |a| a.name().map(Command::Watch))
            .help("watch NAME", "Follow somebody's games live.")
            .listed(LOBBY, "watch NAME"),
        Entry::new(&["history"], ANYWHERE, |a| a.optional_name().map(Command::History))
            .help("history [NAME]", "Recent results, with their ids.")
            .listed(LOBBY, "history [NAME]")
            .button(LOBBY, More, "history"),
        Entry::new(&["replay"], LOBBY, |a| a.result_id().map(Command::Replay))
            .help("replay ID", "Go through a finished game turn by turn."),
        Entry::new(&["register"], LOBBY, |a| a.none(Command::Register))
            .help("register", "Guard your name with a password, or change it."),
        // The lair.
        Entry::new(&["move", "m", "go"], &[Lair], read::walk_to_room)
            .or_bare(read::is_number)
            .help("move N", "Walk to room N. The number alone will do.")
            .reminder(&[Lair], "`move N`"),
        Entry::new(&["cast", "c", "shoot"], &[Lair], read::cast_into_room)
            .help("cast N", "Send a spell into room N, if you think the dragon is there.")
            .reminder(&[Lair], "`cast N`"),
        Entry::new(&["map", "describe"], LAIRS, |a| a.none(Command::Map))
            .help("map", "Read your notes on the rooms you have visited.")
            .listed(&[Lair], "map")
            .reminder(&[Lair], "`map`")
            .button(LAIRS, More, "map"),
        Entry::new(&["run", "r"], &[Dragon], |a| a.lair(lair::Action::Run))
            .help("r or run", "Flee down a random tunnel, into whatever is there.")
            .reminder(&[Dragon], "`run`"),
        Entry::new(&["cast", "c", "shoot"], &[Dragon], read::cast_at_dragon)
            .help("c or cast", "Spend a spell. Half the time he dies; otherwise you do.")
            .reminder(&[Dragon], "`cast`"),
        Entry::new(&["hide", "h"], &[Dragon], |a| a.lair(lair::Action::Hide))
            .help("h or hide", "Half the time he leaves; otherwise you burn.")
            .reminder(&[Dragon], "`hide`"),
        // The quest.
        Entry::new(&["north", "go north"], &[Quest], |a| a.quest(Walk(North)))
            .help("north", "Step north, west, south or east. Or spell it out: north.")
            .listed(&[Quest], "w, a, s, d")
            .reminder(&[Quest], "`w` (north), `a`, `s`, `d`"),
        Entry::new(&["east", "go east"], &[Quest], |a| a.quest(Walk(East))),
        Entry::new(&["south", "go south"], &[Quest], |a| a.quest(Walk(South))),
        Entry::new(&["west", "go west"], &[Quest], |a| a.quest(Walk(West))),
        Entry::new(&[], &[Quest], read::steps)
            .or_bare(read::is_steps)
            .help("wwdd", "Take up to 20 steps, stopping when something happens."),
        Entry::new(&["potion", "p", "drink"], &[Quest], |a| a.quest(Drink))
            .help("p", "Drink a potion, for full health.")
            .reminder(&[Quest], "`p`"),
        Entry::new(&["describe"], QUESTS, |a| a.none(Command::Describe))
            .help("describe", "The map in words. H is you, M monster, F farmer, P potion.")
            .listed(&[Quest], "describe")
            .button(QUESTS, More, "describe"),
        Entry::new(&["map"], QUESTS, |a| a.none(Command::Look)),
        Entry::new(&["attack"], &[Fight], |a| a.quest(Attack))
            .or_bare(|line| line == "a")
            .help("a or attack", "Strike. If the monster lives, it strikes back.")
            .reminder(&[Fight], "`a` (attack)"),
        Entry::new(&["run", "r"], &[Fight], |a| a.quest(quest::Action::Run))
            .help("r or run", "Try to get away. If you fail, it strikes.")
            .reminder(&[Fight], "`r` (run)"),
        Entry::new(&["potion", "p", "drink"], &[Fight], |a| a.quest(Drink))
            .help("p or potion", "Drink a potion, for full health. It strikes meanwhile.")
            .reminder(&[Fight], "`p` (potion)"),
        // Either game.
        Entry::new(&["look", "l"], GAMES, |a| a.none(Command::Look))
            .help("look", "See the screen again, or how the game works.")
            .listed(GAMES, "look, rules")
            .reminder(&[Lair], "`look`"),
        Entry::new(&["lobby"], GAMES, |a| a.none(Command::Lobby))
            .help("lobby", "Pause a ranked game, or end a practice game.")
            .reminder(&[Lair, Quest], "`lobby`")
            .button(GAMES, More, "lobby"),
        Entry::new(&["abandon"], GAMES, |a| a.none(Command::Abandon))
            .help("abandon", "Give up at once. A ranked or daily game counts as lost."),
        // Watching and replays.
        Entry::new(&["look", "l"], &[Lobby, Watch, Replay], |a| a.none(Command::Look))
            .help("look", "See the player's screen again.")
            .listed(&[Watch], "look")
            .reminder(&[Watch], "`look`")
            .button(&[Watch], More, "look"),
        Entry::new(&["lobby"], &[Lobby, Watch], |a| a.none(Command::Lobby))
            .help("lobby", "Stop watching.")
            .listed(&[Watch], "lobby")
            .reminder(&[Watch], "`lobby`")
            .button(&[Watch], More, "lobby"),
        Entry::new(&["next", "n"], &[Replay], |a| a.none(Command::NextTurn))
            .or_bare(str::is_empty)
            .help("next", "The next turn.")
            .listed(&[Replay], "Enter")
            .reminder(&[Replay], "`next` (or just Enter)")
            .button(&[Replay], Main, "next turn"),
        Entry::new(&["all"], &[Replay], |a| a.none(Command::AllTurns))
            .help("all", "The rest of the game.")
            .reminder(&[Replay], "`all`")
            .button(&[Replay], Main, "all the rest"),
        Entry::new(&["lobby"], &[Replay], |a| a.none(Command::Lobby))
            .help("lobby", "Stop the replay.")
            .reminder(&[Replay], "`lobby`")
            .button(&[Replay], More, "lobby"),
        // Anywhere.
        Entry::new(&[], ANYWHERE_OR_NAME, |_| Ok(Command::Nothing)).or_bare(str::is_empty),
        Entry::new(&["top"], ANYWHERE, read::top)
            .help(
                "top [lair|quest|daily] [bots]",
                "The leaderboards. Add lair, quest or daily, and bots.",
            )
            .listed(ANYWHERE, "top")
            .reminder(LOBBY, "`top`")
            .button(LOBBY, More, "top"),
        Entry::new(&["stats"], ANYWHERE, |a| a.optional_name().map(Command::Stats))
            .help("stats [NAME]", "Your totals, or somebody else's."),
        Entry::new(&["who"], ANYWHERE, |a| a.none(Command::Who))
            .help("who", "Who is here.")
            .button(&[Lobby, Watch], More, "who"),
        Entry::new(&["say"], ANYWHERE, |a| a.text().map(Command::Say))
            .help("say TEXT", "Speak to everyone.")
            .reminder(&[Lobby, Watch], "`say`"),
        Entry::new(&["tell"], ANYWHERE, read::tell).help("tell NAME TEXT", "Speak to one player."),
        Entry::new(&["notices"], ANYWHERE, |a| a.on_or_off().map(Command::Notices))
            .help("notices on|off", "Hear others, or play in peace."),
        Entry::new(&["color", "colour"], ANYWHERE, |a| a.on_or_off().map(Command::Color))
            .help("color on|off", "Use color, or plain text."),
        Entry::new(&["json"], ANYWHERE_OR_NAME, |a| a.none(Command::Json))
            .help("json", "Switch to JSON, for scripts, until you disconnect."),
        Entry::new(&["help", "?"], ANYWHERE_OR_NAME, |_| Ok(Command::Help))
            .reminder(ANYWHERE_OR_NAME, "`help`")
            .button(&[Prompt::Name, Lobby, Lair, Dragon, Quest, Fight], More, "help"),
        Entry::new(&["quit", "exit"], NAME, |a| a.none(Command::Quit))
            .help("quit", "Leave.")
            .reminder(NAME, "`quit`"),
        Entry::new(&["quit", "exit"], ANYWHERE, |a| a.none(Command::Quit))
            .help("quit", "Leave. A ranked game is saved for next time.")
            .reminder(LOBBY, "`quit`")
            .button(LOBBY, More, "quit"),
    ];
