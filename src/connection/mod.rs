//! The loop that runs one session, over telnet, SSH or a WebSocket: read, apply, show.
//!
//! Only a connection's own task ever waits on its socket. It reads no more until it has written
//! what it owes, so a client that floods or never reads holds up nobody but itself.

mod deadlines;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
#[cfg(test)]
mod key_tests;
#[cfg(test)]
mod tests;

use std::any::Any;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::time::{Instant, sleep_until, timeout};
use tracing::{Instrument, debug, error, info};

use crate::display::{Display, Intent, Link};
use crate::hub::{ConnectionPermit, Unread};
use crate::messages::{CloseReason, Message, Notice, SharedNotice};
use crate::model::play::SaveStatus;
use crate::services::Services;
use crate::session::{Answer, Context, Session};
use crate::view::Recipient;
use deadlines::Deadlines;

/// Piped lines are answered in batches of this many. Each batch ends with one write and one yield.
const BATCH_LINES: u64 = 16;
const BATCH_BYTES: usize = 8 * 1024;
/// A departing client has this long to read its last message, and as long again to close.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

/// Why the conversation is over.
#[derive(Clone, Copy)]
enum End {
    Quit,
    /// The client closed its side. It is still owed its replies.
    Left,
    Broken,
    Closed(CloseReason),
}

/// One client, from its greeting to its close. It asks the display for the next command, has the
/// session apply it, and gives the answer back to the display. It also keeps the time limits.
struct Connection<L> {
    link: L,
    display: Display,
    session: Session,
    context: Context,
    deadlines: Deadlines,
    /// The wait for input last ended at this time, which is when the lines in hand arrived.
    woken: Instant,
    _permit: ConnectionPermit,
}

