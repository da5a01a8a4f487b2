use std::net::SocketAddr;

use serde_json::{Value, json};

use super::{Client, Yore};

/// The host's page's side of its port.
pub struct HostPage {
    pub address: SocketAddr,
    pub secret: String,
}

impl HostPage {
    pub fn of(yore: &Yore) -> Self {
        let link = yore.run_ok("admin page");
        let (address, secret) =
            link.trim().strip_prefix("http://").unwrap().split_once("/#").unwrap();
        Self { address: address.parse().unwrap(), secret: secret.into() }
    }

    /// Returns the status and the body.
    pub fn fetch(&self, (method, path): (&str, &str), host: &str, body: &Value) -> (u16, Vec<u8>) {
        let (mut client, secret, body) =
            (Client::new(self.address), &self.secret, body.to_string());
        let body = if method == "POST" { body.as_str() } else { "" };
        client.send(format!(
            "{method} {path} HTTP/1.0\r\nHost: {host}\r\nAuthorization: Bearer {secret}\r\n\
             Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        ));
        let mut response = Vec::new();
        let _ = std::io::Read::read_to_end(&mut client.stream, &mut response);
        let end = response.windows(4).position(|it| it == b"\r\n\r\n").unwrap();
        (String::from_utf8_lossy(&response[9..12]).parse().unwrap(), response.split_off(end + 4))
    }

    pub fn get(&self, path: &str) -> Vec<u8> {
        let (status, body) = self.fetch(("GET", path), "localhost", &Value::Null);
        assert_eq!(status, 200);
        body
    }

    pub fn overview(&self) -> Value {
        serde_json::from_slice(&self.get("/overview")).unwrap()
    }

    /// Returns the answer, the refusal or the question, under the key that says which it is.
    pub fn ask(&self, request: &Value) -> Value {
        self.agree(request, &Value::Null)
    }

    pub fn agree(&self, request: &Value, asked: &Value) -> Value {
        let call = json!({"request": request, "agreed": asked["question"]["mark"]});
        let (_, body) = self.fetch(("POST", "/request"), "localhost:9", &call);
        let outcome: Value = serde_json::from_slice(&body).unwrap();
        outcome.get("Ok").unwrap_or(&outcome["Err"]).clone()
    }
}
