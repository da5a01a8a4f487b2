//! The host's commands. They reach a running server only through a local channel, and never
//! through the players' ports.
//!
//! `yore admin` sends a [`Request`] over the [`channel`]. [`actions`] carries it out and returns an
//! [`answer::Answer`], which is data. [`words`] then puts that into the text that the host reads.

mod actions;
mod answer;
pub mod channel;
mod name_list;
mod request;
mod words;

pub use channel::Response;
pub use request::{ContestRequest, GroupRequest, Request};
