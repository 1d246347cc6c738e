# Model-written training data for the schema model. The sentences are made up, and state no facts.
JobCuts:
  description: A company or other employer reduces its workforce.
  roles:
    company: who cuts the jobs
    workers: which staff lose their jobs
    positions: {description: how many positions are lost, type: number}
  examples:
    - "[Nordbank](company) said on Tuesday it would [eliminate] [about 1,200](positions) positions in [Denmark](Place) [by the end of next year](Time)."
    - "[More than 400 miners](workers, positions) were [laid off] [last week](Time) when [Corvo Metals](company) idled its pit."
    - "The [redundancies] at [the airline](company) will fall mostly on [cabin crew](workers), unions said."
    - "[The retailer](company) is [slashing] [2,500](positions) jobs as shoppers move online."
    - "[The newspaper](company) [fired] [a dozen reporters](workers, positions) on [Friday](Time), citing falling advertising sales."
    - "[Helix Software](company) announced another round of [layoffs]. [Some 650 employees](workers, positions) are affected."
    - "[The council](company) denied that it plans to [shed] [library staff](workers)."
    - "A spokesman declined to comment on the job [cuts]."
    - "[General Motors](company), which has struggled with weak demand in Europe, said in a statement on Monday that [roughly 4,000 salaried staff](workers, positions) would be [let go]."
    - "\"We had no choice,\" the chief executive told Reuters after [the firm](company) [dismissed] [a tenth of its engineers](workers) in [April](Time)."
    - "[Meridian Steel](company) lost $80 million last year. It now plans to [axe] [900](positions) posts at [its Ohio works](Place)."
    - "The [downsizing] follows two years of losses. Shares rose 3 percent on the news."
    - "[The BBC](company) is to [cut] [450](positions) jobs, and [its newsroom staff](workers) fear more will follow."
  not:
    - The central bank cut borrowing costs by half a point.
    - A judge dismissed the complaint on Thursday.
    - Troops fired tear gas at the crowd.
    - The plant employs 900 workers and is hiring.
    - The store slashed its prices before Christmas.
    - The government said it would cut emissions by 40 percent and create thousands of jobs.
    - The coach dismissed suggestions that he was about to quit.
    - Workers laid the foundations of the new plant in May.
ProductWithdrawal:
  description: A maker or regulator calls back goods that are faulty or unsafe.
  roles:
    maker: who calls the goods back
    product: what is recalled
    units: {description: how many items, type: number}
    defect: what is wrong with them
  examples:
    - "[Toyota](maker) is [recalling] [340,000](units) [pickup trucks](product) in [North America](Place) because of [a faulty brake hose](defect)."
    - "[The cheese](product) was [pulled] from shelves on [Monday](Time) over [listeria contamination](defect)."
    - "The [recall] covers [nearly two million](units) [baby monitors](product) sold since 2019."
    - "[Kestrel Foods](maker) voluntarily [withdrew] [its peanut bars](product) after customers found [pieces of glass](defect)."
    - "Regulators ordered [the manufacturer](maker) to [recall] [the heaters](product). [A loose wire](defect) can start a fire, they said."
    - "[Samsung](maker)'s [recall] of [the phone](product) [last autumn](Time) cost it billions."
    - "No injuries have been linked to the [recalled] [strollers](product)."
    - "The Food and Drug Administration said on Friday that [Abbott](maker) had [recalled] [three brands of infant formula](product) made at its Michigan plant."
    - "[Honda](maker) said [the airbags can burst](defect). It is [calling back] [750,000](units) [vehicles](product)."
    - "Owners will be told by post about the [recall]. The company is based in Turin."
  not:
    - She recalled the summer she spent in Lisbon.
    - Parliament was recalled from its holiday for an emergency debate.
    - Voters will decide in March whether to recall the governor.
    - The company withdrew its offer for the mine.
    - The new model goes on sale in June.
    - "\"I don't recall ever seeing the product,\" the witness told the court."
    - Italy recalled its envoy from Cairo in protest.
    - The selectors have recalled two veteran bowlers for the tour.
