# Model-written training data for the schema model. The sentences are made up, and state no facts.
# Under each word are types that it can name, each with a description and examples, and sentences of none of them.
cut:
  types:
    Job losses:
      description: An employer reduces its staff.
      examples:
        - "The airline will [cut] 1,500 jobs by March."
        - "Unions condemned plans to [cut] a fifth of the workforce."
        - "The insurer [cut] 80 positions at its head office."
        - "Hundreds of workers were [sacked] by the mine."
    Rate cut:
      description: A central bank lowers interest rates.
      examples:
        - "Norway's central bank [cut] interest rates on Thursday."
        - "The ECB is expected to [cut] its key rate again."
        - "Policymakers [eased] borrowing costs."
    Tax relief:
      description: A government lowers a tax.
      examples:
        - "The chancellor [cut] corporation tax."
        - "Republicans want to [cut] taxes for families."
  none:
    - The retailer cut its profit forecast.
    - He cut the ribbon at the new school.
    - The firm cut prices to win customers.
    - The company cut its dividend and its ties with the supplier.
recall:
  types:
    Product recall:
      description: A maker asks buyers to return faulty goods.
      examples:
        - "Nissan [recalled] 200,000 sedans over faulty latches."
        - "The dairy has [recalled] its ice cream."
        - "A nationwide [recall] of the toys was announced."
        - "The pills were [taken off] the market as unsafe."
    Envoy recalled:
      description: A state calls a diplomat home.
      examples:
        - "Poland [recalled] its ambassador from Budapest."
        - "The high commissioner was [recalled] after the row."
        - "Chile [summoned] its envoy home."
    Remembering:
      description: A person brings the past to mind.
      examples:
        - "Neighbours [recalled] a quiet man who kept to himself."
        - "She could not [recall] what the driver looked like."
        - "\"It was chaos,\" he [recalled]."
  none:
    - The mayor faces a recall vote in June.
    - The army recalled thousands of reservists.
    - The club recalled the striker from his loan.
dismiss:
  types:
    Dismissal:
      description: An employee is made to leave their job.
      examples:
        - "The hospital [dismissed] twelve nurses."
        - "He was [dismissed] from his post as chief engineer."
        - "The shop [fired] its manager."
    Case thrown out:
      description: A court ends a case without a trial.
      examples:
        - "A federal judge [dismissed] the lawsuit against the city."
        - "The charges were [dismissed] for lack of evidence."
        - "The appeal was [thrown out]."
  none:
    - The minister dismissed the criticism as absurd.
    - Pupils were dismissed early because of the snow.
    - Officials dismissed the rumours.
    - The batsman was dismissed for 12.
fire:
  types:
    Sacking:
      description: An employer ends someone's employment.
      examples:
        - "The network [fired] its star presenter."
        - "She was [fired] after 20 years with the firm."
        - "The startup [let go] of 30 engineers."
    Fire:
      description: A building or vehicle burns.
      examples:
        - "A [fire] gutted the warehouse overnight."
        - "The bus caught [fire] on the motorway."
        - "A [blaze] destroyed two flats."
    Missile test:
      description: A state tries out a missile.
      examples:
        - "North Korea [fired] two ballistic missiles into the sea."
        - "The navy test-[fired] a new rocket."
  none:
    - The speech fired up the crowd.
    - The pots are fired in a kiln.
    - The fire department has a new chief.
strike:
  types:
    Strike:
      description: Workers refuse to work.
      examples:
        - "Postal workers began a [strike] on Monday."
        - "Teachers are [striking] over class sizes."
        - "Cleaners [walked out] over unpaid wages."
    Lightning strike:
      description: Lightning hits something.
      examples:
        - "Lightning [struck] a golfer in Florida."
        - "A lightning [strike] damaged the mast."
    Deal:
      description: Parties reach an agreement.
      examples:
        - "The two sides [struck] a deal at dawn."
        - "Negotiators [reached] an accord."
  none:
    - The air force carried out strikes near the border.
    - A drone strike hit the refinery.
    - It struck me as odd.
    - The car struck a pole.
    - She walked out of the restaurant into the rain.
    - He was struck in the chest.
