//! The [`World`](crate::session::World) of one connection: store, hub and auth, joined up.

use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::Date;
use tracing::{Span, info, info_span};

use super::Services;
use crate::game::{Record, Seed};
use crate::hub::{Mail, Seated, Subscription, Ticket, Visitor, Watching};
use crate::model::{
    Account, Board, BoardId, DailyRun, Finished, League, Name, Notice, PasswordHash, Place,
    Progress, Recorded, Refusal, Save, Stats, Summary, Turn,
};
use crate::session::{Accounts, Company, Ledger};

const HISTORY_ROWS: u32 = 10;

pub(super) struct Visit {
    pub services: Arc<Services>,
    seat: Option<Seated>,
    room: Option<Subscription>,
    watching: Option<Watching>,
    ticket: Ticket,
}

impl Visit {
    pub fn new(services: Arc<Services>, ticket: Ticket) -> Self {
        Self { services, seat: None, room: None, watching: None, ticket }
    }

    pub fn visitor(&self) -> &Visitor {
        &self.ticket.visitor
    }

    /// Enter it to log. Kept open, it would cost something on every command.
    pub fn span(&self) -> Span {
        let Visitor { id, address, .. } = self.visitor();
        info_span!("connection", id, from = %address)
    }

    pub fn collect_mail(&mut self) -> Mail {
        let mut mail = Mail::default();
        if let Some(room) = &mut self.room {
            room.collect(&mut mail);
        }
        if let Some(seat) = &self.seat {
            seat.collect(&mut mail);
        }
        if let Some(watching) = &mut self.watching {
            watching.turns.collect(&mut mail);
        }
        mail
    }

    /// The speaker's name, if they may speak now.
    fn take_floor(&self) -> Result<Name, Refusal> {
        let seat = self.seat.as_ref().ok_or(Refusal::OnlyInLobby)?;
        self.services.hub.give_floor(seat).map(|()| seat.name.clone())
    }

    /// A wait for the password thread can be long, and must not hold up a kick or a shutdown.
    async fn unless_dismissed<T>(
        &self,
        wait: impl Future<Output = Result<T, Refusal>>,
    ) -> Result<T, Refusal> {
        tokio::select! {
            outcome = Box::pin(wait) => outcome,
            _ = Box::pin(self.visitor().dismissed()) => Err(Refusal::Busy),
        }
    }
}

impl Accounts for Visit {
    async fn account(&self, name: &Name) -> Result<Option<Account>, Refusal> {
        Ok(self.services.store.account(name.clone()).await?)
    }

    async fn check_password(
        &self,
        name: &Name,
        hash: &PasswordHash,
        typed: &str,
    ) -> Result<(), Refusal> {
        let guesser = (self.visitor().address, name.clone());
        self.unless_dismissed(self.services.auth.check(guesser, hash.clone(), typed.into())).await
    }

    async fn set_password(&self, name: &Name, typed: &str) -> Result<(), Refusal> {
        let hash = self.unless_dismissed(self.services.auth.hash(typed.into())).await?;
        self.services.store.set_password(name.clone(), hash).await?;
        self.span().in_scope(|| info!(%name, "set a password"));
        Ok(())
    }

    async fn sit_down(&mut self, account: &Account) -> Result<(), Refusal> {
        self.seat = Some(self.services.hub.seat(account, &self.ticket.visitor).await?);
        self.span().in_scope(|| info!(name = %account.name, "logged in"));
        Ok(())
    }

    fn stand_up(&mut self) {
        (self.watching, self.room, self.seat) = (None, None, None);
    }
}

impl Ledger for Visit {
    fn now(&self) -> Timestamp {
        self.services.clock.now()
    }

    fn today(&self) -> Date {
        self.services.clock.today()
    }

    fn secret_seed(&self) -> Seed {
        Seed(rand::random())
    }

    async fn daily_run(&self) -> Result<DailyRun, Refusal> {
        let (day, plan, secret) = (self.today(), self.services.daily, self.secret_seed());
        Ok(self.services.store.daily_run(DailyRun { day, plan, secret }).await?)
    }

