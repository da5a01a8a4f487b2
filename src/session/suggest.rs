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
        _ => match nearest(word, prompt) {
            // The command is right, so the words after it are what is wrong.
            Some(command) if command == *word && words.len() > 1 => Refusal::Usage(command),
            nearest => Refusal::Unknown { nearest },
        },
    }
}

/// A guess that is far off misleads more than none.
fn nearest(word: &str, prompt: Prompt) -> Option<&'static str> {
    let here = commands_at(prompt);
    let distance = |command: &&str| {
        let abbreviates = command.starts_with(word) && (word.len() > 1 || here.contains(command));
        if abbreviates { 0 } else { strsim::osa_distance(word, command) }
    };
    let is_close = |command: &&str| {
        let starts_alike = command.get(..1) == word.get(..1);
        distance(command) <= if starts_alike && command.len() > 4 { 2 } else { 1 }
    };
    let commands = here.iter().chain(ANYWHERE).copied();
    (word.len() <= LONGEST_WORD).then(|| commands.filter(is_close).min_by_key(distance))?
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
        for far_off in ["xyzzy", "play", "n", "hello", "text"] {
            assert_eq!(improved(far_off, Prompt::Lobby), Refusal::Unknown { nearest: None });
        }
        let extra_word =
            improve(Refusal::Unknown { nearest: None }, &["register", "x"], Prompt::Lobby);
        assert_eq!(extra_word, Refusal::Usage("register"));
    }

    #[test]
    fn a_command_of_another_screen_says_where_it_works() {
        assert_eq!(improved("daily", Prompt::Quest), Refusal::OnlyInLobby);
        assert_eq!(improved("abandon", Prompt::Lobby), Refusal::OnlyInGame);
    }
}
