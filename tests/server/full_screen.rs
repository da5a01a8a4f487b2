//! The full screen by telnet's bytes.

use crate::support::{Yore, assert_has};

const WILL_ECHO_AND_SGA: &[u8] = b"\xff\xfb\x03\xff\xfb\x01";
const WONT_ECHO_OR_SGA: &[u8] = b"\xff\xfc\x03\xff\xfc\x01";

#[test]
fn only_a_client_that_has_proved_to_speak_telnet_gets_it() {
    let yore = Yore::start();
    let mut ann = yore.person("ann");
    assert!(!ann.ask("look").contains("screen"));
    assert_has(&ann.ask("screen on"), "needs telnet, or ssh with a terminal");
    ann.send(b"\xff\xfb\x18\xff\xfa\x18\0XTERM\xff\xf0look\r\n");
    ann.until_bytes(b"to play full screen");
    ann.send("screen on\r\n");
    ann.until_bytes(WILL_ECHO_AND_SGA);
    ann.send(b"\xff\xfd\x03\xff\xfd\x01\xff\xfa\x1f\0\x28\0\x0a\xff\xf0");
    ann.until("This window is 40x10.");
    ann.send("screen off\r\0");
    assert!(!ann.until_bytes(b"\x1b[?1049l").contains(&0xff));
    ann.until_bytes(WONT_ECHO_OR_SGA);
    ann.send("who\r\n");
    assert_has(&String::from_utf8_lossy(&ann.until_bytes(b"online")), "Choose a game");
}
