# Model-written training data for the schema model. The sentences are made up, and state no facts.
Wedding:
  description: Two people get married.
  roles:
    spouses: who marries
    guests: {description: how many attend, type: number}
    officiant: who conducts it
  examples:
    - "[Prince Harry](spouses) [married] [Meghan Markle](spouses) at [Windsor](Place) in [May 2018](Time) before [600 guests](guests)."
    - "[The couple](spouses) [tied the knot] in [Las Vegas](Place) on [Saturday](Time)."
    - "[Their](spouses) [wedding] was conducted by [the bishop](officiant)."
    - "[She](spouses) [wed] [a Danish architect](spouses) [two years later](Time)."
  not:
    - The design marries form and function.
    - The wedding dress is in a museum.
Divorce:
  description: A marriage is ended.
  roles:
    couple: who splits up
    payout: {description: what one pays the other, type: money}
  examples:
    - "[Bill and Melinda Gates](couple) [divorced] in [2021](Time) after 27 years."
    - "[The actress](couple) has filed for [divorce] from [her husband](couple) in [Los Angeles](Place)."
    - "[They](couple) [separated] [last summer](Time)."
    - "[The sheikh](couple)'s [divorce] was settled on Tuesday. He must pay [£554 million](payout)."
  not:
    - The plan is divorced from reality.
    - A fence separated the two fields.
Birth:
  description: A child or animal is born.
  roles:
    mother: who gives birth
    baby: who is born
    weight: {description: how heavy the baby is, type: number}
  examples:
    - "[The duchess](mother) [gave birth] to [a son](baby) in [London](Place) on [Monday](Time)."
    - "[Twin pandas](baby) were [born] at [Berlin Zoo](Place) in [August](Time)."
    - "[She](mother) [delivered] [a healthy girl](baby) weighing [3.4](weight) kg."
    - "The [birth] of [their first child](baby) was announced online."
  not:
    - The idea was born in a pub.
    - He delivered a speech.
Award:
  description: A prize is given.
  roles:
    winner: who gets the prize
    prize: which prize
    work: what it is for
    giver: who gives it
    money: {description: the prize money, type: money}
  examples:
    - "[Han Kang](winner) [won] [the Nobel Prize in Literature](prize) on [Thursday](Time)."
    - "[The jury](giver) [awarded] [the Palme d'Or](prize) to [Justine Triet](winner) for [Anatomy of a Fall](work)."
    - "[Three chemists](winner) were [honoured] for [their work on batteries](work). They will share [$900,000](money)."
    - "[The nurse](winner) [received] [a medal for bravery](prize) from [the king](giver) at [Buckingham Palace](Place)."
    - "[Best album](prize) [went] to [Taylor Swift](winner)."
    - "[Katalin Kariko](winner), a Hungarian biochemist long ignored by her peers, was [named] winner of [the Lasker Award](prize) in [New York](Place) on [Friday](Time)."
  not:
    - The court awarded him damages.
    - She received a letter.
    - The firm honoured the contract.
MatchResult:
  description: One side beats another in a sports match.
  roles:
    winner: who wins
    loser: who loses
    score: the result
    competition: the tournament
  examples:
    - "[Spain](winner) [beat] [England](loser) [2-1](score) in [Berlin](Place) on [Sunday](Time) to take [the European Championship](competition)."
    - "[Djokovic](loser) was [knocked out] of [the US Open](competition) by [Alexei Popyrin](winner)."
    - "[The Lakers](loser) [lost] [118-104](score) to [Denver](winner) [last night](Time)."
    - "[India](winner)'s [victory] over [Australia](loser) levelled the series."
    - "[Leeds](winner) [thrashed] [Cardiff](loser) at [Elland Road](Place). It finished [7-0](score)."
    - "It was [the champions](loser)' first [defeat] of [the season](Time)."
    - "[Manchester City](winner), who had not won in five games, came from behind to [edge] [Chelsea](loser) [3-2](score) in [the FA Cup](competition) on [Saturday](Time)."
  not:
    - Profits beat expectations.
    - He was beaten by guards.
    - The bill's defeat embarrassed the government.
    - The two teams meet again in Madrid next week.
