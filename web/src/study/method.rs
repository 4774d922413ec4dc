//! How an analysis is made, and how it goes to the page.

use std::sync::Arc;

use oudler_agents::Spec;
use oudler_analysis::{Analysis, Analyst, Assuming};
use oudler_engine::{Scoring, Unknown};
use oudler_records::faces::{card_face, phrase};
use oudler_records::{Lang, say};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::call::{Call, Refusal, house_scoring};
use crate::game::Tabled;

/// The bots that the seats may be taken for. The first is the default, and the last is of Tarot alone.
pub(crate) const MODELS: [&str; 3] = ["net", "rule", "rule:bidding=reference"];
pub(crate) const MOST_WORLDS: usize = 20_000;

/// The flags of `oudler analyze`, as they were typed.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Method {
    bot: Option<String>,
    worlds: Option<String>,
    seed: Option<String>,
    scoring: String,
}

impl Method {
    pub(super) fn scoring(&self) -> Result<Option<Scoring>, Refusal> {
        house_scoring(&self.scoring)
    }

    pub(super) fn analyst<G: Tabled>(
        &self,
        call: &Call,
        variant: G::Variant,
    ) -> Result<Assuming<G>, Refusal> {
        let (bot, lang) = (self.bot.as_deref().unwrap_or(MODELS[0]), call.lang);
        if !MODELS.contains(&bot) {
            return Err(Unknown::new("model", bot, MODELS).into());
        }
        let mut analyst =
            Analyst::new(call.site.kernel).lang(lang).scoring(self.scoring()?.unwrap_or_default());
        if let Some(seed) = &self.seed {
            let not_whole = |_| say!(lang, "a seed is a whole number", "une graine est un nombre entier");
            analyst = analyst.seed(seed.trim().parse().map_err(not_whole)?);
        }
        if let Some(worlds) = &self.worlds {
            let worlds = worlds.trim().parse().ok().filter(|worlds| (1..=MOST_WORLDS).contains(worlds));
            analyst = analyst.worlds(worlds.ok_or_else(|| {
                say!(
                    lang,
                    "the page takes from 1 to {MOST_WORLDS} worlds, and `oudler analyze` takes more",
                    "la page accepte de 1 à {MOST_WORLDS} répartitions, et `oudler analyze` davantage"
                )
            })?);
        }
        Ok(analyst.assuming(Spec::parse(variant, bot)?).stop_on(Arc::clone(&call.stop)))
    }
}

/// How a person reads each of some plans.
pub(crate) fn labels<'a, G: Tabled>(plans: impl Iterator<Item = &'a str>, lang: Lang) -> Value {
    let label = |plan: &str| phrase::<G>(plan.split(' ').filter_map(|action| action.parse().ok()), lang);
    plans.map(|plan| (plan, label(plan))).collect()
}

/// What `analyze --json` prints, and the words that `analyze` puts around it.
pub(super) fn findings<G: Tabled>(analysis: &Analysis, lang: Lang) -> Value {
    let (plans, text) = (analysis.actions.iter().chain(&analysis.plans), analysis.to_string());
    let mut labels = labels::<G>(plans.map(|rating| &*rating.action), lang);
    for card in analysis.cards.iter().filter_map(|place| place.card.parse::<G::Card>().ok()) {
        labels[card.to_string()] = card_face::<G>(card, lang).into();
    }
    let [opening, closing] = [text.split("\n\n").next(), text.rsplit("\n\n").next()];
    json!({ "analysis": analysis, "labels": labels, "opening": opening, "closing": closing })
}
