import stackExchange from "./stack-exchange.js";

/** Every known layout. The first that fits a page reads it. */
export const LAYOUTS = [stackExchange].flat();
