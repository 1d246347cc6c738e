# Model-written phrases, from which `casualty_lessons.py` puts sentences together. They state no facts.
calamities:
  Avalanche: {description: Snow slides down a mountain., noun: [avalanche, snowslide, slide], struck: [swept down, buried a camp, hit a ski run]}
  House fire: {description: A building burns., noun: [fire, blaze, inferno], struck: [broke out, tore through a hostel, gutted a flat]}
  Derailment: {description: A train leaves its rails., noun: [derailment, accident, wreck], struck: [closed the line, happened]}
  Tornado: {description: A whirlwind strikes., noun: [tornado, twister, storm], struck: [touched down, flattened a school, struck]}
  Mine accident: {description: Something goes wrong in a mine., noun: [accident, cave-in, disaster, blast], struck: [occurred, trapped a shift]}
  Gas leak: {description: Gas escapes and harms people., noun: [leak, incident, explosion], struck: [began, was reported]}
  Crush: {description: A crowd presses people together., noun: [crush, stampede, panic], struck: [began, broke out at a festival]}
  Capsizing: {description: A boat turns over., noun: [capsizing, sinking, tragedy], struck: [happened, took place]}
  Quake: {description: The ground shakes., noun: [quake, earthquake, tremor], struck: [struck, shook the coast, toppled houses]}
  Brawl: {description: Several people fight., noun: [brawl, fight, melee, violence, incident], struck: [broke out, erupted at a party], did: [beaten, punched, kicked], does: [beat, punched, kicked]}
  Knifing: {description: Someone uses a knife on people., noun: [stabbing, knifing, rampage, incident], struck: [happened, was reported], did: [stabbed, knifed, slashed], does: [stabbed, knifed, slashed]}
  Hit and run: {description: A driver runs people down and flees., noun: [hit-and-run, incident], struck: [happened, occurred], did: [struck, hit, rammed], does: [struck, hit, rammed]}
  Poisoning: {description: People are given poison., noun: [poisoning, poisonings], struck: [came to light, took place], did: [poisoned, drugged], does: [poisoned, drugged]}
  Mugging: {description: Someone is robbed by force., noun: [mugging, robbery, holdup, raid], struck: [took place, went wrong], did: [mugged, robbed, clubbed], does: [mugged, robbed, clubbed]}
roles:
  dead:
    names: [killed, killed, dead, deaths, fatalities, death toll, number killed, lives lost]
    descriptions: [how many people are killed, how many people die, the number of deaths, how many died, people who lose their lives, the number of people killed]
  hurt:
    names: [injured, injured, wounded, hurt, injuries, number injured]
    descriptions: [how many people are injured, how many people are wounded and survive, how many are hurt, the number of people wounded, people harmed but not killed, how many people are hurt but survive]
  missing:
    names: [missing, unaccounted for]
    descriptions: [how many people are missing, how many have not been found]
  moved:
    names: [evacuated, displaced]
    descriptions: [how many must leave their homes, how many people are evacuated]
  victim:
    names: [victim, victims, casualty]
    descriptions: [who is harmed, who comes to harm, the people who suffer it]
  offender:
    names: [offender, culprit, suspect, assailant]
    descriptions: [who does it, who is to blame, the person who harms them]
