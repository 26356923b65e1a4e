//! Actors stored so that those in a box are found without looking at the others.
//!
//! There is a grid for each power of two, and an actor is in just one cell: the one that holds its
//! top-left corner, in the finest grid whose cells are as large as it. Cells are hashed into
//! buckets, which are lists threaded through the actors' own slots. So the world needs no edges,
//! and a move takes constant time and no allocation.

use alloc::vec::Vec;

use super::Actor;
use crate::{Bounds, Vec2};

/// The side of the cells of the finest grid.
const FINEST: f64 = 64.0;
const GRIDS: usize = 32;
/// The lists that a search walks at a time. There are never fewer buckets.
const ABREAST: usize = 32;
/// The end of a list.
const END: u32 = u32::MAX;

/// Names an actor in its layer for as long as it is there, and never another. Older ids are smaller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActorId {
    pub(super) serial: u64,
    slot: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cell {
    grid: u8,
    column: i32,
    row: i32,
}

impl Cell {
    fn side(grid: u8) -> f64 {
        FINEST * f64::from(1u32 << grid)
    }

    /// The cast makes the cells round 0 twice as wide, which is cheaper than rounding down.
    #[inline]
    fn holding(point: Vec2, grid: u8) -> Self {
        let place = point / Self::side(grid);
        Self { grid, column: place.x as i32, row: place.y as i32 }
    }

    #[inline]
    fn of(bounds: Bounds) -> Self {
        let size = bounds.size();
        let cells = (size.x.max(size.y) / FINEST) as u32;
        Self::holding(bounds.min, (u32::BITS - cells.leading_zeros()).min(GRIDS as u32 - 1) as u8)
    }

    /// Neighbours in a row get neighbouring buckets.
    #[inline]
    fn hash(self) -> usize {
        let row = (u64::from(self.row as u32) << 8 | u64::from(self.grid)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((row >> 32) as usize).wrapping_add(self.column as usize)
    }
}

#[derive(Clone, Debug)]
#[repr(C)] // What a search reads comes first, and shares a cache line.
struct Slot {
    reach: Bounds,
    cell: Cell,
    next: u32,
    previous: u32,
    serial: u64,
    actor: Option<Actor>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct SpatialHash {
    slots: Vec<Slot>,
    free: Vec<u32>,
    /// The first slot of each list. Their number is a power of two.
    buckets: Vec<u32>,
    actors_in_grid: [u32; GRIDS],
    next_serial: u64,
}

impl SpatialHash {
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub fn insert(&mut self, actor: Actor) -> ActorId {
        if self.len() * 2 >= self.buckets.len() {
            self.grow();
        }
        let id = ActorId { serial: self.next_serial, slot: self.free.pop().unwrap_or(self.slots.len() as u32) };
        self.next_serial += 1;
        let reach = actor.reach();
        let slot =
            Slot { reach, cell: Cell::of(reach), next: END, previous: END, serial: id.serial, actor: Some(actor) };
        match self.slots.get_mut(id.slot as usize) {
            Some(vacant) => *vacant = slot,
            None => self.slots.push(slot),
        }
        self.link(id.slot);
        id
    }

    pub fn remove(&mut self, id: ActorId) -> Option<Actor> {
        self.get(id)?;
        self.unlink(id.slot);
        self.free.push(id.slot);
        self.slots[id.slot as usize].actor.take()
    }

    #[inline]
    pub fn get(&self, id: ActorId) -> Option<&Actor> {
        self.slots.get(id.slot as usize).filter(|slot| slot.serial == id.serial)?.actor.as_ref()
    }

