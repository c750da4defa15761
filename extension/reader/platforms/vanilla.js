import { authorFigures } from "../profile.js";

/** @type {import("../types.js").Layout[]} */
export default [
  {
    name: "vanilla",
    marker: ":is(.ItemDiscussion, .ItemComment) .Message",
    title: [".PageTitle h1", "h1"],
    posts: ".ItemDiscussion, .ItemComment",
    opener: ".ItemDiscussion",
    body: ".Message",
    author: ".Author .Username, .Username",
    date: [".DateCreated time@datetime", "time@datetime"],
    score: [".Column-Score", ".ReactButton-Like .Count, .ReactButton-Up .Count"],
    accepted: ".QnA-Item-Accepted, .QnA-Tag-Accepted, .AcceptedAnswers .ItemComment",
    ...authorFigures(".AuthorInfo"),
    role: [".RoleTitle", ".AuthorInfo .Rank@title"],
  },
];