phrases:
  number: [two, two, three, three, four, five, six, seven, eight, nine, ten, eleven, twelve, a dozen, <n>, <n>, <n>, at least <n>, at least three, more than <n>, about <n>, several, dozens of]
  bare: [two, three, four, five, six, seven, eight, nine, ten, <n>, <n>, at least <n>, dozens, scores]
  people: [people, people, people, people, men, women, children, workers, residents, teenagers, students, tourists, passengers, officers, teens]
  person: [man, man, woman, boy, girl, teenager, child, student, farmer, driver, police officer, bystander, toddler, teen]
  name: [Ann Okoye, Marcus Bell, Luis Ortega, Dana Whitfield, Tyrone Hayes, Mei Tanaka, Peter Novak, Jamal Carter, Rosa Lind, Kevin Doyle Jr.]
  single: [a <person>, a <person>, one <person>, one person, a <n>-year-old <person>, a <n>-year-old <person>, a local <person>, the <person>, the victim, <name>, <n>-year-old <name>]
  # FATE becomes the roles of those who meet it.
  many: ["[<number> <people>](FATE)", "[<number> <people>](FATE)", "[<number> <people>](FATE)", "[<bare>](FATE)", "[a <person> and a <person>](FATE)", "[two <people> and a <person>](FATE)"]
  one: ["[<single>](FATE)", "[<single>](FATE)", "[<single>](FATE)", "[<name>](FATE), <n>,"]
  others: ["[<number> others](FATE)", "[<bare>](FATE)", "[<bare> more](FATE)", "[another <n>](FATE)", "[<number> <people>](FATE)", "[<number> other <people>](FATE)"]
  another: ["[another](FATE)", "[a second <person>](FATE)", "[another <person>](FATE)", "[a third](FATE)", "[one](FATE)", "[his brother](FATE)", "[her friend](FATE)", "[<single>](FATE)"]
  he: ["[he](FATE)", "[she](FATE)", "[the victim](FATE)"]
  were:
    dead: [were killed, were killed, died, died, have died, are dead, lost their lives, perished, were found dead, were pronounced dead, were fatally injured, were fatally wounded, died of their injuries, were slain]
    hurt: [were injured, were injured, were wounded, were hurt, were hurt, suffered injuries, were taken to hospital, were hospitalized, are in critical condition, were seriously injured, were treated for burns, were critically wounded]
    missing: [are missing, are unaccounted for, went missing]
    moved: [were evacuated, were left homeless, fled their homes]
  was:
    dead: [was killed, was killed, died, has died, is dead, was found dead, was pronounced dead at the scene, died at a hospital, was fatally wounded, later died of his wounds, did not survive, succumbed to her injuries, was taken to a hospital and died there]
    hurt: [was injured, was wounded, was hurt, was taken to a hospital, is in critical condition, is in stable condition, is recovering, suffered non-life-threatening injuries, is expected to survive, was hospitalized, was grazed, survived with a leg wound, is fighting for his life, was treated and released]
    missing: [is missing, has not been found]
    moved: [was evacuated, was left homeless]
  state: {dead: [dead, dead, killed], hurt: [injured, wounded, hurt, hospitalized, critically injured, in hospital], missing: [missing], moved: [homeless, displaced]}
  verbed: {dead: [killed, killed, claimed the lives of, took the lives of], hurt: [injured, wounded, hurt, hospitalized, seriously injured], missing: [swept away], moved: [displaced]}
  verbing: {dead: [killing], hurt: [injuring, wounding, hurting, critically injuring], missing: [sweeping away], moved: [displacing]}
  toll:
    dead: ["the death toll rose to [<n>](dead)", "there were [<n>](dead) fatalities", "officials confirmed [<bare>](dead) deaths", "[no one](dead) was killed", "[nobody](dead) died", "[<n> bodies](dead) were recovered", "there were [no deaths](dead)"]
    hurt: ["the number of injured rose to [<n>](hurt)", "[no injuries](hurt) were reported", "[no one](hurt) was hurt", "[nobody](hurt) was injured", "hospitals reported [<n>](hurt) injuries"]
    missing: ["rescuers are looking for [<n> people](missing)"]
    moved: ["shelters took in [<n> people](moved)"]
  ending:
    dead: [to death, and killed, and killed, and later died, and died at the scene, and was pronounced dead at a hospital]
    hurt: [and wounded, and injured, in the leg, in the arm and is expected to recover, and taken to a hospital, and is in critical condition, but survived]
    missing: [and is now missing]
    moved: [and had to be evacuated]
  town: [Dayton, Lagos, Porto, Fresno, the city centre, northern Peru, Leeds, a village, a parking lot, Mobile, the east side, an apartment complex]
  day: [Monday, Tuesday night, Friday, early Sunday, Saturday morning, last week, overnight, Thursday afternoon]
  place: ["", "", "in [<town>](Place)", "near [<town>](Place)"]
  time: ["", "", "[<day>](Time)", "on [Wednesday](Time)", "at about [<n> p.m.](Time)"]
  said: ["", "", "", ", police said", ", officials said on Monday", ", according to two witnesses", ", and <bare> people were arrested", ", and <bare> cars were damaged", ", <name> told reporters"]
  event: ["the [<noun>] <place> <time>", "a [<noun>] <place> <time>", "the [<noun>]", "a [<noun>] <time> <place>"]
  culprit: ["[a <person>](offender)", "[two men](offender)", "[a masked man](offender)", "[his neighbor](offender)", "[<name>](offender)", "[the suspect](offender)", "[someone](offender)"]
  first: [<many1> <were1>, <one1> <was1>]
  second: [<others2> <were2>, <another2> <was2>, <others2> <state2>]
  sentence:
    - <first> in <event> <said>.
    - <first> after <event> <said>.
    - <first> and <second> in <event> <said>.
    - <first> and <second> in <event>.
    - <first> and <second> when <event> <struck> <said>.
    - <first> in <event>, and <second>.
    - <first> in <event>, while <others2> <were2>.
    - police say <first> and <second> following <event>.
    - <event> <verbed1> <many1> <said>.
    - <event> <verbed1> <one1> and <verbed2> <others2>.
    - <event> <verbed1> <many1> and left <others2> <state2> <said>.
    - <event> left <many1> <state1> and <others2> <state2> <said>.
    - <event> left <one1> <state1> and <another2> <state2>.
    - police are investigating <event> that left <one1> <state1>.
    - <name> was charged over <event> that <verbed1> <many1> and <verbed2> <another2>.
    - <event> <struck>, <verbing1> <many1> <said>.
    - <event> <struck>, <verbing1> <one1> and <verbing2> <others2>.
    - <many1> <state1>, <others2> <state2> in [<town>](Place) [<noun>]
    - <one1> <state1> in [<town>](Place) [<noun>]
    - <toll1> after <event> <said>.
    - <first> in <event>, but <toll2>.
    - <many1>, including two children, <were1> in <event>.
    - <event> <struck> <said>. <first>.
    - <event> <struck>. <first> and <second> <said>.
    - <first> <said>. <event> <struck>.
    - <number> <people> saw <event> <said>.
    - <name>, <n>, said that <number> <people> had called for help after <event>.
  assault:
    - <one1> was [<did>] <ending1> <place> <time> <said>.
    - <one1> was [<did>] <ending1> by <culprit> <place>.
    - <one1> <was1> after being [<did>] <place> <time> <said>.
    - <one1> <was1> after <culprit> [<does>] him <place>.
    - <one1> was [<did>] <ending1> <time>, and <second>.
    - "[<single>](dead, victim) was fatally [<did>] <place> <time> <said>."
    - "<culprit> [<does>] and killed [<single>](dead, victim) <place> <time>."
    - "<culprit> [<does>] and wounded [<number> <people>](hurt, victim) <place> <said>."
    - "[<number> <people>](hurt, victim) were [<did>] <place> <time> <said>."
    - "<culprit> [<does>] [a group](victim) <place>, <verbing1> <many1> and <verbing2> <another2>."
    - "[<number> <people>](victim) were [<did>] <time>, [one](dead) of them fatally."
    - "[<single>](victim) was [<did>] <place> <time>. <he1> <was1>."
