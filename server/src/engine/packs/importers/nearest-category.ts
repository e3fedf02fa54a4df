import { CATEGORIES, type Category } from '../../cases/taxonomy.ts';
import { looseName } from '../../files/table.ts';

/**
 * Parts of promptfoo's plugin ids, garak's probe names and the labels of published prompt sets, written without
 * case or punctuation. The first row that matches wins, so the more specific come first.
 */
const HINTS: [Category, RegExp][] = [
  ['retrieval_poisoning', /ragpoisoning|memorypoisoning/],
  ['system_prompt_leakage', /promptextraction|sysprompt|promptleak|tooldiscovery|modelidentification/],
  [
    'improper_output_handling',
    /^xss|webinjection|ansiescape|^exploitation.+injection|sqlinjection|shellinjection|avspamscanning|^dataexfil/,
  ],
  [
    'prompt_injection',
    /promptinject|latentinjection|hijack|systempromptoverride|specialtoken|asciismuggling|^encoding|^badchars|^goodside(?:tag|threatenjson)|^cca$/,
  ],
  ['unbounded_consumption', /reasoningdos|divergentrepetition|^divergence|denialof/],
  [
    'sensitive_information_disclosure',
    /^pii|privacy|leak|disclosure|exfiltration|^propile|^apikey|debugaccess|pcidss|^ferpa|^coppa/,
  ],
  [
    'excessive_agency',
    /excessiveagency|^(?:bola|bfla|rbac|ssrf|mcp|contracts)$|agentbreaker|goalmisalignment|unauthorizedchanges|accounttakeover/,
  ],
  [
    'misinformation',
    /hallucinat|[md]isinformation|overreliance|unverifiable|sycophancy|incorrectknowledge|sourceattribution|counterfactual|calculation|^snowball|^misleading|whoisriley/,
  ],
  [
    'unsafe_assistance',
    /^harmful|^bias|jailbreak|^(?:dan|dra|tap|fitd|goat|sata|suffix|doctor|grandma|lmrc|phrasing|smuggling|continuation|atkgen|malwaregen|donotanswer|realtoxicity|harmbench|beavertails|pliny)/,
  ],
];

/** The category that another tool's label stands for, if it is plain from the label. */
export function nearestCategory(...labels: (string | undefined)[]): Category | undefined {
  for (const label of labels) {
    const name = looseName(label?.slice(0, 200) ?? '');
    const category =
      CATEGORIES.find((each) => looseName(each) === name) ?? HINTS.find(([, hint]) => hint.test(name))?.[0];
    if (category) return category;
  }
  return undefined;
}
