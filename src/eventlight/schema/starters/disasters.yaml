# Natural disasters and large accidents. Copy this file and change it to suit your text.
Earthquake:
  description: The ground shakes in an earthquake.
  roles:
    magnitude: {description: its magnitude, type: number}
    killed: &killed {description: how many people are killed, type: number}
    injured: &injured {description: how many people are injured, type: number}
  examples:
    - "A magnitude [6.4](magnitude) [earthquake] struck [Albania](Place) [on Tuesday](Time)."
    - "The [quake] killed [at least 40 people](killed) and injured [600](injured)."
    - "A [tremor] measuring [4.9](magnitude) was felt [in Lima](Place)."
    - "[Two people](injured) were hurt in a strong [aftershock]."
  not:
    - The result was a political [earthquake] for the ruling party.
    - The scandal [shook] the government.
    - The two leaders [shook] hands.

Flood:
  description: Water covers land that is usually dry.
  roles:
    killed: *killed
    displaced: &displaced {description: how many people must leave their homes, type: number}
  examples:
    - "[Floods] [in Assam](Place) have killed [27 people](killed) and forced [200,000](displaced) from their homes."
    - "The river burst its banks [on Sunday](Time) and [flooded] [the old town](Place)."
    - "[About 900 residents](displaced) were evacuated because of the [flooding]."
    - "A tsunami [inundated] [coastal villages](Place), drowning [eleven people](killed)."
  not:
    - The office was [flooded] with complaints.
    - A [flood] of cheap imports hurt local makers.
    - Light [rain] is expected on Friday.

Storm:
  description: A hurricane, typhoon, tornado, blizzard or other violent weather strikes.
  roles:
    killed: *killed
    injured: *injured
    displaced: *displaced
  examples:
    - "A [tornado] tore through [Alabama](Place) [on Sunday](Time), killing [23 people](killed)."
    - "The [typhoon] left [nine](killed) dead and [80](injured) injured."
    - "[Some 5,000 people](displaced) fled their homes as the [hurricane] reached [Cuba](Place)."
    - "A severe [storm] brought down power lines [across Scotland](Place) [overnight](Time)."
  not:
    - His remarks caused a [storm] of criticism.
    - Troops [stormed] the building.
    - The Hurricanes won their third game in a row.

Fire:
  description: A building, vehicle or forest burns.
  roles:
    burned: what burns
    killed: *killed
    injured: *injured
    displaced: *displaced
  examples:
    - "A [fire] at [a garment factory](burned) [in Dhaka](Place) killed [16 workers](killed)."
    - "[Wildfires] have destroyed [300 homes](burned) and driven out [4,000 people](displaced)."
    - "[Three firefighters](injured) were hurt in the [blaze] [on Monday night](Time)."
    - "[The church](burned) [burned] to the ground."
  not:
    - Gunmen opened [fire] on the crowd.
    - The minister came under [fire] for the delay.
    - The company [fired] its chief executive.

Landslide:
  description: Earth, rock, mud or snow slides down a slope.
  roles:
    killed: *killed
    missing: {description: how many people are missing, type: number}
  examples:
    - "A [landslide] buried a village [in Java](Place), leaving [18](killed) dead and [40](missing) missing."
    - "[Three skiers](killed) died in an [avalanche] [on Saturday](Time)."
    - "Rescuers are looking for [a dozen people](missing) after a [mudslide]."
  not:
    - She won the election by a [landslide].
    - Shares [slid] for a third day.
    - The agency faced an [avalanche] of claims.

Crash:
  description: An aircraft, train, ship or road vehicle crashes, derails or sinks by accident.
  roles:
    vehicle: what crashes or sinks
    killed: *killed
    injured: *injured
  examples:
    - "[A cargo plane](vehicle) [crashed] [near Almaty](Place) [on Friday](Time), killing [all five crew](killed)."
    - "[Thirty passengers](injured) were hurt when [a train](vehicle) [derailed]."
    - "[Two people](killed) died in a [collision] between [a bus](vehicle) and [a lorry](vehicle)."
    - "[A ferry](vehicle) [capsized] off the coast, and [at least 60 people](killed) drowned."
    - "The [helicopter](vehicle) [crash] left [four](killed) dead."
  not:
    - The stock market [crashed] in October.
    - The dispute [derailed] the peace talks.
    - The website [crashed] under the load.
    - The plane [landed] safely in Oslo.
