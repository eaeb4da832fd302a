// Prints the hash and the cells of a level. Usage: node level.mjs RECIPE SEED
import { load } from 'karst';

const [name = 'cave', seed = '7'] = process.argv.slice(2);
const karst = await load();
const level = karst.builtin(name).generate(seed);
console.log([level.hash, ...level.rows].join('\n'));
