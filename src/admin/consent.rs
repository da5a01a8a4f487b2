//! Makes sure that a request destroys exactly what its question showed, or nothing.
//!
//! An action works out what it would destroy, and passes that to [`Consent::require`]. The first
//! time, that ends the request with a [`Question`]. The host agrees by sending the request again
//! with the question's `mark`. The action then works it all out afresh, and goes on only if it
//! comes to the same mark.

use std::fmt::Debug;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// What the host must agree to before a request goes on. The command line prints it, and the page
/// shows it in a dialog.
#[derive(Debug, Serialize, Deserialize)]
pub struct Question {
    /// This says what would happen.
    pub text: String,
    /// This is the question itself, such as "Remove them for good?".
    pub prompt: String,
    /// The page's button that agrees has this label.
    pub button: String,
    /// This is a digest of what would go, since there may be too much of that to send back.
    pub mark: String,
}

/// What an action is about to do.
pub struct Proposal<T> {
    /// This identifies all that would go. It leaves out what may change meanwhile, such as counts
    /// of games.
    pub target: T,
    pub text: String,
    pub prompt: &'static str,
    pub button: &'static str,
    /// This says whether the command line asks too. The page always does, since a click is easier
    /// to make by accident than a command.
    pub is_asked_in_terminal: bool,
}

/// Where a request came from.
#[derive(Clone, Copy, PartialEq)]
pub enum Sender {
    Terminal,
    Page,
}

/// What the host has agreed to for one request.
pub struct Consent<'a> {
    pub agreed: Option<String>,
    pub sender: Sender,
    pub name_epoch: &'a NameEpoch,
}

impl Consent<'_> {
    /// Returns the question to ask, unless the host has agreed to exactly this or need not be
    /// asked.
    pub fn require(&self, proposal: Proposal<impl Debug>) -> Result<(), Question> {
        let Proposal { target, text, prompt, button, is_asked_in_terminal } = proposal;
        let epoch = self.name_epoch.current();
        let digest = Sha256::digest(format!("{epoch} {prompt} {target:?}"));
        let mark = base16ct::lower::encode_string(&digest);
        let text = match &self.agreed {
            Some(agreed) if *agreed == mark => return Ok(()),
            Some(_) => {
                format!("Things have changed since you were asked, so nothing was done.\n{text}")
            }
            None if self.sender == Sender::Terminal && !is_asked_in_terminal => return Ok(()),
            None => text,
        };
        Err(Question { text, prompt: prompt.into(), button: button.into(), mark })
    }
}

/// A number that changes whenever a name may have passed to another account. It is part of every
/// mark, so an agreement about a name never reaches the account that has it next.
pub struct NameEpoch(AtomicU64);

impl NameEpoch {
    /// Begins at a random number, so that no mark outlasts a restart. A backup may have been
    /// restored meanwhile.
    pub fn new() -> Self {
        Self(AtomicU64::new(rand::random()))
    }

    fn current(&self) -> u64 {
        self.0.load(SeqCst)
    }

    pub fn advance(&self) {
        self.0.fetch_add(1, SeqCst);
    }
}
