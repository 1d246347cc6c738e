# What happens to companies. Copy this file and change it to suit your text.
Layoff:
  description: An employer dismisses some of its staff.
  roles:
    employer: who dismisses them
    jobs: {description: how many jobs go, type: number}
  examples:
    - "[Acme](employer) [cut] [300](jobs) jobs [in Leeds](Place) [on Monday](Time)."
    - "[The carmaker](employer) will [lay off] [2,000 workers](jobs)."
    - "[The mill](employer) [laid off] [75 employees](jobs) [last week](Time)."
    - "The [layoffs] at [Corvid Bank](employer) affect [about 450 people](jobs)."
    - "[Forty staff](jobs) were made [redundant] by [the publisher](employer)."
    - "[The airline](employer) is [eliminating] [1,100 positions](jobs)."
  not:
    - The government [cut] taxes.
    - The team was [eliminated] in the first round.
    - The minister [dismissed] the report as false.
    - The chain plans to [recruit] 500 staff.
    - The storm [cut off] the village.
    - The tenant can [terminate] the contract.

Acquisition:
  description: A company buys another company or merges with it.
  roles:
    buyer: which company buys
    acquired: which company is bought
    price: {description: how much is paid, type: money}
  examples:
    - "[Acme](buyer) [bought] [its rival Brill](acquired) for [$2.1 billion](price)."
    - "[The start-up](acquired) was [acquired] by [Corvid Systems](buyer) [last year](Time)."
    - "Regulators approved [Dunmore's](buyer) [£600m](price) [takeover] of [the brewer](acquired)."
    - "[Eastgate](buyer) will [merge] with [Fenwick Steel](acquired)."
    - "The [acquisition] of [the chip maker](acquired) cost [€90 million](price)."
  not:
    - She [bought] a house by the sea.
    - The army's [takeover] ended civilian rule.
    - The airline [bought] twenty new jets.
    - Children [acquire] language quickly.
    - The museum [purchased] a painting.

Bankruptcy:
  description: A company cannot pay its debts, and files for bankruptcy or is wound up.
  roles:
    company: which company fails
    debt: {description: how much it owes, type: money}
  examples:
    - "[The retailer](company) filed for [bankruptcy] [on Friday](Time) with debts of [$800 million](debt)."
    - "[Brill Airways](company) [collapsed], owing [£40m](debt)."
    - "[The builder](company) has gone into [administration]."
    - "A court ordered the [liquidation] of [Corvid Bank](company)."
  not:
    - The roof [collapsed] under the snow.
    - The [administration] announced a new policy.
    - The firm reported a [loss] for the quarter.
    - A block of flats [collapsed] on Tuesday.
    - The city's [administration] moved to new offices.

ProductRecall:
  description: A maker or seller calls back a product because it is faulty or unsafe.
  roles:
    company: who recalls it
    product: what is recalled
    units: {description: how many items are recalled, type: number}
    defect: what is wrong with it
  examples:
    - "[Acme](company) [recalled] [90,000](units) [cars](product) over [faulty brakes](defect)."
    - "The [recall] covers [1.2 million](units) [phone chargers](product) that [can overheat](defect)."
    - "[The grocer](company) [pulled] [its smoked salmon](product) from shelves because of [listeria](defect)."
  not:
    - Spain [recalled] its envoy from the capital.
    - She [recalled] her first day at school.
    - The striker was [recalled] to the squad.
    - He [recalled] buying a toy car as a boy.
    - The broken parts were [replaced].
    - I [purchased] a van from the dealer.
    - Customers may not [resell] the tickets.

Funding:
  description: A start-up or other company raises capital from private investors.
  roles:
    company: which company raises the money
    investor: who provides it
    amount: {description: how much is raised, type: money}
  examples:
    - "[Brill](company) [raised] [$40 million](amount) from [Eastgate Capital](investor)."
    - "[The pension fund](investor) [invested] [€15m](amount) in [the battery maker](company)."
    - "[The start-up](company) closed a [£5 million](amount) [funding round] led by [Dunmore](investor)."
  not:
    - The central bank [raised] interest rates.
    - The concert [raised] $20,000 for charity.
    - Residents [raised] concerns about noise.
    - Congress refused [funding] for the bridge.
    - The school is [funded] by the state.
    - Governments pledged [funds] for the refugees.
    - The council has no [funds] for repairs.
    - Volunteers [raised funds] for the hospice.
    - The firm made a [donation] of $1 million to the appeal.
    - The stadium was [financed] by taxes.
    - The budget cuts [funding] for the arts.

Fine:
  description: A regulator or court orders a company to pay a penalty.
  roles:
    authority: who imposes it
    company: who must pay
    amount: {description: how much must be paid, type: money}
    offence: what it is for
  examples:
    - "[The regulator](authority) [fined] [Corvid Bank](company) [£28 million](amount) for [misleading savers](offence)."
    - "[Acme](company) must pay a [$5m](amount) [penalty] over [the oil spill](offence)."
    - "[The commission](authority) imposed a [fine] of [€1.1 billion](amount) on [the chip maker](company)."
  not:
    - He scored a late [penalty].
    - The weather was [fine] all week.
    - The firm [paid] a dividend of $2 a share.
    - The judge [sentenced] him to six years in prison.
    - Murder carries the death [penalty].
    - Washington imposed [sanctions] on the regime.
    - The publisher is being [sued] for libel.
    - The crime is [punishable] by jail.
    - The family wants [punishment] for the killers.

Departure:
  description: A business executive, such as a company's chief, resigns or is removed.
  roles:
    person: who leaves
    position: which post they leave
    company: which company they leave
  examples:
    - "[Ann Lee](person) [resigned] as [chief executive](position) of [Acme](company) [on Monday](Time)."
    - "[Brill's](company) [chairman](position), [Tom Okoro](person), will [step down] in June."
    - "[The retailer](company) announced the [resignation] of [its CEO](person, position)."
    - "[The bank](company) [ousted] [its finance director](person, position)."
  not:
    - The prime minister [resigned] after the vote.
    - Ida Roth [resigned] as mayor on Friday.
    - The senator's [resignation] forced a by-election.
    - Protesters demanded the president's [resignation].
    - The governor [stepped down] after the protests.
    - The minister [resigned] from the cabinet.
    - The party's leader [quit] after the election.
    - The army [ousted] the president.
    - The train's [departure] was delayed.
    - The firm [appointed] a new chief executive.
