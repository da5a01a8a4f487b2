//! Bytes in, keys and lines out. The first byte sets the size of the reads.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let [read_size, bytes @ ..] = data {
        yore_mud::fuzzing::check_keyboard(bytes, usize::from(*read_size));
    }
});
