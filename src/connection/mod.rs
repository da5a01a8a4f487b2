//! Runs one session against the store and the hub: the single loop that TCP and WebSocket share.
//!
//! Only a connection's own task ever waits on its socket. It reads no more until it has written
//! what it owes, so a client that floods or never reads holds up nobody but itself.

#[cfg(any(test, fuzzing))]
pub mod checks;
mod deadlines;
mod link;
mod render;
#[cfg(test)]
mod tests;

pub use link::{Input, Link, Output};

use std::any::Any;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::time::{Instant, sleep_until, timeout};
use tracing::{Instrument, debug, error, info};

use crate::hub::ConnectionPermit;
use crate::model::{CloseReason, Message, Notice, Refusal, Reply, SaveStatus, SharedNotice};
use crate::services::Services;
use crate::session::{Context, Delivery, Session};
use deadlines::Deadlines;

/// Piped lines are answered in batches of this many, with one write and one yield to each.
const BATCH_LINES: u64 = 16;
const BATCH_BYTES: usize = 8 * 1024;
/// How long a client that is being sent away has to take its last words, and then to close.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

/// Why the conversation is over.
#[derive(Clone, Copy)]
enum End {
    /// The client quit or closed its side. It is still owed its replies.
    Left,
    Broken,
    Closed(CloseReason),
}

struct Connection<L> {
    link: L,
    session: Session,
    context: Context,
    deadlines: Deadlines,
}

/// Serves one connection to its end.
pub fn run<L: Link>(
    link: L,
    services: Arc<Services>,
    permit: ConnectionPermit,
) -> impl Future<Output = ()> {
    let deadlines = Deadlines::new(&services.timeouts, permit.handle.clone().into());
    let (session, context) = (Session::new(L::FORMAT), Context::new(services, permit));
    let mut connection = Connection { link, session, context, deadlines };
    async move {
        let outcome = AssertUnwindSafe(connection.serve()).catch_unwind().await;
        let span = connection.context.span();
        let end = match outcome {
            Ok(Err(end)) => end,
            Err(panic) => {
                span.in_scope(|| log_panic(&*panic));
                End::Closed(CloseReason::Fault)
            }
        };
        Box::pin(connection.close(end).instrument(span)).await;
    }
}

/// Repeats the message, since the panic hook's line cannot say whose connection it was.
fn log_panic(panic: &(dyn Any + Send)) {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let cause = formatted.or(panic.downcast_ref::<&str>().copied());
    error!(cause, "this connection's task panicked; no other is affected");
}

