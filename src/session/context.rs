//! All that one session needs from outside itself: store, hub and auth, joined up.

use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::Date;
use tracing::{Span, info, info_span};

use crate::game::{Record, Seed};
use crate::hub::{ConnectionHandle, ConnectionPermit, NameGuard, Subscription, Unread, Watching};
use crate::model::{
    Account, Board, BoardId, DailyRun, Finished, League, Name, Notice, PasswordHash, Place,
    Progress, Recorded, Refusal, Save, Stats, Summary, Turn,
};
use crate::services::Services;

const HISTORY_ROWS: u32 = 10;

pub struct Context {
    pub services: Arc<Services>,
    presence: Option<NameGuard>,
    chat: Option<Subscription>,
    watching: Option<Watching>,
    permit: ConnectionPermit,
}

impl Context {
    pub fn new(services: Arc<Services>, permit: ConnectionPermit) -> Self {
        Self { services, presence: None, chat: None, watching: None, permit }
    }

    pub fn handle(&self) -> &ConnectionHandle {
        &self.permit.handle
    }

    /// Enter it to log. Kept open, it would cost something on every command.
    pub fn span(&self) -> Span {
        let ConnectionHandle { id, address, .. } = self.handle();
        info_span!("connection", id, from = %address)
    }

    pub fn collect_notices(&mut self) -> Unread {
        let mut unread = Unread::default();
        if let Some(chat) = &mut self.chat {
            chat.collect(&mut unread);
        }
        if let Some(presence) = &self.presence {
            presence.collect(&mut unread);
        }
        if let Some(watching) = &mut self.watching {
            watching.turns.collect(&mut unread);
        }
        unread
    }

    /// The player's name, if they may speak now.
    fn check_may_speak(&self) -> Result<Name, Refusal> {
        let presence = self.presence.as_ref().ok_or(Refusal::OnlyInLobby)?;
        self.services.hub.check_may_speak(presence).map(|()| presence.name.clone())
    }

    /// A wait for the password thread can be long, and must not hold up a kick or a shutdown.
    async fn unless_closed<T>(
        &self,
        wait: impl Future<Output = Result<T, Refusal>>,
    ) -> Result<T, Refusal> {
        tokio::select! {
            outcome = Box::pin(wait) => outcome,
            _ = Box::pin(self.handle().closed()) => Err(Refusal::Busy),
        }
    }

    pub async fn account(&self, name: &Name) -> Result<Option<Account>, Refusal> {
        Ok(self.services.store.account(name.clone()).await?)
    }

    pub async fn check_password(
        &self,
        name: &Name,
        hash: &PasswordHash,
        typed: &str,
    ) -> Result<(), Refusal> {
        let guesser = (self.handle().address, name.clone());
        self.unless_closed(self.services.auth.check(guesser, hash.clone(), typed.into())).await
    }

    pub async fn set_password(&self, name: &Name, typed: &str) -> Result<(), Refusal> {
        let hash = self.unless_closed(self.services.auth.hash(typed.into())).await?;
        self.services.store.set_password(name.clone(), hash).await?;
        self.span().in_scope(|| info!(%name, "set a password"));
        Ok(())
    }

    pub async fn log_in(&mut self, account: &Account) -> Result<(), Refusal> {
        self.presence = Some(self.services.hub.log_in(account, &self.permit.handle).await?);
        self.span().in_scope(|| info!(name = %account.name, "logged in"));
        Ok(())
    }

    pub fn log_out(&mut self) {
        (self.watching, self.chat, self.presence) = (None, None, None);
    }

    pub fn now(&self) -> Timestamp {
        self.services.clock.now()
    }

    pub fn today(&self) -> Date {
        self.services.clock.today()
    }

    pub fn secret_seed(&self) -> Seed {
        Seed(rand::random())
    }

    pub async fn daily_run(&self) -> Result<DailyRun, Refusal> {
        let (day, plan, secret) = (self.today(), self.services.daily, self.secret_seed());
        Ok(self.services.store.daily_run(DailyRun { day, plan, secret }).await?)
    }

