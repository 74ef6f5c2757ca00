//! A place in a source file, read as the type that the format gives it.

use std::fmt::Display;
use std::str::FromStr;

use keel::prelude::*;
use keel::schema::{Problem, Step};
use keel::yaml::Document;

static ABSENT: Value = Value::Null;

/// One that the file lacks gives the default, as older files need.
#[derive(Clone)]
pub struct Entry<'a> {
    document: &'a Document,
    value: &'a Value,
    path: Vec<Step>,
}

impl<'a> Entry<'a> {
    pub fn top(document: &'a Document, value: &'a Value) -> Self {
        let path = Vec::new();
        Self {
            document,
            value,
            path,
        }
    }

    fn inner(&self, step: Step, value: &'a Value) -> Self {
        let mut inner = self.clone();
        inner.path.push(step);
        Self { value, ..inner }
    }

    pub fn get(&self, key: &str) -> Self {
        let mut entries = self.value.entries().iter();
        match entries.find(|(had, _)| had.eq_ignore_ascii_case(key)) {
            Some((had, value)) => self.inner(Step::Key(had.clone()), value),
            None => self.inner(Step::Key(key.to_owned()), &ABSENT),
        }
    }

    /// The map under a key, if the key is there.
    pub fn section(&self, key: &str) -> Result<Option<Self>> {
        let section = self.get(key);
        section.expect_map()?;
        let present = self.keys().any(|had| had.eq_ignore_ascii_case(key));
        Ok(present.then_some(section))
    }

    pub fn keys(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.value.entries().iter().map(|(key, _)| key.as_str())
    }

    pub fn is_given(&self) -> bool {
        *self.value != Value::Null
    }

    fn is_empty(&self) -> bool {
        match self.value {
            Value::List(items) => items.is_empty(),
            Value::Map(entries) => entries.is_empty(),
            other => *other == Value::Null,
        }
    }

    pub fn expect_map(&self) -> Result<()> {
        match matches!(self.value, Value::Map(_)) || self.is_empty() {
            true => Ok(()),
            false => Err(self.expected("a map")),
        }
    }

    pub fn pairs(&self) -> Result<Vec<(&'a str, Self)>> {
        self.expect_map()?;
        let entries = self.value.entries().iter();
        let pairs = entries.map(|(key, value)| (&**key, self.inner(Step::Key(key.clone()), value)));
        Ok(pairs.collect())
    }

    pub fn items(&self) -> Result<Vec<Self>> {
        if !matches!(self.value, Value::List(_)) && !self.is_empty() {
            return Err(self.expected("a list"));
        }
        let items = self.value.items().iter().enumerate();
        Ok(items
            .map(|(at, item)| self.inner(Step::Index(at), item))
            .collect())
    }

    pub fn each<T>(&self, read: impl FnMut(&Self) -> Result<T>) -> Result<Vec<T>> {
        self.items()?.iter().map(read).collect()
    }

    pub fn text(&self) -> Result<String> {
        match self.value {
            Value::Null => Ok(String::new()),
            Value::String(text) => Ok(text.clone()),
            Value::Bool(flag) => Ok(flag.to_string()),
            Value::Int(number) => Ok(number.to_string()),
            Value::Float(number) => Ok(number.to_string()),
            _ => Err(self.expected("text")),
        }
    }

    pub fn parsed<T: FromStr>(&self, default: T, what: &str) -> Result<T> {
        if !self.is_given() {
            return Ok(default);
        }
        let text = self.text().map_err(|_| self.expected(what))?;
        let parsed = text.to_ascii_lowercase().parse();
        parsed.map_err(|_| self.expected(what))
    }

    pub fn flag(&self, default: bool) -> Result<bool> {
        self.parsed(default, "true or false")
    }

    pub fn whole(&self) -> Result<i32> {
        self.parsed(0, "a whole number")
    }

    /// An asset's handle or an entity's id. Zero is none.
    pub fn handle(&self) -> Result<u64> {
        self.parsed(0, "a handle")
    }

    pub fn number(&self, default: f32) -> Result<f32> {
        let number = self.parsed(default, "a number")?;
        match number.is_finite() {
            true => Ok(number),
            false => Err(self.expected("a finite number")),
        }
    }

    /// A number that the original tolerates below zero, and Keel doesn't.
    pub fn amount(&self, default: f32) -> Result<f32> {
        Ok(self.number(default)?.max(0.0))
    }

    pub fn numbers<const N: usize>(&self, default: [f32; N]) -> Result<[f32; N]> {
        if !self.is_given() {
            return Ok(default);
        }
        let numbers = self.each(|item| item.number(0.0))?.try_into();
        numbers.map_err(|_| self.expected(&format!("{N} numbers")))
    }

    pub fn vec3(&self, default: Vec3) -> Result<Vec3> {
        self.numbers(default.to_array()).map(Vec3::from)
    }

    /// With or without an alpha.
    pub fn color(&self) -> Result<Color> {
        let mut color = [1.0; 4];
        match self.value.items().len() {
            3 => color[..3].copy_from_slice(&self.numbers([1.0; 3])?),
            _ => color = self.numbers(color)?,
        }
        Ok(Color(color.map(|part| part.clamp(0.0, 1.0))))
    }

    /// Which of the names it is, by that name or by its position.
    pub fn choice(&self, names: &[&str], default: usize) -> Result<usize> {
        if !self.is_given() {
            return Ok(default);
        }
        let text = self.text()?;
        let by_name = names
            .iter()
            .position(|name| name.eq_ignore_ascii_case(&text));
        let found = by_name.or(text.parse().ok().filter(|at| *at < names.len()));
        found.ok_or_else(|| self.expected(&format!("one of {}", names.join(", "))))
    }

    fn expected(&self, what: &str) -> Error {
        self.fault(format!("expected {what}, found {}", self.value.summary()))
    }

    pub fn fault(&self, cause: impl Display) -> Error {
        let mut problem = Problem::new(cause.to_string());
        problem.path = self.path.clone();
        self.document.explain(&problem)
    }
}
