// What Node and LeetCode's libraries put in scope. Their members are not checked.
declare module "*";
declare var require: any, module: any, exports: any, process: any, __dirname: string, _: any;

declare class Queue<T = any> {
    constructor(...options: any[]);
    [member: string]: any;
    static [member: string]: any;
}
declare class Deque<T = any> extends Queue<T> {}
declare class PriorityQueue<T = any> extends Queue<T> {}
declare class MinPriorityQueue<T = any> extends Queue<T> {}
declare class MaxPriorityQueue<T = any> extends Queue<T> {}
