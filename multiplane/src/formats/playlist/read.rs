//! The playlist format. A key's meaning and its default never change: a change of either needs a
//! new `version`, beside this one.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::table::{Table, Value};
use super::{Clock, Entry, Feed, LiveText, Names, Playlist, Template, ZonePlan, feed};
use crate::formats::budget::Budget;
use crate::formats::font::{Edges, FontFile, ReadOptions};
use crate::formats::image::Decoder;
use crate::formats::{self, Error, reference, text};
use crate::sign::{self, Cursor, Message, Wave};
use crate::text::{Align, Font, VerticalAlign};
use crate::{Color, Rate, Rect, Size, Sprite, limits};

const VERSION: u64 = 1;
const FONT: &str = "8x8";
const UNLIT: Color = Color::hex(0x1c1c1c);
const GAP: u32 = 16;
const ALIGNS: [(&str, Align); 3] = [("left", Align::Left), ("center", Align::Center), ("right", Align::Right)];
const VERTICAL_ALIGNS: [(&str, VerticalAlign); 3] =
    [("top", VerticalAlign::Top), ("middle", VerticalAlign::Middle), ("bottom", VerticalAlign::Bottom)];

pub(super) fn playlist(toml: &[u8], file: &Path) -> Result<Playlist, Error> {
    Error::check_limit("bytes in a playlist", toml.len() as u64, limits::PLAYLIST_BYTES)?;
    let reader = Reader {
        file,
        fonts: HashMap::new(),
        names: Arc::default(),
        files: Vec::new(),
        leds: Budget::new("LEDs in all zones", limits::SIGN_LEDS),
        font_files: Budget::new("font files", limits::PLAYLIST_FONTS),
        icon_pixels: Budget::new("pixels in icons", limits::SIGN_LEDS),
        reads_stdin: false,
    };
    reader.playlist(Table::parse(&text::decode(toml)?)?)
}

struct Reader<'a> {
    file: &'a Path,
    /// By what the playlist calls them, so that each is read once.
    fonts: HashMap<String, Arc<Font>>,
    names: Arc<Names>,
    files: Vec<PathBuf>,
    leds: Budget,
    font_files: Budget,
    /// Each use of an icon is a copy.
    icon_pixels: Budget,
    reads_stdin: bool,
}

/// The keys that a zone takes over from the sign, and a message from its zone.
#[derive(Clone)]
struct Inherited {
    template: Template,
    time_zone: Option<String>,
}

