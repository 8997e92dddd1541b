// What Node and LeetCode's libraries put in scope. Their members are not checked.

/** As `any`, but its calls may have type arguments, as in `_.sortBy<number>(…)`. */
type QueenLoose = { <A = any, B = any, C = any>(...values: any[]): any; [member: string]: QueenLoose };

declare var require: any, module: any, exports: any, process: any, global: any, _: QueenLoose;
declare var __dirname: string, __filename: string, setImmediate: any, clearImmediate: any;

interface Buffer<T = any> extends Uint8Array {
    toString(...options: any[]): string;
    [member: string]: any;
}
declare var Buffer: { new (...values: any[]): Buffer; [member: string]: any };
declare namespace NodeJS {
    type Timeout = any;
}

declare class Queue<T = any, Key = any> {
    constructor(...options: any[]);
    static fromArray<T = any, Key = any>(...options: any[]): any;
    toArray(): any[];
    [Symbol.iterator](): IterableIterator<any>;
    [member: string]: any;
    static [member: string]: any;
}
declare class Deque<T = any, Key = any> extends Queue<T> {}
declare class PriorityQueue<T = any, Key = any> extends Queue<T> {}
declare class MinPriorityQueue<T = any, Key = any> extends Queue<T> {}
declare class MaxPriorityQueue<T = any, Key = any> extends Queue<T> {}

declare module "*";
declare module "@datastructures-js/*" {
    export import Queue = globalThis.Queue;
    export import Deque = globalThis.Deque;
    export import PriorityQueue = globalThis.PriorityQueue;
    export import MinPriorityQueue = globalThis.MinPriorityQueue;
    export import MaxPriorityQueue = globalThis.MaxPriorityQueue;
    export type ICompare<T> = (one: T, other: T) => number;
    export type IGetCompareValue<T> = (value: T) => any;
}
