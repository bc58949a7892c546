//! One cell as one value of the content, and back.

use celfray_text::{Node, Value, parse_number};

use super::schema::Kind;
use super::sheet::Cell;

/// Stands for a list of rows or an object that is there, but empty.
const NONE: &str = "none";

type Read = Result<Value<'static>, String>;

pub fn node(key: &str, offset: usize, value: Value<'static>) -> Node<'static> {
    Node { key: key.to_owned().into(), offset, value }
}

fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// Whether `text` would not come back from a cell as it is, and so is written in quotes.
fn needs_quotes(text: &str) -> bool {
    Cell::of_text(text) != Some(Cell::Text(text.into()))
        || text.contains(char::is_control)
        || unquoted(text).is_some()
        || bracketed_negative(text).is_some()
}

/// A spreadsheet's accounting format saves -30 as `(30)`, which a formula would take for 30.
fn bracketed_negative(text: &str) -> Option<String> {
    let inner = text.strip_prefix('(')?.strip_suffix(')')?.trim();
    is_digits(inner.trim_end_matches(['%', '％'])).then(|| format!("-{inner}")).filter(|_| !inner.contains('-'))
}

fn unquoted(text: &str) -> Option<String> {
    serde_json::from_str::<String>(text).ok().filter(|inner| needs_quotes(inner))
}

pub fn text_of(cell: &Cell) -> String {
    let text = cell.shown();
    unquoted(&text).unwrap_or(text)
}

pub fn text_cell(text: &str) -> Cell {
    Cell::Text(if needs_quotes(text) { quoted(text) } else { text.into() })
}

/// Splits at each separator outside quotes and brackets. `is_separator` sees the text from there on.
fn split(text: &str, is_separator: impl Fn(&str) -> bool) -> Vec<&str> {
    let mut parts = Vec::new();
    let (mut start, mut depth) = (0, 0usize);
    let (mut in_quotes, mut is_escaped) = (false, false);
    for (at, letter) in text.char_indices() {
        match letter {
            _ if is_escaped => is_escaped = false,
            '\\' if in_quotes => is_escaped = true,
            '"' => in_quotes = !in_quotes,
            _ if in_quotes => {}
            '(' => depth += 1,
            ')' => depth = depth.saturating_sub(1),
            _ if depth == 0 && is_separator(&text[at..]) => {
                parts.push(text[start..at].trim());
                start = at + letter.len_utf8();
            }
            _ => {}
        }
    }
    parts.push(text[start..].trim());
    parts
}

fn items<'t>(text: &'t str, kind: &Kind) -> impl Iterator<Item = &'t str> {
    // Between numbers, a comma with no space after it is a decimal comma.
    let comma = if matches!(kind, Kind::Number { .. }) { ", " } else { "," };
    let parts = split(text, |rest| rest.starts_with([';', '\n', '；', '，', '、']) || rest.starts_with(comma));
    parts.into_iter().filter(|part| !part.is_empty())
}

fn item_text(item: &str) -> String {
    serde_json::from_str(item).unwrap_or_else(|_| item.into())
}

fn read_item(item: &str, kind: &Kind, offset: usize) -> Read {
    match kind {
        Kind::Text => Ok(Value::Text(item_text(item).into())),
        Kind::Turn => {
            let skill = split(item, |rest| rest.starts_with(" if "))[0];
            let name = Value::Text(item_text(skill).into());
            let Some(condition) = item[skill.len()..].trim_start().strip_prefix("if ") else { return Ok(name) };
            let condition = Value::Text(item_text(condition.trim()).into());
            Ok(Value::Map(vec![node("skill", offset, name), node("if", offset, condition)]))
        }
        Kind::Number { .. } if is_digits(item) && parse_number(item).is_none() => {
            Err(format!("`{item}` is not a number; put `;` between the numbers of a list"))
        }
        Kind::Number { .. } if item.starts_with('"') => read(&text_cell(&item_text(item)), kind, offset),
        _ => read(&Cell::Text(item_text(item)), kind, offset),
    }
}

fn is_digits(text: &str) -> bool {
    text.chars().all(|letter| letter.is_ascii_digit() || "-., ".contains(letter))
}

