use std::time::Instant;
use std::{fs, thread};

use multiplane::Sampling;
use multiplane::formats::assets::Assets;
use tempfile::TempDir;

use crate::aseprite_writer::{cel, file, plain_layer, tag};
use crate::ms;
use crate::support::{art, assert_art, picture};

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("big sky")).unwrap();
    picture("r").save(path("coin.png")).unwrap();
    picture("bb").save(path("big sky/Nue\u{301}e.v2.PNG")).unwrap();
    let hero = file([1, 1], 32, 1, &[&[plain_layer(), cel(0, 0, 0, "g"), tag("run", [0, 0], 0, 0)]]);
    fs::write(path("hero.aseprite"), hero).unwrap();
    fs::write(path("._coin.png"), "a resource fork").unwrap();
    fs::write(path("notes.txt"), "not a picture").unwrap();
    folder
}

#[test]
fn a_folder_loads_by_name() {
    let folder = folder();
    let assets = Assets::load(&folder, Sampling::Nearest).unwrap();
    assert!(assets.names().eq(["big sky/Nuée.v2.PNG", "coin.png", "hero.aseprite"]));
    assert_art(&assets["big sky/Nuée.v2"].to_image(), "bb");
    assert_art(&assets["big sky/Nue\u{301}e.v2"].to_image(), "bb");
    assert_art(&assets["coin.png"].to_image(), "r");
    assert_art(&assets.sheet("hero").unwrap()["run"].frame_at(ms(0)).to_image(), "g");
    assert!(assets.sprite("villain").unwrap_err().to_string().ends_with("there is no picture named \"villain\""));
}

#[test]
fn one_sampling_holds_for_all_and_an_override_outlives_a_reload() {
    let folder = folder();
    let mut assets = Assets::load(&folder, Sampling::Smooth).unwrap();
    assets.set_sampling("coin", Sampling::Nearest).unwrap();
    picture("rgb rgb").save(folder.path().join("coin.png")).unwrap();
    assert_eq!(assets.reload().changed, ["coin.png"]);
    assert_eq!((assets["coin"].width(), assets["coin"].sampling()), (3, Sampling::Nearest));
    assert_eq!(assets.sheet("hero").unwrap()["run"].frames()[0].sampling(), Sampling::Smooth);
}

#[test]
fn a_half_saved_or_deleted_file_keeps_its_picture_and_is_reported_once() {
    let folder = folder();
    let mut assets = Assets::load(&folder, Sampling::Nearest).unwrap();
    let coin = folder.path().join("coin.png");
    fs::write(&coin, &fs::read(&coin).unwrap()[..40]).unwrap();
    fs::remove_file(folder.path().join("hero.aseprite")).unwrap();
    assert_eq!(assets.reload().errors.iter().map(|error| error.file()).collect::<Vec<_>>(), [Some(&*coin)]);
    assert!(assets.reload().errors.is_empty());
    assert_art(&assets["coin"].to_image(), "r");
    assert_art(&assets["hero"].to_image(), "g");
    assert_eq!(Assets::load(&folder, Sampling::Nearest).unwrap_err().file(), Some(&*coin));
    assert!(Assets::load(folder.path().join("nowhere"), Sampling::Nearest).is_err());
}

#[test]
fn a_shared_name_is_refused_unless_one_file_had_it_first() {
    let folder = folder();
    let mut running = Assets::load(&folder, Sampling::Nearest).unwrap();
    picture("m").save(folder.path().join("hero.png")).unwrap();
    running.reload();
    assert_art(&running["hero"].to_image(), "g");
    let fresh = Assets::load(&folder, Sampling::Nearest).unwrap();
    assert!(fresh.sprite("hero").unwrap_err().to_string().contains(r#"["hero.aseprite", "hero.png"]"#));
    assert_art(&fresh["hero.png"].to_image(), "m");
}

#[cfg(unix)]
#[test]
fn links_that_loop_or_lead_nowhere_are_passed_over() {
    let folder = folder();
    std::os::unix::fs::symlink(folder.path(), folder.path().join("big sky/up")).unwrap();
    std::os::unix::fs::symlink("nowhere", folder.path().join("old")).unwrap();
    assert_eq!(Assets::load(&folder, Sampling::Nearest).unwrap().names().len(), 3);
}

#[test]
fn a_watched_folder_notices_a_save_that_changes_neither_time_nor_length() {
    let folder = folder();
    let mut assets = Assets::load(&folder, Sampling::Nearest).unwrap();
    assets.watch().unwrap();
    assert!(assets.reload().changed.is_empty());
    let coin = folder.path().join("coin.png");
    let modified = fs::metadata(&coin).unwrap().modified().unwrap();
    picture("b").save(&coin).unwrap();
    fs::File::options().write(true).open(&coin).unwrap().set_modified(modified).unwrap();
    let start = Instant::now();
    while art(&assets["coin"].to_image()) != "b\n" {
        assert!(start.elapsed() < ms(60_000), "the save was never noticed");
        thread::sleep(ms(5));
        assets.reload();
    }
}
