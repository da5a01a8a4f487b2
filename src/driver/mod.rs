//! Runs one session against the store and the hub: the single loop that TCP and WebSocket share.
//!
//! Only a connection's own task ever waits on its socket. It reads no more until it has written
//! what it owes, so a client that floods or never reads holds up nobody but itself.

#[cfg(any(test, fuzzing))]
pub mod checks;
mod deadlines;
mod link;
mod services;
mod speaker;
#[cfg(test)]
mod tests;
mod visit;

pub use deadlines::Timeouts;
pub use link::{Input, Link, Output};
pub use services::{Clock, RefusalLog, Services};

use std::any::Any;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::time::{Instant, sleep_until, timeout};
use tracing::{Instrument, debug, error, info};

use crate::hub::Ticket;
use crate::model::{Closing, Kept, Message, Notice, Posted, Refusal, Reply};
use crate::session::{Accounts, Heard, Session};
use deadlines::Deadlines;
use visit::Visit;

/// Piped lines are answered in batches of this many, with one write and one yield to each.
const BATCH_LINES: u64 = 16;
const BATCH_BYTES: usize = 8 * 1024;
/// How long a client that is being sent away has to take its last words, and then to close.
const PARTING: Duration = Duration::from_secs(2);

/// Why the conversation is over.
#[derive(Clone, Copy)]
enum End {
    /// The client quit or closed its side. It is still owed its replies.
    Left,
    Broken,
    Dismissed(Closing),
}

struct Driver<L> {
    link: L,
    session: Session,
    visit: Visit,
    deadlines: Deadlines,
}

/// Serves one connection to its end.
pub fn run<L: Link>(link: L, services: Arc<Services>, ticket: Ticket) -> impl Future<Output = ()> {
    let deadlines = Deadlines::new(&services.timeouts, ticket.visitor.clone().into());
    let (session, visit) = (Session::new(L::FORMAT), Visit::new(services, ticket));
    let mut driver = Driver { link, session, visit, deadlines };
    async move {
        let outcome = AssertUnwindSafe(driver.converse()).catch_unwind().await;
        let span = driver.visit.span();
        let end = match outcome {
            Ok(Err(end)) => end,
            Err(panic) => {
                span.in_scope(|| log_panic(&*panic));
                End::Dismissed(Closing::Fault)
            }
        };
        Box::pin(driver.part(end).instrument(span)).await;
    }
}

/// Repeats the message, since the panic hook's line cannot say whose connection it was.
fn log_panic(panic: &(dyn Any + Send)) {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let cause = formatted.or(panic.downcast_ref::<&str>().copied());
    error!(cause, "this connection's task panicked; no other is affected");
}

// Futures that are seldom needed are boxed, so that an idle connection does not carry them.
impl<L: Link> Driver<L> {
    async fn converse(&mut self) -> Result<std::convert::Infallible, End> {
        self.say(Message::Greeting { motd: self.visit.services.motd.clone() });
        let mut has_input = false;
        loop {
            self.flush().await?;
            self.deadlines.set_alarm();
            if has_input {
                tokio::task::yield_now().await;
            } else {
                tokio::select! {
                    biased;
                    () = self.link.receive() => {}
                    () = self.visit.visitor().rung() => {}
                }
            }
            // Both are served each time, so neither mail nor input can shut out the other.
            if self.visit.visitor().take_ring() {
                Box::pin(self.answer_bell()).await?;
            }
            has_input = self.answer_batch().await?;
        }
    }

    /// Returns whether it stopped before the input ran out.
    async fn answer_batch(&mut self) -> Result<bool, End> {
        for _ in 0..BATCH_LINES {
            if self.link.backlog() >= BATCH_BYTES {
                break;
            }
            let Some(input) = self.link.take_input() else { return Ok(false) };
            self.check_dismissal()?;
            Box::pin(self.answer(input)).await?;
        }
        Ok(true)
    }

    async fn answer(&mut self, input: Input) -> Result<(), End> {
        let reply = match input {
            Input::Line(line) => self.session.respond(&line, &mut self.visit).await,
            Input::Quit => self.session.quit(&mut self.visit).await,
            Input::TooLong => self.reply(Message::Refused(Refusal::LineTooLong)),
            Input::Interrupt => self.reply(Message::Interrupted),
            Input::Nonsense => return Err(End::Dismissed(Closing::Protocol)),
            Input::End => return Err(End::Left),
        };
        self.visit.services.metrics.commands.inc();
        self.note_activity();
        speaker::reply(&mut self.link, &self.session, &reply);
        if let Message::Goodbye(_) = reply.message { Err(End::Left) } else { Ok(()) }
    }

