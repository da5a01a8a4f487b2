//! Passwords: argon2id on one thread with a bounded queue, so that logins never stall play.
//! Each hash takes 19 MiB, which rules out a pool.

mod guesses;

use std::net::IpAddr;
use std::time::Instant;
use std::{io, thread};

use argon2::Argon2;
use argon2::password_hash::{PasswordHasher, PasswordVerifier, phc};
use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};

use crate::model::{Name, PasswordHash, Refusal};
use guesses::Guesses;

const QUEUE: usize = 512;

type Job = Box<dyn FnOnce(&Argon2) + Send>;

pub struct Auth {
    queue: mpsc::Sender<Job>,
    guesses: Mutex<Guesses>,
}

impl Auth {
    pub fn start(argon2: Argon2<'static>) -> io::Result<Self> {
        let (queue, mut jobs) = mpsc::channel::<Job>(QUEUE);
        thread::Builder::new().name("yore-auth".into()).spawn(move || {
            while let Some(job) = jobs.blocking_recv() {
                job(&argon2);
            }
        })?;
        Ok(Self { queue, guesses: Mutex::default() })
    }

    pub async fn hash(&self, password: String) -> Result<PasswordHash, Refusal> {
        let hash = self.run(move |argon2| argon2.hash_password(password.as_bytes())).await?;
        hash.map(|hash| PasswordHash(hash.to_string())).map_err(|_| Refusal::Busy)
    }

    pub async fn check(
        &self,
        guesser: (IpAddr, Name),
        PasswordHash(hash): PasswordHash,
        password: String,
    ) -> Result<(), Refusal> {
        let wait = self.guesses.lock().book(&guesser, Instant::now());
        tokio::time::sleep(wait.ok_or(Refusal::TooManyGuesses)?).await;
        let matches = move |argon2: &Argon2| {
            phc::PasswordHash::new(&hash)
                .is_ok_and(|hash| argon2.verify_password(password.as_bytes(), &hash).is_ok())
        };
        if !self.run(matches).await? {
            return Err(Refusal::WrongPassword);
        }
        self.guesses.lock().forgive(&guesser);
        Ok(())
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Argon2) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let (answer, answered) = oneshot::channel();
        let job = Box::new(move |argon2: &Argon2| {
            if !answer.is_closed() {
                let _ = answer.send(work(argon2));
            }
        });
        self.queue.try_send(job).map_err(|_| Refusal::Busy)?;
        answered.await.map_err(|_| Refusal::Busy)
    }
}
