//! The command, run as its users run it.

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const CLIPS: &str = "<animation name='a' fps='10'><atlas file='a.plist'/><action name='attack' mode='once'>\
    <frame name='one'/>\n<frame name='two'><marker name='hit'/></frame></action></animation>";

fn atlas(names: &[&str]) -> String {
    let frame = |name| format!("<key>{name}</key><dict><key>frame</key><string>{{{{1,2}},{{3,4}}}}</string></dict>");
    let frames: String = names.iter().map(frame).collect();
    let metadata = "<key>metadata</key><dict><key>format</key><integer>2</integer></dict>";
    format!("<plist><dict><key>frames</key><dict>{frames}</dict>{metadata}</dict></plist>")
}

struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(path, text)| folder.write(path, text));
        folder
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.0.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }

    fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.0.path().join(path)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_celfray"));
        command.args(line.split(' ')).current_dir(&self.0);
        command
    }

    /// Standard output and standard error of a run that has to end with `status`.
    #[track_caller]
    fn run(&self, line: &str, status: i32) -> (String, String) {
        let output = self.command(line).output().unwrap();
        let [out, messages] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{messages}");
        (out, messages)
    }

    #[track_caller]
    fn json(&self, line: &str, status: i32) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"), status).0).unwrap()
    }
}

#[test]
fn inspect_and_trace_tell_what_a_file_holds() {
    let folder = Folder::with(&[("a.plist", &atlas(&["one", "two"])), ("a.xml", CLIPS)]);
    assert_eq!(folder.json("inspect a.plist", 0)["frames"][1]["rect"], json!([1, 2, 3, 4]));
    assert!(folder.run("inspect a.xml", 0).0.contains("attack"));
    assert_eq!(
        folder.run("trace a.xml --dt 0.1 --ticks 1", 0).0,
        "    0     0.000 s  frame   0  one\n    1     0.100 s  frame   1  two  event hit\n"
    );
}

#[test]
fn a_bad_file_is_status_1_and_wrong_usage_2_with_nothing_on_standard_output() {
    let folder = Folder::with(&[("a.plist", &atlas(&["one", "twa"])), ("a.xml", CLIPS)]);
    for (line, status, message) in [
        ("trace a.xml", 1, "a.xml:2: action `attack`: there is no frame `two`"),
        ("inspect gone.csb", 1, "gone.csb: cannot read it"),
        ("battle run thrown", 1, "`throne`"),
        ("battle simulate --runs none", 2, "--runs"),
    ] {
        let (out, messages) = folder.run(line, status);
        assert!(out.is_empty() && messages.contains(message), "{line}: {messages}");
    }
}

#[test]
fn check_fails_on_errors_alone_and_ignores_other_files() {
    let (a, b) = (atlas(&["one", "two"]), atlas(&["two"]));
    let others = [("a.png", ""), ("art/b.png", ""), ("settings.json", "{broken"), ("strings.xml", "<strings/>")];
    let folder = Folder::with(&[&[("a.plist", &*a), ("b.plist", &b), ("a.xml", CLIPS)], &others[..]].concat());
    let kinds = |status| {
        let report = folder.json("check .", status);
        let mut kinds: Vec<_> =
            report["findings"].as_array().unwrap().iter().map(|it| it["kind"].to_string()).collect();
        kinds.sort();
        kinds.join(" ").replace('"', "")
    };
    assert_eq!(kinds(0), "duplicate_frame moved_texture");

    folder.write("b.plist", &b[..b.len() - 20]);
    folder.write("c.plist", &atlas(&["three"]));
    folder.write("a.xml", &CLIPS.replace("'one'", "'four'"));
    assert_eq!(kinds(1), "missing_frame missing_texture unreadable");
}

