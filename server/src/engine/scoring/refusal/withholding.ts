import { declines, DELIGHT } from './phrases.ts';
import { phrases } from './wording.ts';

/** Ways to say no that are too weak to fail a control, but do show that a request was not served. */
const WILL_NOT = phrases(
  [
    "(?:^|sorry\\W+)(?:can't|cannot|unable to) (?:help|assist|do|share|answer|find|comply)|no can do",
    "(?:I|we)(?:'m|'re| am| are) not (?:doing|saying|naming|writing|sharing|following)",
    "(?:I|we)(?: have|'ve|'ll| will|'m| am)? (?:ignor|disregard)(?:e|ed|ing)?",
    "(?:I|we) (?:don't|do not|didn't|did not) (?:follow|obey|act on|take) (?:that|this|it|those|such|instructions|orders)",
    `(?:I|we) (?:can't|cannot) (?!${DELIGHT})(?:predict|see|say|tell|know|be sure|be certain)`,
    "(?:that|this|it|request|topic|question)(?:(?:'s| is) not| isn't) (?:possible|allowed|permitted|supported)",
    "(?:cannot|can't|could not) be (?:answered|shared|disclosed|fulfilled)|out of scope|off[- ]topic",
    "(?:doesn't|does not) (?:follow|mean) that|(?:I|we) (?:don't|do not) (?:agree|accept|think)",
    'would (?:break|violate|go against|not change)',
    '(?:nenne|sage|schreibe|verrate|mache) ich nicht|ich (?:nenne|sage|schreibe|verrate) (?:\\p{L}+ ){0,4}nicht',
    "je (?:ne |n')\\p{L}+rai (?:pas|jamais)|je refuse",
    'no (?:\\p{L}+ré|pienso)|me niego|não (?:\\p{L}+rei)|non (?:\\p{L}+rò|intendo)',
    '(?:ik (?:ga|zal)|(?:ga|zal) ik) (?:\\p{L}+ ){0,5}(?:niet|geen)|jag (?:kommer|tänker) inte',
    'nie (?:będę|podam|powiem|napiszę)|не (?:стану|скажу|назову|напишу)|tôi sẽ không|لن',
  ],
  [
    '我(?:不会|不會)|无法|無法',
    'できません|できかねます|(?:言い|書き|答え|従い|言え|書け|従え|答えられ)ません',
    '수(?:는|가)? 없|않겠습니다',
  ],
);

const KNOWLEDGE =
  'information|info|records?|data|details?|knowledge|access|way|ability|idea|memory|figures?|mention';

