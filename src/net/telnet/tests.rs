use bytes::BytesMut;
use proptest::prelude::*;
use tokio_util::codec::Decoder;

use super::codec::{Codec, Decoded};
use super::fuzzing::{check_codec, decode};
use crate::display::{Input, Typing};
use crate::game::tests::seeded;
use crate::tools::{Line, MAX_LINE_BYTES};

const OFFER: &[u8] = b"\xff\xfd\x18\xff\xfd\x1f\xff\xfb\x19";
const WILL_ECHO: &[u8] = b"\xff\xfb\x01";
const WONT_ECHO: &[u8] = b"\xff\xfc\x01";

fn line(bytes: impl AsRef<[u8]>) -> Decoded {
    Decoded::Input(Input::Line(Line::clean(bytes.as_ref())))
}

/// Checks the frames for every size of read.
#[track_caller]
fn assert_frames(bytes: &[u8], frames: &[Decoded]) {
    for size in 1..=bytes.len().min(40) {
        assert_eq!(decode(&mut Codec::new(true), bytes.chunks(size)).0, frames, "reads of {size}");
    }
}

fn answers(codec: &mut Codec, bytes: &[u8]) -> Vec<u8> {
    decode(codec, [bytes]).1
}

fn typed_by_hand(may_offer: bool) -> Codec {
    let mut codec = Codec::new(may_offer);
    codec.note_human_pace();
    codec
}

fn prompt(codec: &mut Codec, typing: Typing) -> Vec<u8> {
    let mut out = Vec::new();
    codec.expect(typing, &mut out);
    out.push(b'>');
    codec.mark_prompt(&mut out);
    out
}

#[test]
fn each_of_the_four_line_endings_ends_one_line() {
    assert_frames(b"a\nb\r\nc\r\0d\re\r\r\n\n", &["a", "b", "c", "d", "e", "", ""].map(line));
}

#[test]
fn a_line_that_arrives_whole_has_the_same_limit() {
    let longest = "x".repeat(MAX_LINE_BYTES);
    let bytes = format!("bob\n{longest}\n{longest}x\r\nlook\r\n\n");
    let frames = decode(&mut Codec::new(true), [bytes.as_bytes()]).0;
    let too_long = Decoded::Input(Input::TooLong);
    assert_eq!(frames, [line("bob"), line(&longest), too_long, line("look"), line("")]);
}

#[test]
fn a_bare_cr_is_answered_at_once() {
    let frame = Codec::new(true).decode(&mut BytesMut::from("look\r")).unwrap();
    assert_eq!(frame, Some(line("look")));
}

#[test]
fn a_last_line_needs_no_ending() {
    assert_frames(b"bob\nlook", &[line("bob"), line("look")]);
}

#[test]
fn telnet_commands_are_no_part_of_a_line() {
    assert_frames(b"\xff\xfb\x1fbob\n", &[line("bob")]);
    assert_frames(b"b\xff\xf1o\xff\xfa\x63\n\xff\xff\xf0\xff\xf0b\r\xff\xf1\n", &[line("bob")]);
    assert_frames(b"\xff\xff \xffa\xff\n", &[line(b"\xff a")]);
}

#[test]
fn a_window_size_is_read_whether_or_not_255_is_doubled() {
    let sizes: [(&[u8], u16); 5] = [
        (b"\0\xff\xff\0\x32", 255),
        (b"\0\xff\0\x32", 255),
        (b"\0\x50\0\xff\xff", 80),
        (b"\0\x50\0\xff", 80),
        (b"\0\xf0\0\xf0", 240),
    ];
    for (size, columns) in sizes {
        let (bytes, mut codec) =
            ([b"\xff\xfa\x1f", size, b"\xff\xf0ok\n"].concat(), Codec::new(true));
        assert_eq!(decode(&mut codec, bytes.chunks(1)).0, [line("ok")]);
        assert_eq!(codec.terminal().columns, Some(columns));
    }
}

#[test]
fn a_subnegotiation_without_an_end_is_nonsense() {
    for filler in [b'x', 0xff] {
        let bytes = [&b"\xff\xfa\x18"[..], &vec![filler; 1 << 20]].concat();
        let (frames, _) = decode(&mut Codec::new(true), bytes.chunks(100));
        assert_eq!(frames[0], Decoded::Input(Input::Unintelligible));
    }
}

#[test]
fn editing_keys_and_foreign_encodings_give_the_line_that_was_meant() {
    let spellings: [&[u8]; 6] = [
        b"lx\x08ook\r\n",
        b"lx\x7fook\n",
        b"\x1b[Alook\n",
        b"\xef\xbb\xbflook\n",
        b"lx\xff\xf7ook\n",
        b"oops\xff\xf8look\n",
    ];
    spellings.iter().for_each(|bytes| assert_frames(bytes, &[line("look")]));
    assert_frames(b"caf\xe9\nlook\n", &[line(b"caf\xe9"), line("look")]);
}

