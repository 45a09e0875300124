//! A set of 3x3 boards at one bit each. It fits the processor's cache and needs no probing, which
//! doubles the speed of a search that only asks whether it has met a state.

use crate::puzzle::State;

/// By four different tiles at four bits each: 32 times the number of their set, plus the number of
/// their order.
static ARRANGEMENTS: [u16; 0x8889] = {
    let (mut arrangements, mut cells) = ([0; _], 0);
    while cells < arrangements.len() {
        let [a, b, c, d] = [cells & 15, cells >> 4 & 15, cells >> 8 & 15, cells >> 12];
        let set: u32 = 1 << a | 1 << b | 1 << c | 1 << d;
        if set < 1 << 9 && set.count_ones() == 4 {
            let order = (a < b) as usize
                + 2 * ((a < c) as usize + (b < c) as usize)
                + 6 * ((a < d) as usize + (b < d) as usize + (c < d) as usize);
            arrangements[cells] = 32 * SET_NUMBERS[set as usize] + order as u16;
        }
        cells += 1;
    }
    arrangements
};

/// For each set of tiles, how many sets of four come before it.
const SET_NUMBERS: [u16; 513] = {
    let (mut numbers, mut set) = ([0; _], 0);
    while set < 512 {
        numbers[set + 1] = numbers[set] + (set.count_ones() == 4) as u16;
        set += 1;
    }
    numbers
};

/// The first four tiles and the last one choose a word, and the order of the rest a bit.
#[derive(Default)]
pub struct Seen(Vec<u32>);

impl Seen {
    pub const CELLS: usize = 9;

    pub fn with_room() -> Seen {
        Seen(vec![0; 32 * SET_NUMBERS[512] as usize * Self::CELLS])
    }

    /// False if the state was there.
    #[inline(always)]
    pub fn insert(&mut self, state: &impl State) -> bool {
        let tiles = state.words()[0];
        let arrangement = |four: u64| usize::from(ARRANGEMENTS[usize::from(four as u16)]);
        let word = &mut self.0[arrangement(tiles) * Self::CELLS + (tiles >> 32) as usize];
        let before = *word;
        *word |= 1 << (arrangement(tiles >> 16) % 32);
        *word != before
    }
}
