//! The directives of `format/1,2,3`.

use std::iter::Peekable;
use std::str::Chars;

use super::write_options::write_with;
use super::{Page, digits};
use crate::check::builtins::call::Call;
use crate::check::builtins::numbers::evaluated;
use crate::check::builtins::text::{Unit, any_text, name_or_list};
use crate::check::builtins::{Answer, Doubt, require, size};
use crate::program::Hook;
use crate::syntax::prolog::WriteOptions;
use crate::term::Term;

const DEFAULT_COLUMN_WIDTH: usize = 8;

/// `values` that are no list are the one argument.
pub fn fill(call: &Call, template: &Term, values: &Term) -> Answer<Page> {
    let template = any_text(template)?;
    let values = values.as_list().unwrap_or_else(|| vec![values]).into_iter();
    let mut filling = Filling { call, template: template.chars().peekable(), values, page: Page::default() };
    while let Some(character) = filling.template.next() {
        if character == '~' { filling.directive() } else { filling.page.repeat(character, 1) }?;
    }
    require(filling.values.len() == 0)?;
    Ok(filling.page)
}

struct Filling<'a> {
    call: &'a Call<'a>,
    template: Peekable<Chars<'a>>,
    values: std::vec::IntoIter<&'a Term>,
    page: Page,
}

impl<'a> Filling<'a> {
    fn character(&mut self) -> Answer<char> {
        self.template.next().ok_or(Doubt::Argument)
    }

    fn value(&mut self) -> Answer<&'a Term> {
        self.values.next().ok_or(Doubt::Argument)
    }

    /// Digits, `*` for an argument, or `` ` `` and a character.
    fn count(&mut self) -> Answer<Option<usize>> {
        if self.template.next_if_eq(&'*').is_some() {
            return size(self.value()?).map(Some);
        }
        if self.template.next_if_eq(&'`').is_some() {
            return Ok(Some(self.character()? as usize));
        }
        let mut count = None::<usize>;
        while let Some(digit) = self.template.next_if(char::is_ascii_digit) {
            count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize - '0' as usize));
        }
        Ok(count)
    }

    fn directive(&mut self) -> Answer<()> {
        let count = self.count()?;
        let letter = match self.character()? {
            ':' => self.character()?,
            letter => letter,
        };
        match letter {
            '@' => Err(Doubt::Undecided),
            '~' => self.page.push("~"),
            'n' => self.page.repeat('\n', count.unwrap_or(1)),
            'N' => self.page.end_line(),
            't' => {
                let fill = count.map_or(Some(' '), |code| char::from_u32(code.try_into().ok()?));
                fill.map(|fill| self.page.fill_here(fill)).ok_or(Doubt::Argument)
            }
            '|' => self.page.stop(|_, reached| count.unwrap_or(reached)),
            '+' => {
                self.page.stop(|previous, _| previous.saturating_add(count.unwrap_or(DEFAULT_COLUMN_WIDTH)))
            }
            _ => self.with_value(letter, count),
        }
    }

    fn with_value(&mut self, letter: char, count: Option<usize>) -> Answer<()> {
        let (call, value) = (self.call, self.value()?);
        match letter {
            'i' => Ok(()),
            'w' => self.page.write(call, value, WriteOptions::WRITE),
            'p' if Hook::Portray.is_in(call.theory) => Err(Doubt::Undecided),
            'p' | 'q' => self.page.write(call, value, WriteOptions::WRITEQ),
            'k' => self.page.write(call, value, WriteOptions::CANONICAL),
            'W' => self.value().and_then(|options| write_with(call, &mut self.page, value, options)),
            'a' => self.page.push(&name_or_list(value)?),
            's' => self.page.push(&any_text(value)?),
            'c' => self.page.repeat(Unit::Code.read(value)?, count.unwrap_or(1)),
            'd' | 'D' | 'I' | 'r' | 'R' | 'e' | 'f' | 'g' => {
                digits::write(&mut self.page, letter, count, &evaluated(call, value)?)
            }
            _ => Err(Doubt::Argument),
        }
    }
}