Bankruptcy:
  description: A business cannot pay its debts and seeks protection or is wound up.
  roles:
    debtor: the business that fails
    debt: {description: how much it owes, type: money}
    court: where the case is filed
  examples:
    - "[Harlow Stores](debtor) filed for [bankruptcy] in [a Delaware court](court) on [Sunday](Time), listing debts of [$1.3 billion](debt)."
    - "[The travel firm](debtor) [collapsed] in [September](Time), leaving 150,000 tourists stranded."
    - "Hundreds of suppliers fear they will not be paid after the [insolvency] of [the builder](debtor)."
    - "[Two regional banks](debtor) [went bust] during [the crisis](Time)."
    - "[The club](debtor) entered [administration] [yesterday](Time). It owes [£14 million](debt) to the tax office."
    - "Without a new loan, [the airline](debtor) could go [bankrupt] [within weeks](Time)."
    - "[Lehman Brothers](debtor), once the fourth-largest investment bank in the United States, [failed] in [September 2008](Time) with [$613 billion](debt) of debt."
    - "A judge in London ordered [the company](debtor) into [liquidation] on [Wednesday](Time) after creditors lost patience."
  not:
    - The roof of the gym collapsed under heavy snow.
    - The Obama administration opposed the measure.
    - Critics called the policy morally bankrupt.
    - The company failed to meet its sales target, but remains profitable.
Merger:
  description: Two companies combine into one.
  roles:
    parties: the companies that combine
    value: {description: what the deal is worth, type: money}
  examples:
    - "[Alder Group](parties) and [Brightline](parties) agreed on [Monday](Time) to [merge] in a deal worth [$8.4 billion](value)."
    - "The [merger] of [the two brewers](parties) needs the approval of regulators in Brussels."
    - "[Fiat](parties) [combined] with [Chrysler](parties) in [2014](Time)."
    - "Shareholders voted down the [€600 million](value) [tie-up] between [Sanna](parties) and [its Dutch rival](parties)."
    - "[The two charities](parties) will [join forces] [next spring](Time) to save on costs."
    - "Analysts expect the [merger] to close in [the third quarter](Time)."
    - "Officials in Washington said on Thursday they would sue to stop [Kroger](parties) from [merging] with [Albertsons](parties), arguing that prices would rise."
    - "[Orion](parties) and [Delta Media](parties) have been talking for months. The [merger] would be worth [$11bn](value)."
  not:
    - The two lanes merge just before the bridge.
    - Combine the flour and butter in a bowl.
    - The companies have competed for decades.
Funding_round:
  description: A young company gets money from investors.
  roles:
    startup: who gets the money
    investor: who provides it
    amount: {description: how much is raised, type: money}
  examples:
    - "[Lumo](startup), a Berlin maker of batteries, has [raised] [€45 million](amount) from [Index Ventures](investor) and [Accel](investor)."
    - "[SoftBank](investor) [invested] [$200 million](amount) in [the delivery app](startup) [last year](Time)."
    - "The [funding round], led by [Sequoia](investor), values [the company](startup) at $2 billion."
    - "[The startup](startup) [secured] [$3.5m](amount) in seed money in [March](Time)."
    - "[Pika Labs](startup) closed a new [financing] on [Thursday](Time). The [$80 million](amount) came mostly from [existing backers](investor)."
    - "[It](startup) was [backed] by [a group of angel investors](investor)."
    - "Founded in Toronto in 2019, [Cohere](startup) said on [Monday](Time) it had [raised] [$500 million](amount) from backers including [Nvidia](investor)."
  not:
    - The report raised questions about safety.
    - She was raised on a farm in Iowa.
    - Police secured the building within an hour.
    - The minister backed the proposal.
    - The company raised its forecast for the year and said investors would be pleased.
