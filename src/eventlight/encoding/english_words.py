"""The English words by which sentence ends are told, in lower case and without their final stop."""


def _words(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


# These come before a name. Those that are words too, such as "rep", count only with a capital.
TITLES = _words(
    "mr mrs ms mx dr drs prof profs messrs mme mlle rev revd fr msgr hon rt sen sens rep reps gov govs pres amb atty "
    "sec secy supt insp det const cllr comm commr asst assoc gen gens lt lieut col maj capt cpt cmdr cdr comdr adm "
    "brig sgt sgts cpl pvt pte pfc spc spec ens flt sqn ldr wg ofc dep st ste sts mt ft pt engr "
    "ch ald coun treas dir exec adv mgr sta br cong assemb lcpl ssgt"
)
# These need something after them.
LEADING = _words("e.g i.e eg ie cf viz vs v approx appr ca incl excl esp abt attn p.s a.k.a aka")
# These are abbreviations before a number.
NUMBERED = _words(
    "no nos nr fig figs vol vols p pp pg art ch chap sect para eq ref tel ext est min max op rs rm apt rte hwy ver c b "
    "d r jan feb mar apr jun jul aug sep sept oct nov dec mon tue tues wed thu thur thurs fri sat sun"
)
COUNTRIES = _words("u.s u.s.a u.k u.n e.u u.a.e u.s.s.r")
# These may end a sentence or not. Other capitals with stops are taken for a person's initials.
ABBREVIATIONS = COUNTRIES | _words(
    "a.m p.m d.c n.y n.j n.c s.c n.d s.d n.h n.m r.i b.c a.d l.a s.a n.v l.p l.l.c m.d "
    "inc corp co cos ltd plc llc pty bros assn dept univ govt intl natl mfg jr sr esq ave blvd rd sq etc al ed eds "
    "ft lb lbs oz hr hrs yr yrs mins misc jan feb apr aug sep sept oct nov dec tues thurs fri "
    "ala ariz calif colo conn fla ga ind kan kans ky md mich minn mont neb nev okla tenn tex va vt wis wyo ont"
)
# These are states only after a place's comma: "Peoria, Ill." but "he fell ill."
STATES = _words("ark del id ill la mass miss mo ore pa wash")
# Before these, a capital letter is a label and no initial: "World War I."
LABELLED = _words("war plan vitamin group class type grade category hepatitis appendix exhibit series terminal block")
PREPOSITIONS = _words(
    "about across after against among around at before between by during for from in inside into near of on outside "
    "since through throughout to toward towards under until upon via with within without"
)
# No sentence ends with one of these.
UNFINISHED = PREPOSITIONS - {"in", "on", "about"} | _words(
    "a an the and or but nor than that as its his their our my your whose which who is are was were be been has have "
    "had said says named including"
)
# With a capital, these start a sentence, since no name does.
STARTERS = (PREPOSITIONS - {"of", "under"}) | _words(
    "a an the this that these those there here he she it they we you his her its their our my your but and or so yet "
    "however meanwhile also then now later earlier still instead although though while when where what who why how "
    "which if as because despite according some many most several both all each no not none nobody other others "
    "another such one two three four five six seven eight nine ten eleven twelve twenty "
    "dozens hundreds thousands last more mr mrs ms dr please thanks thank is are "
    "was were do does did can could would should let once only even today yesterday"
)
# News often starts a sentence with one of these.
SUBJECTS = _words("police people men women children staff security emergency rescue local fire")
# After "U.S." or "Inc.", these go on with the same name or phrase.
NAME_PARTS = TITLES | _words(
    "senate house congress government administration parliament army navy military marines marine forces corps embassy "
    "consulate mission treasury capitol constitution census mint court courts marshals marshal customs immigration "
    "department state defense defence justice labor commerce agriculture energy interior intelligence border postal "
    "open championship championships olympic olympics cup masters news steel airways airlines bank bancorp dollar "
    "dollars president presidents secretary senator senators representative representatives congressman congresswoman "
    "ambassador attorney attorneys judge envoy chairman chairwoman chief director commissioner minister general "
    "council assembly charter convention commission office agency committee code route highway interstate states "
    "midwest northeast northwest southeast southwest south west east north pacific gulf territories republicans "
    "democrats muslims jews christians catholics internet times lakers embassies consulates marshall "
    "islands"
)
TIMES = _words(
    "monday tuesday wednesday thursday friday saturday sunday january february march april may june july august "
    "september october november december eastern central pacific mountain et ct pt est edt cst cdt mst mdt pst pdt "
    "gmt utc bst cet cest aest aedt local jan feb aug sept oct nov dec"
)
SPEECH = _words("said says asked asks shouted yelled cried replied added wrote told exclaimed screamed tweeted")
IRREGULAR_PASTS = SPEECH | _words("went were was had have has took left fled came began made found held saw met fell")
