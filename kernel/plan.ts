// Plans the direct solve of some elements: the order in which to eliminate their particles, and the matrix blocks
// that this fills in. Least degree goes first (Tinney and Walker, 1967), which leaves a tree with no fill at all.
import { Element, Particles, Plan } from "./generated/layout";
import { floatAt, QUAD } from "./state";

/** Working records: a node, and one direction of an edge. */
const PARTICLE: usize = 0;
const DEGREE: usize = 4;
const FIRST_EDGE: usize = 8;
const RANK: usize = 12; // counted from 1, and 0 until it is eliminated
const NODE: usize = 16;
const NEXT_EDGE: usize = 4;
const EDGE: usize = 8;

let nodes: usize = 0;
let nodesEnd: usize = 0;
let edgesEnd: usize = 0;
let edgesLimit: usize = 0;

/** Degrees whose squares sum to `budget` can sum to no more than this. */
export function mostEdges(nodeCount: usize, budget: usize): usize {
  return <usize>sqrt(<f64>nodeCount * <f64>budget) + 16;
}

function mostPlanBytes(elementCount: usize, nodeCount: usize, budget: usize): usize {
  return (
    (Plan.size + Element.size * elementCount + 4 * (3 * nodeCount + mostEdges(nodeCount, budget) + budget) + 15) & -16
  );
}

/** The bytes that `planElements` needs at `plan`. */
export function planSpace(elementCount: usize, nodeCount: usize, budget: usize): usize {
  return mostPlanBytes(elementCount, nodeCount, budget) + NODE * nodeCount + 2 * EDGE * mostEdges(nodeCount, budget);
}

/** A particle's node is noted in the spare lane of `before`, and believed only if that node names it. */
function nodeOf(particle: usize): usize {
  if (floatAt(Particles.inverseInertia(), particle) === 0) return 0;
  const note = Particles.before() + QUAD * particle + 12;
  const index = <usize>min<f32>(load<f32>(note), <f32>((nodesEnd - nodes) / NODE));
  const node = nodes + NODE * index;
  if (node < nodesEnd && load<usize>(node + PARTICLE) === particle) return node;
  store<f32>(note, <f32>((nodesEnd - nodes) / NODE));
  v128.store(nodesEnd, i32x4(<i32>particle, 0, 0, 0));
  nodesEnd += NODE;
  return nodesEnd - NODE;
}

/** The next edge after the pointer at `from` that leads to a node still there. Those on the way are dropped. */
function liveEdge(from: usize): usize {
  let edge = load<usize>(from);
  while (edge && load<usize>(load<usize>(edge) + RANK)) edge = load<usize>(edge + NEXT_EDGE);
  store<usize>(from, edge);
  return edge;
}

function addEdge(from: usize, to: usize): void {
  store<usize>(edgesEnd, to);
  store<usize>(edgesEnd + NEXT_EDGE, load<usize>(from + FIRST_EDGE));
  store<usize>(from + FIRST_EDGE, edgesEnd);
  store<usize>(from + DEGREE, load<usize>(from + DEGREE) + 1);
  edgesEnd += EDGE;
}

function join(a: usize, b: usize): void {
  if (!a || !b || a === b || edgesEnd >= edgesLimit) return;
  const lesser = load<usize>(a + DEGREE) < load<usize>(b + DEGREE) ? a : b;
  for (let edge = liveEdge(lesser + FIRST_EDGE); edge; edge = liveEdge(edge + NEXT_EDGE)) {
    if (load<usize>(edge) === a + b - lesser) return;
  }
  addEdge(a, b);
  addEdge(b, a);
}

/** Lists its neighbours at `list`, between two copies of their count, and joins them to each other. */
function eliminate(node: usize, list: usize): usize {
  let end = list + 4;
  for (let edge = liveEdge(node + FIRST_EDGE); edge; edge = liveEdge(edge + NEXT_EDGE), end += 4) {
    const neighbour = load<usize>(edge);
    store<usize>(neighbour + DEGREE, load<usize>(neighbour + DEGREE) - 1);
    store<usize>(end, neighbour);
  }
  for (let a = list + 4; a < end; a += 4) for (let b = a + 4; b < end; b += 4) join(load<usize>(a), load<usize>(b));
  store<usize>(list, load<usize>(node + DEGREE));
  store<usize>(end, load<usize>(node + DEGREE));
  return end + 4;
}

