//! The cases of a login, as a table.

use super::decision::Decision::{Ask, LetIn, Refuse};
use super::decision::{Asker, Decision, Facts, Proof, Question, Reason, decide};
use crate::auth::Owner;
use crate::contest::Hold;
use crate::messages::InUse;
use crate::model::accounts::{Account, Device, PasswordHash};
use crate::model::names::{BadName, Name};

const ASKED: Decision = Ask(Question::Confirm);
const PASSWORD: Decision = Ask(Question::Password);
const IN_CONTEST: Decision = Refuse(Reason::InUse(InUse::Contest));
const ONLINE: Decision = Refuse(Reason::InUse(InUse::Online));
const WRONG_TOKEN: Decision = Refuse(Reason::WrongToken);

fn browser(host: u8, secret: u8) -> Device {
    Device::new([127, 0, 0, host].into(), Some([secret; 16]))
}

fn zoe() -> Name {
    "Zoë".parse().unwrap()
}

fn hash(text: &str) -> PasswordHash {
    PasswordHash(text.into())
}

fn new_name() -> Facts {
    Facts {
        account: None,
        holder: None,
        contest_hold: Hold::None,
        is_banned: false,
        fault: None,
        similar_member: None,
        device: browser(1, 1),
        asker: Asker::Page,
        proof: Proof::None,
    }
}

fn with_account(change: impl FnOnce(&mut Account)) -> Facts {
    let mut account = Account::unguarded(zoe());
    change(&mut account);
    Facts { account: Some(account), ..new_name() }
}

fn stored() -> Facts {
    with_account(|account| account.device = Some(browser(1, 1)))
}

fn logged_out() -> Facts {
    with_account(|account| {
        account.device = Some(browser(1, 1));
        account.is_logged_out = true;
    })
}

fn guarded() -> Facts {
    with_account(|account| account.password = Some(hash("right")))
}

fn online(facts: Facts) -> Facts {
    Facts { holder: Some(browser(1, 1)), ..facts }
}

fn entered(facts: Facts) -> Facts {
    Facts { contest_hold: Hold::OwnDevice, ..facts }
}

fn admitted(facts: Facts) -> Facts {
    Facts { contest_hold: Hold::Admitted, ..facts }
}

/// Decides for the name's own browser at a new address, another at its address, and a stranger.
fn from_each_device(facts: &Facts) -> [Decision; 3] {
    [browser(2, 1), browser(1, 2), browser(2, 2)]
        .map(|device| decide(&Facts { device, ..facts.clone() }))
}

fn table() -> Vec<(&'static str, Facts, [Decision; 3])> {
    vec![
        ("has games left", entered(stored()), [LetIn, IN_CONTEST, IN_CONTEST]),
        ("has games left, online", entered(online(stored())), [LetIn, IN_CONTEST, IN_CONTEST]),
        ("has games left, logged out", entered(logged_out()), [ASKED, IN_CONTEST, IN_CONTEST]),
        ("admitted", admitted(stored()), [LetIn, ASKED, ASKED]),
        ("admitted, online", admitted(online(stored())), [LetIn, ASKED, ASKED]),
        ("online", online(stored()), [LetIn, ASKED, ONLINE]),
        ("online, nothing stored", online(new_name()), [LetIn, ASKED, ONLINE]),
        ("stored", stored(), [LetIn, ASKED, ASKED]),
        ("logged out", logged_out(), [ASKED, ASKED, ASKED]),
        ("stored with no device", with_account(|_| {}), [LetIn, LetIn, LetIn]),
        ("nothing stored", new_name(), [LetIn, LetIn, LetIn]),
        ("has a password", entered(online(guarded())), [PASSWORD, PASSWORD, PASSWORD]),
    ]
}

#[test]
fn the_first_row_that_fits_decides() {
    for (row, facts, expected) in table() {
        assert_eq!(from_each_device(&facts), expected, "{row}");
        let merely_repeated = Facts { proof: Proof::Meant, ..facts };
        assert_eq!(from_each_device(&merely_repeated), expected, "{row}");
    }
}

