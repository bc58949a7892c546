//! Random loads, requests, cancels, reloads, unloads, snapshots and restores, against a simple model.
//!
//! There are two sheets and two clips, and clip n names sheet n. Each write of a file has a new edition, which shows
//! in what loads: a sheet's is the x of its frame, and a clip's the name of its marker.

use std::collections::{BTreeMap, VecDeque};

use celfray_anim::{Animation, Asset, InstanceId, Library, LibraryOptions, Manager, RequestId};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::fixtures::*;

const PATHS: [&str; 4] = ["0.plist", "1.plist", "0.xml", "1.xml"];
const SHEETS: usize = 2;

fn content(file: usize, edition: usize) -> Vec<u8> {
    let Some(sheet) = file.checked_sub(SHEETS) else { return atlas(&[&format!("f{file}")], edition).into() };
    format!("<a><atlas file='{sheet}.plist'/><action name='a'><frame name='f{sheet}'><marker name='{edition}'/></frame></action></a>").into()
}

/// A clip's edition, and that of the sheet that it shows.
type Look = (usize, usize);

fn look_of(animation: &Animation) -> Look {
    let edition = animation.actions()[0].frames()[0].markers()[0].name.as_str().parse().unwrap();
    (edition, animation.sprites()[0].rect.x as usize)
}

fn edition_of(asset: &Asset) -> usize {
    asset.animation().map_or_else(|_| asset.atlas().unwrap().sprites()[0].rect.x as usize, |clip| look_of(clip).0)
}

#[derive(Default)]
struct Model {
    on_disk: [usize; 4],
    sheets: [Option<usize>; SHEETS],
    /// For each loaded clip, its index in `looks`.
    clips: [Option<usize>; SHEETS],
    /// One for each time that a clip has been loaded.
    looks: Vec<Look>,
    /// Each with its file, and the edition of the bytes that it was given.
    requests: VecDeque<(RequestId, usize, Option<usize>)>,
    /// The file and the index in `looks` of each instance.
    instances: BTreeMap<InstanceId, (usize, usize)>,
}

impl Model {
    fn edition(&self, file: usize) -> Option<usize> {
        file.checked_sub(SHEETS).map_or_else(|| self.sheets[file], |clip| Some(self.looks[self.clips[clip]?].0))
    }

    fn load(&mut self, file: usize, given: Option<usize>) {
        let edition = given.unwrap_or(self.on_disk[file]);
        match file.checked_sub(SHEETS) {
            _ if self.edition(file).is_some() => {}
            None => self.sheets[file] = Some(edition),
            Some(clip) => {
                self.load(clip, None);
                self.clips[clip] = Some(self.looks.len());
                self.looks.push((edition, self.sheets[clip].unwrap()));
            }
        }
    }

    fn reload(&mut self, file: usize, edition: usize) {
        let sheet = file % SHEETS;
        if file < SHEETS {
            self.sheets[sheet] = Some(edition);
        } else {
            self.load(sheet, None);
        }
        if let Some(look) = self.clips[sheet].map(|index| &mut self.looks[index]) {
            *look = (if file < SHEETS { look.0 } else { edition }, self.sheets[sheet].unwrap());
        }
    }
}

struct Run {
    files: Files,
    library: Library,
    manager: Manager,
    model: Model,
    saved: Option<(Vec<u8>, Vec<usize>)>,
}

impl Run {
    /// `edition` is one that no file has had.
    fn act(&mut self, verb: u8, file: usize, edition: usize) {
        let Self { files, library, manager, model, saved } = self;
        let path = PATHS[file];
        let is_loaded = model.edition(file).is_some();
        match verb {
            0 => {
                library.load(path).unwrap();
                model.load(file, None);
            }
            1 => {
                library.load_bytes(path, &content(file, edition)).unwrap();
                model.load(file, Some(edition));
            }
            2 => model.requests.push_back((library.request(path), file, None)),
            3 => model.requests.push_back((library.request_bytes(path, content(file, edition)), file, Some(edition))),
            4 => model.requests.remove(file).into_iter().for_each(|(request, ..)| assert!(library.cancel(request))),
            5 | 6 => {
                let Some((request, file, given)) = model.requests.pop_front() else {
                    return assert!(library.poll().is_none());
                };
                let completion = std::iter::repeat_with(|| library.poll()).flatten().next().unwrap();
                model.load(file, given);
                assert_eq!(completion.request, request);
                assert_eq!(Some(edition_of(&completion.result.unwrap())), model.edition(file));
            }
            7 => {
                assert_eq!(library.reload_bytes(path, &content(file, edition)).ok(), is_loaded.then_some(true));
                if is_loaded {
                    model.reload(file, edition);
                }
            }
            // An open request may have read the file before or after.
            8 if model.requests.is_empty() => {
                files.put(path, content(file, edition));
                model.on_disk[file] = edition;
                if is_loaded && file < SHEETS {
                    assert!(library.reload(path).unwrap());
                    model.reload(file, edition);
                }
            }
            9 => {
                assert_eq!(library.unload(path), is_loaded);
                if file < SHEETS { model.sheets[file] = None } else { model.clips[file - SHEETS] = None }
            }
            10 => {
                let clip = file % SHEETS;
                if let Some(look) = model.clips[clip] {
                    let id = manager.spawn(library.animation(PATHS[SHEETS + clip]).unwrap()).unwrap();
                    model.instances.insert(id, (clip, look));
                }
            }
            11 => {
                let hash = manager.state_hash().unwrap();
                let snapshot = manager.snapshot().unwrap();
                manager.restore(&snapshot, Some(library)).unwrap();
                assert_eq!(manager.state_hash().unwrap(), hash);
                *saved = Some((snapshot, model.instances.values().map(|&(clip, _)| clip).collect()));
            }
            12 => {
                let Some((snapshot, clips)) = saved else { return };
                let mut fresh = Manager::new();
                let loaded: Option<Vec<Look>> =
                    clips.iter().map(|&clip| Some(model.looks[model.clips[clip]?])).collect();
                let looks = fresh
                    .restore(snapshot, Some(library))
                    .map(|()| fresh.ids().map(|id| look_of(fresh.animation(id).unwrap())).collect());
                assert_eq!(looks.ok(), loaded);
            }
            _ => manager.advance(ms(30)).unwrap(),
        }
    }

    fn compare(&self) {
        for (file, path) in PATHS.iter().enumerate() {
            assert_eq!(self.library.get(path).map(edition_of), self.model.edition(file), "{path}");
        }
        for (clip, look) in self.model.clips.iter().enumerate() {
            assert_eq!(
                self.library.animation(PATHS[SHEETS + clip]).ok().map(look_of),
                look.map(|look| self.model.looks[look])
            );
        }
        for (&id, &(_, look)) in &self.model.instances {
            assert_eq!(look_of(&self.manager.animation(id).unwrap().latest()), self.model.looks[look]);
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_library_follows_its_model(use_thread: bool, steps in prop::collection::vec((0..14u8, 0..4usize), 1..80)) {
        let files = Files::default();
        PATHS.iter().enumerate().for_each(|(file, path)| files.put(path, content(file, 0)));
        let mut options = LibraryOptions::default();
        options.use_thread = use_thread;
        let library = Library::with_options(files.clone(), options);
        let mut run = Run { files, library, manager: Manager::new(), model: Model::default(), saved: None };
        for ((verb, file), edition) in steps.into_iter().zip(1..) {
            run.act(verb, file, edition);
            run.compare();
        }
    }
}
