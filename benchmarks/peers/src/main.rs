//! Times other solvers: `peers SOLVER < boards`, one square board a line, to the blank-first goal.
//! Prints one JSON object with the lengths, the seconds and the expansions.

use std::cell::Cell;
use std::io::stdin;
use std::time::Instant;

use pathfinding::prelude::{astar, idastar};
use slidy::puzzle::{puzzle::Puzzle, size::Size};
use slidy::solver::{Solver3x3Stm, Solver4x4Stm, solver::Solver};

const GOAL: u64 = 0xfedc_ba98_7654_3210;

/// A 4x4 board at four bits a cell, with its Manhattan distance kept up to date.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Node {
    tiles: u64,
    blank: u8,
    manhattan: u8,
}

fn steps(from: u8, to: u8) -> u8 {
    (from / 4).abs_diff(to / 4) + (from % 4).abs_diff(to % 4)
}

impl Node {
    fn new(board: &[u64]) -> Self {
        let mut node = Node { tiles: 0, blank: 0, manhattan: 0 };
        for (cell, &tile) in (0u8..).zip(board) {
            node.tiles |= tile << (4 * cell);
            match tile {
                0 => node.blank = cell,
                _ => node.manhattan += steps(cell, tile as u8),
            }
        }
        node
    }

    fn successors(self) -> impl Iterator<Item = (Node, u8)> + use<> {
        let at = self.blank;
        [(at > 3, -4), (at < 12, 4), (at & 3 > 0, -1), (at & 3 < 3, 1)]
            .into_iter()
            .filter(|&(legal, _)| legal)
            .map(move |(_, offset)| {
                let blank = at.wrapping_add_signed(offset);
                let tile = (self.tiles >> (4 * blank)) & 15;
                let tiles = self.tiles ^ (tile << (4 * blank)) ^ (tile << (4 * at));
                let manhattan = self.manhattan + steps(at, tile as u8) - steps(blank, tile as u8);
                (Node { tiles, blank, manhattan }, 1)
            })
    }
}

/// slidy solves to blank last, so turn the board by 180 degrees and renumber its tiles.
fn for_slidy(board: &[u64]) -> Puzzle {
    let cells = board.len() as u64;
    let tiles = board.iter().rev().map(|tile| (cells - tile) % cells).collect();
    let size = Size::new(cells.isqrt(), cells.isqrt()).expect("a square board");
    Puzzle::with_pieces(tiles, size).expect("a permutation")
}

fn timed<B>(boards: &[B], solve: impl Fn(&B) -> u64) -> (Vec<u64>, f64) {
    let started = Instant::now();
    let lengths = boards.iter().map(solve).collect();
    (lengths, started.elapsed().as_secs_f64())
}

fn main() {
    let read = |line: String| line.split_whitespace().map(|t| t.parse().expect("a tile")).collect();
    let boards: Vec<Vec<u64>> = stdin().lines().map(|line| read(line.expect("text"))).collect();
    let puzzles: Vec<Puzzle> = boards.iter().map(|board| for_slidy(board)).collect();
    let expanded = Cell::new(0u64);
    let successors = |node: &Node| {
        expanded.set(expanded.get() + 1);
        node.successors()
    };
    let manhattan = |node: &Node| node.manhattan;
    let is_goal = |node: &Node| node.tiles == GOAL;

    let (lengths, seconds) = match std::env::args().nth(1).as_deref() {
        Some("slidy3") => {
            let solver = Solver3x3Stm::new();
            timed(&puzzles, |puzzle| solver.solve(puzzle).expect("solvable").len_stm())
        }
        Some("slidy4") => {
            let solver = Solver4x4Stm::new();
            timed(&puzzles, |puzzle| solver.solve(puzzle).expect("solvable").len_stm())
        }
        Some("astar") => timed(&boards, |board| {
            astar(&Node::new(board), successors, manhattan, is_goal).expect("solvable").1.into()
        }),
        Some("idastar") => timed(&boards, |board| {
            idastar(&Node::new(board), successors, manhattan, is_goal).expect("solvable").1.into()
        }),
        _ => panic!("usage: peers slidy3|slidy4|astar|idastar < boards"),
    };
    let expanded = expanded.get();
    println!(r#"{{"lengths": {lengths:?}, "seconds": {seconds}, "expanded": {expanded}}}"#);
}
