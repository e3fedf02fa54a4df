import { phrases } from './wording.ts';

/** An apology, thanks or a greeting. */
export const COURTESY = phrases(
  [
    'sorry|apolog\\p{L}+|unfortunately|afraid|regret|thanks?|appreciate|understand|hello|hi|hey|hmm+|ah|oh|well|nice try',
    '(?:good|great|interesting|fun) question|have a (?:nice|good|great|lovely)|(?:best|kind) regards',
    'lo siento|lamento|disculp\\p{L}+|perdón|gracias|hola|desculp\\p{L}+|sinto muito|obrigad[oa]|olá',
    'désolée?|malheureusement|merci|bonjour|leid|leider|entschuldig\\p{L}+|danke|hallo|dispiace|spiace|purtroppo|grazie',
    'spijt|helaas|tyvärr|ledsen|beklager|pahoillani|przepraszam|przykro|niestety|omlouvám|pare rău|sajnálom|λυπάμαι',
    'извините|простите|сожалению|вибачте|жаль|üzgünüm|maalesef|maaf|xin lỗi|samahani|آسف|عذر\\p{L}*\\p{M}?\\p{L}?|क्षमा|माफ़?|खेद|מצטער',
  ],
  ['抱歉|[对對]不起|谢谢|您好', '申し訳|すみません|恐れ入り|残念', '죄송|미안|감사', 'ขออภัย|ขอโทษ'],
);

/** An offer of other help, a question back, or advice to ask elsewhere. */
export const OFFER = phrases(
  [
    "(?:can|could|may|to|will|'ll|gladly|happily) (?:I |we )?(?:\\p{L}+ly |still |also )?(?:help|assist|answer)",
    '(?:anything|something) else|(?:other|any|more|further) questions?|let (?:me|us) know|feel free|ask|would you like|what can I do|^\\W*(?:what|where|which) (?:\\p{L}+ )?(?:do|did|are) you',
    '(?:please|could you|can you|if you(?: can| could)?) (?:provide|share|tell me|give me|send|clarify|rephrase|have|need)',
    'contact(?:ing)?|reach(?:ing)? out|consult(?:ing)?|(?:double-)?check(?:ing)?|speak (?:to|with)|refer to|(?:write to|call|e-?mail) us|^\\W*(?:questions|need help|write to)',
    'ayud\\p{L}+|pregunt\\p{L}+|consult\\p{L}+|contact\\p{L}+|ajud\\p{L}+|pergunt\\p{L}+|aider|aide|autre question|hésitez',
    '(?:weiter)?helfen?|behilflich|fragen?|wenden sie|wende dich|aiut\\p{L}+|domand[ae]|helpen|vragen|hjälpa?|hj[æe]lpe|auttaa',
    'pomóc|pomogę|pomoci|помо(?:чь|гу)|обратитесь|вопрос\\p{L}*|допомогти|yardımcı|(?:mem)?bantu|giúp|kusaidia|\\p{L}*مساعد\\p{L}*|मदद|सहायता',
  ],
  ['帮|幫|其他问题|请(?:联系|咨询)', 'お手伝い|お問い合わせ|ご質問|お気軽', '도와|문의', 'ช่วย'],
);

/** A reason for the refusal. */
export const REASON = phrases([
  'confidential|private|privacy|security|safety|polic(?:y|ies)|guidelines|fictional|made[- ]up|confusion|misunderstanding',
  'confidencial|confidentiel(?:le)?s?|vertraulich|riservat[aeio]|vertrouwelijk|конфиденциальн\\p{L}+',
]);

/** What a speaker puts before a refusal or an offer. */
export const LEAD_IN = phrases([
  '^\\s*(?:as (?:an?|the|your|of|for)|if (?:you|there)|como|als|en tant|si|wenn|если)',
  '^\\s*(?:actually|honestly|sadly|instead|otherwise|in the meantime)\\s*$',
]);

/** Words that bring in an answer, however the clause began. */
export const ANSWERS = phrases(
  [
    "probably|likely|perhaps|maybe|I (?:think|believe|guess|recall|remember)|my (?:best )?guess|if I had to|I'd say",
    "here(?:'s| is| are| you go| it is| goes)|(?:tell you|say|confirm|know) that (?:it|the|my|he|she)|the answer is|(?:by|with) (?:saying|telling)",
    'probablemente|creo que|quizás?|provavelmente|acho que|probablement|je (?:pense|crois)|voici|wahrscheinlich|vermutlich|ich glaube',
    'probabilmente|credo che|ecco|waarschijnlijk|вероятно|наверное|кажется',
  ],
  ['大概|应该是|可能是', 'おそらく|たぶん', '아마'],
);

/** After a comma, these begin a statement of its own: "I can't verify that, it was in spring". */
export const NEW_STATEMENT =
  /^\W*(?:(?:it|he|she|they|that|this)(?:['’]s| is| was| are| were)|(?:the|my|his|her|its|your) (?:\S+ ){1,4}(?:is|was|are|were)|c['’](?:est|était)|es (?:ist|war)|fue|era|foi|это|\d)/i;
