# Model-written training data for the schema model. The sentences are made up, and state no facts.
Flood:
  description: Water covers land that is usually dry.
  roles:
    area: what is under water
    dead: {description: how many people are killed, type: number}
    displaced: {description: how many must leave their homes, type: number}
    cause: what brings the water
  examples:
    - "[Floods] in [southern Brazil](Place) have killed [at least 83 people](dead) and driven [120,000](displaced) from their homes."
    - "[Heavy monsoon rain](cause) [inundated] [dozens of villages](area) in [Assam](Place) on [Sunday](Time)."
    - "[Two men](dead) drowned when [the town centre](area) was [flooded] [overnight](Time)."
    - "[The river](cause) [burst its banks] near [Passau](Place), forcing [600 residents](displaced) to flee."
    - "Flash [flooding] hit [eastern Kentucky](Place) on [Thursday](Time). [Sixteen people](dead) died, the governor said."
    - "[A woman](dead) was found dead in her car after the [flood]."
    - "[Farmland](area) remains [submerged] a week after [the dam failed](cause)."
    - "Authorities in Nairobi said on Monday that [at least 45 people](dead), most of them children, had died when a [flood] swept through [Mai Mahiu](Place) [before dawn](Time)."
    - "[Torrential rain](cause) fell for three days. [Large parts of the city](area) were [swamped]."
    - "The prime minister visited victims of [last week](Time)'s [floods] on Tuesday. He promised more aid."
  not:
    - The station was flooded with calls from listeners.
    - A flood of cheap imports has hurt local firms.
    - The submarine stayed submerged for a month.
    - The river is popular with anglers.
    - Fans flooded into the square, and rain did not dampen their spirits.
Earthquake:
  description: The ground shakes.
  roles:
    magnitude: {description: how strong it is, type: number}
    deaths: {description: how many people die, type: number}
    injured: {description: how many people are hurt but survive, type: number}
  examples:
    - "A magnitude [6.8](magnitude) [earthquake] struck [central Morocco](Place) [late on Friday](Time), killing [more than 2,000 people](deaths) and injuring [2,400](injured)."
    - "[Three people](deaths) died and [27 others](injured) were hurt in a [quake] near [Naples](Place)."
    - "The [tremor], which measured [4.9](magnitude), was felt in [Tokyo](Place), but [no one](injured) was injured."
    - "Rescuers are still searching the rubble left by [Monday](Time)'s [earthquake]. The death toll has risen to [131](deaths)."
    - "[A boy](deaths) was killed and [his mother](injured) was seriously injured when an [aftershock] brought down their house."
    - "[Dozens](injured) were treated in hospital after the [temblor]."
    - "The US Geological Survey said the [7.1](magnitude)-magnitude [quake] hit [off the coast of Kyushu](Place) [at 4:42 p.m.](Time), and officials reported [14](injured) injuries but [no](deaths) deaths."
    - "[One person](deaths) was killed and [four others](injured), including a child, were wounded in the [earthquake], police said."
    - "A strong [earthquake] shook [Herat](Place) on [Saturday](Time). [Fifteen people](deaths) were killed and [40](injured) injured, a spokesman said."
    - "The town was rebuilt after the [1999](Time) [earthquake]. About 30,000 people live there today."
  not:
    - The result was a political earthquake.
    - He has a tremor in his left hand.
    - The city lies on a fault line.
Wildfire:
  description: A fire spreads through forest or grassland.
  roles:
    hectares: {description: how much land burns, type: number}
    homes: {description: how many houses are lost, type: number}
    firefighters: {description: how many people fight it, type: number}
    origin: what started it
  examples:
    - "A [wildfire] near [Athens](Place) has burned [10,000](hectares) hectares and destroyed [about 100](homes) homes [since Sunday](Time)."
    - "[More than 3,000 firefighters](firefighters) are battling the [blaze] in [northern California](Place)."
    - "The [bushfires] were sparked by [lightning](origin) in [December](Time)."
    - "[Flames] tore through pine forest outside [Bordeaux](Place) on [Tuesday](Time). [Some 7,400](hectares) hectares were lost."
    - "Officials blame [a fallen power line](origin) for the forest [fire]."
    - "The [fire], which broke out on [Tuesday](Time) in [the hills above Malibu](Place), had grown to [4,000](hectares) acres by Thursday and was 20 percent contained."
  not:
    - The rumour spread like wildfire.
    - The coach came under fire after the defeat.
    - Soldiers returned fire.
    - The minister was fired after visiting the forest.
