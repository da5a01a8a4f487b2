//! Carries out the host's requests inside the server, and words their answers.
//!
//! An action that changes an account, a group, a contest or a setting first calls
//! [`Context::lock_changes`], so that no two such changes overlap.

mod contests;
mod context;
mod controls;
mod entrants;
mod forget;
mod groups;
mod lists;
mod moderation;
mod passwords;
mod players;
mod preview;
mod slips;
pub mod standing;

pub use context::Context;

use super::{ContestRequest, GroupRequest, Outcome, Request};

pub async fn act(request: Request, cx: &Context<'_>) -> Outcome {
    match request {
        Request::PageLink => controls::page_link(cx),
        Request::Who => players::who(cx),
        Request::Status => controls::status(cx),
        Request::Reload => controls::reload(cx).await,
        Request::Stop => controls::stop(cx),
        Request::Announce { text } => controls::announce(&text, cx),
        Request::JoinCode { code } => controls::set_join_code(&code.0, cx).await,
        Request::Chat { is_on } => controls::set_chat(is_on, cx).await,

        Request::Kick { name } => moderation::kick(&name, cx).await,
        Request::KickAll => moderation::kick_all(cx).await,
        Request::Mute { name } => moderation::mute(&name, cx).await,
        Request::Unmute { name } => moderation::unmute(&name, cx).await,
        Request::Ban { name_or_address } => moderation::ban(&name_or_address, cx).await,
        Request::Unban { name_or_address } => moderation::unban(&name_or_address, cx).await,
        Request::Bans => moderation::list(cx),

        Request::Players { pattern, group } => {
            players::list(pattern.as_deref(), group.as_deref(), cx).await
        }
        Request::ResetPassword { name, password } => passwords::reset(&name, password, cx).await,
        Request::Slips(whose) => slips::list(&whose, cx).await,
        Request::NewSlips(whose) => slips::replace(&whose, cx).await,
        Request::Rename { old, new } => players::rename(&old, &new, cx).await,
        Request::Forget { pattern, group } => {
            forget::forget(pattern.as_deref(), group.as_deref(), cx).await
        }

        Request::Group(request) => act_on_group(request, cx).await,
        Request::Contest(request) => act_on_contest(request, cx).await,
    }
}

async fn act_on_group(request: GroupRequest, cx: &Context<'_>) -> Outcome {
    match request {
        GroupRequest::Preview(list) => lists::preview(&list, cx).await,
        GroupRequest::DryRun(list) => lists::dry_run(&list, cx).await,
        GroupRequest::Add(list) => lists::add(&list, cx).await,
        GroupRequest::Move { group, names } => groups::move_in(&group, &names, cx).await,
        GroupRequest::List => groups::list(cx),
        GroupRequest::Dissolve { group } => groups::dissolve(&group, cx).await,
    }
}

async fn act_on_contest(request: ContestRequest, cx: &Context<'_>) -> Outcome {
    match request {
        ContestRequest::Open(opening) => contests::open(&opening, cx).await,
        ContestRequest::Start { contest, countdown } => {
            contests::start(&contest, countdown, cx).await
        }
        ContestRequest::Extend { contest, seconds } => {
            contests::extend(&contest, seconds, cx).await
        }
        ContestRequest::Stop { contest } => contests::stop(&contest, cx).await,
        ContestRequest::StopRepeating { contest } => contests::stop_repeating(&contest, cx).await,
        ContestRequest::Cancel { contest } => contests::cancel(&contest, cx).await,
        ContestRequest::Admit { contest, name } => entrants::admit(&contest, &name, cx).await,
        ContestRequest::Remove { contest, name } => entrants::remove(&contest, &name, cx).await,
        ContestRequest::List => standing::list(cx.services),
        ContestRequest::WhoHasSeen { contest, group } => {
            entrants::who_has_seen(&contest, group.as_deref(), cx)
        }
        ContestRequest::Show { contest } => standing::show(&contest, cx.services).await,
        ContestRequest::CheckWritten { contest } => standing::warning(&contest, cx.services).await,
    }
}
