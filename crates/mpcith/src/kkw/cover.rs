//! The shape of a tree, and the few nodes that cover all its leaves but some (§7).

/// The node at `height` above the leaves and `position` from the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node {
    pub(super) height: usize,
    pub(super) position: usize,
}

impl Node {
    pub(super) const fn new(height: usize, position: usize) -> Self {
        Self { height, position }
    }
}

/// A binary tree filled from the left. The last node of a level may have a left child only.
#[derive(Clone, Copy)]
pub(super) struct TreeShape {
    pub(super) leaves: usize,
}

impl TreeShape {
    pub(super) const fn new(leaves: usize) -> Self {
        Self { leaves }
    }

    pub(super) const fn root(self) -> Node {
        Node::new(self.height(), 0)
    }

    /// Whether a node's only child is the last leaf, which happens if their number is odd.
    pub(super) fn has_one_leaf(self, node: Node) -> bool {
        node.height == 1 && self.has_one_child(node)
    }

    /// Whether an inner node has no right child.
    fn has_one_child(self, node: Node) -> bool {
        node.height > 0 && 2 * node.position + 1 == self.width(node.height - 1)
    }

    /// The height of the root.
    pub(super) const fn height(self) -> usize {
        self.leaves.next_power_of_two().ilog2() as usize
    }

    /// The number of nodes at a height.
    pub(super) const fn width(self, height: usize) -> usize {
        ((self.leaves - 1) >> height) + 1
    }

    /// The number of nodes below a height.
    pub(super) fn nodes_below(self, height: usize) -> usize {
        (0..height).map(|height| self.width(height)).sum()
    }

    /// The breadth-first number that hashes use, which counts missing nodes too.
    pub(super) fn index(self, node: Node) -> usize {
        (1 << (self.height() - node.height)) - 1 + node.position
    }

    /// The siblings on the path from a leaf to the root, leaf first.
    pub(super) fn siblings(self, leaf: usize) -> impl Iterator<Item = Node> {
        let all = (0..self.height()).map(move |height| Node::new(height, (leaf >> height) ^ 1));
        all.filter(move |node| node.position < self.width(node.height))
    }

    /// The most nodes in any [`Cover`] that leaves out `count` leaves.
    ///
    /// Call a node with two children a fork. On the way from the root to a chosen leaf, each fork
    /// adds its other child to the cover, unless a second such path goes that way. The paths part at
    /// `count - 1` forks. So the largest cover comes from the paths that together pass the most forks,
    /// and those are found by adding, again and again, the path that passes the most new ones.
    pub(super) const fn largest_cover(self, count: usize) -> usize {
        // Continuing every path through the left child, which is complete and so the deepest, cuts
        // the tree into paths. One starts at the root, and one at the right child of each fork.
        // `paths[f]` is the number of them with `f` forks.
        let mut paths = [0; usize::BITS as usize];
        paths[self.height()] = 1;
        let mut height = 0;
        while height < self.height() {
            let (complete, rest) = (self.leaves >> height, self.leaves % (1 << height));
            paths[height] += complete / 2;
            if complete % 2 == 1 && rest > 0 {
                paths[Self::new(rest).height()] += 1;
            }
            height += 1;
        }

        let (mut forks, mut left) = (0, count);
        while height > 0 {
            let taken = if paths[height] < left {
                paths[height]
            } else {
                left
            };
            forks += taken * height;
            left -= taken;
            height -= 1;
        }
        forks + 1 - count
    }
}

/// What a proof sends for a node of the seed tree that has only one child.
///
/// Half of the hash of such a node's seed is dropped, so the rest of the proof binds that seed by
/// too few bits. A prover who finds two seeds with the same child has two proofs that are twins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reveal {
    /// The child if that is a leaf, and otherwise the node itself (§7.2).
    AsPicnic3,
    /// The child, and so on down to a leaf or a node with two children (§13.4).
    NoNodeWithOneChild,
}

/// The fewest nodes that have below them all leaves except the chosen ones.
///
/// A node is *free* if no chosen leaf is below it. The cover is the free nodes whose parents are not.
#[derive(Clone, Copy)]
pub(super) struct Cover<'a> {
    pub(super) tree: TreeShape,
    pub(super) reveal: Reveal,
    /// The chosen leaves in the order in which they were drawn. There is at least one.
    pub(super) drawn: &'a [u16],
    /// The same, ascending.
    pub(super) sorted: &'a [u16],
}

impl<'a> Cover<'a> {
    pub(super) fn is_free(&self, node: Node) -> bool {
        let ancestor = |leaf: &u16| usize::from(*leaf) >> node.height;
        self.sorted
            .binary_search_by_key(&node.position, ancestor)
            .is_err()
    }

    /// Whether the verifier gets a node's seed, from the response or from the node's parent.
    pub(super) fn gives_seed(&self, node: Node) -> bool {
        self.is_free(node) && !self.is_replaced(node)
    }