StockListing:
  description: A company sells its shares to the public for the first time.
  roles:
    issuer: the company that goes public
    exchange: the stock market
    proceeds: {description: how much it takes in, type: money}
  examples:
    - "[Arm](issuer) [went public] on [the Nasdaq](exchange) in [September](Time), bringing in [$4.9 billion](proceeds)."
    - "[The insurer](issuer) plans to [list] in [Hong Kong](Place) [next year](Time)."
    - "[Aramco](issuer)'s [initial public offering] was the largest ever, at [$25.6 billion](proceeds)."
    - "Shares in [the chain](issuer) jumped 30 percent after its [flotation] on [the London Stock Exchange](exchange)."
    - "[The firm](issuer) has postponed its [IPO] because of weak markets."
    - "[Klarna](issuer) made its market [debut] on [Wednesday](Time)."
  not:
    - The report lists twelve causes of the delay.
    - The actress went public with her story.
    - The striker made his debut against Leeds.
RateDecision:
  description: A central bank changes interest rates.
  roles:
    bank: which central bank acts
    size: {description: by how much the rate moves, type: number}
    level: {description: the new rate, type: number}
  examples:
    - "[The Federal Reserve](bank) [raised] its benchmark rate by [a quarter point](size) to [5.25 percent](level) on [Wednesday](Time)."
    - "[Turkey's central bank](bank) unexpectedly [cut] interest rates to [14%](level)."
    - "Markets had expected a rate [hike] of [50 basis points](size) in [June](Time)."
    - "[The Bank of Korea](bank) [lowered] borrowing costs for the first time in four years."
    - "It was [the ECB](bank)'s third [reduction] in interest rates [this year](Time)."
    - "[Policymakers](bank) voted to [lift] the key rate. It now stands at [4.5 percent](level)."
    - "Citing stubborn inflation, [the Reserve Bank of Australia](bank) on [Tuesday](Time) [increased] its cash rate by [25 basis points](size), surprising most economists."
  not:
    - The carmaker cut 3,000 jobs in Spain.
    - The charity raised $2 million for schools.
    - They went for a hike in the hills.
    - Interest in the case has been high.
    - The central bank governor raised concerns about household debt.
    - Crime rates were cut by half in the city.
PriceRise:
  description: The price of a good or a share goes up.
  roles:
    item: what becomes more expensive
    change: {description: by how much, type: number}
    price: {description: the price that it reaches, type: money}
    cause: why it rises
  examples:
    - "[Brent crude](item) [rose] [2.4 percent](change) to [$83.10](price) a barrel on [Monday](Time) on [fears of a supply shortage](cause)."
    - "[A poor harvest](cause) has [pushed up] [the cost of bread](item) in [Egypt](Place)."
    - "[Shares of the chipmaker](item) [surged] [18%](change) after [it beat forecasts](cause)."
    - "Tenants face a [10 percent](change) [increase] in [rents](item) from [January](Time)."
    - "[Gold](item) [climbed] to a record [$2,400](price) an ounce."
    - "The [rally] in [copper](item) has been driven by [Chinese demand](cause)."
    - "[Higher] [fuel prices](item) hurt the airline's profit."
    - "[U.S. gasoline futures](item) [gained] [3 cents](change), or [1.4 percent](change), to settle at [$2.21](price), while heating oil fell."
    - "Traders said [the weaker dollar](cause) had helped [lift] [wheat](item) for a third straight session."
  not:
    - Wheat futures fell 3 percent in Chicago.
    - The river rose two metres overnight.
    - Thousands attended a rally in the capital.
    - She climbed the stairs to the office.
    - Output rose to 9 million barrels a day, the ministry said.