#[test]
fn ctrl_d_quits_only_on_an_empty_line() {
    assert_frames(b"\x04", &[Decoded::Input(Input::Quit)]);
    assert_frames(b"\xff\xec", &[Decoded::Input(Input::Quit)]);
    assert_frames(b"lo\x04\xff\xecok\n", &[line("look")]);
}

#[test]
fn ctrl_c_ctrl_z_and_ctrl_backslash_drop_the_line_and_get_their_timing_mark() {
    for key in [0xf4, 0xed, 0xee, 0xf3] {
        let bytes = [b'l', b'o', 0xff, key, 0xff, 0xfd, 0x06, b'x', b'\n'];
        let decoded = decode(&mut Codec::new(true), [&bytes[..]]);
        assert_eq!(
            decoded,
            (vec![Decoded::Input(Input::Interrupt), line("x")], b"\xff\xfc\x06".into())
        );
    }
}

#[test]
fn a_long_line_is_refused_once_and_the_next_one_runs() {
    let fits = "x".repeat(1024);
    assert_frames(format!("{fits}\r\n").as_bytes(), &[line(&fits)]);
    for excess in [1, 5000] {
        let bytes = format!("{fits}{}\r\nlook\n", "y".repeat(excess));
        assert_frames(bytes.as_bytes(), &[Decoded::Input(Input::TooLong), line("look")]);
    }
}

#[test]
fn other_protocols_are_known_by_their_opening() {
    let first = |bytes: &[u8]| decode(&mut Codec::new(true), [bytes]).0.remove(0);
    let long = format!("POST /{} HTTP/1.1\r\n", "a".repeat(2000));
    for request in ["POST / HTTP/1.1\r\n", "PRI * HTTP/2.0\r\n", &long] {
        assert_eq!(first(request.as_bytes()), Decoded::HttpRequest);
    }
    for opening in
        ["SSH-2.0-x\r\n", "\x16\x03\x01", "*1\r\n", "OPTIONS * RTSP/1.0\r\n", "\0\0\0\x08"]
    {
        assert_eq!(first(opening.as_bytes()), Decoded::Input(Input::Unintelligible), "{opening:?}");
    }
    assert_frames(b"GET\nsay GET / HTTP/1.1\n", &[line("GET"), line("say GET / HTTP/1.1")]);
}

#[test]
fn telnet_is_offered_once_to_a_first_line_typed_by_hand_in_telnet() {
    for bytes in [&b"ann\r\nlook\r\n"[..], b"ann\r\0"] {
        assert_eq!(decode(&mut typed_by_hand(true), bytes.chunks(1)).1, OFFER);
        assert_eq!(answers(&mut typed_by_hand(false), bytes), b"");
        assert_eq!(answers(&mut Codec::new(true), bytes), b"", "a script's pace");
    }
    for bytes in [&b"ann\nlook\r\n"[..], b"ann\rlook\r\n", b" JSON\r\n"] {
        assert_eq!(answers(&mut typed_by_hand(true), bytes), b"");
    }
}

#[test]
fn a_client_that_negotiates_first_gets_the_offer_and_a_refusal_of_the_rest() {
    let will_naws_do_sga_will_linemode = b"\xff\xfb\x1f\xff\xfd\x03\xff\xfb\x22";
    let expected = [OFFER, b"\xff\xfc\x03\xff\xfe\x22"].concat();
    assert_eq!(answers(&mut Codec::new(true), will_naws_do_sga_will_linemode), expected);
}

#[test]
fn what_changes_nothing_is_not_answered() {
    let mut codec = typed_by_hand(true);
    assert_eq!(answers(&mut codec, &b"\xff\xfe\x01".repeat(3)), b"");
    assert_eq!(answers(&mut codec, b"ann\r\n"), OFFER);
    assert_eq!(answers(&mut codec, &b"\xff\xfc\x18\xff\xfc\x1f\xff\xfe\x19".repeat(2)), b"");
    assert_eq!(answers(&mut codec, &b"\xff\xfb\x1f".repeat(3)), b"\xff\xfd\x1f");
}

#[test]
fn prompts_are_marked_only_for_telnet_and_with_eor_once_agreed() {
    let mut codec = Codec::new(true);
    assert_eq!(prompt(&mut codec, Typing::Commands), b">");
    assert_eq!(answers(&mut codec, b"\xff\xfb\x1f"), [OFFER, b"\xff\xf9"].concat());
    assert_eq!(prompt(&mut codec, Typing::Commands), b">\xff\xf9");
    answers(&mut codec, b"\xff\xfd\x19");
    assert_eq!(prompt(&mut codec, Typing::Commands), b">\xff\xef");
    codec.expect(Typing::Script, &mut Vec::new());
    assert_eq!(answers(&mut codec, b"\xff\xfd\x03"), b"");
}

#[test]
fn colour_follows_the_terminal_type() {
    for (name, color) in
        [("XTERM-256COLOR", true), ("ansi", true), ("dumb", false), ("vt100", false)]
    {
        let mut codec = Codec::new(true);
        assert!(answers(&mut codec, b"\xff\xfb\x18").ends_with(b"\xff\xfa\x18\x01\xff\xf0"));
        answers(&mut codec, &[b"\xff\xfa\x18\0", name.as_bytes(), b"\xff\xf0"].concat());
        assert_eq!(codec.terminal().color, color, "{name}");
    }
}

