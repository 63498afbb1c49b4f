import type { Feature } from "../feature.ts";
import { randomNumbers, times } from "../workload.ts";

/** Copies of `classes` random square pictures, with one pixel in fifty flipped. */
function pictures(count: number, side: number, classes: number): { inputs: number[][]; grid: [number, number] } {
  const random = randomNumbers(count + side);
  const originals = times(classes, () => times(side * side, () => Number(random() > 0.6)));
  const copy = () => originals[Math.floor(random() * classes)] ?? [];
  const inputs = times(count, () => copy().map((cell) => (random() > 0.98 ? 1 - cell : cell)));
  return { inputs, grid: [side, side] };
}

function feature(name: string, view: "search" | "vigilance" | "memory", count: number, side: number): Feature {
  const settings = { vigilance: 0.8, categories: 4 * side, whenFull: "skip" as const, view: [view] };
  return { name, experiment: { format: 1, lab: "art", settings, data: pictures(count, side, side) } };
}

export const features: Feature[] = [
  feature("search, 200 patterns of 6×6", "search", 200, 6),
  feature("search, 1,500 patterns of 28×28", "search", 1500, 28),
  feature("vigilance plot, 1,000 patterns of 16×16", "vigilance", 1000, 16),
  feature("memory, 1,000 patterns of 20×20", "memory", 1000, 20),
];
