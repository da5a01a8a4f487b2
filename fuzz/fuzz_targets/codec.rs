//! Bytes in, lines out. The first byte sets the size of the reads.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [read_size, bytes @ ..] = data {
        yore_mud::fuzzing::check_codec(bytes, usize::from(*read_size));
    }
});
