# Model-written training data for the schema model. The sentences are made up, and state no facts.
ServiceOutage:
  description: A website or computer system stops working.
  roles:
    service: what is down
    provider: who runs it
    users: {description: how many users are affected, type: number}
    fault: what caused it
    downtime: how long it lasts
  examples:
    - "[WhatsApp](service) [went down] for [two hours](downtime) on [Tuesday](Time) after [a configuration error](fault)."
    - "An [outage] at [Amazon Web Services](provider) hit [millions of users](users)."
    - "[The booking system](service) [crashed] [this morning](Time) because of [a faulty update](fault)."
    - "[Customers](users) could not log in during the [disruption] to [Barclays](provider)' [app](service)."
    - "[The database](service) was [unavailable] [from 02:10 to 03:45 UTC](Time). The cause was [an expired certificate](fault)."
    - "[Microsoft](provider) said on Friday that [a bad security update](fault) had [taken down] [Teams](service) and [Outlook](service) for [about 8.5 million customers](users)."
    - "[The website](service) was [knocked offline] on [Monday](Time). The company apologised to users."
  not:
    - A bus crashed into a wall.
    - Prices went down in May.
    - The minister was unavailable for comment.
    - The company offers an online service for small businesses.
SoftwareRelease:
  description: A new version of a program is made available.
  roles:
    developer: who makes it
    software: the program
    version: the version number
    feature: what is new
  examples:
    - "[Mozilla](developer) [released] [Firefox](software) [120](version) on [Tuesday](Time) with [better tracking protection](feature)."
    - "[Version 3.12](version) of [Python](software) [shipped] in [October](Time)."
    - "[Google](developer) is [rolling out] [Android](software) [15](version) to its own phones."
    - "The latest [update] to [the game](software) adds [a co-op mode](feature)."
  not:
    - Police released his name.
    - The grain was shipped to Egypt.
    - Here is an update on the weather.
AccountTakeover:
  description: Someone gets into an account or network without permission.
  roles:
    intruder: who gets in
    target: whose account or system
    means: how they get in
  examples:
    - "[A teenager](intruder) [hijacked] [the accounts of several celebrities](target) in [July 2020](Time) using [stolen staff passwords](means)."
    - "[The ministry's network](target) was [penetrated] by [foreign spies](intruder)."
    - "The [intrusion] into [the utility](target) went unnoticed for months."
    - "[Someone](intruder) [gained access] to [my email](target) through [a fake login page](means)."
    - "The company disclosed on Tuesday that [unknown attackers](intruder) had [broken into] [its support system](target) in [October](Time) with [a stolen token](means)."
  not:
    - Gunmen hijacked a bus.
    - Wheelchair users gained access to the platform.
    - The network has 40 million accounts and strong passwords.
EquipmentFailure:
  description: A machine or part breaks down.
  roles:
    component: what fails
    machine: what it is part of
    cause: why it fails
    consequence: what follows
  examples:
    - "[The left engine](component) of [the Boeing 777](machine) [failed] [shortly after takeoff](Time) owing to [metal fatigue](cause), forcing [a return to Denver](consequence)."
    - "[Corrosion](cause) caused the [rupture] of [a steam pipe](component) in [unit 2](machine)."
    - "[A cooling pump](component) [malfunctioned] on [Monday](Time), which led to [an automatic shutdown](consequence)."
    - "[Bearing](component) [failure] due to [poor lubrication](cause) is common in [older turbines](machine)."
    - "[The conveyor](component) [broke down] twice [last week](Time)."
    - "[The valve](component) [jammed] open. As a result [the tank overflowed](consequence)."
    - "The report concludes that [a worn bolt](cause) allowed [the tail rotor](component) of [the helicopter](machine) to [detach], resulting in [a loss of control](consequence)."
    - "Operators noticed smoke from [the compressor](machine). [Its main bearing](component) had [seized]."
  not:
    - He failed the exam.
    - Talks broke down on Friday.
    - The failure of the policy was predictable.
Maintenance:
  description: Something is repaired or a part is replaced.
  roles:
    technician: who does the work
    equipment: what is worked on
    part: the part that is fitted
    cost: {description: what it costs, type: money}
  examples:
    - "[Engineers](technician) [repaired] [the cable](equipment) on [Sunday](Time) at a cost of [$2 million](cost)."
    - "[The crew](technician) [replaced] [a seal](part) on [pump 4](equipment) during [the night shift](Time)."
    - "[Repairs] to [the bridge](equipment) will take a year."
    - "[The lift](equipment) was [serviced] by [Otis](technician) in [March](Time)."
    - "[A mechanic](technician) [fixed] [the brakes](equipment) for [£180](cost)."
    - "During the outage in [May](Time), [contractors](technician) [overhauled] [both turbines](equipment) and inspected the boiler."
  not:
    - She replaced him as chairman.
    - The match was fixed.
    - The two countries repaired their ties.
