//! Decides a login, with no I/O. Apart from the join code and the limit on logins from one address,
//! this is the whole rule.

use crate::auth::Owner;
use crate::contest::Hold;
use crate::messages::InUse;
use crate::model::accounts::{Account, Device, PasswordHash};
use crate::model::names::{BadName, Name};

/// Everything that the decision depends on, as it was at one moment.
#[derive(Clone)]
pub struct Facts {
    /// This is `None` if nothing is stored under the name.
    pub account: Option<Account>,
    /// The device of whoever is online under the name.
    pub holder: Option<Device>,
    /// Says whether a contest ties the name to its device.
    pub contest_hold: Hold,
    pub is_banned: bool,
    /// Says why the name could not be a new one. It does not matter for a stored name.
    pub fault: Option<BadName>,
    /// A group's member whose name is spelled almost the same. It does not matter for a stored
    /// name.
    pub similar_member: Option<Name>,
    /// The device that the login comes from.
    pub device: Device,
    pub asker: Asker,
    pub proof: Proof,
}

/// The kind of client that gives the name, which decides what it can be asked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Asker {
    Terminal,
    /// An earlier line was refused or questioned. A MUD client sends its password as its second
    /// line whatever became of the first, so this one may be a password.
    TerminalAfterFailure,
    Page,
    /// A script in JSON mode cannot answer a question.
    Script,
}

/// What the client has given, besides the name.
#[derive(Clone, PartialEq)]
pub enum Proof {
    None,
    /// The name is meant as it is: the player has given it twice, or the server has offered it.
    Meant,
    /// The player has been told what the name holds, and has said that it is theirs.
    Confirmed {
        was_online: bool,
    },
    /// A page was at this name's password prompt when its link dropped, and has come back to it.
    HadPassword,
    /// A password was typed. This is the stored hash that it matched, if it matched one.
    Password(Option<PasswordHash>),
    /// The page has a live resume token, which was issued to this owner.
    Token(Owner),
}

/// What `decide` makes of the facts. `Login::try_name` carries it out.
#[derive(Debug, PartialEq)]
pub enum Decision {
    LetIn,
    Ask(Question),
    Refuse(Reason),
}

#[derive(Debug, PartialEq)]
pub enum Question {
    Password,
    /// Says what the name holds, and asks whether it is the player's.
    Confirm,
    /// Asks whether this member's name was meant.
    Spelling(Name),
    /// Asks for the name again, in case it was a password.
    Repeat,
}

#[derive(Debug, PartialEq)]
pub enum Reason {
    Banned,
    BadName(BadName),
    InUse(InUse),
    WrongPassword,
    /// A password was typed for an account that is no longer there.
    NameGone,
    WrongToken,
}

impl Facts {
    pub fn password(&self) -> Option<&PasswordHash> {
        self.account.as_ref()?.password.as_ref()
    }

    /// Returns the name if it is stored or online. Any other may be a password, and is not logged.
    pub fn if_somebodys<'a>(&self, name: &'a Name) -> Option<&'a Name> {
        if self.account.is_some() || self.holder.is_some() { Some(name) } else { None }
    }

    /// Returns the device that the name belongs to. A name that has stored nothing is known only
    /// by the device that holds it.
    fn own_device(&self) -> Option<Device> {
        self.holder.or(self.account.as_ref().and_then(|account| account.device))
    }

    /// Returns whether letting this login in uses up the host's admission, which allows one login
    /// from another device.
    pub fn uses_admission(&self) -> bool {
        let is_from_own_device = self.own_device().is_some_and(|own| own.recognises(&self.device));
        self.contest_hold == Hold::Admitted && !is_from_own_device
    }
}

pub fn decide(facts: &Facts) -> Decision {
    if facts.is_banned {
        return Decision::Refuse(Reason::Banned);
    }
    match (&facts.proof, facts.password()) {
        (Proof::Token(issued_to), password) => {
            let owner = Owner::of(password, facts.own_device().unwrap_or(facts.device));
            if *issued_to == owner { Decision::LetIn } else { Decision::Refuse(Reason::WrongToken) }
        }
        (Proof::Password(Some(matched)), Some(stored)) if matched == stored => Decision::LetIn,
        (Proof::Password(_), Some(_)) => Decision::Refuse(Reason::WrongPassword),
        (Proof::Password(_) | Proof::HadPassword, None) => Decision::Refuse(Reason::NameGone),
        (_, Some(_)) => Decision::Ask(Question::Password),
        (Proof::None | Proof::Meant | Proof::Confirmed { .. }, None) => decide_on_trust(facts),
    }
}

/// Decides for a name without a password.
fn decide_on_trust(facts: &Facts) -> Decision {
    let is_new = facts.account.is_none();
    if let Some(fault) = facts.fault
        && is_new
    {
        return Decision::Refuse(Reason::BadName(fault));
    }
    let must_confirm = match whose(facts) {
        Whose::Kept(why) => return Decision::Refuse(Reason::InUse(why)),
        Whose::Doubtful => true,
        Whose::Own => false,
    };
    // A yes that was given while nobody was online does not cover disconnecting somebody.
    let is_confirmed = matches!(
        facts.proof,
        Proof::Confirmed { was_online } if was_online || facts.holder.is_none()
    );
    if facts.asker == Asker::Script || is_confirmed {
        return Decision::LetIn;
    }
    if must_confirm {
        return Decision::Ask(Question::Confirm);
    }
    if facts.proof != Proof::None {
        return Decision::LetIn;
    }
    match &facts.similar_member {
        Some(member) if is_new => Decision::Ask(Question::Spelling(member.clone())),
        _ if facts.asker == Asker::TerminalAfterFailure => Decision::Ask(Question::Repeat),
        _ => Decision::LetIn,
    }
}

/// Whom a name without a password is taken to belong to.
enum Whose {
    Own,
    /// The name may be somebody else's, so the player must say that it is theirs.
    Doubtful,
    /// The name is kept for its own device.
    Kept(InUse),
}

/// Applies the table in docs/playing.md.
fn whose(facts: &Facts) -> Whose {
    let Some(own) = facts.own_device() else { return Whose::Own };
    if own.recognises(&facts.device) {
        let is_logged_out = facts.account.as_ref().is_some_and(|account| account.is_logged_out);
        return if is_logged_out { Whose::Doubtful } else { Whose::Own };
    }
    let is_online_elsewhere = facts.holder.is_some() && own.address != facts.device.address;
    match facts.contest_hold {
        Hold::OwnDevice => Whose::Kept(InUse::Contest),
        Hold::None if is_online_elsewhere => Whose::Kept(InUse::Online),
        Hold::None | Hold::Admitted => Whose::Doubtful,
    }
}
