//! Turns a page's WebSocket away.

use std::time::Duration;

use axum::extract::ws::{Message, WebSocket};
use futures_util::SinkExt;
use tokio::time::timeout;

use crate::display::Browser;
use crate::messages::CloseReason;
use crate::model::play::SaveStatus;

const REFUSAL_TIMEOUT: Duration = Duration::from_millis(250);

/// A page cannot read the status of a refused upgrade, so it is told in a frame.
pub(super) async fn refuse(mut socket: WebSocket, why: CloseReason) {
    let frame = String::from_utf8(Browser::closing(why, SaveStatus::NothingToSave));
    let tell = async {
        if socket.send(Message::text(frame.unwrap_or_default())).await.is_ok() {
            let _ = socket.close().await;
        }
    };
    let _ = timeout(REFUSAL_TIMEOUT, tell).await;
}
