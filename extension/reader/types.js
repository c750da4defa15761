/**
 * What a reader finds for one post. Absent and null fields are unknown.
 * @typedef {object} FoundPost
 * @property {Element | null} root The post's container, which may hold nested replies.
 * @property {Element | null} body Its own text; null on a deleted post or one that is not on the page.
 * @property {string} [markup] HTML to use where there is no `body`.
 * @property {string} [id]
 * @property {string} [author]
 * @property {string} [date] As the page writes it.
 * @property {number} [score]
 * @property {boolean} [accepted]
 * @property {number} [reputation]
 * @property {number} [author_posts]
 * @property {string} [role]
 * @property {FoundPost} [parent]
 * @property {FoundComment[]} [comments]
 */

/**
 * A remark shown under a post. `Page.elements` gives its `root` and `body` under the comment's id, as it does a
 * post's, so that map's size is not the number of posts. A comment's `root` usually lies inside its post's.
 * @typedef {Pick<FoundPost, "root" | "body" | "markup" | "id" | "author" | "date" | "score">} FoundComment
 */

/**
 * What a reader finds on one page.
 * @typedef {object} Finding
 * @property {string} reader
 * @property {string} [title]
 * @property {Element | null} titleElement
 * @property {FoundPost | null} opener Null where the page starts in the middle of a thread.
 * @property {FoundPost[]} replies
 * @property {boolean} [link] A link or news thread.
 * @property {boolean} [incomplete] Posts may have been missed, so another reader should look too.
 * @property {string} [drop] Selects what to leave out of the bodies.
 * @property {Element[]} [omitted] More to leave out of them.
 * @property {string} [ignore] Selects parts of the page that hold no posts, however much they look it.
 */

/**
 * Where a value is: "selector" for an element's text, "selector@name" for its attribute and "@name"
 * for the post's own. In a list, the first usable value wins.
 * @typedef {string | ((scope: Element, isOwn: (part: Element) => boolean) => string | null | undefined)} Source
 * @typedef {Source | Source[]} Field
 */

/**
 * One version or theme of a platform. Selectors for a post's parts never reach into nested posts.
 * @typedef {object} Layout
 * @property {string} name
 * @property {string} marker Recognises the platform's thread pages.
 * @property {RegExp} [path] Where the marker also fits pages that are not threads.
 * @property {string} posts Every post, the opening one included.
 * @property {string | string[]} body In a list, the first selector that matches wins.
 * @property {string} [opener] Tells the opening post from replies; without it, the first post opens.
 * @property {string} [openerBody] The opening post's text, where it lies outside the post.
 * @property {boolean} [tree] Replies form a tree, in which a deleted post keeps its place.
 * @property {string | string[]} [title]
 * @property {Field} [titleText] Where the title's element holds more than the title.
 * @property {(post: Element) => boolean} [skip] Tells adverts and other threads' posts.
 * @property {string} [drop] What to leave out of a body.
 * @property {string} [ignore] Parts of the page that look like posts and are not.
 * @property {Field} [id]
 * @property {Field} [author]
 * @property {Field} [date]
 * @property {Field} [score]
 * @property {string} [accepted] Matches the accepted answer, or something in it.
 * @property {Field} [reputation]
 * @property {Field} [authorPosts]
 * @property {Field} [role]
 * @property {Field} [parentId] The `id` of the post replied to, where replies are not nested.
 * @property {string} [branch] Wraps a post and the replies to it, where those lie beside the post and not in it.
 * @property {Field} [depth] The reply's level, where a flat list draws a tree.
 * @property {Field} [position] The post's number in the whole thread, from 1.
 * @property {Field} [page] The current page's number, looked up in the whole document.
 * @property {(opener: Element) => boolean} [isLink] Tells a link submission.
 * @property {{list: string, layout?: CommentLayout}} [comments] `list` selects what holds a post's comments. Without a
 *   `layout`, the generic reader looks for them.
 */

/** @typedef {{items: string} & Pick<Layout, "body" | "id" | "author" | "date" | "score">} CommentLayout */

/**
 * Work that pauses often, so that its caller can give the page a turn.
 * @template T
 * @typedef {Generator<void, T, void>} Steps
 */

export {};