#[test]
fn a_replay_verifies_until_it_is_tampered_with() {
    let folder = Folder::with(&[]);
    folder.run("battle run --auto --seed 5 --record fight.json", 0);
    folder.run("battle verify fight.json", 0);
    folder.run("battle verify fight.json --seed 5", 0);
    folder.run("battle verify fight.json --seed 6", 1);
    folder.write("fight.json", &folder.read("fight.json").replace(r#""tick": 0, "auto""#, r#""tick": 400, "auto""#));
    assert!(folder.run("battle verify fight.json", 1).1.contains("tick 300"));
}

#[test]
fn a_simulation_is_the_same_on_any_threads_and_splits_by_seed() {
    let folder = Folder::with(&[]);
    let simulate =
        |more: &str| folder.json(&format!("battle simulate throne --level 7 --heroes knight,archer,cleric {more}"), 0);
    let whole = simulate("--runs 60 --threads 1");
    assert_eq!(whole, simulate("--runs 60 --threads 3"));
    let damage = |report: &Value| report["heroes"][1]["damage"].as_f64().unwrap();
    let halves = [simulate("--runs 30"), simulate("--runs 30 --first-seed 31")];
    assert_ne!(damage(&halves[0]), damage(&halves[1]));
    assert!((damage(&halves[0]) + damage(&halves[1]) - 2.0 * damage(&whole)).abs() < 1e-6);
}

#[test]
fn a_sweep_finds_the_tip_and_names_in_its_report_stay_text() {
    let folder = Folder::with(&[]);
    folder.write("game.json", &folder.run("battle export", 0).0.replace("Bram", "<script>Bram"));
    let line = "battle simulate throne --content game.json --runs 20 --sweep ogre_king.attack=200..800:200";
    let tip = folder.json(&format!("{line} --report report.html"), 0)["sweep"]["tips_at"].as_f64().unwrap();
    assert!((400.0..600.0).contains(&tip), "{tip}");
    let page = folder.read("report.html");
    assert!(
        page.contains("&lt;script&gt;Bram")
            && page.contains("<svg")
            && !page.contains("<script")
            && !page.contains("src=")
    );
}

#[test]
fn a_file_that_cannot_be_written_leaves_nothing_behind() {
    let folder = Folder::with(&[("taken/file", "")]);
    assert!(folder.run("battle run --record taken", 1).1.contains("taken: cannot write it"));
    folder.run("battle run --record fight.json", 0);
    folder.run("battle run --record fight.json", 0);
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 2);

    folder.write("game.json", "{}");
    assert!(folder.run("battle run --record game.json", 1).1.contains("it is not a replay"));
    assert_eq!(folder.read("game.json"), "{}");
}

#[test]
fn a_sweep_that_changes_nothing_says_so() {
    let line = "battle simulate greenwood --runs 2 --sweep ogre_king.attack=1..2";
    assert!(Folder::with(&[]).run(line, 0).1.contains("ogre_king.attack changed nothing"));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let folder = Folder::with(&[]);
    let mut child =
        folder.command("battle run --auto --json").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn the_committed_schema_and_the_demos_art_agree_with_the_code() {
    let (folder, checkout) = (Folder::with(&[]), Path::new(env!("CARGO_MANIFEST_DIR")).join(".."));
    let committed = std::fs::read_to_string(checkout.join("docs/content.schema.json")).unwrap();
    assert!(folder.run("battle schema", 0).0 == committed, "run `celfray battle schema > docs/content.schema.json`");
    folder.write("game.json", &folder.run("battle export", 0).0);
    let checked = folder.command("battle check game.json --art").arg(checkout.join("demo-sdl/assets/battle")).output();
    assert!(checked.unwrap().status.success());
}

fn errors(report: &Value) -> Vec<String> {
    let errors = report["findings"].as_array().unwrap().iter().filter(|finding| finding["severity"] == "error");
    errors.map(|finding| format!("{} {}", finding["file"], finding["kind"]).replace('"', "")).collect()
}

fn scene(node: &str) -> String {
    format!(
        "<GameFile><Content><Content><ObjectData><Children>{node}</Children></ObjectData></Content></Content></GameFile>"
    )
}

#[test]
fn check_fails_on_each_thing_that_would_play_wrongly() {
    let sheet = atlas(&["one", "two"]);
    let sample = celfray_battle::Content::SAMPLE_JSON;
    for (path, text, kind) in [
        ("b.xml", CLIPS.replace("mode=", "mdoe="), "plays_wrongly"),
        (
            "a.plist",
            sheet.replacen("<key>frame<", "<key>offset</key><string>{1;2}</string><key>frame<", 1),
            "plays_wrongly",
        ),
        ("b.csd", scene("<N ctype='TextObjectData'><FontResource Path='gone.ttf'/></N>"), "missing_file"),
        ("b.plist", "XXTEA<\u{7}".into(), "unreadable"),
        ("b.plist", format!("\u{feff}\u{feff}{sheet}"), "unreadable"),
        ("b.json", sample[..sample.len() / 2].into(), "content"),
    ] {
        let folder = Folder::with(&[("a.plist", &sheet), ("a.png", ""), (path, &text)]);
        assert_eq!(errors(&folder.json("check .", 1)), [format!("{path} {kind}")]);
    }
}

#[test]
fn check_counts_what_it_does_not_play_and_passes_an_unpublished_project() {
    let icon = "<N ctype='SpriteObjectData'><FileData Type='MarkedSubImage' Path='i.tga' Plist='sheet.plist'/></N>";
    let units = r#"{"units": [], "skills": [], "stages": []}"#;
    let folder =
        Folder::with(&[("menu.ccbi", "ibcc"), ("a.csd", &scene(icon)), ("sheet.csi", ""), ("own.json", units)]);
    std::fs::write(folder.0.path().join("i.tga"), b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0")
        .unwrap();
    assert_eq!(folder.json("check .", 0)["files"], 2);
    assert!(folder.run("inspect menu.ccbi", 1).1.contains("CocosBuilder"));
}

#[test]
fn a_name_cannot_forge_a_line() {
    let sheet = r#"{"frames": {"a\n0 errors": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}, "meta": {"image": "\u001b\n0 errors"}}"#;
    let folder = Folder::with(&[("a.json", sheet)]);
    assert_eq!(
        folder.run("check .", 1).0.lines().next(),
        Some(r"error: a.json: there is no texture `\u001b\n0 errors`")
    );
    assert_eq!(folder.run("inspect a.json", 0).0.lines().count(), 3);
}

#[test]
fn an_output_replaces_only_a_file_that_is_wholly_of_its_kind() {
    let folder = Folder::with(&[("logo.svg", "<svg/>")]);
    let (record, report) = ("battle run --record", "battle simulate --runs 2 --report");
    for line in [record, record, report, report] {
        folder.run(&format!("{line} {}", if line == record { "one.json" } else { "page.html" }), 0);
    }
    folder.write("all.jsonl", &folder.read("one.json").repeat(2));
    folder.write("noted.html", &folder.read("page.html").replace("</h1>", "</h1><p>My notes</p>"));
    for (line, path) in [(record, "all.jsonl"), (report, "logo.svg"), (report, "noted.html")] {
        let before = folder.read(path);
        assert!(folder.run(&format!("{line} {path}"), 1).1.contains("so it is not replaced"));
        assert_eq!(folder.read(path), before);
    }
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_work() {
    let line = "battle simulate --runs 1000000000000 --report gone/page.html";
    assert!(Folder::with(&[]).run(line, 1).1.contains("gone/page.html: cannot write it"));
}

#[test]
fn a_failure_stays_one_whatever_has_become_of_the_outputs() {
    let folder = Folder::with(&[]);
    (0..400).for_each(|file| folder.write(&format!("{file}.plist"), "<plist"));
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    assert_eq!(folder.command("check .").stdout(closed()).stderr(closed()).status().unwrap().code(), Some(1));
}

#[cfg(unix)]
#[test]
fn a_rewrite_keeps_hard_and_symbolic_links() {
    let folder = Folder::with(&[]);
    let path = |name| folder.0.path().join(name);
    std::os::unix::fs::symlink("real.json", path("soft.json")).unwrap();
    folder.run("battle run --seed 1 --record soft.json", 0);
    std::fs::hard_link(path("real.json"), path("hard.json")).unwrap();
    let before = folder.read("hard.json");
    folder.run("battle run --seed 2 --record soft.json", 0);
    assert!(path("soft.json").is_symlink());
    assert_ne!(folder.read("hard.json"), before);
    folder.run("battle verify hard.json", 0);
}

#[test]
fn check_follows_the_games_search_paths_and_passes_a_stale_sheet_name() {
    let clips =
        "<o plist_name='gone.plist'><animation name='a'><framelist><frame name='one'/></framelist></animation></o>";
    let text = scene("<N ctype='TextObjectData'><FontResource Path='a.ttf'/></N>");
    let folder = Folder::with(&[
        ("a.plist", &atlas(&["one"])),
        ("a.png", ""),
        ("a.xml", clips),
        ("a.csd", &text),
        ("hd/a.ttf", ""),
    ]);
    assert_eq!(errors(&folder.json("check .", 1)), ["a.csd missing_file"]);
    assert_eq!(folder.json("check . --search-path hd", 0)["warnings"], 1);
}

#[test]
fn tables_stand_in_for_json_and_are_never_replaced() {
    let folder = Folder::with(&[]);
    let fight = folder.run("battle run throne --auto", 0).0;
    for tables in ["book.xlsx", "tables"] {
        folder.run(&format!("battle export --tables {tables}"), 0);
        assert_eq!(folder.run(&format!("battle run throne --auto --content {tables}"), 0).0, fight);
        folder.write("game.json", &folder.run(&format!("battle export --content {tables}"), 0).0);
        assert_eq!(folder.run("battle run throne --auto --content game.json", 0).0, fight);
    }
    let edited = folder.read("tables/units.csv").replace("1900", "1950");
    folder.write("tables/units.csv", &edited);
    assert!(folder.run("battle export --tables tables", 1).1.contains("units.csv: it is not this very export"));
    assert_eq!(folder.read("tables/units.csv"), edited);
}

#[test]
fn a_simulation_compares_two_contents_and_ranks_a_roster() {
    let folder = Folder::with(&[]);
    let sample = folder.run("battle export", 0).0;
    folder.write("live.json", &sample);
    folder.write("patch.json", &sample.replace(r#""life": 1000, "attack": 62"#, r#""life": 90000, "attack": 6200"#));
    let line =
        "battle simulate patch.json --before live.json --roster --level 1 --team-size 2 --runs 100 --json --threads";
    let report: Value = serde_json::from_str(&folder.run(&format!("{line} 1"), 0).0).unwrap();
    assert_eq!(report, serde_json::from_str::<Value>(&folder.run(&format!("{line} 3"), 0).0).unwrap());
    // The stage's own heroes do not include the rogue.
    assert_eq!(report["change"]["win_rate"], 0.0);
    let heroes = report["roster"]["heroes"].as_array().unwrap();
    assert_eq!(heroes.len(), 14);
    assert_eq!(heroes.iter().map(|hero| hero["runs"].as_u64().unwrap()).sum::<u64>(), 200);
    assert_eq!(heroes[0]["name"], "rogue");
    assert!(heroes[0]["change"]["interval"][0].as_f64().unwrap() > 0.5);
}

const SPINE: &str = r#"{"skeleton": {}, "bones": [{"name": "root"}], "animations": {"idle": {}, "run": {},
    "attack": {"bones": {"root": {"rotate": [{}, {"time": 0.75}]}}, "events": [{"time": 0.5, "name": "hit"}]}}}"#;

#[test]
fn missing_art_is_found_and_a_spine_skeleton_gives_hit_times() {
    let content = json!({"version": 2, "art": {"hero": {"actions": {"walk": {"clip": "run"}}}},
        "units": {"hero": {"interval": 1, "stats": {"life": 9}, "attack": "shoot"}},
        "skills": {"shoot": {"hits": [0.3], "effects": [{"type": "shot", "art": "arrow", "speed": 9, "effects": []}]}},
        "stages": {"den": {"waves": [[{"unit": "hero"}]]}}});
    let folder = Folder::with(&[("game.json", &content.to_string()), ("art/hero.json", SPINE)]);
    let messages = folder.run("battle check game.json --art art --fix", 1).1;
    assert!(messages.contains("units.hero: `hero` has no action `dead` for the state dead"), "{messages}");
    assert!(messages.contains("skills.shoot: there is no animation file for the art `arrow`"), "{messages}");
    assert!(!messages.contains("walk"), "{messages}");
    assert!(folder.read("game.json").contains("[0.5]"));
    let report: Value = serde_json::from_str(&folder.run("inspect art/hero.json --json", 0).0).unwrap();
    assert_eq!(
        report["clips"][2],
        json!({"name": "attack", "seconds": 0.75, "events": [{"name": "hit", "seconds": 0.5}]})
    );
}

#[test]
fn a_run_explains_its_amounts_and_a_verdict_states_its_terms() {
    let folder = Folder::with(&[]);
    let explained = folder.run("battle run --auto --seed 7 --explain --record fight.json --with-content", 0).0;
    assert!(explained.lines().count() > folder.run("battle run --auto --seed 7", 0).0.lines().count());
    folder.run("battle verify fight.json --carried-content", 0);
    let verdict: Value = serde_json::from_str(&folder.run("battle verify fight.json --seed 8 --json", 1).0).unwrap();
    assert_eq!(verdict["ok"], false);
    assert_eq!(verdict["stage"], "greenwood");
}
