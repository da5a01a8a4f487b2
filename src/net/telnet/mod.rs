//! The game port: one task and one codec for each connection.

mod bytes;
#[cfg(any(test, fuzzing))]
pub mod checks;
mod codec;
mod echo;
mod foreign;
mod link;
mod options;
mod redirect;
mod scanner;
#[cfg(test)]
mod tests;

use std::net::SocketAddr;
use std::sync::Arc;

use tokio::net::TcpStream;
use tokio::sync::Semaphore;

use super::close;
use super::descriptors::REFUSALS;
use super::listener::{Accepted, Listener};
use crate::connection;
use crate::hub::ConnectionPermit;
use crate::model::CloseReason;
use crate::services::Services;
use crate::view;
use link::TcpLink;
use redirect::BrowserRedirect;

#[derive(Clone)]
struct Port {
    services: Arc<Services>,
    redirect: Arc<BrowserRedirect>,
    refusals: Arc<Semaphore>,
    may_offer: bool,
}

/// Accepts until it is dropped. `may_offer` lets the server start telnet negotiation.
pub async fn serve(
    mut listener: Listener,
    services: Arc<Services>,
    may_offer: bool,
    web: Option<SocketAddr>,
) {
    let (redirect, refusals) =
        (Arc::new(BrowserRedirect::new(web)), Arc::new(Semaphore::new(REFUSALS)));
    let port = Port { services, redirect, refusals, may_offer };
    loop {
        let Accepted { stream, from, took_last_descriptor } = listener.accept().await;
        if took_last_descriptor {
            port.services.note_refusal(from, CloseReason::Full);
            close::refuse_at_once(&stream, &words(CloseReason::Full));
            continue;
        }
        match port.services.admit(from) {
            Ok(permit) if port.redirect.expects(from) => {
                tokio::spawn(port.clone().greet_unless_browser(stream, permit));
            }
            Ok(permit) => port.greet(stream, permit),
            Err(why) => port.refuse(stream, why),
        }
    }
}

impl Port {
    fn greet(&self, stream: TcpStream, permit: ConnectionPermit) {
        let link = TcpLink::new(stream, self.may_offer, self.redirect.clone());
        tokio::spawn(connection::run(link, self.services.clone(), permit));
    }

    async fn greet_unless_browser(self, stream: TcpStream, permit: ConnectionPermit) {
        match self.redirect.before_greeting(&stream).await {
            Some(response) => close::refuse(stream, &response).await,
            None => self.greet(stream, permit),
        }
    }

    fn refuse(&self, stream: TcpStream, why: CloseReason) {
        let Ok(permit) = self.refusals.clone().try_acquire_owned() else {
            return close::refuse_at_once(&stream, &words(why));
        };
        tokio::spawn(async move {
            close::refuse(stream, &words(why)).await;
            drop(permit);
        });
    }
}

fn words(why: CloseReason) -> String {
    format!("{}\r\n", view::closing_line(why))
}
