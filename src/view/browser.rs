//! What the game's page is sent: data, so that nobody's words are ever markup.

use serde::Serialize;

use super::blocks::{Block, Blocks};
use super::page::Medium;
use super::scene::{Scene, SceneMaker};
use super::{Recipient, json, text};
use crate::command::Command;
use crate::model::{CloseReason, Message, Name, Refusal, SaveStatus, Screen, SharedNotice, Slot};

/// Makes the frames of one session, which may outlast several sockets.
pub struct Browser {
    /// Tells this session's frames from those of an earlier one.
    session: u32,
    frames_made: u64,
    scenes: SceneMaker,
    /// So that a line of chat need not carry it again.
    last_scene: Option<Scene>,
    new_token: Option<String>,
    /// The reply that is due is to a button that was dimmed.
    is_press_closed: bool,
}

/// One WebSocket message. Fields that it leaves out keep their last value on the page.
#[derive(Default, Serialize)]
struct Frame {
    blocks: Vec<Block>,
    #[serde(flatten)]
    screen: Option<ScreenFields>,
    #[serde(flatten)]
    reply: Option<ReplyFields>,
    /// The page has now had again all that it may have missed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    caught_up: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    closing: Option<ClosingFields>,
}

#[derive(Serialize)]
struct ScreenFields {
    session: u32,
    /// Counted from 1, so that the page can tell a frame that it has had, and a gap.
    number: u64,
    screen: &'static str,
    prompt: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    scene: Option<Scene>,
    /// The lobby command that would resume the game in play.
    playing: Option<&'static str>,
}

#[derive(Serialize)]
struct ReplyFields {
    ok: bool,
    /// Why a dimmed button did nothing.
    footer: Option<&'static str>,
    name: Option<String>,
    token: Option<String>,
    /// After a login by token: the lobby commands that resume a game.
    paused: Vec<&'static str>,
}

#[derive(Serialize)]
struct ClosingFields {
    reason: &'static str,
    reconnect: bool,
}

impl Default for Browser {
    fn default() -> Self {
        let (session, scenes) = (rand::random(), SceneMaker::default());
        Self {
            session,
            frames_made: 0,
            scenes,
            last_scene: None,
            new_token: None,
            is_press_closed: false,
        }
    }
}

impl Browser {
    /// The command of a button that was pressed, unless its scene has gone since.
    pub fn press(&mut self, button: &str, scene_id: u32) -> Result<Command, Refusal> {
        let scene = self.last_scene.as_ref().filter(|scene| scene.id == scene_id);
        let control = scene.and_then(|it| it.controls.iter().find(|it| it.line == button));
        self.is_press_closed = control.is_some_and(|control| !control.is_open);
        control.map(|control| control.command.clone()).ok_or(Refusal::WrongScene)
    }

    /// It goes to the page with the next reply.
    pub fn give_token(&mut self, token: Option<String>) {
        self.new_token = token;
    }

    pub fn reply(&mut self, message: &Message, recipient: Recipient) -> Vec<u8> {
        let mut page = Blocks::new(Medium::Browser);
        let mut footer = None;
        match (message, std::mem::take(&mut self.is_press_closed)) {
            (Message::Refused(Refusal::WrongScene), _) => {}
            (Message::Refused(why), true) => footer = Some(text::explain_press(why)),
            _ => text::message(&mut page, message, recipient),
        }
        self.scenes.note_reply(message);
        self.last_scene = None;
        let paused = match message {
            Message::Welcome { paused, .. } => paused.iter().map(|it| it.slot.word()).collect(),
            _ => Vec::new(),
        };
        let ok = !matches!(message, Message::Refused(_));
        let has_quit = matches!(message, Message::Goodbye(_));
        Frame {
            blocks: page.done,
            screen: Some(self.screen_fields(recipient)),
            reply: Some(ReplyFields {
                ok,
                footer,
                name: recipient.name.map(Name::to_string),
                token: self.new_token.take(),
                paused,
            }),
            caught_up: false,
            closing: has_quit.then_some(ClosingFields { reason: "quit", reconnect: false }),
        }
        .to_bytes()
    }

    pub fn notices(&mut self, notices: &[impl AsRef<SharedNotice>], to: Recipient) -> Vec<u8> {
        let mut page = Blocks::new(Medium::Browser);
        for SharedNotice { notice, .. } in notices.iter().map(AsRef::as_ref) {
            text::notice(&mut page, notice);
            self.scenes.note_notice(notice);
        }
        let screen = Some(self.screen_fields(to));
        Frame { blocks: page.done, screen, ..Frame::default() }.to_bytes()
    }

    /// The scene as it is now, for a page that has come back.
    pub fn caught_up(&mut self, to: Recipient) -> Vec<u8> {
        self.last_scene = None;
        let screen = Some(self.screen_fields(to));
        Frame { screen, caught_up: true, ..Frame::default() }.to_bytes()
    }

    pub fn closing(why: CloseReason, saved: SaveStatus) -> Vec<u8> {
        let mut page = Blocks::new(Medium::Browser);
        text::closing(&mut page, why, saved);
        let closing = Some(ClosingFields { reason: why.word(), reconnect: why.is_passing() });
        Frame { blocks: page.done, closing, ..Frame::default() }.to_bytes()
    }

    fn screen_fields(&mut self, Recipient { screen, contest, .. }: Recipient) -> ScreenFields {
        let scene = self.scenes.scene(screen, contest);
        let is_new = self.last_scene.replace(scene.clone()).as_ref() != Some(&scene);
        self.frames_made += 1;
        ScreenFields {
            session: self.session,
            number: self.frames_made,
            screen: json::screen_word(screen),
            prompt: text::prompt(screen.prompt()),
            scene: is_new.then_some(scene),
            playing: match screen {
                Screen::Playing { mode, view, .. } if mode.is_kept() => {
                    Some(Slot::of(view.kind(), *mode).word())
                }
                _ => None,
            },
        }
    }
}

impl Frame {
    fn to_bytes(&self) -> Vec<u8> {
        // Only a map with keys that are not strings could fail.
        serde_json::to_vec(self).unwrap_or_default()
    }
}
