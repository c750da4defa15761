import appleCommunity from "./apple-community.js";
import baiduZhidao from "./baidu-zhidao.js";
import discourse from "./discourse.js";
import flarum from "./flarum.js";
import github from "./github.js";
import googleSupport from "./google-support.js";
import hackerNews from "./hacker-news.js";
import invision from "./invision.js";
import khoros from "./khoros.js";
import lemmy from "./lemmy.js";
import lobsters from "./lobsters.js";
import microsoftQa from "./microsoft-qa.js";
import mybb from "./mybb.js";
import nodebb from "./nodebb.js";
import phpbb from "./phpbb.js";
import quora from "./quora.js";
import reddit from "./reddit.js";
import researchgate from "./researchgate.js";
import smf from "./smf.js";
import stackExchange from "./stack-exchange.js";
import vanilla from "./vanilla.js";
import vbulletin from "./vbulletin.js";
import xenforo from "./xenforo.js";
import zhihu from "./zhihu.js";

/** Every known layout. The first that fits a page reads it. */
export const LAYOUTS = [
  stackExchange,
  reddit,
  discourse,
  hackerNews,
  github,
  xenforo,
  phpbb,
  invision,
  nodebb,
  vanilla,
  flarum,
  mybb,
  smf,
  lemmy,
  lobsters,
  microsoftQa,
  quora,
  baiduZhidao,
  zhihu,
  appleCommunity,
  googleSupport,
  researchgate,
  khoros,
  vbulletin,
].flat();
