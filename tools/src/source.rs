//! Content from wherever a designer keeps it.

use std::path::Path;

use anyhow::Result;
use celfray_battle::Content;
use celfray_text::{Lines, Locator, Node, Text};

use crate::files;
use crate::tables::{self, Tables};

/// A content as it was read, before it is checked.
pub enum ContentSource {
    /// A JSON file's name and bytes.
    Json(String, Vec<u8>),
    /// A workbook, or a folder of CSV files.
    Tables(Tables),
}

impl ContentSource {
    /// Reads a JSON file, an xlsx workbook or a folder of CSV files.
    pub fn open(path: &Path) -> Result<Self> {
        if path.is_dir() {
            return tables::read_folder(path).map(Self::Tables);
        }
        let (name, bytes) = files::read(path)?;
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match extension.as_str() {
            "xls" | "ods" | "xlsb" | "numbers" => {
                anyhow::bail!("{name}: save it as .xlsx, or as a folder of CSV files")
            }
            "csv" => anyhow::bail!("{name}: it is one table; name the folder that has them all"),
            _ if extension == "xlsx" || bytes.starts_with(b"PK") => {
                tables::read_workbook(&name, &bytes).map(Self::Tables)
            }
            _ => Ok(Self::Json(name, bytes)),
        }
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        match self {
            Self::Json(name, _) => name,
            Self::Tables(tables) => tables.name(),
        }
    }

    /// Checks it.
    pub fn load(&self) -> Result<Content> {
        match self {
            Self::Json(name, bytes) => Ok(Content::parse(name, bytes)?),
            Self::Tables(tables) => Ok(Content::from_tree(&tables.root, tables)?),
        }
    }

    /// Calls `use_tree` with a copy of its tree, and what knows the places of that.
    pub fn with_tree<T>(&self, use_tree: impl for<'a> FnOnce(Node<'a>, &dyn Locator) -> Result<T>) -> Result<T> {
        match self {
            Self::Json(name, bytes) => {
                let text = Text::decode(bytes);
                let root = text
                    .json()
                    .map_err(|fault| anyhow::anyhow!("{name}:{}: {}", text.line(fault.offset), fault.cause))?;
                use_tree(root, &Lines::new(name, &text))
            }
            Self::Tables(tables) => use_tree(tables.root.clone(), tables),
        }
    }

    /// As the JSON that a game ships, with a line for each entry, so that changes are easy to review.
    pub fn to_json(&self) -> Result<String> {
        self.load()?;
        self.with_tree(|root, _| Ok(indented(&root, 0) + "\n"))
    }
}

fn indented(node: &Node<'_>, depth: usize) -> String {
    if depth == 2 || node.members().is_empty() {
        return node.to_json();
    }
    let indent = "  ".repeat(depth);
    let line = |member: &Node<'_>| {
        format!("{indent}  {}: {}", serde_json::Value::from(&*member.key), indented(member, depth + 1))
    };
    format!("{{\n{}\n{indent}}}", node.members().iter().map(line).collect::<Vec<_>>().join(",\n"))
}
