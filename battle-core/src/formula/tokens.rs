//! Cuts a formula into words, numbers and signs.

/// What is wrong with a formula, and at which byte.
#[derive(Debug)]
pub(crate) struct Mistake {
    pub at: usize,
    pub cause: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum TokenKind {
    Number,
    Word,
    /// A name in single quotes, which are not in its text.
    Quoted,
    Sign,
    End,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub at: usize,
}

impl Token<'_> {
    pub fn mistake(&self, cause: impl Into<String>) -> Mistake {
        Mistake { at: self.at, cause: cause.into() }
    }

    pub fn instead_of(&self, expected: &str) -> Mistake {
        self.mistake(match self.kind {
            TokenKind::End => format!("the formula ends where {expected} should be"),
            _ => format!("`{}` stands where {expected} should be", self.text),
        })
    }
}

/// Longer ones first.
const SIGNS: [&str; 18] =
    ["<=", ">=", "==", "!=", "&&", "||", "<", ">", "!", "+", "-", "*", "/", "%", "(", ")", ",", "."];

/// The last is the end.
pub(super) fn tokens(text: &str) -> Result<Vec<Token<'_>>, Mistake> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let at = text.len() - rest.len();
        let run = |belongs: fn(char) -> bool| rest.find(|letter| !belongs(letter)).unwrap_or(rest.len());
        let is_number = rest.strip_prefix('.').unwrap_or(rest).starts_with(|letter: char| letter.is_ascii_digit());
        let (kind, length) = if is_number {
            (TokenKind::Number, run(|letter| letter.is_ascii_digit() || letter == '.'))
        } else if first.is_alphabetic() || first == '_' {
            (TokenKind::Word, run(|letter| letter.is_alphanumeric() || letter == '_'))
        } else if first == '\'' {
            let closing = rest[1..].find('\'').ok_or(Mistake { at, cause: "this quote is never closed".into() })?;
            (TokenKind::Quoted, closing + 2)
        } else {
            let sign = SIGNS.iter().find(|sign| rest.starts_with(**sign));
            (TokenKind::Sign, sign.ok_or_else(|| Mistake { at, cause: about_stray(first) })?.len())
        };
        tokens.push(Token { kind, text: rest[..length].trim_matches('\''), at });
        rest = rest[length..].trim_start();
    }
    tokens.push(Token { kind: TokenKind::End, text: "", at: text.len() });
    Ok(tokens)
}

fn about_stray(letter: char) -> String {
    let advice = match letter {
        '=' => "; write `==` to compare",
        '^' => "; write `pow(a, b)`",
        '?' | ':' => "; write `if(test, then, else)`",
        '"' => "; put a name in single quotes",
        _ => "",
    };
    format!("`{letter}` means nothing in a formula{advice}")
}
