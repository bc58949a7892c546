//! Makes a name from a file safe to print.

use std::borrow::Cow;

/// `text` with each control character written as in JSON, so that it cannot start a line or steer a terminal.
pub fn escape_controls(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    let escaped = |character: char| match character {
        '\n' => "\\n".into(),
        _ if character.is_control() => format!("\\u{:04x}", u32::from(character)),
        _ => character.to_string(),
    };
    text.chars().map(escaped).collect()
}