Storm:
  description: A hurricane, tornado or other violent weather hits a place.
  roles:
    name: what the storm is called
    victim: who is harmed
    killed: {description: how many people are killed, type: number}
    wounded: {description: how many are injured, type: number}
    wind: {description: the wind speed, type: number}
  examples:
    - "[Hurricane Ian](name) [slammed] into [Florida](Place) on [Wednesday](Time) with winds of [150](wind) mph."
    - "A [tornado] killed [a 67-year-old man](victim, killed) and injured [his wife](victim, wounded) in [Oklahoma](Place) [last night](Time)."
    - "[Five people](victim, killed), including [two children](victim), died as the [typhoon] crossed [Luzon](Place)."
    - "[A teenager](victim, wounded) is in critical condition after a tree fell on him during the [storm]."
    - "The [cyclone] reached [Beira](Place) on [14 March](Time). [Hundreds](killed) are feared dead and [1,500 people](wounded) were hurt."
    - "[Gales] of [120](wind) km/h left [four hikers](victim, wounded) with broken bones."
    - "[Maria Lopez](victim, killed), 54, was pronounced dead at the scene of the [twister], and [two neighbours](victim, wounded) were taken to hospital."
    - "Police say [a 23-year-old woman](victim, killed) was killed and [two men](victim, wounded) were critically injured when a [tornado] touched down on [the city's south side](Place) [early Sunday morning](Time)."
    - "The coroner identified the victim of [Friday night](Time)'s [storm] as [James Carter](victim, killed), 35, of Dayton."
    - "Officers found [a man](victim, wounded) suffering from head wounds after the [windstorm] on [Oak Avenue](Place). He was taken to hospital."
    - "A [blizzard] swept across [Buffalo](Place) on [Christmas Eve](Time). [Three people](victim, killed) were found dead in their cars."
    - "Neighbors said they heard the [tornado] [just after midnight](Time). Police have not released any names."
  not:
    - Protesters stormed the parliament building.
    - The remarks caused a storm of criticism.
    - The minister slammed the report.
    - Forecasters expect a calm and sunny weekend, with light winds.
Landslide:
  description: Earth, rock or snow slides down a slope.
  roles:
    casualty: who is caught in it
    fatalities: {description: number of people who die, type: number}
    survivors: {description: number of people who are injured, type: number}
    missing: {description: number of people not yet found, type: number}
  examples:
    - "A [landslide] buried a village in [Papua New Guinea](Place) on [Friday](Time), leaving [670 people](casualty, fatalities) dead."
    - "[Two skiers](casualty, fatalities) were killed and [a guide](casualty, survivors) was injured in an [avalanche] above [Zermatt](Place)."
    - "[Eleven miners](casualty, missing) are still missing after the [mudslide]."
    - "[A 9-year-old girl](casualty, survivors) suffered a broken leg in the [rockfall] on [Saturday afternoon](Time)."
    - "The hillside [gave way] [shortly before dawn](Time). [Seven bodies](fatalities) have been recovered and [20 people](missing) are unaccounted for."
    - "[One climber](casualty, fatalities) died at the scene of the [slide], and [another](casualty, survivors) is expected to survive."
    - "Police identified the man who died in [Tuesday](Time)'s [avalanche] as [Peter Haas](casualty, fatalities), 41."
    - "According to the sheriff's office, [a father](casualty, fatalities) and [his 6-year-old son](casualty, fatalities) were fatally [buried] when mud covered [Highway 9](Place) [around 11 p.m. Monday](Time)."
    - "[Four people](casualty, survivors) were hurt, one of them seriously, in [Sunday](Time)'s [landslide], which also killed [a bus driver](casualty, fatalities)."
  not:
    - Labour won by a landslide.
    - The firm faces an avalanche of complaints.
    - The next slide shows our sales.
