//! Checks what must hold of the codec for any bytes. The property tests and the fuzzer use it.

use bytes::BytesMut;
use tokio_util::codec::Decoder;

use super::codec::{Codec, Decoded};
use super::scanner::MAX_SUBNEGOTIATION_BYTES;
use crate::display::Input;
use crate::tools::MAX_LINE_BYTES;

/// Decodes the reads in turn and then the end of the stream. Returns the frames and the answers.
pub fn decode<'a>(
    codec: &mut Codec,
    reads: impl IntoIterator<Item = &'a [u8]>,
) -> (Vec<Decoded>, Vec<u8>) {
    let mut frames = Vec::new();
    for read in reads {
        let mut buffer = BytesMut::from(read);
        while let Some(frame) = codec.decode(&mut buffer).unwrap() {
            frames.push(frame);
        }
        assert!(buffer.is_empty());
        assert!(codec.buffered() <= MAX_LINE_BYTES + MAX_SUBNEGOTIATION_BYTES + 1);
    }
    frames.extend(codec.decode_eof(&mut BytesMut::new()).unwrap());
    (frames, codec.take_output())
}

/// Checks that the lines are clean and the same however the bytes are split, and that the answers
/// are bounded.
pub fn check_codec(bytes: &[u8], read_size: usize) {
    let decoded = |read_size| {
        let mut codec = Codec::new(true);
        codec.note_human_pace();
        let (mut frames, answers) = decode(&mut codec, bytes.chunks(read_size));
        // A Ctrl-C that is split from its timing mark is shown again after the mark.
        frames.dedup_by(|later, earlier| {
            later == earlier && *later == Decoded::Input(Input::Interrupt)
        });
        (frames, answers, codec.hides_passwords())
    };
    let (frames, answers, hides_passwords) = decoded(bytes.len().max(1));
    assert!(answers.len() <= 9 + 5 * bytes.len());
    for frame in &frames {
        if let Decoded::Input(Input::Line(line)) = frame {
            assert!(line.as_str().chars().count() <= MAX_LINE_BYTES);
            assert!(!line.as_str().contains(|c: char| c.is_control() || c == '\u{202e}'));
        }
    }
    assert_eq!(decoded(read_size.max(1)), (frames, answers, hides_passwords));
}