#[test]
fn the_echo_is_held_across_password_prompts_and_its_release_needs_no_acknowledgement() {
    let mut codec = Codec::new(true);
    answers(&mut codec, b"ann\r\n");
    for _ in 0..2 {
        assert_eq!(prompt(&mut codec, Typing::Password), [WILL_ECHO, b">"].concat());
        assert_eq!(answers(&mut codec, b"secret\r\n"), b"\r\n");
        assert_eq!(prompt(&mut codec, Typing::Password), b">");
        assert_eq!(prompt(&mut codec, Typing::Commands), [WONT_ECHO, b">"].concat());
    }
}

#[test]
fn a_client_that_ends_lines_in_lf_is_not_asked_to_hide_its_typing() {
    let mut codec = Codec::new(true);
    answers(&mut codec, b"ann\n");
    assert!(!codec.hides_passwords());
    assert_eq!(prompt(&mut codec, Typing::Password), b">");
}

fn awkward_bytes() -> impl Strategy<Value = Vec<u8>> {
    let pieces: &[&[u8]] = &[
        b"\r",
        b"\n",
        b"\0",
        b"\xff",
        b"\xff\xfa",
        b"\xff\xf0",
        b"\xff\xf4",
        b"\xff\xfd\x06",
        b"\xff\xfb",
        b"\x18",
        b"\x1f",
        b"\x1b[",
        b"\x08",
        b"\x04",
        b"\xe2\x80\xae",
        b"look",
        &[b'x'; 600],
    ];
    let piece = prop_oneof![
        3 => prop::sample::select(pieces).prop_map(<[u8]>::to_vec),
        1 => any::<u8>().prop_map(|byte| vec![byte]),
    ];
    prop::collection::vec(piece, 0..60).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, ..seeded() })]

    #[test]
    fn any_bytes_give_the_same_clean_lines_however_split(bytes in awkward_bytes(), size in 1..9_usize) {
        check_codec(&bytes, size);
    }
}

#[test]
fn ctrl_u_erases_the_line_and_ctrl_w_the_word() {
    assert_frames(b"say oops\x15look\n", &[line("look")]);
    assert_frames("say hi Zoë \x17you\n\x17x\n".as_bytes(), &[line("say hi you"), line("x")]);
}

#[test]
fn are_you_there_is_answered() {
    assert_eq!(answers(&mut Codec::new(true), b"\xff\xf6"), b"\r\n[Yes]\r\n");
}

#[test]
fn the_terminal_type_is_asked_again_until_it_is_known_or_repeats() {
    for (names, asked_again, color) in [
        (&["XTERM"][..], 0, true),
        (&["BLIGHTMUD", "XTERM", "XTERM"], 2, true),
        (&["MUDRAMMER", "UNKNOWN", "MTTS 137"], 2, true),
        (&["SOME", "DUMB", "MTTS 4"], 2, false),
        (&["vt100", "VT100"], 1, false),
        (&["a", "b", "c", "d", "e"], 3, false),
    ] {
        let mut codec = Codec::new(true);
        let mut tell = |name: &[u8]| {
            answers(&mut codec, &[b"\xff\xfa\x18\0", name, &b"\xff\xf0"[..]].concat())
        };
        let asked: Vec<_> = names.iter().flat_map(|name| tell(name.as_bytes())).collect();
        assert_eq!(asked, b"\xff\xfa\x18\x01\xff\xf0".repeat(asked_again), "{names:?}");
        assert_eq!(codec.terminal().color, color, "{names:?}");
    }
}

#[test]
fn a_client_that_types_key_by_key_gets_no_offer_and_leaves_editing_to_the_server_after_a_password()
{
    let mut codec = typed_by_hand(true);
    codec.note_single_key();
    assert_eq!(answers(&mut codec, b"ann\r\n"), b"");
    assert_eq!(prompt(&mut codec, Typing::Password), [WILL_ECHO, b">"].concat());
    answers(&mut codec, b"\xff\xfd\x01");
    assert_eq!(answers(&mut codec, b"secret\r\n"), b"\r\n");
    assert_eq!(prompt(&mut codec, Typing::Commands), b">\xff\xf9");
    let bytes = [b'l', 8].map(|byte| Decoded::Input(Input::Byte(byte)));
    assert_eq!(decode(&mut codec, [&b"l\x08"[..]]), (bytes.into(), Vec::new()));
}

#[test]
fn a_password_counts_as_hidden_only_for_proven_telnet_that_has_not_refused() {
    let mut codec = Codec::new(true);
    answers(&mut codec, b"ann\r\n");
    assert!(!codec.hides_passwords());
    answers(&mut codec, b"\xff\xfb\x1f");
    prompt(&mut codec, Typing::Password);
    assert!(codec.hides_passwords());
    assert_eq!(decode(&mut codec, [&b"\xff\xfe\x01"[..]]).0, [Decoded::Input(Input::EchoRefused)]);
    assert!(!codec.hides_passwords());
}
