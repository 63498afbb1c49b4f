// Trains a self-organising map with its neighbourhood cut off at a fixed radius.

import SOM from "ml-som";
import { atLeast, randomNumbers, times, type Workload } from "./workload.ts";

const ROWS = 1000;
const RATE = 0.1;

/** Points on a curved sheet, so that a map has something to learn however many inputs there are. */
function sheet(width: number): number[][] {
  const random = randomNumbers(width);
  const waves = times(width, () => times(3, () => 6 * random() - 3));
  return times(ROWS, () => {
    const [across, up] = [random(), random()];
    return waves.map(([a = 0, b = 0, phase = 0]) => 0.5 + 0.5 * Math.sin(a * across + b * up + phase));
  });
}

function squaredDistance(one: number[], other: number[]): number {
  return one.reduce((sum, value, at) => sum + (value - (other[at] as number)) ** 2, 0);
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}

/** Random weights explain the data or not by chance, but only learning puts neighbours close together. */
function learned(rows: number[][], weights: number[][], side: number): string {
  const some = rows.slice(0, 50);
  const spread = mean(some.map((row, at) => squaredDistance(row, rows[at + 50] as number[]))) / 2;
  const left = mean(some.map((row) => Math.min(...weights.map((unit) => squaredDistance(row, unit)))));
  const gaps = weights
    .slice(side)
    .map((unit, at) => squaredDistance(unit, weights[at] as number[]))
    .sort((a, b) => a - b);
  const gap = gaps[gaps.length >> 1] as number;
  return `${atLeast(0.9, "variance explained", 1 - left / spread)}, ${atLeast(0.9, "smoothness", 1 - gap / spread)}`;
}

function som(side: number, width: number, radius: number, epochs: number): Workload {
  const rows = sheet(width);
  return {
    name: `SOM ${side}×${side}, ${width} inputs, cut off at radius ${radius}`,
    contenders: ({ open }) => ({
      chalknet() {
        const run = open({
          lab: "som",
          settings: {
            rows: side,
            columns: side,
            sigma: radius / 2,
            cutoff: radius,
            rate: RATE,
            steps: epochs * ROWS,
            scaling: "none",
          },
          data: { inputs: rows },
        });
        return {
          run: () => run.advance(Infinity),
          check() {
            const { weights } = run.state();
            run.free();
            return learned(rows, weights, side);
          },
        };
      },
      "ml-som 0.0.6"() {
        const map = new SOM(side, side, { fields: width, iterations: epochs, learningRate: RATE });
        map.setTraining(rows);
        // It has no option for a fixed radius. Its square of side 2r − 1 holds about as many units as our disc.
        map.mapRadius = radius;
        map.timeConstant = Infinity;
        return {
          run() {
            while (map.trainOne());
          },
          check: () => learned(rows, map.getConvertedNodes().flat(), side),
        };
      },
    }),
  };
}

export const smallMap = som(20, 3, 5, 100);
export const largeMap = som(40, 64, 10, 8);
