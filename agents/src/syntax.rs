//! Lists of settings, in which a bot that has settings of its own stands in brackets.

use crate::param::SpecError;

/// Brackets nest no deeper than this, which bounds the recursion of a parse.
const DEEPEST: usize = 8;

/// The items between the commas of `list`, but for blank ones. A comma in brackets parts nothing.
pub fn items(list: &str) -> Result<Vec<&str>, SpecError> {
    let (mut items, mut start, mut depth, mut last) = (Vec::new(), 0, 0, ',');
    for (at, letter) in list.char_indices().filter(|(_, letter)| !letter.is_whitespace()) {
        match letter {
            // Anywhere but at the start of a value, a bracket is part of a path.
            '[' if depth > 0 || matches!(last, ',' | '=') => depth += 1,
            ']' if depth > 0 => depth -= 1,
            ',' if depth == 0 => items.push(&list[std::mem::replace(&mut start, at + 1)..at]),
            _ => {}
        }
        if depth > DEEPEST {
            return Err(SpecError::Brackets(format!("brackets nest at most {DEEPEST} deep")));
        }
        last = letter;
    }
    if depth > 0 {
        return Err(SpecError::Brackets(format!("a bracket is not closed in `{}`", &list[start..])));
    }
    items.push(&list[start..]);
    items.retain(|item| !item.trim().is_empty());
    Ok(items)
}

/// The key and the value of each setting in `list`.
pub fn settings(list: &str) -> Result<Vec<(&str, &str)>, SpecError> {
    let setting = |item| str::split_once(item, '=').ok_or_else(|| SpecError::Syntax(item.to_owned()));
    items(list)?.into_iter().map(setting).collect()
}

/// `value` without the brackets around it.
pub fn unbracketed(value: &str) -> &str {
    value.trim().strip_prefix('[').and_then(|inner| inner.strip_suffix(']')).unwrap_or(value).trim()
}

/// The bot that is the value of `key` in a list. Without brackets, it would be unclear whose the later settings are.
pub fn nested<'a>(key: &str, value: &'a str) -> Result<&'a str, SpecError> {
    let bot = unbracketed(value);
    if bot == value.trim() && bot.contains(':') {
        return Err(SpecError::Brackets(format!(
            "a bot with a `:` stands in brackets: {}=[{bot}]",
            key.trim()
        )));
    }
    Ok(bot)
}
