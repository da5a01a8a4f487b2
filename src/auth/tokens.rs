//! Resume tokens, with which a browser page gets its session or its name back without keeping
//! a password. A name has at most one, and only its hash is kept.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::model::accounts::{Device, PasswordHash};
use crate::model::names::Name;

const FOLDER: &str = "tokens";
/// A token outlives its connection by this long.
const LIFETIME: SignedDuration = SignedDuration::from_mins(30);
/// While a token is in use, the date on its file is renewed this often.
const REFRESH_INTERVAL: SignedDuration = SignedDuration::from_mins(5);
/// Once this many tokens exist, a player gets none, and must log in again after a lost link.
const MAX_TOKENS: usize = 10_000;

/// The tokens that are live. Sessions issue and end them, and the web server looks them up.
///
/// Each is stored as one file, which is named by its hash and dated by its last use. They are not
/// in the database, because deleting a file works even when the disk is full or the database is
/// locked. So no crash can bring back a token that has ended.
pub struct Tokens {
    folder: PathBuf,
    live: Mutex<Live>,
    /// Work on the files takes turns, so that a crowd of pages needs only one thread for it.
    files: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct Live {
    by_hash: HashMap<String, Token>,
    hash_of: HashMap<Name, String>,
}

struct Token {
    claim: Claim,
    last_used: Timestamp,
}

/// What a valid token entitles a page to.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub name: Name,
    pub owner: Owner,
    /// The id of the connection whose session it resumes, if that is still open.
    pub session: Option<u64>,
}

/// A digest of what makes an account somebody's: its password's hash, or else its device. A name
/// can pass to another account, but that one has another owner, so an old token does not open it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Owner([u8; 16]);

impl Owner {
    pub fn of(password: Option<&PasswordHash>, device: Device) -> Self {
        Self(match (password, device.secret) {
            (Some(hash), _) => Device::hash_secret(&hash.0),
            (None, Some(secret)) => secret,
            (None, None) => Device::hash_secret(&device.address.to_string()),
        })
    }
}

/// A token's file holds this, as JSON.
#[derive(Serialize, Deserialize)]
struct Contents {
    name: String,
    key: String,
    owner: Owner,
}

impl Tokens {
    /// Loads the stored tokens. A file that cannot be read is deleted, so its player must log in
    /// again.
    pub fn load(data_folder: &Path) -> Self {
        let folder = data_folder.join(FOLDER);
        let _ = fs::create_dir(&folder);
        let mut live = Live::default();
        for file in fs::read_dir(&folder).into_iter().flatten().flatten() {
            match read(&file.path()) {
                Some(token) if !live.hash_of.contains_key(&token.claim.name) => {
                    live.insert(file.file_name().to_string_lossy().into_owned(), token);
                }
                _ => {
                    let _ = fs::remove_file(file.path());
                }
            }
        }
        Self { folder, live: Mutex::new(live), files: tokio::sync::Mutex::default() }
    }

    /// Ends every token of a server that is not running.
    pub fn delete_all(data_folder: &Path) -> io::Result<()> {
        match fs::remove_dir_all(data_folder.join(FOLDER)) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
            removed => removed,
        }
    }

    /// Ends the name's earlier token and returns a new one, or `None` if there are too many. Only
    /// the session that holds the name may call it.
    pub async fn issue(&self, claim: Claim, now: Timestamp) -> Option<String> {
        self.end([&claim.name]).await;
        if self.live.lock().by_hash.len() >= MAX_TOKENS {
            return None;
        }
        let token = format!("{:032x}", rand::random::<u128>());
        let hash = hash(&token);
        let Claim { name, owner, .. } = &claim;
        let contents = Contents { name: name.to_string(), key: name.key().into(), owner: *owner };
        // The file comes first, so that whoever ends the token finds a file to delete. If it cannot
        // be written, the token works until the server stops.
        let write = move |file: &Path| {
            fs::write(file, serde_json::to_vec(&contents)?)?;
            set_date(file, now)
        };
        self.change_files(vec![hash.clone()], write).await;
        self.live.lock().insert(hash, Token { claim, last_used: now });
        Some(token)
    }

    pub fn find(&self, token: &str, now: Timestamp) -> Option<Claim> {
        let hash = hash(token);
        let live = self.live.lock();
        let token = live.by_hash.get(&hash)?;
        if token.has_expired(now) {
            return None;
        }
        Some(token.claim.clone())
    }

    /// Notes that the token's connection has ended. Its page may log in with it until it expires.
    pub async fn release(&self, name: &Name, connection: u64, now: Timestamp) {
        let released = self.live.lock().release(name, connection, now);
        self.change_files(Vec::from_iter(released), move |file| set_date(file, now)).await;
    }

    /// Deletes these names' tokens, and returns whether they had any.
    pub async fn end<'a>(&self, names: impl IntoIterator<Item = &'a Name>) -> bool {
        let mut ended = Vec::new();
        for name in names {
            if let Some(hash) = self.live.lock().remove(name) {
                ended.push(hash);
            }
        }
        let had_any = !ended.is_empty();
        self.change_files(ended, |file| fs::remove_file(file)).await;
        had_any
    }

    pub async fn end_all(&self) {
        let names: Vec<Name> = self.live.lock().hash_of.keys().cloned().collect();
        self.end(&names).await;
    }

    /// Deletes the tokens that have expired, and renews the dates of those in use.
    pub async fn clean_up(&self, now: Timestamp) {
        let expired = self.live.lock().remove_expired(now);
        self.change_files(expired, |file| fs::remove_file(file)).await;
        let renewed = self.live.lock().renew(now);
        self.change_files(renewed, move |file| set_date(file, now)).await;
    }

    /// Applies a change to the files of these hashes, on a thread where it holds up no player.
    async fn change_files(
        &self,
        hashes: Vec<String>,
        change: impl Fn(&Path) -> io::Result<()> + Send + 'static,
    ) {
        if hashes.is_empty() {
            return;
        }
        let folder = self.folder.clone();
        let _turn = self.files.lock().await;
        let changed = tokio::task::spawn_blocking(move || {
            for hash in hashes {
                let _ = change(&folder.join(hash));
            }
        });
        let _ = changed.await;
    }
}