fn read_number(cell: &Cell, is_percent: bool) -> Read {
    let text = bracketed_negative(&cell.shown()).unwrap_or_else(|| text_of(cell));
    if let Some(percent) = text.strip_suffix(['%', '％']).and_then(parse_number) {
        let refusal = || format!("this is not a percentage, so it cannot be {text}");
        return is_percent.then_some(Value::Number(percent)).ok_or_else(refusal);
    }
    if text.starts_with('=') {
        return Err("it holds a spreadsheet's formula as text; save its value".into());
    }
    Ok(parse_number(&text).map_or(Value::Text(text.into()), Value::Number))
}

/// What is wrong with a value is mostly left to the content's reader, which knows each field's range.
pub fn read(cell: &Cell, kind: &Kind, offset: usize) -> Read {
    let text = text_of(cell);
    let is = |word: &str| text.eq_ignore_ascii_case(word);
    match (kind, cell) {
        (_, Cell::Unusable(cause)) => Err(cause.clone()),
        (Kind::Number { is_percent }, _) => read_number(cell, *is_percent),
        (Kind::Flag | Kind::Condition, _) if is("true") || is("false") => Ok(Value::Bool(is("true"))),
        (Kind::Flag, _) if is("yes") || is("1") => Ok(Value::Bool(true)),
        (Kind::Flag, _) if is("no") || is("0") => Ok(Value::Bool(false)),
        (Kind::Choice, _) => Ok(Value::Text(text.to_lowercase().into())),
        (Kind::List(inner), _) => {
            let read = |item| Ok(node("", offset, read_item(item, inner, offset)?));
            items(&text, inner).map(read).collect::<Result<_, String>>().map(Value::List)
        }
        (Kind::Pairs(inner), _) => {
            let read = |pair: &str| {
                let name = split(pair, |rest| rest.starts_with('='))[0];
                let value = pair[name.len()..].trim_start().strip_prefix('=');
                let value = value.ok_or_else(|| format!("write `name=value`, not `{pair}`"))?;
                Ok(node(&item_text(name), offset, read_item(value.trim(), inner, offset)?))
            };
            items(&text, &Kind::Text).map(read).collect::<Result<_, String>>().map(Value::Map)
        }
        (Kind::Object(_), _) if is(NONE) => Ok(Value::Map(Vec::new())),
        (Kind::Rows, _) if is(NONE) => Ok(Value::List(Vec::new())),
        (Kind::Object(_), _) => Err("each of its fields has a column of its own, such as `target.pick`".into()),
        (Kind::Rows, _) => Err(format!("these have rows in a table of their own; here, only `{NONE}` can stand")),
        _ => Ok(Value::Text(text.into())),
    }
}

fn scalar_text(node: &Node<'_>) -> String {
    node.parse().unwrap_or_else(|_| node.to_json())
}

fn write_word(text: &str) -> String {
    let is_plain = !text.is_empty() && text.chars().all(|letter| letter.is_alphanumeric() || "_-./".contains(letter));
    if is_plain { text.into() } else { quoted(text) }
}

fn write_item(item: &Node<'_>) -> String {
    let Some(skill) = item.get("skill") else { return write_word(&scalar_text(item)) };
    let skill = write_word(&scalar_text(skill));
    let Some(condition) = item.get("if").map(scalar_text) else { return skill };
    let stays_whole =
        !needs_quotes(&condition) && items(&condition, &Kind::Text).count() == 1 && item_text(&condition) == condition;
    format!("{skill} if {}", if stays_whole { condition } else { quoted(&condition) })
}

/// None for what means the same as a blank.
pub fn write(node: &Node<'_>, kind: &Kind) -> Option<Cell> {
    let joined = |items: Vec<String>| (!items.is_empty()).then(|| text_cell(&items.join("; ")));
    match (kind, &node.value) {
        (_, Value::Null) => None,
        (Kind::Object(_) | Kind::Rows, _) => Some(Cell::Text(NONE.into())),
        (Kind::Flag, _) => node.parse().ok().map(Cell::Flag),
        (Kind::Number { .. }, Value::Number(number)) => Some(Cell::Number(*number)),
        (_, Value::List(items)) => match items.as_slice() {
            [Node { value: Value::Number(number), .. }] => Some(Cell::Number(*number)),
            _ => joined(items.iter().map(write_item).collect()),
        },
        (_, Value::Map(pairs)) => {
            joined(pairs.iter().map(|pair| format!("{}={}", write_word(&pair.key), write_item(pair))).collect())
        }
        (Kind::Choice, _) => Some(text_cell(scalar_text(node).trim())),
        _ => Some(text_cell(&scalar_text(node))),
    }
}
