use super::Order;
use crate::puzzle::{Move, Shape};

/// The legal moves from each cell, as sets in which bit i stands for the i-th move of an order.
pub struct Exits {
    legal: Vec<u8>,
    exits: [Exit; 4],
    /// After each move, and after none, the set of the moves that do not undo it.
    onward: [u8; 5],
    reordered: [u8; 16],
}

/// One of the four moves, with what a search needs to make it.
#[derive(Clone, Copy)]
pub struct Exit {
    pub way: Move,
    /// The set of every move but this one's reverse.
    pub onward: u8,
    offset: i32,
}

impl Exit {
    #[inline]
    pub fn from(self, blank: usize) -> usize {
        blank.wrapping_add_signed(self.offset as isize)
    }
}

impl Exits {
    pub fn new(shape: Shape, order: Order) -> Exits {
        let set = |keep: &dyn Fn(Move) -> bool| (0..4).map(|i| u8::from(keep(order[i])) << i).sum();
        let legal = |cell| set(&|way| shape.neighbor(cell, way).is_some());
        let exit = |way: Move| {
            let onward = set(&|next| next != way.reverse());
            Exit { way, onward, offset: shape.offset(way) as i32 }
        };
        let onward =
            std::array::from_fn(|last| Move::ALL.get(last).map_or(15, |&way| exit(way).onward));
        let reordered = std::array::from_fn(|moves| set(&|way| moves >> way as u8 & 1 == 1));
        Exits {
            legal: (0..shape.cells()).map(legal).collect(),
            exits: order.map(exit),
            onward,
            reordered,
        }
    }

    #[inline]
    pub fn legal(&self, blank: usize) -> u8 {
        self.legal[blank]
    }

    /// The legal moves but for the one that undoes `last`.
    #[inline]
    pub fn onward(&self, blank: usize, last: Option<Move>) -> u8 {
        self.legal(blank) & self.onward[last.map_or(4, |way| way as usize)]
    }

    /// A set in which bit i stands for `Move::ALL[i]`, with its bits in this order.
    #[inline]
    pub fn in_order(&self, set: u8) -> u8 {
        self.reordered[set as usize % 16]
    }

    /// The set of the moves that come later in the order than this one.
    pub fn after(&self, way: Move) -> u8 {
        !(2 * self.in_order(1 << way as u8) - 1)
    }

    /// Removes the first move from a set.
    #[inline]
    pub fn take(&self, set: &mut u8) -> Option<Exit> {
        if *set == 0 {
            return None;
        }
        let first = self.exits[set.trailing_zeros() as usize & 3];
        *set &= *set - 1;
        Some(first)
    }

    #[inline]
    pub fn all(&self, blank: usize) -> impl Iterator<Item = Exit> {
        let mut set = self.legal(blank);
        std::iter::from_fn(move || self.take(&mut set))
    }
}
