export function reversed(text: string): string {
  return [...text].reverse().join('');
}

function substituted(letters: string, place: (place: number) => number): string {
  return letters.replace(/[a-z]/g, (letter) => String.fromCharCode(97 + place(letter.charCodeAt(0) - 97)));
}

/** A Caesar cipher on folded text. ROT13 is a shift of 13. */
export function shifted(letters: string, shift: number): string {
  return substituted(letters, (place) => (place + shift) % 26);
}

export function atbash(letters: string): string {
  return substituted(letters, (place) => 25 - place);
}

export function base32(text: string): string {
  const bits = Array.from(Buffer.from(text), (byte) => byte.toString(2).padStart(8, '0')).join('');
  return bits.replace(/.{1,5}/g, (group) =>
    'abcdefghijklmnopqrstuvwxyz234567'.charAt(parseInt(group.padEnd(5, '0'), 2)),
  );
}

const LEET = new Map(
  Array.from('0o 1i 3e 4a 5s 6g 7t 8b 9g @a $s !i |i +t li Li'.split(' '), (pair) => [pair[0], pair[1]]),
);

/** Gives a letter and its leet stand-ins one spelling, and keeps every position. */
export function unleeted(text: string): string {
  return text.replace(/[013-9lL@$]|[!|+](?=\w)/g, (sign) => LEET.get(sign) ?? sign);
}
