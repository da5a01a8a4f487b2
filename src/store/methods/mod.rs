//! What the rest of the server can ask of a `Store`. These methods run in the caller's task, and
//! pass their work on the database to the reader thread or the writer thread.

mod players;
mod reads;
mod writes;