Goal:
  description: A player scores.
  roles:
    scorer: who scores
    minute: {description: in which minute, type: number}
    assist: who sets it up
    opponent: the team that concedes
  examples:
    - "[Salah](scorer) [scored] in the [54th](minute) minute from a pass by [Nunez](assist)."
    - "[Kerr](scorer) [headed] the winner against [France](opponent)."
    - "[Messi](scorer)'s [goal] came after [23](minute) minutes."
    - "[The substitute](scorer) [equalised] in [stoppage time](Time)."
  not:
    - Our goal is to halve emissions.
    - She scored 90 percent in the exam.
    - He headed home after work.
PlayerTransfer:
  description: An athlete moves to another club.
  roles:
    player: who moves
    from_club: the club that they leave
    to_club: the club that they join
    fee: {description: the transfer fee, type: money}
  examples:
    - "[Real Madrid](to_club) [signed] [Jude Bellingham](player) from [Dortmund](from_club) for [€103 million](fee) in [June](Time)."
    - "[The pitcher](player) was [traded] to [the Yankees](to_club) by [Oakland](from_club)."
    - "[Rice](player) completed his [£105m](fee) [move] to [Arsenal](to_club) on [Saturday](Time)."
    - "[Kane](player) has [joined] [Bayern](to_club). [Tottenham](from_club) will receive [about £86 million](fee)."
  not:
    - The president signed the order.
    - The shares traded at $40.
    - She joined the queue.
Suspension:
  description: An athlete or member is barred for a time as a punishment.
  roles:
    body: who punishes
    person: who is barred
    length: for how long
    offence: what they did
  examples:
    - "[The federation](body) [banned] [the sprinter](person) for [four years](length) for [doping](offence)."
    - "[Suarez](person) was [suspended] for [nine matches](length) by [FIFA](body)."
    - "[The MP](person) faces a [30-day](length) [suspension] for [breaking lobbying rules](offence)."
    - "[Two riders](person) were [disqualified] on [Sunday](Time)."
  not:
    - The car's suspension is stiff.
    - Flights were suspended.
    - The city banned fireworks.
RecordBroken:
  description: Someone sets a new best mark.
  roles:
    holder: who sets the record
    discipline: in what
    mark: the new record
    previous holder: whose record falls
  examples:
    - "[Duplantis](holder) [broke] the [pole vault](discipline) world record with [6.25 metres](mark) in [Paris](Place)."
    - "[Kiptum](holder) [set] a [marathon](discipline) record of [2:00:35](mark) on [Sunday](Time)."
    - "[James](holder) [surpassed] [Kareem Abdul-Jabbar](previous holder) as the top scorer in [February](Time)."
    - "[She](holder) [smashed] the old mark held by [Sarah Sjostrom](previous holder)."
  not:
    - He broke his arm.
    - The band set a date to record an album.
Concert:
  description: Musicians perform before an audience.
  roles:
    performer: who plays
    audience: {description: how many listen, type: number}
    venue: {description: the hall or ground, type: place}
  examples:
    - "[Madonna](performer) [performed] for [1.6 million people](audience) on [Copacabana beach](venue) on [Saturday](Time)."
    - "[The orchestra](performer) will [play] at [Carnegie Hall](venue) in [May](Time)."
    - "[Oasis](performer)'s first [gig] in 16 years drew [74,000 fans](audience)."
    - "[She](performer) [sang] at [the Royal Albert Hall](venue) [last night](Time)."
  not:
    - Surgeons performed the operation.
    - The fund performed badly.
    - Children play in the street.
Publication:
  description: A book, report or album comes out.
  roles:
    author: who wrote or made it
    title: what comes out
    publisher: who brings it out
    copies: {description: how many are printed or sold, type: number}
  examples:
    - "[Penguin](publisher) [published] [Spare](title), by [Prince Harry](author), in [January](Time)."
    - "[Her](author) [second novel](title) [came out] in [2019](Time) and sold [two million](copies) copies."
    - "[The band](author) will [release] [a new album](title) on [Friday](Time)."
    - "The [publication] of [the report](title) by [the UN](publisher) was delayed."
  not:
    - The sun came out at noon.
    - He was released on bail.
