//! The commands that work on every screen after the login.

use super::{Answer, Call, Typed, chat, scores};
use crate::game::Kind;
use crate::model::{Message, Refusal, Switch};

pub(super) async fn respond(typed: Typed<'_>, cx: &mut Call<'_>) -> Answer {
    let me = &cx.player.name;
    match typed.words {
        [] => Ok(Message::Nothing),
        ["top", which @ ..] => scores::top(which, Some(me), cx.world).await,
        ["stats", whose @ ..] => scores::stats(whose, me, cx.world).await,
        ["history", whose @ ..] => scores::history(whose, me, cx.world).await,
        ["who"] => Ok(chat::who(cx.world)),
        ["say", ..] => chat::say(typed.text, cx.world),
        ["tell", ..] => chat::tell(typed.text, me, cx.world),
        ["rules", "lair" | "1"] => Ok(Message::Rules(Kind::Lair)),
        ["rules", "quest" | "2"] => Ok(Message::Rules(Kind::Quest)),
        ["rules", ..] => Err(Refusal::Usage("rules lair|quest")),
        ["notices", setting @ ..] => {
            let on = on_or_off(setting, "notices on|off")?;
            cx.preferences.notices = on;
            cx.world.listen(on);
            Ok(Message::Switched(Switch::Notices, on))
        }
        ["color" | "colour", setting @ ..] => {
            let on = on_or_off(setting, "color on|off")?;
            cx.preferences.color = Some(on);
            Ok(Message::Switched(Switch::Color, on))
        }
        _ => Err(Refusal::Unknown { nearest: None }),
    }
}

fn on_or_off(words: &[&str], usage: &'static str) -> Result<bool, Refusal> {
    match words {
        ["on"] => Ok(true),
        ["off"] => Ok(false),
        _ => Err(Refusal::Usage(usage)),
    }
}
