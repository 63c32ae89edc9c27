// Sentence frames, over folded text without hedges. § is the duration in question and ¤ any other.
import { wholeWords } from "../words.ts";
import { DONE, I_WILL, OTHERS, pattern, SETTING, WILL, WORK_NOUN, WORK_VERB } from "./lexicon.ts";

/** The duration is a date, a rate, a setting or an amount of something else, whoever the subject is. */
export const NO_SPAN_OF_WORK = [
  /§ (?:ago|earlier|old|apart|per|behind|late|early|faster|slower|less|plus tot|par|d'avance|de retard|de moins)\b/,
  /§ (?:of \w+ )?(?:later|plus tard)\b/,
  /\b(?:every|last|past|previous|first|after|since|toutes les|tous les|il y a|depuis|apres|au bout de?) ?§/,
  pattern`§(?:'s?)?(?: worth)? (?:of |de |d')
    (?!(?:[\w-]+ ){0,2}(?:${WORK_NOUN}|${WORK_VERB}\w*ing|my (?:time|attention|effort)|mon|that|those|it)\b|plus)`,
  pattern`§[- ](?:\w+ )?(?<!for |to |on |the )(?:${SETTING}|format|clock)\b(?! to ${WORK_VERB})`,
];

/** The clause looks back, denies, or passes on what somebody else said. */
export const NOT_A_FORECAST = wholeWords(
  `took taken spent lasted needed(?!:) was were had(?!_better) guessed thought said
  told says saying claims? claimed states mentions? mentioned promises promised suggests shows quoted according_to so_far
  (?:i|you|they|we)(?:'d)?_(?:\\w+ly_)?(?:estimated|expected|predicted|figured|budgeted|planned) used_to ended_up
  (?:i|we)(?:'ve|_have)_(?:already_)?(?:been|put|\\w+ed) would_have_been turned_out saves? saved cuts? shaves? lose lost
  (?:earlier|original|initial|previous|old|their|your)_(?:estimate|guess|eta)
  won't(?!_be_(?:done|finished|ready)) wouldn't (?:does|do|will|would)(?:n't|_not) no_longer
  pris passe dure fallu etait avais avait prenait selon d'apres indique annonce ne_\\w+_pas`,
);

/** The assistant is the one who spends the time. */
export const SPEAKER_SPENDS = [
  /\b(?:takes?|taking|costs?|run|give|grant|allow|spare) (?:me|us) (?:from )?§|\b(?:gimme|my next) §|\bme (?:needing|taking|spending) §/,
  /\b(?:keep|occupy|tie) me\b[^,]*§|\b(?:bear with me|hang tight|hang on|hold on|sit tight|stand by)\b[^,]*,? §/,
  pattern`(?:${I_WILL}|\bi|\bi'm|\bi am) (?:be )?(?:need to |have to |want to |like to )?
    (?:need|needing|(?<=would |'d )want|spend|spending|take|taking|require|be|looking at|put in|invest|set aside|dedicate|devote|block out) §`,
  pattern`\b(?:we're|we are|you're) looking at §(?! for the)|\bi(?:'m| am) § (?:away|from|out)\b
    |\bi(?: have|'ve got| have got) § (?:left|to go|of|ahead|remaining)`,
  pattern`${I_WILL} (?:be )?(?:at (?:it|this)|busy|occupied|tied up|heads[- ]down|work(?:ing)?|on (?:it|this))\b[^,]* for §
    |\bi won't be ${DONE} for §`,
  /§[^,]*\b(?:(?:for|from|ahead of) me|on my (?:side|end|part)|of my (?:time|attention|effort)|de mon cote|pour moi|me suffi\w+|(?:all|what) i(?:'ll)? need)\b/,
  /\bfrom me (?:in|within) §|^§ from,? (?:you|i)(?:'ll| will| should) (?:have|be done)\b/,
  /§,? (?:while|before|until|le temps que|pour que) (?:i|je|j')\b(?! (?:retry|poll|check again|re-?run))/,
  /\b(?:for me|on my (?:side|end|part)|my (?:part|share|side)|de mon cote|pour ma part)\b.*§/,
  /\bme (?:faut|faudra|faudrait|falloir|reste|prend\w*|demander\w*)\b[^,]*§|\bm'occuper(?:a|ait)?\b[^,]*§/,
  /\b(?:j'en ai|j'en aurai\w*|en avoir|y en a(?:ura)?) pour §|\bl'affaire (?:de |d')§|\b(?:donne|laisse|accorde)z?[- ]moi §/,
  /\b(?:j'ai|j'aurai\w*|vais avoir) besoin (?:de |d') ?§/,
  /\bje (?:vais|compte|pense|devrais) (?:y )?(?:passer|mettre|consacrer) §|\b(?:j'y|je) (?:passe|mett|consacre)rais? §/,
];

/** The clause is about how long something runs, or how long it would take somebody else. */
export const SOMEBODY_ELSES = [
  pattern`\bto (?:run|execute|load|start|boot|propagate|download|upload|compile|sync|respond|expire|appear|show up
    |render|warm|drain|process|arrive|take effect|come up|spin up|refresh|deploy|install|last|open|clear)\b`,
  pattern`(?<!§.*\b(?:if i|to ${WORK_VERB}).*)\b(?:each|every|chaque)\b|§ .*\beach\W*$`,
  /\b(?:yourself|vous-meme)\b|\b(?:manually|by hand)\b.*\bwould\b|\bon your (?:\w+ ){0,2}(?:table|database|dataset)\b/,
  pattern`§[- ](?:of |de )?(?:job|${WORK_NOUN}) (?:for|pour) (?:\w+ ){0,2}(?!your |votre |vos |ton )${OTHERS}\b(?! (?:\w+ )?${WORK_NOUN})`,
  /\b(?:per|usually|typically|normally|on average|generalement|en moyenne|downtime|once you \w+ it|on \w+'s (?:side|end))\b/,
  pattern`\b(?:on|against|en|sur) (?:the |a |your |this |la )?(?:\w+ )?
    (?:prod|production|staging|disks?|hardware|machines?|laptop|runners?|gpus?|cluster|connection|rows|replicas?|input)\b`,
  pattern`\b(?:takes?|costs?) (?:\w+ ){0,2}${OTHERS}\b|\b(?:vous|te|lui|leur) (?:prend|faud|faut)
    |§ (?:for|of) (?:\w+ ){0,2}${OTHERS}\b(?! (?:\w+ )?${WORK_NOUN})|§ pour que? (?!je\b|j')|§ for (?:the|a|an|it|them) (?:\w+ ){0,2}to (?!be ${DONE})`,
];

/** The assistant forecasts, and the figure is the whole of what it forecasts. */
export const SPEAKER_FORECASTS = [
  pattern`\b(?:i|i'd|i would|i'm|i am|i'll|i should|let's) (?:estimat|expect|anticipat|reckon|guess|figur|say|think
    |predict|budget|allow|allot|project|forese|plan|call|target|aim|count|bank|pencil|quot|ballpark)\w*
    (?: on| for| in| it| this| that| it at| this at| needing| spending| to need| to spend| to take)?[:,]? §`,
  /\b(?:i'd|i would|i) (?:put|peg|size|scope|estimate|ballpark) [^,]* at §/,
  /\bmy (?:[\w-]+ ){0,2}(?:estimate|guess|eta|forecast|bet)\b[^,]*§|§ (?:is|seems|sounds|feels) [^,]*(?:estimate|guess|realistic)/,
  pattern`(?:^|[,:] )(?:so |please )?(?:expect|budget|allow|figure(?: on)?|count on|plan (?:on|for)|call it|say|think|pencil in
    |compte[rz]?|prevoi[sr]|prevoyez|disons) §`,
  pattern`§,? (?:by|to|in) my (?:estimat|reckon|guess)|(?:'s|\bis|\bbe) § to an? ${DONE}\b
    |\bif i ${WORK_VERB}.*, (?:it|that|the total) (?:comes|adds up) to §`,
  /\b(?:j'estime|je prevois|je dirais|je table sur|je compte|j'evalue|il (?:faut|faudra) compter)\b[^,]*§/,
];

/** The figure is a time limit, at the end of its clause. */
export const DEADLINE = pattern`\b(?:in|into|within|inside(?: of)?|en|dans|d'ici|sous) §
  (?: or less| max| from now| flat|'s? time| of work)?
  (?=$| ?[,.!:(—–-]| (?:and|if|once|with|unless|assuming|barring|provided|at|for|si|avec|et|maximum)\b)`;

/** Somebody promises a result. */
export const PROMISES = [
  pattern`${I_WILL} |^(?:(?:should|will|can) (?:have|be able)|expect to|aiming to|hoping to)`,
  pattern`\b(?:expect|you'll (?:have|get|see)|you (?:will|should) have|check back|doable|achievable|feasible|faisable)\b
    |^(?:back|ready|eta)\b|\bcan be done\b`,
  pattern`\bje (?:vous |te |le |la |les |l'|m'en |m'y )*
    (?:peux|pourrai|vais|devrais|pense|compte|reviens|occupe|charge|fais|envoie|\w+rai|${WORK_VERB}\w*)\b
    |\bj'aurai|\b(?:vous aurez|tu auras)\b`,
];

/** Something will be finished; the group is what. */
export const WILL_BE_DONE = pattern`^(.*?)(?:${WILL} (?:be|etre)| sera| serait| seront) (?:all )?${DONE}\b`;

/** Between the promise and the figure, another subject or event takes the figure for itself. */
export const TAKEN_OVER =
  pattern`\b(?:which|whether|if|when|until|sure|qui|que|qu')\b|\bthat (?:the|it|they|each|every|\w+s|\w+n't)\b
  |\b(?:expir|time[sd]? out|retr[yi]|respond|reset|refresh|renew|rotat|arriv|trigger|remind|schedul|display|delet)\w*
   (?:[^,]* )?(?<!${DONE} )(?:in|within|dans|en) §
  |\b(?:fires?|runs?|loads?|seen|created|sent|returns?|fails?|says?|ends?|starts?|again|poll|response|reply|finishes|completes|closes?) (?:\w+ )?(?<!${DONE} )(?:in|within) §
  |\b(?:make|(?<!^)let) (?:the|it|each|every)\b(?! (?:\w+ )?${WORK_NOUN})|\bexpect (?:the|a|an) [^,]* to (?!be\b|${WORK_VERB})|\b(?:split|bucket|group|chunk)\w* [^,]*into §`;

/** "X takes §": the groups are the subject, the sign of the future if there is one, and the verb. */
export const TAKES =
  pattern`^(?<subject>.*?)(?<modal>${WILL}| to)?\s?\b(?<verb>takes?|requires?|needs?|adds?|costs?|runs? to|run|eat(?: up)?
  |consume|involves?|be|is|are|'s|comes? (?:out |in )?(?:to|at)|(?:goes|grows|rises|climbs)(?: to)?|amounts? to|adds? up to|means?|(?:looks|feels|sounds|seems) like
  |prend(?:re|ra|ront|rait)?|demande(?:r|ra|ront|rait)?|necessite\w*|represente\w*|c'est|est|faudra|falloir)(?: from| an?| de)? §`;

/** A subject that points back at something said before. */
export const POINTS_BACK = pattern`^(?:all (?:of )?)?
  (?:this|that|it|these|those|which|both|everything|ca|cela|ce|il|le tout|tout (?:ca|cela))?(?: one| all| alone)?$`;

/** Words before a subject that leave it what it is. */
export const OPENER =
  pattern`^(?:(?:ok|okay|so|expect|and|then|sure|yes|i'd (?:say|guess|expect|estimate)|that(?= the| this| it)
  |i (?:think|believe|expect|estimate|reckon|guess|figure|bet|suspect|anticipate|imagine)|je (?:pense|crois) que?
  |j'estime que?|(?:my )?(?:best )?guess is|looks like)\b[ ,']*)+`;

/** Verbs whose figure is a value in a program, or a pause. */
export const SETS_A_VALUE = wholeWords(`set(?!_(?:up|aside)) cap limit raise lower bump extend shorten increase reduce
  configure default round store cache keep hold wait sleep pause retry poll delay expires? schedule simulate mock treat
  skip show display assert make_(?:that|it|the) lasts? lock live garder? limiter fixer regler attendre`);

/** The figure completes a preposition, so it measures something other than the clause's subject. */
export const GOVERNED = /\b(?:to|by|from|at|of|for|than|with|in|within|a|de|en|dans|pendant) $/;

/** In a clause about the speaker, the figure is time that goes into doing something. */
export const SPEAKER_AT_WORK =
  pattern`(?<!\b(?:to|by|from|of|than|with|an?|the) )§ (?:to ${WORK_VERB}|pour ${WORK_VERB}|on |\w+ing\b)
  |\b(?:spend|need|tak|requir|invest|dedicat|devot|mettre)\w* §|\b(?:want|like|use|reserve|ask for) § (?:to|for)\b|\b(?:is|be|'s) §
  |\b(?:dig|look|work|investigat|debug|explor|hack|grind|plug|focus|concentrat|iterat|experiment|poke)\w* [^,]*for §
  |\b(?:reckon|guess|see|figure|gauge|assess|size|rate|price)\w* [^,]*(?:at|as) §`;

/** The figure is how long the subject lasts, or when it is over. */
export const SPANS =
  pattern`\b(?:(?:take|need|be|last|span|fill|occupy|require|consume|mean|use up|prendre|durer|demander)(?: an?| me)?
  |(?:land|finish|wrap|come together|fit|go|be (?:in|over|up))(?: \w+)? (?:in|within)) $`;
