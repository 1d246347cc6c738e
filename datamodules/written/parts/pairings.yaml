# Model-written phrases, from which `pairing_lessons.py` puts types and sentences together. They state no facts.
# A verb is given as base/past/participle, as far as those are irregular.
actions:
  lower: {verbs: [cut/cut, slash, reduce, trim, lower, halve, pare], nouns: [cut, reduction, decrease]}
  raise: {verbs: [raise, increase, boost, lift, hike, double], nouns: [rise, increase, hike]}
  end: {verbs: [scrap, eliminate, abolish, axe, drop, end, cancel, terminate], nouns: [elimination, cancellation, abolition]}
  buy: {verbs: [buy/bought, purchase, acquire, snap up], nouns: [purchase, acquisition]}
  sell: {verbs: [sell/sold, offload, auction, sell off/sold off], nouns: [sale, disposal]}
  pause: {verbs: [suspend, halt, freeze/froze/frozen, pause, stop], nouns: [suspension, freeze]}
  start: {verbs: [launch, start, open, begin/began/begun, set up/set up], nouns: [launch, opening, start]}
  close: {verbs: [close, shut/shut, shut down/shut down, seal off], nouns: [closure, shutdown]}
  approve: {verbs: [approve, accept, back, endorse, clear, uphold/upheld], nouns: [approval, acceptance]}
  reject: {verbs: [reject, dismiss, throw out/threw out/thrown out, turn down, block, strike down/struck down], nouns: [rejection, dismissal]}
  sack: {verbs: [dismiss, fire, sack, lay off/laid off, discharge, let go/let go, remove], nouns: [dismissal, firing, removal]}
  hire: {verbs: [hire, recruit, take on/took on/taken on, appoint, sign], nouns: [hiring, recruitment, appointment]}
  recall: {verbs: [recall, withdraw/withdrew/withdrawn, pull, call back], nouns: [recall, withdrawal]}
  release: {verbs: [release, issue, publish, put out/put out], nouns: [release, publication]}
  free: {verbs: [release, free, set free/set free, let go/let go], nouns: [release, freeing]}
  seize: {verbs: [seize, capture, take/took/taken, recover], nouns: [seizure, capture]}
  steal: {verbs: [steal/stole/stolen, take/took/taken, snatch], nouns: [theft]}
  win: {verbs: [win/won, secure, land, take/took/taken, clinch], nouns: [win]}
  lose: {verbs: [lose/lost, forfeit, give up/gave up/given up], nouns: [loss]}
  fire: {verbs: [fire, shoot/shot, launch, discharge, let off/let off], nouns: [firing, discharge]}
  hit: {verbs: [hit/hit, strike/struck, ram, smash into], nouns: [ramming]}
  give: {verbs: [give/gave/given, administer, deliver, hand out, distribute], nouns: [delivery, distribution]}
  ban: {verbs: [ban, outlaw, prohibit, bar], nouns: [ban, prohibition]}
  repair: {verbs: [repair, fix, restore, rebuild/rebuilt], nouns: [repair, restoration]}
  inspect: {verbs: [inspect, examine, check, test, search], nouns: [inspection, examination]}
