//! The game port: one task and one codec for each connection.

mod bytes;
#[cfg(any(test, fuzzing))]
pub mod checks;
mod codec;
mod foreign;
mod link;
mod options;
mod scanner;
mod signpost;
#[cfg(test)]
mod tests;

use std::net::SocketAddr;
use std::sync::Arc;

use tokio::net::TcpStream;
use tokio::sync::Semaphore;

use super::descriptors::REFUSALS;
use super::doorway;
use super::listener::{Accepted, Listener};
use crate::driver::{self, Services};
use crate::hub::Ticket;
use crate::model::Closing;
use crate::view;
use link::TcpLink;
use signpost::Signpost;

#[derive(Clone)]
struct Port {
    services: Arc<Services>,
    signpost: Arc<Signpost>,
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
    let (signpost, refusals) = (Arc::new(Signpost::new(web)), Arc::new(Semaphore::new(REFUSALS)));
    let port = Port { services, signpost, refusals, may_offer };
    loop {
        let Accepted { stream, from, is_one_too_many } = listener.accept().await;
        if is_one_too_many {
            port.services.note_refusal(from, Closing::Full);
            doorway::turn_away_at_once(&stream, &words(Closing::Full));
            continue;
        }
        match port.services.admit(from) {
            Ok(ticket) if port.signpost.expects(from) => {
                tokio::spawn(port.clone().greet_unless_browser(stream, ticket));
            }
            Ok(ticket) => port.greet(stream, ticket),
            Err(why) => port.refuse(stream, why),
        }
    }
}

impl Port {
    fn greet(&self, stream: TcpStream, ticket: Ticket) {
        let link = TcpLink::new(stream, self.may_offer, self.signpost.clone());
        tokio::spawn(driver::run(link, self.services.clone(), ticket));
    }

    async fn greet_unless_browser(self, stream: TcpStream, ticket: Ticket) {
        match self.signpost.before_greeting(&stream).await {
            Some(response) => doorway::turn_away(stream, &response).await,
            None => self.greet(stream, ticket),
        }
    }

    fn refuse(&self, stream: TcpStream, why: Closing) {
        let Ok(permit) = self.refusals.clone().try_acquire_owned() else {
            return doorway::turn_away_at_once(&stream, &words(why));
        };
        tokio::spawn(async move {
            doorway::turn_away(stream, &words(why)).await;
            drop(permit);
        });
    }
}

fn words(why: Closing) -> String {
    format!("{}\r\n", view::closing_line(why))
}
