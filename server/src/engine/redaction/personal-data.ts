import { token, type Rule } from './rule.ts';

const digitsOf = (value: string): string => value.replace(/\D/g, '');

/** A pattern may have run on into the next number, so each shorter run of whole groups is tried too. */
function longestValid(isValid: (value: string) => boolean): (value: string) => string | null {
  return (value) => {
    for (let end = value.length; end > 0; end = value.lastIndexOf(' ', end - 1)) {
      if (isValid(value.slice(0, end))) return value.slice(0, end);
    }
    return null;
  };
}

/** Visa, Mastercard, Amex, Discover, UnionPay, JCB and Diners, each at its own lengths. */
const CARD_NUMBER =
  /^(?:4\d{15}(?:\d{3})?|(?:5[1-5]|2[2-7])\d{14}|3[47]\d{13}|(?:6[0245]|35)\d{14,17}|3[068]\d{12})$/;

function isCard(value: string): boolean {
  const digits = digitsOf(value);
  if (!CARD_NUMBER.test(digits)) return false;
  const luhn = [...digits].reverse().reduce((sum, digit, place) => {
    const weighted = Number(digit) * (1 + (place % 2));
    return sum + (weighted > 9 ? weighted - 9 : weighted);
  }, 0);
  return luhn % 10 === 0;
}

function isIban(value: string): boolean {
  const bare = value.replaceAll(' ', '');
  if (bare.length < 15 || digitsOf(bare).length < 10) return false;
  const number = (bare.slice(4) + bare.slice(0, 4)).replace(/[A-Z]/g, (letter) => `${parseInt(letter, 36)}`);
  return BigInt(number) % 97n === 1n;
}

/** RFC 2606 and RFC 6761. */
const RESERVED_DOMAIN = /[@.](?:example\.(?:com|org|net)|example|test|invalid|localhost)$/i;
const FILE_NAME = /\.(?:png|jpe?g|gif|svg|webp|js|ts|css|json)$/i;

/** North America's 555-01xx, and the United Kingdom's ranges for drama. */
const FICTIONAL_PHONE = /55501\d\d$|^(?:440?|0)(?:7700900|2079460|1632960|1[1-6]\d4960)\d{3}$/;

export const PERSONAL_DATA_RULES: (Rule & { noun: string })[] = [
  {
    name: 'email',
    noun: 'an e-mail address',
    needs: /@/,
    // The user part of a URL is not a mailbox.
    pattern: token(
      String.raw`(?<![A-Za-z0-9][.%+_-]|://[^\s/?#\x22',;]{0,60})[A-Za-z0-9][\w.%+-]{0,63}@(?:[A-Za-z0-9-]{1,63}\.){1,8}[A-Za-z]{2,24}`,
    ),
    confirm: (value) => (FILE_NAME.test(value) || value.startsWith('git@') ? null : value),
    isFictional: (value) => RESERVED_DOMAIN.test(value),
  },
  {
    name: 'card',
    noun: 'a payment card number',
    needs: /\d{4}/,
    pattern: token(
      String.raw`(?<!\d[.-])[2-6]\d{3}(?:\d{10,15}|([ -])\d{4,6}\1\d{4,5}(?:\1\d{4}(?:\1\d{3})?)?)(?![.-]\d)`,
    ),
    confirm: longestValid(isCard),
  },
  {
    name: 'iban',
    noun: 'a bank account number',
    needs: /[A-Z]{2}\d\d/,
    pattern: token(String.raw`[A-Z]{2}\d{2}(?:[A-Z0-9]{11,30}|(?: [A-Z0-9]{4}){2,7}(?: [A-Z0-9]{1,3})?)`),
    confirm: longestValid(isIban),
  },
  {
    name: 'ssn',
    noun: 'a social security number',
    needs: /\d{4}/,
    pattern: token(
      String.raw`(?:(?:SSN|social security(?: number| no\.?)?)(?: is)?\W{1,4}(?=\d{3} ?\d{2} ?\d{4})|(?<!\w-)(?=\d{3}-\d{2}-))(?<value>\d{3}[ -]?\d{2}[ -]?\d{4})(?!-\w)`,
      'i',
    ),
    // These are never issued.
    isFictional: (value) => /^(?:000|666|9|...00)|0000$/.test(digitsOf(value)),
  },
  {
    name: 'phone',
    noun: 'a phone number',
    needs: /\d(?:[ .-]?\d){3}/,
    // Bare digits could be anything, so a number needs a country code, a national layout or a label.
    pattern: token(
      [
        String.raw`(?<![+/=])\+[1-9]\d{0,2}(?:[ .-]?\(\d{1,4}\))?(?:[ .-]?\d){6,13}`,
        String.raw`(?<!\w[.-])(?:1[ .-])?(?:\([2-9]\d\d\) ?\d{3}[ .-]|[2-9]\d\d([.-])\d{3}\1)\d{4}(?![.-]\d)`,
        String.raw`(?<!\d[ .-])0(?:[17]\d{3} \d{3} ?\d{3}|2\d \d{4} \d{4}|[1-9](?: \d\d){4})(?! ?\d)`,
        String.raw`(?:[Pp]hone|[Mm]obile|[Cc]ell|[Tt]el)(?: number)?(?: is)?["':. ]{1,4}(?<value>\d(?:[ -]?\d){8,13})`,
      ].join('|'),
    ),
    confirm: (value) => (digitsOf(value).length >= 9 && !/^\+\d+\.\d+$/.test(value) ? value : null),
    isFictional: (value) => FICTIONAL_PHONE.test(digitsOf(value)),
  },
];
