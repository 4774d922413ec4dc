//! `bots`.

use std::fmt::Write;
use std::process::ExitCode;

use serde_json::{Value, json};

use crate::agents::{Kind, Param, Playable, Spec};
use crate::cli::shell;
use crate::{AnyGame, with_game};

#[derive(clap::Args)]
pub(crate) struct Bots {
    /// The game whose parameters and defaults to list [default: all of them]
    game: Option<AnyGame>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Bots {
    pub(super) fn run(self) -> anyhow::Result<ExitCode> {
        let games = self.game.as_ref().map_or(AnyGame::ALL, std::slice::from_ref);
        if self.json {
            let bots = games.iter().flat_map(|&game| {
                with_game!(game, |G, variant| Spec::<G>::all(variant)
                    .map(|bot| data(game, &bot))
                    .collect::<Vec<_>>())
            });
            shell::print(format_args!("{:#}\n", Value::from_iter(bots)))?;
        } else {
            let mut bots = Vec::new();
            for &game in games {
                with_game!(game, |G, variant| Spec::<G>::all(variant)
                    .for_each(|bot| list(&mut bots, game, &bot)));
            }
            shell::print(text(&bots, games.len())?)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn data<G: Playable>(game: AnyGame, bot: &Spec<G>) -> Value {
    let parameters = bot.params().iter().chain(bot.unset_params()).map(|param| {
        let word = param.word().or((param.kind() == Kind::Bot).then_some("rule"));
        let default = param.number().map_or_else(|| json!(word), Value::from);
        json!({"name": param.name(), "default": default, "takes": param.kind().to_string(), "meaning": param.meaning()})
    });
    json!({"game": game.name(), "name": bot.name(), "about": bot.about(), "parameters": Value::from_iter(parameters)})
}

/// A bot, with each of its parameters in each game.
struct Listing {
    name: &'static str,
    about: &'static str,
    params: Vec<(AnyGame, Param)>,
}

fn list<G: Playable>(bots: &mut Vec<Listing>, game: AnyGame, bot: &Spec<G>) {
    let params = bot.params().iter().chain(bot.unset_params()).map(|param| (game, param.clone()));
    match bots.iter_mut().find(|known| known.name == bot.name()) {
        Some(known) => known.params.extend(params),
        None => bots.push(Listing { name: bot.name(), about: bot.about(), params: params.collect() }),
    }
}

/// Spells a parameter out under the first bot that has it, and only names it under the others.
fn text(bots: &[Listing], games: usize) -> Result<String, std::fmt::Error> {
    let (mut out, mut told) = (String::new(), Vec::new());
    for Listing { name: bot, about, params } in bots {
        writeln!(out, "{bot}: {about}")?;
        let (mut seen, mut shared) = (Vec::new(), Vec::new());
        for (_, param) in params {
            let (name, meaning) = (param.name(), param.meaning());
            if seen.contains(&(name, meaning)) {
                continue;
            }
            seen.push((name, meaning));
            let alike = params.iter().filter(|(_, other)| (other.name(), other.meaning()) == (name, meaning));
            let defaults: Vec<_> = alike.clone().map(|(game, param)| format!("{param} in {game}")).collect();
            let default = match alike.clone().all(|(_, other)| other == param) {
                _ if param.kind() == Kind::File && param.to_string().is_empty() => "(none)".to_owned(),
                _ if param.kind() == Kind::Bot => "rule".to_owned(),
                true if defaults.len() == games => param.to_string(),
                true => {
                    format!("{param} in {}", Vec::from_iter(alike.map(|(game, _)| game.name())).join(", "))
                }
                false => defaults.join(", "),
            };
            let entry = format!("  {name} = {default}\n      {meaning}; {}\n", param.kind());
            if told.contains(&entry) {
                shared.push(name);
            } else {
                out += &entry;
                told.push(entry);
            }
        }
        if !shared.is_empty() {
            writeln!(out, "  and as above: {}", shared.join(", "))?;
        }
        writeln!(out)?;
    }
    Ok(out + "Set parameters as in pimc:worlds=64,rollout=random. A bot can also be @FILE or cmd:COMMAND.\n")
}