Eruption:
  description: A volcano throws out lava or ash.
  roles:
    volcano: which volcano
    height: {description: how high the ash rises, type: number}
    evacuees: {description: how many people are moved away, type: number}
  examples:
    - "[Mount Semeru](volcano) [erupted] in [East Java](Place) on [Sunday](Time), sending ash [15](height) km into the sky."
    - "The [eruption] of [Taal](volcano) forced [40,000 people](evacuees) to leave."
    - "[Etna](volcano) has been [spewing] lava [since Monday](Time)."
    - "[Kilauea](volcano) [erupted] again [early today](Time). [About 1,700 residents](evacuees) were told to go."
    - "Flights resumed a week after the [eruption]."
  not:
    - Violence erupted after the match.
    - The crowd erupted in cheers.
Drought:
  description: A long lack of rain.
  roles:
    affected: who or what suffers
    people: {description: how many people are affected, type: number}
    duration: how long it lasts
  examples:
    - "The worst [drought] in 40 years has left [20 million people](affected, people) short of food in [the Horn of Africa](Place)."
    - "[Farmers](affected) in [Andalusia](Place) are struggling after a [three-year](duration) [dry spell]."
    - "[Months](duration) of [drought] have withered [the maize crop](affected)."
    - "[Cape Town](Place) nearly ran dry during the [water shortage] of [2018](Time)."
  not:
    - The striker ended his goal drought.
    - The wine is dry and light.
Heatwave:
  description: A period of unusually hot weather.
  roles:
    temperature: {description: how hot it gets, type: number}
    toll: {description: how many people it kills, type: number}
  examples:
    - "A [heatwave] pushed temperatures to [47](temperature) degrees in [Sicily](Place) on [Monday](Time)."
    - "[At least 56 people](toll) have died in the [extreme heat] across [northern India](Place)."
    - "[Phoenix](Place) [sweltered] at [118](temperature) F for a third day."
    - "The [hot spell] lasted through [July](Time). It is blamed for [1,500](toll) deaths."
  not:
    - She won her heat in the 200 metres.
    - The topic is hot in Washington.
Spill:
  description: Oil or a chemical escapes into the environment.
  roles:
    source: where it comes from
    substance: what escapes
    volume: {description: how much escapes, type: number}
    polluted: what is polluted
  examples:
    - "[A ruptured pipeline](source) [leaked] [14,000](volume) barrels of [crude](substance) into [a creek](polluted) in [Kansas](Place)."
    - "The [diesel](substance) [spill] from [the tanker](source) has fouled [30 km of beaches](polluted)."
    - "[Cyanide](substance) [seeped] from [the mine](source) into [the Tisza river](polluted) in [2000](Time)."
    - "[The plant](source) [discharged] [untreated sewage](substance) on [200 days last year](Time)."
    - "A [chlorine](substance) [leak] was reported at [the port](Place) on [Monday](Time). [About 25](volume) tonnes escaped."
    - "The cleanup of the [spill] will take months."
    - "Officials in Mauritius said [the Wakashio](source), which ran aground in July, had [released] [about 1,000](volume) tonnes of [fuel](substance) into [the lagoon](polluted)."
  not:
    - The memo was leaked to a newspaper.
    - He was discharged from hospital.
    - The fighting could spill over into Chad.
PowerOutage:
  description: The electricity supply fails.
  roles:
    customers: {description: how many homes or people lose power, type: number}
    utility: who supplies the power
    reason: why it fails
    length: how long it lasts
  examples:
    - "A [blackout] left [600,000 homes](customers) in [Puerto Rico](Place) in the dark on [Wednesday](Time)."
    - "[Ice on the lines](reason) [knocked out] power to [45,000 customers](customers) of [Duke Energy](utility)."
    - "[Eskom](utility) warned of [power cuts] lasting [up to six hours](length)."
    - "The [outage] began [at 4 pm](Time) and was traced to [a failed transformer](reason)."
    - "Much of [Lisbon](Place) [lost power] for [ten hours](length). The grid operator blamed [a voltage surge](reason)."
    - "[Con Edison](utility) said it was working to restore service to [72,000 customers](customers) after [a substation fault](reason) caused a [blackout] in [Manhattan](Place)."
  not:
    - The party lost power in 2010.
    - He was knocked out in the third round.
    - The army imposed a news blackout.
