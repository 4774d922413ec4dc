//! Score sheets.

use oudler_records::{Lang, Records};

use crate::common::{assert_says, cases, scores, told, whole};

pub(crate) const CLUB: &str = include_str!("../club.txt");

#[test]
fn what_replay_tells_reads_back_in_both_languages() {
    for case in cases() {
        let mut cut = case.clone();
        let actions = cut["actions"].as_array_mut().unwrap();
        actions.truncate(actions.len() * 4 / 7);
        cut["scores"].take();
        for (record, lang) in [(&case, Lang::English), (&case, Lang::French), (&cut, Lang::English)] {
            let story = told(record.to_string(), lang).unwrap();
            assert_eq!(whole(&story), whole(record.to_string()), "{story}");
        }
    }
}

#[test]
fn a_sheet_as_people_save_it_reads_as_the_clean_one() {
    let clean = whole(CLUB).unwrap();
    assert_eq!(clean["scores"], serde_json::json!([-40, -40, 120, -40]));
    let unnumbered: String =
        CLUB.lines().map(|line| format!("{}\n", line.split(". ").last().unwrap())).collect();
    for file in [
        format!("\u{feff}\r\n{}", CLUB.replace('\n', "\r\n\r\n")).into_bytes(),
        CLUB.replace('\n', "\r").into_bytes(),
        CLUB.to_uppercase().into_bytes(),
        CLUB.to_lowercase().into_bytes(),
        format!("\u{feff}{CLUB}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        CLUB.chars().map(|c| c as u8).collect(),
        format!("CLUB DE LYON\n============\nDate : 12 janvier\nDonne 1\n{CLUB}\nBien joué, Chloé !")
            .into_bytes(),
        CLUB.replace(". ", "\t").replace("P ", "P\t").into_bytes(),
        CLUB.replace("\n1. ", "\nPli 1 : ")
            .replace("2P 8P 5P RP", "Anne 2P, 8P, 5P, roi de pique (David)")
            .into_bytes(),
        CLUB.replace("Preneuse : Chloé, petite", "Enchères : passe, je passe, prise, passe").into_bytes(),
        CLUB.replace(
            "Preneuse : Chloé, petite",
            "Contrat : petite\nPreneur : Chloé\nÉcart : 3P 10P 1T 2T 4T 7T",
        )
        .into_bytes(),
        CLUB.replace("Donneur : David\n", "").replace("Preneuse : Chloé,", "Chloé :").into_bytes(),
        unnumbered.into_bytes(),
        CLUB.replace("Chloé, David", "Chloé et David").replace("Donneur", "Donne").into_bytes(),
        CLUB.replace("Preneuse : Chloé, petite", "Contrat : petite de Chloé\nEntame : Anne").into_bytes(),
        CLUB.replace("Preneuse : Chloé, petite", "Enchères : Chloé, petite\nDate : 12/01/2026").into_bytes(),
        CLUB.replace(", petite", "\nPetite\nChelem :\nPoignée : -\nÉcart : ?").into_bytes(),
        CLUB.replace("Preneuse", "Enchères : passe - passe - petite - passe\nPreneuse").into_bytes(),
        CLUB.replace("1. 2P 8P 5P RP", "1er pli : Anne 2P, Bruno 8P, Chloé 5P, David RP").into_bytes(),
        CLUB.replace("1. 2P 8P 5P RP", "Pli n°1 : 2P-8P-5P-RP -> David").into_bytes(),
        CLUB.replace("1. 2P", "1er pli : 2P").replace("\n2. ", "\n2/ ").into_bytes(),
        format!(
            "Jeu du vendredi\nMarque du 3 mars\nJeu de tarot\nTarot, base 25\nTour 2\nRègles du club\n{CLUB}"
        )
        .into_bytes(),
        format!("{CLUB}\nScore : Chloé +120, Anne –40, Bruno –40, David –40.").into_bytes(),
    ] {
        assert_eq!(whole(&file).as_ref(), Ok(&clean), "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn the_tricks_of_every_case_read_the_same_in_each_notation() {
    let french = |card: &str, suits: [&str; 4]| {
        let rank = card[1..].replace('K', "R").replace('Q', "D").replace('J', "V");
        "SHDC".find(&card[..1]).map_or(card.replace('T', ""), |suit| format!("{rank}{}", suits[suit]))
    };
    let notations: [&dyn Fn(&str) -> String; 5] = [
        &str::to_owned,
        &|card| card.to_lowercase(),
        &|card| card.replace('T', ""),
        &|card| french(card, ["P", "C", "K", "T"]),
        &|card| french(card, ["♠", "♥", "♦", "♣"]),
    ];
    let mut read = 0;
    for case in cases().into_iter().filter(|case| case["chien"].is_array() && case["rules"] != "basic") {
        let actions = case["actions"].as_array().unwrap().iter().map(|action| action.as_str().unwrap());
        let (cards, said): (Vec<_>, Vec<_>) = actions.partition(|it| it.starts_with(char::is_uppercase));
        let seats = case["hands"].as_array().unwrap().len();
        if cards.is_empty() || said.iter().any(|&it| it == "chelem" || it.starts_with("show")) {
            continue;
        }
        let head =
            format!("tarot{seats}\nDealer: seat {}\nAuction: {}\n", case["dealer"], said[..seats].join(", "));
        for write in notations {
            let trick = |cards: &[&str]| Vec::from_iter(cards.iter().map(|card| write(card))).join(" ");
            let lines = (1..).zip(cards.chunks(seats)).map(|(n, cards)| format!("{n}. {}\n", trick(cards)));
            let call = said.get(seats).filter(|_| seats == 5).map(|call| {
                call.strip_prefix("call:")
                    .map_or(format!("{call}\n"), |card| format!("Call: {}\n", write(card)))
            });
            let sheet: String = [head.clone()].into_iter().chain(call).chain(lines).collect();
            assert_eq!(scores(&sheet), Ok(case["scores"].clone()), "{sheet}");
            read += 1;
        }
    }
    assert!(read > 50, "{read}");
}

#[test]
fn tricks_may_be_in_columns_and_hands_on_several_lines() {
    let sheet = "Tarot à 4\nDonneur : Nord\nOuest :\nAtouts : 18 17 8 4\n♠ V 9 7 6 2\n♥ 10 9\n♦ 9 4 3 2\n♣ C 10 9\n\
        Preneur : Est, garde sans\nPli Nord Sud Est Ouest\n1 ♠R ♠8 ♠5 ♠2\n2 ♠1 2 5 ♠6\n";
    let story = told(sheet, Lang::English).unwrap();
    for part in [
        "Seat 3  T 18 17 8 4   ♠ J 9 7 6 2",
        "Seat 1  garde-sans",
        "1   ♠8      ♠5      ♠K     >♠2",
        "Seat 1 is to move.",
    ] {
        assert!(story.contains(part), "no `{part}` in {story}");
    }
}

#[test]
fn a_slip_is_named_by_its_trick_and_its_seat() {
    for (from, to, says) in [
        ("2. 1P 6P 2 5", "2. 1P 9K 2 5", &["line 8, `♦9` by seat 0 (Anne) in trick 2"][..]),
        ("6. DC 5C", "6. DC 4C", &["by seat 3 (David) in trick 6, was already played in trick 5"]),
        ("7. 2C 8C 4 CC", "7. 2C 8C 4", &["line 13, trick 7", "3 cards, not 4"]),
        ("7. 2C 8C 4 CC\n", "", &["line 13", "this is trick 7, but it has the number 8"]),
        ("8. 9P", "8. Bruno 9P", &["seat 0 (Anne) is to lead, and not seat 1 (Bruno)"]),
        ("9. 6C petit", "9. 6Z petit", &["line 15", "trick 9", "`6Z` is not a card"]),
        ("Chloé, petite", "Chloé, pousse", &["line 4", "between a petite and a garde"]),
        ("Preneuse : Chloé, petite\n", "", &["no contract comes before it"]),
        ("Donneur : David", "Donneur : Denis", &["line 3", "`Denis` is none of the players"]),
        ("5. RC", "Quel jeu !\n5. RC", &["line 11"]),
    ] {
        assert_says(scores(CLUB.replace(from, to)), says);
    }
}

/// With no chien and no hands, any run of tricks makes some deal, so the rest of a sheet is its only check.
#[test]
fn nothing_that_is_written_goes_unchecked() {
    let sheet = CLUB.replace("Chien : A19 A11 5P 3P CK 1T", "Chien :");
    assert_eq!(scores(&sheet), scores(CLUB));
    let (taker, end) = ("Preneuse : Chloé, petite", "10T DT");
    for (from, to, says) in [
        (taker, "Contrat : garde", "say who took"),
        (taker, "Contrat : garde\nChloé : passe", "say who took"),
        (taker, "Enchères : - - garde -", "a dash could be a pass"),
        (taker, "Enchères : passe garde\nPreneur : Anne", "seat 1 (Bruno) takes, and not seat 0"),
        (taker, "Preneur : joueur 3, petite", "from 0 or from 1"),
        (taker, "Preneuse : Chloé, garde sans chelem", "needs a comma"),
        (taker, "Preneuse : Chloé, petite\nEntame : Bruno", "seat 0 (Anne) is to lead"),
        ("Donneur : David", "C'est à Anne", "line 3: `C'est à Anne` bears on the deal"),
        ("5P RP", "5P RP (Anne)", "seat 3 (David) wins it, and not seat 0"),
        ("5P RP", "5P RP (poignée de Bruno)", "on a line of its own"),
        ("2P 8P 5P", "Anne 2P Chloé 8P Bruno 5P", "seat 2 (Chloé) plays out of turn"),
        (end, "10T DT\nContrat : pousse", "between a petite and a garde"),
        (end, "10T DT\nIl y avait une poignée", "bears on the deal"),
        (end, "10T DT\nScore : -50 -50 150", "a number for each seat"),
        (end, "10T DT\nScore : Anne -50, Bruno -50, Chloé +150, David -50", "the deal scores"),
    ] {
        assert_says(scores(sheet.replace(from, to)), &[says]);
    }
    let announced =
        scores(format!("{sheet}\nChelem annoncé par Chloé").replace("David\nPren", "Bruno\nPren"));
    assert_ne!(announced, scores(&sheet));
    assert_says(
        scores("Barbu du samedi\nContrat : réussite\nRang : valet\nVT VC - VK"),
        &["a dash could be a pass"],
    );
}

#[test]
fn announcements_are_read_as_people_word_them() {
    let five =
        "Tarot à 5\nJoueurs : Anne, Bruno, Chloé, David, Eve\nDonneur : Eve\nPreneur : David, garde sans\n";
    let classic = "Barbu classic\nDeclarer: North\nContract: trumps\n";
    for (start, lines, said) in [
        (five, "Appel : carreau", "call ♦K"),
        (five, "Appel à cœur\nChelem annoncé par David", "call ♥K, chelem"),
        (five, "Roi appelé : ♦\nPoignée simple : Anne", "Seat 0  poignee simple"),
        (five, "Roi appelé : ♦\nPoignée de Anne", "Seat 0  poignee simple"),
        (five, "Roi appelé : ♦\nAnne annonce une poignée", "Seat 0  poignee simple"),
        (classic, "Trumps: spades\nSouth doubles North", "Seat 0  double 2"),
    ] {
        let story = told(format!("{start}{lines}"), Lang::English);
        assert!(story.as_ref().is_ok_and(|story| story.contains(said)), "{lines}: {story:?}");
    }
}

#[test]
fn the_players_and_the_scoring_hold_for_a_files_later_sheets() {
    let second = CLUB.split_once("David\n").unwrap().1;
    let file = format!("Barème : base = 5\n{CLUB}\nDonne 2\n{second}");
    let read: Vec<_> = Records::new(file.as_bytes()).map(|record| scores(record.unwrap().text())).collect();
    assert_eq!(read, [(); 2].map(|()| Ok(serde_json::json!([-20, -20, 60, -20]))));
}

#[test]
fn a_file_may_hold_several_sheets_and_records() {
    let (story, json) = (told(CLUB, Lang::French).unwrap(), whole(CLUB).unwrap());
    let file = format!(
        "Donne 1\n{CLUB}\nDonne n° 2\n{}\n== record 3 (line 9)\n{story}{json}\n",
        CLUB.replace("6. DC 5C", "6. DC 4C")
    );
    let read: Vec<_> = Records::new(file.as_bytes()).map(|record| record.unwrap().any_deal().ok()).collect();
    assert_eq!(read, [read[0], None, read[0], read[0]]);
    assert!(read[0].is_some());
}

#[test]
fn no_damaged_sheet_causes_a_panic() {
    let mut dice = oudler_engine::Dice::new(1);
    let stories = cases().into_iter().step_by(9).map(|case| told(case.to_string(), Lang::French).unwrap());
    for sheet in stories.chain(std::iter::repeat_n(CLUB.to_owned(), 20)) {
        for _ in 0..6 {
            let mut words: Vec<_> = sheet.split_inclusive([' ', '\n']).collect();
            for _ in 0..=dice.below(3) {
                let [from, to] = [(); 2].map(|()| dice.below(words.len() as u32) as usize);
                words[to] = if dice.below(3) == 0 { "" } else { words[from] };
            }
            for record in Records::new(words.concat().as_bytes()).flatten() {
                let outcome = record.any_deal().map_err(|error| error.to_string());
                assert!(outcome.is_ok() || outcome.is_err_and(|message| message.starts_with("record ")));
            }
        }
    }
}
