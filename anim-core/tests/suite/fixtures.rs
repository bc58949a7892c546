//! Files made in memory, and short ways to say what happened.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex};

use celfray_anim::{Animation, EventKind, InstanceId, Library, Manager, NodeOverride, Source, Time, Vec2};

/// Files in memory. `/game/x` is the resolved form of `x`, and every read is logged.
#[derive(Clone, Default)]
pub struct Files {
    files: Arc<Mutex<HashMap<String, Vec<u8>>>>,
    reads: Arc<Mutex<Vec<(String, std::thread::ThreadId)>>>,
}

impl Files {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let source = Self::default();
        files.iter().for_each(|(path, text)| source.put(path, text));
        source
    }

    pub fn put(&self, path: &str, bytes: impl AsRef<[u8]>) {
        self.files.lock().unwrap().insert(format!("/game/{path}"), bytes.as_ref().into());
    }

    pub fn reads(&self) -> Vec<(String, std::thread::ThreadId)> {
        self.reads.lock().unwrap().clone()
    }

    pub fn library(&self) -> Library {
        Library::new(self.clone())
    }
}

impl Source for Files {
    fn resolve(&self, path: &str) -> Option<String> {
        let full = if path.starts_with('/') { path.into() } else { format!("/game/{path}") };
        self.files.lock().unwrap().contains_key(&full).then_some(full)
    }

    fn read(&self, resolved: &str) -> io::Result<Vec<u8>> {
        self.reads.lock().unwrap().push((resolved.into(), std::thread::current().id()));
        Ok(self.files.lock().unwrap()[resolved].clone())
    }
}

/// As much of a png as states its size.
pub fn png(width: u32, height: u32) -> Vec<u8> {
    [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], &width.to_be_bytes(), &height.to_be_bytes(), b"\x08\x06\0\0\0"].concat()
}

/// A plist from a shorthand: `{` and `}` for dicts, `[` and `]` for arrays, `key:`, and values. One line stays one line.
pub fn plist(shorthand: &str) -> String {
    let word = |word: &str| match word {
        "" => String::new(),
        "{" => "<dict>".into(),
        "}" => "</dict>".into(),
        "[" => "<array>".into(),
        "]" => "</array>".into(),
        "true" | "false" => format!("<{word}/>"),
        key if key.ends_with(':') => format!("<key>{}</key>", &key[..key.len() - 1]),
        whole if whole.parse::<i64>().is_ok() => format!("<integer>{whole}</integer>"),
        real if real.parse::<f64>().is_ok() => format!("<real>{real}</real>"),
        text => format!("<string>{text}</string>"),
    };
    let lines: Vec<String> = shorthand.lines().map(|line| line.split(' ').map(word).collect()).collect();
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?><plist version=\"1.0\">{}</plist>", lines.join("\n"))
}

/// A format 2 atlas of 100 by 100 texels, with 10 by 10 frames side by side from `x`.
pub fn atlas(names: &[&str], x: usize) -> String {
    let frame = |(index, name)| {
        format!("{name}: {{ frame: {{{{{},0}},{{10,10}}}} offset: {{0,0}} sourceSize: {{10,10}} }} ", x + 10 * index)
    };
    plist(&format!(
        "{{ frames: {{ {}}} metadata: {{ format: 2 size: {{100,100}} }} }}",
        names.iter().enumerate().map(frame).collect::<String>()
    ))
}

/// An action of `frames` frames at 10 fps, with a marker called `m<frame>` on each of `marked`.
pub fn action(name: &str, frames: usize, marked: &[usize], attributes: &str) -> String {
    let frame = |index| {
        let marker = if marked.contains(&index) { format!("<marker name='m{index}'/>") } else { String::new() };
        format!("<frame name='t.png' rect='{index} 0 1 1'>{marker}</frame>")
    };
    format!("<action name='{name}' {attributes}>{}</action>", (0..frames).map(frame).collect::<String>())
}

pub fn clips_xml(actions: &[String]) -> String {
    format!("<animation name='test' fps='10'>{}</animation>", actions.concat())
}

pub fn animation(actions: &[String]) -> Animation {
    Library::default().load_bytes("test.xml", clips_xml(actions).as_bytes()).unwrap().animation().unwrap().clone()
}

pub fn ms(millis: i64) -> Time {
    Time::from_millis(millis)
}

pub fn xy(x: f32, y: f32) -> Vec2 {
    Vec2::new(x, y)
}

/// One instance, and the time that has passed.
pub struct Stage {
    pub manager: Manager,
    pub id: InstanceId,
    pub now: Time,
}

impl Stage {
    /// Playing the first action.
    pub fn of(animation: &Animation) -> Self {
        let mut manager = Manager::new();
        let id = manager.spawn(animation).unwrap();
        manager.play(id, celfray_anim::Play::default()).unwrap();
        Self { manager, id, now: Time::ZERO }
    }

