//! Actors stored so that those in a box are found without looking at the others.
//!
//! There is a grid for each power of two, and an actor is in just one cell: the one that holds its
//! top-left corner, in the finest grid whose cells are as large as it. Cells are hashed into
//! buckets, which are lists threaded through the actors' own slots. So the world needs no edges,
//! and a move takes constant time and no allocation. As a large layer grows, its slots are sorted by
//! cell, so that the actors in one view share pages of memory.

use alloc::vec::Vec;

use super::Actor;
use crate::{Bounds, Vec2};

/// The side of the cells of the finest grid.
const FINEST: f64 = 64.0;
const GRIDS: usize = 32;
/// The lists that a search walks at a time. There are never fewer buckets.
const ABREAST: usize = 32;
/// Fewer slots than this stay in the cache in any order.
const WORTH_SORTING: usize = 1 << 16;
/// The end of a list.
const END: u32 = u32::MAX;

/// Names an actor in its layer for as long as it is there, and never another. Older ids are smaller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ActorId {
    pub(super) serial: u64,
    handle: u32,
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
    id: ActorId,
    actor: Option<Actor>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct SpatialHash {
    slots: Vec<Slot>,
    /// Where the slot with each handle is.
    slot_of: Vec<u32>,
    /// The handles of the slots with no actor.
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
            self.rebuild((self.buckets.len() * 2).max(ABREAST));
        }
        let id = ActorId { serial: self.next_serial, handle: self.free.pop().unwrap_or(self.slots.len() as u32) };
        self.next_serial += 1;
        let reach = actor.reach();
        let slot = Slot { reach, cell: Cell::of(reach), next: END, previous: END, id, actor: Some(actor) };
        match self.slot_of.get(id.handle as usize) {
            Some(&vacant) => self.slots[vacant as usize] = slot,
            None => {
                self.slot_of.push(self.slots.len() as u32);
                self.slots.push(slot);
            }
        }
        self.link(self.slot_of[id.handle as usize]);
        id
    }

    pub fn extend(&mut self, actors: impl Iterator<Item = Actor>) {
        let added = actors.map(|actor| self.insert(actor)).fold(0, |added, _| added + 1);
        if added >= WORTH_SORTING.max(self.slots.len() / 4) {
            self.rebuild(self.buckets.len());
        }
    }

    pub fn remove(&mut self, id: ActorId) -> Option<Actor> {
        let index = self.find(id)?;
        self.unlink(index);
        self.free.push(id.handle);
        self.slots[index as usize].actor.take()
    }

    #[inline]
    fn find(&self, id: ActorId) -> Option<u32> {
        let index = *self.slot_of.get(id.handle as usize)?;
        self.slots[index as usize].entry().filter(|(found, _)| *found == id).map(|_| index)
    }

    #[inline]
    pub fn get(&self, id: ActorId) -> Option<&Actor> {
        self.slots[self.find(id)? as usize].actor.as_ref()
    }

    #[inline]
    pub fn update<R>(&mut self, id: ActorId, change: impl FnOnce(&mut Actor) -> R) -> Option<R> {
        self.update_at(self.find(id)?, change)
    }

    #[inline]
    fn update_at<R>(&mut self, index: u32, change: impl FnOnce(&mut Actor) -> R) -> Option<R> {
        let slot = &mut self.slots[index as usize];
        let actor = slot.actor.as_mut()?;
        let result = change(actor);
        slot.reach = actor.reach();
        let cell = Cell::of(slot.reach);
        if cell != slot.cell {
            self.unlink(index);
            self.slots[index as usize].cell = cell;
            self.link(index);
        }
        Some(result)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(ActorId, &mut Actor) -> bool) {
        for index in 0..self.slots.len() as u32 {
            let id = self.slots[index as usize].id;
            if self.update_at(index, |actor| keep(id, actor)) == Some(false) {
                self.remove(id);
            }
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (ActorId, &Actor)> {
        self.slots.iter().filter_map(Slot::entry)
    }

    /// Calls `visit` for each actor that may draw inside `area`, with the box that it may draw in.
    #[inline]
    pub fn search<'a>(&'a self, area: Bounds, mut visit: impl FnMut(ActorId, &'a Actor, Bounds)) {
        let mut offer = |slot: &'a Slot| {
            if let Some((id, actor)) = slot.reach.overlaps(area).then(|| slot.entry()).flatten() {
                visit(id, actor, slot.reach);
            }
        };
        if self.is_scan_faster(area) {
            return self.slots.iter().for_each(offer);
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
    fn walk<'a>(&'a self, first: Cell, count: usize, visit: &mut impl FnMut(&'a Slot)) {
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
                    visit(slot);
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

    fn rebuild(&mut self, buckets: usize) {
        if self.slots.len() >= WORTH_SORTING {
            self.slots.sort_by_cached_key(|slot| (slot.cell.grid, slot.cell.row, slot.cell.column));
            (0..).zip(&self.slots).for_each(|(index, slot)| self.slot_of[slot.id.handle as usize] = index);
        }
        self.buckets = alloc::vec![END; buckets];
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
    fn entry(&self) -> Option<(ActorId, &Actor)> {
        Some((self.id, self.actor.as_ref()?))
    }
}
