//! The host's commands. They reach a running server only from its own machine, and never through
//! the players' ports.
//!
//! `yore admin` sends a [`Request`] over the [`channel`], and the host's [`page`] sends the same by
//! HTTP. [`actions`] carries it out and returns an [`answer::Answer`], which is data. [`words`] then
//! puts that into the text that the host reads. [`export`] makes sheets for both.

mod actions;
mod answer;
pub mod channel;
pub mod export;
mod name_list;
pub mod page;
mod request;
mod words;

pub use answer::Response;
pub use request::{Call, ContestRequest, GroupRequest, Request};

use std::sync::Arc;

use tokio::sync::{Mutex, Notify};
use tracing::info;

use crate::net::JoinCache;
use crate::session::Services;
use words::Reader;

/// Carries out the host's requests, one at a time. The channel and the page share one.
pub struct Admin {
    services: Arc<Services>,
    /// This is `None` if the host's page is off.
    pub page_link: Option<page::Link>,
    /// This is held from before a request is carried out until its answer has been sent.
    turn: Mutex<()>,
    stop: Notify,
    join: JoinCache,
}

impl Admin {
    pub fn new(services: Arc<Services>, page_link: Option<page::Link>) -> Self {
        Self {
            services,
            page_link,
            turn: Mutex::default(),
            stop: Notify::new(),
            join: JoinCache::default(),
        }
    }

    /// Returns once the host has asked the server to stop, and has had the answer.
    pub async fn stop_asked(&self) {
        self.stop.notified().await;
        drop(self.turn.lock().await);
    }

    /// The caller holds `turn`.
    async fn carry_out(&self, call: &Call, reader: Reader) -> Response {
        let outcome = actions::act(&call.request, self).await;
        info!(ok = outcome.is_ok(), "{}", call.for_log());
        words::response(outcome, reader)
    }
}