    #[inline]
    pub fn update<R>(&mut self, id: ActorId, change: impl FnOnce(&mut Actor) -> R) -> Option<R> {
        let slot = self.slots.get_mut(id.slot as usize).filter(|slot| slot.serial == id.serial)?;
        let actor = slot.actor.as_mut()?;
        let result = change(actor);
        slot.reach = actor.reach();
        let cell = Cell::of(slot.reach);
        if cell != slot.cell {
            self.unlink(id.slot);
            self.slots[id.slot as usize].cell = cell;
            self.link(id.slot);
        }
        Some(result)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(ActorId, &mut Actor) -> bool) {
        for slot in 0..self.slots.len() as u32 {
            let id = ActorId { serial: self.slots[slot as usize].serial, slot };
            if self.update(id, |actor| keep(id, actor)) == Some(false) {
                self.remove(id);
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (ActorId, &Actor)> {
        (0..).zip(&self.slots).filter_map(|(index, slot)| slot.entry(index))
    }

    /// Calls `visit` for each actor that may draw inside `area`, with the box that it may draw in.
    #[inline]
    pub fn search<'a>(&'a self, area: Bounds, mut visit: impl FnMut(ActorId, &'a Actor, Bounds)) {
        let mut offer = |index: u32, slot: &'a Slot| {
            if let Some((id, actor)) = slot.reach.overlaps(area).then(|| slot.entry(index)).flatten() {
                visit(id, actor, slot.reach);
            }
        };
        if self.is_scan_faster(area) {
            return (0..).zip(&self.slots).for_each(|(index, slot)| offer(index, slot));
        }
        for [first, last] in self.cells_near(area) {
            for row in first.row..=last.row {
                for column in (first.column..=last.column).step_by(ABREAST) {
                    let count = (last.column.abs_diff(column) as usize).min(ABREAST - 1) + 1;
                    self.walk(Cell { row, column, ..first }, count, &mut offer);
                }
            }
        }
    }

    /// Visits the slots of `count` cells of a row. Their lists are walked abreast, because in a large
    /// layer each step is a cache miss, and those of different lists can overlap.
    #[inline]
    fn walk<'a>(&'a self, first: Cell, count: usize, visit: &mut impl FnMut(u32, &'a Slot)) {
        let (mut fronts, mut lists) = ([END; ABREAST], 0);
        for offset in 0..count {
            fronts[lists] = self.buckets[self.bucket(Cell { column: first.column + offset as i32, ..first })];
            lists += usize::from(fronts[lists] != END);
        }
        while lists > 0 {
            let (visited, length) = (fronts, core::mem::take(&mut lists));
            for &index in &visited[..length] {
                fronts[lists] = self.slots[index as usize].next;
                lists += usize::from(fronts[lists] != END);
            }
            for &index in &visited[..length] {
                let slot = &self.slots[index as usize];
                let offset = slot.cell.column.wrapping_sub(first.column) as u32 as usize;
                if (slot.cell.grid, slot.cell.row) == (first.grid, first.row) && offset < count {
                    visit(index, slot);
                }
            }
        }
    }

    /// Whether `area` has more cells than there are slots, or holds most of a sample of the actors.
    /// A scan then wins, the more so as it finds them nearly in drawing order.
    fn is_scan_faster(&self, area: Bounds) -> bool {
        const SAMPLES: usize = 16;
        let span = |first: i32, last: i32| f64::from(last) - f64::from(first) + 1.0;
        let cells = self.cells_near(area).map(|[from, to]| span(from.column, to.column) * span(from.row, to.row));
        let sample = || self.slots.iter().step_by(self.slots.len().div_ceil(SAMPLES));
        self.slots.is_empty()
            || cells.sum::<f64>() >= self.slots.len() as f64
            || sample().filter(|slot| slot.actor.is_some() && slot.reach.overlaps(area)).count() > SAMPLES / 2
    }

    /// For each grid in use, the first and the last cell whose actors can reach `area`.
    fn cells_near(&self, area: Bounds) -> impl Iterator<Item = [Cell; 2]> {
        let grids = (0..GRIDS as u8).filter(|&grid| self.actors_in_grid[usize::from(grid)] > 0);
        grids.map(move |grid| [area.min - Vec2::splat(Cell::side(grid)), area.max].map(|end| Cell::holding(end, grid)))
    }

    #[inline]
    fn bucket(&self, cell: Cell) -> usize {
        cell.hash() & (self.buckets.len() - 1)
    }

    fn grow(&mut self) {
        self.buckets = alloc::vec![END; (self.buckets.len() * 2).max(ABREAST)];
        self.actors_in_grid = [0; GRIDS];
        for index in 0..self.slots.len() {
            if self.slots[index].actor.is_some() {
                self.link(index as u32);
            }
        }
    }

    fn link(&mut self, index: u32) {
        let cell = self.slots[index as usize].cell;
        let bucket = self.bucket(cell);
        let next = core::mem::replace(&mut self.buckets[bucket], index);
        if let Some(next) = self.slots.get_mut(next as usize) {
            next.previous = index;
        }
        let slot = &mut self.slots[index as usize];
        (slot.next, slot.previous) = (next, END);
        self.actors_in_grid[usize::from(cell.grid)] += 1;
    }

    fn unlink(&mut self, index: u32) {
        let Slot { cell, next, previous, .. } = self.slots[index as usize];
        let bucket = self.bucket(cell);
        match self.slots.get_mut(previous as usize) {
            Some(previous) => previous.next = next,
            None => self.buckets[bucket] = next,
        }
        if let Some(next) = self.slots.get_mut(next as usize) {
            next.previous = previous;
        }
        self.actors_in_grid[usize::from(cell.grid)] -= 1;
    }
}

impl Slot {
    #[inline]
    fn entry(&self, index: u32) -> Option<(ActorId, &Actor)> {
        Some((ActorId { serial: self.serial, slot: index }, self.actor.as_ref()?))
    }
}
