//! Passwords: argon2id on one thread with a bounded queue, so that logins never stall play.
//! Each hash takes 19 MiB, which rules out a pool.

mod guesses;
mod hasher;

use std::net::IpAddr;
use std::time::Instant;
use std::{io, thread};

use argon2::Params;
use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};

use crate::model::{Name, PasswordHash, Refusal};
use guesses::Guesses;
use hasher::Hasher;

const QUEUE_CAPACITY: usize = 512;

type Job = Box<dyn FnOnce(&mut Hasher) + Send>;

pub struct Auth {
    queue: mpsc::Sender<Job>,
    guesses: Mutex<Guesses>,
}

impl Auth {
    pub fn start(params: Params) -> io::Result<Self> {
        let (queue, mut jobs) = mpsc::channel::<Job>(QUEUE_CAPACITY);
        thread::Builder::new().name("yore-auth".into()).spawn(move || {
            let mut hasher = Hasher::new(params);
            while let Some(job) = jobs.blocking_recv() {
                job(&mut hasher);
            }
        })?;
        Ok(Self { queue, guesses: Mutex::default() })
    }

    pub async fn hash(&self, password: String) -> Result<PasswordHash, Refusal> {
        self.run(move |hasher| hasher.hash(&password)).await?.ok_or(Refusal::Busy)
    }

    pub async fn check(
        &self,
        guesser: (IpAddr, Name),
        hash: PasswordHash,
        password: String,
    ) -> Result<(), Refusal> {
        let wait = self.guesses.lock().reserve(&guesser, Instant::now());
        tokio::time::sleep(wait.ok_or(Refusal::TooManyGuesses)?).await;
        if !self.run(move |hasher| hasher.matches(&password, &hash)).await? {
            return Err(Refusal::WrongPassword);
        }
        self.guesses.lock().clear(&guesser);
        Ok(())
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Hasher) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let (answer, answered) = oneshot::channel();
        let job = Box::new(move |hasher: &mut Hasher| {
            if !answer.is_closed() {
                let _ = answer.send(work(hasher));
            }
        });
        // A full queue is waited for in turn, so that nobody can keep others out by filling it.
        self.queue.send(job).await.map_err(|_| Refusal::Busy)?;
        answered.await.map_err(|_| Refusal::Busy)
    }
}
