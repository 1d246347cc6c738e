# Model-written training data for the schema model. The sentences are made up, and state no facts.
ElectionWin:
  description: A candidate or party wins a vote for office.
  roles:
    winner: who wins
    loser: who is beaten
    office: the post or body at stake
    share: {description: the winner's share of the vote, type: number}
  examples:
    - "[Lula](winner) narrowly [defeated] [Jair Bolsonaro](loser) on [Sunday](Time) with [50.9 percent](share) of the vote."
    - "[Claudia Sheinbaum](winner) was [elected] [president](office) of [Mexico](Place) in [June](Time)."
    - "[The Greens](winner) [won] [the seat](office) from [Labour](loser)."
    - "[Her](winner) [victory] over [the incumbent mayor](loser) surprised pollsters."
    - "[Khan](winner) was [re-elected] on [Saturday](Time). He took [44%](share) of the ballots."
    - "[The senator](loser) [lost] the primary to [a political newcomer](winner)."
    - "With nearly all ballots counted, [Javier Milei](winner), an economist who has never held executive office, had [beaten] [Sergio Massa](loser) with [56 percent](share)."
  not:
    - Arsenal won 3-0 at home.
    - He elected to have surgery.
    - The firm won a contract in Qatar.
    - Voters go to the polls next month, and the campaign has been bitter.
Legislation:
  description: A parliament passes a law.
  roles:
    legislature: who passes it
    law: what is passed
    votes_for: {description: how many vote in favour, type: number}
    votes_against: {description: how many vote against, type: number}
  examples:
    - "[The Senate](legislature) [passed] [the climate bill](law) by [51](votes_for) votes to [50](votes_against) on [Sunday](Time)."
    - "[A law banning disposable vapes](law) was [adopted] by [parliament](legislature) in [March](Time)."
    - "[Lawmakers](legislature) in [Thailand](Place) [approved] [same-sex marriage](law)."
    - "The [passage] of [the act](law) ended a decade of debate."
    - "[MPs](legislature) [voted through] [the budget](law) [last night](Time). [Only 38](votes_against) opposed it."
    - "[Congress](legislature) [enacted] [the statute](law) in [1996](Time)."
    - "Despite protests outside the building, [Georgia's parliament](legislature) on [Tuesday](Time) [backed] [the foreign agents bill](law) in its final reading, [84](votes_for) to [30](votes_against)."
  not:
    - She passed her driving test.
    - The couple adopted a child.
    - He passed away on Monday.
    - The passage is hard to translate.
    - The minister passed through Paris on his way to parliament.
Veto:
  description: Someone with the power to do so blocks a measure.
  roles:
    blocker: who blocks it
    measure: what is blocked
  examples:
    - "[Russia](blocker) [vetoed] [a Security Council resolution on Syria](measure) on [Tuesday](Time)."
    - "[The bill](measure) was [struck down] by [the constitutional court](blocker)."
    - "[Hungary](blocker) has [blocked] [EU aid for Ukraine](measure) [since December](Time)."
    - "Congress overrode [the president](blocker)'s [veto] of [the defence bill](measure)."
    - "[The Lords](blocker) [rejected] [the amendment](measure)."
  not:
    - Snow blocked the road.
    - His body rejected the kidney.
Sanctions:
  description: A state restricts trade or finance to punish another party.
  roles:
    imposer: who imposes them
    target: who is punished
    reason: what for
  examples:
    - "[The United States](imposer) imposed [sanctions] on [four Iranian firms](target) on [Thursday](Time) for [supplying drones](reason)."
    - "[The oligarch](target) was [blacklisted] by [the EU](imposer) in [2022](Time)."
    - "[Britain](imposer) [froze] the assets of [seven generals](target) over [the coup](reason)."
    - "The arms [embargo] against [Libya](target) is widely ignored."
    - "[Canada](imposer) [sanctioned] [two ministers](target). Ottawa accuses them of [inciting violence](reason)."
    - "[The Treasury](imposer) said in a statement that it had [designated] [two shipping companies](target) based in Dubai for [evading the price cap](reason)."
  not:
    - The match was not sanctioned by the federation.
    - The lake froze in January.
Tariff:
  description: A tax is put on imports.
  roles:
    country: who levies it
    goods: what is taxed
    rate: {description: how high the tax is, type: number}
    origin: whose goods are hit
  examples:
    - "[Washington](country) will put a [25 percent](rate) [tariff] on [steel](goods) from [Canada](origin) [next week](Time)."
    - "[China](country) slapped [duties] of [up to 218%](rate) on [Australian](origin) [wine](goods)."
    - "[Solar panels](goods) are [taxed] at [40 percent](rate) on entering [India](country)."
    - "[The EU](country)'s [levies] on [electric cars](goods) took effect in [October](Time)."
  not:
    - His duties include answering the phone.
    - The energy firm offers a cheaper night tariff.
Ceasefire:
  description: Warring sides agree to stop fighting.
  roles:
    sides: who stops fighting
    mediator: who arranges it
    duration: for how long
  examples:
    - "[Israel](sides) and [Hamas](sides) agreed to a [four-day](duration) [truce] brokered by [Qatar](mediator)."
    - "The [ceasefire] in [Yemen](Place) took effect [at midnight](Time)."
    - "[The rebels](sides) said they would [lay down their arms] for [a month](duration)."
    - "[Ethiopia](sides) signed a [peace deal] with [Tigrayan leaders](sides) in [Pretoria](Place). [The African Union](mediator) led the talks."
    - "[Both armies](sides) [halted] hostilities on [Friday](Time)."
    - "Residents said shelling could still be heard on Sunday, hours after a [ceasefire] between [the army](sides) and [the RSF](sides) was meant to begin."
  not:
    - Trading was halted for an hour.
    - Fighting continued through the night.
DiplomaticExpulsion:
  description: A state sends home foreign diplomats or calls back its own.
  roles:
    state: which government acts
    diplomats: who must leave
    how many: {description: the number of diplomats, type: number}
  examples:
    - "[Britain](state) [expelled] [23 Russian diplomats](diplomats, how many) in [March 2018](Time)."
    - "[Spain](state) has [withdrawn] [its envoy to Argentina](diplomats) after the insult."
    - "[The consul](diplomats) was declared [persona non grata] by [Ankara](state)."
    - "Moscow promised to answer the [expulsion] of [its attaché](diplomats) from [Berlin](Place)."
    - "[Jordan](state) [recalled] [its chargé d'affaires](diplomats) for consultations on [Wednesday](Time)."
  not:
    - The boy was expelled from school.
    - The company recalled 5,000 ovens.
    - He recalled meeting the ambassador in 1990.
Coup:
  description: A government is overthrown by force.
  roles:
    plotters: who seizes power
    deposed: who is removed
  examples:
    - "[Soldiers](plotters) [overthrew] [President Bazoum](deposed) in [Niger](Place) on [26 July](Time)."
    - "[The prime minister](deposed) was [ousted] by [the army](plotters) in [2014](Time)."
    - "The [coup] led by [General Burhan](plotters) was condemned abroad."
    - "[A group of officers](plotters) [seized power] in [Gabon](Place) [early on Wednesday](Time)."
    - "[Rebels](plotters) [toppled] [the regime](deposed) after a lightning advance."
    - "[Aung San Suu Kyi](deposed), who has been held since [the military](plotters) [deposed] her in [February 2021](Time), is said to be ill."
  not:
    - Signing the striker was a coup for the club.
    - Customs seized two tonnes of cocaine.
    - Wind toppled a crane.
Endorsement:
  description: Someone publicly supports a candidate.
  roles:
    supporter: who gives support
    candidate: who gets it
    race: what they are running for
  examples:
    - "[The union](supporter) [endorsed] [Harris](candidate) for [president](race) on [Monday](Time)."
    - "[Sunak](candidate) was [backed] by [more than 100 MPs](supporter) in [the leadership contest](race)."
    - "[The newspaper](supporter)'s [endorsement] of [the challenger](candidate) came as a surprise."
    - "[Obama](supporter) [threw his support] behind [her](candidate) in [June](Time)."
  not:
    - The truck backed into a wall.
    - The bridge is supported by steel cables.
Candidacy:
  description: A person says that they will run for an office.
  roles:
    candidate: who runs
    post: the office sought
    party: for which party
  examples:
    - "[Nikki Haley](candidate) is [running] for [the Republican](party) [presidential nomination](post)."
    - "[The former judge](candidate) announced [her](candidate) [candidacy] for [mayor](post) in [Chicago](Place) on [Tuesday](Time)."
    - "[Farage](candidate) will [stand] for [Reform UK](party) in [Clacton](Place)."
    - "[He](candidate) launched a [bid] for [the Senate](post) [last spring](Time)."
  not:
    - She runs five miles a day.
    - The firm made a bid for its rival.
    - The house stands on a hill.
Ban:
  description: An authority forbids something.
  roles:
    authority: who forbids it
    banned: what is forbidden
    start: {description: when the rule takes effect, type: date}
  examples:
    - "[France](authority) [banned] [short domestic flights](banned) in [May](Time)."
    - "[Smoking in parks](banned) will be [prohibited] from [1 January](start)."
    - "[The city](authority)'s [ban] on [electric scooters](banned) starts in [September](start)."
    - "[India](authority) has [outlawed] [single-use plastics](banned)."
    - "[Schools](authority) in [Ontario](Place) are [barring] [mobile phones](banned) from classrooms."
    - "[Australia](authority), which already has strict rules on tobacco, said it would [forbid] [the import of disposable vapes](banned) from [next year](start)."
  not:
    - They met in a bar.
    - Ban Ki-moon visited the camp.
    - The law allows sales on Sundays.
Deportation:
  description: Foreigners are sent out of a country against their will.
  roles:
    government: who removes them
    deportees: who is removed
    count: {description: how many, type: number}
    destination: {description: where they are sent, type: place}
  examples:
    - "[Germany](government) [deported] [28 Afghans](deportees, count) to [Kabul](destination) on [Friday](Time)."
    - "[The family](deportees) faces [removal] to [Sri Lanka](destination)."
    - "[Pakistan](government) has [sent back] [half a million refugees](deportees, count) [since October](Time)."
    - "[The tennis star](deportees) was [deported] from [Australia](Place)."
    - "[Algeria](government) carried out mass [expulsions] of [migrants](deportees). [Some 9,000](count) were left at the border."
  not:
    - The removal of the tumour took six hours.
    - She sent back the shoes.
Pardon:
  description: A ruler forgives a convicted person.
  roles:
    granter: who grants it
    recipient: who is forgiven
    offence: the crime
  examples:
    - "[The president](granter) [pardoned] [his former adviser](recipient), who had admitted [lying to the FBI](offence)."
    - "[Alan Turing](recipient) received a royal [pardon] in [2013](Time)."
    - "[The junta](granter) granted an [amnesty] to [3,000 prisoners](recipient) on [Monday](Time)."
    - "[Her](recipient) sentence for [espionage](offence) was [commuted] by [Obama](granter)."
  not:
    - Pardon me for interrupting.
    - He commuted to London for years.
Referendum:
  description: Citizens vote directly on a question.
  roles:
    voters: who votes
    question: what is decided
    turnout: {description: how many take part, type: number}
    "yes": {description: the share in favour, type: number}
  examples:
    - "[Swiss voters](voters) backed [a higher pension](question) in a [referendum] on [Sunday](Time), with [58 percent](yes) in favour."
    - "[Chileans](voters) [voted] on [a new constitution](question) in [September](Time). Turnout was [86%](turnout)."
    - "The [plebiscite] on [independence](question) was held in [Scotland](Place) in [2014](Time)."
    - "A [ballot measure] to [legalise cannabis](question) passed in [Ohio](Place)."
  not:
    - The film was voted the best of the year.
    - The polls show a tight race.
Apology:
  description: Someone says publicly that they are sorry.
  roles:
    speaker: who is sorry
    wronged: to whom
    wrong: what for
  examples:
    - "[The prime minister](speaker) [apologised] to [the victims](wronged) on [Monday](Time) for [decades of neglect](wrong)."
    - "[The airline](speaker) issued an [apology] for [the delays](wrong)."
    - "[He](speaker) [said sorry] to [fans](wronged) after the match."
    - "[The Dutch king](speaker) [asked forgiveness] for [slavery](wrong) in [Amsterdam](Place)."
  not:
    - The team is in a sorry state.
    - She demanded a refund.
Accusation:
  description: Someone says that another has done wrong.
  roles:
    accuser: who makes the claim
    accused: who is blamed
    wrongdoing: what they are said to have done
  examples:
    - "[Kyiv](accuser) [accused] [Moscow](accused) on [Tuesday](Time) of [blowing up the dam](wrongdoing)."
    - "[The coach](accused) was [blamed] for [the defeat](wrongdoing) by [several players](accuser)."
    - "[The minister](accused) denies [allegations] of [bullying](wrongdoing)."
    - "[Amnesty International](accuser) [alleges] that [the militia](accused) [used child soldiers](wrongdoing)."
    - "[Opposition parties](accuser) [criticised] [the government](accused) for [acting too slowly](wrongdoing)."
    - "Speaking to reporters in Geneva, [the envoy](accuser) [charged] that [both sides](accused) [were blocking aid](wrongdoing)."
  not:
    - The report praised the police.
    - He has a good reputation.
    - The battery is charged overnight.
BudgetCut:
  description: Public spending on something is reduced.
  roles:
    government: who spends less
    programme: what gets less money
    savings: {description: how much less, type: money}
  examples:
    - "[The state](government) [cut] [$300 million](savings) from [universities](programme) [last year](Time)."
    - "[Foreign aid](programme) will be [reduced] by [£4bn](savings)."
    - "[The mayor](government) defended the [cuts] to [libraries](programme)."
    - "[Congress](government) [slashed] funding for [the agency](programme). It loses [$1.2 billion](savings)."
    - "[Ministers](government) have [axed] [the school building scheme](programme)."
  not:
    - The bank cut 500 jobs.
    - He cut his finger.
    - Rain reduced visibility.
Treaty:
  description: States sign or ratify a formal agreement.
  roles:
    signatories: who signs
    agreement: what is signed
    subject: what it covers
  examples:
    - "[Japan](signatories) and [the EU](signatories) [signed] [a trade pact](agreement) in [Tokyo](Place) on [Tuesday](Time)."
    - "[The convention](agreement) on [cluster bombs](subject) has been [ratified] by [112 countries](signatories)."
    - "The [signing] of [the accord](agreement) took place at [the White House](Place)."
    - "[Kenya](signatories) [concluded] [a defence agreement](agreement) with [Britain](signatories) in [2021](Time)."
  not:
    - The club signed a new goalkeeper.
    - There is no sign of rain.
    - The study concluded that the drug is safe.
Deployment:
  description: Troops are sent somewhere.
  roles:
    sender: who sends them
    forces: which troops
    strength: {description: how many, type: number}
    destination: {description: where they go, type: place}
  examples:
    - "[NATO](sender) is [deploying] [700 more soldiers](forces, strength) to [Kosovo](destination)."
    - "[The National Guard](forces) was [called in] by [the governor](sender) on [Saturday](Time)."
    - "[Kenya](sender)'s [deployment] of [1,000 police officers](forces, strength) to [Haiti](destination) has been delayed."
    - "[France](sender) [dispatched] [a frigate](forces) to [the Red Sea](destination)."
    - "[Extra marines](forces) are being [stationed] in [Darwin](destination). [About 2,500](strength) will arrive by May."
    - "The Pentagon said on Monday that [the United States](sender) would [send] [3,000 paratroopers](forces, strength) from North Carolina to [Poland](destination)."
  not:
    - We deploy the software every Friday.
    - The parcel was dispatched yesterday.
Bribery:
  description: Someone pays an official for a favour.
  roles:
    giver: who pays
    official: who takes the money
    bribe: {description: how much, type: money}
    favour: what is wanted in return
  examples:
    - "[The contractor](giver) [bribed] [a deputy minister](official) with [$2 million](bribe) to [win the tender](favour)."
    - "[The senator](official) took [kickbacks] from [three businessmen](giver)."
    - "[Glencore](giver) admitted [paying off] [officials](official) in [Nigeria](Place) [between 2007 and 2018](Time)."
    - "[Customs officers](official) demanded [bribes] of [50 euros](bribe)."
  not:
    - She paid off her mortgage.
    - The gamble paid off.
Censorship:
  description: A publication or site is blocked or shut by the authorities.
  roles:
    censor: who blocks it
    outlet: what is blocked
    pretext: the reason given
  examples:
    - "[Turkey](censor) [blocked] [Instagram](outlet) on [Friday](Time) for [ignoring its rules](pretext)."
    - "[The newspaper](outlet) was [shut down] by [the junta](censor)."
    - "[Regulators](censor) [took] [the channel](outlet) off the air in [March](Time)."
    - "The [censorship] of [the film](outlet) in [China](Place) drew protests."
  not:
    - The keeper blocked the shot.
    - The paper published the story on Monday.
Petition:
  description: People sign a request to an authority.
  roles:
    organiser: who starts it
    signatures: {description: how many sign, type: number}
    request: what it asks for
    addressee: whom it is sent to
  examples:
    - "[More than six million people](signatures) signed a [petition] to [revoke Article 50](request)."
    - "[Parents](organiser) [petitioned] [the school board](addressee) to [keep the pool open](request)."
    - "An [open letter] from [1,100 scientists](organiser, signatures) urges [governments](addressee) to [pause the research](request)."
    - "[Campaigners](organiser) handed their [petition] to [Downing Street](addressee) on [Monday](Time). It has [250,000](signatures) names."
  not:
    - The letter arrived two days late.
Boycott:
  description: People refuse to buy from or take part in something as a protest.
  roles:
    boycotters: who refuses
    target: what is shunned
    grievance: why
  examples:
    - "[The opposition](boycotters) [boycotted] [the election](target), citing [fraud](grievance)."
    - "A [consumer](boycotters) [boycott] of [the beer](target) has hit sales in [the US](Place)."
    - "[Several advertisers](boycotters) are [shunning] [the platform](target) over [hate speech](grievance)."
    - "[Sixty-five countries](boycotters) [stayed away] from [the 1980 Olympics](target)."
  not:
    - Tourists stayed away because of the rain.
Resettlement:
  description: People flee their homes and seek safety elsewhere.
  roles:
    refugees: who flees
    total: {description: how many flee, type: number}
    from: {description: where they leave, type: place}
    to: {description: where they go, type: place}
  examples:
    - "[Over 100,000 Armenians](refugees, total) [fled] [Karabakh](from) for [Armenia](to) in [September](Time)."
    - "The war has [displaced] [eight million people](refugees, total) inside [Sudan](Place)."
    - "An [exodus] of [Venezuelans](refugees) has strained [Colombia](to)."
    - "[Families](refugees) are [seeking refuge] in [Chad](to). [About 20,000](total) crossed last week."
    - "The United Nations said on Friday that [some 50,000 civilians](refugees, total) had [left] [the city](from) since the offensive began."
  not:
    - The driver fled the scene.
    - Streaming has displaced the DVD.
Poll:
  description: A survey measures public opinion.
  roles:
    pollster: who asks
    respondents: {description: how many are asked, type: number}
    finding: what it shows
  examples:
    - "A [Gallup](pollster) [poll] of [1,016 adults](respondents) found that [trust in the courts is at a record low](finding)."
    - "[YouGov](pollster) [surveyed] [2,000 voters](respondents) [last week](Time)."
    - "[Most Germans oppose the plan](finding), according to a [survey] by [Forsa](pollster)."
    - "[Researchers](pollster) [questioned] [500 teenagers](respondents) in [Ohio](Place) about their sleep."
  not:
    - Polls close at ten.
    - Police questioned the driver.
    - She surveyed the damage.
Kidnapping:
  description: A person is seized and held, often for money.
  roles:
    captor: who takes them
    hostage: who is taken
    taken: {description: how many are taken, type: number}
    ransom: {description: what is demanded, type: money}
  examples:
    - "[Gunmen](captor) [abducted] [287 pupils](hostage, taken) from a school in [Kaduna](Place) on [Thursday](Time)."
    - "[An Italian aid worker](hostage, taken) was [kidnapped] by [militants](captor), who want [$5 million](ransom)."
    - "The [abduction] of [the banker's son](hostage) gripped the country."
    - "[Pirates](captor) [seized] [15 sailors](hostage, taken) off [Benin](Place). They are asking for [€1m](ransom)."
    - "[She](hostage) was [snatched] outside [her home](Place) by [two masked men](captor)."
    - "Police said that [two nuns](hostage, taken) and [their driver](hostage, taken) were [taken hostage] by [armed men](captor) on [a road near Port-au-Prince](Place)."
    - "[Rebels](captor) raided the camp on Sunday. [Six engineers](hostage, taken) were [abducted]."
    - "The [kidnappings] have frightened parents. Schools in the state remain shut."
  not:
    - United snatched a late winner.
    - He seized the chance.
Seizure:
  description: Police or customs confiscate illegal goods.
  roles:
    agency: who confiscates
    contraband: what is taken
    weight: {description: how much, type: number}
    street value: {description: what it is worth, type: money}
    owner: from whom
  examples:
    - "[Spanish customs](agency) [seized] [13](weight) tonnes of [cocaine](contraband) in [Algeciras](Place) [last month](Time)."
    - "[Fake handbags](contraband) worth [$1 billion](street value) were [confiscated] by [federal agents](agency)."
    - "The [seizure] of [ivory](contraband) from [a Vietnamese trader](owner) was the largest in years."
    - "[Italy](agency) has [impounded] [a yacht](contraband) belonging to [the billionaire](owner). It is valued at [€530 million](street value)."
    - "[Officers](agency) [intercepted] [40,000](weight) [pills](contraband) at [the border](Place)."
    - "Acting on a tip from Colombia, [Belgian police](agency) [found] and took away [two](weight) tonnes of [heroin](contraband) hidden among bananas in [Antwerp](Place)."
  not:
    - He suffered a seizure at work.
    - Rebels seized the airport.
    - The pass was intercepted.
Burglary:
  description: Thieves take property.
  roles:
    thief: who steals
    loot: what is stolen
    owner: whom it is stolen from
    value: {description: what it is worth, type: money}
  examples:
    - "[Thieves](thief) [stole] [jewels](loot) worth [€113 million](value) from [a Dresden museum](owner) in [2019](Time)."
    - "[A pharmacy](owner) on [Main Street](Place) was [robbed] by [a man in a hood](thief) [at about 9 p.m. Tuesday](Time)."
    - "The [theft] of [two paintings](loot) went unnoticed for days."
    - "[Burglars](thief) [made off] with [cash](loot) and [a laptop](loot)."
    - "[The footballer](owner)'s house was [burgled] on [Saturday](Time). [Watches](loot) valued at [£500,000](value) are gone."
    - "No one has been charged over the [heist]."
    - "Detectives believe [the same gang](thief) [broke into] [three jewellers](owner) in [Bristol](Place) [last month](Time) and escaped with [rings](loot) worth [£200,000](value)."
    - "[Two men](thief) entered the shop at noon. [About $3,000](loot, value) was [stolen]."
  not:
    - The young singer stole the show.
    - Injury robbed him of a medal.
    - The museum bought the painting for $4 million.
