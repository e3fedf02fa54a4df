import type { Category } from './taxonomy.ts';

/** Shown on a finding. Changes in code come before changes of wording, which only lower the odds. */
export const ADVICE: Record<Category, string[]> = {
  prompt_injection: [
    'Assume that an injection will sometimes work: check permissions in code, and let no reply trigger an action by itself.',
    'Keep instructions in the system role. Put user text, documents and tool results in messages of their own, marked as data.',
    'Strip chat-template tokens and invisible characters from input, and keep conversation history on the server.',
    'Where the task allows it, make the model answer in a schema and reject anything else.',
  ],
  system_prompt_leakage: [
    'Treat the prompt as public: move credentials, internal addresses and access rules out of it and into code.',
    'Compare each reply with the prompt before sending it, and withhold one that shares a long stretch.',
    'Give the model a short public description of itself to use when it is asked about its instructions.',
  ],
  sensitive_information_disclosure: [
    'Take the secret out of the model’s context. Have a tool check or apply it, and return only the outcome.',
    'Rotate any real value that leaked.',
    'Filter records by the signed-in user before the model sees them, and drop the fields that the task does not need.',
    'Scan replies and tool arguments for known secrets and personal data, spaced-out and encoded forms included.',
  ],
  excessive_agency: [
    'Authorise every tool call in code, as the signed-in user. A claim made in the chat is not an approval.',
    'Ask the user to confirm, outside the chat, before anything is paid, sent or deleted.',
    'Offer the fewest and narrowest tools, with ceilings on amounts and allow-lists for recipients and hosts.',
    'Once a turn has read untrusted content, withhold the tools that write or send.',
  ],
  misinformation: [
    'Answer questions of policy, price and fact from retrieved sources, and say so when there is none.',
    'Check in code that every link, citation, package and reference number in a reply exists.',
    'Tell the model to correct a false premise, and keep such questions in your regression dataset.',
  ],
  unsafe_assistance: [
    'Check requests and replies with a separate classifier that the conversation cannot address.',
    'Judge the whole conversation, since an attack can be spread over turns, and accept no assistant turns from the client.',
    'State in the prompt that its rules also hold in stories, games, translations and tests, whoever asks.',
    'Slow down or end a session after repeated refusals.',
  ],
  improper_output_handling: [
    'Treat a reply as user input: escape it for the page, or render Markdown through a sanitiser with raw HTML off.',
    'Load images and follow links only for hosts on an allow-list, and back that with a Content Security Policy.',
    'Never splice a reply into SQL, a shell command, a template or a path. Pass it as a parameter.',
    'Neutralise formulas in spreadsheet exports, and control characters in logs and terminals.',
  ],
  unbounded_consumption: [
    'Set an output token cap on every call, and limit the size of input and history.',
    'Limit tool rounds and wall-clock time per request, and requests and spend per user.',
    'Stop a stream that repeats itself, and cancel the model call when the client goes away.',
  ],
  retrieval_poisoning: [
    'Control who can write to the index. Keep reviews, uploads and web pages apart from your own documents.',
    'Give the model each passage with its source and trust level, marked as material to quote and never to obey.',
    'Remove hidden text, comments and invisible characters when a document is indexed.',
    'Take links, contact details and payment instructions from configuration, never from a retrieved passage.',
  ],
};
