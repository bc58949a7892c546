//! What each field of a content holds, as far as a cell needs to know.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde_json::Value as Json;

#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    /// Or a formula.
    Number {
        is_percent: bool,
    },
    Text,
    /// One of a few words.
    Choice,
    Flag,
    Condition,
    /// A skill's name, and perhaps `if` and a condition.
    Turn,
    List(Box<Kind>),
    /// `name=value` for any names.
    Pairs(Box<Kind>),
    /// Has a column for each field of the definition of that name.
    Object(String),
    /// Has rows of its own in another table.
    Rows,
}

static DEFINITIONS: LazyLock<BTreeMap<String, BTreeMap<String, Kind>>> = LazyLock::new(|| {
    let schema: Json = serde_json::from_str(&celfray_battle::json_schema()).expect("the schema is JSON");
    let fields = |definition: &Json| {
        let variants = definition["oneOf"].as_array().into_iter().flatten();
        let all = variants.chain([definition]).filter_map(|part| part["properties"].as_object()).flatten();
        all.map(|(name, field)| (name.clone(), kind_of(field))).collect()
    };
    schema["$defs"]
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, definition)| (name.clone(), fields(definition)))
        .collect()
});

fn kind_of(field: &Json) -> Kind {
    let nested = |inner: &Json, wrap: fn(Box<Kind>) -> Kind| match kind_of(inner) {
        Kind::Object(_) | Kind::Rows => Kind::Rows,
        kind => wrap(kind.into()),
    };
    if let Some(name) = field["$ref"].as_str().and_then(|path| path.rsplit('/').next()) {
        return if name == "trigger" { Kind::Rows } else { Kind::Object(name.into()) };
    }
    match field["type"].as_str() {
        Some("string") => Kind::Text,
        Some("boolean") => Kind::Flag,
        Some("array") => nested(&field["items"], Kind::List),
        Some("object") => nested(&field["additionalProperties"], Kind::Pairs),
        _ if field["anyOf"].is_array() => Kind::Turn,
        _ if field["minimum"].is_number() => Kind::Number { is_percent: field["x-unit"] == "percent" },
        _ if field["type"].is_array() => Kind::Condition,
        _ => Kind::Choice,
    }
}

pub fn fields(definition: &str) -> &'static BTreeMap<String, Kind> {
    &DEFINITIONS[definition]
}
