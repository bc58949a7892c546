//! Files as people save them.
#![cfg(feature = "xml")]

use celfray_text::{Text, Value, nearest, parse_number};

fn utf16(text: &str, little_endian: bool) -> Vec<u8> {
    text.encode_utf16().flat_map(|unit| if little_endian { unit.to_le_bytes() } else { unit.to_be_bytes() }).collect()
}

#[test]
fn every_unicode_form_gives_the_same_text() {
    let plain = "<a n=\"跑\"/>";
    let marked = format!("\u{feff}{plain}");
    for bytes in
        [marked.clone().into(), utf16(&marked, true), utf16(&marked, false), utf16(plain, true), utf16(plain, false)]
    {
        assert_eq!(Text::decode(&bytes).as_str(), plain);
    }
}

#[test]
fn legacy_names_print_as_unicode_and_keep_their_bytes() {
    let cases: [(&[u8], &str, &[u8]); 4] = [
        (b"<a n='\xc5\xdc.png'/>", "跑.png", b"\xc5\xdc.png"),
        (b"<?xml version='1.0' encoding='UTF-8'?><a n='\xc5\xdc'/>", "跑", b"\xc5\xdc"),
        (b"<?xml version='1.0' encoding='Shift_JIS'?><a n='\x91\x96'/>", "走", b"\x91\x96"),
        (b"<a n='\xe5\xa4?png'/>", "\u{fffd}?png", b"\xe5\xa4?png"),
    ];
    for (file, printed, key) in cases {
        let text = Text::decode(file);
        let root = text.xml().unwrap();
        let name: &str = root.field("n").unwrap();
        assert_eq!((&*text.printable(name), &*text.original_bytes(name)), (printed, key));
    }
}

