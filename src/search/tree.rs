//! The nodes that a graph search keeps, in two flat arrays.

use std::marker::PhantomData;

use crate::budget::{Stop, prefetch};
use crate::puzzle::{Move, State};

#[derive(Clone, Copy)]
pub struct Node<C> {
    pub g: C,
    pub h: C,
    pub parent: u32,
    pub depth: u32,
    pub blank: u16,
    /// The move from the parent. A root has none.
    pub way: Option<Move>,
    /// In a graph search: a cheaper path has replaced it. In a bidirectional one: the goal's side.
    pub marked: bool,
}

impl<C> Node<C> {
    pub fn root(g: C, h: C, blank: usize) -> Self {
        Node { g, h, parent: 0, depth: 0, blank: blank as u16, way: None, marked: false }
    }
}

/// Nodes are numbered in the order in which they were added, and none is ever removed.
pub struct Tree<S, C: Send + 'static> {
    pub nodes: Vec<Node<C>>,
    words: Vec<u64>,
    bytes_per_node: usize,
    state: PhantomData<S>,
}

impl<S: State, C: Send> Tree<S, C> {
    pub fn new(like: &S) -> Self {
        let bytes_per_node = size_of::<Node<C>>() + size_of_val(like.words());
        Tree { nodes: Vec::new(), words: Vec::new(), bytes_per_node, state: PhantomData }
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        self.nodes.len() * self.bytes_per_node
    }

    /// Makes room for one expansion.
    #[inline]
    pub fn reserve(&mut self, like: &S, memory_limit: usize) -> Result<(), Stop> {
        if self.nodes.len() + 4 <= self.nodes.capacity() {
            return Ok(());
        }
        self.grow(like.words().len(), memory_limit)
    }

    /// Growing may copy, which takes time and twice the memory. So a large tree grows in few, long
    /// strides; pages that are never written cost nothing.
    #[cold]
    fn grow(&mut self, words_per_node: usize, memory_limit: usize) -> Result<(), Stop> {
        let len = self.nodes.len();
        let stride = if self.bytes() < 1 << 18 { 3 * len } else { 127 * len };
        let most = (memory_limit / self.bytes_per_node).min(u32::MAX as usize - 16);
        let more = stride.min(most.checked_sub(len).ok_or(Stop::Memory)?) + 8;
        // The system may refuse so much address space and still have room for less.
        for more in [more, more.min(len / 2 + 8)] {
            if self.words.try_reserve_exact(more * words_per_node).is_ok()
                && self.nodes.try_reserve_exact(more).is_ok()
            {
                return Ok(());
            }
        }
        Err(Stop::Memory)
    }

    #[inline]
    pub fn push(&mut self, node: Node<C>, state: &S) -> u32 {
        self.nodes.push(node);
        self.words.extend_from_slice(state.words());
        self.nodes.len() as u32 - 1
    }

    #[inline]
    fn words_of(&self, node: u32, len: usize) -> &[u64] {
        &self.words[node as usize * len..][..len]
    }

    #[inline]
    pub fn load(&self, node: u32, state: &mut S) {
        let words = state.words_mut();
        words.copy_from_slice(self.words_of(node, words.len()));
    }

    #[inline]
    pub fn holds(&self, node: u32, state: &S) -> bool {
        prefetch(&self.nodes[node as usize]);
        self.words_of(node, state.words().len()) == state.words()
    }

    /// The moves from the node's root to the node.
    pub fn path(&self, node: u32) -> Vec<Move> {
        let mut node = &self.nodes[node as usize];
        let mut moves = Vec::with_capacity(node.depth as usize + 1);
        while let Some(way) = node.way {
            moves.push(way);
            node = &self.nodes[node.parent as usize];
        }
        moves.reverse();
        moves
    }
}

impl<S, C: Send> Drop for Tree<S, C> {
    /// Giving back gigabytes takes tenths of a second, which a time limit should not wait for.
    fn drop(&mut self) {
        if self.nodes.len() * self.bytes_per_node > 128 << 20 {
            let arrays = (std::mem::take(&mut self.nodes), std::mem::take(&mut self.words));
            let _ = std::thread::Builder::new().spawn(move || drop(arrays));
        }
    }
}
