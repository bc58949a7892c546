//! Loads a file among others that answer to any name, and plays, draws, saves and restores it.

use std::io;

use celfray_anim::{
    Animation, Display, DrawList, Library, Manager, Name, NodeOverride, Play, Source, Speed, Sprite, Time, Vec2,
};

const SHEET: &[u8] =
    br#"<TextureAtlas imagePath="t.png"><SubTexture name="any" x="0" y="0" width="8" height="8"/></TextureAtlas>"#;

/// Has every image, frame and nested file. A nested file whose name ends in 1 is the input again.
struct Everything {
    input: Vec<u8>,
    sprite: Sprite,
}

impl Source for Everything {
    fn resolve(&self, path: &str) -> Option<String> {
        // A skeleton's numbered pages would have no end.
        (!path.contains("_tex_") && !path.contains("_texture_")).then(|| path.into())
    }

    fn read(&self, resolved: &str) -> io::Result<Vec<u8>> {
        Ok(match resolved.rsplit_once('.') {
            Some((_, "plist")) => SHEET.into(),
            Some((stem, _)) if stem.ends_with("_tex") => SHEET.into(),
            Some((stem, _)) if stem.ends_with('1') => self.input.clone(),
            _ => include_bytes!("../../anim-core/tests/fixtures/spark.csb").into(),
        })
    }

    fn image_size(&self, _: &str) -> io::Result<Vec2> {
        Ok(Vec2::new(64.0, 64.0))
    }

    fn sprite(&self, _: &Name) -> Option<Sprite> {
        Some(self.sprite.clone())
    }
}

pub fn library(input: &[u8]) -> Library {
    let mut sheets = Library::default();
    sheets.load_bytes("sheet.xml", SHEET).unwrap();
    Library::new(Everything { input: input.into(), sprite: sheets.sprite("any").unwrap() })
}

pub fn load_and_play(input: &[u8]) {
    let mut library = library(input);
    match library.load_bytes("input", input) {
        Ok(asset) => asset.animations().iter().take(3).for_each(|animation| play(animation, &library)),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

fn play(animation: &Animation, library: &Library) {
    let mut manager = Manager::new();
    let id = manager.spawn(animation).unwrap();
    manager.set_positions(&[id], &[Vec2::ZERO]).unwrap();
    for action in 0..animation.actions().len().min(3) as u16 {
        // An action may despawn its instance.
        if manager.play(id, Play::index(action).fade(Time::from_millis(100 * i64::from(action)))).is_ok() {
            if let Some(rig) = animation.rig().filter(|_| action == 1) {
                manager.play_layer(id, 1, Play::index(0).fade(Time::from_millis(500))).unwrap();
                rig.skins().last().into_iter().for_each(|skin| manager.choose_skin(id, skin.as_str()).unwrap());
            }
            manager.set_speed(id, Speed::from_factor([1.0, -2.5, 0.3][usize::from(action)]).unwrap()).unwrap();
            run(&mut manager, library);
        }
    }
}

/// A restored copy has to go the same way as the original.
pub fn run(manager: &mut Manager, library: &Library) {
    let mut list = DrawList::default();
    for millis in [0, 17, 400, 3_600_000] {
        let mut copy = Manager::new();
        copy.restore(&manager.snapshot().unwrap(), Some(library)).unwrap();
        manager.advance(Time::from_millis(millis)).unwrap();
        copy.advance(Time::from_millis(millis)).unwrap();
        assert_eq!(copy.state_hash().unwrap(), manager.state_hash().unwrap());

        for event in manager.events() {
            manager.action_of(event).unwrap();
        }
        for texture in 0..manager.textures().len() as u32 {
            manager.describe_texture(texture, Vec2::new(64.0, 64.0), true).unwrap();
        }
        list.build(manager, &Default::default()).unwrap();
        for id in manager.ids() {
            manager.bounds(id).unwrap();
            manager.for_each_box(id, drop).unwrap();
        }
    }
}

/// A manager with a clip, a scene, an armature and a skeleton in the middle of their actions.
pub fn busy_manager() -> (Library, Manager) {
    let (mut library, mut manager) = (library(&[]), Manager::new());
    let files: [(_, &[u8], _); 3] = [
        ("clips", include_bytes!("../../anim-core/tests/released/v1/clips.xml"), "attack"),
        ("scene", include_bytes!("../../anim-core/tests/fixtures/hero.csb"), "-- ALL --"),
        ("puppet", include_bytes!("../../anim-core/tests/fixtures/puppet.ExportJson"), "punch"),
    ];
    for (path, bytes, action) in files {
        let id = manager.spawn(library.load_bytes(path, bytes).unwrap().animation().unwrap()).unwrap();
        manager.set_positions(&[id], &[Vec2::ZERO]).unwrap();
        manager.play(id, Play::default()).unwrap();
        manager.advance(Time::from_millis(310)).unwrap();
        manager.play(id, action).unwrap();
        manager.queue(id, Play::default()).unwrap();
    }
    change_nodes(&mut library, &mut manager);
    let crane = library.load_bytes("crane", include_bytes!("../../anim-core/tests/fixtures/crane_ske.json")).unwrap();
    let id = manager.spawn(crane.animation().unwrap()).unwrap();
    manager.set_positions(&[id], &[Vec2::ZERO]).unwrap();
    manager.play(id, Play::from("lift").fade(Time::SECOND)).unwrap();
    manager.play_layer(id, 2, Play::from("drive").fade(Time::SECOND)).unwrap();
    manager.set_layer_mask(id, 2, &[2]).unwrap();
    manager.choose_skin(id, "night").unwrap();
    manager.set_ik_target(id, "reach", Some(Vec2::ONE)).unwrap();
    (library, manager)
}

/// Gives the instances of [`busy_manager`] every kind of override.
fn change_nodes(library: &mut Library, manager: &mut Manager) {
    let [clip, scene, puppet] = manager.ids().collect::<Vec<_>>()[..] else { unreachable!() };
    let sheet = library.load("skin.plist").unwrap().atlas().unwrap().pictures().clone();
    manager.set_skin(clip, Some(&sheet)).unwrap();
    for id in [scene, puppet] {
        let added = manager.add_node(id, "added", 1).unwrap();
        manager.set_override(id, added, NodeOverride::showing(Display::From(sheet.clone(), "any".into()))).unwrap();
        manager.set_override(id, 1, NodeOverride::showing(Display::Own(1))).unwrap();
        manager.set_parent(id, 2, added).unwrap();
    }
    manager.attach(clip, puppet, 2).unwrap();
    manager.attach(puppet, scene, 3).unwrap();
}
