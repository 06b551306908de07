// Keeps lists of the pairs that may touch. A list holds every pair within a skin, so it is complete
// until some sphere has moved half of that. The next one is built a little in each step before then.
import { listNeighbours, reserveGrid, sortIntoCells } from './grid';
import { LISTS, Neighbours } from './pair-list';
import { count } from './state';

/** A build is spread over this many steps, and the skin is chosen to last a little over two. */
const BUILD_STEPS: f32 = 12;
const SKIN_STEPS: f32 = 28;

/** The skin's range, in mean radii. */
const THINNEST_SKIN: f32 = 0.25;
const THICKEST_SKIN: f32 = 1;

export let neighbours = changetype<Neighbours>(0);
let next = changetype<Neighbours>(0);

let meanRadius: f32 = 0;
let maxRadius: f32 = 0;

/** How much further a sphere may move before the lists are incomplete, and the same at their start. */
let slack: f32 = 0;
let fullSlack: f32 = 0;
let nextSlack: f32 = 0;
let nextFullSlack: f32 = 0;
/** The furthest that a sphere moved in the last step. */
let stride: f32 = 0;
/** The sum of the strides since the lists were renewed. An f32 would drop the smallest. */
export let travel: f64 = 0;

let building = false;
/** Spheres searched, and how many should be by the end of this step. */
let searched = 0;
let searchDue = 0;
/** How much of the next lists has its shear. */
let inheritedLists = 0;
let inheritedBatches = 0;

export function resetNeighbours(mean: f32, largest: f32): void {
  meanRadius = mean;
  maxRadius = largest;
  reserveGrid();
  neighbours = Neighbours.create();
  next = Neighbours.create();
  stride = 0;
  forgetNeighbours();
}

/** Call it between steps, after a sphere has been put somewhere else. */
export function forgetNeighbours(): void {
  slack = -1;
  building = false;
}

/** Call it at the end of each step, with the furthest that a sphere moved in it. */
export function noteMotion(distance: f32): void {
  stride = distance;
  travel += distance;
  slack -= distance;
  nextSlack -= distance;
  if (building) planSearch();
}

/**
 * Does this step's share of building, and returns what is left of `budget`.
 * If that is above 0, the share is done and the lists are complete.
 */
export function tendNeighbours(budget: i32): i32 {
  while (budget > 0) {
    if (!building) {
      if (slack >= max(fullSlack / 2, BUILD_STEPS * stride)) break;
      startBuild();
      budget -= count / 2;
    } else if (searched < searchDue) {
      budget -= 6 + listNeighbours(searched++, next, neighbours) / 16;
    } else if (searched < count) break;
    else {
      budget = finishBuild(budget);
      if (!building && slack >= 0) return max(budget, 1);
    }
  }
  return budget;
}

function startBuild(): void {
  const wanted = stride * SKIN_STEPS * 2;
  const skin = min(max(wanted, THINNEST_SKIN * meanRadius), THICKEST_SKIN * meanRadius);
  sortIntoCells(maxRadius, skin);
  nextSlack = nextFullSlack = skin / 2;
  for (let index = 0; index < LISTS; index++) next.listAt(index).length = 0;
  searched = inheritedLists = inheritedBatches = 0;
  building = true;
  planSearch();
}

/** The build must end before the old lists do, and leave the new ones time for another. */
function planSearch(): void {
  const left = f32(count - searched);
  const urgent = slack > stride ? (left * stride) / slack : left;
  const steady = f32(count) / min(BUILD_STEPS, nextFullSlack / stride / 2);
  searchDue = min(count, searched + i32(min(left, ceil(max(urgent, steady)))));
}

/** No step comes between the first batch's copy and the swap, so that no shear is stale. */
function finishBuild(budget: i32): i32 {
  for (; inheritedLists < LISTS; inheritedLists++) {
    const list = next.listAt(inheritedLists);
    const end = min(list.batchCount, inheritedBatches + budget);
    list.pad();
    if (list === next.apart) list.inheritApart(inheritedBatches, end, neighbours);
    else list.inherit(inheritedBatches, end);
    budget -= end - inheritedBatches;
    inheritedBatches = end;
    if (end < list.batchCount) return 0;
    inheritedBatches = 0;
  }
  const old = neighbours;
  neighbours = next;
  next = old;
  travel = 0;
  slack = nextSlack;
  fullSlack = nextFullSlack;
  building = false;
  return budget;
}