price_fall:
  description: Something gets cheaper on a market.
  roles:
    asset: whose price falls
    drop: {description: how far it falls, type: number}
    low: {description: the price afterwards, type: money}
  examples:
    - "[The Nikkei](asset) [tumbled] [4.2 percent](drop) on [Friday](Time), its worst day since March."
    - "[Oil](asset) [slid] below [$60](low) a barrel as stockpiles grew."
    - "[House prices](asset) in [Sydney](Place) have [fallen] by [a tenth](drop) [since last year](Time)."
    - "The [slump] in [coffee prices](asset) has ruined small growers."
    - "[Bitcoin](asset) [lost] [12%](drop) [overnight](Time) to trade at [$29,000](low)."
    - "[The lira](asset) [weakened] again on [Tuesday](Time). It was down [1.8 percent](drop) at the close."
    - "While gold rose, [silver](asset) [dropped] [40 cents](drop) to [$22.15](low) an ounce in [New York](Place)."
    - "Analysts blamed the [decline] in [bank shares](asset) on fears of a recession."
  not:
    - Natural gas gained 5 percent on cold weather.
    - The city fell to the rebels in May.
    - He lost his passport on the train.
    - Unemployment fell to its lowest level since 1974.
EarningsReport:
  description: A company publishes its profit or loss for a period.
  roles:
    firm: who reports
    profit: {description: the profit or loss, type: money}
    revenue: {description: the sales, type: money}
    period: the quarter or year that is covered
  examples:
    - "[Siemens](firm) [posted] a [fourth-quarter](period) profit of [€1.9 billion](profit) on sales of [€21 billion](revenue)."
    - "[The bank](firm) [reported] a net loss of [$310 million](profit) for [2022](period) on [Thursday](Time)."
    - "[Apple](firm) will release its [results] for [the June quarter](period) [next week](Time)."
    - "[The miner](firm) [earned] [$4.1 billion](profit) in [the first half](period)."
    - "[Tesco](firm) [announced] its annual figures [this morning](Time). Revenue grew to [£61 billion](revenue)."
    - "Investors were disappointed by [the retailer](firm)'s [earnings]."
  not:
    - Witnesses reported hearing a loud bang.
    - She posted the video on Sunday.
    - The election results are due tonight.
PlantClosure:
  description: A factory, shop or other site stops operating for good.
  roles:
    owner: who shuts it
    site: what is shut
    staff: {description: how many people work there, type: number}
  examples:
    - "[Ford](owner) will [close] [its engine plant](site) in [Bridgend](Place) in [2020](Time), with the loss of [1,700](staff) jobs."
    - "[The last coal mine in the valley](site) [shut down] [a decade ago](Time)."
    - "The [closure] of [43 branches](site) was confirmed by [the bank](owner) on Monday."
    - "[The chain](owner) is [shuttering] [all its stores](site) in [Canada](Place)."
    - "[The paper mill](site) [ceased operations] on [Friday](Time). It employed [260 people](staff)."
    - "Workers are fighting to stop the [shutdown] of [the refinery](site)."
    - "[Tata Steel](owner) confirmed on Friday that [both blast furnaces](site) at [Port Talbot](Place) would be [switched off] [this year](Time)."
    - "The [closure] was a blow to the town. Its population has been falling since 1980."
  not:
    - The Dow closed at a record high.
    - The two leaders are close friends.
    - She shut the door behind her.
    - The plant makes gearboxes for trucks.
Opening:
  description: A new shop, plant or public building starts to operate.
  roles:
    operator: who opens it
    facility: what opens
    cost: {description: what it cost to build, type: money}
  examples:
    - "[Ikea](operator) [opened] [its first Indian store](facility) in [Hyderabad](Place) on [Thursday](Time)."
    - "[The president](operator) [inaugurated] [the $4 billion dam](facility) [last month](Time)."
    - "[The new terminal](facility), which cost [£2.5 billion](cost), is due to [open] in [June](Time)."
    - "Crowds queued for the [opening] of [the museum](facility) in [Abu Dhabi](Place)."
    - "[Tesla](operator)'s [Berlin factory](facility) [began operating] in [March 2022](Time)."
    - "[The hospital](facility) was officially [opened] by [the health minister](operator). It cost [90 million euros](cost)."
  not:
    - Police opened an inquiry into the matter.
    - He opened the letter at breakfast.
    - The question remains open.
