//! Tables give the content that they were written from, however a spreadsheet has saved them.

use std::path::Path;

use celfray_battle::{Content, Matchup};
use celfray_tools::{ContentSource, tables, tally::fight};
use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet};
use serde_json::{Value, json};
use tempfile::TempDir;

fn source(json: &str) -> ContentSource {
    ContentSource::Json("game.json".into(), json.into())
}

fn folder_of(json: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in tables::to_csv_files(&source(json)).unwrap() {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    std::fs::write(folder.path().join("book.xlsx"), tables::to_workbook(&source(json)).unwrap()).unwrap();
    folder
}

fn compiled(path: &Path) -> Result<Value, String> {
    let json = ContentSource::open(path).and_then(|source| source.to_json()).map_err(|error| format!("{error:#}"))?;
    Ok(serde_json::from_str(&json).unwrap())
}

#[test]
fn the_sample_comes_back_whole_and_fights_the_same() {
    let folder = folder_of(Content::SAMPLE_JSON);
    for path in [folder.path().to_owned(), folder.path().join("book.xlsx")] {
        assert_eq!(compiled(&path).unwrap(), serde_json::from_str::<Value>(Content::SAMPLE_JSON).unwrap());
        let content = ContentSource::open(&path).unwrap().load().unwrap();
        let [ours, theirs] = [content, Content::sample()]
            .map(|content| fight(&Matchup::new(&content, Some("throne"), None).unwrap(), 7));
        assert_eq!(ours.state_hash(), theirs.state_hash());
    }
}

#[test]
fn every_shape_of_field_and_any_text_comes_back() {
    for name in [
        "=1+1", "-x", "@a", "007", "1e5", "TRUE", "'=x", " a ", "a, b; c", "a if b", "a=b", "\"q\"", "两\n行", "#REF!",
        "none", "(", "30%", "(30)",
    ] {
        let hit = json!({"type": "damage", "amount": "-1 + 2 * level"});
        let content = json!({
            "version": 2,
            "rules": {"recast": true, "mitigation": "damage - defence"},
            "art": {name: {"scale": 50, "actions": {"walk": {"from": 1, "to": 4}}}},
            "units": {name: {"title": name, "role": "", "interval": 1, "stats": {"life": 9, "crit": 2.5}, "growth": {}, "attack": name, "tags": [name],
                             "rotation": [name, {"skill": name, "if": "min(1, level) > 0"}]}},
            "skills": {name: {"hits": [0.25, 0.5], "target": {"pick": "all", "else": {"pick": "self"}}, "effects": [
                {"type": "group", "effects": [{"type": "shot", "art": name, "speed": 5, "effects": [hit]}], "else": [hit]},
                {"type": "group", "effects": []}]}},
            "buffs": {name: {"tick": {"every": 1, "effects": [hit]}, "form": {"skills": {name: name}},
                             "triggers": [{"on": "hit", "effects": [hit]}, {"on": "kill", "once": true, "effects": [hit]}]}},
            "stages": {name: {"lanes": [-20], "waves": [[{"unit": name, "skills": {name: 4}, "post": [-1, 2], "stats": {"life": 3}}, {"unit": name}]]}},
        });
        let folder = folder_of(&content.to_string());
        assert_eq!(compiled(folder.path()), Ok(content.clone()), "{name:?}");
        assert_eq!(compiled(&folder.path().join("book.xlsx")), Ok(content), "{name:?}");
        let units = std::fs::read(folder.path().join("units.csv")).unwrap();
        for field in csv::Reader::from_reader(&units[..])
            .records()
            .flat_map(|row| row.unwrap().iter().map(String::from).collect::<Vec<_>>())
        {
            assert!(!field.starts_with(['=', '+', '@']), "{field}");
        }
    }
}

const SMALL: &str = r#"{"version": 2, "units": {"rat": {"title": "老鼠", "interval": 1.5, "stats": {"life": 1000, "crit": 30}, "attack": "bite"}},
    "skills": {"bite": {"hits": [0.2, 0.5], "effects": [{"type": "damage", "percent": 7}]}},
    "stages": {"den": {"waves": [[{"unit": "rat"}]]}}}"#;

fn with_table(name: &str, bytes: &[u8]) -> Result<Value, String> {
    let folder = folder_of(SMALL);
    std::fs::write(folder.path().join(name), bytes).unwrap();
    compiled(folder.path()).map_err(|error| error.replace(&folder.path().display().to_string(), "").replace('\\', "/"))
}

