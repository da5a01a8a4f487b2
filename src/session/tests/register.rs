//! Setting and changing a password.

use super::{Tester, World};
use crate::messages::{Message, Prompt, Refusal};

async fn register(player: &mut Tester, first: &str, second: &str) {
    player.ask("register").await;
    player.ask(first).await;
    assert!(matches!(player.ask(second).await, Message::PasswordSet { .. }));
}

#[tokio::test]
async fn register_asks_twice_and_can_be_left() {
    let world = World::new();
    let mut ann = world.log_in("ann").await;
    ann.ask("register").await;
    ann.ask("one").await;
    assert_eq!(ann.refused("two").await, Refusal::PasswordsDiffer);
    ann.ask("two").await;
    assert_eq!(ann.prompt(), Prompt::Password);
    ann.ask("").await;
    assert_eq!(ann.prompt(), Prompt::Lobby);

    drop(ann);
    assert_eq!(world.log_in("ann").await.prompt(), Prompt::Lobby);
}

#[tokio::test]
async fn a_change_needs_the_old_password_and_commands_are_passwords_too() {
    let world = World::new();
    let mut ann = world.log_in("ann").await;
    register(&mut ann, "quit", "quit").await;
    ann.ask("register").await;
    assert_eq!(ann.refused("help").await, Refusal::WrongPassword);
    for (line, prompt) in
        [("quit", Prompt::Password), ("json", Prompt::Password), ("json", Prompt::Lobby)]
    {
        ann.ask(line).await;
        assert_eq!(ann.prompt(), prompt);
    }

    drop(ann);
    let mut ann = world.log_in("ann").await;
    assert_eq!(ann.refused("quit").await, Refusal::WrongPassword);
    ann.ask("json").await;
    assert_eq!(ann.prompt(), Prompt::Lobby);
}

#[tokio::test]
async fn an_accent_is_the_same_however_the_keyboard_sends_it() {
    let world = World::new();
    register(&mut world.log_in("ann").await, "ni\u{f1}o", "nin\u{303}o").await;

    let mut ann = world.log_in("ann").await;
    assert_eq!(ann.prompt(), Prompt::Password);
    ann.ask("nin\u{303}o").await;
    assert_eq!(ann.prompt(), Prompt::Lobby);
}
