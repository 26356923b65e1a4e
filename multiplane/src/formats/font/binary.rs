//! Numbers from a binary file, with errors that say where it ran out.

use std::fmt;

use crate::formats::{Error, Place};

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    file: &'a [u8],
    pub offset: usize,
    pub big_endian: bool,
    /// What is being read, for an error.
    pub part: &'static str,
}

impl<'a> Cursor<'a> {
    /// Little-endian, at first.
    pub fn new(file: &'a [u8], offset: usize, part: &'static str) -> Self {
        Self { file, offset, big_endian: false, part }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.file.get(self.offset..).unwrap_or_default()
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8], Error> {
        let cut_off = || Error::invalid(format_args!("the file is cut off in its {}", self.part));
        let bytes = self.rest().get(..length).ok_or_else(|| cut_off().at(Place::Offset(self.file.len())))?;
        self.offset += length;
        Ok(bytes)
    }

    /// A cursor on `count` records of `length` bytes, which this one passes over.
    pub fn records(&mut self, count: usize, length: usize) -> Result<Self, Error> {
        let start = *self;
        self.take(count.saturating_mul(length))?;
        Ok(Self { file: self.file.get(..self.offset).unwrap_or_default(), ..start })
    }

    pub fn u8(&mut self) -> Result<u8, Error> {
        self.number().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Result<u16, Error> {
        self.number().map(u16::from_le_bytes)
    }

    pub fn i16(&mut self) -> Result<i16, Error> {
        self.number().map(i16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Result<u32, Error> {
        self.number().map(u32::from_le_bytes)
    }

    /// A 32-bit count or offset.
    pub fn length(&mut self) -> Result<usize, Error> {
        self.u32().map(|length| length as usize)
    }

    pub fn place(&self) -> Place {
        Place::Offset(self.offset)
    }

    pub fn fault(&self, why: impl fmt::Display) -> Error {
        Error::invalid(why).at(self.place())
    }

    fn number<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let mut bytes = [0; N];
        bytes.copy_from_slice(self.take(N)?);
        if self.big_endian {
            bytes.reverse();
        }
        Ok(bytes)
    }
}