ProductLaunch:
  description: A company brings out a new product or service.
  roles:
    vendor: who brings it out
    product: what is new
    price: {description: what it costs, type: money}
  examples:
    - "[Sony](vendor) [unveiled] [a lighter headset](product) at a show in [Las Vegas](Place) on [Monday](Time), priced at [$549](price)."
    - "[The streaming service](product) [launches] in [Japan](Place) [next month](Time)."
    - "[Microsoft](vendor) [released] [Windows 7](product) in [October 2009](Time)."
    - "The [rollout] of [the bank](vendor)'s [payment app](product) has been delayed twice."
    - "[The carmaker](vendor) [introduced] [an electric van](product) [this week](Time). It will sell for [about €38,000](price)."
    - "Sales have been slow since the [launch]."
    - "At its annual conference in [San Jose](Place), [Nvidia](vendor) [showed off] [a new chip](product) that it says is 30 times faster."
  not:
    - Rebels launched an offensive in the north.
    - The hostages were released unharmed.
    - She introduced her husband to the guests.
    - The company's best-selling product is ten years old.
ContractAward:
  description: A buyer gives a supplier a contract for work or goods.
  roles:
    client: who awards the contract
    contractor: who wins it
    worth: {description: the value of the contract, type: money}
    work: what is to be done or supplied
  examples:
    - "[The Navy](client) [awarded] [Huntington Ingalls](contractor) a [$2.9 billion](worth) contract for [two destroyers](work)."
    - "[Alstom](contractor) has [won] an order from [Danish Railways](client) for [100 trains](work)."
    - "[A Chinese consortium](contractor) was [chosen] in [May](Time) to [build the port](work)."
    - "[The ministry](client) [hired] [Capita](contractor) to [run the scheme](work) for [£400m](worth)."
    - "Rivals challenged the [award] of the contract to [Amazon](contractor)."
    - "[Vestas](contractor) [landed] the deal on [Tuesday](Time). It is worth [some 900 million euros](worth)."
    - "[Lockheed Martin](contractor), based in Maryland, was [selected] by [NASA](client) on [Tuesday](Time) to [develop the lander](work), beating two rivals."
  not:
    - The film won three awards at Cannes.
    - The plane landed safely in Oslo.
    - He contracted malaria in Ghana.
CreditDowngrade:
  description: A rating agency lowers its opinion of a borrower.
  roles:
    agency: who lowers the rating
    borrower: whose rating is lowered
    grade: the new rating
  examples:
    - "[Moody's](agency) [downgraded] [South Africa](borrower) to [junk](grade) on [Friday](Time)."
    - "[The utility](borrower) was [cut] to [BB+](grade) by [Fitch](agency)."
    - "The [downgrade] of [Greek debt](borrower) rattled European markets."
    - "[S&P](agency) [lowered] its rating on [the carmaker](borrower) by one notch [last week](Time)."
    - "[France](borrower) was [stripped] of its triple-A rating in [2012](Time)."
  not:
    - The storm was downgraded to a tropical depression.
    - Flags were lowered to half mast.
    - The bonds are rated AA.
Dividend:
  description: A company pays out part of its profit to shareholders.
  roles:
    payer: the company
    per_share: {description: how much is paid on each share, type: money}
    payday: {description: when the money is paid, type: date}
  examples:
    - "[Shell](payer) declared a quarterly [dividend] of [34 cents](per_share) a share, payable on [March 25](payday)."
    - "[The insurer](payer) will [pay out] [€1.10](per_share) per share to investors."
    - "[The board](payer) proposed a special [payout] of [50p](per_share) on [Wednesday](Time)."
    - "[Intel](payer) [distributed] [$0.36](per_share) a share to its stockholders [last quarter](Time)."
    - "Shareholders will get the [dividend] on [1 July](payday)."
  not:
    - Years of training paid dividends in the final.
    - Aid workers distributed rice and blankets.