Auction:
  description: Something is sold to the highest bidder.
  roles:
    lot: what is sold
    house: who runs the sale
    hammer price: {description: what it fetches, type: money}
    bidder: who buys it
  examples:
    - "[A Klimt portrait](lot) [fetched] [£85.3 million](hammer price) at [Sotheby's](house) on [Tuesday](Time)."
    - "[Christie's](house) will [auction] [the singer's guitars](lot) in [New York](Place)."
    - "[The manuscript](lot) [went under the hammer] for [$30m](hammer price). The buyer was [Bill Gates](bidder)."
    - "[An anonymous collector](bidder) paid [€2 million](hammer price) at the [auction]."
  not:
    - The dog fetched the stick.
Graduation:
  description: A student completes a course of study.
  roles:
    graduate: who finishes
    school: where they studied
    degree: what they earn
  examples:
    - "[She](graduate) [graduated] from [Yale](school) in [1998](Time) with [a degree in history](degree)."
    - "[Okafor](graduate) [earned] [his doctorate](degree) at [the University of Lagos](school)."
    - "[Some 400 cadets](graduate) attended their [graduation] on [Friday](Time)."
    - "[He](graduate) [completed] [an MBA](degree) at [Insead](school)."
  not:
    - He earned $50,000 last year.
    - The tax is graduated by income.
RocketLaunch:
  description: A spacecraft is sent into space.
  roles:
    operator: who launches it
    craft: the rocket or payload
    destination: where it is going
    crew: {description: how many people are on board, type: number}
  examples:
    - "[SpaceX](operator) [launched] [four astronauts](crew) to [the space station](destination) from [Florida](Place) on [Sunday](Time)."
    - "[Chandrayaan-3](craft) [lifted off] [at 2:35 pm](Time), bound for [the Moon](destination)."
    - "The [launch] of [Ariane 6](craft) was put off by [the European Space Agency](operator)."
    - "[China](operator) [sent] [a weather satellite](craft) into [orbit](destination)."
    - "[The Soyuz](craft) [blasted off] from [Baikonur](Place). It carries [three cosmonauts](crew)."
    - "After two delays caused by high winds, [Rocket Lab](operator) [lofted] [five small satellites](craft) from [New Zealand](Place) [early on Monday](Time)."
  not:
    - The firm launched a new phone.
    - Police launched an appeal for witnesses.
Discovery:
  description: Something old or unknown is found.
  roles:
    finder: who finds it
    find: what is found
    age: how old it is
  examples:
    - "[Archaeologists](finder) have [unearthed] [a 2,000-year-old mosaic](find) in [Rome](Place)."
    - "[A new species of frog](find) was [discovered] in [Ecuador](Place) by [a team from Quito](finder)."
    - "The [discovery] of [the wreck](find) in [2022](Time) ended a long search."
    - "[A farmer](finder) [stumbled upon] [a hoard of coins](find). They date from [the ninth century](age)."
    - "[Astronomers](finder) [detected] [water vapour](find) on the planet."
    - "Writing in Nature, [the researchers](finder) say they [identified] [the fossil jaw](find), which is [2.8 million years old](age), in [Ethiopia](Place)."
  not:
    - The jury found him guilty.
    - I found the film dull.
Eviction:
  description: Tenants are made to leave their home.
  roles:
    landlord: who makes them leave
    tenant: who must leave
    property: the home
    arrears: {description: how much rent is owed, type: money}
  examples:
    - "[The housing association](landlord) [evicted] [a mother of three](tenant) from [her flat](property) over [£2,000](arrears) in unpaid rent."
    - "[Hundreds of squatters](tenant) were [turned out] of [the tower](property) on [Monday](Time)."
    - "[The family](tenant) is fighting [eviction] by [a private equity firm](landlord)."
    - "[Bailiffs](landlord) [removed] [the couple](tenant) from [the farm](property)."
  not:
    - It turned out to be a hoax.
    - She removed her coat.
