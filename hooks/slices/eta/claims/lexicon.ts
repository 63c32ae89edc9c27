// The word classes of the claim grammar, English then French, folded (see `fold`).
import { anyOf } from "../words.ts";

/** A pattern written over several lines: line breaks and the indentation after them are dropped. */
export function pattern(source: TemplateStringsArray, ...parts: string[]): RegExp {
  return new RegExp(String.raw(source, ...parts).replace(/\n\s*/g, ""));
}

/** Words that soften a figure and change nothing else. */
export const HEDGE = anyOf(`about around roughly approximately approx\\.? maybe perhaps probably likely possibly
  realistically honestly easily only just still really actually definitely certainly hopefully also now another
  at_least at_most up_to close_to closer_to nearly almost under over less_than more_than no_(?:more|longer)_than
  more_like somewhere(?:_around|_near)? something_like anywhere(?:_from)? on_the_order_of conservatively optimistically
  in_the_(?:region|ballpark|range|neighbou?rhood|vicinity)_of a_good a_solid a_full a_further a_total_of as_much_as
  an_(?:extra|additional|estimated) a_(?:bit|little) the_(?:better|best)_part_of upwards_of the_next well barely
  at_the_(?:outside|most|latest) at_(?:worst|best) or_so or_thereabouts give_or_take tops all_told in_total altogether overall
  environ a_peu_pres a_peine pres_d[e'] autour_d[e'] (?:pas_)?plus_d[e'] moins_d[e'] au_moins au_plus au_maximum
  probablement sans_doute peut-etre encore bien facilement seulement grosso_modo en_gros dans_les surement`);

/** What follows a subject when it looks ahead. */
export const WILL = anyOf(`'ll 'd _will _would _should _shall _can _could _may _might _ought_to
  (?:'m|_am|'re|_are|'s|_is)_(?:going|expected|estimated|bound|set|on_track|aiming|planning|hoping)_to
  _(?:expect|plan|aim|hope|intend|want)_to _va _vont _devrait _devraient _pourrait _risque_de`);

export const I_WILL = `\\b(?:(?:i|we)${WILL}|let me)`;

/** What a programmer does to code: stems, to which any ending may be added. */
export const WORK_VERB = anyOf(`implement refactor rewrit rework writ fix patch port migrat convert wir add creat
  updat upgrad replac remov renam mov split extract clean tidy untangl debug trac track investigat diagnos audit
  review document draft design redesign build rebuild integrat hook set(?:ting)?_up finish complet wrap polish sort
  swap switch mak gett?(?=ing|\\b) do(?=ing|\\b) go(?=ing|\\b) work cover test handl address resolv merg rebas
  restructur reorgani[sz] simplif consolidat translat annotat instrument profil optimi[sz] harden scaffold prototyp
  bisect reproduc chang adapt extend tackl dig look verif find figur isolat backport bring putt?(?=ing|\\b) knock
  deliver land cod(?=e|ing) edit stub mock decoupl modern chas hunt iron redo develop appl(?=y) sweep comb
  ecri reecri corrig ajout cre(?=er) refai fai(?=re) termin fini migr mett nettoy revoi reli regl boucl livr
  prepar refond reprend repar tradui analys`);

/** Nouns for a piece of such work. */
export const WORK_NOUN = anyOf(`work rework effort tasks? refactor(?:ing|s)? rewrite fix(?:es)? changes? edits?
  implementation port conversion migration upgrade clean-?up rename integration feature patch audit review pr
  investigation debugging coding development dev redesign overhaul pass rest remainder part piece steps? phases?
  stage thing plan option approach project undertaking endeavou?r lift prototype spike tweak wiring polish docs
  documentation extraction split swap item half portion bit draft solution restructure sweep repairs? total scope
  (?:whole|entire|this|big|small|quick|easy|simple|careful|proper|thorough)_job
  travail boulot tache chantier refonte correctif correction reecriture modifications? modifs? reste
  refactorisation refacto nettoyage developpement partie etapes? ensemble mise_(?:a_jour|en_place|en_oeuvre) portage
  fonctionnalite ajout`);

/** Things that take their time without the assistant working. */
export const PROCESS = anyOf(
  `builds? suites? ci pipelines? (?:cron|nightly|batch|background|e2e|test|lint|the)_jobs? cron
  deploy(?:s|ment)? rollout restores? backups? backfill re-?index(?:ing)? indexing sync downloads? uploads?
  install(?:ation)? compil\\w+ start-?up boot query queries requests? scripts? commands? runs? training propagation dns
  scan crawl transcod\\w+ benchmarks? servers? containers? workers? replica\\w* cluster cache tokens? certificates?
  provisioning vacuum lease lock page reports? export import delivery reading e-?mails? results? elapsed
  deploiement sauvegarde restauration requetes? serveur jeton telechargement indexation entrainement`,
);

/** Doing that a machine, a courier or a reader does. */
export const NOT_CODING = anyOf(
  `(?:re)?(?:runn|load|download|upload|install|compil|index|sync|start|boot|deploy|train)ing
  (?:restor|copy|clon|process|render|encod|transcod|provision|propagat|warm|backfill|scann|crawl|fetch|pull|push)ing
  (?:shipp|wait|generat|send|export|import|seed|drain|replay|stream|pars|hash|open|read|listen|watch|onboard)ing
  (?:some|no|any)thing (?:re)?building_(?:the_|an?_)?(?:\\w+_)?(?:image|index|cache|binary|container|bundle)`,
);

/** Durations that are values in a program. */
export const SETTING = anyOf(
  `time-?outs? ttl delays? windows? intervals? limits? cap expiry expiration retention backoff
  cooldown grace buffer timers? lease sleep pause wait gap lag threshold debounce cache trial sessions? videos? soak
  period defaults? deadline latency downtime outage delai_d'attente`,
);

/** Words that name a figure as a forecast of effort. */
export const ESTIMATE = anyOf(`eta estimat(?:es?|ed|ion) est\\. effort sizing ballpark guess timeline time_?frame
  turnaround forecast projection time_(?:needed|required|to_(?:complete|finish|implement|fix)) time_(?:remaining|left)
  (?:expected|projected|remaining|total)_(?:time|duration|completion|work)
  (?:temps|duree|delai|charge)_(?:de_travail_)?(?:estimee?|prevue?|necessaire|restante?)`);

/** The state of work that is over. */
export const DONE = anyOf(`done finished ready complete completed fixed working sorted wrapped_up in_place green
  merged implemented written resolved landed passing yours
  pret(?:e|s|es)? fait termine(?:e|s|es)? fini regle corrige boucle livre`);

/** People other than the assistant. */
export const OTHERS = anyOf(
  `you your they their he she someone somebody anyone whoever admins? operators? users? customers? humans?
  (?:a|the|one)_person developers? engineers? devs team reviewers? maintainers? contributors? contractors? vendor
  newcomers? hires? legal colleagues? votre vos ton equipe utilisateurs? developpeurs? humain`,
);
