//! Input past each limit is refused in little memory and time.

use std::fs::{self, File};
use std::process::Command;

use multiplane::{Image, limits};
use tempfile::TempDir;

use crate::MULTIPLANE;

/// A folder in which the command is killed if it takes 2 GB, or 5 seconds of the processor.
struct Capped(TempDir);

impl Capped {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    /// Writes `start` and then zeros, which take no room on the disk.
    fn write_padded(&self, name: &str, start: &[u8], length: u64) {
        self.write(name, start);
        File::options().write(true).open(self.0.path().join(name)).unwrap().set_len(length).unwrap();
    }

    fn gzip(&self, text: &str) -> Vec<u8> {
        self.write("plain", text);
        Command::new("gzip").args(["-c", "plain"]).current_dir(&self.0).output().unwrap().stdout
    }

    #[track_caller]
    fn refuses(&self, arguments: &str, cause: &str) {
        let script = format!("ulimit -v 2000000; ulimit -t 5; exec \"$0\" {arguments}");
        let output = Command::new("sh").args(["-c", &script, MULTIPLANE]).current_dir(&self.0).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && message.contains(cause), "{cause}: {}: {message}", output.status);
    }

    #[track_caller]
    fn refuses_font(&self, file: impl AsRef<[u8]>, cause: &str) {
        self.write("font", file);
        self.refuses("font info font", cause);
    }

    #[track_caller]
    fn refuses_map(&self, body: &str, cause: &str) {
        self.write("map", format!(r#"<map width="1" height="1" tilewidth="1" tileheight="1">{body}</map>"#));
        self.refuses("render map -o a.png", cause);
    }
}

/// The header of a compressed TGA in full colour.
fn tga(width: u16, height: u16) -> Vec<u8> {
    [&[0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0][..], &width.to_le_bytes(), &height.to_le_bytes(), &[32, 8]].concat()
}

fn psf(glyphs: u32, side: u32) -> Vec<u8> {
    [0x864a_b572, 0, 32, 0, glyphs, side.div_ceil(8) * side, side, side].map(u32::to_le_bytes).concat()
}

#[test]
#[ignore = "takes a gigabyte"]
fn images_views_and_files() {
    let (run, with_icon) = (Capped::new(), "text A --markup --icon a=a.tga -o a.png");
    run.write("a.tga", tga(16385, 16384));
    run.refuses(with_icon, "too large");
    run.write("a.tga", tga(16384, 16384));
    run.refuses(with_icon, "18 bytes cannot hold 16384x16384");
    run.write_padded("a.tga", &tga(16384, 16384), 1 << 22);
    run.refuses(with_icon, "not enough memory for a 16384x16384 image");
    run.write_padded("a.tga", &[], limits::FILE_BYTES + 1);
    run.refuses(with_icon, "too many bytes");
    run.refuses("text A --size 65537x1 -o a.png", "too large");
    run.refuses("text A --size 16384x16384 -o a.gif", "not enough memory for a recording");
}

#[test]
#[ignore = "takes a gigabyte"]
fn fonts() {
    let run = Capped::new();
    let mebibyte = run.gzip(&"0,".repeat(1 << 19));
    run.refuses_font(mebibyte.repeat(513), "too many bytes");
    let array = [run.gzip("char a[] = {"), mebibyte.repeat(64), run.gzip("};")];
    run.refuses_font(array.concat(), "too many bytes of source code");
    run.refuses_font(psf(1, 2049), "too many pixels along a glyph's side");
    run.write_padded("font", &psf(limits::GLYPHS as u32 + 1, 1), 1 << 21);
    run.refuses("font info font", "too many glyphs");
    run.write_padded("font", &psf(65, 2048), 1 << 26);
    run.refuses("font info font", "too many pixels in a font");
    run.write_padded("font", b"BMF\x03\x05\0\0\0\x03", 1 << 26);
    run.refuses("font info font", "too many kerning pairs");
    run.refuses_font(format!("common lineHeight=1\n{}", "page file=a\n".repeat(4097)), "too many pages");
    run.refuses_font(format!("{{\"chars\":[{}0]}}", "{},".repeat(1 << 20)), "too many blocks");
    run.refuses_font(format!("{{\"chars\":[{}0,0]}}", "0,".repeat(1 << 22)), "too many values");
}

#[test]
#[ignore = "takes a gigabyte"]
fn maps() {
    let run = Capped::new();
    let tileset =
        |image| format!(r#"<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="{image}"/></tileset>"#);
    Image::new(1025, 1024).unwrap().save(run.0.path().join("tiles.png")).unwrap();
    run.refuses_map(&tileset("tiles.png"), "too many tiles");
    run.write_padded("huge.tga", &tga(16384, 16384), 1 << 22);
    let first = r#"<imagelayer><image source="tiles.png"/></imagelayer>"#;
    run.refuses_map(&(first.to_owned() + &first.replace("tiles.png", "huge.tga")), "too many pixels in one map");
    run.write_padded("huge.ase", b"\0\0\0\0\xe0\xa5\x01\0\x01\x20\x00\x20\x20\0", 128);
    run.refuses_map(&tileset("huge.ase"), "too many pixels in one frame");
    run.refuses_map(r#"<layer width="16385" height="16384"><data encoding="csv">1</data></layer>"#, "too many cells");
    run.refuses_map(&"<objectgroup/>".repeat(16385), "too many layers");
    run.refuses_map(&("<group>".repeat(65) + &"</group>".repeat(65)), "too many groups within groups");
    run.refuses_map(
        &format!("<objectgroup>{}<object/></objectgroup>", "<object/>".repeat(1 << 20)),
        "too many objects",
    );
    run.refuses_map(&"<a/>".repeat(1 << 23), "too many XML tags");
}

#[test]
fn signs_and_markup() {
    let run = Capped::new();
    run.write("sign.toml", "matrix = [2049, 2048]");
    run.refuses("sign --playlist sign.toml -o a.png", "a sign has 1 to");
    run.write_padded("icon.tga", &tga(2049, 2048), 1 << 22);
    run.write("sign.toml", "icons.a = 'icon.tga'");
    run.refuses("sign --playlist sign.toml -o a.png", "too many pixels in icons");
    run.write("a.hex", "0041:00000000FF818181818181FF00000000\n");
    let fonts: String = (0..=limits::PLAYLIST_FONTS).map(|index| format!("fonts.f{index}.file = 'a.hex'\n")).collect();
    run.write("sign.toml", format!("matrix = [8, 8]\n{fonts}"));
    run.refuses("sign --playlist sign.toml -o a.png", "too many font files");
    run.write_padded("sign.toml", &[], limits::PLAYLIST_BYTES + 1);
    run.refuses("sign --playlist sign.toml -o a.png", "too many bytes in a playlist");
    run.refuses("sign --watch sign.toml -o a.png", "too many bytes of text");
    run.refuses("text - -o a.png < /dev/zero", "too many bytes of text");
    run.refuses(&format!("text '{}' --markup -o a.png", "[wave]".repeat(65)), "too many tags are open");
}
