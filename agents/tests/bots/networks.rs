//! Networks: their files, what they are shown, and the worlds that they draw.

use std::collections::HashMap;

use oudler_agents::train::{Networks, Samples, Settings, self_play};
use oudler_agents::{Playable, Simulator, Spec};
use oudler_engine::tarot::{self, Tarot};
use oudler_engine::{AnyGame, Kernel, Seat, barbu};
use safetensors::tensor::{Dtype, SafeTensors, TensorView};
use tempfile::NamedTempFile;

use crate::{barbu_deal, bot, play, tarot_deal};

const FOUR: tarot::Variant = tarot::Variant::FOUR;

type Tensors = HashMap<String, (Dtype, Vec<usize>, Vec<u8>)>;

/// The shipped four-player network, after `change`.
fn changed(change: impl FnOnce(&mut Tensors, &mut HashMap<String, String>)) -> Vec<u8> {
    let shipped = Networks::of(FOUR).shipped;
    let mut metadata = SafeTensors::read_metadata(shipped).unwrap().1.metadata().clone().unwrap();
    let owned =
        |(name, it): (String, TensorView)| (name, (it.dtype(), it.shape().to_vec(), it.data().to_vec()));
    let mut tensors = SafeTensors::deserialize(shipped).unwrap().tensors().into_iter().map(owned).collect();
    change(&mut tensors, &mut metadata);
    let views = tensors.iter().map(|(name, it)| (name, TensorView::new(it.0, it.1.clone(), &it.2).unwrap()));
    safetensors::serialize(views, Some(metadata)).unwrap()
}

fn parse(bot: &str, bytes: &[u8]) -> Result<String, String> {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let spec = Spec::<Tarot>::parse(FOUR, &format!("{bot}weights={}", file.path().display()));
    spec.map(|spec| spec.to_string()).map_err(|error| error.to_string())
}