Loan:
  description: Money is lent, to be paid back.
  roles:
    lender: who lends
    borrower: who gets the money
    sum: {description: how much, type: money}
    purpose: what it is for
  examples:
    - "[The World Bank](lender) will [lend] [Kenya](borrower) [$750 million](sum) to [repair roads](purpose)."
    - "[The club](borrower) [borrowed] [£40m](sum) from [a hedge fund](lender) in [2019](Time)."
    - "[The IMF](lender) approved a [$3 billion](sum) [loan] to [Ghana](borrower) on [Wednesday](Time)."
    - "[Farmers](borrower) can get cheap [credit] from [the state bank](lender) for [seed and fertiliser](purpose)."
    - "[Ireland](borrower) received a [bailout] from [the EU](lender) in [2010](Time). It came to [85 billion euros](sum)."
    - "[He](borrower) had [taken out] a mortgage of [$300,000](sum)."
    - "[Deutsche Bank](lender), the largest lender in Germany, [advanced] [the developer](borrower) [$125 million](sum) in [2012](Time), records show."
  not:
    - The word is borrowed from French.
    - She deserves credit for the idea.
    - The findings lend weight to the theory.
Strike:
  description: Employees stop work to press a demand.
  roles:
    strikers: who stops work
    employer: whom they work for
    count: {description: how many take part, type: number}
    demand: what they want
  examples:
    - "[Nurses](strikers) in [England](Place) will [strike] on [15 December](Time) over [pay](demand)."
    - "[About 33,000 machinists](strikers, count) [walked out] at [Boeing](employer) on [Friday](Time), demanding [a 40 percent raise](demand)."
    - "A [48-hour](Time) [stoppage] by [train drivers](strikers) halted services across [Germany](Place)."
    - "[Dockers](strikers) have [downed tools] in a dispute with [the port authority](employer) about [pensions](demand)."
    - "The [walkout] at [Lufthansa](employer) grounded 800 flights. [Some 20,000 ground staff](strikers, count) took part."
    - "[Teachers](strikers) voted to end their [strike]."
    - "The union, which represents 5,000 staff, said [baggage handlers](strikers) at [Heathrow](Place) would [stop work] for three days unless [British Airways](employer) offered [better pay](demand)."
    - "[Bus drivers](strikers) are angry about [new rosters](demand). Their [strike] began on [Monday](Time)."
    - "Commuters faced long queues because of the [industrial action]. The mayor urged both sides to talk."
  not:
    - An air strike destroyed the bridge.
    - Lightning struck the church tower.
    - He walked out of the shop without paying.
    - The union has 40,000 members.
    - Negotiators struck a deal with the union late on Sunday.
Fine:
  description: An authority makes someone pay a penalty.
  roles:
    authority: who imposes it
    offender: who must pay
    penalty: {description: how much, type: money}
    violation: what they did wrong
  examples:
    - "[The European Commission](authority) [fined] [Google](offender) [€2.4 billion](penalty) in [2017](Time) for [favouring its own shopping service](violation)."
    - "[The water company](offender) was [ordered to pay] [£90m](penalty) for [dumping sewage](violation)."
    - "[Regulators](authority) imposed a [$5 million](penalty) [penalty] on [the broker](offender)."
    - "[Drivers who use phones](offender) face [fines] of [up to $500](penalty)."
    - "[UEFA](authority) [penalised] [the club](offender) on [Monday](Time). It must hand over [50,000 euros](penalty)."
    - "[The bank](offender) said it would appeal against the [fine]."
    - "[Ireland's data watchdog](authority) said on [Monday](Time) that it had [fined] [Meta](offender), the owner of Facebook, a record [1.2 billion euros](penalty)."
  not:
    - The weather will be fine on Sunday.
    - Kane scored from a penalty in the last minute.
    - It is a fine example of Gothic art.
