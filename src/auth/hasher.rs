//! Computes argon2id hashes in one reused block of memory. If each hash allocated its own 19 MiB,
//! the process would end up keeping several such blocks.

use argon2::password_hash::phc::{self, Output, ParamsString, Salt};
use argon2::{Algorithm, Argon2, Block, Params, Version};

use crate::model::accounts::PasswordHash;

const ALGORITHM: Algorithm = Algorithm::Argon2id;
const VERSION: Version = Version::V0x13;
/// A stored hash that asks for more than 256 MiB is damaged.
const MAX_BLOCKS: usize = 256 * 1024;

/// Makes and checks password hashes. The thread that `Auth` starts owns the only one.
pub struct Hasher {
    params: Params,
    memory: Vec<Block>,
}

impl Hasher {
    pub fn new(params: Params) -> Self {
        Self { params, memory: Vec::new() }
    }

    pub fn hash(&mut self, password: &str) -> Option<PasswordHash> {
        let salt = Salt::new(&rand::random::<[u8; 16]>()).ok()?;
        let hash = phc::PasswordHash {
            algorithm: ALGORITHM.ident(),
            version: Some(VERSION.into()),
            params: ParamsString::try_from(&self.params).ok()?,
            hash: Some(self.digest(password, &salt, self.params.clone())?),
            salt: Some(salt),
        };
        Some(PasswordHash(hash.to_string()))
    }

    pub fn matches(&mut self, password: &str, stored: &PasswordHash) -> bool {
        let mut compare = || {
            let stored = phc::PasswordHash::new(&stored.0).ok()?;
            let params = Params::try_from(&stored).ok()?;
            let digest = self.digest(password, &stored.salt?, params)?;
            // `Output` compares in constant time.
            Some(digest == stored.hash?)
        };
        compare() == Some(true)
    }

    fn digest(&mut self, password: &str, salt: &Salt, params: Params) -> Option<Output> {
        let blocks = params.block_count();
        if blocks > MAX_BLOCKS {
            return None;
        }
        self.memory.resize(blocks, Block::default());
        let mut digest = [0; Params::DEFAULT_OUTPUT_LEN];
        let argon2 = Argon2::new(ALGORITHM, VERSION, params);
        let password = password.as_bytes();
        argon2
            .hash_password_into_with_memory(password, salt, &mut digest, &mut self.memory)
            .ok()?;
        Output::new(&digest).ok()
    }
}

#[cfg(test)]
mod tests {
    use argon2::{PasswordHasher, PasswordVerifier};

    use super::*;

    #[test]
    fn it_agrees_with_the_crates_own_hashing_both_ways() {
        let (mut hasher, argon2) = (Hasher::new(Params::default()), Argon2::default());
        let ours = hasher.hash("secret").unwrap();
        assert!(
            argon2.verify_password(b"secret", &phc::PasswordHash::new(&ours.0).unwrap()).is_ok()
        );
        assert!(ours != hasher.hash("secret").unwrap(), "each hash has a salt of its own");
        let theirs = PasswordHash(argon2.hash_password(b"secret").unwrap().to_string());
        assert!(hasher.matches("secret", &theirs) && !hasher.matches("Secret", &theirs));
        assert!(!hasher.matches("", &PasswordHash("damaged".into())));
    }
}
