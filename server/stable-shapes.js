import { Visitor } from 'rolldown/utils';

/**
 * In Node 20, each `{ ...a, b }` gets a hidden class of its own. That takes ten times as long, and slows every function
 * that reads the object. `{ ...{}, ...a, b }` is the same object without that fault.
 *
 * @type {import('rolldown').Plugin}
 */
export const stableShapes = {
  name: 'stable-shapes',
  renderChunk(code) {
    const starts = [];
    new Visitor({
      ObjectExpression({ properties: [first, second] }) {
        if (second && first.type === 'SpreadElement') starts.push(first.start);
      },
    }).visit(this.parse(code));
    starts.sort((a, b) => a - b);
    return [0, ...starts].map((start, at) => code.slice(start, starts[at])).join('...{}, ');
  },
};