    async fn progress(&self, name: &Name) -> Result<Progress, Refusal> {
        Ok(self.services.store.progress(name.clone()).await?)
    }

    async fn save(&self, name: &Name, save: Save) -> Result<(), Refusal> {
        Ok(self.services.store.save(name.clone(), save).await?)
    }

    async fn record(&self, finished: Finished) -> Result<Recorded, Refusal> {
        let recorded = self.services.store.record(finished, self.now()).await?;
        if let (Some(name), League::People) = (&recorded.new_leader, recorded.board.league())
            && recorded.board.day().is_none_or(|day| day == self.today())
        {
            let (board, name) = (recorded.board, name.clone());
            self.services.hub.broadcast(Notice::NewLeader { board, name });
        }
        Ok(recorded)
    }

    fn count(&self, turn: &Turn) {
        if let Some(ending) = &turn.ending {
            let (game, mode) = (turn.view.kind().word(), turn.mode.word());
            let labels = [("game", game), ("mode", mode), ("outcome", ending.cause.outcome())];
            self.services.metrics.games.get_or_create(&labels).inc();
        }
    }

    async fn board(&self, id: BoardId, asker: Option<&Name>) -> Result<Board, Refusal> {
        Ok(self.services.store.board(id, asker).await?)
    }

    fn stats(&self, name: &Name) -> Stats {
        self.services.store.stats(name)
    }

    async fn history(&self, name: &Name) -> Result<Vec<Summary>, Refusal> {
        Ok(self.services.store.history(name.clone(), HISTORY_ROWS).await?)
    }

    async fn stored_game(&self, id: i64) -> Result<Option<(Summary, Record)>, Refusal> {
        Ok(self.services.store.stored_game(id).await?)
    }
}

impl Company for Visit {
    fn who(&self, most: usize) -> (Vec<(Name, Place)>, usize) {
        let (seats, others) = self.services.hub.first_seats(most);
        (seats.iter().map(|seat| (seat.name.clone(), seat.place())).collect(), others)
    }

    fn is_online(&self, name: &Name) -> bool {
        self.services.hub.find(name).is_some()
    }

    fn listen(&mut self, on: bool) {
        let Some(seat) = &self.seat else { return };
        seat.set_listening(on);
        let subscribe = || self.services.hub.listen(&seat.visitor);
        self.room = on.then(|| self.room.take().unwrap_or_else(subscribe));
    }

    fn say(&self, text: &str) -> Result<(), Refusal> {
        let from = self.take_floor()?;
        self.services.hub.broadcast(Notice::Said { from, text: text.into() });
        Ok(())
    }

    fn tell(&self, to: &Name, text: &str) -> Result<Name, Refusal> {
        let listener = self.services.hub.find(to).ok_or_else(|| Refusal::NotOnline(to.clone()))?;
        listener.post(Notice::Told { from: self.take_floor()?, text: text.into() })?;
        Ok(listener.name.clone())
    }

    fn watch(
        &mut self,
        player: &Name,
        allowed: impl FnOnce(&Place) -> Result<(), Refusal>,
    ) -> Result<(Name, Place), Refusal> {
        if let Some(Watching { seat, .. }) =
            self.watching.as_ref().filter(|w| w.seat.name == *player)
        {
            let place = seat.place();
            return allowed(&place).map(|()| (seat.name.clone(), place));
        }
        let watcher = self.seat.as_ref().ok_or(Refusal::OnlyInLobby)?;
        let (watching, place) = self.services.hub.watch(player, watcher, allowed)?;
        Ok((self.watching.insert(watching).seat.name.clone(), place))
    }

    fn stop_watching(&mut self) {
        self.watching = None;
    }

    fn show(&self, turn: &Turn) {
        self.seat.iter().for_each(|seat| seat.show(turn));
    }

    fn move_to(&self, place: Place) {
        if let Some(seat) = &self.seat {
            seat.move_to(place);
        }
    }

    fn watchers(&self) -> usize {
        self.seat.as_ref().map_or(0, |seat| seat.watchers())
    }
}
