//! What the store knows of a logged-in player's name.

use jiff::civil::Date;

use crate::messages::Refusal;
use crate::model::accounts::{Account, Device, Visit};
use crate::model::names::Name;
use crate::session::context::Context;

/// What has been stored under a player's name. It is read at the login and kept up to date, so that
/// a handler writes to the store only when something has changed.
pub struct AccountState {
    /// This is true if the name is stored, or has passed its address's limit on new names.
    is_stored: bool,
    pub has_password: bool,
    /// The store knows that the name is on this device.
    stored_device: Option<Device>,
    /// The store knows that the name has played on this day.
    last_played: Option<Date>,
}

impl AccountState {
    /// `account` is `None` if nothing is stored under the name.
    pub fn new(account: Option<&Account>) -> Self {
        let Some(account) = account else {
            return Self {
                is_stored: false,
                has_password: false,
                stored_device: None,
                last_played: None,
            };
        };
        Self {
            is_stored: true,
            has_password: account.password.is_some(),
            stored_device: if account.is_logged_out { None } else { account.device },
            last_played: account.last_played,
        }
    }

    /// Counts a new name against its address's limit. Call it before storing anything under the
    /// name.
    pub fn check_may_store(&mut self, cx: &Context) -> Result<(), Refusal> {
        if !self.is_stored {
            cx.services.hub.check_may_store_name(cx.handle.address())?;
            self.is_stored = true;
        }
        Ok(())
    }

    /// Stores this device for a name without a password, which makes it a stored name.
    pub fn note_device(&mut self, name: &Name, cx: &Context) {
        let device = cx.handle.device();
        if !self.has_password && self.stored_device != Some(device) {
            self.stored_device = Some(device);
            cx.services.store.note_visit(name, Visit::LoggedIn(device));
        }
    }

    /// Stores the device, and that the name has played today.
    pub fn note_played(&mut self, name: &Name, cx: &Context) {
        self.note_device(name, cx);
        let today = cx.services.clock.today();
        if self.last_played != Some(today) {
            self.last_played = Some(today);
            cx.services.store.note_visit(name, Visit::Played(today));
        }
    }
}