Lawsuit:
  description: One party takes another to a civil court.
  roles:
    plaintiff: who sues
    defendant: who is sued
    damages: {description: how much is claimed, type: money}
    claim: what the complaint is about
  examples:
    - "[Nokia](plaintiff) [sued] [Apple](defendant) in [Texas](Place) on [Wednesday](Time) for [infringing 32 patents](claim)."
    - "[The singer](defendant) is being [sued] for [$20 million](damages) by [her former manager](plaintiff)."
    - "[Residents](plaintiff) filed a [class action] against [the chemical company](defendant) over [polluted wells](claim)."
    - "The [lawsuit], brought by [three states](plaintiff), accuses [Meta](defendant) of [misleading parents](claim)."
    - "[A passenger](plaintiff) has taken [legal action] against [the cruise line](defendant). She is seeking [£250,000](damages)."
    - "A judge threw out the [suit] in May."
    - "In a complaint filed in Manhattan, [The New York Times](plaintiff) is [suing] [OpenAI](defendant) and [Microsoft](defendant), saying that [they copied its articles](claim)."
  not:
    - He wore a dark suit to the wedding.
    - The time does not suit me.
    - The lawyer has practised in Boston for years.
Settlement:
  description: The sides in a dispute end it by agreeing on a payment.
  roles:
    payer: who pays
    claimant: who is paid
    amount: {description: the sum agreed, type: money}
  examples:
    - "[Fox News](payer) [settled] with [Dominion](claimant) for [$787 million](amount) on [Tuesday](Time)."
    - "[The city](payer) reached a [$27 million](amount) [settlement] with [the family](claimant)."
    - "[Victims](claimant) will be [compensated] by [the diocese](payer) under the plan."
    - "[Volkswagen](payer) agreed to [resolve] the claims of [US owners](claimant). The deal will cost it [up to $15 billion](amount)."
    - "The case was [settled] out of court in [2016](Time)."
  not:
    - His parents settled in Canada after the war.
    - Israel approved a new settlement in the West Bank.
    - The dust has not yet settled.
Rebranding:
  description: An organisation or place takes a new name.
  roles:
    old name: what it was called
    new name: what it is called now
    decider: who changes the name
  examples:
    - "[Facebook](old name) [renamed] itself [Meta](new name) in [October 2021](Time)."
    - "[Swaziland](old name) was [renamed] [Eswatini](new name) by [its king](decider)."
    - "[Elon Musk](decider)'s [rebranding] of [Twitter](old name) as [X](new name) confused advertisers."
    - "[The council](decider) voted to [change the name] of [Colston Hall](old name) to [Bristol Beacon](new name)."
    - "[Datsun](old name) [became] [Nissan](new name) in [the 1980s](Time)."
  not:
    - The suspect has not been named.
    - She became ill on the flight.
OutputCut:
  description: A producer lowers how much it makes or pumps.
  roles:
    producer: who produces less
    commodity: what is produced
    volume: {description: by how much, type: number}
  examples:
    - "[Saudi Arabia](producer) will [cut] [oil](commodity) output by [one million](volume) barrels a day from [July](Time)."
    - "[Honda](producer) [scaled back] production of [cars](commodity) in [Japan](Place) by [40 percent](volume)."
    - "The [curbs] on [crude](commodity) supply agreed by [OPEC](producer) expire in March."
    - "[Smelters](producer) have [reduced] [aluminium](commodity) production because of power costs."
    - "[The miner](producer) [trimmed] its [nickel](commodity) output [last quarter](Time)."
  not:
    - The government cut income tax in April.
    - Production rose to a record in May.
    - He trimmed the hedge.
Export:
  description: Goods are sold and sent to another country.
  roles:
    exporter: who sends the goods
    importer: who receives them
    goods: what is traded
    quantity: {description: how much, type: number}
  examples:
    - "[Brazil](exporter) [exported] [101 million](quantity) tonnes of [soybeans](goods) [last year](Time), mostly to [China](importer)."
    - "[India](importer) [imports] most of [its crude](goods) from [Russia](exporter) and [Iraq](exporter)."
    - "[Grain](goods) [shipments] from [Ukraine](exporter) to [Africa](importer) resumed in [August](Time)."
    - "[Wine](goods) [exports] to [the United States](importer) fell by a fifth."
    - "[Qatar](exporter) will [supply] [Germany](importer) with [two million](quantity) tonnes of [gas](goods) a year."
  not:
    - You can export the table as a spreadsheet.
    - The port is the largest in Europe.
