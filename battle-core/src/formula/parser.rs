//! Compiles a formula's text.

use celfray_text::suggestion;

use super::decimal::Decimal;
use super::tokens::{Mistake, Token, TokenKind, tokens};
use super::tree::{Expression, Operator};
use super::words::{
    FIELDS, FUNCTIONS, Field, Function, GROUPS, QUESTIONS, ROLES, Role, Scope, VARIABLES, place_of, scope,
};
use super::{Formula, Reads};
use crate::basics::Stat;
use crate::limits;

/// Finds the content's own names. An error is the whole cause.
pub(crate) trait Lookup {
    fn buff(&mut self, name: &str) -> Result<u16, String>;
    fn unit(&mut self, name: &str) -> Result<u16, String>;
    fn tag(&mut self, name: &str) -> Result<u128, String>;
    /// The tag of that name, the buff of that name, or both.
    fn tag_or_buff(&mut self, name: &str) -> Result<(u128, Option<u16>), String>;
}

const NOT: u8 = 3;
const COMPARISON: u8 = 4;
const NEGATION: u8 = 7;

/// With how tightly each binds.
const OPERATORS: [(&str, Operator, u8); 15] = [
    ("or", Operator::Or, 1),
    ("||", Operator::Or, 1),
    ("and", Operator::And, 2),
    ("&&", Operator::And, 2),
    ("<", Operator::Less, COMPARISON),
    ("<=", Operator::AtMost, COMPARISON),
    ("==", Operator::Equal, COMPARISON),
    ("!=", Operator::Unequal, COMPARISON),
    (">=", Operator::AtLeast, COMPARISON),
    (">", Operator::Greater, COMPARISON),
    ("+", Operator::Plus, 5),
    ("-", Operator::Minus, 5),
    ("*", Operator::Times, 6),
    ("/", Operator::Divide, 6),
    ("%", Operator::Remainder, 6),
];

pub(crate) fn compile(text: &str, scope: Scope, lookup: &mut dyn Lookup) -> Result<Formula, Mistake> {
    if let Some((at, _)) = text.char_indices().nth(limits::FORMULA_LENGTH) {
        return Err(Mistake { at, cause: format!("a formula may have {} characters", limits::FORMULA_LENGTH) });
    }
    let mut parser = Parser { text, tokens: tokens(text)?, next: 0, depth: 0, scope, lookup, reads: Reads::default() };
    let expression = parser.expression(0)?;
    if parser.peek().kind != TokenKind::End {
        return Err(parser.peek().instead_of("an operator"));
    }
    parser.reads.steps = parser.tokens.len() as u32;
    Ok(Formula { text: text.into(), expression, reads: parser.reads })
}

struct Parser<'a, 'l> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    next: usize,
    depth: usize,
    scope: Scope,
    lookup: &'l mut dyn Lookup,
    reads: Reads,
}

type Parsed = Result<Expression, Mistake>;