/// Serves one connection to its end. `token` is the resume token that a page has come with.
pub fn run<L: Link>(
    link: L,
    display: Display,
    token: Option<String>,
    services: Arc<Services>,
    permit: ConnectionPermit,
) -> impl Future<Output = ()> {
    let deadlines = Deadlines::new(link.opened(), &services.timeouts());
    let context = Context { services, handle: permit.handle.clone(), is_page: display.is_page() };
    let session = Session::new(token, &context);
    let woken = Instant::now();
    let mut connection =
        Connection { link, display, session, context, deadlines, woken, _permit: permit };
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

/// Logs the panic again, since the panic hook's line cannot say whose connection it was.
fn log_panic(panic: &(dyn Any + Send)) {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let cause = formatted.or(panic.downcast_ref::<&str>().copied());
    error!(cause, "this connection's task panicked; no other is affected");
}

// A task is as large as its largest future. The futures that answer, wait and close are boxed, so
// that a connection does not carry them while it waits for input. A test checks the task's size.
impl<L: Link> Connection<L> {
    async fn serve(&mut self) -> Result<std::convert::Infallible, End> {
        let greeting = Box::pin(self.session.greet(&self.context)).await;
        self.reply(greeting)?;
        // This is true if the last batch may have left some input unanswered.
        let mut has_input = false;
        loop {
            if self.display.is_frame_due() {
                self.render(|display, to, link| display.frame(to, link));
            }
            self.flush().await?;
            if has_input {
                // A client that pipes lines gives way to other tasks.
                tokio::task::yield_now().await;
            } else {
                tokio::select! {
                    biased;
                    () = self.link.receive() => {}
                    () = self.context.handle.notified() => {}
                    () = self.deadlines.wait(self.display.deadline()) => {}
                }
                self.woken = Instant::now();
            }
            // Check for notices on every pass, so that neither input nor notices starve the other.
            if self.context.handle.take_news() {
                Box::pin(self.deliver_notices()).await?;
            }
            has_input = self.answer_batch().await?;
            self.meet_deadlines()?;
        }
    }

    /// Answers the inputs that have arrived. Returns whether it stopped before they ran out.
    async fn answer_batch(&mut self) -> Result<bool, End> {
        for _ in 0..BATCH_LINES {
            if self.link.unsent_bytes() >= BATCH_BYTES {
                break;
            }
            let Some(intent) = self.display.read(&mut self.link) else { return Ok(false) };
            self.check_closed()?;
            let answer = match intent {
                Intent::Command(command) => {
                    Box::pin(self.session.apply(command, &self.context)).await
                }
                Intent::Nothing => continue,
                Intent::End => return Err(End::Left),
                Intent::Unintelligible => return Err(End::Closed(CloseReason::Protocol)),
            };
            let outcome = self.reply(answer);
            self.context.services.metrics.count_command(self.woken.elapsed());
            outcome?;
        }
        Ok(true)
    }

    fn reply(&mut self, answer: Answer) -> Result<(), End> {
        let message = answer.unwrap_or_else(Message::Refused);
        self.note_activity();
        self.render(|display, to, link| display.reply(&message, to, link));
        if let Message::Goodbye(_) = message { Err(End::Quit) } else { Ok(()) }
    }

    /// Calls `show` with the display and a description of where the player is now.
    fn render(&mut self, show: impl FnOnce(&mut Display, Recipient, &mut L)) {
        let screen = &self.session.screen();
        let contest = self.session.contest_status(&self.context);
        let name = self.session.name();
        let client = self.link.client();
        let next_step = self.session.next_step(contest.as_ref());
        let to = Recipient {
            screen,
            in_view: self.session.in_view(),
            name,
            client,
            contest: contest.as_ref(),
            next_step,
        };
        show(&mut self.display, to, &mut self.link);
    }

    async fn deliver_notices(&mut self) -> Result<(), End> {
        self.check_closed()?;
        let Unread { missed, mut notices } = self.session.take_notices(&self.context);
        let is_from_watched =
            |notice: &Notice| matches!(notice, Notice::Turn { .. } | Notice::Left(_));
        if notices.iter().any(|shared| is_from_watched(&shared.notice)) {
            self.note_activity();
        }
        if missed > 0 {
            self.context.services.metrics.dropped_notices.inc_by(missed);
            notices.insert(0, SharedNotice::new(Notice::Dropped(missed)));
        }
        // The end of one contest is told before the opening of the next.
        let first_opening = notices.iter().position(|shared| shared.notice.opens_contest());
        let later = notices.split_off(first_opening.unwrap_or(notices.len()));
        for news in self.session.contest_news(&self.context).await {
            notices.push(SharedNotice::new(Notice::Contest(Box::new(news))));
            self.note_activity();
        }
        notices.extend(later);
        if !notices.is_empty() || !self.context.handle.is_link_down() {
            self.render(|display, to, link| display.notices(&notices, to, link));
        }
        Ok(())
    }

    fn meet_deadlines(&mut self) -> Result<(), End> {
        self.save_if_due(self.woken);
        if self.woken < self.deadlines.hang_up {
            return Ok(());
        }
        if self.session.is_waiting_for_others() {
            self.note_activity();
            return Ok(());
        }
        let is_logged_in = self.session.name().is_some();
        Err(End::Closed(if is_logged_in { CloseReason::Idle } else { CloseReason::LoginTimeout }))
    }

    fn save_if_due(&mut self, now: Instant) {
        if self.deadlines.save.is_some_and(|due| due <= now) {
            self.deadlines.save = None;
            // Nobody is told how it went, so there is no need to wait for the disk.
            drop(self.session.save(&self.context));
        }
    }

    async fn flush(&mut self) -> Result<(), End> {
        while self.link.unsent_bytes() > 0 {
            match self.link.write_some().now_or_never() {
                Some(written) => written.map_err(|_| End::Broken)?,
                None => Box::pin(self.wait_for_client()).await?,
            }
        }
        Ok(())
    }

    /// Waits until a blocked write can go on. Meanwhile it still saves the game on time, and stops
    /// for a kick, a takeover or a shutdown.
    async fn wait_for_client(&mut self) -> Result<(), End> {
        let services = self.context.services.clone();
        let _reserved =
            services.hub.output_budget.reserve(&self.context.handle, self.link.unsent_bytes());
        let limit = Instant::now() + services.timeouts().write;
        loop {
            let wake = self.deadlines.save.map_or(limit, |save| save.min(limit));
            tokio::select! {
                biased;
                written = self.link.write_some() => return written.map_err(|_| End::Broken),
                why = self.context.handle.closed() => return Err(End::Closed(why)),
                () = sleep_until(wake) => self.save_if_due(wake),
            }
            if wake == limit {
                return Err(End::Closed(CloseReason::WriteTimeout));
            }
        }
    }

    /// Ends the connection. It hands the game to the store before it frees the name, so that a
    /// newer connection finds every move.
    async fn close(&mut self, end: End) {
        let context = self.context.clone();
        let saved = self.session.save(&context);
        self.deadlines.save = None;
        self.display.leave_full_screen(&mut self.link);
        if let End::Closed(CloseReason::Shutdown) = end {
            // The shutdown may have kept one of their tells from arriving, and they must hear so.
            let Unread { notices, .. } = self.session.take_notices(&context);
            if !notices.is_empty() {
                self.render(|display, to, link| display.notices(&notices, to, link));
            }
        }
        self.log_end(end);
        self.settle_token(end).await;
        self.session.log_out(&context);
        let said_all = match end {
            End::Quit | End::Left => {
                let said_all = self.flush().await.is_ok();
                // A script may take the close to mean that its game is on disk.
                saved.await;
                said_all
            }
            End::Broken => false,
            End::Closed(why) => self.hang_up(why, saved.await).await,
        };
        if said_all {
            let _ = timeout(CLOSE_TIMEOUT, self.link.close()).await;
        }
    }

    /// Tells the client why it is being disconnected. Returns whether to close the link in good
    /// order.
    async fn hang_up(&mut self, why: CloseReason, saved: SaveStatus) -> bool {
        self.context.services.metrics.count_hang_up(why.word());
        self.display.closing(why, saved, &mut self.link);
        let write_all =
            async { while self.link.unsent_bytes() > 0 && self.link.write_some().await.is_ok() {} };
        let is_stalled = why == CloseReason::WriteTimeout;
        let limit = if is_stalled { Duration::ZERO } else { CLOSE_TIMEOUT };
        let is_in_time = timeout(limit, write_all).await.is_ok();
        is_in_time && !is_stalled
    }

    /// A page may log in again by its token after a lost link or a restart, but not after `quit`,
    /// a kick or a takeover.
    async fn settle_token(&mut self, end: End) {
        let Some(name) = self.session.name() else { return };
        let Context { services, handle, .. } = &self.context;
        let may_come_back = match end {
            End::Left | End::Broken => true,
            End::Closed(why) => why.is_passing(),
            End::Quit => false,
        };
        if may_come_back {
            services.tokens.release(name, handle.id, services.clock.now()).await;
        } else {
            services.tokens.end([name]).await;
        }
    }

    fn log_end(&self, end: End) {
        let reason = match end {
            End::Quit | End::Left => "left",
            End::Broken => "link_lost",
            End::Closed(why) => why.word(),
        };
        match self.session.name() {
            Some(name) => info!(%name, reason, "logged out"),
            None => debug!(reason, "closed before a login"),
        }
    }

    fn check_closed(&self) -> Result<(), End> {
        match self.context.handle.close_reason() {
            Some(why) => Err(End::Closed(why)),
            None => Ok(()),
        }
    }

    fn note_activity(&mut self) {
        if self.session.name().is_some() {
            let timeouts = &self.context.services.timeouts();
            self.deadlines.note_activity(timeouts, self.session.has_unsaved_game());
        }
    }
}
