//! FreeType, as a rival in reading fonts.

#![expect(unsafe_code, reason = "FreeType is a C library")]

use std::ffi::{CString, c_char, c_long, c_uint, c_ulong, c_void};
use std::path::Path;
use std::ptr;

use multiplane::text::{Font, Picture};

use super::ffi::c_library;

type Handle = *mut c_void;

c_library! {
    libloading::library_filename("freetype").into();
    fn FT_Init_FreeType(*mut Handle) -> i32;
    fn FT_Done_FreeType(Handle) -> i32;
    fn FT_New_Face(Handle, *const c_char, c_long, *mut Handle) -> i32;
    fn FT_Done_Face(Handle) -> i32;
    fn FT_Select_Size(Handle, i32) -> i32;
    fn FT_Set_Pixel_Sizes(Handle, c_uint, c_uint) -> i32;
    fn FT_Get_First_Char(Handle, *mut c_uint) -> c_ulong;
    fn FT_Get_Next_Char(Handle, c_ulong, *mut c_uint) -> c_ulong;
    fn FT_Load_Glyph(Handle, c_uint, i32) -> i32;
    fn FT_Get_Glyph(Handle, *mut Handle) -> i32;
    fn FT_Done_Glyph(Handle);
}

/// The start of an `FT_FaceRec`, up to the slot that holds the glyph last loaded.
#[repr(C)]
struct Face {
    counts_and_flags: [c_long; 5],
    names_and_lists: [Handle; 8],
    bounds: [c_long; 4],
    metrics: [i16; 8],
    slot: Handle,
}

const LOAD_NO_HINTING: i32 = 1 << 1;
const LOAD_RENDER: i32 = 1 << 2;
const LOAD_NO_AUTOHINT: i32 = 1 << 15;

/// A font file, and how its outlines are to be baked if it has any.
pub struct Job {
    path: CString,
    size: c_uint,
    flags: i32,
}

impl Job {
    /// What Multiplane did to make `font` of the file. It uses a font's own hints, and none for a pixel font.
    pub fn like(font: &Font, path: &Path) -> Self {
        let is_pixel_font = font.glyphs().all(|(_, glyph)| matches!(glyph.picture, Picture::Bits(_)));
        Self {
            path: CString::new(path.as_os_str().as_encoded_bytes()).expect("the file has been opened"),
            size: font.property("PIXEL_SIZE").and_then(|size| size.parse().ok()).unwrap_or(0),
            flags: LOAD_RENDER | if is_pixel_font { LOAD_NO_HINTING } else { LOAD_NO_AUTOHINT },
        }
    }
}

pub struct FreeType(Handle);

impl FreeType {
    /// `None` if it is not installed.
    pub fn new() -> Option<Self> {
        let mut library = ptr::null_mut();
        // SAFETY: it only writes the handle.
        (absence().is_none() && unsafe { (api().FT_Init_FreeType)(&mut library) } == 0).then(|| Self(library))
    }

    /// Makes and keeps the bitmap of each glyph that a character has. Says whether it could.
    pub fn render_all(&self, Job { path, size, flags }: &Job) -> bool {
        let (api, mut face, mut glyph) = (api(), ptr::null_mut(), 0);
        // SAFETY: the library is live, and so is the face from the first call to the last.
        unsafe {
            if (api.FT_New_Face)(self.0, path.as_ptr(), 0, &mut face) != 0 {
                return false;
            }
            let mut is_sound = (api.FT_Select_Size)(face, 0) == 0 || (api.FT_Set_Pixel_Sizes)(face, 0, *size) == 0;
            let mut code = (api.FT_Get_First_Char)(face, &mut glyph);
            is_sound &= glyph != 0;
            let mut kept: Vec<Handle> = Vec::new();
            while glyph != 0 {
                kept.resize(kept.len().max(glyph as usize + 1), ptr::null_mut());
                let copy = &mut kept[glyph as usize];
                is_sound &= !copy.is_null()
                    || (api.FT_Load_Glyph)(face, glyph, *flags) == 0
                        && (api.FT_Get_Glyph)((*face.cast::<Face>()).slot, copy) == 0;
                code = (api.FT_Get_Next_Char)(face, code, &mut glyph);
            }
            kept.into_iter().for_each(|copy| (api.FT_Done_Glyph)(copy));
            (api.FT_Done_Face)(face);
            is_sound
        }
    }
}

impl Drop for FreeType {
    fn drop(&mut self) {
        // SAFETY: the library is live, and not used again.
        unsafe { (api().FT_Done_FreeType)(self.0) };
    }
}
