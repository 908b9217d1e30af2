//! The two kinds of binary tree that keep a KKW signature short. Specification 7.
//!
//! In a *seed tree*, each node's seed is hashed to give its children's. Sending one node then sends
//! every leaf below it, and says nothing about the other leaves.
//!
//! A *Merkle tree* is hashed the other way: each node is a hash of its children. The root commits
//! to every leaf, and one node stands for all the leaves below it without showing them.

use std::collections::BTreeMap;

use crate::hash::Role;
use crate::wire::le16;
use crate::{Format, Params};

/// A height and a position from the left. The leaves have height 0.
pub(crate) type Node = (u32, usize);

/// The seeds or digests of the nodes that are known.
pub(crate) type Values = BTreeMap<Node, Vec<u8>>;

/// The shape of a tree, whose right edge may lack some nodes. Specification 7.1.
#[derive(Clone, Copy)]
pub(crate) struct Tree {
    pub(crate) leaves: usize,
}

impl Tree {
    /// The tree with a leaf for each repetition.
    pub(crate) fn of_repetitions(params: &Params) -> Self {
        let leaves = params.repetitions;
        Self { leaves }
    }

    fn height(self) -> u32 {
        self.leaves.next_power_of_two().ilog2()
    }

    pub(crate) fn root(self) -> Node {
        (self.height(), 0)
    }

    /// A seed tree of which only the root is known so far.
    pub(crate) fn with_root(self, seed: &[u8]) -> Values {
        [(self.root(), seed.to_vec())].into()
    }

    fn exists(self, (h, q): Node) -> bool {
        q << h < self.leaves
    }

    pub(crate) fn has_one_child(self, (h, q): Node) -> bool {
        h > 0 && !self.exists((h - 1, 2 * q + 1))
    }

    pub(crate) fn level(self, h: u32) -> impl Iterator<Item = Node> {
        (0..)
            .map(move |q| (h, q))
            .take_while(move |&node| self.exists(node))
    }

    /// A node's breadth-first number in the complete tree. Specification 7.1.
    fn index(self, (h, q): Node) -> [u8; 2] {
        le16((1 << (self.height() - h)) - 1 + q)
    }

    /// Whether a node exists and is neither one of these leaves nor an ancestor of one.
    fn is_free(self, (h, q): Node, leaves: &[usize]) -> bool {
        self.exists((h, q)) && leaves.iter().all(|leaf| leaf >> h != q)
    }

    /// `Reveal`: the nodes whose seeds give every leaf but the `hidden` ones. Specification 7.2.
    ///
    /// They are the siblings along each hidden leaf's path to the root, unless they are on such a
    /// path themselves. The order of `hidden` decides their order.
    pub(crate) fn reveal(self, format: Format, hidden: &[usize]) -> Vec<Node> {
        let mut list = Vec::new();
        for h in 0..self.height() {
            for leaf in hidden {
                let mut v = (h, (leaf >> h) ^ 1);
                if !self.is_free(v, hidden) {
                    continue;
                }
                // An only child stands in for its parent, but in Picnic3 only at height 1. The
                // parent's seed is held to just `S` bytes of its hash, so a signer could find two
                // that fit, and with them two forms of one signature. Specification 13.4.
                while self.has_one_child(v) && (format == Format::Ours || v.0 == 1) {
                    v = (v.0 - 1, 2 * v.1);
                }
                if !list.contains(&v) {
                    list.push(v);
                }
            }
        }
        list
    }

    /// `Open`: the nodes, from left to right, whose digests give the root along with the `known`
    /// leaves. Specification 7.3.
    pub(crate) fn open(self, known: &[usize]) -> Vec<Node> {
        let mut list: Vec<Node> = (0..self.height())
            .flat_map(|h| self.level(h))
            .filter(|&(h, q)| self.is_free((h, q), known) && !self.is_free((h + 1, q / 2), known))
            .collect();
        list.sort_by_key(|&(h, q)| q << h);
        list
    }

    /// Adds every seed that follows from those given, from the root down. Specification 7.2.
    pub(crate) fn expand(
        self,
        params: &Params,
        role: Role,
        salt: &[u8],
        t: usize,
        mut seeds: Values,
    ) -> Values {
        for (h, q) in (1..=self.height()).rev().flat_map(|h| self.level(h)) {
            let Some(seed) = seeds.get(&(h, q)) else {
                continue;
            };
            let input: [&[u8]; _] = [seed, salt, &le16(t), &self.index((h, q))];
            let both = params.xof_as(role, &input, 2 * params.seed_len);
            let children = [(h - 1, 2 * q), (h - 1, 2 * q + 1)];
            for (child, seed) in children.into_iter().zip(both.chunks(params.seed_len)) {
                if self.exists(child) {
                    seeds.insert(child, seed.to_vec());
                }
            }
        }
        seeds
    }

    /// Adds every digest that follows from those given, from the leaves up. Specification 7.3.
    pub(crate) fn merkle(self, params: &Params, salt: &[u8], mut digests: Values) -> Values {
        let zeros = vec![0; params.digest_len()];
        for (h, q) in (1..=self.height()).flat_map(|h| self.level(h)) {
            let Some(left) = digests.get(&(h - 1, 2 * q)) else {
                continue;
            };
            // The format leaves out a missing leaf, but hashes zeros for a missing inner node.
            let right: &[u8] = match (h - 1, 2 * q + 1) {
                child if self.exists(child) => &digests[&child],
                _ if h == 1 => &[],
                _ => &zeros,
            };
            let input: [&[u8]; _] = [left, right, salt, &self.index((h, q))];
            let digest = params.hash_as(Role::MerkleTree, &input);
            digests.insert((h, q), digest);
        }
        digests
    }
}