#[test]
fn a_confirmation_or_json_mode_answers_the_question_and_lifts_no_refusal() {
    for (row, facts, expected) in table() {
        let expected = expected.map(|asked| if asked == ASKED { LetIn } else { asked });
        let confirmed = Facts { proof: Proof::Confirmed { was_online: true }, ..facts.clone() };
        assert_eq!(from_each_device(&confirmed), expected, "{row}");
        assert_eq!(from_each_device(&Facts { asker: Asker::Script, ..facts }), expected, "{row}");
    }
}

#[test]
fn a_password_or_a_token_opens_only_the_account_that_it_is_for() {
    let typed = |text| Proof::Password(Some(hash(text)));
    let token = |password: Option<&str>, secret| {
        Proof::Token(Owner::of(password.map(hash).as_ref(), browser(9, secret)))
    };
    let cases = [
        (typed("right"), entered(online(guarded())), LetIn),
        (typed("since replaced"), guarded(), Refuse(Reason::WrongPassword)),
        (Proof::Password(None), guarded(), Refuse(Reason::WrongPassword)),
        (typed("right"), stored(), Refuse(Reason::NameGone)),
        (Proof::Password(None), new_name(), Refuse(Reason::NameGone)),
        (Proof::HadPassword, guarded(), PASSWORD),
        (Proof::HadPassword, new_name(), Refuse(Reason::NameGone)),
        (token(Some("right"), 2), guarded(), LetIn),
        (token(Some("since replaced"), 1), guarded(), WRONG_TOKEN),
        (token(None, 1), guarded(), WRONG_TOKEN),
        (token(Some("right"), 1), stored(), WRONG_TOKEN),
        (token(Some("right"), 1), new_name(), WRONG_TOKEN),
        (token(None, 1), entered(stored()), LetIn),
        (token(None, 1), new_name(), LetIn),
        (token(None, 2), stored(), WRONG_TOKEN),
        (token(None, 2), online(new_name()), WRONG_TOKEN),
    ];
    for (number, (proof, facts, expected)) in cases.into_iter().enumerate() {
        let facts = Facts { proof, ..facts };
        assert_eq!(decide(&facts), expected, "case {number}");
        assert_eq!(decide(&Facts { is_banned: true, ..facts }), Refuse(Reason::Banned));
    }
}

#[test]
fn only_a_new_name_is_checked_or_gets_a_suggestion() {
    let faulty = |facts| Facts { fault: Some(BadName::Official), ..facts };
    let similar = |facts| Facts { similar_member: Some(zoe()), ..facts };
    let after_failure = |facts| Facts { asker: Asker::TerminalAfterFailure, ..facts };
    let meant = |facts| Facts { proof: Proof::Meant, ..facts };
    let cases = [
        (faulty(meant(new_name())), Refuse(Reason::BadName(BadName::Official))),
        (faulty(stored()), LetIn),
        (similar(new_name()), Ask(Question::Spelling(zoe()))),
        (similar(after_failure(new_name())), Ask(Question::Spelling(zoe()))),
        (similar(meant(new_name())), LetIn),
        (similar(Facts { asker: Asker::Script, ..new_name() }), LetIn),
        (similar(stored()), LetIn),
        (Facts { asker: Asker::Terminal, ..new_name() }, LetIn),
        (after_failure(new_name()), Ask(Question::Repeat)),
        (after_failure(stored()), Ask(Question::Repeat)),
        (after_failure(meant(new_name())), LetIn),
        (after_failure(guarded()), PASSWORD),
    ];
    for (number, (facts, expected)) in cases.into_iter().enumerate() {
        assert_eq!(decide(&facts), expected, "case {number}");
    }
}

#[test]
fn a_yes_from_before_somebody_came_online_does_not_disconnect_them() {
    let proof = Proof::Confirmed { was_online: false };
    let confirmed = Facts { proof, device: browser(1, 2), ..stored() };
    assert_eq!(decide(&confirmed), LetIn);
    assert_eq!(decide(&online(confirmed)), ASKED);
}

#[test]
fn only_another_device_uses_an_admission_up() {
    assert!(!admitted(stored()).uses_admission());
    assert!(Facts { device: browser(1, 2), ..admitted(stored()) }.uses_admission());
    assert!(admitted(with_account(|_| {})).uses_admission());
}
