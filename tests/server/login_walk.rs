//! A seeded walk that crosses logins from five devices with the host's commands and SIGKILL. Each
//! device takes one step at a time, so the host also acts between a question and its answer.
//!
//! For a long one: `WALK_SEED=2 WALK_STEPS=20000 cargo test --test server login_walk`

use std::collections::BTreeMap;
use std::env;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::support::{Bot, Client, Page, Yore};

const NAMES: [&str; 3] = ["ann", "bob", "cy"];
/// Devices below this number are browsers, and the rest are scripts.
const BROWSERS: usize = 3;
const DEVICES: usize = 5;

/// What the walk knows to be true of a name.
#[derive(Clone, Debug, Default)]
struct Account {
    password: Option<String>,
    entry: Option<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    /// This is `None` if the host entered the name while nobody had it.
    device: Option<usize>,
    is_admitted: bool,
}

type Accounts = BTreeMap<&'static str, Account>;

enum Connection {
    Browser(Box<Page>),
    Script(Bot),
}

#[derive(Default)]
struct Device {
    connection: Option<Connection>,
    /// The name that was last given.
    name: &'static str,
    is_at_password: bool,
    is_logged_in: bool,
    tokens: Vec<Token>,
}

#[derive(Clone)]
struct Token {
    text: Value,
    /// The account had this password when the token was issued.
    password: Option<String>,
    restores: usize,
}

struct Walk {
    yore: Option<Yore>,
    random: ChaCha8Rng,
    devices: [Device; DEVICES],
    accounts: Accounts,
    backup: Option<Accounts>,
    restores: usize,
    passwords: Vec<String>,
    /// Counts what has happened, to show that the walk reaches each case.
    seen: BTreeMap<String, usize>,
}

