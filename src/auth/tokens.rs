//! Resume tokens, with which a browser page gets its session or its name back without keeping
//! a password. A name has at most one, and only its hash is kept.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};
use parking_lot::Mutex;
use sha2::{Digest, Sha256};

use crate::model::Name;

/// How long a token outlives its connection.
const LIFETIME: SignedDuration = SignedDuration::from_mins(30);
/// While a token is in use, the date on its file is renewed this often.
const REFRESH_INTERVAL: SignedDuration = SignedDuration::from_mins(5);
/// Once this many tokens exist, a player gets none, and must log in again after a lost link.
const MAX_TOKENS: usize = 10_000;

/// The tokens that are live. Sessions issue and end them, and the web server looks them up.
///
/// Each is stored as one file, which is named by its hash, holds the player's name, and is dated
/// by its last use. They are not in the database, because deleting a file works even when the disk
/// is full or the database is locked. So no crash can bring back a token that has ended.
pub struct Tokens {
    folder: PathBuf,
    by_name: Mutex<HashMap<Name, Token>>,
}

struct Token {
    hash: String,
    last_used: Timestamp,
    /// The id of the connection that holds it, if that is still open.
    holder: Option<u64>,
}

/// What a valid token entitles a page to.
#[derive(Debug, PartialEq)]
pub struct Claim {
    pub name: Name,
    /// The id of the connection whose session it resumes, if that is still open.
    pub session: Option<u64>,
}

impl Tokens {
    /// Loads the stored tokens. A file that cannot be read is deleted, so its player must log in
    /// again.
    pub fn load(data_folder: &Path) -> Self {
        let (folder, mut by_name) = (data_folder.join("tokens"), HashMap::new());
        let _ = fs::create_dir(&folder);
        for file in fs::read_dir(&folder).into_iter().flatten().flatten() {
            match read(&file).filter(|(name, _)| !by_name.contains_key(name)) {
                Some((name, token)) => drop(by_name.insert(name, token)),
                None => drop(fs::remove_file(file.path())),
            }
        }
        Self { folder, by_name: Mutex::new(by_name) }
    }

    /// Ends the name's earlier token and returns a new one, or `None` if there are too many.
    pub fn issue(&self, name: &Name, connection: u64, now: Timestamp) -> Option<String> {
        self.end(name);
        if self.by_name.lock().len() >= MAX_TOKENS {
            return None;
        }
        let token = format!("{:032x}", rand::random::<u128>());
        let hash = hash(&token);
        // Without its file, the token works until the server stops.
        let _ = fs::write(self.folder.join(&hash), format!("{name}\n{}\n", name.key()));
        let _ = self.set_date(&hash, now);
        let issued = Token { hash, last_used: now, holder: Some(connection) };
        self.by_name.lock().insert(name.clone(), issued);
        Some(token)
    }

    pub fn end_all(&self) {
        let names: Vec<_> = self.by_name.lock().keys().cloned().collect();
        names.iter().for_each(|name| _ = self.end(name));
    }

    pub fn find(&self, token: &str, now: Timestamp) -> Option<Claim> {
        let (hash, by_name) = (hash(token), self.by_name.lock());
        let (name, token) =
            by_name.iter().find(|(_, it)| it.hash == hash && !it.has_expired(now))?;
        Some(Claim { name: name.clone(), session: token.holder })
    }

    /// Notes that the token's connection has ended. Its page may log in with it until it expires.
    pub fn release(&self, name: &Name, connection: u64, now: Timestamp) {
        let mut by_name = self.by_name.lock();
        let Some(token) = by_name.get_mut(name).filter(|it| it.holder == Some(connection)) else {
            return;
        };
        (token.last_used, token.holder) = (now, None);
        let hash = token.hash.clone();
        drop(by_name);
        let _ = self.set_date(&hash, now);
    }

    /// Deletes the name's token, and returns whether it had one.
    pub fn end(&self, name: &Name) -> bool {
        let ended = self.by_name.lock().remove(name);
        ended.map(|token| fs::remove_file(self.folder.join(token.hash))).is_some()
    }

    /// Deletes the tokens that have expired, and renews the dates of those in use.
    pub fn clean_up(&self, now: Timestamp) {
        let (mut by_name, mut renewed) = (self.by_name.lock(), Vec::new());
        let expired: Vec<_> = by_name.extract_if(|_, token| token.has_expired(now)).collect();
        for token in by_name.values_mut().filter(|token| token.holder.is_some()) {
            if now.duration_since(token.last_used) >= REFRESH_INTERVAL {
                token.last_used = now;
                renewed.push(token.hash.clone());
            }
        }
        drop(by_name);
        expired.iter().for_each(|(_, token)| _ = fs::remove_file(self.folder.join(&token.hash)));
        renewed.iter().for_each(|hash| _ = self.set_date(hash, now));
    }

    /// Dates a token's file. It never creates one, so it cannot bring back a token that just ended.
    fn set_date(&self, hash: &str, now: Timestamp) -> io::Result<()> {
        let date = now.try_into().map_err(io::Error::other)?;
        File::options().write(true).open(self.folder.join(hash))?.set_modified(date)
    }
}

impl Token {
    fn has_expired(&self, now: Timestamp) -> bool {
        self.holder.is_none() && now.duration_since(self.last_used) >= LIFETIME
    }
}

fn read(file: &fs::DirEntry) -> Option<(Name, Token)> {
    let text = fs::read_to_string(file.path()).ok()?;
    let (shown, key) = text.strip_suffix('\n')?.split_once('\n')?;
    let last_used = file.metadata().ok()?.modified().ok()?.try_into().ok()?;
    let hash = file.file_name().into_string().ok()?;
    Some((Name::stored(shown, key), Token { hash, last_used, holder: None }))
}

fn hash(token: &str) -> String {
    Sha256::digest(token).iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn minute(number: i64) -> Timestamp {
        Timestamp::from_second(60 * number).unwrap()
    }

    #[test]
    fn a_token_lasts_as_long_as_its_connection_and_half_an_hour_more() {
        let folder = tempfile::tempdir().unwrap();
        let (tokens, ann) = (Tokens::load(folder.path()), "ann".parse().unwrap());
        let token = tokens.issue(&ann, 7, minute(0)).unwrap();
        tokens.release(&ann, 8, minute(1));
        assert_eq!(
            tokens.find(&token, minute(100)),
            Some(Claim { name: ann.clone(), session: Some(7) })
        );
        tokens.release(&ann, 7, minute(100));
        assert_eq!(tokens.find(&token, minute(129)), Some(Claim { name: ann, session: None }));
        assert_eq!(tokens.find(&token, minute(130)), None);
        tokens.clean_up(minute(130));
        assert_eq!(fs::read_dir(&tokens.folder).unwrap().count(), 0);
    }

    #[test]
    fn a_restart_brings_back_no_token_that_has_ended_or_been_unused_for_half_an_hour() {
        let (folder, ann) = (tempfile::tempdir().unwrap(), "ann".parse().unwrap());
        let tokens = Tokens::load(folder.path());
        let token = tokens.issue(&ann, 1, minute(0)).unwrap();
        tokens.clean_up(minute(600));
        let is_found_after_restart =
            |at| Tokens::load(folder.path()).find(&token, minute(at)).is_some();
        assert_eq!([629, 630].map(is_found_after_restart), [true, false]);
        tokens.end(&ann);
        assert!(!is_found_after_restart(601));
    }
}