    /// The runs of leaves between the chosen ones.
    pub(super) fn gaps(self) -> impl Iterator<Item = core::ops::Range<usize>> + 'a {
        let chosen = self.sorted.iter().map(|&leaf| usize::from(leaf));
        let starts = [0].into_iter().chain(chosen.clone().map(|leaf| leaf + 1));
        starts
            .zip(chosen.chain([self.tree.leaves]))
            .map(|(start, end)| start..end)
    }

    /// The cover from left to right: the order of `Open`, for the Merkle tree.
    pub(super) fn in_leaf_order(self) -> impl Iterator<Item = Node> + 'a {
        self.gaps().flat_map(move |mut gap| {
            core::iter::from_fn(move || {
                // Take the highest node whose leaves start where the gap does and stay inside it. In
                // the last gap a node may reach past the end, since there are no leaves to cover.
                let fits = gap.len().checked_ilog2()?;
                let aligned = gap.start.trailing_zeros();
                let is_last = gap.end == self.tree.leaves;
                let height = if is_last { aligned } else { aligned.min(fits) } as usize;
                let position = gap.start >> height;
                gap.start += 1 << height;
                Some(Node::new(height, position))
            })
        })
    }

    /// The cover by height and then in the order of the draw: the order of `Reveal`, for the
    /// seed tree. A node with one child may be [replaced](Self::is_replaced).
    pub(super) fn in_drawn_order(self) -> impl Iterator<Item = Node> + 'a {
        (0..self.tree.height()).flat_map(move |height| {
            self.drawn
                .iter()
                .enumerate()
                .filter_map(move |(rank, &leaf)| {
                    let position = usize::from(leaf >> height) ^ 1;
                    let sibling = Node::new(height, position);
                    // A leaf with the same ancestor, drawn earlier, has listed this sibling already.
                    let is_due = position < self.tree.width(height)
                        && self.is_free(sibling)
                        && self.drawn[..rank]
                            .iter()
                            .all(|earlier| (earlier ^ leaf) >> height != 0);
                    is_due.then(|| self.sent_for(sibling))
                })
        })
    }

    /// The node whose seed is sent for a node of the cover.
    fn sent_for(&self, mut node: Node) -> Node {
        while self.is_replaced(node) {
            node = Node::new(node.height - 1, 2 * node.position);
        }
        node
    }

    /// Whether a free node is passed over for its only child, so that the verifier lacks its seed.
    /// That is not so if the seed follows from one further up.
    fn is_replaced(&self, node: Node) -> bool {
        let is_replaceable = match self.reveal {
            Reveal::AsPicnic3 => self.tree.has_one_leaf(node),
            Reveal::NoNodeWithOneChild => self.tree.has_one_child(node),
        };
        let parent = Node::new(node.height + 1, node.position / 2);
        is_replaceable && (!self.is_free(parent) || self.is_replaced(parent))
    }
}

#[cfg(test)]
mod tests {
    use std::vec::Vec;

    use super::*;

    /// Every choice of leaves in every small tree.
    #[test]
    fn a_cover_has_each_other_leaf_below_exactly_one_node() {
        let rules = [Reveal::AsPicnic3, Reveal::NoNodeWithOneChild];
        for (leaves, reveal) in (2..=14).flat_map(|leaves| rules.map(|rule| (leaves, rule))) {
            let tree = TreeShape::new(leaves);
            let mut largest = [0; 15];
            for choice in 1u16..1 << leaves {
                let is_chosen = |leaf: &u16| choice >> leaf & 1 == 1;
                let sorted: Vec<u16> = (0..leaves as u16).filter(is_chosen).collect();
                let drawn: Vec<u16> = sorted.iter().rev().copied().collect();
                let cover = Cover {
                    tree,
                    reveal,
                    drawn: &drawn,
                    sorted: &sorted,
                };

                let lists: [Vec<Node>; 2] = [
                    cover.in_leaf_order().collect(),
                    cover.in_drawn_order().collect(),
                ];
                assert_eq!(lists[0].len(), lists[1].len());
                assert!(lists[1].iter().all(|&node| cover.gives_seed(node)));
                if reveal == Reveal::NoNodeWithOneChild {
                    assert!(!lists[1].iter().any(|&node| tree.has_one_child(node)));
                }
                for (nodes, leaf) in lists
                    .iter()
                    .flat_map(|list| (0..leaves).map(move |l| (list, l)))
                {
                    let above = nodes
                        .iter()
                        .filter(|node| leaf >> node.height == node.position);
                    assert_eq!(above.count(), usize::from(!is_chosen(&(leaf as u16))));
                }
                largest[sorted.len()] = largest[sorted.len()].max(lists[0].len());
            }
            for (count, &expected) in largest[..=leaves].iter().enumerate().skip(1) {
                assert_eq!(tree.largest_cover(count), expected, "{count} of {leaves}");
            }
        }
    }

    #[test]
    fn the_largest_covers_of_picnic3_and_picnic2_are_the_published_ones() {
        let cases = [
            (250, 36),
            (419, 52),
            (601, 68),
            (343, 27),
            (570, 39),
            (803, 50),
        ];
        let largest = cases.map(|(leaves, count)| TreeShape::new(leaves).largest_cover(count));
        assert_eq!(largest, [99, 157, 212, 97, 150, 201]);
    }
}
