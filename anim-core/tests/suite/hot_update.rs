//! Files that move or change under a library: `expire`, `refresh` and `reload`.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use celfray_anim::{
    Animation, AnimationDef, Library, LibraryOptions, Name, Rect, Source, Sprite, Texture, TextureOrigin,
};

use crate::fixtures::*;

/// A game whose folder `patch` comes first, and which has frames of its own.
#[derive(Clone, Default)]
struct Game {
    files: Files,
    frames: Arc<Mutex<Vec<&'static str>>>,
    images_wait: Arc<AtomicBool>,
}

impl Source for Game {
    fn resolve(&self, path: &str) -> Option<String> {
        self.files.resolve(&format!("patch/{path}")).or_else(|| self.files.resolve(path))
    }

    fn read(&self, resolved: &str) -> io::Result<Vec<u8>> {
        self.files.read(resolved)
    }

    fn prepare_image(&self, _: &str) -> bool {
        !self.images_wait.load(Ordering::Relaxed)
    }

    fn sprite(&self, name: &Name) -> Option<Sprite> {
        let texture = Arc::new(Texture::new("host.png".into(), None, TextureOrigin::Host));
        let has_it = self.frames.lock().unwrap().contains(&name.as_str());
        has_it.then(|| Sprite::new(name.clone(), texture, Rect::new(7.0, 0.0, 1.0, 1.0)))
    }
}

fn clips(inside: &str) -> String {
    format!("<a>{inside}</a>")
}

const OVER_SHEET: &str = "<atlas file='a.plist'/><action name='run'><frame name='a'/></action>";

fn game() -> (Game, Library) {
    let files = Files::with(&[("a.plist", &atlas(&["a"], 0)), ("a.xml", &clips(OVER_SHEET))]);
    let game = Game { files, ..Game::default() };
    let mut options = LibraryOptions::default();
    options.skip_missing_frames = true;
    options.use_thread = false;
    (game.clone(), Library::with_options(game, options))
}

fn load(library: &mut Library, path: &str) -> Animation {
    library.load(path).unwrap().animation().unwrap().clone()
}

fn first_x(animation: &Animation) -> f32 {
    animation.latest().sprites()[0].rect.x
}

#[test]
fn a_patched_sheet_reaches_the_next_load_and_not_what_is_playing() {
    let (game, mut library) = game();
    let playing = load(&mut library, "a.xml");
    game.files.put("patch/a.plist", atlas(&["a"], 30));
    library.expire();
    assert_eq!(first_x(&load(&mut library, "a.xml")), 30.0);
    assert_eq!(first_x(&playing), 0.0);
    assert_eq!(library.assets().count(), 2);

    assert!(library.reload("a.xml").unwrap());
    assert_eq!(first_x(&playing), 30.0);
}

#[test]
fn expiring_reads_nothing_and_an_unchanged_file_keeps_its_version() {
    let (game, mut library) = game();
    let before = load(&mut library, "a.xml");
    library.expire();
    assert_eq!(game.files.reads().len(), 2);
    assert!(library.refresh("a.xml").unwrap().is(&before));
    library.refresh("a.xml").unwrap();
    assert_eq!(game.files.reads().len(), 4);
}

#[test]
fn a_patched_image_alone_moves_the_texture() {
    let (game, mut library) = game();
    let TextureOrigin::Sheet { path, image } = load(&mut library, "a.xml").sprites()[0].texture.origin.clone() else {
        panic!("the sprite is from a sheet")
    };
    assert_eq!(path, "a.plist");
    game.files.put(&format!("patch/{image}"), png(1, 1));
    library.expire();
    assert_eq!(library.refresh("a.xml").unwrap().sprites()[0].texture.path.as_str(), format!("/game/patch/{image}"));
}

#[test]
fn a_strip_follows_the_size_of_its_patched_image() {
    let (game, mut library) = game();
    game.files.put("strip.png", png(20, 10));
    game.files.put("strip.xml", clips("<action name='run'><frame name='strip.png' count='2'/></action>"));
    load(&mut library, "strip.xml");
    game.files.put("strip.png", png(60, 10));
    library.expire();
    assert_eq!(library.refresh("strip.xml").unwrap().sprites()[1].rect.x, 30.0);
}