impl<'a> Parser<'a, '_> {
    fn peek(&self) -> Token<'a> {
        self.tokens[self.next]
    }

    fn take(&mut self) -> Token<'a> {
        let token = self.peek();
        self.next += usize::from(token.kind != TokenKind::End);
        token
    }

    fn takes(&mut self, text: &str) -> bool {
        let is_next = self.peek().text == text && self.peek().kind != TokenKind::Quoted;
        self.next += usize::from(is_next);
        is_next
    }

    fn expect(&mut self, sign: &str) -> Result<(), Mistake> {
        if self.takes(sign) { Ok(()) } else { Err(self.peek().instead_of(&format!("`{sign}`"))) }
    }

    /// Up to the first operator that binds no tighter than `floor`.
    fn expression(&mut self, floor: u8) -> Parsed {
        let mut left = self.operand()?;
        let mut has_compared = false;
        loop {
            let token = self.peek();
            let found = OPERATORS.iter().find(|(sign, ..)| *sign == token.text && token.kind != TokenKind::Quoted);
            let Some(&(_, operator, binding)) = found.filter(|(.., binding)| *binding > floor) else { return Ok(left) };
            if has_compared && binding == COMPARISON {
                return Err(token.mistake("join two comparisons with `and`"));
            }
            has_compared = binding == COMPARISON;
            self.take();
            left = Expression::Binary(operator, [left, self.expression(binding)?].into());
        }
    }

    fn nested(&mut self, floor: u8) -> Parsed {
        if self.depth == limits::FORMULA_DEPTH {
            return Err(self.peek().mistake(format!("a formula may nest {} deep", limits::FORMULA_DEPTH)));
        }
        self.depth += 1;
        let inner = self.expression(floor);
        self.depth -= 1;
        inner
    }

    fn operand(&mut self) -> Parsed {
        let token = self.take();
        match (token.kind, token.text) {
            (TokenKind::Number, digits) => Decimal::parse(digits)
                .map(Expression::Constant)
                .ok_or_else(|| token.mistake("a number may have one point, with 24 digits before it and 12 after")),
            (TokenKind::Sign, "-") => Ok(Expression::Negated(self.nested(NEGATION)?.into())),
            (TokenKind::Sign, "+") => self.nested(NEGATION),
            (TokenKind::Sign, "!") | (TokenKind::Word, "not") => Ok(Expression::Not(self.nested(NOT)?.into())),
            (TokenKind::Sign, "(") => {
                let inner = self.nested(0)?;
                self.expect(")").map(|()| inner)
            }
            (TokenKind::Word, "true" | "false") => Ok(Expression::Constant((token.text == "true").into())),
            (TokenKind::Word, _) if self.takes("(") => self.call(token),
            (TokenKind::Word, _) => self.read(token),
            _ => Err(token.instead_of("a number or a name")),
        }
    }

    fn allow(&self, word: Token<'_>, wanted: Scope) -> Result<(), Mistake> {
        match self.scope & wanted {
            0 => Err(word.mistake(format!("`{}` is known only {}", word.text, place_of(wanted)))),
            _ => Ok(()),
        }
    }

    /// A variable, or something about a unit.
    fn read(&mut self, word: Token<'a>) -> Parsed {
        let is_field = fields().any(|(name, _)| name == word.text);
        let variable = VARIABLES.iter().find(|(name, ..)| *name == word.text);
        let read = if let Some(&(_, role, wanted)) = ROLES.iter().find(|(name, ..)| *name == word.text) {
            self.allow(word, wanted)?;
            self.field(role)?
        } else if let Some(&(_, variable, wanted)) = variable.filter(|known| !is_field || known.2 & self.scope != 0) {
            self.allow(word, wanted)?;
            Expression::Variable(variable)
        } else if is_field && self.scope & scope::BATTLE != 0 {
            return Err(word.mistake(format!("whose `{0}`? Write `self.{0}` or `target.{0}`", word.text)));
        } else if is_field {
            return Err(word.mistake(format!("`{}` is known only {}", word.text, place_of(scope::BATTLE))));
        } else if self.scope == 0 {
            return Err(word.mistake(format!("`{}` is not a number", word.text)));
        } else {
            let known =
                VARIABLES.iter().map(|known| (known.0, known.2)).chain(ROLES.iter().map(|known| (known.0, known.2)));
            let names = known.filter(|(_, wanted)| wanted & self.scope != 0).map(|(name, _)| name);
            return Err(word.mistake(format!("there is no name `{}`{}", word.text, suggestion(word.text, names))));
        };
        self.reads.note(self.text[word.at..self.peek().at].trim_end(), &read, self.scope & scope::COUNT != 0);
        Ok(read)
    }

    fn field(&mut self, role: Role) -> Parsed {
        self.expect(".")?;
        let word = self.take();
        if word.kind != TokenKind::Word {
            return Err(word.instead_of("a name such as `attack`"));
        }
        if QUESTIONS.contains(&word.text) {
            return Ok(Expression::Field(role, self.question(word.text)?));
        }
        let base = Stat::NAMED.into_iter().find(|(name, _)| word.text.strip_prefix("base_") == Some(name));
        let known = fields().find(|(name, _)| *name == word.text).map(|(_, field)| field);
        let field = known.or(base.map(|(_, stat)| Field::Base(stat))).ok_or_else(|| {
            let hint = suggestion(word.text, fields().map(|(name, _)| name).chain(QUESTIONS));
            word.mistake(format!("a unit has no `{}`{hint}", word.text))
        })?;
        Ok(Expression::Field(role, field))
    }

    fn question(&mut self, question: &str) -> Result<Field, Mistake> {
        self.expect("(")?;
        let name = self.take();
        if matches!(name.kind, TokenKind::Sign | TokenKind::End) {
            return Err(name.instead_of("a name"));
        }
        let field = match question {
            "has" => self.lookup.tag_or_buff(name.text).map(|(tags, buff)| Field::Has(tags, buff)),
            "is" => self.lookup.unit(name.text).map(Field::Is),
            "stacks" => self.lookup.buff(name.text).map(Field::Stacks),
            "own_stacks" => self.lookup.buff(name.text).map(Field::OwnStacks),
            "value" => self.lookup.buff(name.text).map(Field::Value),
            _ => self.lookup.tag(name.text).map(Field::Tagged),
        };
        self.expect(")")?;
        field.map_err(|cause| name.mistake(cause))
    }

    fn call(&mut self, word: Token<'a>) -> Parsed {
        if matches!(word.text, "count" | "sum") {
            return self.sum(word);
        }
        let Some(&(_, function, least, most)) = FUNCTIONS.iter().find(|(name, ..)| *name == word.text) else {
            let hint = suggestion(word.text, FUNCTIONS.iter().map(|known| known.0).chain(["count", "sum"]));
            return Err(word.mistake(format!("there is no function `{}`{hint}", word.text)));
        };
        if function == Function::Random {
            self.allow(word, scope::DICE)?;
            self.reads.battle = true;
        }
        let mut arguments = vec![self.nested(0)?];
        while self.takes(",") {
            arguments.push(self.nested(0)?);
        }
        self.expect(")")?;
        if !(least..=most).contains(&arguments.len()) {
            let wanted = if least == most { least.to_string() } else { format!("{least} to {most}") };
            return Err(word.mistake(format!("`{}` takes {wanted} values, not {}", word.text, arguments.len())));
        }
        Ok(Expression::Call(function, arguments))
    }

    fn sum(&mut self, word: Token<'a>) -> Parsed {
        self.allow(word, scope::BATTLE)?;
        if self.scope & scope::COUNT != 0 {
            return Err(word.mistake("`count` and `sum` cannot stand inside each other"));
        }
        let start = self.next;
        let name = self.take();
        let found = GROUPS.iter().find(|(known, _)| *known == name.text);
        let group = found.ok_or_else(|| name.instead_of("`allies`, `enemies`, `dead_allies` or `dead_enemies`"))?.1;
        let mut each = Expression::Constant(true.into());
        if word.text == "sum" || self.peek().text == "," {
            self.expect(",")?;
            let outer = self.scope;
            self.scope = (outer | scope::COUNT) & !scope::DICE;
            each = self.nested(0)?;
            self.scope = outer;
        }
        self.expect(")")?;
        if word.text == "count" {
            each = Expression::Binary(Operator::And, [each, Expression::Constant(true.into())].into());
        }
        let sum = Expression::Sum(group, each.into());
        self.reads.steps_per_unit += (self.next - start) as u32;
        self.reads.note(self.text[word.at..self.peek().at].trim_end(), &sum, false);
        Ok(sum)
    }
}

fn fields() -> impl Iterator<Item = (&'static str, Field)> {
    Stat::NAMED.into_iter().map(|(name, stat)| (name, Field::Stat(stat))).chain(FIELDS)
}
