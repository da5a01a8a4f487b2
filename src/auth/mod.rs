//! Hashes passwords with argon2id on a thread of its own, so that logins never stall play. There is
//! only one such thread, because each hash takes 19 MiB. Addresses take turns to use it.

mod guesses;
mod hasher;
mod tokens;

pub use tokens::{Claim, Owner, Tokens};

use std::net::IpAddr;
use std::time::{Duration, Instant};
use std::{io, thread};

use argon2::Params;
use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};
use unicode_normalization::UnicodeNormalization;

use crate::messages::Refusal;
use crate::model::accounts::PasswordHash;
use crate::model::names::Name;
use crate::tools::FairQueue;
use guesses::{Guesser, Guesses};
use hasher::Hasher;

type Job = Box<dyn FnOnce(&mut Hasher) + Send>;

/// How the password behind a stored hash was spelled.
#[derive(PartialEq)]
pub enum Spelling {
    /// Its accents were composed, as those of every new hash are.
    Composed,
    /// Its accents were not composed. A database that began in format 1 may hold hashes of
    /// passwords exactly as they were typed.
    Other,
}

/// Hashes and checks passwords, checks the join code, and slows down guessing. The server has one,
/// in `Services`. Sessions call it to log in and register, and the host's commands call it to make
/// a temporary password.
pub struct Auth {
    turns: FairQueue,
    queue: mpsc::Sender<Job>,
    guesses: Mutex<Guesses>,
}

impl Auth {
    pub fn start(params: Params) -> io::Result<Self> {
        let (queue, mut jobs) = mpsc::channel::<Job>(1);
        thread::Builder::new().name("yore-auth".into()).spawn(move || {
            let mut hasher = Hasher::new(params);
            while let Some(job) = jobs.blocking_recv() {
                job(&mut hasher);
            }
        })?;
        Ok(Self { turns: FairQueue::default(), queue, guesses: Mutex::default() })
    }

    /// Returns only if the hashing thread ends, which means that it has panicked.
    pub async fn stopped(&self) {
        self.queue.closed().await;
    }

    /// Hashes a password. Accents are composed first (NFC), since keyboards differ in how they send
    /// them.
    pub async fn hash(&self, from: IpAddr, password: &str) -> Result<PasswordHash, Refusal> {
        let password: String = password.nfc().collect();
        self.run(from, move |hasher| hasher.hash(&password)).await?.ok_or(Refusal::Busy)
    }

    /// Returns how the password was spelled when it was hashed, or `None` if it is wrong.
    pub async fn check(
        &self,
        guesser: Guesser,
        hash: PasswordHash,
        password: &str,
    ) -> Result<Option<Spelling>, Refusal> {
        let wait = self.guesses.lock().reserve(&guesser, Instant::now());
        wait_for_turn(wait).await?;
        let mut spellings: Vec<String> =
            vec![password.nfc().collect(), password.into(), password.nfd().collect()];
        spellings.dedup();
        let find = move |hasher: &mut Hasher| {
            spellings.iter().position(|spelling| hasher.matches(spelling, &hash))
        };
        let Some(found) = self.run(guesser.0, find).await? else { return Ok(None) };
        self.guesses.lock().clear(&guesser);
        Ok(Some(if found == 0 { Spelling::Composed } else { Spelling::Other }))
    }

    /// Checks the join code, and slows down guesses as for a password. The right code waits as long
    /// as a wrong one. It neither adds to the count of guesses nor clears it, because a whole room
    /// may share an address.
    pub async fn check_code(&self, from: IpAddr, code: &str, typed: &str) -> Result<(), Refusal> {
        // Guesses at the code are counted under the empty name, which no player can have.
        let guesser = (from, Name::stored("", ""));
        let now = Instant::now();
        if Name::fold(typed.trim()) == Name::fold(code) {
            let wait = self.guesses.lock().wait(&guesser, now);
            return wait_for_turn(wait).await;
        }
        let wait = self.guesses.lock().reserve(&guesser, now);
        wait_for_turn(wait).await?;
        Err(Refusal::WrongCode)
    }

    /// Runs `work` on the hashing thread, when this address has its turn.
    async fn run<T: Send + 'static>(
        &self,
        from: IpAddr,
        work: impl FnOnce(&mut Hasher) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let (answer, answered) = oneshot::channel();
        let job = Box::new(move |hasher: &mut Hasher| {
            if !answer.is_closed() {
                let _ = answer.send(work(hasher));
            }
        });
        let _turn = self.turns.wait(from).await;
        self.queue.send(job).await.map_err(|_| Refusal::Busy)?;
        answered.await.map_err(|_| Refusal::Busy)
    }
}

async fn wait_for_turn(wait: Option<Duration>) -> Result<(), Refusal> {
    tokio::time::sleep(wait.ok_or(Refusal::TooManyGuesses)?).await;
    Ok(())
}
