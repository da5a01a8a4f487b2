//! `who`, `say` and `tell`.

use super::{Answer, Context};
use crate::model::{Message, Name, Refusal};

/// With its heading, count and prompt, this fits a screen of 24 lines.
const WHO_ROWS: usize = 18;

pub(super) fn who(world: &Context) -> Message {
    let (listed, others) = world.who(WHO_ROWS);
    Message::Who { listed, others }
}

pub(super) fn say(line: &str, world: &Context) -> Answer {
    let (_, text) = split_first_word(line);
    if text.is_empty() {
        return Err(Refusal::Usage("say TEXT"));
    }
    world.say(text)?;
    Ok(Message::Said(text.to_owned()))
}

pub(super) fn tell(line: &str, me: &Name, world: &Context) -> Answer {
    let (to, text) = split_first_word(split_first_word(line).1);
    if text.is_empty() {
        return Err(Refusal::Usage("tell NAME TEXT"));
    }
    let to = world.tell(&someone_else(to, me)?, text)?;
    Ok(Message::Told(to, text.to_owned()))
}

pub(super) fn someone_else(word: &str, me: &Name) -> Result<Name, Refusal> {
    let name: Name = word.parse().map_err(|_| Refusal::UnknownPlayer)?;
    if name == *me { Err(Refusal::Yourself) } else { Ok(name) }
}

/// Keeps the case and inner spaces of the rest.
fn split_first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}
