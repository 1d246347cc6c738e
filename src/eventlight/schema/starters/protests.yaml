# Protests, strikes, unrest and the police's answer. Copy this file and change it to suit your text.
Protest:
  description: People gather in public to demonstrate for or against something.
  roles:
    protesters: who protests
    participants: &participants {description: how many people take part, type: number}
    issue: what they demand or oppose
  examples:
    - "[About 5,000 students](protesters, participants) [marched] [in Santiago](Place) against [higher fees](issue)."
    - "[Farmers](protesters) [protested] outside parliament [on Monday](Time) over [fuel prices](issue)."
    - "A [rally] for [free elections](issue) drew [20,000 people](protesters, participants)."
    - "The [demonstration] against [the mine](issue) was peaceful."
    - "[Protests] by [opposition supporters](protesters) spread [to Tabriz](Place)."
  not:
    - Shares [rallied] after the announcement.
    - The firm gave a [demonstration] of its new phone.
    - He [protested] his innocence in court.
    - The report is due in March.

Strike:
  description: Workers stop work together to press a demand.
  roles:
    workers: who stops work
    employer: whom they work for
    participants: *participants
    issue: what the dispute is about
  examples:
    - "[Nurses](workers) [walked out] [on Thursday](Time) over [pay](issue)."
    - "A [strike] by [3,000 pilots](workers, participants) has grounded [Norvik Air](employer)."
    - "[Dockers](workers) [in Antwerp](Place) began a 48-hour [stoppage] against [pension cuts](issue)."
    - "[Drivers](workers) at [the city's bus company](employer) are [striking] for [shorter shifts](issue)."
  not:
    - An air [strike] destroyed the bridge.
    - Lightning [struck] the tower.
    - The two sides [struck] a deal.
    - She [walked out] of the interview.

Riot:
  description: A crowd turns violent, fights the police, or loots and burns property.
  roles:
    rioters: who riots
    killed: {description: how many people are killed, type: number}
    injured: {description: how many people are injured, type: number}
  examples:
    - "[Riots] broke out [in Lyon](Place) [on Saturday](Time), and [30 officers](injured) were hurt."
    - "[Demonstrators](rioters) [clashed] with police, leaving [two people](killed) dead."
    - "[Youths](rioters) [looted] shops and set cars alight."
    - "[Nine people](killed) have died in a week of [unrest]."
  not:
    - The ministers [clashed] over the budget.
    - Troops [clashed] with rebels at the border.
    - The garden was a [riot] of colour.

Dispersal:
  description: Police or soldiers use force to break up a crowd.
  roles:
    force: who breaks up the crowd
    crowd: who is driven away
    means: what they use
  examples:
    - "[Police](force) [dispersed] [the marchers](crowd) with [water cannon](means)."
    - "[Riot officers](force) [fired] [tear gas](means) at [protesters](crowd) [in Nairobi](Place)."
    - "[Soldiers](force) [broke up] [the sit-in](crowd) [on Wednesday](Time)."
    - "The [army's](force) [crackdown] on [demonstrators](crowd) was widely condemned."
  not:
    - The band [broke up] last year.
    - The fog [dispersed] by noon.
    - The board [fired] the director.

Arrest:
  description: The authorities take people into custody.
  roles:
    authority: who arrests them
    detainee: who is arrested
    arrested: {description: how many people are arrested, type: number}
  examples:
    - "[Police](authority) [arrested] [42 activists](detainee, arrested) [on Sunday](Time)."
    - "[The organiser](detainee, arrested) was [detained] [in Minsk](Place) by [security agents](authority)."
    - "There were [more than 200](arrested) [arrests]."
    - "[Two students](detainee, arrested) were [taken into custody]."
  not:
    - He died of cardiac [arrest].
    - The court [sentenced] her to two years.
    - The detainees were [released] on Monday.
