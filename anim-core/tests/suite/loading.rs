//! The cache, background loading and reloading.

use celfray_anim::{AnimationDef, Completion, ErrorKind, FileSystem, Library, LibraryOptions, Phase, Progress};

use crate::fixtures::*;

fn clips_over(atlas: &str, frames: &[&str]) -> String {
    let frames: String = frames.iter().map(|name| format!("<frame name='{name}'/>")).collect();
    format!("<a fps='10'><atlas file='{atlas}'/><action name='run'>{frames}</action></a>")
}

fn finish(library: &mut Library) -> Vec<Completion> {
    let mut completions = Vec::new();
    while library.progress().done < library.progress().total {
        completions.extend(library.poll());
        std::thread::yield_now();
    }
    completions
}

#[test]
fn the_first_atlas_wins_a_bare_name_but_not_one_within_another() {
    let files = Files::with(&[
        ("A.plist", &atlas(&["x.png"], 10)),
        ("B.plist", &atlas(&["x.png"], 20)),
        ("b.xml", &clips_over("B.plist", &["x.png"])),
    ]);
    let mut library = files.library();
    let b = ["A.plist", "B.plist"].map(|path| library.load(path).unwrap())[1].clone();
    assert_eq!(library.sprite("x.png").unwrap().rect.x, 10.0);
    assert_eq!(
        library.take_warnings()[0].to_string(),
        "frame `x.png` is in both `A.plist` and `B.plist`; the first is used"
    );
    assert_eq!(library.load("b.xml").unwrap().animation().unwrap().sprites()[0].rect.x, 20.0);
    assert!(library.unload("A.plist"));
    assert_eq!(
        (b.atlas().unwrap().sprite("x.png").unwrap().rect.x, library.sprite("x.png").unwrap().rect.x),
        (20.0, 20.0)
    );
}

#[test]
fn a_file_is_read_once_however_it_is_asked_for() {
    let files = Files::with(&[("art/a.plist", &atlas(&["a"], 0))]);
    let mut library = files.library();
    for path in ["art/a.plist", "/game/art/a.plist", "art\\..\\art\\a.plist"].iter().cycle().take(546) {
        library.load(path).unwrap();
    }
    assert_eq!((files.reads().len(), library.assets().count()), (1, 1));
    assert!(library.unload("/game/art/a.plist"));
    library.load("art/a.plist").unwrap();
    assert_eq!(files.reads().len(), 2);
}

#[test]
fn a_failed_load_leaves_the_cache_as_it_was() {
    let files = Files::with(&[
        ("kept.plist", &atlas(&["k"], 0)),
        ("a.plist", &atlas(&["a"], 0)),
        ("bad.xml", &clips_over("a.plist", &["nope"])),
    ]);
    let mut library = files.library();
    library.load("kept.plist").unwrap();
    assert_eq!(library.load("gone.plist").unwrap_err().to_string(), "gone.plist: cannot read it: no such file");
    assert_eq!(library.load("bad.xml").unwrap_err().kind(), ErrorKind::NotFound);
    files.put("self.xml", clips_over("self.xml", &["k"]));
    assert_eq!(
        library.load("self.xml").unwrap_err().to_string(),
        "self.xml:1: `self.xml` names itself, directly or through other files"
    );
    assert_eq!(library.assets().map(|asset| asset.path().as_str()).collect::<Vec<_>>(), ["kept.plist"]);
}

#[test]
fn missing_frames_can_be_skipped_as_the_engine_does() {
    let mut options = LibraryOptions::default();
    options.skip_missing_frames = true;
    let files = Files::with(&[("a.plist", &atlas(&["a"], 0)), ("a.xml", &clips_over("a.plist", &["a", "nope", "a"]))]);
    let mut library = Library::with_options(files, options);
    assert_eq!(library.load("a.xml").unwrap().animation().unwrap().actions()[0].frames().len(), 2);
    assert_eq!(library.take_warnings()[0].to_string(), "a.xml:1: action `run`: there is no frame `nope`");
    let none_left = library.load_bytes("b.xml", clips_over("a.plist", &["gone"]).as_bytes()).unwrap_err();
    assert_eq!(none_left.to_string(), "b.xml:1: action `run`: there is no frame `gone`; the nearest is `a`");
}

#[test]
fn instances_play_on_after_everything_is_unloaded() {
    let mut library =
        Files::with(&[("a.plist", &atlas(&["a", "b"], 0)), ("a.xml", &clips_over("a.plist", &["a", "b"]))]).library();
    let mut stage = Stage::of(library.load("a.xml").unwrap().animation().unwrap());
    assert!(library.unload("a.xml") && library.unload("a.plist") && !library.unload("a.plist"));
    drop(library);
    assert_eq!(stage.frames(2), [0, 1, 0]);
}

