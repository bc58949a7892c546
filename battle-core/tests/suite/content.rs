//! Loading content: errors, the hash, the schema, the sample and hit times.

use std::collections::BTreeSet;

use celfray_battle::{Battle, Command, Content, Matchup, json_schema, rewrite_hit_times};
use serde_json::{Value, json};

use crate::arena::{content_json, load};
use crate::random_content::Maker;

const SMALL: &str = r#"{
  "version": 1,
  "units": {"orc": {"stats": {"life": 9}, "interval": 1, "attack": "chop", "ultimate": "roar"}},
  "skills": {
    "chop": {"hits": [0.25 /* ] */], "effects": [{"type": "damage", "amount": 1}]}, // tuned
    "roar": {"effects": []}
  },
  "stages": {"pit": {"waves": [[{"unit": "orc"}]]}}
}"#;

fn problems(json: &str) -> Vec<String> {
    Content::parse("c.json", json.as_bytes()).unwrap_err().to_string().lines().map(Into::into).collect()
}

#[test]
fn every_fault_is_reported_at_once_with_file_line_and_path() {
    let broken = SMALL
        .replace("\"interval\": 1", "\"intervall\": 1")
        .replace("\"attack\": \"chop\"", "\"attack\": \"chopp\"")
        .replace("\"amount\": 1", "\"amount\": -5")
        .replace("\"effects\": []", "\"effects\": [{\"type\": \"shout\"}], \"immune\": [\"stunn\"]");
    assert_eq!(
        problems(&broken),
        [
            "c.json:3: units.orc: `interval` is missing",
            "c.json:3: units.orc: there is no field `intervall`; the nearest is `interval`",
            "c.json:3: units.orc.attack: there is no skill `chopp`; the nearest is `chop`",
            "c.json:5: skills.chop.effects[0].amount: `amount` must be from 0 to 1000000000000, not -5",
            "c.json:6: skills.roar: no buff has the tag `stunn`; the nearest is `stun`",
            "c.json:6: skills.roar.effects[0]: `type` must be one of damage, heal, shield, energy, lose_life, buff, dispel, value, summon, revive, push, move, shot, show, group, not \"shout\"",
        ]
    );
}

#[test]
fn repeats_and_newer_versions_are_refused() {
    assert_eq!(
        problems(&SMALL.replace("\"roar\": {", "\"roar\": {\"effects\": []}, \"roar\": {")),
        ["c.json:6: skills: `roar` is defined twice"]
    );
    assert_eq!(
        problems(&SMALL.replace("\"life\": 9", "\"life\": 9, \"life\": 8")),
        ["c.json:3: units.orc.stats: `life` is given twice"]
    );
    assert_eq!(
        problems(&SMALL.replace("\"version\": 1", "\"version\": 3")),
        ["c.json: it has format version 3, but this Celfray reads up to 2"]
    );
    assert_eq!(problems(" "), ["c.json: the file is empty"]);
}

#[test]
fn the_hash_ignores_spelling_but_not_numbers() {
    let hash = |json: &str| Content::parse("c.json", json.as_bytes()).unwrap().hash();
    let respelt = SMALL
        .replace("\"life\": 9", "\"life\": \"9.0\",")
        .replace("\"interval\": 1", "\"title\": \"兽人\", \"_note\": 0, \"interval\": 1");
    assert_eq!(hash(&respelt.replace('\n', "\r\n")), hash(SMALL));
    assert_ne!(hash(&SMALL.replace("\"life\": 9", "\"life\": 10")), hash(SMALL));
}

#[test]
fn the_schema_agrees_with_the_reader() {
    let schema = jsonschema::validator_for(&json_schema().parse().unwrap()).unwrap();
    let sample: Value = Content::SAMPLE_JSON.parse().unwrap();
    let random = (0..20).map(|seed| Maker { dice: fastrand::Rng::with_seed(seed), extreme: true }.content());
    for content in random.chain([sample]) {
        load(&content);
        assert_eq!(schema.validate(&content).map_err(|error| error.to_string()), Ok(()));
    }
    for fault in [
        json!({"units": {"a": {"intervall": 1}}}),
        json!({"rules": {"chain_limit": 0}}),
        json!({"skills": {"hit": {"effects": [{"type": "heal", "amount": 1, "can_crit": true}]}}}),
        json!({"skills": {"hit": {"effects": [{"type": "push"}]}}}),
    ] {
        let content = content_json(&["a"], &["b"], fault);
        assert!(
            !schema.is_valid(&content) && Content::parse("c.json", content.to_string().as_bytes()).is_err(),
            "{content}"
        );
    }
}

#[test]
fn the_sample_has_a_full_roster_and_battles_of_real_length() {
    let content = Content::sample();
    let roles: BTreeSet<&str> = content
        .units()
        .map(|unit| unit.role.as_str())
        .filter(|role| !["monster", "summon", "boss"].contains(role))
        .collect();
    assert!(roles.len() >= 12 && content.buffs().len() >= 30 && content.stages().len() >= 3);
    for stage in content.stages() {
        let mut battle = Battle::new(&Matchup::new(&content, Some(&stage.name), None).unwrap(), 1);
        battle.command(Command::Auto(true)).unwrap();
        assert!(
            battle.run_to_end().len() >= 1000 && battle.tick() >= 3600 && battle.wave() == (3, 3),
            "{}",
            stage.name
        );
    }
}