impl Walk {
    fn yore(&self) -> &Yore {
        self.yore.as_ref().unwrap()
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.random_range(0..choices.len())].clone()
    }

    fn account(&mut self, name: &'static str) -> &mut Account {
        self.accounts.entry(name).or_default()
    }

    fn see(&mut self, what: &str) {
        *self.seen.entry(what.into()).or_default() += 1;
    }

    fn new_password(&mut self) -> String {
        self.passwords.push(format!("secret{}", self.passwords.len()));
        self.passwords.last().unwrap().clone()
    }

    fn holder(&self, name: &str) -> Option<usize> {
        self.devices.iter().position(|device| device.is_logged_in && device.name == name)
    }

    fn disconnect(&mut self, device: usize) {
        let tokens = std::mem::take(&mut self.devices[device].tokens);
        self.devices[device] = Device { tokens, ..Device::default() };
    }

    fn disconnect_holder(&mut self, name: &str) {
        if let Some(device) = self.holder(name) {
            self.disconnect(device);
        }
    }

    fn ask(&mut self, device: usize, line: &str) -> Value {
        match self.devices[device].connection.as_mut().unwrap() {
            Connection::Script(bot) => bot.try_ask(line).unwrap(),
            Connection::Browser(page) => {
                let mut frame = page.ask(line);
                while frame["ok"].is_null() {
                    frame = page.frame();
                }
                frame
            }
        }
    }

    fn step_device(&mut self, device: usize) {
        let Device { connection, is_at_password, is_logged_in, .. } = &self.devices[device];
        match (connection, is_logged_in, is_at_password) {
            (None, ..) => self.connect(device),
            (_, true, _) => self.act(device),
            (_, _, true) => self.give_password(device),
            _ => self.give_name(device),
        }
    }

    fn connect(&mut self, device: usize) {
        let host = device as u8 + 2;
        if device >= BROWSERS {
            let bot = Bot::over(Client::from_host(host, self.yore().address));
            self.devices[device].connection = Some(Connection::Script(bot));
            return;
        }
        let tokens = self.devices[device].tokens.clone();
        let newest = &tokens[tokens.len().saturating_sub(2)..];
        let token = if newest.is_empty() { None } else { Some(self.pick(newest)) };
        let mut offer = format!("yore, device.{device:032}");
        if let Some(token) = &token {
            offer += &format!(", {}", token.text.as_str().unwrap());
        }
        let page = Page::offering(Client::from_host(host, self.yore().web), &offer);
        let greeting = page.greeting.clone();
        self.devices[device].connection = Some(Connection::Browser(Box::new(page)));
        let Some(token) = token else { return };
        let Some(name) = NAMES.into_iter().find(|&name| greeting["name"] == name) else {
            return self.see("token refused");
        };
        assert_eq!(token.restores, self.restores, "a token has outlived a restore");
        assert_eq!(token.password, self.account(name).password, "a token opened {name}");
        self.see("token taken");
        self.devices[device].name = name;
        self.check_login(device, token.password, &greeting);
    }

    fn give_name(&mut self, device: usize) {
        // Giving the same name again answers a question.
        if self.devices[device].name.is_empty() || self.random.random_bool(0.5) {
            self.devices[device].name = self.pick(&NAMES);
        }
        let reply = self.ask(device, self.devices[device].name);
        self.check_login(device, None, &reply);
    }

    fn give_password(&mut self, device: usize) {
        let right = self.account(self.devices[device].name).password.clone();
        let typed = match right.clone() {
            Some(right) if self.random.random_bool(0.9) => right,
            _ => self.pick(&self.passwords.clone()),
        };
        let reply = self.ask(device, &typed);
        assert_eq!(reply["ok"], right == Some(typed.clone()), "{reply}");
        self.see(if right.is_some() { "password asked" } else { "name gone" });
        self.check_login(device, Some(typed), &reply);
    }

    /// Checks a reply to a step of the login. `password` is the one that has been proved.
    fn check_login(&mut self, device: usize, password: Option<String>, reply: &Value) {
        let name = self.devices[device].name;
        let account = self.account(name).clone();
        let is_kept_from_it = account.entry.as_ref().is_some_and(|entry| {
            let is_anothers = entry.device.is_some_and(|own| own != device);
            account.password.is_none() && is_anothers && !entry.is_admitted
        });
        self.devices[device].is_at_password = reply["screen"] == "password";
        if reply["name"].is_null() {
            if is_kept_from_it {
                self.see("entrant kept");
            }
            return;
        }
        assert_eq!(password, account.password, "device {device} got into {name}");
        assert!(!is_kept_from_it, "device {device} got into the entrant {name}: {account:?}");
        self.disconnect_holder(name);
        self.devices[device].is_logged_in = true;
        if let Some(entry) = &mut self.account(name).entry
            && entry.device.replace(device).is_some_and(|own| own != device)
        {
            entry.is_admitted = false;
            self.see("entrant moved");
        }
        self.keep_token(device, reply);
        if reply["screen"] == "password" {
            self.choose_password(device);
        }
    }

    fn keep_token(&mut self, device: usize, reply: &Value) {
        if reply["token"].is_string() {
            let password = self.account(self.devices[device].name).password.clone();
            let token = Token { text: reply["token"].clone(), password, restores: self.restores };
            self.devices[device].tokens.push(token);
        }
    }

    fn choose_password(&mut self, device: usize) {
        let password = self.new_password();
        self.ask(device, &password);
        let reply = self.ask(device, &password);
        assert_eq!(reply["screen"], "lobby");
        self.account(self.devices[device].name).password = Some(password);
        self.keep_token(device, &reply);
    }

    fn act(&mut self, device: usize) {
        let name = self.devices[device].name;
        match self.random.random_range(0..12) {
            0 if self.account(name).password.is_none() => {
                self.ask(device, "register");
                self.choose_password(device);
            }
            0..6 => {
                if self.ask(device, "contest")["ok"] == true {
                    let entry = Entry { device: Some(device), is_admitted: false };
                    self.account(name).entry.get_or_insert(entry);
                }
            }
            6..9 => {
                self.ask(device, "lair");
                self.ask(device, "abandon");
            }
            _ => {
                // The name is free by the time of this reply.
                self.ask(device, "quit");
                self.disconnect(device);
            }
        }
    }

    fn admin(&self, words: &str) -> bool {
        self.yore().run(&format!("admin {words}")).code == 0
    }

    fn step_host(&mut self, step: usize) {
        let name = self.pick(&NAMES);
        match self.random.random_range(0..20) {
            0..3 => {
                let new = self.pick(&NAMES);
                if new != name && self.admin(&format!("rename {name} {new}")) {
                    self.disconnect_holder(name);
                    let account = self.accounts.remove(name).unwrap_or_default();
                    self.accounts.insert(new, account);
                }
            }
            3..6 => {
                self.admin(&format!("forget {name} --yes"));
                self.disconnect_holder(name);
                self.accounts.remove(name);
            }
            6 => {
                let password = self.new_password();
                if self.admin(&format!("reset-password {name} --temporary={password}")) {
                    self.disconnect_holder(name);
                    self.account(name).password = Some(password);
                }
            }
            7..11 => self.admit(name),
            11 => {
                self.admin("contest cancel --yes");
                for account in self.accounts.values_mut() {
                    account.entry = None;
                }
                self.admin(&format!("contest open C{step}"));
            }
            12 | 13 => {
                self.yore().run_ok("backup --force friday.db");
                self.backup = Some(self.accounts.clone());
            }
            kind => self.kill(kind < 16),
        }
    }

    fn admit(&mut self, name: &'static str) {
        assert!(self.admin(&format!("contest admit {name}")));
        let device = self.holder(name);
        match &mut self.account(name).entry {
            Some(entry) => entry.is_admitted = true,
            none => *none = Some(Entry { device, is_admitted: device.is_none() }),
        }
    }

    fn kill(&mut self, should_restore: bool) {
        let mut yore = self.yore.take().unwrap();
        yore.kill();
        if should_restore && let Some(backup) = &self.backup {
            yore.run_ok("restore friday.db");
            self.accounts = backup.clone();
            self.restores += 1;
        }
        self.yore = Some(yore.restart());
        for device in 0..DEVICES {
            self.disconnect(device);
        }
    }
}

#[test]
fn nobody_gets_into_a_name_that_is_not_theirs() {
    let setting = |name, usual| env::var(name).map_or(usual, |text| text.parse().unwrap());
    let mut walk = Walk {
        yore: Some(Yore::start()),
        random: ChaCha8Rng::seed_from_u64(setting("WALK_SEED", 1)),
        devices: Default::default(),
        accounts: Accounts::new(),
        backup: None,
        restores: 0,
        passwords: Vec::new(),
        seen: BTreeMap::new(),
    };
    walk.admin("contest open First");
    for step in 0..setting("WALK_STEPS", 1500) as usize {
        if walk.random.random_bool(0.12) {
            walk.step_host(step);
        } else {
            let device = walk.random.random_range(0..DEVICES);
            walk.step_device(device);
        }
    }
    assert_eq!(walk.seen.len(), 6, "{:?}", walk.seen);
}