#[test]
fn definitions_old_and_new_take_their_frames_from_a_patched_sheet() {
    let (game, mut library) = game();
    let definition = |name: &str| {
        let mut definition = AnimationDef::new(name);
        definition.action("x").add_frame("a");
        definition
    };
    library.load("a.plist").unwrap();
    library.define(definition("old")).unwrap();
    game.files.put("patch/a.plist", atlas(&["a"], 30));
    library.expire();
    assert_eq!(first_x(&library.define(definition("new")).unwrap()), 30.0);
    assert_eq!(first_x(library.refresh("old").unwrap()), 30.0);
}

#[test]
fn a_background_request_gets_the_patch() {
    let (game, mut library) = game();
    load(&mut library, "a.xml");
    game.files.put("patch/a.plist", atlas(&["a"], 30));
    library.expire();
    library.request("a.xml");
    let done = (0..9).find_map(|_| library.poll()).unwrap();
    assert_eq!(first_x(done.result.unwrap().animation().unwrap()), 30.0);
}

#[test]
fn a_broken_patch_is_an_error_that_changes_nothing() {
    let (game, mut library) = game();
    load(&mut library, "a.xml");
    game.files.put("patch/a.plist", atlas(&["a"], 30));
    game.files.put("patch/a.xml", clips(&OVER_SHEET.replace("'run'", "'run' next='nowhere'")));
    library.expire();
    assert!(library.refresh("a.xml").unwrap_err().to_string().contains("`nowhere`"));
    assert_eq!(library.sprite("a").unwrap().rect.x, 0.0);
    game.files.put("patch/a.xml", clips(OVER_SHEET));
    assert_eq!(first_x(library.refresh("a.xml").unwrap()), 30.0);
}

#[test]
fn bytes_that_the_host_gave_are_not_replaced_by_the_file_of_that_name() {
    let (game, mut library) = game();
    game.files.put("locked.xml", "encrypted");
    let given = library.load_bytes("locked.xml", clips(OVER_SHEET).as_bytes()).unwrap();
    library.expire();
    assert!(library.refresh("locked.xml").unwrap().is(given.animation().unwrap()));
}

#[test]
fn reload_takes_a_file_and_its_sheet_together_from_where_they_now_are() {
    let (game, mut library) = game();
    let playing = load(&mut library, "a.xml");
    game.files.put("patch/a.plist", atlas(&["renamed"], 30));
    game.files.put("patch/a.xml", clips(&OVER_SHEET.replace("'a'", "'renamed'")));
    assert!(library.reload("a.xml").unwrap());
    assert_eq!(first_x(&playing), 30.0);
    assert!(!library.reload("a.xml").unwrap());
}

#[test]
fn a_frame_is_picked_up_when_it_appears_and_kept_when_the_host_purges_it() {
    let (game, mut library) = game();
    game.files.put("b.xml", clips(&OVER_SHEET.replace("<frame", "<frame name='host'/><frame name='later'/><frame")));
    game.files.put("later.plist", atlas(&["later"], 0));
    let frame_count = |library: &mut Library| library.refresh("b.xml").unwrap().actions()[0].frames().len();
    load(&mut library, "b.xml");
    assert_eq!(frame_count(&mut library), 1);
    game.frames.lock().unwrap().push("host");
    assert_eq!(frame_count(&mut library), 2);
    library.load("later.plist").unwrap();
    assert_eq!(frame_count(&mut library), 3);
    game.frames.lock().unwrap().clear();
    library.expire();
    assert_eq!(frame_count(&mut library), 3);
}

#[test]
fn a_request_waits_for_the_host_to_prepare_its_loose_images() {
    let (game, mut library) = game();
    game.files.put("strip.png", png(20, 10));
    game.files.put("strip.xml", clips("<action name='run'><frame name='strip.png' count='2'/></action>"));
    game.images_wait.store(true, Ordering::Relaxed);
    library.request("strip.xml");
    assert!((0..9).all(|_| library.poll().is_none()));
    game.images_wait.store(false, Ordering::Relaxed);
    assert!(library.poll().unwrap().result.is_ok());
}

#[test]
fn a_sheets_pixel_format_is_on_its_texture() {
    let sheet = plist("{ frames: { a: { } } metadata: { format: 3 pixelFormat: RGBA4444 } }");
    let asset = Files::with(&[("a.plist", &sheet)]).library().load("a.plist").unwrap();
    assert_eq!(asset.atlas().unwrap().texture().pixel_format, Some("RGBA4444".into()));
}
