//! The real program on real sockets, at port 0. One test binary, so that it links once.

mod admin;
mod backup;
mod bench;
mod bots;
mod browser;
mod chat;
#[cfg(unix)]
mod clients;
mod commands;
mod consent;
mod contest_crossings;
mod contest_options;
#[cfg(target_os = "linux")]
mod contest_walk;
mod contests;
mod controls;
mod daily;
mod first_games;
mod formats;
mod full_screen;
#[cfg(unix)]
mod full_screen_clients;
mod groups;
mod host_page;
mod json;
mod limits;
mod links;
mod login;
#[cfg(target_os = "linux")]
mod login_walk;
mod manual;
mod names;
mod nothing_lost;
mod passwords;
mod reasoning;
mod replays;
mod restore;
mod resume;
mod saves;
mod screens;
mod ssh;
#[cfg(unix)]
mod ssh_clients;
mod start_up;
mod storage;
mod support;
mod unattended;
mod walks;
mod watching;
mod web;
mod wire;
