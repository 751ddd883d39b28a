//! The states of a race and the steps between them, and the simplest way to each.
//!
//! Chapter: book/src/explorer.md

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::state::ThreadId;

pub(crate) type NodeId = usize;

/// A thread that can move, and where its step leads if that has been tried.
pub(crate) struct Edge {
    pub(crate) thread: ThreadId,
    pub(crate) to: Option<NodeId>,
}

/// Node 0 is where the race begins. A node with no edges is an ending.
#[derive(Default)]
pub(crate) struct Graph {
    pub(crate) nodes: Vec<Vec<Edge>>,
}

impl Graph {
    pub(crate) fn add(&mut self, threads: &[ThreadId]) -> NodeId {
        self.nodes.push(threads.iter().map(|&thread| Edge { thread, to: None }).collect());
        self.nodes.len() - 1
    }

    /// For each target, the path with the fewest switches between threads, and of those the one
    /// with the fewest steps. This is Dijkstra's search over edges, since what a step costs
    /// depends on who took the last one.
    pub(crate) fn simplest_paths(&self, targets: &[NodeId]) -> Vec<Vec<ThreadId>> {
        // Each arrival: the thread that made it, and the arrival before.
        let mut arrivals: Vec<(Option<ThreadId>, usize)> = Vec::new();
        let mut arrivals_at: Vec<Vec<usize>> = vec![Vec::new(); self.nodes.len()];
        let mut frontier = BinaryHeap::from([Reverse((0, 0, 0, None, 0))]);
        while let Some(Reverse((switches, steps, node, last, before))) = frontier.pop() {
            let known: &mut Vec<usize> = &mut arrivals_at[node];
            if known.iter().any(|arrival| arrivals[*arrival].0 == last) {
                continue;
            }
            known.push(arrivals.len());
            for Edge { thread, to } in &self.nodes[node] {
                let switches = switches + u32::from(last != Some(*thread));
                let next = to
                    .map(|to| Reverse((switches, steps + 1u32, to, Some(*thread), arrivals.len())));
                frontier.extend(next);
            }
            arrivals.push((last, before));
        }
        let path_to = |target: &NodeId| {
            let (mut path, mut arrival) = (Vec::new(), arrivals_at[*target][0]);
            while let (Some(thread), before) = arrivals[arrival] {
                path.push(thread);
                arrival = before;
            }
            path.reverse();
            path
        };
        targets.iter().map(path_to).collect()
    }
}