Synthesis:
  description: A material is prepared in a laboratory.
  roles:
    product: what is made
    precursor: what it is made from
    temperature: {description: at what temperature, type: number}
    technique: the method used
  examples:
    - "[Zinc oxide nanorods](product) were [synthesized] from [zinc nitrate](precursor) by [a hydrothermal route](technique) at [120](temperature) °C."
    - "We [prepared] [the films](product) by [spin coating](technique)."
    - "The [fabrication] of [porous carbon](product) from [rice husks](precursor) is described."
    - "[Single crystals](product) were [grown] at [900](temperature) K using [the flux method](technique)."
    - "[Calcination](technique) of [the gel](precursor) [yielded] [a white powder](product)."
    - "In this work, [nitrogen-doped graphene](product) was [obtained] through [pyrolysis](technique) of [melamine](precursor) at [800](temperature) °C and characterised by X-ray diffraction."
  not:
    - She prepared for the interview.
    - The town has grown quickly.
    - The story was a fabrication.
    - The samples were characterised by electron microscopy.
Heating:
  description: A sample is heated.
  roles:
    sample: what is heated
    degrees: {description: to what temperature, type: number}
    duration: for how long
    apparatus: in what
    atmosphere: under which gas
  examples:
    - "[The mixture](sample) was [heated] to [80](degrees) °C for [2 h](duration) in [an oil bath](apparatus)."
    - "[The pellets](sample) were [sintered] at [1200](degrees) °C under [argon](atmosphere)."
    - "After [annealing] for [30 min](duration) in [a tube furnace](apparatus), [the films](sample) turned black."
    - "[Bake] [the loaf](sample) at [220](degrees) degrees for [35 minutes](duration)."
    - "[The precipitate](sample) was washed and [dried] [overnight](duration) in [a vacuum oven](apparatus)."
    - "The solution was stirred for 1 h, and [the resulting gel](sample) was then [calcined] at [500](degrees) °C for [4 h](duration) in [air](atmosphere)."
  not:
    - The debate became heated.
    - The samples were stored in the dark.
Measurement:
  description: A quantity is measured with an instrument.
  roles:
    quantity: what is measured
    instrument: what it is measured with
    result: {description: the value found, type: number}
    object: the thing whose property it is
  examples:
    - "[The thickness](quantity) of [the coating](object) was [measured] with [a profilometer](instrument)."
    - "[A buoy](instrument) [recorded] [a wave height](quantity) of [19](result) metres off [Ireland](Place)."
    - "[Measurements] of [soil moisture](quantity) were taken [daily](Time)."
    - "We [determined] [the band gap](quantity) of [the alloy](object) to be [1.4](result) eV by [optical absorption](instrument)."
    - "To test this hypothesis, [the tensile strength](quantity) of [each specimen](object) was [assessed] using [an Instron machine](instrument)."
  not:
    - The band recorded an album.
    - She is determined to win.
    - The government announced new measures.
Causes:
  description: One thing brings about another.
  roles:
    cause: what brings it about
    effect: what results
  examples:
    - "[Warmer seas](cause) [cause] [coral bleaching](effect)."
    - "[The delays](effect) were [due] to [a shortage of drivers](cause)."
    - "[Overgrazing](cause) has [led] to [severe erosion](effect) in [the highlands](Place)."
    - "[Cracking](effect) [resulting] from [thermal stress](cause) was seen in all specimens."
    - "[Traffic](cause)-[related] [noise](effect) is the main complaint."
    - "[The announcement](cause) [triggered] [a run on the bank](effect)."
    - "[Power dips](effect) occurred [following] [the installation of the new motor](cause)."
    - "These results suggest that [repeated freezing](cause) [produces] [microcracks](effect), which in turn weaken the concrete."
    - "We describe a case of [engine stall](effect) [attributable] to [contaminated fuel](cause) in a light aircraft."
    - "[Flood](cause)-[induced] [scour](effect) is the commonest reason for the loss of bridges."
    - "[Soil salinity](effect) is often [associated] with [poor drainage](cause)."
    - "[Two of the plots](Place) [developed] [gullies](effect) after [ploughing](cause)."
  not:
    - She led the team for six years.
    - The report is due on Friday.
    - They gave money to a good cause.
    - The study was carried out on twelve farms over three years.
