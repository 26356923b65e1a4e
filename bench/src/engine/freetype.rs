//! FreeType, as a rival in reading fonts.

#![expect(unsafe_code, reason = "FreeType is a C library")]

use std::ffi::{CString, c_char, c_long, c_uint, c_ulong, c_void};
use std::path::Path;
use std::ptr;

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

/// Rendered, with the font's own hints, as Multiplane bakes.
const RENDER: i32 = 1 << 2 | 1 << 15;

pub struct FreeType(Handle);

impl FreeType {
    /// `None` if it is not installed.
    pub fn new() -> Option<Self> {
        let mut library = ptr::null_mut();
        // SAFETY: it only writes the handle.
        (absence().is_none() && unsafe { (api().FT_Init_FreeType)(&mut library) } == 0).then(|| Self(library))
    }

    /// Makes and keeps each character's bitmap, at the font's first size or else at 16 pixels. Says whether it could.
    pub fn render_all(&self, path: &Path) -> bool {
        let (api, mut face, mut glyph) = (api(), ptr::null_mut(), 0);
        let Ok(path) = CString::new(path.as_os_str().as_encoded_bytes()) else { return false };
        // SAFETY: the library is live, and so is the face from the first call to the last.
        unsafe {
            if (api.FT_New_Face)(self.0, path.as_ptr(), 0, &mut face) != 0 {
                return false;
            }
            let mut is_sound = (api.FT_Select_Size)(face, 0) == 0 || (api.FT_Set_Pixel_Sizes)(face, 0, 16) == 0;
            let mut code = (api.FT_Get_First_Char)(face, &mut glyph);
            is_sound &= glyph != 0;
            let mut kept = Vec::new();
            while glyph != 0 {
                let mut copy = ptr::null_mut();
                is_sound &= (api.FT_Load_Glyph)(face, glyph, RENDER) == 0
                    && (api.FT_Get_Glyph)((*face.cast::<Face>()).slot, &mut copy) == 0;
                kept.push(copy);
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
