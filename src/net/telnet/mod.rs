//! Serves the telnet port, with one task for each connection.

mod bytes;
mod codec;
mod foreign;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod link;
mod options;
mod redirect;
mod scanner;
#[cfg(test)]
mod tests;

use std::net::SocketAddr;
use std::sync::Arc;

use tokio::net::TcpStream;

use super::close;
use super::listener::Listener;
use crate::connection;
use crate::display::Display;
use crate::hub::ConnectionPermit;
use crate::messages::CloseReason;
use crate::services::Services;
use crate::view;
use link::TcpLink;
use redirect::BrowserRedirect;

/// What all clients of the telnet port share.
#[derive(Clone)]
struct Port {
    services: Arc<Services>,
    redirect: Arc<BrowserRedirect>,
    may_offer: bool,
}

/// Accepts clients until the future is dropped. `may_offer` lets the server start telnet
/// negotiation.
pub async fn serve(
    mut listener: Listener,
    services: Arc<Services>,
    may_offer: bool,
    web: Option<SocketAddr>,
) {
    let port = Port { services, redirect: Arc::new(BrowserRedirect::new(web)), may_offer };
    loop {
        let (stream, permit) = listener.admit(&port.services, refusal).await;
        if port.redirect.expects(permit.handle.address()) {
            tokio::spawn(port.clone().greet_unless_browser(stream, permit));
        } else {
            port.greet(stream, permit);
        }
    }
}

impl Port {
    fn greet(&self, stream: TcpStream, permit: ConnectionPermit) {
        let link = TcpLink::new(stream, self.may_offer, self.redirect.clone());
        tokio::spawn(connection::run(link, Display::lines(), None, self.services.clone(), permit));
    }

    async fn greet_unless_browser(self, stream: TcpStream, permit: ConnectionPermit) {
        match self.redirect.before_greeting(&stream).await {
            Some(response) => close::refuse(stream, response.as_bytes()).await,
            None => self.greet(stream, permit),
        }
    }
}

fn refusal(why: CloseReason) -> Vec<u8> {
    format!("{}\r\n", view::text::closing_line(why)).into()
}
