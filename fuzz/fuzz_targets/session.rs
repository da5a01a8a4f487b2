//! Lines in, replies out, through the driver, the hub and a database in memory.

#![no_main]

libfuzzer_sys::fuzz_target!(|script: &[u8]| yore_mud::fuzzing::check_session(script));