# `called` is what a description calls such things, `like` has some of them, and `by` who acts on them.
things:
  job: {actions: [lower, end], called: [jobs, positions, part of its workforce], like: [<n> jobs, <n> posts, <n> positions, a tenth of its workforce, hundreds of factory jobs, <n> office roles], by: firm}
  staff: {actions: [sack, hire], called: [employees, workers, staff], like: [<n> workers, <n> employees, dozens of drivers, its cleaners, <n> engineers, most of its staff, <n> people], by: firm}
  coach: {actions: [sack, hire], called: [a coach, a team's manager], like: [head coach <name>, their manager, the assistant coach], by: club}
  rate: {actions: [lower, raise], called: [interest rates, the cost of borrowing], like: [its key rate, borrowing costs, mortgage rates, the benchmark rate, rates], by: bank}
  price: {actions: [lower, raise, pause], called: [prices, what its goods cost], like: [its prices, ticket prices, fares, the price of bread, menu prices], by: firm}
  fee: {actions: [lower, raise, end], called: [fees, a charge for a service], like: [baggage fees, the monthly charge, late fees for <n> clients, delivery charges, its commission], by: firm}
  tax: {actions: [lower, raise, end, pause], called: [a tax, taxes], like: [income tax, fuel duty, the levy on sugar, VAT, property taxes], by: state}
  pay: {actions: [lower, raise, pause], called: [wages, what employees earn], like: [salaries, hourly pay, bonuses, wages for <n> workers, overtime pay], by: firm}
  output: {actions: [lower, raise, pause], called: [production, how much it makes], like: [output, oil production, production of the sedan, daily output], by: firm}
  budget: {actions: [lower, raise, pause, approve], called: [public spending, funding], like: [the defence budget, school funding, spending on roads, aid to farmers], by: state}
  emission: {actions: [lower, raise], called: [pollution, emissions], like: [carbon emissions, its methane leaks, waste discharges, greenhouse gases], by: firm}
  dividend: {actions: [lower, raise, end, pause], called: [its dividend, payments to shareholders], like: [the quarterly dividend, its payout, the share buyback], by: firm}
  flight: {actions: [lower, end, pause, start], called: [flights, a transport service], like: [<n> flights, its Rome route, night trains, the ferry service], by: firm}
  company: {actions: [buy, sell, start], called: [a company, another business], like: [a rival, the software maker, its Dutch subsidiary, a chain of pharmacies, the start-up, <firm>], by: firm}
  home: {actions: [buy, sell, repair, inspect, lose], called: [a home, real estate], like: [a house, the apartment, a farm, a two-bedroom flat, the villa], by: person}
  gun: {actions: [buy, sell, steal, seize, fire, ban], called: [a firearm, a weapon], like: [a handgun, the rifle, two pistols, a shotgun, the revolver, the gun], by: person}
  car: {actions: [buy, sell, steal, hit, repair, inspect], called: [a vehicle, a car], like: [a pickup, the van, a used Honda, an SUV, a parked truck], by: person}
  artwork: {actions: [buy, sell, steal, repair], called: [a work of art], like: [a Monet, the painting, a bronze statue, two sketches], by: person}
  food: {actions: [buy, sell, steal, give], called: [food, something to eat or drink], like: [groceries, a sandwich, some beer, bags of rice, hot meals], by: person}
  drug: {actions: [buy, sell, seize, ban], called: [illegal drugs, narcotics], like: [cocaine, <n> kilos of heroin, marijuana, fentanyl pills], by: police}
  factory: {actions: [start, close, sell, inspect], called: [a factory, an industrial site], like: [its Ohio plant, the mill, a refinery, two assembly plants], by: firm}
  school: {actions: [start, close, inspect, repair], called: [a school, a place of learning], like: [<n> schools, the academy, a college, the kindergarten], by: state}
  road: {actions: [close, repair, inspect], called: [a road, a route for traffic], like: [the highway, Main Street, the bridge, two lanes, the intersection], by: state}
  inquiry: {actions: [start, close, pause, end], called: [an investigation, an inquiry], like: [a murder inquiry, the probe, an internal review, the investigation], by: police}
  talks: {actions: [start, pause, end], called: [negotiations, talks], like: [peace talks, trade negotiations, the dialogue with rebels], by: state}
  lawsuit: {actions: [reject, win, lose, start, end], called: [a legal case, a lawsuit], like: [the suit, the appeal, a claim by <n> former workers, the libel case, the charges], by: court}
  law: {actions: [approve, reject, end], called: [a law, legislation], like: [the bill, an amendment, the housing act, new gun rules], by: state}
  offer: {actions: [approve, reject, raise, recall], called: [an offer, a bid], like: [the takeover bid, a pay offer, the proposal, its tender], by: firm}
  product: {actions: [recall, start, ban, inspect], called: [a product, goods on sale], like: [<n> heaters, a baby seat, its new phone, batches of cheese, the scooters], by: firm}
  envoy: {actions: [recall, sack, hire], called: [a diplomat, its envoy], like: [its ambassador, the consul, the high commissioner], by: state}
  troop: {actions: [recall, hire, lower], called: [soldiers, armed forces], like: [<n> troops, its peacekeepers, two battalions, reservists], by: state}
  report: {actions: [release, reject, recall], called: [a report, official findings], like: [the audit, a study, the autopsy results, crime figures], by: state}
  video: {actions: [release, inspect, seize], called: [a recording, pictures], like: [body camera footage, the video, a photo of the suspect, the tape], by: police}
  album: {actions: [release, sell], called: [music, a record], like: [a new album, the single, a live EP], by: person}
  prisoner: {actions: [free, seize, inspect], called: [a prisoner, a suspect], like: [<n> inmates, the suspect, two detainees, the fugitive], by: police}
  animal: {actions: [free, seize, buy, hit], called: [an animal, wildlife], like: [a deer, <n> turtles, the bear, two horses, a stray dog], by: person}
  patient: {actions: [free, inspect], called: [a patient, someone who is ill], like: [the injured boy, <n> patients, the sick woman], by: clinic}
  town: {actions: [seize, lose], called: [territory, a town], like: [the port city, three villages, the border region, the hills], by: army}
  money: {actions: [steal, seize, win, lose, give], called: [money, cash], like: [$<n>, <n> euros, the cash, a small fortune], by: person}
  election: {actions: [win, lose], called: [an election, a public office], like: [the presidency, the mayoral race, a Senate seat, the runoff], by: person}
  match: {actions: [win, lose, start], called: [a game, a sporting contest], like: [the final, the derby, Sunday's game, the cup], by: club}
  contract: {actions: [win, lose, end, pause], called: [a contract, an order], like: [a defence contract, the supply deal, an order for <n> buses], by: firm}
  missile: {actions: [fire, inspect, buy], called: [a missile, rockets], like: [<n> rockets, a cruise missile, two torpedoes], by: army}
  gas: {actions: [fire, ban], called: [crowd control weapons], like: [rubber bullets, pepper balls, smoke canisters, stun grenades], by: police}
  pedestrian: {actions: [hit], called: [a person on foot], like: [a pedestrian, two children, a jogger, an elderly man], by: person}
  vaccine: {actions: [give, approve, recall], called: [a vaccine, vaccinations], like: [flu jabs, <n> booster doses, the polio vaccine, measles shots], by: clinic}
  care: {actions: [give, pause], called: [emergency care, first aid], like: [CPR, first aid, oxygen, painkillers], by: clinic}
# First what a description calls them.
actors:
  firm: [a company, <firm>, <firm>, <firm>, the carmaker, the retailer, the group, the airline]
  club: [a sports club, United, the Tigers, the club, the home side]
  bank: [a bank, the Reserve Bank, the lender, policymakers, the Fed]
  state: [a government, the government, the council, Portugal, lawmakers, the ministry]
  person: [someone, <name>, <name>, a <n>-year-old man, she, the couple, he]
  police: [an authority, police, officers, deputies, the sheriff's office, agents]
  court: [someone, a federal judge, the court, the tribunal, lawyers]
  clinic: [a health service, doctors, the hospital, nurses, paramedics]
  army: [an armed force, the army, rebels, the navy, militants]
blanks:
  firm: [Alder Foods, Vantor, Brisco Steel, Kestrel Group, Omnia Telecom, Harlow Mills, Siemens, Unilever, Zentra Labs]
  name: [Ann Okoye, Marcus Bell, Ortega, Dana Whitfield, Hayes, Mei Tanaka]
  time: ["", "", "", "[last week](Time)", "on [Tuesday](Time)", "in [March](Time)", "[earlier this year](Time)"]
  place: ["", "", "", "in [Denver](Place)", "in [Spain](Place)", "near [Lagos](Place)"]
  tail: ["", "", "", ", officials said", ", according to a statement", " after months of pressure", ", angering workers and their families", ", a move that surprised analysts", " despite protests by <n> employees", ", <name> told reporters", " as costs kept rising"]
  lead: ["", "", "", "", "according to the report, ", "after a long dispute, ", "witnesses said that ", "<name> confirmed that "]
sentences:
  - <lead><actor> <past> <thing> <place> <time><tail>.
  - <lead><actor> <past> <thing> <time><tail>.
  - <actor> has <done> <thing><tail>.
  - <actor> will <base> <thing> <place><tail>.
  - <actor> plans to <base> <thing><tail>.
  - <actor> did not <base> <thing><tail>.
  - <lead><thing> had been <done> <place> <time><tail>.
  - <thing> could be <done> by <actor><tail>.
  - the <noun> of <thing> by <actor> was reported widely<tail>.
  - <name> criticised the <noun> of <thing> <place>.