    pub async fn progress(&self, name: &Name) -> Result<Progress, Refusal> {
        Ok(self.services.store.progress(name.clone()).await?)
    }

    pub async fn save(&self, name: &Name, save: Save) -> Result<(), Refusal> {
        Ok(self.services.store.save(name.clone(), save).await?)
    }

    pub async fn record(&self, finished: Finished) -> Result<Recorded, Refusal> {
        let recorded = self.services.store.record(finished, self.now()).await?;
        if let (Some(name), League::People) = (&recorded.new_leader, recorded.board.league())
            && recorded.board.day().is_none_or(|day| day == self.today())
        {
            let (board, name) = (recorded.board, name.clone());
            self.services.hub.broadcast(Notice::NewLeader { board, name });
        }
        Ok(recorded)
    }

    pub fn count(&self, turn: &Turn) {
        if let Some(ending) = &turn.ending {
            let (game, mode) = (turn.view.kind().word(), turn.mode.word());
            let labels = [("game", game), ("mode", mode), ("outcome", ending.cause.outcome())];
            self.services.metrics.games.get_or_create(&labels).inc();
        }
    }

    pub async fn board(&self, id: BoardId, asker: Option<&Name>) -> Result<Board, Refusal> {
        Ok(self.services.store.board(id, asker).await?)
    }

    pub fn stats(&self, name: &Name) -> Stats {
        self.services.store.stats(name)
    }

    pub async fn history(&self, name: &Name) -> Result<Vec<Summary>, Refusal> {
        Ok(self.services.store.history(name.clone(), HISTORY_ROWS).await?)
    }

    pub async fn stored_game(&self, id: i64) -> Result<Option<(Summary, Record)>, Refusal> {
        Ok(self.services.store.stored_game(id).await?)
    }

    pub fn who(&self, most: usize) -> (Vec<(Name, Place)>, usize) {
        let (players, others) = self.services.hub.first_players(most);
        (players.iter().map(|presence| (presence.name.clone(), presence.place())).collect(), others)
    }

    pub fn is_online(&self, name: &Name) -> bool {
        self.services.hub.find(name).is_some()
    }

    pub fn listen(&mut self, on: bool) {
        let Some(presence) = &self.presence else { return };
        presence.set_listening(on);
        let subscribe = || self.services.hub.listen(&presence.handle);
        self.chat = on.then(|| self.chat.take().unwrap_or_else(subscribe));
    }

    pub fn say(&self, text: &str) -> Result<(), Refusal> {
        let from = self.check_may_speak()?;
        self.services.hub.broadcast(Notice::Said { from, text: text.into() });
        Ok(())
    }

    pub fn tell(&self, to: &Name, text: &str) -> Result<Name, Refusal> {
        let listener = self.services.hub.find(to).ok_or_else(|| Refusal::NotOnline(to.clone()))?;
        listener.post(Notice::Told { from: self.check_may_speak()?, text: text.into() })?;
        Ok(listener.name.clone())
    }

    pub fn watch(
        &mut self,
        player: &Name,
        allowed: impl FnOnce(&Place) -> Result<(), Refusal>,
    ) -> Result<(Name, Place), Refusal> {
        if let Some(Watching { presence, .. }) =
            self.watching.as_ref().filter(|w| w.presence.name == *player)
        {
            let place = presence.place();
            return allowed(&place).map(|()| (presence.name.clone(), place));
        }
        let watcher = self.presence.as_ref().ok_or(Refusal::OnlyInLobby)?;
        let (watching, place) = self.services.hub.watch(player, watcher, allowed)?;
        Ok((self.watching.insert(watching).presence.name.clone(), place))
    }

    pub fn stop_watching(&mut self) {
        self.watching = None;
    }

    pub fn show(&self, turn: &Turn) {
        self.presence.iter().for_each(|presence| presence.show(turn));
    }

    pub fn move_to(&self, place: Place) {
        if let Some(presence) = &self.presence {
            presence.move_to(place);
        }
    }

    pub fn watchers(&self) -> usize {
        self.presence.as_ref().map_or(0, |presence| presence.watchers())
    }
}
