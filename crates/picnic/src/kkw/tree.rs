//! The two trees over the repetitions: one derives their seeds, and one commits to their views.

use picnic_kernels::Input::{Bytes, Each};
use picnic_kernels::Strings;

use super::cover::{Node, Outline};
use super::{Engine, Params};
use crate::hash::{Salt, label, labelled, prefix};

/// The nodes of a tree, level by level from the leaves up.
pub(super) struct Nodes<'a> {
    outline: Outline,
    node_len: usize,
    bytes: &'a mut [u8],
}

impl<'a> Nodes<'a> {
    /// There is room for as many inner nodes as leaves, for [`MerkleTree::leaves_and_spare`].
    fn words(leaves: usize, node_len: usize) -> usize {
        let outline = Outline { leaves };
        (outline.nodes_below(outline.height() + 1).max(2 * leaves) * node_len).div_ceil(8)
    }

    fn new(leaves: usize, node_len: usize, bytes: &'a mut [u8]) -> Self {
        Self {
            outline: Outline { leaves },
            node_len,
            bytes,
        }
    }

    pub(super) fn get(&mut self, node: Node) -> &mut [u8] {
        let index = self.outline.nodes_below(node.height) + node.position;
        &mut self.bytes[index * self.node_len..][..self.node_len]
    }

    pub(super) fn root(&mut self) -> &mut [u8] {
        self.get(Node {
            height: self.outline.height(),
            position: 0,
        })
    }

    /// Passes the wanted nodes of one height to `hash`, as many at a time as `scratch` has lanes for.
    fn for_each_family(
        &mut self,
        height: usize,
        is_wanted: impl Fn(Node) -> bool,
        scratch: &mut [u64],
        mut hash: impl FnMut(&Families<'_>, &mut [u8], &mut [u8]),
    ) {
        let (outline, len) = (self.outline, self.node_len);
        let lens = [32, 8 * len, 8 * len, 8 * len];
        let lanes = (scratch.len() / Strings::words(1, &lens)).min(64);
        let (strings, _) = Strings::carve(scratch, lanes, lens);
        let level = &mut self.bytes[outline.nodes_below(height - 1) * len..];
        let (children, parents) = level.split_at_mut(outline.width(height - 1) * len);

        let nodes = (0..outline.width(height)).map(|position| Node { height, position });
        let mut wanted = nodes.filter(|&node| is_wanted(node));
        loop {
            let mut count = 0;
            for node in wanted.by_ref().take(lanes) {
                label(&strings[0], count, outline.index(node), node.position);
                count += 1;
            }
            if count == 0 {
                return;
            }
            let [labels, parent, left, right] = strings.map(|strings| strings.lanes(0..count));
            let families = Families {
                labels,
                parent,
                children: [left, right],
            };
            hash(&families, parents, children);
        }
    }
}

/// One inner node and its children per lane.
struct Families<'a> {
    /// The node's index, and its position.
    labels: Strings<'a>,
    parent: Strings<'a>,
    children: [Strings<'a>; 2],
}

impl Families<'_> {
    fn indices(&self) -> Strings<'_> {
        self.labels.bits(0..16)
    }

    /// Each lane with the position of its node.
    fn positions(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.labels.lane_count()).map(|lane| (lane, labelled(&self.labels, lane).1))
    }
}

pub(super) struct SeedTree<'a>(pub(super) Nodes<'a>);

impl<'a> SeedTree<'a> {
    pub(super) fn words(params: &Params) -> usize {
        Nodes::words(params.repetitions, params.seed_len)
    }

    pub(super) fn leaf_words(params: &Params) -> usize {
        (params.repetitions * params.seed_len).div_ceil(8)
    }

    pub(super) fn new(params: &Params, bytes: &'a mut [u8]) -> Self {
        Self(Nodes::new(params.repetitions, params.seed_len, bytes))
    }

    pub(super) fn leaf(&self, t: usize) -> &[u8] {
        &self.0.bytes[t * self.0.node_len..][..self.0.node_len]
    }

    /// From the root down: `left || right = XOF(1 || seed || salt || 0 || index)`.
    pub(super) fn expand(
        &mut self,
        engine: &Engine<'_>,
        salt: &Salt,
        is_known: impl Fn(Node) -> bool,
        scratch: &mut [u64],
    ) {
        let (len, (worker, scratch)) = (self.0.node_len, engine.worker(scratch));
        for height in (1..=self.0.outline.height()).rev() {
            self.0
                .for_each_family(height, &is_known, scratch, |families, parents, children| {
                    for (lane, position) in families.positions() {
                        families
                            .parent
                            .write(lane, &parents[position * len..][..len]);
                    }
                    let inputs = [
                        Bytes(prefix::SEED_TREE),
                        Each(families.parent),
                        Bytes(salt),
                        Bytes(&0u16.to_le_bytes()),
                        Each(families.indices()),
                    ];
                    engine.hash(worker, &inputs, &families.children);
                    for (lane, position) in families.positions() {
                        let seeds = children[2 * position * len..].chunks_mut(len);
                        for (child, seed) in families.children.iter().zip(seeds) {
                            child.read(lane, seed);
                        }
                    }
                });
        }
    }
}

pub(super) struct MerkleTree<'a>(pub(super) Nodes<'a>);

impl<'a> MerkleTree<'a> {
    pub(super) fn words(params: &Params) -> usize {
        Nodes::words(params.repetitions, params.digest_len)
    }

    pub(super) fn new(params: &Params, bytes: &'a mut [u8]) -> Self {
        Self(Nodes::new(params.repetitions, params.digest_len, bytes))
    }

    /// The leaves, and room for another digest per repetition until the inner nodes are needed.
    pub(super) fn leaves_and_spare(&mut self) -> (&mut [u8], &mut [u8]) {
        let len = self.0.outline.leaves * self.0.node_len;
        self.0.bytes[..2 * len].split_at_mut(len)
    }

    /// From the leaves up: `node = H(3 || left || right || salt || index)`.
    ///
    /// A missing right child is left out at height 1, and is all zeros further up.
    pub(super) fn fold(
        &mut self,
        engine: &Engine<'_>,
        salt: &Salt,
        is_missing: impl Fn(Node) -> bool,
        scratch: &mut [u64],
    ) {
        let (outline, len) = (self.0.outline, self.0.node_len);
        let (worker, scratch) = engine.worker(scratch);
        let omits_right = |node: Node| node.height == 1 && 2 * node.position + 1 == outline.leaves;
        let passes = [(1, true)]
            .into_iter()
            .chain((1..=outline.height()).map(|h| (h, false)));
        for (height, omitting) in passes {
            let is_wanted = |node| omits_right(node) == omitting && is_missing(node);
            self.0
                .for_each_family(height, is_wanted, scratch, |families, parents, children| {
                    for (lane, position) in families.positions() {
                        let mut digests = children[2 * position * len..].chunks(len);
                        for child in &families.children {
                            child.write(lane, digests.next().unwrap_or_default());
                        }
                    }
                    let [left, right] = families.children;
                    let inputs = [
                        Bytes(prefix::MERKLE_TREE),
                        Each(left),
                        if omitting { Bytes(&[]) } else { Each(right) },
                        Bytes(salt),
                        Each(families.indices()),
                    ];
                    engine.hash(worker, &inputs, &[families.parent]);
                    for (lane, position) in families.positions() {
                        families
                            .parent
                            .read(lane, &mut parents[position * len..][..len]);
                    }
                });
        }
    }
}