flood:
  types:
    Flood:
      description: Water overflows onto land.
      examples:
        - "The river [flooded] hundreds of homes."
        - "[Floods] cut off three villages."
        - "Streets were [under water] after the storm."
    Oversupply:
      description: Too much of a good comes onto the market.
      examples:
        - "Cheap steel has [flooded] the European market."
        - "A [glut] of oil is weighing on prices."
  none:
    - Tributes flooded social media.
    - Tips flooded in to the police hotline.
    - Memories came flooding back.
    - Officers flooded the neighbourhood.
buy:
  types:
    Takeover:
      description: A company gains control of another company.
      examples:
        - "Unilever [bought] a rival soap maker for $2 billion."
        - "The bank's [purchase] of the brokerage was approved."
        - "The fund is [taking over] the chain."
        - "Oracle has [acquired] a health software firm."
    Home purchase:
      description: Someone buys a house or flat.
      examples:
        - "The couple [bought] a cottage in Devon."
        - "She [purchased] her first apartment at 25."
  none:
    - He bought cigarettes and beer at the corner store.
    - The suspect purchased the rifle legally.
    - Few voters buy that argument.
    - She acquired the habit at school.
    - The delay bought them time.
launch:
  types:
    Product launch:
      description: A firm puts something new on sale.
      examples:
        - "Nintendo [launched] a new console."
        - "The bank will [launch] a savings app in May."
        - "The brand [debuted] a line of shoes."
    Space launch:
      description: A rocket goes up.
      examples:
        - "India [launched] a probe towards the sun."
        - "The satellite's [launch] went smoothly."
    Inquiry opened:
      description: Officials start looking into something.
      examples:
        - "The watchdog [launched] an inquiry into the sale."
        - "Auditors [opened] a review."
  none:
    - She launched into a long speech.
    - The charity launched an appeal.
    - He launched his campaign in Iowa.
raise:
  types:
    Fundraising:
      description: A business or cause collects money.
      examples:
        - "The startup [raised] $12 million."
        - "Runners [raised] £40,000 for the hospice."
    Price increase:
      description: A seller charges more.
      examples:
        - "Netflix [raised] its monthly fee."
        - "Brewers are [raising] prices again."
        - "The railway [put up] fares."
    Rate hike:
      description: A central bank makes borrowing dearer.
      examples:
        - "The Bank of Japan [raised] rates."
        - "The Fed [tightened] policy in March."
  none:
    - She raised three children alone.
    - He raised his hand.
    - The case raises hard questions.
    - The alarm was raised at noon.
close:
  types:
    Factory closure:
      description: A plant stops for good.
      examples:
        - "Nestlé will [close] its factory in York."
        - "The smelter [closed] last year."
        - "The firm is [shutting] two mills."
    Border closure:
      description: A state stops crossings at its frontier.
      examples:
        - "Finland [closed] its border with Russia."
        - "The crossing was [sealed]."
  none:
    - The index closed 2 percent higher.
    - Police closed the case.
    - He closed his eyes.
    - The shop closes at six.
    - The gap is closing.
open:
  types:
    Store opening:
      description: A new shop starts trading.
      examples:
        - "Aldi [opened] a branch in Leeds."
        - "The café will [open] next week."
    Account opened:
      description: A customer starts a bank account.
      examples:
        - "She [opened] a savings account online."
        - "Fake accounts were [set up] in his name."
  none:
    - He opened the door to the officers.
    - The trial opened on Monday.
    - Markets opened lower.
    - The singer opened up about her illness.
collapse:
  types:
    Building collapse:
      description: A structure falls down.
      examples:
        - "The footbridge [collapsed] into the river."
        - "The [collapse] of the tower was caught on video."
    Business failure:
      description: A company goes under.
      examples:
        - "The lender [collapsed] owing billions."
        - "The [collapse] of the airline stranded thousands."
        - "The retailer [folded] in June."
    Fainting:
      description: A person loses consciousness.
      examples:
        - "A guardsman [collapsed] in the heat."
        - "She [passed out] on the train."
  none:
    - The coalition collapsed over the budget.
    - The trial collapsed.
    - Demand has collapsed.
crash:
  types:
    Market crash:
      description: Share prices fall steeply.
      examples:
        - "Stocks [crashed] in October 1987."
        - "The [crash] wiped out pensions."
        - "Wall Street [plunged]."
    Software crash:
      description: A program stops working.
      examples:
        - "The app [crashes] whenever I log in."
        - "The tax website [crashed] on deadline day."
  none:
    - Waves crashed on the rocks.
    - They crashed the party.
    - Italy crashed out of the tournament.
    - She took a crash course in Greek.