#[test]
fn the_sample_or_a_tested_skill_uses_every_effect_pick_control_and_trigger() {
    fn choices(schema: &Value, found: &mut Vec<String>) {
        found.extend(schema["enum"].as_array().into_iter().flatten().chain(schema.get("const")).map(Value::to_string));
        let children =
            schema.as_object().into_iter().flatten().filter(|(key, _)| !["by", "of"].contains(&key.as_str()));
        children
            .map(|(_, child)| child)
            .chain(schema.as_array().into_iter().flatten())
            .for_each(|child| choices(child, found));
    }
    let (schema, mut words) = (json_schema().parse::<Value>().unwrap(), Vec::new());
    ["effect", "target", "buff", "trigger"].iter().for_each(|part| choices(&schema["$defs"][part], &mut words));
    let uses = [Content::SAMPLE_JSON, include_str!("kits.rs"), include_str!("composing.rs")];
    words.retain(|word| !uses.iter().any(|text| text.contains(word)));
    words.sort();
    // Three defaults, which go without saying, and an oddity of the classic fight.
    assert_eq!(words, ["\"fizzle\"", "\"hit_dead\"", "\"physical\"", "\"refresh\""]);
}

#[test]
fn hit_times_are_checked_against_markers_and_taken_from_them() {
    let markers = |_: &str, action: &str| Some(if action == "attack" { vec![20, 40] } else { vec![30] });
    let content = Content::parse("c.json", SMALL.as_bytes()).unwrap();
    let mismatches = content.check_hit_times(markers);
    assert_eq!(
        mismatches[0].to_string(),
        "skills.chop: it hits at [0.25] s, but action `attack` of `orc` has its markers at [0.333, 0.667] s"
    );

    let fixed = String::from_utf8(rewrite_hit_times("c.json", SMALL.as_bytes(), &mismatches).unwrap()).unwrap();
    assert_eq!(
        fixed,
        SMALL
            .replace("[0.25 /* ] */]", "[0.333, 0.667 /* ] */]")
            .replace("{\"effects\": []", "{\"hits\": [0.5], \"effects\": []")
    );
    assert_eq!(Content::parse("c.json", fixed.as_bytes()).unwrap().check_hit_times(markers), []);
    assert!(content.check_hit_times(|_, _| None)[0].to_string().ends_with("`orc` has no action `attack`"));
}

#[test]
fn a_skill_whose_clips_differ_is_left_alone() {
    let shared =
        SMALL.replace(r#""units": {"#, r#""units": {"elf": {"stats": {"life": 9}, "interval": 1, "attack": "chop"},"#);
    let markers = |art: &str, action: &str| (action == "attack").then(|| vec![if art == "elf" { 15 } else { 30 }]);
    let mismatches = Content::parse("c.json", shared.as_bytes()).unwrap().check_hit_times(markers);
    assert!(mismatches[0].to_string().ends_with("the clips that show this skill differ"));
    assert_eq!(rewrite_hit_times("c.json", shared.as_bytes(), &mismatches).unwrap(), shared.as_bytes());
}

#[test]
fn likely_mistakes_are_warned_of() {
    let effects = r#"[{"type": "heal", "percent": 50}, {"type": "revive", "percent": 50}]"#;
    let doubtful = SMALL
        .replace(r#""effects": []"#, &format!(r#""effects": {effects}"#))
        .replace(r#"{"hits""#, r#"{"range": 9, "hits""#);
    assert_eq!(
        Content::parse("c.json", doubtful.as_bytes()).unwrap().warnings(),
        [
            "skills.roar: it heals or shields enemies; give its `target` the `side` allies",
            "skills.roar: it revives no one, because its `target` is not `dead`",
            "units.orc: `roar` is a percentage of `magic`, which it lacks",
            "units.orc: it has no `speed` to walk into range with",
        ]
    );
    assert_eq!(Content::sample().warnings(), [""; 0]);
}

#[test]
fn a_problem_in_a_tree_gets_its_place_from_the_locator() {
    use celfray_text::{Fault, Located, Locator, Node};

    struct Rows;
    impl Locator for Rows {
        fn name(&self) -> &str {
            "book"
        }
        fn locate(&self, fault: &Fault) -> Located {
            Located { file: "units.csv".into(), line: fault.offset as u32, cause: fault.cause.clone() }
        }
    }

    let json = content_json(&["a"], &["b"], json!({"units": {"b": {"interval": "soon"}}}));
    let mut tree = Node::from(&json);
    tree.get_mut("units").unwrap().get_mut("b").unwrap().get_mut("interval").unwrap().offset = 7;
    let error = Content::from_tree(&tree, &Rows).unwrap_err();
    assert_eq!(error.to_string(), "units.csv:7: units.b.interval: column 1: `soon` is not a number");
}

#[test]
fn a_tree_gives_the_content_that_its_text_gives() {
    let json: serde_json::Value = serde_json::from_str(Content::SAMPLE_JSON).unwrap();
    assert_eq!(Content::from_tree(&(&json).into(), &"tree").unwrap().hash(), Content::sample().hash());
}
