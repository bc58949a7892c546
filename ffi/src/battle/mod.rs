//! The battle half: a module for each owner, and for what a battle reports.

mod content;

mod fight;

mod events;

mod view;

mod replay;

mod verdict;

use std::ffi::c_char;

use celfray_battle::{Error, Label, Refusal, VerifyError};

use crate::status::*;

fn label(label: &Label) -> *const c_char {
    label.as_c_ptr()
}

#[cold]
fn cold_path() {}

/// For the 32-bit fields, which older programs read.
fn narrow(amount: i64) -> i32 {
    amount.try_into().unwrap_or_else(|_| {
        cold_path();
        if amount < 0 { i32::MIN } else { i32::MAX }
    })
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::new(CFY_ERROR_MALFORMED, error)
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::new(CFY_ERROR_REFUSED, refusal)
    }
}

impl From<VerifyError> for Failure {
    fn from(error: VerifyError) -> Self {
        let other = matches!(
            error,
            VerifyError::OtherRules(_) | VerifyError::RulesNotDemanded { .. } | VerifyError::OtherContent { .. }
        );
        Self::new(if other { CFY_ERROR_OTHER_VERSION } else { CFY_ERROR_DIVERGED }, error)
    }
}
