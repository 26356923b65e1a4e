//! The most that Multiplane takes. Input past a limit is refused before memory is spent on it.

/// The width or height of an image or a view, in pixels.
pub const IMAGE_SIDE: u32 = 1 << 16;
/// The pixels in one image or view: 16,384 squared, which is 1 GiB.
pub const IMAGE_PIXELS: u64 = 1 << 28;
/// The bytes that an image file decodes to, with the channels and the depth that it has.
pub const IMAGE_BYTES: u64 = IMAGE_PIXELS * 4;
/// The pixels of an image whose file is too short to hold them, as that of a blank GIF can be.
pub const UNBACKED_PIXELS: u64 = 1 << 22;
/// The bytes of one file, and of anything decompressed from it.
pub const FILE_BYTES: u64 = 1 << 29;
/// The width or height of a glyph, in pixels.
pub const GLYPH_SIDE: u32 = 2048;
/// The glyphs in one font.
pub const GLYPHS: usize = 1 << 20;
/// The pixels of all the glyphs in one font.
pub const FONT_PIXELS: u64 = 1 << 28;
/// The bytes of a font in C or Rust.
pub const SOURCE_BYTES: u64 = 1 << 26;
/// The pages of a BMFont.
pub const FONT_PAGES: u64 = 1 << 12;
/// The kerning pairs of a BMFont.
pub const KERNING_PAIRS: u64 = 1 << 22;
/// The objects and arrays of a BMFont descriptor in JSON.
pub const DESCRIPTOR_BLOCKS: u64 = 1 << 20;
/// The values in such a descriptor.
pub const DESCRIPTOR_VALUES: u64 = 1 << 22;
/// The cells of all the tile layers in one map.
pub const MAP_CELLS: u64 = 1 << 28;
/// The layers in one map.
pub const MAP_LAYERS: u64 = 1 << 14;
/// The tiles in all the tilesets of one map.
pub const MAP_TILES: u64 = 1 << 20;
/// The objects, entities and collision shapes in one map.
pub const MAP_OBJECTS: u64 = 1 << 20;
/// The pixels of one LDtk tile, or of an entity that repeats one.
pub const MAP_TILE_PIXELS: u64 = 1 << 24;
/// The pixels of all the images of one map, and of the tiles that are cut from them.
pub const MAP_PIXELS: u64 = 1 << 28;
/// The tags and attributes in one XML file. A map's cells as CSV or base64 need none.
pub const XML_ITEMS: u64 = 1 << 23;
/// The frames in one sprite file.
pub const SPRITE_FRAMES: usize = 1 << 16;
/// The pixels in one frame, cel or tileset of a sprite file: 8,192 squared.
pub const SPRITE_FRAME_PIXELS: u64 = 1 << 26;
/// The pixels of all the frames, cels and tilesets in one sprite file.
pub const SPRITE_PIXELS: u64 = 1 << 28;
/// The depth of groups within groups, markup within markup, properties within properties, and links to links.
pub const NESTING: usize = 64;
/// The LEDs in one sign.
pub const SIGN_LEDS: u64 = 1 << 22;
/// The bytes in one message of a sign.
pub const MESSAGE_BYTES: usize = 1 << 20;
/// The lines of live text that a zone plays in turn. Of more, it keeps the newest.
pub const LIVE_LINES: usize = 1 << 10;
/// The font files that a sign's playlist names.
pub const PLAYLIST_FONTS: u64 = 64;

/// The bytes in a sign's playlist.
pub const PLAYLIST_BYTES: u64 = 1 << 22;
