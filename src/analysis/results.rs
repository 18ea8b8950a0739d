//! Finds where a function that has given a wrong result went wrong.

use super::code::Code;
use super::lints::discarded;
use super::scope::{self, Origin};
use super::statements::Statement;
use super::symbols::{GIVING_NOTHING, Symbols};
use super::tokens::Kind;
use crate::base::spelling::nearest;
use crate::base::{Diagnostic, ResultType};
use crate::tr;

pub struct WrongResult<'a> {
    pub function: &'a str,
    /// The field of the result that is wrong, or "".
    pub field: &'a str,
    /// Whether it is the whole result that is wrong, and not an item or a field.
    pub is_whole: bool,
    /// Alternatives, as in [`ResultType::Words`].
    pub wanted: &'a str,
    /// The wrong value, as a script would write it.
    pub found: &'a str,
    pub states: &'a [String],
    pub message: String,
}

impl WrongResult<'_> {
    /// Nothing if the text does not show the place.
    pub fn locate(&self, code: &Code, known: &Symbols) -> Option<Diagnostic> {
        let function = code.indices().find(|at| code.reads(*at, &["fn", self.function]))?;
        let body = code.body_of(function).filter(|body| body.len() < scope::MAX_TOKENS)?.start;
        let problem = match (self.is_whole, self.found) {
            (true, "()") => self.missing(code, body, known)?,
            (true, _) => self.among(code, code.results(body))?,
            (false, _) => self.in_field(code, body)?,
        };
        Some(problem.located(code.source))
    }

    fn wants(&self, word: &str) -> bool {
        ResultType::alternatives(self.wanted).any(|wanted| wanted == word)
    }

    fn missing(&self, code: &Code, body: usize, known: &Symbols) -> Option<Diagnostic> {
        let mut tokens = body..code.skip(body);
        let thrown_away = tokens.clone().find_map(|at| discarded::value(code, at, known));
        let endings = code.endings(body);
        let ending = || endings.iter().find_map(|ending| self.without_value(code, *ending));
        let bare_return = || {
            let at = tokens.find(|at| code.reads(*at, &["return", ";"]))?;
            let hint = tr!("This `return` needs the result behind it, as in `return false;`.");
            Some(code.error(at, self.message.clone()).with_hint(hint))
        };
        // An `if` without an `else` is less sure to be the cause than what its blocks end with.
        thrown_away.or_else(ending).or_else(bare_return).or_else(|| {
            let (first, _) =
                endings.iter().find(|it| matches!(code.text(it.0), "if" | "switch"))?;
            let hint = if code.text(*first) == "if" {
                tr!("If no condition is true, there is no result. Add an `else` that has one.")
            } else {
                tr!("If no case fits, there is no result. Add a last case `_ => …` for all others.")
            };
            Some(code.error(*first, self.message.clone()).with_hint(hint))
        })
    }

    fn without_value(&self, code: &Code, (first, last): Statement) -> Option<Diagnostic> {
        let problem = code.error_over(first, last, self.message.clone());
        let sign = code.level(first..last).find(|at| code.is_assignment(*at));
        let call = code.partner(last).and_then(|open| open.checked_sub(1));
        let is_list_change = call.is_some_and(|name| GIVING_NOTHING.contains(&code.text(name)));
        let result = match (code.text(first), sign) {
            ("for" | "while", _) => {
                let made = scope::visible(code, first).into_iter().filter(|it| {
                    it.origin == Origin::Let
                        && (first..last).any(|at| code.is_statement(at) && code.text(at) == it.name)
                });
                let [only] = &made.collect::<Vec<_>>()[..] else {
                    let hint = tr!("A loop gives no result. Write the result below the loop.");
                    return Some(problem.with_hint(hint));
                };
                only.name
            }
            ("print", _) if code.items(first + 1).len() == 1 => {
                let value = code.quote(first + 2, last - 1);
                let hint = tr!(
                    "`print` only shows a value. To give it as the result, write `return {value};`",
                    value
                );
                return Some(problem.write(format!("return {value}")).with_hint(hint));
            }
            ("let", _) => code.text(first + 1),
            (_, Some(sign))
                if self.wants("true")
                    && code.text(sign) == "="
                    && !matches!(code.text(sign + 1), "true" | "false")
                    && !(sign..last).any(|at| code.is_comparison(at)) =>
            {
                let message = tr!("One `=` stores a value; comparing needs `==`.");
                return Some(code.error(sign, message).write("=="));
            }
            (_, Some(sign)) if code.is_variable(first) && sign == first + 1 => code.text(first),
            (_, Some(_)) => {
                let hint = tr!("This line only stores a value. Write the result below it.");
                return Some(problem.with_hint(hint));
            }
            _ if is_list_change && self.wants("list") => code.receiver(call?),
            _ if is_list_change => {
                let hint = tr!("This line only stores a value. Write the result below it.");
                return Some(problem.with_hint(hint));
            }
            _ => return None,
        };
        // The result belongs at the end of the function, where the variable must still exist.
        let close = code.body_of(code.function_around(first)?)?.end;
        let hint =
            tr!("The last line is the result. Add a last line with just `{result}`.", result);
        let problem = problem.with_hint(hint);
        if !scope::has(code, close - 1, result) && code.enclosing(first) != code.enclosing(close) {
            return Some(Diagnostic { hint: None, ..problem });
        }
        let semicolon = if matches!(code.before(close), ";" | "}") { "" } else { ";" };
        let line = format!("{semicolon}\n{}    {result}", code.indent(close));
        Some(problem.insert(code.gap(close).start, line).certain_if(false))
    }

    /// The one of several values that has given the wrong result.
    fn among(&self, code: &Code, mut values: Vec<Statement>) -> Option<Diagnostic> {
        let is_it = |(first, last): &Statement| code.quote(*first, *last) == self.found;
        if let Some((first, last)) = values.iter().copied().find(is_it) {
            return Some(self.literal(code, first, last));
        }
        values.retain(|(first, last)| first != last || !code.is_literal(*first));
        // A list that the function has made for its result is not the wrong one.
        let is_sound = |(first, last): &Statement| {
            let made = scope::find(code, *first, code.text(*first))
                .filter(|it| first == last && it.origin == Origin::Let);
            made.is_some_and(|it| code.text(it.at + 2) == "[" && self.wants("list"))
        };
        if values.len() > 1 {
            values.retain(|value| !is_sound(value));
        }
        let [(first, last)] = values[..] else { return None };
        let problem = code.error_over(first, last, self.message.clone());
        let made = scope::find(code, first, code.text(first))
            .filter(|it| first == last && it.origin == Origin::Let);
        if let Some(start) =
            made.map(|it| it.at + 2).filter(|it| code.word(*it) == "0" && code.text(*it) != "0")
        {
            return Some(self.literal(code, start, start));
        }
        let is_decimal = self.found.contains('.') && self.found.parse::<f64>().is_ok();
        Some(if is_decimal && self.wants("whole number") {
            problem.write(format!("to_int({})", code.quote(first, last)))
        } else if self.found.starts_with('[') && self.wants("whole number") {
            problem.with_hint(tr!("`.len()` gives how many items a list has."))
        } else {
            problem
        })
    }

    fn literal(&self, code: &Code, first: usize, last: usize) -> Diagnostic {
        let problem = code.error_over(first, last, self.message.clone());
        let word = code.word(first);
        let exact = ResultType::alternatives(self.wanted).filter_map(ResultType::exact_text);
        let states = self.states.iter().map(String::as_str).filter(|_| self.wants("state"));
        if let Some(guess) = nearest(word, exact.chain(states)).filter(|_| word != self.found) {
            return Diagnostic::spanning(code.word_span(first), problem.message).guess(&guess);
        }
        let right = match word.to_lowercase().as_str() {
            "true" | "yes" | "1" if self.wants("true") => "true",
            "false" | "no" | "0" if self.wants("false") => "false",
            "false" | "0" | "" | "none" | "nothing" if self.wants("nothing") => "()",
            _ if word != self.found && scope::has(code, first, word) => word,
            _ if self.wanted.contains("number") && word.parse::<i64>().is_ok() => word,
            _ => return problem,
        };
        problem.write(right)
    }

    fn in_field(&self, code: &Code, body: usize) -> Option<Diagnostic> {
        let is_key = |at: &usize| code.text(at + 1) == ":" && !code.is(*at, Kind::Close);
        let keys = code.indices().filter(is_key);
        let value = |key: usize| (key + 2, code.end_of_statement(key + 2));
        let values: Vec<_> =
            keys.clone().filter(|at| code.word(*at) == self.field).map(value).collect();
        if self.field.is_empty() {
            return self.among(code, code.results(body));
        }
        if !values.is_empty() {
            return self.among(code, values);
        }
        if let Some(guess) = nearest(self.field, keys.clone().map(|at| code.word(at)))
            && let Some(at) = keys.into_iter().find(|at| code.word(*at) == guess.name)
        {
            return Some(code.error(at, self.message.clone()).write(self.field));
        }
        let object = code.indices().find(|at| code.text(*at) == "#{")?;
        let hint =
            tr!("The object needs a field of exactly that name: `{name}: …`", name = self.field);
        Some(code.error(object, self.message.clone()).with_hint(hint))
    }
}