#[test]
fn a_table_as_spreadsheets_save_it_gives_the_clean_result() {
    let clean = Ok(serde_json::from_str::<Value>(SMALL).unwrap());
    for units in [
        "name;title;interval;life;crit;attack_skill\r\nrat;老鼠;1,5;1000;30 %;bite\r\n".as_bytes(),
        "Units, draft 3\n\n Attack Skill ,LIFE,Name,Title,Crit,Interval,备注,# old,Notes\n,,,\n\"bite\",1000.0,rat,老鼠,30%,1.5,x,y,z\n,,,,,,later\n".as_bytes(),
        "sep=\t\rname\ttitle\tinterval\tlife\tcrit\tattack_skill\rrat\t老鼠\t1.5\t1E3\t30\tbite".as_bytes(),
        b"name,title,interval,life,crit,attack_skill\nrat,\xC0\xCF\xCA\xF3,1.5,1000,30,bite\n",
    ] {
        assert_eq!(with_table("units.csv", units), clean);
    }
    assert_eq!(with_table("skills.csv", b"name;hits\nbite;\"0,2; 0,5\""), clean);
    assert_eq!(with_table("._units.csv", b"\0\x05"), clean);
}

#[test]
fn a_number_in_brackets_is_negative_but_a_formula_in_brackets_comes_back() {
    let effects = with_table("effects.csv", b"skill,type,distance\nbite,push,(300)").unwrap();
    assert_eq!(effects["skills"]["bite"]["effects"][0]["distance"], -300);
    let json = SMALL.replace(r#""percent": 7"#, r#""percent": "(7)""#);
    assert_eq!(compiled(folder_of(&json).path()), Ok(serde_json::from_str(&json).unwrap()));
}

#[test]
fn an_error_names_the_cell_and_the_cause() {
    let header = "name,interval,life,attack_skill";
    for (table, text, message) in [
        ("units", "name,lfie".into(), "/units.csv, cell B1: there is no column `lfie`; the nearest is `life`"),
        ("units", "name,life,Life".into(), "/units.csv, cell C1: the column `Life` is there twice"),
        (
            "units",
            format!("{header}\n\n\"a\nb\",1,1,bite\nrat,1,5,bit"),
            "/units.csv, cell D4: units.rat.attack: there is no skill `bit`",
        ),
        ("units", format!("{header}\nrat,1,100%,bite"), "cell C2: this is not a percentage"),
        ("units", format!("{header}\nrat,1,#REF!,bite"), "cell C2: its formula gives #REF!"),
        ("units", format!("{header}\nrat,1,5,bite,9"), "cell E2: its column has no header"),
        ("units", format!("{header}\n,1,5,bite"), "cell B2: this row needs a `name`"),
        (
            "units",
            format!("{header}\nrat,1,1.000,bite").replace(',', ";"),
            "cell C2: in a file with semicolons, `1.000` may be",
        ),
        (
            "effects",
            "skill,type\nbit,damage".into(),
            "/effects.csv, cell A2: there is no skill `bit`; the nearest is `bite`",
        ),
        ("effects", "inside,name,type\na,a,group".into(), "cell A2: there is no effect in use called `a`"),
        ("waves", "stage,wave,unit 1\nden,2,rat".into(), "/waves.csv, cell B2: this stage has no wave 1"),
        (
            "rules",
            "name,value\nhurt shares,5".into(),
            "cell A2: there is no setting `hurt shares`; the nearest is `hurt_share`",
        ),
    ] {
        let text: String = text;
        let error = with_table(&format!("{table}.csv"), text.as_bytes()).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

fn with_sheet(edit: impl FnOnce(&mut Worksheet)) -> Result<Value, String> {
    let mut book = Workbook::new();
    for (name, rows) in [
        ("Skills", "name,hits\nbite,0.2; 0.5"),
        ("Effects", "skill,type,percent\nbite,damage,7"),
        ("Stages", "name\nden"),
        ("Waves", "stage,wave,unit 1\nden,1,rat"),
        ("Scratch", "anything"),
        ("Units", "name,title,interval,life,crit,attack_skill\nrat,老鼠,1.5,1000,30,bite"),
    ] {
        book.add_worksheet()
            .set_name(name)
            .unwrap()
            .write_row_matrix(0, 0, rows.lines().map(|row| row.split(',')))
            .unwrap();
    }
    edit(book.worksheet_from_name("Units").unwrap());
    let folder = tempfile::tempdir().unwrap();
    book.save(folder.path().join("game.xlsx")).unwrap();
    compiled(&folder.path().join("game.xlsx"))
}

#[test]
fn a_workbook_gives_what_its_cells_show() {
    let clean = Ok(serde_json::from_str::<Value>(SMALL).unwrap());
    let formatted = |code: &str| Format::new().set_num_format(code);
    for (number, code) in [(0.1 * 3.0, "0%"), (0.3, "0.0%"), (30.0, "0\"%\"")] {
        assert_eq!(
            with_sheet(|sheet| _ = sheet.write_number_with_format(1, 4, number, &formatted(code))),
            clean,
            "{code}"
        );
    }
    assert_eq!(with_sheet(|sheet| _ = sheet.write_formula(1, 3, Formula::new("=500*2").set_result("1000"))), clean);
    let date = ExcelDateTime::from_ymd(2020, 5, 1).unwrap();
    let error = with_sheet(|sheet| _ = sheet.write_datetime_with_format(1, 2, date, &formatted("d.m"))).unwrap_err();
    assert!(error.contains("game.xlsx: sheet Units, cell C2: it has become a date"), "{error}");
}
