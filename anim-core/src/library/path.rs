//! Paths as assets write them: text with either kind of slash.

/// `path` with forward slashes, and without `.` or `dir/..`.
pub(super) fn normalize(path: &str) -> String {
    let is_plain = |part: &[u8]| !matches!(part, b"" | b"." | b"..") && !part.contains(&b'\\');
    if path.strip_prefix('/').unwrap_or(path).as_bytes().split(|&byte| byte == b'/').all(is_plain) {
        return path.into();
    }
    let body = path.trim_start_matches(['/', '\\']);
    let root = "/".repeat((path.len() - body.len()).min(2));
    let mut parts: Vec<&str> = Vec::new();
    for part in body.split(['/', '\\']) {
        match (part, parts.last()) {
            (".", _) => {}
            // The second slash of `scheme://` stays.
            ("", last) if last.is_none_or(|last| last.len() < 3 || !last.ends_with(':')) => {}
            ("..", Some(&last)) if last != ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    root + &parts.join("/")
}

/// The path of `name`, as written inside the file at `file`.
pub(super) fn beside(file: &str, name: &str) -> String {
    let absolute = name.starts_with(['/', '\\']) || name.as_bytes().get(1) == Some(&b':');
    let folder = file.rfind('/').filter(|_| !absolute).map_or("", |slash| &file[..=slash]);
    normalize(&format!("{folder}{name}"))
}

/// `path` with `end` in place of its extension.
pub(super) fn with_extension(path: &str, end: &str) -> String {
    let dot = path.rfind(['.', '/', '\\']).filter(|&at| path[at..].starts_with('.'));
    [&path[..dot.unwrap_or(path.len())], end].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_resolve_against_their_file() {
        for (file, name, path) in [
            ("a/b/c.plist", "..\\art\\.\\c.png", "a/art/c.png"),
            ("c.plist", "../../c.png", "../../c.png"),
            ("a/c.plist", "/abs//c.png", "/abs/c.png"),
            ("a/c.plist", "C:\\art\\c.png", "C:/art/c.png"),
            ("pack://a/c.plist", "c.png", "pack://a/c.png"),
        ] {
            assert_eq!(beside(file, name), path);
        }
    }
}
