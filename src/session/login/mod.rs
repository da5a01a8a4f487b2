//! The prompts for the join code, the name and the password.
//!
//! Every way in ends in [`Login::try_name`], which gathers the [`facts`], has them
//! [decided](decision), and takes the name.

mod decision;
#[cfg(test)]
mod decision_tests;
mod facts;
mod welcome;

use futures_util::FutureExt;

use super::context::Context;
use crate::auth::Claim;
use crate::hub::NameGuard;
use crate::messages::{CloseReason, Message, NameQuestion, PasswordStep, Refusal, Screen};
use crate::model::names::{BadName, Name};
use crate::model::scores::League;
use decision::{Asker, Decision, Facts, Proof, Question, Reason, decide};
use facts::Attempt;
use welcome::{Arrival, welcome};

/// A session's state until it has logged in. The session passes it each line, and replaces it with
/// the `Player` that it returns in the end.
pub(super) struct Login {
    step: Step,
    /// The resume token that a page came with. It is tried once, after any join code.
    token: Option<String>,
    /// A line has been refused or questioned, so the next may be a password that was meant for it.
    has_failed_once: bool,
}

enum Step {
    Code,
    /// The name prompt. Each listed name has been asked about or offered, so giving it proves
    /// something.
    Name(Vec<ExpectedName>),
    Password(Name),
}

/// A name that the player may give next, and what giving it would prove.
struct ExpectedName {
    name: Name,
    proof: Proof,
}

/// What a line before the login leads to, unless it is refused.
pub(super) enum Outcome {
    Asked(Message),
    LoggedIn(Box<Arrival>),
}

impl Login {
    pub fn new(token: Option<String>, cx: &Context) -> Self {
        let needs_code = cx.services.store.controls().join_code.is_some();
        let step = if needs_code { Step::Code } else { Step::Name(Vec::new()) };
        Self { step, token, has_failed_once: false }
    }

    pub fn screen(&self) -> Screen {
        match self.step {
            Step::Code => Screen::Code,
            Step::Name(_) => Screen::Name,
            Step::Password(_) => Screen::Password(PasswordStep::Login),
        }
    }

    /// Greets the client, or logs a page in by its token.
    pub async fn greet(&mut self, cx: &Context) -> Result<Outcome, Refusal> {
        let greeting = Message::Greeting { motd: cx.services.live().motd.clone() };
        match self.step {
            Step::Code => Ok(Outcome::Asked(greeting)),
            _ => self.try_token(greeting, cx).await,
        }
    }

    pub async fn give_code(&mut self, typed: &str, cx: &Context) -> Result<Outcome, Refusal> {
        if let Some(code) = cx.services.store.controls().join_code
            && let Err(refusal) = cx.check_code(&code, typed).await
        {
            return Err(logged(refusal, None, cx));
        }
        self.step = Step::Name(Vec::new());
        self.try_token(Message::AskName, cx).await
    }

    pub async fn give_name(
        &mut self,
        name: Name,
        league: League,
        cx: &Context,
    ) -> Result<Outcome, Refusal> {
        let mut proof = Proof::None;
        if let Step::Name(expected) = &self.step
            && let Some(asked) = expected.iter().find(|asked| asked.name == name)
        {
            proof = asked.proof.clone();
        }
        self.try_name(name, proof, None, league, cx).await
    }

    /// Takes the name from a page that was being asked for its password before a drop.
    pub async fn return_to_password(
        &mut self,
        name: Name,
        cx: &Context,
    ) -> Result<Outcome, Refusal> {
        self.try_name(name, Proof::HadPassword, None, League::People, cx).await
    }

    /// Takes the password. An empty one goes back to the name prompt.
    pub async fn give_password(
        &mut self,
        typed: &str,
        league: League,
        cx: &Context,
    ) -> Result<Outcome, Refusal> {
        let name = match &self.step {
            Step::Password(name) if !typed.is_empty() => name.clone(),
            _ => {
                self.step = Step::Name(Vec::new());
                return Ok(Outcome::Asked(Message::AskName));
            }
        };
        let account = cx.services.store.account(name.clone()).await?;
        let matched = match account.and_then(|account| account.password) {
            Some(hash) => cx.check_password(&name, hash, typed).await,
            None => Ok(None),
        };
        let matched = matched.map_err(|refusal| logged(refusal, Some(&name), cx))?;
        self.try_name(name, Proof::Password(matched), Some(typed), league, cx).await
    }

    /// Drops any question about a name. The page's "Another name" does this by an empty line.
    pub fn withdraw_name(&mut self) {
        if let Step::Name(expected) = &mut self.step {
            expected.clear();
        }
    }

    /// Refuses a line that is no name, and suggests the member who may be meant.
    pub fn refuse_line(&self, why: BadName, bare_letters: &str, cx: &Context) -> Refusal {
        let member = cx.services.store.member_spelled_like(bare_letters);
        logged(bad_name(why, member), None, cx)
    }

    /// Call this with every refusal, whether it comes from here or from the parser.
    pub fn note_refusal(&mut self, refusal: &Refusal) {
        let Step::Name(expected) = &mut self.step else { return };
        if matches!(refusal, Refusal::NoTerminal | Refusal::NoSingleKeys) {
            return;
        }
        self.has_failed_once = true;
        if let Some(offer) = refusal.offer() {
            *expected = vec![ExpectedName { name: offer.clone(), proof: Proof::Meant }];
        }
    }

    /// Ends the token of a page that logs out at the join code's prompt, where it is still untried.
    pub async fn quit(&mut self, cx: &Context) {
        if let Some(token) = self.token.take() {
            cx.services.log_out_page(&token).await;
        }
    }