Construction:
  description: A building, road or other structure is built.
  roles:
    builder: who builds
    project: what is built
    budget: {description: what it costs, type: money}
    completion: {description: when it will be ready, type: date}
  examples:
    - "[Intel](builder) is [building] [two chip plants](project) in [Ohio](Place) at a cost of [$20 billion](budget)."
    - "[Construction] of [the tunnel](project) began in [2020](Time) and should end in [2029](completion)."
    - "[The temple](project) was [erected] by [a Khmer king](builder) in [the 12th century](Time)."
    - "[The city](builder) plans to [put up] [5,000 homes](project). They are to be finished by [2027](completion)."
    - "[A consortium led by Vinci](builder), which won the tender in 2019, has begun [laying] [the 200 km pipeline](project) across [northern Peru](Place)."
  not:
    - The building has ten floors.
    - Pressure is building on the minister.
Relocation:
  description: An organisation moves its base.
  roles:
    mover: who moves
    old base: {description: where it was, type: place}
    new base: {description: where it goes, type: place}
  examples:
    - "[Oracle](mover) [moved] its headquarters from [California](old base) to [Austin](new base) in [2020](Time)."
    - "[The agency](mover) will [relocate] to [Amsterdam](new base)."
    - "[The team](mover)'s [move] from [Oakland](old base) angered fans."
    - "[Dyson](mover) is [shifting] its head office to [Singapore](new base)."
  not:
    - The speech moved her to tears.
    - The move was welcomed by investors.
Commemoration:
  description: People gather to remember the dead or a past event.
  roles:
    mourners: who takes part
    remembered: who or what is remembered
    attendance: {description: how many come, type: number}
  examples:
    - "[Thousands](mourners, attendance) attended a [vigil] for [the victims](remembered) in [Manchester](Place) on [Tuesday evening](Time)."
    - "[World leaders](mourners) [commemorated] [D-Day](remembered) in [Normandy](Place)."
    - "[The queen](remembered)'s [funeral] was held at [Westminster Abbey](Place). [About 2,000 guests](mourners, attendance) were present."
    - "[Japan](mourners) [marked] [the anniversary of the tsunami](remembered) with a minute's silence."
  not:
    - The teacher marked the essays.
    - I remembered to lock the door.
Retirement:
  description: A person ends their career.
  roles:
    retiree: who retires
    career: the work that they give up
    age: {description: their age, type: number}
  examples:
    - "[Roger Federer](retiree) [retired] from [tennis](career) in [2022](Time) at [41](age)."
    - "[The judge](retiree), [83](age), announced his [retirement] on [Thursday](Time)."
    - "[She](retiree) will [hang up her boots] [at the end of the season](Time)."
    - "[The anchor](retiree) is [bowing out] after 30 years in [television](career)."
  not:
    - The jury retired to consider its verdict.
    - The airline retired its last jumbo.
Complaint:
  description: A customer reports a problem with a product or service.
  roles:
    customer: who complains
    company: whom it is about
    issue: what went wrong
    refund: {description: how much they want back, type: money}
  examples:
    - "[Passengers](customer) [complained] to [the airline](company) about [lost bags](issue)."
    - "[I](customer) filed a [complaint] with [my bank](company) [last week](Time) because [I was charged twice](issue)."
    - "[Many users](customer) have [reported] that [the battery drains overnight](issue)."
    - "[A guest](customer) [protested] about [the noise](issue) and asked [the hotel](company) for [$200](refund) back."
    - "[Residents](customer), some of whom have lived there for decades, [grumbled] that [the lifts never work](issue)."
  not:
    - The company reported record sales.
    - Back pain is a common complaint.
Delivery:
  description: An order reaches the person who ordered it.
  roles:
    supplier: who delivers
    recipient: who gets it
    item: what is delivered
    quantity: {description: how many, type: number}
  examples:
    - "[Airbus](supplier) [delivered] [735](quantity) [jets](item) to [airlines](recipient) in [2023](Time)."
    - "[My](recipient) [parcel](item) [arrived] on [Tuesday](Time), three days late."
    - "[Poland](recipient) took [delivery] of [ten](quantity) [tanks](item) from [South Korea](supplier)."
    - "[The courier](supplier) [dropped off] [the package](item) at [the front desk](Place)."
  not:
    - The judge delivered her verdict.
    - Sales dropped off in May.
    - The president arrived in Rome.