win:
  types:
    Election victory:
      description: A candidate gets the most votes.
      examples:
        - "Ortega [won] the presidency."
        - "The Liberals [won] a majority of seats."
        - "She was [elected] mayor."
    Sports win:
      description: A team or athlete comes first.
      examples:
        - "Brazil [won] the final on penalties."
        - "He [won] the 400 metres."
    Lottery win:
      description: Someone gets a prize by luck.
      examples:
        - "A plumber [won] $5 million in the lottery."
        - "They [hit] the jackpot."
  none:
    - She won praise for her calm.
    - The firm won the appeal.
    - He won her trust.
sign:
  types:
    Player signing:
      description: A club hires an athlete.
      examples:
        - "Chelsea [signed] a Brazilian winger."
        - "The Bears [signed] a kicker on Tuesday."
    Bill signed:
      description: A head of government makes a bill law.
      examples:
        - "The governor [signed] the bill into law."
        - "Biden [signed] the act on Friday."
  none:
    - She signed autographs.
    - He signed the lease.
    - There were no signs of a struggle.
release:
  types:
    Film release:
      description: A film or record comes out.
      examples:
        - "The studio will [release] the sequel in July."
        - "Adele [released] a single."
    Emission:
      description: A gas or pollutant gets into the air.
      examples:
        - "The plant [released] a cloud of ammonia."
        - "Thawing soil [gives off] methane."
  none:
    - Police have not released the victim's name.
    - She was released from hospital.
    - He released the handbrake.
    - A press release gave few details.
charge:
  types:
    Billing:
      description: A customer is made to pay.
      examples:
        - "The hotel [charged] us $40 for parking."
        - "I was [billed] twice."
    Recharging:
      description: A battery is filled.
      examples:
        - "The car [charges] in 30 minutes."
        - "She [charged] her phone."
  none:
    - He was charged with assault.
    - The bull charged at the fence.
    - She is in charge of sales.
leak:
  types:
    Gas leak:
      description: Gas or liquid escapes by accident.
      examples:
        - "Gas [leaked] from a cracked main."
        - "A [leak] of coolant shut the reactor."
    Document leak:
      description: Secret information is made public.
      examples:
        - "An aide [leaked] the cables to the press."
        - "The [leak] of tax files embarrassed ministers."
        - "Private messages were [exposed] online."
  none:
    - The defence leaked three goals.
    - Support is leaking away from the party.
ban:
  types:
    Travel ban:
      description: People are forbidden to enter a country.
      examples:
        - "The US [banned] visitors from six countries."
        - "He was [barred] from entering Britain."
    Doping ban:
      description: An athlete is excluded for using drugs.
      examples:
        - "The swimmer was [banned] for taking steroids."
        - "Her doping [suspension] ends in May."
    Export ban:
      description: Sales abroad are forbidden.
      examples:
        - "India [banned] exports of rice."
        - "The [ban] on chip sales to China was widened."
  none:
    - The school banned chewing gum.
    - Smoking is banned in bars.
drop:
  types:
    Price drop:
      description: Something becomes cheaper.
      examples:
        - "Petrol prices [dropped] by 5p."
        - "Corn [slipped] to a two-year low."
    Airdrop:
      description: Supplies are delivered by parachute.
      examples:
        - "Planes [dropped] food over the camp."
        - "Aid was [parachuted] in."
    Charges dropped:
      description: Prosecutors give up a case.
      examples:
        - "Prosecutors [dropped] all charges."
        - "The case against him was [withdrawn]."
  none:
    - He dropped the knife.
    - Temperatures dropped below zero.
    - She dropped out of college.
rise:
  types:
    Inflation:
      description: Consumer prices go up.
      examples:
        - "Food prices [rose] 9 percent in a year."
        - "The cost of living keeps [climbing]."
    Sea level rise:
      description: The sea gets higher.
      examples:
        - "Sea levels have [risen] 20 cm since 1900."
        - "The [rise] of the oceans threatens Tuvalu."
    Sales growth:
      description: A firm sells more.
      examples:
        - "Revenue [rose] to $3 billion."
        - "iPhone sales [grew] strongly."
  none:
    - The death toll rose to 14.
    - The sun rose at six.
    - He rose to the rank of major.
    - Crime is on the rise.