// Futures that are seldom needed are boxed, so that an idle connection does not carry them.
impl<L: Link> Connection<L> {
    async fn serve(&mut self) -> Result<std::convert::Infallible, End> {
        self.say(Message::Greeting { motd: self.context.services.motd.clone() });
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
                    () = self.context.handle().notified() => {}
                }
            }
            // Both are served each time, so neither notices nor input can shut out the other.
            if self.context.handle().take_notified() {
                Box::pin(self.handle_notification()).await?;
            }
            has_input = self.answer_batch().await?;
        }
    }

    /// Returns whether it stopped before the input ran out.
    async fn answer_batch(&mut self) -> Result<bool, End> {
        for _ in 0..BATCH_LINES {
            if self.link.unsent_bytes() >= BATCH_BYTES {
                break;
            }
            let Some(input) = self.link.take_input() else { return Ok(false) };
            self.check_closed()?;
            Box::pin(self.answer(input)).await?;
        }
        Ok(true)
    }

    async fn answer(&mut self, input: Input) -> Result<(), End> {
        let reply = match input {
            Input::Line(line) => self.session.respond(&line, &mut self.context).await,
            Input::Quit => self.session.quit(&mut self.context).await,
            Input::TooLong => self.reply(Message::Refused(Refusal::LineTooLong)),
            Input::Interrupt => self.reply(Message::Interrupted),
            Input::Nonsense => return Err(End::Closed(CloseReason::Protocol)),
            Input::End => return Err(End::Left),
        };
        self.context.services.metrics.commands.inc();
        self.note_activity();
        render::reply(&mut self.link, &self.session, &reply);
        if let Message::Goodbye(_) = reply.message { Err(End::Left) } else { Ok(()) }
    }

    async fn handle_notification(&mut self) -> Result<(), End> {
        self.check_closed()?;
        if self.session.is_watching() {
            self.note_activity();
        }
        self.deliver_notices();
        if self.deadlines.take_alarm() { self.meet_deadlines().await } else { Ok(()) }
    }

    fn deliver_notices(&mut self) {
        let unread = self.context.collect_notices();
        let mut notices = Vec::with_capacity(unread.notices.len() + 1);
        if unread.missed > 0 {
            self.context.services.metrics.dropped_notices.inc_by(unread.missed);
            notices.push(SharedNotice::new(Notice::Dropped(unread.missed)));
        }
        for shared in unread.notices {
            match self.session.filter_notice(&shared.notice, &mut self.context) {
                Delivery::All => notices.push(shared),
                Delivery::Instead(notice) => notices.push(SharedNotice::new(notice)),
                Delivery::Nothing => {}
            }
        }
        if !notices.is_empty() {
            let screen = self.session.screen(&self.context);
            render::notices(&mut self.link, &self.session, &notices, &screen);
        }
    }

    async fn meet_deadlines(&mut self) -> Result<(), End> {
        self.save_if_due().await;
        if self.deadlines.hang_up <= Instant::now() {
            let why = if self.session.name().is_some() {
                CloseReason::Idle
            } else {
                CloseReason::LoginTimeout
            };
            return Err(End::Closed(why));
        }
        Ok(())
    }

    async fn save_if_due(&mut self) {
        if self.deadlines.save.take_if(|due| *due <= Instant::now()).is_some() {
            self.session.save(&self.context).await;
        }
    }

    async fn flush(&mut self) -> Result<(), End> {
        while self.link.unsent_bytes() > 0 {
            match self.link.write_some().now_or_never() {
                Some(written) => written.map_err(|_| End::Broken)?,
                None => Box::pin(self.wait_for_reader()).await?,
            }
        }
        Ok(())
    }

    /// A blocked write still gives way to a save, a kick, a takeover or a shutdown.
    async fn wait_for_reader(&mut self) -> Result<(), End> {
        let limit = Instant::now() + self.context.services.timeouts.write;
        loop {
            let wake = self.deadlines.save.map_or(limit, |save| save.min(limit));
            tokio::select! {
                biased;
                written = self.link.write_some() => return written.map_err(|_| End::Broken),
                why = self.context.handle().closed() => return Err(End::Closed(why)),
                () = sleep_until(wake) => self.save_if_due().await,
            }
            if wake == limit {
                return Err(End::Closed(CloseReason::WriteTimeout));
            }
        }
    }

    /// The game is saved before the name is freed, so a newer connection finds every move.
    async fn close(&mut self, end: End) {
        let kept = self.session.save(&self.context).await;
        self.deadlines.save = None;
        self.context.log_out();
        self.log_end(end);
        let said_all = match end {
            End::Left => self.flush().await.is_ok(),
            End::Broken => false,
            End::Closed(why) => self.hang_up(why, kept).await,
        };
        if said_all {
            let _ = timeout(CLOSE_TIMEOUT, self.link.close()).await;
        }
    }

    async fn hang_up(&mut self, why: CloseReason, kept: SaveStatus) -> bool {
        self.context.services.metrics.hangups.get_or_create(&[("reason", why.word())]).inc();
        render::closing(&mut self.link, &self.session, why, kept);
        let write_all =
            async { while self.link.unsent_bytes() > 0 && self.link.write_some().await.is_ok() {} };
        let limit = if why == CloseReason::WriteTimeout { Duration::ZERO } else { CLOSE_TIMEOUT };
        timeout(limit, write_all).await.is_ok() && why != CloseReason::WriteTimeout
    }

    fn log_end(&self, end: End) {
        let reason = match end {
            End::Left => "left",
            End::Broken => "link_lost",
            End::Closed(why) => why.word(),
        };
        match self.session.name() {
            Some(name) => info!(%name, reason, "logged out"),
            None => debug!(reason, "closed before a login"),
        }
    }

    fn check_closed(&self) -> Result<(), End> {
        self.context.handle().close_reason().map_or(Ok(()), |why| Err(End::Closed(why)))
    }

    fn note_activity(&mut self) {
        if self.session.name().is_some() {
            let timeouts = &self.context.services.timeouts;
            self.deadlines.note_activity(timeouts, self.session.has_unsaved_game());
        }
    }

    fn reply(&self, message: Message) -> Reply {
        Reply { message, screen: self.session.screen(&self.context) }
    }

    fn say(&mut self, message: Message) {
        let reply = self.reply(message);
        render::reply(&mut self.link, &self.session, &reply);
    }
}