Enhancement:
  description: One factor makes a quantity or process greater.
  roles:
    factor: what has the effect
    affected: what is increased
    amount: {description: by how much, type: number}
  examples:
    - "[Adding graphene](factor) [improved] [the conductivity of the paste](affected) by [35%](amount)."
    - "[Crop yields](affected) were [boosted] by [irrigation](factor)."
    - "[Tutoring](factor) produced a marked [increase] in [test scores](affected)."
    - "[Platinum](factor) [accelerates] [the oxidation of carbon monoxide](affected)."
    - "[Wind](factor)-driven [enhancement] of [evaporation](affected) was strongest in [summer](Time)."
    - "[Tax credits](factor) [encourage] [investment](affected) but reduce revenue."
    - "Our data show that [doping with boron](factor) [enhances] [the hardness of the alloy](affected), whereas nickel reduces it."
    - "[The rate of decomposition](affected) was significantly [elevated] in the presence of [earthworms](factor)."
    - "[Rainfall](factor) [stimulated] [nitrate leaching](affected) and inhibited dust formation."
    - "The [amplification] of [the signal](affected) by [the cavity](factor) depends on its length."
  not:
    - Insulation lowered heat loss by half.
    - The coating had no effect on wear.
    - The sample was examined under a microscope.
Suppression:
  description: One factor makes a quantity or process smaller, or stops it.
  roles:
    factor: what has the effect
    affected: what is reduced
    amount: {description: by how much, type: number}
  examples:
    - "[Speed cameras](factor) [reduced] [collisions](affected) by [a third](amount)."
    - "[Corrosion of the steel](affected) was [prevented] by [a zinc layer](factor)."
    - "[Shade](factor) caused a [decrease] in [water temperature](affected) of [2](amount) degrees."
    - "[High interest rates](factor) [dampen] [borrowing](affected) and raise savings."
    - "The [attenuation] of [vibration](affected) by [rubber mounts](factor) was tested."
    - "[Salt](factor) [slows] [the formation of ice](affected)."
    - "Our data show that doping with boron enhances hardness, whereas [nickel](factor) [reduces] [it](affected)."
    - "[Echo](affected) was completely [eliminated] by [the foam panels](factor), but not by curtains."
    - "Rainfall stimulated leaching, and [mulch](factor) [inhibited] [dust formation](affected)."
    - "[Loss] of [capacity](affected) was observed after [500 cycles](Time)."
  not:
    - Fertiliser raised the yield.
    - The results are shown in Table 2.
    - Light strongly promoted the reaction.
Migration:
  description: Wild animals travel with the seasons.
  roles:
    species: which animals travel
    start: {description: where they set out, type: place}
    end: {description: where they go, type: place}
    distance: {description: how far, type: number}
  examples:
    - "[Arctic terns](species) [migrate] [70,000](distance) km from [Greenland](start) to [Antarctica](end) [each year](Time)."
    - "The [migration] of [wildebeest](species) into [Kenya](end) begins in [July](Time)."
    - "[Salmon](species) [return] to [their home rivers](end) in [autumn](Time)."
    - "[Monarchs](species) [fly] south from [Canada](start)."
  not:
    - We migrated the database to the cloud.
    - The fund returned 8 percent.
Approval:
  description: A regulator allows a product or project.
  roles:
    regulator: who allows it
    applicant: who asked
    subject: what is allowed
  examples:
    - "[The FAA](regulator) [certified] [the new jet](subject) on [Friday](Time)."
    - "[Equinor](applicant) won [approval] from [the government](regulator) for [the Rosebank oil field](subject)."
    - "[The takeover](subject) was [cleared] by [competition authorities](regulator) in [October](Time)."
    - "[California](regulator) has [authorised] [Waymo](applicant) to [run driverless taxis](subject)."
    - "[Planners](regulator) gave [the wind farm](subject) the [go-ahead]."
    - "[Brazil's environment agency](regulator), which had twice refused, on [Monday](Time) [licensed] [Petrobras](applicant) to [drill near the Amazon](subject)."
  not:
    - His approval rating fell.
    - Workers cleared the snow.
PatentGrant:
  description: An inventor is given or applies for a patent.
  roles:
    inventor: who holds the patent
    invention: what it covers
    office: who grants it
  examples:
    - "[Apple](inventor) has [patented] [a folding screen](invention)."
    - "[The US patent office](office) [granted] [the university](inventor) a patent on [the process](invention) in [2018](Time)."
    - "[Bell](inventor) [filed] his patent for [the telephone](invention) on [14 February 1876](Time)."
  not:
    - She was granted asylum.
    - That is patent nonsense.
