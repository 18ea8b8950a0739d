//! Finds the best way to do what a function of Rhai's library does.

use super::Survey;
use super::atoms::truth;
use super::library::{Called, Form};
use super::values::Value;
use crate::automaton::Node;

/// These do more than give a value for their operands.
const NOT_PLAIN: [&str; 3] = ["exit", "set_tag", "get_fn_metadata_list"];

/// These take a function's name in place of the function.
const BY_NAME: [&str; 8] =
    ["index_of", "map", "filter", "some", "all", "dedup", "reduce", "reduce_rev"];

impl Survey {
    /// The first operand is what stands before the dot, or else the first argument.
    pub(super) fn call_built_in(
        &mut self,
        form: Form,
        name: &str,
        operands: &[Value],
    ) -> Option<Called> {
        let is_known =
            self.functions.is_built_in(name, operands.len()) && !NOT_PLAIN.contains(&name);
        (is_known && self.may_mean_built_in(name)).then_some(())?;
        self.forest.spend(operands.iter().map(Value::size).sum::<usize>() / 4)?;
        let mut operands = operands.to_vec();
        match (name, &mut operands[..]) {
            ("type_of", [value]) => return self.type_of(value).map(Called::giving),
            (_, [first, ..]) => *first = self.given(first)?,
            _ => {}
        }
        if let [Value::List(_), text @ (Value::Plain(_) | Value::Letters(_)), ..] = &operands[..]
            && BY_NAME.contains(&name)
        {
            let text = match text {
                Value::Letters(letters) => {
                    let names = self.functions.taken.iter().map(Into::into).collect();
                    self.spell_among(letters, &names)?
                }
                _ => self.plain(text)?,
            };
            self.require_no_call_by_name(name, &operands, text)?;
        }
        if let Some(called) = self.call_here(name, &operands) {
            return called;
        }
        let is_wide = |operand: &Value| matches!(operand, Value::Wide(_));
        let own_name = match &operands[..] {
            [Value::List(_), Value::Function(_), ..] if name != "zip" => {
                format!("list_{name}_with")
            }
            [Value::List(_), _, Value::Function(_)] if name == "zip" => "list_zip_with".to_owned(),

            [Value::List(_), ..] if operands.iter().any(Value::differs) => format!("list_{name}"),
            [Value::Map(_), ..] if operands.iter().any(Value::differs) => format!("map_{name}"),
            [Value::Letters(_), ..] => format!("text_{name}"),
            _ if operands.iter().any(is_wide) => format!("number_{name}"),
            _ => String::new(),
        };
        self.call_written_out(&own_name, &operands)
            .unwrap_or_else(|| self.ask_rhai(form, &operands))
    }

    /// Only Rhai follows a text that stands for one of the script's functions.
    fn require_no_call_by_name(
        &mut self,
        function: &str,
        operands: &[Value],
        text: Node,
    ) -> Option<()> {
        let mut is_safe = self.forest.map(text, |leaf| {
            truth(
                self.atoms
                    .as_text(leaf)
                    .is_none_or(|name| !self.functions.taken.contains(name.as_str())),
            )
        })?;
        if is_safe != truth(true) && function == "index_of" && operands.len() == 2 {
            let is_item = self.call_written_out("list_contains", operands)??.result;
            let is_item = self.condition(&is_item)?;
            is_safe = self.choose_leaves(is_item, truth(true), is_safe)?;
        }
        self.require(is_safe)
    }

    /// The outer `None` means that this is not the way.
    fn call_here(&mut self, name: &str, operands: &[Value]) -> Option<Option<Called>> {
        Some(match (name, operands) {
            ("len", [Value::List(list) | Value::Letters(list)]) => {
                self.length(list).map(Value::Plain).map(Called::giving)
            }
            ("to_chars", [Value::Letters(letters)]) => {
                Some(Called::giving(Value::List(letters.clone())))
            }
            ("push", [Value::List(list), item]) => self.push(list, item).map(Called::leaving),
            ("sort", [Value::List(list)]) => {
                let values = self.few_values(list)?;
                self.sort_by_counts(list, &values).map(Called::leaving)
            }
            ("sort" | "sort_by", [Value::List(list), Value::Function(by)]) => {
                self.sort_by(list, by).map(Called::leaving)
            }
            ("keys", [Value::Map(map)]) => self.keys(map).map(Called::giving),
            ("contains", [Value::Map(map), key]) => {
                self.key_for(map, key).and_then(|key| self.has_key(map, key)).map(Called::giving)
            }
            ("to_float", [number @ Value::Wide(_)]) => {
                self.real(number).map(Value::Real).map(Called::giving)
            }
            ("to_float", [number @ Value::Real(_)]) | ("to_int", [number @ Value::Wide(_)]) => {
                Some(Called::giving(number.clone()))
            }
            ("chars", [Value::Letters(letters)]) => {
                Some(Called::giving(Value::Items(letters.clone())))
            }
            _ => self.calculate(name, operands)?.map(Called::giving),
        })
    }

    fn type_of(&mut self, value: &Value) -> Option<Value> {
        let name = match value {
            Value::List(_) => "array",
            Value::Map(_) => "map",
            Value::Letters(_) => "string",
            Value::Wide(_) => "i64",
            Value::Real(_) => "f64",
            Value::Maybe(slot) => {
                let (given, unit) = (self.type_of(&slot.1)?, self.type_of(&Value::UNIT)?);
                return Some(self.choose(slot.0, &given, &unit));
            }
            _ => {
                return Some(
                    self.ask_rhai(Form::Function("type_of"), std::slice::from_ref(value))?.result,
                );
            }
        };
        self.value_of(&name.into())
    }
}