#[test]
fn a_bad_file_is_refused_with_the_cause() {
    let (shipped, bias) = (Networks::of(FOUR).shipped, "play.trunk.0.bias");
    let with_bias = |number: f32| {
        changed(|all, _| all.get_mut(bias).unwrap().2[..4].copy_from_slice(&number.to_le_bytes()))
    };
    let with = |name: &str, tensor| changed(|all, _| drop(all.insert(name.to_owned(), tensor)));
    for (bytes, cause) in [
        (Vec::new(), "cut short"),
        (shipped[..shipped.len() - 1].to_vec(), "cut short"),
        (b"format = 1\n[play]\n".to_vec(), "not a safetensors file"),
        (vec![0; 65 << 20], "over 64 MB"),
        (changed(|_, metadata| metadata.clear()), "no network of Oudler's"),
        (changed(|_, metadata| drop(metadata.insert("inputs".into(), "9".into()))), "its `inputs` is 9"),
        (Networks::of(tarot::Variant::FIVE).shipped.to_vec(), "its `game` is tarot5, and tarot4 is needed"),
        (with_bias(f32::NAN), "`play.trunk.0.bias` holds NaN"),
        (with_bias(f32::NEG_INFINITY), "holds -inf"),
        (with_bias(3e38), "holds 3e38"),
        (changed(|all, _| drop(all.remove(bias))), "lacks the tensor `play.trunk.0.bias`"),
        (with(bias, (Dtype::F64, vec![1], vec![0; 8])), "is F64 [1], and must be F32"),
        (
            with("play.suits.0.weight", (Dtype::I8, vec![40, 1], vec![0; 40])),
            "40 wide, and must be a multiple of 32",
        ),
        (with("play.suits.0.weight", (Dtype::I8, vec![], vec![0])), "is I8 [], and must be I8"),
        (with("extra", (Dtype::I8, vec![1], vec![0])), "unknown tensor `extra`"),
    ] {
        let error = parse("net:", &bytes).unwrap_err();
        assert!(error.starts_with("`weights` cannot use ") && error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn a_spec_names_its_network_by_the_hash_of_its_numbers() {
    let spelled = |text: &str| Spec::<Tarot>::parse(FOUR, text).map(|spec| spec.to_string());
    let hash = spelled("net").unwrap().strip_prefix("net:weights=").unwrap().to_owned();
    let noted = changed(|_, metadata| drop(metadata.insert("note".into(), "mine".into())));
    assert!(parse("net:", &noted).unwrap().ends_with(&format!("@{hash}")));
    let other = changed(|all, _| all.get_mut("value.head.0.weight").unwrap().2[0] ^= 1);
    assert!(!parse("net:", &other).unwrap().contains(&hash));
    assert!(spelled("net:weights=0123456789abcdef").unwrap_err().to_string().contains(&hash));

    assert!(!spelled("pimc").unwrap().contains("weights="));
    assert!(spelled("pimc:value=net").unwrap().contains(&format!("weights={hash}")));
    let search = parse("ismcts:value=rollouts,", &other).unwrap();
    assert!(
        ["policy=net", "value=rollouts", "sampler=net"].iter().all(|part| search.contains(part)),
        "{search}"
    );
}

#[test]
fn the_shipped_networks_fit_their_budget() {
    assert!(AnyGame::ALL.iter().map(|&game| Networks::of(game).shipped.len()).sum::<usize>() < 8_000_000);
}

const SETTINGS: Settings = Settings {
    labelled: [1.0, 0.2],
    candidates: [3, 3],
    worlds: [1, 2],
    depth: [1; 2],
    noise: [1.0; 2],
    valued: [0.5; 2],
    horizon: 1,
    believed: [0.1; 2],
    pure: 0.2,
    rule: 0.3,
};

/// An input that never changes in a family's games is a slip in its code, or a row that is too wide. A few are
/// padding, cannot vary in their part, as most contracts cannot in rows, or are too rare, like a triple poignée.
#[test]
fn self_play_labels_every_part_and_its_inputs_vary() {
    let tarots = [tarot::Variant::THREE, tarot::Variant::FIVE].map(AnyGame::from);
    for games in [tarots, [barbu::Variant::Short, barbu::Variant::Classic].map(AnyGame::from)] {
        let played = games.map(|game| {
            self_play((game, &oudler_engine::Scoring::USUAL), Networks::of(game).shipped, SETTINGS, 1)
                .unwrap()
                .samples(12_000)
        });
        for part in Networks::of(games[0]).parts {
            let (name, mut rows) = (format!("{} {}", games[0], part.name), [vec![], vec![], vec![]]);
            for Samples { inputs, targets, stakes } in played.iter().map(|parts| &parts[part.index]) {
                assert!(
                    stakes.len() > 30 && stakes.len() * part.position == inputs.positions.len(),
                    "{name}"
                );
                assert_eq!(targets.len(), inputs.links.len() * part.outputs, "{name}");
                assert!(targets.iter().all(|target| target.is_finite()), "{name}");
                for (rows, more) in
                    rows.iter_mut().zip([&inputs.positions, &inputs.suits, &inputs.candidates])
                {
                    rows.extend_from_slice(more);
                }
            }
            for (rows, width) in rows.iter().zip([part.position, part.suit, part.candidate]) {
                let is_fixed = |&input: &usize| rows.chunks(width).all(|row| row[input] == rows[input]);
                let fixed: Vec<_> = (0..width).filter(is_fixed).collect();
                assert!(
                    fixed.len() <= 12 && rows.iter().all(|&byte| byte < 128),
                    "{name}: {fixed:?} of {width}"
                );
            }
        }
    }
}

/// How often the belief puts an unseen card where it is, over how often uniform worlds do.
fn gain_over_uniform<G: Playable>(variant: G::Variant, deal: impl Fn(u64) -> G, passes: usize) -> f64 {
    let specs = [format!("pimc:sampler=net,faith=1,passes={passes}"), "pimc:inference=off".to_owned()];
    let [believed, uniform] = specs.map(|spec| {
        let (mut simulator, mut right) =
            (Simulator::new(&Spec::parse(variant, &spec).unwrap(), Kernel::best()), 0);
        for seed in 0..40 {
            for (position, _) in play(deal(seed), &mut *bot(variant, "net")).0.into_iter().step_by(5) {
                let view = position.view().unwrap();
                for world in simulator.worlds(&view, 4, seed) {
                    let mut replayed = world.start();
                    world.history().for_each(|(_, action)| replayed.play(action).unwrap());
                    assert_eq!((replayed, world.view()), (world, Some(view)));
                    let placed = |seat| (world.hand(seat) & position.hand(seat) & view.unseen()).len();
                    right += Seat::all(world.seats()).map(placed).sum::<usize>();
                }
            }
        }
        right as f64
    });
    believed / uniform
}

#[test]
fn its_worlds_fit_the_view_and_are_nearer_the_truth_than_uniform_ones() {
    for passes in [1, 3] {
        let tarots = [tarot::Variant::THREE, FOUR, tarot::Variant::FIVE];
        let tarots =
            tarots.map(|variant| gain_over_uniform(variant, |seed| tarot_deal(variant, seed), passes));
        let barbus =
            barbu::Variant::ALL.iter().map(|&it| gain_over_uniform(it, |seed| barbu_deal(it, seed), passes));
        let gains: Vec<_> = tarots.into_iter().chain(barbus).collect();
        assert!(gains.iter().all(|&gain| gain > 1.02), "{gains:?}");
    }
}
