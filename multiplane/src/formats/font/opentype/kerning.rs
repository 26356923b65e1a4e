//! Kerning pairs, from the `kern` feature of `GPOS` or else from the old `kern` table.

use std::collections::BTreeSet;

use skrifa::raw::TableProvider;
use skrifa::raw::tables::gpos::{PairPos, PositionSubtables};
use skrifa::raw::tables::kern::SubtableKind;
use skrifa::{FontRef, GlyphId, Tag};

use crate::text::Font;

/// More lookups, or more subtables in one, than any real font has for kerning.
const MOST_TABLES: usize = 64;

/// Classes can pair every glyph with every other, so only the alphabets that need it are kerned.
fn is_kerned(character: char) -> bool {
    matches!(character, ' '..='\u{17f}' | '\u{218}'..='\u{21b}' | '\u{386}'..='\u{45f}' | '\u{2010}'..='\u{2026}')
}

pub(super) fn add(font: &mut Font, face: &FontRef, characters: &[(char, GlyphId)], size: f32) {
    let Ok(head) = face.head() else { return };
    let lookups = pair_lookups(face).unwrap_or_default();
    if lookups.is_empty() && face.kern().is_err() {
        return;
    }
    let mut kerned: Vec<_> = characters.iter().copied().filter(|&(character, _)| is_kerned(character)).collect();
    kerned.sort_by_key(|&(character, _)| character);
    kerned.dedup_by_key(|(character, _)| *character);
    let ids: Vec<GlyphId> = kerned.iter().map(|&(_, id)| id).collect();
    let mut units = vec![0_i32; ids.len() * ids.len()];
    lookups.iter().for_each(|subtables| add_lookup(subtables, &ids, &mut units));
    if lookups.is_empty() {
        add_old_table(face, &ids, &mut units);
    }
    for (&(left, _), row) in kerned.iter().zip(units.chunks(ids.len().max(1))) {
        for (&(right, _), &units) in kerned.iter().zip(row).filter(|&(_, &units)| units != 0) {
            let pixels = (units as f32 * size / f32::from(head.units_per_em().max(1))).round();
            font.set_kerning(left, right, (pixels as i16).into());
        }
    }
}

fn pair_lookups<'a>(face: &FontRef<'a>) -> Option<Vec<Vec<PairPos<'a>>>> {
    let table = face.gpos().ok()?;
    let (features, lookups) = (table.feature_list().ok()?, table.lookup_list().ok()?);
    let records = features.feature_records().iter().filter(|record| record.feature_tag() == Tag::new(b"kern"));
    let kerns = records.take(MOST_TABLES).filter_map(|record| record.feature(features.offset_data()).ok());
    let indices: BTreeSet<u16> = kerns.flat_map(|it| it.lookup_list_indices()).map(|index| index.get()).collect();
    let pairs = |index: u16| match lookups.lookups().get(index.into()).ok()?.subtables().ok()? {
        PositionSubtables::Pair(subtables) => Some(subtables.iter().take(MOST_TABLES).flatten().collect()),
        _ => None,
    };
    Some(indices.into_iter().filter_map(pairs).take(MOST_TABLES).collect())
}

/// Within a lookup, the first subtable that has a pair decides it. `units` has a row for each left glyph.
fn add_lookup(subtables: &[PairPos], ids: &[GlyphId], units: &mut [i32]) {
    for (&left, row) in ids.iter().zip(units.chunks_mut(ids.len().max(1))) {
        let mut decided = vec![None; ids.len()];
        for subtable in subtables {
            decide(subtable, left, ids, &mut decided);
        }
        row.iter_mut().zip(decided).for_each(|(sum, amount)| *sum += i32::from(amount.unwrap_or(0)));
    }
}

fn decide(subtable: &PairPos, left: GlyphId, rights: &[GlyphId], amounts: &mut [Option<i16>]) -> Option<()> {
    let open = rights.iter().zip(amounts).filter(|(_, amount)| amount.is_none());
    match subtable {
        PairPos::Format1(table) => {
            let set = table.pair_sets().get(table.coverage().ok()?.get(left)? as usize).ok()?;
            for (&right, amount) in open {
                let record = right.try_into().ok().and_then(|right| set.find_pair_value_record(right));
                *amount = record.map(|record| record.value_record1().x_advance().unwrap_or(0));
            }
        }
        PairPos::Format2(table) => {
            table.coverage().ok()?.get(left)?;
            let (class, classes) = (table.class_def1().ok()?.get(left), table.class_def2().ok()?);
            let records = table.class_value_records();
            for (&right, amount) in open {
                *amount =
                    records.get(class as u16, classes.get(right) as u16).map(|[it, _]| it.x_advance().unwrap_or(0));
            }
        }
        _ => {}
    }
    Some(())
}

fn add_old_table(face: &FontRef, ids: &[GlyphId], units: &mut [i32]) {
    let Ok(table) = face.kern() else { return };
    let along_the_line =
        table.subtables().take(MOST_TABLES).flatten().filter(|it| it.is_horizontal() && !it.is_cross_stream());
    for subtable in along_the_line {
        if let Ok(SubtableKind::Format0(pairs)) = subtable.kind() {
            let all = pairs.pairs();
            for (&left, row) in ids.iter().zip(units.chunks_mut(ids.len().max(1))) {
                // The pairs are sorted, and most glyphs start none.
                let from = &all[all.partition_point(|pair| GlyphId::from(pair.left()) < left)..];
                let own = &from[..from.partition_point(|pair| GlyphId::from(pair.left()) <= left)];
                for (sum, &right) in row.iter_mut().zip(ids).filter(|_| !own.is_empty()) {
                    let place = own.binary_search_by_key(&right, |pair| pair.right().into());
                    *sum += place.map_or(0, |place| own[place].value().into());
                }
            }
        }
    }
}