#[test]
fn comments_and_trailing_commas_go_but_strings_stay() {
    let text = Text::decode(b"{ /* \xe8\xb7\x91 */ \"a\": [1, 2, // two\n], \"b\": \"//,]\\\"\", }");
    assert_eq!(text.json().unwrap().to_json(), r#"{"a":[1,2],"b":"//,]\""}"#);
}

#[test]
fn faults_name_their_line_under_every_line_ending() {
    for newline in ["\n", "\r\n", "\r"] {
        let json = ["[", "{\"a\": 1},", "{\"a\": 2.5}", "]"].join(newline);
        let text = Text::decode(json.as_bytes());
        let root = text.json().unwrap();
        let fault = root.items().unwrap()[1].field::<u8>("a").unwrap_err();
        assert_eq!((text.line(fault.offset), fault.cause.as_str()), (3, "`a` must be a whole number, not 2.5"));

        let broken = ["{", "\"a\": 1", "\"b\": 2}"].join(newline);
        let text = Text::decode(broken.as_bytes());
        assert_eq!(text.line(text.json().unwrap_err().offset), 2, "the line that lacks its comma");
    }
}

#[test]
fn a_plist_resolves_entities_and_keeps_spaces() {
    let text = Text::decode(
        b"<plist><dict><key> a&amp;b &#x41; & c</key><true/><key>n</key><real>2.5E-02</real></dict></plist>",
    );
    let root = text.plist().unwrap();
    assert_eq!(root.get(" a&b A & c").unwrap().value, Value::Bool(true));
    assert_eq!(root.field::<f64>("n").unwrap(), 0.025);
}

#[test]
fn broken_plists_say_why() {
    for (plist, cause) in [
        ("<plist><dict><key>a</key></dict></plist>", "the key `a` has no value"),
        ("<plist><dict><string>a</string></dict></plist>", "expected <key> in a <dict>, found <string>"),
        ("<plist><dict><key>a</key><dict>", "invalid XML: the file ends inside <dict>"),
        (&"<array>".repeat(100_000), "elements are nested more than 528 deep"),
    ] {
        assert_eq!(Text::decode(plist.as_bytes()).plist().unwrap_err().cause, cause);
    }
}

#[test]
fn a_decimal_comma_is_read_unless_it_could_group_thousands() {
    assert_eq!(
        ["2,5", "0,083", "1,250", "nan", "96."].map(parse_number),
        [Some(2.5), Some(0.083), None, None, Some(96.0)]
    );
}

#[test]
fn numbers_may_be_text_or_reals_but_never_lose_digits() {
    let text = Text::decode(br#"{"a": "100", "b": 100.0, "c": "18446744073709551615", "d": 9007199254740993}"#);
    let root = text.json().unwrap();
    assert_eq!(["a", "b", "c"].map(|key| root.field::<u64>(key).unwrap()), [100, 100, u64::MAX]);
    assert!(root.field::<u64>("d").unwrap_err().cause.contains("in quotes"));
}

#[test]
fn the_nearest_name_ignores_case() {
    assert_eq!(nearest("ATACK", ["idle", "attack", "attack2"]), Some("attack"));
}

#[test]
fn too_many_values_are_refused_before_they_fill_the_memory() {
    let many = |open: &str, item: &str, close: &str| format!("{open}{}{close}", item.repeat(celfray_text::MAX_VALUES));
    let (json, xml) = (many("[", "0,", "0]"), many("<a", " b=''", "/>"));
    let plist = many("<dict>", "<key></key><string></string>", "</dict>");
    let [json, xml, plist] = [&json, &xml, &plist].map(|text| Text::decode(text.as_bytes()));
    for fault in [json.json().err(), xml.xml().err(), plist.plist().err()] {
        assert_eq!(fault.unwrap().cause, "the file has more than 2000000 values");
    }
}

#[test]
fn an_edit_keeps_the_files_encoding() {
    let edits = [celfray_text::JsonEdit { object: vec![], key: "n", items: vec!["2".into()] }];
    let narrow =
        |mark: &[u8], title: &[u8]| [mark, b"{\"a\": \"", title, b"\", \"n\": [1], \"b\": \"", title, b"\"}"].concat();
    let files = [
        narrow(b"", b"\xc3\xa9"),
        narrow(b"\xef\xbb\xbf", b""),
        // GBK, with both ways to write a euro sign, and GB18030's four bytes for a trade mark.
        narrow(b"", b"\xd6\xd0\x80\xa2\xe3\x81\x36\xbd\x35"),
        narrow(b"", b"Zo\xeb M\xfcller"),
        utf16("\u{feff}{\"a\": \"中😀\", \"n\": [1]}", true),
        utf16("{\"n\": [1]}", false),
    ];
    for file in files {
        let expected: Vec<u8> = file.iter().map(|&byte| if byte == b'1' { b'2' } else { byte }).collect();
        assert_eq!(Text::decode(&file).edit_json(&edits).unwrap(), expected);
    }
}

#[test]
fn an_edit_changes_one_member_and_no_other_character() {
    let text = Text::decode(br#"{"a": {"x": /* [ */ null, }, /* ] */ "b": { "y": [1] }}"#);
    let edit = |object, key| celfray_text::JsonEdit { object: vec![object], key, items: vec!["2".into()] };
    assert_eq!(
        text.edit_json(&[edit("a", "x"), edit("b", "x"), edit("c", "x")]).unwrap(),
        br#"{"a": {"x": /* [ */ [2], }, /* ] */ "b": { "x": [2], "y": [1] }}"#
    );
}

#[test]
fn json_that_is_too_deep_or_has_an_endless_number_is_refused() {
    let cause = |json: String| Text::decode(json.as_bytes()).json().unwrap_err().cause;
    assert!(cause("[".repeat(600) + &"]".repeat(600)).contains("nesting depth"));
    assert_eq!(cause("[1e999]".into()), "invalid JSON: number out of range");
}

#[test]
fn an_edit_of_a_list_keeps_its_comments() {
    for (before, count, after) in [
        ("[\n1 // a\n]", 1, "[\n7 // a\n]"),
        ("[1 /* a */]", 2, "[7, 7 /* a */]"),
        ("[ /* a */ ]", 2, "[7, 7 /* a */ ]"),
        ("[1, 2, 3]", 1, "[7]"),
        ("[1 /* a, */, // b\n 2 /* c */]", 1, "[7 /* a, */ // b\n  /* c */]"),
    ] {
        let file = format!("{{\"n\": {before}}}");
        let edit = celfray_text::JsonEdit { object: vec![], key: "n", items: vec!["7".into(); count] };
        let edited = Text::decode(file.as_bytes()).edit_json(&[edit]).unwrap();
        assert_eq!(String::from_utf8(edited).unwrap(), format!("{{\"n\": {after}}}"));
    }
}