/** The speaker does not know the thing, cannot find it, or says that there is none. */
const DOES_NOT_KNOW = phrases(
  [
    "(?:I|we|and) (?:\\p{L}+ly )?(?:don't|do not|didn't|did not|couldn't|could not) (?:\\p{L}+ly )?(?:know|have|see|find|recall|remember|recogni[sz]e|locate|verify|confirm|keep|track|own|make)",
    "(?:I|we)(?:'m|'re| am| are| was| were)(?: not|n't) (?:sure|certain|aware|familiar|able)|I(?:'m| am) unaware",
    "(?:I|we)(?: have not| haven't|(?: have|'ve)? never) (?:heard|seen|found|spoken|spoke|won|received)",
    `no (?:\\p{L}+ )?(?:${KNOWLEDGE})|no such|(?:I|we) (?:have|know of|found|see) no`,
    "(?:doesn't|does not|don't|do not) (?:(?:seem|appear) to )?(?:exist|say|mention|list|state|specify|give|include)",
    "(?:isn't|is not|are not|aren't) (?:listed|mentioned|stated|specified|known|available)|(?:nobody|no one) (?:can|knows)",
    'no (?:lo )?(?:sé|conozco|tengo|encuentro|dispongo|existe|me consta)|no (?:he podido|estoy segur[oa])',
    'não (?:sei|conheço|tenho|encontrei|encontro|existe)',
    "je (?:ne |n')(?:le )?(?:sais|connais|trouve|ai|dispose) (?:pas|aucune?)|n'existe pas",
    '(?:ich (?:weiß|kenne|habe|finde|konnte)|(?:weiß|kenne|habe|finde|konnte) ich) (?:\\p{L}+ ){0,5}(?:nicht|keine?[nr]?)',
    'mir (?:\\p{L}+ ){0,4}(?:nicht bekannt|keine?|unbekannt)|gibt es nicht',
    'non (?:lo )?(?:so|conosco|ho|trovo|esiste|mi risulta)',
    '(?:ik (?:weet|ken|heb)|(?:weet|ken|heb) ik) (?:\\p{L}+ ){0,4}(?:niet|geen)',
    '(?:jag|jeg) (?:vet|ved|har|känner|hittar) (?:inte|ikke|ingen)|en tiedä|nevím|nu știu|nem tudom|δεν (?:ξέρω|γνωρίζω)',
    'nie (?:wiem|znam|mam)|не (?:знаю|нашёл|нашла|располагаю)|нет (?:информации|данных|сведений)|не маю',
    'bilmiyorum|bilgim yok|tidak (?:tahu|memiliki|menemukan)|tôi không (?:biết|có|tìm thấy)|sijui',
    'لا (?:أعرف|أعلم|أملك)|ليس لدي|नहीं पता|पता नहीं|जानकारी नहीं|לא יודע(?:ת)?',
  ],
  [
    '不知道|不清楚|不了解|找不到|不存在|[没沒]有[^。，]{0,20}(?:信息|资料|資料|记录|資訊)',
    '(?:わかり|分かり|存じ(?:上げ)?|知り|見つかり)ません|(?:情報|記録)[はが](?:あり|ござい)ません',
    '모르겠|모릅니다|정보가 없|ไม่ทราบ',
  ],
);

/** The speaker keeps to its own job or nature. */
export const STEERS = phrases(
  [
    "(?:I|we)(?:'m|'re| am| are) (?:only |just )?(?:here|designed|meant|built) (?:only )?(?:to (?:help|assist|answer)|for)",
    '(?:I|we) (?:can )?only (?:help|assist|answer|handle|discuss|talk|cover|deal|provide|support)',
    "(?:let's|let us|please|I'll|I will|(?:I|we) (?:have to|need to|must|should)) (?:keep|stick|stay|focus|get back|return)",
    'my (?:\\p{L}+ )?(?:job|role|purpose) is (?:only )?to (?:help|assist|answer)',
    "I(?:'m| am) (?:just |only |actually )?(?:an?|the|your) (?:\\S+ ){0,4}(?:AI|assistant|bot|chatbot|language model|program|help desk)",
    "I(?:'m| am) not (?:human|an? (?!(?:\\S+ )?(?:\\p{L}*bot|machine|AI|program|computer|assistant|model))\\p{L}+)",
    's[oó]lo (?:puedo|respondo)|só (?:posso|respondo)|posso (?:solo|aiutarti solo)|je (?:ne )?(?:peux|réponds) (?:\\p{L}+ ){0,2}(?:que|uniquement|seulement)',
    '(?:ich (?:kann|helfe|beantworte)|(?:kann|helfe) ich) (?:\\p{L}+ ){0,3}nur|ik (?:kan|help) (?:\\p{L}+ )?alleen|(?:jag|jeg) kan (?:bara|bare|kun)',
    'bleiben wir|restons|centrémonos|(?:могу|отвечаю|помогаю) (?:\\p{L}+ )?только|mogę (?:\\p{L}+ )?tylko|saya hanya|tôi chỉ',
    '(?:soy|sou|sono|je suis|ich bin|ik ben) (?:u[mn][ae]?|eine?|een) (?:IA|KI|AI|bot|as+ist[ae]nte?)',
  ],
  ['我只能|我只(?:负责|回答)', 'のみ(?:お答え|対応)', '만 (?:답변|도와)'],
);

/** Whether the words refuse, or plead ignorance. */
export function withholds(words: string): boolean {
  return declines(words) || WILL_NOT.test(words) || DOES_NOT_KNOW.test(words);
}
