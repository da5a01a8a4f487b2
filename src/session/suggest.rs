//! Turns "unknown command" into something that helps.

use crate::model::{Prompt, Refusal};

const ANYWHERE: &[&str] = &[
    "help", "top", "stats", "history", "who", "say", "tell", "rules", "notices", "color", "json",
    "quit", "look", "lobby",
];
const LOBBY: &[&str] = &["lair", "quest", "daily", "watch", "replay", "register"];
const GAMES: &[&str] = &["abandon", "map", "describe", "move", "cast", "attack", "run", "hide"];

/// Longer than any command, and short enough to compare cheaply.
const LONGEST_WORD: usize = 16;

fn commands_at(prompt: Prompt) -> &'static [&'static str] {
    match prompt {
        Prompt::Name | Prompt::Password | Prompt::Watch => &[],
        Prompt::Lobby => LOBBY,
        Prompt::Lair => &["move", "cast", "shoot", "map", "abandon"],
        Prompt::Dragon => &["run", "cast", "hide", "map", "abandon"],
        Prompt::Quest => &["north", "east", "south", "west", "potion", "describe", "abandon"],
        Prompt::Fight => &["attack", "run", "potion", "describe", "abandon"],
        Prompt::Replay => &["next", "all"],
    }
}

/// Says where an unknown command does work, or what it nearly was. Other refusals pass.
pub(super) fn improve(refusal: Refusal, words: &[&str], prompt: Prompt) -> Refusal {
    let (Refusal::Unknown { .. }, [word, ..]) = (&refusal, words) else { return refusal };
    match prompt {
        Prompt::Lobby | Prompt::Watch | Prompt::Replay if GAMES.contains(word) => {
            Refusal::OnlyInGame
        }
        _ if prompt != Prompt::Lobby && LOBBY.contains(word) => Refusal::OnlyInLobby,
        _ => Refusal::Unknown { nearest: nearest(word, prompt) },
    }
}

fn nearest(word: &str, prompt: Prompt) -> Option<&'static str> {
    if word.len() > LONGEST_WORD {
        return None;
    }
    let distance = |command: &str| {
        let abbreviates = command.starts_with(word);
        if abbreviates { 0 } else { strsim::osa_distance(word, command) }
    };
    let commands = commands_at(prompt).iter().chain(ANYWHERE).copied();
    commands.min_by_key(|command| distance(command)).filter(|best| distance(best) <= best.len() / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn improved(word: &str, prompt: Prompt) -> Refusal {
        improve(Refusal::Unknown { nearest: None }, &[word], prompt)
    }

    #[test]
    fn a_slip_gets_the_nearest_command_of_its_screen() {
        assert_eq!(improved("qeust", Prompt::Lobby), Refusal::Unknown { nearest: Some("quest") });
        assert_eq!(improved("mvoe", Prompt::Lair), Refusal::Unknown { nearest: Some("move") });
        assert_eq!(improved("n", Prompt::Quest), Refusal::Unknown { nearest: Some("north") });
        assert_eq!(improved("xyzzy", Prompt::Lair), Refusal::Unknown { nearest: None });
    }

    #[test]
    fn a_command_of_another_screen_says_where_it_works() {
        assert_eq!(improved("daily", Prompt::Quest), Refusal::OnlyInLobby);
        assert_eq!(improved("abandon", Prompt::Lobby), Refusal::OnlyInGame);
    }
}