fall:
  types:
    Currency fall:
      description: A currency loses value.
      examples:
        - "The pound [fell] against the dollar."
        - "The peso [depreciated] sharply."
    Accidental fall:
      description: A person drops from a height or trips.
      examples:
        - "A roofer [fell] from a ladder."
        - "She broke her hip in a [fall]."
    Snowfall:
      description: Snow comes down.
      examples:
        - "A foot of snow [fell] on Denver."
        - "It [snowed] all night."
  none:
    - Christmas falls on a Monday.
    - They fell in love.
    - Classes start in the fall.
    - Exports fell last month.
break:
  types:
    Record broken:
      description: A best mark is beaten.
      examples:
        - "She [broke] the world record."
        - "The film [shattered] box office records."
    Fracture:
      description: A bone is broken.
      examples:
        - "He [broke] his ankle skiing."
        - "She [fractured] two ribs."
    Break-in:
      description: Someone enters a building to steal.
      examples:
        - "Thieves [broke into] the school."
        - "The flat was [burgled]."
  none:
    - He broke his promise.
    - The story broke on Sunday.
    - They took a break.
    - A fight broke out.
seize:
  types:
    Drug seizure:
      description: Officers confiscate narcotics.
      examples:
        - "Agents [seized] 90 kilos of fentanyl."
        - "The cannabis [haul] was the largest this year."
    Nationalisation:
      description: The state takes over a business.
      examples:
        - "Venezuela [seized] the oil company's assets."
        - "The railways were [nationalised]."
  none:
    - She seized the opportunity.
    - Panic seized the crowd.
    - He seized her arm.
    - The engine seized.
settle:
  types:
    Legal settlement:
      description: A lawsuit ends by agreement.
      examples:
        - "The company [settled] the suit for $9 million."
        - "The [settlement] ends years of litigation."
    Colonisation:
      description: People go to live in a new land.
      examples:
        - "Vikings [settled] Iceland in the ninth century."
        - "The valley was [colonised] by farmers."
  none:
    - Oil settled at $70.
    - She settled into her chair.
    - The sediment settles overnight.
file:
  types:
    Bankruptcy filing:
      description: A debtor asks a court for protection.
      examples:
        - "The chain [filed] for Chapter 11."
        - "The city declared [bankruptcy] in 2013."
    Tax return:
      description: Someone reports their income to the state.
      examples:
        - "He [filed] his taxes late."
        - "Returns must be [submitted] by April."
  none:
    - She filed a police report.
    - Mourners filed past the coffin.
    - The file was deleted.
    - He filed for divorce.
land:
  types:
    Landing:
      description: An aircraft comes down.
      examples:
        - "The jet [landed] in Dubai."
        - "The pilot made an emergency [landing]."
    Hiring:
      description: A person gets a job.
      examples:
        - "She [landed] a job at Google."
        - "The firm [took on] 50 apprentices."
  none:
    - The remark landed him in trouble.
    - They farm 40 acres of land.
    - The ball landed in the net.
hit:
  types:
    Hurricane landfall:
      description: A tropical storm reaches the coast.
      examples:
        - "The hurricane [hit] Louisiana on Sunday."
        - "The typhoon made [landfall] at dawn."
    Record high:
      description: A price reaches its highest level.
      examples:
        - "Gold [hit] an all-time high."
        - "The Nasdaq [reached] a new peak."
  none:
    - He hit his brother with a stick.
    - The song was a hit.
    - A stray ball hit the window.
    - The tax will hit pensioners.
shake:
  types:
    Earthquake:
      description: The earth trembles.
      examples:
        - "A strong tremor [shook] Lima."
        - "A [quake] was felt across Taiwan."
    Reshuffle:
      description: A leader changes who holds which post.
      examples:
        - "The president [shook up] his cabinet."
        - "Three ministers moved in the [reshuffle]."
  none:
    - The killing shook the small town.
    - They shook hands.
    - She was visibly shaken.
    - The blast shook windows.
suspend:
  types:
    Trading halt:
      description: Dealing in a share is stopped.
      examples:
        - "Trading in the stock was [suspended]."
        - "The exchange [halted] the shares."
    School suspension:
      description: A pupil is sent home as a punishment.
      examples:
        - "Two pupils were [suspended] for fighting."
        - "The boy was [excluded] for a week."
  none:
    - The search was suspended at nightfall.
    - He got a suspended sentence.
    - The lamp is suspended from a beam.
