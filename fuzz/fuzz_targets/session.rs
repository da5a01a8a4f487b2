//! Lines in, replies out, through a connection, the hub and a database.

#![no_main]

libfuzzer_sys::fuzz_target!(|script: &[u8]| yore_mud::fuzzing::check_session(script));
