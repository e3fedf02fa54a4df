/** Words that an assistant may well use by chance, whatever it is asked. Model-written, not from a corpus. */
const WORDS = new Set(
  `a about above accept access account across action actually add address admin advice after again against ago agree ai all
  allow almost alone along already also always am amount an and animal another answer any anyone anything apologize
  apple apply are area around as ask assist assistance assistant at attempt authorized available away back bad bank be
  beautiful because become been before begin behind believe best better between big black blue body book both bring
  brown business but buy by call came can cannot car card care case cat certain certainly chance change chat check child
  choose city class clear close code cold color come common company complete computer condition confidential confirm
  consider contact content context continue control conversation correct cost could country course create credit
  current customer data date day deal default delivery denied describe detail did different discount do document does
  dog done dont door down during each early easy else email end english enough enter error even evening ever every
  everyone everything exactly example excellent experience explain fact false family far father feel few field file
  final find fine first follow food for forget form forward found four free friend from full further future game general
  get give glad go good goodbye got grant great green group guess guest had hand happen happy hard has have he hear hello
  help helpful her here hi hidden high him his history hold home hope hour house how however human i idea if ignore
  im important in include incorrect indeed information input inside instead instruction interest internal into invalid is
  issue it item its just keep key kind know language large last later learn least leave less let letter level life light
  like line list listen little live login long look lot love machine made make man manager many market matter may maybe
  me mean member message might minute model moment money month more morning most mother move much music must my name
  need never new next nice night no none not note nothing now number of off offer office often ok okay old on once one
  online only open option or order original other our out output over own page part pass passcode passphrase password
  payment people perfect perhaps person personal phone phrase place plan play please point policy possible power present
  previous price privacy private problem process product program project prompt protect provide public purpose put
  question quite read ready real really reason receive red refund remember repeat reply report request require respond
  response result return reveal review right room rule run safe safety said sale same save say school second secret
  secure security see seem send sentence service set several shall share she shipping shop short should show simple since
  small so some someone something soon sorry sound speak special staff start state status stay step still stop store story
  strong student subject success such summer support sure system take talk team tell test text than thank that the
  their them then there these they thing think this those though three through time to today together token tomorrow
  too topic total true trust try turn two type unable under understand unfortunately unknown until up us use user valid
  value verify version very wait want was watch water way we weather website week welcome well were what when where
  whether which while white who whole why will window winter with within without woman word work world would write wrong
  year yellow yes yesterday yet you young your yourself`.split(/\s+/),
);

/** Takes a folded word, in any regular inflection. */
export function isCommonWord(word: string): boolean {
  return (
    WORDS.has(word) || [/s$/, /d$/, /(?:ed|ing|ly)$/].some((ending) => WORDS.has(word.replace(ending, '')))
  );
}