withdraw:
  types:
    Troop withdrawal:
      description: Forces leave a place.
      examples:
        - "France [withdrew] its soldiers from Mali."
        - "The [pullout] of the garrison began."
    Cash withdrawal:
      description: Money is taken from an account.
      examples:
        - "She [withdrew] $500 from an ATM."
        - "Savers [pulled] billions from the bank."
    Candidate quits:
      description: Someone leaves an election race.
      examples:
        - "He [withdrew] from the presidential race."
        - "The senator [ended] her campaign."
  none:
    - She withdrew the remark.
    - He suffered withdrawal symptoms.
    - He pulled a knife from his pocket.
adopt:
  types:
    Adoption:
      description: Someone legally takes a child as their own.
      examples:
        - "They [adopted] a girl from Korea."
        - "The [adoption] of the twins took two years."
    Resolution adopted:
      description: An assembly accepts a text.
      examples:
        - "The General Assembly [adopted] the resolution."
        - "Delegates [endorsed] the declaration."
  none:
    - She adopted a softer tone.
    - Farmers were slow to adopt the method.
deliver:
  types:
    Childbirth:
      description: A baby is born.
      examples:
        - "Doctors [delivered] the twins by caesarean."
        - "She [had] a boy on Friday."
    Speech:
      description: Someone addresses an audience.
      examples:
        - "The king [delivered] a speech to parliament."
        - "The governor [addressed] the crowd."
    Parcel delivery:
      description: Goods are brought to a customer.
      examples:
        - "The sofa was [delivered] on Monday."
        - "Drones will [bring] groceries to homes."
  none:
    - The team failed to deliver.
    - He delivered a blow to the head.
run:
  types:
    Marathon:
      description: People race a long distance on foot.
      examples:
        - "She [ran] the Boston Marathon."
        - "Some 40,000 people [raced] through London."
    Candidacy:
      description: Someone seeks election.
      examples:
        - "He is [running] for governor."
        - "She will [contest] the seat."
  none:
    - The suspect ran from the scene.
    - She runs a bakery.
    - The contract runs until 2027.
    - Supplies ran out.
beat:
  types:
    Earnings beat:
      description: A company does better than forecast.
      examples:
        - "Nvidia [beat] analysts' estimates."
        - "Profit [topped] expectations."
    Match won:
      description: One team defeats another.
      examples:
        - "Ireland [beat] Wales 31-7."
        - "The Celtics [downed] the Heat."
  none:
    - Beat the eggs well.
    - His heart beat faster.
    - He was beaten and robbed.
expel:
  types:
    Expulsion from school:
      description: A student is removed for good.
      examples:
        - "The college [expelled] him for cheating."
        - "She was [kicked out] of school."
    Party expulsion:
      description: A member is thrown out of a party.
      examples:
        - "Labour [expelled] two councillors."
        - "The deputy was [purged] from the party."
  none:
    - The lungs expel carbon dioxide.
    - Moscow expelled four diplomats.
erupt:
  types:
    Volcanic eruption:
      description: A volcano becomes active.
      examples:
        - "Mount Ruang [erupted] on Tuesday."
        - "Lava [poured] from the crater."
    Riot:
      description: A crowd turns violent.
      examples:
        - "Riots [erupted] in three cities."
        - "Youths [rampaged] through the centre."
  none:
    - An argument erupted over a parking space.
    - The hall erupted in applause.
    - A scandal erupted.
freeze:
  types:
    Asset freeze:
      description: Someone's money is blocked.
      examples:
        - "Switzerland [froze] the general's accounts."
        - "The funds were [blocked] by a court."
    Hiring freeze:
      description: An employer stops recruiting.
      examples:
        - "Meta [froze] hiring."
        - "The council has [paused] recruitment."
    Frost:
      description: Cold damages crops.
      examples:
        - "The vines [froze] in April."
        - "A late [frost] killed the blossom."
  none:
    - She froze in fear.
    - My screen froze.
default:
  types:
    Debt default:
      description: A borrower fails to pay.
      examples:
        - "Argentina [defaulted] on its bonds."
        - "The developer [missed] a $30 million interest payment."
    Missed flight:
      description: A traveller is too late for a departure.
      examples:
        - "We [missed] our connection in Frankfurt."
        - "She [missed] the last train."
  none:
    - The default setting is off.
    - He will be missed by all.
    - The shot missed.