impl Reader<'_> {
    fn playlist(mut self, mut table: Table) -> Result<Playlist, Error> {
        table.get("version", check_version)?;
        let matrix = table.get("matrix", |value| sign::check_matrix(size(value)?).map_err(|why| value.error(why)))?;
        let unlit = table.get("unlit", Value::parsed)?.unwrap_or(UNLIT);
        let speed = table.get("speed", speed)?.unwrap_or(sign::SPEED);
        self.names = Arc::new(self.read_names(&mut table)?);
        let font = Font::builtin(FONT).expect("it is built in");
        let mut template = Template { names: self.names.clone(), ..Template::new(font) };
        template.style.gap = GAP;
        let inherited = self.inherit(&mut table, &Inherited { template, time_zone: None })?;
        let zones = table.take("zone").map(Value::into_list).unwrap_or_default();
        table.finish()?;

        let matrix = matrix.ok_or_else(|| Error::invalid("the first lines need the size, as in `matrix = [96, 8]`"))?;
        if zones.is_empty() {
            return Err(Error::invalid("there is no `[[zone]]`"));
        }
        let zones = zones.into_iter().map(|zone| self.zone(zone.into_table()?, matrix, speed, &inherited));
        let zones = zones.collect::<Result<_, _>>()?;
        Ok(Playlist { matrix, unlit, zones, files: self.files })
    }

    fn read_names(&mut self, table: &mut Table) -> Result<Names, Error> {
        let mut names = Names::default();
        for value in table.take("fonts").map(Value::into_table).transpose()?.into_iter().flat_map(Table::into_values) {
            let name = value.key.clone();
            let font = if value.is_table() { self.font_with_options(value.into_table()?) } else { self.font(&value) };
            names.fonts.push((name, font?));
        }
        for value in table.take("icons").map(Value::into_table).transpose()?.into_iter().flat_map(Table::into_values) {
            let icon = self.load_icon(self.path(&value)?).map_err(|error| value.locate(error))?;
            names.icons.push((value.key, icon));
        }
        self.fonts.extend(names.fonts.iter().cloned());
        Ok(names)
    }

    fn zone(
        &mut self,
        mut table: Table,
        matrix: Size,
        usual_speed: Rate,
        outer: &Inherited,
    ) -> Result<ZonePlan, Error> {
        let area = area(&mut table, matrix)?;
        self.leds.spend(area.size().area()).map_err(|error| table.locate(error))?;
        let mut plan = ZonePlan { speed: table.get("speed", speed)?.unwrap_or(usual_speed), ..ZonePlan::new(area) };
        table.set("background", &mut plan.background, Value::parsed)?;
        let inherited = self.inherit(&mut table, outer)?;
        plan.live = self.feed(&mut table)?.map(|feed| LiveText { feed, template: inherited.template.clone() });
        plan.entries = self.entries(&mut table, area.size(), &inherited)?;
        let messages = table.take("message");
        table.finish()?;

        if let Some(messages) = messages {
            if !plan.entries.is_empty() {
                return Err(messages.error("this zone has a `text`, `clock` or `icon` of its own, so it takes no list"));
            }
            for message in messages.into_list() {
                plan.entries.extend(self.message(message, area.size(), &inherited)?);
            }
        }
        if plan.entries.is_empty() && plan.live.is_none() && plan.background == Color::TRANSPARENT {
            let why = "this zone shows nothing: give it a `text`, `clock`, `icon`, `message`, `watch` or `stdin`";
            return Err(table.locate(Error::invalid(why)));
        }
        Ok(plan)
    }

    fn message(&mut self, message: Value, size: Size, outer: &Inherited) -> Result<Vec<Entry>, Error> {
        if !message.is_table() {
            return Ok(vec![self.text(&message, size, outer)?]);
        }
        let mut table = message.into_table()?;
        let inherited = self.inherit(&mut table, outer)?;
        let entries = self.entries(&mut table, size, &inherited)?;
        table.finish()?;
        if entries.is_empty() {
            return Err(table.locate(Error::invalid("this message needs a `text`, `clock` or `icon`")));
        }
        Ok(entries)
    }

    /// The table's `text`, `clock` or `icon`, which may be a list.
    fn entries(&mut self, table: &mut Table, size: Size, inherited: &Inherited) -> Result<Vec<Entry>, Error> {
        type Read<'a> = fn(&mut Reader<'a>, &Value, Size, &Inherited) -> Result<Entry, Error>;
        let kinds: [(_, Read); 3] = [("text", Self::text), ("clock", Self::clock), ("icon", Self::picture)];
        let mut given = kinds.into_iter().filter_map(|(key, read)| Some((table.take(key)?, read)));
        let (first, second) = (given.next(), given.next());
        match (first, second) {
            (_, Some((value, _))) => Err(value.error("`text`, `clock` and `icon` each need a message of their own")),
            (Some((value, read)), None) => {
                value.into_list().iter().map(|item| read(self, item, size, inherited)).collect()
            }
            (None, None) => Ok(Vec::new()),
        }
    }

    fn text(&mut self, value: &Value, size: Size, inherited: &Inherited) -> Result<Entry, Error> {
        let message = inherited.template.message(value.text()?, size).map_err(|error| value.locate(error))?;
        Ok(Entry::Fixed(message.into()))
    }

    fn clock(&mut self, value: &Value, size: Size, inherited: &Inherited) -> Result<Entry, Error> {
        let format = value.text()?;
        let checked = || {
            let clock = inherited.time_zone.iter().try_fold(Clock::new(format)?, |clock, zone| clock.in_zone(zone))?;
            inherited.template.message(format, size).map(|_| clock)
        };
        Ok(Entry::Clock(checked().map_err(|error| value.locate(error))?, inherited.template.clone().into()))
    }

    fn picture(&mut self, value: &Value, _: Size, inherited: &Inherited) -> Result<Entry, Error> {
        Ok(Entry::Fixed(Message::picture(self.icon(value)?, inherited.template.style.clone()).into()))
    }

    fn feed(&mut self, table: &mut Table) -> Result<Option<Feed>, Error> {
        let watched = table.get("watch", |value| {
            let path = self.path(value)?;
            feed::read(&path).map_err(|error| value.locate(error))?;
            Ok(Feed::File(path))
        })?;
        let stdin = table.get("stdin", |value| match value.flag()? {
            true if watched.is_some() => Err(value.error("this zone already watches a file")),
            true if self.reads_stdin => Err(value.error("another zone already reads standard input")),
            is_set => Ok(is_set.then_some(Feed::Stdin)),
        })?;
        self.reads_stdin |= stdin == Some(Some(Feed::Stdin));
        Ok(watched.or(stdin.flatten()))
    }

    fn inherit(&mut self, table: &mut Table, outer: &Inherited) -> Result<Inherited, Error> {
        let Inherited { mut template, mut time_zone } = outer.clone();
        let unless_zero = |value: &Value| Ok(Some(value.seconds()?).filter(|time| *time > Duration::ZERO));
        table.set("time-zone", &mut time_zone, |value| {
            let name = value.text()?;
            Clock::new("")?.in_zone(name).map(|_| Some(name.to_owned())).map_err(|error| value.locate(error))
        })?;
        table.set("font", &mut template.font, |value| self.font(value))?;
        table.set("color", &mut template.color, Value::parsed)?;
        table.set("scale", &mut template.scale, Value::whole)?;
        table.set("wrap", &mut template.wrap, Value::flag)?;
        table.set("markup", &mut template.markup, Value::flag)?;

        let style = &mut template.style;
        table.set("motion", &mut style.motion, Value::parsed)?;
        table.set("enter", &mut style.enter, Value::parsed)?;
        table.set("exit", &mut style.exit, Value::parsed)?;
        table.set("effect-time", &mut style.effect_time, unless_zero)?;
        table.set("hold", &mut style.hold, |value| value.seconds().map(Some))?;
        table.set("gap", &mut style.gap, Value::whole)?;
        table.set("blink", &mut style.blink, unless_zero)?;
        table.set("wave", &mut style.wave, wave)?;
        table.set("align", &mut style.align, |value| value.one_of(&ALIGNS))?;
        table.set("vertical-align", &mut style.vertical_align, |value| value.one_of(&VERTICAL_ALIGNS))?;
        table.set("cursor", &mut style.cursor, |value| self.icon(value).map(Cursor::Icon))?;
        if let Cursor::Bar(color) = &mut style.cursor {
            *color = template.color;
        }
        Ok(Inherited { template, time_zone })
    }

    /// A font from `[fonts]`, a built-in one or a file, in that order.
    fn font(&mut self, value: &Value) -> Result<Arc<Font>, Error> {
        let name = value.text()?;
        if !self.fonts.contains_key(name) {
            let font =
                Font::builtin(name).map_or_else(|| self.load_font(self.path(value)?, &ReadOptions::default()), Ok);
            self.fonts.insert(name.to_owned(), font.map_err(|error| value.locate(error))?.into());
        }
        Ok(self.fonts[name].clone())
    }

    /// A file that does not say all: an outline font at a size, or a picture of glyphs.
    fn font_with_options(&mut self, mut table: Table) -> Result<Arc<Font>, Error> {
        let mut options = ReadOptions::default();
        options.bake.size = table.get("size", Value::number)?;
        options.bake.edges =
            table.get("smooth", Value::flag)?.map(|smooth| if smooth { Edges::Smooth } else { Edges::Hard });
        options.grid.cell = table.get("cell", size)?;
        let path = table.get("file", |value| self.path(value))?;
        table.finish()?;
        let font = path
            .ok_or_else(|| Error::invalid("this font needs a `file`"))
            .and_then(|path| self.load_font(path, &options));
        font.map(Arc::new).map_err(|error| table.locate(error))
    }

    fn icon(&mut self, value: &Value) -> Result<Sprite, Error> {
        let name = value.text()?;
        let found = self.names.icons.iter().find(|(known, _)| known == name);
        let (_, icon) = found.ok_or_else(|| value.error(format_args!("there is no \"{name}\" under `[icons]`")))?;
        self.icon_pixels.spend(icon.size().area()).map(|()| icon.clone()).map_err(|error| value.locate(error))
    }

    fn load_font(&mut self, path: PathBuf, options: &ReadOptions) -> Result<Font, Error> {
        self.font_files.spend(1)?;
        let file = FontFile::open(&path, options)?;
        self.files.extend(file.pages().iter().cloned().chain([path]));
        Ok(file.into_font())
    }

    fn load_icon(&mut self, path: PathBuf) -> Result<Sprite, Error> {
        let bytes = formats::read(&path)?;
        let image = Decoder::new(&bytes, &path).and_then(|decoder| {
            self.icon_pixels.spend(decoder.size().area())?;
            decoder.decode()
        });
        let image = image.map_err(|error| error.in_file(&path))?;
        self.files.push(path);
        Ok(image.into())
    }

    fn path(&self, value: &Value) -> Result<PathBuf, Error> {
        Ok(reference::resolve(self.file, value.text()?))
    }
}