Forecast:
  description: Someone predicts a figure for the economy or a business.
  roles:
    forecaster: who predicts
    subject: what is predicted
    figure: {description: the predicted number, type: number}
    horizon: {description: the period that it is for, type: date}
  examples:
    - "[The IMF](forecaster) [expects] [global growth](subject) of [3.2 percent](figure) in [2025](horizon)."
    - "[Inflation](subject) is [projected] to reach [11%](figure) by [October](horizon), according to [the Bank of England](forecaster)."
    - "[Goldman Sachs](forecaster) raised its [forecast] for [oil demand](subject) on [Monday](Time)."
    - "[Economists](forecaster) had [predicted] [180,000](figure) [new jobs](subject)."
    - "[The company](forecaster)'s [outlook] for [sales](subject) [next year](horizon) disappointed investors."
  not:
    - She is expecting her second child.
    - The film was projected onto a wall.
Fraud:
  description: Someone cheats others out of money.
  roles:
    swindler: who cheats
    victims: who is cheated
    loss: {description: how much money is lost, type: money}
    method: the trick that is used
  examples:
    - "[The adviser](swindler) [defrauded] [elderly clients](victims) of [$12 million](loss) through [a fake property fund](method)."
    - "[A pensioner](victims) in [Leeds](Place) was [conned] out of [£30,000](loss) by [callers posing as police](swindler)."
    - "The [scam] used [forged invoices](method) and cost [the hospital](victims) [nearly €2m](loss)."
    - "Prosecutors say [the treasurer](swindler) [embezzled] [$400,000](loss) from [the church](victims) [between 2015 and 2019](Time)."
    - "[Investors](victims) were [swindled] in [a Ponzi scheme](method). They lost [about $65 billion](loss)."
    - "[He](swindler) denies the [fraud]."
    - "Police in Singapore said [at least 470 customers](victims) had been [tricked] by [text messages that appeared to come from the bank](method), losing [$8.5 million](loss)."
  not:
    - The team felt cheated by the referee.
    - The fund invests in property and bonds.
Partnership:
  description: Organisations agree to work together.
  roles:
    partners: who works together
    goal: what they will do
  examples:
    - "[Honda](partners) and [Sony](partners) have [teamed up] to [build electric cars](goal)."
    - "[Pfizer](partners) [partnered] with [BioNTech](partners) in [March 2020](Time)."
    - "The [joint venture] between [BP](partners) and [Reliance](partners) will [run 5,500 petrol stations](goal)."
    - "[The university](partners) announced a [collaboration] with [IBM](partners) on [quantum computing](goal)."
    - "[Three airlines](partners) formed an [alliance] [last year](Time)."
  not:
    - She lives with her partner in Leith.
    - The team lost again on Saturday.
PayRise:
  description: Wages are raised.
  roles:
    employer: who pays more
    staff: who earns more
    percent: {description: the size of the rise, type: number}
    wage: {description: the new pay, type: money}
  examples:
    - "[Walmart](employer) is [raising] pay for [its store workers](staff) to [$14](wage) an hour."
    - "[Junior doctors](staff) accepted a [22%](percent) [pay rise] from [the government](employer) in [September](Time)."
    - "The minimum wage will [go up] by [6.7 percent](percent) to [£12.21](wage) in [April](Time)."
    - "[Toyota](employer) gave [its employees](staff) their biggest [raise] in 25 years."
    - "Salaries of [civil servants](staff) were [increased] by [a fifth](percent)."
  not:
    - The airline raised its fares.
    - Tension has increased along the border.
