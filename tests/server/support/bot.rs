use std::collections::VecDeque;
use std::io::Write;
use std::net::SocketAddr;

use serde_json::Value;

use super::Client;

/// A client in JSON mode.
pub struct Bot {
    pub client: Client,
    /// Objects that came while it waited for a reply.
    pub unasked: VecDeque<Value>,
}

impl Bot {
    pub fn over(mut client: Client) -> Self {
        client.send("json\n");
        client.until("\"protocol\":1");
        client.until("\n");
        Self { client, unasked: VecDeque::new() }
    }

    pub fn named(address: SocketAddr, name: &str) -> Self {
        let mut bot = Self::over(Client::new(address));
        bot.ask(name);
        bot
    }

    pub fn listening(mut self) -> Self {
        self.ask("notices on");
        self
    }

    pub fn read(&mut self) -> Option<Value> {
        Some(serde_json::from_slice(&self.client.through_any(&[b"\n"])?).unwrap())
    }

    /// `None` if the connection ends first.
    pub fn try_ask(&mut self, line: &str) -> Option<Value> {
        self.client.stream.write_all(format!("{line}\n").as_bytes()).ok()?;
        loop {
            match self.read()? {
                reply if reply["type"] == "reply" => return Some(reply),
                other => self.unasked.push_back(other),
            }
        }
    }

    #[track_caller]
    pub fn ask(&mut self, line: &str) -> Value {
        let reply = self.try_ask(line).unwrap();
        assert_eq!(reply["ok"], true, "{line}: {reply}");
        reply
    }

    /// The error's code.
    #[track_caller]
    pub fn refused(&mut self, line: &str) -> String {
        let reply = self.try_ask(line).unwrap();
        assert!(reply["ok"] == false && reply["error"]["message"].is_string(), "{line}: {reply}");
        reply["error"]["code"].as_str().unwrap().into()
    }

    #[track_caller]
    pub fn notice(&mut self) -> Value {
        self.unasked.pop_front().or_else(|| self.read()).unwrap()
    }

    /// Reads to the close, and returns the reason that the server gave.
    #[track_caller]
    pub fn closing(&mut self) -> Value {
        let rest: Vec<_> = std::iter::from_fn(|| self.read()).collect();
        let last = rest.last().or(self.unasked.back()).unwrap();
        assert_eq!(last["type"], "closing");
        last["reason"].clone()
    }

    /// Plays on at random from a reply, and returns every reply up to the result.
    pub fn play_on(&mut self, reply: Value) -> Option<Vec<Value>> {
        let mut replies = vec![reply];
        while let Some(actions) = replies.last()?["actions"].as_array() {
            let is_move = |action: &&str| !action.starts_with("cast");
            let moves: Vec<_> = actions.iter().filter_map(Value::as_str).filter(is_move).collect();
            let reply = self.try_ask(moves[rand::random_range(0..moves.len())])?;
            replies.push(reply);
        }
        Some(replies)
    }

    pub fn play(&mut self, game: &str) -> Option<Vec<Value>> {
        let opening = self.try_ask(game)?;
        self.play_on(opening)
    }

    /// Plays ranked lairs until one is won, and returns its result.
    pub fn win_lair(&mut self) -> Value {
        let results = std::iter::repeat_with(|| self.play("lair").unwrap().pop().unwrap());
        results.map(|reply| reply["result"].clone()).find(|it| it["outcome"] == "won").unwrap()
    }

    /// Paces beside the start of a ranked quest for 10,000 turns, and returns its result.
    pub fn play_longest_quest(&mut self) -> Value {
        loop {
            let mut reply = self.ask("quest");
            while reply["screen"] == "quest" && reply["state"]["fight"].is_null() {
                reply = self.ask(&if reply["state"]["y"] == 0 { "ws" } else { "sw" }.repeat(10));
            }
            match reply.get("result") {
                Some(result) => return result.clone(),
                None => drop(self.ask("abandon")),
            }
        }
    }

    /// Starts a game, gives it up, and returns its result.
    pub fn lose(&mut self, game: &str) -> Value {
        self.ask(game);
        self.ask("abandon")["result"].take()
    }

    pub fn register(&mut self, password: &str) {
        self.ask("register");
        self.ask(password);
        assert_eq!(self.ask(password)["screen"], "lobby");
    }
}