    /// Logs a page in by its resume token. Any other client is sent `otherwise`.
    async fn try_token(&mut self, otherwise: Message, cx: &Context) -> Result<Outcome, Refusal> {
        let Some(token) = self.token.take() else { return Ok(Outcome::Asked(otherwise)) };
        match cx.services.tokens.find(&token, cx.services.clock.now()) {
            Some(Claim { name, owner, session: None }) => {
                self.try_name(name, Proof::Token(owner), None, League::People, cx).await
            }
            _ => Err(logged(Refusal::WrongToken, None, cx)),
        }
    }

    /// Decides twice. The first pass takes the name, and the second lets the player in. It starts
    /// afresh whenever it has had to wait.
    async fn try_name(
        &mut self,
        name: Name,
        proof: Proof,
        typed_password: Option<&str>,
        league: League,
        cx: &Context,
    ) -> Result<Outcome, Refusal> {
        let hub = &cx.services.hub;
        let attempt = Attempt { name, asker: self.asker(league, cx), proof };
        let mut name_guard: Option<NameGuard> = None;
        let mut is_counted = false;
        loop {
            let holder = if name_guard.is_some() { None } else { hub.find(&attempt.name) };
            let facts = facts::gather(&attempt, holder.as_deref(), cx).await?;
            let name = match (&facts.account, &holder) {
                (Some(account), _) => &account.name,
                (None, Some(holder)) => &holder.name,
                (None, None) => &attempt.name,
            };
            match (decide(&facts), name_guard) {
                // No other login can come between now that this one holds the name.
                (Decision::LetIn, Some(presence)) => {
                    let arrival = welcome(presence, &facts, league, typed_password, cx).await?;
                    return Ok(Outcome::LoggedIn(Box::new(arrival)));
                }
                (Decision::LetIn, None) => {
                    if !is_counted {
                        check_rate(name, &facts, cx)?;
                        is_counted = true;
                    }
                    let taking = hub.take_name(name, &cx.handle, holder.as_deref());
                    // This is `None` if the login had to wait. Either way it is decided again.
                    name_guard = cx.unless_closed(taking.map(Ok)).await?;
                }
                (Decision::Ask(question), name_guard) => {
                    drop(name_guard);
                    return self.ask(name, question, &facts, cx).await.map(Outcome::Asked);
                }
                (Decision::Refuse(reason), name_guard) => {
                    drop(name_guard);
                    return Err(self.refuse(name, reason, &facts, cx).await);
                }
            }
        }
    }

    fn asker(&self, league: League, cx: &Context) -> Asker {
        if league == League::Bots {
            Asker::Script
        } else if cx.is_page {
            Asker::Page
        } else if self.has_failed_once {
            Asker::TerminalAfterFailure
        } else {
            Asker::Terminal
        }
    }

    async fn ask(
        &mut self,
        name: &Name,
        question: Question,
        facts: &Facts,
        cx: &Context,
    ) -> Result<Message, Refusal> {
        let earned = match question {
            Question::Confirm => Proof::Confirmed { was_online: facts.holder.is_some() },
            _ => Proof::Meant,
        };
        let question = match question {
            Question::Password => {
                self.step = Step::Password(name.clone());
                return Ok(Message::AskPassword);
            }
            Question::Repeat => NameQuestion::Repeat,
            Question::Spelling(member) => NameQuestion::Spelling { member },
            Question::Confirm => NameQuestion::Taken {
                stakes: facts::stakes(name, facts, cx).await?,
                free: facts::free_name(name, cx).await,
            },
        };
        let mut expected = vec![ExpectedName { name: name.clone(), proof: earned }];
        if let Some(offer) = question.offer() {
            expected.push(ExpectedName { name: offer.clone(), proof: Proof::Meant });
        }
        self.step = Step::Name(expected);
        self.has_failed_once = true;
        Ok(Message::ConfirmName { name: name.clone(), question: Box::new(question) })
    }

    async fn refuse(
        &mut self,
        name: &Name,
        reason: Reason,
        facts: &Facts,
        cx: &Context,
    ) -> Refusal {
        if reason != Reason::WrongPassword {
            self.step = Step::Name(Vec::new());
        }
        let refusal = match reason {
            Reason::Banned => {
                cx.handle.close(CloseReason::Banned);
                Refusal::Banned
            }
            Reason::BadName(why) => bad_name(why, facts.similar_member.clone()),
            Reason::InUse(why) => {
                Refusal::NameInUse { why, free: facts::free_name(name, cx).await }
            }
            Reason::WrongPassword => Refusal::WrongPassword,
            Reason::NameGone => Refusal::NameGone,
            Reason::WrongToken => Refusal::WrongToken,
        };
        logged(refusal, facts.if_somebodys(name), cx)
    }
}

/// Logins with a password are already slowed by hashing. They skip this limit, so that a flood from
/// the same address cannot lock the owner out.
fn check_rate(name: &Name, facts: &Facts, cx: &Context) -> Result<(), Refusal> {
    if facts.password().is_some() {
        return Ok(());
    }
    let allowed = cx.services.hub.check_may_log_in(cx.handle.address());
    allowed.map_err(|refusal| logged(refusal, facts.if_somebodys(name), cx))
}

fn bad_name(why: BadName, similar_member: Option<Name>) -> Refusal {
    match similar_member {
        Some(member) => Refusal::Misspelled { why, member },
        None => Refusal::BadName(why),
    }
}

/// Counts and logs a refusal, and returns it.
fn logged(refusal: Refusal, name: Option<&Name>, cx: &Context) -> Refusal {
    cx.services.refusals.note_login(name, cx.handle.address(), &refusal);
    refusal
}
