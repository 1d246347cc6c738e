# An analyst's schema, for speed and for false events. The training data has types like the first eight.
Layoff:
  description: An employer dismisses some of its staff.
  roles:
    employer: who dismisses them
    jobs: {description: how many jobs go, type: number}
  examples:
    - "[Acme](employer) [cut] [300](jobs) jobs."
    - "[The bank](employer) will [lay off] [2,000](jobs) workers."
    - "[Forty](jobs) people were [dismissed] by [the hotel](employer)."
  not: [The bank cut its rate.]
ProductRecall:
  description: A company asks for a faulty product to be returned.
  roles: {company: who recalls it, product: what is recalled}
  examples: ["[Ford](company) [recalled] [its new vans](product).", "The [recall] affects [frozen peas](product)."]
Bankruptcy:
  description: A company can no longer pay its debts.
  roles: {company: which company fails}
  examples: ["[The chain](company) filed for [bankruptcy].", "[The builder](company) became [insolvent] in May."]
Strike:
  description: Workers refuse to work.
  roles: {workers: who stops work, demand: what they ask for}
  examples: ["[Pilots](workers) went on [strike] over [pay](demand).", "[Miners](workers) [walked out] on Monday."]
Earthquake:
  description: An earthquake shakes a region.
  roles:
    killed: {description: how many people die, type: number}
  examples: ["An [earthquake] in [Peru](Place) killed [nine people](killed)."]
Flood:
  description: A river or the sea floods the land.
  roles:
    killed: {description: how many people die, type: number}
  examples: ["[Floods] have left [twelve](killed) dead.", "The valley was [inundated] after the dam burst."]
Election:
  description: Someone is elected to public office.
  roles: {winner: who is elected, office: to which office}
  examples: ["[She](winner) was [elected] [governor](office).", "[The liberals](winner) won the [election]."]
Sanctions:
  description: A government imposes sanctions.
  roles: {government: who imposes them, target: on whom}
  examples: ["[Japan](government) put [sanctions] on [two banks](target)."]
Acquisition:
  description: One company buys another.
  roles:
    buyer: who buys
    target: which company is bought
    price: {description: what is paid, type: money}
  examples:
    - "[Cisco](buyer) [acquired] [Splunk](target) for [$28 billion](price)."
    - "The [takeover] of [the brewer](target) is complete."
    - "[A Swiss group](buyer) has [bought] [the insurer](target)."
  not: [He bought a car.]
Vaccination:
  description: People are vaccinated against a disease.
  roles: {people: who is vaccinated, disease: against what}
  examples: ["[Most children](people) were [vaccinated] against [measles](disease)."]
