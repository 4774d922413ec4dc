//! The bot's end of the protocol.

use std::any::Any;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io::{self, BufRead, Read, Write};

use oudler_agents::{Agent, AgentError, Spec, decide};
use oudler_engine::{AnyGame, Kernel, with_game};
use oudler_records::{Fault, Fields, LONGEST, choice};
use serde_json::{Value, json};

use super::request::{self, PROTOCOL};
use crate::botfile::{self, BotFileError, split_name};
use crate::record::Recorded;

/// A built-in bot behind the protocol, for any game that it is asked about.
///
/// ```
/// let mut server = oudler::outside::Server::new("random", oudler::engine::Kernel::best());
/// let mut answers = Vec::new();
/// server.run(&br#"{"type": "hello", "protocol": 1, "game": "barbu"}"#[..], &mut answers, |_| {})?;
/// assert_eq!(answers, b"{\"name\":\"oudler random\"}\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Server {
    name: String,
    bot: String,
    kernel: Kernel,
    /// A `Box<dyn Agent<G>>` for each game met so far.
    agents: HashMap<AnyGame, Box<dyn Any>>,
}

impl Server {
    /// Serves `bot`: a built-in with any parameters, or `@FILE`, with an optional `NAME=` in front.
    pub fn new(bot: &str, kernel: Kernel) -> Self {
        let (name, bot) = split_name(bot);
        let name = name.map_or_else(|| format!("oudler {bot}"), str::to_owned);
        Self { name, bot: bot.to_owned(), kernel, agents: HashMap::new() }
    }

    /// Fails if the bot plays no game at all. Which one it must play is not known until it is asked.
    pub fn check(&mut self) -> Result<(), AgentError> {
        let mut errors = Vec::new();
        for &game in AnyGame::ALL {
            let Err(error) = self.prepare(game) else { return Ok(()) };
            errors.push(error);
        }
        // The fault worth telling of a bot file is the one in its own game.
        let elsewhere = |error: &AgentError| error.downcast_ref().is_some_and(BotFileError::is_other_game);
        errors.into_iter().min_by_key(elsewhere).map_or(Ok(()), Err)
    }

    fn prepare(&mut self, game: AnyGame) -> Result<(), AgentError> {
        with_game!(game, |G, variant| self.agent::<G>(game, variant).map(|_| ()))
    }

    /// Answers each line until the input ends. A bad request is answered `{"error": …}`, and `refused`
    /// hears of it.
    pub fn run(
        &mut self,
        mut input: impl BufRead,
        mut output: impl Write,
        mut refused: impl FnMut(&str),
    ) -> io::Result<()> {
        for number in 1.. {
            let mut line = Vec::new();
            if input.by_ref().take(LONGEST as u64 + 1).read_until(b'\n', &mut line)? == 0 {
                break;
            }
            let (text, too_long) =
                (String::from_utf8_lossy(&line), line.len() > LONGEST && !line.ends_with(b"\n"));
            let answer = match text.trim_start_matches('\u{feff}').trim() {
                _ if too_long => Err("a request may be at most 1 MiB long".into()),
                "" => continue,
                text => self.answer(text, number),
            };
            let answer = answer.unwrap_or_else(|error| {
                let message = format!("request {number}: {error}");
                refused(&message);
                json!({"error": message})
            });
            writeln!(output, "{answer}")?;
            output.flush()?;
            if too_long {
                input.skip_until(b'\n')?;
            }
        }
        Ok(())
    }

    fn answer(&mut self, text: &str, line: u64) -> Result<Value, AgentError> {
        let fields = Fields::parse(text, line)?;
        let kind = choice("type", fields.text("type")?.ok_or(Fault::Missing("type"))?, &["hello", "act"])?;
        let game = fields.game()?;
        if kind == "act" {
            return Ok(json!({"action": with_game!(game, |G, _| self.act::<G>(&fields))?}));
        } else if fields.number("protocol")?.ok_or(Fault::Missing("protocol")).map(|n: u64| n != PROTOCOL)? {
            return Err(Fault::shape("protocol", PROTOCOL).into());
        }
        self.prepare(game)?;
        Ok(json!({"name": self.name}))
    }

    fn act<G: Recorded>(&mut self, fields: &Fields) -> Result<String, AgentError> {
        let deal = request::imagine::<G>(fields)?;
        let view = deal.view().ok_or("the deal is over")?;
        let agent = self.agent::<G>(G::game_of(deal.setup()), G::variant_of(deal.setup()))?;
        let seed = fields.number("seed")?.unwrap_or(0);
        Ok(decide(&mut **agent, &view, seed)?.to_string())
    }

    fn agent<G: Recorded>(
        &mut self,
        game: AnyGame,
        variant: G::Variant,
    ) -> Result<&mut Box<dyn Agent<G>>, AgentError> {
        let agent = match self.agents.entry(game) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let spec: Spec<G> = match self.bot.strip_prefix('@') {
                    Some(path) => botfile::load(variant, path)?,
                    None => Spec::parse(variant, &self.bot)?,
                };
                entry.insert(Box::new(spec.build(self.kernel)))
            }
        };
        Ok(agent.downcast_mut().expect("a game has one type"))
    }
}