Shipwreck:
  description: A boat or ship sinks.
  roles:
    vessel: which boat
    aboard: {description: how many it carried, type: number}
    drowned: {description: how many die, type: number}
    saved: {description: how many are rescued, type: number}
  examples:
    - "[A ferry](vessel) carrying [251 passengers](aboard) [sank] off [Sulawesi](Place) on [Tuesday](Time)."
    - "[At least 41 migrants](drowned) drowned when [their boat](vessel) [capsized] near [Lampedusa](Place), and [four](saved) were picked up alive."
    - "The [sinking] of [the Estonia](vessel) in [1994](Time) claimed [852](drowned) lives."
    - "[The trawler](vessel) [went down] in heavy seas. [Three crew](saved) were winched to safety and [one](drowned) died."
    - "[Nobody](drowned) was killed in the [shipwreck]."
    - "Survivors told the agency that [the dinghy](vessel), which left Libya with [85 people](aboard) on Tuesday, [overturned] [the next day](Time)."
  not:
    - The shares sank to a record low.
    - Her heart sank when she heard.
    - The speech went down well.
StructuralCollapse:
  description: A building or bridge falls down.
  roles:
    structure: what falls
    victims: who is hurt or killed
    dead: {description: how many are killed, type: number}
    hurt: {description: how many are wounded, type: number}
    trapped: {description: how many are trapped, type: number}
  examples:
    - "[A five-storey block](structure) [collapsed] in [Lagos](Place) on [Monday](Time), killing [eight people](victims, dead) and trapping [dozens](trapped)."
    - "[A construction worker](victims, dead) died and [three colleagues](victims, hurt) were wounded when [the scaffolding](structure) [came down]."
    - "The [collapse] of [the Morandi bridge](structure) left [43](dead) dead."
    - "[The roof](structure) [caved in] [during a service](Time). [Twelve worshippers](victims, hurt) were taken to hospital with minor injuries."
    - "[Two women](victims, hurt) were hit by debris as [the balcony](structure) [fell], but both are in stable condition."
    - "[A 30-year-old man](victims, dead) was fatally crushed in the [collapse], police said."
    - "[John Reyes](victims, hurt), 22, was struck in the leg when [the wall](structure) [crumbled] on [Elm Street](Place) [around 2 a.m.](Time)"
    - "Investigators are trying to learn why [a parking garage](structure) in [Lower Manhattan](Place) [collapsed] [Tuesday afternoon](Time), leaving [one worker](victims, dead) dead and [five](victims, hurt) injured."
    - "[Luis Ortega](victims, dead), 19, was killed in the [collapse]. His family has set up a fund."
    - "[A stand](structure) [gave way] at [the county fair](Place). [A woman](victims, dead) died and [nine people](victims, hurt) were wounded."
  not:
    - Peace talks collapsed on Friday.
    - The runner collapsed near the finish.
    - The government caved in to pressure.
AnimalAttack:
  description: An animal bites or mauls a person.
  roles:
    animal: which animal does it
    person: who is bitten
    deaths: {description: how many people are killed, type: number}
    injuries: {description: how many people are wounded and live, type: number}
  examples:
    - "[A surfer](person, injuries) was [bitten] by [a shark](animal) off [Maui](Place) on [Sunday morning](Time) and is recovering."
    - "[A brown bear](animal) [mauled] [two hikers](person, deaths) to death in [Banff](Place)."
    - "[An elephant](animal) [trampled] [a farmer](person, deaths), who later died in hospital, and hurt [two others](person, injuries)."
    - "[A 4-year-old boy](person, injuries) needed surgery after being [savaged] by [his uncle's dog](animal)."
    - "[Three runners](person, injuries) were [gored] in [Pamplona](Place) [today](Time). None of the injuries is life-threatening."
    - "[Ann Cole](person, deaths), 70, was [stung] by [a swarm of bees](animal) in her garden. She died on the way to hospital."
    - "Rangers closed the trail after the [mauling]."
    - "Deputies said [a 58-year-old man](person, deaths) was [attacked] and killed by [an alligator](animal) behind [his home](Place) on [Friday](Time), and [a neighbor](person, injuries) who tried to help was wounded in the arm."
    - "[The victim](person, injuries), who was [bitten] several times in the chest, is in stable condition."
    - "[Her own dog](animal) [mauled] [the woman](person, deaths), police said, and she was pronounced dead at the hospital."
  not:
    - Critics savaged the film.
    - The sanctions are starting to bite.
    - Wolves live in the park.
