// The part of ml-som that the benchmark uses. The package has no types of its own.

declare module "ml-som" {
  export default class SOM {
    constructor(x: number, y: number, options: { fields: number; iterations: number; learningRate: number });
    mapRadius: number;
    timeConstant: number;
    setTraining(rows: number[][]): void;
    trainOne(): boolean;
    getConvertedNodes(): number[][][];
  }
}
