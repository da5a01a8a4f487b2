//! Defines the JSON that the page is sent. The page's `frame.js` describes the same fields.

use serde::Serialize;

use super::history::Entry;
use crate::messages::{Form, Message, Refusal};
use crate::model::names::Name;
use crate::view::blocks::Block;
use crate::view::scene::Scene;
use crate::view::text;

/// A frame is one WebSocket message. Fields that it leaves out keep their last value on the page.
#[derive(Default, Serialize)]
pub(super) struct Frame {
    pub blocks: Vec<Block>,
    #[serde(flatten)]
    pub screen: Option<ScreenFields>,
    #[serde(flatten)]
    pub reply: Option<ReplyFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub past: Option<Past>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closing: Option<ClosingFields>,
}

impl Frame {
    pub fn to_bytes(&self) -> Vec<u8> {
        // Only a map with keys that are not strings could fail.
        serde_json::to_vec(self).unwrap_or_default()
    }
}

/// Describes the screen that the player is at. Only the frame that reports a closing lacks it.
#[derive(Serialize)]
pub(super) struct ScreenFields {
    pub session: u32,
    /// Frames are numbered from 1, so that the page can detect a repeat or a gap.
    pub number: u64,
    pub screen: &'static str,
    /// The page must send its next line from this form.
    pub form: Form,
    /// Tells a password manager that the player is choosing a new password.
    pub is_password_new: bool,
    pub password_label: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scene: Option<Scene>,
    /// This lobby command would resume the game in play.
    pub playing: Option<&'static str>,
}

/// Says how the page's line or tap was answered.
#[derive(Default, Serialize)]
pub(super) struct ReplyFields {
    pub ok: bool,
    /// This is the number of the page's line that is answered here.
    pub answered: u64,
    /// Says why a dimmed button did nothing.
    pub footer: Option<&'static str>,
    pub name: Option<String>,
    pub token: Option<String>,
    /// The player has to confirm that this name is theirs.
    pub confirm: Option<String>,
    pub confirm_label: Option<String>,
    /// The player is offered this name instead of the one that they gave.
    pub offer: Option<String>,
    /// The line was meant for another form, so it was dropped unread. It may have been a password.
    pub was_for_another_form: bool,
    /// Holds a name and whether it is now ignored. The page remembers the ignored names and repeats
    /// them to a new session.
    pub ignoring: Option<(String, bool)>,
    /// Lists the lobby commands that resume a paused game. The page uses them after a login by
    /// token.
    pub paused: Vec<&'static str>,
}

impl ReplyFields {
    /// Fills in the fields that depend on the message alone.
    pub fn of(message: &Message) -> Self {
        let mut reply = Self { ok: true, ..Self::default() };
        match message {
            Message::Refused(refusal) => {
                reply.ok = false;
                reply.offer = refusal.offer().map(Name::to_string);
                reply.was_for_another_form =
                    matches!(refusal, Refusal::WrongPrompt | Refusal::StrayPassword);
            }
            Message::ConfirmName { name, question } => {
                reply.confirm = Some(name.to_string());
                reply.confirm_label = Some(text::confirm_label(name, question));
                reply.offer = question.offer().map(Name::to_string);
            }
            Message::Welcome { token, menu, .. } => {
                reply.token.clone_from(token);
                reply.paused = menu.paused.iter().map(|game| game.slot.word()).collect();
            }
            Message::PasswordSet { token } => reply.token.clone_from(token),
            Message::Ignoring(name, is_ignored) => {
                reply.ignoring = Some((name.key().into(), *is_ignored));
            }
            _ => {}
        }
        reply
    }
}

/// Holds what a page may have missed while it was disconnected.
#[derive(Serialize)]
pub(super) struct Past {
    pub story: Vec<Entry>,
    /// Story entries up to this frame number have been dropped.
    pub forgotten: u64,
    /// Replaces all the chat that the page has.
    pub chat: Vec<Entry>,
    /// The page's lines up to this number have been answered, and no later one will be.
    pub answered: u64,
    /// These among them were refused.
    pub refused: Vec<u64>,
    pub name: Option<String>,
}

#[derive(Serialize)]
pub(super) struct ClosingFields {
    pub reason: &'static str,
    pub reconnect: bool,
}
