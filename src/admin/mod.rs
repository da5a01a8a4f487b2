//! The host's requests. They reach a running server only from its own machine, and never through
//! the players' ports.
//!
//! `yore admin` sends a [`Request`] over the [`channel`], and the host's [`page`] sends the same by
//! HTTP. [`actions`] carries it out and words the [`Answer`]. A request that destroys something
//! first goes through [`consent`]. [`export`] makes sheets for both.

mod actions;
mod answer;
pub mod channel;
mod consent;
pub mod export;
mod name_list;
pub mod page;
mod preview;
mod request;
mod slips;

pub use answer::{Answer, NotDone, Outcome, PlayerLine};
pub use consent::Question;
pub use name_list::Choices;
pub use request::{
    Call, ContestRequest, GroupRequest, MemberList, Opening, Request, Secret, Which, Whose,
};

use std::sync::Arc;

use tokio::sync::{Mutex, Notify, RwLock};
use tracing::info;

use crate::backups::Backups;
use crate::net::JoinCache;
use crate::services::Services;
use actions::Context;
use consent::{Consent, NameEpoch, Sender};
use slips::Slips;

/// Carries out the host's requests.
///
/// The server makes one, which the channel and the page share. It holds what outlasts a single
/// request: the locks that keep requests apart, the unused slips and the signal to stop.
pub struct Admin {
    services: Arc<Services>,
    backups: Arc<Backups>,
    /// This is `None` if the host's page is off.
    pub page_link: Option<page::Link>,
    /// Each of the host's changes holds this lock. Slow work is done without it, so that a ban
    /// never waits for a list to be hashed or for a download.
    changes: Mutex<()>,
    /// Whatever reads or rewrites the whole database holds this, so that one runs at a time.
    whole_database: Arc<Mutex<()>>,
    /// Each request holds a read lock until it has been answered. A stop takes the write lock, and
    /// so waits for them all.
    unanswered: RwLock<()>,
    name_epoch: NameEpoch,
    slips: Slips,
    stop: Notify,
    join: JoinCache,
}

impl Admin {
    pub fn new(
        services: Arc<Services>,
        backups: Arc<Backups>,
        page_link: Option<page::Link>,
    ) -> Self {
        Self {
            services,
            backups,
            page_link,
            changes: Mutex::default(),
            whole_database: Arc::default(),
            unanswered: RwLock::default(),
            name_epoch: NameEpoch::new(),
            slips: Slips::default(),
            stop: Notify::new(),
            join: JoinCache::default(),
        }
    }

    /// Returns once the host has asked the server to stop.
    pub async fn stop_asked(&self) {
        self.stop.notified().await;
    }

    /// Returns once no request is waiting for its answer.
    pub async fn all_answered(&self) {
        drop(self.unanswered.write().await);
    }

    /// Does what the call asks, and logs the outcome.
    async fn carry_out(&self, call: Call, sender: Sender) -> Outcome {
        let line = call.typed.unwrap_or_else(|| format!("the host's page: {:?}", call.request));
        let consent = Consent { agreed: call.agreed, sender, name_epoch: &self.name_epoch };
        let cx = Context { admin: self, services: &self.services, consent };
        let has_list =
            matches!(call.request, Request::Group(GroupRequest::Add(_) | GroupRequest::DryRun(_)));
        let outcome = match actions::act(call.request, &cx).await {
            Err(NotDone::DatabaseFailed) => Err(answer::refusal(cx.why_database_failed())),
            outcome => outcome,
        };
        log_outcome(&outcome, &line, has_list);
        outcome
    }
}

/// `line` describes the request, and `has_list` says whether it came with a list of names.
fn log_outcome(outcome: &Outcome, line: &str, has_list: bool) {
    match outcome {
        Ok(_) => info!(ok = true, "{line}"),
        // A refusal of several lines quotes the list, which may have birthdays or passwords in it.
        Err(NotDone::Refused { why, .. }) if has_list && why.contains('\n') => {
            info!(ok = false, reason = "The list needs a change.", "{line}");
        }
        Err(NotDone::Refused { why, .. } | NotDone::BadSettings(why)) => {
            info!(ok = false, reason = why, "{line}");
        }
        // Nothing has happened yet. The request is logged when the host agrees.
        Err(NotDone::Question(_) | NotDone::DatabaseFailed) => {}
    }
}