Stampede:
  description: People are crushed in a crowd.
  roles:
    killed: {description: how many people die, type: number}
    injured: {description: how many people are injured, type: number}
    occasion: the gathering at which it happens
    victim: who is killed or injured
  examples:
    - "[At least 121 people](killed, victim) were killed in a [stampede] at [a religious gathering](occasion) in [Uttar Pradesh](Place)."
    - "[One fan](killed, victim) is dead and [six](injured, victim) are injured after a [crush] outside [the stadium](Place) [Saturday night](Time)."
    - "[A mother](killed, victim) and [her daughter](killed, victim) were [trampled] to death at [the festival](occasion)."
    - "The crowd [surge] at [the concert](occasion) sent [25 people](injured, victim) to hospital. [Ten](killed) did not survive."
    - "[No one](injured) was hurt in the [stampede], organisers said."
    - "Witnesses told local television that the [crush] began [at about 10 p.m.](Time) in [a narrow alley](Place), where [159 people](killed, victim) died and [196](injured, victim) were injured."
  not:
    - There was a stampede into tech stocks.
    - He had a crush on his teacher.
Rescue:
  description: People in danger are brought to safety.
  roles:
    rescuer: who saves them
    rescued: who is saved
    number: {description: how many are saved, type: number}
    danger: what they are saved from
  examples:
    - "[The coast guard](rescuer) [rescued] [58 migrants](rescued, number) from [a sinking dinghy](danger) on [Monday](Time)."
    - "[A baby](rescued, number) was [pulled] alive from [the rubble](danger) in [Hatay](Place) by [volunteers](rescuer)."
    - "The [rescue] of [the twelve boys](rescued, number) from [the cave](danger) took three days."
    - "[Firefighters](rescuer) [freed] [a driver](rescued, number) trapped in [his cab](danger)."
    - "[Helicopters](rescuer) [airlifted] [stranded climbers](rescued) off the mountain. [Nine](number) were brought down in all."
    - "[A passer-by](rescuer) [saved] [her](rescued) from [drowning](danger)."
    - "After a search that lasted all night, [soldiers](rescuer) [found] [the four children](rescued, number) alive in [the jungle](Place), the president said."
  not:
    - The plan will save $2 million a year.
    - He pulled a muscle in training.
    - The bank needed a state rescue.
Disappearance:
  description: A person cannot be found.
  roles:
    missing person: who is missing
    age: {description: how old they are, type: number}
    last seen: {description: where they were last seen, type: place}
  examples:
    - "[Nicola Bulley](missing person), [45](age), [vanished] on [27 January](Time) while walking by [the River Wyre](last seen)."
    - "[A 12-year-old girl](missing person) has been [missing] [since Tuesday](Time)."
    - "The [disappearance] of [43 students](missing person) in [Iguala](Place) remains unsolved."
    - "[Two fishermen](missing person) [went missing] off [Cornwall](Place). They were last seen at [Newlyn harbour](last seen)."
    - "[He](missing person) [disappeared] [three weeks ago](Time)."
    - "Police are appealing for help to find [Tom Avery](missing person), [82](age), who has [not been seen] [since Sunday](Time)."
  not:
    - The report is missing two pages.
    - Glaciers are disappearing fast.
RoadClosure:
  description: A road, line or airport is shut to traffic for a time.
  roles:
    route: what is shut
    authority: who shuts it
    reason: why
    reopening: {description: when it opens again, type: date}
  examples:
    - "[Police](authority) [closed] [the M6](route) near [Preston](Place) on [Friday](Time) because of [black ice](reason)."
    - "[The pass](route) will stay [shut] until [Monday](reopening)."
    - "[A fallen tree](reason) [blocked] [the main line to Brighton](route) [this morning](Time)."
    - "The [closure] of [the airport](route) due to [fog](reason) stranded thousands."
    - "[Officers](authority) [sealed off] [several streets](route). They should reopen by [noon](reopening)."
  not:
    - The Senate blocked the bill.
    - The firm closed the deal on Friday.