#[test]
fn a_cancelled_request_never_completes_and_its_twin_does_once() {
    for use_thread in [true, false] {
        let files = Files::with(&[("a.plist", &atlas(&["a"], 0)), ("a.xml", &clips_over("a.plist", &["a"]))]);
        let mut options = LibraryOptions::default();
        options.use_thread = use_thread;
        let mut library = Library::with_options(files.clone(), options);
        let (first, second) = (library.request("a.xml"), library.request("/game/a.xml"));
        assert_eq!((library.progress(), library.assets().count()), (Progress { done: 0, total: 2 }, 0));
        assert!(library.cancel(second) && !library.cancel(second));

        let [completion] = &finish(&mut library)[..] else { panic!() };
        assert!(completion.request == first && completion.result.is_ok() && library.poll().is_none());
        let on_this_thread: Vec<_> =
            files.reads().iter().map(|(_, thread)| *thread == std::thread::current().id()).collect();
        // A thread may have begun on the twin before that was cancelled.
        assert!((2..=2 + usize::from(use_thread)).contains(&on_this_thread.len()), "{on_this_thread:?}");
        assert!(!on_this_thread.contains(&use_thread));
        assert_eq!(library.progress(), Progress { done: 1, total: 1 });
    }
}

#[test]
fn requests_complete_in_order_with_the_hosts_own_bytes_and_with_errors() {
    let mut library = Files::default().library();
    let requests = [
        library.request_bytes("pack/a.xml", clips_over("a.plist", &["a"]).into()),
        library.request("gone.plist"),
        library.request_bytes("pack/a.plist", atlas(&["a"], 0).into()),
    ];
    let outcomes: Vec<_> = finish(&mut library).into_iter().map(|done| (done.request, done.result.is_ok())).collect();
    assert_eq!(outcomes, requests.into_iter().zip([true, false, true]).collect::<Vec<_>>());
}

#[test]
fn a_reload_keeps_the_action_and_the_time_and_a_broken_edit_keeps_everything() {
    let files = Files::with(&[("a.xml", &clips_xml(&[action("idle", 2, &[], ""), action("run", 8, &[], "")]))]);
    let mut library = files.library();
    let mut stage = Stage::of(library.load("a.xml").unwrap().animation().unwrap());
    stage.manager.play(stage.id, "run").unwrap();
    stage.manager.queue(stage.id, "idle").unwrap();
    stage.run(1, ms(350));
    assert!(!library.reload("a.xml").unwrap());

    files.put("a.xml", "<a>\n<action");
    assert_eq!(library.reload("a.xml").unwrap_err().line(), Some(2));
    files.put("a.xml", clips_xml(&[action("run", 12, &[9], "fps='20'"), action("idle", 2, &[], "")]));
    assert!(library.reload("a.xml").unwrap());
    assert_eq!((stage.run(1, ms(0)).as_str(), stage.showing(), stage.manager.changes().len()), ("", (0, 7), 1));
    assert_eq!((stage.run(1, ms(300)).as_str(), stage.showing()), ("m9@450 finished@600", (1, 0)));

    files.put("a.xml", clips_xml(&[action("other", 2, &[], "")]));
    library.reload("a.xml").unwrap();
    assert_eq!((stage.run(1, ms(300)).as_str(), stage.status().phase), ("interrupted@650", Phase::Stopped));
}

#[test]
fn reloading_an_atlas_reaches_files_and_definitions_unless_it_breaks_one() {
    let files = Files::with(&[("a.plist", &atlas(&["a"], 0)), ("a.xml", &clips_over("a.plist", &["a"]))]);
    let mut library = files.library();
    let from_file = library.load("a.xml").unwrap().animation().unwrap().clone();
    let mut definition = AnimationDef::new("coded");
    definition.action("x").add_frame("a");
    let animations = [from_file, library.define(definition).unwrap()];

    files.put("a.plist", atlas(&["renamed"], 50));
    assert_eq!(
        library.reload("a.plist").unwrap_err().to_string(),
        "a.xml:1: action `run`: there is no frame `a`; the nearest is `renamed`"
    );
    assert_eq!(library.sprite("a").unwrap().rect.x, 0.0);
    files.put("a.plist", atlas(&["a"], 30));
    library.reload("a.plist").unwrap();
    assert_eq!(animations.map(|animation| animation.latest().sprites()[0].rect.x), [30.0; 2]);
}

#[test]
fn real_files_are_found_whatever_the_case_and_the_slashes_of_the_reference() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("美术 Art")).unwrap();
    std::fs::write(folder.path().join("美术 Art/Hero.PLIST"), atlas(&["a"], 0)).unwrap();
    std::fs::write(folder.path().join("a.xml"), clips_over("美术 art\\hero.plist", &["a"])).unwrap();
    let asset = Library::new(FileSystem::new(folder.path())).load("a.xml").unwrap();
    assert_eq!(asset.animation().unwrap().sprites().len(), 1);
}

#[test]
fn the_sheets_of_a_folder_are_listed_by_the_source() {
    let root = tempfile::tempdir().unwrap();
    std::fs::create_dir(root.path().join("art")).unwrap();
    std::fs::write(root.path().join("art/a.plist"), atlas(&["x.png"], 0)).unwrap();
    let mut library = celfray_anim::Library::new(celfray_anim::FileSystem::new(root.path()));
    library.load_sheets_in("art".as_ref());
    assert_eq!(library.assets().map(|asset| asset.path().as_str()).collect::<Vec<_>>(), ["art/a.plist"]);
}