    pub fn new(actions: &[String]) -> Self {
        Self::of(&animation(actions))
    }

    /// Takes `steps` steps of `dt` and tells their events as `name@milliseconds`.
    pub fn run(&mut self, steps: usize, dt: Time) -> String {
        let mut story = Vec::new();
        for _ in 0..steps {
            self.manager.advance(dt).unwrap();
            story.extend(self.manager.events().iter().map(|event| {
                let name = match event.kind {
                    EventKind::Marker => self.manager.marker_of(event).unwrap().name.to_string(),
                    kind => format!("{kind:?}").to_lowercase(),
                };
                format!("{name}@{}", (self.now + event.offset).0 / ms(1).0)
            }));
            self.now += dt;
        }
        story.join(" ")
    }

    /// The frame now, and after each of `steps` steps of 100 ms.
    pub fn frames(&mut self, steps: usize) -> Vec<u16> {
        let mut frames = vec![self.frame()];
        frames.extend((0..steps).map(|_| (self.run(1, ms(100)), self.frame()).1));
        frames
    }

    pub fn status(&self) -> celfray_anim::Status {
        self.manager.status(self.id).unwrap()
    }

    pub fn frame(&self) -> u16 {
        self.status().frame
    }

    pub fn showing(&self) -> (u16, u16) {
        (self.status().action, self.frame())
    }
}

/// The files in `tests/fixtures`, and atlases for them. The csb files were published from the csd ones.
pub fn studio_files() -> Files {
    let files = Files::default();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures")).unwrap().flatten() {
        files.put(entry.file_name().to_str().unwrap(), std::fs::read(entry.path()).unwrap_or_default());
    }
    files.put("row.plist", atlas(&["f0", "f1", "f2", "f3", "f4", "f5"], 0));
    files.put("puppet.plist", atlas(&["torso.png", "sleeve.png", "fist.png"], 0));
    files
}

/// A body (frame 0 of `row.plist`) with a named hat (1) and a named sword (2), and then the body alone.
pub const DOLL: &str = "<animation name='doll' fps='10'><atlas file='row.plist'/><action name='stand'>
    <frame name='f0' slot='body'><part name='f1' slot='hat' y='10'/><part name='f2' slot='sword' x='8' rotation='90'/></frame>
    <frame name='f0' slot='body'/></action></animation>";

/// [`studio_files`], a doll, and `armour.plist`: a torso (frame 6) and an axe (7).
pub fn wardrobe() -> Files {
    let files = studio_files();
    files.put("doll.xml", DOLL);
    files.put("armour.plist", atlas(&["torso.png", "axe.png"], 60));
    files
}

pub fn loaded(library: &mut Library, path: &str) -> Animation {
    let asset = library.load(path).unwrap();
    asset.animation().or_else(|_| asset.atlas().map(|sheet| sheet.pictures())).unwrap().clone()
}

pub fn studio(path: &str) -> Animation {
    studio_files().library().load(path).unwrap().animation().unwrap().clone()
}

pub fn ticks(count: i64) -> Time {
    Time::from_frames(count, 60)
}

#[track_caller]
pub fn assert_near(got: Vec2, x: f32, y: f32) {
    assert!((got.x - x).abs() < 1e-3 && (got.y - y).abs() < 1e-3, "{got:?} is not ({x}, {y})");
}

impl Stage {
    pub fn index(&self, node: &str) -> u16 {
        self.manager.find_node(self.id, node).unwrap()
    }

    pub fn node(&self, name: &str) -> celfray_anim::NodePose {
        self.manager.nodes(self.id).unwrap()[usize::from(self.index(name))]
    }

    pub fn set(&mut self, node: &str, change: impl FnOnce(&mut NodeOverride)) {
        let node = self.index(node);
        let mut given = self.manager.node_override(self.id, node).unwrap().clone();
        change(&mut given);
        self.manager.set_override(self.id, node, given).unwrap();
    }

    /// Where a point of a node's own space lies in the world.
    pub fn world(&self, node: &str, point: Vec2) -> Vec2 {
        self.manager.node_transform(self.id, self.index(node)).unwrap().apply(point)
    }

    /// The atlas frames that are drawn, bottom first, by their place in the atlas.
    pub fn drawn(&mut self) -> Vec<u32> {
        let mut list = celfray_anim::DrawList::default();
        self.manager.set_positions(&[self.id], &[Vec2::ZERO]).unwrap();
        list.build(&self.manager, &Default::default()).unwrap();
        list.vertices().chunks(4).map(|quad| (quad[0].uv.x * 10.0).round() as u32).collect()
    }
}