fn check_version(value: &Value) -> Result<(), Error> {
    match value.whole()? {
        1..=VERSION => Ok(()),
        other => {
            let why = format_args!("this playlist is version {other}, and this Multiplane reads version {VERSION}");
            Err(value.locate(Error::unsupported(why)))
        }
    }
}

/// From `at`, else the top left, and as large as `size`, else as the rest of the matrix.
fn area(table: &mut Table, matrix: Size) -> Result<Rect, Error> {
    let outside = |value: &Value| value.error(format_args!("the zone is not inside the {matrix} matrix"));
    let corner = table.get("at", |value| {
        Some(value.pair("[column, row]")?)
            .filter(|&[x, y]| x < matrix.width && y < matrix.height)
            .ok_or_else(|| outside(value))
    });
    let [x, y] = corner?.unwrap_or_default();
    let rest = Size::new(matrix.width - x, matrix.height - y);
    let fits = |size: &Size| (1..=rest.width).contains(&size.width) && (1..=rest.height).contains(&size.height);
    let size = table.get("size", |value| Some(size(value)?).filter(fits).ok_or_else(|| outside(value)))?;
    Ok(Rect::at((x as i32, y as i32).into(), size.unwrap_or(rest)))
}

fn size(value: &Value) -> Result<Size, Error> {
    value.pair("[columns, rows]").map(Size::from)
}

fn speed(value: &Value) -> Result<Rate, Error> {
    Rate::new(value.number()?).ok_or_else(|| value.error("expected pixels a second, from 0.001 to 4000000"))
}

/// A height, or a height and a length.
fn wave(value: &Value) -> Result<Option<Wave>, Error> {
    let both =
        |[height, length]: [u32; 2]| Some(Wave { height: height.try_into().ok()?, length: length.try_into().ok()? });
    let wave = value.whole().map(Wave::new).ok().or_else(|| value.pair("").ok().and_then(both));
    let wave =
        wave.filter(|wave| wave.length > 0).ok_or_else(|| value.error("expected a height, or [height, length]"))?;
    Ok((wave.height > 0).then_some(wave))
}
