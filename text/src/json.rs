//! JSON, with the comments and trailing commas of hand-edited files, into nodes.

use std::borrow::Cow;

use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, ast};

use crate::{Fault, MAX_VALUES, Node, Text, Value};

const DIALECT: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

const TOKENS: ScannerOptions = ScannerOptions {
    allow_single_quoted_strings: DIALECT.allow_single_quoted_strings,
    allow_hexadecimal_numbers: DIALECT.allow_hexadecimal_numbers,
    allow_unary_plus_numbers: DIALECT.allow_unary_plus_numbers,
    allow_bare_decimal_point_numbers: DIALECT.allow_bare_decimal_point_numbers,
    allow_non_finite_numbers: DIALECT.allow_non_finite_numbers,
    allow_extended_string_escapes: DIALECT.allow_extended_string_escapes,
};

/// The parser's own limit.
const MAX_DEPTH: usize = 512;

impl Text<'_> {
    /// Parses the text as JSON. A member's offset is that of its key.
    pub fn json(&self) -> Result<Node<'_>, Fault> {
        let mut builder = Builder { scanner: Scanner::new(self.json_source(), &TOKENS), open: Vec::new(), values: 0 };
        // What the grammar allows leaves only a number to be wrong.
        let out_of_range = |at| Fault::new(at, "invalid JSON: number out of range");
        builder
            .root()
            .ok_or_else(|| self.syntax_tree().err().unwrap_or_else(|| out_of_range(builder.scanner.token_start())))
    }

    /// Some packers and editors pad a file's end.
    fn json_source(&self) -> &str {
        self.content.trim_end_matches(['\0', '\x1a'])
    }

    pub(crate) fn syntax_tree(&self) -> Result<ast::Value<'_>, Fault> {
        let source = self.json_source();
        refuse_too_many_values(source)?;
        let parsed = jsonc_parser::parse_to_ast(source, &CollectOptions::default(), &DIALECT).map_err(|error| {
            let offset = error.range().start;
            let column = source[..offset].chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count() + 1;
            let cause = error.kind().to_string().to_lowercase();
            Fault::new(offset, format_args!("invalid JSON: {cause} (column {column})"))
        })?;
        parsed.value.ok_or_else(|| Fault::new(0, "invalid JSON: there is no value"))
    }
}

/// The parser has no limit of its own, so a long text is counted before any tree is built.
fn refuse_too_many_values(source: &str) -> Result<(), Fault> {
    // Each value takes a character, and a comma or a bracket.
    if source.len() < 2 * MAX_VALUES {
        return Ok(());
    }
    let mut scanner = Scanner::new(source, &ScannerOptions::default());
    let mut count = 0;
    while let Ok(Some(token)) = scanner.scan() {
        if matches!(
            token,
            Token::OpenBrace
                | Token::OpenBracket
                | Token::String(_)
                | Token::Number(_)
                | Token::Boolean(_)
                | Token::Null
        ) {
            count = crate::count_value(count).map_err(|cause| Fault::new(scanner.token_start(), cause))?;
        }
    }
    Ok(())
}

/// Makes nodes straight from tokens: going through a syntax tree takes twice the memory. It only notices that something
/// is wrong, and leaves it to the parser to say what.
struct Builder<'a> {
    scanner: Scanner<'a>,
    /// The children of every list and map that has not ended, so that each gets a vector of its exact size.
    open: Vec<Node<'a>>,
    values: usize,
}

impl<'a> Builder<'a> {
    fn root(&mut self) -> Option<Node<'a>> {
        let first = self.token()??;
        let root = self.node(first, 0)?;
        self.token()?.is_none().then_some(root)
    }

    /// Some(None) at the end of the text.
    #[inline(always)]
    fn token(&mut self) -> Option<Option<Token<'a>>> {
        loop {
            match self.scanner.scan().ok()? {
                Some(Token::CommentLine(_) | Token::CommentBlock(_)) => {}
                token => return Some(token),
            }
        }
    }

    #[inline(always)]
    fn node(&mut self, first: Token<'a>, depth: usize) -> Option<Node<'a>> {
        let start = self.scanner.token_start();
        self.values = crate::count_value(self.values).ok()?;
        let value = match first {
            Token::Null => Value::Null,
            Token::Boolean(flag) => Value::Bool(flag),
            Token::String(text) => Value::Text(text),
            Token::Number(digits) => Value::Number(digits.parse().ok().filter(|number: &f64| number.is_finite())?),
            Token::OpenBracket if depth < MAX_DEPTH => Value::List(self.children(false, depth + 1)?),
            Token::OpenBrace if depth < MAX_DEPTH => Value::Map(self.children(true, depth + 1)?),
            _ => return None,
        };
        let offset = match &value {
            Value::List(children) | Value::Map(children) => children.first().map_or(start, |child| child.offset),
            _ => start,
        };
        Some(Node { key: Cow::Borrowed(""), offset, value })
    }

    #[inline(always)]
    fn member(&mut self, first: Token<'a>, depth: usize) -> Option<Node<'a>> {
        let offset = self.scanner.token_start();
        let (Token::String(key), Token::Colon) = (first, self.token()??) else { return None };
        let first = self.token()??;
        Some(Node { key, offset, value: self.node(first, depth)?.value })
    }

    fn children(&mut self, is_map: bool, depth: usize) -> Option<Vec<Node<'a>>> {
        let is_end =
            |token: &Token<'_>| matches!((token, is_map), (Token::CloseBrace, true) | (Token::CloseBracket, false));
        let earlier = self.open.len();
        let mut token = self.token()??;
        while !is_end(&token) {
            let child = if is_map { self.member(token, depth) } else { self.node(token, depth) };
            self.open.push(child?);
            token = match self.token()?? {
                Token::Comma => self.token()??,
                end => Some(end).filter(is_end)?,
            };
        }
        Some(self.open.split_off(earlier))
    }
}
