/** Chooses among the readers: a platform's own, then schema.org markup, then the generic one. */

import { readLayout } from "./layout-reader.js";
import { LAYOUTS } from "./platforms/index.js";
import { readSchemaOrg } from "./schema-org/index.js";

/** @import {Finding, Steps} from "./types.js" */

/**
 * @param {Document} document
 * @param {string} url
 * @returns {Steps<Finding | null>}
 */
export function* findThread(document, url) {
  for (const layout of LAYOUTS) {
    const finding = yield* readLayout(layout, document, url);
    if (finding) return finding;
  }
  return yield* readSchemaOrg(document, url);
}