/** Writes the particles in their order at `ranked`, and then their neighbours. Returns the end, or 0 if over budget. */
function order(plan: usize, ranked: usize, budget: usize): usize {
  const count = (nodesEnd - nodes) / NODE;
  let end = ranked + 4 * count;
  let work: usize = 0;
  let rank: usize = 0;
  for (let limit: usize = 1; rank < count; limit++) {
    for (let seed = nodes; seed < nodesEnd; seed += NODE) {
      // Carry on with a neighbour that has just become cheap, so that a chain goes from its end.
      for (let node = seed; !load<usize>(node + RANK) && load<usize>(node + DEGREE) <= limit; ) {
        work += load<usize>(node + DEGREE) * load<usize>(node + DEGREE);
        if (work > budget || edgesEnd >= edgesLimit) return 0;
        store<usize>(ranked + 4 * rank, QUAD * load<usize>(node + PARTICLE));
        store<usize>(node + RANK, ++rank);
        const list = end;
        end = eliminate(node, list);
        for (let at = list + 4; at < end - 4; at += 4) {
          if (at === list + 4 || load<usize>(load<usize>(at) + DEGREE) < load<usize>(node + DEGREE))
            node = load<usize>(at);
        }
      }
    }
  }
  store<usize>(plan + Plan.work, work);
  return end;
}

/** Turns each list of nodes into rising ranks. Each rank's record then gets its list, and its first block. */
function rankNeighbours(list: usize, count: usize): usize {
  let block = count + 1;
  for (let record = nodes; record < nodesEnd; record += NODE) {
    const degree = load<usize>(list);
    for (let next = list + 4; next <= list + 4 * degree; next += 4) {
      const rank = load<usize>(load<usize>(next) + RANK) - 1;
      let at = next;
      for (; at > list + 4 && load<usize>(at - 4) > rank; at -= 4) store<usize>(at, load<usize>(at - 4));
      store<usize>(at, rank);
    }
    store<usize>(record + FIRST_EDGE, list + 4);
    store<usize>(record + DEGREE, block);
    block += degree;
    list += 4 * (degree + 2);
  }
  return block;
}

/** Pins share the spare rank, the one after the last, and its block. */
function blockOf(a: usize, b: usize): usize {
  const high = max(a, b);
  if (a === b || nodes + NODE * high === nodesEnd) return high;
  const record = nodes + NODE * min(a, b);
  let block = load<usize>(record + DEGREE);
  for (let at = load<usize>(record + FIRST_EDGE); load<usize>(at) !== high; at += 4) block++;
  return block;
}

/** Where an element keeps the block that joins its nodes `i` and `j`, for `i` below `j`. */
export function blockField(i: usize, j: usize): usize {
  return j === 3 ? Element.block03 + 4 * i : i + j === 1 ? Element.block01 : i ? Element.block12 : Element.block02;
}

/**
 * Completes a plan whose elements name particles where their nodes are to be, at most `nodeCount` movable ones.
 * Returns its size in bytes, or 0 if the work, the sum of the squared degrees, would pass `budget`.
 */
export function planElements(plan: usize, nodeCount: usize, budget: usize): usize {
  const elementCount = load<usize>(plan + Plan.elementCount);
  const first = plan + Plan.size;
  const ranked = first + Element.size * elementCount;
  nodesEnd = nodes = plan + mostPlanBytes(elementCount, nodeCount, budget);
  edgesEnd = nodes + NODE * nodeCount;
  edgesLimit = plan + planSpace(elementCount, nodeCount, budget);
  for (let element = first; element < ranked; element += Element.size) {
    for (let field = element + Element.node0; field <= element + Element.node3; field += 4) {
      store<usize>(field, nodeOf(load<usize>(field)));
      for (let earlier = element + Element.node0; earlier < field; earlier += 4)
        join(load<usize>(earlier), load<usize>(field));
    }
  }
  const count = (nodesEnd - nodes) / NODE;
  const lists = ranked + 4 * count;
  const listsEnd = order(plan, ranked, budget);
  if (!listsEnd) return 0;
  store<usize>(plan + Plan.nodeCount, count);
  store<usize>(plan + Plan.blockCount, rankNeighbours(lists, count));

  for (let element = first; element < ranked; element += Element.size) {
    for (let j: usize = 0; j < 4; j++) {
      const field = element + Element.node0 + 4 * j;
      const rank = load<usize>(field) ? load<usize>(load<usize>(field) + RANK) - 1 : count;
      store<usize>(field, rank);
      for (let i: usize = 0; i < j; i++)
        store<usize>(element + blockField(i, j), blockOf(load<usize>(element + Element.node0 + 4 * i), rank));
    }
  }
  let end = listsEnd;
  for (let list = lists; list < listsEnd; list += 4 * (load<usize>(list) + 2)) {
    for (let b = list + 4; b <= list + 4 * load<usize>(list); b += 4) {
      for (let a = list + 4; a <= b; a += 4, end += 4) store<usize>(end, blockOf(load<usize>(a), load<usize>(b)));
    }
  }
  return end - plan;
}