FlightCancellation:
  description: Scheduled flights or trains do not run.
  roles:
    carrier: the airline or railway
    services: {description: how many are cancelled, type: number}
    passengers: {description: how many travellers are affected, type: number}
    cause: the reason
  examples:
    - "[Ryanair](carrier) [cancelled] [420](services) flights on [Thursday](Time) because of [a French strike](cause), affecting [70,000 passengers](passengers)."
    - "[Snow](cause) [grounded] [hundreds](services) of planes at [O'Hare](Place)."
    - "[Eurostar](carrier) has [scrapped] [all](services) trains [today](Time)."
    - "The [cancellations] by [Southwest](carrier) left [two million people](passengers) stranded over [Christmas](Time)."
    - "[Amtrak](carrier) [suspended] service between the two cities. [A damaged bridge](cause) was to blame."
  not:
    - The show was cancelled after one season.
    - The theory is grounded in fact.
    - The judge suspended the sentence.
Poaching:
  description: Wild animals are hunted illegally.
  roles:
    poachers: who hunts
    species: which animals
    animals: {description: how many are taken, type: number}
  examples:
    - "[Gangs](poachers) [poached] [499](animals) [rhinos](species) in [South Africa](Place) [last year](Time)."
    - "[Elephant](species) [poaching] has fallen in [Tanzania](Place)."
    - "[Two men](poachers) were caught [illegally hunting] [deer](species) in [the reserve](Place)."
    - "[Six](animals) [lions](species) were [snared] for their body parts in [March](Time)."
  not:
    - The bank poached three traders from a rival.
    - Poach the eggs for three minutes.
Deforestation:
  description: Forest is cut down.
  roles:
    clearer: who cuts it
    extent: {description: how much is lost, type: number}
    use: what the land is wanted for
  examples:
    - "[Ranchers](clearer) [cleared] [11,000](extent) square kilometres of [the Amazon](Place) in [2021](Time) for [pasture](use)."
    - "[Logging] by [a Malaysian firm](clearer) threatens the valley."
    - "[Some 5,000](extent) trees were [felled] to make way for [the railway](use)."
    - "[Deforestation] in [Borneo](Place) is driven by [palm oil](use)."
  not:
    - The jury cleared him of all charges.
    - The server is logging every request.
Harvest:
  description: A crop is gathered.
  roles:
    grower: who gathers it
    crop: what is gathered
    yield: {description: how much, type: number}
  examples:
    - "[French growers](grower) [harvested] [26 million](yield) tonnes of [wheat](crop) [this summer](Time)."
    - "The [grape](crop) [harvest] began early in [Rioja](Place)."
    - "[Migrant workers](grower) [pick] most of [the strawberries](crop) in [Kent](Place)."
    - "[Ukraine](grower) has [reaped] [a third](yield) of [its corn](crop) so far."
  not:
    - The app harvested data from millions of users.
    - He picked a bad day to travel.
EmergencyDeclaration:
  description: A government declares a state of emergency or a curfew.
  roles:
    official: who declares it
    territory: {description: where it applies, type: place}
    grounds: the reason for it
    term: how long it lasts
  examples:
    - "[The governor](official) [declared] a state of emergency in [six counties](territory) on [Monday](Time) because of [the fires](grounds)."
    - "A [curfew] was imposed on [the capital](territory) by [the army](official) for [three nights](term)."
    - "[Ecuador's president](official) [proclaimed] a [60-day](term) emergency after [prison riots](grounds)."
    - "[Shanghai](territory) went into [lockdown] in [March](Time)."
  not:
    - She declared her income late.
    - He was taken to the emergency room.
Contamination:
  description: Food or water is found to hold something harmful.
  roles:
    product: what is tainted
    contaminant: what is in it
    sickened: {description: how many people fall ill, type: number}
  examples:
    - "[The town's tap water](product) was [contaminated] with [lead](contaminant) for 18 months."
    - "[Salmonella](contaminant)-[tainted] [eggs](product) have made [65 people](sickened) ill in [nine states](Place)."
    - "Tests revealed [mercury](contaminant) [contamination] in [fish from the lake](product)."
    - "[Pesticides](contaminant) have [polluted] [the wells](product). [Dozens of villagers](sickened) became sick."
  not:
    - The vote was tainted by fraud.
    - The water is safe to drink.
