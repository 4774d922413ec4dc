//! Reading and spelling bots.

use oudler_agents::{Kind, Playable, Spec};
use oudler_engine::barbu::{self, Barbu};
use oudler_engine::tarot::{self, Tarot};
use oudler_engine::{Game, Kernel};

use crate::{barbu_deal, bot, play, tarot_deal};

fn refusal(text: &str) -> String {
    Spec::<Tarot>::parse(tarot::Variant::FOUR, text).unwrap_err().to_string()
}

#[test]
fn a_mistake_is_named_with_the_nearest_match() {
    assert_eq!(
        refusal("ismtcs"),
        "unknown bot `ismtcs`: did you mean `ismcts`? Choose from random, rule, net, pimc, ismcts, best, master, mix"
    );
    assert!(refusal("pimc:world=3").starts_with("unknown parameter of pimc `world`: did you mean `worlds`?"));
    assert!(refusal("pimc:rollout=polcy").contains("did you mean `policy`?"));
    assert_eq!(refusal("random:x=1"), "unknown parameter of random `x`: there are none");
    assert_eq!(refusal("pimc:worlds=2,worlds=3"), "`worlds` is set twice");
    assert!(refusal("pimc:64").contains("NAME=VALUE"));
    for value in ["0", "1.5", "-1", "1e9", "nan", "inf", ""] {
        let expected = format!("`worlds` takes a whole number from 1 to 1000000, not `{value}`");
        assert_eq!(refusal(&format!("pimc:worlds={value}")), expected);
    }
}

/// Each bot's full spelling reads back as itself, and it plays with each parameter at either end of its range.
fn check<G: Playable>(variant: G::Variant, deal: G) {
    let learned = Spec::parse(variant, "pimc:policy=net,value=net,sampler=net,phases=all").unwrap();
    for spec in Spec::<G>::all(variant).chain([learned]) {
        assert_eq!(Spec::<G>::parse(variant, &spec.to_string()).unwrap().params().len(), spec.params().len());
        assert_eq!(Spec::<G>::parse(variant, &spec.to_string()).unwrap().to_string(), spec.to_string());
        let mut cheap = spec.clone();
        let budgets: Vec<_> = ["worlds", "iterations", "solve", "steps"]
            .into_iter()
            .filter(|name| cheap.set(name, 1).is_ok())
            .collect();
        for param in spec.params().iter().filter(|param| !budgets.contains(&param.name())) {
            let ends = match param.kind() {
                Kind::Integer(low, high) => vec![low.to_string(), high.to_string()],
                Kind::Real(low, high) => vec![low.to_string(), high.to_string()],
                Kind::Choice(words) => words.iter().map(ToString::to_string).collect(),
                _ => vec![param.to_string()],
            };
            for value in ends {
                let mut extreme = cheap.clone();
                extreme.set(param.name(), value).unwrap();
                assert!(play(deal, &mut *extreme.build(Kernel::best())).1.scores().is_some());
            }
        }
    }
    // The longest chains take seconds, so they make one choice in mid-deal and not a whole deal's.
    let moves = play(deal, &mut *bot(variant, "rule")).0;
    let mut views = moves[moves.len() / 2..].iter().filter_map(|(position, _)| position.view());
    let mut search =
        Spec::<G>::parse(variant, "pimc:worlds=1,steps=100000").unwrap().search(Kernel::best()).unwrap();
    assert!(views.any(|view| search.search(&view, 1).unwrap().actions.len() > 1));
}

#[test]
fn every_value_in_range_plays() {
    let mut deal = tarot_deal(tarot::Variant::FIVE, 1);
    deal.play("petite".parse().unwrap()).unwrap();
    check::<Tarot>(tarot::Variant::FIVE, deal);
    check::<Barbu>(barbu::Variant::Classic, barbu_deal(barbu::Variant::Classic, 7));
}

#[test]
fn a_mix_spells_out_each_stage_and_needs_its_brackets() {
    let spelled = |text: &str| Spec::<Tarot>::parse(tarot::Variant::FOUR, text).unwrap().to_string();
    let (rule, bold) = (spelled("rule"), spelled("rule:garde=45,petite=40"));
    let expected = format!("mix:bid=[{bold}],prepare=[{rule}],play=random");
    assert_eq!(spelled("mix:play=random, bid = [rule:garde=45,petite=40]"), expected);
    assert_eq!(spelled("mix:bid=[mix:bid=[rule:garde=45,petite=40],play=net],play=[random]"), expected);
    assert!(refusal("mix:bid=rule:garde=45").ends_with("bid=[rule:garde=45]"));
    assert!(refusal("mix:bid=[rule:garde=45").contains("not closed"));
    assert!(refusal("mix:bids=rule").contains("did you mean `bid`?"));
    assert!(refusal(&"mix:bid=[".repeat(100_000)).contains("at most 8 deep"));
}