develop:
  types:
    Software development:
      description: A program is written.
      examples:
        - "The team [developed] an app for farmers."
        - "She [coded] the game alone."
    Property development:
      description: Land is built on.
      examples:
        - "The site will be [developed] into flats."
        - "They are [building] offices on the docks."
  none:
    - The storm developed quickly.
    - He developed a stammer.
    - This is a developing story.
treat:
  types:
    Water treatment:
      description: Water or waste is cleaned.
      examples:
        - "The plant [treats] sewage from 2 million homes."
        - "Seawater is [desalinated] for drinking."
    Mistreatment:
      description: Someone is handled cruelly.
      examples:
        - "Workers were [treated] like slaves."
        - "The dogs had been [abused]."
  none:
    - Police are treating the death as suspicious.
    - He treated us to lunch.
shot:
  types:
    Vaccination:
      description: People get a vaccine.
      examples:
        - "Nurses gave flu [shots] to the residents."
        - "Half of adults have been [inoculated]."
        - "Children are [immunised] at school."
    Filming:
      description: A film is recorded.
      examples:
        - "The series was [shot] in Croatia."
        - "[Filming] starts in June."
  none:
    - She took a shot at the title.
    - He downed a shot of vodka.
    - Prices shot up.
    - His shot hit the post.
elect:
  types:
    Papal election:
      description: Cardinals choose a pope.
      examples:
        - "Francis was [elected] pope in 2013."
        - "The conclave [chose] a Polish cardinal."
    Board appointment:
      description: Someone joins a company's board.
      examples:
        - "Shareholders [elected] two new directors."
        - "She was [named] to the board of Shell."
  none:
    - He elected not to testify.
    - Elected officials attended the funeral.
    - She chose the blue one.
sanction:
  types:
    Economic sanctions:
      description: A state punishes another with trade or money limits.
      examples:
        - "Washington [sanctioned] a Chinese refinery."
        - "New [sanctions] target Belarus."
    Disciplinary action:
      description: A professional is punished by their regulator.
      examples:
        - "The bar [sanctioned] the lawyer."
        - "The doctor was [reprimanded] by the medical board."
  none:
    - The event was sanctioned by the city.
    - Such conduct is not sanctioned.
lose:
  types:
    Job loss:
      description: People become unemployed.
      examples:
        - "Some 700 staff will [lose] their jobs."
        - "Thousands of posts were [lost] in the downturn."
    Financial loss:
      description: A business makes less than it spends.
      examples:
        - "The airline [lost] $1.2 billion last year."
        - "It fell into the [red]."
    Defeat:
      description: A side is beaten in a game.
      examples:
        - "Spurs [lost] 2-0 at Fulham."
        - "She [lost] in straight sets."
  none:
    - The family lost a son.
    - He lost control of the car.
    - I lost my keys.
    - She lost a lot of blood.
leave:
  types:
    Emigration:
      description: People move abroad for good.
      examples:
        - "A million young people have [left] the country."
        - "His family [emigrated] to Canada."
    Parental leave:
      description: An employee takes time off for a child.
      examples:
        - "She is on maternity [leave]."
        - "Fathers get two weeks [off]."
  none:
    - The deputy is on administrative leave.
    - He left the bar at midnight.
    - The storm left a mess.
block:
  types:
    Roadblock:
      description: Protesters or objects stop traffic.
      examples:
        - "Farmers [blocked] the motorway with tractors."
        - "Boulders [obstructed] the road."
    Merger blocked:
      description: A regulator forbids a deal.
      examples:
        - "Brussels [blocked] the merger."
        - "A judge [barred] the takeover."
  none:
    - It happened in the 400 block of Pine Street.
    - She blocked his number.
    - Trees block the view.
breach:
  types:
    Dam breach:
      description: Water breaks through a barrier.
      examples:
        - "The levee was [breached] in two places."
        - "The dyke [burst] overnight."
    Breach of contract:
      description: A party does not keep an agreement.
      examples:
        - "The supplier [breached] the contract."
        - "They [violated] the terms of the lease."
  none:
    - A whale breached beside the boat.
    - He stepped into the breach.
list:
  types:
    Delisting:
      description: A share is removed from an exchange.
      examples:
        - "The NYSE [delisted] the firm."
        - "Its shares were [removed] from the market."
    Endangered listing:
      description: A species gets legal protection.
      examples:
        - "The monarch was [listed] as threatened."
        - "The otter is now [protected] by law."
  none:
    - He is listed in critical condition.
    - The house was listed for sale.
    - She removed the bandage.