/// Each method that changes tokens returns their hashes, which name their files.
impl Live {
    fn insert(&mut self, hash: String, token: Token) {
        self.hash_of.insert(token.claim.name.clone(), hash.clone());
        self.by_hash.insert(hash, token);
    }

    fn remove(&mut self, name: &Name) -> Option<String> {
        let hash = self.hash_of.remove(name)?;
        self.by_hash.remove(&hash);
        Some(hash)
    }

    fn release(&mut self, name: &Name, connection: u64, now: Timestamp) -> Option<String> {
        let hash = self.hash_of.get(name)?;
        let token = self.by_hash.get_mut(hash)?;
        if token.claim.session != Some(connection) {
            return None;
        }
        token.claim.session = None;
        token.last_used = now;
        Some(hash.clone())
    }

    fn remove_expired(&mut self, now: Timestamp) -> Vec<String> {
        let mut expired = Vec::new();
        for (hash, token) in self.by_hash.extract_if(|_, token| token.has_expired(now)) {
            self.hash_of.remove(&token.claim.name);
            expired.push(hash);
        }
        expired
    }

    fn renew(&mut self, now: Timestamp) -> Vec<String> {
        let mut renewed = Vec::new();
        for (hash, token) in &mut self.by_hash {
            let is_due = now.duration_since(token.last_used) >= REFRESH_INTERVAL;
            if is_due && token.claim.session.is_some() {
                token.last_used = now;
                renewed.push(hash.clone());
            }
        }
        renewed
    }
}

impl Token {
    fn has_expired(&self, now: Timestamp) -> bool {
        self.claim.session.is_none() && now.duration_since(self.last_used) >= LIFETIME
    }
}

fn read(file: &Path) -> Option<Token> {
    let json = fs::read(file).ok()?;
    let Contents { name, key, owner } = serde_json::from_slice(&json).ok()?;
    let modified = file.metadata().ok()?.modified().ok()?;
    let claim = Claim { name: Name::stored(&name, &key), owner, session: None };
    Some(Token { claim, last_used: modified.try_into().ok()? })
}

/// Dates a token's file. It never creates one, so it cannot bring back a token that just ended.
fn set_date(file: &Path, now: Timestamp) -> io::Result<()> {
    let date = now.try_into().map_err(io::Error::other)?;
    File::options().write(true).open(file)?.set_modified(date)
}

fn hash(token: &str) -> String {
    base16ct::lower::encode_string(&Sha256::digest(token))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn minute(number: i64) -> Timestamp {
        Timestamp::from_second(60 * number).unwrap()
    }

    fn ann(session: Option<u64>) -> Claim {
        Claim { name: "ann".parse().unwrap(), owner: Owner([3; 16]), session }
    }

    #[tokio::test]
    async fn a_token_lasts_as_long_as_its_connection_and_half_an_hour_more() {
        let folder = tempfile::tempdir().unwrap();
        let tokens = Tokens::load(folder.path());
        let token = tokens.issue(ann(Some(7)), minute(0)).await.unwrap();
        tokens.release(&ann(None).name, 8, minute(1)).await;
        assert_eq!(tokens.find(&token, minute(100)), Some(ann(Some(7))));
        tokens.release(&ann(None).name, 7, minute(100)).await;
        assert_eq!(tokens.find(&token, minute(129)), Some(ann(None)));
        assert_eq!(tokens.find(&token, minute(130)), None);
        tokens.clean_up(minute(130)).await;
        assert_eq!(fs::read_dir(&tokens.folder).unwrap().count(), 0);
    }

    #[tokio::test]
    async fn a_restart_brings_back_no_token_that_has_ended_or_been_unused_for_half_an_hour() {
        let folder = tempfile::tempdir().unwrap();
        let tokens = Tokens::load(folder.path());
        let token = tokens.issue(ann(Some(1)), minute(0)).await.unwrap();
        tokens.clean_up(minute(600)).await;
        let after_restart = |at| Tokens::load(folder.path()).find(&token, minute(at));
        assert_eq!([629, 630].map(after_restart), [Some(ann(None)), None]);
        tokens.end([&ann(None).name]).await;
        assert_eq!(after_restart(601), None);
    }
}