Postponement:
  description: A planned event is put off.
  roles:
    organiser: who puts it off
    event: what is put off
    new date: {description: when it will now happen, type: date}
    reason: why
  examples:
    - "[The IOC](organiser) [postponed] [the Games](event) until [2021](new date) because of [the pandemic](reason)."
    - "[The vote](event) has been [delayed] to [next Thursday](new date)."
    - "[NASA](organiser) [pushed back] [the landing](event) on [Tuesday](Time), citing [heat shield problems](reason)."
    - "The [postponement] of [the wedding](event) surprised no one."
    - "[Saturday's match](event) was [called off]. [The pitch is frozen](reason)."
    - "Organisers said on Monday that [the festival](event), which draws 200,000 people to Munich, had been [rescheduled] for [October](new date)."
  not:
    - Police pushed back the crowd.
    - The smell put me off.
Payment:
  description: Money is handed over.
  roles:
    payer: who pays
    payee: who is paid
    sum: {description: how much, type: money}
    for: what it is for
  examples:
    - "[The company](payer) [paid] [the consultant](payee) [$130,000](sum) for [two reports](for) in [2016](Time)."
    - "[£5,000](sum) was [wired] to [an account in Cyprus](payee) by [the director](payer)."
    - "A [payment] of [€900](sum) to [the landlord](payee) is due on [1 May](Time)."
    - "[Each household](payee) will be [reimbursed] by [the utility](payer). The refunds average [$75](sum)."
    - "[Fans](payer) [spent] [$200](sum) each on [tickets](for)."
    - "Court papers show that [the hospital](payer) [handed over] [$17,000](sum) in bitcoin to [the gang](payee) to [get its files back](for)."
  not:
    - He paid tribute to his mother.
    - She spent a year in Peru.
Denial:
  description: Someone says that a claim is not true.
  roles:
    denier: who says so
    claim: what is denied
  examples:
    - "[The Kremlin](denier) [denied] [any involvement](claim) on [Monday](Time)."
    - "[Reports of a sale](claim) were [dismissed] by [the club](denier) as nonsense."
    - "[He](denier) has always [rejected] [the allegations](claim)."
    - "[The ministry](denier)'s [denial] convinced few."
  not:
    - She was denied a visa.
    - The company dismissed 40 drivers.
Warning:
  description: An authority alerts people to a danger.
  roles:
    issuer: who warns
    audience: who is warned
    hazard: what the danger is
  examples:
    - "[The Met Office](issuer) [warned] [drivers](audience) of [ice](hazard) in [Scotland](Place) on [Sunday](Time)."
    - "A [tsunami](hazard) [alert] was issued for [coastal residents](audience) by [the agency](issuer)."
    - "[Experts](issuer) [caution] that [the flaw could let thieves read messages](hazard)."
    - "[Customers](audience) were [notified] of [the risk](hazard) by [the bank](issuer) [last week](Time)."
    - "In an advisory published on [Thursday](Time), [the regulator](issuer) [alerted] [airlines](audience) to [cracks in the door plug](hazard)."
  not:
    - The baby is alert and feeding well.
    - Proceed with caution.
Enrolment:
  description: People are signed up for a course, scheme or study.
  roles:
    organiser: who signs them up
    participants: who joins
    size: {description: how many join, type: number}
    age: how old they are
    sex: whether they are men or women
    programme: what they join
  examples:
    - "[The college](organiser) [enrolled] [1,200](size) [[adult](age) learners](participants) in [evening classes](programme) [last year](Time)."
    - "[A [19-year-old](age) [woman](sex)](participants) [enlisted] in [the navy](programme)."
    - "We [recruited] [[48](size) [male](sex) students aged [18 to 25](age)](participants) for [the experiment](programme)."
    - "[[Two](size) [elderly](age) [men](sex)](participants) [signed up] for [the marathon](programme)."
    - "[Registration] of [voters](participants) closes on [Friday](Time)."
  not:
    - The car's registration had expired.
    - The course lasts ten weeks.
Application:
  description: A product is applied to a crop or surface.
  roles:
    substance: what is applied
    surface: what it is put on
    dose: how much is used
    frequency: how often
    manner: how it is applied
  examples:
    - "[Glyphosate](substance) was [sprayed] on [the plots](surface) at [2 litres per hectare](dose) [twice a season](frequency)."
    - "[Apply] [the primer](substance) to [bare wood](surface) [with a brush](manner)."
    - "[The seeds](surface) were [treated] with [50 mg](dose) of [copper sulfate](substance) [by soaking](manner)."
    - "[Weekly](frequency) [application] of [nitrogen](substance) to [the lawn](surface) is not needed."
  not:
    - She applied for a visa.
    - He was treated unfairly.
    - The rule applies to everyone.
