//! The demo as a program, with no display.

use std::path::Path;
use std::process::{Command, Output};

fn demo(folder: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_demo-sdl"));
    command
        .args(arguments)
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env("SDL_VIDEODRIVER", "dummy");
    command.output().unwrap()
}

#[test]
fn with_no_display_and_no_flags_it_plays_to_the_end() {
    let folder = tempfile::tempdir().unwrap();
    let output = demo(folder.path(), &[]);
    assert!(output.status.success() && output.stdout.starts_with(b"The heroes win"), "{output:?}");
    assert_eq!(image::image_dimensions(folder.path().join("celfray-demo.png")).unwrap(), (1280, 720));
}

#[test]
fn a_folder_on_disk_draws_like_the_embedded_one_and_time_shows() {
    let folder = tempfile::tempdir().unwrap();
    let shot = |more: &[&str]| {
        assert!(demo(folder.path(), &[&["--headless", "--screenshot", "shot.png"], more].concat()).status.success());
        image::open(folder.path().join("shot.png")).unwrap()
    };
    let embedded = shot(&["classic", "--ticks", "500"]);
    assert!(embedded == shot(&["--ticks", "500", "--classic", concat!(env!("CARGO_MANIFEST_DIR"), "/assets")]));
    assert!(embedded != shot(&["classic", "--ticks", "200"]));
}

#[test]
fn a_folder_that_is_not_a_game_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let output = demo(folder.path(), &["--headless", "--classic", "nowhere"]);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("spriteConfig.json: cannot read it: no such file"));
}

#[test]
fn a_turned_frame_of_a_large_texture_shows_each_half_where_it_belongs() {
    let folder = tempfile::tempdir().unwrap();
    let [red, blue] = [image::Rgb([255u8, 0, 0]), image::Rgb([0, 0, 255])];
    image::RgbImage::from_fn(2048, 4096, |_, y| if y < 2000 { red } else { blue })
        .save(folder.path().join("big.png"))
        .unwrap();
    let sheet = "<TextureAtlas imagePath='big.png'><SubTexture name='a0' x='0' y='0' w='2048' h='4000' rotated='true'/></TextureAtlas>";
    std::fs::write(folder.path().join("big.xml"), sheet).unwrap();
    let output = demo(folder.path(), &["view", "big.xml", "--headless", "--ticks", "1", "--screenshot", "shot.png"]);
    assert!(output.status.success(), "{output:?}");
    let shot = image::open(folder.path().join("shot.png")).unwrap().to_rgb8();
    let columns = |color| shot.enumerate_pixels().filter(move |(.., pixel)| **pixel == color).map(|(x, ..)| x);
    assert!(columns(red).count() > 50_000);
    assert!(columns(red).max().unwrap() <= columns(blue).min().unwrap() + 1);
}
