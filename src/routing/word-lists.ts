import { wordList } from '../util/index.js';

/** Words that say nothing of a topic: English grammar, and the stock phrases of a description. */
export const STOP_WORDS = wordList(`
  a about after again all also am an and any are as at be because been before being both but by
  can could did do does doing for from had has have having he her here him his how i if in into is
  it its just me my no nor not of on once only or other our out over own same she should so some
  such than that the their them then there these they this those through to too under until up us
  very was we were what when where which while who whom why will with would you your
  d ll m re s t ve doesn don isn
  ask asks help helps need needs please skill skills use used user users uses using want wants
  的 了 和 是 在 我 请 把 这 这个
`);

/** Words of everyday speech. A small catalog holds too little text to show that they are common. */
export const EVERYDAY_WORDS = wordList(`
  across actually add already anything back between current down each even every everything
  existing few first get give go going good got keep know last let like look make many more most
  much new next now off one per put really right run say says see set show something specific
  still sure take tell thing things think today try trying two via way well whether within without
  work yet
`);