    async fn answer_bell(&mut self) -> Result<(), End> {
        self.check_dismissal()?;
        if self.session.is_watching() {
            self.note_activity();
        }
        self.deliver_mail();
        if self.deadlines.take_alarm() { self.meet_deadlines().await } else { Ok(()) }
    }

    fn deliver_mail(&mut self) {
        let mail = self.visit.collect_mail();
        let mut notices = Vec::with_capacity(mail.posts.len() + 1);
        if mail.missed > 0 {
            self.visit.services.metrics.dropped_notices.inc_by(mail.missed);
            notices.push(Posted::new(Notice::Dropped(mail.missed)));
        }
        for posted in mail.posts {
            match self.session.hear(&posted.notice, &mut self.visit) {
                Heard::All => notices.push(posted),
                Heard::Instead(notice) => notices.push(Posted::new(notice)),
                Heard::Nothing => {}
            }
        }
        if !notices.is_empty() {
            let screen = self.session.screen(&self.visit);
            speaker::notices(&mut self.link, &self.session, &notices, &screen);
        }
    }

    async fn meet_deadlines(&mut self) -> Result<(), End> {
        self.save_if_due().await;
        if self.deadlines.hang_up <= Instant::now() {
            let why =
                if self.session.name().is_some() { Closing::Idle } else { Closing::LoginTimeout };
            return Err(End::Dismissed(why));
        }
        Ok(())
    }

    async fn save_if_due(&mut self) {
        if self.deadlines.save.take_if(|due| *due <= Instant::now()).is_some() {
            self.session.save(&self.visit).await;
        }
    }

    async fn flush(&mut self) -> Result<(), End> {
        while self.link.backlog() > 0 {
            match self.link.write_some().now_or_never() {
                Some(written) => written.map_err(|_| End::Broken)?,
                None => Box::pin(self.wait_for_reader()).await?,
            }
        }
        Ok(())
    }

    /// A blocked write still gives way to a save, a kick, a takeover or a shutdown.
    async fn wait_for_reader(&mut self) -> Result<(), End> {
        let patience = Instant::now() + self.visit.services.timeouts.write;
        loop {
            let wake = self.deadlines.save.map_or(patience, |save| save.min(patience));
            tokio::select! {
                biased;
                written = self.link.write_some() => return written.map_err(|_| End::Broken),
                why = self.visit.visitor().dismissed() => return Err(End::Dismissed(why)),
                () = sleep_until(wake) => self.save_if_due().await,
            }
            if wake == patience {
                return Err(End::Dismissed(Closing::WriteTimeout));
            }
        }
    }

    /// The game is saved before the name is freed, so a newer connection finds every move.
    async fn part(&mut self, end: End) {
        let kept = self.session.save(&self.visit).await;
        self.deadlines.save = None;
        self.visit.stand_up();
        self.log_parting(end);
        let said_all = match end {
            End::Left => self.flush().await.is_ok(),
            End::Broken => false,
            End::Dismissed(why) => self.send_away(why, kept).await,
        };
        if said_all {
            let _ = timeout(PARTING, self.link.close()).await;
        }
    }

    async fn send_away(&mut self, why: Closing, kept: Kept) -> bool {
        self.visit.services.metrics.hangups.get_or_create(&[("reason", why.word())]).inc();
        speaker::closing(&mut self.link, &self.session, why, kept);
        let write_all =
            async { while self.link.backlog() > 0 && self.link.write_some().await.is_ok() {} };
        let patience = if why == Closing::WriteTimeout { Duration::ZERO } else { PARTING };
        timeout(patience, write_all).await.is_ok() && why != Closing::WriteTimeout
    }

    fn log_parting(&self, end: End) {
        let reason = match end {
            End::Left => "left",
            End::Broken => "link_lost",
            End::Dismissed(why) => why.word(),
        };
        match self.session.name() {
            Some(name) => info!(%name, reason, "logged out"),
            None => debug!(reason, "closed before a login"),
        }
    }

    fn check_dismissal(&self) -> Result<(), End> {
        self.visit.visitor().dismissal().map_or(Ok(()), |why| Err(End::Dismissed(why)))
    }

    fn note_activity(&mut self) {
        if self.session.name().is_some() {
            let timeouts = &self.visit.services.timeouts;
            self.deadlines.note_activity(timeouts, self.session.has_unsaved_game());
        }
    }

    fn reply(&self, message: Message) -> Reply {
        Reply { message, screen: self.session.screen(&self.visit) }
    }

    fn say(&mut self, message: Message) {
        let reply = self.reply(message);
        speaker::reply(&mut self.link, &self.session, &reply);
    }
}
